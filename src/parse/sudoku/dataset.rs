//! Data sets: a sudoku in each row of a table, beside other columns.

use std::io::{Cursor, SeekFrom};
use std::sync::Arc;

use super::foreign;
use super::line::{self, is_rounded, is_whole, might_be_whole};
use super::runs;
use crate::parse::tokens::{self, Token};
use crate::parse::{Fault, Likeness, Line, Lines, Parsed, ReadOptions, Stream, grid_kind, just};
use crate::parse::{Needs, Nines};
use crate::puzzle::wording::{all_of, quoted};
use crate::puzzle::{
    DataRow, Detail, Error, Kind, Loss, Puzzle, Record, Result, Setting, Status, Sudoku,
};

const PUZZLE_NAMES: [&str; 8] =
    ["puzzle", "puzzles", "quiz", "quizzes", "question", "sudoku", "board", "grid"];
const SOLUTION_NAMES: [&str; 5] = ["solution", "solutions", "answer", "answers", "solved"];
/// Lines in which the first row of data is looked for.
const LEAD: usize = 32;

/// The first row of data, as the number of lines before it, and the delimiter that it uses.
fn first_row(lines: &mut Lines) -> Option<(usize, u8)> {
    (0..LEAD).find_map(|skip| {
        let text = &lines.peek(skip)?.text;
        let fields = text.split([',', ';', '\t', '|']).map(tokens::unpadded);
        let found =
            !text.starts_with('#') && fields.into_iter().any(|it| is_whole(it) || is_rounded(it));
        let around = |by: &u8| {
            let fields = text.split(char::from(*by));
            (fields.clone().map(tokens::unpadded).any(is_whole), fields.count())
        };
        found.then(|| (skip, b"|\t;,".iter().copied().max_by_key(around).unwrap_or(b',')))
    })
}

/// The line above the first row of data that names its columns.
fn header_above(lines: &mut Lines, row: usize, delimiter: u8) -> Option<usize> {
    let fields = |line: &Line| line.text.split(char::from(delimiter)).count();
    let columns = fields(lines.peek(row)?);
    (0..row).rfind(|&skip| {
        lines.peek(skip).is_some_and(|line| {
            let text = tokens::unpadded(&line.text);
            let mut names = text.split(char::from(delimiter)).map(tokens::unpadded);
            let is_known = PUZZLE_NAMES.contains(&text.to_lowercase().as_str());
            !text.starts_with('#')
                && text.contains(char::is_alphabetic)
                && !names.any(|name| might_be_whole(name) || Status::of_placeholder(name).is_some())
                && (is_known || (columns > 1 && text.contains(char::from(delimiter))))
        })
    })
}

/// A table with a row that is surely a sudoku.
pub fn recognise(lines: &mut Lines, options: &ReadOptions) -> Likeness {
    let has_lines = matches!(grid_kind::recognise_lines(lines, options), Likeness::Sure);
    // A grid without clues is sure only by the name of its column.
    let is_named = lines.peek(0).is_some_and(|line| line.text.starts_with("puzzle,"));
    Likeness::sure_if((has_lines || is_named) && is_table(lines, options))
}

/// A table whose rows are, taken together, sudokus.
pub fn recognise_shape(lines: &mut Lines, options: &ReadOptions) -> Likeness {
    if is_table(lines, options) {
        grid_kind::recognise_sudoku(lines, options)
    } else {
        Likeness::No
    }
}

/// Whether a text is a table of sudokus, rather than lines with remarks.
pub fn is_table(lines: &mut Lines, options: &ReadOptions) -> bool {
    let Some((row, delimiter)) = first_row(lines) else { return false };
    let has_fields = lines.peek(row).is_some_and(|line| line.text.contains(char::from(delimiter)));
    let asked = options.column.is_some() || options.answer_column.is_some() || options.keep_rows;
    let named = matches!(options.extension.as_str(), "csv" | "tsv");
    (has_fields && (asked || named)) || header_above(lines, row, delimiter).is_some()
}

pub fn read<'a>(mut lines: Lines<'a>, options: &ReadOptions) -> Stream<'a> {
    let Some((row, delimiter)) = first_row(&mut lines) else {
        return super::text::read(lines, options);
    };
    match DataSet::new(lines, row, delimiter, options) {
        Ok(table) => Box::new(table),
        Err(error) => just(error),
    }
}

