//! The one table of formats.

use super::keeps::{self, Keeps};
use super::sign::Sign;
use crate::parse::bytes::Bytes;
use crate::parse::spec::Statements;
use crate::parse::{self, Likeness, Line, Lines, ReadOptions, Stream, grid_kind, maze, sudoku};
use crate::puzzle::{Detail, Entry, Kind, Record, Result, Setting};
use crate::render::{self, Collection, Notation, Out, picture};

pub struct FormatRow {
    pub name: &'static str,
    /// The first is the one that is written. Where formats share one, the earlier is meant.
    pub extensions: &'static [&'static str],
    pub kinds: &'static [Kind],
    pub about: &'static str,
    /// How it recognises itself in a text.
    pub signs: &'static [(Sign, Recogniser)],
    pub reader: Option<Reader>,
    /// The options for mazes that its reader has no use for.
    pub refuses: &'static [Setting],
    pub writer: Writer,
    pub framing: Framing,
    pub keeps: Keeps,
    pub is_binary: bool,
}

type Recogniser = fn(&mut Lines, &ReadOptions) -> Likeness;

#[derive(Clone, Copy)]
pub enum Reader {
    /// With the test of its first bytes.
    Bytes(fn(&[u8]) -> bool, for<'a> fn(Bytes<'a>, &ReadOptions) -> Stream<'a>),
    Picture(fn(&[u8]) -> bool, maze::image::Decode),
    Text(for<'a> fn(Lines<'a>, &ReadOptions) -> Stream<'a>),
    /// A text that holds one maze.
    Maze(fn(&[Line], &ReadOptions) -> Result<Record>),
    /// A text that may be laid out in several ways, among which `read.rs` chooses.
    Detected,
    /// A text that needs the files that it names.
    Linked(for<'a> fn(Lines<'a>, parse::Opener) -> Stream<'a>),
    /// A document whose grids are read by the other readers.
    Document(for<'a> fn(Lines<'a>, &ReadOptions) -> Statements<'a>),
}

pub enum Writer {
    Answers(Notation),
    Single(fn(&Entry, Out) -> Result<()>),
    Picture(fn(&Entry, &render::PictureOptions, Out) -> Result<()>),
    /// It is only read.
    None,
    Collection(fn(&render::WriteOptions) -> Box<dyn Collection>),
}

/// How several puzzles share a file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Framing {
    /// With blank lines between them, and headings between files.
    Text,
    /// One after the other.
    Records,
    /// They do not.
    OnePuzzle,
}

const GRIDS: FormatRow = FormatRow {
    name: "",
    extensions: &[],
    kinds: &[Kind::Maze, Kind::Sudoku, Kind::Queens],
    about: "",
    signs: &[],
    reader: None,
    refuses: &[],
    writer: Writer::Answers(Notation::Text),
    framing: Framing::OnePuzzle,
    keeps: Keeps::BARE,
    is_binary: false,
};
const ANY: FormatRow =
    FormatRow { kinds: Kind::ALL, framing: Framing::Records, keeps: Keeps::ALL, ..GRIDS };
const MAZE: FormatRow = FormatRow { kinds: &[Kind::Maze], ..GRIDS };
const WALL_CODES: FormatRow =
    FormatRow { refuses: &[Setting::Invert, Setting::Legend, Setting::Shape], ..MAZE };
const PICTURE: FormatRow =
    FormatRow { refuses: &[Setting::Legend, Setting::Costs, Setting::Shape], ..MAZE };
const SUDOKU: FormatRow =
    FormatRow { kinds: &[Kind::Sudoku], reader: Some(Reader::Text(sudoku::text::read)), ..GRIDS };
