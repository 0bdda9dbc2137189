//! What differs between two lists of solutions.

use std::borrow::Cow;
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
            Box::new(rows.iter().map(move |row| {
                let word = |&index: &u32| match words.get(index as usize) {
                    Some(word) => Cow::from(word.as_str()),
                    None => index.to_string().into(),
                };
                if row.is_empty() {
                    "{}".into()
                } else {
                    Vec::from_iter(row.iter().map(word)).join(" ")
                }
            }))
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
    let parts = [removed.worded("removed"), added.worded("added")];
    let parts = Vec::from_iter(parts.into_iter().flatten()).join(", ");
    // The order of Hanoi's moves is their meaning.
    let ignores_order = unordered && kind.map(Kind::form) != Some(Form::Moves);
    let mut finding = Finding::fail(if !parts.is_empty() {
        let [before, now] = hashes.map(|hashes| first + hashes.len());
        format!("{parts}: {before} before, {now} now")
    } else if ignores_order && total(was()) == total(is()) {
        return Finding::default();
    } else {
        format!("the same lines come in another order, from number {}", first + 1)
    });
    match (&old.shown, &new.shown) {
        (Shown::Sudokus(a), Shown::Sudokus(b)) if !unordered && a.len() == b.len() => {
            return finding.and(sudokus(&a[first], &b[first]));
        }
        (_, Shown::Rows(_, lines)) => finding.line = lines.iter().nth(first),
        _ => {}
    }
    finding.drawing.push(Drawing::Lines(if unordered {
        drawn('-', &removed.first).chain(drawn('+', &added.first)).collect()
    } else {
        let [was, is] = [was(), is()].map(|lines| Vec::from_iter(lines.skip(first).take(SEARCHED)));
        first_changes(&was, &is)
    }));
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

    fn worded(&self, verb: &str) -> Option<String> {
        let (lines, first) =
            (counted(self.count, "line"), if self.count > 1 { "first " } else { "" });
        self.first.first().map(|line| format!("{lines} {verb} ({first}{})", quoted(line)))
    }
}

fn first_changes(old: &[String], new: &[String]) -> Vec<String> {
    let mut lines = Vec::new();
    for change in capture_diff_slices(Algorithm::Myers, old, new) {
        let (tag, removed, added) = change.as_tag_tuple();
        // Near the end of the window, a line may only have been pushed out of it.
        if tag != DiffTag::Equal && removed.start.max(added.start) < SEARCHED / 2 {
            lines.extend(drawn('-', &old[removed]).chain(drawn('+', &new[added])));
        }
    }
    lines.truncate(SHOWN);
    lines
}

fn drawn(sign: char, lines: &[String]) -> impl Iterator<Item = String> {
    lines.iter().take(SHOWN / 2).map(move |line| format!("{sign} {line:.100}"))
}
