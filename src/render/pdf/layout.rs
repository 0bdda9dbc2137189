//! What a caller can choose about printed pages.

use std::fmt;
use std::str::FromStr;

use crate::puzzle::choice::choice;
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

choice! {
    /// How many puzzles share a page. It parses from that number.
    #[derive(Default, PartialOrd, Ord)]
    PerPage {
        /// One.
        #[default]
        One "1",
        /// One above the other.
        Two "2",
        /// Two rows of two.
        Four "4",
        /// Three rows of two.
        Six "6",
        /// Three rows of three.
        Nine "9",
        /// Four rows of three.
        Twelve "12",
    }
}

impl FromStr for PerPage {
    type Err = Error;

    fn from_str(number: &str) -> Result<Self> {
        let found = Self::ALL.iter().copied().find(|it| it.name() == number);
        found.ok_or_else(|| Error::bad_option("a page holds 1, 2, 4, 6, 9 or 12 puzzles"))
    }
}

choice! {
    /// The size of a page. It parses from its name, such as `a4`.
    #[derive(Default)]
    Paper "paper" {
        /// 210 × 297 mm.
        #[default]
        A4 "a4",
        /// 8.5 × 11 in.
        Letter "letter",
        /// 148 × 210 mm.
        A5 "a5",
    }
}
