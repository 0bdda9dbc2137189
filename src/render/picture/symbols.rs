//! The symbols that setters use, where one takes more than a stroke or serves several constraints.

use super::frame::{Spot, centre, centres, moved};
use super::sketch::{RING, Sketch, barbs, joined, step, towards};
use crate::puzzle::picture::{Colour, INK, PAPER};
use crate::puzzle::{Direction, Position};

/// A pointer on each side where a cell has a neighbour that is not one of `cells`. It runs between two
/// distances from the cell's centre.
pub fn pointers(sketch: &mut Sketch, cells: &[Position], distances: [i64; 2]) {
    for (&at, way) in cells.iter().flat_map(|at| Direction::ALL.map(|way| (at, way))) {
        let neighbour = at.step(way);
        if neighbour.row.max(neighbour.col) < sketch.clues.side() && !cells.contains(&neighbour) {
            let [from, tip] = distances.map(|distance| moved(centre(at), step(way), distance));
            sketch.over(&barbs(from, tip, 4), 1, INK);
        }
    }
}

pub fn kropki_dot(sketch: &mut Sketch, cells: &[Position], fill: Colour, number: Option<u8>) {
    let (at, ink) = (sketch.amid(cells), if fill == INK { PAPER } else { INK });
    sketch.dot(at, if number.is_some() { 9 } else { 6 }, INK, fill);
    number.into_iter().for_each(|number| sketch.number(number.into(), at, 16, ink));
}

/// The number that belongs to a line, on its first step.
pub fn label(sketch: &mut Sketch, cells: &[Position], number: u8, rim: Colour) {
    let [from, to] = [cells[0], cells[1]].map(centre);
    let along = towards([0, 0], moved(to, from, -1), 15);
    let at = sketch.free_spot([0, 1].map(|axis| (from[axis] + to[axis]) / 2), along);
    sketch.dot(at, 8, rim, PAPER);
    sketch.number(number.into(), at, 14, INK);
}

pub fn quadruple(sketch: &mut Sketch, cells: &[Position], values: &[u8]) {
    let (at, across) = (sketch.amid(cells), (values.len() - 1).isqrt() + 1);
    let size = if values.iter().any(|&value| value > 9) { 12 } else { 17 };
    sketch.dot(at, 7 * across.max(2) as i64 + 1, INK, PAPER);
    let rows = values.len().div_ceil(across) as i64;
    for (values, row) in values.chunks(across).zip(0..) {
        for (&value, col) in values.iter().zip(0..) {
            let offset = [5 * (2 * col + 1 - values.len() as i64), 6 * (2 * row + 1 - rows)];
            sketch.number(value.into(), moved(at, offset, 1), size, INK);
        }
    }
}

/// The shaft leaves the bulb from the cell that is nearest to it.
pub fn arrow(sketch: &mut Sketch, bulb: &[Position], cells: &[Position], colour: Colour) {
    sketch.ring(bulb, colour);
    let distance = |at: &&Position| at.row.abs_diff(cells[0].row) + at.col.abs_diff(cells[0].col);
    let start = bulb.iter().min_by_key(distance);
    let mut spots = Vec::from_iter(start.into_iter().chain(cells).copied().map(centre));
    let [before, tip] = [2, 1].map(|back| spots[spots.len() - back]);
    spots[0] = towards(spots[0], spots[1], RING);
    sketch.under(&[&joined(&spots)[..], &barbs(before, tip, 7)].concat(), 2, colour);
}

pub fn thermometer(sketch: &mut Sketch, cells: &[Position], pen: i64, colour: Colour) {
    sketch.under(&[[centre(cells[0]); 2]], 35, colour);
    sketch.under(&joined(&centres(cells)), pen, colour);
}

pub fn ringed_line(sketch: &mut Sketch, cells: &[Position], pen: i64, colour: Colour) {
    sketch.ring(&cells[..1], colour);
    sketch.ring(&cells[cells.len() - 1..], colour);
    sketch.under(&between_ends(cells, RING + 1), pen, colour);
}

/// The strokes of a line that stops short of the centres of its first and last cells.
pub fn between_ends(cells: &[Position], gap: i64) -> Vec<[Spot; 2]> {
    let (mut spots, last) = (centres(cells), cells.len() - 1);
    (spots[0], spots[last]) =
        (towards(spots[0], spots[1], gap), towards(spots[last], spots[last - 1], gap));
    joined(&spots)
}
