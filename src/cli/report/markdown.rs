//! The report for a pull request or a job's summary: totals, then a table of the faults.

use std::io::{self, Write};

use super::class::Scores;
use super::form::{Ended, Form, Judging, Totals};
use super::told::Told;
use puzzlekit::Verdict;
use puzzlekit::text::printable;

/// GitHub drops the whole summary of a step that is larger than this.
pub const MOST_BYTES: usize = 1 << 20;
const MOST_ROWS: usize = 1000;
const MOST_DRAWN: usize = 5;
const MOST_CELL: usize = 1000;

pub struct Markdown {
    subject: Judging,
    scores: Scores,
    faults: Vec<String>,
    /// The files of answers, each with its score.
    files: Vec<String>,
    drawings: Vec<String>,
    notes: Vec<String>,
    score: Vec<String>,
    /// What the first pass in this file had to say.
    remark: Option<String>,
}

/// Text that makes no markup, link, mention, emoji or new cell.
fn text(text: &str) -> String {
    let (text, mut escaped) = (printable(text), String::new());
    for (at, symbol) in text.char_indices().take(MOST_CELL) {
        let is_active = match symbol {
            ':' => text[at + 1..]
                .starts_with(|next: char| next.is_alphabetic() || "/+-".contains(next)),
            '.' => text[..at].to_lowercase().ends_with("www"),
            _ => r"\`*_[]<>|&~$@#".contains(symbol),
        };
        escaped.extend(is_active.then_some('\\').into_iter().chain([symbol]));
    }
    escaped.extend(text.chars().nth(MOST_CELL).map(|_| '…'));
    escaped
}

fn row(cells: &[impl AsRef<str>]) -> String {
    cells.iter().map(|cell| format!("| {} ", text(cell.as_ref()))).collect::<String>() + "|\n"
}

fn heading(names: &[impl AsRef<str>]) -> String {
    format!("\n{}{}|\n", row(names), "|---".repeat(names.len()))
}

/// Its fence is longer than any run of backticks within.
fn block(title: &str, lines: &[String]) -> String {
    let body: String = lines.iter().map(|line| format!("{}\n", printable(line))).collect();
    let longest = body.split(|symbol| symbol != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("\n#### {}\n\n{fence}text\n{body}{fence}\n", text(title))
}

impl Markdown {
    pub fn new(subject: Judging) -> Self {
        let (faults, files, drawings, notes, score) = Default::default();
        Self {
            subject,
            scores: Scores::default(),
            faults,
            files,
            drawings,
            notes,
            score,
            remark: None,
        }
    }

    /// As much as fits in so many bytes, in whole rows and blocks.
    pub fn page(&self, sentence: &str, faults: u64, room: usize) -> String {
        const LAST_LINE: usize = 100;
        let (mut page, mut parts) = (format!("### {}\n\n", self.subject.command()), Vec::new());
        parts.extend((!self.score.is_empty()).then(|| block("Score", &self.score)));
        let mut table = |names: String, rows: &[String]| {
            parts.extend(rows.first().map(|first| names + first));
            parts.extend(rows.iter().skip(1).cloned());
        };
        let mut left_out = 0;
        if self.subject == Judging::Class && !self.scores.0.is_empty() {
            page += &format!("{}\n", self.scores.sentence());
            let all = self.scores.table();
            table(heading(&all[0]), &Vec::from_iter(all[1..].iter().map(|cells| row(cells))));
            let shrunk =
                self.scores.0.iter().flat_map(|it| Some((&it.solver, it.smallest.as_ref()?)));
            parts.extend(shrunk.map(|(solver, smallest)| block(solver, &smallest.lines())));
        } else {
            page += &format!("{}\n", text(sentence));
            table(
                heading(&["file", "right"]),
                if self.files.len() > 1 { &self.files } else { &[] },
            );
            table(heading(&["place", "verdict", "message"]), &self.faults);
            parts.extend(self.drawings.iter().cloned());
            parts.extend((!self.notes.is_empty()).then(|| block("Notes", &self.notes)));
            left_out = faults - self.faults.len() as u64;
        }
        let mut parts = parts.iter().peekable();
        while let Some(part) = parts.next_if(|part| page.len() + part.len() + LAST_LINE <= room) {
            page += part;
        }
        if left_out > 0 || parts.peek().is_some() {
            page += "\nThere is more than fits here; `--report json` lists it all.\n";
        }
        if page.len() <= room { page } else { String::new() }
    }
}

impl Form for Markdown {
    fn add(&mut self, told: &Told, _: &mut dyn Write) -> io::Result<()> {
        self.scores.add(told);
        if told.finding.verdict == Verdict::Pass {
            if self.remark.is_none() && !told.finding.message.is_empty() {
                self.remark = Some(format!("{}: {}", told.source, told.finding.message));
            }
        } else if self.faults.len() < MOST_ROWS {
            self.faults.push(row(&[&*told.place(), told.label(), &told.message()]));
            let is_drawn = self.drawings.len() < MOST_DRAWN || told.is_shrunk();
            let lines = is_drawn.then(|| told.details()).filter(|lines| !lines.is_empty());
            self.drawings.extend(lines.map(|lines| block(&told.place(), &lines)));
        }
        Ok(())
    }

    fn end_file(&mut self, file: &Ended, _: &mut dyn Write) -> io::Result<()> {
        if self.subject == Judging::Verify && self.files.len() < MOST_ROWS {
            let score = format!("{} of {}", file.totals.0[0], file.totals.all());
            self.files.push(row(&[&file.source, &score]));
        }
        let room = MOST_ROWS.saturating_sub(self.notes.len());
        self.notes.extend(self.remark.take().into_iter().chain(file.notes()).take(room));
        Ok(())
    }

    fn add_score(&mut self, lines: &[String]) -> bool {
        self.score = lines.to_vec();
        true
    }

    fn finish(&mut self, totals: Totals, sentence: &str, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(self.page(sentence, totals.faults(), MOST_BYTES).as_bytes())
    }
}
