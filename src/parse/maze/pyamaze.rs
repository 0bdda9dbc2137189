//! The CSV of the pyamaze package: `"(row, col)",E,W,N,S` from 1, where 1 is an opening.

use super::cells;
use super::notes::{Notes, is_remark};
use crate::parse::tokens::{Row, whole_number};
use crate::parse::{Likeness, Line, Lines, ReadOptions};
use crate::puzzle::{Error, Position, Record, Result};

/// Where the row, north, east, south and west stand among a line's six numbers, by its header.
fn columns(line: &Line) -> Option<[usize; 5]> {
    let row = (line.text.len() < 100).then(|| Row::of(&line.text))?;
    let names: Vec<_> = row.filled().map(|name| name.text.to_lowercase()).collect();
    let place = |wanted: &str| names.iter().position(|name| name == wanted);
    let cell = place("cell").filter(|_| names.len() == 5)?;
    let side = |name| place(name).map(|at| at + usize::from(at > cell));
    Some([cell, side("n")?, side("e")?, side("s")?, side("w")?])
}

pub fn recognise(lines: &mut Lines, _: &ReadOptions) -> Likeness {
    Likeness::sure_if((0..8).any(|skip| lines.peek(skip).and_then(columns).is_some()))
}

pub fn read(lines: &[Line], options: &ReadOptions) -> Result<Record> {
    let header = lines.iter().enumerate().find_map(|(at, line)| Some((at, columns(line)?)));
    let (at, [cell, sides @ ..]) =
        header.ok_or_else(|| Error::malformed("the header `cell,E,W,N,S` is missing"))?;
    let listed = |line: &Line| {
        let spaced = line.text.replace(['(', ')'], " ");
        let numbers: Option<Vec<_>> =
            Row::of(&spaced).filled().map(|it| whole_number(it.text)).collect();
        let numbers = numbers.filter(|numbers| numbers.len() == 6)?;
        let [row, col] = [cell, cell + 1].map(|at| numbers[at].checked_sub(1));
        Some((Position::stated(row?, col?), cells::bits(sides.map(|at| numbers[at]))? ^ 15))
    };
    let (below, rows): (Vec<_>, Vec<_>) = lines[at + 1..].iter().partition(|line| is_remark(line));
    let listed = rows.into_iter().map(|line| match listed(line) {
        Some((at, walls)) => Ok((at, walls, line)),
        None => Err(line.error(0, "expected \"(row, col)\" and four flags of 0 or 1")),
    });
    let lattice = cells::lattice(listed.collect::<Result<_>>()?)?;
    let endpoints = lattice.pyamaze_endpoints();
    let notes = Notes::of(options).with_remarks(lines[..at].iter().chain(below))?;
    Ok(notes.record(lattice.into_maze(Some(endpoints))))
}
