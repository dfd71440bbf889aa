//! Tasks that mark themselves. Since the link is the run, an answer is checked by replaying it.
//!
//! A `Task` takes only the free keys from an answer. A `Check` does that answer's runs, and gives
//! its `Mark`. `Answers` is a class's table of links.

mod answers;
mod check;

pub use answers::Answers;
pub use check::{Check, Mark};

use crate::error::{Error, Result, excerpt, suggestion};
use crate::exact::statistics::to_digits;
use crate::link::Link;
use crate::link::task::{self, Goal};
use crate::link::text::{self, Pair};
use crate::model::MAX_STEP;
use crate::model::declared::OWN_PREFIX;
use crate::model::language::RULE_KEY;
use crate::model::things::class_of;
use crate::models::is_thing;
use std::str::FromStr;

const USUAL_SEEDS: u32 = 3;

#[derive(Clone)]
pub struct Task {
    link: Link,
}

/// An answer, set into its task.
pub struct Answer {
    /// The task's link, with the answer's free settings and its words.
    pub link: Link,
    /// What the marker should know of it, though it can be marked.
    pub remarks: Vec<String>,
}

impl FromStr for Task {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let task = Self { link: text.parse::<Link>()?.for_task() };
        let (link, keys) = (&task.link, &task.link.task);
        let refusal = |message: &str| Err(Error::new(message));
        if keys.goals.is_empty() || keys.free.is_empty() {
            return refusal(
                "A task needs a goal, and something that the student may change. Write, for \
                 example, task.goal.order=polarization,above,0.8&task.free=noise.",
            );
        }
        if link.scenarios().len() > 1 {
            return refusal("A task has one flock. Leave out the keys that start with b.");
        }
        if link.schedule().samples() == 0 {
            return refusal(
                "The task has no samples: no multiple of every lies above burn_in and up to steps.",
            );
        }
        let declared = link.declared();
        let mut known: Vec<_> = declared.parameters.iter().map(|it| &*it.key).collect();
        known.extend(
            declared
                .things
                .iter()
                .map(|it| it.class)
                .chain(link.model().language.map(|_| RULE_KEY)),
        );
        if let Some(key) = keys
            .free
            .iter()
            .find(|key| !task.frees_rule_slider(key) && !known.contains(&key.as_str()))
        {
            let hint = suggestion(key, &known);
            return refusal(&format!("task.free cannot list \"{}\". {hint}", excerpt(key)));
        }
        for goal in &keys.goals {
            let in_goal = |error| Error::new(format!("In task.goal.{}: {error}", goal.id));
            let columns = link.columns(&[&goal.metric]).map_err(in_goal)?;
            if !columns.0[0].1.numeric {
                return Err(in_goal(Error::new(format!(
                    "{} is no number, so it has no mean.",
                    goal.metric
                ))));
            }
            if task.is_free(RULE_KEY) && goal.metric.starts_with(OWN_PREFIX) {
                return Err(in_goal(Error::new(
                    "where the rule is free, a student could rewrite its measures. Name a built-in metric.",
                )));
            }
        }
        Ok(task)
    }
}

impl Task {
    pub fn link(&self) -> &Link {
        &self.link
    }

    fn goals(&self) -> &[Goal] {
        &self.link.task.goals
    }

    fn seeds(&self) -> u32 {
        self.link.task.seeds.unwrap_or(USUAL_SEEDS)
    }

    fn frees_rule_slider(&self, key: &str) -> bool {
        key.starts_with(OWN_PREFIX) && self.link.task.free.iter().any(|it| it == RULE_KEY)
    }

    /// Whether a student may set a key, from the start or on the way.
    fn is_free(&self, key: &str) -> bool {
        let timed = key.strip_prefix("at.").and_then(|rest| rest.split_once('.'));
        let key = timed.map_or(key, |(_, key)| key);
        let name = if is_thing(key) { class_of(key) } else { key };
        self.link.task.free.iter().any(|it| it == name) || self.frees_rule_slider(key)
    }

    /// Refuses a task that could not be marked as it is given.
    pub fn check_goals(&self) -> Result<()> {
        self.goals()
            .iter()
            .try_for_each(|goal| check::check_length(&link_of_goal(&self.link, goal)?))
    }

    /// What each goal asks, such as "Polarization above 0.8, with noise 3".
    pub fn goals_in_words(&self) -> Vec<String> {
        let declared = self.link.declared();
        let in_words = |goal: &Goal| {
            let label = declared.metric(&goal.metric).map_or("", |it| &it.label);
            let settings = goal.pairs.iter().map(|(key, value)| {
                format!(
                    ", with {} {value}",
                    declared.parameter(key).map_or(key.clone(), |it| it.label.to_lowercase())
                )
            });
            let way = if goal.is_above { "above" } else { "below" };
            format!("{label} {way} {}{}", to_digits(goal.bound, 12), settings.collect::<String>())
        };
        self.goals().iter().map(in_words).collect()
    }

    /// How the goals are judged, in a sentence.
    pub fn method(&self) -> String {
        let (schedule, seeds) = (self.link.schedule(), self.seeds());
        let [first, last] = [0, schedule.samples() - 1].map(|sample| schedule.sample_step(sample));
        let when = if first == last {
            format!("at step {last}")
        } else {
            format!("from step {first} to {last}")
        };
        let runs = if seeds == 1 {
            "one run".to_owned()
        } else {
            format!("{seeds} runs with different seeds")
        };
        format!("Each is the mean {when}, over {runs}.")
    }

