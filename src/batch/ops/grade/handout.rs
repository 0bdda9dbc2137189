//! What a solver is given: the puzzle, the options that a spec can state, and nothing else.

use super::stencil::{BOX_DRAWING, Stencil, is_harmless, text_of};
use super::style::{SPECS, Style, holds, ours};
use super::written::Written;
use crate::format::Format;
use crate::parse::ReadOptions;
use crate::puzzle::record::Provenance;
use crate::puzzle::spec::Grid;
use crate::puzzle::{Detail, Puzzle, Record, Result};

/// The formats that have a symbol for each cell, in whatever layout.
const PLAIN: [Format; 10] = {
    use Format::*;
    [Text, Grid, Line, Sdm, Boxed, Csv, Sdk, Ss, Ascii, Json]
};

#[derive(Clone)]
pub struct Handout {
    /// The puzzle as it is to be solved.
    pub bare: Record,
    pub bytes: Vec<u8>,
    pub style: Style,
    pub extension: String,
    /// Whether an input begins with the number of its puzzles, as their file does.
    pub is_counted: bool,
    /// Whether the file has empty lines between its puzzles.
    pub is_spaced: bool,
}

/// A record without all that might give its answer away.
fn stripped(record: &Record) -> Record {
    let mut bare = Record::new(record.puzzle.clone(), record.place.clone());
    (bare.options, bare.per_line) = (record.options.clone(), record.per_line);
    bare.puzzle.take_endpoints(&record.options);
    (bare.options.start, bare.options.goals) = (None, Vec::new());
    if let Puzzle::Maze(maze) = &mut bare.puzzle {
        maze.clear_marks();
    }
    bare
}

impl Handout {
    pub fn of(
        record: &Record,
        written: &Written,
        give: Option<Format>,
        reading: &ReadOptions,
    ) -> Result<Self> {
        let (bare, is_list) = (stripped(record), record.puzzle.kind().is_list());
        bare.puzzle.as_maze().map(|maze| maze.endpoints()).transpose()?;
        let mut format = give.unwrap_or(written.format);
        let is_spec = is_list || record.provenance != Provenance::Grid && give.is_none();
        let source = Source { record, bare: &bare, written, reading };
        let as_written = match is_spec && SPECS.contains(&format) {
            true => keyed(source, format),
            false => give.is_none().then(|| drawn(source)).flatten(),
        };
        let (style, bytes) = match as_written {
            Some(found) => found,
            None => {
                format = give.unwrap_or_else(|| nearest(&bare, written));
                (Style::Ours(format), ours([&bare], format)?)
            }
        };
        let is_drawn = matches!(style, Style::Drawn { .. });
        if is_drawn && format == Format::Csv && record.per_line {
            format = Format::Line;
        }
        let is_own = give.is_none() && format == written.format && !written.extension.is_empty();
        let extension = if is_own { &written.extension } else { format.extensions()[0] }.into();
        let is_spaced = !record.per_line && written.text.contains("\n\n");
        let is_counted = written.is_counted && is_drawn;
        Ok(Self { bare, bytes, style, extension, is_counted, is_spaced })
    }
}

/// A puzzle as it was read, as it is to be solved, and as it was written.
struct Source<'a> {
    record: &'a Record,
    bare: &'a Record,
    written: &'a Written,
    reading: &'a ReadOptions,
}

/// The puzzle by the keys that its spec has.
fn keyed(source: Source, format: Format) -> Option<(Style, Vec<u8>)> {
    let Source { record, bare, written, reading } = source;
    let (text, spec) = written.spec()?;
    let grid = spec.grid.as_ref().map(Grid::text).unwrap_or_default();
    let stencil = Stencil::all("", &grid, &record.puzzle).next();
    let style = Style::Spec { format, written: spec.clone().into(), stencil };
    let fresh = style.write(bare, reading)?;
    // A text that needs no change keeps its layout, unless it has a comment.
    let is_kept = format == written.format
        && style.spec(bare) == Some(spec)
        && text.matches('#').count() == fresh.iter().filter(|&&byte| byte == b'#').count()
        && holds(&text, bare, format, reading);
    Some((style, if is_kept { text.into() } else { fresh }))
}

