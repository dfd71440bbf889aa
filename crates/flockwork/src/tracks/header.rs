//! Finds the header among a file's first lines, its layout, and its columns by name.

use super::layouts::{LAYOUTS, Layout, PLAIN, Place};
use super::no_header::{is_filled, starts_with_data};
use super::options::Options;
use super::records::{SPACES, Splitter, at_line};
use crate::error::{Error, Result, excerpt, suggestion};
use crate::exact::order::Inserted;
use std::collections::{BTreeMap, BTreeSet};

const DELIMITERS: [u8; 4] = *b",;\t|";
pub const MOST_LINES_TO_HEADER: usize = 100;

#[derive(Clone, Debug, PartialEq)]
pub struct Column {
    pub index: usize,
    /// The column's name as the header has it.
    pub name: String,
}

/// The columns of one point of one animal.
#[derive(Default)]
pub struct Point {
    /// Empty unless the columns name it, as are `part` and `arena`.
    pub animal: String,
    pub part: String,
    pub arena: String,
    pub axes: Vec<Column>,
    pub score: Option<Column>,
    /// It names the animal in each row, in place of `animal`.
    pub id: Option<Column>,
}

pub struct Header {
    pub line: u32,
    pub delimiter: u8,
    /// Whether lines that start with `#` are comments. In most files an id may start so.
    pub has_comments: bool,
    /// The first rows, as they stand in the file. There are none if its columns go by number.
    pub rows: Vec<Vec<String>>,
    pub names: Vec<String>,
    by_key: BTreeMap<String, Vec<usize>>,
}

/// `X (cm)` is `X`.
pub fn bare(name: &str) -> &str {
    let name = name.trim_start_matches('[').split(['(', '[', ']']).next();
    name.unwrap_or_default().trim().trim_matches('"')
}

fn key(name: &str) -> String {
    // ImageJ writes "Track n°", often in Latin-1.
    bare(name).to_lowercase().replace([' ', '.', '-', '_', '°', char::REPLACEMENT_CHARACTER], "")
}

/// What a pattern's placeholders stand for in a name, if the name fits it.
fn captures<'a>(pattern: &'static str, name: &'a str) -> Option<Vec<(&'static str, &'a str)>> {
    let open = pattern.find('{').unwrap_or(pattern.len());
    let (start, rest) = name.split_at_checked(open)?;
    if !start.eq_ignore_ascii_case(&pattern[..open]) {
        return None;
    }
    let Some(close) = pattern.find('}') else { return rest.is_empty().then(Vec::new) };
    let (placeholder, after) = (&pattern[open..=close], &pattern[close + 1..]);
    let longest = match placeholder {
        "{n}" | "{arena}" => rest.bytes().take(20).take_while(u8::is_ascii_digit).count(),
        "{gap}" => usize::from(rest.starts_with(['_', '.', '-', ' '])),
        _ => rest.len().min(200),
    };
    (1..=longest).find_map(|length| {
        let (taken, rest) = rest.split_at_checked(length)?;
        let mut found = captures(after, rest)?;
        found.push((placeholder, taken));
        Some(found)
    })
}

/// Each line is split by itself, so that a stray quote in a title cannot swallow the header.
pub fn cells_of(line: &str, delimiter: u8) -> Vec<String> {
    let mut splitter = Splitter::new(delimiter);
    for (number, text) in [(1, line), (2, "\"")] {
        if let Ok(Some(record)) = splitter.split(number, text) {
            return record.cells().map(str::to_owned).collect();
        }
    }
    Vec::new()
}

impl Header {
    fn new(line: usize, delimiter: u8, rows: Vec<Vec<String>>) -> Self {
        let name = |column: usize| match &rows[..] {
            [row] => row[column].clone(),
            rows => {
                let cells = rows.iter().map(|row| bare(row.get(column).map_or("", |it| it)));
                cells.collect::<Vec<_>>().join("/")
            }
        };
        let names = (0..rows[0].len()).map(name).collect();
        Self::with_names(line, delimiter, rows, names)
    }

    /// For a file whose data start on this line, counted from 0.
    pub fn numbered(line: usize, delimiter: u8, width: usize) -> Self {
        let names = (1..=width).map(|number| number.to_string()).collect();
        Self { has_comments: true, ..Self::with_names(line, delimiter, Vec::new(), names) }
    }

