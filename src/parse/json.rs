//! JSON: our own specs and results, ipuz, and grids in the shapes that other programs save.

use std::borrow::Cow;

use nom::Offset;
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::Needs;
use super::lines::Places;
use super::spec::{self, Body, Keys, Stated, Statements, Wrapped};
use super::sudoku::runs;
use super::sudoku::{cages, foreign, fpuzzles, ipuz, line};
use super::{Likeness, Lines, Parsed, ReadOptions, dataset, result};
use crate::puzzle::wording::{all_of, quoted};
use crate::puzzle::{
    BoxShape, Detail, Error, Place, Position, Record, Result, Setting, Spec, limits,
};
use crate::table::is_same_name;
pub use crate::table::json::Members;
use crate::table::json::{is_object, syntax_error};

const SOLUTION_KEYS: [&str; 6] =
    ["solution", "solutions", "answer", "solved", "solvedboard", "solvedgrid"];
pub const START_KEYS: [&str; 3] = ["start", "entrance", "entry"];
pub const GOAL_KEYS: [&str; 5] = ["goal", "end", "exit", "finish", "target"];

pub const BOX_KEYS: [[&str; 2]; 2] = [["boxrows", "boxheight"], ["boxcols", "boxwidth"]];
/// The keys of one object that are named as lost.
const MOST_NAMED: usize = 16;

/// Whether the text opens with an object, or with a list of objects.
pub fn recognise(lines: &mut Lines, _: &ReadOptions) -> Likeness {
    let mut opening = String::new();
    for skip in 0..50 {
        let Some(line) = lines.peek(skip) else { break };
        opening.extend(line.text.chars().filter(|symbol| !symbol.is_whitespace()).take(16));
        let rest = opening.trim_start_matches("ipuz(").trim_start_matches('[');
        if !matches!(rest, "" | "{") {
            let is_sure =
                rest.starts_with("{\"") && !opening.starts_with("{\"#") || rest.starts_with("{}");
            return match rest.starts_with('{') && rest.contains(':') && !is_sure {
                true => Likeness::Maybe(line.error(0, "its keys are not in double quotes")),
                false => Likeness::sure_if(is_sure),
            };
        }
    }
    Likeness::No
}

/// Tells an object that is an answer from one that holds puzzles.
pub type IsResult = fn(&Members) -> bool;

pub fn is_our_result(members: &Members) -> bool {
    members.get("status").is_some() && members.get("source").is_some()
}

pub fn read<'a>(lines: Lines<'a>, options: &ReadOptions) -> Statements<'a> {
    read_with(lines, options, is_our_result)
}

/// An object on each line is read as a stream, and a bad line costs only itself.
pub fn read_with<'a>(
    mut lines: Lines<'a>,
    options: &ReadOptions,
    is_result: IsResult,
) -> Statements<'a> {
    let options = options.clone();
    if !lines.peek(0).is_some_and(is_object) {
        let stated = lines.document().map(|text| document(&text, 1, false, &options, is_result));
        return Box::new(stated.unwrap_or_else(|error| vec![error.into()]).into_iter());
    }
    let takes_runs = options.needs == Needs::Clues
        && options.leaves_plain()
        && options.box_shape.is_none()
        && options.kind.is_none()
        && options.legend.is_none()
        && !options.costs;
    let mut misses = runs::Misses::default();
    let each_line = std::iter::from_fn(move || {
        let mut stated = match takes_runs.then(|| runs::objects(&mut lines, &mut misses)).flatten()
        {
            Some(run) => vec![Parsed::Nines(run).into()],
            None => match lines.take_content().transpose()? {
                Ok(line) => {
                    let is_row = line.number > 1
                        || ["jsonl", "ndjson"].contains(&options.extension.as_str())
                        || !options.is_awaited && lines.peek_content().is_some();
                    document(&line.text, line.number, is_row, &options, is_result)
                }
                Err(error) => vec![error.into()],
            },
        };
        stated.extend(lines.would_wait().then(|| Parsed::Pause.into()));
        Some(stated)
    });
    Box::new(each_line.flatten())
}

