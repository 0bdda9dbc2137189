//! Gathering the lines of one grid or route, and giving a grid's to the readers of puzzles.

use super::line::{Class, classify, with_sudoku_apart};
use super::route;
use super::sentence::{Sentence, is_nothing};
use super::syntax::{is_number, labelled, unwrapped};
use crate::answers::frame::Frame;
use crate::format::{Sign, Source, detect};
use crate::input::PassedOver;
use crate::parse::sudoku::line;
use crate::parse::{Line, Lines, Parsed, ReadOptions};
use crate::puzzle::wording::quoted;
use crate::puzzle::{
    Cause, Cell, Claim, Detail, Entry, Error, Form, Kind, Maze, Place, Puzzle, Record, Shown,
    Statement, Status, Sudoku, Way,
};

/// How many lines one grid or route may have beyond what its puzzle needs, or if that is unknown.
/// A program may print short lines without end.
const SPARE_LINES: usize = 1 << 16;

/// What some lines say. They have only been looked at so far.
pub struct Piece {
    pub claims: Vec<Claim>,
    /// The number of lines up to its end.
    pub end: usize,
    pub passed_over: PassedOver,
}

impl Piece {
    pub fn of(claims: Vec<Claim>, end: usize) -> Self {
        Self { claims, end, passed_over: PassedOver::default() }
    }
}

/// The piece whose first line comes after `skip` others, and is of this class.
pub fn scan(
    lines: &mut Lines,
    skip: usize,
    class: Class,
    frame: &Frame,
    source: &Source,
    has_lines: bool,
) -> Piece {
    let mut next = |at: usize| {
        let line = lines.peek(at)?;
        Some((classify(line, frame, &source.options, has_lines), line.clone()))
    };
    let mut rows = match class {
        Class::Said(claim) => return route_from(*claim, skip, frame, &mut next),
        Class::Sudoku => Vec::from_iter(next(skip).map(|(_, line)| Line {
            text: with_sudoku_apart(unwrapped(&line.text).trim()),
            ..line
        })),
        _ => block(skip, frame, &mut next),
    };
    let end = skip + rows.len().max(1);
    let label = lines.peek(skip).map(|line| Sentence::of(labelled(&unwrapped(&line.text)).0));
    if let Some(maze) = frame.maze() {
        rows = cut_to(maze, rows);
    }
    let mut piece = Piece { end, ..read(rows, frame, &source.options) };
    if let Some(first) = piece.claims.first_mut() {
        add_statement(first, label.and_then(|label| label.statement(frame.form())));
    }
    piece
}

type Next<'a> = &'a mut dyn FnMut(usize) -> Option<(Class, Line)>;

/// A route goes on over the lines that hold one step each, or that follow a comma or an arrow.
fn route_from(mut claim: Claim, skip: usize, frame: &Frame, next: Next) -> Piece {
    let most = frame.size().map_or(0, |(rows, cols)| rows * cols) + SPARE_LINES;
    let is_step = |claim: &Claim| claim.ways().next().is_some_and(|way| way.len() == 1);
    let is_open = |line: &Line| line.text.trim_end().ends_with([',', '>', '→']);
    let mut last = (is_step(&claim), next(skip).is_some_and(|(_, line)| is_open(&line)));
    let mut end = skip + 1;
    while let (was_step, was_open) = last
        && (was_step || was_open)
        && end - skip < most
        && let Some((Class::Said(more), line)) = next(end)
        && (was_open || is_step(&more))
    {
        match (claim.statements.first_mut(), more.ways().next()) {
            (Some(Statement::Route(Way::Pairs(all))), Some(Way::Pairs(more))) => all.extend(more),
            (Some(Statement::Route(Way::Moves(all))), Some(Way::Moves(more))) => all.extend(more),
            _ => break,
        }
        let is_one_step = is_step(&more);
        // What is said beside one step is only about the route so far.
        if !is_one_step {
            claim.statements.extend(more.statements.into_iter().skip(1));
        }
        (last, end) = ((is_one_step, is_open(&line)), end + 1);
    }
    Piece::of(vec![claim], end)
}