    fn with_names(line: usize, delimiter: u8, rows: Vec<Vec<String>>, names: Vec<String>) -> Self {
        let mut by_key = BTreeMap::<_, Vec<_>>::new();
        for (index, name) in names.iter().enumerate() {
            by_key.entry(key(name)).or_default().push(index);
        }
        by_key.remove("");
        Self { line: line as u32 + 1, delimiter, has_comments: false, rows, names, by_key }
    }

    /// The header of one row on this line, which may be a comment, as NumPy writes it.
    fn of_line(lines: &[String], at: usize, delimiter: u8) -> Self {
        let cells = cells_of(lines[at].trim_start_matches('#'), delimiter);
        let has_comments = delimiter == SPACES || lines[at].starts_with('#');
        Self { has_comments, ..Self::new(at, delimiter, vec![cells]) }
    }

    /// Spaces are tried last, and only over a row as wide, since a title may speak of x and y.
    pub fn find(lines: &[String], options: &Options) -> Option<(Self, &'static Layout)> {
        let places = 0..lines.len().min(MOST_LINES_TO_HEADER);
        let spaced = |at: usize| {
            let width = cells_of(lines[at + 1..].iter().find(is_filled)?, SPACES).len();
            Self::at(lines, at, &[SPACES], options).filter(|it| it.0.names.len() == width)
        };
        let parted = places.clone().find_map(|at| Self::at(lines, at, &DELIMITERS, options));
        parted.or_else(|| places.into_iter().find_map(spaced))
    }

    /// The header that starts on the line `first`, counted from 0, if a layout fits it.
    fn at(
        lines: &[String],
        first: usize,
        delimiters: &[u8],
        options: &Options,
    ) -> Option<(Self, &'static Layout)> {
        let named: Vec<_> =
            ["x", "y", "lon", "lat"].iter().filter_map(|role| options.column(role)?).collect();
        let has_all = |header: &Self, names: &[&str]| names.iter().all(|name| header.has(name));
        let fits = |header: &Self, layout: &Layout| {
            has_all(header, layout.signature) && !header.points(layout).is_empty()
        };
        for &delimiter in delimiters.iter().filter(|&&it| lines[first].contains(char::from(it))) {
            let single = Self::of_line(lines, first, delimiter);
            for layout in LAYOUTS {
                let labels = layout.header_labels;
                if labels.is_empty() && fits(&single, layout) {
                    return Some((single, layout));
                }
                if labels.first().is_some_and(|label| single.by_key.get(*label) == Some(&vec![0])) {
                    // Python on Windows can leave an empty line after each row.
                    let filled = lines[first..].iter().filter(|line| !line.trim().is_empty());
                    let lines = filled.take(labels.len());
                    let rows = lines.map(|line| cells_of(line, delimiter)).collect();
                    let header = Self::new(first, delimiter, rows);
                    if fits(&header, layout) {
                        return Some((header, layout));
                    }
                }
            }
            // With one of two names right, this is the header, and the other name is the fault.
            // A number may be a column's place, and stand in a row of data by chance.
            let is_right = |name: &&str| {
                single.has(name)
                    && (name.parse::<usize>().is_err()
                        || first == 0 && !starts_with_data(lines, delimiter))
            };
            if named.iter().any(is_right) {
                return Some((single, &PLAIN));
            }
        }
        None
    }

    /// Where no layout fits, the first line with the most cells, for the user to name its columns.
    pub fn likeliest(lines: &[String]) -> Option<Self> {
        let tries = lines.iter().enumerate().flat_map(|line| DELIMITERS.map(|it| (line, it)));
        let split = tries.map(|((at, line), it)| (at, it, cells_of(line, it)));
        let (at, delimiter, cells) = split.rev().max_by_key(|it| it.2.len())?;
        Some(Self::new(at, delimiter, vec![cells]))
    }

    pub fn not_found(lines: &[String], options: &Options) -> Error {
        let Some(index) = lines.iter().position(|line| !line.trim().is_empty()) else {
            return Error::new("The file is empty.");
        };
        Error::new(format!(
            "None of the first {MOST_LINES_TO_HEADER} lines is a known tracker's header, or has the \
             columns x and y, parted by commas, semicolons, tabs, bars or spaces. Line {} is \"{}\". Say \
             which columns hold x and y with {}.",
            index + 1,
            excerpt(&lines[index]),
            options.audience.call("columns")
        ))
    }

