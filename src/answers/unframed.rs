//! A text whose puzzles are not at hand, as in `diff`. If it is laid out as `solve` writes, it may hold
//! lists of any words, so it is cut into answers without passing over a line.

use super::exact::{self, is_gap};
use super::frame::Frame;
use super::loose::sentence::is_remark;
use super::open::Opened;
use super::reader::{Answers, Reply};
use super::text::Text;
use crate::format::Source;
use crate::input::Undecoded;
use crate::parse::sudoku::line::plain_run;
use crate::parse::{Line, Lines, Parsed, Stream};
use crate::puzzle::{
    Cell, Claim, Count, Error, Extent, Kind, Maze, RowsBuilder, Shown, Statement, Status,
};

/// How many lines of a paragraph show what it is.
const HEAD_LINES: usize = 64;

/// What a text holds, if `solve` could have written it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layout {
    /// Solved grids, verdicts and costs alone.
    Grids,
    /// Also rows of numbers, which may be a list or a puzzle.
    Numbers,
    /// Also rows of words.
    Words,
    /// `solve` has not written it.
    Foreign,
}

/// Goes through a whole text.
pub fn layout(lines: Lines, source: &Source) -> Layout {
    let (mut text, mut layout, mut has_remarks) = (Text::new(lines), Layout::Grids, false);
    text.is_after_gap = true;
    loop {
        text.taken();
        if skip_gaps(&mut text).is_none() {
            let is_foreign = text.failure.as_ref().is_some_and(Error::is_io)
                || has_remarks && layout < Layout::Words;
            return if is_foreign { Layout::Foreign } else { layout };
        } else if grid(&mut text).is_some() {
            while !plain_run(&mut text.lines).grids.is_empty() {}
            continue;
        }
        let head =
            (0..HEAD_LINES).map_while(|at| text.lines.peek(at).filter(|it| !is_gap(it)).cloned());
        let head: Vec<_> = head.collect();
        match (text.is_after_gap || is_count(&head), paragraph(head, source)) {
            (false, _) | (_, Some(Layout::Foreign)) => return Layout::Foreign,
            (true, Some(own)) => layout = layout.max(own),
            (true, None) => has_remarks = true,
        }
        text.skip_paragraph();
    }
}

fn is_count(lines: &[Line]) -> bool {
    lines.iter().all(|line| line.text.parse::<Count>().is_ok())
}

/// What a paragraph is that is none of our grids. One of remarks alone could stand in any text.
fn paragraph(head: Vec<Line>, source: &Source) -> Option<Layout> {
    let (is_single, is_remarks) = (head.len() == 1, head.iter().all(|line| is_remark(&line.text)));
    let Some(rows) = Option::<Vec<_>>::from_iter(head.iter().map(|it| exact::items(&it.text)))
    else {
        return (!is_remarks).then_some(Layout::Foreign);
    };
    if rows.iter().flatten().all(|word| word.parse::<f64>().is_ok() && word.len() < 16) {
        let has_blanks = rows.iter().any(|row| row.iter().filter(|word| *word == "0").count() > 1);
        return Some(if has_blanks { Layout::Foreign } else { Layout::Numbers });
    }
    let source = Source { options: source.options.clone(), ..Source::default() };
    let is_puzzle = |parsed| match parsed {
        Parsed::Record(record) => {
            record.puzzle.as_maze().map_or(!record.puzzle.kind().is_list(), is_no_list)
        }
        parsed => matches!(parsed, Parsed::Nines(_)),
    };
    if source.records_of_lines(Lines::of_lines(head.clone())).any(is_puzzle) {
        return Some(Layout::Foreign);
    }
    let mut loose = Answers::new(Opened::Text(Lines::of_lines(head)), Source::default(), None);
    let mut is_stated = false;
    while let Some(Reply { claim, .. }) = loose.next(&Frame::of_kind(None)) {
        let shows_grid =
            matches!(claim.shown, Shown::Sudokus(_)) || claim.maze().is_some_and(is_no_list);
        if shows_grid || claim.maze().is_none() && claim.ways().any(|way| way.len() > 1) {
            return Some(Layout::Foreign);
        }
        is_stated |= claim.shown == Shown::Nothing;
    }
    (!(is_remarks || is_single && is_stated)).then_some(Layout::Words)
}

