//! The orientation that a camera notes beside a picture, in place of turning its pixels.

use super::pixels::Image;

const ORIENTATION: u32 = 0x0112;

/// The picture as a viewer shows it. `exif` begins with the TIFF header.
pub fn upright(image: Image, exif: Option<&[u8]>) -> Image {
    let Some(orientation @ 2..=8) = exif.and_then(orientation) else { return image };
    let (rows, cols) = (image.rows(), image.cols);
    let is_transposed = orientation > 4;
    let reverses_rows = matches!(orientation, 3 | 4 | 6 | 7);
    let reverses_cols = matches!(orientation, 2 | 3 | 7 | 8);
    let shown_cols = if is_transposed { rows } else { cols };
    let stored = |index: usize| {
        let (down, across) = (index / shown_cols, index % shown_cols);
        let (row, col) = if is_transposed { (across, down) } else { (down, across) };
        let row = if reverses_rows { rows - 1 - row } else { row };
        let col = if reverses_cols { cols - 1 - col } else { col };
        image.pixels[row * cols + col]
    };
    let pixels = (0..rows * cols).map(stored).collect();
    Image { cols: shown_cols, pixels, ..image }
}

/// The value of the orientation's tag, among the entries of the first directory.
fn orientation(exif: &[u8]) -> Option<u32> {
    let is_big_endian = exif.starts_with(b"MM");
    let number = |at: usize, size: usize| {
        let bytes = exif.get(at..at.checked_add(size)?)?;
        let push = |number: u32, &byte: &u8| number << 8 | u32::from(byte);
        Some(if is_big_endian { bytes.iter().fold(0, push) } else { bytes.iter().rfold(0, push) })
    };
    let directory = usize::try_from(number(4, 4)?).ok()?;
    // An entry has a tag, a type, a count and a value, in 2, 2, 4 and 4 bytes.
    let mut entries = (0..number(directory, 2)? as usize).map(|entry| directory + 2 + 12 * entry);
    number(entries.find(|&at| number(at, 2) == Some(ORIENTATION))? + 8, 2)
}
