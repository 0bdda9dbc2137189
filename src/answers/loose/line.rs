//! What one line of a text of mazes or sudokus is.

use super::phrases;
use super::route;
use super::sentence::{Sentence, is_nothing};
use super::syntax::{is_number, is_ruler, labelled, unwrapped};
use crate::answers::exact::is_gap;
use crate::answers::frame::Frame;
use crate::parse::sudoku::line::{self, Content, is_whole};
use crate::parse::sudoku::solo;
use crate::parse::tokens::has_word;
use crate::parse::{Line, ReadOptions, maze};
use crate::puzzle::{Cell, Claim, Extent, Form, Kind, Maze, Place, Statement, Status};

/// The letters that stand for a maze's ends and marks.
const MAZE_LETTERS: &str = "SAPGEBFoOxXv";

pub enum Class {
    Gap,
    /// Nothing but a fence or a tag.
    Markup,
    Ruler,
    Prose,
    /// A part of a grid, from so many bytes into the line. A grid's frame and notes have no cells.
    Row {
        from: usize,
        has_cells: bool,
    },
    /// A whole sudoku, or one that is damaged.
    Sudoku,
    /// A route, a verdict or a number.
    Said(Box<Claim>),
}

/// With `has_lines`, sudokus are known to stand on one line each.
pub fn classify(line: &Line, frame: &Frame, options: &ReadOptions, has_lines: bool) -> Class {
    let (plain, form) = (unwrapped(&line.text), frame.form());
    let text = plain.trim();
    if is_gap(line) {
        return Class::Gap;
    } else if text.is_empty() {
        return Class::Markup;
    } else if let Some(status) = Status::of_placeholder(text) {
        return Class::Said(Claim::placeholder(line.number, status).into());
    }
    let reader = Reader { frame, options, number: line.number };
    let (is_maze, is_sudoku) = (form != Some(Form::Grids), form != Some(Form::Route));
    if is_sudoku && reader.holds_sudoku(text) {
        return Class::Sudoku;
    } else if is_number(text)
        && let Some(class) = reader.number(text, has_lines)
    {
        return class;
    } else if is_maze && is_note(text) {
        return Class::Row { from: 0, has_cells: false };
    }
    let (label, rest) = labelled(text);
    let is_labelled = has_word(label, |it| reader.is_cell(it)) && !label.starts_with('#');
    if let Some(claim) = is_maze.then(|| reader.route(text, label)).flatten() {
        Class::Said(claim.into())
    } else if (is_nothing(rest) || rest == "[]") && (label.is_empty() || names_answer(label)) {
        Class::Said(Claim::stating(line.number, Statement::NoSolution).into())
    } else if is_ruler(text) {
        reader.ruler(text)
    } else if is_labelled && reader.is_labelled_row(label, rest) {
        let from = plain.trim_end().len() - rest.len();
        Class::Row { from, has_cells: true }
    } else if !is_labelled && reader.is_row(text) {
        Class::Row { from: 0, has_cells: !text.chars().all(|it| "[](){},; ".contains(it)) }
    } else {
        Sentence::of(text).statement(form).map_or(Class::Prose, |said| reader.remark(said))
    }
}

fn names_answer(label: &str) -> bool {
    let label = Sentence::of(label);
    label.has(phrases::ANSWERS) || label.has(phrases::PROMPTS)
}

/// Whether a line is a comment that states a maze's ends or its legend.
fn is_note(text: &str) -> bool {
    let key = text.trim_start_matches(['#', '/', ' ']).split(':').next().unwrap_or("");
    maze::is_comment(text) && ["start", "goal", "goals", "legend"].contains(&&*key.to_lowercase())
}

