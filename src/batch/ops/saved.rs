//! Comparing fresh answers with `.expected` files, and writing those anew.

mod units;

use std::path::PathBuf;
use std::rc::Rc;

use units::{Unit, Units};

use super::diff::align::{self, Key, Window};
use crate::answers::{Answers, Opened, Spacing, Wanted};
use crate::batch::driver::files::{EXPECTED, File, FileSet, name_of};
use crate::batch::driver::output::{Replacement, check_targets};
use crate::batch::options::Batch;
use crate::batch::report::LEAD;
use crate::batch::report::{Judged, Report};
use crate::batch::summary::Severity;
use crate::compare::{self, Finding, Verdict};
use crate::format::Source;
use crate::puzzle::{Claim, Entry, Result, Setting, Status};
use crate::render::Notation;

fn stale(finding: Finding) -> Finding {
    finding.advising("if the change is meant, save it with {}", &[Setting::Bless])
}

pub struct Solved {
    pub file: usize,
    /// Whether it belongs to this shard.
    pub is_taken: bool,
    pub entry: Option<Entry>,
    /// The finding on what its own file expects, or on why it has no answer.
    pub own: Option<Finding>,
    /// In the place of one puzzle, the lines of several whose stored solutions are right.
    pub passed: Vec<u64>,
}

/// The verdicts on one puzzle, until it is known whether its file is blessed.
struct Held {
    line: u64,
    name: Option<String>,
    own: Rc<Finding>,
    saved: Rc<Finding>,
}

/// A puzzle's fresh answer, before it is compared.
struct Fresh {
    is_taken: bool,
    line: u64,
    name: Option<String>,
    own: Option<Finding>,
    is_not_unique: bool,
    claim: Option<Claim>,
}

/// From a file's first difference on, its saved and fresh answers are aligned before they are compared.
struct Aligning {
    units: Units,
    saved: Window<Unit>,
    fresh: Window<Fresh>,
    /// That difference, until a failure has been reported in its place.
    owed: Option<Finding>,
}

pub struct Saved<'a> {
    batch: &'a Batch,
    found: &'a FileSet,
    bless: bool,
    report: &'a mut dyn Report,
    file: Option<usize>,
    lead: Vec<Solved>,
    /// Once the lead has been seen, the saved answers if there are any.
    answers: Option<Option<Answers<'static>>>,
    /// How many answers have been compared in step, as long as none has differed.
    in_step: Option<usize>,
    aligning: Option<Aligning>,
    /// Whether an answer that is out of step may have been read as another kind, or run past a list.
    is_mixed: bool,
    held: Vec<Held>,
    /// The sudokus that have several solutions, though nothing says that they may.
    pub several: u64,
}

impl crate::batch::driver::run::Listener for Saved<'_> {
    fn warn(&mut self, warning: crate::batch::summary::Notice) {
        self.report.notice(warning);
    }
}

pub fn expected_of(file: &File) -> Option<PathBuf> {
    let mut path = file.path().filter(|_| file.size.is_some())?.as_os_str().to_owned();
    path.push(format!(".{EXPECTED}"));
    Some(path.into())
}

impl<'a> Saved<'a> {
    pub fn new(
        batch: &'a Batch,
        found: &'a FileSet,
        bless: bool,
        report: &'a mut dyn Report,
    ) -> Self {
        Self {
            batch,
            found,
            bless,
            report,
            file: None,
            lead: vec![],
            answers: None,
            in_step: None,
            aligning: None,
            is_mixed: false,
            held: vec![],
            several: 0,
        }
    }

    pub fn compare(&mut self, solved: Solved) -> Result<()> {
        if self.file != Some(solved.file) {
            self.end_file()?;
            self.file = Some(solved.file);
            self.in_step = (!self.bless && self.batch.shard.is_none()).then_some(0);
        }
        if !solved.passed.is_empty() {
            self.drain()?;
            return self.report.pass_all(&self.file().name, &solved.passed);
        }
        self.lead.push(solved);
        if self.answers.is_some() || self.lead.len() == LEAD { self.drain() } else { Ok(()) }
    }

