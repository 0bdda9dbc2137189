//! SVG. A maze is a few paths of merged runs, in units of one cell.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::io;

use super::board::Sheet;
use super::caption::{Foot, TextLine};
use super::glyph::Glyph;
use super::maze::{has_thin_walls, runs};
use super::shape::{Mark, Point, Shape, pixels};
use crate::puzzle::picture::{Colour, ENDPOINT, FOUND, INK, PAPER, SHADE, colour_of};
use crate::puzzle::{Cell, Entry, Maze, Position, Puzzle, Result, Route};
use crate::render::{Out, PictureOptions, xml};

pub fn write(entry: &Entry, options: &PictureOptions, out: Out) -> Result<()> {
    if let Puzzle::Maze(maze) = entry.puzzle() {
        open_maze(entry, maze, options, out)?;
        if !options.no_dead_ends {
            cells(maze, Cell::DeadEnd, out)?;
        }
        match entry.answer.as_ref().and_then(|answer| answer.route()) {
            Some(route) => line(route, out)?,
            None => cells(maze, Cell::Route, out)?,
        }
        endpoints(maze, out)?;
    } else {
        open_sheet(entry, &Sheet::of(entry)?, [], options, out)?;
    }
    Ok(writeln!(out, "</svg>")?)
}

/// Begins a picture whose units are `scale` pixels long, and writes the words below it.
fn open(
    entry: &Entry,
    [width, top]: [usize; 2],
    scale: usize,
    attributes: &str,
    options: &PictureOptions,
    out: Out,
) -> io::Result<()> {
    let foot = Foot::new(entry, options, width * scale);
    let height = top + foot.size[1].div_ceil(scale);
    let wide = options.width.map_or(width * scale, usize::from);
    let high = (height as u64 * wide as u64).div_ceil(width as u64);
    writeln!(
        out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{wide}\" height=\"{high}\" \
         viewBox=\"0 0 {width} {height}\" role=\"img\"{attributes}>"
    )?;
    let title = entry.name().unwrap_or(entry.kind().name());
    writeln!(out, "<title>{}</title>", xml::escaped(title))?;
    writeln!(out, "<rect width=\"{width}\" height=\"{height}\" fill=\"{PAPER}\"/>")?;
    if foot.lines.is_empty() {
        return Ok(());
    }
    let style = format!("font-family=\"DejaVu Sans, sans-serif\" fill=\"{INK}\"");
    writeln!(out, "<g transform=\"translate(0 {top}) scale({})\" {style}>", 1.0 / scale as f32)?;
    for TextLine { text, at: [x, y], size, is_centred } in foot.lines {
        let (text, anchor) = (xml::escaped(&text), if is_centred { "middle" } else { "start" });
        writeln!(
            out,
            "<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" text-anchor=\"{anchor}\">{text}</text>"
        )?;
    }
    writeln!(out, "</g>")
}

/// Begins a picture with the walls of a maze.
pub(super) fn open_maze(
    entry: &Entry,
    maze: &Maze,
    options: &PictureOptions,
    out: Out,
) -> io::Result<()> {
    let side = maze.rows().max(maze.cols());
    let scale = (1024 / side).clamp(1, if side < 13 { 40 } else { 24 });
    open(entry, [maze.cols(), maze.rows()], scale, "", options, out)?;
    costs(maze, out)?;
    if has_thin_walls(maze) { thin_walls(maze, out) } else { cells(maze, Cell::Wall, out) }
}

/// The dearer a cell, the darker its grey.
fn costs(maze: &Maze, out: Out) -> io::Result<()> {
    const GREYS: u8 = 6;
    let Some(tolls) = &maze.tolls else { return Ok(()) };
    let toll = |at: usize| (maze.cells()[at] != Cell::Wall).then(|| u64::from(tolls.units[at]));
    let all = (0..tolls.units.len()).filter_map(toll);
    let (least, most) = (all.clone().min().unwrap_or(0), all.max().unwrap_or(0));
    let grey_of = |toll: u64| ((toll - least) * u64::from(GREYS)).div_ceil((most - least).max(1));
    (1..=GREYS).try_for_each(|grey| {
        let has_grey = |at| toll(at).map(grey_of) == Some(grey.into());
        blocks(maze, has_grey, Colour([255 - 19 * grey; 3]), out)
    })
}

/// A line through the middle of each run of wall, from post to post.
fn thin_walls(maze: &Maze, out: Out) -> io::Result<()> {
    let style = "fill=\"none\" stroke-width=\".3\" stroke-linecap=\"square\"";
    write!(out, "<path stroke=\"{INK}\" {style} d=\"")?;
    for (way, lines, length) in [('h', maze.rows(), maze.cols()), ('v', maze.cols(), maze.rows())] {
        for line in (0..lines).step_by(2) {
            let at = |along| {
                if way == 'h' { Position::new(line, along) } else { Position::new(along, line) }
            };
            let mut text = String::from("\n");
            for run in runs(length, |along| maze.is_wall(at(along))).filter(|run| run.len() > 1) {
                let Position { row, col } = at(run.start);
                text += &format!("M{col}.5 {row}.5{way}{}", run.len() - 1);
            }
            out.write_all(text.as_bytes())?;
        }
    }
    writeln!(out, "\"/>")
}

fn cells(maze: &Maze, sort: Cell, out: Out) -> io::Result<()> {
    blocks(maze, |index| maze.cells()[index] == sort, colour_of(sort), out)
}

