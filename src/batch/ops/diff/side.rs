//! Which reader each side of a comparison gets. Our own text is read exactly, and a file of puzzles as
//! every command reads it. Only what neither can read whole goes to the reader of other programs'
//! output, and what that cannot read on either side is compared line by line.

use std::cell::Cell;
use std::collections::HashSet;

use crate::answers::unframed::{self, Layout};
use crate::answers::{Answers, Frame, Opened};
use crate::batch::driver::files::{self, File, FileSet};
use crate::batch::driver::items::settle;
use crate::batch::driver::run::Run;
use crate::batch::options::Input;
use crate::format::Source;
use crate::parse::{Line, Lines, Parsed, ReadOptions};
use crate::puzzle::{Claim, Kind, Result, Shown, Statement, Sudoku, Way};

/// A file or a section, which can be read any number of times.
pub struct Side<'a> {
    source: Source<'a>,
    content: Content<'a>,
    /// Whether it holds a finished sudoku, once that has been looked for.
    has_solution: Cell<Option<bool>>,
}

enum Content<'a> {
    File(&'a File),
    /// The lines of a section, and whether `solve` wrote them for specs.
    Section(Vec<Line>, bool),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Reader {
    /// That of a format that says what it holds, such as JSON.
    Stated,
    Exact,
    Puzzles,
    Loose,
}

pub struct Readers<'a> {
    /// The side whose answers are the questions of the pairing, and the other.
    pub asking: Answers<'a>,
    pub answering: Answers<'a>,
    /// 0 if the old side asks, and 1 if the new one does.
    pub asking_side: usize,
    /// What is known of every answer.
    pub frame: Frame<'static>,
    /// Whether each answer is framed by the one that it is compared with.
    pub is_framed: bool,
}

impl<'a> Side<'a> {
    pub fn of_file(run: &Run, found: &'a FileSet, file: &'a File) -> Self {
        let (from, ignored) = (run.batch.from, run.batch.judging.ignore.clone());
        let options = ReadOptions { is_compared: true, ..run.batch.reading.clone() };
        let source = Source { from, ignored, options, ..Source::default() };
        let source = found.source_for(file, source.for_puzzles());
        Self { source, content: Content::File(file), has_solution: Cell::default() }
    }

    pub fn section(&self, lines: Vec<Line>, is_of_spec: bool) -> Self {
        let content = Content::Section(lines, is_of_spec);
        Self { source: self.source.clone(), content, has_solution: Cell::default() }
    }

