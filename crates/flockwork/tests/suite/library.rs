//! Each library rule does what its lesson says. In a try that compares, flock A is the rule as the
//! gallery opens it, so a claim covers the lesson's introduction and then the try's question.

use crate::tries::{Claim, ORDER, Trial, check_each};
use flockwork::internal::MODELS;

const CLAIMS: [Claim; 37] = [
    ("Two neighbors", "groups largest_group", |it| {
        it.mean("largest_group", 200..=400) > 0.5 && it.ratio("groups", 200..=400) > 1.0
    }),
    ("No fear", "my.caught", |it| {
        it.mean("my.caught", 300..=300) > 0.0 && it.ratio("my.caught", 300..=300) > 2.0
    }),
    ("Wide turns", "my.caught", |it| it.ratio("my.caught", 300..=300) > 1.0),
    // A third of an agent's neighbors are its own kind by chance.
    ("No chase", "my.sorted speed_mean", |it| {
        ["my.sorted", "b.my.sorted"].map(|key| it.mean(key, 300..=400) > 2.0 / 3.0) == [true; 2]
            && it.ratio("speed_mean", 300..=400) < 0.2
    }),
    // A V is the only way for all but one to be at a wing tip and for all to see ahead.
    ("Lift alone", "my.lifted my.clear spread", |it| {
        ["my.lifted", "b.my.lifted", "my.clear"].map(|key| it.mean(key, 1000..=1200) > 0.8)
            == [true; 3]
            && it.ratio("spread", 1000..=1200) < 1.0
    }),
    // 5,000 scattered points give a wave of about 1 / √5000, or 0.014.
    ("A little more noise", "my.banding polarization", |it| {
        it.reaches("my.banding", 0.3, 2000)
            && it.mean("polarization", 900..=1000) > ORDER
            && it.mean("b.my.banding", 900..=1000) < 0.1
            && it.mean("b.polarization", 900..=1000) < 0.1
    }),
    ("Fresh news", "my.rotation", |it| {
        it.reaches("my.rotation", ORDER, 3000) && it.mean("b.my.rotation", 1000..=1200) < 0.1
    }),
    ("Short tempers", "my.jammed", |it| {
        let scattered = it.mean("my.jammed", 0..=0);
        it.mean("my.jammed", 700..=800) > 4.0 * scattered
            && it.mean("b.my.jammed", 700..=800) < scattered
    }),
    ("A nervous crowd", "my.lanes", |it| {
        it.mean("my.lanes", 0..=0).abs() < 0.1
            && it.mean("my.lanes", 300..=400) > 0.9
            && it.mean("b.my.lanes", 300..=400) < 0.2
    }),
    ("Keep to yourself", "my.reached my.prevalence", |it| {
        it.mean("my.reached", 300..=300) > 10.0 * it.mean("my.reached", 0..=0)
            && it.mean("my.prevalence", 300..=300) < it.mean("my.reached", 300..=300)
            && it.ratio("my.reached", 300..=300) < 0.5
    }),
    // Nearer to one party's wish than to the middle, and the other way about.
    ("A small difference", "my.course", |it| {
        it.mean("my.course", 1200..=1500).abs() > 85.0 / 2.0
            && it.mean("b.my.course", 1000..=2000).abs() < 30.0 / 2.0
    }),
    ("By distance", "my.heeded groups isolates", |it| {
        let mut pieces = |b: &str| {
            it.mean(&format!("{b}groups"), 600..=600) + it.mean(&format!("{b}isolates"), 600..=600)
        };
        pieces("b.") > pieces("") && (6.0..=7.0).contains(&it.mean("b.my.heeded", 0..=100))
    }),
    ("More noise", "polarization", |it| {
        it.mean("polarization", 400..=600) > ORDER && it.ratio("polarization", 400..=600) < 0.5
    }),
    ("No alignment", "polarization", |it| {
        it.mean("polarization", 400..=600) > ORDER && it.mean("b.polarization", 400..=600) < ORDER
    }),
    ("A small group", "my.progress", |it| {
        it.mean("my.progress", 2000..=2500) > ORDER && it.ratio("my.progress", 2000..=2500) < 1.0
    }),
    ("Crowd them", "polarization", |it| {
        it.mean("polarization", 400..=1200) > ORDER
            && (it.ratio("polarization", 400..=1200) - 1.0).abs() < 0.1
    }),
    ("Short sight", "my.disagreement", |it| {
        it.mean("my.disagreement", 1000..=1000) < 0.001
            && it.mean("b.my.disagreement", 1000..=1000) > 0.5
    }),
    ("A shorter reach", "my.circling polarization spread", |it| {
        it.mean("my.circling", 2000..=2500) > ORDER
            && it.mean("polarization", 2000..=2500) < 1.0 - ORDER
            && it.ratio("spread", 2000..=2500) > 10.0
    }),
    ("Clocks that agree", "my.synchrony my.rainbow", |it| {
        it.mean("my.synchrony", 300..=300) > 0.99 && it.mean("my.rainbow", 300..=300) < 0.1
    }),
    // A settled swarm stands still.
    ("Clocks that disagree", "speed_mean", |it| {
        it.mean("speed_mean", 900..=1000) > it.mean("speed_mean", 400..=500) / 2.0
    }),
    ("Each for itself", "my.darkness", |it| {
        it.mean("b.my.darkness", 1500..=2000) > 0.5 && it.ratio("my.darkness", 1500..=2000) < 1.0
    }),
    ("A long nose", "my.crowding", |it| {
        it.mean("my.crowding", 200..=200) > 5.0 && it.ratio("my.crowding", 100..=200) < 1.0
    }),
    ("No scent", "my.delivered", |it| it.ratio("my.delivered", 300..=300) < 0.5),
    // A fifth of the cells hold a chip, so that is the piling of chance.
    ("Careless termites", "my.piling", |it| {
        it.mean("my.piling", 1400..=1500) > ORDER && it.mean("b.my.piling", 1400..=1500) < 0.25
    }),
    ("Straight across", "my.worn", |it| it.ratio("my.worn", 1400..=1500) > 1.3),
    ("Better grass", "my.wolves", |it| {
        it.mean("my.wolves", 300..=1000) > 50.0
            && it.sd("b.my.wolves", 300..=1000) > 2.0 * it.sd("my.wolves", 300..=1000)
    }),
    ("Death by chance", "my.sociable", |it| {
        it.mean("my.sociable", 3000..=3000) > 0.35 && it.ratio("my.sociable", 3000..=3000) < 0.5
    }),
    ("Nothing to fear", "my.cohesion", |it| {
        it.mean("my.cohesion", 5000..=5000) < 0.9 && it.mean("b.my.cohesion", 5000..=5000) < 0.6
    }),
    // Half of a cell's neighbors are of its strain by chance.
    ("Food for all", "my.sorting", |it| {
        it.last("my.sorting") > 0.9 && it.last("b.my.sorting") < it.last("my.sorting")
    }),
    ("Born equal", "my.gini", |it| {
        ["my.gini", "b.my.gini"]
            .iter()
            .all(|key| it.mean(key, 100..=300) > 1.5 * it.mean(key, 0..=0))
    }),
    ("A wider door", "my.outside", |it| {
        it.ratio("my.outside", 400..=400) > 1.2 && it.last("my.outside") == 150.0
    }),
    ("No stop signals", "my.lead", |it| {
        it.mean("my.lead", 1200..=1200) > ORDER && it.mean("b.my.lead", 1200..=1200) < 1.0 - ORDER
    }),
    ("Keep it secret", "my.mean_found my.lowest_found", |it| {
        it.mean("my.lowest_found", 400..=400) < 0.2 && it.ratio("my.mean_found", 400..=400) > 2.0
    }),
    ("Blindfolds", "my.synchrony", |it| {
        it.reaches("my.synchrony", 0.9, 4000) && it.mean("b.my.synchrony", 0..=1000) < 0.15
    }),
    ("Spread them out", "my.order", |it| {
        it.mean("my.order", 200..=400) > ORDER && it.ratio("my.order", 200..=400) > 0.95
    }),
    ("A larger school", "my.order", |it| {
        it.mean("my.order", 200..=3000) > ORDER && it.ratio("my.order", 200..=3000) < 0.8
    }),
    ("Switch alignment off", "polarization", |it| it.ratio("polarization", 800..=1000) < 0.5),
];

fn check(seeds: u32) {
    let model = MODELS.iter().find(|it| it.key == "custom").unwrap();
    let lessons = model.language.unwrap().lessons;
    assert!(lessons.iter().all(|it| !it.experiments.is_empty()));
    let tries = lessons.iter().flat_map(|it| it.experiments).chain(model.lesson.experiments);
    check_each(tries.map(|it| (it.title, it.link)).collect(), seeds, &CLAIMS);
    // Neither of its tries runs the rule as it opens.
    for seed in 1..=seeds {
        let link = format!("model=custom&preset=swarmalators&seed={seed}");
        assert!(Trial::new(&link, "my.rainbow").mean("my.rainbow", 500..=500) > 0.9);
    }
}

mod more {
    #[test]
    #[ignore = "for `cargo xtask test-more`"]
    fn each_lesson_holds_on_its_own_seed_and_a_second() {
        super::check(2);
    }
}

#[test]
#[ignore = "takes a few minutes"]
fn each_lesson_holds_on_eight_seeds() {
    check(8);
}
