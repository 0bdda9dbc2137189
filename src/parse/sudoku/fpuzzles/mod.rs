//! The JSON of f-puzzles. Every key is a rule, a detail, known to be harmless, or else a reason to
//! doubt that the data states all the rules.

mod clues;
mod drawings;
mod grid;
mod reader;

use reader::Reader;
use serde_json::{Map, Value};

use super::values::{is_off, members, number, one_or_more, text};
use super::{foreign, keep_entries, record_of};
use crate::parse::ReadOptions;
use crate::puzzle::rules::check::{Filled, located};
use crate::puzzle::rules::{Constraint, barred_by_negatives};
use crate::puzzle::sudoku::check_side;
use crate::puzzle::wording::quoted;
use crate::puzzle::{Detail, Error, Place, Record, Result, Rule, Sudoku};

/// Settings of the editor, which say nothing of the puzzle.
const SETTINGS: [&str; 3] = ["highlightConflicts", "disabledlogic", "truecandidatesoptions"];
/// Keys that change how the puzzle is played, and not its solutions.
const EFFECTS: [&str; 4] = ["successMessage", "fogofwar", "foglight", "triggereffect"];

pub struct Read {
    pub record: Record,
    pub warning: Option<Error>,
}

/// Whether the `size` and the `grid` of a JSON object, each as its text, are those of f-puzzles.
pub fn is_puzzle(size: Option<&str>, grid: Option<&str>) -> bool {
    let opening =
        |grid: &str| grid.chars().filter(|it| !it.is_whitespace()).take(3).eq("[[{".chars());
    size.is_some() && grid.is_some_and(opening)
}

pub fn read(json: &str, place: Place, options: &ReadOptions) -> Result<Read> {
    let file: Map<String, Value> = serde_json::from_str(json)
        .map_err(|_| Error::malformed("this is not the JSON object of an f-puzzles puzzle"))?;
    let no_size = || Error::malformed("an f-puzzles puzzle needs a number as its `size`");
    let side = file.get("size").and_then(number).ok_or_else(no_size)?;
    check_side(side)?;
    let mut reader = Reader { side, ..Reader::default() };
    let cells = reader.grid(file.get("grid").unwrap_or(&Value::Null))?;
    let used = file.iter().filter(|(key, value)| *key == "title" || !is_off(value));
    for (key, value) in used.clone() {
        reader.key(key, value).map_err(|error| error.introduced(&format!("{}: ", quoted(key))))?;
    }
    // What negative rules and drawings mean depends on the clues.
    let added_on = reader.cells_of_add_ons();
    for (key, value) in used {
        for item in one_or_more(value) {
            if key == "negative" {
                reader.negative(&text(item));
            } else if drawings::KEYS.contains(&&**key) {
                reader.drawing(key, item, &added_on);
            }
        }
    }
    let Reader { rules, details, solution, unread, doubt, .. } = reader;
    let grid = options.sudoku(cells.shape, cells.clues, rules).map_err(|error| match &doubt {
        Some(doubt) => error.with_hint(format!("its {doubt} may give the rules another meaning")),
        None => error,
    })?;
    let (stored, fault) = solution.map_or((None, None), |values| stored(&grid, &values));
    let warning =
        fault.map(|it| Error::malformed(format!("the stored solution {it}")).at(place.clone()));
    let grid = match doubt {
        Some(source) if !options.as_stated => grid.doubted(source),
        _ => grid,
    };
    let mut record = Record { details, stored, unread, ..record_of(grid, place) };
    keep_entries(&mut record, cells.entries);
    Ok(Read { record, warning })
}

/// The stored solution if it is a full grid, and what is wrong with it.
fn stored(puzzle: &Sudoku, values: &[u8]) -> (Option<Sudoku>, Option<String>) {
    let is_value = |&value: &u8| (1..=puzzle.side()).contains(&value.into());
    if values.len() != puzzle.values().len() || !values.iter().all(is_value) {
        return (None, Some("is not a full grid, and is left out".into()));
    }
    let broken = Filled { puzzle, values }.check().err();
    let fault = broken.map(|(what, cells)| format!("breaks the rules: {}", located(&what, &cells)));
    (Some(puzzle.with_values(values)), fault)
}

impl Reader {
    fn key(&mut self, key: &str, value: &Value) -> Result<()> {
        match key {
            "size" | "grid" | "negative" => {}
            "diagonal+" => self.rules.add(Constraint::RisingDiagonal {}),
            "diagonal-" => self.rules.add(Constraint::FallingDiagonal {}),
            "antiknight" => self.rules.add(Constraint::Named(Rule::AntiKnight)),
            "antiking" => self.rules.add(Constraint::Named(Rule::AntiKing)),
            "nonconsecutive" => self.rules.add(Constraint::Named(Rule::NonConsecutive)),
            "disjointgroups" => self.rules.constraints.append(&mut self.disjoint),
            _ if SETTINGS.contains(&key) || drawings::KEYS.contains(&key) => {}
            _ if EFFECTS.contains(&key) => self.lose(&format!("key {}", quoted(key))),
            "title" | "author" | "ruleset" | "solution" => self.metadata(key, value),
            "metadata" => members(value).for_each(|(key, value)| self.metadata(key, value)),
            _ => return self.clues(key, value),
        }
        Ok(())
    }

    fn negative(&mut self, name: &str) {
        let [differences, ratios] = barred_by_negatives(&self.rules.constraints);
        match name {
            "xv" => self.rules.add(Constraint::NoXv {}),
            "ratio" => {
                // Programs disagree on whether 1:2 is barred as well when only other ratios are shown.
                if !ratios.contains(&Constraint::NoRatio { ratio: 2 }) {
                    self.doubt.get_or_insert_with(|| "negative rule for ratios".into());
                }
                self.rules.extend(ratios);
            }
            "difference" => self.rules.extend(differences),
            "foglight" => self.lose("key `foglight`"),
            _ => self.doubt(&format!("negative rule {}", quoted(name))),
        }
    }

    /// A title or the like, from its own key, from `metadata`, or from a cage that SudokuPad hides.
    fn metadata(&mut self, key: &str, value: &Value) {
        match key {
            "title" => Detail::Name.add(&mut self.details, &text(value)),
            _ if is_off(value) || text(value).trim().is_empty() => {}
            "author" => Detail::Author.add(&mut self.details, &text(value)),
            "ruleset" | "rules" => {
                Detail::Description.add(&mut self.details, &text(value));
                self.doubt = Some("text".into());
            }
            "solution" => {
                let digit = |symbol: char| symbol.to_digit(36).unwrap_or(0) as u8;
                let values: Vec<_> = match value.as_array() {
                    Some(all) => all.iter().map(|value| number(value).unwrap_or(0)).collect(),
                    None => text(value).trim().chars().map(digit).collect(),
                };
                self.solution = Some(values).filter(|all| all.iter().any(|&value| value > 0));
            }
            _ if text(value) == "true" || foreign::may_name_rule(key) => {
                self.doubt(&format!("key {}", quoted(key)))
            }
            _ => self.lose(&format!("key {}", quoted(key))),
        }
    }
}
