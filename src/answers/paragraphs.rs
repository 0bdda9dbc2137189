//! Which lines of a text are a list's, where the text holds other answers too.

use super::exact::{self, heading_of, is_gap};
use super::frame::{Frame, Next};
use super::loose::line::Class;
use super::loose::list::{self, Until, no_answer};
use super::loose::sentence::is_remark;
use super::pieces::Pieces;
use super::text::Text;
use crate::parse::{Line, Lines};
use crate::puzzle::{Cause, Claim, Rows, Shown};

/// A list is the whole text if it is the only answer, and otherwise a paragraph.
pub fn list(pieces: &mut Pieces, frame: &Frame, mut is_at_top: bool) -> Option<Claim> {
    let (text, options) = (&mut pieces.text, &pieces.source.options);
    if !frame.follows_another && frame.next == Next::Nothing {
        text.lines.peek(0)?;
        return Some(list::read(text, frame, options, Until::End));
    }
    let may_be_first = |line: &Line| {
        let alone = &mut Text::new(Lines::of_lines(vec![line.clone()]));
        let claim = list::read(alone, frame, options, Until::End);
        !is_gap(line) && (frame.fits(&claim) || is_prose(&claim, line))
    };
    loop {
        let blanks = (0..64).take_while(|&at| text.lines.peek(at).is_some_and(Line::is_blank));
        let (blanks, parting) = (blanks.count(), usize::from(!is_at_top));
        let first = text.lines.peek(blanks)?.clone();
        let is_of_another = || !frame.counts && !may_be_first(&first);
        // One empty line more than the parting needs is the place of an empty list.
        if blanks > parting && is_of_another() {
            text.skip(parting);
            return Some(empty_list(frame));
        }
        text.skip(blanks);
        if is_gap(&first) {
            is_at_top |= heading_of(&first.text).is_some();
            text.skip(1);
        } else if exact::sudoku_line(&first.text).is_some() && is_of_another() {
            text.skip(1);
            return Some(Claim::unreadable(no_answer(&first)));
        } else if let claim = list::read(text, frame, options, Until::Gap)
            && !is_prose(&claim, &first)
        {
            return Some(claim);
        }
    }
}

/// Before a list, a paragraph of words in the place of a grid may be that list, and so is no prose.
pub fn words(pieces: &mut Pieces, frame: &Frame) -> Option<Claim> {
    if frame.next != Next::Other {
        return None;
    }
    while pieces.text.is_at_gap() {
        pieces.text.skip(1);
    }
    let first = pieces.text.lines.peek(0)?.clone();
    let classes = (0..8).map_while(|at| pieces.class(at, frame));
    let mut paragraph = classes.take_while(|class| !matches!(class, Class::Gap));
    if is_remark(&first.text) || !paragraph.all(|class| matches!(class, Class::Prose)) {
        return None;
    }
    pieces.text.skip_paragraph();
    Some(Claim::unreadable(no_answer(&first)))
}

/// Whether a list that begins with a line is nothing but remarks.
fn is_prose(list: &Claim, first: &Line) -> bool {
    matches!(&list.shown, Shown::Unreadable(error) if *error.cause() == Cause::NoPuzzle)
        && is_remark(&first.text)
}

/// A list of no solutions, which has no line.
pub fn empty_list(frame: &Frame) -> Claim {
    Claim::new(0, Shown::Rows(Rows::default(), Default::default())).of_kind(frame.kind)
}
