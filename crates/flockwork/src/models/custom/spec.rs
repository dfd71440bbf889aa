//! What `custom` declares itself, and how a rule's sliders, measures and color are added to that.

use super::compiled::Compiled;
use super::machine::Cells;
use super::{Flock, lesson, library, prediction, studies, transcripts};
use crate::error::Result;
use crate::language::program::{Given, Node, Program, Purpose, Slider};
use crate::language::{self, Problem, Setting, review};
use crate::metrics::{Metric, Reading, common_metrics};
use crate::model::coloring::{self, Coloring, Scale};
use crate::model::declared::{Declared, Named};
use crate::model::language::{Displays, Language};
use crate::model::parameter::{Parameter, Settings, parameters};
use crate::model::portrayal::View;
use crate::model::things::{
    DIRECTION_2D, DIRECTION_3D, Field, POINT_2D, POINT_3D, ThingKind, of_class,
};
use crate::model::{GROUP_RADIUS, ISOLATE_RADIUS, ModelSpec, Spectacle};
use std::sync::Arc;

/// How many of a rule's measures are charted at first.
const FIRST_CHARTS: usize = 3;

parameters! {
    n: u32 = Parameter::count("Agents", 300, 1, 1_000_000)
        .unit("agents")
        .log_slider(10.0, 20_000.0)
        .at_start_only()
        .primary()
        .help("How many there are at the start."),
    size: f32 = Parameter::number("World size", 100.0, 0.01, 100_000.0)
        .unit("units")
        .log_slider(1.0, 1000.0)
        .at_start_only()
        .help("The side of the world; in open space, of the box that the agents start in."),
    dimensions: u32 = Parameter::count("Dimensions", 2, 2, 3)
        .slider(2.0, 3.0, 1.0)
        .at_start_only()
        .help("2 for a plane, or 3 for space."),
    boundary: &'static str = Parameter::choice("Boundary", &["wrap", "walls", "open"])
        .at_start_only()
        .help("Opposite edges are joined, or agents bounce off them, or there are none."),
    dt: f64 = Parameter::number("Time step", 1.0, 0.000_001, 1000.0)
        .log_slider(0.01, 2.0)
        .at_start_only()
        .help("The time in one step. An agent moves by its velocity times this."),
    cells: Option<f64> = Parameter::count("Cells", 100, 4, 2000)
        .or_words(&["auto"])
        .log_slider(8.0, 1024.0)
        .at_start_only()
        .help("How many cells a field has along a side. By default it is the size, within 8 to 1,024."),
    max_agents: Option<f64> = Parameter::count("Most agents", 100_000, 1, 1_000_000)
        .or_words(&["auto"])
        .log_slider(100.0, 1_000_000.0)
        .at_start_only()
        .help("Births that would pass this stop the run. By default it is 100,000, or twice n if that is more."),
    ; also GROUP_RADIUS.or_words(&["auto"]), ISOLATE_RADIUS
}

impl Params {
    pub(super) fn cells(&self) -> Cells {
        let side = self.cells.unwrap_or(f64::from(self.size).round().clamp(8.0, 1024.0)) as usize;
        Cells { side, per_unit: side as f32 / self.size, wraps: self.boundary == "wrap" }
    }

    pub(super) fn most_agents(&self) -> usize {
        self.max_agents.unwrap_or((2.0 * f64::from(self.n)).clamp(1e5, 1e6)) as usize
    }
}

const fn obstacle(kind: &'static str, label: &'static str, fields: &'static [Field]) -> ThingKind {
    ThingKind::new("obstacle", kind, label, fields)
}

const RADIUS: Field = Field::length("radius", 8.0);

const THINGS_IN_2D: &[ThingKind] = &[
    obstacle("circle", "Circle", &[Field::X, Field::Y, RADIUS]),
    obstacle(
        "wall",
        "Wall",
        &[
            Field::coordinate("x1", 0, 0.0),
            Field::coordinate("y1", 1, -15.0),
            Field::coordinate("x2", 0, 0.0),
            Field::coordinate("y2", 1, 15.0),
        ],
    ),
    POINT_2D,
    DIRECTION_2D,
];

const THINGS_IN_3D: &[ThingKind] = &[
    obstacle("sphere", "Sphere", &[Field::X, Field::Y, Field::Z, RADIUS]),
    obstacle("cylinder", "Pillar", &[Field::X, Field::Y, RADIUS, Field::length("height", 50.0)]),
    obstacle(
        "box",
        "Box",
        &[
            Field::X,
            Field::Y,
            Field::Z,
            Field::length("length", 10.0),
            Field::length("width", 10.0),
            Field::length("height", 10.0),
        ],
    ),
    POINT_3D,
    DIRECTION_3D,
];

const SPECTACLES: &[Spectacle] = &[
    Spectacle {
        label: "Slime mold",
        summary: "A written rule: each follows the trail that all lay, and it grows into veins.",
        pairs: "preset=slime&charts=my.crowding",
        density: 0.38,
        portrait_step: 150,
    },
    Spectacle {
        label: "Fronts",
        summary: "A written rule: alignment against noise rolls the crowd into waves.",
        pairs: "preset=bands&my.noise=0.45&color=heading&charts=polarization",
        density: 2.0,
        portrait_step: 80,
    },
    Spectacle {
        label: "Seven neighbors",
        summary: "A written rule: each follows its seven nearest, and clouds come to agree.",
        pairs: "preset=topological&charts=polarization",
        density: 14.0,
        portrait_step: 60,
    },
];

