//! The cheapest route, where cells have costs or moves may be diagonal.
//!
//! A search from the goals finds what is left to pay from each cell. The route then goes from the start,
//! always by the first move in the order that keeps to that.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};
use std::hint::select_unpredictable;
use std::ops::Add;

use crate::puzzle::{Cell, Direction, Endpoints, Length, Maze, Order, Position, Route, Stopped};
use crate::solve::control::Ticker;

const WALL: u32 = u32::MAX;
const UNSEEN: u32 = u32::MAX - 1;
/// Dearer cells would leave most of a ring of buckets empty.
const DEAREST_IN_RING: u32 = 4096;

/// What a straight and a diagonal step weigh for each unit of cost. Their ratio is a convergent of
/// √2, so no fraction with a smaller denominator lies between the two. Routes that cost less than
/// `STRAIGHT` therefore compare by weight exactly as they do by length.
const STRAIGHT: u64 = 1_311_738_121;
const DIAGONAL: u64 = 1_855_077_841;
/// The weight that marks a wall. A goal has the next, so that every open cell weighs more.
const WALL_WEIGHT: u64 = 0;
const UNSEEN_WEIGHT: u64 = u64::MAX;

/// The cost of each cell in a flat array, with a wall around them.
struct Field {
    tolls: Vec<u32>,
    /// One wall serves as the end of a row and the start of the next.
    pitch: usize,
    moves: Vec<Direction>,
    start: usize,
    goals: Vec<usize>,
}

pub fn route(
    maze: &Maze,
    ends: &Endpoints,
    order: Order,
    is_diagonal: bool,
    ticker: &mut Ticker,
) -> Result<Option<Route>, Stopped> {
    let field = Field::new(maze, ends, order, is_diagonal);
    let dearest = field.tolls.iter().fold(0, |dearest, toll| toll.wrapping_add(1).max(dearest));
    let fits = dearest <= DEAREST_IN_RING
        && u64::from(dearest) * (maze.cells().len() as u64) < u64::from(UNSEEN);
    let steps = if fits && !is_diagonal {
        let left = field.by_buckets(dearest as usize, ticker)?;
        field.descend(|at| Some(left[at]).filter(|&left| left < UNSEEN), |toll, _| toll)
    } else if let Some(left) = field.by_weights(ticker)? {
        field.descend(|at| Some(left[at]).filter(|&left| left != UNSEEN_WEIGHT), weight_of_step)
    } else {
        let left = field.by_heap(ticker)?;
        field.descend(|at| Some(left[at]).filter(|&left| left != FAR), Length::of_step)
    };
    Ok(steps.map(|(steps, length)| Route {
        start: ends.start,
        steps,
        cost: Some(maze.cost(length)),
    }))
}

fn weight_of_step(toll: u32, is_diagonal: bool) -> u64 {
    u64::from(toll) * if is_diagonal { DIAGONAL } else { STRAIGHT }
}

const FAR: Length = Length { straight: 1 << 62, diagonal: 0 };

impl Field {
    fn new(maze: &Maze, ends: &Endpoints, order: Order, is_diagonal: bool) -> Self {
        let (cols, pitch) = (maze.cols(), maze.cols() + 1);
        let mut tolls = Vec::with_capacity(pitch * (maze.rows() + 2) + 1);
        tolls.resize(pitch + 1, WALL);
        let (ones, toll) = (
            vec![1; cols],
            |(&cell, &toll): (&Cell, &u32)| if cell == Cell::Wall { WALL } else { toll },
        );
        for (row, cells) in maze.each_row().enumerate() {
            let units = maze.tolls.as_ref().map_or(&ones[..], |tolls| &tolls.units[row * cols..]);
            tolls.extend(cells.iter().zip(units).map(toll));
            tolls.push(WALL);
        }
        tolls.resize(tolls.len() + pitch, WALL);
        let index = |at: &Position| (at.row + 1) * pitch + at.col + 1;
        let diagonals = Direction::DIAGONALS.into_iter().filter(|_| is_diagonal);
        let moves = order.directions().into_iter().chain(diagonals).collect();
        Self {
            tolls,
            pitch,
            moves,
            start: index(&ends.start),
            goals: ends.goals.iter().map(index).collect(),
        }
    }

    /// The cell that a move leads to, if it is allowed. It is then allowed the other way too.
    fn after(&self, at: usize, way: Direction) -> Option<usize> {
        let (rows, cols) = way.delta();
        let [down, across, both] = [(rows, 0), (0, cols), (rows, cols)]
            .map(|(rows, cols)| at.wrapping_add_signed(rows * self.pitch as isize + cols));
        [down, across, both].iter().all(|&cell| self.tolls[cell] != WALL).then_some(both)
    }

