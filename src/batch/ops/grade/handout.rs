//! What a solver is given: the puzzle, the options that a spec can state, and nothing else.

use std::io::Cursor;

use super::stencil::{Stencil, is_harmless};
use super::written::Written;
use crate::format::{self, Format};
use crate::generate::traps::Trap;
use crate::parse::ReadOptions;
use crate::puzzle::record::Provenance;
use crate::puzzle::spec::{Goals, Grid, Sequence};
use crate::puzzle::{Detail, Entry, Error, Item, Loss, Puzzle, Record, Result, Selection, Spec};

/// The formats that have a symbol for each cell, in whatever layout.
const PLAIN: [Format; 10] = {
    use Format::*;
    [Text, Grid, Line, Sdm, Boxed, Csv, Sdk, Ss, Ascii, Json]
};

/// A way to write a puzzle, and others like it.
#[derive(Clone)]
pub enum Style {
    /// By our own writer.
    Ours(Format),
    /// As its file has it, with `# start:` and `# goal:` lines if so marked.
    Drawn { stencil: Stencil, states_ends: bool },
    /// With the keys that its spec has.
    Spec { format: Format, written: Box<Spec>, stencil: Option<Stencil> },
}

pub struct Handout {
    pub bytes: Vec<u8>,
    pub style: Style,
    pub extension: String,
}

/// A record without all that might give its answer away.
pub fn stripped(record: &Record) -> Record {
    let mut bare = Record::new(record.puzzle.clone(), record.place.clone());
    (bare.options, bare.per_line) = (record.options.clone(), record.per_line);
    bare.puzzle.take_endpoints(&record.options);
    (bare.options.start, bare.options.goals) = (None, Vec::new());
    if let Puzzle::Maze(maze) = &mut bare.puzzle {
        maze.clear_marks();
    }
    bare
}

/// The keys that state a puzzle, without the zeros that a float forgets.
fn keys(puzzle: &Puzzle) -> Spec {
    let mut spec = Spec { kind: Some(puzzle.kind()), ..Spec::default() };
    puzzle.model().state(&mut spec);
    spec.numbers
        .iter_mut()
        .flatten()
        .chain(&mut spec.target)
        .chain(&mut spec.tolerance)
        .for_each(|it| *it = it.reduced());
    spec
}

/// Whether a text holds this puzzle, and nothing more.
fn holds(text: &str, bare: &Record, format: Format, reading: &ReadOptions) -> bool {
    let (kind, terms) = (Some(bare.puzzle.kind()), Default::default());
    let reading = ReadOptions { kind, terms, ..reading.clone() };
    let from = Some(format).filter(|format| format.row().keeps.spec && *format != Format::Text);
    let Ok(Entry { record, .. }) =
        format::only(format::read_with(Cursor::new(text), from, &reading))
    else {
        return false;
    };
    let is_same = match (record.puzzle.as_maze(), bare.puzzle.as_maze()) {
        (Some(read), Some(maze)) => {
            (read.cols(), read.cells(), &read.tolls, read.known_endpoints())
                == (maze.cols(), maze.cells(), &maze.tolls, maze.known_endpoints())
        }
        _ if bare.puzzle.kind().is_list() => keys(&record.puzzle) == keys(&bare.puzzle),
        _ => record.puzzle == bare.puzzle,
    };
    is_same && record.stored.is_none() && record.route.is_none() && record.expect.is_none()
}

