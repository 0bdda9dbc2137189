//! Comparing two files or folders by content.

mod sections;
mod side;

use super::verdicts::{self, Case, Label, Pages};
use crate::answers::{Frame, Reply, plain_claim};
use crate::batch::driver::files::{File, Takes, paired};
use crate::batch::driver::run::Run;
use crate::batch::options::{Batch, Input};
use crate::batch::report::Report;
use crate::input::PassedOver;
use crate::judge::{Finding, Pair, Pairing, Question, Verdict};
use crate::puzzle::wording::{printable, quoted};
use crate::puzzle::{Claim, Error, Result, Setting, Shown, Statement};
use side::{Readers, Side};

/// Compares the batch's two inputs, the old and the new, by content. With `unordered`, the order of a
/// list's lines does not matter.
pub fn diff(batch: &Batch, unordered: bool, report: &mut dyn Report) -> Result<()> {
    let (old, new) = match &batch.inputs[..] {
        [Input::Stdin, Input::Stdin] => {
            return Err(Error::bad_option("only one side can be standard input"));
        }
        both @ [_, _] => both.split_at(1),
        _ => return Err(Error::bad_option("diff takes two files or folders, OLD and NEW")),
    };
    let mut find =
        |input| Run::taking(Takes::Results, batch, input, &mut |note| report.notice(note));
    let (mut old, mut run) = (find(old)?.found, find(new)?);
    old.files.iter_mut().chain(&mut run.found.files).for_each(File::keep);
    let new = &run.found;
    let pairs = match (old.is_plural, new.is_plural) {
        (false, false) => vec![[Some(0); 2]],
        (true, true) => paired(&old, new),
        _ => {
            let missing = [&old, new].into_iter().filter(|found| !found.is_plural);
            missing.flat_map(|found| &found.files).try_for_each(|file| file.open().map(drop))?;
            return Err(Error::bad_option("a folder cannot be compared with a file"));
        }
    };
    if pairs.is_empty() {
        return old.require_some();
    }
    let read = |pages: &mut Pages| {
        for &[was, is] in &pairs {
            let (was, is) = (was.map(|at| &old.files[at]), is.map(|at| &new.files[at]));
            pages.begin_file(is.or(was).map_or("", |file| &file.name));
            let mut rest = PassedOver::default();
            match was.zip(is) {
                Some((was, is)) => {
                    let names = [&*was.name, &is.name];
                    let mut diff =
                        Diff { run: &run, pages, names, section: None, pairs: 0, rest: &mut rest };
                    diff.files([Side::of_file(&run, &old, was), Side::of_file(&run, new, is)])?;
                }
                None => {
                    let folder = if is.is_some() { "new" } else { "old" };
                    pages.about_file(Finding::fail(format!(
                        "this file is only in the {folder} folder"
                    )))?;
                }
            }
            pages.end_file(rest)?;
        }
        Ok(())
    };
    verdicts::report(&run, &read, unordered, report)
}

struct Diff<'a, 'b> {
    run: &'a Run<'a>,
    pages: &'a mut Pages<'b>,
    /// The names of the old file and the new.
    names: [&'a str; 2],
    section: Option<String>,
    pairs: u64,
    /// The lines that were passed over after the last answers.
    rest: &'a mut PassedOver,
}

impl Question for Reply {
    fn frame(&self) -> Frame<'_> {
        Frame::like(&self.claim)
    }
}

impl Diff<'_, '_> {
    fn files(&mut self, sides: [Side; 2]) -> Result<()> {
        let compared = match sections::of_both(&sides) {
            Ok(Some(pairs)) => pairs.into_iter().try_for_each(|pair| self.sections(pair, &sides)),
            Ok(None) => self.sides(&sides),
            Err(error) => Err(error),
        };
        let is_list = self.run.batch.reading.kind.is_some_and(|kind| kind.is_list());
        match compared {
            Err(error) if self.run.unless_cancelled().is_ok() => {
                self.pages.about_file(Finding::trouble(&error, self.names[1]))
            }
            // In a folder or of a list, no output is an answer too.
            Ok(()) if self.pairs == 0 && !(is_list || self.run.found.is_plural) => {
                self.pages.about_file(Finding::error("neither file holds a puzzle or an answer"))
            }
            Ok(()) if self.pairs == 0 => self.pages.add(Label::default(), Case::Right),
            compared => compared,
        }
    }

    /// What `solve` prints for a folder is compared as the folder would be.
    fn sections(&mut self, pair: sections::Pair, files: &[Side; 2]) -> Result<()> {
        self.section = Some(pair.key);
        match pair.sections {
            [Some(was), Some(is)] if was.is_same_grid(&is) => {
                self.pairs += 1;
                self.pages.add(self.label(is.line + 1, None), Case::Right)
            }
            [Some(was), Some(is)] => {
                let (before, line) = (self.pairs, is.line);
                self.sides(&[
                    files[0].section(was.lines, pair.is_of_spec),
                    files[1].section(is.lines, pair.is_of_spec),
                ])?;
                self.pairs += 1;
                if self.pairs == before + 1 {
                    self.pages.add(self.label(line, None), Case::Right)
                } else {
                    Ok(())
                }
            }
            [Some(only), None] => self.unpaired(0, only.line, PassedOver::default()),
            [None, only] => self.unpaired(1, only.map_or(1, |it| it.line), PassedOver::default()),
        }
    }

