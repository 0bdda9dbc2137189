//! A batch whose puzzles are made, and not read.

use std::io::Write;
use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

use super::deliver::Delivery;
use super::files::Found;
use super::watch::Crew;
use super::{Batch, Notice, Summary, concluded, ordered, work};
use crate::parse::Record;
use crate::puzzle::{Entry, Result};
use crate::solve::Host;

/// Makes the puzzles that have these numbers.
type Make<'a> = &'a (dyn Fn(Range<u64>, &dyn Host) -> Result<Vec<Entry>> + Sync);

pub struct Series<'a> {
    /// What the files in a folder are called.
    pub name: &'a str,
    pub length: u64,
    pub at_once: u64,
    /// The bytes that so many take.
    pub bytes: usize,
    pub make: Make<'a>,
}

pub fn run(
    batch: &Batch,
    series: &Series,
    out: &mut dyn Write,
    notify: &mut dyn FnMut(Notice),
) -> Summary {
    let (found, crew) = (Found::made(series.name), Crew::new(batch));
    batch.progress.puzzles.whole.store(series.length, Relaxed);
    concluded(notify, |summary, notify| {
        let mut delivery = Delivery::new(batch, &found, out, summary, notify)?;
        let starts = (0..series.length).step_by(series.at_once as usize);
        let mut ranges =
            starts.map(|start| start..series.length.min(start.saturating_add(series.at_once)));
        ordered::run(
            &crew,
            |submit| ranges.try_for_each(|range| submit(range, series.bytes)).or(Ok(())),
            |range, emit| {
                let job = match (series.make)(range, &crew.watch()) {
                    Ok(entries) => {
                        entries.into_iter().map(|entry| (0, Record::from(entry))).collect()
                    }
                    Err(error) => vec![(0, error.into())],
                };
                work::run(job, batch, &found.files, &crew, emit);
            },
            |pieces| delivery.take(pieces),
        )?;
        delivery.finish()
    })
}