/// Gives nothing at the end of the text.
fn skip_gaps(text: &mut Text) -> Option<()> {
    while text.is_at_gap() {
        text.skip(1);
        text.is_after_gap = true;
    }
    let is_left = text.lines.peek(0).is_some();
    text.skip(usize::from(!is_left));
    is_left.then_some(())
}

/// Takes a solved grid, a verdict or a cost, if that comes next.
fn grid(text: &mut Text) -> Option<Claim> {
    let Line { text: first, number, .. } = text.lines.peek(0)?;
    let is_cost = first.split_once('.').is_some_and(|(_, decimals)| decimals.len() > 3);
    let cost = first.parse().ok().filter(|_| is_cost).map(|cost| Statement::Cost(Some(cost)));
    let status = Status::of_placeholder(first).filter(|it| it.placeholder() == Some(first));
    let number = *number;
    let (claim, length) = if let Some(status) = status {
        (Claim::placeholder(number, status), 1)
    } else if let Some(cost) = cost {
        (Claim::stating(number, cost).of_kind(Kind::Maze), 1)
    } else if let Some((grid, length)) = exact::sudoku(&mut text.lines, 0) {
        (Claim::new(number, Shown::Sudokus(vec![grid])).of_kind(Kind::Sudoku), length)
    } else {
        let (maze, length) = exact::maze(&mut text.lines, 0, usize::MAX)?;
        // The rows of a short list may have the same digits, but has each once in a row.
        let is_whole =
            text.lines.peek(length).is_none_or(is_gap) && maze.each_row().any(repeats_a_cell);
        (Claim::new(number, Shown::Maze(maze)).of_kind(Kind::Maze), is_whole.then_some(length)?)
    };
    text.skip(length);
    Some(Claim { extent: Extent::Whole, ..claim })
}

/// A few short rows of such items as `#` and `.` may be a list.
fn is_no_list(maze: &Maze) -> bool {
    let is_large = maze.rows().min(maze.cols()) > 1 && maze.cells().len() > 5;
    maze.tolls.is_some() || is_large && maze.each_row().any(repeats_a_cell)
}

fn repeats_a_cell(row: &[Cell]) -> bool {
    row.len() > 4 || (1..row.len()).any(|at| row[..at].contains(&row[at]))
}

/// Every grid of a text, and every other run of lines as the words that it has.
pub fn read(lines: Lines<'_>) -> Stream<'_> {
    let mut text = Text::new(lines);
    Box::new(std::iter::from_fn(move || {
        text.taken();
        let run = plain_run(&mut text.lines);
        if !run.grids.is_empty() {
            return Some(Parsed::Nines(run));
        } else if skip_gaps(&mut text).is_none() {
            let undecoded =
                std::mem::take(&mut text.lines.undecoded).first().cloned().map(Undecoded::error);
            return text.failure.take().or(undecoded).map(Parsed::from);
        }
        Some(grid(&mut text).unwrap_or_else(|| words(&mut text)).into())
    }))
}

fn words(text: &mut Text) -> Claim {
    let (mut rows, first) =
        (RowsBuilder::default(), text.lines.peek(0).map_or(1, |line| line.number));
    let goes_on = |line: &Line| !is_gap(line) && exact::sudoku_line(&line.text).is_none();
    while text.lines.peek(0).is_some_and(goes_on) {
        text.take_with(|line| {
            let as_they_stand = || line.text.split_whitespace().map(Into::into).collect();
            let items = exact::items(&line.text).unwrap_or_else(as_they_stand);
            rows.push(items.into_iter(), line.number);
        });
    }
    let (rows, lines) = rows.finish();
    Claim { extent: Extent::Whole, ..Claim::new(first, Shown::Rows(rows, lines)) }
}
