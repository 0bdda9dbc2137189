//! What differs between two lists of solutions.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::drawing::Drawing;
use super::finding::Finding;
use super::puzzles::sudokus;
use crate::puzzle::wording::{counted, quoted};
use crate::puzzle::{Claim, Decimal, Form, Item, Kind, Shown, Vocabulary};

/// The lines that a drawing shows, and those among which the first changes are looked for.
const SHOWN: usize = 10;
const SEARCHED: usize = 200;

/// Each row as text, made when it is asked for. The zeros that end a sum's decimals are no part of
/// its content.
fn lines(claim: &Claim, is_sum: bool) -> Box<dyn Iterator<Item = String> + '_> {
    let word = |item: &Item| match item.text().parse::<Decimal>() {
        Ok(number) if is_sum => number.reduced().to_string(),
        _ => item.to_string(),
    };
    match &claim.shown {
        Shown::Sudokus(grids) => Box::new(grids.iter().map(|grid| grid.line())),
        Shown::Rows(rows, _) => {
            let words: Vec<_> = match &rows.vocabulary {
                Vocabulary::Listed(items) => items.iter().map(word).collect(),
                Vocabulary::Counting => Vec::new(),
            };
            let line = move |row: &[u32]| {
                let mut text = String::new();
                for &index in row {
                    text += if text.is_empty() { "" } else { " " };
                    match words.get(index as usize) {
                        Some(word) => text += word,
                        None => text += &index.to_string(),
                    }
                }
                text
            };
            Box::new(
                rows.iter().map(move |row| if row.is_empty() { "{}".into() } else { line(&row) }),
            )
        }
        _ => Box::new(std::iter::empty()),
    }
}

pub fn differences(old: &Claim, new: &Claim, unordered: bool) -> Finding {
    if let (Shown::Rows(was, _), Shown::Rows(is, _)) = (&old.shown, &new.shown)
        && was == is
    {
        return Finding::default();
    }
    let kind = old.kind.or(new.kind);
    let is_sum = kind.map(Kind::form) == Some(Form::Amounts);
    let (was, is) = (|| lines(old, is_sum), || lines(new, is_sum));
    let mut pairs = was().map(Some).chain([None]).zip(is().map(Some).chain([None]));
    let Some(first) = pairs.position(|(was, is)| was != is) else { return Finding::default() };
    let hashes = [was(), is()].map(|lines| {
        let mut hashes = Vec::from_iter(lines.skip(first).map(|line| hash(&line, 0)));
        hashes.sort_unstable();
        hashes
    });
    let removed = Beyond::of(was().skip(first), &hashes[0], &hashes[1]);
    let added = Beyond::of(is().skip(first), &hashes[1], &hashes[0]);
    // A second hash of all the lines leaves no room for a pass by a collision of the first.
    let total = |lines: Box<dyn Iterator<Item = String> + '_>| {
        lines.fold(0, |all, it| hash(&it, 1).wrapping_add(all))
    };
    let mut finding = match (removed.first.first(), added.first.first()) {
        // The order of Hanoi's moves is their meaning.
        (None, None)
            if unordered
                && kind.map(Kind::form) != Some(Form::Moves)
                && total(was()) == total(is()) =>
        {
            return Finding::default();
        }
        (None, None) => Finding::fail(format!(
            "the same lines come in another order, from number {}",
            first + 1
        )),
        (gone, come) => {
            let part = |number: usize, verb, example: Option<&String>| {
                let first = if number > 1 { "first " } else { "" };
                example.map(|line| {
                    format!("{} {verb} ({first}{})", counted(number, "line"), quoted(line))
                })
            };
            let parts = [part(removed.count, "removed", gone), part(added.count, "added", come)];
            let parts: Vec<_> = parts.into_iter().flatten().collect();
            Finding::fail(format!(
                "{}: {} before, {} now",
                parts.join(", "),
                first + hashes[0].len(),
                first + hashes[1].len()
            ))
        }
    };
    match (&old.shown, &new.shown) {
        (Shown::Sudokus(a), Shown::Sudokus(b)) if !unordered && a.len() == b.len() => {
            return finding.and(sudokus(&a[first], &b[first]));
        }
        (_, Shown::Rows(_, lines)) => finding.line = lines.iter().nth(first),
        _ => {}
    }
    finding.drawing = if unordered {
        let signed =
            |sign, lines: &[String]| Vec::from_iter(lines.iter().map(|it| drawn(sign, it)));
        [signed('-', &removed.first), signed('+', &added.first)].concat()
    } else {
        let [was, is] = [was(), is()].map(|lines| Vec::from_iter(lines.skip(first).take(SEARCHED)));
        first_changes(&was, &is)
    };
    finding
}

fn hash(line: &str, seed: u8) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one((seed, line))
}

/// The lines of one list that the other lacks, or has less often.
struct Beyond {
    count: usize,
    first: Vec<String>,
}

impl Beyond {
    /// Both lists are given as the sorted hashes of their lines, since they may have millions.
    fn of(lines: impl Iterator<Item = String>, own: &[u64], other: &[u64]) -> Self {
        let mut other = other.iter().peekable();
        let is_beyond = |hash: &&u64| {
            while other.next_if(|next| next < hash).is_some() {}
            other.next_if_eq(hash).is_none()
        };
        let beyond: Vec<_> = own.iter().filter(is_beyond).copied().collect();
        let lines = lines.filter(|line| beyond.binary_search(&hash(line, 0)).is_ok());
        Self { count: beyond.len(), first: lines.take(beyond.len().min(SHOWN / 2)).collect() }
    }
}

fn first_changes(old: &[String], new: &[String]) -> Vec<Drawing> {
    let mut lines = Vec::new();
    for change in capture_diff_slices(Algorithm::Myers, old, new) {
        let (tag, removed, added) = change.as_tag_tuple();
        // Near the end of the window, a line may only have been pushed out of it.
        if tag != DiffTag::Equal && removed.start.max(added.start) < SEARCHED / 2 {
            lines.extend(old[removed].iter().take(SHOWN / 2).map(|line| drawn('-', line)));
            lines.extend(new[added].iter().take(SHOWN / 2).map(|line| drawn('+', line)));
        }
    }
    lines.truncate(SHOWN);
    lines
}

fn drawn(sign: char, line: &str) -> Drawing {
    Drawing::Line(format!("{sign} {}", line.chars().take(100).collect::<String>()))
}
