//! The primitives in the form in which a sweep reads them.

use std::ops::Deref;

use crate::solve::bits::bits;
use crate::solve::sudoku::automaton::Automaton;
use crate::solve::sudoku::geometry::Geometry;
use crate::solve::sudoku::model::{Primitive, Relation, Sets, Sum, every_two, reversed};

/// The number of a cell. It indexes a board without a check, since a board has 256 cells.
pub type Cell = u8;

/// The most cells in one list, which is enough for a unit.
const MOST_CELLS: usize = 16;

/// A short list of cells, kept without an allocation. Setting up is most of the work on an easy grid.
#[derive(Default)]
pub struct Few {
    length: u8,
    cells: [Cell; MOST_CELLS],
}

impl FromIterator<usize> for Few {
    fn from_iter<I: IntoIterator<Item = usize>>(cells: I) -> Self {
        let mut few = Self::default();
        for cell in cells {
            few.cells[usize::from(few.length)] = cell as Cell;
            few.length += 1;
        }
        few
    }
}

fn few(cells: &[usize]) -> Few {
    cells.iter().copied().collect()
}

/// Cuts a list into runs of like items, none of them too long for a [`Few`].
fn runs<T>(items: &[T], are_alike: impl Fn(&T, &T) -> bool) -> impl Iterator<Item = &[T]> {
    items.chunk_by(are_alike).flat_map(|run| run.chunks(MOST_CELLS))
}

impl Deref for Few {
    type Target = [Cell];

    #[inline(always)]
    fn deref(&self) -> &[Cell] {
        &self.cells[..self.length.into()]
    }
}

pub struct Plan {
    pub area: usize,
    pub all_values: u16,
    pub steps: Vec<Step>,
    /// The most states that any line has.
    pub most_states: usize,
    /// The most groups that any sum has.
    pub most_groups: usize,
    /// Roughly what a sweep costs, in the steps of a `Ticker`.
    pub cost: usize,
}

pub enum Step {
    /// Cells that hold every value once.
    Unit(Few),
    /// What two units leave when their common cells are taken away. Both hold the same values.
    Leftovers([Few; 2]),
    /// A cell, and its peers that no other step keeps apart from it.
    Apart(Cell, Few),
    Link(Link),
    Cage(Cage),
    Total(Total),
    Line(Automaton),
}

/// A cell that has one relation to some others.
pub struct Link {
    pub source: Cell,
    pub targets: Few,
    /// Unless the source has one of the first values, the targets lose the second.
    pub needs: Vec<(u16, u16)>,
}

/// Cells that differ, and hold one of some sets of values.
pub struct Cage {
    pub cells: Few,
    pub sets: Vec<u16>,
    /// Some of the cells, and other cells that are peers of all the rest.
    pub onlookers: Vec<(Few, Few)>,
}

/// A sum, divided into groups of cells that differ and have one factor.
pub struct Total {
    pub groups: Vec<(i16, Few)>,
    pub total: i16,
}

impl Plan {
    pub fn new(geometry: &Geometry) -> Self {
        let area = geometry.peers.len();
        let (mut links, mut wholes) = (Vec::new(), Vec::new());
        let mut cages_of = vec![Vec::new(); area];
        for primitive in &geometry.others {
            match primitive {
                // The candidates, the units and the peers have said these.
                Primitive::Only(..) | Primitive::Different(_) => {}
                &Primitive::Pair([a, b], ref relation) => {
                    links.extend([(a, needs(&reversed(relation)), b), (b, needs(relation), a)]);
                }
                Primitive::Sum(sum) => wholes.push(Step::Total(Total::new(sum, geometry))),
                Primitive::Sets(sets) => {
                    sets.cells.iter().for_each(|&cell| cages_of[cell].push(wholes.len()));
                    wholes.push(Step::Cage(Cage::new(sets, geometry)));
                }
                Primitive::Line(line) => wholes.push(Step::Line(line.clone())),
            }
        }
        let mut steps: Vec<_> = geometry.units.iter().map(|unit| Step::Unit(few(unit))).collect();
        for cell in 0..area {
            let is_caged =
                |peer: usize| cages_of[cell].iter().any(|it| cages_of[peer].contains(it));
            let peers: Vec<_> =
                geometry.distant_peers(cell).filter(|&peer| !is_caged(peer)).collect();
            steps.extend(peers.chunks(MOST_CELLS).map(|it| Step::Apart(cell as Cell, few(it))));
        }
        links.sort_unstable();
        for same in runs(&links, |a, b| (a.0, &a.1) == (b.0, &b.1)) {
            let (source, needs) = (same[0].0 as Cell, same[0].1.clone());
            let targets = same.iter().map(|it| it.2).collect();
            steps.push(Step::Link(Link { source, targets, needs }));
        }
        steps.extend(wholes);
        steps.extend(geometry.implied.iter().map(|sum| Step::Total(Total::new(sum, geometry))));
        steps.extend(leftovers(geometry));
        let (mut most_states, mut most_groups, mut cost) = (0, 0, 4 * area);
        for step in &steps {
            cost += match step {
                Step::Unit(cells) | Step::Leftovers([cells, _]) | Step::Apart(_, cells) => {
                    cells.len()
                }
                Step::Link(link) => link.needs.len() + link.targets.len(),
                Step::Cage(cage) => cage.cells.len() * (4 + cage.sets.len() / 2),
                Step::Total(sum) => {
                    most_groups = most_groups.max(sum.groups.len());
                    4 * step.size()
                }
                Step::Line(line) => {
                    most_states = most_states.max(line.states.len());
                    line.states.iter().map(Vec::len).sum()
                }
            };
        }
        let all_values = geometry.all_values() as u16;
        Self { area, all_values, steps, most_states, most_groups, cost }
    }
}

