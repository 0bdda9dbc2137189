//! What the words of a line are, given what is known of a list's items.

use std::borrow::Cow;

use super::phrases::ANSWERS;
use super::sentence::{Sentence, is_remark};
use super::syntax::{Brackets, Values, is_number, labelled, unwrapped, values};
use crate::answers::exact;
use crate::answers::frame::Frame;
use crate::parse::tokens;
use crate::puzzle::{Decimal, Form, Kind, Shown, Spec, Status, Vocabulary};

pub struct Items<'a> {
    pub frame: &'a Frame<'a>,
    pub form: Form,
    /// The texts of the puzzle's items, or else of the known answer's, sorted.
    pub names: Vec<String>,
    /// How many items a row has, if all have as many.
    width: Option<usize>,
    /// The keys of the puzzle, where it is known.
    pub spec: Spec,
}

impl<'a> Items<'a> {
    pub fn of(frame: &'a Frame) -> Self {
        let (mut spec, mut width) = (Spec::default(), None);
        let vocabulary = match (frame.puzzle, frame.known.map(|known| &known.shown)) {
            (Some(puzzle), _) => {
                puzzle.model().state(&mut spec);
                width = spec.k.map(|k| k as usize).or(spec.items.as_ref().map(Vec::len));
                puzzle.vocabulary()
            }
            (None, Some(Shown::Rows(rows, _))) => {
                let mut widths = rows.iter().map(|row| row.len());
                width = widths.next().filter(|&first| widths.all(|it| it == first));
                rows.vocabulary.clone()
            }
            _ => Vocabulary::default(),
        };
        let mut names: Vec<_> = match vocabulary {
            Vocabulary::Listed(items) => items.iter().map(|it| it.text().into_owned()).collect(),
            _ => Vec::new(),
        };
        names.sort_unstable();
        names.dedup();
        Self { frame, form: frame.kind.map_or(Form::Items, Kind::form), names, width, spec }
    }

    /// Whether a line is a row of words of which one is new, however much it looks like prose.
    pub fn has_new_item(&self, text: &str, words: &Values) -> bool {
        let (known, new): (Vec<_>, Vec<_>) = words.iter().partition(|word| self.is_name(word));
        let is_of_words = known.iter().any(|word| !is_number(word))
            || known.is_empty() && self.names.iter().any(|name| !is_number(name));
        // Beside its puzzle, the text may be another program's, with labels and headings.
        let is_item = |word: &str| match self.frame.puzzle {
            Some(_) => word.chars().all(char::is_alphabetic) && self.unpacked(word).is_none(),
            None => !text.starts_with(['[', '(', '{']) || word == "[]",
        };
        let is_as_wide = self.form == Form::Items && self.width == Some(words.len());
        is_as_wide && is_of_words && matches!(new[..], [word] if is_item(word))
    }

    /// Without the puzzle, a line is its words as they stand, unless it is plainly something else.
    pub fn is_in_other_notation(&self, text: &str, words: &Values) -> bool {
        let label = labelled(text).0;
        let is_bracketed =
            text.starts_with(['[', '(', '{']) && text.ends_with([']', ')', '}', ',']);
        let is_of_form = match self.form {
            Form::Moves => words.len() == 3 && is_number(&words[0]),
            Form::Amounts => !words.iter().any(|word| ["+", "="].contains(&&**word)),
            _ => true,
        };
        let is_labelled = Sentence::of(label).has(ANSWERS)
            || label.starts_with(char::is_numeric) && label.len() < text.len();
        !is_of_form
            || is_bracketed && (words.len() > 1 || text.contains(',') || text == "[]")
            || words.iter().any(|word| word.ends_with([',', '[']) || word == "]")
            || is_labelled && self.form != Form::Moves
            || is_remark(text)
            || unwrapped(text) != text
            || words.len() > 1 && Sentence::of(text).statement(Some(self.form)).is_some()
            || Status::of_placeholder(text).is_some_and(Status::is_trouble)
                && self.frame.known.is_none()
    }

    pub fn is_time(&self, text: &str) -> bool {
        let is_row = || exact::items(text).is_some_and(|row| row.iter().all(|it| self.is_name(it)));
        text.contains(char::is_alphabetic) && Sentence::of(text).is_timing() && !is_row()
    }

