//! Walking a JSON document for the specs, results and grids that it holds.

use std::borrow::Cow;

use serde_json::Value;
use serde_json::value::RawValue;

use super::keys;
use super::values::{
    BOX_KEYS, GOAL_KEYS, START_KEYS, any_of, parsed, plain_key, position, text_of,
};
use crate::parse::lines::Places;
use crate::parse::spec::{Body, Stated, Wrapped};
use crate::parse::sudoku::{cages, foreign, fpuzzles, ipuz, line};
use crate::parse::{Lines, Parsed, ReadOptions, dataset, result, tokens};
use crate::puzzle::wording::{all_of, quoted};
use crate::puzzle::{BoxShape, Detail, Error, Kind, Loss, Place, Record, Result, Setting, limits};
use crate::table::is_same_name;
use crate::table::json::{Members, syntax_error};

const SOLUTION_KEYS: [&str; 6] =
    ["solution", "solutions", "answer", "solved", "solvedboard", "solvedgrid"];
const ROUTE_KEYS: [&str; 3] = ["path", "route", "goals"];
/// The keys of one object that are named as lost.
const MOST_NAMED: usize = 16;

/// Tells an object that is an answer from one that holds puzzles.
pub type IsResult = fn(&Members) -> bool;

/// What a JSON text states. An object that `is_row` of a table is one puzzle, never two.
pub fn document(
    text: &str,
    first_line: u64,
    is_row: bool,
    options: &ReadOptions,
    is_result: IsResult,
) -> Vec<Stated> {
    let places = Places::new(text, first_line);
    let mut walk = JsonWalk { places, options, is_result, found: Vec::new() };
    // Version 1 of ipuz wraps its object in a call.
    let json = text.trim().strip_prefix("ipuz(").and_then(|call| call.strip_suffix(')'));
    for value in serde_json::Deserializer::from_str(json.unwrap_or(text)).into_iter::<&RawValue>() {
        let before = walk.found.len();
        match value {
            Ok(value) => {
                walk.value(value, if is_row { Role::Row } else { Role::Whole }, 0);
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

/// A member of an object, and how many grids were found in it.
struct Holder<'k, 'a> {
    key: &'k str,
    value: &'a RawValue,
    grids: usize,
}

struct JsonWalk<'a> {
    places: Places<'a>,
    options: &'a ReadOptions,
    is_result: IsResult,
    found: Vec<Stated>,
}

/// What a value is to the one around it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Whole,
    /// One of many, in a list or on a line of its own.
    Row,
    /// A member of an object.
    Member,
}

impl<'a> JsonWalk<'a> {
    fn place(&mut self, value: &RawValue) -> Place {
        self.places.of(value.get())
    }

    fn value(&mut self, value: &'a RawValue, role: Role, depth: usize) {
        if let Err(error) = self.try_value(value, role, depth) {
            let place = self.place(value);
            self.found.push(error.or_at(|| place).into());
        }
    }

    fn try_value(&mut self, whole: &'a RawValue, role: Role, depth: usize) -> Result<()> {
        if depth == limits::NESTING {
            return Err(limits::exceeded("the nesting", limits::NESTING));
        }
        let Some(members) = &parsed::<Members>(whole) else {
            if let Some(grid) = self.grid(whole) {
                self.found.push(Stated::Wrapped(Box::new(grid)));
            } else if let Some(elements) = parsed::<Vec<&RawValue>>(whole) {
                elements.into_iter().for_each(|it| self.value(it, Role::Row, depth + 1));
            }
            return Ok(());
        };
        let [kind, size, grid] =
            ["kind", "size", "grid"].map(|key| members.get(key).map(RawValue::get));
        let stated = if kind.is_some_and(|kind| kind.contains("ipuz.org")) {
            let file: Value = parsed(whole).ok_or_else(|| limits::exceeded("the nesting", 128))?;
            ipuz::read(&file, whole.get(), self.place(whole), self.options)?.into()
        } else if fpuzzles::is_puzzle(size, grid) {
            let read = fpuzzles::read(whole.get(), self.place(whole), self.options)?;
            self.found.extend(read.warning.map(|warning| Parsed::Warning(warning).into()));
            Record { per_line: role == Role::Row, ..read.record }.into()
        } else if (self.is_result)(members) {
            result::claim(whole.get(), self.place(whole), self.options)?.into()
        } else if kind.is_some_and(|kind| kind.starts_with('"')) {
            keys::state(whole, members, &mut self.places)
        } else {
            return self.foreign_object(members, role, depth);
        };
        self.found.push(stated);
        Ok(())
    }

    /// Grids under any keys, with the solution, endpoints and details that stand beside them.
    fn foreign_object(&mut self, members: &Members<'a>, role: Role, depth: usize) -> Result<()> {
        let cages = members.get("cages").and_then(|raw| Some((raw, parsed::<Value>(raw)?)));
        let cages = cages.filter(|(_, value)| cages::are_listed(value));
        let is_cages = |key: &str| key == "cages" && cages.is_some();
        let refusal = |&(ref key, raw): &(Cow<str>, &'a RawValue)| {
            let may_state_rule = foreign::may_state_rule(key) && !is_cages(key);
            let value = parsed(Some(raw).filter(|_| may_state_rule)?)?;
            Some((foreign::refuse_stated(key, &value, self.options).err()?, raw))
        };
        let mut refusals: Vec<_> = members.0.iter().map(refusal).collect();
        let is_answer = |key: &str| SOLUTION_KEYS.contains(&key) || ROUTE_KEYS.contains(&key);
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
            } else if !is_answer(&plain_key(key)) && refusal.is_none() && !is_stray(key, value) {
                self.value(value, Role::Member, depth + 1);
            }
            match self.found.len() - earlier {
                0 => others.push((&**key, *value)),
                grids => holders.push(Holder { key, value, grids }),
            }
        }
        let mut finished =
            if role == Role::Row { self.keep_one_puzzle(&holders, before)? } else { Vec::new() };
        let solution = any_of(members, &SOLUTION_KEYS);
        // Without a grid of its own it speaks of one beside it, and is judged as a key of that one's.
        if let Some((error, raw)) = refusals.iter_mut().find_map(Option::take)
            && (self.found.len() > before || role != Role::Member)
        {
            self.found.truncate(before);
            return Err(error.at(self.place(raw)));
        }
        if let Some((raw, cages)) = &cages {
            self.add_cages(cages, &holders, before).map_err(|error| error.at(self.place(raw)))?;
        }
        if self.found.len() == before {
            solution.into_iter().for_each(|only| self.value(only, Role::Whole, depth + 1));
            return Ok(());
        }
        let mut solution = solution.and_then(|value| self.grid(value));
        if solution.is_none() && finished.len() == 1 {
            solution = finished.pop();
        }
        if let [Stated::Wrapped(grid)] = &mut self.found[before..] {
            let mut used = Vec::new();
            grid.unread.extend((!finished.is_empty()).then(|| Loss::unread("other grids")));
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
            ([Stated::Wrapped(grid)], Some(cells)) => {
                grid.rules = cages::read(cages, &cells)?;
                grid.reading.kind = Some(Kind::Sudoku);
            }
            _ => foreign::refuse_stated("cages", cages, self.options)?,
        }
        self.found.append(&mut found);
        Ok(())
    }

    /// Leaves one puzzle among the grids that a row has given since `first`, and gives back the
    /// finished grids beside it. A key with a whole list of puzzles makes the object a collection.
    fn keep_one_puzzle(&mut self, holders: &[Holder], first: usize) -> Result<Vec<Wrapped>> {
        if self.found.len() < first + 2 {
            return Ok(Vec::new());
        }
        let are_open: Vec<_> = self.found[first..].iter_mut().map(|it| !is_finished(it)).collect();
        if are_open.iter().filter(|&&is_open| is_open).count() == 1 {
            let mut finished = Vec::new();
            for (stated, is_open) in self.found.split_off(first).into_iter().zip(are_open) {
                match stated {
                    Stated::Wrapped(grid) if !is_open => finished.push(*grid),
                    puzzle => self.found.push(puzzle),
                }
            }
            return Ok(finished);
        } else if holders.iter().any(|holder| holder.grids > 1) {
            return Ok(Vec::new());
        }
        self.found.truncate(first);
        let keys: Vec<_> = holders.iter().take(MOST_NAMED).map(|it| quoted(it.key)).collect();
        Err(Error::ambiguous(format!("the keys {} could each hold the puzzle", all_of(&keys)))
            .advising("choose one with {}", &[Setting::Column]))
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
                && text.lines().all(|row| !tokens::has_word(row, |_| false));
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
                b'"' if first.len() > 4 => !tokens::has_word(first, |_| false),
                _ => elements.len() == 81 || elements.len() == 256,
            };
            is_rows.then(|| raw.to_owned())?
        };
        let place = self.place(value);
        Some(Wrapped::new(Body::Text(Lines::of_text(text, place.line)), place))
    }
}

/// Whether a grid that has been found is a sudoku with every cell filled.
fn is_finished(stated: &mut Stated) -> bool {
    let Stated::Wrapped(grid) = stated else { return false };
    let Body::Text(lines) = &mut grid.body else { return false };
    let rows = (0..1000).map_while(|skip| lines.peek(skip).map(|line| line.text.clone()));
    dataset::holds_full_grid(&Vec::from_iter(rows).join("\n"))
}

/// Whether a value is lists that are too short to be puzzles, and make no square.
fn lists_cells(value: &RawValue) -> bool {
    let rows: Vec<Vec<&RawValue>> = parsed(value).unwrap_or_default();
    let are_flat = rows.iter().flatten().all(|cell| cell.get().len() < 8);
    are_flat && rows.iter().any(|row| row.len() != rows.len() && row.len() < 16)
}
