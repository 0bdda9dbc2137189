//! The `num` files of the mms simulator: `x y N E S W` for each cell, from the bottom left.

use super::cells::{self, Listed};
use super::{first_rows, is_remark};
use crate::parse::tokens::Row;
use crate::parse::{Line, Lines, ReadOptions, Records};
use crate::puzzle::{Maze, Position, Result};

fn cell(line: &Line) -> Option<Listed<'_>> {
    let numbers = (line.text.len() < 100).then(|| Row::of(&line.text).numbers())??;
    let [x, y, north, east, south, west] = numbers[..] else { return None };
    Some((Position::new(y as usize, x as usize), cells::bits([north, east, south, west])?, line))
}

/// The lines of cells, without a line of column names.
fn is_data(line: &Line) -> bool {
    !is_remark(line) && !line.text.trim_start().starts_with(['x', 'X'])
}

pub fn recognise(lines: &mut Lines) -> bool {
    const SAMPLE: usize = 40;
    if first_rows(lines, 2).iter().rfind(|line| is_data(line)).and_then(cell).is_none() {
        return false;
    }
    let sample = first_rows(lines, SAMPLE);
    let Some(listed) =
        sample.iter().filter(|line| is_data(line)).map(cell).collect::<Option<Vec<_>>>()
    else {
        return false;
    };
    let mut positions: Vec<_> = listed.iter().map(|cell| cell.0).collect();
    positions.sort_unstable();
    positions.dedup();
    let (rows, cols) = cells::size(&listed);
    // A digit maze six wide has nothing above 3 in its first two columns.
    let is_cut_short = rows.max(cols) > 4 && listed.len() != 6;
    let covers = rows.checked_mul(cols) == Some(listed.len()) && listed.len() > 1;
    positions.len() == listed.len() && (covers || is_cut_short || sample.len() == SAMPLE)
}

pub fn read<'a>(mut lines: Lines, _: &ReadOptions) -> Records<'a> {
    super::only(lines.rest().and_then(|lines| maze(&lines)))
}

fn maze(lines: &[Line]) -> Result<Maze> {
    let listed = lines.iter().filter(|line| is_data(line)).map(|line| {
        cell(line).ok_or_else(|| line.error(0, "expected `x y N E S W`, with 1 for a wall"))
    });
    let mut listed = listed.collect::<Result<Vec<_>>>()?;
    let top = listed.iter().map(|cell| cell.0.row).max().unwrap_or(0);
    listed.iter_mut().for_each(|cell| cell.0.row = top - cell.0.row);
    let lattice = cells::lattice(listed)?;
    let endpoints = lattice.micromouse_endpoints();
    Ok(lattice.into_maze(endpoints))
}