pub static SPEC: ModelSpec = ModelSpec {
    key: "custom",
    label: "Your own rule",
    summary: "Write the rule yourself, in a few lines that the link carries.",
    noun: "agent",
    dimensions: 2,
    pace: 40.0,
    parameters: PARAMETERS,
    things: THINGS_IN_2D,
    presets: library::PRESETS,
    opening: None,
    metrics: common_metrics![
        Metric::non_numeric("full_hash", "Full hash", |o| Reading::Hash(
            o.model::<Flock>().full_hash()
        ))
        .on_request()
        .help("A digest of all ids, positions, velocities, kept values and fields.")
    ],
    charts: &["polarization", "neighbors"],
    colorings: &[
        coloring::HEADING,
        coloring::SPEED,
        coloring::GROUP,
        coloring::CLUSTER,
        coloring::ISOLATES,
    ],
    view: View::Flat,
    cameras: &[],
    showings: &[],
    lesson: lesson::LESSON,
    language: Some(&LANGUAGE),
    spectacles: SPECTACLES,
    studies: studies::STUDIES,
    query_keys: "",
    start: |settings, seed| Box::new(Flock::start(settings, seed)),
};

static LANGUAGE: Language = Language {
    starter: include_str!("library/starter.rule").trim_ascii(),
    read,
    review: |text, settings| {
        review::review(text, compile(text, settings).map(|it| it.program.warnings))
    },
    words: review::words,
    predictor: prediction::predictor,
    lessons: library::LESSONS,
    transcripts: transcripts::TRANSCRIPTS,
};

fn compile(text: &str, settings: &Settings) -> std::result::Result<Compiled, Problem> {
    let params @ Params { dimensions, boundary, .. } = Params::read(settings);
    let setting = Setting {
        dimensions: dimensions as usize,
        wraps: boundary == "wrap",
        has_walls: boundary == "walls",
        has_obstacles: of_class(&settings.things, "obstacle").next().is_some(),
    };
    let rule = Compiled::new(text, language::compile(text, setting)?);
    rule.check_memory(&params).map(|()| rule)
}

fn read(key: &str, text: &str, settings: &Settings) -> Result<Declared> {
    let rule = compile(text, settings).map_err(|problem| problem.explain(key, text))?;
    let mut declared = Declared::new(&SPEC);
    declare(&rule, &mut declared);
    Ok(Declared { rule: Some(Arc::new(rule)), ..declared })
}

fn declare(Compiled { text, program, .. }: &Compiled, declared: &mut Declared) {
    if program.dimensions == 3 {
        (declared.dimensions, declared.view, declared.things) = (3, View::Deep, THINGS_IN_3D);
    }
    let [at_start, later] = [true, false].map(|is_start| {
        let lines = program.lines.iter().filter(|line| {
            line.purpose != Purpose::Name
                && is_start == matches!(line.purpose, Purpose::Start | Purpose::Field)
        });
        let values: Vec<_> = lines.flat_map(|line| &line.value).copied().collect();
        program.graph.sources(&values).collect::<Vec<_>>()
    });
    let sliders = program.sliders.iter().enumerate().map(|(index, slider)| {
        let node = Node::Given(Given::Param(index));
        parameter(slider, later.contains(&node) || !at_start.contains(&node))
    });
    declared.parameters.splice(..0, sliders);
    let measure = Metric::new("", "", |_| None).help("The rule measures this itself.");
    let measures = program.lines_for(Purpose::Measure);
    let measures: Vec<_> =
        measures.map(|(_, it)| Named::own(&it.name, &it.span.as_label(text), measure)).collect();
    let Displays { plots, histograms, .. } = &program.displays;
    let unplotted = measures
        .iter()
        .filter(|it| !plots.iter().any(|plot| plot.keys.iter().any(|key| *key == it.key)));
    let (unplotted, written) =
        (Vec::from_iter(unplotted.map(|it| it.key.clone())), plots.len() + histograms.len());
    if written + measures.len() > 0 {
        // Polarization follows a rule's measures, unless the rule has said what to chart, or is
        // of a living world, where few head one way.
        let count = (unplotted.len()
            + usize::from(written == 0 && program.fields.is_empty() && program.birth.is_none()))
        .min(FIRST_CHARTS.saturating_sub(written));
        declared.charts.splice(..0, unplotted);
        declared.charts.truncate(count);
    }
    declared.displays = program.displays.clone();
    declared.metrics.extend(measures);
    declared.colorings.splice(..0, coloring_of(program));
}

fn parameter(
    Slider { name, label, default, range: [least, most], by }: &Slider,
    live: bool,
) -> Named<Parameter> {
    // A power of ten that cuts the range into 100 to 1,000 steps.
    let step = by.unwrap_or(libm::pow(10.0, libm::floor(libm::log10(most - least) + 1e-9) - 2.0));
    let parameter = Parameter::number("", *default, *least, *most)
        .slider(*least, *most, step)
        .primary()
        .help("A slider of the rule.");
    Named::own(name, label, Parameter { live, ..parameter })
}

fn coloring_of(program: &Program) -> Option<Coloring> {
    let is_vector = program.line(Purpose::Draw, "color")?.value.len() > 1;
    Some(Coloring {
        key: "drawn",
        label: "The rule's color",
        scale: if is_vector { Scale::Heading } else { Scale::Quantity },
        names: &[],
        values: Some(|observation| observation.model::<Flock>().colors()),
    })
}