/// A line with spaces around a sudoku that is written within a sentence or within brackets.
pub fn with_sudoku_apart(text: &str) -> String {
    let mut runs = text.split(|it: char| !(it.is_ascii_digit() || it == '.'));
    let is_clothed = has_word(text, |it| it.is_ascii_uppercase()) || text.contains(['(', '[', '=']);
    let word = runs.find_map(|run| {
        let digits = run.strip_suffix('.').filter(|digits| !digits.contains('.'));
        Some(run).filter(|run| is_whole(run)).or(digits.filter(|digits| is_whole(digits)))
    });
    match word.filter(|_| is_clothed).and_then(|word| Some((word, text.split_once(word)?))) {
        Some((word, (before, after))) if !before.ends_with(|it: char| it.is_ascii_uppercase()) => {
            let after = after.trim_start_matches(['.', '。', '!', ')', ']', '"', '\'']);
            format!("{before} {word} {after}")
        }
        _ => text.to_owned(),
    }
}

struct Reader<'a> {
    frame: &'a Frame<'a>,
    options: &'a ReadOptions,
    number: u64,
}

impl Reader<'_> {
    fn holds_sudoku(&self, text: &str) -> bool {
        let is_long = |word: &str| word.len() >= 16;
        if text.len() > 16 && (is_whole(text) && !self.may_be_maze(text) || solo::is_game(text)) {
            return true;
        } else if !text.split(' ').any(is_long) || is_ruler(text) || self.is_seconds(text) {
            return false;
        }
        let is_row = self.frame.size().is_some_and(|(side, _)| side == text.len());
        let is_list = text.matches(['[', ',']).count() > 3;
        let is_word =
            matches!(line::classify(&with_sudoku_apart(text), self.options), Content::Word(_));
        !is_row && !is_list && (is_word || is_whole(text) && !self.may_be_maze(text))
    }

    fn may_be_maze(&self, text: &str) -> bool {
        self.frame.form().is_none() && !text.contains(|it: char| it > '3')
    }

    /// Whether a bare number is the time that the program took.
    fn is_seconds(&self, text: &str) -> bool {
        let is_row = self.frame.size().is_some_and(|(_, cols)| cols == text.len());
        let whole =
            text.split_once('.').filter(|(_, fraction)| !fraction.contains('.')).map(|it| it.0);
        let is_short = |whole: &str| {
            whole == "0" || (1..3).contains(&whole.len()) && !is_row && self.frame.size().is_some()
        };
        is_number(text) && text.len() < 24 && !is_whole(text) && whole.is_some_and(is_short)
    }

    /// What a bare number is, unless it is a packed row.
    fn number(&self, text: &str, has_lines: bool) -> Option<Class> {
        let (frame, decimals) = (self.frame, text.split_once('.').map(|(_, it)| it.len()));
        let is_row = frame.size().is_some_and(|(_, cols)| cols == text.len());
        let is_cost = match frame.form() {
            Some(Form::Route) => frame.wants_cost() || decimals.is_some() && text.len() > 7,
            form => form.is_none() && decimals > Some(3),
        };
        let is_cost = is_cost && text.len() < 20 && (frame.wants_cost() || !text.starts_with("0."));
        let stating = |said| Claim::stating(self.number, said);
        if let Some(cost) = text.parse().ok().filter(|_| is_cost && !text.starts_with('-')) {
            Some(Class::Said(stating(Statement::Cost(Some(cost))).of_kind(Kind::Maze).into()))
        } else if self.is_seconds(text) {
            Some(Class::Prose)
        } else if frame.form() == Some(Form::Route) {
            let is_cells = text.bytes().all(|digit| digit <= b'3');
            let is_row =
                is_cells && (is_row || text.len() > 3 || frame.size().is_none() && text.len() > 1);
            let number = text.parse().ok().filter(|_| !is_row)?;
            Some(self.remark(Statement::Length { number, may_be_cells: true }))
        } else {
            let is_count = frame.most == 0 || text.len() <= if has_lines { 15 } else { 3 };
            let count = text.parse().ok().filter(|_| is_count)?;
            Some(Class::Said(stating(Statement::Count(count)).into()))
        }
    }

    fn remark(&self, statement: Statement) -> Class {
        let mut claim = Claim::stating(self.number, statement);
        if !claim.denies() {
            claim.extent = Extent::Remark;
        }
        Class::Said(claim.into())
    }

    /// The route on a line, or a piece of one, with what its label says.
    fn route(&self, text: &str, label: &str) -> Option<Claim> {
        let way = route::way(text, self.frame.maze(), self.frame.form().is_some())?;
        let said = |text| Sentence::of(text).statement(Some(Form::Route));
        if text.contains(char::is_alphabetic) && said(text) == Some(Statement::NoSolution) {
            return None;
        }
        let claim = match way {
            Ok((way, words)) => {
                // Beside one step, a cost or a length is only that of the route so far.
                let beside =
                    Sentence::of(&words).statement(Some(Form::Route)).filter(|_| way.len() > 1);
                let mut claim = Claim::stating(self.number, Statement::Route(way));
                claim.statements.extend(said(label).into_iter().chain(beside));
                claim
            }
            Err(error) => Claim::unreadable(error.at(Place::new(self.number, text, 0))),
        };
        Some(Claim { conventions: Some(self.options.conventions()), ..claim.of_kind(Kind::Maze) })
    }

    /// Some rulers are a grid's frame, its wall, or a row of its blanks or marks.
    fn ruler(&self, text: &str) -> Class {
        let is_drawn =
            text.contains(|it| matches!(it, '#' | '+' | '|' | '│'..='╿')) && !text.contains('~');
        let cells = text.matches(|symbol| symbol != ' ').count();
        let is_open = |maze: &Maze| {
            maze.cols() == cells && maze.each_row().any(|row| !row.contains(&Cell::Wall))
        };
        let is_marks =
            text.chars().all(|it| "* ".contains(it)) && self.frame.maze().is_some_and(is_open);
        match self.frame.form() {
            Some(Form::Grids) if is_drawn && !text.contains('#') => {
                Class::Row { from: 0, has_cells: false }
            }
            Some(Form::Route) | None if is_drawn || is_marks => {
                Class::Row { from: 0, has_cells: true }
            }
            _ => Class::Ruler,
        }
    }

    fn is_cell(&self, letter: char) -> bool {
        let of_sudoku = || match &self.options.symbols {
            Some(symbols) => symbols.has(letter),
            None => {
                "xX".contains(letter)
                    || letter.is_ascii_uppercase() && self.frame.size().is_none_or(|it| it.0 > 9)
            }
        };
        let of_maze = || {
            MAZE_LETTERS.contains(letter)
                || self.options.legend.as_ref().is_some_and(|it| it.knows(letter))
        };
        match self.frame.form() {
            Some(Form::Route) => of_maze(),
            Some(_) => of_sudoku(),
            None => of_maze() || of_sudoku(),
        }
    }

    /// Whether a line is a row, however damaged. One with words is so only if it is mostly cells.
    fn is_row(&self, text: &str) -> bool {
        let is_cell = |symbol: char| symbol.is_ascii_digit() || "#%█".contains(symbol);
        let is_stray = |symbol: char| symbol.is_alphabetic() && !self.is_cell(symbol);
        let (cells, strays) = (text.matches(is_cell).count(), text.matches(is_stray).count());
        let is_code = text.contains("[[") || text.contains("{{");
        let is_large =
            self.frame.sudoku().is_some_and(|grid| grid.side() > 9) && !has_word(text, |_| false);
        let has_symbols = text.contains(|it: char| {
            it.is_ascii() && it != ' ' || !it.is_alphanumeric() && it > '▀' && it < '☀'
        });
        !maze::is_comment(text)
            && has_symbols
            && (strays == 0 || is_large || cells > 3 * strays || is_code && cells > 3)
    }

    /// Whether what follows a label is a grid or a row of one, and not a size or a figure.
    fn is_labelled_row(&self, label: &str, rest: &str) -> bool {
        let cells = line::cells(rest).words.len();
        let is_whole_row = match self.frame.size() {
            Some((rows, cols)) => {
                [cells, rest.chars().count()].iter().any(|&it| it == cols || it == rows * cols)
            }
            None => cells > 3,
        };
        let is_list = rest.starts_with(['[', '{']) && cells > 3;
        (is_whole_row || is_list)
            && self.is_row(rest)
            && !is_number(rest)
            && !Sentence::of(label).has(phrases::OF_SEARCH)
            && !Sentence::of(rest).is_timing()
    }
}
