//! The page's files and options as a batch.

use puzzlekit::batch::{self, Batch, Found, Input};
use puzzlekit::{Entry, Error, Format, Setting};
use serde::Deserialize;
use serde_bytes::ByteBuf;

use crate::Result;
use crate::carried;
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
    pub index: Option<u32>,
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

    /// Reads the chosen puzzle of this job's batch.
    pub fn choose(&self, batch: &Batch) -> Result<Chosen> {
        let (mut puzzles, mut chosen) = (0, None);
        let mut take = |Found { entry, format, .. }: Found| {
            if Some(puzzles) == self.index {
                chosen = Some((entry?, format));
            }
            puzzles += 1;
            Ok(())
        };
        batch::read(batch, &mut take, &mut drop)?;
        let (entry, format) = chosen.ok_or_else(|| Error::new("the file has no such puzzle"))?;
        Ok(Chosen { entry, format, has_others: puzzles > 1 })
    }
}

pub struct Chosen {
    pub entry: Entry,
    /// The format of its file.
    pub format: Option<Format>,
    /// Whether its file holds other puzzles too.
    pub has_others: bool,
}
