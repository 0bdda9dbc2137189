//! Taking the workers' pieces in order, and putting them into the stream, file or folder.

use std::collections::BTreeSet;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::files::{File, FileSet, failed};
use super::output::{Replacement, Tree, check_targets};
use super::pieces::{Gap, Piece};
use super::run::{Listener, Operation, Run};
use crate::batch::options::{Batch, Output};
use crate::batch::summary::{Notice, Severity, Summary};
use crate::format::Document;
use crate::puzzle::wording::all_of;
use crate::puzzle::{Cause, Error, Loss, Result, Status};

/// Runs an operation that writes to the batch's output. `begin` finds what it works on.
pub fn write<'a>(
    begin: impl FnOnce(&mut dyn FnMut(Notice)) -> Result<Run<'a>>,
    operation: &impl Operation<Output = Vec<Piece>>,
    out: &mut dyn Write,
    notify: &mut dyn FnMut(Notice),
) -> Summary {
    let begin = |notify: &mut dyn FnMut(Notice)| Ok((begin(notify)?, ()));
    with_state(begin, out, notify, |run, (), delivery| {
        run.drive(operation, delivery, Delivery::take)
    })
}

/// As [`write()`], for work that has a state, and hands its pieces over itself.
pub fn with_state<'a, State>(
    begin: impl FnOnce(&mut dyn FnMut(Notice)) -> Result<(Run<'a>, State)>,
    out: &mut dyn Write,
    notify: &mut dyn FnMut(Notice),
    work: impl FnOnce(&Run, State, &mut Delivery) -> Result<()>,
) -> Summary {
    let mut summary = Summary::default();
    let outcome = begin(notify).and_then(|(run, state)| {
        run.found.require_some()?;
        let mut delivery = Delivery::new(run.batch, &run.found, out, &mut summary, notify)?;
        work(&run, state, &mut delivery)?;
        delivery.finish()
    });
    match outcome {
        Err(error) if error.is_closed_pipe() => summary.was_cut_off = true,
        Err(error) => summary.report(Notice::new(Severity::Trouble, error), notify),
        Ok(()) => {}
    }
    summary
}

enum Target<'a> {
    Stream(&'a mut dyn Write),
    /// The one puzzle of a stream, until it is known that no second follows.
    Held(Vec<u8>, &'a mut dyn Write),
    File(Replacement),
    Staged(std::fs::File, PathBuf),
}

impl Write for Target<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Stream(out) => out.write(bytes),
            Self::Held(held, _) => held.write(bytes),
            Self::File(file) => file.write(bytes),
            Self::Staged(file, _) => file.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        if let Self::Stream(out) = self { out.flush() } else { Ok(()) }
    }
}

/// What is known of the input whose pieces are coming.
#[derive(Default)]
struct Current {
    file: usize,
    puzzles: usize,
    has_result: bool,
    /// Whether any result is more than an error or a timeout. No other replaces a file.
    has_verdict: bool,
    /// A first puzzle that failed. If no other follows, there is no place to keep.
    held: Option<Gap>,
    dropped: BTreeSet<Loss>,
    last_notice: Option<Notice>,
    /// Reading it failed half way, so its results are not whole.
    is_cut_short: bool,
    /// In a folder, its files so far, each with the number of its puzzle.
    staged: Vec<(usize, PathBuf)>,
}

pub struct Delivery<'a> {
    batch: &'a Batch,
    found: &'a FileSet,
    summary: &'a mut Summary,
    notify: &'a mut dyn FnMut(Notice),
    document: Option<Document<BufWriter<Target<'a>>>>,
    tree: Option<Tree>,
    current: Option<Current>,
    has_result: bool,
    has_verdict: bool,
    is_spoiled: bool,
}

impl<'a> Delivery<'a> {
    pub fn new(
        batch: &'a Batch,
        found: &'a FileSet,
        out: &'a mut dyn Write,
        summary: &'a mut Summary,
        notify: &'a mut dyn FnMut(Notice),
    ) -> Result<Self> {
        let (mut target, mut tree) = (None, None);
        match &batch.output {
            Output::Stream if batch.to.holds_one_puzzle() => {
                target = Some(Target::Held(Vec::new(), out))
            }
            Output::Stream => target = Some(Target::Stream(out)),
            Output::File(path) => {
                check_targets([("", path.clone())].into_iter(), found)?;
                target = Some(Target::File(Replacement::of(path)?));
            }
            Output::Folder(folder) => {
                let targets = found
                    .files
                    .iter()
                    .map(|file| (&*file.name, target_of(batch, folder, file, "")));
                check_targets(targets, found)?;
                tree = Some(Tree::new(folder)?);
            }
        }
        let document =
            target.map(|target| Document::new(batch.to, &batch.writing, BufWriter::new(target)));
        let (current, has_result, has_verdict, is_spoiled) = Default::default();
        Ok(Self {
            batch,
            found,
            summary,
            notify,
            document,
            tree,
            current,
            has_result,
            has_verdict,
            is_spoiled,
        })
    }

