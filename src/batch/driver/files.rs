//! Finding the files of a batch, and opening them.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};
use std::{fs, iter};

use globset::{GlobBuilder, GlobMatcher};
use tempfile::NamedTempFile;
use walkdir::WalkDir;

use crate::batch::options::{Batch, Input};
use crate::batch::progress::Progress;
use crate::batch::summary::{Notice, Severity};
use crate::format::{Format, Source};
use crate::input::bytes::Reopen;
use crate::parse::{Needs, Parsed, ReadOptions, Stream, just};
use crate::puzzle::wording::{counted, quoted};
use crate::puzzle::{Entry, Error, Kind, Result, Setting};

pub const EXPECTED: &str = "expected";

/// What programs call the files of their output.
const OUTPUTS: [&str; 6] = ["out", "output", "ans", "sol", "stdout", EXPECTED];

/// Which files of a folder are taken, where no glob says.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Takes {
    /// Those with the extension of a format.
    #[default]
    Puzzles,
    /// Those, and what programs wrote.
    Results,
    All,
}

#[derive(Clone)]
pub struct File {
    /// As messages and results name it, with `/` between folders on every system.
    pub name: String,
    /// Its path below the folder that it was found in, or else its own name.
    pub relative: PathBuf,
    pub input: Result<Input>,
    /// Its size, unless it is a pipe or the like.
    pub size: Option<u64>,
    /// The copy of a pipe that has to be read more than once.
    copy: Option<Arc<NamedTempFile>>,
}

#[derive(Default)]
pub struct FileSet {
    pub files: Vec<File>,
    /// The saved answers that were met in folders.
    pub expected: Vec<PathBuf>,
    /// Whether a folder or several inputs were given.
    pub is_plural: bool,
    passed_over: usize,
    takes: Takes,
    /// A workbook is a puzzle only if sums are asked for.
    takes_workbooks: bool,
    attached: BTreeMap<String, Arc<[u8]>>,
    /// The files that specs have named so far.
    pub linked: Mutex<Vec<PathBuf>>,
    /// The real paths of the inputs, and of as many of the linked files as the number says.
    real: Mutex<Option<(HashSet<PathBuf>, usize)>>,
    pub needs: Needs,
    /// The columns of a table of puzzles whose cells each record is to carry.
    pub extra_columns: Vec<String>,
    /// The numbers of the files that have puzzles in other shards.
    pub divided: Mutex<BTreeSet<usize>>,
}

