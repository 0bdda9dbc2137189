//! The verdict on a puzzle, and the number of its solutions.

use std::fmt;
use std::str::FromStr;

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use super::choice::choice;
use super::wording::quoted;
use super::{Error, Item, Result};

choice! {
    /// The verdict on one puzzle, named as in JSON results.
    #[derive(Serialize, Deserialize)]
    #[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
    #[serde(rename_all = "lowercase")]
    Status {
        /// It has a solution; a sudoku has exactly one.
        Solved "solved",
        /// A sudoku with several solutions.
        Multiple "multiple",
        /// It has no solution.
        Unsolvable "unsolvable",
        /// A sudoku whose clues break the rules.
        Clash "clash",
        /// The time limit ended the search.
        Timeout "timeout",
        /// It could not be read or solved.
        Error "error",
    }
}

impl Status {
    pub(crate) fn solved_if(solvable: bool) -> Self {
        if solvable { Self::Solved } else { Self::Unsolvable }
    }

    pub(crate) fn of_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|status| status.name() == name)
    }

    /// The line that stands in for a solution in text, where there is none to show.
    pub(crate) fn placeholder(self) -> Option<&'static str> {
        match self {
            Self::Solved | Self::Multiple => None,
            Self::Unsolvable | Self::Clash => Some("no solution"),
            Self::Timeout | Self::Error => Some(self.name()),
        }
    }

    pub(crate) fn of_placeholder(line: &str) -> Option<Self> {
        [Self::Unsolvable, Self::Timeout, Self::Error].into_iter().find(|status| {
            status.placeholder().is_some_and(|text| text.eq_ignore_ascii_case(line.trim()))
        })
    }

    pub(crate) fn has_solution(self) -> bool {
        self.placeholder().is_none()
    }

    /// Whether the puzzle got no verdict at all.
    pub(crate) fn is_trouble(self) -> bool {
        matches!(self, Self::Timeout | Self::Error)
    }
}

/// A number of solutions, of any size. It displays as digits, and then `+` if counting stopped at
/// `count_max`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(try_from = "Item", into = "Item")]
pub struct Count {
    pub(crate) number: BigUint,
    pub(crate) or_more: bool,
}

impl Count {
    pub(crate) fn new(number: impl Into<BigUint>, max: Option<u64>) -> Self {
        let number = number.into();
        match max.map(BigUint::from) {
            Some(max) if number >= max => Self { number: max, or_more: true },
            _ => Self { number, or_more: false },
        }
    }

    /// The number, if it is exact and fits.
    pub fn to_u128(&self) -> Option<u128> {
        u128::try_from(&self.number).ok().filter(|_| !self.or_more)
    }

    pub(crate) fn is_zero(&self) -> bool {
        self.number == BigUint::ZERO
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.number, if self.or_more { "+" } else { "" })
    }
}

impl FromStr for Count {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        // 10000! has 35,660 digits, and reading digits takes quadratic time.
        const MOST_DIGITS: usize = 100_000;
        let digits = text.strip_suffix('+').unwrap_or(text);
        let plain = digits.len() <= MOST_DIGITS && digits.bytes().all(|b| b.is_ascii_digit());
        match plain.then(|| digits.parse()) {
            Some(Ok(number)) => Ok(Self { number, or_more: digits != text }),
            _ => Err(Error::malformed(format!("{} is not a count", quoted(text)))),
        }
    }
}

impl TryFrom<Item> for Count {
    type Error = Error;

    fn try_from(item: Item) -> Result<Self> {
        item.text().parse()
    }
}

impl From<Count> for Item {
    fn from(count: Count) -> Self {
        let text = count.to_string();
        text.parse().map_or(Self::Text(text), Self::Integer)
    }
}