    pub fn error(&self, problem: &str) -> Error {
        at_line(self.line, problem)
    }

    pub fn has(&self, name: &str) -> bool {
        self.by_key.contains_key(&key(name))
    }

    /// The columns of this name. Those spelled most like it hide the others.
    pub fn all(&self, name: &str) -> Vec<Column> {
        let mut found = self.by_key.get(&key(name)).cloned().unwrap_or_default();
        let is_spelled_so = |index: &usize| bare(&self.names[*index]).eq_ignore_ascii_case(name);
        if found.iter().any(is_spelled_so) {
            found.retain(is_spelled_so);
        }
        found.into_iter().map(|index| self.column(index)).collect()
    }

    pub fn column(&self, index: usize) -> Column {
        Column { index, name: excerpt(&self.names[index]) }
    }

    /// The column that the user means by a name, or else by a number from 1.
    pub fn named(&self, name: &str) -> Result<Column> {
        let exact = self.names.iter().position(|it| it == name).map(|index| self.column(index));
        let number = name.parse::<usize>().ok().filter(|it| (1..=self.names.len()).contains(it));
        let numbered = || number.map(|number| self.column(number - 1));
        exact.or_else(|| self.all(name).into_iter().next()).or_else(numbered).ok_or_else(|| {
            let known: Vec<_> = self.names.iter().take(30).map(|name| excerpt(name)).collect();
            let hint = suggestion(name, &known.iter().map(|it| &**it).collect::<Vec<_>>());
            self.error(&format!("there is no column \"{}\". {hint}", excerpt(name)))
        })
    }

    /// Refuses a column that has a namesake.
    pub fn check_alone(&self, column: &Column) -> Result<()> {
        let name = bare(&self.names[column.index]);
        match &self.all(name)[..] {
            [first, second, ..] => Err(self.error(&format!(
                "columns {} and {} are both called {}.",
                first.index + 1,
                second.index + 1,
                excerpt(name)
            ))),
            _ => Ok(()),
        }
    }

    /// Every point that has an x and a y, in the order of the columns.
    pub fn points(&self, layout: &Layout) -> Vec<Point> {
        let mut points = Vec::new();
        for place in layout.places {
            if points.is_empty() || !place.part.is_empty() {
                points.extend(self.points_of(place));
            }
        }
        points.retain(|point| !layout.not_animals.contains(&&*point.animal));
        points
    }

    fn points_of(&self, place: &Place) -> Vec<Point> {
        let point = |found: Vec<(&str, &str)>| {
            let column = |pattern: &str| {
                let name =
                    found.iter().fold(pattern.to_owned(), |name, it| name.replace(it.0, it.1));
                self.all(&name).into_iter().next()
            };
            let name = |keys: &[&str]| found.iter().find(|it| keys.contains(&it.0)).map(|it| it.1);
            let axes: Vec<_> = place.axes.iter().map_while(|axis| column(axis)).collect();
            (axes.len() > 1).then(|| Point {
                animal: name(&["{animal}", "{n}"]).unwrap_or("").to_owned(),
                part: name(&["{part}"]).unwrap_or(place.part).to_owned(),
                arena: name(&["{arena}"]).unwrap_or("").to_owned(),
                axes,
                score: column(place.score),
                id: column(place.id),
            })
        };
        if !place.axes[0].contains('{') {
            return point(Vec::new()).into_iter().collect();
        }
        let names = self.names.iter().filter(|name| name.contains(['x', 'X']));
        let fitting = names.filter_map(|name| captures(place.axes[0], bare(name)));
        let points: Vec<_> = fitting.filter_map(point).collect();
        // With two stems, as in `pos1_x` and `vel1_x`, nothing says which is the place.
        let stem = |it: &Point| it.axes[0].name.replace(|it: char| it.is_ascii_digit(), "");
        let animals: BTreeSet<_> = points.iter().map(|point| &point.animal).inserted();
        let is_one_kind = points.len() > 1
            && animals.len() == points.len()
            && points.iter().all(|point| stem(point) == stem(&points[0]));
        if is_one_kind || !place.axes[0].contains("{stem}") { points } else { Vec::new() }
    }
}
