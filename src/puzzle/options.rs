//! What to find out about a puzzle.

use std::fmt;
use std::str::FromStr;

use super::choice::choice;
use super::wording::{quoted, two_numbers};
use super::{Error, Kind, Order, Position, Result, Setting};

/// How to solve, and how many solutions to give. Each option is passed over by the kinds of puzzle
/// that it does not apply to.
///
/// By default a maze or sudoku gives its first solution, and the other kinds give all.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SolveOptions {
    /// Give every solution.
    pub all: bool,
    /// Give the first so many solutions.
    pub limit: Option<u64>,
    /// Count the solutions. Without `all` or `limit`, none is listed.
    pub count: bool,
    /// Count, but no further than this.
    pub count_max: Option<u64>,
    /// Make a sudoku with several solutions a negative verdict.
    pub unique: bool,
    /// The order in which a maze search tries its moves.
    pub order: Option<Strategy>,
    /// Find a shortest route through a maze.
    pub shortest: bool,
    /// The moves that a route may make. With diagonal ones, it is a shortest route.
    pub moves: Option<Moves>,
    /// Where a maze starts, whatever its file says.
    pub start: Option<Position>,
    /// Where a maze may end, whatever its file says.
    pub goals: Vec<Position>,
    /// Count only one of several disjoint parts of a queens search.
    pub part: Option<Share>,
}

impl SolveOptions {
    /// These options, with those of a spec where these say nothing.
    pub(crate) fn over(&self, spec: &Self) -> Self {
        let listing = if self.lists_several() { self } else { spec };
        let counting = if self.counts() { self } else { spec };
        Self {
            all: listing.all,
            limit: listing.limit,
            count: counting.count,
            count_max: counting.count_max,
            unique: self.unique || spec.unique,
            order: self.order.or(spec.order),
            shortest: self.shortest || spec.shortest,
            moves: self.moves.or(spec.moves),
            start: self.start.or(spec.start),
            goals: if self.goals.is_empty() { &spec.goals } else { &self.goals }.clone(),
            part: self.part,
        }
    }

    /// Each setting, and whether it is given.
    pub(crate) fn given(&self) -> Vec<(Setting, bool)> {
        vec![
            (Setting::All, self.all),
            (Setting::Limit, self.limit.is_some()),
            (Setting::Count, self.count),
            (Setting::CountMax, self.count_max.is_some()),
            (Setting::Unique, self.unique),
            (Setting::Order, self.order.is_some()),
            (Setting::Shortest, self.shortest),
            (Setting::Moves, self.moves.is_some()),
            (Setting::Start, self.start.is_some()),
            (Setting::Goal, !self.goals.is_empty()),
            (Setting::Part, self.part.is_some()),
        ]
    }

    /// The options that are set, as the keys of a spec.
    pub(crate) fn worded(&self) -> String {
        let value = |setting| match setting {
            Setting::Limit => self.limit.map(|limit| limit.to_string()),
            Setting::CountMax => self.count_max.map(|most| most.to_string()),
            Setting::Order => self.order.map(|order| order.to_string()),
            Setting::Moves => self.moves.map(|moves| moves.to_string()),
            _ => None,
        };
        let given = self.given().into_iter().filter(|&(_, is_given)| is_given);
        let pair =
            |key: Setting| format!("{} = {}", key.key(), value(key).unwrap_or("true".into()));
        let keys = Vec::from_iter(given.map(|(setting, _)| pair(setting)));
        if keys.is_empty() { "the usual".into() } else { format!("`{}`", keys.join(", ")) }
    }

    pub(crate) fn is_diagonal(&self) -> bool {
        self.moves == Some(Moves::Eight)
    }

    pub(crate) fn lists_several(&self) -> bool {
        self.all || self.limit.is_some()
    }

    pub(crate) fn counts(&self) -> bool {
        self.count || self.count_max.is_some()
    }

    /// How many solutions of a kind to list at most; `u64::MAX` stands for all.
    pub fn most_listed(&self, kind: Kind) -> u64 {
        match self.limit {
            Some(limit) => limit,
            None if self.all => u64::MAX,
            None if self.counts() => 0,
            None if kind.is_list() => u64::MAX,
            None => 1,
        }
    }
}

choice! {
    /// The moves that a route may make.
    Moves "number of moves" {
        /// `4`: down, right, up and left.
        Four "4",
        /// `8`: also diagonally, for √2 times the cost, where that cuts no wall's corner.
        Eight "8",
    }
}

/// Which order a maze search takes. It parses as an [`Order`] does, or from `best`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strategy {
    /// This one.
    Fixed(Order),
    /// Whichever of the 24 gives the shortest route, which is often not a shortest route.
    Best,
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Fixed(order) => order.fmt(f),
            Self::Best => f.write_str("best"),
        }
    }
}

impl FromStr for Strategy {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.eq_ignore_ascii_case("best") {
            Ok(Self::Best)
        } else {
            text.parse().map(Self::Fixed)
        }
    }
}

/// The Kth of every N pieces of work. It parses from `K/N`, where 1 ≤ K ≤ N.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Share {
    index: u64,
    of: u64,
}

impl Share {
    /// Whether the piece with this number, counted from 0, belongs to the share.
    pub(crate) fn takes(self, piece: u64) -> bool {
        piece % self.of == self.index
    }
}

impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.index + 1, self.of)
    }
}

impl FromStr for Share {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match two_numbers(text, &['/']) {
            Some([k, n]) if (1..=n).contains(&k) => Ok(Self { index: k - 1, of: n }),
            _ => Err(Error::bad_option(format!("{} is not K/N with 1 ≤ K ≤ N", quoted(text)))),
        }
    }
}
