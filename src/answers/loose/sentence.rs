//! What a line of prose states: that there is no solution, how many there are, how long a route is.

use std::borrow::Cow;

use super::phrases::{self, CLOCK, OF_SEARCH, SETTINGS, SOLUTIONS, Words};
use super::syntax::is_ruler;
use crate::puzzle::{Count, Form, Statement, Status};

/// A longer line is data, and no sentence.
const LONGEST: usize = 300;

/// A line in lower case, as its words, its numbers, and the signs `:` and `=`.
#[derive(Default)]
pub struct Sentence {
    /// The words, each with a space after it.
    text: String,
    /// Where each word begins.
    starts: Vec<usize>,
}

/// A line with its Chinese phrases in English.
pub fn translated(text: &str) -> Cow<'_, str> {
    if text.is_ascii() || text.len() > LONGEST {
        return text.into();
    }
    let (mut english, mut rest) = (String::new(), text);
    while let Some(symbol) = rest.chars().next() {
        let known = phrases::CHINESE.iter().find(|(phrase, _)| rest.starts_with(phrase));
        let (own, after) =
            rest.split_at(known.map_or(symbol.len_utf8(), |(phrase, _)| phrase.len()));
        match known {
            Some((_, words)) => english.extend([" ", words, " "]),
            None if symbol >= '\u{3040}' => english.extend([" ", own, " "]),
            None => english += own,
        }
        rest = after;
    }
    english.into()
}

impl Sentence {
    pub fn of(text: &str) -> Self {
        if text.is_empty() || text.len() > LONGEST {
            return Self::default();
        }
        let mut lower = translated(text).to_lowercase();
        if lower.contains("(s)") {
            lower = lower.replace("(s)", "s");
        }
        let (text, starts) = (String::with_capacity(lower.len() + 8), Vec::with_capacity(12));
        let mut sentence = Self { text, starts };
        let is_space =
            |it: char| it.is_whitespace() || matches!(it, '(' | ')' | '[' | ']' | '_' | '!' | '?');
        for piece in lower.split(is_space).flat_map(|it| it.split_inclusive([':', '='])) {
            let word = piece.trim_end_matches([':', '=']);
            sentence.push(word.trim_matches(['.', ',', ';', '*', '"', '\'']));
            sentence.push(&piece[word.len()..]);
        }
        sentence
    }

    fn push(&mut self, word: &str) {
        if !word.is_empty() {
            self.starts.push(self.text.len());
            self.text.extend([word, " "]);
        }
    }

    fn word(&self, at: usize) -> &str {
        let end = || self.starts.get(at + 1).unwrap_or(&self.text.len()) - 1;
        self.starts.get(at).map_or("", |&start| &self.text[start..end()])
    }

    fn words(&self) -> impl Iterator<Item = &str> {
        (0..self.starts.len()).map(|at| self.word(at))
    }

    /// The word that stands so far before the one at a place.
    fn before(&self, at: usize, back: usize) -> &str {
        at.checked_sub(back).map_or("", |at| self.word(at))
    }

    pub fn has(&self, any: Words) -> bool {
        self.words().any(|word| any.contains(&word))
    }

    /// The place of the first word with which one of these phrases begins.
    fn find(&self, phrases: Words) -> Option<usize> {
        self.starts.iter().position(|&start| {
            let rest = &self.text.as_bytes()[start..];
            phrases.iter().any(|it| it.as_bytes()[0] == rest[0] && rest.starts_with(it.as_bytes()))
        })
    }

    fn says(&self, phrases: Words) -> bool {
        self.find(phrases).is_some()
    }

    /// `form` is that of the answer, where it is known.
    pub fn statement(&self, form: Option<Form>) -> Option<Statement> {
        if form != Some(Form::Route) && self.says(&["there are no solutions"]) {
            return Some(Statement::Count(Count::new(0_u8, None)));
        } else if let Some(at) = self.denial() {
            return (!self.is_tally(at)).then_some(Statement::NoSolution);
        }
        let of_grids = || self.uniqueness().or_else(|| self.count(SOLUTIONS));
        match form {
            Some(Form::Route) => self.length(),
            Some(Form::Grids) => of_grids(),
            None => of_grids().or_else(|| self.length()),
            Some(Form::Moves) => self.count(&["moves", "steps"]),
            Some(Form::Numbers | Form::Amounts | Form::Items) => self.count(SOLUTIONS),
        }
    }

