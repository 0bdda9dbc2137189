//! One sudoku's picture while it is being drawn, with the strokes from which constraints are made.
//! Lengths are in the units of a [`Spot`].

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::frame::{CELL, Frame, Spot, centre, centres, corner, moved};
use super::glyph::Glyph;
use super::shape::{Mark, Shape};
use crate::puzzle::picture::{self, Colour, INK, PAPER};
use crate::puzzle::rules::Ray;
use crate::puzzle::{Direction, Position, Sudoku};

/// The radius of a circle that surrounds a cell's value.
pub const RING: i64 = 19;

/// A straight stroke, from one end to the other.
type Stroke = [Spot; 2];

pub struct Sketch<'a> {
    pub clues: &'a Sudoku,
    frame: Frame,
    /// The tints of each cell, which share it in stripes.
    tints: Vec<Vec<Colour>>,
    /// What lies under the grid's lines, each with its width. The narrower is drawn on the wider, so
    /// that both show.
    under: Vec<(i64, Shape)>,
    over: Vec<Shape>,
    /// The spots that hold a dot or a number.
    taken: BTreeSet<Spot>,
    /// For each cell, how many outlines run inside it.
    outlines: Vec<i64>,
    /// How many cells deep the clues outside the grid are.
    pub border: usize,
    /// The sentence that explains each constraint.
    pub sentences: Vec<String>,
}

pub fn step(direction: Direction) -> Spot {
    let (down, right) = direction.delta();
    [right as i64, down as i64]
}

/// The spot at a distance from one spot, on the way to another.
pub fn towards(from: Spot, to: Spot, distance: i64) -> Spot {
    let way = moved(to, from, -1);
    let length = (way[0] * way[0] + way[1] * way[1]).isqrt().max(1);
    [0, 1].map(|axis| from[axis] + way[axis] * distance / length)
}

/// The strokes that join spots in their order. A single spot gives a disc.
pub fn joined(spots: &[Spot]) -> Vec<Stroke> {
    spots.windows(2.min(spots.len())).map(|pair| [pair[0], pair[pair.len() - 1]]).collect()
}

/// The two barbs of an arrow that comes from one spot and ends at another.
pub fn barbs(from: Spot, tip: Spot, size: i64) -> [Stroke; 2] {
    let [x, y] = moved(towards(tip, from, size), tip, -1);
    [1, -1].map(|side| [tip, moved(moved(tip, [x, y], 1), [y, -x], side)])
}

impl<'a> Sketch<'a> {
    pub fn new(clues: &'a Sudoku, frame: Frame) -> Self {
        let (under, over, taken, sentences) = Default::default();
        let cells = clues.values().len();
        let (tints, outlines) = (vec![Vec::new(); cells], vec![0; cells]);
        Self { clues, frame, tints, under, over, taken, outlines, border: 0, sentences }
    }

    fn strokes(&self, ends: &[Stroke], pen: i64, colour: Colour) -> Shape {
        let ends = ends.iter().map(|ends| ends.map(|end| self.frame.point(end))).collect();
        Shape::Strokes { ends, pen: self.frame.length(pen), colour }
    }

    /// Draws under the lines of the grid.
    pub fn under(&mut self, ends: &[Stroke], pen: i64, colour: Colour) {
        self.under.push((pen, self.strokes(ends, pen, colour)));
    }

    /// Draws over the lines of the grid.
    pub fn over(&mut self, ends: &[Stroke], pen: i64, colour: Colour) {
        self.over.push(self.strokes(ends, pen, colour));
    }

    pub fn tint(&mut self, cells: &[Position], colour: Colour) {
        for &at in cells {
            let tints = &mut self.tints[self.clues.index_of(at)];
            tints.extend(Some(colour).filter(|colour| !tints.contains(colour)));
        }
    }

    /// A line through the centres of cells. Its blank edge tells it from a line that it meets.
    pub fn line(&mut self, cells: &[Position], pen: i64, colour: Colour) {
        let ends = joined(&centres(cells));
        self.under.push((pen, self.strokes(&ends, pen + 3, PAPER)));
        self.under(&ends, pen, colour);
    }

    /// A circle around one cell's value, or a pill around those of several.
    pub fn ring(&mut self, cells: &[Position], colour: Colour) {
        let ends = joined(&centres(cells));
        self.under(&ends, 2 * RING + 2, colour);
        self.under(&ends, 2 * RING - 2, PAPER);
    }

