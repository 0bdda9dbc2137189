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

pub use form::Subject;
pub use score::Scoring;
pub use shrunk::Repeat;

use super::values::{Result, hinted};
use form::{Ending, Form, Part};
use puzzlekit::batch::{Batch, Judged, Notice, OutputFile, Report, Severity};
use puzzlekit::{Error, PassedOver, Pattern, Verdict};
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

    fn form(self, subject: Subject, colour: bool, batch: &Batch) -> Box<dyn Form> {
        match self {
            Self::Text | Self::Csv if subject == Subject::Class => {
                Box::new(class::Class::new(self == Self::Csv))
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
    pub subject: Subject,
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
    asked: &'a Reporting,
    sheets: Vec<Sheet<'a>>,
    notify: &'a mut dyn FnMut(Notice),
    see: Option<&'a mut dyn FnMut(Judged)>,
    tally: Tally,
    score: Score<'a>,
    file: Part,
    /// What has been reported as not checked or passed over.
    noted: BTreeSet<String>,
    last_remark: String,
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

    /// Ends the reports and gives the exit status. Unless a report `shows_score`, notes do.
    fn finish(mut self, shows_score: bool) -> Result<u8> {
        let (totals, sentence) = (self.tally.verdicts, self.tally.sentence(self.asked.subject));
        let ending = Ending { totals, sentence, score: self.score.lines(totals) };
        for line in ending.score.iter().filter(|_| !shows_score) {
            self.notice(Notice::new(Severity::Note, Error::new(line)));
        }
        self.write(|form, out| form.finish(&ending, out).and_then(|()| out.flush()))?;
        let fails = self.score.fails(totals).filter(|_| totals.worst() != Verdict::Error);
        Ok(fails.map_or(totals.worst() as u8, u8::from))
    }
}

impl Report for Reporter<'_> {
    fn add(&mut self, judged: Judged) -> Result<()> {
        self.see.iter_mut().for_each(|see| see(judged));
        let (told, finding) =
            (Told { judged: &judged, repeat: &self.asked.repeat }, judged.finding);
        self.tally.add(&told);
        self.file.add(finding);
        self.score.add(&judged);
        // One solver's habit is told once, however many files there are.
        let is_told = self.asked.subject == Subject::Grade && self.last_remark == finding.message;
        if finding.verdict == Verdict::Pass && !finding.message.is_empty() && !is_told {
            self.last_remark.clone_from(&finding.message);
            self.file.remark.get_or_insert_with(|| finding.message.clone());
        }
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
        self.tally.files.add(self.file.totals.worst());
        let (name, passed_over) = (source.to_owned(), passed_over.clone());
        let mut file = Part { name, passed_over, ..std::mem::take(&mut self.file) };
        // The files of one solver would all say the same.
        if self.asked.subject == Subject::Grade {
            let noted = &mut self.noted;
            file.unchecked.retain(|name| noted.insert(name.clone()));
            file.passed_over.first.retain(|line| noted.len() < 20 && noted.insert(line.1.clone()));
        }
        // What `diff` prints is the differences.
        if self.asked.subject == Subject::Diff && !file.unchecked.is_empty() {
            let note = format!("not compared: {}", std::mem::take(&mut file.unchecked).join(", "));
            self.notice(Notice::new(Severity::Note, Error::new(note).in_file(source)));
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

    /// Reports the verdicts that `judge` finds, shows each to `see`, and gives the exit status.
    pub fn write(
        &self,
        batch: &Batch,
        out: &mut dyn Write,
        notify: &mut dyn FnMut(Notice),
        see: Option<&mut dyn FnMut(Judged)>,
        judge: impl FnOnce(&Batch, &mut dyn Report) -> Result<()>,
    ) -> Result<u8> {
        let (path, score) = (self.output.as_deref(), Score::new(&self.scoring)?);
        let style = self.report.or(path.map(Style::of_extension)).unwrap_or(Style::Text);
        let mut file = path.map(|path| OutputFile::create(path, batch)).transpose()?;
        let name = &path.unwrap_or(Path::new("")).to_string_lossy();
        let shown = if file.is_some() { Style::Text } else { style };
        let form = shown.form(self.subject, batch.colour, batch);
        let mut sheets = vec![Sheet { form, out: BufWriter::new(out), name: "standard output" }];
        if let Some(file) = &mut file {
            let form = style.form(self.subject, false, batch);
            sheets.push(Sheet { form, out: BufWriter::new(file), name });
        }
        let mut reporter = Reporter {
            asked: self,
            sheets,
            notify,
            see: see.map(|see| see as _),
            tally: Tally::default(),
            score,
            file: Part::default(),
            noted: BTreeSet::new(),
            last_remark: String::new(),
        };
        let outcome = judge(batch, &mut reporter);
        // A report that ends without a word of the trouble would read as a pass.
        if let Err(error) = &outcome {
            if reporter.tally.verdicts.all() == 0 && matches!(style, Style::Text | Style::Json) {
                return outcome.map(|()| 2);
            }
            // The caller is given the error itself.
            reporter.see = None;
            reporter.about_file(error.path().unwrap_or("."), &error.clone().into()).ok();
        }
        // GitHub's log gets the score as notes, in which a user's text cannot be a command.
        let status = reporter.finish(matches!(shown, Style::Text | Style::Markdown))?;
        file.map_or(Ok(()), OutputFile::commit)?;
        outcome.map(|()| status)
    }
}
