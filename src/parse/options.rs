//! What a file cannot say for itself.

use std::str::FromStr;

use super::maze::legend::Legend;
use super::sudoku::symbols::Symbols;
use crate::input::Encoding;
use crate::puzzle::rules::Constraint;
use crate::puzzle::wording::quoted;
use crate::puzzle::{
    Axes, BoxShape, Conventions, Error, Kind, Origin, Pad, Position, Result, Rule, Rules,
    Separator, Setting, Shape, Sudoku, Terms, Unit, limits,
};

/// A test of a table's rows: that a column has a value. It parses from `COLUMN=VALUE`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Condition {
    /// The column's name, or its number from 1.
    pub column: String,
    /// The text of the cell, in any letter case.
    pub value: String,
}

impl FromStr for Condition {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (column, value) = text.split_once('=').ok_or_else(|| {
            Error::bad_option(format!("{} names no column and value", quoted(text)))
                .with_hint("write COLUMN=VALUE, as in currency=EUR")
        })?;
        Ok(Self { column: column.trim().to_owned(), value: value.trim().to_owned() })
    }
}

/// How much of a sudoku's record its reader's caller will look at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Needs {
    #[default]
    All,
    /// Its clues, its title, and whether it is written in rows.
    Clues,
    /// Its clues, its title, and its stored solution.
    Solutions,
}

/// How to read a file that leaves something open. Each option is passed over by the kinds of puzzle
/// that it does not apply to.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadOptions {
    /// Whether a text grid is a maze or a sudoku.
    pub kind: Option<Kind>,
    /// What the symbols of a maze mean. It implies that a text grid is a maze.
    pub legend: Option<Legend>,
    /// Swap wall and open.
    pub invert: bool,
    /// Read a grid's numbers as the costs of entering a maze's cells.
    pub costs: bool,
    /// What fills the cells that a short row of a maze lacks.
    pub pad: Option<Pad>,
    /// The size of a maze whose rows are joined into one line or field. Without it, such a maze is a square.
    pub shape: Option<Shape>,
    /// Take a link's data as the whole puzzle, although its text or drawings may state more rules.
    pub as_stated: bool,
    /// The column of a table of amounts that names each row.
    pub label: Option<String>,
    /// The decimal separator in a table of amounts.
    pub decimal: Option<Separator>,
    /// Use only the rows of a table of amounts that have these values. Of several values for one
    /// column, any will do.
    pub only: Vec<Condition>,
    /// Count as negative the amounts of the rows that have these values.
    pub negative: Vec<Condition>,
    /// The sheet of a workbook: its name, or its number from 1.
    pub sheet: Option<String>,
    /// The encoding of a text that is not UTF-8, and has no byte order mark.
    pub encoding: Option<Encoding>,
    /// What a sum asks for.
    pub terms: Terms,
    /// A spec's `distinct`, for the table that it names.
    pub(crate) distinct: bool,
    /// The shape of a sudoku's boxes.
    pub box_shape: Option<BoxShape>,
    /// The alphabet of a sudoku.
    pub symbols: Option<Symbols>,
    /// Rules that every sudoku is to have. They take the place of a spec's `rules`, and are added to
    /// those of any other file.
    pub rules: Vec<Rule>,
    /// The column of a data set that holds the puzzles: its name, or its number from 1.
    pub column: Option<String>,
    /// The column of a data set that holds their solutions.
    pub answer_column: Option<String>,
    /// What positions and queens count from, in an answer and in the lines of numbers that give a maze's ends.
    pub origin: Option<Origin>,
    /// The order of a position's two numbers in an answer.
    pub axes: Option<Axes>,
    /// What an answer counts in a maze of thin walls.
    pub unit: Option<Unit>,
    /// The file's extension in lower case, which breaks ties between formats.
    pub(crate) extension: String,
    /// The name of the folder that the file is in, by which a scenario finds its maps.
    pub(crate) folder: String,
    /// The start that a spec or an option gives, which accounts for a lone `2` there.
    pub(crate) start: Option<Position>,
    /// Meanings for the symbols that neither a legend nor custom gives one.
    pub(crate) usual_marks: Legend,
    pub(crate) needs: Needs,
    /// Keep each row of a data set, to write it back.
    pub(crate) keep_rows: bool,
    /// The columns of a data set whose cells come with each puzzle, as its `data_row`.
    pub(crate) extra_columns: Vec<String>,
    /// A spec's regions will replace the boxes.
    pub(crate) has_regions: bool,
    /// The file holds puzzles. An answer, by contrast, need not say that its grid has no boxes.
    pub(crate) is_of_puzzles: bool,
    /// The options are meant for this file, and not perhaps for another that it is compared with.
    pub(crate) are_own: bool,
    /// The file is one side of a comparison, so a data set's rows come with the cells that are not read.
    pub(crate) is_compared: bool,
    /// Each puzzle is awaited, and none is to be held back for a solution that may follow it.
    pub(crate) is_awaited: bool,
}