    fn frame(&self) -> Frame<'static> {
        Frame::of_kind(self.source.options.kind)
    }

    fn open(&self) -> Result<Opened<'a>> {
        let file = match &self.content {
            Content::Section(lines, _) => return Ok(Opened::Text(Lines::of_lines(lines.clone()))),
            Content::File(file) => *file,
        };
        match &file.input {
            Ok(Input::Inline(keys)) => Ok(Opened::Parsed(self.source.inline(keys))),
            Ok(Input::Entries { entries, .. }) => {
                Ok(Opened::Parsed(files::stream_of(entries, true)))
            }
            _ => Opened::new(file.open()?, &self.source, &self.frame())
                .map_err(|it| it.in_file(&file.name)),
        }
    }

    /// Its lines, unless its format says what it holds.
    pub fn lines(&self) -> Result<Option<Lines<'a>>> {
        Ok(match self.open()? {
            Opened::Text(lines) | Opened::Puzzles(_, lines) => Some(lines),
            Opened::Table(_) | Opened::Parsed(_) => None,
        })
    }

    fn layout(&self) -> Result<Layout> {
        Ok(match (&self.content, self.open()?) {
            (Content::Section(_, true), _) => Layout::Words,
            (_, Opened::Text(lines)) => unframed::layout(lines, &self.source),
            (_, Opened::Puzzles(..)) if self.skipped_as_puzzles()?.is_some() => Layout::Foreign,
            (_, Opened::Puzzles(_, lines)) => unframed::layout(lines, &self.source),
            (_, Opened::Table(_) | Opened::Parsed(_)) => Layout::Foreign,
        })
    }

    /// How many lines the reader of puzzles passes over, if it reads the text without a fault.
    fn skipped_as_puzzles(&self) -> Result<Option<u64>> {
        let (source, lines) =
            (Source { skipped: Default::default(), ..self.source.clone() }, self.lines()?);
        let is_whole = lines.is_some_and(|lines| {
            !source.records_of_lines(lines).any(|it| matches!(it, Parsed::Bad(_)))
        });
        Ok(is_whole.then(|| source.skipped.take().count))
    }

    fn answers(&self, reader: Reader, run: &'a Run) -> Result<Answers<'a>> {
        let mut source = Source { skipped: Default::default(), ..self.source.clone() };
        let opened = match (self.open()?, reader) {
            (Opened::Text(lines) | Opened::Puzzles(_, lines), Reader::Exact) => {
                Opened::Parsed(unframed::read(lines))
            }
            (Opened::Text(lines) | Opened::Puzzles(_, lines), Reader::Puzzles) => {
                let name = if let Content::File(file) = self.content { &*file.name } else { "" };
                Opened::Parsed(Box::new(source.records_of_lines(lines).inspect(move |parsed| {
                    if let Parsed::Warning(warning) = parsed {
                        run.warn(warning.clone().in_file(name));
                    }
                })))
            }
            (opened, _) => opened,
        };
        let opened = match opened {
            Opened::Parsed(records) => {
                Opened::Parsed(Box::new(records.map(move |parsed| settled(parsed, run))))
            }
            opened => opened,
        };
        source.options.is_of_puzzles = false;
        Ok(Answers::new(opened, source, None))
    }

    /// The reader for a text that `solve` has not written. A title that states something, such as a
    /// count, shows that the text is a program's output.
    fn foreign_reader(&self, run: &'a Run) -> Result<Reader> {
        let follows_solution = Cell::new(false);
        let states = |claim: &Claim| {
            let is_solved =
                matches!(&claim.shown, Shown::Sudokus(all) if all.iter().all(Sudoku::is_full));
            // A bare number may be a size or a number of puzzles, unless it comes after a solution.
            let may_count = follows_solution.replace(is_solved) || claim.shown != Shown::Nothing;
            claim.statements.iter().any(|said| match said {
                // Pairs above a maze may be its size and its ends.
                Statement::Route(way) => way.len() > 3 || matches!(way, Way::Moves(_)),
                Statement::Count(_) => may_count,
                Statement::NoSolution
                | Statement::Status(_)
                | Statement::Found(_)
                | Statement::Length { .. }
                | Statement::Cost(_) => true,
                _ => false,
            })
        };
        // Pairs of small numbers read as a maze of two columns too, but that repeats its rows.
        let is_route = |way: &Way| matches!(way, Way::Pairs(all) if all.len() > 3 && all.len() == HashSet::<_>::from_iter(all).len());
        let first = self.answers(Reader::Loose, run)?.next(&self.frame());
        Ok(match self.skipped_as_puzzles()? {
            _ if first.is_some_and(|it| {
                it.claim.shown == Shown::Nothing && it.claim.ways().any(is_route)
            }) =>
            {
                Reader::Loose
            }
            Some(0) => Reader::Puzzles,
            Some(_) if !self.has_loose(run, states)? => Reader::Puzzles,
            _ => Reader::Loose,
        })
    }

    /// Whether the reader of other programs' output finds an answer that passes a test.
    fn has_loose(&self, run: &'a Run, test: impl Fn(&Claim) -> bool) -> Result<bool> {
        let (mut answers, frame) = (self.answers(Reader::Loose, run)?, self.frame());
        let mut replies = std::iter::from_fn(|| answers.next(&frame))
            .take_while(|_| run.unless_cancelled().is_ok());
        Ok(replies.any(|reply| test(&reply.claim)))
    }

    /// A file that gives the solutions of some of its puzzles has a place for those of all. So a puzzle
    /// that stands alone here, and with an answer on the other side, has an empty answer.
    pub fn keep_place(&self, own: &mut Claim, other: &Claim, run: &'a Run) -> Result<()> {
        let is_alone = own.puzzle().is_none() && own.grids().iter().any(|grid| !grid.is_full());
        if is_alone && other.puzzle().is_some() {
            let has_place = self.has_solution.get().map_or_else(|| self.find_solution(run), Ok)?;
            self.has_solution.set(Some(has_place));
            own.statements.extend(has_place.then(|| Statement::Cell(String::new())));
        }
        Ok(())
    }

    fn find_solution(&self, run: &'a Run) -> Result<bool> {
        let mut answers = self.answers(Reader::Loose, run)?;
        loop {
            run.unless_cancelled()?;
            answers.take_plain(&mut |grid, _| grid.contains(&0));
            let Some(reply) = answers.next(&self.frame()) else { return Ok(false) };
            if reply.claim.grids().iter().any(Sudoku::is_full) {
                return Ok(true);
            }
        }
    }

    fn is_unreadable(&self, reader: Reader, run: &'a Run) -> Result<bool> {
        let is_unreadable = |claim: &Claim| matches!(claim.shown, Shown::Unreadable(_));
        Ok(reader == Reader::Loose
            && (self.has_loose(run, is_unreadable)? || !self.has_loose(run, |_| true)?))
    }
}

