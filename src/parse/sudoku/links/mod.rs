//! Files with a link or a killer string on each line. Nothing is ever fetched.

mod classic;
mod killer;
mod payload;
pub(super) mod url;

use super::{fpuzzles, heading, line, record_of};
use crate::parse::spec::{Stated, Statements};
use crate::parse::{Likeness, Line, Lines, Parsed, ReadOptions, json, tokens};
use crate::puzzle::{Detail, Error, Record, Result};
use url::Url;

/// How every payload of f-puzzles begins: this is `{"` once it is packed.
const PAYLOAD: &str = "N4I";

/// The lines that are looked at to recognise a file.
const HEAD: usize = 64;

/// The notation of one line.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sort {
    Fpuzzles,
    JSudoku,
    Killer,
    /// Any other link, whether or not it holds a puzzle.
    Link,
}

fn sort_of(word: &str) -> Option<Sort> {
    if word.starts_with(PAYLOAD) && word.len() > 16 && !killer::is_arrows(word) {
        Some(Sort::Fpuzzles)
    } else if let Some(url) = Url::of(word) {
        Some(if url.payload().is_some() { Sort::Fpuzzles } else { Sort::Link })
    } else if killer::is_jsudoku(word) {
        Some(Sort::JSudoku)
    } else {
        killer::is_arrows(word).then_some(Sort::Killer)
    }
}

/// The title before a line's puzzle, the puzzle's notation, and the text from the puzzle on.
fn split(line: &str) -> Option<(&str, Sort, &str)> {
    let in_markdown = line.strip_prefix('[').and_then(|line| line.split_once("]("));
    if let Some((title, rest)) = in_markdown {
        return Some((title, sort_of(first_word(rest).0)?, rest));
    }
    line.split_whitespace().take(HEAD).find_map(|word| {
        let (title, rest) = line.split_at(nom::Offset::offset(line, word));
        let opening = if word.contains('/') { &['<', '(', '"', '\''][..] } else { &['"'] };
        let rest = rest.trim_start_matches(opening);
        let sort = sort_of(first_word(rest).0)?;
        let title = title.trim().trim_end_matches([':', '-', ' ']);
        (title.is_empty() || is_title(title)).then_some((title, sort, rest))
    })
}

/// The first word without any quote that closes it, and what follows.
fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    let closing = if word.contains('/') { &['>', ')', '"', '\''][..] } else { &['"'] };
    (word.trim_end_matches(closing), rest)
}

/// Whether a text is neither a comment nor a key, and too ordinary to be a damaged puzzle.
fn is_title(text: &str) -> bool {
    !is_comment(text)
        && !text.contains(['=', '<', '^', '{', '|'])
        && text.split_whitespace().all(|word| word.len() < 30 && !word.contains("://"))
        && !line::might_be_whole(text)
}

fn is_comment(line: &str) -> bool {
    line.starts_with('#') || line.starts_with("//")
}

fn is_remark(line: &str) -> bool {
    line.is_empty() || is_comment(line) || is_title(line) && line.contains(char::is_alphabetic)
}

/// The notation of the first puzzle, if only remarks stand above it.
fn first_sort(lines: &mut Lines) -> Option<Sort> {
    let mut first = None;
    for at in 0..HEAD {
        let Some(text) = lines.peek(at).map(|line| line.text.trim()) else { break };
        match split(text) {
            // A link may only say where the grid below it comes from.
            Some((_, Sort::Link, rest)) if !first_word(rest).1.split(' ').any(line::is_whole) => {
                first = Some(Sort::Link);
            }
            Some((_, Sort::Link, _)) => return None,
            Some((_, sort, _)) => return first.or(Some(sort)),
            None if is_remark(text) && (first.is_none() || is_prose(text)) => {}
            None => return None,
        }
    }
    first
}

/// Whether a remark cannot be a row of a grid, as `#..#` and `ABCD` can.
fn is_prose(line: &str) -> bool {
    let are_words = line.contains(' ') && line.contains(char::is_lowercase);
    line.is_empty() || are_words && tokens::has_word(line, |_| false)
}

pub fn recognise_fpuzzles(lines: &mut Lines, _: &ReadOptions) -> Likeness {
    Likeness::sure_if(first_sort(lines) == Some(Sort::Fpuzzles))
}

pub fn recognise_jsudoku(lines: &mut Lines, _: &ReadOptions) -> Likeness {
    Likeness::sure_if(first_sort(lines) == Some(Sort::JSudoku))
}

pub fn recognise_killer(lines: &mut Lines, _: &ReadOptions) -> Likeness {
    Likeness::sure_if(first_sort(lines) == Some(Sort::Killer))
}

pub fn recognise_link(lines: &mut Lines, _: &ReadOptions) -> Likeness {
    Likeness::sure_if(first_sort(lines) == Some(Sort::Link))
}

/// Reads every notation, so that a file may mix them.
pub fn read<'a>(mut lines: Lines<'a>, options: &ReadOptions) -> Statements<'a> {
    let is_json =
        |line: &Line| line.text.trim_start().starts_with(['{', '[']) && split(&line.text).is_none();
    if lines.peek_content().is_some_and(is_json) {
        return json::read(lines, options);
    }
    let options = options.clone();
    let records = heading::one_on_each_line(
        lines,
        |text| split(text).is_none() && is_remark(text),
        |text| split(text).is_some(),
        move |line, warnings| puzzle(line, &options, warnings),
    );
    Box::new(records.map(Stated::Ready))
}

fn puzzle(line: &Line, options: &ReadOptions, warnings: &mut Vec<Parsed>) -> Result<Record> {
    let text = line.text.trim();
    let mut of_json = |json: &str| {
        let read = fpuzzles::read(json, line.place(0), options)?;
        warnings.extend(read.warning.map(Parsed::Warning));
        Ok(read.record)
    };
    if text.starts_with('{') {
        return of_json(text);
    }
    let (title, sort, rest) = match split(text) {
        Some(found) => found,
        None if text.len() == 81 => ("", Sort::Killer, text),
        None => return Err(Error::malformed("this line is neither a link nor a killer string")),
    };
    let (word, after) = first_word(rest);
    let of_grid = |grid| record_of(grid, line.place(0));
    let (mut record, remark) = match (sort, Url::of(word)) {
        (Sort::Link, Some(url)) => (classic::read(&url, line.place(0), options)?, after.to_owned()),
        (Sort::JSudoku, _) => (of_grid(killer::jsudoku(word, options)?), after.to_owned()),
        (Sort::Killer, _) => (of_grid(killer::arrows(word, options)?), after.to_owned()),
        (Sort::Fpuzzles | Sort::Link, url) => {
            let start = url.and_then(|url| url.payload()).unwrap_or(word);
            let (json, remark) = payload::unpack(&rest[nom::Offset::offset(rest, start)..])?;
            (of_json(&json)?, remark)
        }
    };
    if remark.split_whitespace().any(|word| sort_of(word).is_some_and(|it| it != Sort::Link)) {
        let error = Error::malformed("this line has two puzzles");
        return Err(error.with_hint("give each its own line"));
    }
    let detail =
        if record.details.contains_key(&Detail::Name) { Detail::Comment } else { Detail::Name };
    detail.add(&mut record.details, title);
    Detail::Comment.add(&mut record.details, remark.trim_start_matches([' ', '\t', '#']));
    Ok(record)
}
