//! Library rules against an all-pairs prototype in `f64`, with other draws.

use crate::mean_and_sd;
use crate::reference::{Window, samples};
use std::f64::consts::TAU;
use std::ops::RangeInclusive;

/// A setting, a metric, the prototype's mean as it was rounded and its standard error (0 where it
/// gave none), and the sd over seeds. That sd is fixed here, so that a fault that scatters the runs
/// cannot widen its own tolerance.
type Row = (&'static str, &'static str, &'static str, f64, f64);

fn mean(pairs: &str, steps: &RangeInclusive<u32>, key: &str, seeds: u32) -> f64 {
    let window = Window { steps: steps.clone(), every: 10 };
    let run = |seed| samples(&format!("model=custom&{pairs}&seed={seed}"), &window, &[key]);
    mean_and_sd((1..=seeds).flat_map(run).map(|sample| sample[0].number().unwrap())).0
}

/// Checks a mean to within three standard errors of the difference. Where the prototype gave none,
/// it counts as twenty seeds.
fn check(world: &str, steps: RangeInclusive<u32>, seeds: u32, rows: &[Row]) {
    for &(pairs, key, theirs, their_error, sd) in rows {
        let ours = mean(&format!("{world}&{pairs}"), &steps, key, seeds);
        let rounding =
            0.5 / f64::from(10u32.pow(theirs.split_once('.').map_or(0, |it| it.1.len() as u32)));
        let their_error = if their_error > 0.0 { their_error } else { sd / 20f64.sqrt() };
        let error = (sd * sd / f64::from(seeds) + their_error * their_error).sqrt();
        println!("| `{world}&{pairs}` | `{key}` | {ours:.4} | {theirs} |");
        let gap = (ours - theirs.parse::<f64>().unwrap()).abs();
        assert!(gap <= 3.0 * error + rounding, "{world}&{pairs}: {key} is {ours}, not {theirs}");
    }
}

fn vicsek_boids_and_topological(seeds: u32) {
    let rows = [
        ("my.noise=1", "polarization", "0.957", 0.0, 0.001),
        ("my.noise=2", "polarization", "0.835", 0.0, 0.004),
        ("my.noise=4", "polarization", "0.42", 0.0, 0.017),
    ];
    check("preset=vicsek&n=40&size=3.1", 500..=1000, seeds, &rows);
    check(
        "preset=boids&n=100",
        200..=300,
        seeds,
        &[("size=40", "polarization", "0.996", 0.0, 2e-4)],
    );
    let rows = [
        ("size=10", "polarization", "0.915", 0.006, 0.008),
        ("size=100", "polarization", "0.918", 0.007, 0.009),
    ];
    check("preset=topological&n=100", 400..=800, seeds, &rows);
}

/// The prototype's figures are of 1,000, 400 and 150 seeds, by size. It takes that many, since some
/// groups go astray: at `informed=0.1&n=10`, one in five makes a progress under 0.3.
fn leaders(seeds_by_size: [u32; 3]) {
    let rows = [
        ("my.informed=0.1&n=10", "my.progress", "0.529", 0.009, 0.29),
        ("my.informed=0.1&n=30", "my.progress", "0.585", 0.011, 0.22),
        ("my.informed=0.1&n=100", "my.progress", "0.853", 0.010, 0.12),
        ("my.informed=0.2&n=10", "my.progress", "0.770", 0.004, 0.11),
        ("my.informed=0.2&n=30", "my.progress", "0.843", 0.002, 0.04),
        ("my.informed=0.2&n=100", "my.progress", "0.889", 0.006, 0.07),
    ];
    for (row, seeds) in rows.into_iter().zip(seeds_by_size.into_iter().cycle()) {
        check("preset=leaders", 2250..=2500, seeds, &[row]);
    }
}

fn forces_between_all_pairs(seeds: u32) {
    let rows = [
        ("my.decay=0.25", "my.disagreement", "0.000", 0.0, 0.0),
        ("my.decay=2", "my.disagreement", "0.90", 0.0, 0.016),
    ];
    check("preset=cucker-smale", 990..=1000, seeds, &rows);
    let rows = [
        ("n=100", "my.circling", "0.93", 0.01, 0.012),
        ("n=100", "polarization", "0.08", 0.0, 0.03),
    ];
    check("preset=mill", 2000..=2500, seeds, &rows);
    let rows = [
        ("my.likeness=0.1&my.coupling=1", "my.synchrony", "1.00", 0.0, 0.0),
        ("my.likeness=1&my.coupling=0", "my.rainbow", "1.00", 0.0, 0.023),
    ];
    check("preset=swarmalators&n=100", 1400..=1500, seeds, &rows);
    for key in ["my.synchrony", "my.rainbow"] {
        let apart = "preset=swarmalators&n=100&my.likeness=0.1&my.coupling=-1";
        assert!(mean(apart, &(1400..=1500), key, seeds) < 0.02, "{key}");
    }
}

fn shade(seeds: u32) {
    let rows = [
        ("my.sociable=0", "my.darkness", "0.664", 0.002, 0.014),
        ("my.sociable=1", "my.darkness", "0.811", 0.015, 0.06),
    ];
    check("preset=shade", 500..=2000, seeds, &rows);
}

#[test]
fn vicsek_boids_and_topological_agree() {
    vicsek_boids_and_topological(6);
}

#[test]
fn shade_agrees() {
    shade(8);
}

/// The prototype has 0.712 ± 0.014 for a lone fish, which is three of its errors above this.
#[test]
fn a_lone_fish_stays_in_each_place_in_proportion_to_its_slowness() {
    const SEEDS: u32 = 100;
    const SD: f64 = 0.08;
    let waves: Vec<_> = (0..200).map(|at| libm::cos(TAU * f64::from(at) / 200.0)).collect();
    let lights = waves.iter().flat_map(|x| waves.iter().map(move |y| 0.5 + 0.5 * x * y));
    let stays = lights.map(|light| (1.0 - light, 1.0 / (0.1 + 1.9 * light)));
    let (dark, all) = stays.fold((0.0, 0.0), |(a, b), (dark, stay)| (a + dark * stay, b + stay));
    let ours = mean("preset=shade&n=1", &(500..=2000), "my.darkness", SEEDS);
    println!("| alone | {ours:.4} | {:.4} |", dark / all);
    assert!((ours - dark / all).abs() < 3.0 * SD / f64::from(SEEDS).sqrt(), "{ours}");
}

#[test]
#[ignore = "twenty seeds, or more"]
fn table_of_the_eight() {
    for check in [vicsek_boids_and_topological, forces_between_all_pairs, shade] {
        check(20);
    }
    leaders([1000, 400, 150]);
}

/// The rules with fields, choices and births. The prototype's errors are its sds over its seeds.
fn living_worlds(seeds: u32) {
    let rows = [
        ("", "my.delivered", "252.6", 8.9 / 40_f64.sqrt(), 8.9),
        ("my.scenting=0", "my.delivered", "66.5", 8.2 / 40_f64.sqrt(), 8.2),
    ];
    check("preset=ants&n=100&size=70", 290..=300, 2 * seeds, &rows);
    check(
        "preset=slime&n=4000&size=150",
        90..=100,
        seeds,
        &[("", "my.crowding", "8.25", 0.6 / 12_f64.sqrt(), 0.6)],
    );
    let rows = [("", "my.sheep", "182", 6.0 / 4.0, 6.0), ("", "my.wolves", "39.9", 5.3 / 4.0, 5.3)];
    check("preset=wolves&n=200&size=50", 300..=800, seeds, &rows);
    let rows = [
        ("", "my.sociable", "0.58", 0.07 / 12_f64.sqrt(), 0.07),
        ("my.hunted=0", "my.sociable", "-0.01", 0.1 / 12_f64.sqrt(), 0.1),
    ];
    check("preset=herd&n=120&size=80", 2990..=3000, seeds, &rows);
    let rows = [
        ("size=10", "my.order", "0.799", 0.004 / 8_f64.sqrt(), 0.004),
        ("size=100", "my.order", "0.786", 0.005 / 8_f64.sqrt(), 0.005),
    ];
    check("preset=voronoi&n=100", 200..=400, seeds, &rows);
    assert_eq!(mean("preset=voronoi&n=100&size=10", &(0..=400), "my.sides", 2), 6.0);
}

#[test]
#[ignore = "takes a minute"]
fn living_worlds_agree_with_the_prototype_over_many_seeds() {
    living_worlds(40);
}

/// The mean of order² is known exactly, from the chance that two fish share a heading's source.
#[test]
fn copying_gives_the_exact_order_of_each_size() {
    for (n, exact) in [(15, 0.5864), (30, 0.3992), (60, 0.2436)] {
        let window = Window { steps: 300..=6000, every: 10 };
        let run = |seed| {
            samples(
                &format!("model=custom&preset=copying&n={n}&seed={seed}"),
                &window,
                &["my.order"],
            )
        };
        let (ours, sd) = mean_and_sd((1..=16).map(|seed| {
            mean_and_sd(
                run(seed).iter().map(|it| it[0].number().unwrap()).map(|order| order * order),
            )
            .0
        }));
        println!("| copying, n={n} | {ours:.4} ± {:.4} | {exact} |", sd / 4.0);
        // A run's mean has a standard deviation of up to 0.025.
        assert!((ours - exact).abs() < 3.0 * 0.025 / 4.0, "n={n}: {ours}");
    }
}

mod more {
    use super::*;

    #[test]
    #[ignore = "for `cargo xtask test-more`"]
    fn leaders_agree() {
        leaders([200, 60, 20]);
    }

    #[test]
    #[ignore = "for `cargo xtask test-more`"]
    fn cucker_smale_the_mill_and_swarmalators_agree() {
        forces_between_all_pairs(3);
    }

    #[test]
    #[ignore = "for `cargo xtask test-more`"]
    fn living_worlds_agree_with_the_prototype() {
        living_worlds(6);
    }
}