    /// The place of the words that say that there is no solution.
    pub fn denial(&self) -> Option<usize> {
        let is_bare = ["not possible ", "impossible "].contains(&&*self.text);
        let doubt =
            || self.find(phrases::DOUBTS).filter(|_| is_bare || self.says(phrases::SUBJECTS));
        let at = self.find(phrases::DENIALS).or_else(doubt)?;
        let is_failure =
            |word: &str| word.len() > 5 && word.ends_with("error") || word.contains("exception");
        let is_unsure = self.has(phrases::CONDITIONS) || self.has(&["or"]);
        (!is_unsure && !self.has(phrases::FAILURES) && !self.words().any(is_failure)).then_some(at)
    }

    /// Whether the denial at a place only sums up many puzzles or cells, as in `Unsolvable puzzles: 0`
    /// and `3 unreachable cells`.
    fn is_tally(&self, at: usize) -> bool {
        let is_number = |at: usize| number(self.word(at)).is_some();
        let is_value = |at: usize| {
            is_number(at)
                && [":", "="].contains(&self.before(at, 1))
                && !SETTINGS.contains(&self.before(at, 2))
        };
        let is_counted = |at: usize| {
            let lead = self.before(at, 1);
            let is_numbering = lead == "="
                || phrases::ORDINALS.contains(&lead)
                || phrases::SUBJECTS.contains(&lead);
            is_number(at) && !is_numbering && ![":", "queens"].contains(&self.word(at + 1))
        };
        (at..self.starts.len()).any(is_value) || (at.saturating_sub(3)..at).any(is_counted)
    }

    fn uniqueness(&self) -> Option<Statement> {
        let several = self.find(phrases::SEVERAL).or((self.text == "multiple ").then_some(0));
        let is_headed = self.text == "unique " || self.text.starts_with("unique solution ");
        let at = several.or(self.find(phrases::UNIQUE)).or(is_headed.then_some(0))?;
        if self.has(phrases::CONDITIONS) || self.is_tally(at) {
            return None;
        }
        // `Unique solution: false` says the opposite.
        Some(match several.is_some() != self.words().last().is_some_and(is_nothing) {
            true => Statement::Status(Status::Multiple),
            false => Statement::Count(Count::new(1_u8, None)),
        })
    }

    fn count(&self, nouns: Words) -> Option<Statement> {
        let is_total = self.has(&["count", "total"]);
        if !(is_total || self.has(nouns) || self.has(&["solution"])) || self.has(&["fundamental"]) {
            return None;
        }
        let mut label = self.words().filter(|word| word.starts_with(char::is_alphabetic));
        let is_bare = is_total && label.all(|word| phrases::TOTALS.contains(&word));
        let is_singular = |count: &Count| count.to_u128().is_some_and(|number| number < 2);
        let is_of_search = self.has(OF_SEARCH);
        let mut count = (self.number_before(nouns).filter(|_| is_of_search))
            .or_else(|| {
                self.last_number().filter(|_| !is_of_search && (is_bare || self.has(nouns)))
            })
            .or_else(|| self.number_before(nouns))
            .or_else(|| self.number_before(&["solution"]).filter(is_singular))
            .filter(|_| !is_of_search || self.has(&["found"]))?;
        if self.says(&["more than"]) {
            count.number += 1_u8;
        }
        count.or_more |= self.says(&["at least", "more than", "or more"]);
        let is_of_all = self.has(phrases::OF_ALL) || count.or_more;
        Some(if is_of_all { Statement::Count(count) } else { Statement::Found(count) })
    }

    /// Steps may be those of the search, unless the line speaks of a path.
    fn length(&self) -> Option<Statement> {
        let is_of_route = self.has(&["path", "route", "shortest"]);
        let nouns: Words = if is_of_route { &["moves", "steps", "cells"] } else { &["moves"] };
        if !(self.has(nouns) || self.has(&["length", "distance", "cost"])) || self.has(OF_SEARCH) {
            return None;
        }
        let is_cost = |last: &&str| last.contains('.') || self.has(&["cost"]) && !self.has(nouns);
        let last = self.words().last().filter(|last| !self.has(CLOCK) && is_cost(last));
        if let Some(cost) = last.and_then(|last| last.parse().ok()) {
            return Some(Statement::Cost(Some(cost)));
        }
        let number =
            self.number_before(nouns).or(self.last_number())?.to_u128()?.try_into().ok()?;
        Some(Statement::Length { number, may_be_cells: !self.has(&["moves"]) })
    }

    /// The number in `Solutions found: 92`, but not that in `Solutions for n = 8`.
    fn last_number(&self) -> Option<Count> {
        let last = self.starts.len().checked_sub(1)?;
        let is_setting =
            ["n", "k", "target", "sum", "size", "limit"].contains(&self.before(last, 2));
        let is_led = phrases::LEADS.contains(&self.before(last, 1));
        number(self.word(last)).filter(|_| is_led && !is_setting && !self.has(CLOCK))
    }

