//! The canonical forms that have been met.

use std::collections::BTreeSet;

use super::Filter;
use super::judge::{Judge, Judged, Verdict};
use crate::batch::driver::items::Item;
use crate::batch::driver::run::Run;
use crate::batch::options::Batch;
use crate::batch::summary::{Notice, Severity};
use crate::puzzle::wording::counted;
use crate::puzzle::{Error, Nine, Result};

/// A canonical form in 32 bytes. Nothing is hashed, so two forms never share a key.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key([u64; 4]);

impl Key {
    /// Two rows are a decimal number of 60 bits. The first row's digits count up, so it is told by which
    /// of its cells have clues, and those fill the spare bits. The last rows lead, since they differ soonest.
    pub fn of(form: &Nine) -> Self {
        let first_row = form[..9].iter().fold(0, |all, &value| all << 1 | u64::from(value != 0));
        Self(std::array::from_fn(|at| {
            let rows = form[63 - 18 * at..][..18].iter().rev();
            rows.fold(0, |number, &value| 10 * number + u64::from(value)) << 4
                | first_row >> (4 * at) & 15
        }))
    }
}

/// A tree takes nearly twice the room of its keys, so it holds only the latest.
#[derive(Default)]
pub struct Known {
    sorted: Vec<Key>,
    latest: BTreeSet<Key>,
}

impl Known {
    /// Whether a form is new. It is then known from now on if it is `to_keep`.
    pub fn admits(&mut self, key: Key, to_keep: bool) -> bool {
        if self.latest.len() > 64 + self.sorted.len() / 8 {
            self.merge();
        }
        self.sorted.binary_search(&key).is_err()
            && if to_keep { self.latest.insert(key) } else { !self.latest.contains(&key) }
    }

    /// From the back, so that no second list is needed.
    fn merge(&mut self) {
        let mut unmoved = self.sorted.len();
        self.sorted.reserve_exact(self.latest.len());
        self.sorted.resize(unmoved + self.latest.len(), Key([0; 4]));
        for (before, key) in std::mem::take(&mut self.latest).into_iter().enumerate().rev() {
            while unmoved > 0 && self.sorted[unmoved - 1] > key {
                self.sorted[unmoved + before] = self.sorted[unmoved - 1];
                unmoved -= 1;
            }
            self.sorted[unmoved + before] = key;
        }
    }

    /// The forms in a filter's `not_in`, and how many bad records were skipped there. Any other bad record
    /// is an error, since it might be the very puzzle that has leaked.
    pub fn among(
        main: &Run,
        filter: &Filter,
        notify: &mut dyn FnMut(Notice),
    ) -> Result<(Self, u64)> {
        let (mut known, mut skipped, mut bad) = (Self::default(), 0, 0_u64);
        if filter.not_in.is_empty() {
            return Ok((known, skipped));
        }
        let Batch { reading, threads, progress, .. } = main.batch.clone();
        let batch = Batch { reading, threads, progress, is_part_of_run: true, ..Batch::default() };
        let run = Run::new(&batch, &filter.not_in, notify)?;
        run.found.require_some()?;
        run.drive(
            &Judge(&Filter { distinct: true, ..Filter::default() }),
            notify,
            |notify, judged| {
                for Judged { file, item, verdicts } in judged {
                    let source = &run.found.files[file].name;
                    let done = &batch.progress.puzzles.done;
                    done.fetch_add(verdicts.len() as u64, std::sync::atomic::Ordering::Relaxed);
                    // A puzzle without a form is equivalent to none that has one.
                    let is_unread = matches!(item, Item::Fault(_));
                    for verdict in verdicts {
                        match verdict {
                            Verdict::Passes(Some(key)) => _ = known.admits(key, true),
                            Verdict::Bad(error) if is_unread && filter.skips(&error) => {
                                skipped += 1
                            }
                            Verdict::Bad(error) if error.is_io() => {
                                return Err(error.in_file(source));
                            }
                            Verdict::Bad(error) if is_unread => {
                                bad += 1;
                                notify(Notice::new(Severity::Trouble, error.in_file(source)));
                            }
                            Verdict::Bad(_) | Verdict::Passes(None) | Verdict::Fails => {}
                        }
                    }
                }
                Ok(())
            },
        )?;
        // They are inputs too, and no output may replace them.
        main.found.linked.lock().map(|mut linked| linked.extend(run.found.paths())).ok();
        match (bad, skipped) {
            (0, 1..) if known.sorted.is_empty() && known.latest.is_empty() => {
                Err(Error::new("none of the puzzles to leave out could be read"))
            }
            (0, _) => Ok((known, skipped)),
            _ => Err(Error::new(format!(
                "nothing was filtered, since {} among the puzzles to leave out could not be read",
                counted(bad, "record")
            ))),
        }
    }
}
