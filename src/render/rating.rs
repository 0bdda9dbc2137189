//! A sudoku's rating as a line of JSON, or as a row of a table.

use serde::Serialize;
use serde_json::value::RawValue;

use crate::puzzle::record::Number;
use crate::puzzle::wording::json_line;
use crate::puzzle::{DataRow, Kind, Status, Sudoku};
use crate::table::{as_text, free_name};

/// The columns that a data set gains.
const COLUMNS: [&str; 5] = ["rating", "technique", "level", "clues", "status"];

/// What is written about one puzzle.
pub struct Line<'a> {
    pub source: &'a str,
    pub line: Option<u64>,
    pub name: Option<&'a str>,
    pub sudoku: Option<&'a Sudoku>,
    pub status: Status,
    pub grade: Option<Grade>,
    /// Why the puzzle has no rating.
    pub message: Option<&'a str>,
}

pub struct Grade {
    pub rating: String,
    pub technique: String,
    pub level: &'static str,
}

impl Grade {
    /// The rating as a detail of the puzzle. A printed page names the level too.
    pub fn detail(self, is_printed: bool) -> String {
        if is_printed { format!("{} ({})", self.level, self.rating) } else { self.rating }
    }
}

impl<'a> Line<'a> {
    /// The line for what could not be read as a sudoku.
    pub fn of_fault(source: &'a str, line: Option<u64>) -> Self {
        let (name, sudoku, grade, message) = (None, None, None, None);
        Self { source, line, name, sudoku, status: Status::Error, grade, message }
    }

    fn clues(&self) -> Option<usize> {
        Some(self.sudoku?.values().iter().filter(|&&value| value != 0).count())
    }
}

/// The fields that the manual promises, in their order.
#[derive(Serialize)]
struct Fields<'a> {
    source: &'a str,
    line: Option<u64>,
    kind: Kind,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    puzzle: Option<String>,
    status: Status,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<&'a str>,
    rating: Option<&'a RawValue>,
    technique: Option<&'a str>,
    level: Option<&'a str>,
    clues: Option<usize>,
}

pub fn json(said: &Line) -> String {
    let grade = said.grade.as_ref();
    json_line(&Fields {
        source: said.source,
        line: said.line,
        kind: Kind::Sudoku,
        name: said.name,
        puzzle: said.sudoku.map(Sudoku::line),
        status: said.status,
        message: said.message,
        rating: grade.and_then(|grade| serde_json::from_str(&grade.rating).ok()),
        technique: grade.map(|grade| &*grade.technique),
        level: grade.map(|grade| grade.level),
        clues: said.clues(),
    })
}

/// The rating and the number of clues, where the columns that are gained begin at `first`.
fn numbers_from(first: usize) -> impl Iterator<Item = (usize, Number)> {
    [(first, Number::Real), (first + 3, Number::Whole)].into_iter()
}

/// The row of a data set with the rating's columns added, or else a row of our own.
pub fn row(said: &Line, row: Option<DataRow>) -> DataRow {
    let grade = said.grade.as_ref().map(|it| [&*it.rating, &it.technique, it.level]);
    let [rating, technique, level] = grade.unwrap_or_default().map(String::from);
    let clues = said.clues().map(|clues| clues.to_string()).unwrap_or_default();
    let added = [rating, technique, level, clues, said.status.to_string()];
    let Some(mut row) = row else {
        let line = said.line.map(|line| line.to_string()).unwrap_or_default();
        let origin = [said.source, &line, said.name.unwrap_or("")].map(|it| as_text(it).into());
        let puzzle = said.sudoku.map(Sudoku::line).unwrap_or_default();
        let names = ["puzzle"].into_iter().chain(COLUMNS).chain(["source", "line", "name"]);
        let fields = [puzzle].into_iter().chain(added).chain(origin).collect();
        let header = Some(names.map(String::from).collect());
        let numbers = numbers_from(1).chain([(7, Number::Whole)]).collect();
        return DataRow { header, numbers, ..DataRow::of(fields) };
    };
    let width = row.header.as_ref().map_or(row.fields.len(), |header| header.len());
    row.fields.resize(row.fields.len().max(width), String::new());
    row.fields.splice(width..width, added);
    row.numbers.extend(numbers_from(width));
    row.header = row.header.map(|header| {
        let added = COLUMNS.map(|name| free_name(name, header.iter().map(String::as_str)));
        header.iter().cloned().chain(added).collect()
    });
    row
}
