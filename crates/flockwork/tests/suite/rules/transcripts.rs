//! "Edit this rule" gives a rule that does what the built-in model does, in kind.

use crate::reference::{Window, samples};
use crate::{link, mean_and_sd};
use flockwork::Link;
use flockwork::internal::MODELS;

fn transcript(pairs: &str, step: u32) -> String {
    link(pairs).transcribed(step).unwrap().to_string()
}

fn decoded(pairs: &str) -> String {
    let pairs = form_urlencoded::parse(pairs.as_bytes());
    pairs.map(|(key, value)| format!("{key}={value}&")).collect()
}

/// Each metric's means over seeds differ by less than four standard errors, or than a tenth.
fn assert_alike(pairs: &str, steps: std::ops::RangeInclusive<u32>, keys: &[&str]) {
    // Where individuals differ, so do runs, and six would give a poor sd.
    let seeds: u32 = if pairs.ends_with("varied") { 12 } else { 6 };
    let window = Window { steps, every: 20 };
    let [built_in, text] = [false, true].map(|is_text| {
        let run = |seed| {
            let pairs = format!("{pairs}&seed={seed}");
            samples(&if is_text { transcript(&pairs, 0) } else { pairs }, &window, keys)
        };
        (1..=seeds).map(run).collect::<Vec<_>>()
    });
    for (at, key) in keys.iter().enumerate() {
        let [(theirs, sd), (ours, _)] = [&built_in, &text].map(|runs| {
            let means = runs.iter().map(|run| run.iter().map(|it| it[at].number().unwrap()));
            mean_and_sd(means.map(|run| mean_and_sd(run).0))
        });
        println!("{pairs}: {key} {ours:.3} against {theirs:.3} ± {sd:.3}");
        let allowed = (4.0 * sd * (2.0 / f64::from(seeds)).sqrt()).max(0.1 * theirs);
        assert!((ours - theirs).abs() < allowed, "{pairs}: {key} is {ours}, not {theirs} ± {sd}");
    }
}

#[test]
fn vicsek_as_text_is_alike() {
    for noise in [1, 3] {
        let pairs = format!("model=vicsek&n=100&size=5&noise={noise}");
        assert_alike(&pairs, 300..=700, &["polarization", "neighbors"]);
    }
}

#[test]
fn boids_as_text_are_alike() {
    for pairs in ["", "&alignment=0", "&view_angle=120&noise=0.1", "&goal.a=direction,1,0"] {
        let pairs = format!("model=boids&preset=balanced{pairs}");
        assert_alike(&pairs, 300..=700, &["polarization", "nn_mean", "speed_mean"]);
    }
    assert_alike("model=boids&n=200&start_spread=0.3", 0..=20, &["spread"]);
}

#[test]
fn every_preset_has_a_text_with_no_warning() {
    for model in MODELS.iter().filter(|it| ["boids", "zones", "vicsek"].contains(&it.key)) {
        for preset in model.presets {
            let text = link(&transcript(&format!("model={}&preset={}", model.key, preset.key), 0));
            assert_eq!(text.rule_warnings(), [""; 0], "{}", preset.key);
        }
    }
    assert!(link("model=fish").transcribed(0).is_err());
}

#[test]
fn the_text_has_the_settings_in_force_and_says_what_it_leaves_out() {
    let pairs = "n=50&seed=7&cohesion=40&at.9.alignment=2&at.99.alignment=3&terrain=0.5&theme=dark\
        &obstacle.a=circle,9,9,5&controls=radius&charts=collisions,spread";
    let text = decoded(&transcript(pairs, 50));
    for part in [
        "in kind, not bit for bit",
        "# Left out: rough ground.",
        "param alignment = 2 in 0..3\n",
        "param cohesion = 40 in 0..40\n",
        "&seed=7&n=50&size=320&obstacle.a=circle,9,9,5&theme=dark&charts=spread&",
    ] {
        assert!(text.contains(part), "{part} is not in {text}");
    }
}

#[test]
fn a_comparison_stays_one() {
    let both = |pairs| decoded(&transcript(pairs, 0).parse::<Link>().unwrap().to_string());
    let text = both("n=50&b.n=300&b.alignment=0&goal.a=point,1,1&b.goal.a=none");
    for part in ["b.rule=# Boids", "param alignment = 0 in", "b.n=300", "b.goal.a=none"] {
        assert!(text.contains(part), "{part} is not in {text}");
    }
    assert!(both("model=vicsek&b.noise=1").contains("&b.seed=1&"));
}

mod more {
    use super::*;

    #[test]
    #[ignore = "for `cargo xtask test-more`"]
    fn zones_as_text_are_alike() {
        for preset in ["directed", "swarming", "mill", "directed-varied", "swarming-literal"] {
            let pairs = format!("model=zones&preset={preset}");
            assert_alike(&pairs, 600..=1000, &["polarization", "milling", "nn_mean"]);
        }
        assert_alike(
            "model=zones&blend=mean&sociability=0.3",
            300..=600,
            &["polarization", "nn_mean"],
        );
    }
}
