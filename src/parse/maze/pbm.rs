//! Netpbm bitmaps, plain (`P1`) and raw (`P4`). A set bit is black, so a wall.

use nom::branch::alt;
use nom::bytes::complete::{tag, take, take_till};
use nom::character::complete::{multispace1, one_of, u64};
use nom::combinator::{opt, recognize};
use nom::multi::many1_count;
use nom::sequence::preceded;
use nom::{IResult, Parser};

use super::image;
use super::pixels::{Image, Notes, Pixel};
use crate::parse::bytes::Bytes;
use crate::parse::{ReadOptions, Stream};
use crate::puzzle::picture::PBM_BLOCK_COMMENT;
use crate::puzzle::{Cell, Error, Result, limits};

pub fn recognise(head: &[u8]) -> bool {
    matches!(
        head,
        [b'P', b'1' | b'4', b'\n' | b'\r' | b'#', ..]
            | [b'P', b'1' | b'4', b' ' | b'\t', b'1'..=b'9' | b'\n' | b'\r' | b'#', ..]
    )
}

pub fn read<'a>(input: Bytes<'a>, options: &ReadOptions) -> Stream<'a> {
    image::records(input.into_bytes().and_then(|bytes| bitmap(&bytes)), options)
}

fn comment(input: &[u8]) -> IResult<&[u8], &[u8]> {
    recognize((tag("#"), take_till(|byte| byte == b'\n' || byte == b'\r'))).parse(input)
}

fn gap(input: &[u8]) -> IResult<&[u8], usize> {
    many1_count(alt((multispace1, comment))).parse(input)
}

fn header(input: &[u8]) -> IResult<&[u8], (char, u64, u64)> {
    (
        preceded(tag("P"), one_of("14")),
        preceded(gap, u64),
        preceded(gap, u64),
        (opt(comment), take(1_usize)),
    )
        .map(|(variant, cols, rows, _)| (variant, rows, cols))
        .parse(input)
}

fn bitmap(bytes: &[u8]) -> Result<Image> {
    let (raster, (variant, rows, cols)) = header(bytes).map_err(|_| {
        Error::malformed("a PBM file begins with P1 or P4, its width and its height")
    })?;
    let area = limits::area(rows, cols)?;
    let cols = cols as usize;
    let cells: Vec<_> = if variant == '4' {
        let bit = |row: &[u8], col: usize| Cell::wall_if(row[col / 8] << (col % 8) >= 128);
        raster
            .chunks_exact(cols.div_ceil(8))
            .flat_map(|row| (0..cols).map(move |col| bit(row, col)))
            .take(area + 1)
            .collect()
    } else {
        let lines = raster.split(|&byte| byte == b'\n' || byte == b'\r');
        let digits = lines.flat_map(|line| line.iter().take_while(|&&byte| byte != b'#'));
        let pixel = |&byte: &u8| match byte {
            b'0' | b'1' => Ok(Cell::from_low_bits(byte)),
            _ => Err(Error::malformed("a pixel of a plain PBM file is 0 or 1")),
        };
        digits.filter(|byte| !byte.is_ascii_whitespace()).map(pixel).collect::<Result<_>>()?
    };
    // A raw file often ends with a line ending, which is no row.
    let is_trailing_space = variant == '4'
        && raster
            .get(rows as usize * cols.div_ceil(8)..)
            .is_some_and(|rest| rest.trim_ascii().is_empty());
    if cells.len() != area && !is_trailing_space {
        let amount = if cells.len() < area { "fewer" } else { "more" };
        return Err(Error::malformed(format!(
            "the file holds {amount} pixels than its {cols}×{rows}"
        )));
    }
    let own =
        memchr::memmem::find(&bytes[..bytes.len() - raster.len()], PBM_BLOCK_COMMENT.as_bytes());
    let mut cells = cells;
    cells.truncate(area);
    let pixels =
        cells.into_iter().map(|cell| if cell == Cell::Wall { Pixel::Dark } else { Pixel::Light });
    let notes = own.map(|_| Notes { block: 1, start: None, goals: Vec::new() });
    Ok(Image { notes, ..Image::new(cols, pixels.collect()) })
}
