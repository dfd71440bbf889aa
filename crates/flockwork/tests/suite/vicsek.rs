//! `vicsek` against a prototype's figures (see `reference`), and against what its lesson says.

use crate::reference::{FULL, QUICK, Replicates, Window, assert_agreed};

const SETTLED: Window = Window { steps: 2000..=4000, every: 10 };

fn polarization(pairs: &str, seeds: u32) -> Replicates<'static> {
    Replicates::new(&format!("model=vicsek&{pairs}"), &SETTLED, &["polarization"], seeds)
}

fn check_noise(seeds: u32) {
    // The prototype did not record how many seeds it ran, so it counts for one.
    let compare =
        |(noise, expected)| polarization(&format!("noise={noise}"), seeds).compare(&[expected], 1);
    let rows =
        (1..).zip(["0.94 ± 0.001", "0.79 ± 0.006", "0.54 ± 0.009", "0.21 ± 0.013", "0.06 ± 0.003"]);
    assert_agreed(&rows.flat_map(compare).collect::<Vec<_>>());
}

#[test]
#[ignore = "twenty seeds"]
fn table_of_noise() {
    check_noise(FULL);
}

#[test]
fn with_a_full_circle_of_noise_polarization_is_that_of_random_headings() {
    // The mean length of n random unit vectors' mean is √(π / 4n).
    let chance = (std::f64::consts::PI / 400.0).sqrt();
    let measured = polarization("n=100&noise=6.283185", QUICK).mean("polarization");
    assert!((measured / chance - 1.0).abs() < 0.06, "{measured}");
}

#[test]
fn the_presets_show_what_they_say() {
    let window = Window { steps: 400..=1000, every: 20 };
    let keys = ["polarization", "groups"];
    let shown = |key| Replicates::new(&format!("model=vicsek&preset={key}"), &window, &keys, QUICK);
    assert!(shown("ordered").mean("polarization") > 0.9);
    assert!((0.2..0.5).contains(&shown("wavering").mean("polarization")));
    assert!(shown("disordered").mean("polarization") < 0.1);
    assert!((2.0..15.0).contains(&shown("clusters").mean("groups")));
}

mod more {
    use super::*;

    #[test]
    #[ignore = "for `cargo xtask test-more`"]
    fn order_falls_with_noise_as_in_the_reference() {
        check_noise(QUICK);
    }
}