/// All the cells that pass a test as a single path: a stroke along each run in a row.
fn blocks(maze: &Maze, test: impl Fn(usize) -> bool, colour: Colour, out: Out) -> io::Result<()> {
    if !(0..maze.cells().len()).any(&test) {
        return Ok(());
    }
    write!(out, "<path stroke=\"{colour}\" shape-rendering=\"crispEdges\" d=\"")?;
    for row in 0..maze.rows() {
        let (mut text, mut end) = (format!("\nM0 {row}.5"), 0);
        for run in runs(maze.cols(), |col| test(row * maze.cols() + col)) {
            text.extend((run.start > 0).then(|| format!("m{} 0", run.start - end)));
            text += &format!("h{}", run.len());
            end = run.end;
        }
        out.write_all(if end > 0 { text.as_bytes() } else { b"" })?;
    }
    writeln!(out, "\"/>")
}

fn line(route: &Route, out: Out) -> io::Result<()> {
    let style = "stroke-width=\".5\" stroke-linecap=\"round\" stroke-linejoin=\"round\"";
    let Position { row, col } = route.start;
    write!(out, "<path fill=\"none\" stroke=\"{FOUND}\" {style} d=\"M{col}.5 {row}.5")?;
    for run in route.steps.chunk_by(|a, b| a == b) {
        match (run[0].delta(), run.len() as isize) {
            ((0, right), length) => write!(out, "h{}", right * length)?,
            ((down, 0), length) => write!(out, "v{}", down * length)?,
            ((down, right), length) => write!(out, "l{} {}", right * length, down * length)?,
        }
    }
    writeln!(out, "\"/>")
}

/// A disc for the start and a diamond for each goal, large enough to find in a large maze.
pub(super) fn endpoints(maze: &Maze, out: Out) -> io::Result<()> {
    let Some(ends) = maze.known_endpoints() else { return Ok(()) };
    let scale = (maze.rows().max(maze.cols()) / 80).max(1);
    writeln!(out, "<g fill=\"{ENDPOINT}\" stroke=\"{PAPER}\" stroke-width=\".08\">")?;
    for at @ Position { row, col } in ends.all() {
        let shape =
            if at == ends.start { "circle r=\".4\"" } else { "path d=\"M0-.5 .5 0 0 .5-.5 0z\"" };
        writeln!(out, "<{shape} transform=\"translate({col}.5 {row}.5) scale({scale})\"/>")?;
    }
    writeln!(out, "</g>")
}

/// Begins a picture with a sheet's shapes. `later` are glyphs that will be drawn on top.
pub(super) fn open_sheet(
    entry: &Entry,
    sheet: &Sheet,
    later: impl IntoIterator<Item = Glyph>,
    options: &PictureOptions,
    out: Out,
) -> io::Result<()> {
    // The page reads from this attribute which cell of a sudoku a click is in.
    let cells = sheet.frames.first().filter(|_| entry.puzzle().as_sudoku().is_some());
    let cells = cells.map(|it| format!(" data-grid=\"{} {} {}\"", it.at[0], it.at[1], it.cell));
    open(entry, sheet.size, 1, &cells.unwrap_or_default(), options, out)?;
    let marks = sheet.shapes.iter().filter_map(|shape| match shape {
        Shape::Mark(mark) => Some(mark.glyph),
        _ => None,
    });
    writeln!(out, "<defs>")?;
    for glyph in marks.chain(later).collect::<BTreeSet<_>>() {
        let round = "fill=\"none\" stroke-linecap=\"round\" stroke-linejoin=\"round\"";
        writeln!(out, "<path id=\"{}\" {round} d=\"{}\"/>", glyph.id(), glyph.path())?;
    }
    writeln!(out, "</defs>")?;
    sheet.shapes.iter().try_for_each(|shape| match *shape {
        Shape::Rect { at, size, colour } => writeln!(out, "{}", rect(at, size, colour)),
        Shape::Chequer { at: [x, y], side, cell } => {
            write!(out, "<path stroke=\"{SHADE}\" stroke-width=\"{cell}\" ")?;
            write!(out, "stroke-dasharray=\"{cell}\" d=\"")?;
            for row in 0..side {
                let (skipped, half) = ((1 - row % 2) * cell, if cell % 2 == 1 { ".5" } else { "" });
                let middle = y + row * cell + cell / 2;
                write!(out, "M{} {middle}{half}h{}", x + skipped, side * cell - skipped)?;
            }
            writeln!(out, "\"/>")
        }
        Shape::Mark(mark) => writeln!(out, "{}", glyph(mark)),
        Shape::Strokes { ref ends, pen, colour } => {
            let path = ends.iter().map(|&[from, to]| format!("M{}L{}", point(from), point(to)));
            writeln!(out, "{}", stroke(&String::from_iter(path), pixels(pen), colour))
        }
        Shape::Polygon { ref corners, colour } => {
            let corners = Vec::from_iter(corners.iter().copied().map(point)).join(" ");
            writeln!(out, "<polygon fill=\"{colour}\" points=\"{corners}\"/>")
        }
    })
}

fn point([x, y]: Point) -> String {
    format!("{} {}", pixels(x), pixels(y))
}

pub(super) fn stroke(path: &str, pen: impl Display, colour: Colour) -> String {
    let style = format!("stroke=\"{colour}\" stroke-width=\"{pen}\" stroke-linecap=\"round\"");
    format!("<path {style} d=\"{path}\"/>")
}

pub(super) fn rect([x, y]: [usize; 2], [width, height]: [usize; 2], colour: Colour) -> String {
    format!("<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" fill=\"{colour}\"/>")
}

pub(super) fn glyph(Mark { glyph, centre, size, pen, colour }: Mark) -> String {
    format!(
        "<use href=\"#{}\" transform=\"translate({}) scale(.{size:02})\" stroke=\"{colour}\" \
         stroke-width=\"{pen}\"/>",
        glyph.id(),
        point(centre)
    )
}
