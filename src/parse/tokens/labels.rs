//! The labels of a grid's rows and columns: `1 2 3`, `A B C` or `R1 R2 R3`. They are taken off, and
//! the text readers then see plain rows.

use super::{DELIMITERS, Row, WALLS, is_bar, is_rule};
use crate::parse::{Line, Lines, nested};
use crate::puzzle::Result;

#[derive(Clone, Copy)]
struct Label {
    /// Its number, with `A` as 1.
    number: usize,
    is_letter: bool,
    /// Whether it has a prefix or a suffix, as `R1` and `1:` do, and so cannot be a cell.
    is_marked: bool,
    /// The offset at which it ends.
    end: usize,
}

impl Label {
    /// The label that a text begins with. `prefixes` may stand before its number.
    fn of(text: &str, prefixes: &[&str]) -> Option<Self> {
        let bare = text.trim_start_matches(|it| matches!(it, ' ' | '"') || is_bar(it));
        let after_prefix = prefixes.iter().find_map(|prefix| {
            let (own, rest) = bare.split_at_checked(prefix.len())?;
            let rest = if prefix.len() > 1 { rest.trim_start() } else { rest };
            let has_number = rest.starts_with(|it: char| it.is_ascii_digit());
            (own.eq_ignore_ascii_case(prefix) && has_number).then_some(rest)
        });
        let name = after_prefix.unwrap_or(bare);
        let digits = name.bytes().take(7).take_while(u8::is_ascii_digit).count();
        let (number, rest) = match name.bytes().next()? {
            letter if letter.is_ascii_alphabetic() => (usize::from(letter & 31), &name[1..]),
            _ => (name[..digits].parse().ok()?, &name[digits..]),
        };
        let rest = rest.trim_start_matches('"');
        let after_suffix = rest.strip_prefix([':', ')']).or(rest.strip_prefix(". "));
        let is_parted = |it: char| {
            it == ' ' || is_bar(it) || DELIMITERS.contains(&it) || WALLS.contains(&it) && digits > 0
        };
        let is_whole = after_suffix.is_some() || rest.chars().next().is_none_or(is_parted);
        let rest = after_suffix.unwrap_or(rest);
        is_whole.then(|| Self {
            number,
            is_letter: digits == 0,
            is_marked: after_prefix.is_some() || after_suffix.is_some(),
            end: text.len() - rest.strip_prefix(DELIMITERS).unwrap_or(rest).len(),
        })
    }

    fn of_row(line: &Line) -> Option<Self> {
        Self::of(&line.text, &["row", "r"])
    }

    /// Sudoku players leave out `I`, which looks like a 1.
    fn comes_after(self, other: Self) -> bool {
        let skips_i = self.is_letter && (other.number, self.number) == (8, 10);
        self.is_letter == other.is_letter && (self.number == other.number + 1 || skips_i)
    }
}

/// The number of columns that a line labels, if it holds nothing else.
pub fn of_columns(text: &str) -> Option<usize> {
    let first = text.trim_start_matches(|it: char| !it.is_alphanumeric()).chars().next()?;
    if !matches!(first, '0' | '1' | 'A' | 'a' | 'C' | 'c') || !text.contains(['2', 'B', 'b']) {
        return None;
    }
    let row = Row::of(text);
    let label = |word: &str| Label::of(word, &["col", "c"]).filter(|it| it.end == word.len());
    let count = |row: &Row| {
        let mut labels = row.filled().map(|word| label(word.text));
        let mut last = labels.next()?.filter(|first| first.number <= 1)?;
        let mut count = 1;
        for next in labels {
            // A ruler of single digits starts again after 9.
            last = next.filter(|it| it.comes_after(last) || (last.number, it.number) == (9, 0))?;
            count += 1;
        }
        Some(count).filter(|&count| count > 2)
    };
    count(&row).or_else(|| count(&row.packed()))
}

/// Takes the labels off every grid in a text, if a grid within its first lines has them.
pub fn strip(lines: &mut Lines) -> Result<()> {
    let head = nested::head(lines);
    if !(0..head.len()).any(|at| Block::at(&head, at).is_some()) {
        return Ok(());
    }
    let (mut all, mut at) = (lines.rest()?, 0);
    while at < all.len() {
        at = Block::at(&all, at).map_or(at + 1, |block| block.strip(&mut all));
    }
    all.into_iter().rev().for_each(|line| lines.put_back(line));
    Ok(())
}

/// Rows whose labels count up or down.
struct Block {
    /// The index of each row among the lines, and its label.
    rows: Vec<(usize, Label)>,
    /// The lines above and below them that label their columns.
    column_lines: Vec<usize>,
}