/// What a JSON text states. An object that `is_row` of a table is one puzzle, never two.
pub fn document(
    text: &str,
    first_line: u64,
    is_row: bool,
    options: &ReadOptions,
    is_result: IsResult,
) -> Vec<Stated> {
    let mut walk = JsonWalk {
        text,
        places: Places::new(text, first_line),
        options,
        is_result,
        found: Vec::new(),
        is_in_object: false,
        is_row,
    };
    // Version 1 of ipuz wraps its object in a call.
    let json = text.trim().strip_prefix("ipuz(").and_then(|call| call.strip_suffix(')'));
    for value in serde_json::Deserializer::from_str(json.unwrap_or(text)).into_iter::<&RawValue>() {
        let before = walk.found.len();
        match value {
            Ok(value) => {
                walk.value(value, 0);
                if walk.found.len() == before {
                    let error = Error::new("this JSON holds no grid, spec or result");
                    let error = error.at(walk.place(value));
                    walk.found.push(error.into());
                }
            }
            Err(error) => {
                walk.found.push(syntax_error(&error, text, first_line).into());
                break;
            }
        }
    }
    walk.found
}

/// The value of the first member that has one of these keys, however it is spelt.
fn any_of<'a>(members: &Members<'a>, keys: &[&str]) -> Option<&'a RawValue> {
    let is_one = |key: &str| keys.contains(&plain_key(key).as_str());
    members.0.iter().find(|(key, _)| is_one(key)).map(|&(_, value)| value)
}

pub fn plain_key(key: &str) -> String {
    key.to_lowercase().replace(['_', '-', ' '], "")
}

fn parsed<'a, T: Deserialize<'a>>(value: &'a RawValue) -> Option<T> {
    serde_json::from_str(value.get()).ok()
}

/// A string's content, or any other value as it was written.
fn text_of(value: &RawValue) -> String {
    parsed(value).unwrap_or_else(|| value.get().to_owned())
}

/// A member of an object, and how many grids were found in it.
struct Holder<'k, 'a> {
    key: &'k str,
    value: &'a RawValue,
    grids: usize,
}

struct JsonWalk<'a> {
    text: &'a str,
    places: Places<'a>,
    options: &'a ReadOptions,
    is_result: IsResult,
    found: Vec<Stated>,
    /// Whether the object that comes next is a member of another.
    is_in_object: bool,
    /// Whether the object that comes next is one of many rows.
    is_row: bool,
}

impl<'a> JsonWalk<'a> {
    fn place(&mut self, value: &RawValue) -> Place {
        self.places.at(self.text.offset(value.get()))
    }

    fn value(&mut self, value: &'a RawValue, depth: usize) {
        let outcome = if depth == limits::NESTING {
            Err(limits::exceeded("the nesting", limits::NESTING))
        } else if let Some(members) = parsed(value) {
            self.object(value, &members, depth)
        } else if let Some(grid) = self.grid(value) {
            self.found.push(Stated::Wrapped(Box::new(grid)));
            Ok(())
        } else {
            let elements: Vec<&RawValue> = parsed(value).unwrap_or_default();
            for element in elements {
                self.is_row = true;
                self.value(element, depth + 1);
            }
            Ok(())
        };
        if let Err(error) = outcome {
            let place = self.place(value);
            self.found.push(error.or_at(|| place).into());
        }
    }

    fn object(&mut self, whole: &'a RawValue, members: &Members<'a>, depth: usize) -> Result<()> {
        let [kind, size, grid] =
            ["kind", "size", "grid"].map(|key| members.get(key).map(RawValue::get));
        let stated = if kind.is_some_and(|kind| kind.contains("ipuz.org")) {
            let file: Value = parsed(whole).ok_or_else(|| limits::exceeded("the nesting", 128))?;
            let read = ipuz::read(&file, whole.get(), self.place(whole), self.options)?;
            self.found.extend(read.into_iter().map(Stated::Ready));
            return Ok(());
        } else if fpuzzles::is_puzzle(size, grid) {
            let read = fpuzzles::read(whole.get(), self.place(whole), self.options)?;
            self.found.extend(read.warning.map(|warning| Parsed::Warning(warning).into()));
            Record { per_line: self.is_row, ..read.record }.into()
        } else if (self.is_result)(members) {
            result::claim(whole.get(), self.place(whole), self.options)?.into()
        } else if kind.is_some_and(|kind| kind.starts_with('"')) {
            spec::state(&mut Object { whole, members, walk: self })
        } else {
            return self.foreign_object(members, depth);
        };
        self.found.push(stated);
        Ok(())
    }

