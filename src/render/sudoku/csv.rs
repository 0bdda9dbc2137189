//! A data set in CSV or Parquet: a puzzle in each row. One that was read keeps its own columns.

use std::borrow::Cow;
use std::collections::BTreeSet;

use crate::puzzle::{DataRow, Detail, Details, Entry, Error, Loss, Maze, Result, Setting, Status};
use crate::render::maze::line;
use crate::render::{Collection, Out};
use crate::table::{RowWriter, Target};

/// The rows that are seen before the columns are chosen. What only a later row has is a loss.
const LEAD: usize = 1024;
const ANSWER_COLUMNS: [&str; 2] = ["answer", "status"];

#[derive(Default)]
pub struct Csv {
    target: Target,
    lead: Vec<PuzzleRow>,
    columns: Option<Columns>,
    has_matches: bool,
}

#[derive(Default)]
struct PuzzleRow {
    original: Option<DataRow>,
    puzzle: String,
    solution: Option<String>,
    details: Details,
    answer: Option<(String, Status)>,
}

struct Columns {
    /// The first row of the data set whose rows are kept.
    kept: Option<DataRow>,
    solution: bool,
    details: BTreeSet<Detail>,
    answer: bool,
    writer: RowWriter,
}

pub fn parquet() -> Box<dyn Collection> {
    Box::new(Csv { target: Target::Parquet, ..Csv::default() })
}

impl Collection for Csv {
    fn add(&mut self, entry: &Entry, out: Out) -> Result<()> {
        let sum = entry.puzzle().as_subset_sum().zip(entry.answer());
        let is_used = self.columns.is_some() || !self.lead.is_empty();
        if std::mem::replace(&mut self.has_matches, sum.is_some()) || sum.is_some() && is_used {
            return Err(Error::new("the matching rows of a table need a file of their own")
                .advising("write each file on its own with {}", &[Setting::OutDir]));
        } else if let Some((sum, answer)) = sum {
            return crate::render::matches::table(sum, answer, self.target, out);
        }
        let answer = entry.answer.as_ref().map(|answer| {
            let route = answer.maze().filter(|_| answer.route().is_some()).map(maze_field);
            let solutions = answer.sudokus.iter().map(|grid| grid.line()).chain(route);
            let texts: Vec<_> = solutions.chain(answer.count().map(ToString::to_string)).collect();
            (texts.join(" "), answer.status())
        });
        let row = PuzzleRow {
            original: entry.record.data_row.clone(),
            puzzle: match entry.record.puzzle.as_maze() {
                Some(maze) => maze_field(maze),
                None => entry.puzzle().sudoku()?.line(),
            },
            solution: entry.record.stored.as_ref().map(|grid| grid.line()),
            details: entry.record.details.clone(),
            answer,
        };
        self.push(row, out)
    }

    fn drops(&self, entry: &Entry) -> Vec<Loss> {
        let Some(columns) = self.columns.as_ref().filter(|it| it.kept.is_none()) else {
            return Vec::new();
        };
        let late = entry.record.details.keys().filter(|detail| !columns.details.contains(detail));
        let solution =
            (entry.record.stored.is_some() && !columns.solution).then_some(Loss::Solution);
        late.copied().map(Loss::Detail).chain(solution).collect()
    }

    fn add_gap(&mut self, status: Status, row: Option<&DataRow>, out: Out) -> Result<bool> {
        let puzzle = status.placeholder().unwrap_or_default().to_owned();
        let (original, answer) = (row.cloned(), Some((String::new(), status)));
        self.push(PuzzleRow { original, puzzle, answer, ..PuzzleRow::default() }, out)?;
        Ok(true)
    }

    fn close(&mut self, out: Out) -> Result<()> {
        // A file of no bytes is an empty table in CSV, and damaged in Parquet.
        let needs_header = !self.lead.is_empty() || self.target == Target::Parquet;
        if self.columns.is_none() && needs_header && !self.has_matches {
            self.write_lead(out)?;
        }
        self.columns.take().map_or(Ok(()), |columns| columns.writer.close(out))
    }
}

impl Csv {
    fn push(&mut self, row: PuzzleRow, out: Out) -> Result<()> {
        if let Some(columns) = &mut self.columns {
            return columns.write(&row, out);
        }
        self.lead.push(row);
        if self.lead.len() == LEAD { self.write_lead(out) } else { Ok(()) }
    }