const OF_TABLES: &[Kind] = &[Kind::Maze, Kind::Sudoku, Kind::SubsetSum];
const DATA_SET: Keeps = Keeps {
    unheld_rules: Keeps::BARE.unheld_rules,
    rules_with_answer: true,
    any_box: false,
    spec: false,
    columns: true,
    costs: false,
    marks: render::maze::line::holds_marks,
    endpoints: render::maze::line::endpoints_held,
    solutions: 100_000,
    ..Keeps::ALL
};
const LINKS: FormatRow = FormatRow {
    reader: Some(Reader::Document(sudoku::links::read)),
    framing: Framing::Records,
    ..SUDOKU
};

/// Declares each variant of `Format` beside its row, which says how it differs from a base row.
macro_rules! formats {
    ($($(#[$doc:meta])+ $format:ident $name:literal $ends:tt $about:literal, $base:ident { $($own:tt)* })*) => {
        /// A file format. It parses from its name, and displays as that.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Format { $($(#[$doc])+ $format,)* }

        impl Format {
            /// Every format.
            pub const ALL: &[Self] = &[$(Self::$format),*];
        }

        pub static ROWS: &[FormatRow] =
            &[$(FormatRow { name: $name, extensions: &$ends, about: $about, $($own)* ..$base }),*];
    };
}

formats! {
    /// What `solve` prints: `line` or `grid` as the input was, and a list as rows.
    #[default]
    Text "text" ["txt", "lay", "maze", "sudoku"] "what solve prints: line, grid, or a list", ANY {
        reader: Some(Reader::Detected),
        framing: Framing::Text,
        keeps: Keeps::MARKS,
    }
    /// Specs in TOML.
    Toml "toml" ["toml"] "specs, alone or as [[puzzle]] tables", ANY {
        signs: &[(Sign::Keys, parse::toml::recognise)],
        reader: Some(Reader::Document(parse::toml::read)),
        writer: Writer::Collection(|_| Box::<render::spec::Toml>::default()),
        keeps: Keeps { solutions: 100_000, ..Keeps::ALL },
    }
    /// Specs or results in JSON, one object a line.
    Json "json" ["json", "jsonl", "ndjson"] "specs or results, one object a line", ANY {
        signs: &[(Sign::Opening, parse::json::recognise), (Sign::Keys, parse::json::recognise)],
        reader: Some(Reader::Document(parse::json::read)),
        writer: Writer::Answers(Notation::Json),
    }
    /// Spaced numbers: a maze in 0/1/2/3, a sudoku with 0 for a blank, queens on 0/1 boards.
    Grid "grid" ["txt", "grid"] "spaced numbers", GRIDS {
        reader: Some(Reader::Detected),
        writer: Writer::Answers(Notation::Grid),
        framing: Framing::Text,
        keeps: Keeps::MARKS,
    }
    /// A sudoku on each line, or a maze with its rows joined.
    Line "line" ["txt"] "a puzzle on each line", SUDOKU {
        kinds: &[Kind::Maze, Kind::Sudoku],
        signs: &[(Sign::Line, grid_kind::recognise_lines)],
        reader: Some(Reader::Detected),
        writer: Writer::Answers(Notation::Line),
        framing: Framing::Text,
        keeps: Keeps {
            marks: render::maze::line::holds_marks,
            endpoints: render::maze::line::endpoints_held,
            shape: render::maze::line::shape_read_back,
            ..Keeps::MARKS
        },
    }
    /// A 9×9 sudoku on each line, as SudoCue saves them.
    Sdm "sdm" ["sdm"] "a 9×9 on each line", SUDOKU {
        writer: Writer::Answers(Notation::Sdm),
        framing: Framing::Records,
        keeps: Keeps::NINE,
    }
    /// A sudoku with rules between its boxes.
    Boxed "boxed" ["txt"] "rules between the boxes", SUDOKU {
        signs: &[(Sign::Shape, grid_kind::recognise_sudoku)],
        writer: Writer::Answers(Notation::Boxed),
        framing: Framing::Text,
        keeps: Keeps { any_box: true, ..Keeps::BARE },
    }
    /// A data set with a puzzle in each row, or a table of amounts.
    Csv "csv" ["csv", "tsv"] "a data set, a puzzle in each row; amounts", SUDOKU {
        kinds: OF_TABLES,
        signs: &[
            (Sign::Header, parse::ledger::csv::recognise),
            (Sign::Table, sudoku::dataset::recognise),
            (Sign::Columns, sudoku::dataset::recognise_shape),
        ],
        reader: Some(Reader::Detected),
        writer: Writer::Collection(|_| Box::<render::sudoku::csv::Csv>::default()),
        framing: Framing::Records,
        keeps: DATA_SET,
    }
    /// SadMan Sudoku.
    Sdk "sdk" ["sdk"] "SadMan Sudoku", SUDOKU {
        writer: Writer::Single(render::sudoku::sdk::write),
        keeps: Keeps { details: &Detail::ALL, ..Keeps::NINE },
    }
    /// Simple Sudoku.
    Ss "ss" ["ss"] "Simple Sudoku", SUDOKU {
        writer: Writer::Single(render::sudoku::ss::write),
        keeps: Keeps::NINE,
    }
    /// OpenSudoku's XML.
    OpenSudoku "opensudoku" ["opensudoku", "xml"] "OpenSudoku's XML", SUDOKU {
        signs: &[(Sign::Opening, sudoku::opensudoku::recognise)],
        reader: Some(Reader::Text(sudoku::opensudoku::read)),
        writer: Writer::Collection(|_| Box::<render::sudoku::opensudoku::OpenSudoku>::default()),
        framing: Framing::Records,
        keeps: Keeps { details: &Detail::ALL, details_once: true, ..Keeps::NINE },
    }
    /// A sudoku in ipuz.
    Ipuz "ipuz" ["ipuz"] "the open puzzle format", SUDOKU {
        reader: Some(Reader::Document(parse::json::read)),
        writer: Writer::Single(render::sudoku::ipuz::write),
        keeps: Keeps {
            details: &Detail::ALL,
            text: |detail, text| render::sudoku::ipuz::detail(detail, text).is_some(),
            unheld_rules: render::sudoku::ipuz::unheld,
            rules_with_answer: true,
            stored: true,
            ..Keeps::BARE
        },
    }
    /// Game IDs of Simon Tatham's Solo.
    Solo "solo" ["solo"] "game IDs of Simon Tatham's Solo", SUDOKU {
        signs: &[(Sign::Opening, sudoku::solo::recognise)],
        reader: Some(Reader::Text(sudoku::solo::read)),
        writer: Writer::Answers(Notation::Solo),
        framing: Framing::Records,
        keeps: Keeps {
            unheld_rules: render::sudoku::solo::unheld,
            rules_with_answer: true,
            any_box: true,
            ..Keeps::BARE
        },
    }
    /// Links to f-puzzles, their payloads or their JSON.
    Fpuzzles "fpuzzles" ["fpuzzles"] "links to f-puzzles and SudokuPad", LINKS {
        signs: &[(Sign::Opening, sudoku::links::recognise_fpuzzles)],
        writer: Writer::Single(render::sudoku::fpuzzles::write),
        keeps: Keeps {
            details: render::sudoku::fpuzzles::KEEPS_DETAILS,
            unheld_rules: render::sudoku::fpuzzles::unheld,
            rules_with_answer: true,
            stored: true,
            any_box: true,
            ..Keeps::BARE
        },
    }
    /// A 9×9 killer sudoku on each line, as JSudoku writes it.
    JSudoku "jsudoku" ["jsudoku"] "a killer on each line, as 3x3::k:", LINKS {
        signs: &[(Sign::Opening, sudoku::links::recognise_jsudoku)],
        writer: Writer::Single(render::sudoku::killer::write_jsudoku),
        keeps: Keeps { unheld_rules: render::sudoku::killer::unheld_by_jsudoku, ..Keeps::NINE },
    }
    /// A 9×9 killer sudoku on each line, in 81 sums and pointers.
    Killer "killer" ["killer"] "a killer on each line, in 81 characters", LINKS {
        signs: &[(Sign::Opening, sudoku::links::recognise_killer)],
        writer: Writer::Single(render::sudoku::killer::write_arrows),
        keeps: Keeps { unheld_rules: render::sudoku::killer::unheld_by_arrows, ..Keeps::NINE },
    }
    /// Links to other sites that hold a classic sudoku.
    Link "link" ["links"] "links to puzz.link, SudokuWiki and others", LINKS {
        signs: &[(Sign::Opening, sudoku::links::recognise_link)],
        writer: Writer::None,
    }
    /// A maze in characters.
    Ascii "ascii" ["txt"] "# for a wall, S and E for the ends", MAZE {
        signs: &[(Sign::Shape, grid_kind::recognise_maze)],
        reader: Some(Reader::Text(maze::text::read)),
        writer: Writer::Single(render::maze::ascii::write),
        framing: Framing::Text,
        keeps: Keeps::MARKS,
    }
    /// A drawing of thin walls.
    Walls "walls" ["txt"] "thin walls, drawn as o---o", MAZE {
        signs: &[(Sign::Drawing, maze::walls::recognise)],
        reader: Some(Reader::Text(maze::walls::read)),
        refuses: &[Setting::Invert, Setting::Shape],
        writer: Writer::Single(render::maze::walls::write),
        framing: Framing::Text,
        keeps: Keeps { marks: |_| false, ..Keeps::MARKS },
    }
    /// A micromouse maze of 256 bytes.
    Maz "maz" ["maz"] "micromouse, 256 bytes", WALL_CODES {
        reader: Some(Reader::Bytes(maze::maz::recognise, maze::maz::read)),
        writer: Writer::Single(render::maze::maz::write),
        keeps: Keeps { endpoints: keeps::micromouse, ..Keeps::BARE },
        is_binary: true,
    }
    /// A micromouse maze as lines of `x y N E S W`.
    Num "num" ["num"] "micromouse, x y N E S W", WALL_CODES {
        signs: &[(Sign::Codes, maze::num::recognise)],
        reader: Some(Reader::Maze(maze::num::read)),
        writer: Writer::Single(render::maze::num::write),
        keeps: Keeps { endpoints: keeps::micromouse, ..Keeps::BARE },
    }
    /// A hex digit of walls for each cell.
    Hex "hex" ["hex"] "a hex digit of walls for each cell", WALL_CODES {
        signs: &[(Sign::Codes, maze::hex::recognise)],
        reader: Some(Reader::Maze(maze::hex::read)),
        writer: Writer::Single(render::maze::hex::write),
        keeps: Keeps { endpoints: keeps::hex, ..Keeps::BARE },
    }
    /// The table that pyamaze saves.
    Pyamaze "pyamaze" ["csv"] "the table that pyamaze saves", WALL_CODES {
        signs: &[(Sign::Header, maze::pyamaze::recognise)],
        reader: Some(Reader::Maze(maze::pyamaze::read)),
        writer: Writer::Single(render::maze::pyamaze::write),
        keeps: Keeps { endpoints: keeps::pyamaze, ..Keeps::BARE },
    }
    /// A map of the Moving AI benchmarks.
    MovingAi "movingai" ["map"] "Moving AI benchmark maps", MAZE {
        signs: &[(Sign::Header, maze::movingai::recognise)],
        reader: Some(Reader::Text(maze::movingai::read)),
        refuses: &[Setting::Shape],
        writer: Writer::Single(render::maze::movingai::write),
    }
    /// Scenarios of the Moving AI benchmarks, whose maps lie beside them.
    Scen "scen" ["scen"] "Moving AI scenarios", MAZE {
        signs: &[(Sign::Header, maze::scenarios::recognise)],
        reader: Some(Reader::Linked(maze::scenarios::read)),
        refuses: &[Setting::Shape],
        writer: Writer::None,
    }
    /// The cost of entering each cell of a maze.
    Costs "costs" ["txt"] "the cost of entering each cell", MAZE {
        signs: &[(Sign::Opening, maze::costs::recognise_comment), (Sign::Brackets, maze::costs::recognise)],
        reader: Some(Reader::Maze(maze::costs::read)),
        refuses: &[Setting::Invert, Setting::Shape],
        writer: Writer::Single(render::maze::costs::write),
        keeps: Keeps { marks: |_| false, costs: true, ..Keeps::MARKS },
    }
    /// A data set or a table of amounts in an Excel workbook.
    Xlsx "xlsx" ["xlsx"] "a workbook: a data set, or amounts", GRIDS {
        kinds: OF_TABLES,
        reader: Some(Reader::Bytes(crate::table::is_workbook, parse::tables::read_bytes)),
        writer: Writer::None,
        is_binary: true,
    }
    /// A data set or a table of amounts in Apache Parquet.
    Parquet "parquet" ["parquet"] "a data set whose columns have types; amounts", GRIDS {
        kinds: OF_TABLES,
        reader: Some(Reader::Bytes(crate::table::is_parquet, parse::tables::read_bytes)),
        writer: Writer::Collection(|_| render::sudoku::csv::parquet()),
        framing: Framing::Records,
        keeps: DATA_SET,
        is_binary: true,
    }
    /// A portable bitmap.
    Pbm "pbm" ["pbm"] "a portable bitmap", PICTURE {
        reader: Some(Reader::Picture(maze::pbm::recognise, maze::pbm::decode)),
        writer: Writer::Single(render::maze::pbm::write),
    }
    /// A picture in PNG.
    Png "png" ["png"] "a picture; a maze's is read back", PICTURE {
        kinds: GRIDS.kinds,
        reader: Some(Reader::Picture(maze::png::recognise, maze::png::decode)),
        writer: Writer::Picture(picture::png::write),
        keeps: Keeps::PICTURE,
        is_binary: true,
    }
    /// A scan or a photograph of a maze.
    Jpeg "jpeg" ["jpg", "jpeg"] "a scan of a maze", PICTURE {
        reader: Some(Reader::Picture(maze::jpeg::recognise, maze::jpeg::decode)),
        writer: Writer::None,
        is_binary: true,
    }
    /// A picture in SVG.
    Svg "svg" ["svg"] "a picture", GRIDS {
        writer: Writer::Picture(picture::svg::write),
        keeps: Keeps { details: &[Detail::Name], ..Keeps::PICTURE },
    }
    /// A drawing for a terminal.
    Term "term" ["txt"] "a drawing for the terminal", GRIDS {
        writer: Writer::Answers(Notation::Term { colour: false }),
        framing: Framing::Text,
        keeps: Keeps::PICTURE,
    }
    /// A sudoku with the candidates of each cell, in a frame.
    Candidates "candidates" ["txt"] "a grid of pencil marks", SUDOKU {
        signs: &[(Sign::Opening, sudoku::candidates::recognise)],
        writer: Writer::Single(render::sudoku::candidates::write),
        framing: Framing::Text,
        keeps: Keeps { unheld_rules: keeps::all_but_candidates, any_box: true, ..Keeps::BARE },
    }
    /// A 9×9 sudoku with its candidates, as SudoCue saves it.
    Sdx "sdx" ["sdx"] "SudoCue's pencil marks", SUDOKU {
        writer: Writer::Single(render::sudoku::candidates::write_sdx),
        keeps: Keeps { unheld_rules: keeps::all_but_candidates, ..Keeps::NINE },
    }
    /// Pages to print.
    Pdf "pdf" ["pdf"] "pages to print", GRIDS {
        kinds: &[Kind::Maze, Kind::Sudoku],
        writer: Writer::Collection(render::pdf::open),
        framing: Framing::Records,
        keeps: Keeps { details: render::pdf::KEEPS_DETAILS, solutions: 1, ..Keeps::PICTURE },
        is_binary: true,
    }
}
