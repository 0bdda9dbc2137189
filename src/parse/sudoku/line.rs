//! One line of a text of sudokus: what it is, and the puzzle that it holds if it holds a whole one.

use nom::Offset;

pub use super::symbols::might_be_whole;
use super::symbols::{self, is_blank, ordinal};
use super::{candidates, record_of};
pub use crate::parse::tokens::uncommented;
use crate::parse::tokens::{self, Row, Token};
use crate::parse::{Line, Lines, Nines, ReadOptions};
use crate::puzzle::wording::counted;
use crate::puzzle::{
    BoxShape, Detail, Error, Nine, Record, Result, Rules, Setting, Status, Sudoku,
};

/// More cells than this are no row, however damaged.
const WIDEST_ROW: usize = 30;
/// Bytes past which a line is not split into cells: no sudoku is written so long.
const LONGEST: usize = 8000;
const BARS: [char; 4] = ['|', '│', '┃', '║'];
/// What may stand around a whole puzzle on its line.
const SEPARATORS: [char; 11] =
    [' ', '\t', ',', ';', ':', '"', '\'', '|', '#', '\u{a0}', '\u{feff}'];

pub enum Content<'a> {
    Blank,
    Comment(&'a str),
    /// `[Puzzle]`, or another section of an `sdk` file.
    Section(&'a str),
    Rule,
    Verdict(Status),
    Prose,
    Row(Row<'a>),
    /// A whole puzzle as one word, with whatever stands around it.
    Word(Token<'a>),
    /// A whole puzzle with separators between its cells or rows, or too many cells for a row.
    Spread(Row<'a>),
}

pub fn classify<'a>(text: &'a str, options: &ReadOptions) -> Content<'a> {
    let trimmed = tokens::unpadded(text);
    if text.trim().is_empty() || tokens::is_fence(text) {
        return Content::Blank;
    } else if let Some(comment) = ["#", "//", "%"].iter().find_map(|by| trimmed.strip_prefix(by)) {
        return Content::Comment(comment);
    } else if let Some(name) = trimmed.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        return Content::Section(name);
    } else if let Some(status) = Status::of_placeholder(trimmed) {
        return Content::Verdict(status);
    } else if text.contains("---") && text.contains(['.', '\'']) && tokens::is_rule(text) {
        // The frame of a grid of candidates may by chance be as long as a puzzle of blanks.
        return Content::Rule;
    } else if let Some(word) = words(text).find(|word| word.text.len() > 16 && is_whole(word.text))
    {
        return Content::Word(word);
    } else if candidates::library_fields(text).is_some() {
        return Content::Word(Token { text, offset: 0 });
    } else if text.contains(['E', 'e'])
        && let Some(word) = words(text).find(|word| is_rounded(word.text))
    {
        return Content::Word(word);
    } else if tokens::is_rule(text) {
        return Content::Rule;
    } else if text.len() > LONGEST {
        return Content::Word(Token { text, offset: 0 });
    }
    let uncommented = uncommented(text);
    let row = cells(uncommented);
    let is_symbol = |letter| options.symbols.as_ref().is_some_and(|given| given.has(letter));
    if tokens::has_word(uncommented, is_symbol) && !is_lettered_row(&row) {
        return match words(text).find(|word| might_be_whole(word.text)) {
            Some(word) if word.text.len() > WIDEST_ROW || is_whole(word.text) => {
                Content::Word(word)
            }
            _ => Content::Prose,
        };
    }
    let mut long_words = words(uncommented).filter(|word| word.text.len() >= 16);
    match (long_words.next(), words(uncommented).nth(1)) {
        // A 4×4 with a solution or a rating beside it, or a damaged line with one.
        (Some(word), Some(_)) if word.text.len() > WIDEST_ROW || is_small(word.text) => {
            let spread = words(uncommented).count() == 16 && row.words.len() == 256;
            if spread { Content::Spread(row) } else { Content::Word(word) }
        }
        _ if row.words.len() > WIDEST_ROW && !looks_like_candidates(uncommented) => {
            Content::Spread(row)
        }
        _ => Content::Row(row),
    }
}

/// A row's cells: its words where each is a value, and otherwise their characters.
pub fn cells(text: &str) -> Row<'_> {
    if let Some(row) = in_columns(text) {
        return row;
    }
    let mut row = Row::of(text);
    let is_float =
        |word: &str| word.contains('.') && tokens::whole_number(word).is_some_and(|n| n < 100);
    let are_floats = row.filled().all(|word| is_float(word.text) && !word.text.ends_with('.'));
    let is_short = |word: &Token| word.text.strip_suffix(".0").unwrap_or(word.text).len() <= 2;
    let short = are_floats || row.words.iter().all(is_short);
    if !(short && (row.words.len() >= 4 || row.delimited) || looks_like_candidates(text)) {
        row = row.packed();
        row.words.retain(|cell| cell.text != "/");
    }
    // Where a bar follows every cell, nothing between two bars is a blank.
    let framed = row.bars.first() == Some(&0) && row.bars.last() == Some(&row.words.len());
    if framed && row.bars.len() > 4 && row.bars.windows(2).all(|pair| pair[1] - pair[0] < 2) {
        let between = text.split(BARS).skip(1).take(row.bars.len() - 1);
        let words = between.filter(|it| !it.is_empty()).map(|inside| trimmed(text, inside));
        row = Row { words: words.collect(), bars: Vec::new(), delimited: false };
    }
    row
}