impl ReadOptions {
    /// These options for the grid of a spec, with the spec's own where these say nothing.
    pub(crate) fn over(&self, spec: Self) -> Self {
        Self {
            kind: spec.kind.or(self.kind),
            legend: self.legend.clone().or(spec.legend),
            invert: self.invert || spec.invert,
            costs: self.costs || spec.costs,
            pad: self.pad.or(spec.pad),
            shape: self.shape.or(spec.shape),
            column: self.column.clone().or(spec.column),
            label: self.label.clone().or(spec.label),
            decimal: self.decimal.or(spec.decimal),
            only: if self.only.is_empty() { spec.only } else { self.only.clone() },
            negative: if self.negative.is_empty() { spec.negative } else { self.negative.clone() },
            sheet: self.sheet.clone().or(spec.sheet),
            encoding: self.encoding.or(spec.encoding),
            extra_columns: Vec::new(),
            terms: self.terms.over(spec.terms),
            distinct: spec.distinct,
            needs: Needs::All,
            box_shape: self.box_shape.or(spec.box_shape),
            symbols: self.symbols.clone().or(spec.symbols),
            start: spec.start.or(self.start),
            rules: if self.rules.is_empty() { spec.rules } else { self.rules.clone() },
            has_regions: spec.has_regions,
            extension: String::new(),
            ..self.clone()
        }
    }

    /// The legend that the reading of a maze starts with.
    pub(crate) fn whole_legend(&self) -> Legend {
        self.legend.clone().unwrap_or_default().with_fallback(&self.usual_marks)
    }

    /// Whether a table is to be read as one of amounts.
    pub(crate) fn asks_for_sum(&self) -> bool {
        self.kind.map_or(self.terms.target.is_some(), |kind| kind == Kind::SubsetSum)
    }

    pub(crate) fn is_boxless(&self) -> bool {
        self.has_regions || self.rules.contains(&Rule::Latin)
    }

    /// Whether a sudoku may have this side.
    pub(crate) fn allows_side(&self, side: usize) -> bool {
        let needs_no_box = self.is_boxless() || !self.is_of_puzzles;
        BoxShape::for_side(side).is_some()
            || needs_no_box && (4..=limits::SUDOKU_SIDE).contains(&side)
    }

    /// The side of a sudoku with so many cells.
    pub(crate) fn side_of(&self, cells: usize) -> Option<usize> {
        Some(cells.isqrt()).filter(|&side| side * side == cells && self.allows_side(side))
    }

    /// Whether a 9×9 is read as its digits stand.
    pub(crate) fn leaves_plain(&self) -> bool {
        self.symbols.is_none() && self.rules.is_empty() && !self.has_regions
    }

    /// A sudoku from what its file states, with what these options add.
    pub(crate) fn sudoku(
        &self,
        shape: Option<BoxShape>,
        values: Vec<u8>,
        mut rules: Rules,
    ) -> Result<Sudoku> {
        for rule in self.rules.iter().copied().chain(self.has_regions.then_some(Rule::Latin)) {
            rules.add(Constraint::Named(rule));
        }
        let side = values.len().isqrt();
        match self.box_shape.or(shape).or(BoxShape::for_side(side)) {
            Some(shape) => Sudoku::new(shape, values)?.with_rules(rules),
            None if rules.has_boxes() && self.is_of_puzzles => {
                Err(Error::new(format!("no box fits a {side}×{side} grid"))
                    .advising("a grid without boxes needs {} latin", &[Setting::Rules]))
            }
            None => {
                rules.add(Constraint::Named(Rule::Latin));
                Sudoku::latin(side, values)?.with_rules(rules)
            }
        }
    }

    /// Each setting, and whether it is given.
    pub(crate) fn given(&self) -> Vec<(Setting, bool)> {
        let own = [
            (Setting::Costs, self.costs),
            (Setting::Label, self.label.is_some()),
            (Setting::Decimal, self.decimal.is_some()),
            (Setting::Where, !self.only.is_empty()),
            (Setting::Negative, !self.negative.is_empty()),
            (Setting::Legend, self.legend.is_some()),
            (Setting::Invert, self.invert),
            (Setting::Pad, self.pad.is_some()),
            (Setting::Shape, self.shape.is_some()),
            (Setting::Box, self.box_shape.is_some()),
            (Setting::Symbols, self.symbols.is_some()),
            (Setting::Rules, !self.rules.is_empty()),
            (Setting::Column, self.column.is_some()),
            (Setting::AnswerColumn, self.answer_column.is_some()),
        ];
        [&own[..], &self.terms.given()].concat()
    }

    /// The ways of counting that are left open to an answer.
    pub(crate) fn conventions(&self) -> Conventions {
        Conventions::ALL.filter(|it| {
            self.origin.is_none_or(|origin| origin == it.origin)
                && self.axes.is_none_or(|axes| axes == it.axes)
                && self.unit.is_none_or(|unit| unit == it.unit)
        })
    }

    /// These options for a file of this name.
    pub(crate) fn for_file(&self, name: &str) -> Self {
        let folder = name.rsplit('/').nth(1).unwrap_or("").to_owned();
        Self { extension: Self::extension_of(name), folder, ..self.clone() }
    }

    /// The extension in lower case, before any `.gz`.
    pub(crate) fn extension_of(name: &str) -> String {
        let name = name.to_lowercase();
        let path = std::path::Path::new(name.strip_suffix(".gz").unwrap_or(&name));
        path.extension().map(|extension| extension.to_string_lossy().into()).unwrap_or_default()
    }
}