    fn sides(&mut self, sides: &[Side; 2]) -> Result<()> {
        let Readers { mut asking, answering, asking_side, frame, is_framed } =
            side::readers(sides, self.run)?;
        let mut pairing = Pairing::new(answering, Some(frame).filter(|_| !is_framed));
        let emit = &mut |mut pair: Pair<Reply>| {
            if let Pair::Both(asked, given) = &mut pair {
                sides[asking_side].keep_place(&mut asked.claim, &given.claim, self.run)?;
                sides[1 - asking_side].keep_place(&mut given.claim, &asked.claim, self.run)?;
            }
            self.take(pair, asking_side)
        };
        loop {
            let (mut grids, mut lines) = (Vec::new(), Vec::new());
            asking.take_plain(&mut |grid, line| {
                let has_room = grids.len() < 4096;
                grids.extend(has_room.then_some(*grid));
                lines.push(line);
                has_room
            });
            let question = |at: usize| Reply::of(plain_claim(&grids[at], lines[at]));
            pairing.push_plain(grids.len(), |at, grid| grids[at] == *grid, question, emit)?;
            let Some(reply) = asking.next(&frame) else { break };
            pairing.push(reply, emit)?;
        }
        let mut rest = [asking.passed_over(), pairing.finish(usize::MAX, emit)?];
        rest.rotate_left(asking_side);
        let finding = self.strictly(&rest);
        self.rest.append(merged(rest));
        if finding.verdict == Verdict::Pass { Ok(()) } else { self.pages.about_file(finding) }
    }

    /// `asking_side` is 0 if the questions are the old file's answers, and 1 if they are the new one's.
    fn take(&mut self, pair: Pair<Reply>, asking_side: usize) -> Result<()> {
        let mut replies = match pair {
            Pair::Plain(lines) => {
                self.pairs += lines.len() as u64;
                return self.pages.add(self.label(0, None), Case::Plain(lines));
            }
            Pair::Both(asked, reply) => [Some(asked), Some(reply)],
            Pair::Missing(asked) => [Some(asked), None],
            Pair::Surplus(reply) => [None, Some(reply)],
        };
        replies.rotate_left(asking_side);
        let is_read = |reply: &Reply| !matches!(reply.claim.shown, Shown::Unreadable(_));
        let [old, new] = match replies {
            [Some(only), None] if is_read(&only) => {
                return self.unpaired(0, only.claim.line, only.passed_over);
            }
            [None, Some(only)] if is_read(&only) => {
                return self.unpaired(1, only.claim.line, only.passed_over);
            }
            replies => replies.map(Option::unwrap_or_default),
        };
        self.pairs += 1;
        let (mut claims, passed_over) =
            ([old.claim, new.claim], [old.passed_over, new.passed_over]);
        for (claim, name) in claims.iter_mut().zip(self.names) {
            if let Shown::Unreadable(error) = &mut claim.shown {
                *error = error.clone().in_file(name);
            }
        }
        let mut finding = self.strictly(&passed_over);
        if self.run.batch.judging.strict && !unchecked(&claims[0]).eq(unchecked(&claims[1])) {
            finding = finding.and(Finding::fail("what could not be compared is not the same"));
        }
        let label = self.label(claims[1].line, claims[1].name.as_ref().or(claims[0].name.as_ref()));
        self.pages.add(
            Label { passed_over: merged(passed_over), ..label },
            Case::Versions((claims, finding).into()),
        )
    }

    fn label(&self, line: u64, name: Option<&String>) -> Label {
        Label { line, name: name.or(self.section.as_ref()).cloned(), ..Label::default() }
    }

    fn unpaired(&mut self, side: usize, line: u64, passed_over: PassedOver) -> Result<()> {
        self.pairs += 1;
        let label = Label {
            source: Some(self.names[side].to_owned()),
            passed_over,
            ..self.label(line, None)
        };
        let other = printable(self.names[1 - side]);
        self.pages.add(label, Finding::fail(format!("this is missing from {other}")))
    }

    /// The fault that the lines passed over differ, if that is to be one.
    fn strictly(&self, [old, new]: &[PassedOver; 2]) -> Finding {
        if !self.run.batch.judging.strict || old.has_texts_of(new) {
            return Finding::default();
        }
        let only_in = |own: &PassedOver, other: &PassedOver| {
            let line =
                own.first.iter().find(|(_, text)| other.first.iter().all(|it| it.1 != *text));
            line.map_or("not there".into(), |(_, text)| quoted(text))
        };
        let message = match (only_in(old, new), only_in(new, old)) {
            (was, is) if was == is => "the lines that were passed over differ".into(),
            (was, is) => format!("a line that was passed over was {was} and is {is}"),
        };
        Finding::fail(message).advising("set such lines aside with {} REGEX", &[Setting::Ignore])
    }
}

fn unchecked(claim: &Claim) -> impl Iterator<Item = &Statement> {
    claim.statements.iter().filter(|said| matches!(said, Statement::Unknown(..)))
}

/// The lines that both sides passed over. One that both have hides no difference, and is only counted.
fn merged([mut old, mut new]: [PassedOver; 2]) -> PassedOver {
    let shared: Vec<_> =
        old.first.extract_if(.., |was| new.first.iter().any(|is| is.1 == was.1)).collect();
    new.first.retain(|is| shared.iter().all(|was| was.1 != is.1));
    old.first.iter_mut().for_each(|(_, text)| text.insert_str(0, "(in the old file) "));
    new.append(old);
    new
}
