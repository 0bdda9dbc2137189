//! Ratings, levels and the names of the techniques.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::puzzle::choice::choice;
use crate::puzzle::wording::quoted;
use crate::puzzle::{Error, Result};

/// A rating on the scale of Sudoku Explainer 1.2.1. It is written with one decimal, as in `4.2`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rating(pub(super) u8);

impl Rating {
    /// Below every step: the rating of a grid that is already full.
    pub const MIN: Self = Self(0);
    /// Above every puzzle.
    pub const MAX: Self = Self(u8::MAX);

    /// The rating that is so many tenths: 42 for 4.2.
    pub const fn from_tenths(tenths: u8) -> Self {
        Self(tenths)
    }

    /// The rating in tenths.
    pub fn tenths(self) -> u8 {
        self.0
    }

    /// The level that it falls in.
    pub fn level(self) -> Level {
        let holds = |level: &Level| level.ratings().contains(&self);
        Level::ALL.iter().copied().find(holds).unwrap_or(Level::Diabolical)
    }

    /// What a chain of so many statements is rated, where the shortest has this rating.
    pub(super) fn lengthened(self, statements: usize) -> Self {
        let steps = (0..40).map(|step| (4 + step % 2 * 2) << (step / 2));
        Self(self.0.saturating_add(steps.take_while(|step| statements > step + 2).count() as u8))
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}.{}", self.0 / 10, self.0 % 10)
    }
}

impl FromStr for Rating {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let tenths = text.trim().parse::<f64>().ok().map(|number| number * 10.0);
        let is_whole = |tenths: &f64| (tenths - tenths.round()).abs() < 1e-9;
        let tenths = tenths.filter(|tenths| (0.0..=255.0).contains(tenths)).filter(is_whole);
        tenths.map(|tenths| Self(tenths.round() as u8)).ok_or_else(|| {
            Error::bad_option(format!("{} is not a rating", quoted(text)))
                .with_hint("ratings run from 1.0 to about 12, with one decimal")
        })
    }
}

choice! {
    /// A band of ratings.
    #[derive(PartialOrd, Ord)]
    #[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
    Level "level" {
        /// Below 1.5
        Easy "easy",
        /// From 1.5, and below 2.5
        Medium "medium",
        /// From 2.5, and below 5.0
        Hard "hard",
        /// From 5.0
        Diabolical "diabolical",
    }
}

impl Level {
    /// The ratings that it holds.
    pub fn ratings(self) -> RangeInclusive<Rating> {
        let (least, most) = [(0, 14), (15, 24), (25, 49), (50, u8::MAX)][self as usize];
        Rating(least)..=Rating(most)
    }
}

/// Declares each technique beside its name and its lowest rating.
macro_rules! techniques {
    ($($technique:ident $name:literal $tenths:literal,)*) => {
        /// A way to place a digit or to remove a candidate.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Technique { $(#[doc = concat!("`", $name, "`")] $technique,)* }

        impl Technique {
            /// Its name, such as `hidden single`.
            pub fn name(self) -> &'static str {
                match self { $(Self::$technique => $name,)* }
            }

            pub(super) fn least(self) -> Rating {
                match self { $(Self::$technique => Rating($tenths),)* }
            }
        }
    };
}

techniques! {
    None "none" 0,
    FullHouse "full house" 10,
    HiddenSingle "hidden single" 12,
    DirectPointing "direct pointing" 17,
    DirectClaiming "direct claiming" 19,
    DirectHiddenPair "direct hidden pair" 20,
    NakedSingle "naked single" 23,
    DirectHiddenTriplet "direct hidden triplet" 25,
    Pointing "pointing" 26,
    Claiming "claiming" 28,
    NakedPair "naked pair" 30,
    XWing "X-wing" 32,
    HiddenPair "hidden pair" 34,
    NakedTriplet "naked triplet" 36,
    Swordfish "swordfish" 38,
    HiddenTriplet "hidden triplet" 40,
    XyWing "XY-wing" 42,
    XyzWing "XYZ-wing" 44,
    UniqueRectangle "unique rectangle" 45,
    UniqueLoop "unique loop" 45,
    NakedQuad "naked quad" 50,
    Jellyfish "jellyfish" 52,
    HiddenQuad "hidden quad" 54,
    BivalueUniversalGrave "bivalue universal grave" 56,
    AlignedPairExclusion "aligned pair exclusion" 62,
    XCycle "X-cycle" 65,
    YCycle "Y-cycle" 65,
    TurbotFish "turbot fish" 66,
    XChain "X-chain" 66,
    Cycle "cycle" 70,
    ForcingChain "forcing chain" 70,
    AlignedTripletExclusion "aligned triplet exclusion" 75,
    Nishio "Nishio" 75,
    CellForcingChains "cell forcing chains" 80,
    UnitForcingChains "unit forcing chains" 80,
    DynamicChains "dynamic chains" 85,
    DynamicChainsPlus "dynamic chains plus" 90,
    NestedChains "nested chains" 95,
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn length_adds_a_tenth_for_each_threshold_that_it_exceeds() {
        let added = |length: usize| Rating(0).lengthened(length + 2).0;
        assert_eq!([4, 5, 6, 7, 8, 9, 12, 13, 96, 97].map(added), [0, 1, 1, 2, 2, 3, 3, 4, 9, 10]);
    }
}
