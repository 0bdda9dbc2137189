//! Taking the workers' pieces in order, and putting them into the stream, file or folder.

use std::collections::BTreeSet;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::files::{File, failed};
use super::output::{OutputFile, Tree, check_target, check_targets};
use super::pieces::{Gap, Piece};
use super::run::{Listener, Run};
use super::supervisor::locked;
use crate::batch::options::{Batch, Output};
use crate::batch::summary::{Notice, Severity, Summary};
use crate::format::Document;
use crate::puzzle::wording::all_of;
use crate::puzzle::{Cause, Error, Loss, Result, Status};

/// Opens the output of a run, if that could begin, has `work` fill it, and closes it.
pub fn deliver(
    run: Result<Run>,
    out: &mut dyn Write,
    notify: &mut dyn FnMut(Notice),
    work: impl FnOnce(&Run, &mut Delivery) -> Result<()>,
) -> Summary {
    let mut summary = Summary::default();
    let outcome = run.and_then(|run| {
        run.found.require_some()?;
        let (document, tree) = open(&run, out)?;
        let (run, summary, current, whole) =
            (&run, &mut summary, Current::default(), Worth::default());
        let unmet = (0..run.found.files.len()).collect();
        let mut delivery = Delivery { run, summary, notify, document, tree, current, whole, unmet };
        work(run, &mut delivery)?;
        delivery.close().map_err(|error| delivery.about_output(error))
    });
    match outcome {
        Err(error) if error.is_closed_pipe() => summary.was_cut_off = true,
        Err(error) => summary.report(Notice::new(Severity::Trouble, error), notify),
        Ok(()) => {}
    }
    summary
}

type Open<'a> = Document<BufWriter<Target<'a>>>;

/// The one document of a run, or else its folder.
fn open<'a>(run: &Run, out: &'a mut dyn Write) -> Result<(Option<Open<'a>>, Option<Tree>)> {
    let Run { batch, found, .. } = run;
    let target = match &batch.output {
        Output::Stream if batch.to.holds_one_puzzle() => Target::Held(Vec::new(), out),
        Output::Stream => Target::Stream(out),
        Output::File(path) => {
            check_target(path, found)?;
            Target::File(OutputFile::of(path)?)
        }
        Output::Folder(folder) => {
            let targets = found.files.iter().map(|it| (&*it.name, path_in(folder, it, "", batch)));
            check_targets(targets, found)?;
            return Ok((None, Some(Tree::new(folder)?)));
        }
    };
    Ok((Some(target.into_document(batch)), None))
}

enum Target<'a> {
    Stream(&'a mut dyn Write),
    /// The one puzzle of a stream, until it is known that no second follows.
    Held(Vec<u8>, &'a mut dyn Write),
    File(OutputFile),
}

impl<'a> Target<'a> {
    fn into_document(self, batch: &Batch) -> Open<'a> {
        Document::new(batch.to, &batch.writing, BufWriter::new(self))
    }
}

impl Write for Target<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Stream(out) => out.write(bytes),
            Self::Held(held, _) => held.write(bytes),
            Self::File(file) => file.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        if let Self::Stream(out) = self { out.flush() } else { Ok(()) }
    }
}

/// What the results of one input, or of all, are worth.
#[derive(Default)]
struct Worth {
    has_result: bool,
    /// Whether any result is more than an error or a timeout.
    has_verdict: bool,
    is_spoiled: bool,
}

impl Worth {
    /// Results that are all errors and timeouts replace no file.
    fn may_go_to(&self, path: &Path) -> bool {
        !self.has_result || self.has_verdict || !path.is_file()
    }
}

/// What is known of the input whose pieces are coming.
#[derive(Default)]
struct Current {
    file: usize,
    puzzles: usize,
    worth: Worth,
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
    run: &'a Run<'a>,
    summary: &'a mut Summary,
    notify: &'a mut dyn FnMut(Notice),
    document: Option<Open<'a>>,
    tree: Option<Tree>,
    current: Current,
    whole: Worth,
    /// The inputs of which nothing has come.
    unmet: BTreeSet<usize>,
}