struct DataSet<'a> {
    lines: Lines<'a>,
    options: ReadOptions,
    splitter: csv::Reader<Cursor<Vec<u8>>>,
    delimiter: u8,
    header: Option<Arc<[String]>>,
    puzzle: usize,
    solution: Option<usize>,

    details: Vec<(usize, Detail)>,
    /// The columns whose names say that they might state rules.
    doubtful: Vec<usize>,
    paused: bool,
    misses: runs::Misses,
}

impl<'a> DataSet<'a> {
    fn new(mut lines: Lines<'a>, row: usize, delimiter: u8, options: &ReadOptions) -> Result<Self> {
        let header_at = header_above(&mut lines, row, delimiter);
        let first = lines.peek(row).cloned().unwrap_or_default();
        let mut builder = csv::ReaderBuilder::new();
        builder.has_headers(false).flexible(true).delimiter(delimiter);
        let mut table = Self {
            lines,
            options: options.clone(),
            splitter: builder.from_reader(Cursor::default()),
            delimiter,
            header: None,
            puzzle: 0,
            solution: None,

            details: Vec::new(),
            doubtful: Vec::new(),
            paused: false,
            misses: Default::default(),
        };
        for skip in 0..header_at.map_or(row, |at| at + 1) {
            let Some(line) = table.lines.take()? else { break };
            if Some(skip) == header_at {
                table.header = Some(table.split(&line.text).into());
            } else if header_at.is_none()
                && line.text.split(char::from(delimiter)).any(might_be_whole)
            {
                table.lines.put_back(line);
                break;
            }
        }
        let fields = table.split(&first.text);
        if !fields.iter().any(|field| is_whole(field.trim()))
            && fields.iter().any(|field| is_rounded(field.trim()))
        {
            return Err(line::rounded_error().at(first.place(0)));
        }
        table.choose_columns(&fields).map_err(|error| error.at(first.place(0)))?;
        Ok(table)
    }

    fn split(&mut self, text: &str) -> Vec<String> {
        let mut record = csv::StringRecord::new();
        *self.splitter.get_mut() = Cursor::new(text.into());
        let rewound = self.splitter.seek_raw(SeekFrom::Start(0), csv::Position::new());
        // Reading valid text from memory, with rows of any length, cannot fail.
        rewound.and_then(|()| self.splitter.read_record(&mut record)).ok();
        match record.get(0) {
            // Some exports put one pair of quotes around each whole row.
            Some(row) if record.len() == 1 && row.contains(char::from(self.delimiter)) => {
                row.split(char::from(self.delimiter)).map(str::to_owned).collect()
            }
            _ => record.iter().map(str::to_owned).collect(),
        }
    }

