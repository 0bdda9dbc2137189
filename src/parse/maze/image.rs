//! From the pixels of a picture to the cells of a maze. Dark is wall, green is the start and red a
//! goal; a route in any colour is floor.

use super::outline::Outline;
use super::own_picture;
use super::patches::{self, Patch};
use super::pixels::{Image, Pixel};
use crate::parse::bytes::Bytes;
use crate::parse::{Parsed, ReadOptions, Stream, not_modelled, one_maze};
use crate::puzzle::{Cell, Endpoints, Entry, Error, Maze, Position, Record, Result, Setting};

pub type Decode = fn(&[u8]) -> Result<Image>;

pub fn read<'a>(input: Bytes<'a>, options: &ReadOptions, decode: Decode) -> Stream<'a> {
    let mut warning = None;
    let record = input.into_bytes().and_then(|bytes| decode(&bytes)).and_then(|image| {
        let maze = if let Some(mut maze) = own_picture::maze(&image).transpose()? {
            if options.invert {
                maze.invert();
            }
            maze
        } else {
            let outline = outline(&image, options)?;
            let cause = "its walls fit no block size, so it is solved pixel by pixel";
            warning = outline.is_scan.then(|| Parsed::Warning(Error::new(cause)));
            outline.maze
        };
        Ok(Record { details: image.details, unread: image.unread, ..Entry::from(maze).record })
    });
    Box::new(warning.into_iter().chain(one_maze(record)))
}

fn outline(image: &Image, options: &ReadOptions) -> Result<Outline> {
    let is_wall = |pixel: Pixel| !pixel.is_coloured() && pixel.is_dark() != options.invert;
    let cells = image.pixels.iter().map(|&pixel| Cell::wall_if(is_wall(pixel)));
    let pixels = Maze::new(image.cols, cells.collect())?;
    let coloured = image.count(Pixel::is_coloured);
    if [0, image.pixels.len()].contains(&pixels.count(Cell::Wall)) {
        let shade = if image.pixels[0].is_dark() { "dark" } else { "light" };
        let cause = format!("every pixel of the picture is {shade}, so it shows no maze");
        let hint = "raise its contrast: a wall is darker than middle grey, and floor is lighter";
        return Err(if coloured > 0 { other_colours() } else { Error::new(cause).with_hint(hint) });
    }
    let mut outline = Outline::of(&pixels, options.pad)?;
    if coloured == 0 {
        return Ok(outline);
    }
    let painted = painted_ends(image, &outline);
    let is_end = |pixel| matches!(pixel, Pixel::Green | Pixel::Red);
    // The ends of a JPEG have fringes of other colours.
    let shows_only_ends = painted.is_some() && 4 * coloured <= 5 * image.count(is_end);
    if let Some(ends) = painted {
        outline.maze.set_endpoints(ends);
    }
    if shows_only_ends || shows_route(image, &outline) { Ok(outline) } else { Err(other_colours()) }
}

fn other_colours() -> Error {
    let hint =
        "paint the start green and the goal red, or make it black and white and give {} and {}";
    not_modelled("pictures with other colours than a green start, red goals and one route")
        .advising(hint, &[Setting::Start, Setting::Goal])
}

/// The cells under the one green patch and the red ones. A long patch is a route, and no end.
fn painted_ends(image: &Image, outline: &Outline) -> Option<Endpoints> {
    let corridor = if outline.is_scan { outline.corridor() } else { 1 };
    let middle = |colour: Pixel, Patch { area, size }: &Patch| {
        let (rows, cols) = (&area.rows, &area.cols);
        let [first, last] = [[rows.start, cols.start], [rows.end - 1, cols.end - 1]]
            .map(|corner| outline.cell_at(corner.into()));
        let is_small = distance(first, last) <= 2 * corridor;
        let is_round =
            4 * size >= rows.len().max(cols.len()).pow(2) && 8 * size < image.pixels.len();
        let centre =
            Position::new(rows.start + (rows.len() - 1) / 2, cols.start + (cols.len() - 1) / 2);
        let own = area.pixels().filter(|&at| image.at(at) == colour);
        let middle = own.min_by_key(|&at| distance(at, centre)).filter(|_| is_small || is_round)?;
        Some(outline.cell_at(middle))
    };
    let [starts, goals] = [Pixel::Green, Pixel::Red].map(|colour| {
        let patches = patches::large(image.shape(), |at| image.at(at) == colour);
        let few = Some(patches).filter(|patches| patches.len() <= MOST_GOALS)?;
        few.iter().map(|patch| middle(colour, patch)).collect::<Option<Vec<_>>>()
    });
    match (&starts?[..], goals?) {
        (&[start], goals) if !goals.is_empty() => Some(Endpoints { start, goals }),
        _ => None,
    }
}

/// More red patches than this are a pattern, and no goals.
const MOST_GOALS: usize = 100;

/// Whether all colour is one patch that reaches from the start to a goal. Any other colour might be
/// a wall, or an end of its own.
fn shows_route(image: &Image, outline: &Outline) -> bool {
    let coloured = patches::large(image.shape(), |at| image.at(at).is_coloured());
    let [Patch { area, .. }] = &coloured[..] else { return false };
    let Some(ends) = outline.maze.known_endpoints() else { return false };
    let reach = 2 * outline.corridor();
    let comes_near = |end: Position| {
        let mut near = outline.pixels_around(end, reach).pixels();
        near.any(|at| area.holds(at) && image.at(at).is_coloured())
    };
    // Our own markers show ends that an edited picture no longer gives back.
    image.count(|pixel| pixel == Pixel::Marker) == 0
        && comes_near(ends.start)
        && ends.goals.into_iter().any(comes_near)
}

fn distance(a: Position, b: Position) -> usize {
    a.row.abs_diff(b.row).max(a.col.abs_diff(b.col))
}
