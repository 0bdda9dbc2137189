//! The reports of `check`, `diff`, `verify` and `grade`, from one stream of verdicts.

mod class;
mod csv;
mod form;
mod github;
mod json;
mod junit;
mod markdown;
mod score;
mod shrunk;
mod tally;
mod text;
mod told;

use std::collections::BTreeSet;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};

pub use form::Judging;
pub use score::Scoring;
pub use shrunk::Repeat;

use super::terminal::Terminal;
use super::values::{Result, hinted};
use form::{Ended, Form, note_unchecked};
use puzzlekit::batch::{Batch, Judged, Notice, OutputFile, Report, Severity};
use puzzlekit::{Error, PassedOver, Pattern};
use score::Score;
use tally::Tally;
use told::Told;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Style {
    /// For people
    Text,
    /// One object a line for each puzzle
    #[value(alias = "jsonl")]
    Json,
    /// XML for GitLab, Jenkins and others
    Junit,
    /// Annotations and a step summary for GitHub Actions
    Github,
    /// Totals and a table, for a pull request
    #[value(alias = "md")]
    Markdown,
    /// A row for each puzzle, for a spreadsheet
    Csv,
}

impl Style {
    fn of_extension(path: &Path) -> Self {
        match path.extension().map(|it| it.to_string_lossy().to_lowercase()).as_deref() {
            Some("json" | "jsonl" | "ndjson") => Self::Json,
            Some("xml") => Self::Junit,
            Some("md") => Self::Markdown,
            Some("csv") => Self::Csv,
            _ => Self::Text,
        }
    }

    fn form(self, subject: Judging, colour: bool, batch: &Batch) -> Box<dyn Form> {
        match self {
            Self::Text | Self::Csv if subject == Judging::Class => {
                Box::new(class::Ranking::new(self == Self::Csv))
            }
            Self::Text => Box::new(text::Text::new(subject, colour)),
            Self::Json => Box::new(json::Json { subject }),
            Self::Junit => Box::new(junit::Junit::new(subject)),
            Self::Github => Box::new(github::Github::new(subject)),
            Self::Markdown => Box::new(markdown::Markdown::new(subject)),
            Self::Csv => Box::new(csv::Csv::new(subject, &batch.judging)),
        }
    }
}

#[derive(Args)]
pub struct Reporting {
    /// The form of the report [default: text, or as the extension of -o says]
    #[arg(long, value_name = "STYLE", ignore_case = true)]
    report: Option<Style>,
    /// Write the report to this file, and the text report to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Make it a fault that a line of the answers is passed over
    #[arg(long)]
    strict: bool,
    /// Set aside the lines of the answers that match this regular expression
    #[arg(short = 'I', long, value_name = "REGEX", value_parser = hinted::<Pattern>)]
    ignore: Vec<Pattern>,
    #[arg(skip)]
    pub scoring: Scoring,
    #[arg(skip)]
    pub repeat: Repeat,
}

/// One report that is being written.
struct Sheet<'a> {
    form: Box<dyn Form>,
    out: BufWriter<&'a mut dyn Write>,
    name: &'a str,
}

struct Reporter<'a> {
    sheets: Vec<Sheet<'a>>,
    notify: &'a mut dyn FnMut(Notice),
    subject: Judging,
    repeat: &'a Repeat,
    tally: Tally,
    score: Score<'a>,
    file: Ended,
    /// What has been reported as not checked or passed over.
    noted: BTreeSet<String>,
}

impl Reporter<'_> {
    fn write(
        &mut self,
        write: impl Fn(&mut dyn Form, &mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        self.sheets.iter_mut().try_for_each(|Sheet { form, out, name }| {
            write(&mut **form, out).map_err(|error| Error::failed("write", &error).in_file(name))
        })
    }

    fn finish(mut self) -> Result<u8> {
        let (lines, totals) = (self.score.lines(), self.tally.verdicts);
        let taken =
            self.sheets.iter_mut().filter_map(|it| it.form.add_score(&lines).then_some(())).count();
        for line in lines.into_iter().filter(|_| taken == 0) {
            self.notice(Notice::new(Severity::Note, Error::bad_option(line)));
        }
        let sentence = self.tally.sentence(self.subject);
        self.write(|form, out| form.finish(totals, &sentence, out).and_then(|()| out.flush()))?;
        Ok(self.score.fails().filter(|_| totals.worst() < 2).map_or(totals.worst(), u8::from))
    }
}

