//! Shapes and words to pixels. Each becomes an outline, which is filled in whole numbers, so that every
//! machine gives the same picture.

use std::collections::BTreeMap;

use ttf_parser::OutlineBuilder;

use super::caption::Foot;
use super::font::Fonts;
use super::shape::{FINE, Point, Shape};
use crate::puzzle::picture::{self, Colour};
use crate::puzzle::{Entry, Result, limits};
use crate::render::PictureOptions;

/// The lines across each row of pixels along which an outline is measured.
const SCANS: i64 = 10;

/// Rows of pixels, each with the place of its first, and with how much of each is covered, up to `FULL`.
type Stamp = Vec<(Point, Vec<u16>)>;
const FULL: i64 = SCANS * FINE;

pub struct Canvas {
    width: usize,
    /// The width for which the lengths of what is drawn are given.
    given_width: usize,
    /// Red, green and blue, row by row.
    pub pixels: Vec<[u8; 3]>,
}

impl Canvas {
    /// White paper for a picture of this size, enlarged or shrunk to `width`.
    pub fn new([given_width, height]: [usize; 2], width: usize) -> Result<Self> {
        let height = (height as u64 * width as u64).div_ceil(given_width as u64);
        let area = if height == 0 { 0 } else { limits::area(height, width as u64)? };
        Ok(Self { width, given_width, pixels: vec![picture::PAPER.0; area] })
    }

    fn scaled(&self, length: i64) -> i64 {
        length * self.width as i64 / self.given_width as i64
    }

    pub fn draw(&mut self, shapes: &[Shape]) {
        let mut stamps = BTreeMap::new();
        for shape in shapes {
            let scaled = |point: Point| point.map(|length| self.scaled(length));
            match *shape {
                Shape::Rect { at, size, colour } => self.fill(at, size, colour),
                Shape::Chequer { at: [x, y], side, cell } => {
                    let squares = (0..side * side).map(|index| (index / side, index % side));
                    for (row, col) in squares.filter(|(row, col)| (row + col) % 2 == 1) {
                        self.fill([x + col * cell, y + row * cell], [cell; 2], picture::SHADE);
                    }
                }
                Shape::Mark(mark) => {
                    let size = self.scaled(mark.size as i64);
                    let centre = scaled(mark.centre);
                    let [x, y] = centre.map(|length| length % FINE);
                    let stamp =
                        stamps.entry((mark.glyph, size, mark.pen, x, y)).or_insert_with(|| {
                            let ends = mark.glyph.segments(size).into_iter();
                            let ends = ends.map(|it| it.map(|end| [end[0] + x, end[1] + y]));
                            stroked(ends, mark.pen as i64 * size)
                        });
                    self.paint(stamp, centre.map(|length| length / FINE), mark.colour);
                }
                Shape::Strokes { ref ends, pen, colour } => {
                    let stamp = stroked(ends.iter().map(|ends| ends.map(scaled)), self.scaled(pen));
                    self.paint(&stamp, [0, 0], colour);
                }
                Shape::Polygon { ref corners, colour } => {
                    let stamp = filled([corners.iter().copied().map(scaled).collect()]);
                    self.paint(&stamp, [0, 0], colour);
                }
            }
        }
    }

    /// The words below a picture of the width `given`, enlarged or shrunk to `width`.
    pub fn of_foot(
        entry: &Entry,
        look: &PictureOptions,
        given: usize,
        width: usize,
    ) -> Result<Self> {
        let (foot, fonts) = (Foot::new(entry, look, given), Fonts::with(look.font.as_ref()));
        let mut canvas = Self::new(foot.size, width)?;
        for line in &foot.lines {
            let size = canvas.scaled(line.size as i64 * FINE);
            let [mut x, y] = line.at.map(|length| canvas.scaled(length as i64 * FINE));
            if line.is_centred {
                x -= fonts.width(&line.text) as i64 * size / 2000;
            }
            for letter in fonts.letters(&line.text)? {
                let face = &fonts.0[letter.font];
                let (mut tracer, unit) = (Tracer::default(), i64::from(face.units_per_em()));
                face.outline_glyph(letter.glyph, &mut tracer);
                // The bounds keep a damaged font from taking all the memory.
                let scaled = |length: f32| (length as i64).clamp(-4 * unit, 4 * unit) * size / unit;
                // The letters stand on the edge of a pixel, which keeps small ones sharp.
                let placed = |[across, up]: [f32; 2]| [x + scaled(across), -scaled(up)];
                let outlines = tracer.0.into_iter().map(|it| it.into_iter().map(placed).collect());
                canvas.paint(&filled(outlines), [0, y / FINE], picture::INK);
                x += letter.width as i64 * size / 1000;
            }
        }
        Ok(canvas)
    }

