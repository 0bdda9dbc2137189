//! Where in a picture the maze lies. What is outside its outer wall is margin, and never floor.
//!
//! A crisp picture is cut to the rectangle of its walls, and each block of pixels is a cell. A scan
//! may be skewed, round or ragged: each pixel is a cell, and all that lies outside becomes wall.

use std::ops::Range;

use super::patches::{self, Area, Patch};
use crate::puzzle::{Cell, Direction, Endpoints, Error, Maze, Pad, Position, Result, Setting};

/// A maze, and the part of the picture that shows it.
pub struct Outline {
    pub maze: Maze,
    area: Area,
    /// The side of a cell in pixels.
    block: usize,
    /// Whether its corridors are many cells wide, since its walls fit no size of block.
    pub is_scan: bool,
}

impl Outline {
    /// Finds the maze in `pixels`, which has a cell for each pixel, and both wall and floor.
    pub fn of(pixels: &Maze, pad: Option<Pad>) -> Result<Self> {
        let whole = Area::whole(pixels.shape());
        let walled = Self::walled(pixels)?;
        if pad != Some(Pad::Open)
            && let Some(inner) = Self::framed(pixels, walled.as_ref())?
        {
            let cause = "the light band within the picture's dark edge could be floor or a margin";
            let hint = "for floor give {} open, and for a margin within a frame {} wall";
            let doubt = Error::ambiguous(cause).advising(hint, &[Setting::Pad; 2]);
            return if pad.is_some() { Ok(inner) } else { Err(doubt) };
        } else if let Some(walled) = walled {
            return Ok(walled);
        }
        let walls = bounds(pixels);
        let has_border = walls.rows.start.min(walls.cols.start) > 0
            && walls.rows.end < whole.rows.end
            && walls.cols.end < whole.cols.end;
        match pad {
            Some(Pad::Wall) => {
                let mut outline = Self::cut(pixels, walls)?;
                outline.wall_up_outside(true);
                Ok(outline)
            }
            None if has_border => {
                let cause =
                    "the picture has no outer wall, so its light border could be floor or a margin";
                Err(Error::ambiguous(cause).advising(
                    "for floor give {} open, and for a margin {} wall; if its walls are light, give {}",
                    &[Setting::Pad, Setting::Pad, Setting::Invert],
                ))
            }
            _ => Self::cut(pixels, whole),
        }
    }

    /// The maze within the picture's outer wall, if it has one.
    fn walled(pixels: &Maze) -> Result<Option<Self>> {
        let mut outline = Self::cut(pixels, bounds(pixels))?;
        if outline.is_scan || !has_outer_wall(&outline.maze) {
            // A caption or a speck of dirt may lie in the margin.
            let walls = patches::large(pixels.shape(), |at| pixels.is_wall(at)).into_iter();
            let main_walls = walls.map(|patch| patch.area).reduce(Area::and);
            outline = Self::cut(pixels, main_walls.unwrap_or(outline.area))?;
        }
        Ok(match outline.is_scan {
            true => outline.wall_up_outside(false).then_some(outline),
            false => has_outer_wall(&outline.maze).then(|| outline.with_whole_corners()),
        })
    }

    /// The walled maze within a frame. The `outer` wall that has been found may be that frame.
    fn framed(pixels: &Maze, outer: Option<&Self>) -> Result<Option<Self>> {
        // A crisp wall with a gap in it is no frame.
        if outer.is_some_and(|it| !it.is_scan && !it.maze.gaps().is_empty()) {
            return Ok(None);
        }
        let areas = [outer.map(|it| it.area.clone()), Some(Area::whole(pixels.shape()))];
        let unframed = areas.into_iter().find_map(|area| without_frame(pixels, area?));
        let inner = unframed.map_or(Ok(None), |pixels| Self::walled(&pixels))?;
        // Walls with just one gap are a room, and no maze of their own.
        Ok(inner.filter(|it| it.maze.gaps().len() != 1))
    }

    fn cut(pixels: &Maze, area: Area) -> Result<Self> {
        let block = area.block(pixels.each_row(), Cell::ne);
        let rows = pixels.each_row().skip(area.rows.start).take(area.rows.len()).step_by(block);
        let cells = rows.flat_map(|row| row[area.cols.clone()].iter().step_by(block).copied());
        let maze = Maze::new(area.cols.len() / block, cells.collect())?;
        Ok(Self { is_scan: block == 1 && is_coarse(&maze), maze, area, block })
    }

    /// The cell that a pixel stands for. A mark in the margin stands for the nearest floor.
    pub fn cell_at(&self, pixel: Position) -> Position {
        let within = |at: usize, span: &Range<usize>| {
            (at.clamp(span.start, span.end - 1) - span.start) / self.block
        };
        let at =
            Position::new(within(pixel.row, &self.area.rows), within(pixel.col, &self.area.cols));
        if !self.is_scan || !self.maze.is_wall(at) {
            return at;
        }
        let distance = |other: &Position| other.row.abs_diff(at.row) + other.col.abs_diff(at.col);
        self.maze.positions_of(Cell::Open).min_by_key(distance).unwrap_or(at)
    }