impl Step {
    /// Visits the cells that are to blame when it fails. A step that never says so has none.
    pub fn for_each_cell(&self, visit: impl FnMut(Cell)) {
        match self {
            Self::Unit(cells) | Self::Cage(Cage { cells, .. }) => {
                cells.iter().copied().for_each(visit)
            }
            Self::Leftovers(_) | Self::Apart(..) => {}
            Self::Link(link) => link.targets.iter().copied().chain([link.source]).for_each(visit),
            Self::Total(sum) => sum.groups.iter().flat_map(|it| &*it.1).copied().for_each(visit),
            Self::Line(line) => line.layers.iter().map(|it| it.0 as Cell).for_each(visit),
        }
    }

    /// How many cells are to blame when it fails.
    pub fn size(&self) -> usize {
        let mut size = 0;
        self.for_each_cell(|_| size += 1);
        size
    }
}

/// A [`Link::needs`], from the values of the source that go with each value of the target.
fn needs(supports: &Relation) -> Vec<(u16, u16)> {
    let (mut needs, all) = (Vec::<(u16, u16)>::new(), (1 << supports.len()) - 1);
    for (bit, &support) in supports.iter().enumerate().filter(|(_, support)| **support != all) {
        match needs.iter_mut().find(|need| u32::from(need.0) == support) {
            Some(need) => need.1 |= 1 << bit,
            None => needs.push((support as u16, 1 << bit)),
        }
    }
    needs
}

/// A step for every two units that have several cells in common.
fn leftovers(geometry: &Geometry) -> impl Iterator<Item = Step> {
    let outside = move |unit: usize, other: usize| {
        let cells = geometry.units[unit].iter().copied();
        cells.filter(move |&it| geometry.unit_bits[it] >> other & 1 == 0)
    };
    let pairs = every_two(&Vec::from_iter(0..geometry.units.len())).into_iter();
    let crossing = pairs.filter(move |&[a, b]| outside(a, b).count() + 1 < geometry.side);
    crossing.map(move |[a, b]| Step::Leftovers([outside(a, b).collect(), outside(b, a).collect()]))
}

impl Cage {
    fn new(Sets { cells, sets }: &Sets, geometry: &Geometry) -> Self {
        // For each cell of the grid, a bit for each cell of the cage that is its peer.
        let mut sees = vec![0_u32; geometry.peers.len()];
        for (place, &cell) in cells.iter().enumerate() {
            geometry.peers[cell].iter().for_each(|&peer| sees[usize::from(peer)] |= 1 << place);
        }
        cells.iter().for_each(|&cell| sees[cell] = 0);
        let mut others = Vec::with_capacity(sees.len());
        others.extend(sees.into_iter().zip(0..).filter(|it| it.0 & it.0.wrapping_sub(1) != 0));
        others.sort_unstable();
        let onlookers = runs(&others, |a, b| a.0 == b.0).map(|same| {
            let unseen = bits(!same[0].0 & ((1 << cells.len()) - 1)).map(|at| cells[at as usize]);
            (unseen.collect(), same.iter().map(|it| it.1).collect())
        });
        let sets = sets.iter().map(|&set| set as u16).collect();
        Self { cells: few(cells), sets, onlookers: onlookers.collect() }
    }
}

impl Total {
    fn new(sum: &Sum, geometry: &Geometry) -> Self {
        let (mut left, mut groups) = (sum.terms.clone(), Vec::new());
        // Large groups bound a sum best, so each begins with the most terms that share a unit.
        while !left.is_empty() {
            let alike = |factor| left.iter().filter(move |it| it.1 == factor).map(|it| it.0);
            let in_unit = |(factor, unit): (i32, u32)| {
                alike(factor).filter(move |&cell| geometry.unit_bits[cell] >> unit & 1 == 1)
            };
            let starts =
                left.iter().flat_map(|&(cell, by)| geometry.units_of(cell).map(move |it| (by, it)));
            let best @ (factor, _) =
                starts.max_by_key(|&start| in_unit(start).count()).expect("every cell is in a row");
            let mut cells: Vec<_> = in_unit(best).collect();
            for cell in alike(factor) {
                let differs = cells.iter().all(|&member| geometry.are_peers(member, cell));
                if differs && cells.len() < MOST_CELLS {
                    cells.push(cell);
                }
            }
            left.retain(|term| !cells.contains(&term.0));
            groups.push((factor as i16, few(&cells)));
        }
        Self { groups, total: sum.total as i16 }
    }
}