    /// The number in `92 distinct solutions`, but not that in `first 3 solutions`.
    fn number_before(&self, nouns: Words) -> Option<Count> {
        (0..self.starts.len()).find_map(|at| {
            let noun = self.words().skip(at + 1).find(|word| !phrases::QUALITIES.contains(word))?;
            let is_numbering = phrases::ORDINALS.contains(&self.before(at, 1))
                || self.before(at, 1) == "=" && self.before(at, 2).len() == 1;
            number(self.word(at)).filter(|_| nouns.contains(&noun) && !is_numbering)
        })
    }

    /// Whether it tells how long something took.
    pub fn is_timing(&self) -> bool {
        let is_digit = |symbol: char| symbol.is_ascii_digit();
        let has_unit = |(at, word): (usize, &str)| {
            let unit = word.trim_start_matches(|it| {
                is_digit(it) || ".,e-m".contains(it) && !word.ends_with("ms") || it == '.'
            });
            let unit = if unit.is_empty() { self.word(at + 1) } else { unit };
            word.starts_with(is_digit) && phrases::TIME_UNITS.contains(&unit)
        };
        let numbers = self.words().filter(|word| word.contains(is_digit)).count();
        (1..=3).contains(&numbers) && (self.has(CLOCK) || self.words().enumerate().any(has_unit))
    }
}

/// A whole number, perhaps as a word or with commas between its thousands.
fn number(word: &str) -> Option<Count> {
    if let Some(place) = phrases::NUMBERS.iter().position(|name| *name == word) {
        return Some(Count::new(place + 2, None));
    }
    let is_grouped = word.split(',').skip(1).all(|group| group.len() == 3);
    let is_number = word.starts_with(|it: char| it.is_ascii_digit()) && is_grouped;
    is_number.then(|| word.replace(',', "").parse().ok())?
}

pub fn is_null(word: &str) -> bool {
    phrases::NULLS.iter().any(|null| word.eq_ignore_ascii_case(null))
}

pub fn is_nothing(text: &str) -> bool {
    phrases::NOTHINGS.iter().any(|word| text.eq_ignore_ascii_case(word))
}

/// Whether a line is plainly written for people, and so is no row of items even where the puzzle's
/// items are not known: a ruler, or a capitalised time, heading or sentence.
pub fn is_remark(text: &str) -> bool {
    let text = text.trim();
    let is_capitalised = text.starts_with(|it: char| it.is_uppercase() || it >= '\u{3040}');
    let is_closed = text.ends_with([':', '.', '!', '：', '。', '！']) && !text.ends_with(" .");
    is_capitalised && (is_closed || Sentence::of(text).is_timing())
        || is_ruler(text) && !text.contains([' ', '>'])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sentence_states_a_count_only_if_it_counts_solutions() {
        let count = |text| match Sentence::of(text).statement(Some(Form::Numbers)) {
            Some(Statement::Count(count) | Statement::Found(count)) => count.to_string(),
            other => format!("{other:?}"),
        };
        for text in [
            "Found 92 solutions for n = 8",
            "Number of solutions for 8 queens: 92",
            "n=8: 92 distinct solutions in 0.01 s",
            "The 8-queens problem has 92 solutions.",
            "Total: 92",
            "solution_count = 92",
            "Found 92 solutions after 2057 nodes",
            "总共有:92 种解法",
            "一共有92种不同的摆法。",
            "解的个数：92",
            "方案数: 92",
        ] {
            assert_eq!(count(text), "92", "{text}");
        }
        assert_eq!(count("There are 14,200 solutions"), "14200");
        assert_eq!(count("There are three solutions"), "3");
        assert_eq!(count("more than 9 solutions"), "10+");
        for text in [
            "Solutions for n = 8",
            "The first 3 solutions:",
            "Solutions to the eight queens problem",
            "Total calls: 2057",
            "Number of queens: 8",
            "Time for all solutions: 3",
            "FileNotFoundError: the puzzle does not exist",
            "10 solved, 0 unsolvable",
            "Unsolvable puzzles: 0",
            "Puzzles with no solution: 0",
            "3 unreachable cells",
            "Invalid placements: 12",
            "总共判断了:60 次冲突",
            "第1个解：",
        ] {
            assert_eq!(count(text), "None", "{text}");
        }
        for text in [
            "无解",
            "此题没有解。",
            "Puzzle 3: no solution",
            "No solution for n = 3",
            "Grid 7 is unsolvable",
        ] {
            assert_eq!(count(text), "Some(NoSolution)", "{text}");
        }
    }
}
