//! Where one maze ends and the next begins, among rows that have no title between them.

use super::grid;
use super::header::{self, Case};
use super::legend::{Dialect, Meaning, WALL};
use super::notes::Notes;
use super::row::{StoredRow, height};
use super::split::Split;
use crate::parse::tokens::WALLS;
use crate::parse::{Line, Parsed};
use crate::puzzle::maze::may_be_joined;
use crate::puzzle::{Error, Maze, Position, Puzzle, Record, Result, Setting};

/// The mazes in some rows. `breaks` are the numbers of the rows that have a blank line above them.
pub fn mazes(rows: &[StoredRow], breaks: &[usize], notes: &Notes) -> Vec<Parsed> {
    // The ends that comments give are those of the first maze.
    let later = Notes { start: None, goals: Vec::new(), ..notes.clone() };
    let notes_of = |number: usize| if number == 0 { notes } else { &later };
    if are_joined(rows, notes) {
        let lines = rows.iter().flat_map(StoredRow::with_followers).enumerate();
        return lines.map(|(at, line)| found(grid::joined(&line, notes_of(at)), &line)).collect();
    }
    match header::cases(rows, notes) {
        Some(Ok(cases)) => (cases.iter().enumerate())
            .map(|(at, case)| found(sized(rows, case, notes_of(at)), &rows[case.first_line]))
            .collect(),
        Some(Err(error)) => vec![found(Err(error), &rows[0])],
        None => by_blank_lines(rows, breaks, [notes, &later]),
    }
}

/// A maze that begins with a row, or what is wrong with it.
pub fn found(record: Result<Record>, first: &StoredRow) -> Parsed {
    Parsed::of_maze(record, first.written().place(0))
}

/// Whether each line is a whole maze: it has the length of the shape that is given, or it has a
/// start of its own, or it stands alone and has more walls than one row has a use for.
fn are_joined(rows: &[StoredRow], notes: &Notes) -> bool {
    let survey = |row: &StoredRow| {
        let (split, line) = (Split::of_joined(row, notes), row.written());
        let (mut cells, mut walls, mut starts) = (0, 0, 0);
        for token in split.tokens(&line.text) {
            let meaning = notes.legend.meaning(token.text, split.dialect);
            cells += 1;
            walls += usize::from(meaning == Some(WALL));
            starts += usize::from(meaning == Some(Meaning::Start));
        }
        // Digits with spaces between them are a row of our own `grid`.
        let is_spaced = split.dialect == Dialect::Digits && cells < line.text.trim().len();
        (cells, !is_spaced && may_be_joined(cells, walls), starts)
    };
    match (notes.shape, height(rows)) {
        (Some(shape), _) => {
            let length = survey(&rows[0]).0;
            length > shape.cols && 2 * length > shape.rows.saturating_mul(shape.cols)
        }
        (None, 1) => survey(&rows[0]).1,
        (None, _) => {
            let has_start = |row: &StoredRow| !row.is_plain && survey(row).2 == 1;
            rows.len() > 1
                && rows.iter().take(2).all(has_start)
                && rows.iter().take(8).any(|it| survey(it).1)
        }
    }
}

fn sized(rows: &[StoredRow], case: &Case, notes: &Notes) -> Result<Record> {
    let mut record = grid::maze(&rows[case.rows.clone()], Some(case.cols), notes)?;
    if let (Some(ends), None, Puzzle::Maze(maze)) = (&case.ends, notes.start, &mut record.puzzle) {
        ends.place_in(maze, notes.options)?;
    }
    Ok(record)
}

/// The one maze that some rows hold, with or without a header.
fn one(rows: &[StoredRow], notes: &Notes) -> Result<Record> {
    match header::cases(rows, notes).transpose()?.as_deref() {
        Some([case]) => sized(rows, case, notes),
        _ => grid::maze(header::bare_rows(rows, notes)?, None, notes),
    }
}