    /// Cells wait in a bucket for what it costs from just before them. Since a move costs the same from
    /// every side, the first to reach a cell is the cheapest.
    fn by_buckets(&self, buckets: usize, ticker: &mut Ticker) -> Result<Vec<u32>, Stopped> {
        let mut left: Vec<_> =
            self.tolls.iter().map(|&toll| if toll == WALL { WALL } else { UNSEEN }).collect();
        let (mask, mut waiting) = (buckets.next_power_of_two() - 1, self.goals.len());
        let (mut ring, mut due) = (vec![Vec::new(); mask + 1], Vec::new());
        for &goal in &self.goals {
            left[goal] = 0;
            ring[self.tolls[goal] as usize].push(goal as u32);
        }
        let (mut paid, mut reached) = (0, Vec::new());
        while waiting > 0 && paid <= left[self.start] {
            std::mem::swap(&mut due, &mut ring[paid as usize & mask]);
            ticker.spend(due.len() + 1)?;
            reached.resize(reached.len().max(4 * due.len() + 1), 0);
            let mut count = 0;
            // No branch on what has been seen, which no processor could predict.
            for at in due.iter().map(|&at| at as usize) {
                for next in [at - 1, at + 1, at - self.pitch, at + self.pitch] {
                    let is_new = left[next] == UNSEEN;
                    left[next] = select_unpredictable(is_new, paid, left[next]);
                    reached[count] = next as u32;
                    count += usize::from(is_new);
                }
            }
            for &at in &reached[..count] {
                ring[(paid + self.tolls[at as usize]) as usize & mask].push(at);
            }
            waiting = waiting + count - due.len();
            due.clear();
            // A cell that costs nothing has filled the same bucket again.
            paid += u32::from(ring[paid as usize & mask].is_empty());
        }
        Ok(left)
    }

    /// The search for diagonal moves, on whole-number weights. A bucket is no wider than the cheapest
    /// move that costs anything, so the cells in it cannot improve each other by such a move.
    /// `None` means that the moves are not diagonal, or that the costs are too large or too unlike.
    fn by_weights(&self, ticker: &mut Ticker) -> Result<Option<Vec<u64>>, Stopped> {
        let open = || self.tolls.iter().copied().filter(|&toll| toll != WALL);
        let dearest = open().fold(1, u32::max);
        let cheapest = open().filter(|&toll| toll > 0).fold(dearest, u32::min);
        if self.moves.len() < 8 || dearest / cheapest > DEAREST_IN_RING || dearest > 1 << 28 {
            return Ok(None);
        }
        let has_free_cells = self.tolls.contains(&0);
        let shift = weight_of_step(cheapest, false).ilog2();
        let mask = ((weight_of_step(dearest, true) >> shift) as usize + 2).next_power_of_two() - 1;
        let last_exact = (STRAIGHT * STRAIGHT - weight_of_step(dearest, true)) >> shift;

        let mark = |&toll: &u32| if toll == WALL { WALL_WEIGHT } else { UNSEEN_WEIGHT };
        let mut left: Vec<_> = self.tolls.iter().map(mark).collect();
        let (mut ring, mut due) = (vec![Vec::new(); mask + 1], Vec::new());
        for &goal in &self.goals {
            left[goal] = WALL_WEIGHT + 1;
            ring[0].push(goal as u32);
        }
        let (mut bucket, mut waiting) = (0, self.goals.len());
        while waiting > 0 && bucket <= left[self.start] >> shift {
            if bucket >= last_exact {
                return Ok(None);
            }
            std::mem::swap(&mut due, &mut ring[bucket as usize & mask]);
            waiting -= due.len();
            ticker.spend(1)?;
            // A cell that has been improved since it came here is done already.
            due.retain(|&at| left[at as usize] >> shift == bucket);
            if has_free_cells {
                // A free move stays in the bucket, so the lightest cell must go first.
                due.sort_unstable_by_key(|&at| Reverse(left[at as usize]));
            }
            while let Some(at) = due.pop() {
                ticker.spend(8)?;
                let (improved, count) = self.improve_neighbours(at as usize, &mut left);
                if self.tolls[at as usize] == 0 {
                    due.extend(&improved[..count]);
                    continue;
                }
                for &next in &improved[..count] {
                    ring[(left[next as usize] >> shift) as usize & mask].push(next);
                }
                waiting += count;
            }
            bucket += 1;
        }
        Ok(Some(left))
    }

