//! The one table of formats.

use super::Format;
use super::keeps::{self, Keeps};
use crate::parse::input::Input;
use crate::parse::spec::Stated;
use crate::parse::{self, Lines, ReadOptions, Records};
use crate::puzzle::{Detail, Entry, Kind, Result};
use crate::render::{self, Collection, Notation, Out, picture};

pub struct Row {
    pub format: Format,
    pub name: &'static str,
    /// The first is the one that is written. Where formats share one, the earlier is meant.
    pub extensions: &'static [&'static str],
    pub kinds: &'static [Kind],
    pub about: &'static str,
    pub reader: Option<Reader>,
    pub writer: Writer,
    pub framing: Framing,
    pub keeps: Keeps,
}

pub type Statements<'a> = Box<dyn Iterator<Item = Stated> + 'a>;

#[derive(Clone, Copy)]
pub enum Reader {
    Bytes(for<'a> fn(Input<'a>, &ReadOptions) -> Records<'a>),
    Text(for<'a> fn(Lines<'a>, &ReadOptions) -> Records<'a>),
    /// A document whose grids are read by the other readers.
    Document(for<'a> fn(Lines<'a>, &ReadOptions) -> Statements<'a>),
}

pub enum Writer {
    Answers(Notation),
    Single(fn(&Entry, Out) -> Result<()>),
    Collection(fn() -> Box<dyn Collection>),
}

/// How several puzzles share a file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Framing {
    /// With blank lines between them, and headings between files.
    Text,
    /// One after the other, as records.
    Records,
    /// They do not.
    OnePuzzle,
}

const SUDOKU: &[Kind] = &[Kind::Sudoku];
const MAZE: &[Kind] = &[Kind::Maze];
const GRIDS: &[Kind] = &[Kind::Maze, Kind::Sudoku, Kind::Queens];

const SUDOKU_TEXT: Option<Reader> = Some(Reader::Text(parse::sudoku::text::read));

