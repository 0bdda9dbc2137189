//! An entry as bytes and back, whole, so that the Python package can send it to another process.
//!
//! No file format holds all that an entry does. These bytes are no format either: only the version
//! that wrote them can read them.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::puzzle::ledger::WholeRows;
use crate::puzzle::record::{Number, Provenance, Typed};
use crate::puzzle::{
    Answer, Cell, Cost, Count, DataRow, Decimal, Detail, Direction, Entry, Error, Expect, Item,
    Ledger, Length, Loss, Maze, Moves, Order, Outcome, Place, Position, Puzzle, Record, Result,
    Route, Rows, Share, SolveOptions, Spec, Status, Strategy, Sudoku, Tolls, Vocabulary,
};
use crate::render;

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// The bytes of an entry.
///
/// # Errors
/// When they would not give the same entry back.
pub fn save(entry: &Entry) -> Result<Vec<u8>> {
    // Saving is writing, which is where text that could not be decoded becomes an error.
    entry.record.undecoded.clone().map_or(Ok(()), Err)?;
    let mut bytes = Vec::new();
    VERSION.to_owned().save(&mut bytes);
    entry.save(&mut bytes);
    match restore(&bytes) {
        Ok(copy) if copy == *entry => Ok(bytes),
        _ => Err(Error::unsupported("this puzzle cannot be copied whole")),
    }
}

/// The entry that [`save`] was given.
///
/// # Errors
/// When the bytes are damaged, or another version wrote them.
pub fn restore(mut bytes: &[u8]) -> Result<Entry> {
    let is_ours = String::load(&mut bytes).is_some_and(|version| version == VERSION);
    let entry = is_ours.then(|| Entry::load(&mut bytes)).flatten().filter(|_| bytes.is_empty());
    entry.ok_or_else(|| {
        Error::malformed("this copy of a puzzle is damaged, or is from another version")
    })
}

trait Saved: Sized {
    fn save(&self, out: &mut Vec<u8>);
    fn load(bytes: &mut &[u8]) -> Option<Self>;
}

macro_rules! numbers {
    ($($number:ty),*) => {$(
        impl Saved for $number {
            fn save(&self, out: &mut Vec<u8>) {
                out.extend(self.to_le_bytes());
            }

            fn load(bytes: &mut &[u8]) -> Option<Self> {
                Some(Self::from_le_bytes(bytes.split_off(..size_of::<Self>())?.try_into().ok()?))
            }
        }
    )*};
}

/// Saves a struct field by field. A field that is not listed fails to compile.
macro_rules! structs {
    ($($name:ident { $($field:ident),* })*) => {$(
        impl Saved for $name {
            fn save(&self, out: &mut Vec<u8>) {
                $(self.$field.save(out);)*
            }

            fn load(bytes: &mut &[u8]) -> Option<Self> {
                Some(Self { $($field: Saved::load(bytes)?),* })
            }
        }
    )*};
}

/// Saves an enum as the place of its variant in the list, and then the variant's value if it has one.
macro_rules! enums {
    ($($name:ident { $($variant:ident $(($value:ident))?),* })*) => {$(
        impl Saved for $name {
            fn save(&self, out: &mut Vec<u8>) {
                let is_variant = [$(matches!(self, Self::$variant { .. })),*];
                out.push(is_variant.iter().take_while(|is_it| !**is_it).count() as u8);
                match self {
                    $(Self::$variant $(($value))? => { $($value.save(out);)? })*
                }
            }

            fn load(bytes: &mut &[u8]) -> Option<Self> {
                let variants: &[fn(&mut &[u8]) -> Option<Self>] = &[$(|_bytes| {
                    $(let $value = Saved::load(_bytes)?;)?
                    Some(Self::$variant $(($value))?)
                }),*];
                variants.get(usize::from(u8::load(bytes)?))?(bytes)
            }
        }
    )*};
}

