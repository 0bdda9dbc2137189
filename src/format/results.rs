//! Saved answers as puzzles again, so that they can be converted.

use crate::parse::Record;
use crate::puzzle::{
    Answer, Claim, Detail, Entry, Error, Item, Kind, Place, Puzzle, Queens, Rows, Shown, Status,
    Vocabulary,
};

/// A result's grids and boards as entries. Any other record stays as it is.
pub fn as_puzzles(record: Record) -> Vec<Record> {
    let Record::Claim(mut claim) = record else { return vec![record] };
    let entry = |puzzle| {
        let mut entry = Entry::new(puzzle, Place::new(claim.line, "", 0));
        Detail::Name.add(&mut entry.details, claim.name.as_deref().unwrap_or(""));
        entry
    };
    let entries: Vec<Entry> = match &mut claim.shown {
        Shown::Maze(maze, _) => vec![entry(Puzzle::Maze(maze.clone()))],
        Shown::Sudokus(grids) => {
            let record = |grid| Entry { is_record: true, ..entry(Puzzle::Sudoku(grid)) };
            grids.drain(..).map(record).collect()
        }
        Shown::Rows(rows, _) if claim.kind == Some(Kind::Queens) => Vec::from_iter(
            placements(rows)
                .map(|(puzzle, answer)| Entry { answer: Some(answer), ..entry(puzzle) }),
        ),
        Shown::Unreadable(error) => return vec![Record::fault(error.clone(), claim.kind, false)],
        _ => Vec::new(),
    };
    if entries.is_empty() {
        return vec![Record::Claim(claim)];
    }
    entries.into_iter().map(Record::from).collect()
}

fn placements(rows: &Rows) -> Option<(Puzzle, Answer)> {
    let side = rows.iter().next()?.len();
    let mut answer = Answer::new(Status::Solved, Vocabulary::Counting);
    for row in rows.iter() {
        let column = |item| match item {
            Item::Integer(col) if (0..side as i64).contains(&col) => Some(col as u32),
            _ => None,
        };
        let columns: Option<Vec<_>> = rows.items(row).into_iter().map(column).collect();
        answer.rows.push(&columns.filter(|columns| columns.len() == side)?);
    }
    let queens = Queens::new(side as u64, false).or_else(|_| Queens::new(side as u64, true));
    Some((Puzzle::Queens(queens.ok()?), answer))
}

pub fn no_puzzle(claim: &Claim) -> Error {
    let cause = match claim.status.and_then(Status::placeholder) {
        Some(line) => format!("`{line}` is an answer, not a puzzle"),
        None => "this result holds an answer, but no puzzle".to_owned(),
    };
    Error::new(cause).at(Place::new(claim.line, "", 0))
}