/// A framed row whose blanks are spaces, so that only its columns tell where the cells are:
/// `| 2     | 3   1 |   4 5 |`.
fn in_columns<'a>(text: &'a str) -> Option<Row<'a>> {
    let boxes: Vec<_> = text.trim().strip_prefix(BARS)?.strip_suffix(BARS)?.split(BARS).collect();
    let width = boxes[0].len();
    let is_plain = |inside: &&str| inside.bytes().all(|byte| byte == b' ' || byte.is_ascii_digit());
    if !boxes.iter().all(|inside| inside.len() == width && is_plain(inside)) {
        return None;
    }
    // The cells of a box, where the first is, and how far apart they are.
    let (cells, first, pitch) = match (boxes.len(), width) {
        (2 | 3, 3) => (3, 0, 1),
        (2 | 3, 5 | 7) => (width / 2, 1, 2),
        (2 | 3, 9) => (3, 1, 3),
        _ => return None,
    };
    let cell = |inside: &'a str, number| trimmed(text, &inside[first + number * pitch..][..1]);
    let words = boxes.iter().flat_map(|inside| (0..cells).map(|number| cell(inside, number)));
    let bars = (0..=boxes.len()).map(|number| number * cells).collect();
    let row = Row { words: words.collect(), bars, delimited: false };
    let digits = text.bytes().filter(u8::is_ascii_digit).count();
    (row.filled().count() == digits).then_some(row)
}

/// A part of a text without its spaces, at the offset where the part begins.
fn trimmed<'a>(text: &str, part: &'a str) -> Token<'a> {
    Token { text: part.trim(), offset: text.offset(part) }
}

/// Nine groups of digits of different lengths.
fn looks_like_candidates(text: &str) -> bool {
    if text.contains(['.', '0']) {
        return false;
    }
    let lengths: Vec<_> = Row::of(text).words.iter().take(10).map(|word| word.text.len()).collect();
    lengths.len() == 9
        && lengths.iter().any(|&length| length != lengths[0])
        && lengths.iter().filter(|&&length| length == 9).count() < 5
}

/// Whether letters that might be a word are the values of a large grid.
fn is_lettered_row(row: &Row) -> bool {
    let width = row.words.len();
    let side = BoxShape::for_area(width).filter(|_| width > 25).map_or(width, BoxShape::side);
    let values: Vec<_> = row.words.iter().filter(|cell| !is_blank(cell.text)).collect();
    let has = |case: fn(char) -> bool| values.iter().any(|cell| cell.text.starts_with(case));
    let numbers = || values.iter().filter_map(|cell| ordinal(cell.text)).filter(|&it| it > 0);
    let distinct = numbers().fold(0_u64, |seen, number| seen | 1 << number.min(63)).count_ones();
    let too_many_repeats = side == width && numbers().count() > distinct as usize + 1;
    (10..=25).contains(&side)
        && !(has(char::is_lowercase) && has(char::is_uppercase))
        && values.iter().all(|cell| ordinal(cell.text).is_some_and(|value| value < side + 10))
        && !too_many_repeats
        && (values.len() < width || BoxShape::for_side(side).is_some())
        && (row.words.windows(2).all(|pair| pair[1].offset - pair[0].offset == 1)
            || values.len() < width
            || side >= 16)
}

/// The pieces of a line between the separators that stand around a whole puzzle.
fn words(text: &str) -> impl Iterator<Item = Token<'_>> {
    let pieces = text.split(SEPARATORS).filter(|piece| !piece.is_empty());
    pieces.map(move |piece| Token { text: piece, offset: text.offset(piece) })
}

