//! The lists of clues in an f-puzzles puzzle: cages, dots, lines and the like.

use std::str::FromStr;

use serde_json::Value;

use super::reader::Reader;
use crate::parse::sudoku::values::{is_off, items, members, number, one_or_more, text};
use crate::puzzle::rules::{Cage, Constraint as C, Ray, SLANTS, cell_named, row_and_column};
use crate::puzzle::wording::quoted;
use crate::puzzle::{Direction, Position, Result, limits};

/// The fields that state a clue.
const FIELDS: [&str; 7] = ["cell", "cells", "lines", "value", "values", "cloneCells", "direction"];
const COLOURS: [&str; 3] = ["outlineC", "fontC", "baseC"];

impl Reader {
    /// Reads the list under a key. A clue that cannot be understood is left out, and casts doubt.
    pub(super) fn clues(&mut self, key: &str, list: &Value) -> Result<()> {
        limits::list_length(key, one_or_more(list).len() as u64)?;
        for item in one_or_more(list) {
            let mut clue = Clue { item, side: self.side, is_partial: false };
            let found = clue.constraints(key);
            let is_known = |(field, value): (&str, &Value)| match field {
                // SudokuPad lets values repeat in a cage that is not `unique`.
                "unique" => *value == true,
                _ => FIELDS.contains(&field) || COLOURS.contains(&field) || is_off(value),
            };
            let is_whole = found.is_some() && !clue.is_partial && members(item).all(is_known);
            self.rules.extend(found.into_iter().flatten().filter(|_| item["unique"] != false));
            if !is_whole {
                self.doubt(&format!("data under {} that is not understood", quoted(key)));
            }
        }
        Ok(())
    }
}

struct Clue<'a> {
    item: &'a Value,
    side: usize,
    /// Whether a part of it has been left out.
    is_partial: bool,
}

impl Clue<'_> {
    /// What it asks, or `None` if its key is unknown or it is misshapen.
    fn constraints(&mut self, key: &str) -> Option<Vec<C>> {
        let is_blank = text(&self.item["value"]).trim().is_empty();
        let one = match key {
            "killercage" => {
                let sum = self.value_or(0);
                self.is_partial = sum.is_none();
                C::Cage(Cage::new(self.cells()?, sum.filter(|&sum| sum > 0)))
            }
            "extraregion" => C::ExtraRegion { cells: self.cells()? },
            "odd" => C::Odd { cells: self.cells()? },
            "even" => C::Even { cells: self.cells()? },
            "maximum" => C::Maximum { cells: self.cells()? },
            "minimum" => C::Minimum { cells: self.cells()? },
            "columnindexer" => C::ColumnIndexer { cells: self.cells()? },
            "rowindexer" => C::RowIndexer { cells: self.cells()? },
            "boxindexer" => C::BoxIndexer { cells: self.cells()? },
            "difference" => C::Difference { cells: self.pair()?, difference: self.value_or(1)? },
            "ratio" => C::Ratio { cells: self.pair()?, ratio: self.value_or(2)? },
            "xv" | "littlekillersum" | "sandwichsum" | "xsum" | "skyscraper" if is_blank => {
                return Some(Vec::new());
            }
            "xv" => match text(&self.item["value"]).trim() {
                "X" | "x" => C::Xv { cells: self.pair()?, sum: 10 },
                "V" | "v" => C::Xv { cells: self.pair()?, sum: 5 },
                _ => return None,
            },
            "quadruple" => {
                let values =
                    filled(&self.item["values"])?.iter().map(number).collect::<Option<_>>()?;
                C::Quadruple { cells: self.cells()?, values }
            }
            "clone" => C::Clone { cells: self.cells()?, copy: path(&self.item["cloneCells"])? },
            "littlekillersum" => {
                let slant = SLANTS.into_iter().find(|it| self.item["direction"] == it.0)?;
                let ray = self.ray(slant.1)?;
                self.is_partial = self.cells().is_some_and(|cells| cells != ray.cells(self.side));
                C::LittleKiller { ray, sum: self.value_or(0)? }
            }
            "sandwichsum" => C::Sandwich { ray: self.straight()?, sum: self.value_or(0)? },
            "xsum" => C::XSum { ray: self.straight()?, sum: self.value_or(0)? },
            "skyscraper" => C::Skyscraper { ray: self.straight()?, count: self.value_or(0)? },
            _ => {
                let lines = filled(&self.item["lines"])?;
                let read = |line| self.line(key, path(line).filter(|cells| cells.len() > 1)?);
                let found: Vec<_> = lines.iter().filter_map(read).collect();
                self.is_partial = found.len() < lines.len();
                return Some(found);
            }
        };
        Some(vec![one])
    }

    fn line(&self, key: &str, mut cells: Vec<Position>) -> Option<C> {
        Some(match key {
            "arrow" => {
                let mut bulb = self.cells().filter(|bulb| bulb.contains(&cells[0]))?;
                bulb.sort_unstable();
                C::Arrow { bulb, cells: cells.split_off(1) }
            }
            "whispers" => C::Whispers { cells, difference: self.value_or(0)? },
            "lockout" => C::Lockout { cells, difference: self.value_or(0)? },
            // A number on any other line would change its rule in some way that is not known.
            _ if !is_off(&self.item["value"]) => return None,
            "thermometer" => C::Thermometer { cells },
            "slowthermometer" => C::SlowThermometer { cells },
            "palindrome" => C::Palindrome { cells },
            "betweenline" => C::BetweenLine { cells },
            "renban" => C::Renban { cells },
            "regionsumline" => C::RegionSumLine { cells },
            "entropicline" => C::EntropicLine { cells },
            "modularline" => C::ModularLine { cells },
            "nabner" => C::Nabner { cells },
            "doublearrow" => C::DoubleArrow { cells },
            "zipperline" => C::ZipperLine { cells },
            _ => return None,
        })
    }

    /// The number under `value`, or the default if that is blank.
    fn value_or<N: FromStr>(&self, default: N) -> Option<N> {
        let value = &self.item["value"];
        if text(value).trim().is_empty() { Some(default) } else { number(value) }
    }

    /// Its `cells`, or its one `cell`.
    fn cells(&self) -> Option<Vec<Position>> {
        path(&self.item["cells"]).or_else(|| Some(vec![cell_named(self.item["cell"].as_str()?)?]))
    }

    fn pair(&self) -> Option<[Position; 2]> {
        self.cells()?.try_into().ok()
    }

    /// The ray from the clue's `cell` outside the grid, if it enters the grid in this direction.
    fn ray(&self, direction: Direction) -> Option<Ray> {
        let clue = Position::from(row_and_column(self.item["cell"].as_str()?)?);
        let first = clue.step(direction);
        let is_inside =
            |at: Position| [at.row, at.col].iter().all(|it| (1..=self.side).contains(it));
        (is_inside(first) && !is_inside(clue))
            .then(|| Ray { start: Position::new(first.row - 1, first.col - 1), direction })
    }

    fn straight(&self) -> Option<Ray> {
        Direction::ALL.into_iter().find_map(|direction| self.ray(direction))
    }
}

/// A list of cells that is not empty.
fn path(names: &Value) -> Option<Vec<Position>> {
    filled(names)?.iter().map(|name| cell_named(name.as_str()?)).collect()
}

fn filled(list: &Value) -> Option<&[Value]> {
    Some(items(list)).filter(|items| !items.is_empty())
}
