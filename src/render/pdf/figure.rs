//! A sudoku or a maze on a page.

use std::collections::BTreeSet;

use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Name};

use super::stream;
use crate::puzzle::picture::{self, Colour};
use crate::puzzle::{Cell, Entry, Lattice, Maze, Position, Result, Route};
use crate::render::picture::board::{MARGIN, Sheet};
use crate::render::picture::glyph::Glyph;
use crate::render::picture::maze::runs;
use crate::render::picture::shape::{Shape, pixels};

/// A drawing in units of its own, which are counted down from its top left corner.
pub struct Figure {
    pub size: [f32; 2],
    pub drawing: Vec<u8>,
}

impl Figure {
    /// Draws a puzzle, bare or `with_answer`, and adds the glyphs that it uses to `glyphs`.
    pub fn of(entry: &Entry, with_answer: bool, glyphs: &mut BTreeSet<Glyph>) -> Result<Self> {
        let puzzle = if with_answer { entry.puzzle() } else { &entry.record.puzzle };
        let (answer, mut content) = (entry.answer().filter(|_| with_answer), Content::new());
        content.set_line_cap(LineCapStyle::RoundCap).set_line_join(LineJoinStyle::RoundJoin);
        if let Some(grid) = puzzle.as_maze() {
            let size = maze(grid, with_answer, answer.and_then(|it| it.route()), &mut content);
            return Ok(Self { size, drawing: content.finish().to_vec() });
        }
        let solution = answer.and_then(|answer| answer.sudokus.get(..1));
        let sheet = Sheet::of_sudoku(puzzle.sudoku()?, solution.unwrap_or(&[]))?;
        sheet.shapes.iter().for_each(|it| shape(it, &mut content, glyphs));
        // The sheet's blank margin is left out, so that the words line up with the grid's heavy frame.
        let blank = MARGIN as f32 - 1.0;
        let size = sheet.size.map(|length| length as f32 - 2.0 * blank + 1.0);
        let drawing = stream::placed(&content.finish(), [1.0, 0.0, 0.0, 1.0, -blank, -blank]);
        Ok(Self { size, drawing })
    }
}

fn parts(Colour(parts): Colour) -> [f32; 3] {
    parts.map(|part| (f32::from(part) / 0.255).round() / 1000.0)
}

fn fill_with(content: &mut Content, colour: Colour) {
    let [red, green, blue] = parts(colour);
    content.set_fill_rgb(red, green, blue);
}

fn stroke_with(content: &mut Content, colour: Colour, width: f32) {
    let [red, green, blue] = parts(colour);
    content.set_stroke_rgb(red, green, blue).set_line_width(width);
}

fn shape(shape: &Shape, content: &mut Content, glyphs: &mut BTreeSet<Glyph>) {
    match *shape {
        Shape::Rect { at: [x, y], size: [width, height], colour } => {
            fill_with(content, colour);
            content.rect(x as f32, y as f32, width as f32, height as f32).fill_nonzero();
        }
        Shape::Mark(mark) => {
            let ([x, y], scale) = (mark.centre.map(pixels), mark.size as f32 / 100.0);
            stroke_with(content.save_state(), mark.colour, mark.pen as f32);
            content.transform([scale, 0.0, 0.0, scale, x, y]);
            content.x_object(Name(mark.glyph.id().as_bytes())).restore_state();
            glyphs.insert(mark.glyph);
        }
        Shape::Strokes { ref ends, pen, colour } => {
            stroke_with(content, colour, pixels(pen));
            for [[x, y], [to_x, to_y]] in ends.iter().map(|ends| ends.map(|end| end.map(pixels))) {
                content.move_to(x, y).line_to(to_x, to_y);
            }
            content.stroke();
        }
        Shape::Polygon { ref corners, colour } => {
            fill_with(content, colour);
            trace(corners.iter().map(|corner| corner.map(pixels)), content).fill_nonzero();
        }
        // Only queens stand on a chequered board, and they are not printed.
        Shape::Chequer { .. } => {}
    }
}

/// Begins a path through these points.
fn trace(points: impl IntoIterator<Item = [f32; 2]>, content: &mut Content) -> &mut Content {
    points.into_iter().enumerate().fold(content, |content, (number, [x, y])| {
        if number == 0 { content.move_to(x, y) } else { content.line_to(x, y) }
    })
}

/// The content of a glyph, which takes its colour and its pen from where it is used.
pub fn strokes(glyph: Glyph) -> Vec<u8> {
    let mut content = Content::new();
    for (command, points) in glyph.commands() {
        let [from, control, to] = points.map(|point| point.map(|length| length as f32));
        // The control points of a cubic curve are two thirds of the way to that of a quadratic one.
        let [a, b] = [from, to].map(|end| [0, 1].map(|n| (end[n] + 2.0 * control[n]) / 3.0));
        match command {
            "M" => content.move_to(to[0], to[1]),
            "L" => content.line_to(to[0], to[1]),
            _ => content.cubic_to(a[0], a[1], b[0], b[1], to[0], to[1]),
        };
    }
    content.stroke();
    content.finish().to_vec()
}

/// Draws a maze, and gives its size.
fn maze(maze: &Maze, with_marks: bool, route: Option<&Route>, content: &mut Content) -> [f32; 2] {
    // Where walls and cells take turns, thin walls leave room for a pencil.
    let wall = if Lattice::of(maze).is_ok() { 0.25 } else { 1.0 };
    let edge = |block: usize| (block / 2 * 2) as f32 + (block % 2) as f32 * wall;
    let centre = |at: Position| [at.col, at.row].map(|block| (edge(block) + edge(block + 1)) / 2.0);
    let size = [edge(maze.cols()), edge(maze.rows())];
    let marks = [Cell::DeadEnd, Cell::Route].into_iter().filter(|_| with_marks && route.is_none());
    for sort in marks.chain([Cell::Wall]).filter(|sort| maze.cells().contains(sort)) {
        fill_with(content, picture::colour_of(sort));
        for (row, cells) in maze.each_row().enumerate() {
            for run in runs(cells.len(), |col| cells[col] == sort) {
                let (x, y) = (edge(run.start), edge(row));
                content.rect(x, y, edge(run.end) - x, edge(row + 1) - y);
            }
        }
        content.fill_nonzero();
    }
    stroke_with(content, picture::THIN_RULE, 0.0);
    if wall == 1.0 {
        content.rect(0.0, 0.0, edge(maze.cols()), edge(maze.rows())).stroke();
    }
    if let Some(route) = route {
        stroke_with(content, picture::FOUND, 0.5);
        trace(route.positions().map(centre), content).stroke();
    }
    let Some(ends) = maze.known_endpoints() else { return size };
    let reach = 0.5 * (maze.rows().max(maze.cols()) / 80).max(1) as f32;
    // A disc for the start, which is a round pen set down once, and a diamond for each goal.
    let [x, y] = centre(ends.start);
    stroke_with(content, picture::ENDPOINT, 1.7 * reach);
    content.move_to(x, y).line_to(x, y).stroke();
    fill_with(content, picture::ENDPOINT);
    for [x, y] in ends.goals.into_iter().map(centre) {
        let corners = [[x - reach, y], [x, y - reach], [x + reach, y], [x, y + reach]];
        trace(corners, content).fill_nonzero();
    }
    size
}
