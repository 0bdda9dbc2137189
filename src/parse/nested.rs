//! Grids pasted as nested lists, in the syntax of JSON, Python, NumPy, Java or C. They are cut into
//! plain rows, which the text readers then take like any others.

use super::tokens::Row;
use super::{Line, Lines, maze};
use crate::puzzle::{Result, limits};

const OPENERS: [char; 3] = ['[', '{', '('];
const CLOSERS: [char; 3] = [']', '}', ')'];

/// Whether a line begins a nested list, or is one bracketed row.
pub fn begins_list(line: &str) -> bool {
    let line = line.trim();
    let before_data = line.split(['#', '"', '\'']).next().unwrap_or("");
    if line.starts_with("//") || !before_data.contains(OPENERS) {
        return false;
    }
    let is_row = |inside: &str| {
        let row = Row::of(inside.split(CLOSERS).next().unwrap_or(""));
        let is_cell = |text: &str| {
            text.len() <= 2 || is_null(text) || !text.contains(|c: char| c.is_alphabetic())
        };
        inside.trim_start().starts_with(['"', '\''])
            || (row.words.len() > 1 && row.words.iter().all(|word| is_cell(word.text)))
    };
    let is_code = line.starts_with(OPENERS) || before_data.contains(['=', '[', '{']);
    is_code && (line.ends_with(OPENERS) || line.split(OPENERS).skip(1).take(8).any(is_row))
}

fn is_null(word: &str) -> bool {
    matches!(word, "null" | "None" | "nil" | "NULL")
}

/// The first lines, which are looked at to tell how a text is laid out.
pub fn head(lines: &mut Lines) -> Vec<Line> {
    const HEAD_LINES: usize = 64;
    const HEAD_BYTES: usize = 1 << 14;
    let (mut head, mut bytes, mut content) = (Vec::new(), 0, 0);
    while let Some(line) = lines.peek(head.len())
        && content < HEAD_LINES
        && bytes <= HEAD_BYTES
    {
        bytes += line.text.len() + 8;
        content += usize::from(!line.is_blank() && !maze::is_comment(&line.text));
        head.push(line.clone());
    }
    head
}

/// If the text has lists, makes each innermost one a line, with a blank line after each list of lists.
pub fn flatten(lines: &mut Lines) -> Result<()> {
    if !head(lines).iter().any(|line| begins_list(&line.text)) {
        return Ok(());
    }
    let (mut cutter, mut bytes) = (Cutter::default(), 0);
    while let Some(line) = lines.take()? {
        bytes += line.text.len() + 1;
        if bytes > limits::DOCUMENT_BYTES {
            return Err(limits::exceeded("the document", "256 MiB"));
        }
        if cutter.open.is_empty() && !begins_list(&line.text) {
            cutter.rows.push(line);
        } else {
            cutter.scan(&line)?;
        }
    }
    if let Some(unclosed) = cutter.open.last() {
        return Err(unclosed.content.error(0, "this list is never closed"));
    }
    cutter.rows.into_iter().rev().for_each(|row| lines.put_back(row));
    Ok(())
}

#[derive(Default)]
struct Cutter {
    open: Vec<List>,
    rows: Vec<Line>,
}

struct List {
    /// What stands in it outside any inner list.
    content: Line,
    strings: Vec<Line>,
    holds_lists: bool,
}

impl Cutter {
    fn scan(&mut self, line: &Line) -> Result<()> {
        let mut string: Option<(char, Line)> = None;
        let starting = |column| Line { number: line.number, text: String::new(), indent: column };
        for (column, (at, symbol)) in line.text.char_indices().enumerate() {
            match (&mut string, symbol) {
                (Some((quote, _)), _) if *quote == symbol => {
                    if let (Some(list), Some((_, text))) = (self.open.last_mut(), string.take()) {
                        list.strings.push(text);
                    }
                }
                (Some((_, text)), _) => text.text.push(symbol),
                (None, '"' | '\'') => string = Some((symbol, starting(column + 1))),
                (None, '/') if line.text[at..].starts_with("//") => break,
                (None, '#') if self.open.last().is_none_or(List::is_between_rows) => break,
                (None, _) if OPENERS.contains(&symbol) => {
                    if self.open.len() == limits::NESTING {
                        let error = limits::exceeded("the nesting", limits::NESTING);
                        return Err(error.at(line.place(at)));
                    }
                    let content = starting(column + 1);
                    self.open.push(List { content, strings: Vec::new(), holds_lists: false });
                    continue;
                }
                (None, _) if CLOSERS.contains(&symbol) => {
                    let list = self.open.pop();
                    self.close(list.ok_or_else(|| line.error(at, "this bracket closes no list"))?)?;
                    continue;
                }
                _ => {}
            }
            self.open.last_mut().iter_mut().for_each(|list| list.content.text.push(symbol));
        }
        self.open.last_mut().iter_mut().for_each(|list| list.content.text.push(' '));
        Ok(())
    }

    fn close(&mut self, mut list: List) -> Result<()> {
        let text = list.content.text.trim_end();
        let text = text.strip_suffix(',').unwrap_or(text);
        let row = Row::of(text);
        if list.holds_lists {
            // Words between the rows are a language's own, as in `new int[]{...}` or `vec![...]`.
            if let Some(stray) = row.filled().find(|word| word.text.parse::<i64>().is_ok()) {
                return Err(list.content.error(stray.offset, "this value stands outside any row"));
            }
            self.rows.push(Line { number: list.content.number, ..Line::default() });
        } else if list.strings.iter().any(|string| string.text.chars().nth(2).is_some()) {
            self.rows.append(&mut list.strings);
            self.rows.push(Line { number: list.content.number, ..Line::default() });
        } else if row.words.len() > usize::from(self.open.is_empty()) {
            let mut text = text.to_owned();
            for null in row.words.iter().filter(|word| is_null(word.text)) {
                let blank = format!("{:1$}", "0", null.text.len());
                text.replace_range(null.offset..null.offset + blank.len(), &blank);
            }
            self.rows.push(Line { text, ..list.content });
        } else {
            // An array's size or type, as in `int board[9][9]`.
            return Ok(());
        }
        self.open.last_mut().iter_mut().for_each(|outer| outer.holds_lists = true);
        Ok(())
    }
}

impl List {
    fn is_between_rows(&self) -> bool {
        self.holds_lists || !self.strings.is_empty() || self.content.is_blank()
    }
}