    /// The pixels of the cells that lie within `reach` cells of one.
    pub fn pixels_around(&self, cell: Position, reach: usize) -> Area {
        let span = |at: usize, first: usize| {
            first + at.saturating_sub(reach) * self.block..first + (at + reach + 1) * self.block
        };
        let Area { rows, cols } = &self.area;
        Area { rows: span(cell.row, rows.start), cols: span(cell.col, cols.start) }
    }

    /// The width of a corridor in cells.
    pub fn corridor(&self) -> usize {
        let mut lengths: Vec<_> = stretches(&self.maze).take(1 << 20).collect();
        let quarter = lengths.len() / 4;
        if lengths.is_empty() { 1 } else { *lengths.select_nth_unstable(quarter).1 }
    }

    /// Fills corners that are cut off from all floor, if the wall then has just two gaps.
    fn with_whole_corners(mut self) -> Self {
        let (bottom, right) = (self.maze.rows() - 1, self.maze.cols() - 1);
        let corners = [[0, 0], [0, right], [bottom, 0], [bottom, right]].map(Position::from);
        let is_chipped = |&at: &Position| {
            !self.maze.is_wall(at)
                && Direction::ALL.iter().all(|&way| self.maze.is_wall(at.step(way)))
        };
        let chipped: Vec<_> = corners.into_iter().filter(is_chipped).collect();
        chipped.iter().for_each(|&at| self.maze.set(at, Cell::Wall));
        if self.maze.gaps().len() != 2 {
            chipped.iter().for_each(|&at| self.maze.set(at, Cell::Open));
        }
        self
    }

    /// Turns the outside into wall, and takes the ends from the gaps. Unless it `is_forced`, it does
    /// so only if the outline is mostly wall, and says whether it was.
    fn wall_up_outside(&mut self, is_forced: bool) -> bool {
        let (maze, is_outside) = (&self.maze, outside(&self.maze));
        let is_out = |at: Position| maze.index(at).is_none_or(|index| is_outside[index]);
        let is_rim =
            |&at: &Position| !is_out(at) && Direction::ALL.iter().any(|&way| is_out(at.step(way)));
        let (walls, openings): (Vec<_>, Vec<_>) =
            Area::whole(maze.shape()).pixels().filter(is_rim).partition(|&at| maze.is_wall(at));
        let cells = maze.cells().iter().zip(&is_outside);
        let cells = cells.map(|(&cell, &is_out)| if is_out { Cell::Wall } else { cell });
        let mut walled = maze.with_cells(cells.collect());
        let corridor = self.corridor();
        fill_slivers(&mut walled, &openings, (corridor / 2).min(12));
        let gaps: Vec<_> = openings.iter().copied().filter(|&at| !walled.is_wall(at)).collect();
        if !is_forced && 4 * gaps.len() > walls.len() + openings.len() {
            return false;
        }
        let parts = patches::all(walled.shape(), |at| gaps.binary_search(&at).is_ok());
        if let Some([entry, exit]) = &two_gaps(parts, corridor) {
            let within = |area: &Area| {
                Vec::from_iter(area.pixels().filter(|at| gaps.binary_search(at).is_ok()))
            };
            let ends = Endpoints { start: within(entry)[0], goals: within(exit) };
            if walled.implied_endpoints().as_ref() != Some(&ends) {
                walled.set_endpoints(ends);
            }
        }
        self.maze = walled;
        true
    }
}

/// The picture without the frame along some sides of an area: lines that are nearly all dark, and within
/// which a light line runs all round.
fn without_frame(pixels: &Maze, mut area: Area) -> Option<Maze> {
    let (mut dark, mut all) = (0, 0);
    while area.rows.len().min(area.cols.len()) > 2 && 8 * dark >= 7 * all {
        let walls = |side: &Area| side.pixels().filter(|&at| pixels.is_wall(at)).count();
        let sides = area.sides().map(|side| (walls(&side), side.rows.len() * side.cols.len()));
        let darkest = (0..4).max_by_key(|&at| (1000 * sides[at].0).div_ceil(sides[at].1))?;
        match darkest {
            _ if sides[darkest].0 == 0 => {
                let cell = |at| Cell::wall_if(area.holds(at) && pixels.is_wall(at));
                let cells = Area::whole(pixels.shape()).pixels().map(cell);
                return (dark > 0).then(|| pixels.with_cells(cells.collect()));
            }
            0 => area.rows.start += 1,
            1 => area.rows.end -= 1,
            2 => area.cols.start += 1,
            _ => area.cols.end -= 1,
        }
        (dark, all) = (dark + sides[darkest].0, all + sides[darkest].1);
    }
    None
}