impl Report for Reporter<'_> {
    fn add(&mut self, judged: Judged) -> Result<()> {
        let told = Told { judged: &judged, repeat: self.repeat };
        self.tally.add(&told);
        self.file.totals.0[judged.finding.verdict as usize] += 1;
        note_unchecked(&mut self.file.unchecked, judged.finding);
        self.score.add(&judged);
        // A solver may take long over the next puzzle, so its verdict does not wait.
        self.write(|form, out| {
            form.add(&told, out).and_then(|()| judged.graded.map_or(Ok(()), |_| out.flush()))
        })
    }

    fn notice(&mut self, notice: Notice) {
        (self.notify)(notice);
    }

    fn end_file(&mut self, source: &str, passed_over: &PassedOver) -> Result<()> {
        self.tally.passed_over += passed_over.count;
        self.tally.files.0[usize::from(self.file.totals.worst())] += 1;
        let (source, passed_over) = (source.to_owned(), passed_over.clone());
        let mut file = Ended { source, passed_over, ..std::mem::take(&mut self.file) };
        // The files of one solver would all say the same.
        if self.subject == Judging::Grade {
            file.unchecked.retain(|name| self.noted.insert(name.clone()));
            let is_new = |(_, text): &(u64, String)| {
                self.noted.len() < 20 && self.noted.insert(text.clone())
            };
            file.passed_over.first.retain(is_new);
        }
        // What `diff` prints is the differences.
        if self.subject == Judging::Diff && !file.unchecked.is_empty() {
            let note = format!("not compared: {}", std::mem::take(&mut file.unchecked).join(", "));
            self.notice(Notice::new(Severity::Note, Error::bad_option(note).in_file(&file.source)));
        }
        self.write(|form, out| form.end_file(&file, out).and_then(|()| out.flush()))
    }
}

impl Reporting {
    /// Gives a batch the options that say how its answers are read.
    pub fn apply(&self, batch: &mut Batch) {
        let judging = &mut batch.judging;
        (judging.strict, judging.ignore) = (self.strict, self.ignore.clone());
        judging.by.clone_from(&self.scoring.by);
    }

    /// Reports the verdicts of a run, and gives its exit status.
    pub fn run(
        &self,
        subject: Judging,
        batch: &Batch,
        terminal: &Terminal,
        run: impl FnOnce(&mut dyn Report) -> Result<()>,
    ) -> Result<u8> {
        let (out, notify) = (&mut terminal.output(), &mut |notice| terminal.notice(&notice));
        self.write(subject, batch, terminal.colours(true), out, notify, |report| {
            terminal.with_progress(batch, || run(report))
        })
    }

    /// The same, anywhere.
    pub fn write(
        &self,
        subject: Judging,
        batch: &Batch,
        colour: bool,
        out: &mut dyn Write,
        notify: &mut dyn FnMut(Notice),
        run: impl FnOnce(&mut dyn Report) -> Result<()>,
    ) -> Result<u8> {
        let (path, score) = (self.output.as_deref(), Score::new(&self.scoring)?);
        let style = self.report.or(path.map(Style::of_extension)).unwrap_or(Style::Text);
        let mut file = path.map(|path| OutputFile::create(path, batch)).transpose()?;
        let name = &path.unwrap_or(Path::new("")).to_string_lossy();
        let shown = if file.is_some() { Style::Text } else { style };
        let form = shown.form(subject, colour, batch);
        let mut sheets = vec![Sheet { form, out: BufWriter::new(out), name: "standard output" }];
        if let Some(file) = &mut file {
            sheets.push(Sheet {
                form: style.form(subject, false, batch),
                out: BufWriter::new(file),
                name,
            });
        }
        let (repeat, (tally, ended, noted)) = (&self.repeat, Default::default());
        let mut reporter =
            Reporter { sheets, notify, subject, repeat, tally, score, file: ended, noted };
        let outcome = run(&mut reporter);
        // A report that ends without a word of the trouble would read as a pass.
        if let Err(error) = &outcome {
            if reporter.tally.verdicts.all() == 0 && matches!(style, Style::Text | Style::Json) {
                return outcome.map(|()| 2);
            }
            reporter.about_file(error.path().unwrap_or("."), &error.clone().into()).ok();
        }
        let status = reporter.finish()?;
        file.map_or(Ok(()), OutputFile::commit)?;
        outcome.map(|()| status)
    }
}
