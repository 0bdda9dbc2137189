//! Which format a file is in: each is asked whether it recognises itself.

use super::sign::Sign;
use super::table::Format;
use crate::parse::tokens::labels;
use crate::parse::{Likeness, Lines, ReadOptions, nested};
use crate::puzzle::{Error, Kind, Result};

/// A format that its first bytes give away, if any.
pub fn binary(head: &[u8]) -> Result<Option<Format>> {
    const FOREIGN: [(&[u8], &str); 5] = [
        (b"GIF8", "a GIF picture"),
        (b"RIFF", "a WebP picture"),
        (b"%PDF", "a PDF document"),
        (b"\xd0\xcf\x11\xe0", "an Excel or Word document"),
        (b"\x93NUM", "a NumPy array"),
    ];
    if let Some((_, what)) = FOREIGN.iter().find(|(magic, _)| head.starts_with(magic)) {
        return Err(Error::unsupported(format!("{what} cannot be read"))
            .with_hint("unpack it, or save it as text, CSV or PNG"));
    }
    Ok(Format::all().find(|format| format.signature().is_some_and(|is_it| is_it(head))))
}

/// The first format that is sure of a text. Without one, the extension chooses among those that it
/// may be; failing that, the likeliest says what is wrong with it.
pub fn text(lines: &mut Lines, options: &ReadOptions, signs: &[Sign]) -> Result<Format> {
    let mut doubts = Vec::new();
    // A row of costs or amounts can look like anything.
    let is_of_numbers =
        options.costs || options.kind == Some(Kind::SubsetSum) || is_of_queens(options);
    for &sign in signs {
        match sign {
            Sign::Table | Sign::Line if is_of_numbers => continue,
            Sign::Header if is_of_queens(options) => return Ok(Format::Grid),
            Sign::Brackets => nested::flatten(lines)?,
            Sign::Labels => labels::strip(lines)?,
            Sign::Keys => crate::parse::toml::unfence(lines),
            _ => {}
        }
        let kind = options.kind.filter(|kind| !kind.is_list() && sign > Sign::Keys);
        for format in Format::all().filter(|it| kind.is_none_or(|kind| it.kinds().contains(&kind)))
        {
            for (_, recognise) in format.row().signs.iter().filter(|(own, _)| *own == sign) {
                match recognise(lines, options) {
                    Likeness::Sure => return Ok(format),
                    Likeness::Maybe(doubt) => doubts.push((sign, format, doubt)),
                    Likeness::No => {}
                }
            }
        }
    }
    let named = Format::of_extension(&options.extension);
    match doubts.iter().find(|(_, format, _)| named == Some(*format)).or(doubts.first()) {
        Some((Sign::Columns | Sign::Shape, _, doubt)) => Err(doubt.clone()),
        Some(&(_, format, _)) if named == Some(format) => Ok(format),
        Some((_, format, doubt)) => {
            Err(doubt.clone().introduced(&format!("this is most like `{format}`, but ")))
        }
        None => Err(lines.failure().cloned().unwrap_or_else(Error::no_puzzle)),
    }
}

/// Whether a text that is no spec gives queens, as a size or as a board.
pub(super) fn is_of_queens(options: &ReadOptions) -> bool {
    options.kind == Some(Kind::Queens) && options.is_of_puzzles
}