/// Saves a value as one of another type, given the ways there and back.
macro_rules! converted {
    ($($name:ty as $other:ty: $there:expr, $back:expr;)*) => {$(
        impl Saved for $name {
            fn save(&self, out: &mut Vec<u8>) {
                let there: fn(&Self) -> $other = $there;
                there(self).save(out);
            }

            fn load(bytes: &mut &[u8]) -> Option<Self> {
                let back: fn($other) -> Option<Self> = $back;
                back(Saved::load(bytes)?)
            }
        }
    )*};
}

numbers!(u8, u32, u64, i64, usize);

structs! {
    Record {
        puzzle, place, details, options, expect, stored, stored_answer, entries, route, provenance,
        per_line, counts_from_one, text, data_row, unread, undecoded
    }
    Place { line, column, excerpt, caret }
    SolveOptions { all, limit, count, count_max, unique, order, shortest, moves, start, goals, part }
    Position { row, col }
    DataRow { header, delimiter, fields, typed, numbers }
    Typed { schema, values }
    Ledger { labels, amounts, table }
    WholeRows { delimiter, header, rows, amount_column }
    Outcome { status, message, count, route, order, marked }
    Route { start, steps, cost }
    Cost { length, places }
    Length { straight, diagonal }
}

enums! {
    Cell { Open, Wall, Route, DeadEnd }
    Detail { Name, Author, Rating, Description, Comment, Date, Source, Url }
    Direction { Down, Right, Up, Left, DownRight, UpRight, UpLeft, DownLeft }
    Item { Integer(number), Text(text) }
    Loss {
        Endpoints, Marks, Detail(detail), Solution, Options, Expectations, Count, Verdict,
        Unread(name)
    }
    Number { Whole, Real }
    Provenance { Grid, Spec, Link }
    Status { Solved, Multiple, Unsolvable, Clash, Timeout, Error }
    Vocabulary { Counting, Listed(items) }
}

converted! {
    bool as u8: |&it| it.into(), |byte| Some(byte != 0);
    String as Vec<u8>: |it| it.as_bytes().into(), |bytes| Self::from_utf8(bytes).ok();
    Error as String: Self::to_string, |text| Some(Self::new(text));
    Count as String: Self::to_string, |text| text.parse().ok();
    Decimal as String: Self::to_string, |text| text.parse().ok();
    Moves as String: Self::to_string, |text| text.parse().ok();
    Order as String: Self::to_string, |text| text.parse().ok();
    Share as String: Self::to_string, |text| text.parse().ok();
    Strategy as String: Self::to_string, |text| text.parse().ok();
    Expect as Vec<u8>:
        |it| serde_json::to_vec(it).unwrap_or_default(),
        |json| serde_json::from_slice(&json).ok();
    Arc<[u8]> as Vec<u8>: |it| it.to_vec(), |list| Some(list.into());
    Arc<[String]> as Vec<String>: |it| it.to_vec(), |list| Some(list.into());
    Arc<Tolls> as (Vec<u32>, u32):
        |it| (it.units.clone(), it.places),
        |(units, places)| Some(Tolls { units, places }.into());
    Box<Puzzle> as Puzzle: |it| Puzzle::clone(it), |it| Some(it.into());
    BTreeMap<Detail, String> as Vec<(Detail, String)>:
        |it| it.clone().into_iter().collect(),
        |pairs| Some(Self::from_iter(pairs));
    Sudoku as Puzzle: |it| Puzzle::Sudoku(it.clone()), |it| it.as_sudoku().cloned();
    Rows as (Vocabulary, Vec<Vec<u32>>):
        |it| (it.vocabulary.clone(), it.iter().collect()),
        |(vocabulary, list)| {
            let mut rows = Self::of(vocabulary);
            list.iter().for_each(|row| rows.push(row));
            Some(rows)
        };
}

impl<T: Saved> Saved for Vec<T> {
    fn save(&self, out: &mut Vec<u8>) {
        self.len().save(out);
        self.iter().for_each(|item| item.save(out));
    }

    fn load(bytes: &mut &[u8]) -> Option<Self> {
        (0..usize::load(bytes)?).map(|_| T::load(bytes)).collect()
    }
}