/// The lines of one grid, without their labels. Empty lines and rulers part two grids, except
/// within brackets or before a grid has all its rows.
fn block(skip: usize, frame: &Frame, next: Next) -> Vec<Line> {
    let mut height = frame.size().map(|(rows, _)| rows);
    let most = height.map_or(SPARE_LINES, |height| 4 * height + SPARE_LINES / 16);
    let (mut lines, mut end, mut before_gap) = (Vec::<Line>::new(), 0, None);
    let (mut rows, mut depth, mut first_width) = (0, 0, 0);
    while let Some((class, mut line)) = next(skip + lines.len()).filter(|_| lines.len() < most) {
        // JSON that is indented has a line for each cell.
        let is_cell = depth > 0 && is_number(line.text.trim());
        let class = if is_cell { Class::Row { from: 0, has_cells: true } } else { class };
        let Class::Row { from, has_cells } = class else {
            let is_short = height.is_some_and(|height| rows < height) && lines.len() < end + 2;
            if !(matches!(class, Class::Gap | Class::Ruler) && (depth > 0 || is_short)) {
                break;
            }
            before_gap = before_gap.or(Some(end).filter(|_| depth == 0));
            lines.push(line);
            continue;
        };
        line.text = unwrapped(&line.text)[from..].to_owned();
        let (was_open, width) = (depth > 0, line.width());
        depth += line.text.matches(['[', '{']).count();
        depth = depth.saturating_sub(line.text.matches([']', '}']).count());
        if has_cells && rows == 0 {
            first_width = width;
            let is_sudoku = frame.form() != Some(Form::Route)
                && line.text.contains(|it| matches!(it, '4'..='9'));
            height = height.or(is_sudoku.then(|| line::cells(&line.text).words.len()));
        }
        rows += usize::from(has_cells);
        if let Some(before_gap) = before_gap.filter(|_| depth == 0 && Some(rows) > height) {
            end = before_gap;
            break;
        }
        let is_nested = line.text.contains("[[");
        let is_alone =
            rows == 1 && frame.maze().is_some_and(|maze| is_surely_joined(maze, &line.text));
        lines.push(line);
        end = lines.len();
        // Grids may follow each other with nothing between them.
        let mut is_row =
            |at| matches!(next(skip + end + at), Some((Class::Row { has_cells: true, .. }, _)));
        let is_whole = Some(rows) == height && before_gap.is_none() && width == first_width;
        if depth == 0 && (was_open || is_nested || is_alone || is_whole && (0..3).all(&mut is_row))
        {
            break;
        }
    }
    lines.truncate(end);
    lines
}

/// Whether a line is as long as all the rows of a maze, of which the last may have lost its spaces.
fn has_length_of(maze: &Maze, text: &str) -> bool {
    (maze.cells().len() - maze.cols() + 1..=maze.cells().len()).contains(&text.chars().count())
}

/// Whether a line is a whole maze, and could not be one row with its cells spread out.
fn is_surely_joined(maze: &Maze, text: &str) -> bool {
    let is_packed =
        text.contains('S') && text.contains("##") || text.bytes().all(|it| it.is_ascii_digit());
    is_packed && maze.rows() > 2 && has_length_of(maze, text)
}

/// The rows of a maze that is joined on one line, or that has lost the spaces at the ends of its rows.
fn cut_to(maze: &Maze, mut rows: Vec<Line>) -> Vec<Line> {
    let is_joined = rows.len() == 1;
    if let [joined] = &rows[..]
        && has_length_of(maze, &joined.text)
    {
        let cells = Vec::from_iter(joined.text.chars());
        let row = |cells: &[char]| Line { text: cells.iter().collect(), ..joined.clone() };
        rows = cells.chunks(maze.cols()).map(row).collect();
    }
    let is_packed = |row: &Line| {
        row.text.chars().count() <= maze.cols() && !row.text.contains(char::is_numeric)
    };
    if rows.len() == maze.rows() && rows.iter().all(is_packed) {
        for (row, cells) in rows.iter_mut().zip(maze.each_row()) {
            let lost = &cells[row.text.chars().count()..];
            // Only floor is written as a space, and a puzzle that was ragged itself has walls there.
            let is_floor = lost.iter().all(|&cell| cell != Cell::Wall) && !row.text.contains('.');
            row.text.extend(lost.iter().filter(|_| is_floor).map(|_| ' '));
            // A row of spaces would be taken for an empty line.
            if is_joined && is_floor {
                row.text = row.text.replace(' ', ".");
            }
        }
    }
    rows
}

fn read(rows: Vec<Line>, frame: &Frame, options: &ReadOptions) -> Piece {
    let mut options = options.clone();
    options.kind = frame.kind;
    let shape = frame.sudoku().map(Sudoku::shape).filter(|shape| !shape.is_default());
    options.box_shape = shape.or(options.box_shape);
    options.start = frame.maze().and_then(|maze| maze.start);
    options.usual_marks = route::marks(&rows);
    // The ends of a grid's header count from 0, whatever a route beside it does.
    options.origin = None;
    if let Some(maze) = frame.maze().filter(|_| options.legend.is_some() || options.invert) {
        // An answer in the 0/1/2/3 notation is read as that, whatever the puzzle's legend is.
        let plain =
            read_with(rows.clone(), ReadOptions { legend: None, invert: false, ..options.clone() });
        let has_walls = |grid: &Maze| grid.has_marks() && grid.has_walls_of(maze);
        if plain.claims.iter().filter_map(Claim::maze).any(has_walls) {
            return plain;
        }
    }
    read_with(rows, options)
}