    /// Grids under any keys, with the solution, endpoints and details that stand beside them.
    fn foreign_object(&mut self, members: &Members<'a>, depth: usize) -> Result<()> {
        let is_member = std::mem::take(&mut self.is_in_object);
        let is_row = std::mem::take(&mut self.is_row);
        let cages = members.get("cages").and_then(|raw| Some((raw, parsed::<Value>(raw)?)));
        let cages = cages.filter(|(_, value)| cages::are_listed(value));
        let is_cages = |key: &str| key == "cages" && cages.is_some();
        let refusal = |&(ref key, raw): &(Cow<str>, &'a RawValue)| {
            let may_state_rule = foreign::may_state_rule(key) && !is_cages(key);
            let value = parsed(Some(raw).filter(|_| may_state_rule)?)?;
            Some((foreign::refuse_stated(key, &value, self.options).err()?, raw))
        };
        let mut refusals: Vec<_> = members.0.iter().map(refusal).collect();
        let is_puzzle = |key: &str| {
            let key = plain_key(key);
            !SOLUTION_KEYS.contains(&key.as_str())
                && !["path", "route", "goals"].contains(&key.as_str())
        };
        let holds_sudoku = |key: &str, value: &RawValue| {
            ["puzzle", "sudoku", "board"].contains(&&*plain_key(key))
                || value.get().starts_with('"') && line::is_whole(value.get().trim_matches('"'))
        };
        let has_sudoku = members.0.iter().any(|(key, value)| holds_sudoku(key, value));
        let is_stray =
            |key: &str, value| has_sudoku && !holds_sudoku(key, value) && lists_cells(value);
        let before = self.found.len();
        let (mut others, mut holders) = (Vec::new(), Vec::new());
        for ((key, value), refusal) in members.0.iter().zip(&refusals) {
            let earlier = self.found.len();
            if is_cages(key) || self.options.extra_columns.iter().any(|it| is_same_name(it, key)) {
                continue;
            } else if is_puzzle(key) && refusal.is_none() && !is_stray(key, value) {
                (self.is_in_object, self.is_row) = (value.get().starts_with('{'), false);
                self.value(value, depth + 1);
            }
            match self.found.len() - earlier {
                0 => others.push((&**key, *value)),
                grids => holders.push(Holder { key, value, grids }),
            }
        }
        self.is_in_object = false;
        let finished = if is_row { self.keep_one_puzzle(&holders, before)? } else { Vec::new() };
        let solution = match (any_of(members, &SOLUTION_KEYS), &finished[..]) {
            (None, &[(_, only)]) => Some(only),
            (named, _) => {
                others.extend(finished);
                named
            }
        };
        // Without a grid of its own it speaks of one beside it, and is judged as a key of that one's.
        if let Some((error, raw)) = refusals.iter_mut().find_map(Option::take)
            && (self.found.len() > before || !is_member)
        {
            self.found.truncate(before);
            return Err(error.at(self.place(raw)));
        }
        if let Some((raw, cages)) = &cages {
            self.add_cages(cages, &holders, before).map_err(|error| error.at(self.place(raw)))?;
        }
        if self.found.len() == before {
            solution.into_iter().for_each(|only| self.value(only, depth + 1));
            return Ok(());
        }
        let solution = solution.and_then(|value| self.grid(value));
        if let [Stated::Wrapped(grid)] = &mut self.found[before..] {
            let mut used = Vec::new();
            if let Some(Wrapped { body: Body::Text(lines), .. }) = solution {
                grid.solution = Some(lines);
                used.extend(SOLUTION_KEYS);
            }
            if let Some(start) = any_of(members, &START_KEYS).and_then(position) {
                grid.options.start = Some(start);
                used.extend(START_KEYS);
            }
            if let Some(goal) = any_of(members, &GOAL_KEYS).and_then(position) {
                grid.options.goals.push(goal);
                used.extend(GOAL_KEYS);
            }
            if let [Some(rows), Some(cols)] = BOX_KEYS.map(|keys| parsed(any_of(members, &keys)?)) {
                grid.reading.box_shape = Some(BoxShape::new(rows, cols)?);
                used.extend(BOX_KEYS.as_flattened());
            }
            others.retain(|&(key, value)| {
                let is_text = !value.get().starts_with(['[', '{', 'n']);
                let detail = Detail::of_key(key).filter(|_| is_text);
                detail.inspect(|detail| detail.add(&mut grid.details, &text_of(value)));
                detail.is_none() && !used.contains(&plain_key(key).as_str())
            });
        }
        self.pass_over(&others, before);
        Ok(())
    }

