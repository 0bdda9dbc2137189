//! A sudoku's rules as sets of cells, and what its clues alone make of them. Cells are numbered in
//! reading order.

use super::rules::Constraint;
use super::rules::check::{Broken, Filled, located};
pub use super::rules::windows;
use super::{Position, Rule, Sudoku, limits};

/// What binds the cells of a [`Group`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bond {
    Row,
    Column,
    Box,
    Region,
    Diagonal,
    Window,
    Disjoint,
    Cage,
    Knight,
    King,
}

impl Bond {
    /// Where two cells are that it binds.
    fn between(self) -> &'static str {
        match self {
            Self::Row => "in one row",
            Self::Column => "in one column",
            Self::Box => "in one box",
            Self::Region => "in one region",
            Self::Diagonal => "on one diagonal",
            Self::Window => "in one window",
            Self::Disjoint => "in one disjoint group",
            Self::Cage => "in one cage",
            Self::Knight => "a knight's move apart",
            Self::King => "a king's move apart",
        }
    }
}

/// Cells that hold no value twice. With as many as the side, it is a unit, and holds every value.
pub struct Group {
    pub bond: Bond,
    pub cells: Vec<usize>,
}

/// The two long diagonals.
pub fn diagonals(side: usize) -> [Vec<usize>; 2] {
    [(0..side).map(|n| n * (side + 1)).collect(), (1..=side).map(|n| n * (side - 1)).collect()]
}

/// Every pair of cells of which the second is one of these steps down and right from the first.
pub fn pairs(side: usize, steps: &[(usize, isize)]) -> impl Iterator<Item = [usize; 2]> {
    (0..side * side).flat_map(move |cell| {
        steps.iter().filter_map(move |&(down, right)| {
            let (row, col) = (cell / side + down, (cell % side).checked_add_signed(right)?);
            (row < side && col < side).then_some([cell, row * side + col])
        })
    })
}

/// The steps to the later cells that share a side with a cell.
pub const BESIDE: &[(usize, isize)] = &[(0, 1), (1, 0)];

/// The pairs of cells that share a side, in the order of Solo's IDs: along each row, then down each
/// column.
pub fn solo_edges(side: usize) -> impl Iterator<Item = [usize; 2]> {
    let across = || pairs(side, &[(0, 1)]);
    across().chain(across().map(move |pair| pair.map(|at| at % side * side + at / side)))
}

/// For each cell, the number of the set that the links join it to, in the order in which they begin.
pub fn components(cells: usize, links: impl Iterator<Item = [usize; 2]>) -> Vec<usize> {
    let mut leader: Vec<_> = (0..cells).collect();
    for link in links {
        let [a, b] = link.map(|mut cell| {
            while leader[cell] != cell {
                cell = leader[cell];
            }
            cell
        });
        leader[a.max(b)] = a.min(b);
    }
    let (mut numbers, mut sets) = (Vec::with_capacity(cells), 0);
    for (cell, &leader) in leader.iter().enumerate() {
        numbers.push(if leader == cell { sets } else { numbers[leader] });
        sets += usize::from(leader == cell);
    }
    numbers
}

/// The number of pieces into which sets of cells fall, given the set of each cell.
pub fn pieces<T: PartialEq>(set_of: &[T]) -> usize {
    let links = pairs(set_of.len().isqrt(), BESIDE).filter(|&[a, b]| set_of[a] == set_of[b]);
    components(set_of.len(), links).into_iter().max().map_or(0, |last| last + 1)
}

impl Sudoku {
    /// Every group: the rows, the columns, the boxes or regions, and then the others.
    pub(crate) fn groups(&self) -> Vec<Group> {
        let (side, rules) = (self.side(), self.rules());
        let mut groups = Vec::new();
        let mut divide = |bond, part_of: &dyn Fn(usize) -> usize| {
            let first = groups.len();
            groups.extend((0..side).map(|_| Group { bond, cells: Vec::with_capacity(side) }));
            (0..side * side).for_each(|cell| groups[first + part_of(cell)].cells.push(cell));
        };
        divide(Bond::Row, &|cell| cell / side);
        divide(Bond::Column, &|cell| cell % side);
        if !rules.has(Rule::Latin) {
            divide(if rules.has_boxes() { Bond::Box } else { Bond::Region }, &|it| {
                self.block_of(it)
            });
        }
        if rules.has(Rule::Disjoint) {
            let (high, wide) = (self.shape().rows(), self.shape().cols());
            divide(Bond::Disjoint, &|cell| cell / side % high * wide + cell % wide);
        }
        let paired = |steps| pairs(side, steps).map(Vec::from).collect();
        for constraint in self.constraints() {
            let own = || vec![constraint.cells(side).iter().map(|&at| self.index_of(at)).collect()];
            let (bond, sets) = match constraint {
                Constraint::Named(rule) => match rule {
                    Rule::Diagonal => (Bond::Diagonal, diagonals(side).into()),
                    Rule::Windoku => (Bond::Window, windows(side)),
                    Rule::AntiKnight => (Bond::Knight, paired(&[(1, -2), (1, 2), (2, -1), (2, 1)])),
                    Rule::AntiKing => (Bond::King, paired(&[(1, -1), (1, 1)])),
                    Rule::Disjoint | Rule::NonConsecutive | Rule::Latin => continue,
                },
                Constraint::Cage(_) => (Bond::Cage, own()),
                Constraint::FallingDiagonal {} => (Bond::Diagonal, diagonals(side)[..1].into()),
                Constraint::RisingDiagonal {} => (Bond::Diagonal, diagonals(side)[1..].into()),
                Constraint::Region { .. } | Constraint::ExtraRegion { .. } => (Bond::Region, own()),
                _ => continue,
            };
            groups.extend(sets.into_iter().map(|cells| Group { bond, cells }));
        }
        groups
    }

