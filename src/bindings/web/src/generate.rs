//! The command's `generate`, and what the page shows of its puzzles.

use std::io;

use puzzlekit::batch::{self, Batch, Input};
use puzzlekit::generate::{MazePlan, Plan, RatedPlan, SudokuPlan, Variant};
use puzzlekit::rate::{self, Level};
use puzzlekit::text::quoted;
use puzzlekit::{Entry, Error, Format, Puzzle, SolveOptions, Unwatched};
use serde::{Deserialize, Serialize};

use crate::Result;
use crate::options::list;
use crate::picture::{solved_once, svg};
use crate::write::{Target, Written};

#[derive(Deserialize)]
pub struct Series {
    plan: Choices,
    /// It is text, since a number in JavaScript has only 53 bits.
    seed: String,
    number: u32,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Choices {
    Maze {
        rows: usize,
        cols: usize,
        loops: f64,
    },
    Sudoku {
        side: usize,
        symmetry: String,
        level: String,
        rules: String,
        jigsaw: bool,
        killer: bool,
    },
}

#[derive(Deserialize)]
pub struct Request {
    series: Series,
    target: Target,
}

pub fn generate(Request { series, target }: &Request) -> Result<Written> {
    let (plan, seed, mut batch) = (series.plan.plan()?, series.seed()?, Batch::default());
    target.apply(&mut batch)?;
    let number = series.number.into();
    Written::by(|out, notify| batch::generate(&batch, &*plan, seed, number, out, notify))
}

#[derive(Serialize)]
pub struct Made {
    /// The puzzles in the plainest format that holds them.
    text: String,
    /// Every format that can hold them.
    formats: Vec<&'static str>,
    figures: Vec<Figure>,
}

#[derive(Serialize)]
struct Figure {
    puzzle: String,
    solution: String,
    level: Option<&'static str>,
}

pub fn preview(series: &Series) -> Result<Made> {
    let (plan, number, mut entries) = (series.plan.plan()?, series.number.into(), Vec::new());
    batch::generated(&Batch::default(), &*plan, series.seed()?, number, &mut |entry| {
        entries.push(entry);
        Ok(())
    })?;
    let formats = Vec::from_iter(Format::ALL.iter().copied().filter(|&it| holds(it, &entries)));
    let plain = [Format::Line, Format::Ascii].into_iter().find(|format| formats.contains(format));
    let mut text = Vec::new();
    puzzlekit::write(&entries, plain.unwrap_or(Format::Toml), &mut text)?;
    let figure = |entry: &Entry| {
        let solved = solved_once(entry, &SolveOptions::default())?;
        Some(Figure { puzzle: svg(entry)?, solution: svg(&solved)?, level: level_of(entry) })
    };
    let figures: Option<_> = entries.iter().map(figure).collect();
    Ok(Made {
        text: String::from_utf8_lossy(&text).into(),
        formats: formats.into_iter().map(Format::name).collect(),
        figures: figures.ok_or_else(|| Error::new("these puzzles are too large to draw"))?,
    })
}

/// The level that a PDF prints below a classic 9×9.
fn level_of(entry: &Entry) -> Option<&'static str> {
    let Puzzle::Sudoku(sudoku) = entry.puzzle() else { return None };
    Some(rate::rate(sudoku, &Unwatched).ok()?.rating.level().name())
}

/// The library is asked by writing the puzzles, so the page need not know what each format refuses.
fn holds(format: Format, entries: &[Entry]) -> bool {
    let mut batch = Batch::default();
    (batch.to, batch.convert) = (format, true);
    batch.inputs.push(Input::Entries { name: String::new(), entries: entries.into() });
    (entries.len() == 1 || !format.holds_one_puzzle())
        && batch::run(&batch, &mut io::sink(), &mut drop).exit_status() == 0
}

impl Series {
    fn seed(&self) -> Result<u64> {
        self.seed.parse().map_err(|_| {
            Error::bad_option(format!("{} is not a seed", quoted(&self.seed)))
                .with_hint("a seed is a whole number below 2^64")
        })
    }
}

impl Choices {
    fn plan(&self) -> Result<Box<dyn Plan>> {
        Ok(match *self {
            Self::Maze { rows, cols, loops } => Box::new(MazePlan::new(rows, cols, loops)?),
            Self::Sudoku { side, ref symmetry, ref level, ref rules, jigsaw, killer } => {
                let mut variant = Variant::default();
                (variant.rules, variant.jigsaw, variant.killer) =
                    (list(rules, &[','])?, jigsaw, killer);
                let plan = SudokuPlan::of_variant(side, symmetry.parse()?, variant)?;
                match level.as_str() {
                    "" => Box::new(plan),
                    level => Box::new(RatedPlan::new(plan, level.parse::<Level>()?.ratings())?),
                }
            }
        })
    }
}