    /// Gives cages to the one grid that has been found since `first`. Beside more or fewer they are refused.
    fn add_cages(&mut self, cages: &Value, holders: &[Holder], first: usize) -> Result<()> {
        let mut found = self.found.split_off(first);
        match (&mut found[..], holders.first().and_then(|holder| parsed(holder.value))) {
            ([Stated::Wrapped(grid)], Some(cells)) => grid.rules = cages::read(cages, &cells)?,
            _ => foreign::refuse_stated("cages", cages, self.options)?,
        }
        self.found.append(&mut found);
        Ok(())
    }

    /// Leaves one puzzle of those that several keys of a row have given since `first`, and gives back
    /// the members that hold finished grids.
    fn keep_one_puzzle<'k>(
        &mut self,
        holders: &[Holder<'k, 'a>],
        first: usize,
    ) -> Result<Vec<(&'k str, &'a RawValue)>> {
        if holders.len() < 2 || holders.iter().any(|holder| holder.grids > 1) {
            return Ok(Vec::new());
        }
        let is_open = |holder: &&Holder| !dataset::holds_full_grid(&text_of(holder.value));
        let grids = self.found.split_off(first);
        let [puzzle] = holders.iter().filter(is_open).collect::<Vec<_>>()[..] else {
            let keys: Vec<_> = holders.iter().take(MOST_NAMED).map(|it| quoted(it.key)).collect();
            return Err(Error::new(format!(
                "the keys {} could each hold the puzzle",
                all_of(&keys)
            ))
            .advising("choose one with {}", &[Setting::Column]));
        };
        let mut finished = Vec::new();
        for (holder, grid) in holders.iter().zip(grids) {
            match std::ptr::eq(holder, puzzle) {
                true => self.found.push(grid),
                false => finished.push((holder.key, holder.value)),
            }
        }
        Ok(finished)
    }

    /// Makes keys that were not used a loss of the grids found since `first`, or a reason to refuse them.
    fn pass_over(&mut self, keys: &[(&str, &RawValue)], first: usize) {
        let (mut losses, mut refusal) = (Vec::new(), None);
        for &(key, raw) in keys {
            let value = parsed(raw).unwrap_or(Value::Bool(true));
            if refusal.is_none() {
                let refused = foreign::refuse_unknown(key, &value, self.options);
                refusal = refused.err().map(|error| error.at(self.place(raw)));
            }
            losses.extend(foreign::loss("key", key, &value).filter(|_| losses.len() < MOST_NAMED));
        }
        for stated in &mut self.found[first..] {
            if let Stated::Wrapped(grid) = stated {
                grid.unread.extend_from_slice(&losses);
                grid.refusal = grid.refusal.take().or_else(|| refusal.clone());
            }
        }
    }

    /// The text of a value that has the shape of a grid.
    fn grid(&mut self, value: &'a RawValue) -> Option<Wrapped> {
        let raw = value.get();
        let text = if let Some(text) = parsed::<String>(value) {
            let is_drawn = text.lines().count() > 2
                && text.lines().all(|row| !super::tokens::has_word(row, |_| false));
            (is_drawn
                || (text.len() > 30 && line::might_be_whole(&text) && !text.contains([':', '/']))
                || line::is_whole(&text))
            .then_some(text)?
        } else {
            let elements: Vec<&RawValue> = parsed(value).filter(|_| !raw.contains('{'))?;
            let first = elements.first()?.get();
            let is_rows = match first.as_bytes()[0] {
                // A list of pairs is a list of positions.
                b'[' => first.matches(',').count() > 1,
                b'"' if first.len() > 4 => !super::tokens::has_word(first, |_| false),
                _ => elements.len() == 81 || elements.len() == 256,
            };
            is_rows.then(|| raw.to_owned())?
        };
        let place = self.place(value);
        Some(Wrapped::new(Body::Text(Lines::of_text(text, place.line)), place))
    }
}