    fn file(&self) -> &'a File {
        &self.found.files[self.file.unwrap_or(0)]
    }

    fn drain(&mut self) -> Result<()> {
        if self.answers.is_none() {
            let entries = self.lead.iter().flat_map(|solved| &solved.entry);
            let kinds: Vec<_> = entries.map(|entry| entry.kind()).collect();
            self.is_mixed = kinds.iter().skip(1).any(|&kind| kind != kinds[0] || kind.is_list());
            let path = expected_of(self.file()).filter(|path| path.exists());
            let (source, spacing) =
                (Source::for_answers(&kinds, &Default::default()), Spacing::of(&kinds));
            let opened = path.map(|path| Opened::new(File::at(&path).open(), &source));
            self.answers = Some(opened.map(|opened| Answers::new(opened, spacing, source)));
        }
        std::mem::take(&mut self.lead).into_iter().try_for_each(|solved| self.one(solved))
    }

    fn one(&mut self, Solved { is_taken, entry, own, .. }: Solved) -> Result<()> {
        let answers = self.answers.as_mut().and_then(Option::as_mut);
        let saved = answers.filter(|_| self.aligning.is_none()).and_then(|answers| match &entry {
            Some(entry) => {
                let is_empty = entry.answer.as_ref().is_none_or(|answer| answer.rows.len() == 0);
                answers.next_for(&Wanted::of(
                    &entry.record,
                    is_empty && !entry.record.options.counts(),
                ))
            }
            None => answers.next_for(&Wanted::like(&Claim::default())),
        });
        let line =
            entry.as_ref().map(Entry::line).or(own.as_ref().and_then(|own| own.line)).unwrap_or(1);
        let name = entry.as_ref().and_then(|entry| entry.name().map(String::from));
        let has_several = entry
            .as_ref()
            .and_then(Entry::answer)
            .is_some_and(|it| it.status() == Status::Multiple);
        let options = entry.as_ref().map(|entry| &entry.record.options);
        let is_not_unique = has_several && options.is_some_and(|options| options.unique);
        let is_meant = options.is_some_and(|it| it.unique || it.lists_several() || it.counts())
            || entry
                .as_ref()
                .is_some_and(|it| it.record.expect.as_ref().is_some_and(|it| it.status.is_some()));
        self.several += u64::from(has_several && is_taken && !is_meant);
        let is_line = entry.as_ref().is_some_and(|it| it.record.is_line(Notation::Text));
        let claim = entry.filter(|entry| entry.answer.is_some()).map(Claim::from);
        let fresh = Fresh { is_taken, line, name, own, is_not_unique, claim };
        if self.aligning.is_none() {
            let finding = self.finding(&fresh, saved.as_ref());
            let number = self.in_step.take();
            if finding.verdict == Verdict::Pass {
                self.in_step = number.map(|number| number + 1);
            } else if let Some(number) = number.filter(|_| saved.is_some()) {
                self.aligning = self.begin_aligning(number, is_line, &fresh, &finding);
            }
            if self.aligning.is_none() {
                return self.hold(fresh, finding);
            }
        }
        let key = fresh.claim.as_ref().map(Key::of).unwrap_or_default();
        if let Some(aligning) = &mut self.aligning {
            aligning.fresh.push(key, fresh);
        }
        self.align(false)
    }

    /// Nothing, unless the saved file is laid out as `solve` writes it, so that its answer of this
    /// number gives the same finding.
    fn begin_aligning(
        &self,
        number: usize,
        is_line: bool,
        fresh: &Fresh,
        finding: &Finding,
    ) -> Option<Aligning> {
        let mut units = Units::open(&expected_of(self.file())?, is_line)?;
        let (key, unit) = units.nth(number)?;
        let again = self.finding(fresh, unit.claim(fresh.claim.as_ref()?).as_ref());
        (again.message == finding.message || self.is_mixed && !is_line).then_some(())?;
        let (mut saved, owed) = (Window::default(), Some(finding.clone()));
        saved.push(key, unit);
        Some(Aligning { units, saved, fresh: Window::default(), owed })
    }

    /// Compares as long as the window of fresh answers is full, or to the end if there are no more.
    fn align(&mut self, is_last: bool) -> Result<()> {
        let Some(mut aligning) = self.aligning.take() else { return Ok(()) };
        let Aligning { units, saved, fresh, owed } = &mut aligning;
        fresh.is_last = is_last;
        while !fresh.has_room() {
            saved.fill(|| units.next());
            if saved.is_empty() && fresh.is_empty() {
                break;
            }
            for pair in align::next_pairs(saved, fresh) {
                let finding = match &pair {
                    (unit, Some(fresh)) => {
                        let claim = unit.as_ref().zip(fresh.claim.as_ref());
                        self.finding(
                            fresh,
                            claim.and_then(|(unit, like)| unit.claim(like)).as_ref(),
                        )
                    }
                    (unit, None) => {
                        let line = unit.as_ref().map_or(1, |unit| unit.line);
                        stale(Finding::fail(format!(
                            "at its line {line}, the saved file has an answer to no puzzle"
                        )))
                    }
                };
                owed.take_if(|_| finding.verdict != Verdict::Pass);
                match pair.1 {
                    Some(fresh) => self.hold(fresh, finding)?,
                    None => self.report.about_file(&self.file().name, &finding)?,
                }
            }
        }
        self.aligning = Some(aligning);
        Ok(())
    }

    fn finding(&self, Fresh { own, claim, .. }: &Fresh, saved: Option<&Claim>) -> Finding {
        let has_file = matches!(self.answers, Some(Some(_)));
        match (claim, saved) {
            _ if own.as_ref().is_some_and(|own| own.verdict == Verdict::Error) => {
                Finding::default()
            }
            _ if !has_file && own.is_some() => Finding::default(),
            _ if !has_file => Finding::fail("nothing is saved for it")
                .advising("save its answer with {}", &[Setting::Bless]),
            (Some(fresh), Some(saved)) => against_saved(saved, fresh),
            _ => stale(Finding::fail("no answer is saved for this puzzle")),
        }
    }

    fn hold(&mut self, fresh: Fresh, saved: Finding) -> Result<()> {
        let Fresh { is_taken, line, name, own, is_not_unique, .. } = fresh;
        let mut own = own.unwrap_or_default();
        if is_not_unique {
            own = own.and(Finding::fail("it has several solutions, and should be unique"));
        }
        // A long file that waits to be blessed says the same of nearly every puzzle.
        let shared = |finding, last: Option<&Rc<Finding>>| {
            last.filter(|&last| **last == finding).cloned().unwrap_or_else(|| Rc::new(finding))
        };
        let last = self.held.last();
        let (own, saved) =
            (shared(own, last.map(|it| &it.own)), shared(saved, last.map(|it| &it.saved)));
        self.held.extend(is_taken.then_some(Held { line, name, own, saved }));
        if self.bless { Ok(()) } else { self.release() }
    }

    fn release(&mut self) -> Result<()> {
        let source = &self.file().name;
        for Held { line, name, own, saved } in self.held.drain(..) {
            let finding = &Rc::unwrap_or_clone(saved).and(Rc::unwrap_or_clone(own));
            self.report.add(Judged::new(source, line, name.as_deref(), finding))?;
        }
        Ok(())
    }

    pub fn end_file(&mut self) -> Result<()> {
        if self.file.is_none() {
            return Ok(());
        }
        self.drain()?;
        self.align(true)?;
        let (answers, aligning) = (self.answers.take().flatten(), self.aligning.take());
        let is_missing = answers.is_none();
        let surplus = answers.filter(|_| aligning.is_none()).and_then(|mut it| it.surplus());
        let surplus = surplus.map(|line| {
            stale(Finding::fail(format!(
                "from its line {line}, the saved file has answers to no puzzle"
            )))
        });
        let surplus = surplus.or(aligning.and_then(|aligning| aligning.owed));
        let is_stale = is_missing
            || surplus.is_some()
            || self.held.iter().any(|held| held.saved.verdict != Verdict::Pass);
        let is_sound = self.held.iter().all(|held| held.own.verdict != Verdict::Error);
        match expected_of(self.file()).filter(|_| self.bless && is_stale && is_sound) {
            Some(path) => {
                let outcome = Rc::new(match self.save(&path) {
                    Ok(()) => Finding::pass(format!("saved {}", name_of(&path))),
                    Err(error) => Finding::trouble(&error, &self.file().name),
                });
                // A file that cannot be written is one error, however many puzzles it has.
                self.held.truncate(if outcome.verdict == Verdict::Error { 1 } else { usize::MAX });
                self.held.iter_mut().for_each(|held| held.saved = outcome.clone());
                self.release()?;
            }
            None => {
                self.release()?;
                surplus
                    .iter()
                    .try_for_each(|finding| self.report.about_file(&self.file().name, finding))?;
            }
        }
        let name = &self.file().name;
        self.file = None;
        self.report.end_file(name, &Default::default())
    }

    /// Writes what `solve` prints, unless it has any trouble.
    fn save(&self, path: &std::path::Path) -> Result<()> {
        check_targets([("", path.to_owned())].into_iter(), self.found)?;
        let inputs = vec![self.file().input.clone()?];
        let alone = Batch {
            inputs,
            is_part_of_run: true,
            progress: Default::default(),
            ..self.batch.clone()
        };
        let (mut file, mut failure) = (Replacement::of(path)?, None);
        super::rewrite::run(&alone, &mut file, &mut |notice| {
            if notice.severity == Severity::Trouble {
                failure.get_or_insert(notice.error);
            }
        });
        match file.take_failure() {
            Some(error) => Err(crate::batch::driver::files::failed("write", path, error)),
            None => failure.map_or_else(|| file.commit(), Err),
        }
    }
}

fn against_saved(saved: &Claim, fresh: &Claim) -> Finding {
    if let crate::puzzle::Shown::Unreadable(error) = &saved.shown {
        let place = error.line().map_or(String::new(), |line| format!(" at its line {line}"));
        return Finding::error(format!(
            "the saved answer cannot be read{place}: {}",
            error.message()
        ));
    }
    let finding = compare::claims(saved, fresh, false);
    if finding.verdict == Verdict::Pass {
        Finding::default()
    } else {
        stale(finding.introduced("the answer has changed: "))
    }
}
