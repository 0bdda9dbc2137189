//! Pages to print. Digits are drawn as in the other pictures, and words are set in an embedded font.

#[cfg(feature = "pdf")]
mod book;
#[cfg(feature = "pdf")]
mod figure;
mod fit;
pub mod layout;
#[cfg(feature = "pdf")]
mod stream;
#[cfg(feature = "pdf")]
mod text;

pub use fit::check;
pub use layout::Pages;

use super::{Collection, WriteOptions};
use crate::puzzle::Detail;

pub const KEEPS_DETAILS: &[Detail] = &[Detail::Name, Detail::Rating];

#[cfg(feature = "pdf")]
pub fn open(options: &WriteOptions) -> Box<dyn Collection> {
    Box::new(book::Book::new(options.pages.clone()))
}

#[cfg(not(feature = "pdf"))]
pub fn open(_: &WriteOptions) -> Box<dyn Collection> {
    use crate::puzzle::{Error, Result};

    struct Absent;

    impl Collection for Absent {
        fn add(&mut self, _: &crate::puzzle::Entry, out: super::Out) -> Result<()> {
            self.close(out)
        }

        fn close(&mut self, _: super::Out) -> Result<()> {
            let error = Error::unsupported("this build cannot write `pdf`");
            Err(error.with_hint("build puzzlekit with its feature `pdf`"))
        }
    }

    Box::new(Absent)
}
