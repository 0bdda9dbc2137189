//! Which format a file is in. The formats are asked in a fixed order, from the most distinctive.

use super::Format;
use super::grid_kind::{self, is_surely_sudoku};
use crate::parse::sudoku::{dataset, solo};
use crate::parse::{self, Lines, ReadOptions, Records, just, maze, nested};
use crate::puzzle::{Error, Kind, Result};

/// A format that its first bytes give away, if any.
pub fn binary(head: &[u8]) -> Result<Option<Format>> {
    const FOREIGN: [(&[u8], &str); 8] = [
        (b"\xff\xd8\xff", "a JPEG picture"),
        (b"GIF8", "a GIF picture"),
        (b"RIFF", "a WebP picture"),
        (b"%PDF", "a PDF document"),
        (b"PK\x03\x04", "a zip archive or a spreadsheet"),
        (b"\xd0\xcf\x11\xe0", "an Excel or Word document"),
        (b"\x93NUM", "a NumPy array"),
        (b"PAR1", "a Parquet table"),
    ];
    if let Some((_, what)) = FOREIGN.iter().find(|(magic, _)| head.starts_with(magic)) {
        return Err(Error::new(format!("{what} cannot be read"))
            .with_hint("unpack it, or save it as text, CSV or PNG"));
    }
    let formats = [
        (Format::Png, maze::png::recognise(head)),
        (Format::Pbm, maze::pbm::recognise(head)),
        (Format::Maz, maze::maz::recognise(head)),
    ];
    Ok(formats.into_iter().find(|&(_, is_it)| is_it).map(|(format, _)| format))
}

/// The format of a text; `text` stands for the grids that [`read_grids`] tells apart.
pub fn text(lines: &mut Lines, options: &ReadOptions) -> Format {
    let first = (0..200).find(|&skip| lines.peek(skip).is_none_or(|line| !line.is_blank()));
    let first = first.and_then(|skip| lines.peek(skip)).map_or("", |line| line.text.trim());
    if first.starts_with("<?xml") || first.starts_with("<opensudoku") || first.starts_with("<svg") {
        Format::OpenSudoku
    } else if solo::recognise(first) {
        Format::Solo
    } else if parse::json::recognise(lines) {
        Format::Json
    } else if let Some(format) = records(lines, options) {
        format
    } else if parse::toml::recognise(lines) {
        Format::Toml
    } else {
        Format::Text
    }
}

/// A whole sudoku on one of the first lines settles the matter, and spares a pipe any more waiting.
fn records(lines: &mut Lines, options: &ReadOptions) -> Option<Format> {
    let (mut content, mut bytes) = (0, 0);
    for skip in 0..1000 {
        let text = &lines.peek(skip)?.text;
        if text.starts_with('#') && !text.starts_with("##") {
            continue;
        }
        let is_code = text.split_once('=').is_some_and(|(key, _)| key.len() < 16);
        if content == 32 || bytes > 4096 || is_code || nested::begins_list(text) {
            return None;
        } else if is_surely_sudoku(text, options) {
            return Some(if dataset::recognise(lines, options) {
                Format::Csv
            } else {
                Format::Line
            });
        }
        (content, bytes) = (content + 1, bytes + text.len());
    }
    None
}

/// A table is a data set, or else a grid that a spreadsheet has saved.
pub fn read_table<'a>(mut lines: Lines<'a>, options: &ReadOptions) -> Records<'a> {
    let as_table = ReadOptions { extension: "csv".into(), ..options.clone() };
    let read = if dataset::recognise(&mut lines, &as_table) { dataset::read } else { read_grids };
    read(lines, options)
}

/// Reads the text formats that have no signature.
pub fn read_grids<'a>(lines: Lines<'a>, options: &ReadOptions) -> Records<'a> {
    grids(lines, options, true)
}

/// The same, where the digits are known to be cells and not the numbers of `num` or `hex`.
pub fn read_cells<'a>(lines: Lines<'a>, options: &ReadOptions) -> Records<'a> {
    grids(lines, options, false)
}

fn grids<'a>(mut lines: Lines<'a>, options: &ReadOptions, may_code_walls: bool) -> Records<'a> {
    if options.kind != Some(Kind::Sudoku) && maze::pyamaze::recognise(&mut lines) {
        return maze::pyamaze::read(lines, options);
    } else if is_nested(&mut lines) {
        let passed_over = lines.passed_over.clone();
        lines = match nested::rows(lines) {
            Ok(rows) => rows,
            Err(error) => return just(error),
        };
        lines.passed_over = passed_over;
    }
    if options.kind != Some(Kind::Sudoku) && maze::movingai::recognise(&mut lines) {
        return maze::movingai::read(lines, options);
    } else if options.kind != Some(Kind::Sudoku) && options.legend.is_none() {
        if may_code_walls && maze::num::recognise(&mut lines, options) {
            return maze::num::read(lines, options);
        } else if may_code_walls && maze::hex::recognise(&mut lines) {
            return maze::hex::read(lines, options);
        } else if maze::walls::recognise(&mut lines) {
            return maze::walls::read(lines, options);
        }
    }
    match grid_kind::decide(&mut lines, options) {
        Ok(Kind::Maze) => maze::text::read(lines, options),
        Ok(_) if dataset::recognise(&mut lines, options) => dataset::read(lines, options),
        Ok(_) => parse::sudoku::text::read(lines, options),
        Err(error) => just(error),
    }
}

fn is_nested(lines: &mut Lines) -> bool {
    (0..grid_kind::head_length(lines))
        .any(|skip| lines.peek(skip).is_some_and(|line| nested::begins_list(&line.text)))
}
