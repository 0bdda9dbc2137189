//! Files that are replaced whole or not at all, and never when they are inputs.

use std::collections::HashMap;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::{NamedTempFile, TempDir};

use super::files::{FileSet, Takes, failed, find, name_of};
use crate::batch::options::{Batch, Input};
use crate::puzzle::wording::printable;
use crate::puzzle::{Error, Result, Share};

/// Hidden, so that what a killed run leaves is passed over by the next.
const TEMPORARY: &str = ".puzzlekit-";
const SHARD_NOTE: &str = ".puzzlekit-shard";

/// A file that takes the place of its target once it is whole.
pub enum Replacement {
    /// With its target, and the write that has failed.
    Staged(NamedTempFile, PathBuf, Option<io::Error>),
    /// A device or a pipe, which cannot be replaced.
    Direct(fs::File),
}

impl Replacement {
    pub fn of(path: &Path) -> Result<Self> {
        let failed = |error| failed("write", path, error);
        if let Some(stream) = own_stream(path) {
            return stream.as_file().try_clone().map(Self::Direct).map_err(failed);
        } else if is_descriptor(path)
            || fs::metadata(path).is_ok_and(|metadata| !metadata.is_file())
        {
            return fs::OpenOptions::new()
                .append(true)
                .open(path)
                .map(Self::Direct)
                .map_err(failed);
        }
        let target = resolved(path);
        let folder = target.parent().filter(|folder| folder != &Path::new(""));
        let (folder, mut builder) = (folder.unwrap_or(Path::new(".")), tempfile::Builder::new());
        // A new file gets the usual permissions. One that replaces another is private until then.
        let made = match target.exists() {
            true => builder.prefix(TEMPORARY).tempfile_in(folder),
            false => builder.prefix(TEMPORARY).make_in(folder, |path| fs::File::create_new(path)),
        };
        Ok(Self::Staged(made.map_err(failed)?, target, None))
    }

    pub fn take_failure(&mut self) -> Option<io::Error> {
        if let Self::Staged(.., failure) = self { failure.take() } else { None }
    }

    pub fn commit(self) -> Result<()> {
        let Self::Staged(file, target, _) = self else { return Ok(()) };
        let commit = || {
            // Without this, a crash soon after could leave the name on an empty file.
            if target.exists() {
                file.as_file().sync_data()?;
            }
            keep_permissions(&target, file.path())?;
            file.persist(&target).map(drop).map_err(io::Error::from)
        };
        commit().map_err(|error| failed("write", &target, error))
    }
}

impl Write for Replacement {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Staged(file, _, failure) => {
                file.as_file_mut().write(bytes).inspect_err(|error| {
                    *failure = error.raw_os_error().map(io::Error::from_raw_os_error);
                })
            }
            Self::Direct(file) => file.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A file for something other than a batch's results, such as a report. It takes the place of an older
/// one only once it is committed, and never that of one of the batch's inputs.
pub struct OutputFile(Replacement);

impl OutputFile {
    /// Begins the file.
    ///
    /// # Errors
    /// When the path is one of the batch's inputs, or cannot be written.
    pub fn create(path: &Path, batch: &Batch) -> Result<Self> {
        let batch = &Batch { progress: Default::default(), ..batch.clone() };
        check_targets(
            [("", path.to_owned())].into_iter(),
            &find(batch, &batch.inputs, Takes::All)?,
        )?;
        Replacement::of(path).map(Self)
    }

    /// Puts the file in its place.
    ///
    /// # Errors
    /// When the system refuses.
    pub fn commit(self) -> Result<()> {
        self.0.commit()
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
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

/// Refuses targets, each given with the name of its input, that are inputs or are not all different.
pub fn check_targets<'a>(
    targets: impl Iterator<Item = (&'a str, PathBuf)>,
    found: &FileSet,
) -> Result<()> {
    let (stdin, reads_stdin) =
        (Handle::stdin().ok(), || found.files.iter().any(|file| file.input == Ok(Input::Stdin)));
    let mut taken = HashMap::new();
    for (source, target) in targets {
        let refuse = |cause: String| Err(Error::new(cause).in_file(&name_of(&target)));
        let real = target.canonicalize().ok();
        let is_stdin =
            || stdin.is_some() && Handle::from_path(&target).ok() == stdin && reads_stdin();
        if target.is_dir() {
            return refuse("cannot write: it is a folder".into());
        } else if target.is_file()
            && (real.as_ref().is_some_and(|real| found.has(real)) || is_stdin())
        {
            return refuse("refusing to write over an input".into());
        } else if let Some(other) = taken.insert(real.unwrap_or_else(|| resolved(&target)), source)
        {
            let (first, second) = (printable(other), printable(source));
            return refuse(format!(
                "the results of {first} and {second} would both be written here"
            ));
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
        let staging = fs::create_dir_all(folder)
            .and_then(|()| {
                let mut builder = tempfile::Builder::new();
                #[cfg(unix)]
                builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
                builder.prefix(TEMPORARY).tempdir_in(folder)
            })
            .map_err(|error| failed("write", folder, error))?;
        Ok(Self { staging, made, staged: 0, kept: Vec::new() })
    }

    pub fn stage(&mut self) -> io::Result<(fs::File, PathBuf)> {
        self.staged += 1;
        let path = self.staging.path().join(self.staged.to_string());
        Ok((fs::File::create_new(&path)?, path))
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
        check_targets(
            self.kept.iter().map(|(source, _, target)| (&**source, target.clone())),
            found,
        )?;
        for (_, staged, target) in &self.kept {
            let failed = |error| failed("write", target, error);
            target.parent().map_or(Ok(()), fs::create_dir_all).map_err(failed)?;
            // A link, or another file system, needs a copy beside the target.
            let is_moved = !target.is_symlink()
                && keep_permissions(target, staged)
                    .and_then(|()| fs::rename(staged, target))
                    .is_ok();
            if !is_moved {
                let mut copy = Replacement::of(target)?;
                fs::File::open(staged)
                    .and_then(|mut file| io::copy(&mut file, &mut copy))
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
