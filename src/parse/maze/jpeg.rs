//! Mazes in JPEG, as scanners and cameras save them.

use zune_jpeg::JpegDecoder;
use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::exif;
use super::pixels::{Image, Pixel};
use crate::puzzle::picture::Colour;
use crate::puzzle::{Error, Result, limits};

pub fn recognise(head: &[u8]) -> bool {
    head.starts_with(b"\xff\xd8\xff")
}

pub fn decode(bytes: &[u8]) -> Result<Image> {
    let damaged =
        |error: DecodeErrors| Error::malformed(format!("bad JPEG: {}", error.to_string().trim()));
    // Strictly, since the missing part of a file that is cut short would be read as grey.
    let options =
        DecoderOptions::default().set_strict_mode(true).jpeg_set_out_colorspace(ColorSpace::RGB);
    let options = options.set_max_width(u16::MAX.into()).set_max_height(u16::MAX.into());
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    decoder.decode_headers().map_err(damaged)?;
    let (cols, rows) = decoder.info().map_or((0, 0), |info| (info.width, info.height));
    let area = limits::area(rows.into(), cols.into())?;
    let samples = decoder.decode().map_err(damaged)?;
    let colours = samples.chunks_exact((samples.len() / area).max(1)).map(Colour::on_white);
    let pixels = colours.map(Pixel::seen);
    Ok(exif::upright(Image::new(cols.into(), pixels.collect()), decoder.exif().map(Vec::as_slice)))
}
