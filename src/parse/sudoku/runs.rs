//! Long files repeat one layout. The commonest are taken straight from the buffer, as long as they
//! fit to the byte; whatever does not is left to the general grammar.

use super::line::plain_nine;
use crate::parse::{Lines, Nines};
use crate::puzzle::Nine;

/// A sudoku at the start of some bytes.
struct Taken {
    clues: Nine,
    stored: Option<Nine>,
    bytes: usize,
    lines: u64,
}

/// How often a layout has not fitted since it last did. A file in another layout is then seldom asked.
#[derive(Default)]
pub struct Misses(u32);

impl Misses {
    pub fn are_few(&self) -> bool {
        self.0 <= 64
    }
}

#[inline(always)]
fn run(
    lines: &mut Lines,
    misses: &mut Misses,
    take: impl Fn(&[u8]) -> Option<Taken>,
) -> Option<Nines> {
    misses.0 = misses.0.wrapping_add(1);
    if !misses.are_few() && !misses.0.is_multiple_of(256) {
        return None;
    }
    let mut run = Nines::default();
    lines.take_raw(|bytes, number| {
        let chunk = Nines::chunk_after(number);
        let taken = take(bytes).filter(|_| run.grids.len() < chunk)?;
        if run.grids.len() == 8 {
            run.grids.reserve(chunk);
        }
        run.grids.push(taken.clues);
        run.lines.push(number);
        run.stored.extend(taken.stored);
        Some((taken.bytes, taken.lines))
    });
    (!run.grids.is_empty()).then(|| {
        misses.0 = 0;
        run
    })
}

/// The length of the line ending that some bytes begin with.
fn ending(bytes: &[u8]) -> Option<usize> {
    match bytes {
        [b'\n', ..] => Some(1),
        [b'\r', b'\n', ..] => Some(2),
        _ => None,
    }
}

/// Nine rows, packed or with one space or comma between the cells, then an empty line and another grid.
pub fn grids(lines: &mut Lines, misses: &mut Misses) -> Option<Nines> {
    let take = |bytes: &[u8]| {
        let between = Some(*bytes.get(1)?).filter(|byte| matches!(byte, b' ' | b','));
        let width = if between.is_some() { 17 } else { 9 };
        let end = ending(bytes.get(width..)?)?;
        let (rows, rest) = bytes.split_at_checked(9 * (width + end))?;
        let (mut text, mut fits) = ([0; 81], true);
        for (cells, row) in
            text.as_chunks_mut::<9>().0.iter_mut().zip(rows.chunks_exact(width + end))
        {
            fits &= ending(&row[width..]) == Some(end);
            match (between, row.first_chunk::<18>()) {
                (Some(between), Some(row)) => {
                    *cells = std::array::from_fn(|col| row[2 * col]);
                    fits &= (0..8).fold(true, |all, col| all & (row[2 * col + 1] == between));
                }
                _ => cells.copy_from_slice(&row[..9]),
            }
        }
        let gap = ending(rest)
            .filter(|&gap| fits && matches!(rest.get(gap), Some(b'0'..=b'9' | b'.')))?;
        Some(Taken { clues: plain_nine(&text)?, stored: None, bytes: rows.len() + gap, lines: 10 })
    };
    run(lines, misses, take).map(|run| Nines { are_grids: true, ..run })
}

/// Whether a grid has a clue past the first digits, which are all that a spreadsheet keeps of a number.
pub fn is_uncut(clues: &Nine) -> bool {
    clues[17..].iter().fold(0, |all, value| all | value) != 0
}

/// Rows of a data set without quotes, whose puzzle and solution are plain.
pub fn rows(
    lines: &mut Lines,
    misses: &mut Misses,
    delimiter: u8,
    columns: (usize, Option<usize>),
) -> Option<Nines> {
    run(lines, misses, |bytes| {
        let length = memchr::memchr3(b'\n', b'\r', b'"', bytes)?;
        let (row, end) = (&bytes[..length], ending(&bytes[length..])?);
        let field = |column: usize| {
            let start = column.checked_sub(1).map_or(Some(0), |before| {
                Some(memchr::memchr_iter(delimiter, row).nth(before)? + 1)
            })?;
            let (text, rest) = row[start..].split_first_chunk()?;
            plain_nine(text).filter(|_| rest.first().is_none_or(|&next| next == delimiter))
        };
        let is_full = |grid: &Nine| grid.iter().fold(true, |all, &value| all & (value != 0));
        let stored =
            columns.1.map_or(Some(None), |column| field(column).filter(is_full).map(Some))?;
        let is_text = row.first()?.is_ascii_alphanumeric() || row[0] == b'.';
        let clues = field(columns.0)
            .filter(|clues| is_text && is_uncut(clues) && memchr::memchr(0, row).is_none())?;
        Some(Taken { clues, stored, bytes: length + end, lines: 1 })
    })
}

/// Lines of JSON that hold nothing but the clues, as we and others write them.
pub fn objects(lines: &mut Lines, misses: &mut Misses) -> Option<Nines> {
    const OPENINGS: [&[u8]; 4] = [
        br#"{"kind":"sudoku","grid":""#,
        br#"{"kind": "sudoku", "grid": ""#,
        br#"{"puzzle":""#,
        br#"{"puzzle": ""#,
    ];
    run(lines, misses, |bytes| {
        let (text, rest) =
            OPENINGS.iter().find_map(|it| bytes.strip_prefix(*it))?.split_first_chunk()?;
        let rest = rest.strip_prefix(br#""}"#)?;
        Some(Taken {
            clues: plain_nine(text)?,
            stored: None,
            bytes: bytes.len() - rest.len() + ending(rest)?,
            lines: 1,
        })
    })
}