/// Whether a word has the length of a sudoku and is written in its symbols.
pub fn is_whole(word: &str) -> bool {
    match BoxShape::for_area(word.len()).map(BoxShape::side) {
        None => candidates::of_places(word).is_some(),
        Some(4) => is_small(word),
        // A hash of 64 hex digits is no 8×8.
        Some(..=9) => word.bytes().fold(true, |all, byte| {
            all & matches!(byte, b'0'..=b'9' | b'.' | b'*' | b'_' | b'-' | b'?' | b'x' | b'X')
        }),
        Some(_) => word.bytes().all(|b| b.is_ascii_alphanumeric() || b".*_-?".contains(&b)),
    }
}

/// Whether a word is a long number with an exponent, as a spreadsheet makes of a line of digits.
pub fn is_rounded(word: &str) -> bool {
    let Some((digits, exponent)) = word.split_once(['E', 'e']) else { return false };
    let exponent = exponent.strip_prefix('+').and_then(|it| it.parse::<u32>().ok());
    word.len() < 40 && exponent >= Some(15) && digits.replace(',', ".").parse::<f64>().is_ok()
}

pub fn rounded_error() -> Error {
    Error::malformed("a spreadsheet has taken this puzzle for a number, and rounded its cells away")
        .with_hint("go back to the original file, and import the column as text")
}

/// Sixteen packed characters with nothing above 4.
pub fn is_small(word: &str) -> bool {
    word.len() == 16 && word.bytes().all(|byte| b"01234.*_-?xX".contains(&byte))
}

/// The values of a line of 81 digits and dots. Written without branches, so that it is vectorised.
#[inline]
pub fn plain_nine(text: &[u8; 81]) -> Option<Nine> {
    let (mut cells, mut highest) = ([0; 81], 0);
    for (cell, &byte) in cells.iter_mut().zip(text) {
        *cell = if byte == b'.' { 0 } else { byte.wrapping_sub(b'0') };
        highest = highest.max(*cell);
    }
    (highest <= 9).then_some(cells)
}

/// Takes the plain lines that are at hand, up to a chunk of them.
pub fn plain_run(lines: &mut Lines) -> Nines {
    let mut run = Nines::default();
    lines.take_while_wide(|text, number| {
        let chunk = Nines::chunk_after(number);
        let Some(grid) = plain_nine(text).filter(|_| run.grids.len() < chunk) else { return false };
        if run.grids.len() == 8 {
            run.grids.reserve(chunk + chunk / 16);
        }
        run.grids.push(grid);
        run.lines.push(number);
        true
    });
    run
}

/// A grid from all its cells, or the error and the offset that it is about.
pub fn from_cells(cells: &[Token], options: &ReadOptions) -> Result<Sudoku, (Error, usize)> {
    let start = cells.first().map_or(0, |cell| cell.offset);
    let texts: Vec<_> = cells.iter().map(|cell| cell.text).collect();
    let Some(side) = options.side_of(cells.len()) else {
        let marks = candidates::of_places(&texts.concat()).ok_or_else(|| wrong_length(cells.len()));
        return marks.and_then(|marks| marks.sudoku(options)).map_err(|error| (error, start));
    };
    let values = symbols::values(&texts, side, options.symbols.as_ref())
        .map_err(|(error, at)| (error, cells[at].offset))?;
    options.sudoku(None, values, Rules::default()).map_err(|error| (error, start))
}

pub fn from_word(word: Token, options: &ReadOptions) -> Result<Sudoku, (Error, usize)> {
    let plain = word.text.as_bytes().try_into().ok().and_then(plain_nine);
    match plain {
        Some(nine) if options.leaves_plain() && options.box_shape.is_none() => {
            Ok(Sudoku::from_nine(&nine))
        }
        _ if is_rounded(word.text) => Err((rounded_error(), word.offset)),
        _ if word.text.len() > LONGEST => {
            Err((wrong_length(word.text.chars().count()), word.offset))
        }
        _ => from_cells(&word.characters().collect::<Vec<_>>(), options),
    }
}

