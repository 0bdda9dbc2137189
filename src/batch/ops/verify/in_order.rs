//! Giving the puzzles the answers of a file in their order.

use super::cases::{Asked, Cases, not_a_table};
use crate::answers::{Frame, Reply};
use crate::batch::driver::items::Item;
use crate::batch::ops::verdicts::{Case, Label};
use crate::judge::{Finding, Pair, Pairing, Question, solves_nine};
use crate::puzzle::{Claim, Error, Extent, Kind, Nine, Place, Result, Setting};

const JOIN_BY_ID: &str = "if the answers are in another order, join them with {} COLUMN";

pub struct InOrder<'a, 'b> {
    cases: Cases<'a, 'b>,
    /// The line of the last answer, and the number of the last puzzle.
    line: u64,
    number: u64,
    has_several: bool,
    /// Whether any puzzle could be read. If none could, no answer is one too many.
    has_puzzle: bool,
}

/// The frame of an item's first answer.
pub fn frame_of(item: &Item) -> Frame<'_> {
    match item {
        Item::Entry(entry) => Frame::of(&entry.record),
        Item::Plain(_) => Frame::of_kind(Some(Kind::Sudoku)),
        Item::Fault(fault) => Frame::of_kind(fault.kind),
    }
}

impl<'a, 'b> InOrder<'a, 'b> {
    pub fn new(cases: Cases<'a, 'b>) -> Self {
        Self { cases, line: 1, number: 0, has_several: false, has_puzzle: false }
    }

    /// Takes an item, whose first puzzle has the number `first`.
    pub fn push(
        &mut self,
        pairing: &mut Pairing<Asked>,
        (item, first, is_taken): (Item, u64, bool),
    ) -> Result<()> {
        self.has_several = first + item.puzzles() as u64 > 2;
        self.has_puzzle |= !matches!(item, Item::Fault(_));
        if self.has_several && pairing.is_one_response() {
            return Err(not_a_table(Setting::Extract).in_file(self.cases.source));
        }
        let run = self.cases.run;
        let takes_plain = self.cases.take_plain_grids() && run.batch.judging.by.is_none();
        let emit = &mut |pair| self.take(pair);
        match item {
            Item::Plain(nines) if takes_plain => {
                // A full puzzle may be printed back before its answer.
                let accepts = |at: usize, grid: &Nine| {
                    let clues = &nines.grids[at];
                    let has_blank = clues.iter().fold(false, |any, &clue| any | (clue == 0));
                    has_blank && solves_nine(clues, grid)
                };
                let asked =
                    |at| Asked::new(Ok(nines.record_at(at).into()), first + at as u64, true, run);
                pairing.push_plain(nines.grids.len(), accepts, asked, emit)
            }
            item => (first..).zip(item.entries()).try_for_each(|(number, read)| {
                pairing.push(Asked::new(read, number, is_taken, run), emit)
            }),
        }
    }

    pub fn take(&mut self, pair: Pair<Asked>) -> Result<()> {
        let (asked, reply) = match pair {
            Pair::Plain(lines) => {
                let label = Label { number: Some(self.number + 1), ..Label::default() };
                (self.line, self.number) =
                    (lines[lines.len() - 1], self.number + lines.len() as u64);
                return self.cases.pages.add(label, Case::Plain(lines));
            }
            Pair::Both(asked, reply) => (Some(asked), Some(reply)),
            Pair::Missing(asked) => (Some(asked), None),
            Pair::Surplus(reply) => (None, Some(reply)),
        };
        if let Some(Reply { claim, .. }) = reply.as_ref().filter(|reply| !reply.is_unwritten()) {
            self.line = claim.line;
            if self.has_several && restates_another(claim, asked.as_ref()) {
                let error =
                    Error::new("this answer restates a puzzle that is not the one in its place");
                let error = error.at(Place::new(claim.line, "", 0)).in_file(self.cases.source);
                return Err(error.advising(JOIN_BY_ID, &[Setting::Id]));
            }
        }
        match (asked, reply) {
            (Some(asked), reply) => {
                self.number = asked.number;
                self.cases
                    .add(asked, self.line, |record| Some(Case::Answer((record, reply?).into())))
            }
            (None, Some(Reply { passed_over, is_row, .. })) if self.has_puzzle => {
                let mut finding = Finding::fail("this is one answer more than there are puzzles");
                if is_row {
                    finding = finding.advising(JOIN_BY_ID, &[Setting::Id]);
                }
                let label = Label { line: self.line, passed_over, ..Label::default() };
                self.cases.pages.add(label, finding)
            }
            (None, _) => Ok(()),
        }
    }
}

/// Whether a row or a result names a puzzle that is not the one in its place.
fn restates_another(claim: &Claim, asked: Option<&Asked>) -> bool {
    let is_own = |asked: &Asked| asked.read.is_err() || asked.frame().fits(claim);
    let is_grid = claim.puzzle().is_some_and(|puzzle| !puzzle.kind().is_list());
    is_grid && claim.extent == Extent::Whole && !asked.is_some_and(is_own)
}