pub fn name_of(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// An error of the system about a path.
pub fn failed(doing: &str, path: &Path, error: io::Error) -> Error {
    Error::failed(doing, &error).in_file(&name_of(path))
}

pub fn find(batch: &Batch, inputs: &[Input], takes: Takes) -> Result<FileSet> {
    let (include, exclude) = (Globs::new(&batch.include)?, Globs::new(&batch.exclude)?);
    let mut found = FileSet {
        is_plural: inputs.len() > 1,
        takes,
        takes_workbooks: batch.reading.kind == Some(Kind::SubsetSum),
        attached: batch.attached.clone(),
        ..FileSet::default()
    };
    for input in inputs {
        match input {
            Input::Path(path) if path.is_dir() => found.walk(path, &include, &exclude),
            Input::Path(path) => found.files.push(File::at(path)),
            Input::Stdin => found.files.push(File::unnamed("-", "stdin", input)),
            Input::Inline(_) => found.files.push(File::unnamed("-e", "inline", input)),
            Input::Bytes { name, bytes } => {
                found.files.push(File::in_memory(name, bytes.len(), input))
            }
            Input::Entries { name, .. } => found.files.push(File::in_memory(name, 0, input)),
        }
    }
    let sizes = found.files.iter().filter_map(|file| file.size);
    batch.progress.bytes.whole.fetch_add(sizes.sum(), Relaxed);
    Ok(found)
}

impl FileSet {
    fn walk(&mut self, folder: &Path, include: &Globs, exclude: &Globs) {
        self.is_plural = true;
        let below = |path: &Path| path.strip_prefix(folder).unwrap_or(path).to_owned();
        let is_hidden = |path: &Path| {
            path.file_name().is_some_and(|name| name_of(name.as_ref()).starts_with('.'))
        };
        let entries = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
        let entries = entries.filter_entry(|entry| {
            let relative = below(entry.path());
            !exclude.matches(&relative)
                && (!is_hidden(&relative) || include.names_hidden(&relative))
        });
        for entry in entries {
            let path = match entry {
                Ok(entry) => entry.into_path(),
                Err(error) => {
                    let path = error.path().unwrap_or(folder).to_owned();
                    let cause = error.into_io_error().unwrap_or_else(|| io::Error::other("a loop"));
                    let input = Err(failed("read", &path, cause));
                    self.files.push(File { input, relative: below(&path), ..File::at(&path) });
                    continue;
                }
            };
            let (relative, extension) = (below(&path), ReadOptions::extension_of(&name_of(&path)));

            let is_wanted = match include.0.is_empty() {
                true => {
                    Format::of_extension(&extension).is_some_and(|it| {
                        it.is_read() && (it != Format::Xlsx || self.takes_workbooks)
                    }) || self.takes == Takes::All
                        || self.takes == Takes::Results && OUTPUTS.contains(&&*extension)
                }
                false => include.matches(&relative),
            };
            let kind = fs::metadata(&path).map(|metadata| metadata.file_type());
            if kind.as_ref().is_ok_and(|kind| kind.is_dir()) {
                continue;
            } else if extension == EXPECTED
                && self.takes != Takes::All
                && !include.name_expected(&relative)
            {
                self.expected.push(path);
            } else if is_wanted && kind.ok().is_none_or(|kind| kind.is_file()) {
                self.files.push(File { relative, ..File::at(&path) });
            } else if include.0.is_empty() {
                self.passed_over += 1;
            }
        }
    }

    pub fn note(&self) -> Option<Notice> {
        let files = counted(self.passed_over, "file");
        let note = Error::new(format!("passed over {files} whose extension no format uses"))
            .advising("take such files with {} GLOB", &[Setting::Include]);
        (self.passed_over > 0).then(|| Notice::new(Severity::Note, note))
    }

    pub fn require_some(&self) -> Result<()> {
        if self.files.is_empty() { Err(Error::new("no puzzle files found")) } else { Ok(()) }
    }

    /// The paths of the inputs, and of the files that they have named.
    pub fn paths(&self) -> Vec<PathBuf> {
        let linked = self.linked.lock().map(|linked| linked.clone()).unwrap_or_default();
        self.files.iter().filter_map(File::path).map(Path::to_owned).chain(linked).collect()
    }

    /// Whether a real path is that of an input, or of a file that one has named.
    pub fn has(&self, path: &Path) -> bool {
        let (Ok(mut real), Ok(linked)) = (self.real.lock(), self.linked.lock()) else {
            return true;
        };
        let inputs =
            || (self.files.iter().filter_map(|file| file.path()?.canonicalize().ok()).collect(), 0);
        let (real, known) = real.get_or_insert_with(inputs);
        real.extend(
            linked[std::mem::replace(known, linked.len())..]
                .iter()
                .flat_map(|it| it.canonicalize()),
        );
        real.contains(path)
    }

    /// The same files, to be read for something else.
    pub fn same_files(&self) -> Self {
        Self { files: self.files.clone(), is_plural: self.is_plural, ..Self::default() }
    }

    /// One input that is not read, since its puzzles are made.
    pub fn made(name: &str) -> Self {
        let files = vec![File::unnamed(name, name, &Input::Inline(String::new()))];
        Self { files, ..Self::default() }
    }

    /// A way of reading that knows a file's extension, and follows the `file` of its specs.
    pub fn source_for<'a>(&'a self, file: &'a File, mut source: Source<'a>) -> Source<'a> {
        let folder = file.path().and_then(Path::parent).unwrap_or(Path::new(""));
        source.options = source.options.for_file(&file.name);
        source.reopen = file.reopening();
        source.link = Some(Rc::new(move |name| {
            if let Some(bytes) = self.attached.get(name) {
                return Ok((name.to_owned(), Box::new(io::Cursor::new(bytes.clone()))));
            }
            let path = folder.join(name);
            self.linked.lock().map(|mut linked| linked.push(path.clone())).ok();
            let opened = fs::File::open(&path).map_err(|error| {
                // WebAssembly has no disk to look on.
                let error = match error.kind() {
                    io::ErrorKind::Unsupported => {
                        io::Error::other("it is not among the files that were given")
                    }
                    _ => error,
                };
                let cause = failed(&format!("read {}", quoted(name)), &path, error);
                Error::new(cause.message())
            })?;
            Ok((name_of(&path), Box::new(opened)))
        }));
        source
    }

    pub fn records<'a>(&'a self, file: &'a File, batch: &Batch) -> Stream<'a> {
        self.recognised(file, batch).0
    }

    /// The records of a file, and its format if one was recognised.
    pub fn recognised<'a>(&'a self, file: &'a File, batch: &Batch) -> (Stream<'a>, Option<Format>) {
        let (keep_rows, start) = (batch.to.keeps_columns(), batch.solving.start);
        let is_awaited =
            file.size.is_none() && !batch.convert && batch.to.notation(false).is_some();
        let options = ReadOptions {
            keep_rows,
            start,
            is_awaited,
            needs: self.needs,
            extra_columns: self.extra_columns.clone(),
            ..batch.reading.clone()
        };
        let source =
            self.source_for(file, Source { from: batch.from, options, ..Source::default() });
        let records = match &file.input {
            Ok(Input::Inline(keys)) => source.inline(keys),
            Ok(Input::Entries { entries, .. }) => stream_of(entries, batch.convert),
            _ => match file.open() {
                Ok(bytes) => source.records(Counted(bytes, batch.progress.clone())),
                Err(error) => just(error),
            },
        };
        (records, source.recognised.get())
    }
}

