//! What a sudoku asks beyond its rows, columns and boxes.

mod cells;
pub mod check;
mod constraint;
mod fit;
mod named;
mod notation;

use std::collections::{BTreeMap, BTreeSet};

pub use cells::{Ray, cell_named, row_and_column};
pub use constraint::{Cage, Constraint};
pub use fit::window_regions;
pub use named::{Rule, windows};
pub use notation::{POINTERS, SLANTS, SUMS, barred_by_negatives};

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

    /// The cells of each [`Constraint::Region`].
    pub(crate) fn loose_regions(&self) -> impl Iterator<Item = &Vec<Position>> {
        self.constraints.iter().filter_map(|constraint| match constraint {
            Constraint::Region { cells } => Some(cells),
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

    /// Every part in words, such as `the diagonal rule` and `the cages`.
    pub(crate) fn parts(&self) -> Vec<String> {
        let worded = |constraint: &Constraint| match constraint {
            Constraint::Cage(_) => "the cages".to_owned(),
            other => format!("the {} rule", other.name()),
        };
        let mut parts: Vec<_> = self.constraints.iter().map(worded).collect();
        parts.dedup();
        parts.extend((!self.regions.is_empty()).then(|| "the regions".to_owned()));
        parts.extend((!self.candidates.is_empty()).then(|| "the candidates".to_owned()));
        parts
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
        let (side, area) = (shape.side(), shape.area());
        let sizes = [("regions", self.regions.len()), ("candidates", self.candidates.len())];
        if let Some((what, cells)) = sizes.into_iter().find(|size| ![0, area].contains(&size.1)) {
            let cells = counted(cells, "cell");
            return Err(Error::new(format!("the {what} have {cells}, and the grid {area}")));
        }
        let has_loose_regions = self.loose_regions().next().is_some();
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
        let mut taken = BTreeSet::new();
        let fault = if let Some(at) = self.loose_regions().flatten().find(|&&at| !taken.insert(at))
        {
            format!("{} is in two regions", at.sudoku_name())
        } else if self.has_boxes() && shape.rows() == 1 {
            format!("no box fits a {side}×{side} grid")
        } else if self.has(Rule::Disjoint) && !self.has_boxes() {
            "the disjoint rule needs boxes".into()
        } else if let Some(needy) = self.constraints.iter().find(needs_regions) {
            format!("the {} rule needs boxes or regions", needy.name())
        } else if self.has(Rule::Windoku) && side.isqrt().pow(2) != side {
            format!("the windoku rule needs a side of 4, 9, 16 or 25, not {side}")
        } else {
            return Ok(self);
        };
        Err(Error::new(fault))
    }
}

/// The regions as `A`, `B`, ... in the order in which they begin.
fn lettered(regions: &[char], side: usize) -> Result<Vec<char>> {
    let mut symbols = Vec::new();
    for (cell, symbol) in regions.iter().enumerate() {
        if symbols.contains(symbol) {
            continue;
        }
        let size = regions.iter().filter(|&other| other == symbol).count();
        if size != side {
            let (symbol, found) = (quoted(&symbol.to_string()), counted(size, "cell"));
            let first = Position::of_index(cell, side).sudoku_name();
            return Err(Error::new(format!(
                "region {symbol}, at {first}, has {found}, not {side}"
            )));
        }
        symbols.push(*symbol);
    }
    let letters = BTreeMap::from_iter(symbols.into_iter().zip('A'..));
    Ok(regions.iter().map(|symbol| letters[symbol]).collect())
}
