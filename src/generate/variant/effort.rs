//! A bound on the work that goes into one puzzle.
//!
//! Under some rules, one question about a large grid can take hours to answer. Work is counted in
//! the ticks of the search, which are the same on every machine, so a seed still names one puzzle.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use crate::puzzle::Stopped;
use crate::solve::Control;

/// The ticks that each stage of making a puzzle may take, which are a few seconds' worth. The stages
/// use different engines, whose ticks differ in length.
pub const TICKS_TO_FILL: u32 = 12_000;
pub const TICKS_TO_REMOVE_CLUES: u32 = 20_000;
pub const TICKS_TO_JOIN_CAGES: u32 = 30_000;
/// The ticks that any question may take, even when those of its stage are used up.
const TICKS_OF_A_QUESTION: u32 = 16;

pub struct Effort<'a> {
    control: &'a dyn Control,
    ticks_left: AtomicU32,
}

impl<'a> Effort<'a> {
    pub fn new(ticks: u32, control: &'a dyn Control) -> Self {
        Self { control, ticks_left: ticks.into() }
    }

    /// The answer of a search, or `None` if it ran out of ticks. An error is the user's own stop.
    pub fn ask<T>(
        &self,
        search: impl FnOnce(&dyn Control) -> Result<T, Stopped>,
    ) -> Result<Option<T>, Stopped> {
        self.ticks_left.fetch_max(TICKS_OF_A_QUESTION, Relaxed);
        let answer = search(self).ok();
        self.control.tick().map(|()| answer)
    }
}

impl Control for Effort<'_> {
    fn tick(&self) -> Result<(), Stopped> {
        let spend = |left: u32| left.checked_sub(1);
        self.ticks_left.fetch_update(Relaxed, Relaxed, spend).map_err(|_| Stopped)?;
        self.control.tick()
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicBool;

    use super::*;
    use crate::solve::Unwatched;

    fn taking(ticks: u32) -> impl FnOnce(&dyn Control) -> Result<(), Stopped> {
        move |control| (0..ticks).try_for_each(|_| control.tick())
    }

    #[test]
    fn easy_questions_are_still_answered_after_a_hard_one() {
        let effort = Effort::new(1000, &Unwatched);
        assert_eq!(effort.ask(taking(500)), Ok(Some(())));
        assert_eq!(effort.ask(taking(501)), Ok(None));
        assert_eq!(effort.ask(taking(TICKS_OF_A_QUESTION)), Ok(Some(())));
        assert_eq!(effort.ask(taking(TICKS_OF_A_QUESTION + 1)), Ok(None));
    }

    #[test]
    fn the_users_stop_is_an_error_even_if_the_search_never_ticks() {
        assert_eq!(Effort::new(1000, &AtomicBool::new(true)).ask(taking(0)), Err(Stopped));
    }
}
