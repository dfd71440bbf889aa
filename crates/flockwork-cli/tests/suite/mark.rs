//! `flockwork mark`

use crate::measure::{file, path};
use crate::{column, numbers, refusal, stdout};
use flockwork::Link;

const TASK: &str = "model=vicsek&n=60&size=4&noise=5&steps=120&burn_in=60&every=10&task.free=noise&task.goal.order=polarization,above,0.8";

/// The task's link with some pairs changed, as the page hands it in.
fn handed_in(task: &str, edits: &[(&str, &str)]) -> String {
    let edits: Vec<_> = edits.iter().map(|(key, value)| (key, Some(value.to_string()))).collect();
    format!(
        "https://example.org/lab/#{}",
        task.parse::<Link>().unwrap().with_pairs(&edits).unwrap().with_check()
    )
}

fn mark(task: &str, table: impl AsRef<[u8]>, flags: &[&str]) -> String {
    stdout(&[&["mark", task, path(&file(table))], flags].concat())
}

#[test]
fn a_goal_is_the_mean_of_a_sweeps_replicates() {
    let task =
        format!("{TASK}&task.goal.chaos=polarization,below,0.5,noise:6,speed:0.1&task.seeds=4");
    let table = mark(&task, handed_in(&task, &[("noise", "0.5")]), &[]);
    let run = TASK.split("&task").next().unwrap();
    for (goal, pairs) in [("goal.order", "noise=0.5"), ("goal.chaos", "noise=6&speed=0.1")] {
        let sweep = format!("{}&replicates=4&metrics=polarization", run.replace("noise=5", pairs));
        let mean = numbers(&stdout(&["sweep", &sweep]), "polarization").iter().sum::<f64>() / 4.0;
        assert!((numbers(&table, goal)[0] - mean).abs() < 1e-6);
    }
    assert_eq!([column(&table, "passed"), column(&table, "remark")], [["1"], [""]]);
}

#[test]
fn an_answer_gains_nothing_by_what_is_not_free() {
    let cheats: [&[_]; 7] = [
        &[],
        &[("task.goal.order", "polarization,above,0")],
        &[("task.free", "noise,n"), ("n", "1")],
        &[("seed", "7")],
        &[("steps", "1"), ("burn_in", "0"), ("every", "1"), ("task.seeds", "1")],
        &[("at.10.radius", "2")],
        &[("noise", "0"), ("at.100.noise", "5"), ("step", "3")],
    ];
    let table = mark(TASK, cheats.map(|edits| handed_in(TASK, edits)).join("\n"), &[]);
    let (values, remarks) = (numbers(&table, "goal.order"), column(&table, "remark"));
    assert!(
        values.iter().all(|it| *it == values[0]) && column(&table, "passed") == ["0"; 7],
        "{table}"
    );
    assert!(
        remarks[0].is_empty()
            && remarks[1].contains("not the task's")
            && remarks[3].contains("seed")
            && remarks[5].contains("radius")
    );
}

#[test]
fn a_table_is_read_as_course_systems_and_people_write_it() {
    let (good, bad) = (
        handed_in(TASK, &[("noise", "0.5"), ("answer", "=1+1, I \"think\"")]),
        handed_in(TASK, &[]),
    );
    let quoted = format!("Name,Your link,Group\r\nZoë,\"{good}\",1\r\n=cmd,\"{bad}\",2\r\n");
    let utf16: Vec<u8> =
        format!("\u{feff}{quoted}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let tables = [
        quoted.clone().into_bytes(),
        utf16,
        format!("\u{feff}Name;Link;Group\nZoë;{good};1\n\n=cmd;{bad};2").into_bytes(),
        format!("Name,Link,Group\nZoë,{good},1\n=cmd,{bad},2\n").into_bytes(),
        format!(
            "Name\tText\nZoë\tHere it is: {good}. Thanks!\n=cmd\t<p><a href=\"{}\">mine</a></p>\n",
            bad.replace('&', "&amp;")
        )
        .into_bytes(),
    ];
    for table in tables {
        let marked = mark(TASK, table, &[]);
        assert_eq!(
            [column(&marked, "passed"), column(&marked, "remark")],
            [["1", "0"], ["", ""]],
            "{marked}"
        );
        assert_eq!(column(&marked, "Name"), ["Zoë", "'=cmd"]);
        assert_eq!(column(&marked, "link.answer")[0], "'=1+1, I \"think\"");
    }
    for list in [
        format!("{good}\n{bad}\n"),
        format!("Ann,{good}\nBo,{bad}"),
        format!("Ann\t{good}\nBo\t{bad}"),
        "noise=0.5\nnoise=5".to_owned(),
    ] {
        assert_eq!(column(&mark(TASK, list, &[]), "passed"), ["1", "0"]);
    }
}

