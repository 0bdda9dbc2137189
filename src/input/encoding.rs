//! Text that is not UTF-8. Its encoding is never guessed: the user names it.

use std::cell::OnceCell;
use std::fmt;
use std::rc::Rc;
use std::str::FromStr;

use crate::puzzle::wording::quoted;
use crate::puzzle::{Error, Place, Result, Setting};

/// The encoding of a text file. It parses from any label of the WHATWG Encoding Standard, such as
/// `windows-1252`, `latin1`, `gbk` or `shift_jis`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(pub(super) &'static encoding_rs::Encoding);

impl FromStr for Encoding {
    type Err = Error;

    fn from_str(label: &str) -> Result<Self> {
        let known = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        known.map(Self).ok_or_else(|| {
            Error::bad_option(format!("unknown encoding {}", quoted(label)))
                .with_hint("use a label such as windows-1252, latin2, gbk, shift_jis or utf-16le")
        })
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.0.name())
    }
}

/// The first place in an input whose bytes could not be decoded. Such bytes are read as U+FFFD, and
/// become an error only when the text that holds them is used.
#[derive(Clone, Default)]
pub struct Undecoded(Rc<OnceCell<Place>>);

impl Undecoded {
    pub const MARK: char = char::REPLACEMENT_CHARACTER;

    pub(super) fn note(&self, place: impl FnOnce() -> Place) {
        self.0.get_or_init(place);
    }

    pub fn first(&self) -> Option<&Place> {
        self.0.get()
    }

    /// Whether a text of this input has lost some of its bytes.
    pub fn is_in(&self, text: &str) -> bool {
        self.first().is_some() && text.contains(Self::MARK)
    }

    /// Refuses a text of this input that has lost some of its bytes.
    pub fn check(&self, text: &str) -> Result<()> {
        match self.first() {
            Some(place) if self.is_in(text) => Err(Self::error(place.clone())),
            _ => Ok(()),
        }
    }

    pub fn error(place: Place) -> Error {
        Error::malformed("this line has bytes that are not UTF-8, or not in the encoding given")
            .at(place)
            .advising("name the file's encoding, as in {} windows-1252", &[Setting::Encoding])
    }
}
