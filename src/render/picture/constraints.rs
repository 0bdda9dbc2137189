//! Each constraint of a sudoku as setters draw it, and the sentence that says what the drawing means.
//!
//! Every kind of line has a width of its own, so that lines which share cells all show.

use std::collections::BTreeMap;

use super::frame::{CELL, Frame, centre, corner, moved};
use super::glyph::Glyph;
use super::sketch::{Sketch, barbs, joined, step};
use super::symbols::{
    arrow, between_ends, kropki_dot, label, pointers, quadruple, ringed_line, thermometer,
};
use crate::puzzle::groups::{components, windows};
use crate::puzzle::picture::{Colour, INK, PAPER, THIN_RULE, WINDOW};
use crate::puzzle::rules::Constraint;
use crate::puzzle::{Position, Rule, Sudoku};

const GREY: Colour = Colour([0xd0, 0xd0, 0xd0]);
const MID_GREY: Colour = Colour([0xb6, 0xb9, 0xbe]);
const DARK_GREY: Colour = Colour([0x80, 0x84, 0x8a]);
const TAN: Colour = Colour([0xe0, 0xc9, 0x9e]);
const BROWN: Colour = Colour([0xa8, 0x74, 0x44]);
const PURPLE: Colour = Colour([0xdd, 0xb0, 0xf5]);
const DARK_PURPLE: Colour = Colour([0x6a, 0x2c, 0x9e]);
const GREEN: Colour = Colour([0x86, 0xdd, 0x86]);
const ORANGE: Colour = Colour([0xff, 0xab, 0x4a]);
const BLUE: Colour = Colour([0x9d, 0xd6, 0xff]);
const DARK_BLUE: Colour = Colour([0x5b, 0x7f, 0xd9]);
const PEACH: Colour = Colour([0xff, 0xcb, 0xb0]);
const TEAL: Colour = Colour([0x5c, 0xcc, 0xc4]);
const YELLOW: Colour = Colour([0xf3, 0xdc, 0x55]);
const PINK: Colour = Colour([0xff, 0xa9, 0xcc]);
const PALE_GREY: Colour = Colour([0xe4, 0xe4, 0xe4]);
const PALE_RED: Colour = Colour([0xff, 0xd4, 0xd4]);
const PALE_BLUE: Colour = Colour([0xd0, 0xe8, 0xff]);
const PALE_GREEN: Colour = Colour([0xd2, 0xf2, 0xd0]);
const PALE_PURPLE: Colour = Colour([0xec, 0xe0, 0xfa]);
/// Extra regions take these colours in turn, since the cells of one need not touch.
const AREAS: [Colour; 9] = [TEAL, ORANGE, PURPLE, YELLOW, PINK, DARK_BLUE, GREEN, BROWN, DARK_GREY];

/// The rules of a sudoku as one paragraph, which is empty if they are the classic ones.
pub fn in_words(clues: &Sudoku) -> String {
    if clues.has_classic_rules() {
        return String::new();
    }
    let (side, rules) = (clues.side(), clues.rules());
    let units = match (rules.has_boxes(), rules.regions.is_empty()) {
        (true, _) => "row, column and box",
        (false, false) => "row, column and heavily outlined region",
        (false, true) => "row and column",
    };
    let mut sentences = vec![format!("Every {units} holds the digits 1 to {side}.")];
    let candidates = (!rules.candidates.is_empty())
        .then(|| "A cell with pencil marks holds one of them.".into());
    for sentence in sketch(clues, Frame::unplaced(side)).sentences.into_iter().chain(candidates) {
        if !sentence.is_empty() && !sentences.contains(&sentence) {
            sentences.push(sentence);
        }
    }
    sentences.join(" ")
}

/// The regions and constraints of a sudoku, drawn in a frame.
pub fn sketch(clues: &Sudoku, frame: Frame) -> Sketch<'_> {
    let (mut sketch, regions) = (Sketch::new(clues, frame), &clues.rules().regions);
    for letter in ('A'..).take(regions.len().isqrt()) {
        let cells = (0..regions.len()).filter(|&cell| regions[cell] == letter);
        let cells = Vec::from_iter(cells.map(|cell| Position::of_index(cell, frame.side)));
        sketch.over(&Sketch::edge(&cells, 0), 3, INK);
    }
    let mut legend = Legend { clone_sets: clone_sets(clues), ..Legend::default() };
    clues.constraints().iter().for_each(|it| draw(it, &mut sketch, &mut legend));
    sketch
}

