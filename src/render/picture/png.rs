//! PNG. A maze is blocks of flat colour, with notes that let it be read back.

use std::io::Write;

use png::{ColorType, Compression, Encoder, EncodingError};

use super::board::Sheet;
use super::maze::has_thin_walls;
use super::raster::Canvas;
use crate::puzzle::picture::{self, Spacing};
use crate::puzzle::{Cell, Entry, Error, Maze, Position, Result, limits};
use crate::render::{Out, PictureOptions};

/// The endpoints' place in the palette, after the four sorts of cell.
const ENDPOINT: u8 = 4;
/// For a maze of more cells than this, the usual compression would take seconds.
const LARGE_MAZE: usize = 1 << 23;

/// The greys of a caption, which follow in the palette from paper to ink.
const GREYS: u8 = 16;

impl From<EncodingError> for Error {
    fn from(error: EncodingError) -> Self {
        match error {
            EncodingError::IoError(error) => error.into(),
            error => Self::new(format!("the PNG cannot be made: {error}")),
        }
    }
}

pub fn write(entry: &Entry, options: &PictureOptions, out: Out) -> Result<()> {
    if let Some(grid) = entry.puzzle().as_maze() {
        return maze(entry, grid, options, out);
    }
    let sheet = Sheet::of(entry)?;
    let width = options.width.map_or(sheet.size[0], |width| width.max(1).into());
    let mut canvas = Canvas::new(sheet.size, width)?;
    canvas.draw(&sheet.shapes);
    canvas.pixels.extend(Canvas::of_foot(entry, options, sheet.size[0], width)?.pixels);
    let mut encoder = Encoder::new(out, width as u32, (canvas.pixels.len() / width) as u32);
    encoder.set_color(ColorType::Rgb);
    encoder.add_text_chunk(picture::PNG_KIND.into(), entry.kind().to_string())?;
    let mut writer = encoder.write_header()?;
    writer.write_image_data(canvas.pixels.as_flattened())?;
    Ok(writer.finish()?)
}

/// Walls are thin only where there is room for them to be a pixel thick.
fn spacing(maze: &Maze, width: Option<u16>) -> Spacing {
    let unit = |is_thin, largest: usize| {
        let length = |blocks| Spacing { unit: 1, is_thin }.start(blocks);
        let usual = (1024 / length(maze.rows().max(maze.cols()))).min(largest);
        width.map_or(usual, |width| usize::from(width) / length(maze.cols()))
    };
    let is_thin = unit(true, 8) > 0 && has_thin_walls(maze);
    Spacing { unit: if is_thin { unit(true, 8) } else { unit(false, 24).max(1) }, is_thin }
}

fn maze(entry: &Entry, maze: &Maze, options: &PictureOptions, out: Out) -> Result<()> {
    let (spacing, ends) = (spacing(maze, options.width), maze.known_endpoints());
    let width = spacing.start(maze.cols());
    let foot = Canvas::of_foot(entry, options, width, width)?.pixels;
    let foot_rows = foot.len() / width;
    let height = spacing.start(maze.rows()) + foot_rows;
    limits::area(height as u64, width as u64)?;
    let mut encoder = Encoder::new(out, width as u32, height as u32);
    encoder.set_color(ColorType::Indexed);
    if maze.cells().len() > LARGE_MAZE {
        encoder.set_compression(Compression::Fast);
    }
    let cells = (0..ENDPOINT).flat_map(|index| picture::colour_of(Cell::from_low_bits(index)).0);
    let greys = (0..GREYS).filter(|_| foot_rows > 0).flat_map(|step| [255 - 15 * step; 3]);
    encoder.set_palette(Vec::from_iter(cells.chain(picture::ENDPOINT.0).chain(greys)));
    encoder.add_text_chunk(picture::PNG_KIND.into(), "maze".into())?;
    let block = if spacing.is_thin { 0 } else { spacing.unit };
    encoder.add_text_chunk(picture::PNG_BLOCK.into(), block.to_string())?;
    if foot_rows > 0 {
        encoder.add_text_chunk(picture::PNG_FOOT.into(), foot_rows.to_string())?;
    }
    if let Some(ends) = &ends {
        let goals: Vec<_> = ends.goals.iter().map(Position::to_string).collect();
        encoder.add_text_chunk(picture::PNG_START.into(), ends.start.to_string())?;
        encoder.add_text_chunk(picture::PNG_GOALS.into(), goals.join(" "))?;
    }
    let mut writer = encoder.write_header()?;
    let mut stream = writer.stream_writer()?;
    let mut markers: Vec<_> = ends.iter().flat_map(|ends| ends.all()).collect();
    markers.sort_unstable();
    let mut markers = markers.into_iter().peekable();
    let mut strip = Vec::new();
    for (row, cells) in maze.each_row().enumerate() {
        strip.clear();
        for (col, &cell) in cells.iter().enumerate() {
            let is_hidden = options.no_dead_ends && cell == Cell::DeadEnd;
            strip.resize(spacing.start(col + 1), if is_hidden { Cell::Open } else { cell } as u8);
        }
        (1..spacing.length(row)).for_each(|_| strip.extend_from_within(..width));
        while let Some(at) = markers.next_if(|at| at.row == row) {
            let is_start = ends.as_ref().is_some_and(|ends| ends.start == at);
            let size = [at.col, at.row].map(|block| spacing.length(block));
            for [x, y] in picture::squeezed_marker(size, is_start) {
                strip[y * width + spacing.start(at.col) + x] = ENDPOINT;
            }
        }
        stream.write_all(&strip)?;
    }
    let grey = |[red, ..]: [u8; 3]| ENDPOINT + 1 + ((255 - red) / 15).min(GREYS - 1);
    stream.write_all(&Vec::from_iter(foot.iter().copied().map(grey)))?;
    stream.finish()?;
    Ok(writer.finish()?)
}
