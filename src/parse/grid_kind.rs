//! Whether a text grid is a maze or a sudoku. Where it could be either, that is an error.

use std::collections::{HashMap, HashSet};

use crate::parse::sudoku::line::{self, Content};
use crate::parse::sudoku::symbols::is_blank;
use crate::parse::tokens::{self, Row, Token};
use crate::parse::{Likeness, Line, Lines, Parsed, ReadOptions, maze, nested};
use crate::puzzle::{BoxShape, Direction, Error, Kind, Position, Result, Setting};

/// No sudoku has more cells in a line.
const WIDEST: usize = 2000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Symbol {
    Zero,
    /// A blank of a sudoku, or the floor of a maze in characters.
    Dot,
    Number(u8),
    Letter(u8),
    Other,
}

impl Symbol {
    fn of(cell: &str) -> Self {
        match (tokens::whole_number(cell).map(u8::try_from), cell.as_bytes()) {
            (Some(Ok(0)), _) => Self::Zero,
            (Some(Ok(number)), _) => Self::Number(number),
            _ if is_blank(cell) => Self::Dot,
            (_, [it]) if it.is_ascii_alphabetic() => Self::Letter(it.to_ascii_uppercase()),
            _ => Self::Other,
        }
    }
}

/// A whole sudoku on one of the first lines settles the matter, and spares a pipe any more waiting.
pub fn recognise_lines(lines: &mut Lines, options: &ReadOptions) -> Likeness {
    let (mut content, mut bytes) = (0, 0);
    for skip in 0..1000 {
        let Some(Line { text, .. }) = lines.peek(skip) else { break };
        if text.starts_with('#') && !text.starts_with("##") {
            continue;
        }
        let is_code = text.split_once('=').is_some_and(|(key, _)| key.len() < 16);
        if content == 32 || bytes > 4096 || is_code || nested::begins_list(text) {
            break;
        } else if text.len() > 16 && text.trim().bytes().all(|byte| byte == b'1') {
            // A wall along the top shows a maze, whatever a later row looks like.
            break;
        } else if is_surely_sudoku(text, options) {
            return Likeness::Sure;
        }
        (content, bytes) = (content + 1, bytes + text.len());
    }
    Likeness::No
}

pub fn recognise_sudoku(lines: &mut Lines, options: &ReadOptions) -> Likeness {
    match decide(lines, options) {
        Ok(kind) => Likeness::sure_if(kind == Some(Kind::Sudoku)),
        Err(doubt) => Likeness::Maybe(doubt),
    }
}

/// A short text that is like neither kind is a maze only if it reads as one.
pub fn recognise_maze(lines: &mut Lines, options: &ReadOptions) -> Likeness {
    let head = nested::head(lines);
    match decide(lines, options) {
        Ok(None) if lines.peek(head.len()).is_none() => {
            match &maze::text::read(Lines::of_lines(head), options).collect::<Vec<_>>()[..] {
                [Parsed::Bad(fault)] => Likeness::Maybe(fault.error.clone()),
                found => Likeness::sure_if(!found.is_empty()),
            }
        }
        Ok(kind) => Likeness::sure_if(kind != Some(Kind::Sudoku)),
        Err(_) => Likeness::No,
    }
}

/// Whether a line holds a whole sudoku that could not be a row of a maze.
fn is_surely_sudoku(text: &str, options: &ReadOptions) -> bool {
    if options.kind == Some(Kind::Maze) || text.len() > 4 * WIDEST {
        return false;
    }
    let Content::Word(word) = line::classify(text, options) else { return false };
    if line::is_rounded(word.text) {
        return true;
    }
    let is_explained = |legend: &maze::legend::Legend| word.text.chars().all(|c| legend.knows(c));
    let survey = Survey { rows: vec![word.characters().map(|c| Symbol::of(c.text)).collect()] };
    let is_numeric = survey.cells().all(|cell| !matches!(cell, Symbol::Letter(_)));
    line::is_whole(word.text)
        && !options.legend.as_ref().is_some_and(is_explained)
        && (survey.has_high_values() || survey.has_dots_and_digits())
        && (is_numeric || survey.has(Symbol::Dot))
        && !survey.has_dominant_digit()
}

