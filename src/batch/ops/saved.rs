//! Comparing fresh answers with `.expected` files, and writing those anew.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::rewrite;
use crate::answers::{Answers, Frame, Opened, Reply, is_remark};
use crate::batch::driver::files::{EXPECTED, File, failed, name_of};
use crate::batch::driver::output::{OutputFile, check_target};
use crate::batch::driver::run::{Listener, Run};
use crate::batch::options::Batch;
use crate::batch::report::{Judged, Report};
use crate::batch::summary::{Notice, Severity};
use crate::input::PassedOver;
use crate::judge::{self, Finding, Judging, Pair, Pairing, Question, Verdict};
use crate::parse::{ReadOptions, just};
use crate::puzzle::{Claim, Detail, Entry, Error, Kind, Record, Result, Setting, Shown, Status};

pub enum Solved {
    /// The lines of puzzles whose stored solutions are right, in a file for which nothing is saved.
    Stored {
        file: usize,
        lines: Vec<u64>,
    },
    Fresh {
        file: usize,
        fresh: Box<Fresh>,
    },
}

/// A puzzle with its fresh answer, before that is compared.
#[derive(Default)]
pub struct Fresh {
    /// Whether it belongs to this shard.
    pub is_taken: bool,
    pub line: u64,
    pub kind: Option<Kind>,
    pub record: Option<Record>,
    pub claim: Option<Claim>,
    /// The finding on what its own file expects, or on why it has no answer.
    pub own: Option<Finding>,
}

impl Fresh {
    pub fn of(entry: Entry, own: Option<Finding>) -> Self {
        let (line, kind, record) = (entry.line(), Some(entry.kind()), Some(entry.record.clone()));
        let claim = entry.answer.is_some().then(|| Claim::from(entry));
        Self { is_taken: true, line, kind, record, claim, own }
    }

    pub fn of_fault(error: &Error, kind: Option<Kind>, source: &str) -> Self {
        let own = Finding::trouble(error, source);
        Self { line: own.line.unwrap_or(1), kind, own: Some(own), ..Self::default() }
    }
}

impl Question for Box<Fresh> {
    fn frame(&self) -> Frame<'_> {
        let frame = self.record.as_ref().map_or(Frame::of_kind(self.kind), Frame::of);
        Frame { known: self.claim.as_ref(), ..frame }
    }
}

/// The verdicts on one puzzle, until it is known whether its file is blessed.
struct Held {
    line: u64,
    name: Option<String>,
    /// Nothing for a saved answer that has no puzzle.
    own: Option<Rc<Finding>>,
    saved: Rc<Finding>,
}

pub struct Saved<'a> {
    run: &'a Run<'a>,
    bless: bool,
    report: &'a mut dyn Report,
    file: Option<usize>,
    /// The saved answers of that file, if it has any.
    pairing: Option<Pairing<'static, Box<Fresh>>>,
    has_saved_file: bool,
    passed_over: PassedOver,
    held: Vec<Held>,
    /// The sudokus that have several solutions, though nothing says that they may.
    pub several: u64,
}

impl Listener for Saved<'_> {
    fn warn(&mut self, warning: Notice) {
        self.report.notice(warning);
    }
}

pub fn expected_of(file: &File) -> Option<PathBuf> {
    let mut path = file.path().filter(|_| file.size.is_some())?.as_os_str().to_owned();
    path.push(format!(".{EXPECTED}"));
    Some(path.into())
}

fn stale(finding: Finding) -> Finding {
    finding.advising("if the change is meant, save it with {}", &[Setting::Bless])
}

impl<'a> Saved<'a> {
    pub fn new(run: &'a Run, bless: bool, report: &'a mut dyn Report) -> Self {
        let (file, pairing, has_saved_file, passed_over, held, several) = Default::default();
        Self { run, bless, report, file, pairing, has_saved_file, passed_over, held, several }
    }

