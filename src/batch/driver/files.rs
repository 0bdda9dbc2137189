//! Finding the files of a batch, and opening them.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, OnceLock};

use globset::{GlobBuilder, GlobMatcher};
use tempfile::NamedTempFile;
use walkdir::WalkDir;

use super::supervisor::locked;
use crate::batch::options::{Batch, Input};
use crate::batch::progress::Progress;
use crate::batch::summary::{Notice, Severity};
use crate::format::{Format, Source};
use crate::input::bytes::Reopen;
use crate::parse::{Needs, Parsed, ReadOptions, Stream, just};
use crate::puzzle::wording::{counted, quoted};
use crate::puzzle::{Cause, Entry, Error, Kind, Result, Setting};

pub const EXPECTED: &str = "expected";

/// What programs call the files of their output.
const OUTPUTS: [&str; 6] = ["out", "output", "ans", "sol", "stdout", EXPECTED];

/// Which files of a folder are taken, where no glob says.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Takes {
    /// Those with the extension of a format.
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
    attached: BTreeMap<String, Arc<[u8]>>,
    /// The real paths of the inputs, once they have been asked for.
    real: OnceLock<HashSet<PathBuf>>,
    /// The real paths of the other files that have been read so far, such as those that specs name.
    linked: Mutex<HashSet<PathBuf>>,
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
    let choice = Choice {
        include: Globs::new(&batch.include)?,
        exclude: Globs::new(&batch.exclude)?,
        takes,
        takes_workbooks: batch.reading.kind == Some(Kind::SubsetSum),
    };
    let (is_plural, attached) = (inputs.len() > 1, batch.attached.clone());
    let mut found = FileSet { is_plural, attached, ..FileSet::default() };
    for input in inputs {
        match input {
            Input::Path(path) if path.is_dir() => found.walk(path, &choice),
            _ => found.files.push(File::of(input.clone())),
        }
    }
    let sizes = found.files.iter().filter_map(|file| file.size);
    batch.progress.bytes.whole.fetch_add(sizes.sum(), Relaxed);
    Ok(found)
}

/// What decides which files of a folder are taken.
struct Choice {
    include: Globs,
    exclude: Globs,
    takes: Takes,
    /// A workbook is a puzzle only if sums are asked for.
    takes_workbooks: bool,
}

impl Choice {
    fn looks_at(&self, relative: &Path) -> bool {
        let name = relative.file_name().unwrap_or_default().as_encoded_bytes();
        !self.exclude.matches(relative)
            && (!name.starts_with(b".") || self.include.names_hidden(relative))
    }

    fn takes(&self, relative: &Path, extension: &str) -> bool {
        if !self.include.0.is_empty() {
            return self.include.matches(relative);
        }
        let is_read = |it: Format| it.is_read() && (it != Format::Xlsx || self.takes_workbooks);
        Format::of_extension(extension).is_some_and(is_read)
            || self.takes == Takes::All
            || self.takes == Takes::Results && OUTPUTS.contains(&extension)
    }

    /// Whether a file of saved answers is a file like any other.
    fn takes_expected(&self, relative: &Path) -> bool {
        self.takes == Takes::All || self.include.matching(relative).any(|it| it.contains(EXPECTED))
    }
}

impl FileSet {
    fn walk(&mut self, folder: &Path, choice: &Choice) {
        self.is_plural = true;
        let below = |path: &Path| path.strip_prefix(folder).unwrap_or(path).to_owned();
        let entries = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
        for entry in entries.filter_entry(|entry| choice.looks_at(&below(entry.path()))) {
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
            let kind = fs::metadata(&path).ok().map(|metadata| metadata.file_type());
            if kind.is_some_and(|kind| kind.is_dir()) {
                continue;
            } else if extension == EXPECTED && !choice.takes_expected(&relative) {
                self.expected.push(path);
            } else if choice.takes(&relative, &extension) && kind.is_none_or(|it| it.is_file()) {
                self.files.push(File { relative, ..File::at(&path) });
            } else if choice.include.0.is_empty() {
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
        self.files
            .first()
            .map(drop)
            .ok_or_else(|| Error::of(Cause::NoPuzzle, "no puzzle files found"))
    }

    /// The paths of the inputs, and of the files that they have named.
    pub fn paths(&self) -> Vec<PathBuf> {
        let linked = locked(&self.linked).clone();
        self.files.iter().filter_map(File::path).map(Path::to_owned).chain(linked).collect()
    }

    /// Whether a real path is that of an input, or of a file that one has named.
    pub fn has(&self, path: &Path) -> bool {
        let real = || self.files.iter().filter_map(File::path).flat_map(fs::canonicalize).collect();
        self.real.get_or_init(real).contains(path) || locked(&self.linked).contains(path)
    }

    /// Counts another file among the inputs, which no output may replace.
    pub fn protect(&self, path: &Path) {
        locked(&self.linked).extend(path.canonicalize());
    }

    /// The same files, to be read for something else.
    pub fn same_files(&self) -> Self {
        Self { files: self.files.clone(), is_plural: self.is_plural, ..Self::default() }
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
            self.protect(&path);
            let opened = fs::File::open(&path).map_err(|mut error| {
                // WebAssembly has no disk to look on.
                if error.kind() == io::ErrorKind::Unsupported {
                    error = io::Error::other("it is not among the files that were given");
                }
                Error::new(Error::failed(&format!("read {}", quoted(name)), &error).message())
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
        let options = ReadOptions {
            keep_rows: batch.to.keeps_columns(),
            start: batch.solving.start,
            is_awaited: file.size.is_none() && !batch.convert && batch.to.notation(false).is_some(),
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
    pub fn of(input: Input) -> Self {
        let (name, size) = match &input {
            Input::Path(path) => {
                let metadata = fs::metadata(path).ok().filter(fs::Metadata::is_file);
                (name_of(path), metadata.map(|metadata| metadata.len()))
            }
            Input::Stdin => ("-".into(), None),
            Input::Inline(_) => ("-e".into(), None),
            Input::Bytes { name, bytes } => (name.clone(), Some(bytes.len() as u64)),
            Input::Entries { name, .. } => (name.clone(), Some(0)),
        };
        let relative = match &input {
            Input::Path(path) => path.file_name().unwrap_or(path.as_os_str()).into(),
            Input::Inline(_) => "inline".into(),
            _ if name == "-" => "stdin".into(),
            _ => Path::new(&name).file_name().unwrap_or("bytes".as_ref()).into(),
        };
        Self { name, relative, input: Ok(input), size, copy: None }
    }

    pub fn at(path: &Path) -> Self {
        Self::of(Input::Path(path.to_owned()))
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
        let stem = self.relative.with_extension("");
        if is_packed { stem.with_extension("") } else { stem }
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
        let copy = |mut pipe| {
            let mut copy = NamedTempFile::new()?;
            io::copy(&mut pipe, &mut copy).and(Ok(copy))
        };
        let unread = |error| Error::failed("read", &error).in_file(&self.name);
        match self.open().and_then(|pipe| copy(pipe).map_err(unread)) {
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
            Ok(built.map_err(|error| Error::bad_option(error.to_string()))?.compile_matcher())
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
