//! Options that apply to no puzzle of a run.

use crate::batch::options::Batch;
use crate::puzzle::wording::all_of;
use crate::puzzle::{Cause, Error, Kind, Result, Setting};

/// The options that have been given, and have met none of their kinds yet.
pub struct Unapplied {
    options: Vec<Setting>,
    has_met_any: bool,
}

impl Unapplied {
    pub fn of(batch: &Batch) -> Self {
        let all = [batch.solving.given(), batch.reading.given()].concat().into_iter();
        let given = all.filter(|&(_, is_given)| is_given && !batch.is_part_of_run);
        Self { options: given.map(|(setting, _)| setting).collect(), has_met_any: false }
    }

    pub fn meet(&mut self, kind: Kind) {
        self.has_met_any = true;
        self.options.retain(|&setting| !kind.takes(setting));
    }

    pub fn is_empty(&self) -> bool {
        self.options.is_empty()
    }

    /// Where nothing could be read, that is the fault to report.
    pub fn check(&self) -> Result<()> {
        let Some(&setting) = self.options.first().filter(|_| self.has_met_any) else {
            return Ok(());
        };
        let kinds: Vec<_> = Kind::ALL.iter().filter(|kind| kind.takes(setting)).collect();
        let message = format!("`{}` applies to no puzzle of this run", setting.key());
        Err(Error::of(Cause::Inapplicable(setting), message)
            .with_hint(format!("it is for {}", all_of(&kinds))))
    }
}
