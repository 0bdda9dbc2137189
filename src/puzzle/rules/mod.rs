//! What a sudoku asks beyond its rows, columns and boxes.

mod cells;
pub mod check;
mod constraint;
mod fit;
mod named;
mod notation;

use std::collections::{BTreeMap, BTreeSet};

pub use cells::{Ray, row_and_column};
pub use constraint::{Cage, Constraint};
pub use named::{Rule, windows};
pub use notation::{POINTERS, SUMS, barred_by_negatives};

use super::wording::{counted, quoted};
use super::{BoxShape, Error, Position, Result};

/// The rules of a sudoku beyond the classic ones. They all combine.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Rules {
    /// The constraints, with the named rules and the cages among them.
    pub constraints: Vec<Constraint>,
    /// A jigsaw's regions, which replace the boxes: a symbol for each cell in reading order, or none.
    pub regions: Vec<char>,
    /// The values that each cell may take, with 1 as the lowest bit; or none, if any will do.
    pub candidates: Vec<u32>,
    /// What in the puzzle's file may state further rules, until its solutions have been counted.
    pub(crate) doubt: Option<String>,
}

pub static CLASSIC: Rules =
    Rules { constraints: Vec::new(), regions: Vec::new(), candidates: Vec::new(), doubt: None };

impl FromIterator<Rule> for Rules {
    fn from_iter<I: IntoIterator<Item = Rule>>(named: I) -> Self {
        let named = BTreeSet::from_iter(named).into_iter();
        Self { constraints: named.map(Constraint::Named).collect(), ..Self::default() }
    }
}

impl Extend<Constraint> for Rules {
    fn extend<I: IntoIterator<Item = Constraint>>(&mut self, constraints: I) {
        self.constraints.extend(constraints);
    }
}

impl Rules {
    /// Adds a constraint, which is checked when a sudoku takes the rules.
    pub fn add(&mut self, constraint: Constraint) {
        self.constraints.push(constraint);
    }

    /// The rules that need only a name.
    pub fn named(&self) -> impl Iterator<Item = Rule> + Clone + '_ {
        self.constraints.iter().filter_map(|constraint| match constraint {
            Constraint::Named(rule) => Some(*rule),
            _ => None,
        })
    }

    /// The cages.
    pub fn cages(&self) -> impl Iterator<Item = &Cage> + Clone {
        self.constraints.iter().filter_map(|constraint| match constraint {
            Constraint::Cage(cage) => Some(cage),
            _ => None,
        })
    }

    pub(crate) fn has(&self, rule: Rule) -> bool {
        self.named().any(|own| own == rule)
    }

    pub(crate) fn has_boxes(&self) -> bool {
        self.regions.is_empty() && !self.has(Rule::Latin)
    }

    pub(crate) fn cages_overlap(&self) -> bool {
        let mut taken = BTreeSet::new();
        !self.cages().flat_map(|cage| &cage.cells).all(|at| taken.insert(at))
    }

    /// The parts that a format cannot hold, in words such as `the diagonal rule` and `the cages`. The
    /// format says which constraints it holds; the regions and the candidates are always listed.
    pub(crate) fn parts_but(&self, is_held: impl Fn(&Constraint) -> bool) -> Vec<String> {
        let worded = |constraint: &Constraint| match constraint {
            Constraint::Cage(_) => "the cages".to_owned(),
            other => format!("the {} rule", other.name()),
        };
        let mut parts: Vec<_> =
            self.constraints.iter().filter(|it| !is_held(it)).map(worded).collect();
        parts.dedup();
        parts.extend((!self.regions.is_empty()).then(|| "the regions".to_owned()));
        parts.extend((!self.candidates.is_empty()).then(|| "the candidates".to_owned()));
        parts
    }

    /// Every part in words.
    pub(crate) fn parts(&self) -> Vec<String> {
        self.parts_but(|_| false)
    }

    /// Both sets of rules at once.
    pub(crate) fn and(mut self, other: &Self) -> Result<Self> {
        self.constraints.extend_from_slice(&other.constraints);
        if self.regions.is_empty() {
            self.regions.clone_from(&other.regions);
        } else if !other.regions.is_empty() {
            return Err(Error::new("the regions are given twice"));
        }
        if self.candidates.len() == other.candidates.len() {
            self.candidates.iter_mut().zip(&other.candidates).for_each(|(own, too)| *own &= too);
        } else if !other.candidates.is_empty() {
            self.candidates.clone_from(&other.candidates);
        }
        Ok(self)
    }

    /// The same rules in the one form that equal rules share, if they fit a grid.
    pub(super) fn fitted(mut self, shape: BoxShape) -> Result<Self> {
        let side = shape.side();
        for (what, cells) in
            [("regions", self.regions.len()), ("candidates", self.candidates.len())]
        {
            if cells != 0 && cells != shape.area() {
                let (cells, area) = (counted(cells, "cell"), shape.area());
                return Err(Error::new(format!("the {what} have {cells}, and the grid {area}")));
            }
        }
        let has_loose_regions = self.constraints.iter().any(is_region);
        if !self.regions.is_empty() {
            if has_loose_regions {
                return Err(Error::new("the regions are given twice"));
            }
            self.regions = lettered(&self.regions, side)?;
            self.constraints.retain(|constraint| *constraint != Constraint::Named(Rule::Latin));
        } else if has_loose_regions {
            self.add(Constraint::Named(Rule::Latin));
        }
        self.constraints = fit::fitted(self.constraints, side)?;
        let needs_regions = |constraint: &&Constraint| match constraint {
            Constraint::BoxIndexer { .. } => self.has(Rule::Latin),
            Constraint::RegionSumLine { .. } => self.has(Rule::Latin) && !has_loose_regions,
            _ => false,
        };
        if self.has_boxes() && shape.rows() == 1 {
            return Err(Error::new(format!("no box fits a {side}×{side} grid")));
        } else if self.has(Rule::Disjoint) && !self.has_boxes() {
            return Err(Error::new("the disjoint rule needs boxes"));
        } else if let Some(needy) = self.constraints.iter().find(needs_regions) {
            return Err(Error::new(format!("the {} rule needs boxes or regions", needy.name())));
        } else if self.has(Rule::Windoku) && side.isqrt().pow(2) != side {
            let cause = format!("the windoku rule needs a side of 4, 9, 16 or 25, not {side}");
            return Err(Error::new(cause));
        }
        Ok(self)
    }
}

fn is_region(constraint: &Constraint) -> bool {
    matches!(constraint, Constraint::Region { .. })
}

/// The regions as `A`, `B`, ... in the order in which they begin.
fn lettered(regions: &[char], side: usize) -> Result<Vec<char>> {
    let mut cells_of = BTreeMap::<char, Vec<usize>>::new();
    for (cell, &symbol) in regions.iter().enumerate() {
        cells_of.entry(symbol).or_default().push(cell);
    }
    let mut in_order = Vec::from_iter(cells_of);
    in_order.sort_by_key(|(_, cells)| cells[0]);
    let mut letters = regions.to_vec();
    for ((symbol, cells), letter) in in_order.iter().zip('A'..) {
        if cells.len() != side {
            let (symbol, found) = (quoted(&symbol.to_string()), counted(cells.len(), "cell"));
            let first = Position::of_index(cells[0], side).sudoku_name();
            return Err(Error::new(format!(
                "region {symbol}, at {first}, has {found}, not {side}"
            )));
        }
        cells.iter().for_each(|&cell| letters[cell] = letter);
    }
    Ok(letters)
}