    fn write_lead(&mut self, out: Out) -> Result<()> {
        let columns = self.columns.insert(Columns::open(&self.lead, self.target, out)?);
        self.lead.drain(..).try_for_each(|row| columns.write(&row, out))
    }
}

/// A maze's rows joined, or on lines of their own if the joined rows would not tell their width.
fn maze_field(maze: &Maze) -> String {
    let joined = line::joined(maze);
    if maze.rows() == maze.cols() && line::holds_shape(maze) {
        return joined;
    }
    let rows = (0..maze.rows()).map(|row| &joined[row * maze.cols()..][..maze.cols()]);
    // At the end of a line a space may be lost, and a dot is floor too.
    Vec::from_iter(rows).join("\n").replace(' ', ".")
}

fn width(row: &DataRow) -> usize {
    row.header.as_ref().map_or(row.fields.len(), |names| names.len())
}

impl Columns {
    /// Chooses the columns that the first rows need, and writes their header.
    fn open(lead: &[PuzzleRow], target: Target, out: Out) -> Result<Self> {
        let read = || lead.iter().filter(|row| !row.is_gap());
        let first = read().chain(lead).next();
        let kept = first.and_then(|row| row.original.as_ref());
        let is_alike = |row: &PuzzleRow| {
            row.original.as_ref().map(|it| &it.header) == kept.map(|it| &it.header)
        };
        let kept = kept.filter(|_| read().all(is_alike));
        let solution = read().any(|row| row.solution.is_some());
        let details: BTreeSet<_> = read().flat_map(|row| row.details.keys().copied()).collect();
        let answer = first.is_some_and(|row| row.answer.is_some());
        let own = ["puzzle"].into_iter().chain(solution.then_some("solution"));
        let mut names: Vec<String> = match kept {
            Some(DataRow { header: Some(names), .. }) => names.to_vec(),
            Some(row) => (1..=width(row)).map(|number| number.to_string()).collect(),
            None => own.chain(details.iter().map(|detail| detail.key())).map(Into::into).collect(),
        };
        names.extend(ANSWER_COLUMNS.into_iter().filter(|_| answer).map(String::from));
        let mut writer = RowWriter::new(target, &names, kept)?;
        if kept.is_none_or(|row| row.header.is_some()) {
            writer.header(&names, out)?;
        }
        Ok(Self { kept: kept.cloned(), solution, details, answer, writer })
    }

    fn write(&mut self, row: &PuzzleRow, out: Out) -> Result<()> {
        let mut fields: Vec<Cow<str>> = Vec::new();
        let typed = row.original.as_ref().and_then(|original| original.typed.as_ref());
        let is_alike = |kept: &DataRow| {
            row.original.as_ref().is_some_and(|it| it.header == kept.header)
                && self.writer.takes(typed)
        };
        match &self.kept {
            Some(kept) if row.is_gap() || is_alike(kept) => {
                fields.extend(row.original.iter().flat_map(|it| &it.fields).map(Cow::from));
                // An empty field beyond the header, as qqwing writes, would push the answer aside.
                while self.answer && fields.len() > width(kept) && fields.last() == Some(&"".into())
                {
                    fields.pop();
                }
                fields.resize(fields.len().max(width(kept)), Cow::default());
            }
            Some(_) => {
                return Err(Error::new("this puzzle needs other columns than the rows above it")
                    .advising("write each file on its own with {}", &[Setting::OutDir]));
            }
            None => {
                fields.push(Cow::from(&row.puzzle));
                fields.extend(self.solution.then(|| row.solution.as_deref().unwrap_or("").into()));
                let text = |detail| row.details.get(detail).map_or("", String::as_str);
                fields.extend(self.details.iter().map(|detail| self.writer.as_text(text(detail))));
            }
        }
        if let Some((answer, status)) = row.answer.as_ref().filter(|_| self.answer) {
            fields.extend([answer.as_str(), status.name()].map(Cow::from));
        }
        self.writer.row(&fields, typed.filter(|&it| self.writer.takes(Some(it))), out)
    }
}

impl PuzzleRow {
    fn is_gap(&self) -> bool {
        Status::of_placeholder(&self.puzzle).is_some()
    }
}
