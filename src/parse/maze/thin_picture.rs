//! Our own pictures of thin walls, whose cells are four times as thick as their walls.

use super::pixels::{Image, Pixel};
use crate::puzzle::picture::{self, Spacing};
use crate::puzzle::{Cell, Error, Lattice, Maze, Position, Result, Setting};

/// The maze, if every pixel fits such a picture whose walls are `unit` thick.
pub fn maze(image: &Image, unit: usize) -> Option<Result<Maze>> {
    let spacing = Spacing { unit, is_thin: true };
    let blocks =
        |pixels: usize| Some(pixels / unit / 5 * 2 + 1).filter(|&it| spacing.start(it) == pixels);
    let (rows, cols) = (blocks(image.rows())?, blocks(image.cols)?);
    let (mut cells, mut marked) = (Vec::new(), Vec::new());
    for at in (0..rows * cols).map(|index| Position::of_index(index, cols)) {
        let size @ [wide, high] = [at.col, at.row].map(|block| spacing.length(block));
        let pixel = |[x, y]: [usize; 2]| {
            image.at(Position::new(spacing.start(at.row) + y, spacing.start(at.col) + x))
        };
        let ground = pixel([0, 0]);
        let others =
            (0..wide * high).map(|n| [n % wide, n / wide]).filter(|&it| pixel(it) != ground);
        let others: Vec<_> = others.collect();
        if others.iter().any(|&it| pixel(it) != Pixel::Marker) {
            return None;
        } else if !others.is_empty() {
            let is = |is_start| picture::squeezed_marker(size, is_start).eq(others.iter().copied());
            marked.push((at, is(true), is(false)));
        }
        cells.push(match ground {
            Pixel::Route => Cell::Route,
            Pixel::DeadEnd => Cell::DeadEnd,
            other => Cell::wall_if(other.is_dark()),
        });
    }
    let mut maze = Maze::new(cols, cells).ok().filter(|maze| Lattice::of(maze).is_ok())?;
    let is_marked = |at: &Position, is_start: bool| {
        marked.iter().any(|mark| mark.0 == *at && if is_start { mark.1 } else { mark.2 })
    };
    let noted = image.notes.as_ref().filter(|notes| {
        notes.start.is_some_and(|start| is_marked(&start, true))
            && notes.goals.iter().all(|goal| notes.start == Some(*goal) || is_marked(goal, false))
    });
    let having = |is_start| marked.iter().filter(move |mark| mark.1 == is_start).map(|mark| mark.0);
    (maze.start, maze.goals) = match noted {
        Some(notes) => (notes.start, notes.goals.clone()),
        None if having(true).count() > 1 || marked.iter().any(|mark| mark.1 == mark.2) => {
            let error =
                Error::malformed("the picture's markers no longer tell its start from its goal");
            let hint = "paint both out, and give {} and {}";
            return Some(Err(error.advising(hint, &[Setting::Start, Setting::Goal])));
        }
        None => (having(true).next(), having(false).collect()),
    };
    Some(Ok(maze))
}
