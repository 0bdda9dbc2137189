//! Which format a file is in: each is asked whether it recognises itself.

use super::Format;
use super::table::Reader;
use crate::parse::sudoku::dataset;
use crate::parse::tokens::labels;
use crate::parse::{
    Likeness, Line, Lines, ReadOptions, Stream, just, maze, nested, queens, sudoku,
};
use crate::puzzle::{Cause, Error, Kind, Result};

/// What a text is recognised by. The more telling signs are asked for first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sign {
    /// Its first characters.
    Opening,
    /// A whole puzzle in a row of a table, or else on a line.
    Table,
    Line,
    /// The keys of a spec.
    Keys,
    /// Words above its rows.
    Header,
    /// No format's sign: here pasted lists become plain rows.
    Brackets,
    /// Numbers that stand for walls.
    Codes,
    Drawing,
    /// What its cells are like, in a table or else in a grid.
    Columns,
    /// No format's sign: here rows and columns lose their labels.
    Labels,
    Shape,
}

impl Sign {
    /// The signs of a whole file, which a grid within a spec cannot have.
    pub const OF_FILES: &[Self] = &[Self::Opening, Self::Table, Self::Line, Self::Keys];
    pub const OF_GRIDS: &[Self] = &[
        Self::Header,
        Self::Brackets,
        Self::Codes,
        Self::Drawing,
        Self::Columns,
        Self::Labels,
        Self::Shape,
    ];
}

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
        return Err(Error::of(Cause::Unsupported, format!("{what} cannot be read"))
            .with_hint("unpack it, or save it as text, CSV or PNG"));
    }
    Ok(Format::all()
        .find(|format| matches!(format.row().reader, Some(Reader::Bytes(is_it, _)) if is_it(head))))
}

/// The first format that is sure of a text. Without one, the extension chooses among those that it
/// may be; failing that, the likeliest says what is wrong with it.
pub fn text(lines: &mut Lines, options: &ReadOptions, signs: &[Sign]) -> Result<Format> {
    let mut doubts = Vec::new();
    for &sign in signs {
        // A row of costs or amounts can look like anything.
        let is_of_numbers =
            options.costs || options.kind == Some(Kind::SubsetSum) || is_of_queens(options);
        if is_of_numbers && matches!(sign, Sign::Table | Sign::Line) {
            continue;
        } else if sign == Sign::Header && is_of_queens(options) {
            return Ok(Format::Grid);
        } else if sign == Sign::Brackets {
            nested::flatten(lines)?;
        } else if sign == Sign::Labels {
            strip_labels(lines)?;
        } else if sign == Sign::Keys {
            crate::parse::toml::unfence(lines);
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
fn is_of_queens(options: &ReadOptions) -> bool {
    options.kind == Some(Kind::Queens) && options.is_of_puzzles
}

fn strip_labels(lines: &mut Lines) -> Result<()> {
    let head = nested::head_length(lines);
    labels::strip(lines, head)
}

/// Reads a puzzle from each line: sudokus, or mazes whose rows are joined.
pub fn read_lines<'a>(mut lines: Lines<'a>, options: &ReadOptions) -> Stream<'a> {
    let is_maze = |line: &Line| maze::joined::is_maze(&line.text, options);
    let has_mazes = match options.kind {
        Some(kind) => kind == Kind::Maze,
        None => options.shape.is_some() || lines.peek_content().is_some_and(is_maze),
    };
    if has_mazes { maze::text::read(lines, options) } else { sudoku::text::read(lines, options) }
}

/// A table is a data set, or else a grid that a spreadsheet has saved.
pub fn read_table<'a>(mut lines: Lines<'a>, options: &ReadOptions) -> Stream<'a> {
    if options.kind == Some(Kind::SubsetSum) {
        return crate::parse::ledger::csv::read(lines, options);
    }
    let as_table = ReadOptions { extension: "csv".into(), ..options.clone() };
    let read = if dataset::is_table(&mut lines, &as_table) { dataset::read } else { read_grids };
    read(lines, options)
}

/// Reads the text formats that have no signature.
pub fn read_grids<'a>(lines: Lines<'a>, options: &ReadOptions) -> Stream<'a> {
    read_by(Sign::OF_GRIDS, lines, options)
}

/// The same, where the digits are known to be cells and not codes for walls.
pub fn read_cells<'a>(lines: Lines<'a>, options: &ReadOptions) -> Stream<'a> {
    let signs = Sign::OF_GRIDS.iter().copied().filter(|&sign| sign != Sign::Codes);
    read_by(&Vec::from_iter(signs), lines, options)
}

fn read_by<'a>(signs: &[Sign], mut lines: Lines<'a>, options: &ReadOptions) -> Stream<'a> {
    if is_of_queens(options) {
        let plain = nested::flatten(&mut lines).and_then(|()| strip_labels(&mut lines));
        return plain.map_or_else(just, |()| queens::read(lines));
    }
    let source = super::Source { options: options.clone(), ..Default::default() };
    text(&mut lines, options, signs).map_or_else(just, |format| source.text_as(format, lines))
}
