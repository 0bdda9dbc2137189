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
    /// Whether f-puzzles knows it only through an add-on, which also saves a drawing of it.
    pub(crate) fn is_add_on(&self) -> bool {
        use Constraint as C;
        matches!(
            self,
            C::XSum { .. }
                | C::Skyscraper { .. }
                | C::ColumnIndexer { .. }
                | C::RowIndexer { .. }
                | C::BoxIndexer { .. }
                | C::SlowThermometer { .. }
                | C::Renban { .. }
                | C::Whispers { .. }
                | C::RegionSumLine { .. }
                | C::EntropicLine { .. }
                | C::ModularLine { .. }
                | C::Nabner { .. }
                | C::DoubleArrow { .. }
                | C::ZipperLine { .. }
                | C::Lockout { .. }
        )
    }
}
