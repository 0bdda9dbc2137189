//! The report for a pull request or a job's summary: totals, then a table of the faults.

use std::io::{self, Write};

use super::class::Class;
use super::form::{Ending, Form, Part, Subject};
use super::told::Told;
use puzzlekit::Verdict;
use puzzlekit::text::printable;

/// GitHub drops the whole summary of a step that is larger than this.
pub const MOST_BYTES: usize = 1 << 20;
const MOST_ROWS: usize = 1000;
const MOST_DRAWN: usize = 5;
const MOST_CELL: usize = 1000;

#[derive(Default)]
pub struct Markdown {
    subject: Subject,
    class: Class,
    faults: Vec<String>,
    /// The files of answers, each with its score.
    files: Vec<String>,
    drawings: Vec<String>,
    notes: Vec<String>,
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

/// The pieces of a table. The heading goes with the first row, so that it never stands alone.
fn table(names: &[impl AsRef<str>], mut rows: Vec<String>) -> Vec<String> {
    if let Some(first) = rows.first_mut() {
        *first = format!("\n{}{}|\n{first}", row(names), "|---".repeat(names.len()));
    }
    rows
}

/// Its fence is longer than any run of backticks within.
fn block(title: &str, lines: &[String]) -> String {
    let body: String = lines.iter().map(|line| format!("{}\n", printable(line))).collect();
    let longest = body.split(|symbol| symbol != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("\n#### {}\n\n{fence}text\n{body}{fence}\n", text(title))
}

impl Markdown {
    pub fn new(subject: Subject) -> Self {
        Self { subject, ..Self::default() }
    }

    /// As much as fits in so many bytes, in whole rows and blocks.
    pub fn page(&self, Ending { totals, sentence, score }: &Ending, room: usize) -> String {
        const LAST_LINE: usize = 100;
        let mut page = format!("### {}\n\n", self.subject.command());
        let mut parts = Vec::from_iter((!score.is_empty()).then(|| block("Score", score)));
        let mut left_out = 0;
        if let Some(sentence) = self.class.sentence() {
            page += &format!("{sentence}\n");
            let all = self.class.table();
            parts.extend(table(&all[0], all[1..].iter().map(|cells| row(cells)).collect()));
            parts.extend(self.class.shrunk().map(|(solver, lines)| block(solver, &lines)));
        } else {
            page += &format!("{}\n", text(sentence));
            if self.files.len() > 1 {
                parts.extend(table(&["file", "right"], self.files.clone()));
            }
            parts.extend(table(&["place", "verdict", "message"], self.faults.clone()));
            parts.extend(self.drawings.iter().cloned());
            parts.extend((!self.notes.is_empty()).then(|| block("Notes", &self.notes)));
            left_out = totals.all() - totals.right() - self.faults.len() as u64;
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
    fn add(&mut self, told: &Told, out: &mut dyn Write) -> io::Result<()> {
        if told.finding.verdict != Verdict::Pass && self.faults.len() < MOST_ROWS {
            self.faults.push(row(&[&*told.place(), told.label(), &told.message()]));
            let is_drawn = self.drawings.len() < MOST_DRAWN || told.is_shrunk();
            let lines = is_drawn.then(|| told.details()).filter(|lines| !lines.is_empty());
            self.drawings.extend(lines.map(|lines| block(&told.place(), &lines)));
        }
        self.class.add(told, out)
    }

    fn end_file(&mut self, file: &Part, _: &mut dyn Write) -> io::Result<()> {
        if self.subject == Subject::Verify && self.files.len() < MOST_ROWS {
            let score = format!("{} of {}", file.totals.right(), file.totals.all());
            self.files.push(row(&[&file.name, &score]));
        }
        let room = MOST_ROWS.saturating_sub(self.notes.len());
        let remark = file.remark.iter().map(|remark| format!("{}: {remark}", file.name));
        self.notes.extend(remark.chain(file.notes()).take(room));
        Ok(())
    }

    fn finish(&mut self, ending: &Ending, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(self.page(ending, MOST_BYTES).as_bytes())
    }
}
