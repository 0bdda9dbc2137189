//! Files that are replaced whole or not at all, and never when they are inputs.

use std::collections::HashMap;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::{TempDir, TempPath};

use super::files::{FileSet, Takes, failed, find, name_of};
use crate::batch::options::{Batch, Input};
use crate::puzzle::wording::printable;
use crate::puzzle::{Error, Result, Share};

/// Hidden, so that what a killed run leaves is passed over by the next.
const TEMPORARY: &str = ".puzzlekit-";
const SHARD_NOTE: &str = ".puzzlekit-shard";

/// A file for results or a report. It takes the place of an older one only once it is committed, and
/// never that of one of the batch's inputs.
pub struct OutputFile {
    file: fs::File,
    /// Its temporary name and its target. A device or a pipe cannot be replaced, and has neither.
    staged: Option<(TempPath, PathBuf)>,
    failure: Option<io::Error>,
}

impl OutputFile {
    /// Begins the file.
    ///
    /// # Errors
    /// When the path is one of the batch's inputs, or cannot be written.
    pub fn create(path: &Path, batch: &Batch) -> Result<Self> {
        let batch = &Batch { progress: Default::default(), ..batch.clone() };
        check_target(path, &find(batch, &batch.inputs, Takes::All)?)?;
        Self::of(path)
    }

    pub(crate) fn of(path: &Path) -> Result<Self> {
        Self::open(path).map_err(|error| failed("write", path, error))
    }

    fn open(path: &Path) -> io::Result<Self> {
        if let Some(stream) = own_stream(path) {
            return stream.as_file().try_clone().map(Self::direct);
        } else if is_descriptor(path) || fs::metadata(path).is_ok_and(|it| !it.is_file()) {
            return fs::OpenOptions::new().append(true).open(path).map(Self::direct);
        }
        let target = resolved(path);
        let folder = target.parent().filter(|folder| folder != &Path::new(""));
        let (folder, mut builder) = (folder.unwrap_or(Path::new(".")), tempfile::Builder::new());
        // A new file gets the usual permissions. One that replaces another is private until then.
        let made = match target.exists() {
            true => builder.prefix(TEMPORARY).tempfile_in(folder),
            false => builder.prefix(TEMPORARY).make_in(folder, |path| fs::File::create_new(path)),
        };
        let (file, name) = made?.into_parts();
        Ok(Self { staged: Some((name, target)), ..Self::direct(file) })
    }

    fn direct(file: fs::File) -> Self {
        Self { file, staged: None, failure: None }
    }

    /// The write that has failed, if one has.
    pub(crate) fn take_failure(&mut self) -> Option<io::Error> {
        self.failure.take()
    }

