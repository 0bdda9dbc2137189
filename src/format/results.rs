//! Saved answers as puzzles again, so that they can be converted.

use crate::parse::Parsed;
use crate::puzzle::{
    Answer, Claim, Detail, Entry, Error, Item, Kind, Loss, Place, Puzzle, Queens, Record, Rows,
    Shown, Status, Vocabulary,
};

/// A result's grids and boards as puzzles. Anything else stays as it is.
pub fn as_puzzles(parsed: Parsed) -> Vec<Parsed> {
    let Parsed::Claim(claim) = parsed else { return vec![parsed] };
    let record = |puzzle| {
        let mut record = Record::new(puzzle, Place::new(claim.line, "", 0));
        Detail::Name.add(&mut record.details, claim.name.as_deref().unwrap_or(""));
        record.unread.extend(claim.count().map(|_| Loss::Count));
        let is_multiple = claim.status() == Some(Status::Multiple);
        record.unread.extend(is_multiple.then(|| Loss::unread("status `multiple`")));
        record
    };
    let line =
        |grid: &_| Record { per_line: true, ..record(Puzzle::Sudoku(Clone::clone(grid))) }.into();
    let solved = |(puzzle, answer)| {
        Parsed::Solved(Entry { record: record(puzzle), answer: Some(answer) }.into())
    };
    let puzzles = match &claim.shown {
        Shown::Maze(maze) => vec![record(Puzzle::Maze(maze.clone())).into()],
        Shown::Sudokus(grids) => grids.iter().map(line).collect(),
        Shown::Rows(rows, _) if claim.kind == Some(Kind::Queens) => {
            Vec::from_iter(placements(rows).map(solved))
        }
        Shown::Unreadable(error) => vec![Parsed::fault(error.clone(), claim.kind, false)],
        _ => Vec::new(),
    };
    if puzzles.is_empty() { vec![Parsed::Claim(claim)] } else { puzzles }
}

fn placements(rows: &Rows) -> Option<(Puzzle, Answer)> {
    let side = rows.iter().next()?.len();
    let mut answer = Answer::new(Status::Solved, Vocabulary::Counting);
    for row in rows.iter() {
        let column = |item| match item {
            Item::Integer(col) if (0..side as i64).contains(&col) => Some(col as u32),
            _ => None,
        };
        let columns: Option<Vec<_>> = rows.items(&row).into_iter().map(column).collect();
        answer.rows.push(&columns.filter(|columns| columns.len() == side)?);
    }
    let queens = Queens::new(side as u64, false).or_else(|_| Queens::new(side as u64, true));
    Some((Puzzle::Queens(queens.ok()?), answer))
}

pub fn no_puzzle(claim: &Claim) -> Error {
    let cause = match claim.status().and_then(Status::placeholder) {
        Some(line) => format!("`{line}` is an answer, not a puzzle"),
        None => "this result holds an answer, but no puzzle".to_owned(),
    };
    Error::new(cause).at(Place::new(claim.line, "", 0))
}