    /// Lowers the weights of the cells from which the way through this one is lighter, and gives those
    /// cells and their number. It has no branch on the weights, which no processor could predict.
    #[inline]
    fn improve_neighbours(&self, at: usize, left: &mut [u64]) -> ([u32; 8], usize) {
        let [straight, diagonal] =
            [false, true].map(|is_diagonal| left[at] + weight_of_step(self.tolls[at], is_diagonal));
        let (above, below) = (at - self.pitch, at + self.pitch);
        let [up, down, back, on] = [above, below, at - 1, at + 1].map(|it| left[it] != WALL_WEIGHT);
        let past = |is_open: bool| select_unpredictable(is_open, diagonal, UNSEEN_WEIGHT);
        let (mut improved, mut count) = ([0; 8], 0);
        for (next, through) in [
            (above, straight),
            (below, straight),
            (at - 1, straight),
            (at + 1, straight),
            (above - 1, past(up & back)),
            (above + 1, past(up & on)),
            (below - 1, past(down & back)),
            (below + 1, past(down & on)),
        ] {
            improved[count % 8] = next as u32;
            count += usize::from(through < left[next]);
            left[next] = left[next].min(through);
        }
        (improved, count)
    }

    /// Dijkstra's search.
    fn by_heap(&self, ticker: &mut Ticker) -> Result<Vec<Length>, Stopped> {
        let mut left = vec![FAR; self.tolls.len()];
        self.goals.iter().for_each(|&goal| left[goal] = Length::default());
        let mut heap: BinaryHeap<_> =
            self.goals.iter().map(|&goal| Reverse((left[goal], goal))).collect();
        while let Some(Reverse((paid, at))) = heap.pop().filter(|next| next.0.0 <= left[self.start])
        {
            ticker.spend(32)?;
            for &way in self.moves.iter().take(if paid == left[at] { 8 } else { 0 }) {
                let through = paid + Length::of_step(self.tolls[at], way.is_diagonal());
                if let Some(before) = self.after(at, way).filter(|&before| through < left[before]) {
                    left[before] = through;
                    heap.push(Reverse((through, before)));
                }
            }
        }
        Ok(left)
    }

    /// Follows what is left to pay from the start to a goal. Only cells that cost nothing can make
    /// the route turn back.
    fn descend<Paid: Add<Output = Paid> + PartialEq>(
        &self,
        left: impl Fn(usize) -> Option<Paid>,
        of_step: impl Fn(u32, bool) -> Paid,
    ) -> Option<(Vec<Direction>, Length)> {
        left(self.start)?;
        let (mut cells, mut steps, mut seen) =
            (vec![self.start], Vec::new(), HashSet::from([self.start]));
        while let Some(&at) = cells.last().filter(|at| self.goals.binary_search(at).is_err()) {
            let is_cheapest = |&(way, next): &(Direction, usize)| {
                let through =
                    left(next).map(|rest| rest + of_step(self.tolls[next], way.is_diagonal()));
                through == left(at) && seen.insert(next)
            };
            let mut moves = self.moves.iter().filter_map(|&way| Some((way, self.after(at, way)?)));
            if let Some((way, next)) = moves.find(is_cheapest) {
                steps.push(way);
                cells.push(next);
            } else {
                steps.pop()?;
                cells.pop();
            }
        }
        let lengths = (steps.iter().zip(&cells[1..]))
            .map(|(way, &cell)| Length::of_step(self.tolls[cell], way.is_diagonal()));
        let length = lengths.fold(Length::default(), Add::add);
        Some((steps, length))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::solve::Unwatched;
    use crate::solve::testing::seeded;

    proptest! {
        #![proptest_config(seeded(400))]

        #[test]
        fn whole_weights_give_the_route_of_exact_lengths(
            costs in prop::collection::vec(0..12_u32, 81),
            least in 0..4_u32,
            scale in prop::sample::select(vec![1, 7, 1 << 20, 1 << 24]),
            picks: [u8; 3],
        ) {
            let maze = Maze::new(9, vec![Cell::Open; 81]).unwrap();
            let [start, a, b] = picks.map(|pick| Position::of_index(usize::from(pick) % 81, 9));
            let ends = Endpoints { start, goals: vec![a.min(b), a.max(b)] };
            let mut field = Field::new(&maze, &ends, Order::default(), true);
            let open = field.tolls.iter_mut().enumerate().filter(|(_, toll)| **toll != WALL);
            for ((at, toll), cost) in open.zip(costs) {
                let is_end = at == field.start || field.goals.contains(&at);
                *toll = if cost > 9 && !is_end { WALL } else { (cost / 2 + least) * scale };
            }
            let ticker = &mut Ticker::new(&Unwatched);
            let exact = field.by_heap(ticker).unwrap();
            let exact = field.descend(|at| Some(exact[at]).filter(|&left| left != FAR), Length::of_step);
            if let Some(left) = field.by_weights(ticker).unwrap() {
                let left = |at: usize| Some(left[at]).filter(|&left| left != UNSEEN_WEIGHT);
                prop_assert_eq!(field.descend(left, weight_of_step), exact);
            } else {
                prop_assert_eq!(scale, 1 << 24);
            }
        }
    }

    #[test]
    fn the_weights_are_a_convergent_of_the_root_of_two() {
        assert_eq!((DIAGONAL * DIAGONAL).abs_diff(2 * STRAIGHT * STRAIGHT), 1);
    }
}
