//! The ways to write a puzzle for a solver. A text in the manner of a user's file is read back, and is
//! used only if it holds the puzzle and nothing more.

use std::io::Cursor;

use super::stencil::Stencil;
use crate::format::{self, Format};
use crate::parse::ReadOptions;
use crate::puzzle::spec::{Goals, Grid, Sequence};
use crate::puzzle::{
    Decimal, Entry, Error, Item, Kind, Loss, Puzzle, Record, Result, Selection, Spec,
};

pub const SPECS: [Format; 2] = [Format::Toml, Format::Json];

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

fn amounts(spec: &mut Spec) -> impl Iterator<Item = &mut Decimal> {
    spec.numbers.iter_mut().flatten().chain(&mut spec.target).chain(&mut spec.tolerance)
}

/// The keys that state a puzzle, without the zeros that a float forgets.
fn keys(puzzle: &Puzzle) -> Spec {
    let mut spec = Spec { kind: Some(puzzle.kind()), ..Spec::default() };
    puzzle.model().state(&mut spec);
    amounts(&mut spec).for_each(|it| *it = it.reduced());
    spec
}

/// Whether a text holds this puzzle, and nothing more.
pub fn holds(text: &str, bare: &Record, format: Format, reading: &ReadOptions) -> bool {
    let (kind, terms) = (Some(bare.puzzle.kind()), Default::default());
    let reading = ReadOptions { kind, terms, ..reading.clone() };
    let from = Some(format).filter(|format| format.row().keeps.spec && *format != Format::Text);
    let read = format::only(format::read_with(Cursor::new(text), from, &reading));
    let Ok(Entry { record, .. }) = read else { return false };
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

/// Puzzles in one of our formats, unless that would make them other puzzles.
pub fn ours<'a>(records: impl IntoIterator<Item = &'a Record>, format: Format) -> Result<Vec<u8>> {
    let mut entries: Vec<Entry> = records.into_iter().map(|record| record.clone().into()).collect();
    // No spec has a key for it.
    entries.iter_mut().for_each(|entry| entry.record.options.part = None);
    let unfit = |what: &str| {
        let error = Error::new(format!("`{format}` cannot hand over {what}"));
        Err(error.with_hint("`toml` and `json` can"))
    };
    if let Some(list) = entries.iter().find(|it| it.kind().is_list() && !SPECS.contains(&format)) {
        return unfit(&format!("a {} puzzle", list.kind()));
    }
    let mut bytes = Vec::new();
    match format::write_with_losses(&entries, format, &mut bytes)?.contains(&Loss::Endpoints) {
        true => unfit("where this maze starts and ends"),
        false => Ok(bytes),
    }
}

impl Style {
    /// Nothing, if this way of writing cannot state the puzzle.
    pub fn write(&self, bare: &Record, reading: &ReadOptions) -> Option<Vec<u8>> {
        let (text, format) = match self {
            Self::Ours(format) => return ours([bare], *format).ok(),
            Self::Drawn { stencil, states_ends } => {
                let ends = bare.puzzle.as_maze().and_then(|maze| maze.known_endpoints());
                let comments = ends.filter(|_| *states_ends).map(|ends| {
                    let goals: String = ends.goals.iter().map(|at| format!(" {at}")).collect();
                    format!("# start: {}\n# goal:{goals}\n", ends.start)
                });
                (comments.unwrap_or_default() + &stencil.write(&bare.puzzle)?, Format::Text)
            }
            Self::Spec { format, .. } => {
                let mut spec = self.spec(bare)?;
                let mut text = match format {
                    Format::Json => serde_json::to_string(&spec).ok()? + "\n",
                    _ => toml::to_string(&spec).ok()?,
                };
                // Our writer quotes a decimal, which a solver would take for a word.
                let is_plain = spec.labels.is_none();
                for number in amounts(&mut spec).filter(|it| is_plain && it.places() > 0) {
                    text = text.replacen(&format!("\"{number}\""), &number.to_string(), 1);
                }
                (text, *format)
            }
        };
        holds(&text, bare, format, reading).then(|| text.into())
    }

    /// The puzzle by the keys that were written, with its numbers in the order that they had.
    pub fn spec(&self, bare: &Record) -> Option<Spec> {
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
            let may_repeat = kind == Kind::CombinationSum;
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
