//! Judging an answer as the user has asked, and judging a text that is at hand whole.

use std::io::Read;

use super::case::solved;
use super::finding::{Finding, Verdict};
use super::list_rules::first_out_of_order;
use super::pair::{Pair, Pairing, Question};
use super::rules::judge;
use crate::answers::{Answers, Frame, JudgeOptions, Opened, Reply, Response};
use crate::format::Source;
use crate::input::PassedOver;
use crate::parse::ReadOptions;
use crate::puzzle::{Claim, Record, Shown, SolveOptions};
use crate::solve::Control;

/// What it means that a list's answer has nothing in it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Silence {
    /// That there is no solution.
    Denies,
    #[cfg_attr(target_family = "wasm", expect(dead_code, reason = "only `grade` knows of a crash"))]
    SaysNothing,
}

/// How answers are read and judged.
#[derive(Clone, Copy)]
pub struct Judging<'a> {
    /// The options with which the puzzles were read.
    pub reading: &'a ReadOptions,
    pub options: &'a JudgeOptions,
}

impl Question for &Record {
    fn frame(&self) -> Frame<'_> {
        Frame::of(self)
    }
}

impl Judging<'_> {
    pub fn source<'a>(&self) -> Source<'a> {
        Source { ignored: self.options.ignore.clone(), ..Source::for_answers(self.reading) }
    }

    pub fn reply(&self, record: &Record, reply: &Reply, control: &dyn Control) -> Finding {
        let mut finding = judge(&record.puzzle, &record.options, &reply.claim, control);
        if self.options.ordered && finding.verdict == Verdict::Pass {
            finding = finding.and(order(record, &reply.claim, control));
        }
        self.strictly(finding, &reply.passed_over)
    }

    /// The same for a row of a table, with the lines of its answer that were passed over.
    pub fn row(
        &self,
        record: &Record,
        row: Response,
        control: &dyn Control,
    ) -> (Finding, PassedOver) {
        let reply =
            Answers::of_row(row, &Frame::of(record), &self.source(), self.options.extract.as_ref());
        (self.reply(record, &reply, control), reply.passed_over)
    }

    /// Adds the fault that lines were passed over, if that is to be one.
    pub fn strictly(&self, finding: Finding, passed_over: &PassedOver) -> Finding {
        match self.options.strict && finding.verdict == Verdict::Pass {
            true => finding.and(Finding::of_passed_over(passed_over)),
            false => finding,
        }
    }

    /// A finding for each puzzle that a text should answer, with the lines passed over near it. An
    /// answer to no puzzle fails the puzzle before it. `watch` gives the control for one answer.
    pub fn text<C: Control>(
        &self,
        records: &[&Record],
        text: impl Read,
        silence: Silence,
        watch: &dyn Fn() -> C,
    ) -> Vec<(Finding, PassedOver)> {
        let (source, first) =
            (self.source(), records.first().map(Question::frame).unwrap_or_default());
        let opened = match Opened::new(text, &source, &first) {
            Ok(opened) => opened,
            Err(error) => {
                let failure = (Finding::fail(error.message()), PassedOver::default());
                return vec![failure; records.len()];
            }
        };
        let mut pairing =
            Pairing::new(Answers::new(opened, source, self.options.extract.as_ref()), None);
        let (mut findings, mut surplus) = (Vec::new(), Vec::new());
        let mut take = |pair| {
            match pair {
                Pair::Both(record, reply)
                    if silence == Silence::Denies || !is_silent_list(&reply) =>
                {
                    findings.push((self.reply(record, &reply, &watch()), reply.passed_over));
                }
                Pair::Both(..) | Pair::Missing(_) => {
                    findings.push((Finding::fail("the answer is missing"), PassedOver::default()))
                }
                Pair::Surplus(reply) => surplus.push((findings.len().saturating_sub(1), reply)),
                Pair::Plain(_) => {}
            }
            Ok(())
        };
        let pushed = records.iter().try_for_each(|&record| pairing.push(record, &mut take));
        let rest = pushed.and_then(|()| pairing.finish(1, &mut take)).unwrap_or_default();
        let asked = if records.len() == 1 { "one answer" } else { "an answer for each puzzle" };
        for (at, Reply { claim, passed_over, .. }) in surplus {
            let (finding, near) = &mut findings[at];
            near.append(passed_over);
            if finding.verdict == Verdict::Pass {
                let line = claim.line;
                *finding =
                    Finding::fail(format!("there is more than {asked}: another is at line {line}"));
            }
        }
        if let Some((finding, near)) = findings.last_mut() {
            *finding = self.strictly(std::mem::take(finding), &rest);
            near.append(rest);
        }
        findings
    }
}

fn is_silent_list(Reply { claim, .. }: &Reply) -> bool {
    claim.kind.is_some_and(|kind| kind.is_list()) && claim.is_silent()
}

/// Whether right solutions come in the order in which `solve` gives them.
fn order(Record { puzzle, options, .. }: &Record, claim: &Claim, control: &dyn Control) -> Finding {
    let listed = (claim.rows() + claim.grids().len()) as u64;
    if listed == 0 {
        return Finding::default();
    }
    let first =
        SolveOptions { limit: Some(listed), count: false, count_max: None, ..options.clone() };
    let ours = match solved(puzzle, &first, control) {
        Ok(ours) => ours,
        Err(trouble) => return *trouble,
    };
    let (at, line) = match &claim.shown {
        Shown::Rows(rows, lines) => {
            let at = first_out_of_order(puzzle, rows, &ours.rows);
            (at, at.and_then(|at| lines.iter().nth(at)))
        }
        _ => (
            claim.grids().iter().zip(&ours.sudokus).position(|(a, b)| a.values() != b.values()),
            None,
        ),
    };
    let fault = |at: usize| {
        Finding::fail(format!("from number {}, the answer is not in the textbook's order", at + 1))
    };
    at.map_or_else(Finding::default, |at| fault(at).on_line(line))
}