/// The entry and the exit, if the openings in an outer wall are two. A speck may cut one opening into
/// parts, which together are still narrower than two corridors.
fn two_gaps(parts: Vec<Patch>, corridor: usize) -> Option<[Area; 2]> {
    let (may_be_cut, mut gaps) = (parts.len() > 2, Vec::<Area>::new());
    for Patch { area, .. } in parts {
        let is_same = |gap: &&mut Area| {
            let both = Area::clone(gap).and(area.clone());
            may_be_cut && both.rows.len().max(both.cols.len()) < 2 * corridor
        };
        match gaps.iter_mut().take(2).find(is_same) {
            Some(gap) => *gap = gap.clone().and(area),
            None => gaps.push(area),
        }
    }
    gaps.try_into().ok()
}

/// Whether three quarters of the border are wall, around some floor.
fn has_outer_wall(maze: &Maze) -> bool {
    let (rows, cols) = (maze.rows(), maze.cols());
    let along = (0..cols).flat_map(|col| [[0, col], [rows - 1, col]]);
    let down = (1..rows - 1).flat_map(|row| [[row, 0], [row, cols - 1]]);
    let open = along.chain(down).filter(|&at| !maze.is_wall(at.into())).count();
    rows.min(cols) > 2 && 2 * open <= rows + cols - 2 && maze.count(Cell::Open) > open
}

/// For each cell, whether it is outside: it lies between walls in neither its row nor its column,
/// and such cells join it to the edge.
fn outside(maze: &Maze) -> Vec<bool> {
    let (mut in_rows, mut in_cols) = (vec![0..0; maze.rows()], vec![0..0; maze.cols()]);
    let widen =
        |span: &mut Range<usize>, at| *span = if span.end == 0 { at } else { span.start }..at + 1;
    for at in maze.positions_of(Cell::Wall) {
        widen(&mut in_rows[at.row], at.col);
        widen(&mut in_cols[at.col], at.row);
    }
    let edge = Area::whole(maze.shape()).sides().into_iter().flat_map(|side| side.pixels());
    let is_free =
        |at: Position| !in_rows[at.row].contains(&at.col) && !in_cols[at.col].contains(&at.row);
    let mut is_outside = vec![false; maze.cells().len()];
    spread(edge.collect(), usize::MAX, |at| {
        maze.index(at)
            .is_some_and(|index| is_free(at) && !std::mem::replace(&mut is_outside[index], true))
    });
    is_outside
}

/// Fills the floor that lies within `depth` steps of the outside and leads to nothing deeper. Such
/// slivers lie between the bumps of an uneven wall, and are no gaps in it.
fn fill_slivers(maze: &mut Maze, openings: &[Position], depth: usize) {
    let mut shallow = Vec::new();
    spread(openings.to_vec(), depth, |at| {
        let is_floor = maze.cell(at) == Cell::Open;
        if is_floor {
            maze.set(at, Cell::DeadEnd);
            shallow.push(at);
        }
        is_floor
    });
    let adjoins_deep =
        |at: &Position| Direction::ALL.iter().any(|&way| maze.cell(at.step(way)) == Cell::Open);
    spread(shallow.iter().copied().filter(adjoins_deep).collect(), depth, |at| {
        let is_shallow = maze.cell(at) == Cell::DeadEnd;
        if is_shallow {
            maze.set(at, Cell::Open);
        }
        is_shallow
    });
    for at in shallow {
        maze.set(at, Cell::wall_if(maze.cell(at) == Cell::DeadEnd));
    }
}

/// Offers some cells to `take`, then the neighbours of those that it took, for so many steps.
fn spread(mut front: Vec<Position>, steps: usize, mut take: impl FnMut(Position) -> bool) {
    front.retain(|&at| take(at));
    for _ in 0..steps {
        let around = front.iter().flat_map(|at| Direction::ALL.map(|way| at.step(way)));
        front = around.filter(|&at| take(at)).collect();
        if front.is_empty() {
            break;
        }
    }
}

/// The least area that holds every wall.
fn bounds(pixels: &Maze) -> Area {
    let spans = pixels.each_row().enumerate().filter_map(|(at, row)| {
        let is_wall = |&cell: &Cell| cell == Cell::Wall;
        let cols = row.iter().position(is_wall)?..row.iter().rposition(is_wall)? + 1;
        Some(Area { rows: at..at + 1, cols })
    });
    spans.reduce(Area::and).unwrap_or(Area::whole(pixels.shape()))
}

/// The lengths of the stretches of floor that lie between two walls of a row.
fn stretches(maze: &Maze) -> impl Iterator<Item = usize> {
    let runs = maze.each_row().flat_map(|row| {
        let mut runs = row.chunk_by(Cell::eq).skip(1).peekable();
        std::iter::from_fn(move || runs.next().filter(|_| runs.peek().is_some()))
    });
    runs.filter(|run| run[0] == Cell::Open).map(<[_]>::len)
}

/// Whether it is drawn at many pixels a corridor: hardly any stretch of floor is one pixel long.
fn is_coarse(maze: &Maze) -> bool {
    let count = |(single, all), length| (single + usize::from(length == 1), all + 1);
    let (single, all) = stretches(maze).fold((0, 0), count);
    all > 20 && 8 * single < all
}
