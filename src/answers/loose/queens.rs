//! Queens as boards, as squares, as pairs, or as columns counted from 1.

use std::borrow::Cow;

use super::syntax::Values;
use crate::puzzle::{Conventions, Item, LineNumbers, Origin, Rows, RowsBuilder, Vocabulary};

/// Turns each of these into a row of columns.
#[derive(Default)]
pub struct Boards {
    side: Option<usize>,
    /// The queen's column in each row of the board being read, and the board's first line.
    open: (Vec<String>, u64),
    /// The squares in that board's first row.
    width: usize,
    /// The numbers of the rows that were made here, and so count from 0.
    made: Vec<usize>,
}

impl Boards {
    pub fn of_side(side: Option<usize>) -> Self {
        Self { side, ..Self::default() }
    }

    /// Takes a row of `0` and `1`, or of dots and `Q`.
    pub fn take(&mut self, text: &str, line: u64, rows: &mut RowsBuilder) -> bool {
        let is_queen = |symbol: &char| "1Qq♛♕".contains(*symbol);
        let is_frame = |symbol: &char| symbol.is_whitespace() || "[](){},;'\"|│".contains(*symbol);
        if !text.chars().all(|it| is_frame(&it) || is_queen(&it) || "0.-_*xXoO#+·□".contains(it))
        {
            return false;
        }
        let mut squares: Vec<_> = text.chars().filter(|symbol| !is_frame(symbol)).collect();
        let framed: Vec<_> = text.split(['|', '│']).collect();
        if framed.len() > 3 && framed.iter().all(|inside| inside.trim().chars().count() < 2) {
            let square = |inside: &&str| inside.trim().chars().next().unwrap_or('.');
            squares = framed[1..framed.len() - 1].iter().map(square).collect();
        }
        if !self.is_open() {
            self.width = squares.len();
        }
        let side = self.side.unwrap_or(self.width);
        let is_columns = side < 3
            && !text.contains(['Q', 'q', '.'])
            && (squares != ['1'] || self.side.is_none());
        let is_ruler = squares.iter().all(|symbol| "-_*#+".contains(*symbol));
        if is_ruler || is_columns || squares.len() != side {
            return false;
        }
        let queens = squares.iter().copied().filter(is_queen).count();
        let column = squares.iter().position(is_queen).filter(|_| queens == 1);
        if self.open.0.is_empty() {
            self.open.1 = line;
        }
        self.open.0.push(column.map_or(format!("a row with {queens} queens"), |at| at.to_string()));
        if self.open.0.len() == side {
            self.end(rows);
        }
        true
    }

    /// Takes a list that is one row of a board, the rows of one, or squares such as `a2 b4 c1 d3`.
    pub fn take_values(&mut self, values: &[Cow<str>], line: u64, rows: &mut RowsBuilder) -> bool {
        if Self::are_squares(values) {
            let side = self.side.unwrap_or(values.len()) as i64;
            let squares = values.iter().filter_map(|word| square(word));
            let queens = squares.map(|(file, rank)| (side - rank, file)).collect();
            return self.place(queens, line, rows);
        } else if !values.is_empty()
            && values.iter().all(|word| word.contains(['Q', 'q', '.']) && word.len() > 1)
        {
            for word in values {
                if !self.take(word, line, rows) {
                    self.open.0.push(word.to_string());
                }
            }
            self.end(rows);
            return true;
        }
        let is_square =
            |word: &Cow<str>| word.chars().count() == 1 && !word.starts_with(['2', '3']);
        values.iter().all(is_square) && self.take(&values.join(" "), line, rows)
    }

    pub fn is_open(&self) -> bool {
        !self.open.0.is_empty()
    }

    pub fn are_squares(values: &[Cow<str>]) -> bool {
        !values.is_empty() && values.iter().all(|word| square(word).is_some())
    }