impl<'a> Delivery<'a> {
    pub fn take(&mut self, pieces: Vec<Piece>) -> Result<()> {
        // The totals count even if their bytes meet a closed pipe.
        for piece in &pieces {
            if let Piece::Totals(totals) = piece {
                self.summary.merge(totals);
            }
        }
        let ends_job = matches!(pieces.last(), Some(Piece::Totals(_)));
        let taken = pieces.into_iter().try_for_each(|piece| self.piece(piece));
        let flushed = taken.and_then(|()| if ends_job { self.flush() } else { Ok(()) });
        flushed.map_err(|error| self.about_output(error))
    }

    fn about_output(&self, error: Error) -> Error {
        let (&Cause::Io(kind), None) = (error.cause(), error.path()) else { return error };
        let path = match &self.run.batch.output {
            Output::File(path) | Output::Folder(path) => path,
            Output::Stream => Path::new("standard output"),
        };
        failed("write", path, io::Error::new(kind, error.message()))
    }

    fn piece(&mut self, piece: Piece) -> Result<()> {
        let (batch, current) = (self.run.batch, &mut self.current);
        match piece {
            Piece::File(file) => self.enter(file)?,
            // One damaged block may stand in the place of several puzzles.
            Piece::Notice(notice) if current.last_notice.as_ref() == Some(&notice) => {}
            Piece::Notice(notice) => {
                current.last_notice = Some(notice.clone());
                current.is_cut_short |= notice.error.is_io();
                self.flush()?;
                self.summary.report(notice, self.notify);
            }
            Piece::Totals(totals) => {
                let troubles = totals.count(Status::Error) + totals.count(Status::Timeout);
                current.worth.has_verdict |= totals.puzzles() > troubles;
            }
            Piece::Dropped(dropped) => current.dropped.extend(dropped),
            // With `--strict`, nothing more of an input is written once something would be dropped.
            _ if batch.strict && !current.dropped.is_empty() => {}
            Piece::Begin { is_line } => self.next_result()?.begin(is_line)?,
            Piece::Bytes(bytes) => self.document()?.out.write_all(&bytes)?,
            Piece::Entry(entry) => {
                let dropped = self.next_result()?.unshared_details(&entry);
                self.current.dropped.extend(dropped);
                self.document()?.add(&entry)?;
            }
            Piece::Gap(gap) => {
                self.next_puzzle()?;
                let stands_alone = gap.status == Status::Error && !gap.per_line;
                if stands_alone && batch.shard.is_none() && self.current.puzzles == 1 {
                    self.current.held = Some(gap);
                } else {
                    self.write_gap(&gap)?;
                }
            }
        }
        Ok(())
    }

    fn enter(&mut self, file: usize) -> Result<()> {
        self.unmet.remove(&file);
        if file != self.current.file {
            self.end_file()?;
            self.current.file = file;
        }
        Ok(())
    }

    /// Empties the older result of each input of which a filter has kept nothing.
    fn empty_older_results(&mut self, folder: &Path) -> Result<()> {
        let Run { batch, found, .. } = self.run;
        for file in self.unmet.clone() {
            if path_in(folder, &found.files[file], "", batch).is_file() {
                self.enter(file)?;
                self.document()?;
                self.current.worth =
                    Worth { has_result: true, has_verdict: true, is_spoiled: false };
            }
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<()> {
        let stream = self.document.as_mut().filter(|_| self.run.batch.output == Output::Stream);
        Ok(stream.map_or(Ok(()), |document| document.out.flush())?)
    }

    /// The open output; in a folder, the next file if none is open.
    fn document(&mut self) -> Result<&mut Open<'a>> {
        if let (None, Some(tree)) = (&self.document, &mut self.tree) {
            let (file, path) = tree.stage()?;
            self.current.staged.push((self.current.puzzles, path));
            self.document = Some(Target::File(file).into_document(self.run.batch));
        }
        self.document.as_mut().ok_or_else(|| Error::new("the output is closed"))
    }

    fn next_puzzle(&mut self) -> Result<()> {
        let Run { batch, found, .. } = self.run;
        if self.tree.is_some() && batch.to.holds_one_puzzle() {
            self.close_document()?;
        }
        self.current.puzzles += 1;
        let takes_heading = found.is_plural && self.tree.is_none() && batch.to.takes_headings();
        if takes_heading && self.current.puzzles == 1 {
            let name = &found.files[self.current.file].name;
            self.document()?.heading(name)?;
        }
        self.current.held.take().map_or(Ok(()), |gap| self.write_gap(&gap))
    }

    fn next_result(&mut self) -> Result<&mut Open<'a>> {
        self.next_puzzle()?;
        self.current.worth.has_result = true;
        self.document()
    }

