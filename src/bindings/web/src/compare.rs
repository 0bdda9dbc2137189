//! The command's `diff` of two files.

use puzzlekit::batch::{self, Judged, Notice, Report, Severity};
use puzzlekit::text::{counted, printable};
use puzzlekit::{Error, PassedOver, Position, Verdict};
use serde::{Deserialize, Serialize};

use crate::Result;
use crate::job::File;
use crate::note::{self, Notes};
use crate::options::{Options, batch_with};
use crate::picture;

const MOST_FINDINGS: usize = 50;
const MOST_UNCHECKED: usize = 10;

#[derive(Deserialize)]
pub struct Request {
    files: [File; 2],
    options: Options,
    unordered: bool,
}

#[derive(Default, Serialize)]
pub struct Comparison {
    same: u64,
    different: u64,
    errors: u64,
    /// The first of those that are not the same.
    findings: Vec<Finding>,
    notes: Notes,
    #[serde(skip)]
    unchecked: Vec<String>,
    #[serde(skip)]
    last_remark: String,
}

#[derive(Serialize)]
struct Finding {
    verdict: &'static str,
    source: String,
    line: u64,
    name: Option<String>,
    message: String,
    hint: Vec<String>,
    drawing: Vec<String>,
    /// The old grid and the new one as SVG, where the fault lies in a grid.
    pictures: Option<[String; 2]>,
    /// The cells to mark in those pictures.
    cells: Vec<Position>,
}

pub fn compare(request: &Request) -> Result<Comparison> {
    let (mut batch, mut comparison) = (batch_with(&request.options)?, Comparison::default());
    batch.inputs = request.files.iter().map(File::input).collect();
    batch::diff(&batch, request.unordered, &mut comparison)?;
    Ok(comparison)
}

impl Comparison {
    fn remark(&mut self, words: String) {
        self.notice(Notice::new(Severity::Note, Error::new(words)));
    }
}

impl Report for Comparison {
    fn add(&mut self, Judged { source, line, name, finding, .. }: Judged) -> Result<()> {
        for name in &finding.unchecked {
            if self.unchecked.len() < MOST_UNCHECKED && !self.unchecked.contains(name) {
                self.unchecked.push(name.clone());
            }
        }
        match finding.verdict {
            Verdict::Pass => self.same += 1,
            Verdict::Fail => self.different += 1,
            _ => self.errors += 1,
        }
        if finding.verdict == Verdict::Pass {
            if !finding.message.is_empty() && finding.message != self.last_remark {
                self.last_remark.clone_from(&finding.message);
                self.remark(finding.message.clone());
            }
        } else if self.findings.len() < MOST_FINDINGS {
            let pictures = finding.grids().and_then(|grids| {
                let [old, new] = grids.map(|grid| picture::svg(&grid.into()));
                Some([old?, new?])
            });
            self.findings.push(Finding {
                cells: if pictures.is_some() { finding.cells.clone() } else { Vec::new() },
                pictures,
                verdict: finding.verdict.name(),
                source: source.into(),
                line,
                name: name.map(|name| printable(name).into()),
                message: printable(&finding.message).into(),
                hint: note::pieces(finding.hint.as_ref()),
                drawing: finding.drawn().iter().map(|line| printable(line).into()).collect(),
            });
        }
        Ok(())
    }

    fn notice(&mut self, notice: Notice) {
        self.notes.add(notice);
    }

    fn end_file(&mut self, _: &str, passed_over: &PassedOver) -> Result<()> {
        if !self.unchecked.is_empty() {
            self.remark(format!("not compared: {}", self.unchecked.join(", ")));
        }
        if passed_over.count > 0 {
            self.remark(format!("passed over {}", counted(passed_over.count, "line")));
        }
        for (line, text) in &passed_over.first {
            self.remark(format!("passed over line {line}: {text}"));
        }
        Ok(())
    }
}
