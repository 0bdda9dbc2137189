//! The kinds of puzzle, and the keys that each takes. `kind/` says how each is solved and judged.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::choice::choice;
use super::{Detail, Error, Result, Setting};

choice! {
    /// The kinds of puzzle, named as in a spec's `kind` key.
    #[derive(Serialize, Deserialize)]
    #[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
    #[serde(rename_all = "kebab-case")]
    Kind "kind" {
        /// Find a route through a grid.
        Maze "maze",
        /// Fill a grid so that no row, column or box repeats a value.
        Sudoku "sudoku",
        /// Place queens so that none attacks another.
        Queens "queens",
        /// List the ordered selections of some items.
        Permutations "permutations",
        /// List the unordered selections of some items.
        Combinations "combinations",
        /// Reach a target with numbers that may be used again.
        CombinationSum "combination-sum",
        /// Reach a target with each number at most once.
        SubsetSum "subset-sum",
        /// Move a tower of disks.
        Hanoi "hanoi",
    }
}

/// What an answer is made of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Route,
    Grids,
    /// Rows of whole numbers.
    Numbers,
    /// Rows of decimal numbers.
    Amounts,
    /// Rows of numbers or words.
    Items,
    /// Rows of numbers or words that, in their order, are one solution.
    Moves,
}

impl Kind {
    pub(crate) fn form(self) -> Form {
        match self {
            Self::Maze => Form::Route,
            Self::Sudoku => Form::Grids,
            Self::Queens => Form::Numbers,
            Self::Permutations | Self::Combinations => Form::Items,
            Self::CombinationSum | Self::SubsetSum => Form::Amounts,
            Self::Hanoi => Form::Moves,
        }
    }

    /// The keys of a spec that are this kind's own, with spaces between them.
    fn own_keys(self) -> &'static str {
        match self {
            Self::Maze => "file grid start goal order shortest moves legend invert costs pad shape",
            Self::Sudoku => {
                "file grid box symbols unique solution rules size regions cages constraints candidates"
            }
            Self::Queens => "n any placed fundamental",
            Self::Permutations | Self::Combinations => "items n k distinct repeat",
            Self::CombinationSum => "numbers target",
            Self::SubsetSum => {
                "numbers labels file column label decimal sheet encoding where negative \
                 target distinct max_items tolerance closest fewest"
            }
            Self::Hanoi => "disks pegs",
        }
    }

    /// Whether the answer is a list of rows of values rather than a grid.
    pub(crate) fn is_list(self) -> bool {
        !matches!(self.form(), Form::Route | Form::Grids)
    }

    /// The keys that a spec of this kind takes.
    pub fn keys(self) -> Vec<&'static str> {
        let how_many: &[&str] =
            if self.form() == Form::Route { &[] } else { &["all", "limit", "count", "count_max"] };
        let own = Vec::from_iter(self.own_keys().split(' '));
        [&["kind"], &own[..], how_many, &["expect"], &Detail::ALL.map(Detail::key)].concat()
    }

    /// Whether a setting means anything for this kind.
    pub fn takes(self, setting: Setting) -> bool {
        let is_unkeyed = matches!(
            (self, setting),
            (Self::Maze | Self::Sudoku, Setting::Column | Setting::AnswerColumn)
                | (Self::Queens, Setting::Part)
        );
        is_unkeyed || self.keys().contains(&setting.key())
    }
}
