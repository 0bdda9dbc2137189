//! A line of coloured text for a terminal.

use std::io;

use crate::render::Out;

/// How text is coloured. Each colour is the nearest to the pictures' among the 256 that terminals have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    Plain,
    Clue,
    Found,
    DeadEnd,
    Endpoint,
    Faint,
}

pub(super) struct Line {
    text: String,
    style: Style,
    colour: bool,
}

impl Line {
    pub fn new(colour: bool) -> Self {
        Self { text: String::new(), style: Style::Plain, colour }
    }

    pub fn push(&mut self, style: Style, text: &str) {
        if self.colour && style != std::mem::replace(&mut self.style, style) {
            self.text += match style {
                Style::Plain => "\x1b[0m",
                Style::Clue => "\x1b[0;1m",
                Style::Found => "\x1b[0;38;5;32m",
                Style::DeadEnd => "\x1b[0;38;5;136m",
                Style::Endpoint => "\x1b[0;1;38;5;166m",
                Style::Faint => "\x1b[0;38;5;245m",
            };
        }
        self.text += text;
    }

    /// A cell of a sudoku. Among values that were found, a clue without colour stands in brackets.
    pub fn value(&mut self, value: u8, clue: u8, width: usize, is_among_found: bool) {
        match (value, clue) {
            (0, _) => self.push(Style::Faint, &format!(" {:>width$} ", "·")),
            (_, 0) => self.push(Style::Found, &format!(" {value:>width$} ")),
            _ if is_among_found && !self.colour => {
                self.push(Style::Clue, &format!("[{value:>width$}]"))
            }
            _ => self.push(Style::Clue, &format!(" {value:>width$} ")),
        }
    }

    pub fn end(mut self, out: Out) -> io::Result<()> {
        self.push(Style::Plain, "\n");
        out.write_all(self.text.as_bytes())
    }
}
