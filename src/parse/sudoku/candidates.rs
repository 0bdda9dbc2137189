//! Sudokus with their candidates: grids of pencil marks, SudoCue's `sdx`, lines of 729 characters
//! and HoDoKu's library lines.

use super::symbols::{is_blank, might_be_whole};
use crate::parse::tokens::{self, Row, uncommented};
use crate::parse::{Likeness, Line, Lines, ReadOptions};
use crate::puzzle::sudoku::SIDES;
use crate::puzzle::wording::{counted, quoted};
use crate::puzzle::{BoxShape, Error, Kind, Loss, Place, Record, Result, Rules, Sudoku};

/// No row of candidates is longer, however it is padded.
const LONGEST_ROW: usize = 2000;

/// What a word says about its cell.
#[derive(Clone, Copy)]
enum Marked {
    /// A lone value, which is taken for a clue.
    Lone(u8),
    /// The player's value.
    Entry(u8),
    Open(u32),
}

impl Marked {
    /// Its values in rising order, without the marks that point the cell out, such as the letters
    /// with which HoDoKu names almost locked sets.
    fn of(word: &str, side: usize) -> Option<Self> {
        if matches!(word, "_" | "()") {
            return Some(Self::Open(0));
        }
        // A bracket that its own word does not close stands round a row of a printed list.
        if word.matches(['(', '[', '{']).count() != word.matches([')', ']', '}']).count() {
            return None;
        }
        let is_pointer = |symbol: char| {
            "*#^+@%&()[]{}".contains(symbol)
                || (symbol == '-' && word.len() > 2)
                || (symbol.is_ascii_alphabetic() && (side <= 9 || symbol == 'u'))
        };
        let mut values = 0_u32;
        for symbol in word.chars().filter(|&symbol| !is_pointer(symbol)) {
            let value = symbol.to_digit(36).filter(|&value| (1..=side as u32).contains(&value))?;
            values |= Some(1 << (value - 1)).filter(|&bit| bit > values)?;
        }
        match (word.chars().next()?, Self::of_values(values)) {
            _ if values == 0 => None,
            ('(' | '[' | '{', _) => Some(Self::Open(values)),
            ('u', Self::Lone(value)) => Some(Self::Entry(value)),
            (_, cell) => Some(cell),
        }
    }

    fn of_values(values: u32) -> Self {
        if values.is_power_of_two() {
            Self::Lone(values.ilog2() as u8 + 1)
        } else {
            Self::Open(values)
        }
    }
}

#[derive(Default)]
pub struct Marks {
    pub clues: Vec<u8>,
    pub candidates: Vec<u32>,
    entries: Vec<u8>,
    /// The shape that the bars of a grid give to its boxes.
    shape: Option<BoxShape>,
}

impl FromIterator<Marked> for Marks {
    fn from_iter<I: IntoIterator<Item = Marked>>(cells: I) -> Self {
        let parts = cells.into_iter().map(|cell| match cell {
            Marked::Lone(value) => (value, 0, 1 << (value - 1)),
            Marked::Entry(value) => (0, value, 1 << (value - 1)),
            Marked::Open(values) => (0, 0, values),
        });
        let (clues, entries, candidates) = parts.collect();
        Self { clues, candidates, entries, shape: None }
    }
}

impl Marks {
    pub fn sudoku(self, options: &ReadOptions) -> Result<Sudoku> {
        let rules = Rules { candidates: self.candidates, ..Rules::default() };
        options.sudoku(self.shape, self.clues, rules)
    }

    fn record(mut self, place: Place, options: &ReadOptions) -> Result<Record> {
        let entries = std::mem::take(&mut self.entries);
        let grid = self.sudoku(options).map_err(|error| error.at(place.clone()))?;
        let mut record = super::record_of(grid, place);
        super::keep_entries(&mut record, entries);
        Ok(record)
    }
}

/// The `candidates` of a spec. There a blank may take any value.
pub fn of_text(text: &str) -> Result<Marks> {
    let rows = text.lines().filter(|line| !tokens::is_rule(line)).map(Row::of);
    let words: Vec<_> = rows.flat_map(|row| row.words).map(|word| word.text).collect();
    if let Some(marks) = words.first().filter(|_| words.len() == 1).and_then(|it| of_places(it)) {
        return Ok(marks);
    }
    let side = words.len().isqrt();
    if side * side != words.len() || !SIDES.contains(&side) {
        let found = counted(words.len(), "cell");
        let cause = format!("the candidates have {found}, which is no sudoku's size");
        return Err(Error::malformed(cause));
    }
    let cell = |word: &str| {
        if is_blank(word) || word == "0" {
            return Ok(Marked::Open(u32::MAX));
        }
        let mut sorted: Vec<_> = word.chars().collect();
        sorted[usize::from(word.starts_with(['(', 'u']))..].sort_unstable();
        let cause = || format!("{} is no set of values from 1 to {side}", quoted(word));
        Marked::of(&String::from_iter(sorted), side).ok_or_else(|| Error::malformed(cause()))
    };
    words.into_iter().map(cell).collect()
}

/// Nine characters for each cell, with each candidate in its own place.
pub fn of_places(word: &str) -> Option<Marks> {
    let cell = |places: &[u8]| {
        let bit = |(place, &symbol): (u8, &u8)| match symbol {
            b'.' | b'0' => Some(0),
            _ => (symbol == b'1' + place).then_some(1 << place),
        };
        (0..).zip(places).map(bit).sum::<Option<u32>>().map(Marked::of_values)
    };
    Some(word).filter(|word| word.len() == 729)?.as_bytes().chunks(9).map(cell).collect()
}