    pub fn take(&mut self, pieces: Vec<Piece>) -> Result<()> {
        // The totals count even if their bytes meet a closed pipe.
        for piece in &pieces {
            if let Piece::Totals(totals) = piece {
                self.summary.merge(totals);
            }
        }
        let ends_job = matches!(pieces.last(), Some(Piece::Totals(_)));
        let taken = pieces.into_iter().try_for_each(|piece| self.piece(piece));
        let flushed = taken.and_then(|()| Ok(if ends_job { self.flush() } else { Ok(()) }?));
        flushed.map_err(|error| self.about_output(error))
    }

    pub fn finish(mut self) -> Result<()> {
        self.close().map_err(|error| self.about_output(error))
    }

    fn about_output(&self, error: Error) -> Error {
        let (&Cause::Io(kind), None) = (error.cause(), error.path()) else { return error };
        let path = match &self.batch.output {
            Output::File(path) | Output::Folder(path) => path,
            Output::Stream => Path::new("standard output"),
        };
        failed("write", path, io::Error::new(kind, error.message()))
    }

    fn piece(&mut self, piece: Piece) -> Result<()> {
        match piece {
            Piece::File(file) if self.current.as_ref().is_some_and(|at| at.file == file) => {}
            Piece::File(file) => {
                self.end_file()?;
                self.current = Some(Current { file, ..Current::default() });
            }
            // One damaged block may stand in the place of several puzzles.
            Piece::Notice(notice) if self.current().last_notice.as_ref() == Some(&notice) => {}
            Piece::Notice(notice) => {
                self.current().last_notice = Some(notice.clone());
                self.current().is_cut_short |= notice.error.is_io();
                self.flush()?;
                self.summary.report(notice, self.notify);
            }
            Piece::Totals(totals) => {
                let troubles = totals.count(Status::Error) + totals.count(Status::Timeout);
                self.current
                    .iter_mut()
                    .for_each(|it| it.has_verdict |= totals.puzzles() > troubles);
            }
            Piece::Dropped(dropped) => self.current().dropped.extend(dropped),
            _ if self.is_refused() => {}
            Piece::Begin { is_line } => self.next_puzzle(true)?.begin(is_line)?,
            Piece::Bytes(bytes) => self.document()?.out.write_all(&bytes)?,
            Piece::Entry(entry) => {
                let dropped = self.next_puzzle(true)?.unshared_details(&entry);
                self.current().dropped.extend(dropped);
                self.document()?.add(&entry)?;
            }
            Piece::Gap(gap) => {
                let stands_alone =
                    gap.status == Status::Error && !gap.per_line && self.batch.shard.is_none();
                if stands_alone && self.current().puzzles == 0 {
                    self.count_puzzle()?;
                    self.current().held = Some(gap);
                } else if self.batch.to.holds_one_puzzle() {
                    self.count_puzzle()?;
                    self.drop_verdict(gap.status);
                } else {
                    self.next_puzzle(false)?;
                    self.write_gap(&gap)?;
                }
            }
        }
        Ok(())
    }

    fn current(&mut self) -> &mut Current {
        self.current.get_or_insert_default()
    }

    /// With `--strict`, nothing more of an input is written once something would be dropped.
    fn is_refused(&mut self) -> bool {
        self.batch.strict && !self.current().dropped.is_empty()
    }

    fn flush(&mut self) -> io::Result<()> {
        match &mut self.document {
            Some(document) if self.batch.output == Output::Stream => document.out.flush(),
            _ => Ok(()),
        }
    }