fn settled(parsed: Parsed, run: &Run) -> Parsed {
    let Parsed::Record(mut record) = parsed else { return parsed };
    match settle(&mut record, run) {
        Ok(()) => Parsed::Record(record),
        Err(error) => error.or_at(|| record.place).into(),
    }
}

pub fn readers<'a>(sides: &[Side<'a>; 2], run: &'a Run) -> Result<Readers<'a>> {
    let ([old, new], frame) = (sides, sides[0].frame());
    let are_text = [old.lines()?.is_some(), new.lines()?.is_some()];
    // A file that says what it holds shows how a text beside it is to be read.
    let asking_side = usize::from(are_text == [true, false]);
    let readers = match are_text {
        [true, true] => of_texts(sides, run)?,
        [false, false] => [Reader::Stated; 2],
        _ => {
            let first = sides[asking_side].answers(Reader::Stated, run)?.next(&frame);
            let is_result = first.is_some_and(|it| {
                it.claim.status().is_some() || it.claim.kind.is_some_and(Kind::is_list)
            });
            let text = if is_result {
                Reader::Loose
            } else {
                sides[1 - asking_side].foreign_reader(run)?
            };
            are_text.map(|is_text| if is_text { text } else { Reader::Stated })
        }
    };
    let answers = |side: usize| sides[side].answers(readers[side], run);
    let is_framed =
        readers[asking_side] == Reader::Stated && readers[1 - asking_side] == Reader::Loose;
    Ok(Readers {
        asking: answers(asking_side)?,
        answering: answers(1 - asking_side)?,
        asking_side,
        frame,
        is_framed,
    })
}

fn of_texts<'a>([old, new]: &[Side<'a>; 2], run: &'a Run) -> Result<[Reader; 2]> {
    let layouts = match old.frame().kind {
        Some(kind) if kind.is_list() => return Ok([Reader::Loose; 2]),
        // With a kind of grid, rows of words are no list.
        Some(_) => [old.layout()?, new.layout()?]
            .map(|it| if it == Layout::Words { Layout::Foreign } else { it }),
        None => [old.layout()?, new.layout()?],
    };
    let is_clean = |side: &Side| side.skipped_as_puzzles().map(|skipped| skipped == Some(0));
    let is_exact = match layouts[0].max(layouts[1]) {
        Layout::Numbers => !(is_clean(old)? && is_clean(new)?),
        layout => layout == Layout::Grids || layouts.contains(&Layout::Words),
    };
    if is_exact {
        return Ok([Reader::Exact; 2]);
    }
    let readers = [old.foreign_reader(run)?, new.foreign_reader(run)?];
    let are_unreadable =
        old.is_unreadable(readers[0], run)? && new.is_unreadable(readers[1], run)?;
    Ok(if are_unreadable { [Reader::Exact; 2] } else { readers })
}
