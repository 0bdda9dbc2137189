//! Tables of amounts as text.

use crate::parse::{Likeness, Lines, ReadOptions, Stream};
use crate::puzzle::Kind;

pub fn recognise(_: &mut Lines, options: &ReadOptions) -> Likeness {
    Likeness::sure_if(options.kind == Some(Kind::SubsetSum))
}

pub fn read<'a>(lines: Lines<'a>, options: &ReadOptions) -> Stream<'a> {
    super::sum::read(super::open::of_lines(lines, options), options)
}
