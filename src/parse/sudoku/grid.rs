//! Sudokus that are written as rows: from the lines of a paragraph to its grids.

use std::collections::HashSet;

use super::{line, record_of, symbols};
use crate::parse::tokens::{Row, Token};
use crate::parse::{Line, ReadOptions};
use crate::puzzle::wording::counted;
use crate::puzzle::{BoxShape, Error, Record, Result, Rules, Setting};

/// A line among the rows of a grid.
pub struct GridLine {
    pub line: Line,
    pub is_rule: bool,
    /// Its number of cells.
    pub width: usize,
}

struct GridRow<'a> {
    line: &'a Line,
    cells: Row<'a>,
    below_rule: bool,
}

/// The most common of some widths, the wider on a tie.
pub fn usual_width(widths: impl Iterator<Item = usize>) -> usize {
    let mut widths: Vec<_> = widths.collect();
    widths.sort_unstable();
    widths.chunk_by(|a, b| a == b).max_by_key(|same| same.len()).map_or(0, |same| same[0])
}

/// Every grid in the lines, or an error in the place of each.
pub fn grids(lines: &[GridLine], options: &ReadOptions) -> Vec<Result<Record>> {
    let mut rows = rows(lines, true);
    if !rows.len().is_multiple_of(width(&rows)) {
        let without_dashes = self::rows(lines, false);
        if without_dashes.len().is_multiple_of(width(&without_dashes)) {
            rows = without_dashes;
        }
    }
    space_blanks(&mut rows);
    drop_padding(&mut rows);
    let side = width(&rows);
    let Some(first) = rows.first() else { return Vec::new() };
    let (error, count) = if options.allows_side(side) {
        if rows.len().is_multiple_of(side) {
            return rows.chunks(side).map(|rows| grid(rows, options)).collect();
        }
        let found = counted(rows.len(), "row");
        let cause = format!("{found} of {side} cells, where a {side}×{side} sudoku has {side}");
        (first.line.error(0, cause), ((rows.len() + side / 2) / side).max(1))
    } else if side == rows.len() && side > 4 && side < 25 {
        let error = first.line.error(0, format!("no box fits a {side}×{side} grid"));
        (error.advising("a grid without boxes needs {} latin", &[Setting::Rules]), 1)
    } else {
        (first.line.error(0, format!("a row of {} fits no sudoku", counted(side, "cell"))), 1)
    };
    if options.kind.is_none() && resembles_maze(&rows) {
        let hint = "if this is a maze, say {} maze, and give its symbols with {}";
        return vec![Err(error.advising(hint, &[Setting::Kind, Setting::Legend])); count];
    }
    vec![Err(error); count]
}

/// Whether some rows are drawn in as few symbols as a maze is.
fn resembles_maze(rows: &[GridRow]) -> bool {
    let cells = rows.iter().flat_map(|row| &row.cells.words);
    rows.len() > 1 && cells.map(|cell| cell.text).collect::<HashSet<_>>().len() <= 5
}

fn width(rows: &[GridRow]) -> usize {
    usual_width(rows.iter().map(|row| row.cells.words.len()))
}

/// The rows among the lines. Where `-` is the blank, a line of dashes may be a row of blanks.
fn rows(lines: &[GridLine], dashes_are_rows: bool) -> Vec<GridRow<'_>> {
    let plain = || lines.iter().filter(|line| !line.is_rule);
    let side = usual_width(plain().map(|line| line.width));
    let has_dash = |line: &GridLine| line.line.text.replace("-1", "").contains('-');
    let dashes_are_rows = dashes_are_rows && plain().any(has_dash);
    let (mut rows, mut below_rule) = (Vec::new(), false);
    for GridLine { line, is_rule, .. } in lines {
        let cells = line::cells(line::uncommented(&line.text));
        let blanks = || cells.words.len() == side && cells.words.iter().all(|c| c.text == "-");
        if *is_rule && !(dashes_are_rows && blanks()) {
            below_rule = true;
        } else {
            rows.push(GridRow { line, cells, below_rule: std::mem::take(&mut below_rule) });
        }
    }
    rows
}

/// Reads spaces as blanks in a square of digits and spaces.
fn space_blanks(rows: &mut [GridRow]) {
    let side = rows.len();
    let fits = |row: &GridRow| {
        row.line.text.len() == side
            && row.line.text.bytes().all(|b| b == b' ' || b.is_ascii_digit())
    };
    if rows.iter().all(fits) {
        for row in rows {
            row.cells.words = Token { text: &row.line.text, offset: 0 }.characters().collect();
        }
    }
}

