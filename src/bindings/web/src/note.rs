//! Errors, warnings and losses, in the parts that the page shows.

use puzzlekit::batch::{Notice, Severity};
use puzzlekit::text::printable;
use puzzlekit::{Cause, Error, Hint, Setting};
use serde::Serialize;

/// However many faults a file has, the page stays a few screens long.
const MOST_NOTES: usize = 20;

#[derive(Serialize)]
pub struct Note {
    severity: &'static str,
    message: String,
    path: Option<String>,
    line: Option<u64>,
    column: Option<usize>,
    /// The line at fault, cut in two at the fault.
    excerpt: Option<[String; 2]>,
    hint: Vec<String>,
    /// The key of a setting that is no use to any puzzle here.
    inapplicable: Option<&'static str>,
}

impl Note {
    pub fn new(severity: Severity, error: &Error) -> Self {
        let cut = |(text, caret): (&str, usize)| {
            <[_; 2]>::from(text.split_at(caret)).map(|part| printable(part).into_owned())
        };
        Self {
            severity: match severity {
                Severity::Note => "note",
                Severity::Warning => "warning",
                Severity::Negative => "negative",
                _ => "error",
            },
            message: printable(error.message()).into(),
            path: error.path().map(String::from),
            line: error.line(),
            column: error.column(),
            excerpt: error.excerpt().filter(|(text, _)| !text.is_empty()).map(cut),
            hint: pieces(error.advice()),
            inapplicable: match error.cause() {
                Cause::Inapplicable(setting) => Some(setting.key()),
                _ => None,
            },
        }
    }

    pub fn trouble(error: &Error) -> Self {
        Self::new(Severity::Trouble, error)
    }
}

/// Words and the keys of settings in turn, so that the page can put a control in the place of each key.
pub fn pieces(hint: Option<&Hint>) -> Vec<String> {
    let marked = hint.map(|hint| hint.worded(|setting| format!("\0{}\0", setting.key())));
    marked.iter().flat_map(|text| text.split('\0')).map(|piece| printable(piece).into()).collect()
}

/// Whether an error's hint names a setting.
pub fn names(error: &Error, setting: Setting) -> bool {
    pieces(error.advice()).iter().skip(1).step_by(2).any(|key| key == setting.key())
}

#[derive(Default, Serialize)]
pub struct Notes {
    first: Vec<Note>,
    more: u64,
}

impl Notes {
    pub fn add(&mut self, notice: Notice) {
        if self.first.len() < MOST_NOTES {
            self.first.push(Note::new(notice.severity, &notice.error));
        } else {
            self.more += 1;
        }
    }
}
