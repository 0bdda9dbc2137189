//! A sudoku's primitives, arranged for the fast searches.

use std::sync::{Arc, OnceLock};

use super::implied;
use super::lower::lower;
use super::model::{Primitive, Sum};
use crate::puzzle::{Sudoku, limits};

/// `unit_bits` has room for this many units. Any more are only known through `peers`.
const MOST_UNITS: usize = 128;

pub struct Geometry {
    pub side: usize,
    /// The groups that hold every value: the rows, the columns, and then any others.
    pub units: Vec<Vec<usize>>,
    /// For each cell, the others that must differ from it.
    pub peers: Vec<Vec<u16>>,
    /// For each cell, a bit for each of its units.
    pub unit_bits: Vec<u128>,
    /// Whether the units say all that `peers` does.
    pub is_all_units: bool,
    /// For each cell, the values that the rules about it alone leave.
    pub allowed: Vec<u32>,
    /// The primitives that the fields above do not express.
    pub others: Vec<Primitive>,
    /// Sums that follow from the rest, and that a search may therefore leave out.
    pub implied: Vec<Sum>,
    /// For every two cells, whether they are peers.
    are_peers: Vec<bool>,
}

impl Geometry {
    /// The geometry of a grid's rules. The classic ones are made once.
    pub fn of(grid: &Sudoku) -> Arc<Self> {
        // No side of a box is more than half the side of the grid.
        const SIDES: usize = limits::SUDOKU_SIDE / 2 + 1;
        static CLASSIC: [OnceLock<Arc<Geometry>>; SIDES * SIDES] = [const { OnceLock::new() }; _];
        let new = || Arc::new(Self::new(grid));
        if !grid.has_classic_rules() {
            return new();
        }
        CLASSIC[grid.shape().rows() * SIDES + grid.shape().cols()].get_or_init(new).clone()
    }

    fn new(grid: &Sudoku) -> Self {
        let (side, area) = (grid.side(), grid.values().len());
        let mut geometry = Self {
            side,
            units: Vec::new(),
            peers: (0..area).map(|_| Vec::with_capacity(4 * side)).collect(),
            unit_bits: vec![0; area],
            is_all_units: true,
            allowed: vec![(1 << side) - 1; area],
            others: Vec::new(),
            implied: Vec::new(),
            are_peers: vec![false; area * area],
        };
        let mut sums = Vec::new();
        for (primitive, _) in lower(grid) {
            match primitive {
                Primitive::Sum(sum) => sums.push(sum),
                other => geometry.add(other),
            }
        }
        for unit in implied::units(side, &geometry.units) {
            geometry.add(Primitive::Different(unit));
        }
        let stated = sums.len();
        sums.extend(implied::sums(side, &geometry.units, &sums));
        for (number, sum) in sums.into_iter().enumerate() {
            match implied::sharpened(sum, side, |cells| geometry.all_differ(cells)) {
                Primitive::Sum(sum) if number >= stated => geometry.implied.push(sum),
                sharper => geometry.add(sharper),
            }
        }
        geometry
    }

    fn add(&mut self, primitive: Primitive) {
        match primitive {
            Primitive::Only(cell, values) => self.allowed[cell] &= values,
            Primitive::Different(cells) => {
                self.make_peers(&cells);
                if cells.len() < self.side || self.units.len() == MOST_UNITS {
                    self.is_all_units = false;
                } else if !self.units.contains(&cells) {
                    cells.iter().for_each(|&cell| self.unit_bits[cell] |= 1 << self.units.len());
                    self.units.push(cells);
                }
            }
            Primitive::Pair(cells, ref relation) => {
                let bars_equal =
                    relation.iter().enumerate().all(|(bit, with)| with >> bit & 1 == 0);
                if bars_equal && !self.all_differ(&cells) {
                    self.add(Primitive::Different(cells.into()));
                }
                self.others.push(primitive);
            }
            _ => self.others.push(primitive),
        }
    }

    fn make_peers(&mut self, cells: &[usize]) {
        let area = self.peers.len();
        for &cell in cells {
            let mut is_new =
                |other| !std::mem::replace(&mut self.are_peers[cell * area + other], true);
            let others = cells.iter().filter(|&&other| other != cell && is_new(other));
            self.peers[cell].extend(others.map(|&other| other as u16));
        }
    }

    pub fn are_peers(&self, a: usize, b: usize) -> bool {
        self.are_peers[a * self.peers.len() + b]
    }

    fn all_differ(&self, cells: &[usize]) -> bool {
        (0..cells.len()).all(|last| cells[..last].iter().all(|&it| self.are_peers(it, cells[last])))
    }

    /// The numbers of the units that hold a cell.
    pub fn units_of(&self, cell: usize) -> impl Iterator<Item = u32> {
        let without_lowest = |&units: &u128| Some(units & (units - 1)).filter(|&rest| rest != 0);
        std::iter::successors(Some(self.unit_bits[cell]), without_lowest).map(u128::trailing_zeros)
    }

    /// The peers of a cell that share no unit with it.
    pub fn distant_peers(&self, cell: usize) -> impl Iterator<Item = usize> {
        let peers = self.peers[cell].iter().map(|&peer| usize::from(peer));
        peers.filter(move |&peer| self.unit_bits[peer] & self.unit_bits[cell] == 0)
    }

    pub fn all_values(&self) -> u32 {
        (1 << self.side) - 1
    }
}