    fn choose_columns(&mut self, first: &[String]) -> Result<()> {
        let names: Vec<_> = self.header.iter().flat_map(|names| names.iter()).collect();
        let names: Vec<_> = names.iter().map(|name| name.trim().to_lowercase()).collect();
        let chosen = |name: &Option<String>| {
            let Some(name) = name else { return Ok(None) };
            let numbered = name.parse().ok().filter(|number| (1..=first.len()).contains(number));
            let named = names.iter().position(|known| *known == name.trim().to_lowercase());
            let mut known: Vec<_> = names.iter().map(String::as_str).collect();
            known.push("its number");
            let column = named.or(numbered.map(|number: usize| number - 1));
            column.map(Some).ok_or_else(|| Error::unknown("column", name, &known))
        };
        let (puzzle, solution) =
            (chosen(&self.options.column)?, chosen(&self.options.answer_column)?);
        let is_named = |column: usize, known: &[&str]| {
            names.get(column).is_some_and(|name| known.contains(&name.as_str()))
        };
        let longest = first.iter().map(|field| field.trim().len()).filter(|&n| n > 60).min();
        let is_doubtful = |&column: &usize| foreign::may_state_rule(&names[column]);
        let doubtful: Vec<_> = (0..names.len()).filter(is_doubtful).collect();
        let is_detail =
            |column: usize| names.get(column).and_then(|name| Detail::of_key(name)).is_some();
        let has_puzzle_name = (0..names.len()).any(|column| is_named(column, &PUZZLE_NAMES));
        let grids: Vec<_> = (0..first.len())
            .filter(|column| {
                !(has_puzzle_name && (is_detail(*column) || doubtful.contains(column)))
            })
            .filter(|&column| {
                let field = first[column].trim();
                (is_whole(field) && (field.len() > 16 || longest.is_none()))
                    || (field.len() > 60 && might_be_whole(field) && !field.contains(' '))
            })
            .collect();
        let is_full = |column: usize| self.grid(&first[column]).is_ok_and(|grid| grid.is_full());
        let is_solution = |column: usize| {
            is_named(column, &SOLUTION_NAMES)
                || (is_full(column) && !is_named(column, &PUZZLE_NAMES))
        };
        let only = |columns: Vec<usize>, what: &str, option| match columns[..] {
            [] | [_] => Ok(columns.first().copied()),
            _ => {
                let name = |&column: &usize| {
                    names.get(column).map_or((column + 1).to_string(), |name| quoted(name))
                };
                let names: Vec<_> = columns.iter().map(name).collect();
                Err(Error::new(format!("columns {} could each hold the {what}", all_of(&names)))
                    .advising("choose one with {}", option))
            }
        };
        let others = |taken| grids.iter().copied().filter(move |&column| Some(column) != taken);
        let puzzle = match puzzle {
            Some(column) => column,
            None => only(
                others(solution).filter(|&c| !is_solution(c)).collect(),
                "puzzle",
                &[Setting::Column],
            )?
            .or(others(solution).next())
            .unwrap_or(0),
        };
        let named = (0..names.len()).filter(|&c| is_named(c, &SOLUTION_NAMES) && c != puzzle);
        let mut candidates: Vec<_> = others(Some(puzzle)).filter(|&c| is_solution(c)).collect();
        if candidates.is_empty() {
            let holds_no_count =
                |&c: &usize| first.get(c).is_none_or(|field| field.trim().parse::<u32>().is_err());
            candidates.extend(named.filter(holds_no_count).take(1));
        }
        // A table that `solve` wrote has its own answers last, beside any that were stored.
        let status = match names.iter().rposition(|name| name == "status") {
            Some(at) => Some(at).filter(|&at| at > 0 && names[at - 1] == "answer"),
            None => Some(first.len() - 1)
                .filter(|&at| at > 1 && names.is_empty() && Status::of_name(&first[at]).is_some()),
        };
        self.solution = match (solution, status) {
            (Some(column), _) => Some(column),
            (None, Some(status)) => Some(status - 1),
            (None, None) => only(candidates, "solution", &[Setting::AnswerColumn])?,
        };
        self.puzzle = puzzle;
        self.doubtful = doubtful.into_iter().filter(|&column| column != puzzle).collect();
        let details = names.iter().enumerate();
        self.details = details.filter_map(|(at, name)| Some((at, Detail::of_key(name)?))).collect();
        Ok(())
    }

    fn grid(&self, field: &str) -> Result<Sudoku, (Error, usize)> {
        line::from_word(Token { text: field.trim(), offset: 0 }, &self.options)
    }

    /// Joins the lines of a quoted field. One that holds a puzzle is a row whatever the quotes say.
    fn complete(&mut self, line: &mut Line) -> Result<()> {
        let mut quotes = line.text.matches('"').count();
        for _ in 0..1000 {
            let is_row = |next: &Line| next.text.split([',', ';', '\t', '|', '"']).any(is_whole);
            if quotes.is_multiple_of(2) || self.lines.peek(0).is_none_or(is_row) {
                break;
            }
            let next = self.lines.take()?.unwrap_or_default();
            quotes += next.text.matches('"').count();
            line.text.extend(["\n", &next.text]);
        }
        Ok(())
    }

