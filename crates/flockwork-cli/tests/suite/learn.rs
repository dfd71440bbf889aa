//! `flockwork learn`, on schools whose rule is known. They are simulated here, in plain arithmetic
//! that shares nothing with the product.

mod more;
mod refusals;

use crate::made_up::{Draws, Path, tracked};
use crate::measure::{file, path};
use crate::{column, numbers, output};

const RULE: &str = include_str!("../../../../tests/five-sliders.rule");
const TRUTH: [f64; 5] = [0.3, 0.05, 0.15, 0.12, 4.0];

/// A step is half a unit long, and this is 6% of that.
const JITTER: f64 = 0.03;

#[derive(Clone, Copy)]
struct School {
    animals: usize,
    frames: usize,
    alignment: f64,
    /// The animals heed this many neighbors, or else all within 4.
    nearest: Option<usize>,
    /// The radius of a round tank about the origin, whose wall turns them back.
    tank: Option<f64>,
}

const SCHOOL: School =
    School { animals: 40, frames: 120, alignment: 0.3, nearest: None, tank: None };

type Vector = [f64; 2];

fn unit([x, y]: Vector) -> Vector {
    let length = x.hypot(y).max(1e-30);
    [x / length, y / length]
}

fn sum(terms: impl Iterator<Item = (f64, Vector)>) -> Vector {
    terms.fold([0.0; 2], |all, (weight, it)| [all[0] + weight * it[0], all[1] + weight * it[1]])
}

impl School {
    fn paths(self, draws: &mut Draws) -> Vec<Path> {
        let start =
            |_| (draws.place(12.0).map(|it| it - 6.0), unit([draws.normal(), draws.normal()]));
        let mut all: Vec<(Vector, Vector)> = (0..self.animals).map(start).collect();
        let mut paths = vec![Vec::new(); self.animals];
        for frame in 0..20 + self.frames {
            let moved = all.iter().map(|&(place, heading)| {
                let offsets =
                    all.iter().map(|it| (sum([(1.0, it.0), (-1.0, place)].into_iter()), it.1));
                let mut others: Vec<_> =
                    offsets.map(|it| (it.0[0].hypot(it.0[1]), it.0, it.1)).collect();
                others.sort_by(|a, b| a.0.total_cmp(&b.0));
                let within = |radius: f64| others.partition_point(|it| it.0 <= radius);
                let heeded = &others[1..self.nearest.map_or(within(4.0), |count| count + 1)];
                let outside =
                    self.tank.map_or(0.0, |tank| (place[0].hypot(place[1]) - tank).min(2.0).exp());
                let wish = sum([
                    (1.0, heading),
                    (
                        self.alignment,
                        sum(heeded.iter().map(|it| (1.0 / heeded.len() as f64, it.2))),
                    ),
                    (TRUTH[1], unit(sum(heeded.iter().map(|it| (1.0, it.1))))),
                    (-TRUTH[2], sum(others[1..within(1.0)].iter().map(|it| (1.0, unit(it.1))))),
                    (TRUTH[3], [draws.normal(), draws.normal()]),
                    (-0.5 * outside, unit(place)),
                ]
                .into_iter());
                (sum([(1.0, place), (0.5, unit(wish))].into_iter()), unit(wish))
            });
            all = moved.collect();
            paths
                .iter_mut()
                .zip(&all)
                .filter(|_| frame >= 20)
                .for_each(|(path, it)| path.push(it.0));
        }
        paths
    }

    /// As a tracker gives it, with gaps.
    fn filmed(self, seed: u64, jitter: f64) -> String {
        let mut draws = Draws(seed);
        tracked(&self.paths(&mut draws), jitter, &mut draws)
    }
}

struct Learned {
    table: String,
    said: String,
}

fn learn(rule: &str, tracks: &str, flags: &[&str]) -> Learned {
    let (rule, tracks) = (file(rule), file(tracks));
    let rule = if flags.contains(&"--starter") { vec![] } else { vec!["--rule", path(&rule)] };
    let output = output(&[&["learn", "", path(&tracks)], &rule[..], flags].concat());
    let [table, said] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    assert!(output.status.success(), "{said}");
    Learned { table, said }
}

impl Learned {
    fn cell(&self, slider: &str, name: &str) -> String {
        let row = column(&self.table, "slider").iter().position(|it| it == slider).unwrap();
        column(&self.table, name).remove(row)
    }

    /// For each row, whether it has an interval that holds its truth.
    fn covers(&self, truth: &[f64]) -> Vec<bool> {
        let [low, high] = ["ci_low", "ci_high"].map(|name| column(&self.table, name));
        let end = |cell: &String| cell.parse().unwrap_or(f64::NAN);
        (0..truth.len()).map(|at| (end(&low[at])..=end(&high[at])).contains(&truth[at])).collect()
    }

    fn finds(&self, label: &str) -> bool {
        self.said.lines().any(|line| line.contains("These matter:") && line.contains(label))
    }
}

fn by_rank() -> String {
    RULE.replace("within radius", "nearest k")
        .replace("radius = 6 in 1..10 \"Radius\"", "k = 6 in 1..15")
}

const SMALL: School = School { animals: 15, frames: 100, ..SCHOOL };