    /// Whether a line is words among which no two values meet, as most debugging lines are.
    pub fn is_plain_prose(&self, text: &str) -> bool {
        let (mut words, mut was_value) = (0, false);
        let is_plain = text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b' ');
        is_plain
            && !self.takes_any_word()
            && self.form != Form::Moves
            && text.split(' ').filter(|word| !word.is_empty()).all(|word| {
                let is_value = self.is_value(word);
                words +=
                    usize::from(!is_value && word.len() > 2 && !word.ends_with(char::is_numeric));
                !(std::mem::replace(&mut was_value, is_value) && is_value)
            })
            && words > 1
    }

    pub fn is_name(&self, value: &str) -> bool {
        self.names.binary_search_by(|name| name.as_str().cmp(value)).is_ok()
    }

    pub fn is_value(&self, value: &str) -> bool {
        is_number(value) || self.is_name(value) || self.unpacked(value).is_some()
    }

    /// Without the puzzle, any word may be an item.
    pub fn takes_any_word(&self) -> bool {
        self.frame.puzzle.is_none() && self.form != Form::Numbers
    }

    /// The items of a word such as `BAC`, in which each is one character.
    pub fn unpacked<'t>(&self, word: &'t str) -> Option<Values<'t>> {
        let letters = || word.split_inclusive(|_| true);
        let is_packed = match self.form {
            Form::Items => !self.is_name(word) && letters().all(|letter| self.is_name(letter)),
            Form::Numbers => self.spec.n == Some(word.len() as u64) && word.parse::<u32>().is_ok(),
            _ => false,
        };
        (is_packed && letters().nth(1).is_some()).then(|| letters().map(Cow::from).collect())
    }

    /// Whether a line ends within a list, as in JSON that has a line for each value.
    pub fn goes_on(&self, text: &str) -> bool {
        let Some(at) = text.rfind(['[', ']']).filter(|&at| text[at..].starts_with('[')) else {
            return false;
        };
        let last = text[at + 1..].rsplit([',', ' ']).find(|word| !word.is_empty()).unwrap_or("0");
        (is_number(last) || last.ends_with(['"', '\''])) && !self.is_name(text.trim()) && {
            // To look at all of a long list again for each of its lines would take too long.
            text.len() > 1000 || Brackets::of(text).is_open
        }
    }

    pub fn words<'t>(&self, text: &'t str) -> Values<'t> {
        let is_sum = self.form == Form::Amounts;
        values(text, |it| it.is_whitespace() || ",;[](){}".contains(it) || is_sum && it == '+')
    }

    pub fn has_run(&self, words: &Values) -> bool {
        words.windows(2).any(|pair| self.is_value(&pair[0]) && self.is_value(&pair[1]))
    }

    /// Whether the values are the puzzle's own, printed back.
    pub fn is_echo(&self, words: &Values) -> bool {
        let is_among = |name: &String| words.iter().any(|word| same_value(word, name));
        (1..1000).contains(&self.names.len()) && self.names.iter().all(is_among)
    }

    pub fn label_holds_rows(&self, label: &str) -> bool {
        let words = self.words(label.trim_end_matches([':', '=']));
        (self.has_run(&words) || label.contains('[') && words.iter().any(|it| self.is_value(it)))
            && !(tokens::has_word(label, |_| false) && self.is_echo(&words))
    }

    /// The values between two brackets. Java leaves out the quotes around `two words`.
    pub fn listed<'t>(&self, inside: &'t str) -> Values<'t> {
        let by_commas = values(inside, |symbol| symbol == ',');
        if by_commas.iter().all(|word| self.is_value(word)) {
            by_commas
        } else {
            self.words(inside)
        }
    }

    /// `1 + 2` for `1 + 2 = 3`, if that is the target.
    pub fn without_total<'t>(&self, text: &'t str) -> &'t str {
        let is_target = |total: &str| {
            self.spec.target.is_some_and(|it| same_value(total.trim(), &it.to_string()))
        };
        text.rsplit_once('=').filter(|(_, total)| is_target(total)).map_or(text, |(terms, _)| terms)
    }
}

/// Whether two words are the same, but for the zeros that end a fraction.
pub fn same_value(a: &str, b: &str) -> bool {
    let number = |text: &str| text.parse().ok().map(Decimal::reduced);
    a == b || number(a).is_some_and(|a| Some(a) == number(b))
}
