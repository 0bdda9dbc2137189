//! The textbook backtracker: one iterative driver for every searching kind.

use super::control::Ticker;
use super::request::Request;
use crate::puzzle::Stopped;

/// A partial solution that grows by one candidate at a time.
pub trait Search {
    /// The candidate to try after `previous` for the next place, or the first one.
    fn next_candidate(&mut self, previous: Option<u32>) -> Option<u32>;

    /// Adds the candidate, unless the rules forbid it.
    fn place(&mut self, candidate: u32) -> bool;

    /// Removes the candidate that was placed last.
    fn take_back(&mut self, candidate: u32);

    /// Whether what is placed is a solution. The search still asks for more candidates, since a
    /// subset can be a solution and the start of another.
    fn is_complete(&self) -> bool;
}

/// The candidates from 0 up to `end`, in turn.
pub fn next_below(end: usize, previous: Option<u32>) -> Option<u32> {
    Some(previous.map_or(0, |tried| tried + 1)).filter(|&next| (next as usize) < end)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Placed(u32),
    Rejected(u32),
    TakenBack(u32),
    Solved,
}

/// Runs a search, one event at a time.
pub struct Backtracker<S> {
    pub search: S,
    pub placed: Vec<u32>,
    /// The candidate last tried for the next place.
    previous: Option<u32>,
    just_grew: bool,
    /// The least that `placed` has shrunk to since the last solution.
    unchanged: usize,
}

impl<S: Search> Backtracker<S> {
    pub fn new(search: S) -> Self {
        Self { search, placed: Vec::new(), previous: None, just_grew: true, unchanged: 0 }
    }

    /// Begins again, after the search itself has been emptied.
    pub fn restart(&mut self) {
        self.placed.clear();
        (self.previous, self.just_grew, self.unchanged) = (None, true, 0);
    }

    #[inline]
    pub fn step(&mut self) -> Option<Event> {
        if std::mem::take(&mut self.just_grew) && self.search.is_complete() {
            return Some(Event::Solved);
        }
        let Some(candidate) = self.search.next_candidate(self.previous) else {
            let last = self.placed.pop()?;
            self.search.take_back(last);
            self.previous = Some(last);
            self.unchanged = self.unchanged.min(self.placed.len());
            return Some(Event::TakenBack(last));
        };
        if self.search.place(candidate) {
            self.placed.push(candidate);
            (self.previous, self.just_grew) = (None, true);
            Some(Event::Placed(candidate))
        } else {
            self.previous = Some(candidate);
            Some(Event::Rejected(candidate))
        }
    }

    /// Runs to the next solution, which is then in `placed`, and gives the length of the prefix
    /// that it shares with the one before.
    pub fn next_solution(&mut self, ticker: &mut Ticker) -> Result<Option<usize>, Stopped> {
        while let Some(event) = self.step() {
            ticker.spend(1)?;
            if event == Event::Solved {
                return Ok(Some(std::mem::replace(&mut self.unchanged, self.placed.len())));
            }
        }
        Ok(None)
    }

    /// Sends as many solutions as are wanted to the sink, and gives their number.
    pub fn list(mut self, request: &mut Request) -> Result<u64, Stopped> {
        let mut ticker = Ticker::new(request.control);
        let mut listed = 0;
        while listed < request.most
            && let Some(unchanged) = self.next_solution(&mut ticker)?
        {
            ticker.spend(self.placed.len())?;
            request.sink.row(&self.placed, unchanged)?;
            listed += 1;
        }
        Ok(listed)
    }

    /// Counts solutions one by one, no further than `max`.
    pub fn count(mut self, max: Option<u64>, ticker: &mut Ticker) -> Result<u64, Stopped> {
        let mut count = 0;
        while Some(count) != max && self.next_solution(ticker)?.is_some() {
            count += 1;
        }
        Ok(count)
    }

    pub fn into_rows(mut self) -> impl Iterator<Item = Vec<u32>> {
        std::iter::from_fn(move || {
            while self.step()? != Event::Solved {}
            Some(self.placed.clone())
        })
    }
}
