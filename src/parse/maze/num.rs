//! The `num` files of the mms simulator: `x y N E S W` for each cell, from the bottom left.

use std::collections::HashSet;

use super::cells::{self, Listed};
use super::notes::{Notes, first_rows, is_remark};
use crate::parse::tokens::Row;
use crate::parse::{Likeness, Line, Lines, ReadOptions};
use crate::puzzle::{Lattice, Position, Record, Result, Setting};

fn cell(line: &Line) -> Option<Listed<'_>> {
    let numbers = (line.text.len() < 100).then(|| Row::of(&line.text).numbers())??;
    let [x, y, north, east, south, west] = numbers[..] else { return None };
    Some((Position::stated(y, x), cells::bits([north, east, south, west])?, line))
}

/// The lines of cells, without a line of column names.
fn is_data(line: &Line) -> bool {
    !is_remark(line) && !line.text.trim_start().starts_with(['x', 'X'])
}

pub fn recognise(lines: &mut Lines, options: &ReadOptions) -> Likeness {
    const SAMPLE: usize = 40;
    let begins = first_rows(lines, 2).iter().rfind(|line| is_data(line)).and_then(cell).is_some();
    if !begins || options.legend.is_some() {
        return Likeness::No;
    }
    let sample = first_rows(lines, SAMPLE);
    let listed = match listed(&sample) {
        Ok(listed) => listed,
        Err(doubt) => return Likeness::Maybe(doubt),
    };
    let positions: HashSet<_> = listed.iter().map(|cell| cell.0).collect();
    let (rows, cols) = cells::size(&listed);
    // A digit maze six wide has nothing above 3 in its first two columns.
    let exceeds_maze_digits = rows.max(cols) > 4;
    let is_cut_short = exceeds_maze_digits && listed.len() != 6;
    let covers = rows.checked_mul(cols) == Some(listed.len())
        && (exceeds_maze_digits || options.extension == "num" || is_no_accident(&listed, options));
    Likeness::sure_if(
        positions.len() == listed.len() && (covers || is_cut_short || sample.len() == SAMPLE),
    )
}

/// The first two columns of a small digit maze can cover a rectangle by chance. A list of cells is
/// in order, or at least has walls that agree; where it is all 0 and 1, or is said to be a maze as
/// the `grid` of a spec is, it also has an outer wall.
fn is_no_accident(listed: &[Listed], options: &ReadOptions) -> bool {
    let (rows, cols) = cells::size(listed);
    let is_in_order = listed.is_sorted_by_key(|cell| (cell.0.col, cell.0.row))
        || listed.is_sorted_by_key(|cell| (cell.0.row, cell.0.col));
    let is_list = |lattice: Lattice| {
        (rows.max(cols) > 2 && options.kind.is_none()) || lattice.micromouse_endpoints().is_some()
    };
    listed.len() > 1 && lattice(listed.to_vec()).map_or(is_in_order, is_list)
}

pub fn read(lines: &[Line], options: &ReadOptions) -> Result<Record> {
    let lattice = lattice(listed(lines)?)?;
    let endpoints = lattice.micromouse_endpoints();
    let notes = Notes::of(options).with_remarks(lines.iter().filter(|line| is_remark(line)))?;
    Ok(notes.record(lattice.into_maze(endpoints)))
}

fn listed(lines: &[Line]) -> Result<Vec<Listed<'_>>> {
    let read =
        |line| cell(line).ok_or_else(|| line.error(0, "expected `x y N E S W`, with 1 for a wall"));
    lines.iter().filter(|line| is_data(line)).map(read).collect()
}

fn lattice(mut listed: Vec<Listed>) -> Result<Lattice<'static>> {
    let top = listed.iter().map(|cell| cell.0.row).max().unwrap_or(0);
    listed.iter_mut().for_each(|cell| cell.0.row = top - cell.0.row);
    let hint = "these lines were read as `x y N E S W`; for a maze of digits, give {} grid";
    cells::lattice(listed).map_err(|error| error.advising(hint, &[Setting::From]))
}