fn wrong_length(cells: usize) -> Error {
    if cells == 729 {
        return Error::malformed("among these 729 candidates, a digit is not in its own place");
    }
    let sides = (4..=25).filter(|&side| BoxShape::for_side(side).is_some());
    let usual = |side: usize| if side.isqrt().pow(2) == side { 1 } else { 4 };
    let side = sides.min_by_key(|&side| (side * side).abs_diff(cells) * usual(side)).unwrap_or(9);
    let cells = counted(cells, "cell");
    Error::malformed(format!("{cells}, where a {side}×{side} sudoku has {}", side * side))
}

/// The puzzle in `word`, with the solution, rating and comment that stand around it.
pub fn record(line: &Line, word: Token, options: &ReadOptions) -> Result<Record> {
    if let Some(fields) = candidates::library_fields(&line.text) {
        return candidates::library_record(line, &fields, options);
    }
    let read = |word| from_word(word, options).map_err(|(error, at)| error.at(line.place(at)));
    let mut grid = read(word)?;
    let end = word.offset + word.text.len();
    let (before, mut after) = (&line.text[..word.offset], line.text[end..].to_owned());
    let is_other =
        |other: &Token| other.offset != word.offset && other.text.len() == word.text.len();
    let comment = line.text[end..].find('#').map_or(line.text.len(), |at| end + at);
    let mut stored = None;
    for other in words(&line.text[..comment]).filter(is_other) {
        if other.offset < word.offset && !might_be_whole(other.text) {
            continue;
        }
        let mut second = read(other)?;
        if grid.is_full() && !second.is_full() {
            std::mem::swap(&mut grid, &mut second);
        }
        if !second.is_full() || stored.is_some() {
            let error = Error::ambiguous("this line holds more than one puzzle");
            let hint = "choose one with {} NUMBER, or put each on a line of its own";
            return Err(error.at(line.place(other.offset)).advising(hint, &[Setting::Column]));
        }
        stored = Some(second);
        after = after.replacen(other.text, "", 1);
    }
    if let Some(damaged) = words(before).find(|other| other.text.len() > 64) {
        read(damaged)?;
    }
    let mut record = record_of(grid, line.place(word.offset));
    (record.per_line, record.stored, record.text) = (true, stored, Some(line.text.clone()));
    let trim = |text| str::trim_matches(text, SEPARATORS);
    Detail::Name.add(&mut record.details, trim(before));
    let remark = trim(&after);
    let is_rating =
        remark.starts_with("ED=") || (remark.contains('.') && remark.parse::<f32>().is_ok());
    if is_rating { Detail::Rating } else { Detail::Comment }.add(&mut record.details, remark);
    Ok(record)
}

/// The puzzle whose cells are spread over a whole line.
pub fn spread_record(line: &Line, row: &Row, options: &ReadOptions) -> Result<Record> {
    let mut cells = row.words.clone();
    let whole = Token { text: &line.text, offset: 0 };
    if options.side_of(cells.len()).is_none() {
        if line.text.len() == 81 && line.text.bytes().all(|b| b.is_ascii_digit() || b == b' ') {
            cells = whole.characters().collect();
        } else if cells.last().is_some_and(|last| last.text.is_empty()) {
            cells.pop();
        }
    }
    let grid = from_cells(&cells, options).map_err(|(error, at)| error.at(line.place(at)))?;
    Ok(Record { per_line: true, ..record_of(grid, line.place(0)) })
}

/// Takes a puzzle that an editor has wrapped over the next lines. It must be whole and keep the
/// rules, or the lines might be several puzzles that were cut short.
pub fn take_wrapped(lines: &mut Lines, options: &ReadOptions) -> Option<Record> {
    let first = lines.peek(0)?;
    let (text, place) = (first.text.trim(), first.place(0));
    let width = text.len();
    let area = if width > 25 && text.contains(|it| matches!(it, 'A'..='G')) { 256 } else { 81 };
    let is_piece =
        |text: &str| text.bytes().all(|it| it.is_ascii_alphanumeric() || b".*_-".contains(&it));
    let read = |text: &str| from_word(Token { text, offset: 0 }, options).ok();
    if !(17..area).contains(&width) || !is_piece(text) || read(text).is_some() {
        return None;
    }
    let mut whole = String::new();
    for at in 0..area.div_ceil(width) {
        let text = lines.peek(at)?.text.trim();
        whole +=
            Some(text).filter(|it| it.len() == width.min(area - whole.len()) && is_piece(it))?;
    }
    let grid = read(&whole).filter(|grid| grid.clash().is_none())?;
    (0..area.div_ceil(width)).for_each(|_| drop(lines.take()));
    Some(Record { per_line: true, ..record_of(grid, place) })
}