    /// The number of a cell in reading order.
    pub(crate) fn index_of(&self, at: Position) -> usize {
        at.row * self.side() + at.col
    }

    /// The cells of the box or region that holds a cell, in reading order. A cell of a Latin square
    /// has none, unless a [`Constraint::Region`] holds it.
    pub(crate) fn region_around(&self, at: Position) -> Option<Vec<Position>> {
        if self.rules().has(Rule::Latin) {
            return self.rules().loose_regions().find(|cells| cells.contains(&at)).cloned();
        }
        let block = self.block_of(self.index_of(at));
        let cells = (0..self.values().len()).filter(|&cell| self.block_of(cell) == block);
        Some(cells.map(|cell| Position::of_index(cell, self.side())).collect())
    }

    /// The number of a cell's box or region. A Latin square is all one.
    pub(crate) fn block_of(&self, cell: usize) -> usize {
        match self.rules().regions.get(cell) {
            Some(&letter) => letter as usize - 'A' as usize,
            None if self.constraints().binary_search(&Constraint::Named(Rule::Latin)).is_ok() => 0,
            None => self.shape().box_of(cell),
        }
    }

    /// For each cell, the number of its cage.
    pub(crate) fn cage_of_cells(&self) -> Vec<Option<usize>> {
        let mut cage_of = vec![None; self.values().len()];
        for (number, cage) in self.rules().cages().enumerate() {
            cage.indices(self.side()).for_each(|cell| cage_of[cell] = Some(number));
        }
        cage_of
    }

    /// The pairs of cells whose values may not be consecutive. A dot exempts its pair.
    pub(crate) fn spaced_pairs(&self) -> impl Iterator<Item = [usize; 2]> {
        let side = if self.rules().has(Rule::NonConsecutive) { self.side() } else { 0 };
        let dotted = self.constraints().iter().filter_map(|constraint| match constraint {
            Constraint::Difference { cells, .. } | Constraint::Ratio { cells, .. } => {
                Some(cells.map(|at| self.index_of(at)))
            }
            _ => None,
        });
        let dotted: Vec<_> = dotted.collect();
        pairs(side, BESIDE).filter(move |pair| !dotted.contains(pair))
    }

    /// The values that each cell may take, with 1 as the lowest bit: a clue its own, and any other
    /// cell its stated candidates, less those that a clue rules out at sight.
    pub fn candidates(&self) -> Vec<u32> {
        let bit = |cell: usize| 1 << self.values()[cell] >> 1;
        let mut left = self.rules().candidates.clone();
        left.resize(self.values().len(), (1 << self.side()) - 1);
        for Group { cells, .. } in self.groups() {
            let placed = cells.iter().fold(0, |placed, &cell| placed | bit(cell));
            cells.iter().for_each(|&cell| left[cell] &= !placed);
        }
        for [a, b] in self.spaced_pairs().flat_map(|[a, b]| [[a, b], [b, a]]) {
            left[a] &= !(bit(b) << 1 | bit(b) >> 1);
        }
        (0..left.len()).map(|cell| if bit(cell) == 0 { left[cell] } else { bit(cell) }).collect()
    }

    /// The first rule that the clues break by themselves, in words.
    pub(crate) fn clash(&self) -> Option<String> {
        self.clashes().into_iter().next().map(|(words, _)| words)
    }

    /// Every cell whose clue takes part in a broken rule, in reading order. A line, a dot or the like
    /// counts once all its cells have clues.
    pub fn clashing_cells(&self) -> Vec<Position> {
        let cells = self.clashes().into_iter().flat_map(|(_, cells)| cells);
        Vec::from_iter(std::collections::BTreeSet::from_iter(cells))
    }

    fn clashes(&self) -> Vec<Broken> {
        let (values, side) = (self.values(), self.side());
        let at = |cell| Position::of_index(cell, side);
        let pair = |[a, b]: [usize; 2], words: String| {
            let [a, b] = [a, b].map(at);
            (format!("{} and {} are {words}", a.sudoku_name(), b.sudoku_name()), vec![a, b])
        };
        let mut found = Vec::new();
        for Group { bond, cells } in self.groups() {
            let mut first_with = [None; limits::SUDOKU_SIDE + 1];
            for cell in cells.into_iter().filter(|&cell| values[cell] != 0) {
                let (value, between) = (values[cell], bond.between());
                let first = *first_with[usize::from(value)].get_or_insert(cell);
                if first != cell {
                    found.push(pair([first, cell], format!("both {value} {between}")));
                }
            }
        }
        found.sort_by_key(|(_, cells)| cells[1]);
        for cells in self.spaced_pairs() {
            let [a, b] = cells.map(|cell| values[cell]);
            if a.min(b) > 0 && a.abs_diff(b) == 1 {
                found.push(pair(cells, format!("consecutive: {a} and {b}")));
            }
        }
        for cage in self.rules().cages() {
            let clues = cage.indices(side).filter(|&cell| values[cell] != 0);
            let total: u32 = clues.clone().map(|cell| u32::from(values[cell])).sum();
            let is_full = clues.clone().count() == cage.cells.len();
            let is_broken = |&sum: &u32| if is_full { total != sum } else { total >= sum };
            if let Some(sum) = cage.sum.filter(is_broken) {
                let name = cage.name();
                let words = format!("the clues in {name} add up to {total}, and its sum is {sum}");
                found.push((words, clues.map(at).collect()));
            }
        }
        let filled = Filled { puzzle: self, values };
        let broken = self.constraints().iter().filter_map(|it| filled.broken_by_clues(it));
        found.extend(broken.map(|(words, cells)| (located(&words, &cells), cells)));
        found
    }
}
