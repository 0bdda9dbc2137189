//! The one loop that gives each puzzle, or each older answer, its answer from a file. A missing, empty
//! or odd answer is one fault, and shifts no other.

use std::collections::VecDeque;

use super::align;
use crate::answers::{Answers, Frame, Next, Reply};
use crate::input::PassedOver;
use crate::puzzle::{Kind, Nine, Result};

/// How far both sides are read ahead when they are out of step.
const MOST_ITEMS: usize = 4096;
const MOST_BYTES: usize = 16 << 20;

/// What an answer is wanted for.
pub trait Question {
    fn frame(&self) -> Frame<'_>;
}

pub enum Pair<Q> {
    Both(Q, Reply),
    Missing(Q),
    /// An answer to no question.
    Surplus(Reply),
    /// The lines of plain grids that were accepted as they were read.
    Plain(Vec<u64>),
}

type Emit<'a, Q> = &'a mut dyn FnMut(Pair<Q>) -> Result<()>;

/// Takes questions one at a time, and gives pairs as soon as they are certain.
pub struct Pairing<'a, Q> {
    answers: Answers<'a>,
    /// The frame for every answer, where the questions are to have no say in how they are read.
    fixed_frame: Option<Frame<'static>>,
    questions: Window<Q>,
    /// Each with the number of the question that framed it.
    replies: Window<(Reply, u64)>,
    /// How many questions have left the window, and the kind of the last.
    asked: u64,
    last_kind: Option<Kind>,
    state: State,
    /// How many pairs are taken as they come after a search that finds nothing. It doubles each time.
    stride: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    InStep,
    /// The first question and reply do not fit, and the window is being filled.
    OutOfStep,
    /// So many more are paired without a test.
    Untested(usize),
}

/// What is known to follow the questions in the window.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Ahead {
    Unknown,
    PlainSudoku,
    Nothing,
}

struct Window<T> {
    items: VecDeque<(T, usize)>,
    bytes: usize,
}

impl<T> Window<T> {
    fn new() -> Self {
        Self { items: VecDeque::new(), bytes: 0 }
    }

    fn len(&self) -> usize {
        self.items.len()
    }

    fn get(&self, at: usize) -> Option<&T> {
        self.items.get(at).map(|(item, _)| item)
    }

    /// However large the items, it holds a few.
    fn is_full(&self) -> bool {
        self.len() >= MOST_ITEMS || self.len() > 3 && self.bytes >= MOST_BYTES
    }

    fn push(&mut self, item: T, bytes: usize) {
        self.items.push_back((item, bytes));
        self.bytes += bytes;
    }

    fn pop(&mut self) -> Option<T> {
        let (item, bytes) = self.items.pop_front()?;
        self.bytes -= bytes;
        Some(item)
    }
}

impl<'a, Q: Question> Pairing<'a, Q> {
    pub fn new(answers: Answers<'a>, fixed_frame: Option<Frame<'static>>) -> Self {
        let (questions, replies, state) = (Window::new(), Window::new(), State::InStep);
        let (asked, last_kind, stride) = (0, None, 1);
        Self { answers, fixed_frame, questions, replies, asked, last_kind, state, stride }
    }

    /// Whether the answers are one response, from which only one answer is extracted.
    pub fn is_one_response(&self) -> bool {
        self.answers.is_one_response()
    }

    pub fn push(&mut self, question: Q, emit: Emit<Q>) -> Result<()> {
        let frame = question.frame();
        let bytes =
            frame.known.map_or(0, |it| it.shown.size()) + frame.size().map_or(0, |it| it.0 * it.1);
        self.questions.push(question, bytes);
        self.advance(Ahead::Unknown, emit)
    }

    /// Takes a run of questions about plain grids. While the sides are in step, `accepts` is asked about
    /// each with the grid that answers it, and only for those that it refuses is a `question` made.
    pub fn push_plain(
        &mut self,
        length: usize,
        accepts: impl Fn(usize, &Nine) -> bool,
        question: impl Fn(usize) -> Q,
        emit: Emit<Q>,
    ) -> Result<()> {
        let mut at = 0;
        while at < length {
            self.advance(Ahead::PlainSudoku, emit)?;
            let mut lines = Vec::new();
            if self.questions.len() + self.replies.len() == 0 {
                self.answers.take_plain(&mut |grid, line| {
                    let is_accepted = at < length && accepts(at, grid);
                    lines.extend(is_accepted.then_some(line));
                    at += usize::from(is_accepted);
                    is_accepted
                });
            }
            if !lines.is_empty() {
                (self.asked, self.last_kind) =
                    (self.asked + lines.len() as u64, Some(Kind::Sudoku));
                emit(Pair::Plain(lines))?;
            }
            if at < length {
                self.push(question(at), emit)?;
                at += 1;
            }
        }
        Ok(())
    }

    /// Pairs what is left, and gives the lines that were passed over after the last answer. Of the
    /// answers after the last question, no more than `most_surplus` are read.
    pub fn finish(mut self, most_surplus: usize, emit: Emit<Q>) -> Result<PassedOver> {
        self.advance(Ahead::Nothing, emit)?;
        let frame = self.fixed_frame.unwrap_or(self.beyond());
        for _ in 0..most_surplus {
            let reply = self.replies.pop().map(|it| it.0).or_else(|| self.answers.next(&frame));
            let Some(reply) = reply else { break };
            if !reply.is_unwritten() {
                emit(Pair::Surplus(reply))?;
            }
        }
        Ok(self.answers.passed_over())
    }

