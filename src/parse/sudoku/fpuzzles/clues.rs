//! The lists of clues in an f-puzzles puzzle: cages, dots, lines and the like.

use std::str::FromStr;

use serde_json::Value;

use super::reader::{Reader, number, text};
use crate::parse::sudoku::foreign;
use crate::puzzle::rules::{Cage, Constraint as C, Ray, row_and_column};
use crate::puzzle::wording::quoted;
use crate::puzzle::{Direction, Position, Result, limits};

/// The fields that a clue may have. The last three only colour it.
const FIELDS: [&str; 10] = [
    "cell",
    "cells",
    "lines",
    "value",
    "values",
    "cloneCells",
    "direction",
    "outlineC",
    "fontC",
    "baseC",
];

impl Reader {
    /// Reads the list under a key. A clue that cannot be understood is left out, and casts doubt.
    pub(super) fn clues(&mut self, key: &str, list: &Value) -> Result<()> {
        let items = list.as_array().map_or(std::slice::from_ref(list), Vec::as_slice);
        limits::list_length(key, items.len() as u64)?;
        for item in items {
            let mut clue = Clue { item, side: self.side, is_partial: false };
            let found = clue.constraints(key);
            let mut fields = item.as_object().into_iter().flatten();
            let is_known = |(field, value): (&String, _)| match field.as_str() {
                // SudokuPad lets values repeat in a cage that is not `unique`.
                "unique" => value == &Value::Bool(true),
                field => FIELDS.contains(&field) || foreign::is_off(value),
            };
            let is_whole = found.is_some() && !clue.is_partial && fields.all(is_known);
            self.constraints
                .extend(found.into_iter().flatten().filter(|_| item["unique"] != false));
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
                let values = self.item["values"].as_array().filter(|all| !all.is_empty())?;
                let values = values.iter().map(number).collect::<Option<_>>()?;
                C::Quadruple { cells: self.cells()?, values }
            }
            "clone" => C::Clone { cells: self.cells()?, copy: path(&self.item["cloneCells"])? },
            "littlekillersum" => {
                let ray = self.diagonal()?;
                self.is_partial = self.cells().is_some_and(|cells| cells != ray.cells(self.side));
                C::LittleKiller { ray, sum: self.value_or(0)? }
            }
            "sandwichsum" => C::Sandwich { ray: self.straight()?, sum: self.value_or(0)? },
            "xsum" => C::XSum { ray: self.straight()?, sum: self.value_or(0)? },
            "skyscraper" => C::Skyscraper { ray: self.straight()?, count: self.value_or(0)? },
            _ => {
                let lines = self.item["lines"].as_array().filter(|lines| !lines.is_empty())?;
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
            _ if !foreign::is_off(&self.item["value"]) => return None,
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
        path(&self.item["cells"]).or_else(|| Some(vec![position(&self.item["cell"])?]))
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

    fn diagonal(&self) -> Option<Ray> {
        self.ray(match self.item["direction"].as_str()? {
            "UL" => Direction::UpLeft,
            "UR" => Direction::UpRight,
            "DL" => Direction::DownLeft,
            "DR" => Direction::DownRight,
            _ => return None,
        })
    }
}

fn position(name: &Value) -> Option<Position> {
    let [row, col] = row_and_column(name.as_str()?)?;
    Some(Position::new(row.checked_sub(1)?, col.checked_sub(1)?))
}

/// A list of cells that is not empty.
fn path(names: &Value) -> Option<Vec<Position>> {
    names.as_array().filter(|names| !names.is_empty())?.iter().map(position).collect()
}
