//! JSON results: one object a line. The solutions come before the status, which is known last.

use std::io;

use super::Out;
use super::rows::push_number;
use crate::puzzle::wording::json_string;
use crate::puzzle::{
    Cell, Detail, Form, Kind, Lattice, Maze, Nine, Outcome, Position, Record, Setting,
    SolveOptions, Status,
};

fn origin(source: &str, line: Option<u64>, kind: Option<Kind>, name: Option<&str>) -> String {
    let mut text = format!("{{\"source\":{},\"line\":{}", json_string(source), line.unwrap_or(1));
    text.extend(kind.map(|kind| format!(",\"kind\":\"{kind}\"")));
    text.extend(name.map(|name| format!(",\"name\":{}", json_string(name))));
    text
}

fn lists(record: &Record) -> bool {
    let kind = record.puzzle.kind();
    kind.form() != Form::Route && record.options.most_listed(kind) > 0
}

/// Everything before the first solution.
pub(super) fn head(record: &Record, source: &str) -> Vec<u8> {
    let name = record.details.get(&Detail::Name).map(String::as_str);
    let mut text = origin(source, Some(record.place.line), Some(record.puzzle.kind()), name);
    let shape = record.puzzle.as_sudoku().map(|grid| grid.shape()).filter(|it| !it.is_default());
    text.extend(shape.map(|shape| format!(",\"box\":\"{shape}\"")));
    let part = record.options.part.filter(|_| record.puzzle.kind().takes(Setting::Part));
    text.extend(part.map(|part| format!(",\"part\":\"{part}\"")));
    text += if lists(record) { ",\"solutions\":[" } else { "" };
    text.into_bytes()
}

/// Everything after the last solution.
pub(super) fn tail(record: &Record, outcome: &Outcome, out: Out) -> io::Result<()> {
    out.write_all(if lists(record) { b"]" } else { b"" })?;
    verdict(outcome.status, outcome.message.as_deref(), out)?;
    outcome.count.iter().try_for_each(|count| write!(out, ",\"count\":\"{count}\""))?;
    let maze = outcome.marked.as_deref().unwrap_or(&record.puzzle).as_maze();
    if let Some(maze) = maze.filter(|_| !outcome.status.is_trouble()) {
        maze_fields(maze, outcome, &record.options, out)?;
    }
    out.write_all(b"}\n")
}

/// Writes the results of classic 9×9 sudokus without an allocation for each.
pub struct Plain(String);

impl Plain {
    pub fn new(source: &str) -> Self {
        Self(format!("{{\"source\":{},\"line\":", json_string(source)))
    }

    #[inline]
    pub fn push(&self, line: u64, solution: &Nine, status: Status, text: &mut Vec<u8>) {
        text.extend_from_slice(self.0.as_bytes());
        push_number(line as usize, text);
        text.extend_from_slice(br#","kind":"sudoku","solutions":[""#);
        text.extend_from_slice(&solution.map(|value| b'0' + value));
        [r#""],"status":""#, status.name(), "\"}\n"]
            .iter()
            .for_each(|it| text.extend_from_slice(it.as_bytes()));
    }
}

/// What is known about a puzzle that has no answer to show.
pub struct Gap<'a> {
    pub source: &'a str,
    pub line: Option<u64>,
    pub kind: Option<Kind>,
    pub name: Option<&'a str>,
    pub status: Status,
    pub message: Option<&'a str>,
}

pub fn gap(gap: &Gap, out: Out) -> io::Result<()> {
    out.write_all(origin(gap.source, gap.line, gap.kind, gap.name).as_bytes())?;
    verdict(gap.status, gap.message, out)?;
    out.write_all(b"}\n")
}

fn verdict(status: Status, message: Option<&str>, out: Out) -> io::Result<()> {
    write!(out, ",\"status\":\"{status}\"")?;
    message.iter().try_for_each(|message| write!(out, ",\"message\":{}", json_string(message)))
}

/// A scenario goes without its grid, which would be the whole map again for each.
fn maze_fields(maze: &Maze, outcome: &Outcome, options: &SolveOptions, out: Out) -> io::Result<()> {
    write!(out, ",\"rows\":{},\"cols\":{}", maze.rows(), maze.cols())?;
    if let Ok(ends) = maze.endpoints_under(options) {
        write!(out, ",\"start\":[{}],\"goals\":", ends.start)?;
        positions(ends.goals.into_iter(), out)?;
    }
    if !maze.is_scenario {
        write!(out, ",\"order\":\"{}\",\"grid\":[", outcome.order)?;
        let mut digits = Vec::new();
        for (number, row) in maze.each_row().enumerate() {
            digits.clear();
            digits.extend(if number == 0 { "\"" } else { ",\"" }.bytes());
            digits.extend(row.iter().map(|cell| cell.digit()));
            digits.push(b'"');
            out.write_all(&digits)?;
        }
        out.write_all(b"]")?;
    }
    out.write_all(b",\"path\":")?;
    let path = || outcome.route.iter().flat_map(|route| route.positions());
    positions(path(), out)?;
    let or_null = |number: Option<usize>| number.map_or("null".into(), |n| n.to_string());
    let moves = or_null(outcome.route.as_ref().map(|route| route.moves()));
    write!(out, ",\"moves\":{moves}")?;
    if !maze.is_scenario {
        write!(out, ",\"dead_ends\":{}", maze.count(Cell::DeadEnd))?;
    }
    if maze.is_weighted(options) {
        let cost = outcome.route.as_ref().and_then(|route| route.cost());
        write!(out, ",\"cost\":{}", cost.map_or("null".into(), |cost| format!("\"{cost}\"")))?;
    }
    if maze.thin_walls {
        let cells = path().filter_map(Lattice::cell_at).count();
        let steps = outcome.route.is_some().then(|| cells.saturating_sub(1));
        write!(out, ",\"cell_moves\":{}", or_null(steps))?;
    }
    Ok(())
}

fn positions(all: impl Iterator<Item = Position>, out: Out) -> io::Result<()> {
    let mut text = vec![b'['];
    for (number, at) in all.enumerate() {
        text.extend(if number == 0 { "[" } else { ",[" }.bytes());
        push_number(at.row, &mut text);
        text.push(b',');
        push_number(at.col, &mut text);
        text.push(b']');
        if text.len() > 1 << 14 {
            out.write_all(&std::mem::take(&mut text))?;
        }
    }
    text.push(b']');
    out.write_all(&text)
}