    /// Reads a student's link. Pairs alone, such as `noise=1`, are taken as changes to the task.
    fn read(&self, link: &str) -> Result<(Link, Vec<String>)> {
        let (given, mut remarks) = (text::pairs(link)?, Vec::new());
        let mut is_whole = text::is_whole(&given);
        let mut shorter = text::without_punctuation(link).filter_map(|it| text::pairs(it).ok());
        let mended = shorter.find(|pairs| !is_whole && text::is_whole(pairs));
        is_whole |= mended.is_some();
        let mut pairs = mended.unwrap_or(given);
        if !is_whole && text::value_of(&pairs, task::FREE_KEY).is_none() {
            return Err(Error::new(
                "The link was cut short. Ask for it again, from its first letter to its last.",
            ));
        }
        remarks
            .extend((!is_whole).then(|| "The link was edited after it was handed in.".to_owned()));
        // A link from the address bar has no check, but it does end in the task's keys.
        let has = |key| text::value_of(&pairs, key).is_some();
        if !has("check") && !has(task::FREE_KEY) && (has("v") || has("title")) {
            remarks
                .push("The link lacks the task's keys, so it may have been cut short.".to_owned());
        }
        let is_goal = |pair: &&Pair| pair.0.starts_with(task::PREFIX);
        let own = self.link.pairs();
        if pairs.iter().any(|it| is_goal(&it))
            && !pairs.iter().filter(is_goal).eq(own.iter().filter(is_goal))
        {
            remarks
                .push("Its goals or its free keys are not the task's, which were used.".to_owned());
        }
        pairs.retain(|pair| !is_goal(&pair) && pair.0 != "check");
        if text::value_of(&pairs, "model").is_none() {
            let edits: Vec<_> = pairs.into_iter().map(|(key, value)| (key, Some(value))).collect();
            return Ok((self.link.with_pairs(&edits)?, remarks));
        }
        Ok((Link::from_pairs(&pairs)?, remarks))
    }

    /// Takes the free settings from a student's link. Each holds for the whole run, with the last
    /// value that the student gave it. `seed` replaces the task's own.
    pub fn answer(&self, link: &str, seed: Option<u32>) -> Result<Answer> {
        let (given, mut remarks) = self.read(link)?;
        if given.model().key != self.link.model().key {
            let [theirs, ours] = [&given, &self.link].map(|it| it.model().key);
            return Err(Error::new(format!(
                "The link is of the model {theirs}, and the task of {ours}."
            )));
        }
        let (theirs, ours) = (
            given.restarted_from(MAX_STEP).scenarios().swap_remove(0),
            self.link.scenarios().swap_remove(0),
        );
        let mut taken: Vec<Pair> =
            Vec::from_iter(theirs.start.rule_text().map(|it| (RULE_KEY.to_owned(), it.to_owned())));
        let values =
            given.declared().parameters.iter().filter_map(|it| {
                Some((it.key.to_string(), theirs.start.find(&it.key)?.to_string()))
            });
        taken.extend(values.chain(
            theirs.start.things.iter().map(|(key, thing)| (key.clone(), thing.to_string())),
        ));
        // A thing that the task's preset places, and the student took away, must be said to be gone.
        let gone = ours.start.things.keys().filter(|key| !theirs.start.things.contains_key(*key));
        taken.extend(gone.map(|key| (key.clone(), "none".to_owned())));
        let last = self.link.restarted_from(MAX_STEP).scenarios().swap_remove(0).start;
        let is_changed = |(key, value): &&Pair| {
            !self.is_free(key) && last.find(key).is_some_and(|it| it.to_string() != *value)
        };
        let mut ignored: Vec<_> = taken.iter().filter(is_changed).map(|it| it.0.clone()).collect();
        ignored.extend(
            (!self.is_free(RULE_KEY) && theirs.start.rule_text() != last.rule_text())
                .then(|| RULE_KEY.to_owned()),
        );
        let seed = seed.unwrap_or(ours.seed);
        ignored.extend((theirs.seed != seed).then(|| "seed".to_owned()));
        if !ignored.is_empty() {
            remarks.push(format!(
                "These are not free, so the task's own were used: {}.",
                excerpt(&ignored.join(", "))
            ));
        }

        let mut pairs = self.link.pairs();
        pairs.retain(|(key, _)| !self.is_free(key) && !matches!(&**key, "seed" | "answer"));
        // The charts and the controls may name what the student's rule no longer has.
        pairs.retain(|(key, _)| {
            !(self.is_free(RULE_KEY)
                && matches!(&**key, "charts" | "controls" | "color" | "metrics"))
        });
        pairs.extend(taken.into_iter().filter(|(key, _)| self.is_free(key)));
        pairs.extend([
            ("seed".to_owned(), seed.to_string()),
            ("answer".to_owned(), given.answer().to_owned()),
        ]);
        Ok(Answer { link: Link::from_pairs(&pairs)?, remarks })
    }
}

fn link_of_goal(link: &Link, goal: &Goal) -> Result<Link> {
    let edits: Vec<_> = goal.pairs.iter().map(|(key, value)| (key, Some(value.clone()))).collect();
    let link = link.with_pairs(&edits).and_then(|link| {
        match link.schedule().samples() > 0 && link.scenarios().len() == 1 {
            true => Ok(link),
            false => Err(Error::new("its settings must leave one flock, and some samples.")),
        }
    });
    link.map_err(|error| Error::new(format!("In task.goal.{}: {error}", goal.id)))
}