    /// Takes placements that are written as pairs of a row and a column.
    pub fn take_pairs(&mut self, lists: &[Values], line: u64, rows: &mut RowsBuilder) -> bool {
        let pair = |list: &Values| match &list[..] {
            [row, col] => row.parse::<u32>().ok().zip(col.parse::<u32>().ok()),
            _ => None,
        };
        let side = self.side.unwrap_or(lists.len());
        let pairs: Option<Vec<_>> = lists.iter().map(pair).collect();
        let Some(pairs) = pairs.filter(|_| side > 2 && lists.len() > 1) else { return false };
        let origin = i64::from(pairs.iter().all(|&(row, _)| row > 0));
        let less = |&(row, col): &(u32, u32)| (i64::from(row) - origin, i64::from(col) - origin);
        pairs.chunks(side).all(|queens| self.place(queens.iter().map(less).collect(), line, rows))
    }

    fn place(&mut self, mut queens: Vec<(i64, i64)>, line: u64, rows: &mut RowsBuilder) -> bool {
        self.end(rows);
        queens.sort_unstable();
        let column = |(number, (row, col)): (i64, (i64, i64))| match row == number {
            true => col.to_string(),
            false => format!("no lone queen in row {number}"),
        };
        self.open = ((0..).zip(queens).map(column).collect(), line);
        self.end(rows);
        true
    }

    pub fn end(&mut self, rows: &mut RowsBuilder) {
        if !self.open.0.is_empty() {
            self.made.push(rows.len());
            rows.push(self.open.0.drain(..).map(Cow::Owned), self.open.1);
        }
    }

    /// Makes every row count from 0, and drops the boards if each only draws its list again. Gives
    /// the conventions that the lists follow.
    pub fn settle(
        self,
        (rows, lines): &mut (Rows, LineNumbers),
        given: Option<Origin>,
    ) -> Option<Conventions> {
        let is_made = |number: usize| self.made.binary_search(&number).is_ok();
        let of_sort = |made: bool| {
            rows.iter().enumerate().filter(move |(number, _)| is_made(*number) == made)
        };
        let has = |number: i64| {
            let index = match &rows.vocabulary {
                Vocabulary::Listed(words) => {
                    words.iter().position(|word| *word == Item::Integer(number))
                }
                Vocabulary::Counting => Some(number as usize),
            };
            index.is_some_and(|index| of_sort(false).any(|(_, row)| row.contains(&(index as u32))))
        };
        let side = self.side.unwrap_or(of_sort(false).next()?.1.len());
        let is_from_one = side > usize::from(self.side.is_none()) && !has(0) && has(side as i64);
        let origin = given.unwrap_or(if is_from_one { Origin::One } else { Origin::Zero });
        if origin == Origin::One || !self.made.is_empty() {
            let columns = |(number, row): (usize, Vec<u32>)| {
                let less = i64::from(origin == Origin::One && !is_made(number));
                let shifted = |item| match item {
                    Item::Integer(column) => column.saturating_sub(less).to_string(),
                    Item::Text(text) => text,
                };
                rows.items(&row).into_iter().map(shifted).collect::<Vec<_>>()
            };
            let is_twice = of_sort(false).map(columns).eq(of_sort(true).map(columns));
            let mut settled = RowsBuilder::counting();
            for (row, line) in rows.iter().enumerate().zip(lines.iter()) {
                if !(is_twice && is_made(row.0)) {
                    settled.push(columns(row).into_iter().map(Cow::Owned), line);
                }
            }
            (*rows, *lines) = settled.finish();
        }
        Some(Conventions::ALL.filter(|convention| convention.origin == origin))
    }
}

/// The file, from 0, and the rank of a square such as `a4`.
fn square(word: &str) -> Option<(i64, i64)> {
    let file = word.bytes().next().filter(u8::is_ascii_alphabetic)?.to_ascii_lowercase() - b'a';
    Some((file.into(), word[1..].parse::<u8>().ok()?.into()))
}
