//! Netpbm bitmaps, plain (`P1`) and raw (`P4`). A set bit is black, so a wall.

use nom::branch::alt;
use nom::bytes::complete::{tag, take, take_till};
use nom::character::complete::{multispace1, one_of, u64};
use nom::combinator::{opt, recognize};
use nom::multi::many1_count;
use nom::sequence::{preceded, terminated};
use nom::{IResult, Parser};

use super::pixels::{Image, Notes, Pixel};
use crate::puzzle::picture::PBM_BLOCK_COMMENT;
use crate::puzzle::{Error, Result, limits};

pub fn recognise(head: &[u8]) -> bool {
    matches!(
        head,
        [b'P', b'1' | b'4', b'\n' | b'\r' | b'#', ..]
            | [b'P', b'1' | b'4', b' ' | b'\t', b'1'..=b'9' | b'\n' | b'\r' | b'#', ..]
    )
}

fn comment(input: &[u8]) -> IResult<&[u8], &[u8]> {
    recognize((tag("#"), take_till(|byte| byte == b'\n' || byte == b'\r'))).parse(input)
}

/// The variant, the width and the height.
fn header(input: &[u8]) -> IResult<&[u8], (char, u64, u64)> {
    let number = || preceded(many1_count(alt((multispace1, comment))), u64);
    let fields = (preceded(tag("P"), one_of("14")), number(), number());
    terminated(fields, (opt(comment), take(1_usize))).parse(input)
}

pub fn decode(bytes: &[u8]) -> Result<Image> {
    let cause = "a PBM file begins with P1 or P4, its width and its height";
    let (raster, (variant, cols, rows)) = header(bytes).map_err(|_| Error::malformed(cause))?;
    let (area, cols) = (limits::area(rows, cols)?, cols as usize);
    let shade = |is_set| if is_set { Pixel::Dark } else { Pixel::Light };
    let pixels: Vec<_> = if variant == '4' {
        // A raw file often ends with a line ending, which is no row.
        let raster = match raster.split_at_checked(rows as usize * cols.div_ceil(8)) {
            Some((rows, rest)) if rest.trim_ascii().is_empty() => rows,
            _ => raster,
        };
        let bit = |row: &[u8], col: usize| shade(row[col / 8] << (col % 8) >= 128);
        let rows = raster.chunks_exact(cols.div_ceil(8));
        rows.flat_map(|row| (0..cols).map(move |col| bit(row, col))).take(area + 1).collect()
    } else {
        let lines = raster.split(|&byte| byte == b'\n' || byte == b'\r');
        let digits = lines.flat_map(|line| line.iter().take_while(|&&byte| byte != b'#'));
        let pixel = |&byte: &u8| match byte {
            b'0' | b'1' => Ok(shade(byte == b'1')),
            _ => Err(Error::malformed("a pixel of a plain PBM file is 0 or 1")),
        };
        digits.filter(|byte| !byte.is_ascii_whitespace()).map(pixel).collect::<Result<_>>()?
    };
    if pixels.len() != area {
        let amount = if pixels.len() < area { "fewer" } else { "more" };
        let cause = format!("the file holds {amount} pixels than its {cols}×{rows}");
        return Err(Error::malformed(cause));
    }
    let head = &bytes[..bytes.len() - raster.len()];
    let own = memchr::memmem::find(head, PBM_BLOCK_COMMENT.as_bytes());
    let notes = own.map(|_| Notes { block: 1, start: None, goals: Vec::new() });
    Ok(Image { notes, ..Image::new(cols, pixels) })
}