    /// The frame of an answer after the last question's.
    fn beyond(&self) -> Frame<'static> {
        let kind = self.questions.items.back().map_or(self.last_kind, |(it, _)| it.frame().kind);
        Frame { follows_another: true, ..Frame::of_kind(kind) }
    }

    fn advance(&mut self, ahead: Ahead, emit: Emit<Q>) -> Result<()> {
        loop {
            let is_ready = match self.state {
                State::OutOfStep => ahead == Ahead::Nothing || self.questions.is_full(),
                _ => self.questions.len() > usize::from(ahead == Ahead::Unknown),
            };
            if !is_ready || self.questions.len() == 0 {
                return Ok(());
            }
            let has_reply = self.replies.len() > 0 || self.read_reply(ahead);
            match self.state {
                _ if !has_reply => self.emit_missing(emit)?,
                State::InStep if self.fits(0, 0) => self.emit_both(emit)?,
                State::InStep => self.state = State::OutOfStep,
                State::OutOfStep => self.realign(ahead, emit)?,
                State::Untested(left) => {
                    self.state = if left > 1 { State::Untested(left - 1) } else { State::InStep };
                    self.emit_both(emit)?;
                }
            }
        }
    }

    /// Reads one more reply, framed by the question that it answers if the sides are in step.
    fn read_reply(&mut self, ahead: Ahead) -> bool {
        let at = self.replies.len();
        let next_kind = match (self.questions.get(at + 1), ahead) {
            (Some(next), _) => Some(next.frame().kind),
            (None, Ahead::PlainSudoku) => Some(Some(Kind::Sudoku)),
            (None, Ahead::Nothing) => None,
            (None, Ahead::Unknown) => Some(self.beyond().kind),
        };
        let (beyond, follows_another) = (self.beyond(), self.asked + at as u64 > 0);
        let question = self.questions.get(at);
        let frame = self.fixed_frame.unwrap_or_else(|| {
            let Some(frame) = question.map(Q::frame) else { return beyond };
            let is_alike = |kind: Option<Kind>| {
                !frame.is_list()
                    && !kind.is_some_and(Kind::is_list)
                    && kind.zip(frame.kind).is_none_or(|(a, b)| a == b)
            };
            let next = next_kind
                .map_or(Next::Nothing, |it| if is_alike(it) { Next::Alike } else { Next::Other });
            Frame { next, follows_another, ..frame }
        });
        let Some(reply) = self.answers.next(&frame) else { return false };
        let bytes = reply.bytes;
        self.replies.push((reply, self.asked + at as u64), bytes);
        true
    }

    /// What a reply says as the answer to a question, if that question has not framed it and would
    /// have read it otherwise.
    fn reframed(&self, question: usize, reply: usize) -> Option<Reply> {
        let (reply, framed_by) = self.replies.get(reply)?;
        let is_other = *framed_by != self.asked + question as u64 && self.fixed_frame.is_none();
        self.answers.reframed(reply, &self.questions.get(question).filter(|_| is_other)?.frame())
    }

    fn fits(&self, question: usize, reply: usize) -> bool {
        let reframed = self.reframed(question, reply);
        let reply = reframed.as_ref().or(self.replies.get(reply).map(|it| &it.0));
        let pair = self.questions.get(question).zip(reply);
        pair.is_some_and(|(question, reply)| question.frame().fits(&reply.claim))
    }

    fn realign(&mut self, ahead: Ahead, emit: Emit<Q>) -> Result<()> {
        while !self.replies.is_full() && self.read_reply(ahead) {}
        let lengths = [self.questions.len(), self.replies.len()];
        let are_whole = ahead == Ahead::Nothing && !self.replies.is_full();
        let found = align::gap(lengths, are_whole, &|question, reply| self.fits(question, reply));
        let Some([mut questions, mut replies]) = found.or(are_whole.then_some(lengths)) else {
            self.state = State::Untested(self.stride);
            self.stride = (2 * self.stride).min(MOST_ITEMS / 2);
            return Ok(());
        };
        (self.state, self.stride) = (State::InStep, 1);
        while questions > 0 {
            // Where nothing else tells which answers are missing, an empty line does.
            let follows_gap = self.replies.get(0).is_some_and(|it| it.0.follows_gap);
            if replies == 0 || questions > replies && follows_gap {
                self.emit_missing(emit)?;
            } else {
                self.emit_both(emit)?;
                replies -= 1;
            }
            questions -= 1;
        }
        let surplus =
            (0..found.map_or(0, |_| replies)).map_while(|at| Some((at, self.replies.pop()?.0)));
        surplus
            .filter(|(at, it)| !(it.is_unwritten() || *at > 0 && it.may_be_rest()))
            .try_for_each(|(_, it)| emit(Pair::Surplus(it)))
    }

    fn pop_question(&mut self) -> Option<Q> {
        let question = self.questions.pop()?;
        (self.asked, self.last_kind) = (self.asked + 1, question.frame().kind);
        Some(question)
    }

    fn emit_both(&mut self, emit: Emit<Q>) -> Result<()> {
        let (reframed, reply) = (self.reframed(0, 0), self.replies.pop());
        let pair = self.pop_question().zip(reframed.or(reply.map(|it| it.0)));
        pair.map_or(Ok(()), |(question, reply)| emit(Pair::Both(question, reply)))
    }

    fn emit_missing(&mut self, emit: Emit<Q>) -> Result<()> {
        let Some(question) = self.pop_question() else { return Ok(()) };
        match self.answers.unwritten(&question.frame()).filter(|_| self.fixed_frame.is_none()) {
            Some(reply) => emit(Pair::Both(question, reply)),
            None => emit(Pair::Missing(question)),
        }
    }
}