impl Handout {
    /// `record` is as it was read, and `bare` as it is to be solved.
    pub fn of(
        [record, bare]: [&Record; 2],
        written: &Written,
        give: Option<Format>,
        reading: &ReadOptions,
    ) -> Result<Self> {
        let own = written.format;
        let handout = |style, bytes, format: Format| {
            let is_own = give.is_none() && format == own && !written.extension.is_empty();
            let extension = if is_own { &written.extension } else { format.extensions()[0] };
            Self { bytes, style, extension: extension.into() }
        };
        let is_spec = record.provenance != Provenance::Grid || record.puzzle.kind().is_list();
        let format = give.unwrap_or(own);
        let keeps_keys = give.is_none() || record.puzzle.kind().is_list();
        if is_spec && keeps_keys && [Format::Toml, Format::Json].contains(&format) {
            let found = written.spec().and_then(|(text, spec)| {
                let grid = spec.grid.as_ref().map(Grid::text).unwrap_or_default();
                let stencil = Stencil::all("", &grid, &record.puzzle).next();
                let style = Style::Spec { format, written: spec.clone().into(), stencil };
                let fresh = style.text(bare, reading)?;
                // A text that needs no change keeps its layout, unless it has a comment.
                let is_kept = format == own
                    && style.spec(bare) == Some(spec)
                    && text.matches('#').count() == fresh.matches('#').count()
                    && holds(&text, bare, own, reading);
                Some(handout(style, if is_kept { text } else { fresh }.into(), format))
            });
            if let Some(found) = found {
                return Ok(found);
            }
        } else if give.is_none()
            && let Some((style, text)) = drawn([record, bare], written, reading)
        {
            let is_row = own == Format::Csv && record.per_line;
            return Ok(handout(style, text.into(), if is_row { Format::Line } else { own }));
        }
        let format = give.unwrap_or_else(|| nearest(bare, written));
        Ok(handout(Style::Ours(format), ours([bare], format)?, format))
    }
}

