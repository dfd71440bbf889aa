//! Each lesson's things to try, at their own links: what a question leads one to expect must happen
//! with the link's seed, and with every other seed that is run here.
//!
//! A claim compares two flocks, or two stretches of one run. Where it needs a level, that is `ORDER`.

use crate::{link, mean_and_sd};
use flockwork::Run;
use flockwork::internal::MODELS;
use std::ops::RangeInclusive;

/// The polarization from which `state` speaks of a flock, and the milling from which of a mill.
pub const ORDER: f64 = 0.65;
const EVERY: u32 = 20;

/// One run of a try, which is taken only as far as it is asked about.
pub struct Trial {
    run: Run,
    link: flockwork::Link,
    keys: Vec<&'static str>,
    samples: Vec<Vec<Option<f64>>>,
}

impl Trial {
    /// `keys` are the metrics that will be asked about, with spaces between.
    pub fn new(text: &str, keys: &'static str) -> Self {
        let link = link(text);
        Self { run: Run::new(&link), link, keys: keys.split(' ').collect(), samples: Vec::new() }
    }

    fn sample_up_to(&mut self, step: u32) {
        let columns = self.link.columns(&self.keys).unwrap();
        while self.samples.len() as u32 * EVERY <= step {
            while self.run.step() < self.samples.len() as u32 * EVERY {
                self.run.advance();
            }
            self.samples.push(self.run.measure(&columns).iter().map(|it| it.number()).collect());
        }
    }

    fn column(&self, key: &str) -> usize {
        self.link.columns(&self.keys).unwrap().names().iter().position(|name| name == key).unwrap()
    }

    fn values(&mut self, key: &str, steps: RangeInclusive<u32>) -> Vec<f64> {
        self.sample_up_to(*steps.end());
        let column = self.column(key);
        let samples =
            &self.samples[(steps.start() / EVERY) as usize..=(steps.end() / EVERY) as usize];
        samples.iter().map(|sample| sample[column].unwrap()).collect()
    }

    pub fn mean(&mut self, key: &str, steps: RangeInclusive<u32>) -> f64 {
        mean_and_sd(self.values(key, steps)).0
    }

    /// The last sample of a flock that its rule ends.
    pub fn last(&mut self, key: &str) -> f64 {
        while self.run.ended().is_none() {
            self.sample_up_to(self.samples.len() as u32 * EVERY);
        }
        let column = self.column(key);
        self.samples.iter().rev().find_map(|sample| sample[column]).unwrap()
    }

    /// For what sets in at a random time: whether the mean over some 200 steps passes `level`.
    pub fn reaches(&mut self, key: &str, level: f64, by_step: u32) -> bool {
        (0..by_step).step_by(200).any(|from| self.mean(key, from..=from + 200) > level)
    }

    pub fn sd(&mut self, key: &str, steps: RangeInclusive<u32>) -> f64 {
        mean_and_sd(self.values(key, steps)).1
    }

    /// Flock B's mean over flock A's.
    pub fn ratio(&mut self, key: &str, steps: RangeInclusive<u32>) -> f64 {
        self.mean(&format!("b.{key}"), steps.clone()) / self.mean(key, steps)
    }
}

/// A try's title, the metrics that its claim reads, and the claim.
pub type Claim = (&'static str, &'static str, fn(&mut Trial) -> bool);

fn check(model: &str, seeds: u32, claims: &[Claim]) {
    let tries = MODELS.iter().find(|it| it.key == model).unwrap().lesson.experiments;
    check_each(tries.iter().map(|it| (it.title, it.link)).collect(), seeds, claims);
}