    /// A square around a spot, given the way to one of its corners.
    pub fn square(&mut self, at: Spot, [x, y]: Spot, colour: Colour) {
        let ways = [[x, y], [-y, x], [-x, -y], [y, -x]];
        let corners = ways.map(|way| self.frame.point(moved(at, way, 1))).into();
        self.under.push(((2 * (x * x + y * y)).isqrt(), Shape::Polygon { corners, colour }));
    }

    pub fn number(&mut self, number: u32, at: Spot, size: i64, colour: Colour) {
        self.over
            .extend(self.frame.number(number, at, size, 9, colour).into_iter().map(Shape::Mark));
    }

    pub fn glyph(&mut self, glyph: Glyph, at: Spot, size: i64) {
        self.over.push(Shape::Mark(self.frame.mark(glyph, at, size, 9, INK)));
    }

    /// A small disc with a rim, over the lines of the grid.
    pub fn dot(&mut self, at: Spot, radius: i64, rim: Colour, fill: Colour) {
        self.over(&[[at; 2]], 2 * radius, rim);
        self.over(&[[at; 2]], 2 * radius - 3, fill);
    }

    /// Takes a spot, or else the first one that is free in steps from there.
    pub fn free_spot(&mut self, mut at: Spot, step: Spot) -> Spot {
        while !self.taken.insert(at) {
            at = moved(at, step, 1);
        }
        at
    }

    /// Takes the spot amid some cells. Where that would not show which cells are meant, threads lead to them.
    pub fn amid(&mut self, cells: &[Position]) -> Spot {
        let centres = centres(cells);
        let mean =
            |axis: usize| centres.iter().map(|at| at[axis]).sum::<i64>() / cells.len() as i64;
        let middle = [mean(0), mean(1)];
        let along = if middle[0] % CELL == 0 { [0, 15] } else { [15, 0] };
        let at = self.free_spot(middle, along);
        let is_near =
            |centre: &Spot| (0..2).all(|axis| (centre[axis] - middle[axis]).abs() <= CELL / 2);
        let touched = 1 << middle.iter().filter(|&length| length % CELL == 0).count();
        if cells.len() != touched || !centres.iter().all(is_near) {
            let threads = centres.iter().map(|&end| [at, towards(end, at, 10)]);
            self.over(&Vec::from_iter(threads), 1, INK);
        }
        at
    }

    /// Takes the spot outside the grid from which a clue looks along a ray.
    pub fn outside(&mut self, ray: Ray) -> Spot {
        let (first, back) = (centre(ray.start), moved([0, 0], step(ray.direction), -CELL));
        let at = self.free_spot(moved(first, back, 1), back);
        let depth = at[0].abs_diff(first[0]).max(at[1].abs_diff(first[1])) as i64 / CELL;
        self.border = self.border.max(depth as usize);
        at
    }

    /// The strokes around some cells, at a distance inside their edge. Each runs down or to the right.
    pub fn edge(cells: &[Position], inset: i64) -> Vec<Stroke> {
        let has = |at| cells.contains(&at);
        let sides = cells.iter().flat_map(|&at| Direction::ALL.map(|side| (at, side)));
        let stroke = |(at, side): (Position, Direction)| {
            let ways = match side.delta() {
                (_, 0) => [Direction::Left, Direction::Right],
                _ => [Direction::Up, Direction::Down],
            };
            ways.map(|way| {
                // The stroke turns before the cell's edge, runs on, or turns after it.
                let beyond = match (has(at.step(way)), has(at.step(way).step(side))) {
                    (false, _) => -inset,
                    (true, false) => 0,
                    (true, true) => inset,
                };
                moved(moved(centre(at), step(side), CELL / 2 - inset), step(way), CELL / 2 + beyond)
            })
        };
        sides.filter(|&(at, side)| !has(at.step(side))).map(stroke).collect()
    }

    /// How far inside the edge of some cells an outline must run to clear those that are there already.
    pub fn inset(&mut self, cells: &[Position]) -> i64 {
        let indices = cells.iter().map(|&at| self.clues.index_of(at));
        let depth = indices.clone().map(|cell| self.outlines[cell]).max().unwrap_or(0);
        indices.for_each(|cell| self.outlines[cell] = depth + 1);
        4 + 3 * depth.min(5)
    }