#[test]
fn a_slider_that_the_data_cannot_settle_gets_no_interval() {
    let rule = RULE
        .replace("align * along", "align * twin * along + 0.000001 * idle * along")
        .replace("in 0..0.5 \"Noise\"", "in 0.2..0.5")
        + "param twin = 1 in 0.5..2\nparam idle = 1 in 0..2\nparam unused = 1 in 0..2";
    let (head, sliders) = rule.split_at(rule.find("param twin").unwrap());
    let learned = learn(
        &format!("{sliders}\n{head}"),
        &SMALL.filmed(2, 0.0),
        &["--free", "align,Twin,my.idle,noise,repel"],
    );
    let expected = [
        ("align", "unsettled"),
        ("twin", "unsettled"),
        ("idle", "unsettled"),
        ("noise", "edge"),
        ("unused", "unused"),
        ("radius", "fixed"),
        ("repel", "learned"),
    ];
    for (name, status) in expected {
        let key = format!("my.{name}");
        assert_eq!(learned.cell(&key, "status"), status, "{}", learned.table);
        assert_eq!(learned.cell(&key, "ci_low").is_empty(), status != "learned");
    }
    assert_eq!(
        [learned.cell("my.noise", "value"), learned.cell("my.radius", "value")],
        ["0.2", "6"]
    );
    assert!(
        learned.said.contains("my.noise ends at 0.2")
            && learned.said.contains("cannot settle my.idle")
    );
}

#[test]
fn a_runs_own_tracks_give_its_rule_back_in_any_world_and_from_the_past() {
    let rule = "param lag = 1 in 0..6\nparam pull = 0.2 in 0..1\nparam noise = 0.3 in 0..1\n\
                old = past(vel, lag)\nkick = noise * random_direction()\n\
                next vel = unit(vel + pull * mean(other.old nearest 3) + kick)";
    for world in ["size=12", "size=12&boundary=walls&dt=0.5", "dimensions=3&boundary=open&size=5"] {
        let (rule, tracks) = (file(rule), file(""));
        let link = format!("n=20&steps=90&{world}");
        let truth = format!("{link}&my.lag=3&my.pull=0.5&my.noise=0.2");
        crate::stdout(&["run", &truth, "--rule", path(&rule), "--tracks", path(&tracks)]);
        let table = crate::stdout(&["learn", &link, path(&tracks), "--rule", path(&rule)]);
        let values = numbers(&table, "value");
        assert!(
            values[0] == 3.0 && (values[1] - 0.5).abs() < 0.06 && (values[2] - 0.2).abs() < 0.03,
            "{world}\n{table}"
        );
    }
}

#[test]
fn the_answer_is_the_same_in_any_unit_and_far_from_the_origin() {
    let paths = SMALL.paths(&mut Draws(3));
    let learned = |scale: f64, shift: f64| {
        let moved: Vec<Path> = paths
            .iter()
            .map(|path| path.iter().map(|it| it.map(|x| scale * x + shift)).collect())
            .collect();
        learn(
            "",
            &tracked(&moved, 0.0, &mut Draws(0)),
            &["--starter", "nearest", "--free", "align,noise,k"],
        )
    };
    let (plain, far) = (learned(1.0, 0.0), learned(100.0, 5e8));
    assert!(far.said.contains("its origin is") && !plain.said.contains("its origin is"));
    for (slider, scale) in [("my.align", 1.0), ("my.noise", 1.0), ("my.k", 1.0), ("my.room", 100.0)]
    {
        let [a, b] = [&plain, &far].map(|it| it.cell(slider, "value").parse::<f64>().unwrap());
        assert!((a - b / scale).abs() < 0.01, "{}{}", plain.table, far.table);
    }
}

#[test]
fn a_step_is_longer_where_frames_are_too_fine() {
    let stride = |tracks: String| {
        let flags = ["--starter", "radius", "--free", "noise", "--summary"];
        numbers(&learn("", &tracks, &flags).table, "stride")[0]
    };
    let long = School { animals: 8, frames: 400, ..SCHOOL };
    assert_eq!(stride(long.filmed(4, JITTER)), 1.0);
    assert_eq!(stride(long.filmed(4, 0.12)), 2.0);
}

fn five_trials(first_seed: u64) -> Learned {
    let trial = |seed: u64| {
        let rows = School { frames: 40, ..SMALL }.filmed(seed, 0.0);
        rows.lines().skip(1).map(|row| format!("{seed},{row}\n")).collect::<String>()
    };
    let rows: String = (first_seed..first_seed + 5).map(trial).collect();
    learn(RULE, &format!("trial,frame,id,x,y\n{rows}"), &["--by", "trial"])
}

/// How often their intervals hold the truth is counted in `more`.
#[test]
fn trials_are_learned_together_with_intervals_over_them() {
    let learned = five_trials(0);
    assert!(learned.said.contains("over 5 trials"), "{}", learned.said);
    assert_eq!(column(&learned.table, "status"), ["learned"; 5]);
    assert!(learned.finds("Alignment"), "{}", learned.said);
}

#[test]
fn of_two_rules_the_true_one_wins_and_a_rule_ties_with_itself() {
    let tracks = School { nearest: Some(3), animals: 25, ..SCHOOL }.filmed(5, 0.0);
    let second = file(by_rank());
    let learned = learn(RULE, &tracks, &["--b-rule", path(&second)]);
    assert!(learned.said.contains("Rule B predicts better"), "{}", learned.said);
    assert_eq!(learned.cell("b.my.k", "value"), "3");
    let tie = learn(&by_rank(), &tracks, &["--b-rule", path(&second), "--free", "k", "--summary"]);
    assert!(tie.said.contains("cannot tell") && numbers(&tie.table, "difference") == [0.0]);
}
