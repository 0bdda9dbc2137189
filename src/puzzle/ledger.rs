//! A subset sum as a bookkeeper has it: named rows of a table, and terms for what counts as a match.

use std::fmt;
use std::str::FromStr;

use super::{Decimal, Error, Item, Result, Setting};

/// What a subset sum asks for, in the place of what its spec says.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Terms {
    /// The total to reach.
    pub target: Option<Decimal>,
    /// How many numbers a solution may have.
    pub max_items: Option<u64>,
    /// How far a total may be from the target.
    pub tolerance: Option<Decimal>,
    /// Where no total is near enough, give those that are nearest.
    pub closest: bool,
    /// Give the solutions with the fewest numbers first.
    pub fewest: bool,
}

impl Terms {
    /// These, with those of a spec where these say nothing.
    pub(crate) fn over(self, spec: Self) -> Self {
        Self {
            target: self.target.or(spec.target),
            max_items: self.max_items.or(spec.max_items),
            tolerance: self.tolerance.or(spec.tolerance),
            closest: self.closest || spec.closest,
            fewest: self.fewest || spec.fewest,
        }
    }

    /// Each setting, and whether it is given.
    pub(crate) fn given(self) -> [(Setting, bool); 5] {
        [
            (Setting::Target, self.target.is_some()),
            (Setting::MaxItems, self.max_items.is_some()),
            (Setting::Tolerance, self.tolerance.is_some()),
            (Setting::Closest, self.closest),
            (Setting::Fewest, self.fewest),
        ]
    }
}

/// What stands between an amount's units and its fraction. It parses from its sign or its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Separator {
    /// `.`
    Point,
    /// `,`
    Comma,
}

impl FromStr for Separator {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name.to_lowercase().as_str() {
            "." | "point" | "dot" | "period" => Ok(Self::Point),
            "," | "comma" => Ok(Self::Comma),
            _ => Err(Error::unknown("decimal separator", name, &["point", "comma"])),
        }
    }
}

impl fmt::Display for Separator {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(if *self == Self::Point { "." } else { "," })
    }
}

/// The rows of a sum, in their own order.
#[derive(Clone, Debug, Default)]
pub struct Ledger {
    /// No two are the same.
    pub labels: Vec<Item>,
    pub amounts: Vec<Decimal>,
    /// The table that they came from, if any.
    pub table: Option<WholeRows>,
}

/// The rows of a ledger with all their cells, for writing the matches back.
#[derive(Clone, Debug)]
pub struct WholeRows {
    pub delimiter: u8,
    pub header: Option<Vec<String>>,
    pub rows: Vec<Vec<String>>,
    pub amount_column: usize,
}

/// The other columns are no part of the problem.
impl PartialEq for Ledger {
    fn eq(&self, other: &Self) -> bool {
        let reduced = |ledger: &Self| Vec::from_iter(ledger.amounts.iter().map(|it| it.reduced()));
        self.labels.iter().map(Item::text).eq(other.labels.iter().map(Item::text))
            && reduced(self) == reduced(other)
    }
}

impl Eq for Ledger {}
