//! Numbered lines of text, with any line ending, that can be looked at before they are taken.

use std::collections::VecDeque;
use std::io::{self, Read};

use super::encoding::Undecoded;
use super::passed_over::SkippedLines;
use super::pattern::Pattern;
use crate::puzzle::{Error, Place, Result, Setting, limits};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line {
    pub number: u64,
    pub text: String,
    /// Characters before the text on its line, when it is one row cut out of a nested list.
    pub indent: usize,
}

impl Line {
    pub fn place(&self, offset: usize) -> Place {
        let place = Place::new(self.number, &self.text, offset);
        Place { column: place.column + self.indent, ..place }
    }

    pub fn error(&self, offset: usize, cause: impl Into<String>) -> Error {
        Error::malformed(cause).at(self.place(offset))
    }

    pub fn is_blank(&self) -> bool {
        self.text.trim_start().is_empty()
    }

    /// The number of characters, without trailing spaces.
    pub fn width(&self) -> usize {
        self.text.trim_end().chars().count()
    }
}

/// Finds places in a document, in time that grows only with the distance from the last one.
pub struct Places<'a> {
    text: &'a str,
    offset: usize,
    line: u64,
    column: usize,
}

impl<'a> Places<'a> {
    pub fn new(text: &'a str, first_line: u64) -> Self {
        Self { text, offset: 0, line: first_line, column: 1 }
    }

    /// The place of a part of the document.
    pub fn of(&mut self, part: &str) -> Place {
        self.at(self.offset_of(part))
    }

    pub fn offset_of(&self, part: &str) -> usize {
        nom::Offset::offset(self.text, part)
    }

    pub fn at(&mut self, offset: usize) -> Place {
        let text = self.text;
        let near = |at: usize| (0..=at.min(text.len())).rfind(|&it| text.is_char_boundary(it));
        let [from, offset, to] =
            [offset.saturating_sub(400), offset, offset + 400].map(|at| near(at).unwrap_or(0));
        let back = text.get(offset..self.offset).unwrap_or("");
        if back.contains('\n') {
            self.line -= back.matches('\n').count() as u64;
            (self.offset, self.column) = (text[..offset].rfind('\n').map_or(0, |at| at + 1), 1);
        } else if !back.is_empty() {
            (self.offset, self.column) = (offset, self.column - back.chars().count());
        }
        for symbol in self.text[self.offset..offset].chars() {
            self.column = if symbol == '\n' { 1 } else { self.column + 1 };
            self.line += u64::from(symbol == '\n');
        }
        self.offset = offset;
        let before = text[from..offset].rsplit('\n').next().unwrap_or("");
        let after = text[offset..to].split('\n').next().unwrap_or("");
        let place = Place::new(self.line, &[before, after].concat(), before.len());
        Place { column: self.column, ..place }
    }
}

/// Sees each line before the reader does, may change it, and says whether it is kept.
type Sieve<'a> = Box<dyn FnMut(&mut Line) -> bool + 'a>;

#[derive(Default)]
pub struct Lines<'a> {
    source: Option<Box<dyn Read + 'a>>,
    buffer: Vec<u8>,
    /// The part of the buffer that has been filled and not yet taken.
    start: usize,
    end: usize,
    /// A `\n` that comes next belongs to the line before.
    after_return: bool,
    /// The number of the last line that left the buffer.
    number: u64,
    ahead: VecDeque<Line>,
    /// A failure that was met while looking ahead.
    failure: Option<Error>,
    sieves: Vec<Sieve<'a>>,
    pub skipped: SkippedLines,
    pub undecoded: Undecoded,
    /// Whether a decoder comes first, which has put U+FFFD in the place of bytes that it could not read.
    pub(super) is_transcoded: bool,
}

impl<'a> Lines<'a> {
    const FIRST_READ: usize = 8 << 10;
    const FULL_READ: usize = 256 << 10;

    pub fn new(source: impl Read + 'a) -> Self {
        Self { source: Some(Box::new(source)), ..Self::default() }
    }

    pub fn of_lines(lines: Vec<Line>) -> Self {
        Self { ahead: lines.into(), ..Self::default() }
    }

    /// The lines of a text that begins on line `first` of its file.
    pub fn of_text(text: String, first: u64) -> Self {
        let (end, number) = (text.len(), first.saturating_sub(1));
        Self { buffer: text.into_bytes(), end, number, ..Self::default() }
    }

    /// The same lines, without those that match a pattern.
    pub fn ignoring(mut self, patterns: &[Pattern]) -> Self {
        patterns.iter().cloned().for_each(|it| self.sift(move |line| !it.matches(&line.text)));
        self
    }

