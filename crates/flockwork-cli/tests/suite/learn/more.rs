//! How often the intervals and the verdicts are right, over many recordings. The manual quotes the
//! counts that these print.

use super::*;

/// Gives how many of the twenty rules made a group like the real one.
fn assert_coverage(name: &str, learned: impl Fn(u64) -> Learned) -> u32 {
    let (mut covered, mut alike) = ([0; 5], 0);
    for learned in (100..120).map(learned) {
        covered
            .iter_mut()
            .zip(learned.covers(&TRUTH))
            .for_each(|(count, it)| *count += u32::from(it));
        alike += u32::from(learned.said.contains("a group like the real one"));
    }
    println!("{name}: of 20, {covered:?} are covered, and {alike} make a group alike");
    assert!(covered.iter().all(|&count| count >= 17));
    alike
}

#[test]
#[ignore = "run by test-more"]
fn intervals_hold_the_truth_without_jitter() {
    assert!(assert_coverage("no jitter", |seed| learn(RULE, &SCHOOL.filmed(seed, 0.0), &[])) >= 17);
}

#[test]
#[ignore = "run by test-more"]
fn intervals_hold_the_truth_with_jitter() {
    assert!(assert_coverage("jitter", |seed| learn(RULE, &SCHOOL.filmed(seed, JITTER), &[])) >= 17);
}

#[test]
#[ignore = "run by test-more"]
fn intervals_over_short_trials_hold_the_truth() {
    assert_coverage("five trials", |seed| five_trials(5 * seed));
}

#[test]
#[ignore = "run by test-more"]
fn animals_that_do_not_align_are_not_found_to() {
    let school = School { alignment: 0.0, animals: 20, tank: Some(8.0), ..SCHOOL };
    let wall = "wall = -unit(pos) * exp(min(length(pos) - 8, 2))\nwish = 0.5 * wall + ";
    let rule = RULE.replace("wish = ", wall);
    for jitter in [0.0, JITTER] {
        let all: Vec<_> =
            (200..210).map(|seed| learn(&rule, &school.filmed(seed, jitter), &[])).collect();
        let found = all.iter().filter(|it| it.finds("Alignment")).count();
        let covered = all.iter().filter(|it| it.covers(&[0.0])[0]).count();
        println!(
            "jitter {jitter}: of 10, {found} are found to align, and {covered} intervals hold 0"
        );
        assert!(found == 0 && covered >= 8);
    }
}

#[test]
#[ignore = "run by test-more"]
fn of_a_rule_by_radius_and_one_by_rank_the_true_one_wins() {
    let second = file(by_rank());
    let wins_in = |frames: usize| {
        let mut wins = 0;
        for (nearest, [right, wrong]) in [(None, ["A", "B"]), (Some(3), ["B", "A"])] {
            for (jitter, seed) in
                [0.0, JITTER].into_iter().flat_map(|it| (300..303).map(move |seed| (it, seed)))
            {
                let tracks = School { nearest, frames, ..SCHOOL }.filmed(seed, jitter);
                let said = learn(RULE, &tracks, &["--b-rule", path(&second)]).said;
                let has_won =
                    |rule| said.contains(&format!("Rule {rule} predicts better than rule"));
                assert!(!has_won(wrong), "{said}");
                wins += u32::from(has_won(right));
            }
        }
        println!("{frames} frames: the true rule wins {wins} of 12, and the other none");
        wins
    };
    // A short recording often cannot tell, and must then say so.
    assert!(wins_in(120) > 6 && wins_in(480) >= 10);
}

#[test]
#[ignore = "run by test-more"]
fn animals_that_are_shifted_in_time_show_nothing_social() {
    for seed in 400..403 {
        let mut draws = Draws(seed);
        let paths =
            School { animals: 20, frames: 6000, tank: Some(8.0), ..SCHOOL }.paths(&mut draws);
        let shifted: Vec<Path> =
            paths.iter().enumerate().map(|(id, path)| path[280 * id..][..200].to_vec()).collect();
        let learned = learn("", &tracked(&shifted, 0.0, &mut draws), &["--starter", "radius-wall"]);
        for label in ["Alignment", "Attraction", "Repulsion"] {
            assert!(!learned.finds(label), "{}{}", learned.table, learned.said);
        }
        if seed == 400 {
            let together: Vec<Path> = paths.iter().map(|path| path[..200].to_vec()).collect();
            let learned =
                learn("", &tracked(&together, 0.0, &mut draws), &["--starter", "radius-wall"]);
            assert!(learned.finds("Alignment"), "{}{}", learned.table, learned.said);
        }
    }
}

#[test]
#[ignore = "run by test-more"]
fn five_sliders_are_learned_through_jitter_and_gaps() {
    let tracks = SCHOOL.filmed(1, JITTER);
    let learned = learn(RULE, &tracks, &[]);
    assert_eq!(column(&learned.table, "status"), ["learned"; 5]);
    // Uncorrected, the alignment would be about 0.57 and the noise 0.2.
    for ((value, truth), slack) in
        numbers(&learned.table, "value").iter().zip(TRUTH).zip([0.12, 0.03, 0.05, 0.04, 1.2])
    {
        assert!((value - truth).abs() < slack, "{}", learned.table);
    }
    assert!(learned.finds("Alignment") && learned.said.contains("A step is 1 frame"));

    let summary = learn(RULE, &tracks, &["--summary", "--threads", "1"]).table;
    assert!((numbers(&summary, "jitter")[0] / JITTER - 1.0).abs() < 0.1, "{summary}");
    assert!(numbers(&summary, "skill.ci_low")[0] > 0.1);
    // The values are those that several threads found, and the link runs.
    let link = column(&summary, "link").remove(0);
    assert!(link.contains(&format!("my.align={}&", learned.cell("my.align", "value"))), "{link}");
    assert!(link.contains("boundary=open") && link.contains("&n=40"));
    crate::stdout(&["run", &link, "--steps", "5"]);
}