fn read_with(rows: Vec<Line>, options: ReadOptions) -> Piece {
    let (first, source) =
        (rows.first().map(|row| row.place(0)), Source { options, ..Source::default() });
    let widths = Vec::from_iter(rows.iter().map(|row| (row.number, row.text.trim_end().len())));
    let mut lines = Lines::of_lines(rows);
    lines.skipped = source.skipped.clone();
    let signs =
        [Sign::Opening, Sign::Line, Sign::Brackets, Sign::Drawing, Sign::Labels, Sign::Shape];
    let format = detect::text(&mut lines, &source.options, &signs);
    let records = format.map_or_else(crate::parse::just, |format| source.text_as(format, lines));
    let is_empty =
        |it: &Parsed| matches!(it, Parsed::Bad(fault) if *fault.error.cause() == Cause::NoPuzzle);
    let records = crate::parse::one_by_one(records).filter(|parsed| !is_empty(parsed));
    let mut claims: Vec<_> = records.filter_map(claim_of).collect();
    // A line that is laid out as the rows are may be one too many, even if it counts like a label.
    let passed_over = source.skipped.take();
    let is_like_row = |(line, text): &&(u64, String)| {
        let own = widths.iter().find(|row| row.0 == *line).map(|row| row.1);
        let alike = widths.iter().filter(|row| Some(row.1) == own).count();
        text.starts_with(char::is_numeric)
            && 2 * alike > widths.len()
            && alike > 2
            && !text.contains(char::is_alphabetic)
    };
    if let Some((line, text)) = passed_over.first.iter().find(is_like_row) {
        let error =
            Error::ambiguous(format!("the grid has a row too many, or {} is none", quoted(text)));
        return Piece::of(vec![Claim::unreadable(error.at(Place::new(*line, text, 0)))], 0);
    }
    for claim in &mut claims {
        if let (Shown::Unreadable(error), Some(first)) = (&mut claim.shown, &first) {
            *error = error.clone().or_at(|| first.clone());
            claim.line = first.line;
        }
    }
    Piece { claims, end: 0, passed_over }
}

/// What a reader of puzzles has found, as an answer.
pub fn claim_of(parsed: Parsed) -> Option<Claim> {
    match parsed {
        Parsed::Record(record) => Some(of_record(*record)),
        Parsed::Solved(entry) => Some(Claim::from(*entry)),
        Parsed::Claim(claim) => Some(*claim),
        Parsed::Bad(fault) => Some(Claim::unreadable(fault.error)),
        Parsed::Nines(_) | Parsed::Warning(_) | Parsed::Pause => None,
    }
}

/// With what the remark on a sudoku's line states. tdoku puts a bare count there.
fn of_record(record: Record) -> Claim {
    let is_line =
        record.per_line && record.data_row.is_none() && record.puzzle.kind() == Kind::Sudoku;
    let remark = record.details.get(&Detail::Comment).filter(|_| is_line).map(|remark| {
        let is_count = record.place.excerpt.contains(&format!(":{remark}"));
        let count = remark.parse().ok().filter(|_| is_count).map(Statement::Count);
        let last = remark.rsplit([' ', ':', ',']).next().unwrap_or(remark);
        let is_answer = line::might_be_whole(last)
            || is_nothing(last)
            || Status::of_placeholder(last).is_some();
        match count.or_else(|| Sentence::of(remark).statement(Some(Form::Grids))) {
            Some(said) => said,
            // What stands in the place of a solution is an answer, however damaged.
            None if is_answer && record.stored.is_none() => Statement::Cell(remark.clone()),
            None => Statement::Unknown(format!("the remark {}", quoted(remark)), remark.clone()),
        }
    });
    let mut claim = Claim::from(Entry::from(record));
    add_statement(&mut claim, remark);
    claim
}

/// Beside a count or a denial, a grid with blanks is the puzzle that they are about.
fn add_statement(claim: &mut Claim, statement: Option<Statement>) {
    if let (Some(Statement::Count(_) | Statement::NoSolution), Shown::Sudokus(grids)) =
        (&statement, &mut claim.shown)
        && let Some(echo) = grids.pop_if(|grid| !grid.is_full())
    {
        claim.statements.push(Statement::Puzzle(Box::new(Puzzle::Sudoku(echo))));
    }
    claim.statements.extend(statement);
}
