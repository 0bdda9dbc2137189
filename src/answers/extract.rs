//! Finding the final answer of a long response, so that it is not judged by an earlier draft.

use super::frame::Frame;
use super::join;
use super::loose::list::{self, Until, no_answer};
use super::options::Extract;
use super::pieces::Pieces;
use crate::parse::{Line, Lines};
use crate::puzzle::{Cause, Claim, Error, Result, Shown, Statement};

const FENCE: &str = "```";

/// The last code block or the last tag. One that is never closed runs to the end of the response.
pub fn final_part<'a>(mut response: Lines<'a>, extract: &Extract) -> Result<Lines<'a>> {
    let first_line = response.peek(0).map_or(1, |line| line.number);
    let (text, start, end) = match extract {
        Extract::Last => return Ok(response),
        Extract::Fence => {
            let text = response.document()?;
            let opening = text.match_indices(FENCE).step_by(2).last();
            let start = opening.map(|(at, _)| after_language(&text, at + FENCE.len()));
            (text, start.ok_or_else(|| lacks("code block"))?, FENCE.to_owned())
        }
        Extract::Tag(name) => {
            let (text, name) = (response.document()?, name.to_ascii_lowercase());
            let (lower, tag) = (text.to_ascii_lowercase(), format!("<{name}"));
            let rest_of_tag = |(at, _): (usize, &str)| {
                let rest =
                    Some(&lower[at + tag.len()..]).filter(|it| it.starts_with(['>', ' ']))?;
                Some(at + tag.len() + rest.find('>')? + 1)
            };
            let start = lower.rmatch_indices(&tag).find_map(rest_of_tag);
            (text, start.ok_or_else(|| lacks(&format!("`<{name}>`")))?, format!("</{name}"))
        }
    };
    let (before, rest) = text.split_at(start);
    let length = rest.to_ascii_lowercase().find(&end).unwrap_or(rest.len());
    Ok(Lines::of_text(rest[..length].to_owned(), first_line + before.matches('\n').count() as u64))
}

/// The rest of a fence's line names a language, unless the block closes on that line.
fn after_language(text: &str, start: usize) -> usize {
    let line = text[start..].lines().next().unwrap_or("");
    let is_language = line.trim().chars().all(|symbol| symbol.is_ascii_lowercase());
    if is_language { start + line.len() } else { start }
}

fn lacks(what: &str) -> Error {
    Error::of(Cause::NoPuzzle, format!("the response has no {what}"))
}

/// The last answer of a response. What the prose around it says is not held against it.
pub fn last(pieces: &mut Pieces, frame: &Frame) -> Option<Claim> {
    let (text, options) = (&mut pieces.text, &pieces.source.options);
    let first = text.lines.peek(0)?.clone();
    let mut last = frame.is_list().then(|| list::read(text, frame, options, Until::LastRun));
    let area = frame.size().map_or(0, |(rows, cols)| rows * cols);
    while let Some(mut claim) = join::answer(pieces, frame, 1) {
        let (lines, _) = pieces.text.taken();
        claim.statements.retain(|said| match said {
            Statement::Count(_) | Statement::Found(_) => frame.counts,
            Statement::Length { .. } | Statement::Status(_) | Statement::Puzzle(_) => false,
            _ => true,
        });
        let states = claim.denies() || claim.count().is_some() || claim.has_cost();
        let is_attempt = match &claim.shown {
            Shown::Unreadable(_) => lines.is_none_or(|it| 2 * cells_in(&it, claim.line) >= area),
            Shown::Sudokus(_) | Shown::Maze(_) if last.is_none() => true,
            Shown::Sudokus(grids) => {
                grids.first().map(|it| it.values()) != frame.sudoku().map(|it| it.values())
            }
            Shown::Maze(grid) => grid.has_marks() || !claim.statements.is_empty(),
            _ => states || claim.ways().any(|way| way.len() > 1),
        };
        last = Some(claim).filter(|_| is_attempt).or(last);
    }
    pieces.text.passed_over = Default::default();
    Some(last.unwrap_or_else(|| Claim::unreadable(no_answer(&first))))
}

/// About how many cells the lines from a number on hold, up to the first that has none.
fn cells_in(lines: &[Line], first: u64) -> usize {
    let cells = |line: &Line| {
        line.text.matches(|it: char| it.is_ascii_digit() || "#*.".contains(it)).count()
    };
    lines.iter().filter(|line| line.number >= first).map(cells).take_while(|&n| n > 3).sum()
}