/// The grid as its file has it.
fn drawn(
    [record, bare]: [&Record; 2],
    Written { format, above, text, .. }: &Written,
    reading: &ReadOptions,
) -> Option<(Style, String)> {
    if *format == Format::Walls {
        let is_drawn =
            |it: char| " +-|_oSGE".contains(it) || ('\u{2500}'..='\u{257f}').contains(&it);
        let lines = text.lines().take_while(|line| !line.is_empty() && line.chars().all(is_drawn));
        let text: String = lines.flat_map(|line| [line, "\n"]).collect();
        return holds(&text, bare, *format, reading).then_some((Style::Ours(*format), text));
    }
    if let Some(maze) = bare.puzzle.as_maze().filter(|maze| maze.tolls.is_some()) {
        let is_cost = |it: char| it.is_ascii_digit() || " \t,;.#[]-".contains(it);
        let rows = text.lines().filter(|line| line.chars().all(is_cost)).take(maze.rows());
        let heading = above.lines().chain(text.lines()).filter(|&line| line == "# costs").take(1);
        let text: String = heading.chain(rows).flat_map(|line| [line, "\n"]).collect();
        let style = Style::Ours(Format::Costs);
        return holds(&text, bare, Format::Costs, reading).then_some((style, text));
    }
    PLAIN.contains(format).then_some(())?;
    let json = (*format == Format::Json).then(|| harmless_members(&format!("{above}{text}")));
    let (above, text) =
        json.as_ref().and_then(Option::as_ref).map_or((&**above, &**text), |it| ("", it));
    // A program may count on a line for the title, so one that might tell too much is replaced.
    let title = record.details.get(&Detail::Name).filter(|title| !is_harmless(title));
    let before_title =
        title.and_then(|title| above.strip_suffix('\n')?.trim_end().strip_suffix(title));
    let is_titled = before_title.is_some_and(|before| before.is_empty() || before.ends_with('\n'));
    let above = if is_titled { "Puzzle\n" } else { above };
    let is_row = record.per_line && *format != Format::Json;
    Stencil::all(above, text, &record.puzzle).find_map(|stencil| {
        let is_bare = is_row && (*format == Format::Csv || !text.trim_start().starts_with('['));
        let stencil = if is_bare { stencil.bare() } else { stencil };
        [false, true].into_iter().find_map(|states_ends| {
            let style = Style::Drawn { stencil: stencil.clone(), states_ends };
            style.text(bare, reading).map(|text| (style, text))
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

/// Puzzles in one of our formats, unless that would make them other puzzles.
pub fn ours<'a>(records: impl IntoIterator<Item = &'a Record>, format: Format) -> Result<Vec<u8>> {
    let mut entries: Vec<Entry> = records.into_iter().map(|record| record.clone().into()).collect();
    // No spec has a key for it.
    entries.iter_mut().for_each(|entry| entry.record.options.part = None);
    let unfit = |what: String| {
        Err(Error::new(format!("`{format}` cannot hand over {what}"))
            .with_hint("`toml` and `json` can"))
    };
    let is_spec = [Format::Toml, Format::Json].contains(&format);
    if let Some(entry) = entries.iter().find(|entry| entry.kind().is_list() && !is_spec) {
        return unfit(format!("a {} puzzle", entry.kind()));
    }
    let mut bytes = Vec::new();
    match format::write_with_losses(&entries, format, &mut bytes)?.contains(&Loss::Endpoints) {
        true => unfit("where this maze starts and ends".into()),
        false => Ok(bytes),
    }
}

impl Style {
    /// Nothing, if this way of writing cannot state the puzzle.
    pub fn write(&self, bare: &Record, reading: &ReadOptions) -> Option<Vec<u8>> {
        match self {
            Self::Ours(format) => ours([bare], *format).ok(),
            _ => self.text(bare, reading).map(String::into_bytes),
        }
    }

    fn text(&self, bare: &Record, reading: &ReadOptions) -> Option<String> {
        let (text, format) = match self {
            Self::Ours(_) => return None,
            Self::Drawn { stencil, states_ends } => {
                let ends = bare.puzzle.as_maze().and_then(|maze| maze.known_endpoints());
                let comments = ends.filter(|_| *states_ends).map(|ends| {
                    let goals: String = ends.goals.iter().map(|at| format!(" {at}")).collect();
                    format!("# start: {}\n# goal:{goals}\n", ends.start)
                });
                (comments.unwrap_or_default() + &stencil.write(&bare.puzzle)?, Format::Text)
            }
            Self::Spec { format, .. } => {
                let spec = self.spec(bare)?;
                let mut text = match format {
                    Format::Json => serde_json::to_string(&spec).ok()? + "\n",
                    _ => toml::to_string(&spec).ok()?,
                };
                // Our writer quotes a decimal, which a solver would take for a word.
                for number in spec
                    .numbers
                    .iter()
                    .flatten()
                    .chain(&spec.target)
                    .chain(&spec.tolerance)
                    .filter(|_| spec.labels.is_none())
                    .filter(|it| it.places() > 0)
                {
                    text = text.replacen(&format!("\"{number}\""), &number.to_string(), 1);
                }
                (text, *format)
            }
        };
        holds(&text, bare, format, reading).then_some(text)
    }

    /// The puzzle by the keys that were written, with its numbers in the order that they had.
    fn spec(&self, bare: &Record) -> Option<Spec> {
        let Self::Spec { written, stencil, .. } = self else { return None };
        let kind = bare.puzzle.kind();
        let Spec { legend, invert, symbols, .. } = *written.clone();
        let mut spec = Spec { kind: Some(kind), legend, invert, symbols, ..Spec::default() };
        bare.puzzle.model().state(&mut spec);
        spec.set_options(kind, &bare.options);
        if let Some(ends) = bare.puzzle.as_maze().and_then(|maze| maze.known_endpoints()) {
            let goal = match ends.goals[..] {
                [goal] if !matches!(written.goal, Some(Goals::Several(_))) => Goals::One(goal),
                _ => Goals::Several(ends.goals),
            };
            // What a letter in the grid says needs no key.
            let is_moved = spec.start.is_some() && !stencil.as_ref()?.has_letters();
            spec.start = (written.start.is_some() || is_moved).then_some(ends.start);
            spec.goal = (written.goal.is_some() || is_moved).then_some(goal);
        }
        if !kind.is_list() {
            spec.grid = Some(like(written.grid.as_ref()?, stencil.as_ref()?.write(&bare.puzzle)?));
        }
        if written.items.is_some() && spec.items.is_none() {
            spec.items = Selection::numbered(spec.n.take()?).ok();
        }
        let length = spec.items.as_ref().map(|items| items.len() as u64).or(spec.n);
        spec.k = spec.k.or(written.k.and(length));
        spec.pegs = spec.pegs.or(written.pegs.clone());
        spec.box_shape = written.box_shape.clone().or(spec.box_shape);
        if let (Some(numbers), Some(order), None) =
            (&mut spec.numbers, &written.numbers, &spec.labels)
        {
            let mut left: Vec<_> = numbers.iter().map(|number| number.reduced()).collect();
            let may_repeat = kind == crate::puzzle::Kind::CombinationSum;
            let mut order = order.clone();
            order.retain(|number| {
                let at = left.iter().position(|&other| other == number.reduced());
                at.filter(|_| !may_repeat).map(|at| left.swap_remove(at));
                at.is_some()
            });
            *numbers = order;
        }
        let reduced = |spec: &Spec| spec.target.map(|target| target.reduced());
        if reduced(&spec) == reduced(written) {
            spec.target = written.target;
        }
        Some(spec)
    }
}

/// A grid as a text, as rows of text or as rows of values, as another is.
fn like(other: &Grid, text: String) -> Grid {
    let rows = match other {
        Grid::Text(own) if own.ends_with('\n') => return Grid::Text(text),
        Grid::Text(_) => return Grid::Text(text.trim_end_matches('\n').into()),
        Grid::Rows(rows) => rows,
    };
    let row = |line: &str| match rows.first() {
        Some(Sequence::Values(_)) => Sequence::Values(line.split(',').map(Item::of_text).collect()),
        _ => Sequence::Text(line.into()),
    };
    Grid::Rows(text.lines().map(row).collect())
}

/// The puzzles of a file as one input.
pub fn together(all: &[(&Record, &Handout)], is_spaced: bool) -> Result<Vec<u8>> {
    let format = |handout: &Handout| match handout.style {
        Style::Ours(format) | Style::Spec { format, .. } => format,
        Style::Drawn { .. } => Format::Text,
    };
    let Some(first) = all.first().map(|(_, handout)| format(handout)) else {
        return Ok(Vec::new());
    };
    let between = match first {
        _ if all.len() == 1 => "",
        Format::Toml => {
            let table = |(_, handout): &(_, &Handout)| {
                let keys = String::from_utf8_lossy(&handout.bytes).replace("\n[[", "\n[[puzzle.");
                format!("[[puzzle]]\n{keys}")
            };
            return Ok(Vec::from_iter(all.iter().map(table)).join("\n").into());
        }
        _ if first.is_collection() || first.holds_one_puzzle() => {
            return ours(all.iter().map(|(bare, _)| *bare), first);
        }
        Format::Text if !is_spaced => "",
        Format::Json | Format::Line | Format::Sdm | Format::Solo => "",
        Format::Fpuzzles | Format::JSudoku | Format::Killer => "",
        _ => "\n",
    };
    let texts: Vec<_> = all.iter().map(|(_, handout)| &handout.bytes[..]).collect();
    Ok(texts.join(between.as_bytes()))
}

/// The numbers of a trap keep their order, which may be what it catches.
pub fn of_trap(Trap { entry, spec, .. }: &Trap, format: Format) -> Result<Vec<u8>> {
    let is_spec = entry.kind().is_list() && [Format::Toml, Format::Json].contains(&format);
    let style = Style::Spec { format, written: spec.clone().into(), stencil: None };
    let text = is_spec.then(|| style.write(&entry.record, &ReadOptions::default())).flatten();
    text.map_or_else(|| ours([&entry.record], format), Ok)
}
