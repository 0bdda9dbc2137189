//! A line of coloured text for a terminal.

use std::io;

use crate::render::Out;

/// The code that colours text. Each colour is the nearest to the pictures' among the 256 that terminals have.
pub type Style = &'static str;
pub const PLAIN: Style = "\x1b[0m";
pub const CLUE: Style = "\x1b[0;1m";
pub const FOUND: Style = "\x1b[0;38;5;32m";
pub const DEAD_END: Style = "\x1b[0;38;5;136m";
pub const ENDPOINT: Style = "\x1b[0;1;38;5;166m";
pub const FAINT: Style = "\x1b[0;38;5;245m";

pub(super) struct Line {
    text: String,
    style: Style,
    colour: bool,
}

impl Line {
    pub fn new(colour: bool) -> Self {
        Self { text: String::new(), style: PLAIN, colour }
    }

    pub fn push(&mut self, style: Style, text: &str) {
        if self.colour && style != std::mem::replace(&mut self.style, style) {
            self.text += style;
        }
        self.text += text;
    }

    /// A cell of a sudoku. Among values that were found, a clue without colour stands in brackets.
    pub fn value(&mut self, value: u8, clue: u8, width: usize, is_among_found: bool) {
        let [open, close] = if is_among_found && !self.colour { ['[', ']'] } else { [' '; 2] };
        match (value, clue) {
            (0, _) => self.push(FAINT, &format!(" {:>width$} ", "·")),
            (_, 0) => self.push(FOUND, &format!(" {value:>width$} ")),
            _ => self.push(CLUE, &format!("{open}{value:>width$}{close}")),
        }
    }

    pub fn end(mut self, out: Out) -> io::Result<()> {
        self.push(PLAIN, "\n");
        out.write_all(self.text.as_bytes())
    }
}