/// Settles whether blank lines lie between mazes or within one.
fn by_blank_lines(
    rows: &[StoredRow],
    breaks: &[usize],
    [first, later]: [&Notes; 2],
) -> Vec<Parsed> {
    let parts = parts(rows, breaks);
    let as_one = |rows: &[StoredRow]| vec![found(one(rows, first), &rows[0])];
    if parts.len() == 1 || parts.iter().all(|part| height(part) == 1) {
        return as_one(rows);
    }
    let apart: Vec<_> = (parts.iter().enumerate())
        .map(|(at, part)| found(one(part, if at == 0 { first } else { later }), &part[0]))
        .collect();
    let mazes = || {
        apart.iter().filter_map(|parsed| match parsed {
            Parsed::Record(record) => record.puzzle.as_maze(),
            _ => None,
        })
    };
    let Some(model) = mazes().next() else { return apart };
    let is_marked = |maze: &Maze| maze.start.is_some() && !maze.goals.is_empty();
    let has_ends = |maze: &Maze| maze.known_endpoints().is_some();
    let is_walled = |maze: &Maze| maze.is_wall(Position::new(0, 0)) && has_ends(maze);
    let stands_alone = |maze: &Maze| maze.rows() > 1 && (is_marked(maze) || is_walled(maze));
    let are_alike = mazes().all(|maze| maze.rows() == model.rows() && has_ends(maze));
    let widths_differ = mazes().any(|maze| maze.cols() != model.cols());
    let has_only = |is_start| {
        mazes().any(|it| it.start.is_some() == is_start && it.goals.is_empty() == is_start)
    };
    let are_apart = mazes().all(stands_alone)
        || are_alike
        || widths_differ && mazes().all(|maze| maze.rows() > 1)
        || mazes().any(stands_alone) && mazes().all(|maze| maze.rows() > 2);
    // A start in one part and a goal in another are the ends of one maze.
    if are_apart && !(has_only(true) && has_only(false)) {
        return apart;
    }
    let has_spaces_for_floor = |row: &StoredRow| {
        let text = row.line.text.trim();
        text.contains(WALLS) && text.contains(' ') && !text.contains(['.', '-'])
    };
    let may_be_corridor = rows.iter().any(has_spaces_for_floor);
    if may_be_corridor && first.options.pad.is_some() {
        as_one(&with_empty_rows(rows))
    } else if may_be_corridor {
        let hint =
            "if it is a row that lost its spaces, give {} open; between mazes, put a `# title`";
        vec![found(Err(empty_line_in_doubt().advising(hint, &[Setting::Pad])), &parts[1][0])]
    } else if mazes().all(|maze| maze.rows() > 1 && has_ends(maze)) {
        vec![found(Err(empty_line_in_doubt()), &parts[1][0])]
    } else {
        as_one(rows)
    }
}

pub fn empty_line_in_doubt() -> Error {
    Error::ambiguous("the empty line above this row could lie within a maze or between two")
        .with_hint("remove it, fill it with floor, or put a `# title` above each maze")
}

/// The runs of rows between blank lines. A header belongs to the rows below it, blank line or none.
fn parts<'a>(rows: &'a [StoredRow], breaks: &[usize]) -> Vec<&'a [StoredRow]> {
    let is_header = |row: &StoredRow| {
        let is_short = |all: Vec<u64>| all.len() <= 2 && !row.is_plain || row.line.text.len() < 3;
        row.numbers().is_some_and(is_short)
    };
    let (mut parts, mut first) = (Vec::new(), 0);
    for &at in breaks.iter().filter(|&&at| at > 0 && at < rows.len()) {
        let above = &rows[first..at];
        if !(above.len() <= 3 && above.iter().all(is_header) && !is_header(&rows[at])) {
            parts.push(above);
            first = at;
        }
    }
    parts.push(&rows[first..]);
    parts
}

/// The same rows, with a row of no cells for each empty line between them.
fn with_empty_rows(rows: &[StoredRow]) -> Vec<StoredRow> {
    let mut all: Vec<StoredRow> = Vec::new();
    for row in rows {
        let next =
            all.last().map_or(row.line.number, |last| last.line.number + last.height() as u64);
        let empty = |number| StoredRow::new(Line { number, ..Line::default() });
        all.extend((next..row.line.number).take(100).map(empty));
        all.push(row.clone());
    }
    all
}