/// The fields of `:technique:digits:grid:deleted:eliminations:placements:extra`, from the grid on.
pub fn library_fields(text: &str) -> Option<Vec<&str>> {
    let fields: Vec<_> = text.trim().strip_prefix(':')?.splitn(8, ':').skip(2).collect();
    (fields.len() > 1 && fields[0].len() > 60).then_some(fields)
}

pub fn library_record(line: &Line, fields: &[&str], options: &ReadOptions) -> Result<Record> {
    let fault = |at: &str, cause| line.error(nom::Offset::offset(&*line.text, at), cause);
    let (mut marks, mut is_entry) = (Marks::default(), false);
    for symbol in fields[0].chars() {
        if symbol == '+' {
            is_entry = true;
            continue;
        }
        let value = symbol.to_digit(10).or((symbol == '.').then_some(0));
        let unknown =
            || fault(fields[0], format!("{} is no value or blank", quoted(&symbol.to_string())));
        let value = value.ok_or_else(unknown)? as u8;
        marks.clues.push(if is_entry { 0 } else { value });
        marks.entries.push(if std::mem::take(&mut is_entry) { value } else { 0 });
    }
    if marks.clues.len() != 81 {
        let found = counted(marks.clues.len(), "cell");
        return Err(fault(fields[0], format!("{found}, where a 9×9 sudoku has 81")));
    }
    marks.candidates = vec![u32::MAX; 81];
    for triple in fields[1].split_whitespace() {
        let &[value @ b'1'..=b'9', row @ b'1'..=b'9', col @ b'1'..=b'9'] = triple.as_bytes() else {
            return Err(fault(triple, format!("{} is no digit, row and column", quoted(triple))));
        };
        let cell = usize::from(9 * (row - b'1') + col - b'1');
        marks.candidates[cell] &= !(u32::from(marks.clues[cell] == 0) << (value - b'1'));
    }
    let mut record = marks.record(line.place(0), options)?;
    let has_step = fields[2..].iter().any(|field| !field.trim().is_empty());
    record.unread.extend(has_step.then(|| Loss::unread("library's steps")));
    Ok(Record { per_line: true, ..record })
}

/// The grid of pencil marks that begins so many lines ahead, and how many lines ahead it ends. A
/// grid of lone values is left to the reader of plain grids.
pub fn ahead(lines: &mut Lines, first: usize) -> Option<(Marks, usize)> {
    let (mut cells, mut side, mut box_width, mut is_marked) = (Vec::new(), 0, None, false);
    for at in first..first + 3 * SIDES.end() {
        let text = &lines.peek(at).filter(|line| line.text.len() < LONGEST_ROW)?.text;
        if side > 0 && (text.trim().is_empty() || tokens::is_rule(text)) {
            continue;
        } else if text.bytes().any(|byte| matches!(byte, b'0' | b'.')) && !text.contains('#') {
            return None;
        }
        let row = Row::of(Some(uncommented(text)).filter(|_| text.contains(" # ")).unwrap_or(text));
        if side == 0 {
            side = Some(row.words.len()).filter(|side| SIDES.contains(side))?;
            box_width = row.bars.iter().copied().find(|&bar| bar > 1 && bar < side);
        }
        for word in Some(&row.words).filter(|words| words.len() == side)? {
            let cell = Marked::of(word.text, side)?;
            // Two digits may be one number of a large grid, and `_` a blank.
            let is_plain =
                word.text == "_" || side > 9 && word.text.parse::<u8>().is_ok_and(|it| it < 26);
            is_marked |= !is_plain && !matches!(cell, Marked::Lone(_));
            cells.push(cell);
        }
        if cells.len() == side * side {
            let width = box_width.filter(|&width| side.is_multiple_of(width));
            let shape = width.and_then(|width| BoxShape::new(side / width, width).ok());
            return is_marked.then(|| (Marks { shape, ..Marks::from_iter(cells) }, at + 1));
        }
    }
    None
}

/// Takes the grid of pencil marks that begins with the next line, if one does.
pub fn take_grid(lines: &mut Lines, options: &ReadOptions) -> Option<Result<Record>> {
    let (marks, end) = ahead(lines, 0)?;
    let place = lines.peek(0)?.place(0);
    (0..end).for_each(|_| drop(lines.take()));
    Some(marks.record(place, options))
}

/// Whether the first puzzle is a grid of pencil marks or a library line, below any prose and rules.
pub fn recognise(lines: &mut Lines, options: &ReadOptions) -> Likeness {
    let may_be_sudoku = options.legend.is_none() && options.kind != Some(Kind::Maze);
    for at in (0..1000).take_while(|_| may_be_sudoku) {
        let Some(text) = lines.peek(at).map(|line| line.text.trim()) else { break };
        let is_above = text.is_empty()
            || (text.starts_with('#') && !text.starts_with("##"))
            || tokens::is_rule(text)
            || tokens::is_fence(text)
            || (at < 3 && text.len() < 16 && !text.contains(['=', '{', '[']))
            || (at < 32
                && !text.contains(['=', '{', '[', ','])
                && tokens::has_word(text, |_| false)
                && !text.split(' ').any(might_be_whole));
        if text.len() > LONGEST_ROW {
            break;
        } else if library_fields(text).is_some() || ahead(lines, at).is_some() {
            return Likeness::Sure;
        } else if !is_above {
            break;
        }
    }
    Likeness::No
}