    fn write_gap(&mut self, gap: &Gap) -> Result<()> {
        let Batch { to, solving, .. } = self.run.batch;
        let is_line = to.notation(false).is_some_and(|it| it.is_one_line(gap.per_line, solving));
        let is_said = !to.holds_one_puzzle()
            && self.document()?.add_gap(gap.status, is_line, gap.data_row.as_ref())?;
        if !is_said && !gap.status.is_trouble() {
            self.current.dropped.insert(Loss::Verdict);
        }
        Ok(())
    }

    fn close_document(&mut self) -> Result<Option<Target<'a>>> {
        let Some(document) = self.document.take() else { return Ok(None) };
        Ok(Some(document.close()?.into_inner().map_err(io::IntoInnerError::into_error)?))
    }

    fn end_file(&mut self) -> Result<()> {
        if self.tree.is_some() {
            self.close_document()?;
        }
        let (Run { batch, found, .. }, current) = (self.run, std::mem::take(&mut self.current));
        let (file, mut worth) = (&found.files[current.file], current.worth);
        worth.is_spoiled = current.is_cut_short && worth.has_result;
        if !current.dropped.is_empty() {
            worth.is_spoiled |= batch.strict;
            let mut lost = Vec::from_iter(current.dropped);
            lost.sort_by_key(Loss::to_string);
            let message = format!("`{}` drops {}", batch.to, all_of(&lost));
            let error = Error::of(Cause::Lost(lost), message).in_file(&file.name);
            let severity = if batch.strict { Severity::Trouble } else { Severity::Warning };
            self.flush()?;
            self.summary.report(Notice::new(severity, error), self.notify);
        }
        self.whole.has_result |= worth.has_result;
        self.whole.has_verdict |= worth.has_verdict;
        self.whole.is_spoiled |= worth.is_spoiled;
        if let (Some(tree), Output::Folder(folder)) = (&mut self.tree, &batch.output)
            && (worth.has_result && !worth.is_spoiled)
        {
            let width = current.puzzles.to_string().len().max(3);
            let is_numbered = current.puzzles > 1 && batch.to.holds_one_puzzle();
            let shard = match batch.shard.filter(|_| locked(&found.divided).contains(&current.file))
            {
                Some(it) if !tree.belongs_to(it)? => format!(".shard-{it}").replace('/', "-of-"),
                _ => String::new(),
            };
            for (number, staged) in current.staged {
                let suffix = if is_numbered { format!("-{number:0width$}") } else { String::new() };
                let target = path_in(folder, file, &(suffix + &shard), batch);
                if worth.may_go_to(&target) {
                    tree.keep(&file.name, staged, target);
                }
            }
        }
        Ok(())
    }

    fn close(&mut self) -> Result<()> {
        let Run { batch, found, .. } = self.run;
        if let Output::Folder(folder) = &batch.output
            && (batch.shard.is_none() && !batch.to.holds_one_puzzle())
            && self.summary.exit_status() < 2
        {
            self.empty_older_results(folder)?;
        }
        self.end_file()?;
        let target = self.close_document()?;
        // A shard with no puzzle in it is rightly an empty file.
        let is_whole =
            !self.whole.is_spoiled && (self.whole.has_result || self.summary.exit_status() < 2);
        match (target.filter(|_| is_whole), &batch.output) {
            (Some(Target::Held(held, out)), _) => {
                Ok(out.write_all(&held).and_then(|()| out.flush())?)
            }
            (Some(Target::File(file)), Output::File(path)) if self.whole.may_go_to(path) => {
                // A spec may have named the file since it was begun.
                check_target(path, found).and_then(|()| file.commit())
            }
            _ => self.tree.take().map_or(Ok(()), |tree| tree.commit(found)),
        }
    }
}

impl Listener for Delivery<'_> {
    fn warn(&mut self, warning: Notice) {
        // A write that fails here fails again with the next piece, which reports it.
        self.flush().ok();
        self.summary.report(warning, self.notify);
    }
}

fn path_in(folder: &Path, file: &File, suffix: &str, batch: &Batch) -> PathBuf {
    let mut path = folder.join(file.stem()).into_os_string();
    path.push(format!("{suffix}.{}", batch.to.extensions()[0]));
    path.into()
}