    fn record(&self, line: &Line, fields: &[String]) -> Result<Record> {
        let field = |column: usize| fields.get(column).map_or("", |field| field.trim());
        let grid = |column| {
            let start = || line.text.find(field(column)).unwrap_or(0);
            self.grid(field(column)).map_err(|(error, at)| error.at(line.place(start() + at)))
        };
        for (&column, names) in self.doubtful.iter().zip(self.header.iter().cycle()) {
            foreign::refuse_stated(
                names[column].trim(),
                &foreign::value_of(field(column)),
                &self.options,
            )
            .map_err(|error| error.at(line.place(0)))?;
        }
        let solution = self.solution.map_or("", field);
        if is_cut_short(field(self.puzzle))
            && (field(self.puzzle).len() < 81 || is_cut_short(solution))
        {
            return Err(line::rounded_error().at(line.place(0)));
        }
        let has_lost_zeros = (66..81).contains(&field(self.puzzle).len())
            && field(self.puzzle).bytes().all(|byte| byte.is_ascii_digit())
            && !field(self.puzzle).starts_with('0');
        let clues = grid(self.puzzle).map_err(|error| match has_lost_zeros {
            true => error.with_hint("a spreadsheet may have dropped the zeros at its start"),
            false => error,
        })?;
        let mut record = Record::new(Puzzle::Sudoku(clues), line.place(0));
        record.per_line = true;
        let stored = self.solution.filter(|&column| field(column).len() >= 16);
        // An answer may also be a count, several grids, or a word on why there is none.
        let is_grid = |&column: &usize| {
            let is_counted = field(column).len() != field(self.puzzle).len()
                && Status::of_name(field(column + 1)).is_some();
            !field(column).contains(' ') && !is_counted
        };
        record.stored = stored.filter(is_grid).map(grid).transpose()?;
        for &(column, detail) in &self.details {
            // The apostrophe that keeps a spreadsheet from running the text is no part of it.
            let guarded = field(column)
                .strip_prefix('\'')
                .filter(|text| text.starts_with(['=', '+', '-', '@']));
            detail.add(&mut record.details, guarded.unwrap_or(field(column)));
        }
        let filled = fields.iter().filter(|field| !field.trim().is_empty()).count();
        if filled > 1 + record.details.len() + usize::from(record.stored.is_some()) {
            record.unread.push(Loss::unread("other columns"));
        }
        Ok(record)
    }

    fn run(&mut self) -> Option<Nines> {
        let ReadOptions { needs, keep_rows, box_shape, .. } = self.options;
        let is_plain = needs != Needs::All
            && !keep_rows
            && box_shape.is_none()
            && self.options.leaves_plain()
            && self.doubtful.is_empty()
            && self.details.iter().all(|&(_, detail)| detail != Detail::Name);
        let columns = (self.puzzle, self.solution);
        is_plain.then(|| {
            runs::rows(
                &mut self.lines,
                &mut self.misses,
                self.delimiter,
                columns,
                needs == Needs::Solutions,
            )
        })?
    }

    fn parsed(&mut self, line: &Line) -> Parsed {
        let fields = self.split(&line.text);

        let record = self.record(line, &fields);
        let data_row = self.options.keep_rows.then(|| DataRow {
            header: self.header.clone(),
            delimiter: self.delimiter,
            fields,
        });
        match record {
            Ok(record) => Record { data_row, ..record }.into(),
            Err(error) => Parsed::Bad(Box::new(Fault {
                error,
                kind: Some(Kind::Sudoku),
                per_line: true,
                data_row,
                answer: None,
            })),
        }
    }
}

/// Whether a field is a long number of which a spreadsheet has kept only the first digits.
fn is_cut_short(field: &str) -> bool {
    let digits = field.trim_end_matches('0');
    field.len() > 64
        && digits.len() <= 17
        && !digits.starts_with('0')
        && digits.parse::<u64>().is_ok()
}

impl Iterator for DataSet<'_> {
    type Item = Parsed;

    fn next(&mut self) -> Option<Parsed> {
        let fault = |error| Parsed::fault(error, Some(Kind::Sudoku), true);
        loop {
            if let Some(run) = self.run() {
                return Some(Parsed::Nines(run));
            } else if self.lines.would_wait() && !std::mem::replace(&mut self.paused, true) {
                return Some(Parsed::Pause);
            }
            self.paused = false;
            let mut line = match self.lines.take() {
                Ok(line) => line?,
                Err(error) => return Some(fault(error)),
            };
            let text = tokens::unpadded(&line.text);
            let is_comment = text.starts_with('#')
                && (self.puzzle == 0 || !text.contains(char::from(self.delimiter)));
            // qqwing ends a timed table with a sentence.
            let is_summary =
                text.ends_with("seconds.") && !text.contains(char::from(self.delimiter));
            let is_header = |names: &Arc<[String]>| {
                names.first().is_some_and(|first| text.starts_with(first.as_str()))
                    && names.join(&char::from(self.delimiter).to_string()) == line.text
            };
            if text.is_empty()
                || is_comment
                || is_summary
                || self.header.as_ref().is_some_and(is_header)
            {
                continue;
            }
            return Some(self.complete(&mut line).map_or_else(fault, |()| self.parsed(&line)));
        }
    }
}