    /// The open output; in a folder, the next file if none is open.
    fn document(&mut self) -> Result<&mut Document<BufWriter<Target<'a>>>> {
        if let (None, Some(tree)) = (&self.document, &mut self.tree) {
            let (file, path) = tree.stage()?;
            self.document = Some(Document::new(
                self.batch.to,
                &self.batch.writing,
                BufWriter::new(Target::Staged(file, path)),
            ));
        }
        self.document.as_mut().ok_or_else(|| Error::new("the output is closed"))
    }

    fn count_puzzle(&mut self) -> Result<()> {
        let (found, file) = (self.found, self.current().file);
        if self.tree.is_some() && self.batch.to.holds_one_puzzle() {
            self.end_staged()?;
        }
        self.current().puzzles += 1;
        let takes_heading =
            found.is_plural && self.tree.is_none() && self.batch.to.takes_headings();
        if takes_heading && self.current().puzzles == 1 {
            self.document()?.heading(&found.files[file].name)?;
        }
        Ok(())
    }

    fn next_puzzle(&mut self, is_result: bool) -> Result<&mut Document<BufWriter<Target<'a>>>> {
        self.count_puzzle()?;
        self.current().has_result |= is_result;
        if let Some(gap) = self.current().held.take().filter(|_| !self.batch.to.holds_one_puzzle())
        {
            self.write_gap(&gap)?;
        }
        self.document()
    }

    fn write_gap(&mut self, gap: &Gap) -> Result<()> {
        let (to, solving) = (self.batch.to, &self.batch.solving);
        let is_line =
            to.notation(false).is_some_and(|notation| notation.is_one_line(gap.per_line, solving));
        if !self.document()?.add_gap(gap.status, is_line, gap.data_row.as_ref())? {
            self.drop_verdict(gap.status);
        }
        Ok(())
    }

    fn drop_verdict(&mut self, status: Status) {
        if !status.is_trouble() {
            self.current().dropped.insert(Loss::Verdict);
        }
    }

    fn close_document(&mut self) -> Result<Option<Target<'a>>> {
        let Some(document) = self.document.take() else { return Ok(None) };
        Ok(Some(document.close()?.into_inner().map_err(io::IntoInnerError::into_error)?))
    }

    fn end_staged(&mut self) -> Result<()> {
        if let Some(Target::Staged(_, path)) = self.close_document()? {
            let current = self.current();
            current.staged.push((current.puzzles, path));
        }
        Ok(())
    }

    fn end_file(&mut self) -> Result<()> {
        if self.tree.is_some() {
            self.end_staged()?;
        }
        let is_refused = self.is_refused();
        let Some(current) = self.current.take() else { return Ok(()) };
        let (batch, found) = (self.batch, self.found);
        let file = &found.files[current.file];
        if !current.dropped.is_empty() {
            let mut lost = Vec::from_iter(current.dropped);
            lost.sort_by_key(Loss::to_string);
            let message = format!("`{}` drops {}", batch.to, all_of(&lost));
            let error = Error::of(Cause::Lost(lost), message).in_file(&file.name);
            let severity = if batch.strict { Severity::Trouble } else { Severity::Warning };
            self.flush()?;
            self.summary.report(Notice::new(severity, error), self.notify);
        }
        let is_spoiled = is_refused || (current.is_cut_short && current.has_result);
        self.has_result |= current.has_result;
        self.has_verdict |= current.has_verdict;
        self.is_spoiled |= is_spoiled;
        if let (Some(tree), Output::Folder(folder)) = (&mut self.tree, &batch.output)
            && current.has_result
            && !is_spoiled
        {
            let width = current.puzzles.to_string().len().max(3);
            let is_numbered = current.puzzles > 1 && batch.to.holds_one_puzzle();
            let is_divided =
                found.divided.lock().is_ok_and(|divided| divided.contains(&current.file));
            let shard = match batch.shard.filter(|_| is_divided) {
                Some(shard) if !tree.belongs_to(shard)? => {
                    format!(".shard-{shard}").replace('/', "-of-")
                }
                _ => String::new(),
            };
            for (number, staged) in current.staged {
                let suffix = if is_numbered { format!("-{number:0width$}") } else { String::new() };
                let target = target_of(batch, folder, file, &(suffix + &shard));
                if current.has_verdict || !target.is_file() {
                    tree.keep(&file.name, staged, target);
                }
            }
        }
        Ok(())
    }

    fn close(&mut self) -> Result<()> {
        self.end_file()?;
        // A shard with no puzzle in it is rightly an empty file.
        let is_whole = !self.is_spoiled && (self.has_result || self.summary.exit_status() < 2);
        match (self.close_document()?, &self.batch.output) {
            (Some(Target::Held(held, out)), _) if is_whole => {
                out.write_all(&held).and_then(|()| out.flush())?
            }
            (Some(Target::File(_)), Output::File(path))
                if self.has_result && !self.has_verdict && path.is_file() => {}
            (Some(Target::File(file)), Output::File(path)) if is_whole => {
                check_targets([("", path.clone())].into_iter(), self.found)?;
                file.commit()?;
            }
            _ => {}
        }
        self.tree.take().map_or(Ok(()), |tree| tree.commit(self.found))
    }
}

impl Listener for Delivery<'_> {
    fn warn(&mut self, warning: Notice) {
        // A write that fails here fails again with the next piece, which reports it.
        self.flush().ok();
        self.summary.report(warning, self.notify);
    }
}

fn target_of(batch: &Batch, folder: &Path, file: &File, suffix: &str) -> PathBuf {
    let mut path = folder.join(file.stem()).into_os_string();
    path.push(format!("{suffix}.{}", batch.to.extensions()[0]));
    path.into()
}
