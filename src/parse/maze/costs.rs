//! Grids of what it costs to enter each cell, as packed digits or separated numbers. `#` is a wall.

use std::sync::Arc;

use super::grid::uneven_row;
use super::legend::{Legend, WALL};
use super::notes::{Notes, is_comment};
use crate::parse::tokens::{self, Row, Token};
use crate::parse::{Likeness, Line, Lines, ReadOptions};
use crate::puzzle::picture::COSTS_COMMENT;
use crate::puzzle::wording::quoted;
use crate::puzzle::{Cell, Decimal, Error, Maze, Position, Record, Result, Setting, Tolls, limits};

const MOST_PLACES: u32 = 8;
/// In units of the last place.
const DEAREST: i64 = 4_000_000_000;

/// Our own grids say what they are.
pub fn recognise_comment(lines: &mut Lines, _: &ReadOptions) -> Likeness {
    Likeness::sure_if(lines.peek(0).is_some_and(|line| line.text.trim() == COSTS_COMMENT))
}

pub fn recognise(_: &mut Lines, options: &ReadOptions) -> Likeness {
    Likeness::sure_if(options.costs)
}

fn is_row(line: &Line) -> bool {
    let text = tokens::unpadded(&line.text);
    let is_title =
        || tokens::has_word(text, |_| false) && !text.starts_with(|it: char| it.is_ascii_digit());
    is_packed(text)
        || !(text.is_empty() || is_comment(text) || tokens::is_fence(text) || is_title())
}

fn is_packed(text: &str) -> bool {
    !text.is_empty()
        && text.bytes().fold(true, |all, byte| all & (byte.is_ascii_digit() | (byte == b'#')))
}

pub fn read(lines: &[Line], options: &ReadOptions) -> Result<Record> {
    let first = lines.iter().position(is_row).ok_or_else(Error::no_puzzle)?;
    let body = &lines[first..=lines.iter().rposition(is_row).unwrap_or(first)];
    let is_blank = |line: &Line| tokens::unpadded(&line.text).is_empty();
    let is_double_spaced = body.iter().skip(1).step_by(2).all(is_blank);
    if let Some(at) = body.iter().position(is_blank).filter(|_| !is_double_spaced) {
        return Err(body[at].error(0, "an empty line within a grid of costs, and a file holds one"));
    }
    let rows: Vec<_> = body.iter().filter(|line| !is_blank(line)).collect();
    let mut grid = Costs { legend: options.whole_legend(), ..Costs::default() };
    let has_fields = |line: &&Line| {
        let row = Row::of(&line.text);
        row.filled().count() > 1 || row.words.len() == 2
    };
    let is_separated = rows.iter().filter(|line| !is_packed(line.text.trim())).any(has_fields);
    grid.push(rows[0], is_separated)?;
    let cols = grid.cells.len();
    if cols.saturating_mul(rows.len()) > limits::WEIGHTED_CELLS {
        return Err(limits::exceeded("a grid of costs", "2^26 cells"));
    }
    grid.cells.reserve_exact(cols * (rows.len() - 1));
    grid.units.reserve_exact(cols * (rows.len() - 1));
    for (above, line) in rows.iter().enumerate().skip(1) {
        grid.push(line, is_separated)?;
        let found = grid.cells.len() - above * cols;
        if found != cols {
            return Err(uneven_row(line, found, cols));
        }
    }
    let mut maze = Maze::new(cols, grid.cells)?;
    maze.tolls = Some(Arc::new(Tolls { units: grid.units, places: grid.places }));
    maze.start = Some(Position::new(0, 0));
    maze.goals = vec![Position::new(maze.rows() - 1, cols - 1)];
    let around = lines[..first].iter().chain(&lines[first + body.len()..]);
    let remarks = around.filter(|line| line.text.trim() != COSTS_COMMENT);
    Ok(Notes::of(options).with_remarks(remarks)?.record(maze))
}

#[derive(Default)]
struct Costs {
    legend: Legend,
    cells: Vec<Cell>,
    units: Vec<u32>,
    places: u32,
}

impl Costs {
    fn push(&mut self, line: &Line, is_separated: bool) -> Result<()> {
        let text = tokens::unpadded(&line.text);
        if !is_separated && is_packed(text) && self.legend == Legend::default() {
            self.cells.extend(text.bytes().map(|byte| Cell::wall_if(byte == b'#')));
            self.units.extend(text.bytes().map(|byte| u32::from(byte.saturating_sub(b'0'))));
            return Ok(());
        }
        let mut row = Row::of(&line.text);
        while row.words.pop_if(|word| word.text.is_empty()).is_some() {}
        let row = if is_separated { row } else { row.packed() };
        let add = |word: Token| self.cell(word.text).map_err(|it| it.at(line.place(word.offset)));
        row.words.into_iter().try_for_each(add)
    }

    fn cell(&mut self, word: &str) -> Result<()> {
        let is_wall = word == "#" || self.legend.given(word) == Some(WALL);
        self.cells.push(Cell::wall_if(is_wall));
        let whole = if is_wall { Some(0) } else { tokens::whole_number(word) };
        let whole = whole.and_then(|it| i64::try_from(it).ok()).map(Decimal::from);
        let cost = whole.or_else(|| word.parse().ok().filter(|_| !word.starts_with('-')));
        let Some(cost) = cost.map(Decimal::reduced) else {
            return Err(Error::malformed(format!("{} is no cost of 0 or more", quoted(word)))
                .advising("a wall is `#`, or whatever {} wall=… says", &[Setting::Legend]));
        };
        let units = |number: Decimal, places| match number.scaled(places) {
            Ok(units) if units <= DEAREST && places <= MOST_PLACES => Ok(units as u32),
            _ => Err(limits::exceeded(
                format!("the cost {cost}, beside the others,"),
                "8 decimals and 4·10^9 units of the last",
            )),
        };
        if cost.places() > self.places {
            for old in &mut self.units {
                *old = units(Decimal::new((*old).into(), self.places), cost.places())?;
            }
            self.places = cost.places();
        }
        self.units.push(units(cost, self.places)?);
        Ok(())
    }
}