impl File {
    pub fn at(path: &Path) -> Self {
        let metadata = fs::metadata(path).ok().filter(fs::Metadata::is_file);
        Self {
            name: name_of(path),
            relative: path.file_name().unwrap_or(path.as_os_str()).into(),
            input: Ok(Input::Path(path.to_owned())),
            size: metadata.map(|metadata| metadata.len()),
            copy: None,
        }
    }

    fn unnamed(name: &str, stem: &str, input: &Input) -> Self {
        Self {
            name: name.into(),
            relative: stem.into(),
            input: Ok(input.clone()),
            size: None,
            copy: None,
        }
    }

    /// Without a name of its own, it is called as standard input is.
    fn in_memory(name: &str, size: usize, input: &Input) -> Self {
        let stem = Path::new(name).file_name().unwrap_or("bytes".as_ref()).to_string_lossy();
        let file = Self::unnamed(name, if name == "-" { "stdin" } else { &stem }, input);
        Self { size: Some(size as u64), ..file }
    }

    pub fn path(&self) -> Option<&Path> {
        match &self.input {
            Ok(Input::Path(path)) => Some(path),
            _ => None,
        }
    }

    /// Its relative path without the extension, and without `.gz`.
    pub fn stem(&self) -> PathBuf {
        let is_packed = self.relative.extension().is_some_and(|end| end.eq_ignore_ascii_case("gz"));
        iter::repeat_n("", 1 + usize::from(is_packed))
            .fold(self.relative.clone(), |path, none| path.with_extension(none))
    }

    /// What it is paired by: `a.txt.out` answers `a.txt`.
    fn key(&self) -> PathBuf {
        let (stem, is_output) =
            (self.stem(), OUTPUTS.contains(&&*ReadOptions::extension_of(&self.name)));
        let is_named = Format::of_extension(&ReadOptions::extension_of(&name_of(&stem))).is_some();
        if is_output && is_named { stem.with_extension("") } else { stem }
    }

    /// The way to open it again, for a reader that has to seek.
    pub fn reopening(&self) -> Option<Reopen> {
        let path = self.path().filter(|_| self.size.is_some())?.to_owned();
        Some(Rc::new(move || fs::File::open(&path).ok()))
    }

    /// Copies what can be read only once, so that it can be opened again. A failure to do so is then
    /// the failure to open it.
    pub fn keep(&mut self) {
        if self.size.is_some() || !matches!(self.input, Ok(Input::Stdin | Input::Path(_))) {
            return;
        }
        let copied = self.open().and_then(|mut pipe| {
            let copy = NamedTempFile::new()
                .and_then(|mut copy| io::copy(&mut pipe, &mut copy).and(Ok(copy)));
            copy.map_err(|error| Error::failed("read", &error).in_file(&self.name))
        });
        match copied {
            Ok(copy) => self.copy = Some(copy.into()),
            Err(error) => self.input = Err(error),
        }
    }