/// `tries` are titles and links.
pub fn check_each(tries: Vec<(&str, &str)>, seeds: u32, claims: &[Claim]) {
    let titles: Vec<_> = claims.iter().map(|claim| claim.0).collect();
    assert_eq!(tries.iter().map(|it| it.0).collect::<Vec<_>>(), titles, "each needs a claim");
    let mut failures = Vec::new();
    for ((_, link), &(title, keys, holds)) in tries.iter().zip(claims) {
        // No link names a seed, so the first is the one that a reader gets.
        for seed in 1..=seeds {
            if !holds(&mut Trial::new(&format!("{link}&seed={seed}"), keys)) {
                failures.push(format!("{title}, seed {seed}"));
            }
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
}

mod more {
    use super::*;

    #[test]
    #[ignore = "for `cargo xtask test-more`"]
    fn of_boids() {
        let claims: [Claim; 5] = [
            // It still gathers, but goes nowhere.
            ("Take away alignment", "polarization spread", |it| {
                it.mean("b.spread", 500..=1000) < it.mean("b.spread", 0..=0)
                    && it.mean("b.polarization", 500..=1000) < ORDER
                    && it.mean("polarization", 500..=1000) > ORDER
            }),
            // Order is lost within a hundred steps, and comes back.
            ("Switch a rule off and on", "polarization", |it| {
                [340..=400, 460..=500, 800..=900, 1200..=1400]
                    .map(|steps| it.mean("polarization", steps) > ORDER)
                    == [true, false, false, true]
            }),
            // It gives way: the last doubling of the noise takes more than all before it.
            ("Melt the flock", "polarization", |it| {
                let [calm, before, after] = [300..=500, 1800..=2000, 2300..=2500]
                    .map(|steps| it.mean("polarization", steps));
                before > ORDER && after < ORDER && before - after > calm - before
            }),
            // Those that see only ahead run in files, on each other's heels.
            ("Blinkers", "nn_mean", |it| it.ratio("nn_mean", 500..=1000) < 0.5),
            ("The centroid trap", "spread spread_plain", |it| {
                it.sd("spread_plain", 500..=1000) > it.mean("spread", 500..=1000)
                    && it.sd("spread", 500..=1000) < it.sd("spread_plain", 500..=1000) / 2.0
            }),
        ];
        check("boids", 6, &claims);
    }

    #[test]
    #[ignore = "for `cargo xtask test-more`"]
    fn of_zones() {
        let claims: [Claim; 6] = [
            ("Alike and unalike", "isolates", |it| {
                it.mean("b.isolates", 1000..=2000) > it.mean("isolates", 1000..=2000) + 1.0
            }),
            // The alignment radius does more harm than speed, and then than sociability.
            ("One trait at a time", "isolates", |it| {
                it.ratio("isolates", 1000..=3000) > 1.0 && it.ratio("isolates", 3500..=6000) > 1.0
            }),
            ("Variation, or just less?", "isolates", |it| {
                it.mean("isolates", 1000..=3000) > it.mean("b.isolates", 1000..=3000) + 1.0
            }),
            ("From swarm to flock", "polarization", |it| {
                [300..=600, 900..=1200, 1500..=1800, 2700..=3000]
                    .map(|steps| it.mean("polarization", steps) > ORDER)
                    == [false, false, false, true]
            }),
            ("When the formula matters", "polarization spread", |it| {
                it.ratio("polarization", 500..=1500) > 1.0 && it.ratio("spread", 500..=1500) < 1.0
            }),
            ("Counting groups", "groups pam_groups", |it| {
                it.mean("groups", 600..=900).round() == 1.0
                    && it.mean("pam_groups", 600..=900) > 2.0
            }),
        ];
        check("zones", 6, &claims);
    }

    #[test]
    #[ignore = "for `cargo xtask test-more`"]
    fn of_couzin() {
        // A rank correlation among 100 fish scatters by 1 / √99 by chance alone.
        const BEYOND_CHANCE: f64 = 0.2;
        let claims: [Claim; 4] = [
            ("Four states", "polarization milling", |it| {
                let stays = [500..=1000, 1500..=2000, 2500..=3000, 3500..=4000];
                let order = stays.clone().map(|steps| it.mean("polarization", steps));
                stays.map(|steps| it.mean("milling", steps) > ORDER) == [false, true, false, false]
                    && order.map(|order| order > ORDER) == [false, false, true, true]
                    && order[3] > order[2]
            }),
            ("Collective memory", "polarization milling", |it| {
                ["milling", "polarization", "b.milling", "b.polarization"]
                    .map(|key| it.mean(key, 2000..=3000) > ORDER)
                    == [true, false, false, true]
            }),
            ("Who leads?", "speed_front", |it| it.mean("speed_front", 500..=1000) > BEYOND_CHANCE),
            ("Personal space", "repulsion_radius_edge", |it| {
                it.mean("repulsion_radius_edge", 500..=1000) > BEYOND_CHANCE
            }),
        ];
        check("couzin", 6, &claims);
    }

    #[test]
    #[ignore = "for `cargo xtask test-more`"]
    fn of_vicsek() {
        let claims: [Claim; 3] = [
            // Order falls at each rise of the noise, and wavers more on the way than at either end.
            ("Find the transition", "polarization", |it| {
                let stays = [0, 1, 2, 3, 4].map(|stay| 500 * stay + 200..=500 * stay + 500);
                let order = stays.clone().map(|steps| it.mean("polarization", steps));
                let wavering = stays.map(|steps| it.sd("polarization", steps));
                order.is_sorted_by(|a, b| a > b)
                    && wavering[2].max(wavering[3]) > wavering[0].max(wavering[4])
            }),
            ("Thin the crowd", "polarization", |it| {
                it.mean("polarization", 500..=1000) > ORDER
                    && it.ratio("polarization", 500..=1000) < 0.5
            }),
            ("Groups without attraction", "neighbors", |it| {
                it.mean("neighbors", 900..=1000) > 2.0 * it.mean("neighbors", 0..=0)
            }),
        ];
        check("vicsek", 6, &claims);
    }

    #[test]
    #[ignore = "for `cargo xtask test-more`"]
    fn of_reynolds() {
        let claims: [Claim; 5] = [
            ("Priority against averaging", "collisions", |it| {
                it.ratio("collisions", 400..=400) > 2.0
            }),
            // The field throws the flock wide.
            ("Steering against a force field", "spread", |it| it.ratio("spread", 200..=600) > 1.0),
            // It stays in one piece, while the other is drawn out and mostly tears.
            ("Falloff 1 against 2", "groups spread", |it| {
                it.mean("b.groups", 300..=600) == 1.0 && it.ratio("spread", 400..=600) < 0.5
            }),
            ("Far sight", "groups", |it| {
                it.mean("b.groups", 200..=200) > 1.0 && it.ratio("groups", 1000..=1000) < 1.0
            }),
            ("Local against omniscient", "largest_group", |it| {
                it.mean("largest_group", 600..=600) > 0.5
                    && it.mean("b.largest_group", 600..=600) < 0.5
            }),
        ];
        check("reynolds", 6, &claims);
    }

    #[test]
    #[ignore = "for `cargo xtask test-more`"]
    fn of_fish() {
        let claims: [Claim; 5] = [
            ("Take the water away", "speed_mean", |it| it.ratio("speed_mean", 600..=900) < 0.001),
            // Neither does: over the 15 s, they part by less than half a length.
            ("Harder or faster?", "speed_mean", |it| {
                (it.mean("speed_mean", 0..=900) - it.mean("b.speed_mean", 0..=900)).abs() * 15.0
                    < 0.5
            }),
            ("A school in the murk", "largest_group", |it| {
                it.mean("largest_group", 1200..=1800) > 0.5
                    && it.mean("b.largest_group", 1200..=1800) < 0.5
            }),
            ("What fear is for", "meals", |it| it.ratio("meals", 2400..=2400) > 1.5),
            // Those that are leaving are those in cold water: half at first, and then a minority.
            ("Find the warm end", "leaving", |it| {
                it.mean("leaving", 1800..=2400) < it.mean("leaving", 20..=200) / 2.0
            }),
        ];
        check("fish", 4, &claims);
    }
}