    /// The next line. After a failure there are no more.
    pub fn take(&mut self) -> Result<Option<Line>> {
        self.peek(0);
        match self.ahead.pop_front() {
            None => self.failure.take().map_or(Ok(None), Err),
            line => Ok(line),
        }
    }

    /// The line that comes after `skip` others.
    pub fn peek(&mut self, skip: usize) -> Option<&Line> {
        while self.ahead.len() <= skip {
            match self.split_off_line() {
                Ok(line) => {
                    let mut line = line?;
                    if self.sieves.iter_mut().all(|sieve| sieve(&mut line)) {
                        self.ahead.push_back(line);
                    }
                }
                Err(error) => {
                    (self.source, self.start) = (None, self.end);
                    self.failure = Some(error.at(Place::new(self.number + 1, "", 0)));
                }
            }
        }
        self.ahead.get(skip)
    }

    /// The first line that is not blank, unless it is far away.
    pub fn peek_content(&mut self) -> Option<&Line> {
        let skip = (0..200).find(|&skip| self.peek(skip).is_none_or(|line| !line.is_blank()))?;
        self.peek(skip)
    }

    pub fn sift(&mut self, mut sieve: impl FnMut(&mut Line) -> bool + 'a) {
        self.ahead.retain_mut(&mut sieve);
        self.sieves.push(Box::new(sieve));
    }

    pub fn put_back(&mut self, line: Line) {
        self.ahead.push_front(line);
    }

    /// The failure that ended the lines looked at so far.
    pub fn failure(&self) -> Option<&Error> {
        self.failure.as_ref()
    }

    /// Whether taking a line would have to wait for the source.
    pub fn would_wait(&self) -> bool {
        let unread = &self.buffer[self.start..self.end];
        let unread = unread.strip_prefix(b"\n").filter(|_| self.after_return).unwrap_or(unread);
        self.source.is_some()
            && self.ahead.is_empty()
            && memchr::memchr2(b'\n', b'\r', unread).is_none()
    }

    /// Offers the lines at hand that are `WIDTH` bytes long, without a copy, until one is refused.
    pub fn take_while_wide<const WIDTH: usize>(
        &mut self,
        mut accept: impl FnMut(&[u8; WIDTH], u64) -> bool,
    ) {
        while self.ahead.is_empty() && self.sieves.is_empty() {
            self.finish_line_ending();
            match self.buffer[self.start..self.end].split_first_chunk() {
                Some((text, &[ending @ (b'\n' | b'\r'), ..])) if accept(text, self.number + 1) => {
                    self.after_return = ending == b'\r';
                    self.number += 1;
                    self.start += WIDTH + 1;
                }
                _ => break,
            }
        }
    }

    /// Offers the bytes at hand, with the number of their first line, until they are refused. `accept`
    /// gives the bytes and the whole lines that it has taken.
    pub fn take_raw(&mut self, mut accept: impl FnMut(&[u8], u64) -> Option<(usize, u64)>) {
        self.finish_line_ending();
        let mut backwards = self.ahead.iter().rev().zip(0..);
        let is_unchanged =
            backwards.all(|(it, back)| it.indent == 0 && it.number + back == self.number);
        if self.after_return || !self.sieves.is_empty() || !is_unchanged || self.source.is_none() {
            return;
        }
        // The lines that have been looked at go back into the buffer.
        self.number -= self.ahead.len() as u64;
        let seen: Vec<_> =
            self.ahead.drain(..).flat_map(|line| (line.text + "\n").into_bytes()).collect();
        let (from, size) = (self.start.saturating_sub(seen.len()), seen.len());
        self.buffer.splice(from..self.start, seen);
        (self.start, self.end) = (from, self.end + size - (self.start - from));
        while let Some((bytes, lines)) = accept(&self.buffer[self.start..self.end], self.number + 1)
        {
            (self.start, self.number) = (self.start + bytes, self.number + lines);
        }
    }

    /// All that is left, with `\n` after each line.
    pub fn document(&mut self) -> Result<String> {
        let mut document = String::new();
        while let Some(line) = self.take()? {
            if document.len() + line.text.len() > limits::DOCUMENT_BYTES {
                return Err(limits::exceeded("the document", "256 MiB"));
            }
            document.extend([&line.text, "\n"]);
        }
        Ok(document)
    }

    /// The next line that is not blank.
    pub fn take_content(&mut self) -> Result<Option<Line>> {
        loop {
            match self.take()? {
                Some(line) if line.is_blank() => {}
                other => return Ok(other),
            }
        }
    }