#[test]
fn a_link_that_was_copied_from_the_address_bar_and_cut_gets_a_remark() {
    let address = TASK.parse::<Link>().unwrap().to_string();
    let cut = &address[..address.find("&noise").unwrap()];
    let remarks = column(&mark(TASK, format!("{address}\n{cut}\n"), &[]), "remark");
    assert!(remarks[0].is_empty() && remarks[1].contains("cut short"), "{remarks:?}");
}

#[test]
fn what_stands_above_the_header_is_no_student() {
    let table = format!(
        "Name;Email;Link\nAnn;a@example.org;\nBo;b@example.org;{}\n",
        handed_in(TASK, &[("noise", "1")])
    );
    let plain = mark(TASK, &table, &[]);
    assert_eq!(column(&plain, "passed"), ["0", "1"]);
    for other in
        [format!("Week 8, ants;;\n\n{table}"), format!("sep=;\n{table}"), table.replace('\n', "\r")]
    {
        assert_eq!(mark(TASK, other, &[]), plain);
    }
}

#[test]
fn a_bad_answer_gets_a_remark_and_the_rest_are_marked() {
    let task = "model=custom&n=40&size=8&rule=next+vel=vel&steps=60&burn_in=30&every=10&task.free=rule,n&task.goal.order=polarization,above,0.9";
    let with = |rule: &str, n: &str| handed_in(task, &[("rule", rule), ("n", n)]);
    let good = handed_in(
        task,
        &[
            ("rule", "param a = 0 in 0..1\nnext vel = unit(vel + a * mean(other.vel))"),
            ("my.a", "1"),
        ],
    );
    let answers = [
        (good[..good.len() - 70].to_owned(), "cut short"),
        (with("next vel = vel / (step - 5)", "40"), "step"),
        (with("next vel = (1, 0)\nend when step == 45", "40"), "ends the run"),
        (with("next vel = mean(other.vel)", "500000"), "too long"),
        (with("next vel = mean(sin(dist) * exp(dist) * other.vel)", "20000"), "too long"),
        (with("remove when step > 3", "40"), "never has a value"),
        ("model=custom&rule=next+vel+=+nonsense".to_owned(), "nonsense"),
        ("model=boids".to_owned(), "model boids"),
        ("I forgot".to_owned(), "no link"),
        (good.replace("above,0.9", "above,0.1"), "edited"),
        (good, ""),
    ];
    let table = mark(
        task,
        "link\n".to_owned() + &answers.iter().map(|it| it.0.clone() + "\n").collect::<String>(),
        &[],
    );
    for (remark, (_, words)) in column(&table, "remark").iter().zip(&answers) {
        assert!(remark.contains(words) && remark.is_empty() == words.is_empty(), "{remark}");
    }
    assert_eq!(column(&table, "passed").concat(), "00000000011");
}

#[test]
fn a_class_of_things_is_taken_whole_and_a_class_set_has_its_seeds() {
    let task = "model=custom&n=20&rule=next+vel=goal&goal.a=direction,1,0&steps=5&task.free=goal&task.goal.still=speed_mean,below,0.1";
    let links = [
        handed_in(task, &[]),
        handed_in(task, &[("at.3.goal.a", "none")]),
        handed_in(task, &[("goal.b", "direction,-1,0")]),
    ];
    assert_eq!(column(&mark(task, links.join("\n"), &[]), "passed"), ["0", "1", "1"]);

    let own = handed_in(TASK, &[("seed", "7")]);
    let set = mark(TASK, format!("seed\tlink\n7\t{own}\n8\t{own}"), &["--seeds-from", "seed"]);
    assert_eq!(numbers(&set, "goal.order")[0], numbers(&mark(&own, &own, &[]), "goal.order")[0]);
    assert_eq!(
        column(&set, "remark").iter().map(|it| it.contains("seed")).collect::<Vec<_>>(),
        [false, true]
    );
}

#[test]
fn a_task_that_cannot_be_marked_is_refused() {
    let answers = file("noise=1");
    for (task, words) in [
        ("model=vicsek".to_owned(), "needs a goal"),
        (TASK.replace("free=noise", "free=noice"), "\"noise\""),
        (TASK.replace("free=noise", "free=seed"), "cannot list"),
        (TASK.replace("polarization", "hash"), "no number"),
        (TASK.replace("above", "over"), "polarization,above,0.8"),
        (format!("{TASK},nose:3"), "In task.goal.order"),
        (format!("{TASK}&b.noise=1"), "one flock"),
        (
            "model=custom&rule=measure+m=1&task.free=rule&task.goal.a=my.m,above,0".to_owned(),
            "built-in",
        ),
    ] {
        let message = refusal(&["mark", &task, path(&answers)]);
        assert!(message.contains(words), "{message}");
    }
    assert!(refusal(&["mark", TASK, path(&file("name\nAnn"))]).contains("No link"));
}
