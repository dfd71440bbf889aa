//! How often the verdict is right. `docs/fitting.md` has the rates that the full test prints.

use super::{Data, fit};
use crate::made_up::{Draws, fault};
use crate::{column, stdout};

/// The method was developed on other seeds than these and the sweeps' own.
const FIRST_SEED: u32 = 9001;

const BURN_IN: u32 = 500;
const FRAMES: u32 = 300;

struct Case {
    world: &'static str,
    key: &'static str,
    grid: &'static str,
    truth: &'static str,
    plainly_different: &'static [&'static str],
    /// How far an agent moves in a step.
    stride: f64,
    flags: &'static [&'static str],
}

const VICSEK: Case = Case {
    world: "model=vicsek&n=30&size=3",
    key: "noise",
    grid: "0.5:4.5:0.5",
    truth: "2.5",
    plainly_different: &["0.5", "1", "1.5", "3.5", "4", "4.5"],
    stride: 0.03,
    flags: &["--size", "3"],
};

const BOIDS: Case = Case {
    world: "model=boids&n=30&size=80",
    key: "noise",
    grid: "0,0.4,0.8",
    truth: "0",
    plainly_different: &["0.4", "0.8"],
    stride: 0.8,
    flags: &["--size", "80"],
};

/// A width of 2 gives a mill or a flock. One of 0.5 gives nearly the same mill.
const COUZIN: Case = Case {
    world: "model=couzin&n=50",
    key: "orientation_width",
    grid: "0.5,2,10",
    truth: "2",
    plainly_different: &["10"],
    stride: 0.3,
    flags: &[],
};

/// Positions alone, each off by a twentieth of a move, with a twentieth of them lost.
fn as_tracked(tracks: &str, stride: f64, draws: &mut Draws) -> String {
    let mut rows = tracks.lines().map(|row| row.split(',').collect::<Vec<_>>());
    let header = rows.next().unwrap();
    let width = header.iter().position(|&name| name == "vx").unwrap();
    let mut text = header[..width].join(",");
    for cells in rows {
        let off = |cell: &&str| {
            (cell.parse::<f64>().unwrap() + 0.05 * stride * draws.normal()).to_string()
        };
        let place: Vec<_> = cells[2..width].iter().map(off).collect();
        if draws.uniform() > 0.05 {
            text += &format!("\n{},{}", cells[..2].join(","), place.join(","));
        }
    }
    text
}

/// Short, tracked and long.
fn recordings(case: &Case, data: &Data, seed: u32) -> [String; 3] {
    let record = |every: u32| {
        let (Case { world, key, truth, .. }, steps) = (case, BURN_IN + FRAMES * every);
        let link = format!("{world}&{key}={truth}&seed={seed}&steps={steps}&every={every}");
        data.record_after(&format!("{seed}-{every}.csv"), &link, BURN_IN)
    };
    let short = record(1);
    let tracked =
        as_tracked(&std::fs::read_to_string(&short).unwrap(), case.stride, &mut Draws(seed.into()));
    [short, data.write(&format!("{seed}-tracked.csv"), &tracked), record(10)]
}

fn check(case: &Case, count: u32, least_kept: usize, most_let_through: usize) {
    let (Case { world, key, grid, .. }, data) = (case, Data::new());
    let link =
        format!("{world}&vary.{key}={grid}&replicates=5&steps=1500&burn_in={BURN_IN}&every=10");
    let files: Vec<_> =
        (FIRST_SEED..FIRST_SEED + count).map(|it| recordings(case, &data, it)).collect();
    let runs = data.path("runs");
    for (at, kind) in ["short", "tracked", "long"].into_iter().enumerate() {
        let mut arguments = vec![&link[..], "--by", "file", "--out", &runs];
        arguments.extend(case.flags.iter().copied().chain(files.iter().map(|it| &it[at][..])));
        let table = fit(&arguments).0;
        let (values, fits) = (column(&table, key), column(&table, "fits"));
        let kept = |value: &str| {
            values.iter().zip(&fits).filter(|it| it.0 == value && it.1 == "1").count()
        };
        let tried = &values[..values.len() / count as usize];
        let first = values.iter().step_by(tried.len()).filter(|it| *it == case.truth).count();
        let rates: Vec<_> = tried.iter().map(|value| (value, kept(value))).collect();
        println!("{world}, {kind}: the truth is first in {first}; fits {rates:?}");
        assert!(fits.chunks(tried.len()).all(|it| it.is_sorted_by(|a, b| a >= b)), "{table}");
        assert!(kept(case.truth) >= least_kept, "{world}, {kind}: {rates:?}");
        let let_through = case.plainly_different.iter().map(|value| kept(value)).max().unwrap();
        assert!(let_through <= most_let_through, "{world}, {kind}: {rates:?}");
    }
}

mod more {
    use super::{BOIDS, COUZIN, VICSEK, check};

    #[test]
    #[ignore = "run by test-more"]
    fn the_truth_fits_most_of_four_recordings_and_plainly_different_settings_none() {
        // At the promised rate of 17 in 20, one of four recordings is missed about half of the time.
        [VICSEK, BOIDS, COUZIN].iter().for_each(|case| check(case, 4, 3, 0));
    }

    #[test]
    #[ignore = "run by test-more"]
    fn the_truth_fits_17_of_20_recordings_and_plainly_different_settings_2_at_most() {
        [VICSEK, BOIDS, COUZIN].iter().for_each(|case| check(case, 20, 17, 2));
    }
}

#[test]
fn a_mill_and_a_flock_both_fit_the_setting_that_has_both_states_and_link_to_their_own() {
    let (data, sampling) = (Data::new(), "steps=1500&burn_in=500&every=10");
    let link = format!("{}&vary.orientation_width=2,10&replicates=5&{sampling}", COUZIN.world);
    let mills = |link: &str| {
        let summary = stdout(&["run", &format!("{link}&metrics=milling"), "--summary"]);
        crate::numbers(&summary, "milling")[0] > 0.65
    };
    let run = |seed: u32| format!("{}&orientation_width=2&seed={seed}&{sampling}", COUZIN.world);
    for is_mill in [true, false] {
        let run = (FIRST_SEED..FIRST_SEED + 20).map(run).find(|it| mills(it) == is_mill).unwrap();
        let file = data.record_after("run.csv", &run, BURN_IN);
        let (table, said) = fit(&[&link, &file, "--out", &data.path("runs")]);
        assert_eq!(
            [column(&table, "orientation_width"), column(&table, "fits")],
            [["2", "10"], ["1", "0"]]
        );
        assert!(
            crate::numbers(&table, "distance")[0] < 2.0 && !said.contains(" far "),
            "{table}{said}"
        );
        assert_eq!(mills(column(&table, "link")[0].split("&metrics=").next().unwrap()), is_mill);
    }
}

#[test]
fn a_school_that_mills_now_and_then_fits_no_model_that_never_does() {
    let link = format!(
        "{}&vary.noise=0.5:4.5:0.5&replicates=5&steps=1500&burn_in=300&every=10",
        VICSEK.world
    );
    let (table, said) = fit(&[&link, &fault("switching.csv")]);
    assert_eq!(column(&table, "fits"), ["0"; 9]);
    assert!(said.contains("No combination fits.") && said.contains("far from the data"), "{said}");
}