pub static ROWS: [Row; 24] = [
    Row {
        format: Format::Text,
        name: "text",
        extensions: &["txt", "lay", "maze", "sudoku"],
        kinds: &Kind::ALL,
        about: "what solve prints: line, grid, or a list",
        reader: Some(Reader::Text(super::detect::read_grids)),
        writer: Writer::Answers(Notation::Text),
        framing: Framing::Text,
        keeps: Keeps::MARKS,
    },
    Row {
        format: Format::Toml,
        name: "toml",
        extensions: &["toml"],
        kinds: &Kind::ALL,
        about: "specs, alone or as [[puzzle]] tables",
        reader: Some(Reader::Document(|lines, _| Box::new(parse::toml::read(lines).into_iter()))),
        writer: Writer::Collection(|| Box::<render::spec::Toml>::default()),
        framing: Framing::Records,
        keeps: Keeps { solutions: 100_000, ..Keeps::ALL },
    },
    Row {
        format: Format::Json,
        name: "json",
        extensions: &["json", "jsonl", "ndjson"],
        kinds: &Kind::ALL,
        about: "specs or results, one object a line",
        reader: Some(Reader::Document(parse::json::read)),
        writer: Writer::Answers(Notation::Json),
        framing: Framing::Records,
        keeps: Keeps::ALL,
    },
    Row {
        format: Format::Grid,
        name: "grid",
        extensions: &["txt", "grid"],
        kinds: GRIDS,
        about: "spaced numbers",
        reader: Some(Reader::Text(super::detect::read_cells)),
        writer: Writer::Answers(Notation::Grid),
        framing: Framing::Text,
        keeps: Keeps::MARKS,
    },
    Row {
        format: Format::Line,
        name: "line",
        extensions: &["txt"],
        kinds: SUDOKU,
        about: "a puzzle on each line",
        reader: SUDOKU_TEXT,
        writer: Writer::Answers(Notation::Line),
        framing: Framing::Text,
        keeps: Keeps::BARE,
    },
    Row {
        format: Format::Sdm,
        name: "sdm",
        extensions: &["sdm"],
        kinds: SUDOKU,
        about: "a 9×9 on each line",
        reader: SUDOKU_TEXT,
        writer: Writer::Answers(Notation::Sdm),
        framing: Framing::Records,
        keeps: Keeps::NINE,
    },
    Row {
        format: Format::Boxed,
        name: "boxed",
        extensions: &["txt"],
        kinds: SUDOKU,
        about: "rules between the boxes",
        reader: SUDOKU_TEXT,
        writer: Writer::Answers(Notation::Boxed),
        framing: Framing::Text,
        keeps: Keeps { any_box: true, ..Keeps::BARE },
    },
    Row {
        format: Format::Csv,
        name: "csv",
        extensions: &["csv", "tsv"],
        kinds: SUDOKU,
        about: "a data set, a puzzle in each row",
        reader: Some(Reader::Text(super::detect::read_table)),
        writer: Writer::Collection(|| Box::<render::sudoku::csv::Csv>::default()),
        framing: Framing::Records,
        keeps: Keeps { any_box: false, spec: false, solutions: 100_000, ..Keeps::ALL },
    },
    Row {
        format: Format::Sdk,
        name: "sdk",
        extensions: &["sdk"],
        kinds: SUDOKU,
        about: "SadMan Sudoku",
        reader: SUDOKU_TEXT,
        writer: Writer::Single(render::sudoku::sdk::write),
        framing: Framing::OnePuzzle,
        keeps: Keeps { details: &Detail::ALL, ..Keeps::NINE },
    },
    Row {
        format: Format::Ss,
        name: "ss",
        extensions: &["ss"],
        kinds: SUDOKU,
        about: "Simple Sudoku",
        reader: SUDOKU_TEXT,
        writer: Writer::Single(render::sudoku::ss::write),
        framing: Framing::OnePuzzle,
        keeps: Keeps::NINE,
    },
    Row {
        format: Format::OpenSudoku,
        name: "opensudoku",
        extensions: &["opensudoku", "xml"],
        kinds: SUDOKU,
        about: "OpenSudoku's XML",
        reader: Some(Reader::Text(|l, o| parse::sudoku::opensudoku::read(l, o))),
        writer: Writer::Collection(|| Box::<render::sudoku::opensudoku::OpenSudoku>::default()),
        framing: Framing::Records,
        keeps: Keeps { details: &Detail::ALL, ..Keeps::NINE },
    },
    Row {
        format: Format::Ipuz,
        name: "ipuz",
        extensions: &["ipuz"],
        kinds: SUDOKU,
        about: "the open puzzle format",
        reader: Some(Reader::Document(parse::json::read)),
        writer: Writer::Single(render::sudoku::ipuz::write),
        framing: Framing::OnePuzzle,
        keeps: Keeps { details: &Detail::ALL, stored: true, ..Keeps::BARE },
    },
    Row {
        format: Format::Solo,
        name: "solo",
        extensions: &["solo"],
        kinds: SUDOKU,
        about: "game IDs of Simon Tatham's Solo",
        reader: Some(Reader::Text(parse::sudoku::solo::read)),
        writer: Writer::Answers(Notation::Solo),
        framing: Framing::Records,
        keeps: Keeps { any_box: true, ..Keeps::BARE },
    },
    Row {
        format: Format::Ascii,
        name: "ascii",
        extensions: &["txt"],
        kinds: MAZE,
        about: "# for a wall, S and E for the ends",
        reader: Some(Reader::Text(|l, o| parse::maze::text::read(l, o))),
        writer: Writer::Single(render::maze::ascii::write),
        framing: Framing::Text,
        keeps: Keeps::MARKS,
    },
    Row {
        format: Format::Walls,
        name: "walls",
        extensions: &["txt"],
        kinds: MAZE,
        about: "thin walls, drawn as o---o",
        reader: Some(Reader::Text(|l, o| parse::maze::walls::read(l, o))),
        writer: Writer::Single(render::maze::walls::write),
        framing: Framing::Text,
        keeps: Keeps { marks: false, ..Keeps::MARKS },
    },
    Row {
        format: Format::Maz,
        name: "maz",
        extensions: &["maz"],
        kinds: MAZE,
        about: "micromouse, 256 bytes",
        reader: Some(Reader::Bytes(|i, o| parse::maze::maz::read(i, o))),
        writer: Writer::Single(render::maze::maz::write),
        framing: Framing::OnePuzzle,
        keeps: Keeps { endpoints: keeps::micromouse, ..Keeps::BARE },
    },
    Row {
        format: Format::Num,
        name: "num",
        extensions: &["num"],
        kinds: MAZE,
        about: "micromouse, x y N E S W",
        reader: Some(Reader::Text(|l, o| parse::maze::num::read(l, o))),
        writer: Writer::Single(render::maze::num::write),
        framing: Framing::OnePuzzle,
        keeps: Keeps { endpoints: keeps::micromouse, ..Keeps::BARE },
    },
    Row {
        format: Format::Hex,
        name: "hex",
        extensions: &["hex"],
        kinds: MAZE,
        about: "a hex digit of walls for each cell",
        reader: Some(Reader::Text(|l, o| parse::maze::hex::read(l, o))),
        writer: Writer::Single(render::maze::hex::write),
        framing: Framing::OnePuzzle,
        keeps: Keeps { endpoints: keeps::hex, ..Keeps::BARE },
    },
    Row {
        format: Format::Pyamaze,
        name: "pyamaze",
        extensions: &["csv"],
        kinds: MAZE,
        about: "the table that pyamaze saves",
        reader: Some(Reader::Text(|l, o| parse::maze::pyamaze::read(l, o))),
        writer: Writer::Single(render::maze::pyamaze::write),
        framing: Framing::OnePuzzle,
        keeps: Keeps { endpoints: keeps::pyamaze, ..Keeps::BARE },
    },
    Row {
        format: Format::MovingAi,
        name: "movingai",
        extensions: &["map"],
        kinds: MAZE,
        about: "Moving AI benchmark maps",
        reader: Some(Reader::Text(|l, o| parse::maze::movingai::read(l, o))),
        writer: Writer::Single(render::maze::movingai::write),
        framing: Framing::OnePuzzle,
        keeps: Keeps::BARE,
    },
    Row {
        format: Format::Pbm,
        name: "pbm",
        extensions: &["pbm"],
        kinds: MAZE,
        about: "a portable bitmap",
        reader: Some(Reader::Bytes(|i, o| parse::maze::pbm::read(i, o))),
        writer: Writer::Single(render::maze::pbm::write),
        framing: Framing::OnePuzzle,
        keeps: Keeps::BARE,
    },
    Row {
        format: Format::Png,
        name: "png",
        extensions: &["png"],
        kinds: GRIDS,
        about: "a picture; a maze's is read back",
        reader: Some(Reader::Bytes(|i, o| parse::maze::png::read(i, o))),
        writer: Writer::Single(picture::png::write),
        framing: Framing::OnePuzzle,
        keeps: Keeps::PICTURE,
    },
    Row {
        format: Format::Svg,
        name: "svg",
        extensions: &["svg"],
        kinds: GRIDS,
        about: "a picture",
        reader: None,
        writer: Writer::Single(picture::svg::write),
        framing: Framing::OnePuzzle,
        keeps: Keeps { details: &[Detail::Name], ..Keeps::PICTURE },
    },
    Row {
        format: Format::Term,
        name: "term",
        extensions: &["txt"],
        kinds: GRIDS,
        about: "a drawing for the terminal",
        reader: None,
        writer: Writer::Answers(Notation::Term { colour: false }),
        framing: Framing::Text,
        keeps: Keeps::PICTURE,
    },
];
