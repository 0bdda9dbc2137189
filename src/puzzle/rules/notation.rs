//! What the readers and the writers of f-puzzles and of killer strings must agree on.

use std::collections::BTreeSet;

use super::constraint::Constraint;
use super::named::Rule;
use crate::puzzle::Direction;

/// The character for each sum from 0 to 45 in a killer string.
pub const SUMS: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghij";

/// The characters with which a cell of a killer string points to a neighbour in its cage.
pub const POINTERS: [(char, Direction); 8] = [
    ('<', Direction::Left),
    ('^', Direction::Up),
    ('>', Direction::Right),
    ('v', Direction::Down),
    ('`', Direction::UpLeft),
    ('\'', Direction::UpRight),
    (',', Direction::DownLeft),
    ('.', Direction::DownRight),
];

/// The names of the directions of a little killer in f-puzzles.
pub const SLANTS: [(&str, Direction); 4] = [
    ("UL", Direction::UpLeft),
    ("UR", Direction::UpRight),
    ("DL", Direction::DownLeft),
    ("DR", Direction::DownRight),
];

/// What the negative rules `difference` and `ratio` of f-puzzles bar: every number that a dot of
/// that colour shows, or the default number if there is no such dot.
pub fn barred_by_negatives(constraints: &[Constraint]) -> [Vec<Constraint>; 2] {
    let (mut differences, mut ratios) = (BTreeSet::new(), BTreeSet::new());
    for constraint in constraints {
        match *constraint {
            Constraint::Difference { difference, .. } if difference > 0 => {
                differences.insert(difference)
            }
            Constraint::Ratio { ratio, .. } if ratio > 1 => ratios.insert(ratio),
            _ => continue,
        };
    }
    differences.extend(differences.is_empty().then_some(1));
    ratios.extend(ratios.is_empty().then_some(2));
    let no_difference = |difference| match difference {
        1 => Constraint::Named(Rule::NonConsecutive),
        _ => Constraint::NoDifference { difference },
    };
    [
        differences.into_iter().map(no_difference).collect(),
        ratios.into_iter().map(|ratio| Constraint::NoRatio { ratio }).collect(),
    ]
}

impl Constraint {
    /// The colour in which an add-on draws it, if f-puzzles knows it only through one.
    pub(crate) fn add_on_colour(&self) -> Option<&'static str> {
        Some(match self {
            Self::XSum { .. } | Self::Skyscraper { .. } => "#000000",
            Self::ColumnIndexer { .. } => "#C77C7C",
            Self::RowIndexer { .. } => "#7CC77C",
            Self::BoxIndexer { .. } => "#7C7CC7",
            Self::SlowThermometer { .. } => "#6495ED",
            Self::Renban { .. } => "#F067F0",
            Self::Whispers { .. } => "#67F067",
            Self::RegionSumLine { .. } => "#2ECBFF",
            Self::EntropicLine { .. } => "#FFCCAA",
            Self::ModularLine { .. } => "#33BBBB",
            Self::Nabner { .. } => "#C9C883",
            Self::DoubleArrow { .. } => "#C54B8B",
            Self::ZipperLine { .. } => "#CDB1EC",
            Self::Lockout { .. } => "#AABEEF",
            _ => return None,
        })
    }
}