/// The kind of a grid. None stands for a text that has no rows of either.
fn decide(lines: &mut Lines, options: &ReadOptions) -> Result<Option<Kind>> {
    let given = options.kind.filter(|kind| !kind.is_list());
    if let Some(kind) = given.or(options.legend.as_ref().map(|_| Kind::Maze)) {
        return Ok(Some(kind));
    }
    let head = nested::head(lines);
    let is_whole_text = lines.peek(head.len()).is_none();
    if head.iter().any(|line| states_maze(&line.text)) || maze::announces_mazes(&head, options) {
        return Ok(Some(Kind::Maze));
    }
    let filled: Vec<_> = head.iter().filter(|line| !line.text.is_empty()).collect();
    let is_size = |text: &str| {
        text.trim().parse().is_ok_and(|it: u8| it > 3) && !text.starts_with(['0', '1'])
    };
    if let [line] = filled[..]
        && options.is_of_puzzles
        && is_size(&line.text)
    {
        let error = line.error(0, "a lone number is no maze and no sudoku");
        return Err(error.advising("for so many queens, give {} queens", &[Setting::Kind]));
    }
    let is_square = |line: &&Line| {
        line.text.len() == filled.len()
            && line.text.bytes().all(|b| b == b' ' || b.is_ascii_digit())
    };
    let has_spaces_for_blanks =
        filled.iter().all(is_square) && filled.iter().any(|line| line.text.contains("  "));
    let (mut rows, mut drawn, mut ruled, mut verdicts) = (Vec::new(), 0, false, false);
    for line in &head {
        let text = line.text.get(..4 * WIDEST).unwrap_or(&line.text);
        if is_drawn(text) {
            drawn += 1;
            continue;
        }
        let cells: Vec<Token> = match line::classify(text, options) {
            Content::Word(word) => word.characters().collect(),
            Content::Row(_) if has_spaces_for_blanks => {
                Token { text, offset: 0 }.characters().collect()
            }
            Content::Row(row) | Content::Spread(row) => {
                ruled |= !row.bars.is_empty();
                without_padding(row)
            }
            other => {
                verdicts |= matches!(other, Content::Verdict(_));
                continue;
            }
        };
        rows.push((line, cells.iter().map(|cell| Symbol::of(cell.text)).collect::<Vec<_>>()));
    }
    let Some((first, survey)) = Survey::of_usual_width(rows) else {
        return match lines.failure() {
            Some(failure) => Err(failure.clone()),
            None if drawn > 0 => Ok(Some(Kind::Maze)),
            None => Ok(verdicts.then_some(Kind::Sudoku)),
        };
    };
    let leans_to_sudoku = matches!(options.extension.as_str(), "sdk" | "ss" | "sdm" | "sudoku")
        || options.box_shape.is_some()
        || options.symbols.is_some()
        || !options.rules.is_empty();
    let (height, width) = (survey.rows.len(), survey.rows[0].len());
    let is_boxless = options.allows_side(width) && height.is_multiple_of(width) && drawn == 0;
    match survey.verdict(drawn, ruled, is_whole_text) {
        Err(_) if is_boxless && survey.has_high_values() && !survey.has_dominant_digit() => {
            Ok(Some(Kind::Sudoku))
        }
        Ok(Kind::Maze) if is_boxless && options.is_boxless() && !survey.repeats_a_digit() => {
            Ok(Some(Kind::Sudoku))
        }
        Ok(Kind::Maze) if drawn == 0 && survey.has(Symbol::Other) => Ok(None),
        Ok(kind) => Ok(Some(kind)),
        Err(_) if leans_to_sudoku => Ok(Some(Kind::Sudoku)),
        Err(cause) => Err(Error::ambiguous(cause).at(first.place(0)).advising(
            "say which with {} maze or {} sudoku, or give a maze's symbols with {}",
            &[Setting::Kind, Setting::Kind, Setting::Legend],
        )),
    }
}

fn states_maze(text: &str) -> bool {
    let key = tokens::unpadded(text).trim_start_matches(['#', '/', ' ']).split_once(':');
    let is_key = |key: &str| ["start", "goal", "legend"].contains(&key.to_lowercase().as_str());
    maze::is_comment(text) && key.is_some_and(|(key, _)| is_key(key))
}

/// Whether a line is a row of a maze in characters, by its walls.
fn is_drawn(text: &str) -> bool {
    let walls = text.matches(tokens::WALLS).count();
    let has_words = || tokens::has_word(text, |letter| "SAPGEBF".contains(letter));
    let is_plain = || !text.contains(|c: char| c.is_ascii_digit()) && !has_words();
    walls > 0 && !maze::is_comment(text) && (walls > 2 || is_plain())
}

