//! The streams of bytes in a PDF file.

use std::io::{self, Write};

use flate2::Compression;
use flate2::write::ZlibEncoder;
use pdf_writer::{Content, Filter, Pdf, Ref, Stream};

pub fn packed(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes)?;
    encoder.finish()
}

/// Writes bytes that have been [`packed`].
pub fn write<'a>(pdf: &'a mut Pdf, id: Ref, packed: &'a [u8]) -> Stream<'a> {
    let mut stream = pdf.stream(id, packed);
    stream.filter(Filter::FlateDecode);
    stream
}

/// The instructions of a drawing, moved and scaled by a matrix, with no effect on those that follow.
pub fn placed(drawing: &[u8], matrix: [f32; 6]) -> Vec<u8> {
    let mut opening = Content::new();
    opening.transform(matrix);
    [b"q\n", &opening.finish()[..], b"\n", drawing, b"\nQ\n"].concat()
}
