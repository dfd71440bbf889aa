//! Files that start with their data: their columns go by number, and the user says which is which.

use super::header::{Header, cells_of};
use super::numbers::{is_missing, is_number};
use super::options::{Audience, Options};
use super::records::SPACES;
use crate::error::{Error, excerpt};
use crate::exact::order::Inserted;
use std::collections::BTreeSet;

/// Later columns are not proposed, since the search for an id takes time for each.
const MOST_PROPOSED: usize = 32;

pub fn is_filled(line: &&String) -> bool {
    !line.trim().is_empty() && !line.starts_with('#')
}

/// Whether the first of these lines is a row like the next, and so is no header. A row that counts
/// 0, 1, 2… is a header, since pandas names the columns of an array so.
pub fn starts_with_data(lines: &[String], delimiter: u8) -> bool {
    let mut rows = lines.iter().filter(is_filled).map(|line| cells_of(line, delimiter));
    let Some(first) = rows.next().filter(|_| is_filled(&&lines[0])) else { return false };
    let kinds = |row: &[String]| -> Vec<bool> {
        row.iter().map(|cell| is_number(cell) || is_missing(cell)).collect()
    };
    let names = first.iter().skip_while(|cell| cell.is_empty());
    let counts = names.enumerate().all(|(at, cell)| *cell == at.to_string());
    first.iter().filter(|cell| is_number(cell)).count() > 1
        && !counts
        && rows.next().is_none_or(|next| kinds(&next) == kinds(&first))
}

/// Numbers the columns from 1, if nothing but comments stands above the data.
pub fn numbered(lines: &[String]) -> Option<Header> {
    let first = lines.iter().position(|line| is_filled(&line))?;
    // Commas come late, since they may be decimal marks.
    let mut delimiters = [b'\t', b';', b'|', b',', SPACES].into_iter();
    let delimiter = delimiters.find(|&it| starts_with_data(&lines[first..], it))?;
    Some(Header::numbered(first, delimiter, cells_of(&lines[first], delimiter).len()))
}

/// Whether the user has said enough to read such a file. Time must be spoken of, since rows of
/// many moments would otherwise pass for one large flock.
pub fn is_explained(options: &Options) -> bool {
    let has = |roles: [&str; 2]| roles.iter().any(|role| options.column(role).is_some());
    has(["x", "lon"]) && has(["y", "lat"]) && has(["step", "time"])
}

/// The likely role of some columns, with each one's index. It is only ever shown to the user.
pub fn proposal(header: &Header, lines: &[String]) -> Vec<(&'static str, usize)> {
    let rows = lines.iter().filter(is_filled).map(|line| cells_of(line, header.delimiter));
    let rows: Vec<_> = rows.collect();
    let cells = |at: usize| rows.iter().map(move |row| row.get(at).map_or("", |cell| cell));
    let width = header.names.len().min(MOST_PROPOSED);
    let numbers = |at| cells(at).filter_map(|cell| cell.replace(',', ".").parse::<f64>().ok());
    let columns: Vec<Vec<f64>> = (0..width).map(|at| numbers(at).collect()).collect();

    let rises = |at: &usize| {
        let changes = || columns[*at].windows(2).map(|pair| pair[1] - pair[0]);
        changes().any(|it| it > 0.0) && 3 * changes().filter(|&it| it < 0.0).count() < rows.len()
    };
    let clock = (0..width.saturating_sub(2)).find(rises);
    let span = |at: usize| {
        let extreme = |pick: fn(f64, f64) -> f64| columns[at].iter().copied().reduce(pick);
        extreme(f64::max).zip(extreme(f64::min)).map_or(0.0, |(most, least)| most - least)
    };
    let is_whole = |at: usize| columns[at].iter().all(|it| it.fract() == 0.0);
    let counts = |at: usize| {
        is_whole(at) && span(at) + 1.0 == cells(at).inserted::<BTreeSet<_>>().len() as f64
    };
    // Places are the first neighboring columns that vary, and do not count as ids do.
    let is_place = |at: usize| span(at) > 0.0 && !counts(at);
    let mut pairs = clock.map_or(0, |it| it + 1)..width - 1;
    let x = pairs.find(|&at| is_place(at) && is_place(at + 1)).unwrap_or(width - 2);
    let mut roles = Vec::new();
    if let Some(clock) = clock {
        let tells_apart = |&at: &usize| {
            let keys: BTreeSet<_> = cells(clock).zip(cells(at)).inserted();
            at != clock && is_whole(at) && keys.len() == rows.len()
        };
        roles.push((if is_whole(clock) { "step" } else { "time" }, clock));
        roles.extend((0..x).rev().find(tells_apart).map(|at| ("id", at)));
    }
    roles.extend([("x", x), ("y", x + 1)]);
    roles
}

pub fn question(first_line: &str, proposal: &[(&str, usize)], audience: Audience) -> Error {
    let pairs: Vec<_> = proposal.iter().map(|(role, at)| format!("{role}={}", at + 1)).collect();
    let has_clock = proposal.iter().any(|it| matches!(it.0, "step" | "time"));
    let how = match audience {
        Audience::Controls => {
            "Choose them under “Columns”, or take those that are proposed.".into()
        }
        Audience::Flags => format!(
            "Name them by number, from 1. They look like --columns {}{}",
            if has_clock { "" } else { "step=none," },
            pairs.join(",")
        ),
    };
    Error::new(format!(
        "The file has no header, but starts with \"{}\". Which columns are the frame, the animal, \
         x and y? {how}",
        excerpt(first_line.trim())
    ))
}