/// The grid as its file has it.
fn drawn(Source { record, bare, written, reading }: Source) -> Option<(Style, Vec<u8>)> {
    let Written { format, above, text, .. } = written;
    let copied = |format, lines: &mut dyn Iterator<Item = &str>| {
        let text = text_of(lines);
        holds(&text, bare, format, reading).then(|| (Style::Ours(format), text.into()))
    };
    if *format == Format::Walls {
        let is_wall = |it: char| " +-|_oSGE".contains(it) || BOX_DRAWING.contains(&it);
        let is_drawn = |line: &&str| !line.is_empty() && line.chars().all(is_wall);
        return copied(*format, &mut text.lines().take_while(is_drawn));
    } else if let Some(maze) = bare.puzzle.as_maze().filter(|maze| maze.tolls.is_some()) {
        let is_cost = |it: char| it.is_ascii_digit() || " \t,;.#[]-".contains(it);
        let rows = text.lines().filter(|line| line.chars().all(is_cost)).take(maze.rows());
        let heading = above.lines().chain(text.lines()).filter(|&line| line == "# costs").take(1);
        return copied(Format::Costs, &mut heading.chain(rows));
    }
    PLAIN.contains(format).then_some(())?;
    let json =
        (*format == Format::Json).then(|| harmless_members(&format!("{above}{text}"))).flatten();
    let (above, text) = json.as_deref().map_or((&**above, &**text), |json| ("", json));
    // A program may count on a line for the title, so one that might tell too much is replaced.
    let title = record.details.get(&Detail::Name).filter(|title| !is_harmless(title));
    let last_above = above.trim_end().lines().last();
    let above = if title.is_some_and(|it| last_above == Some(it)) { "Puzzle\n" } else { above };
    let is_row = record.per_line && *format != Format::Json;
    let is_bare = is_row && (*format == Format::Csv || !text.trim_start().starts_with('['));
    Stencil::all(above, text, &record.puzzle).find_map(|stencil| {
        let stencil = if is_bare { stencil.bare() } else { stencil };
        [false, true].into_iter().find_map(|states_ends| {
            let style = Style::Drawn { stencil: stencil.clone(), states_ends };
            style.write(bare, reading).map(|text| (style, text))
        })
    })
}

/// The last object of a text, if it has to lose some of its members.
fn harmless_members(text: &str) -> Option<String> {
    let mut objects = text.rmatch_indices('{').take(8).filter_map(|(at, _)| {
        serde_json::Deserializer::from_str(&text[at..]).into_iter().next()?.ok()
    });
    let mut members: serde_json::Map<_, _> = objects.next()?;
    let all = members.len();
    members.retain(|key, _| is_harmless(key));
    let is_cut = (1..all).contains(&members.len());
    is_cut.then(|| format!("{}\n", serde_json::Value::from(members)))
}

/// The format of ours that is most like the file's, and can hold the puzzle.
fn nearest(bare: &Record, written: &Written) -> Format {
    let is_digits = !written.text.contains(['#', '|', '█', '%']);
    let format = match written.format {
        own if !own.is_written() => Format::Toml,
        Format::Csv | Format::Text | Format::Boxed if bare.per_line => Format::Line,
        Format::Csv | Format::Text | Format::Boxed | Format::Ascii if is_digits => Format::Grid,
        own => own,
    };
    let plain = [format, Format::Grid, Format::Boxed];
    plain.into_iter().find(|&format| ours([bare], format).is_ok()).unwrap_or(Format::Toml)
}

/// Puzzles of one file as one input.
pub fn together(all: &[&Handout]) -> Result<Vec<u8>> {
    let format = match all[0].style {
        Style::Ours(format) | Style::Spec { format, .. } => format,
        Style::Drawn { .. } => Format::Text,
    };
    let texts = Vec::from_iter(all.iter().map(|handout| &handout.bytes[..]));
    let between = match format {
        _ if all.len() == 1 => "",
        Format::Toml => {
            let nested = |keys| String::from_utf8_lossy(keys).replace("\n[[", "\n[[puzzle.");
            let tables = texts.into_iter().map(|keys| format!("[[puzzle]]\n{}", nested(keys)));
            return Ok(Vec::from_iter(tables).join("\n").into());
        }
        _ if format.is_collection() || format.holds_one_puzzle() => {
            return ours(all.iter().map(|handout| &handout.bare), format);
        }
        Format::Text if !all[0].is_spaced => "",
        Format::Json | Format::Line | Format::Sdm | Format::Solo => "",
        Format::Fpuzzles | Format::JSudoku | Format::Killer => "",
        _ => "\n",
    };
    let count = if all[0].is_counted { format!("{}\n", all.len()) } else { String::new() };
    Ok([count.into(), texts.join(between.as_bytes())].concat())
}