/// Whether a value is lists that are too short to be puzzles, and make no square.
fn lists_cells(value: &RawValue) -> bool {
    let rows: Vec<Vec<&RawValue>> = parsed(value).unwrap_or_default();
    let are_flat = rows.iter().flatten().all(|cell| cell.get().len() < 8);
    are_flat && rows.iter().any(|row| row.len() != rows.len() && row.len() < 16)
}

/// `[row, col]`, or an object of `row` and `col` or of `x` and `y`.
pub fn position(value: &RawValue) -> Option<Position> {
    parsed(value).or_else(|| {
        let members: Members = parsed(value)?;
        let part = |keys: &[&str]| parsed(any_of(&members, keys)?);
        Some(Position::new(part(&["row", "r", "y"])?, part(&["col", "column", "c", "x"])?))
    })
}

struct Object<'a, 'w> {
    whole: &'a RawValue,
    members: &'w Members<'a>,
    walk: &'w mut JsonWalk<'a>,
}

impl Keys for Object<'_, '_> {
    fn names(&self) -> Vec<String> {
        self.members
            .0
            .iter()
            .map(|(key, _)| key.to_string())
            .filter(|key| key != "$schema")
            .collect()
    }

    fn place(&mut self, key: &str) -> Place {
        self.walk.place(self.members.get(key).unwrap_or(self.whole))
    }

    fn first_line(&mut self, key: &str) -> u64 {
        let Some(value) = self.members.get(key) else { return 1 };
        self.walk.place(value).line + u64::from(value.get().starts_with("[\n"))
    }

    fn kind(&mut self) -> Option<String> {
        self.members.get("kind").map(text_of)
    }

    fn deserialize(&mut self) -> Result<Spec> {
        let mut all = serde_json::Map::new();
        for (key, raw) in self.members.0.iter().filter(|(key, _)| key != "kind" && key != "$schema")
        {
            let value = match () {
                () if spec::is_text(key) && raw.get() != "null" => {
                    Some(Value::String(text_of(raw)))
                }
                () if spec::keeps_digits(key) => with_digits(raw, 0),
                () => parsed(raw),
            };
            let value = value.ok_or_else(|| limits::exceeded("the nesting", limits::NESTING))?;
            // Each key is tried alone, so that an error has a place.
            let alone = Value::Object([(key.to_string(), value.clone())].into_iter().collect());
            if let Err(error) = Spec::deserialize(alone) {
                let cause = format!("`{key}`: {}", spec::plain_words(&error.to_string()));
                return Err(Error::new(cause).at(self.walk.place(raw)));
            } else if all.insert(key.to_string(), value).is_some() {
                return Err(Error::new(format!("`{key}` is given twice")).at(self.walk.place(raw)));
            }
        }
        Spec::deserialize(Value::Object(all)).map_err(|error| Error::new(error.to_string()))
    }
}

/// A value with each number that is no 64-bit integer as a string of its digits.
fn with_digits(raw: &RawValue, depth: usize) -> Option<Value> {
    let inner = |raw| with_digits(raw, depth + 1);
    match raw.get().as_bytes()[0] {
        _ if depth == limits::NESTING => None,
        b'[' => parsed::<Vec<&RawValue>>(raw)?.into_iter().map(inner).collect(),
        b'{' => parsed::<Members>(raw)?
            .0
            .into_iter()
            .map(|(key, raw)| Some((key.into_owned(), inner(raw)?)))
            .collect(),
        b'-' | b'0'..=b'9' if raw.get().parse::<i64>().is_err() => Some(raw.get().into()),
        _ => parsed(raw),
    }
}
