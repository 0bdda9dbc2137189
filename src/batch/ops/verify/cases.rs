//! The case that each puzzle makes with its answer, however the two were joined.

use crate::answers::Frame;
use crate::batch::driver::run::Run;
use crate::batch::ops::verdicts::{Case, Label, Pages};
use crate::batch::options::Batch;
use crate::judge::{Finding, Question};
use crate::parse::Fault;
use crate::puzzle::wording::quoted;
use crate::puzzle::{Detail, Entry, Error, Record, Result, Setting, SolveOptions};

/// A puzzle that waits for its answer.
pub struct Asked {
    pub read: Result<Record, Box<Fault>>,
    /// Its number in the run, from 1.
    pub number: u64,
    pub is_taken: bool,
}

impl Asked {
    pub fn new(read: Result<Entry, Box<Fault>>, number: u64, is_taken: bool, run: &Run) -> Self {
        let mut read = read.map(|entry| entry.record);
        read.iter_mut().for_each(|record| record.apply(&run.batch.solving));
        Self { read, number, is_taken }
    }

    /// Its cells in the columns of `--id` and `--by`. A puzzle that cannot be read may lack them.
    pub fn id_and_group(&self, run: &Run) -> Result<[Option<String>; 2]> {
        let row = self.read.as_ref().map_or_else(|it| &it.data_row, |it| &it.data_row);
        let mut cells = row.iter().flat_map(|row| &row.fields);
        let mut cell = |column: &Option<String>| match column.as_ref().map(|it| (it, cells.next()))
        {
            Some((name, None)) if self.read.is_ok() => Err(Error::bad_option(format!(
                "the puzzles are not in a table with a column {}",
                quoted(name)
            ))),
            named => Ok(named.and_then(|(_, cell)| Some(cell?.trim().to_owned()))),
        };
        Ok([cell(&run.batch.judging.id)?, cell(&run.batch.judging.by)?])
    }
}

impl Question for Asked {
    fn frame(&self) -> Frame<'_> {
        self.read.as_ref().map_or_else(|fault| Frame::of_kind(fault.kind), Frame::of)
    }
}

/// Where the cases of one file of answers go.
pub struct Cases<'a, 'b> {
    pub run: &'a Run<'a>,
    /// The name of that file.
    pub source: &'a str,
    pub pages: &'a mut Pages<'b>,
}

impl Cases<'_, '_> {
    /// Whether a right grid on a line of its own is all that a plain puzzle asks for.
    pub fn take_plain_grids(&self) -> bool {
        let Batch { solving, judging, .. } = self.run.batch;
        *solving == SolveOptions::default() && judging.accepts_plain_grids()
    }

    /// Adds the case of a puzzle whose answer, if `case` has one, is on this line.
    pub fn add(
        &mut self,
        asked: Asked,
        line: u64,
        case: impl FnOnce(Record) -> Option<Case>,
    ) -> Result<()> {
        if !asked.is_taken {
            return Ok(());
        }
        let ([id, group], number) = (asked.id_and_group(self.run)?, asked.number);
        let mut label = Label { line, number: Some(number), id, group, ..Label::default() };
        let record = match asked.read {
            Ok(record) => record,
            Err(fault) => {
                return self.pages.add(label, Finding::trouble(&fault.error, self.source));
            }
        };
        label.name = record.details.get(&Detail::Name).cloned();
        let case = case(record).unwrap_or_else(|| {
            label.is_missing = true;
            let which = label.id.as_deref().map_or(number.to_string(), quoted);
            Finding::fail(format!("the answer to puzzle {which} is missing")).into()
        });
        self.pages.add(label, case)
    }
}

pub fn not_a_table(setting: Setting) -> Error {
    Error::bad_option(format!(
        "`{}` needs a table with a row for each puzzle's answer",
        setting.key()
    ))
    .advising("name its column of answers with {}", &[Setting::AnswerColumn])
}
