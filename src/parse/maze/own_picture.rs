//! Our own pictures give back their marks and endpoints, also after an editor has saved them again.

use super::patches::Area;
use super::pixels::{Image, Notes, Pixel};
use crate::puzzle::picture::{Spacing, marker, squeezed_marker};
use crate::puzzle::{Cell, Error, Lattice, Maze, Position, Result, Setting, Shape};

/// The maze, if the picture is one of ours.
pub fn maze(image: &Image) -> Option<Result<Maze>> {
    let noted = image.notes.as_ref().and_then(|notes| Blocks::of(image, notes.block, false));
    if let Some(blocks) = noted.filter(|blocks| blocks.notes().is_some()) {
        return Some(blocks.maze());
    }
    let is_marked =
        |pixel: &Pixel| matches!(pixel, Pixel::Ink | Pixel::Route | Pixel::DeadEnd | Pixel::Marker);
    let is_ours = |pixel: &Pixel| is_marked(pixel) || *pixel == Pixel::Paper;
    if !(image.pixels.iter().all(is_ours) && image.pixels.iter().any(is_marked)) {
        return None;
    }
    let differ = |a: &Pixel, b: &Pixel| a != b && *a != Pixel::Marker && *b != Pixel::Marker;
    let unit = Area::whole(image.shape()).block(image.pixels.chunks_exact(image.cols), differ);
    let thin = Blocks::of(image, unit, true).filter(Blocks::is_lattice);
    Some(thin.or(Blocks::of(image, unit, false))?.maze())
}

/// A picture that is cut into the blocks of a maze.
struct Blocks<'a> {
    image: &'a Image,
    spacing: Spacing,
    all: Area,
}

impl<'a> Blocks<'a> {
    /// The blocks at this spacing, if they fill the picture.
    fn of(image: &'a Image, unit: usize, is_thin: bool) -> Option<Self> {
        let spacing = Spacing { unit, is_thin };
        let count = |pixels: usize| {
            let units = pixels.checked_div(unit)?;
            let blocks = if is_thin { units / 5 * 2 + 1 } else { units };
            (spacing.start(blocks) == pixels).then_some(blocks)
        };
        let all = Area::whole(Shape { rows: count(image.rows())?, cols: count(image.cols)? });
        Some(Self { image, spacing, all })
    }

    /// The width and the height of a block.
    fn size(&self, block: Position) -> [usize; 2] {
        [block.col, block.row].map(|at| self.spacing.length(at))
    }

    fn pixel(&self, block: Position, [x, y]: [usize; 2]) -> Pixel {
        let [top, left] = [block.row, block.col].map(|at| self.spacing.start(at));
        self.image.at(Position::new(top + y, left + x))
    }

    /// The maze without its ends. No marker covers the corner of its block.
    fn cells(&self) -> Result<Maze> {
        let cell = |block| match self.pixel(block, [0, 0]) {
            Pixel::Route => Cell::Route,
            Pixel::DeadEnd => Cell::DeadEnd,
            other => Cell::wall_if(other.is_dark()),
        };
        Maze::new(self.all.cols.end, self.all.pixels().map(cell).collect())
    }

    /// Whether each block has one colour beside its marker, and together they show thin walls.
    fn is_lattice(&self) -> bool {
        let is_plain = |block| {
            let colours = [self.pixel(block, [0, 0]), Pixel::Marker];
            offsets(self.size(block)).all(|at| colours.contains(&self.pixel(block, at)))
        };
        self.all.pixels().all(is_plain) && self.cells().is_ok_and(|it| Lattice::of(&it).is_ok())
    }

    /// The picture's notes, unless it has been scaled, cropped or turned since they were written.
    fn notes(&self) -> Option<&Notes> {
        let is_drawn = |block: Position, is_start| {
            self.all.holds(block)
                && squeezed_marker(self.size(block), is_start)
                    .all(|at| self.pixel(block, at) == Pixel::Marker)
        };
        self.image.notes.as_ref().filter(|notes| {
            (self.spacing.is_thin || self.spacing.unit == notes.block)
                && notes.start.is_none_or(|start| is_drawn(start, true))
                && notes.goals.iter().all(|&it| notes.start == Some(it) || is_drawn(it, false))
        })
    }

    fn maze(&self) -> Result<Maze> {
        let mut maze = self.cells()?;
        if let Some(notes) = self.notes() {
            (maze.start, maze.goals) = (notes.start, notes.goals.clone());
            return Ok(maze);
        }
        let is_marked = |&block: &Position| {
            offsets(self.size(block)).any(|at| self.pixel(block, at) == Pixel::Marker)
        };
        for block in self.all.pixels().filter(is_marked) {
            match [true, false].map(|is_start| self.shows(block, is_start)) {
                [true, false] if maze.start.is_none() => maze.start = Some(block),
                [false, true] => maze.goals.push(block),
                _ => {
                    let cause = "the picture's markers no longer tell its start from its goal";
                    let hint = "paint the start green and the goal red, or paint both out and give {} and {}";
                    let settings = &[Setting::Start, Setting::Goal];
                    return Err(Error::ambiguous(cause).advising(hint, settings));
                }
            }
        }
        Ok(maze)
    }

    /// Whether a block shows the disc of a start, or else the diamond of a goal. A square block may
    /// have been enlarged, from a size at which the two differ clearly.
    fn shows(&self, block: Position, is_start: bool) -> bool {
        let size @ [wide, high] = self.size(block);
        let marked = |size, scale: usize| {
            offsets(size)
                .filter(move |at| self.pixel(block, at.map(|it| it * scale)) == Pixel::Marker)
        };
        let mut sides = (8..wide).filter(|&side| wide == high && wide.is_multiple_of(side));
        marked(size, 1).eq(squeezed_marker(size, is_start))
            || sides.any(|side| marked([side; 2], wide / side).eq(marker(side, is_start)))
    }
}

/// The `x` and `y` of each pixel in a block of this size, in reading order.
fn offsets([wide, high]: [usize; 2]) -> impl Iterator<Item = [usize; 2]> {
    (0..high).flat_map(move |y| (0..wide).map(move |x| [x, y]))
}
