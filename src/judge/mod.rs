//! Pairing answers with their puzzles, judging them by the rules, and finding what differs between two.

mod align;
mod by_id;
mod case;
mod differ;
mod drawing;
mod expect;
mod finding;
mod list_rules;
mod lists;
mod maze_rules;
mod pair;
mod puzzles;
mod rules;
mod statements;
mod sudoku_rules;
mod texts;
mod walkable;

pub use by_id::{ById, Joined};
pub use differ::{claims, diff};
pub use expect::expectation;
pub use finding::{Finding, Verdict};
pub use pair::{Pair, Pairing, Question};
pub use rules::Consensus;
pub use sudoku_rules::solves_nine;
pub use texts::{Judging, Silence};
