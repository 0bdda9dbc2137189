//! A sudoku of any size as the values that each cell may still take, a bit for each.
//!
//! Of the rules, this knows only which cells must differ.

use super::geometry::Geometry;
use crate::puzzle::Sudoku;
use crate::solve::bits::lowest;

/// A cell, and the values that it is to keep.
pub type Narrowing = (usize, u32);
pub const UNNARROWED: Narrowing = (0, u32::MAX);

/// Every consequence of a single has been drawn: a cell with one value left (a naked single), and a
/// value with one cell left in a unit (a hidden single).
#[derive(Clone)]
pub struct Candidates(pub Vec<u32>);

impl Candidates {
    /// `None` if the singles alone show that there is no solution.
    pub fn new(grid: &Sudoku, geometry: &Geometry) -> Option<Self> {
        let of_clue = |&clue: &u8| clue.checked_sub(1).map_or(u32::MAX, |bit| 1 << bit);
        let mut cells: Vec<u32> = grid.values().iter().map(of_clue).collect();
        for allowed in [&geometry.allowed, &grid.rules().candidates] {
            cells.iter_mut().zip(allowed).for_each(|(cell, allowed)| *cell &= allowed);
        }
        let mut state = Self(cells);
        let swept = if geometry.is_all_units { state.sweep_clues(geometry)? } else { Vec::new() };
        if state.0.contains(&0) {
            return None;
        }
        let is_new = |&cell: &usize| {
            state.0[cell].is_power_of_two() && swept.get(cell) != Some(&state.0[cell])
        };
        let solved = (0..state.0.len()).filter(is_new).collect();
        state.propagate(solved, u128::MAX >> (128 - geometry.units.len()), geometry)
    }

    /// Takes the clues out of their peers a unit at a time, which is quicker than a clue at a time.
    /// Returns each cell's clue as a bit, or `None` if two of them clash.
    fn sweep_clues(&mut self, geometry: &Geometry) -> Option<Vec<u32>> {
        let clues: Vec<_> = self.0.iter().map(|&it| it * u32::from(it.is_power_of_two())).collect();
        for unit in &geometry.units {
            let all = || unit.iter().map(|&cell| clues[cell]);
            let placed = all().fold(0, |placed, clue| placed | clue);
            if all().sum::<u32>() != placed {
                return None;
            }
            unit.iter().for_each(|&cell| self.0[cell] &= !placed | clues[cell]);
        }
        Some(clues)
    }

    pub fn narrowed(mut self, (cell, values): Narrowing, geometry: &Geometry) -> Option<Self> {
        self.0[cell] &= values;
        let solved = match self.0[cell].count_ones() {
            0 => return None,
            1 => vec![cell],
            _ => Vec::new(),
        };
        self.propagate(solved, geometry.unit_bits[cell], geometry)
    }

    fn propagate(
        mut self,
        mut solved: Vec<usize>,
        mut changed: u128,
        geometry: &Geometry,
    ) -> Option<Self> {
        let cells = &mut self.0[..];
        loop {
            while let Some(cell) = solved.pop() {
                let value = cells[cell];
                for peers in geometry.peers[cell].chunks(64) {
                    // Which peers hold the value cannot be predicted, so they are found without a branch.
                    let holds = |&peer: &u16| u64::from(cells[usize::from(peer)] & value != 0);
                    let mut holders =
                        peers.iter().fold(0, |holders, peer| holders << 1 | holds(peer));
                    while holders != 0 {
                        let peer = peers[peers.len() - 1 - holders.trailing_zeros() as usize];
                        holders &= holders - 1;
                        let peer = usize::from(peer);
                        cells[peer] &= !value;
                        changed |= geometry.unit_bits[peer];
                        match cells[peer] {
                            0 => return None,
                            left if left.is_power_of_two() => solved.push(peer),
                            _ => {}
                        }
                    }
                }
            }
            if changed == 0 {
                return Some(self);
            }
            let unit = &geometry.units[changed.trailing_zeros() as usize];
            changed &= changed - 1;
            let (mut once, mut twice, mut placed) = (0, 0, 0);
            for values in unit.iter().map(|&cell| cells[cell]) {
                twice |= once & values;
                once |= values;
                placed |= if values & values.wrapping_sub(1) == 0 { values } else { 0 };
            }
            if once != geometry.all_values() {
                return None;
            }
            let hidden = once & !twice & !placed;
            for &cell in unit.iter().take_while(|_| hidden != 0) {
                match (cells[cell] & hidden).count_ones() {
                    0 => continue,
                    1 => cells[cell] &= hidden,
                    _ => return None,
                }
                solved.push(cell);
                changed |= geometry.unit_bits[cell];
            }
        }
    }

    pub fn first_open(&self) -> Option<usize> {
        self.0.iter().position(|values| !values.is_power_of_two())
    }

    /// A guess that settles much either way: in a cell with the fewest values left, the one with
    /// the most open peers. `None` when every cell is solved.
    pub fn best_guess(&self, geometry: &Geometry) -> Option<Narrowing> {
        let cells = &self.0;
        let fewest = cells.iter().map(|values| values.count_ones()).filter(|&n| n > 1).min()?;
        if fewest > 2
            && let Some(guess) = geometry.units.iter().find_map(|unit| self.with_two_places(unit))
        {
            return Some(guess);
        }
        let is_open = |peer: &&u16| !cells[usize::from(**peer)].is_power_of_two();
        let tightest = (0..cells.len()).filter(|&cell| cells[cell].count_ones() == fewest);
        let cell = tightest
            .take(24)
            .max_by_key(|&at| geometry.peers[at].iter().filter(is_open).count())?;
        Some((cell, lowest(cells[cell])))
    }

    /// One of the two places of a value that has only two in a unit.
    fn with_two_places(&self, unit: &[usize]) -> Option<Narrowing> {
        let (_, twice, thrice) = unit.iter().fold((0, 0, 0), |(once, twice, thrice), &cell| {
            (once | self.0[cell], twice | once & self.0[cell], thrice | twice & self.0[cell])
        });
        let value = lowest(twice & !thrice);
        unit.iter().find(|&&cell| self.0[cell] & value != 0).map(|&cell| (cell, value))
    }

    /// The values of a solved grid.
    pub fn values(&self) -> Vec<u8> {
        self.0.iter().map(|value| value.trailing_zeros() as u8 + 1).collect()
    }
}