impl Block {
    /// The labelled rows that begin with a line, unless the labels could be a column of cells.
    fn at(lines: &[Line], first: usize) -> Option<Self> {
        let has_content = |&at: &usize| !(lines[at].is_blank() || is_rule(&lines[at].text));
        let top = Label::of_row(&lines[first]).filter(|it| it.number <= 32)?;
        let mut rows = vec![(first, top)];
        let mut below = (first + 1..lines.len()).filter(has_content).peekable();
        while let Some(&at) = below.peek()
            && let (Some(next), (_, last)) = (Label::of_row(&lines[at]), rows[rows.len() - 1])
            && (if top.number <= 1 { next.comes_after(last) } else { last.comes_after(next) })
        {
            rows.push((at, next));
            below.next();
        }
        let (height, bottom) = (rows.len(), rows[rows.len() - 1].1);
        if height < 3 || top.number.min(bottom.number) > 1 {
            return None;
        }
        let texts = || rows.iter().map(|&(at, label)| cells_of(&lines[at], label));
        let beside = [(0..first).rfind(has_content), below.next()];
        let labels_columns = |&at: &usize| {
            of_columns(&lines[at].text).is_some_and(|count| {
                texts().any(|text| width(text) == count || text.trim().chars().count() == count)
            })
        };
        let column_lines: Vec<_> = beside.into_iter().flatten().filter(labels_columns).collect();
        // A row of the same width that goes on from the block shows that its first column is cells.
        let goes_on = |at: Option<usize>, end: Label| {
            at.is_some_and(|at| {
                width(&lines[at].text) == width(&lines[first].text)
                    && of_columns(&lines[at].text).is_none()
                    && Label::of_row(&lines[at]).is_none_or(|it| it.number != end.number)
            })
        };
        let is_maze = |text: &str| {
            text.contains(WALLS)
                || Row::of(text).packed().filled().all(|it| matches!(it.text, "0" | "1"))
        };
        let is_one_column_too_many = top.number.max(bottom.number) > 3
            && !(goes_on(beside[0], bottom) || goes_on(beside[1], top))
            && (texts().all(|text| width(text) == height)
                || texts().all(is_maze) && texts().any(|text| width(text) + 1 != height));
        let are_labels = !column_lines.is_empty() || top.is_marked || is_one_column_too_many;
        (are_labels && texts().all(|text| text.trim_matches(' ').len() > 2))
            .then_some(Self { rows, column_lines })
    }

    /// Takes the labels off, and gives the index of the line after the last row.
    fn strip(&self, lines: &mut [Line]) -> usize {
        // Where labels are padded to one width, the cells begin after the widest.
        let widest = self.rows.iter().map(|(_, label)| label.end).max().unwrap_or(0);
        let is_padded = self.rows.iter().all(|&(at, label)| {
            lines[at].text.get(label.end..widest).is_some_and(|gap| gap.trim().is_empty())
        });
        // Only in rows that are wider than a square can the last column be labels.
        let is_on_both_sides = self.rows.iter().all(|&(at, label)| {
            repeated_label(&lines[at], label).is_some()
                && width(&lines[at].text[label.end..]) != self.rows.len()
        });
        for &(at, label) in &self.rows {
            let line = &mut lines[at];
            if let Some(offset) = repeated_label(line, label).filter(|_| is_on_both_sides) {
                line.text.truncate(offset);
            }
            line.indent += line.text.drain(..if is_padded { widest } else { label.end }).count();
        }
        self.column_lines.iter().for_each(|&at| lines[at].text.clear());
        self.rows.last().map_or(0, |&(at, _)| at + 1)
    }
}

/// The offset of the same label at the right end of a row.
fn repeated_label(line: &Line, label: Label) -> Option<usize> {
    let last = Row::of(&line.text).filled().last().filter(|last| last.offset > label.end)?;
    let other = Label::of(last.text, &["r"]).filter(|it| it.end == last.text.len())?;
    (other.number == label.number && other.is_letter == label.is_letter).then_some(last.offset)
}

/// What follows a row's label, without the same label at its right end where that makes no cell.
fn cells_of(line: &Line, label: Label) -> &str {
    let is_apart = |&end: &usize| label.is_letter || line.text[..end].trim_end().ends_with(is_bar);
    &line.text[label.end..repeated_label(line, label).filter(is_apart).unwrap_or(line.text.len())]
}

/// The number of cells in a row: its words where they are short, and otherwise their characters.
fn width(text: &str) -> usize {
    let row = Row::of(text);
    let are_short = row.words.iter().all(|word| word.text.len() <= 2);
    // Where a bar follows every cell, as in Markdown, a cell may be empty.
    let cells = row.words.len().max(row.bars.len().saturating_sub(1));
    if are_short && cells > 2 { cells } else { row.packed().words.len() }
}