/// What tells the constraints of one kind apart, or shows that they belong together.
#[derive(Default)]
struct Legend {
    /// How many extra regions have been given a colour.
    extra_regions: usize,
    clone_sets: Vec<usize>,
    /// The number that is written in the cells of each set of clones.
    clone_numbers: BTreeMap<usize, u32>,
}

/// Draws a constraint, and adds the sentence that explains it.
fn draw(constraint: &Constraint, sketch: &mut Sketch, legend: &mut Legend) {
    use Constraint as C;
    let side = sketch.clues.side();
    let sentence = match *constraint {
        C::Named(Rule::Diagonal) => diagonals(sketch, &[false, true]),
        C::FallingDiagonal {} => diagonals(sketch, &[false]),
        C::RisingDiagonal {} => diagonals(sketch, &[true]),
        C::Named(Rule::Windoku) => {
            let cells = windows(side).concat().into_iter().map(|it| Position::of_index(it, side));
            sketch.tint(&Vec::from_iter(cells), WINDOW);
            "Digits do not repeat in a sand-coloured window."
        }
        C::Named(Rule::Disjoint) => {
            "Cells in the same place of different boxes hold different digits."
        }
        C::Named(Rule::AntiKnight) => "Cells a knight's move apart hold different digits.",
        C::Named(Rule::AntiKing) => "Cells a king's move apart hold different digits.",
        C::Named(Rule::NonConsecutive) => &undotted(sketch, "are not consecutive"),
        C::NoDifference { difference } => {
            &undotted(sketch, &format!("do not differ by {difference}"))
        }
        C::NoRatio { ratio } => &undotted(sketch, &format!("are not in the ratio 1:{ratio}")),
        C::NoXv {} => {
            "Unless an X or a V joins them, digits that share a side add up to neither 5 nor 10."
        }
        // The first sentence of the rules says that there are no boxes.
        C::Named(Rule::Latin) => "",
        C::Cage(ref cage) => {
            sketch.cage(&cage.cells, cage.sum);
            "Digits in a dashed cage do not repeat, and add up to the number in its corner if it has one."
        }
        C::Region { ref cells } => {
            sketch.tint(cells, WINDOW);
            sketch.over(&Sketch::edge(cells, 0), 3, INK);
            "Digits do not repeat in a sand-coloured region with a heavy outline."
        }
        C::ExtraRegion { ref cells } => {
            let (colour, inset) = (AREAS[legend.extra_regions % AREAS.len()], sketch.inset(cells));
            legend.extra_regions += 1;
            sketch.tint(cells, Colour(colour.0.map(|part| 255 - (255 - part) / 4)));
            sketch.under(&Sketch::edge(cells, inset), 2, colour);
            "Digits do not repeat in the cells that are outlined in one colour."
        }
        C::Odd { ref cells } => {
            sketch.under(&Vec::from_iter(cells.iter().map(|&at| [centre(at); 2])), 30, MID_GREY);
            "A grey disc holds an odd digit."
        }
        C::Even { ref cells } => {
            cells.iter().for_each(|&at| sketch.square(centre(at), [15, 15], MID_GREY));
            "A grey square holds an even digit."
        }
        C::Maximum { ref cells } => {
            sketch.tint(cells, PALE_GREY);
            pointers(sketch, cells, [0, 22]);
            "A grey cell whose pointers face outward is higher than the neighbours that they point to."
        }
        C::Minimum { ref cells } => {
            sketch.tint(cells, PALE_GREY);
            pointers(sketch, cells, [CELL, 18]);
            "A grey cell whose pointers face inward is lower than the neighbours that they point from."
        }
        C::Difference { ref cells, difference: 1 } => {
            kropki_dot(sketch, cells, PAPER, None);
            "Digits joined by a plain white dot are consecutive."
        }
        C::Difference { ref cells, difference } => {
            kropki_dot(sketch, cells, PAPER, Some(difference));
            "Digits joined by a white dot with a number differ by that number."
        }
        C::Ratio { ref cells, ratio: 2 } => {
            kropki_dot(sketch, cells, INK, None);
            "Of two digits joined by a plain black dot, one is twice the other."
        }
        C::Ratio { ref cells, ratio } => {
            kropki_dot(sketch, cells, INK, Some(ratio));
            "Of two digits joined by a black dot with a number, one is that number times the other."
        }
        C::Xv { ref cells, sum } => {
            let at = sketch.amid(cells);
            sketch.dot(at, 8, PAPER, PAPER);
            sketch.glyph(if sum == 10 { Glyph::X } else { Glyph::V }, at, 21);
            "Digits joined by an X add up to 10, and digits joined by a V add up to 5."
        }
        C::Quadruple { ref cells, ref values } => {
            quadruple(sketch, cells, values);
            "The digits in a circle on a corner all appear in the cells around it."
        }
        C::Clone { ref cells, ref copy } => {
            for &at in cells.iter().chain(copy) {
                let set = legend.clone_sets[sketch.clues.index_of(at)];
                let next = legend.clone_numbers.len() as u32 + 1;
                let number = *legend.clone_numbers.entry(set).or_insert(next);
                sketch.tint(&[at], PALE_PURPLE);
                sketch.number(number, moved(corner(at), [40, 41], 1), 14, DARK_PURPLE);
            }
            "Lilac cells with the same number in their lower corner are clones, and hold the same digit."
        }
        C::Arrow { ref bulb, ref cells } => {
            arrow(sketch, bulb, cells, DARK_GREY);
            match bulb[..] {
                [_] => "The digits along an arrow add up to the digit in its circle.",
                [first, ..] if !bulb.is_sorted() => &format!(
                    "The digits along an arrow add up to the number in its pill, which is read from {}.",
                    first.sudoku_name()
                ),
                _ => {
                    "The digits along an arrow add up to the number in its pill, read from the left or the top."
                }
            }
        }
        C::LittleKiller { ray, sum } => {
            let (at, way) = (sketch.outside(ray), step(ray.direction));
            let [tail, tip] = [13, 21].map(|distance| moved(at, way, distance));
            let [left, right] = barbs(tail, tip, 3);
            sketch.over(&[[tail, tip], left, right], 1, INK);
            sketch.number(sum, moved(at, way, 1), 28, INK);
            "A number with a small arrow is the sum of the diagonal that it points along, where digits may repeat."
        }
        C::Sandwich { ray, sum } => {
            let at = sketch.outside(ray);
            sketch.number(sum, at, 32, INK);
            &format!(
                "A plain number outside the grid is the sum of the digits between the 1 and the {side} of its row or column."
            )
        }
        C::XSum { ray, sum } => {
            let at = sketch.outside(ray);
            sketch.dot(at, 17, DARK_GREY, PAPER);
            sketch.number(sum, at, if sum < 100 { 28 } else { 22 }, INK);
            "A circled number outside the grid is the sum of the nearest X digits, where X is the nearest digit."
        }
        C::Skyscraper { ray, count } => {
            let at = sketch.outside(ray);
            let corners =
                [[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]].map(|way| moved(at, way, 16));
            sketch.over(&joined(&corners), 1, DARK_GREY);
            sketch.number(count.into(), at, 28, INK);
            "A boxed number outside the grid counts the digits that are higher than all those nearer to it."
        }
        C::ColumnIndexer { ref cells } => {
            sketch.tint(cells, PALE_RED);
            "If a red cell in column P holds V, then column V of its row holds P."
        }
        C::RowIndexer { ref cells } => {
            sketch.tint(cells, PALE_BLUE);
            "If a blue cell in row P holds V, then row V of its column holds P."
        }
        C::BoxIndexer { ref cells } => {
            sketch.tint(cells, PALE_GREEN);
            "If a green cell in place P of its box holds V, then place V of that box holds P."
        }
        C::Thermometer { ref cells } => {
            thermometer(sketch, cells, 14, GREY);
            "Digits on a grey thermometer rise from the bulb."
        }
        C::SlowThermometer { ref cells } => {
            thermometer(sketch, cells, 13, TAN);
            "Digits on a tan thermometer rise or stay the same from the bulb."
        }
        C::Palindrome { ref cells } => {
            sketch.line(cells, 8, MID_GREY);
            "A thick grey line without a bulb reads the same in both directions."
        }
        C::BetweenLine { ref cells } => {
            ringed_line(sketch, cells, 3, DARK_GREY);
            "Digits on a thin grey line between two circles lie strictly between the digits in the circles."
        }
        C::Renban { ref cells } => {
            sketch.line(cells, 17, PURPLE);
            "A purple line holds consecutive digits in any order, with no repeats."
        }
        C::Whispers { ref cells, difference } if usize::from(difference) == side.div_ceil(2) => {
            sketch.line(cells, 10, GREEN);
            &format!("Neighbours on a green line differ by at least {difference}.")
        }
        C::Whispers { ref cells, difference } => {
            sketch.line(cells, 7, ORANGE);
            label(sketch, cells, difference, ORANGE);
            "Neighbours on an orange line differ by at least the number on the line."
        }
        C::RegionSumLine { ref cells } => {
            sketch.line(cells, 12, BLUE);
            "The heavy borders cut a light blue line into parts that have the same sum."
        }
        C::EntropicLine { ref cells } => {
            sketch.line(cells, 15, PEACH);
            let (low, high) = ((side + 1) / 3, side + 1 - (side + 1) / 3);
            &format!(
                "Any three cells in a row on a peach line hold a low digit (up to {low}), a middle one and a high one (from {high})."
            )
        }
        C::ModularLine { ref cells } => {
            sketch.line(cells, 6, TEAL);
            "Any three digits in a row on a teal line leave different remainders when divided by 3."
        }
        C::Nabner { ref cells } => {
            sketch.line(cells, 11, YELLOW);
            "No two digits anywhere on a yellow line are equal or consecutive."
        }
        C::DoubleArrow { ref cells } => {
            ringed_line(sketch, cells, 5, BROWN);
            "The digits on a brown line add up to the sum of the two circles at its ends."
        }
        C::ZipperLine { ref cells } => {
            sketch.line(cells, 9, PINK);
            let [a, b] = [cells.len() - 1, cells.len()].map(|it| centre(cells[it / 2]));
            sketch.over(&[[[0, 1].map(|axis| (a[axis] + b[axis]) / 2); 2]], 19, PINK);
            "On a pink line, digits equally far from the spot have the same sum, and a cell on the spot holds that sum."
        }
        C::Lockout { ref cells, difference } => {
            sketch.under(&between_ends(cells, 19), 2, DARK_BLUE);
            for end in [cells[0], cells[cells.len() - 1]] {
                sketch.square(centre(end), [24, 0], DARK_BLUE);
                sketch.square(centre(end), [22, 0], PAPER);
            }
            let least = match usize::from(difference) == side / 2 {
                true => difference.to_string(),
                false => {
                    label(sketch, cells, difference, DARK_BLUE);
                    "the number on their line".to_owned()
                }
            };
            &format!(
                "Two joined diamonds differ by at least {least}, and each digit on their line is above both or below both."
            )
        }
    };
    sketch.sentences.push(sentence.to_owned());
}

