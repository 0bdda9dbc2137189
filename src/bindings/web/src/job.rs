//! The page's files and options as a batch.

use puzzlekit::batch::{self, Batch, Found, Input};
use puzzlekit::{Entry, Error, Format, Kind, Setting};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::Result;
use crate::carried;
use crate::note::Notes;
use crate::options::{Options, batch_with};

#[derive(Deserialize)]
pub struct File {
    pub name: String,
    pub bytes: ByteBuf,
}

impl File {
    pub fn input(&self) -> Input {
        Input::Bytes { name: self.name.clone(), bytes: self.bytes[..].into() }
    }
}

#[derive(Deserialize)]
pub struct Job {
    pub file: File,
    /// The other files, which this one may name.
    attached: Vec<File>,
    options: Options,
    /// The keys of the options that were set for an earlier file.
    #[serde(default)]
    carried: Vec<String>,
    /// One puzzle of the file, from 0. Without it, the job is the whole file.
    index: Option<u32>,
}

impl Job {
    pub fn batch(&self) -> Result<Batch> {
        self.batch_without(&self.set_aside())
    }

    /// The keys of the carried options that do not fit this file.
    pub fn set_aside(&self) -> Vec<String> {
        carried::unfit(&self.carried, &|keys| self.batch_without(keys))
    }

    pub fn has_target(&self, set_aside: &[String]) -> bool {
        let key = Setting::Target.key().to_owned();
        self.options.contains_key(&key) && !set_aside.contains(&key)
    }

    pub fn batch_without(&self, keys: &[String]) -> Result<Batch> {
        let mut batch = batch_with(self.options.iter().filter(|(key, _)| !keys.contains(key)))?;
        batch.inputs.push(self.file.input());
        batch.attached =
            self.attached.iter().map(|file| (file.name.clone(), file.bytes[..].into())).collect();
        Ok(batch)
    }

    /// Narrows this job's batch from the whole file to the chosen puzzle, if there is one.
    pub fn narrow(&self, batch: &mut Batch) -> Result<()> {
        // The Kth of every N puzzles is one alone, if N is large enough.
        let share = |index| format!("{}/{}", u64::from(index) + 1, u64::MAX).parse();
        batch.shard = self.index.map(share).transpose()?;
        Ok(())
    }

    /// Returns what is known of the whole file, and the chosen puzzle if the file has so many.
    pub fn read(&self, batch: &Batch) -> Result<(FileFacts, Option<Result<Entry>>)> {
        let (mut file, mut chosen) = (FileFacts::default(), None);
        let mut take = |found: Found| {
            file.format = found.format.map(Format::name);
            file.kind = file.kind.or(found.entry.as_ref().ok().map(|entry| entry.puzzle().kind()));
            if file.puzzles == self.index.unwrap_or(0) {
                chosen = Some(found.entry);
            }
            file.puzzles += 1;
            Ok(())
        };
        batch::read(batch, &mut take, &mut |notice| file.notes.add(notice))?;
        Ok((file, chosen))
    }

    /// The same, where the puzzle is needed.
    pub fn choose(&self, batch: &Batch) -> Result<(FileFacts, Entry)> {
        let (file, entry) = self.read(batch)?;
        Ok((file, entry.unwrap_or_else(|| Err(Error::new("the file has no such puzzle")))?))
    }
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct FileFacts {
    pub puzzles: u32,
    /// The kind of the first puzzle that can be read.
    pub kind: Option<Kind>,
    pub format: Option<&'static str>,
    pub set_aside: Vec<String>,
    pub notes: Notes,
}