    /// A dashed outline, which leaves room for the sum in its first corner.
    pub fn cage(&mut self, cells: &[Position], sum: Option<u32>) {
        let inset = self.inset(cells);
        let label = sum.map(|sum| {
            let half = 4 * sum.to_string().len() as i64;
            // Where several cages start in one cell, each sum stands below the one before.
            let [left, top] = self.free_spot(moved(corner(cells[0]), [4, 9], 1), [0, 13]);
            (sum, [left + inset - 5 + half, top], half)
        });
        let is_clear = |[x, y]: &Spot| {
            label.is_none_or(|(_, at, half)| (x - at[0]).abs() > half + 1 || (y - at[1]).abs() > 7)
        };
        let mut dashes = Vec::new();
        for [from, to] in Self::edge(cells, inset) {
            let along = usize::from(from[0] == to[0]);
            for start in (from[along] / 6 * 6..=to[along]).step_by(6) {
                let (mut first, mut last) = (from, to);
                (first[along], last[along]) = (start.max(from[along]), (start + 3).min(to[along]));
                if first[along] < last[along] && is_clear(&first) && is_clear(&last) {
                    dashes.push([first, last]);
                }
            }
        }
        self.over(&dashes, 1, INK);
        label.into_iter().for_each(|(sum, at, _)| self.number(sum, at, 18, INK));
    }

    /// Adds the grid and the values of `grid`, and gives all the shapes from the lowest to the highest.
    pub fn finish(mut self, grid: &Sudoku) -> Vec<Shape> {
        let (clues, frame, mut shapes) = (self.clues, self.frame, Vec::new());
        let cells =
            (0..clues.values().len()).map(|cell| (cell, Position::of_index(cell, frame.side)));
        // Grey behind the clues could be taken for a constraint's mark, or would hide one.
        let shades_clues = self.under.is_empty() && self.tints.iter().all(Vec::is_empty);
        for (cell, at) in cells.clone() {
            let is_shaded = shades_clues && clues.values()[cell] != 0;
            let tints = if is_shaded { &[picture::SHADE] } else { &self.tints[cell][..] };
            for (stripe, &colour) in tints.iter().enumerate() {
                let [x, y] = [frame.at[0] + at.col * frame.cell, frame.at[1] + at.row * frame.cell];
                let skipped = stripe * frame.cell / tints.len();
                let size = [frame.cell - skipped, frame.cell];
                shapes.push(Shape::Rect { at: [x + skipped, y], size, colour });
            }
        }
        self.under.sort_by_key(|&(width, _)| Reverse(width));
        shapes.extend(self.under.into_iter().map(|(_, shape)| shape));
        let boxes = [clues.shape().rows(), clues.shape().cols()];
        let boxes = if clues.rules().has_boxes() { boxes } else { [frame.side; 2] };
        for (weight, colour, steps) in [(1, picture::THIN_RULE, [1, 1]), (3, INK, boxes)] {
            for (step, is_upright) in steps.into_iter().zip([false, true]) {
                let numbers = (0..=frame.side).step_by(step);
                shapes.extend(numbers.map(|n| frame.rule(n, is_upright, weight, colour)));
            }
        }
        shapes.extend(self.over);
        let has_cages = clues.rules().cages().next().is_some();
        for (cell, at) in cells {
            let marks = match grid.values()[cell] {
                0 => candidates(frame, at, grid.rules().candidates.get(cell), has_cages),
                value => frame.value(at, value, clues.values()[cell] != 0, has_cages),
            };
            shapes.extend(marks.into_iter().map(Shape::Mark));
        }
        shapes
    }
}

/// The stated candidates of a cell, each in its own place. A cell that may take any value shows none.
fn candidates(frame: Frame, at: Position, left: Option<&u32>, has_cages: bool) -> Vec<Mark> {
    let Some(left) = left.filter(|left| (left.count_ones() as usize) < frame.side) else {
        return Vec::new();
    };
    // The candidates keep clear of a cage's line and sum.
    let (across, margin) = ((frame.side as i64 - 1).isqrt() + 1, if has_cages { 12 } else { 3 });
    let pitch = (CELL - margin - 3) / across;
    let size = if frame.side > 9 { pitch } else { (pitch * 7 / 5).min(CELL / 2) };
    let first = moved(corner(at), [1, 1], margin + pitch / 2);
    let number = |place: i64| {
        let at = moved(first, [place % across, place / across], pitch);
        frame.number(place as u32 + 1, at, size, 7, INK)
    };
    (0..frame.side as i64).filter(|place| left >> place & 1 == 1).flat_map(number).collect()
}