    pub fn open(&self) -> Result<Box<dyn Read>> {
        if let Some(copy) = &self.copy {
            return Ok(Box::new(copy.reopen()?));
        }
        Ok(match self.input.clone()? {
            Input::Path(path) => {
                Box::new(fs::File::open(&path).map_err(|e| failed("read", &path, e))?)
            }
            Input::Stdin => Box::new(io::stdin()),
            Input::Inline(keys) => Box::new(io::Cursor::new(keys)),
            Input::Bytes { bytes, .. } => Box::new(io::Cursor::new(bytes)),
            Input::Entries { .. } => return Err(Error::new("entries are puzzles, and no text")),
        })
    }
}

pub fn stream_of(entries: &[Entry], with_answers: bool) -> Stream<'_> {
    Box::new(entries.iter().map(move |entry| match entry.answer {
        Some(_) if with_answers => Parsed::Solved(entry.clone().into()),
        _ => entry.record.clone().into(),
    }))
}

struct Counted(Box<dyn Read>, Arc<Progress>);

impl Read for Counted {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let bytes = self.0.read(buffer)?;
        self.1.bytes.done.fetch_add(bytes as u64, Relaxed);
        Ok(bytes)
    }
}

/// A glob without `/` matches a file's name, and one with `/` its path below the folder.
struct Globs(Vec<GlobMatcher>);

impl Globs {
    fn new(globs: &[String]) -> Result<Self> {
        let compile = |glob: &String| {
            let mut builder = GlobBuilder::new(glob.trim_start_matches("./").trim_end_matches('/'));
            let built = builder.literal_separator(true).build();
            built.map(|glob| glob.compile_matcher()).map_err(|error| Error::new(error.to_string()))
        };
        globs.iter().map(compile).collect::<Result<_>>().map(Self)
    }

    fn matching<'a>(&'a self, relative: &'a Path) -> impl Iterator<Item = &'a str> {
        let name = Path::new(relative.file_name().unwrap_or_default());
        let is_match = move |matcher: &&GlobMatcher| {
            matcher.is_match(if matcher.glob().glob().contains('/') { relative } else { name })
        };
        self.0.iter().filter(is_match).map(|matcher| matcher.glob().glob())
    }

    fn matches(&self, relative: &Path) -> bool {
        self.matching(relative).next().is_some()
    }

    /// As in a shell, only a glob that spells the dot takes what is hidden.
    fn names_hidden(&self, relative: &Path) -> bool {
        let is_within =
            |matcher: &GlobMatcher| Path::new(matcher.glob().glob()).starts_with(relative);
        self.0.iter().any(is_within)
            || self.matching(relative).any(|glob| glob.starts_with('.') || glob.contains("/."))
    }

    fn name_expected(&self, relative: &Path) -> bool {
        self.matching(relative).any(|glob| glob.contains(EXPECTED))
    }
}

/// The numbers of the files of two folders, paired by their relative paths without the extension. Where several
/// share one, the extension tells them apart.
pub fn paired(left: &FileSet, right: &FileSet) -> Vec<[Option<usize>; 2]> {
    let mut groups: BTreeMap<PathBuf, [Vec<usize>; 2]> = BTreeMap::new();
    for (side, found) in [left, right].into_iter().enumerate() {
        for (number, file) in found.files.iter().enumerate() {
            groups.entry(file.key()).or_default()[side].push(number);
        }
    }
    let mut pairs = Vec::new();
    for [lefts, mut rights] in groups.into_values() {
        let is_plain = lefts.len() == 1 && rights.len() == 1;
        for number in lefts {
            let twin = rights.iter().map(|&other| &right.files[other]).position(|other| {
                is_plain || [&other.relative, &other.stem()].contains(&&left.files[number].relative)
            });
            pairs.push([Some(number), twin.map(|at| rights.remove(at))]);
        }
        pairs.extend(rights.into_iter().map(|number| [None, Some(number)]));
    }
    pairs
}
