//! The totals of a run, as the last line of a report tells them.

use std::collections::BTreeMap;
use std::time::Duration;

use super::form::{Subject, Totals, seconds};
use super::told::Told;
use puzzlekit::batch::grade::Outcome;
use puzzlekit::text::{counted, printable};

#[derive(Default)]
pub struct Tally {
    pub verdicts: Totals,
    pub files: Totals,
    pub passed_over: u64,
    /// The failures that are not wrong answers.
    mishaps: BTreeMap<Outcome, u64>,
    time: Duration,
    slowest: Option<(Duration, String)>,
}

impl Tally {
    pub fn add(&mut self, told: &Told) {
        self.verdicts.add(told.finding.verdict);
        let Some(graded) = told.graded else { return };
        if [Outcome::Timeout, Outcome::Crash, Outcome::Flood].contains(&graded.outcome) {
            *self.mishaps.entry(graded.outcome).or_default() += 1;
        }
        self.time += graded.time.unwrap_or_default();
        if graded.time > self.slowest.as_ref().map(|slowest| slowest.0) {
            self.slowest = graded.time.map(|time| (time, printable(&told.place()).into()));
        }
    }

    pub fn sentence(&self, subject: Subject) -> String {
        let [passed, failed, errors] = self.verdicts.0;
        let wrong = failed - self.mishaps.values().sum::<u64>();
        let mut text = match subject {
            Subject::Check => format!("{passed} passed, {failed} failed"),
            Subject::Diff => format!("{passed} the same, {failed} different"),
            Subject::Verify | Subject::Grade | Subject::Class => {
                format!("{passed} right, {wrong} wrong")
            }
        };
        for (&outcome, &count) in &self.mishaps {
            let noun = counted(count, outcome.name()).replace("crashs", "crashes");
            text += &format!(", {noun}");
        }
        text.extend((errors > 0).then(|| format!(", {}", counted(errors, "error"))));
        if subject == Subject::Verify && self.files.all() > 1 {
            text += &format!("; {} of {} files pass", self.files.right(), self.files.all());
        }
        if self.passed_over > 0 {
            text += &format!("; {} passed over", counted(self.passed_over, "line"));
        }
        if let Some((time, place)) = &self.slowest {
            let (all, most) = (seconds(Some(self.time)), seconds(Some(*time)));
            text += &format!("; {all} s in all, at most {most} s ({place})");
        }
        text
    }
}
