//! What a caller can choose about printed pages.

use std::str::FromStr;

use crate::puzzle::wording::quoted;
use crate::puzzle::{Error, Result};
pub use crate::render::picture::font::Font;

/// The layout of printed pages.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Pages {
    /// How many puzzles share a page.
    pub per_page: PerPage,
    /// The size of a page.
    pub paper: Paper,
    /// Whether the bare puzzles are printed first, and their solutions at the back.
    pub solutions: bool,
    /// How many solutions at the back share a page. The default is six, or `per_page` if that is more.
    pub solutions_per_page: Option<PerPage>,
    /// The title of the book, which is printed at the top of every page.
    pub title: Option<String>,
    /// The seed that the puzzles were generated from, which is printed at the foot of every page.
    pub seed: Option<u64>,
    /// A font to use before the bundled one.
    pub font: Option<Font>,
}

/// How many puzzles share a page. It parses from that number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum PerPage {
    /// One.
    #[default]
    One,
    /// One above the other.
    Two,
    /// Two rows of two.
    Four,
    /// Three rows of two.
    Six,
    /// Three rows of three.
    Nine,
    /// Four rows of three.
    Twelve,
}

impl FromStr for PerPage {
    type Err = Error;

    fn from_str(number: &str) -> Result<Self> {
        match number {
            "1" => Ok(Self::One),
            "2" => Ok(Self::Two),
            "4" => Ok(Self::Four),
            "6" => Ok(Self::Six),
            "9" => Ok(Self::Nine),
            "12" => Ok(Self::Twelve),
            _ => Err(Error::new("a page holds 1, 2, 4, 6, 9 or 12 puzzles")),
        }
    }
}

/// The size of a page. It parses from its name, such as `a4`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Paper {
    /// 210 × 297 mm.
    #[default]
    A4,
    /// 8.5 × 11 in.
    Letter,
    /// 148 × 210 mm.
    A5,
}

impl FromStr for Paper {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name.to_lowercase().as_str() {
            "a4" => Ok(Self::A4),
            "a5" => Ok(Self::A5),
            "letter" => Ok(Self::Letter),
            _ => {
                Err(Error::new(format!("the paper can be a4, a5 or letter, not {}", quoted(name))))
            }
        }
    }
}
