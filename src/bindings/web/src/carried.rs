//! Options that were set for an earlier file. Those that fit the new file stay, and the others are
//! set aside, so that a maze's legend neither blocks a sudoku nor turns it into a maze.

use puzzlekit::batch::{self, Batch, Found};
use puzzlekit::{Kind, Setting, Stopped, Unwatched};

use crate::Result;
use crate::note::names;
use crate::options::setting;

/// The options are tried on so many puzzles of a file.
const MOST_TRIED: usize = 100;

/// Returns the carried keys to set aside. `batch_without` makes the batch that lacks some of them.
pub fn unfit(
    carried: &[String],
    batch_without: &dyn Fn(&[String]) -> Result<Batch>,
) -> Vec<String> {
    if carried.is_empty() {
        return Vec::new();
    }
    let trial =
        |aside: &[String]| batch_without(aside).map(|it| Trial::of(&it)).unwrap_or_default();
    let Trial { kinds, good } = trial(carried);
    if kinds.is_empty() {
        // The file cannot be read without options, so all stay that its kind can use.
        let kinds = trial(&[]).kinds;
        let is_unfit = |key: &&String| !kinds.is_empty() && !applies(key, &kinds);
        return carried.iter().filter(is_unfit).cloned().collect();
    }
    let good_without = |aside: &[String]| {
        let found = trial(aside);
        if found.kinds == kinds { found.good } else { 0 }
    };
    // Each option comes back unless it makes fewer puzzles good.
    let (mut aside, mut most) = (carried.to_vec(), good);
    for key in carried.iter().filter(|key| applies(key, &kinds)) {
        let others = Vec::from_iter(aside.iter().filter(|other| *other != key).cloned());
        let good = good_without(&others);
        if good >= most {
            (aside, most) = (others, good);
        }
    }
    // A table needs its target before it can show that it lacks a column of the earlier one.
    let blocks = |key: &&String| good_without(&[&aside[..], &[key.to_string()]].concat()) > 0;
    let blocking = carried.iter().filter(|_| most == 0).find(blocks).cloned();
    aside.extend(blocking);
    aside
}

/// A setting that belongs to no kind, such as the encoding, applies to all.
fn applies(key: &str, kinds: &[Kind]) -> bool {
    let is_taken = |kinds: &[Kind], setting| kinds.iter().any(|kind| kind.takes(setting));
    setting(key).is_ok_and(|setting| is_taken(kinds, setting) || !is_taken(Kind::ALL, setting))
}

/// What comes of reading the beginning of a file with some options.
#[derive(Default)]
struct Trial {
    kinds: Vec<Kind>,
    /// The number of puzzles that have no error.
    good: usize,
}

impl Trial {
    fn of(batch: &Batch) -> Self {
        let (mut trial, mut puzzles) = (Self::default(), 0);
        let mut take = |found: Found| {
            trial.add(found, batch);
            puzzles += 1;
            if puzzles < MOST_TRIED { Ok(()) } else { Err(Stopped.into()) }
        };
        batch::read(batch, &mut take, &mut drop).ok();
        trial
    }

    fn add(&mut self, found: Found, batch: &Batch) {
        let (kind, is_good) = match found.entry {
            // Only solving a maze shows whether a start or a goal lies on its floor.
            Ok(entry) if entry.puzzle().kind() == Kind::Maze => {
                (Some(Kind::Maze), entry.puzzle().solve(&batch.solving, &Unwatched).is_ok())
            }
            Ok(entry) => (Some(entry.puzzle().kind()), true),
            Err(error) => (names(&error, Setting::Target).then_some(Kind::SubsetSum), false),
        };
        self.kinds.extend(kind.filter(|kind| !self.kinds.contains(kind)));
        self.good += usize::from(is_good);
    }
}