    fn file(&self) -> &'a File {
        &self.run.found.files[self.file.unwrap_or(0)]
    }

    pub fn take(&mut self, solved: Solved) -> Result<()> {
        let (Solved::Stored { file, .. } | Solved::Fresh { file, .. }) = solved;
        if self.file != Some(file) {
            self.end_file()?;
            self.file = Some(file);
            if let Solved::Fresh { fresh, .. } = &solved {
                self.pairing = self.open(&fresh.frame());
            }
            self.has_saved_file = self.pairing.is_some();
        }
        match (solved, self.pairing.take()) {
            (Solved::Stored { lines, .. }, _) => {
                let (source, pass) = (&self.file().name, &Finding::default());
                let mut judged =
                    lines.into_iter().map(|line| Judged::new(source, line, None, pass));
                judged.try_for_each(|judged| self.report.add(judged))
            }
            (Solved::Fresh { fresh, .. }, None) => self.compare(Pair::Missing(fresh)),
            (Solved::Fresh { fresh, .. }, Some(mut pairing)) => {
                pairing.push(fresh, &mut |pair| self.compare(pair))?;
                self.pairing = Some(pairing);
                Ok(())
            }
        }
    }

    /// A saved file is read as `solve` writes it, whatever options the puzzles need.
    fn open(&self, first: &Frame) -> Option<Pairing<'static, Box<Fresh>>> {
        let file = File::at(&expected_of(self.file()).filter(|path| path.exists())?);
        let source =
            Judging { reading: &ReadOptions::default(), options: &self.run.batch.judging }.source();
        let opened = file.open().and_then(|bytes| Opened::new(bytes, &source, first));
        let opened = opened.unwrap_or_else(|error| Opened::Parsed(just(error)));
        Some(Pairing::new(Answers::new(opened, source, None), None))
    }

    fn compare(&mut self, pair: Pair<Box<Fresh>>) -> Result<()> {
        let (fresh, saved) = match pair {
            Pair::Both(fresh, reply) => (fresh, Some(reply)),
            Pair::Missing(fresh) => (fresh, None),
            Pair::Surplus(Reply { claim, passed_over, .. }) => {
                self.passed_over.append(passed_over);
                let line = claim.line;
                let message =
                    format!("at its line {line}, the saved file has an answer to no puzzle");
                return self.hold(1, None, None, stale(Finding::fail(message)));
            }
            Pair::Plain(_) => return Ok(()),
        };
        let Fresh { is_taken: true, line, record, claim, own, .. } = *fresh else { return Ok(()) };
        let is_enough = |own: &Finding| own.verdict == Verdict::Error || !self.has_saved_file;
        let mut finding = match (&claim, &saved) {
            _ if own.as_ref().is_some_and(is_enough) => Finding::default(),
            _ if !self.has_saved_file => Finding::fail("nothing is saved for it")
                .advising("save its answer with {}", &[Setting::Bless]),
            (Some(fresh), Some(saved)) => against_saved(&saved.claim, fresh),
            _ => stale(Finding::fail("no answer is saved for this puzzle")),
        };
        if let Some(saved) = saved {
            finding = self.with_passed_over(finding, saved.passed_over);
        }
        let mut own = own.unwrap_or_default();
        if let Some(Record { options, expect, .. }) = &record
            && claim.and_then(|claim| claim.status()) == Some(Status::Multiple)
        {
            let is_meant = options.lists_several()
                || options.counts()
                || expect.as_ref().is_some_and(|it| it.status.is_some());
            self.several += u64::from(!options.unique && !is_meant);
            if options.unique {
                own = own.and(Finding::fail("it has several solutions, and should be unique"));
            }
        }
        let name = record.and_then(|mut it| it.details.remove(&Detail::Name));
        self.hold(line, name, Some(own), finding)
    }

    /// A saved line that is not plainly a remark may be the answer to a list that has been removed.
    fn with_passed_over(&mut self, finding: Finding, passed_over: PassedOver) -> Finding {
        let are_remarks = passed_over.first.iter().all(|(_, text)| is_remark(text));
        let is_fault =
            finding.verdict == Verdict::Pass && (self.run.batch.judging.strict || !are_remarks);
        let fault = is_fault
            .then(|| Finding::of_passed_over(&passed_over).introduced("in the saved file, "));
        self.passed_over.append(passed_over);
        fault.into_iter().fold(finding, Finding::and)
    }

    fn hold(
        &mut self,
        line: u64,
        name: Option<String>,
        own: Option<Finding>,
        saved: Finding,
    ) -> Result<()> {
        // A long file that waits to be blessed says the same of nearly every puzzle.
        let shared = |finding, last: Option<&Rc<Finding>>| {
            last.filter(|&last| **last == finding).cloned().unwrap_or_else(|| Rc::new(finding))
        };
        let last = self.held.last();
        let own = own.map(|own| shared(own, last.and_then(|it| it.own.as_ref())));
        self.held.push(Held { line, name, own, saved: shared(saved, last.map(|it| &it.saved)) });
        if self.bless { Ok(()) } else { self.release() }
    }

    fn release(&mut self) -> Result<()> {
        let source = &self.file().name;
        for Held { line, name, own, saved } in self.held.drain(..) {
            let own = own.map(Rc::unwrap_or_clone).unwrap_or_default();
            let finding = Rc::unwrap_or_clone(saved).and(own);
            self.report.add(Judged::new(source, line, name.as_deref(), &finding))?;
        }
        Ok(())
    }

    pub fn end_file(&mut self) -> Result<()> {
        if self.file.is_none() {
            return Ok(());
        } else if let Some(pairing) = self.pairing.take() {
            let rest = pairing.finish(usize::MAX, &mut |pair| self.compare(pair))?;
            let finding = self.with_passed_over(Finding::default(), rest);
            if finding.verdict != Verdict::Pass {
                self.hold(1, None, None, finding)?;
            }
        }
        let is_stale = !self.has_saved_file
            || self.held.iter().any(|held| held.saved.verdict != Verdict::Pass);
        let is_sound =
            self.held.iter().flat_map(|held| &held.own).all(|own| own.verdict != Verdict::Error);
        if let Some(path) = expected_of(self.file()).filter(|_| self.bless && is_stale && is_sound)
        {
            let outcome = Rc::new(match self.save(&path) {
                Ok(()) => Finding::pass(format!("saved {}", name_of(&path))),
                Err(error) => Finding::trouble(&error, &self.file().name),
            });
            self.passed_over = PassedOver::default();
            self.held.retain(|held| held.own.is_some());
            // A file that cannot be written is one error, however many puzzles it has.
            self.held.truncate(if outcome.verdict == Verdict::Error { 1 } else { usize::MAX });
            self.held.iter_mut().for_each(|held| held.saved = outcome.clone());
        }
        self.release()?;
        let name = &self.file().name;
        self.file = None;
        self.report.end_file(name, &std::mem::take(&mut self.passed_over))
    }

    /// Writes what `solve` prints, unless it has any trouble.
    fn save(&self, path: &Path) -> Result<()> {
        check_target(path, &self.run.found)?;
        let inputs = vec![self.file().input.clone()?];
        let alone = Batch {
            inputs,
            is_part_of_run: true,
            progress: Default::default(),
            ..self.run.batch.clone()
        };
        let (mut file, mut failure) = (OutputFile::of(path)?, None);
        rewrite::run(&alone, &mut file, &mut |notice| {
            if notice.severity == Severity::Trouble {
                failure.get_or_insert(notice.error);
            }
        });
        match file.take_failure() {
            Some(error) => Err(failed("write", path, error)),
            None => failure.map_or_else(|| file.commit(), Err),
        }
    }
}

fn against_saved(saved: &Claim, fresh: &Claim) -> Finding {
    if let Shown::Unreadable(error) = &saved.shown {
        let place = error.line().map_or(String::new(), |line| format!(" at its line {line}"));
        let cause = error.message();
        return Finding::error(format!("the saved answer cannot be read{place}: {cause}"));
    }
    let finding = judge::claims(saved, fresh, false);
    if finding.verdict == Verdict::Pass {
        Finding::default()
    } else {
        stale(finding.introduced("the answer has changed: "))
    }
}