/// Drops the empty columns and rows that a spreadsheet saves around and between grids.
fn drop_padding(rows: &mut Vec<GridRow>) {
    let is_empty = |row: &GridRow| row.cells.delimited && row.cells.filled().next().is_none();
    let empty_field_is_blank = rows.iter().any(|row| {
        let words = &row.cells.words;
        let filled = row.cells.filled().count();
        let mut inner = words.iter().skip_while(|word| word.text.is_empty()).take(filled);
        inner.any(|word| word.text.is_empty()) || (filled > 0 && filled < 4)
    });
    if !rows.iter().any(|row| row.cells.delimited) {
        return;
    } else if !empty_field_is_blank {
        rows.retain(|row| !is_empty(row));
        rows.iter_mut().for_each(|row| row.cells.words.retain(|word| !word.text.is_empty()));
        return;
    }
    let mut side = width(rows);
    let ends_empty =
        |row: &GridRow| row.cells.words.last().is_some_and(|word| word.text.is_empty());
    while side > rows.len().max(4) && rows.iter().all(ends_empty) {
        rows.iter_mut().for_each(|row| row.cells.words.truncate(side - 1));
        side -= 1;
    }
    if rows.len() > side && !rows.len().is_multiple_of(side) {
        let are_parted = (rows.len() + 1).is_multiple_of(side + 1)
            && rows.iter().skip(side).step_by(side + 1).all(is_empty);
        let mut is_between = (0..=side).map(|number| are_parted && number == side).cycle();
        rows.retain(|_| is_between.next() == Some(false));
        // With a clue in its first row, the grid is known to start there.
        if rows.len() > side && !is_empty(&rows[0]) && rows[side..].iter().all(is_empty) {
            rows.truncate(side);
        } else if !is_empty(&rows[rows.len() - 1]) && rows[..rows.len() - side].iter().all(is_empty)
        {
            rows.drain(..rows.len() - side);
        }
    }
}

fn grid(rows: &[GridRow], options: &ReadOptions) -> Result<Record> {
    let side = rows.len();
    if let Some(row) = rows.iter().find(|row| row.cells.words.len() != side) {
        let found = counted(row.cells.words.len(), "cell");
        let offset = row.cells.words.get(side).map_or(row.line.text.len(), |cell| cell.offset);
        return Err(row.line.error(offset, format!("this row has {found}, and the others {side}")));
    }
    let cells: Vec<_> =
        rows.iter().flat_map(|row| &row.cells.words).map(|cell| cell.text).collect();
    let values =
        symbols::values(&cells, side, options.symbols.as_ref()).map_err(|(error, at)| {
            let row = &rows[at / side];
            error.at(row.line.place(row.cells.words[at % side].offset))
        })?;
    let place = rows[0].line.place(0);
    let is_settled = options.box_shape.is_some() || options.is_boxless();
    let shape = if is_settled { Ok(None) } else { drawn_shape(rows) };
    let grid = shape.and_then(|shape| options.sudoku(shape, values, Rules::default()));
    Ok(record_of(grid.map_err(|error| error.at(place.clone()))?, place))
}

/// The shape that bars and rules give to the boxes, if they give one.
fn drawn_shape(rows: &[GridRow]) -> Result<Option<BoxShape>> {
    let side = rows.len();
    let pitch = |marks: &mut dyn Iterator<Item = usize>| {
        let mut marks: Vec<_> = marks.filter(|&mark| mark > 0 && mark < side).collect();
        marks.dedup();
        let pitch = *marks.first().filter(|&&pitch| pitch > 1 && side.is_multiple_of(pitch))?;
        marks.iter().copied().eq((pitch..side).step_by(pitch)).then_some(pitch)
    };
    let height = pitch(&mut (0..side).filter(|&at| rows[at].below_rule));
    let width = pitch(&mut rows[0].cells.bars.iter().copied());
    match (height, width) {
        (Some(height), Some(width)) if height * width != side => Err(Error::ambiguous(format!(
            "the rules draw boxes of {height}x{width} in a {side}×{side} grid"
        ))
        .advising("give the shape with {}", &[Setting::Box])),
        (Some(height), _) => BoxShape::new(height, side / height).map(Some),
        (None, Some(width)) => BoxShape::new(side / width, width).map(Some),
        (None, None) => Ok(None),
    }
}
