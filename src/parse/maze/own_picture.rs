//! Our own pictures give back their marks and endpoints, also after an editor has saved them again.

use super::pixels::{Image, Notes, Pixel};
use crate::puzzle::{
    Cell, Error, Maze, Position, Result, Setting, greatest_common_divisor, picture,
};

/// The maze, if the picture is one of ours.
pub fn maze(image: &Image) -> Option<Result<Maze>> {
    let noted = image.notes.as_ref().filter(|notes| agree(image, notes));
    let is_marked =
        |pixel: &Pixel| matches!(pixel, Pixel::Ink | Pixel::Route | Pixel::DeadEnd | Pixel::Marker);
    let is_ours = |pixel: &Pixel| is_marked(pixel) || *pixel == Pixel::Paper;
    if noted.is_none() && !(image.pixels.iter().all(is_ours) && image.pixels.iter().any(is_marked))
    {
        return None;
    }
    let block = noted.map_or_else(|| block_size(image), |notes| notes.block);
    if noted.is_none()
        && let Some(maze) = super::thin_picture::maze(image, block)
    {
        return Some(maze);
    }
    let (rows, cols) = (image.rows() / block, image.cols / block);
    // No marker covers the corner of its block.
    let corners =
        (0..rows * cols).map(|index| image.at(scaled(Position::of_index(index, cols), block)));
    let cells = corners.map(|pixel| match pixel {
        Pixel::Route => Cell::Route,
        Pixel::DeadEnd => Cell::DeadEnd,
        other => Cell::wall_if(other.is_dark()),
    });
    Some(Maze::new(cols, cells.collect()).and_then(|mut maze| {
        (maze.start, maze.goals) = match noted {
            Some(notes) => (notes.start, notes.goals.clone()),
            None => markers(image, block)?,
        };
        Ok(maze)
    }))
}

fn scaled(cell: Position, block: usize) -> Position {
    Position::new(cell.row.saturating_mul(block), cell.col.saturating_mul(block))
}

/// Whether the notes still hold, or the picture has been scaled, cropped or turned since.
fn agree(image: &Image, notes: &Notes) -> bool {
    let is_drawn = |cell: Position, is_start| {
        let corner = scaled(cell, notes.block);
        corner.row < image.rows()
            && corner.col < image.cols
            && picture::marker(notes.block, is_start).all(|[x, y]| {
                image.at(Position::new(corner.row + y, corner.col + x)) == Pixel::Marker
            })
    };
    // Thin walls have no one size of block.
    notes.block > 0
        && image.cols.is_multiple_of(notes.block)
        && image.rows().is_multiple_of(notes.block)
        && notes.start.is_none_or(|start| is_drawn(start, true))
        && notes.goals.iter().all(|&goal| notes.start == Some(goal) || is_drawn(goal, false))
}

/// The greatest common divisor of the places where the colour changes, markers aside.
fn block_size(image: &Image) -> usize {
    let differ = |a: Pixel, b: Pixel| a != b && a != Pixel::Marker && b != Pixel::Marker;
    let mut block = greatest_common_divisor(image.rows(), image.cols);
    for (index, &pixel) in image.pixels.iter().enumerate() {
        let Position { row, col } = Position::of_index(index, image.cols);
        if col > 0 && differ(pixel, image.pixels[index - 1]) {
            block = greatest_common_divisor(block, col);
        }
        if row > 0 && differ(pixel, image.pixels[index - image.cols]) {
            block = greatest_common_divisor(block, row);
        }
    }
    block
}

/// The start is a disc and a goal a diamond, which leaves more of its diagonal bare.
fn markers(image: &Image, block: usize) -> Result<(Option<Position>, Vec<Position>)> {
    let marked = image.pixels.iter().enumerate().filter(|&(_, &pixel)| pixel == Pixel::Marker);
    let marked = marked.map(|(index, _)| Position::of_index(index, image.cols));
    let cells: std::collections::BTreeSet<_> =
        marked.map(|at| Position::new(at.row / block, at.col / block)).collect();
    let (mut starts, mut goals) = (Vec::new(), Vec::new());
    for &cell in &cells {
        let corner = scaled(cell, block);
        let has_shape = |is_start| {
            let drawn_at =
                (1..=block.min(24)).filter(|&side| block.is_multiple_of(side) && side > 2);
            drawn_at.into_iter().any(|side| {
                let shape: Vec<_> = picture::marker(side, is_start).collect();
                (0..side * side).map(|index| [index % side, index / side]).all(|[x, y]| {
                    let at = Position::new(
                        corner.row + y * (block / side),
                        corner.col + x * (block / side),
                    );
                    (image.at(at) == Pixel::Marker) == shape.contains(&[x, y])
                }) && (side == block || side > 7)
            })
        };
        match (has_shape(true), has_shape(false)) {
            (true, false) => starts.push(cell),
            (false, true) => goals.push(cell),
            _ => starts.extend([cell; 2]),
        }
    }
    match starts[..] {
        [] | [_] => Ok((starts.pop(), goals)),
        _ => Err(Error::malformed("the picture's markers no longer tell its start from its goal")
            .advising(
                "paint the start green and the goal red, or paint both out and give {} and {}",
                &[Setting::Start, Setting::Goal],
            )),
    }
}