fn diagonals(sketch: &mut Sketch, are_rising: &[bool]) -> &'static str {
    let far = sketch.clues.side() as i64 * CELL;
    for &is_rising in are_rising {
        let ends = if is_rising { [[0, far], [far, 0]] } else { [[0, 0], [far, far]] };
        sketch.under(&[ends], 2, THIN_RULE);
    }
    "Digits do not repeat along a marked diagonal."
}

/// The sentence of a rule for all neighbours, from which a dot exempts its pair.
fn undotted(sketch: &Sketch, rule: &str) -> String {
    let is_dot = |it: &_| matches!(it, Constraint::Difference { .. } | Constraint::Ratio { .. });
    let has_dots = sketch.clues.constraints().iter().any(is_dot);
    let unless = if has_dots { ", unless a dot joins them" } else { "" };
    format!("Digits that share a side {rule}{unless}.")
}

/// For each cell, the number of the set of cells that clones make equal to it.
fn clone_sets(clues: &Sudoku) -> Vec<usize> {
    let links = clues.constraints().iter().flat_map(|constraint| match constraint {
        Constraint::Clone { cells, copy } => Vec::from_iter(cells.iter().zip(copy)),
        _ => Vec::new(),
    });
    components(clues.values().len(), links.map(|(&a, &b)| [a, b].map(|at| clues.index_of(at))))
}
