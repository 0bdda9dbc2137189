//! The puzzles that break solvers, each named for what it catches.
//!
//! ```
//! let traps = puzzlekit::generate::traps::of(puzzlekit::Kind::Queens)?;
//! let unsolvable = traps.iter().filter(|trap| trap.entry.puzzle().solutions().next().is_none());
//! assert_eq!(unsolvable.count(), 2);
//! # Ok::<(), puzzlekit::Error>(())
//! ```

mod grids;
mod lists;

use crate::puzzle::{Entry, Error, Kind, Result, Spec};

/// A puzzle on which a common fault shows.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trap {
    /// What it catches, fit for a file's name.
    pub name: &'static str,
    /// The puzzle.
    pub entry: Entry,
    #[cfg_attr(target_family = "wasm", expect(dead_code, reason = "only `batch` writes traps"))]
    pub(crate) spec: Spec,
}

/// The traps for solvers of a kind. None has an option, so each can be solved, counted or listed.
pub fn of(kind: Kind) -> Result<Vec<Trap>> {
    let owned = |table: &[(&'static str, &str)]| -> grids::NamedKeys {
        table.iter().map(|&(name, keys)| (name, keys.to_owned())).collect()
    };
    let table = match kind {
        Kind::Maze => grids::mazes(),
        Kind::Sudoku => grids::sudokus(),
        Kind::Queens => owned(lists::QUEENS),
        Kind::Permutations => owned(lists::PERMUTATIONS),
        Kind::Combinations => owned(lists::COMBINATIONS),
        Kind::CombinationSum => owned(lists::COMBINATION_SUMS),
        Kind::SubsetSum => owned(lists::SUBSET_SUMS),
        Kind::Hanoi => owned(lists::TOWERS),
    };
    let trap = |(name, keys): (&'static str, String)| {
        let spec: Spec = toml::from_str(&keys).map_err(|error| Error::new(error.message()))?;
        let spec = Spec { kind: Some(kind), ..spec };
        let mut entry = Entry::try_from(spec.clone())?;
        entry.record.per_line = kind == Kind::Sudoku;
        Ok(Trap { name, entry, spec })
    };
    table.into_iter().map(trap).collect()
}
