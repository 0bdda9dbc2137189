//! From a spec, in any syntax, to its puzzle.

use std::str::FromStr;

use super::sudoku::rules;
use super::{Lines, Parsed, ReadOptions};
use crate::input::lines::Places;
use crate::puzzle::record::Provenance;
use crate::puzzle::rules::Constraint;
use crate::puzzle::spec::{BoxKey, KeyError};
use crate::puzzle::wording::quoted;
use crate::puzzle::{
    BoxShape, Details, Error, Expect, Kind, Loss, Place, Puzzle, Record, Result, Rule, Rules,
    SolveOptions, Spec,
};

/// What a TOML or JSON document states.
pub enum Stated {
    Ready(Parsed),
    Wrapped(Box<Wrapped>),
}

pub type Statements<'a> = Box<dyn Iterator<Item = Stated> + 'a>;

/// A grid that another reader has to read, and what the document says about it.
pub struct Wrapped {
    pub body: Body,
    pub place: Place,
    pub reading: ReadOptions,
    pub details: Details,
    pub options: SolveOptions,
    pub expect: Option<Expect>,
    pub solution: Option<Lines<'static>>,
    /// A sudoku's regions, cages and candidates.
    pub rules: Rules,
    /// The side that a sudoku is said to have.
    pub side: Option<usize>,
    /// Why it cannot be solved as stated, if it turns out to be a sudoku.
    pub refusal: Option<Error>,
    pub unread: Vec<Loss>,
}

pub enum Body {
    Text(Lines<'static>),
    File(String),
    /// The values of a sudoku that has no grid of its own.
    Clues(Vec<u8>),
}

impl Wrapped {
    pub fn new(body: Body, place: Place) -> Self {
        Self {
            body,
            place,
            reading: ReadOptions::default(),
            details: Details::new(),
            options: SolveOptions::default(),
            expect: None,
            solution: None,
            rules: Rules::default(),
            side: None,
            refusal: None,
            unread: Vec::new(),
        }
    }
}

impl<T: Into<Parsed>> From<T> for Stated {
    fn from(record: T) -> Self {
        Self::Ready(record.into())
    }
}

/// A key of a spec, with the text of its value and the offset at which its faults are shown.
pub struct Key<'a> {
    pub name: &'a str,
    pub value: &'a str,
    pub offset: usize,
}

/// What a spec states that begins at the offset `start`. `read` gives the values of its keys, once
/// their names are known to be right.
pub fn state(
    kind: Option<&str>,
    keys: &[Key],
    start: usize,
    places: &mut Places,
    read: impl FnOnce(&mut Places) -> Result<Spec>,
) -> Stated {
    let key = |name: &str| keys.iter().find(|key| key.name == name);
    let offset = |name: &str| key(name).map_or(start, |key| key.offset);
    let missing = || Error::malformed("a spec needs a `kind`, such as \"queens\" or \"maze\"");
    let kind = match kind.ok_or_else(missing).and_then(str::parse) {
        Ok(kind) => kind,
        Err(error) => return error.at(places.at(offset("kind"))).into(),
    };
    let stated = check_names(keys, kind, places).and_then(|()| read(places)).and_then(|spec| {
        let first_line = |name| {
            let Some(Key { value, offset, .. }) = key(name) else { return 1 };
            let opening = value.lines().next().unwrap_or("").trim();
            places.at(*offset).line + u64::from(matches!(opening, "\"\"\"" | "'''" | "["))
        };
        let lines = ["grid", "solution"].map(first_line);
        build(spec, kind, places.at(offset("kind")), lines)
            .map_err(|(name, error)| error.at(places.at(offset(name))))
    });
    stated.unwrap_or_else(|error| Parsed::fault(error, Some(kind), false).into())
}

fn check_names(keys: &[Key], kind: Kind, places: &mut Places) -> Result<()> {
    let known = kind.keys();
    let unknown = keys.iter().filter(|key| !known.contains(&key.name));
    let Some(&Key { name, offset, .. }) = unknown.min_by_key(|key| key.offset) else {
        return Ok(());
    };
    let error = match Kind::ALL.iter().any(|other| other.keys().contains(&name)) {
        true => Error::new(format!("the key {} does not apply to {kind}", quoted(name))),
        false => Error::unknown("key", name, &known),
    };
    Err(error.at(places.at(offset)))
}

