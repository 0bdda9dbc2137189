//! Mazes in PNG.

use std::io::Cursor;

use png::{Decoder, DecodingError, Info, Transformations};

use super::exif;
use super::pixels::{Image, Notes, Pixel};
use crate::parse::not_modelled;
use crate::puzzle::picture::{self, Colour};
use crate::puzzle::{Detail, Error, Loss, Result, limits};

pub fn recognise(head: &[u8]) -> bool {
    head.starts_with(b"\x89PNG")
}

fn damaged(error: DecodingError) -> Error {
    Error::malformed(format!("bad PNG: {error}"))
}

/// The keyword and the text of each chunk that has them.
fn texts(info: &Info) -> Vec<(String, String)> {
    let plain =
        info.uncompressed_latin1_text.iter().map(|it| (it.keyword.clone(), it.text.clone()));
    let unicode = info.utf8_text.iter().filter(|it| !it.compressed);
    plain.chain(unicode.map(|it| (it.keyword.clone(), it.get_text().unwrap_or_default()))).collect()
}

pub fn decode(bytes: &[u8]) -> Result<Image> {
    let mut decoder =
        Decoder::new_with_limits(Cursor::new(bytes), png::Limits { bytes: limits::DOCUMENT_BYTES });
    let (cols, rows) = decoder.read_header_info().map_err(damaged)?.size();
    let area = limits::area(rows.into(), cols.into())?;
    decoder.set_transformations(Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().map_err(damaged)?;
    let texts = texts(reader.info());
    let note =
        |key| texts.iter().find(|(keyword, _)| keyword == key).map(|(_, text)| text.as_str());
    if note(picture::PNG_KIND).is_some_and(|kind| kind != "maze") {
        return Err(Error::unsupported("a picture of a sudoku or of queens cannot be read back"));
    } else if reader.info().animation_control.is_some_and(|animation| animation.num_frames > 1) {
        return Err(not_modelled("animated pictures"));
    }
    let block = note(picture::PNG_BLOCK).and_then(|text| text.parse().ok());
    let positions = |key| {
        note(key).unwrap_or("").split_whitespace().map(str::parse).collect::<Result<Vec<_>>>()
    };
    let (start, goals) = (positions(picture::PNG_START)?.pop(), positions(picture::PNG_GOALS)?);
    let (samples, mut pixels) = (reader.output_color_type().0.samples(), Vec::new());
    let mut take =
        |row: &[u8]| pixels.extend(row.chunks_exact(samples).map(Colour::on_white).map(Pixel::of));
    if reader.info().interlaced {
        let mut frame = vec![0; area * samples];
        reader.next_frame(&mut frame).map_err(damaged)?;
        take(&frame);
    } else {
        while let Some(row) = reader.next_row().map_err(damaged)? {
            take(row.data());
        }
    }
    let foot = note(picture::PNG_FOOT).and_then(|text| text.parse::<u32>().ok());
    pixels.truncate(area - foot.filter(|&foot| foot < rows).map_or(0, |foot| foot * cols) as usize);
    let mut image = Image::new(cols as usize, pixels);
    image.notes = block.map(|block| Notes { block, start, goals });
    for (keyword, text) in &texts {
        Detail::of_key(keyword).into_iter().for_each(|detail| detail.add(&mut image.details, text));
    }
    image.unread.extend(note("Copyright").map(|_| Loss::unread("copyright")));
    Ok(exif::upright(image, reader.info().exif_metadata.as_deref()))
}
