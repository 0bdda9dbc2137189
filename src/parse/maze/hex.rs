//! A hex digit of wall bits for each cell; then, optionally, the entry, the exit and a route.

use super::notes::{Notes, first_rows, is_remark};
use crate::parse::tokens::header_numbers;
use crate::parse::{Likeness, Line, Lines, ReadOptions};
use crate::puzzle::{Direction, Error, Lattice, Maze, Position, Record, Result};

fn digits(line: &Line) -> Option<Vec<u8>> {
    let digits = line.text.chars().filter(|symbol| !symbol.is_whitespace());
    digits.map(|digit| digit.to_digit(16).map(|value| value as u8)).collect()
}

/// Whether the first rows close the border and agree with each other.
pub fn recognise(lines: &mut Lines, options: &ReadOptions) -> Likeness {
    const SAMPLE: usize = 30;
    let (north, east, south, west) = (1, 2, 4, 8);
    let closes =
        |row: &[u8], side: u8| !row.is_empty() && row.iter().all(|walls| walls & side != 0);
    let is_row = |row: &[u8]| closes(&row[..1], west) && closes(&row[row.len() - 1..], east);
    let agrees =
        |row: &[u8]| row.windows(2).all(|pair| (pair[0] & east == 0) == (pair[1] & west == 0));
    let top = first_rows(lines, 1).first().and_then(digits);
    if options.legend.is_some() || !top.is_some_and(|top| closes(&top, north) && is_row(&top)) {
        return Likeness::No;
    }
    let rows: Vec<_> = first_rows(lines, SAMPLE).iter().map_while(digits).collect();
    let sound = rows.iter().filter(|row| row.len() == rows[0].len() && is_row(row) && agrees(row));
    // One damaged row is reported by the reader, as what it is.
    let is_sure = sound.count() + usize::from(rows.len() > 3) >= rows.len()
        && (rows.len() > 3 || closes(&rows[rows.len() - 1], south));
    Likeness::sure_or(is_sure, || Error::malformed("its cells disagree about their walls"))
}

pub fn read(lines: &[Line], options: &ReadOptions) -> Result<Record> {
    let width = lines.iter().find(|line| !is_remark(line)).map(Line::width);
    // A word as wide as the rows may be a damaged one.
    let is_like_row = |it: &Line| Some(it.width()) == width && !it.text.contains([' ', '#', ',']);
    let (rows, remarks): (Vec<_>, Vec<_>) = lines.iter().partition(|line| {
        !line.is_blank() && (!is_remark(line) || is_route(line) || is_like_row(line))
    });
    let maze = maze(&rows)?;
    Ok(Record { route: route(&rows), ..Notes::of(options).with_remarks(remarks)?.record(maze) })
}

/// The moves on the lines after the exit, from block to block.
fn route(lines: &[&Line]) -> Option<Vec<Direction>> {
    let exit = lines.iter().rposition(|line| line.text.contains(','))?;
    let trailer = lines[exit + 1..].iter().filter(|line| is_route(line));
    let letters = trailer.flat_map(|line| line.text.trim().chars());
    let sides = letters.filter_map(|letter| "NESW".find(letter.to_ascii_uppercase()));
    let moves: Vec<_> = sides.flat_map(|side| [Lattice::SIDES[side]; 2]).collect();
    (!moves.is_empty()).then_some(moves)
}

fn is_route(line: &Line) -> bool {
    line.text.trim().chars().all(|step| "NESWnesw".contains(step))
}

fn maze(lines: &[&Line]) -> Result<Maze> {
    let (grid, trailer) = lines
        .split_at(lines.iter().position(|line| line.text.contains(',')).unwrap_or(lines.len()));
    let rows =
        grid.iter().map(|line| digits(line).ok_or_else(|| line.error(0, "expected hex digits")));
    let rows = rows.collect::<Result<Vec<_>>>()?;
    let cols = rows.first().ok_or_else(|| Error::malformed("no rows of hex digits"))?.len();
    if let Some(at) = rows.iter().position(|row| row.len() != cols) {
        let cause = format!("this row has {} cells, and the first has {cols}", rows[at].len());
        return Err(grid[at].error(0, cause));
    }
    let blame = |error: Error, cell: Position| error.at(grid[cell.row].place(cell.col));
    let lattice = Lattice::from_walls((rows.len(), cols), |cell| rows[cell.row][cell.col], blame)?;
    let mut maze = lattice.into_maze(None);
    let mut ends = trailer.iter().take(2).map(|line| match header_numbers(&line.text).as_deref() {
        Some(&[x, y]) => Ok(Lattice::block(Position::stated(y, x))),
        _ => Err(line.error(0, "expected a cell as `x,y`")),
    });
    maze.start = ends.next().transpose()?;
    maze.goals.extend(ends.next().transpose()?);
    match trailer.iter().skip(2).find(|line| !is_route(line)) {
        Some(line) => Err(line.error(0, "expected a route of the letters N, E, S and W")),
        None => Ok(maze),
    }
}