    /// All that is left, for the readers of mazes. `keep` stores a line as it likes, and gives its size.
    pub fn collect<T>(
        &mut self,
        mut keep: impl FnMut(Line, &mut Vec<T>) -> usize,
    ) -> Result<Vec<T>> {
        let (mut kept, mut lines, mut bytes, mut after_empty) = (Vec::new(), 0, 0, false);
        while let Some(line) = self.take()? {
            // A second empty line says no more than the first.
            if std::mem::replace(&mut after_empty, line.text.is_empty()) && after_empty {
                continue;
            }
            (lines, bytes) = (lines + 1, bytes + keep(line, &mut kept));
            if lines > limits::MAZE_LINES || bytes > limits::MAZE_BYTES {
                return Err(limits::exceeded("the text", "2^28 cells, 2^24 lines or 1 GiB"));
            } else if kept.len() > limits::LOOSE_LINES {
                let most = "2^22 lines that are not like their neighbours";
                return Err(limits::exceeded("the text", most));
            }
        }
        Ok(kept)
    }

    pub fn rest(&mut self) -> Result<Vec<Line>> {
        self.collect(|line, kept| {
            let size = line.text.len();
            kept.push(line);
            size
        })
    }

    fn finish_line_ending(&mut self) {
        if self.start < self.end && std::mem::take(&mut self.after_return) {
            self.start += usize::from(self.buffer[self.start] == b'\n');
        }
    }

    fn split_off_line(&mut self) -> Result<Option<Line>> {
        let mut searched = 0;
        let length = loop {
            self.finish_line_ending();
            let unread = &self.buffer[self.start..self.end];
            if let Some(at) = memchr::memchr3(b'\n', b'\r', 0, &unread[searched..]) {
                break searched + at;
            }
            searched = unread.len();
            if searched > limits::LINE_BYTES {
                return Err(unreadable(limits::exceeded("the line", "128 MiB").message()));
            } else if !self.fill()? {
                break searched;
            }
        };
        let (text, ending) = self.buffer[self.start..self.end].split_at(length);
        match ending.first() {
            // DOS editors end a file with Ctrl-Z.
            None if text.is_empty() || text == b"\x1a" => return Ok(None),
            Some(0) => {
                let error = unreadable("a NUL byte: this is not UTF-8 or marked UTF-16 text");
                let hint = "if it is UTF-16 without a byte order mark, give {} utf-16le";
                return Err(error.advising(hint, &[Setting::Encoding]));
            }
            ending => self.after_return = ending == Some(&b'\r'),
        }
        // Valid text, the usual case, is checked far faster than it is repaired.
        let valid = str::from_utf8(text);
        let text = valid.map_or_else(|_| String::from_utf8_lossy(text), Into::into);
        let line = Line { number: self.number + 1, text: text.into_owned(), indent: 0 };
        if (valid.is_err() || self.is_transcoded)
            && let Some(offset) = line.text.find(Undecoded::MARK)
        {
            self.undecoded.note(|| line.place(offset));
        }
        self.number += 1;
        self.start = self.end.min(self.start + length + 1);
        Ok(Some(line))
    }

    /// Reads once more, and says whether anything came.
    fn fill(&mut self) -> Result<bool> {
        let Some(source) = &mut self.source else { return Ok(false) };
        let was_full = self.end == self.buffer.len();
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        if was_full && self.buffer.len() < self.end + Self::FULL_READ / 2 {
            let more = self.buffer.len().clamp(Self::FIRST_READ, Self::FULL_READ);
            self.buffer.resize(self.buffer.len() + more, 0);
        }
        let read = loop {
            match source.read(&mut self.buffer[self.end..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => break result?,
            }
        };
        self.end += read;
        if read == 0 {
            self.source = None;
        }
        Ok(read > 0)
    }
}

/// A failure after which the rest of the input is lost, as after a failed read.
pub fn unreadable(cause: &str) -> Error {
    io::Error::new(io::ErrorKind::InvalidData, cause).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_ending_may_be_split_between_two_reads() {
        let mut lines = Lines::new(b"a\r".chain(&b"\nb\rc\n\nd"[..]));
        let texts: Vec<_> = lines.rest().unwrap().into_iter().map(|line| line.text).collect();
        assert_eq!(texts, ["a", "b", "c", "", "d"]);
    }

    #[test]
    fn a_place_is_the_same_from_wherever_it_is_reached() {
        let text = "aé b\n\ncdé f";
        for (from, to) in (0..14).flat_map(|from| (0..14).map(move |to| (from, to))) {
            let mut places = Places::new(text, 3);
            places.at(from);
            assert_eq!(places.at(to), Places::new(text, 3).at(to));
        }
    }

    #[test]
    fn a_failure_met_while_looking_ahead_comes_in_its_turn() {
        let mut lines = Lines::new(&b"a\nb\0"[..]);
        assert_eq!(lines.peek(5), None);
        assert_eq!(lines.take().unwrap().unwrap().text, "a");
        assert_eq!(lines.take().unwrap_err().line(), Some(2));
        assert_eq!(lines.take(), Ok(None));
    }
}
