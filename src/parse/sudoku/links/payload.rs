//! The JSON in an f-puzzles link, which lz-string has packed as base 64.

use std::collections::VecDeque;

use super::url::percent_decoded;
use crate::puzzle::{Error, Result, limits};

/// The most characters that a payload may have, and that it may unpack to. Published puzzles unpack
/// to about ten thousand.
const MOST_PACKED: usize = 1 << 18;
const MOST_UNPACKED: usize = 1 << 21;

/// How many ways of putting back lost slashes are tried.
const MOST_REPAIRS: usize = 200;

/// The JSON of the payload that a text begins with, and any remark after it.
pub fn unpack(text: &str) -> Result<(String, String)> {
    if text.len() > MOST_PACKED {
        return Err(limits::exceeded("the link", "2^18 characters"));
    }
    let text = percent_decoded(text);
    // Passing through a form turns each `+` into a space.
    let is_packed = |byte: &u8| byte.is_ascii_alphanumeric() || b"+/ ".contains(byte);
    let packed = text[..text.bytes().take_while(is_packed).count()].replace(' ', "+");
    let (json, used) = match attempt(&packed)? {
        Ok(found) => found,
        Err(stop) => repaired(&packed, stop)?,
    };
    let after = text.get(used..).unwrap_or("");
    Ok((json, after.split_once(char::is_whitespace).map_or("", |(_, remark)| remark).to_owned()))
}

/// Some programs shorten a run of slashes. The payload is mended if exactly one way of undoing that
/// works. Only a slash before the place of the failure can be at fault, and the nearest is likeliest.
fn repaired(packed: &str, stop: usize) -> Result<(String, usize)> {
    let (mut found, mut tries) = (Vec::new(), 0);
    let mut failures = VecDeque::from([(packed.to_owned(), 0, stop)]);
    while let Some((text, from, stop)) = failures.pop_front().filter(|_| found.is_empty()) {
        let slashes = text.rmatch_indices('/').map(|(at, _)| at);
        let runs = slashes.filter(|&at| (from..stop).contains(&at) && !text[..at].ends_with('/'));
        for (at, lost) in runs.flat_map(|at| [(at, "/"), (at, "//")]).take(MOST_REPAIRS - tries) {
            tries += 1;
            let longer = [&text[..at], lost, &text[at..]].concat();
            match attempt(&longer)? {
                Ok((json, used)) => found.push((json, used + packed.len() - longer.len())),
                Err(later) if later > stop + 8 => failures.push_back((longer, at + 1, later)),
                Err(_) => {}
            }
        }
    }
    found.pop().filter(|_| found.is_empty()).ok_or_else(|| {
        Error::malformed("this f-puzzles link is damaged or cut short")
            .with_hint("copy the whole link again, on one line")
    })
}

/// The JSON and the number of characters that held it, or else the character at which it failed.
fn attempt(packed: &str) -> Result<Result<(String, usize), usize>> {
    let mut bits = Bits { packed: packed.as_bytes(), read: 0 };
    let units = bits.unpacked().unwrap_or_default();
    if units.len() > MOST_UNPACKED {
        return Err(limits::exceeded("what the link unpacks to", "2^21 characters"));
    }
    let (json, used) = (String::from_utf16_lossy(&units), bits.read.div_ceil(6));
    let is_json = serde_json::from_str::<serde::de::IgnoredAny>(&json).is_ok();
    Ok(if is_json { Ok((json, used)) } else { Err(used) })
}

struct Bits<'a> {
    packed: &'a [u8],
    read: usize,
}

impl Bits<'_> {
    fn number(&mut self, width: u32) -> Option<usize> {
        (0..width).try_fold(0, |number, place| {
            let digit = match *self.packed.get(self.read / 6)? {
                letter @ b'A'..=b'Z' => letter - b'A',
                letter @ b'a'..=b'z' => letter - b'a' + 26,
                digit @ b'0'..=b'9' => digit - b'0' + 52,
                sign => 62 + u8::from(sign == b'/'),
            };
            let bit = usize::from(digit >> (5 - self.read % 6) & 1);
            self.read += 1;
            Some(number | bit << place)
        })
    }

    /// The text in UTF-16, to its end or until it passes the limit. The library that packs links
    /// could unpack them too, but it has no limit, and does not tell where a link ends or fails.
    fn unpacked(&mut self) -> Option<Vec<u16>> {
        // A phrase is a range of the text. The first three codes mean a byte, a unit and the end.
        let (mut text, mut phrases, mut last_start) = (Vec::new(), vec![0..0; 3], None);
        while text.len() <= MOST_UNPACKED {
            let start = text.len();
            match self.number(phrases.len().ilog2() + 1)? {
                code @ (0 | 1) => {
                    text.push(self.number(8 << code)? as u16);
                    phrases.push(start..start + 1);
                }
                2 => break,
                code if code == phrases.len() => {
                    text.extend_from_within(last_start?..);
                    text.push(text[start]);
                }
                code => text.extend_from_within(phrases.get(code)?.clone()),
            }
            phrases.extend(last_start.replace(start).map(|last| last..start + 1));
        }
        Some(text)
    }
}
