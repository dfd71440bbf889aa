//! The stored studies are what this version computes.

use super::in_repository;
use crate::{column, stdout};
use flockwork::sweep::{Plot, STUDIES, Statistic, Study, Sweep};
use std::collections::BTreeMap;

pub type Row = BTreeMap<String, String>;

pub fn stored(study: &str, file: &str) -> String {
    let path = in_repository(&format!("studies/{study}/{file}"));
    std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{path}: {error}"))
}

pub fn rows(table: &str) -> Vec<Row> {
    csv::Reader::from_reader(table.as_bytes()).deserialize().map(Result::unwrap).collect()
}

pub fn full(study: &str) -> Sweep {
    format!("study={study}&scale=full").parse().unwrap()
}

/// A figure as the page has it.
pub fn restored(study: &str, figure: &str) -> Plot {
    let sweep = full(study);
    let figure = sweep.figures().iter().find(|known| known.name == figure).unwrap();
    let mut plot = Plot::new(&sweep, figure).unwrap();
    plot.restore(&sweep, &stored(study, "plots.txt")).unwrap();
    plot
}

/// Does the first replicates of each stored combination again, and pairs them with what is stored.
fn recompute(study: &Study, replicates: u32) -> Vec<(Row, Row)> {
    let (sweep, sample) = (full(study.key), rows(&stored(study.key, "some-runs.csv")));
    let combinations = sample.chunks(sweep.replicates() as usize);
    let again = |runs: &[Row]| {
        let keys =
            sweep.varied().into_iter().map(|(key, _)| format!("&vary.{key}={}", runs[0][key]));
        let link = format!("{}&replicates={replicates}{}", sweep.link(), keys.collect::<String>());
        rows(&stdout(&["sweep", &link])).into_iter().zip(runs.to_vec())
    };
    combinations.flat_map(again).collect()
}

/// Checks every stored cell. A table may have gained columns since a study was stored.
fn check_first(most_replicates: u32) {
    for study in STUDIES.iter() {
        let replicates = most_replicates.min(full(study.key).replicates());
        let pairs = recompute(study, replicates);
        assert!(pairs.len() >= replicates as usize, "{}", study.key);
        for (again, stored) in pairs {
            stored
                .iter()
                .for_each(|(key, cell)| assert_eq!(&again[key], cell, "{key} of {}", study.key));
        }
    }
}

mod more {
    #[test]
    #[ignore = "for `cargo xtask test-more`"]
    fn two_replicates_of_each_stored_study_are_recomputed_to_the_last_digit() {
        super::check_first(2);
    }
}

#[test]
#[ignore = "takes a few minutes"]
fn every_stored_run_is_recomputed_to_the_last_digit() {
    check_first(u32::MAX);
}

#[test]
fn each_stored_summary_is_the_mean_of_its_stored_runs() {
    for study in STUDIES.iter() {
        let (sweep, summary) = (full(study.key), rows(&stored(study.key, "summary.csv")));
        assert_eq!(summary.len(), sweep.combinations() as usize, "{}", study.key);
        for runs in rows(&stored(study.key, "some-runs.csv")).chunks(sweep.replicates() as usize) {
            let is_theirs = |row: &&Row| sweep.varied().iter().all(|v| row[v.0] == runs[0][v.0]);
            let row = summary.iter().find(is_theirs).unwrap();
            for metric in sweep.metrics().iter().filter(|metric| *metric != "state") {
                let own: Vec<f64> =
                    runs.iter().filter_map(|run| run[metric].parse().ok()).collect();
                let mean = own.iter().sum::<f64>() / own.len() as f64;
                let agrees = |stored: f64| (stored - mean).abs() <= 1e-12 * mean.abs().max(1.0);
                assert!(
                    row[metric].parse().map_or(own.is_empty(), agrees),
                    "{} {metric}",
                    study.key
                );
            }
        }
    }
}

#[test]
fn what_the_page_shows_is_the_stored_summary_of_the_study_as_declared() {
    for &&Study { key, lesson, .. } in STUDIES.iter() {
        let (sweep, summary) = (full(key), stored(key, "summary.csv"));
        assert_eq!(stored(key, "plots.txt").lines().next(), Some(&*sweep.spelled_out()));
        let readme = stored(key, "README.md");
        assert!(!lesson.is_empty() && readme.contains(&lesson.join("\n\n")), "{key}");
        for figure in sweep.figures() {
            assert!(stored(key, &format!("{}.svg", figure.name)).contains(&figure.label));
            let plot = restored(key, &figure.name);
            if matches!(figure.statistic, Statistic::Time | Statistic::Loop) {
                continue;
            }
            let largest = plot.points.iter().map(|point| point.value.abs()).fold(0.0, f64::max);
            for (point, cell) in plot.points.iter().zip(column(&summary, &figure.name)) {
                let agrees = match cell.parse::<f64>() {
                    Ok(exact) => (point.value - exact).abs() <= largest / 400.0,
                    Err(_) if cell.is_empty() => point.value.is_nan(),
                    Err(_) => plot.words[point.value as usize] == cell,
                };
                assert!(agrees, "{key} {}: {} against {cell}", figure.name, point.value);
            }
        }
    }
}
