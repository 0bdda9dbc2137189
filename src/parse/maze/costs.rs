//! Grids of what it costs to enter each cell, as packed digits or separated numbers. `#` is a wall.

use std::sync::Arc;

use super::is_comment;
use super::legend::{Legend, Meaning};
use crate::parse::tokens::{self, Row, Token};
use crate::parse::{Likeness, Line, Lines, ReadOptions, Stream};
use crate::puzzle::picture::COSTS_COMMENT;
use crate::puzzle::wording::{counted, quoted};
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

pub fn read<'a>(mut lines: Lines<'a>, options: &ReadOptions) -> Stream<'a> {
    if let Some(refusal) = super::refused_invert(options) {
        return refusal;
    }
    super::only_record(lines.rest().and_then(|lines| record(&lines, options)))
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

fn record(lines: &[Line], options: &ReadOptions) -> Result<Record> {
    let first = lines.iter().position(is_row).ok_or_else(Error::no_puzzle)?;
    let body = &lines[first..=lines.iter().rposition(is_row).unwrap_or(first)];
    let is_blank = |line: &Line| tokens::unpadded(&line.text).is_empty();
    let is_double_spaced = body.iter().skip(1).step_by(2).all(is_blank);
    if let Some(at) = body.iter().position(is_blank).filter(|_| !is_double_spaced) {
        return Err(body[at].error(0, "an empty line within a grid of costs, and a file holds one"));
    }
    let rows: Vec<_> = body.iter().filter(|line| !is_blank(line)).collect();
    let mut grid = Costs { legend: Legend::of(options), ..Costs::default() };
    let has_fields = |line: &&Line| {
        let row = Row::of(&line.text);
        row.filled().count() > 1 || row.words.len() == 2
    };
    let is_separated = rows.iter().filter(|line| !is_packed(line.text.trim())).any(has_fields);
    let mut cols = None;
    for line in &rows {
        let before = grid.cells.len();
        grid.push(line, is_separated)?;
        let found = grid.cells.len() - before;
        if *cols.get_or_insert(found) != found {
            let cause = format!(
                "this row has {}, and the first has {}",
                counted(found, "cell"),
                cols.unwrap_or(0)
            );
            return Err(line.error(line.text.len(), cause));
        } else if found.saturating_mul(rows.len()) > limits::WEIGHTED_CELLS {
            return Err(limits::exceeded("a grid of costs", "2^26 cells"));
        }
        grid.cells.reserve_exact(found * rows.len() - grid.cells.len());
        grid.units.reserve_exact(found * rows.len() - grid.units.len());
    }
    let mut maze = Maze::new(cols.unwrap_or(0), grid.cells)?;
    maze.tolls = Some(Arc::new(Tolls { units: grid.units, places: grid.places }));
    (maze.start, maze.goals) =
        (Some(Position::new(0, 0)), vec![Position::new(maze.rows() - 1, maze.cols() - 1)]);
    let remarks = lines[..first].iter().chain(&lines[first + body.len()..]);
    super::remarked(Ok(maze), remarks.filter(|line| line.text.trim() != COSTS_COMMENT))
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
        row.words
            .iter()
            .try_for_each(|word| self.cell(word).map_err(|error| error.at(line.place(word.offset))))
    }

    fn cell(&mut self, word: &Token) -> Result<()> {
        let is_wall =
            word.text == "#" || self.legend.given(word.text) == Some(Meaning::Cell(Cell::Wall));
        self.cells.push(Cell::wall_if(is_wall));
        let whole = if is_wall { Some(0) } else { tokens::whole_number(word.text) };
        let cost = whole
            .and_then(|it| i64::try_from(it).ok())
            .map(Decimal::from)
            .or_else(|| word.text.parse().ok());
        let cost = cost
            .filter(|_| is_wall || !word.text.starts_with('-'))
            .map(Decimal::reduced)
            .ok_or_else(|| {
                Error::malformed(format!("{} is no cost of 0 or more", quoted(word.text)))
                    .advising("a wall is `#`, or whatever {} wall=… says", &[Setting::Legend])
            })?;
        let too_dear = || {
            limits::exceeded(
                format!("the cost {cost}, beside the others,"),
                "8 decimals and 4·10^9 units of the last",
            )
        };
        let units = |cost: Decimal, places| {
            cost.scaled(places)
                .ok()
                .filter(|&it| it <= DEAREST && places <= MOST_PLACES)
                .map(|it| it as u32)
                .ok_or_else(too_dear)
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