    /// A rectangle takes whole pixels, and at least one, so that the lines of a grid stay sharp.
    fn fill(&mut self, at: [usize; 2], size: [usize; 2], colour: Colour) {
        let [(x, width), (y, height)] = [0, 1].map(|axis| {
            let [start, end] =
                [0, size[axis]].map(|it| self.scaled((at[axis] + it) as i64) as usize);
            (start, (end - start).max(1))
        });
        for row in self.pixels.chunks_mut(self.width).skip(y).take(height) {
            row.iter_mut().skip(x).take(width).for_each(|pixel| *pixel = colour.0);
        }
    }

    fn paint(&mut self, stamp: &Stamp, offset: Point, colour: Colour) {
        for ([left, y], covers) in stamp {
            let y = usize::try_from(y + offset[1]).ok();
            let Some(row) = y.and_then(|y| self.pixels.chunks_mut(self.width).nth(y)) else {
                continue;
            };
            for (x, cover) in (left + offset[0]..).zip(covers.iter().copied().map(i64::from)) {
                let Some(pixel) = usize::try_from(x).ok().and_then(|x| row.get_mut(x)) else {
                    continue;
                };
                let mixed = |paper, ink| i64::from(paper) * (FULL - cover) + i64::from(ink) * cover;
                *pixel = [0, 1, 2].map(|part| (mixed(pixel[part], colour.0[part]) / FULL) as u8);
            }
        }
    }
}

/// What a round pen covers: for each stroke, a half circle around either end, and all between them.
fn stroked(ends: impl IntoIterator<Item = [Point; 2]>, pen: i64) -> Stamp {
    let steps = 2 + (pen / 32).isqrt();
    filled(ends.into_iter().map(|[from, to]| {
        let [dx, dy] = if from == to { [1, 0] } else { [to[0] - from[0], to[1] - from[1]] };
        let length = (dx * dx + dy * dy).isqrt();
        let half_circle = |[x, y]: Point, radius: i64| {
            (-steps..=steps).map(move |step| {
                // These are a cosine and a sine, as fractions of `whole`.
                let (cos, sin) = (steps * steps - step * step, 2 * steps * step);
                let whole = (steps * steps + step * step) * length;
                let way = [dx * cos - dy * sin, dy * cos + dx * sin];
                [x + radius * way[0] / whole, y + radius * way[1] / whole]
            })
        };
        half_circle(to, pen / 2).chain(half_circle(from, -pen / 2)).collect()
    }))
}

/// What closed outlines cover. One that runs against the outline around it makes a hole.
fn filled(outlines: impl IntoIterator<Item = Vec<Point>>) -> Stamp {
    const GAP: i64 = FINE / SCANS;
    let mut crossings = Vec::new();
    for outline in outlines {
        for (&from, &to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
            let [first, last] = [from, to].map(|[_, y]| (y + GAP / 2 - 1).div_euclid(GAP));
            for scan in first.min(last)..first.max(last) {
                let down = scan * GAP + GAP / 2 - from[1];
                let x = from[0] + (to[0] - from[0]) * down / (to[1] - from[1]);
                crossings.push((scan, x, (last - first).signum()));
            }
        }
    }
    crossings.sort_unstable();
    let row = |crossings: &[(i64, i64, i64)]| {
        let columns = crossings.iter().map(|&(_, x, _)| x.div_euclid(FINE));
        let (left, right) = (columns.clone().min().unwrap_or(0), columns.max().unwrap_or(0));
        let (mut covers, mut winding) = (vec![0; (right - left + 1) as usize], 0);
        for (&(_, start, turn), &(_, end, _)) in crossings.iter().zip(&crossings[1..]) {
            winding += turn;
            if winding != 0 {
                for x in start.div_euclid(FINE)..=end.div_euclid(FINE) {
                    let covered = end.min((x + 1) * FINE) - start.max(x * FINE);
                    covers[(x - left) as usize] += covered as u16;
                }
            }
        }
        ([left, crossings[0].0.div_euclid(SCANS)], covers)
    };
    crossings.chunk_by(|a, b| a.0.div_euclid(SCANS) == b.0.div_euclid(SCANS)).map(row).collect()
}

/// Takes down the outlines of a letter, with each curve as short straight pieces.
#[derive(Default)]
struct Tracer(Vec<Vec<[f32; 2]>>);

impl Tracer {
    /// Adds the Bézier curve from the last point through these control points.
    fn curve(&mut self, controls: &[[f32; 2]]) {
        let Some(outline) = self.0.last_mut() else { return };
        let all = [&outline[outline.len() - 1..], controls].concat();
        outline.extend((1..=8_u8).map(|piece| {
            let (share, mut points) = (f32::from(piece) / 8.0, all.clone());
            let between =
                |it: &[[f32; 2]]| [0, 1].map(|n| it[0][n] + (it[1][n] - it[0][n]) * share);
            while points.len() > 1 {
                points = points.windows(2).map(between).collect();
            }
            points[0]
        }));
    }
}

impl OutlineBuilder for Tracer {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.push(vec![[x, y]]);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.last_mut().into_iter().for_each(|outline| outline.push([x, y]));
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.curve(&[[x1, y1], [x, y]]);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.curve(&[[x1, y1], [x2, y2], [x, y]]);
    }

    fn close(&mut self) {}
}