impl<T: Saved> Saved for Option<T> {
    fn save(&self, out: &mut Vec<u8>) {
        self.is_some().save(out);
        self.iter().for_each(|value| value.save(out));
    }

    fn load(bytes: &mut &[u8]) -> Option<Self> {
        if bool::load(bytes)? { T::load(bytes).map(Some) } else { Some(None) }
    }
}

impl<A: Saved, B: Saved> Saved for (A, B) {
    fn save(&self, out: &mut Vec<u8>) {
        self.0.save(out);
        self.1.save(out);
    }

    fn load(bytes: &mut &[u8]) -> Option<Self> {
        Some((A::load(bytes)?, B::load(bytes)?))
    }
}

/// The solutions of a sudoku are saved as their values, since they share its rules.
impl Saved for Entry {
    fn save(&self, out: &mut Vec<u8>) {
        self.record.save(out);
        self.answer.is_some().save(out);
        if let Some(Answer { outcome, sudokus, rows }) = &self.answer {
            outcome.save(out);
            rows.save(out);
            Vec::from_iter(sudokus.iter().map(|grid| grid.values().to_vec())).save(out);
        }
    }

    fn load(bytes: &mut &[u8]) -> Option<Self> {
        let record = Record::load(bytes)?;
        if !bool::load(bytes)? {
            return Some(record.into());
        }
        let (outcome, rows) = Saved::load(bytes)?;
        let solution = |values: Vec<u8>| {
            let clues = record.puzzle.as_sudoku()?;
            (values.len() == clues.values().len()).then(|| clues.with_values(&values))
        };
        let sudokus = Vec::load(bytes)?.into_iter().map(solution).collect::<Option<_>>()?;
        Some(Self { record, answer: Some(Answer { outcome, sudokus, rows }) })
    }
}

impl Saved for Maze {
    fn save(&self, out: &mut Vec<u8>) {
        (self.cols(), self.cells().to_vec()).save(out);
        self.tolls.save(out);
        self.is_scenario.save(out);
        self.start.save(out);
        self.goals.save(out);
        self.thin_walls.save(out);
    }

    fn load(bytes: &mut &[u8]) -> Option<Self> {
        let (cols, cells) = Saved::load(bytes)?;
        let mut maze = Self::new(cols, cells).ok()?;
        maze.tolls = Saved::load(bytes)?;
        maze.is_scenario = Saved::load(bytes)?;
        maze.start = Saved::load(bytes)?;
        maze.goals = Saved::load(bytes)?;
        maze.thin_walls = Saved::load(bytes)?;
        Some(maze)
    }
}

/// Any puzzle but a maze is saved as its spec, followed by the little that a spec cannot say.
impl Saved for Puzzle {
    fn save(&self, out: &mut Vec<u8>) {
        self.as_maze().is_some().save(out);
        if let Self::Maze(maze) = self {
            return maze.save(out);
        }
        let mut spec = Vec::new();
        // A spec that cannot be written cannot be read back either, and `save` reports that.
        render::spec::json(&self.clone().into(), &mut spec).ok();
        spec.save(out);
        match self {
            Self::Sudoku(sudoku) => sudoku.rules().doubt.save(out),
            Self::SubsetSum(sum) => sum.ledger.as_deref().cloned().save(out),
            _ => {}
        }
    }

    fn load(bytes: &mut &[u8]) -> Option<Self> {
        if bool::load(bytes)? {
            return Maze::load(bytes).map(Self::Maze);
        }
        let spec: Spec = serde_json::from_slice(&Vec::load(bytes)?).ok()?;
        Some(match Entry::try_from(spec).ok()?.record.puzzle {
            Self::Sudoku(sudoku) => Self::Sudoku(match Saved::load(bytes)? {
                Some(source) => sudoku.doubted(source),
                None => sudoku,
            }),
            Self::SubsetSum(mut sum) => {
                sum.ledger = Option::<Ledger>::load(bytes)?.map(Arc::new);
                Self::SubsetSum(sum)
            }
            other => other,
        })
    }
}
