//! Queens as online judges give them: a lone `n`, or a board on which some queens already stand.
//!
//! ```text
//! text = [count] case+ [0]
//! case = n | [n] board
//! ```

use super::tokens::{self, Row, Token};
use super::{Line, Lines, Parsed, Stream, at_once};
use crate::puzzle::wording::{counted, quoted};
use crate::puzzle::{Error, Kind, Puzzle, Queens, Record, Result};

const QUEENS: [&str; 6] = ["Q", "q", "1", "♛", "♕", "👑"];
const EMPTY: [&str; 7] = [".", "_", "0", "-", "·", "□", ""];

pub fn read(mut lines: Lines<'_>) -> Stream<'_> {
    let skipped = lines.skipped.clone();
    at_once(lines.rest().map(|mut lines| {
        lines.retain(|line| {
            let is_remark = is_remark(&line.text);
            if is_remark {
                skipped.add(line.number, &line.text);
            }
            !(is_remark || line.is_blank())
        });
        puzzles(&lines)
    }))
}

fn is_remark(text: &str) -> bool {
    let is_frame = tokens::is_rule(text) && text.contains(['+', '=', '─']);
    is_frame || tokens::is_fence(text) || tokens::has_word(text, |_| false)
}

fn puzzles(lines: &[Line]) -> Vec<Parsed> {
    let (mut cases, mut rest) = (Vec::new(), lines);
    while let [first, below @ ..] = rest {
        let is_board = |line: &Line| size(line, lines).is_none();
        let board_below =
            below.first().filter(|line| is_board(line)).map(|it| cells(it).len() as u64);
        let (stated, board) = match size(first, lines) {
            Some(n) if board_below != Some(n) => (Some(n), &rest[..0]),
            Some(n) => (Some(n), below),
            None => (None, rest),
        };
        let side = board.first().map_or(0, |row| cells(row).len().max(1));
        let height = board.iter().take(side).take_while(|line| is_board(line)).count();
        cases.push(Case { line: first, stated, board: &board[..height] });
        rest = &rest[usize::from(stated.is_some()) + height..];
    }
    let is_lone = |case: &Case, n: usize| case.board.is_empty() && case.stated == Some(n as u64);
    let cases = match &cases[..] {
        [cases @ .., last] if !cases.is_empty() && is_lone(last, 0) => cases,
        [count, cases @ ..] if !cases.is_empty() && is_lone(count, cases.len()) => {
            if could_be_sizes(cases) {
                let cause = "this number could be the count of the puzzles below it, or a puzzle";
                let hint = "remove it if it is the count; otherwise end the list with a line `0`";
                let error = Error::ambiguous(cause).at(count.line.place(0));
                return vec![error.with_hint(hint).into()];
            }
            cases
        }
        cases => cases,
    };
    let fault = |error| Parsed::fault(error, Some(Kind::Queens), false);
    cases.iter().map(|case| case.record().map_or_else(fault, Parsed::from)).collect()
}

/// Whether the count of these cases is as likely the first of a rising list of sizes, as in
/// `4 6 8 10 12`. The sizes 2 and 3 have no solution, and so are asked for only in an unbroken list.
fn could_be_sizes(cases: &[Case]) -> bool {
    let count = cases.len() as u64;
    let below = cases.iter().map(|case| case.stated.filter(|_| case.board.is_empty()));
    let sizes = Vec::from_iter([Some(count)].into_iter().chain(below));
    let is_unbroken = sizes.last() == Some(&Some(2 * count));
    sizes.is_sorted_by(|a, b| a < b) && (count > 3 || count > 1 && is_unbroken)
}

/// The side that a line states, as `8`, `8 8` or `8x8`, unless it is a packed row of 0 and 1.
fn size(line: &Line, all: &[Line]) -> Option<u64> {
    let text = tokens::unpadded(&line.text);
    let is_row = text.len() > 2 && all.len() > 1 && text.chars().all(|it| "01 ,".contains(it));
    match tokens::header_numbers(text)?[..] {
        [n] | [n, _] if is_row || text.starts_with('0') && text != n.to_string() => None,
        [n] => Some(n),
        [rows, cols] => (rows == cols).then_some(rows),
        _ => None,
    }
}

fn cells(line: &Line) -> Vec<Token<'_>> {
    let row = Row::of(&line.text);
    if row.words.len() == 1 { row.packed().words } else { row.words }
}

struct Case<'a> {
    line: &'a Line,
    stated: Option<u64>,
    board: &'a [Line],
}

impl Case<'_> {
    fn record(&self) -> Result<Record> {
        let side = self.board.first().map(|row| cells(row).len() as u64);
        let queens = Queens::new(side.or(self.stated).unwrap_or(0), false);
        let mut queens = queens.map_err(|error| error.at(self.line.place(0)))?;
        let n = queens.n();
        for (row, line) in self.board.iter().enumerate() {
            let cells = cells(line);
            if cells.len() != n || n == 0 {
                let found = counted(cells.len(), "square");
                return Err(line.error(0, format!("this row has {found}, and the first has {n}")));
            }
            for (col, cell) in cells.iter().enumerate() {
                if QUEENS.contains(&cell.text) {
                    queens.placed[row] |= 1 << col;
                } else if !EMPTY.contains(&cell.text) {
                    let cause = format!("{} is no queen and no empty square", quoted(cell.text));
                    let hint = "a queen is `Q` or `1`, and an empty square is `.`, `_`, `-` or `0`";
                    return Err(line.error(cell.offset, cause).with_hint(hint));
                }
            }
        }
        let standing = queens.standing().count();
        if !self.board.is_empty() && self.board.len() != n {
            let rows = counted(self.board.len(), "row");
            return Err(self.line.error(0, format!("this board has {rows} of {n} squares")));
        } else if standing > n {
            let cause = format!("this board has {standing} queens on {}", counted(n, "row"));
            return Err(Error::new(cause).at(self.line.place(0)));
        }
        Ok(Record::new(Puzzle::Queens(queens), self.line.place(0)))
    }
}