    /// Puts the file in its place.
    ///
    /// # Errors
    /// When the system refuses.
    pub fn commit(self) -> Result<()> {
        let Some((name, target)) = self.staged else { return Ok(()) };
        // Without the sync, a crash soon after could leave the name on an empty file.
        let synced = if target.exists() { self.file.sync_data() } else { Ok(()) };
        let ready = synced.and_then(|()| keep_permissions(&target, &name));
        ready.and_then(|()| Ok(name.persist(&target)?)).map_err(|it| failed("write", &target, it))
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes).inspect_err(|error| {
            self.failure = error.raw_os_error().map(io::Error::from_raw_os_error);
        })
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Whether a path, such as `/dev/fd/3`, stands for a file that is open already.
fn is_descriptor(path: &Path) -> bool {
    ["/dev/fd", "/proc/self/fd"].iter().any(|folder| path.starts_with(folder))
}

/// Standard output or error, if the path is a name for it such as `/dev/stdout`.
fn own_stream(path: &Path) -> Option<Handle> {
    let is_name = (path.is_symlink() || is_descriptor(path)) && path.is_file();
    let named = is_name.then(|| Handle::from_path(path).ok())??;
    [Handle::stdout(), Handle::stderr()].into_iter().flatten().find(|stream| *stream == named)
}

/// The file that a link stands for, there yet or not, so that the link stays.
fn resolved(path: &Path) -> PathBuf {
    let next = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    std::iter::successors(Some(path.to_owned()), next).take(40).last().unwrap_or_default()
}

fn keep_permissions(old: &Path, new: &Path) -> io::Result<()> {
    fs::metadata(old).map_or(Ok(()), |metadata| fs::set_permissions(new, metadata.permissions()))
}

/// Refuses a target that is a folder or an input.
pub fn check_target(target: &Path, found: &FileSet) -> Result<()> {
    let is_stdin = || {
        Handle::stdin().is_ok_and(|stdin| Handle::from_path(target).is_ok_and(|it| it == stdin))
            && found.files.iter().any(|file| file.input == Ok(Input::Stdin))
    };
    let refuse = |message: &str| Err(Error::bad_option(message).in_file(&name_of(target)));
    if target.is_dir() {
        refuse("cannot write: it is a folder")
    } else if target.is_file()
        && (target.canonicalize().is_ok_and(|it| found.has(&it)) || is_stdin())
    {
        refuse("refusing to write over an input")
    } else {
        Ok(())
    }
}

/// The same for targets that each have the name of their input, and have to be all different.
pub fn check_targets<'a>(
    targets: impl Iterator<Item = (&'a str, PathBuf)>,
    found: &FileSet,
) -> Result<()> {
    let mut taken = HashMap::new();
    for (source, target) in targets {
        check_target(&target, found)?;
        let real = target.canonicalize().unwrap_or_else(|_| resolved(&target));
        if let Some([first, second]) =
            taken.insert(real, source).map(|it| [it, source].map(printable))
        {
            let message = format!("the results of {first} and {second} would both be written here");
            return Err(Error::bad_option(message).in_file(&name_of(&target)));
        }
    }
    Ok(())
}

/// The files of `--out-dir`. They wait in a hidden folder until all their names are known.
pub struct Tree {
    staging: TempDir,
    /// The folders that were made for it, the deepest first.
    made: Vec<PathBuf>,
    staged: usize,
    /// The input's name, the waiting file and its target.
    kept: Vec<(String, PathBuf, PathBuf)>,
}

impl Tree {
    pub fn new(folder: &Path) -> Result<Self> {
        let missing =
            folder.ancestors().take_while(|path| !path.exists() && path != &Path::new(""));
        let made = missing.map(Path::to_owned).collect();
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let staging = fs::create_dir_all(folder)
            .and_then(|()| builder.prefix(TEMPORARY).tempdir_in(folder))
            .map_err(|error| failed("write", folder, error))?;
        Ok(Self { staging, made, staged: 0, kept: Vec::new() })
    }

    pub fn stage(&mut self) -> io::Result<(OutputFile, PathBuf)> {
        self.staged += 1;
        let path = self.staging.path().join(self.staged.to_string());
        Ok((OutputFile::direct(fs::File::create_new(&path)?), path))
    }

    /// Whether the folder is this shard's own: the first to ask leaves a hidden note, and has it.
    pub fn belongs_to(&self, shard: Share) -> io::Result<bool> {
        let (note, own) = (self.staging.path().with_file_name(SHARD_NOTE), format!("{shard}\n"));
        if !note.exists() {
            let mut draft = tempfile::Builder::new()
                .make_in(&self.staging, |path| fs::File::create_new(path))?;
            draft.write_all(own.as_bytes())?;
            // It fails if another shard has been quicker.
            draft.persist_noclobber(&note).ok();
        }
        Ok(fs::read_to_string(note)? == own)
    }

    pub fn keep(&mut self, source: &str, staged: PathBuf, target: PathBuf) {
        self.kept.push((source.to_owned(), staged, target));
    }

    pub fn commit(self, found: &FileSet) -> Result<()> {
        check_targets(self.kept.iter().map(|(name, _, target)| (&**name, target.clone())), found)?;
        for (_, staged, target) in &self.kept {
            let failed = |error| failed("write", target, error);
            target.parent().map_or(Ok(()), fs::create_dir_all).map_err(failed)?;
            let moved =
                || keep_permissions(target, staged).and_then(|()| fs::rename(staged, target));
            // A link, or another file system, needs a copy beside the target.
            if target.is_symlink() || moved().is_err() {
                let mut copy = OutputFile::of(target)?;
                io::copy(&mut fs::File::open(staged).map_err(failed)?, &mut copy)
                    .map_err(failed)?;
                copy.commit()?;
            }
        }
        Ok(())
    }
}

impl Drop for Tree {
    /// A run that wrote nothing leaves no empty folder.
    fn drop(&mut self) {
        fs::remove_dir_all(self.staging.path()).ok();
        self.made.iter().try_for_each(fs::remove_dir).ok();
    }
}