/// A row without the empty fields that a spreadsheet puts after the widest.
fn without_padding(mut row: Row<'_>) -> Vec<Token<'_>> {
    let is_sudoku = |width| BoxShape::for_side(width).or(BoxShape::for_area(width)).is_some();
    let is_filled = row.words.iter().any(|word| word.text == "0");
    while (is_filled || !is_sudoku(row.words.len()))
        && row.words.pop_if(|word| word.text.is_empty()).is_some()
    {}
    row.words
}

/// The rows that have the usual width: the others are headers, or damaged.
struct Survey {
    rows: Vec<Vec<Symbol>>,
}

impl Survey {
    fn of_usual_width(mut rows: Vec<(&Line, Vec<Symbol>)>) -> Option<(&Line, Self)> {
        let cells = |width: usize| width * rows.iter().filter(|row| row.1.len() == width).count();
        let usual = rows.iter().map(|row| row.1.len()).max_by_key(|&width| cells(width))?;
        rows.retain(|row| row.1.len() == usual && usual > 0);
        // A title may be as wide as the grid. It shows by symbols that the middle rows do not have.
        if let [_, middle @ .., _] = &rows[..]
            && middle.len() > 1
        {
            let usual: HashSet<_> = middle.iter().flat_map(|row| row.1.clone()).collect();
            let has_few = usual.len() <= 4 && usual.contains(&Symbol::Number(1));
            let is_odd =
                |symbol: &&Symbol| !usual.contains(symbol) && !matches!(symbol, Symbol::Number(_));
            rows.retain(|row| !has_few || row.1.iter().filter(is_odd).count() < 3);
        }
        Some((rows.first()?.0, Self { rows: rows.into_iter().map(|row| row.1).collect() }))
    }

    /// The kind, or why it is in doubt. `drawn` counts the other rows, which have walls.
    fn verdict(&self, drawn: usize, ruled: bool, is_whole: bool) -> Result<Kind, &'static str> {
        let (height, width) = (self.rows.len(), self.rows[0].len());
        let per_line = BoxShape::for_area(width).is_some();
        let is_square =
            BoxShape::for_side(width).is_some() && (height.is_multiple_of(width) || !is_whole);
        let either = Err("this grid could be a maze or a sudoku");
        if self.has_high_values() && drawn < height {
            return match self.has_dominant_digit() {
                true if is_square => either,
                true if !per_line || height > 1 => Ok(Kind::Maze),
                false if width < 26 && height > 1 && !is_square && !self.might_be_damaged() => {
                    Err("this grid is no maze of the digits 0 to 3, and has no sudoku's shape")
                }
                _ => Ok(Kind::Sudoku),
            };
        }
        let has_letters = self.cells().any(|it| matches!(it, Symbol::Letter(_) | Symbol::Other));
        let may_be_sudoku = || !self.repeats_a_digit() || width == 4 && !self.marks_are_connected();
        if drawn >= height || has_letters && !per_line {
            Ok(Kind::Maze)
        } else if (per_line && height == 1 && drawn == 0)
            || (self.has_dots_and_digits() && !self.has_dominant_digit())
            || (ruled && is_square)
        {
            Ok(Kind::Sudoku)
        } else if is_square && drawn == 0 && may_be_sudoku() {
            either
        } else {
            Ok(Kind::Maze)
        }
    }

    fn cells(&self) -> impl Iterator<Item = Symbol> + '_ {
        self.rows.iter().flatten().copied()
    }

    fn has(&self, symbol: Symbol) -> bool {
        self.cells().any(|cell| cell == symbol)
    }

    /// A number above 3, or more letters than a maze's markers.
    fn has_high_values(&self) -> bool {
        let letters: HashSet<_> = self.cells().filter(|c| matches!(c, Symbol::Letter(_))).collect();
        letters.len() > 4 || self.cells().any(|cell| matches!(cell, Symbol::Number(4..)))
    }

    fn has_dots_and_digits(&self) -> bool {
        self.has(Symbol::Dot) && self.cells().any(|cell| matches!(cell, Symbol::Number(_)))
    }

    /// Whether one digit fills over a quarter of the cells, or far outnumbers all the others, as no
    /// sudoku's can.
    fn has_dominant_digit(&self) -> bool {
        let mut counts = HashMap::new();
        for cell in self.cells().filter(|cell| matches!(cell, Symbol::Number(_))) {
            *counts.entry(cell).or_insert(0) += 1;
        }
        let (cells, digits) = (self.cells().count(), counts.values().sum::<usize>());
        let outnumbers = |count: usize| 4 * count > 3 * digits && count > 2 * cells.isqrt();
        counts.into_values().any(|count| 4 * count > cells || outnumbers(count))
    }

    /// Whether it is near enough to a sudoku for that reader to say what is missing.
    fn might_be_damaged(&self) -> bool {
        let (height, width) = (self.rows.len(), self.rows[0].len());
        let is_side = |side| BoxShape::for_side(side).is_some();
        is_side(width) || is_side(height) || self.has(Symbol::Dot)
    }

    fn repeats_a_digit(&self) -> bool {
        let side = self.rows[0].len();
        let (mut in_rows, mut in_columns) = (HashSet::new(), HashSet::new());
        let mut digits = self.cells().enumerate().filter(|(_, it)| matches!(it, Symbol::Number(_)));
        digits.any(|(index, digit)| {
            let column = (index / (side * side), index % side);
            !in_rows.insert((digit, index / side)) || !in_columns.insert((digit, column))
        })
    }

    /// Whether the `2`s and `3`s of the first square hang together, as a search leaves them.
    fn marks_are_connected(&self) -> bool {
        let side = self.rows[0].len();
        let marks = self.cells().take(side * side).enumerate();
        let marks = marks.filter(|(_, cell)| matches!(cell, Symbol::Number(2 | 3)));
        let mut apart: Vec<_> = marks.map(|(index, _)| Position::of_index(index, side)).collect();
        let mut reached = Vec::from_iter(apart.pop());
        while let Some(at) = reached.pop() {
            let beside = Direction::ALL.map(|side| at.step(side));
            reached.extend(apart.extract_if(.., |other| beside.contains(other)));
        }
        apart.is_empty()
    }
}