/// `lines` are where the texts of `grid` and `solution` begin.
pub fn build(mut spec: Spec, kind: Kind, at: Place, lines: [u64; 2]) -> Result<Stated, KeyError> {
    let (details, options) = (spec.take_details(), spec.options()?);
    spec.kind = Some(kind);
    let terms = spec.terms();
    if spec.file.is_some() && (spec.numbers.is_some() || spec.labels.is_some()) {
        return Err(("file", Error::new("give `file` or `numbers`, not both")));
    } else if let Some(key) = key_of_table(&spec).filter(|_| spec.file.is_none()) {
        return Err((key, Error::new(format!("`{key}` needs a `file`"))));
    } else if let Some(puzzle) = Puzzle::of_keys(kind, &spec).filter(|_| spec.file.is_none()) {
        let record = Record::new(puzzle?, at);
        let (expect, provenance) = (spec.expect, Provenance::Spec);
        return Ok(Record { details, options, expect, provenance, ..record }.into());
    }
    let (rules, clues) = rules::of_spec(&spec)?;
    let body = match (spec.file, spec.grid) {
        (Some(file), None) => Body::File(file),
        (None, Some(grid)) => Body::Text(Lines::of_text(grid.text(), lines[0])),
        (Some(_), Some(_)) => return Err(("grid", Error::new("give `file` or `grid`, not both"))),
        (None, None) => Body::Clues(clues.ok_or_else(|| {
            let or_size = if kind == Kind::Sudoku { ", or else `size`" } else { "" };
            ("kind", Error::new(format!("a {kind} spec needs `file` or `grid`{or_size}")))
        })?),
    };
    let box_shape = spec.box_shape.map(|shape| match shape {
        BoxKey::Text(text) => text.parse(),
        BoxKey::Pair([rows, cols]) => BoxShape::new(rows, cols),
    });
    let is_region = |it: &Constraint| matches!(it, Constraint::Region { .. });
    let reading = ReadOptions {
        kind: Some(kind),
        legend: parsed("legend", spec.legend)?.pop(),
        pad: parsed("pad", spec.pad)?.pop(),
        shape: parsed("shape", spec.shape)?.pop(),
        invert: spec.invert,
        costs: spec.costs,
        column: spec.column.map(|name| name.text().into_owned()),
        label: spec.label.map(|name| name.text().into_owned()),
        decimal: parsed("decimal", spec.decimal)?.pop(),
        sheet: spec.sheet.map(|name| name.text().into_owned()),
        encoding: parsed("encoding", spec.encoding)?.pop(),
        only: parsed("where", spec.only)?,
        negative: parsed("negative", spec.negative)?,
        terms,
        distinct: spec.distinct,
        start: spec.start,
        rules: spec.rules,
        has_regions: spec.regions.is_some() || spec.constraints.iter().any(is_region),
        box_shape: box_shape.transpose().map_err(|e| ("box", e))?,
        symbols: parsed("symbols", spec.symbols)?.pop(),
        ..ReadOptions::default()
    };
    let solution = spec.solution.map(|grid| Lines::of_text(grid.text(), lines[1]));
    let (expect, side, bare) = (spec.expect, spec.size, Wrapped::new(body, at));
    let wrapped = Wrapped { reading, details, options, expect, solution, rules, side, ..bare };
    Ok(Stated::Wrapped(Box::new(wrapped)))
}

/// The first of a spec's keys that say how to read a table.
fn key_of_table(spec: &Spec) -> Option<&'static str> {
    let keys = [
        ("column", spec.column.is_some()),
        ("label", spec.label.is_some()),
        ("decimal", spec.decimal.is_some()),
        ("sheet", spec.sheet.is_some()),
        ("encoding", spec.encoding.is_some()),
        ("where", !spec.only.is_empty()),
        ("negative", !spec.negative.is_empty()),
    ];
    keys.into_iter().find_map(|(key, is_given)| is_given.then_some(key))
}

/// The values of a key that has one text or several.
fn parsed<T: FromStr<Err = Error>>(
    key: &'static str,
    texts: impl IntoIterator<Item = String>,
) -> Result<Vec<T>, KeyError> {
    texts.into_iter().map(|text| text.parse().map_err(|error| (key, error))).collect()
}

/// The keys whose numbers are kept as they were written: a float forgets its last zeros.
pub fn keeps_digits(key: &str) -> bool {
    matches!(key, "numbers" | "target" | "tolerance" | "expect")
}

/// The keys that are text, though a number or a date may be written there.
pub fn is_text(key: &str) -> bool {
    crate::puzzle::Detail::ALL.iter().any(|detail| detail.key() == key)
}

/// A message of serde's without the names of Rust's types.
pub fn plain_words(message: &str) -> String {
    let whole = "expected a whole number, 0 or more";
    let message = message.split(" at line ").next().unwrap_or(message).trim();
    if let Some(words) = unknown_constraint(message) {
        return words;
    }
    message
        .replace("expected u8", "expected a whole number from 0 to 255")
        .replace("expected u64", whole)
        .replace("expected usize", whole)
        .replace("expected u32", whole)
}

/// The nearest kind of constraint, where serde would list them all.
fn unknown_constraint(message: &str) -> Option<String> {
    let (name, known) =
        message.strip_prefix("unknown variant `")?.rsplit_once("`, expected one of")?;
    let known: Vec<_> = known.split('`').skip(1).step_by(2).collect();
    let error = Error::unknown("kind", name, &known);
    known.contains(&"thermometer").then(|| match name.parse::<Rule>() {
        Ok(rule) => format!("`{rule}` goes in the list `rules`"),
        Err(_) => format!("{}: {}", error.message(), error.hint().unwrap_or("")),
    })
}
