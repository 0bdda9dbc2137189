//! Reading the files that a filter compares its puzzles with.

use std::sync::atomic::Ordering::Relaxed;

use super::judge::{Judged, Verdict, judge};
use super::known::Known;
use super::options::Filter;
use crate::batch::driver::items::Item;
use crate::batch::driver::run::Run;
use crate::batch::options::{Batch, Input};
use crate::batch::summary::{Notice, Severity};
use crate::puzzle::wording::counted;
use crate::puzzle::{Error, Result};

/// The forms of the puzzles in some inputs. A bad record there is added to `skipped` if the filter
/// skips such. Otherwise it is an error, since it might be the very puzzle that has leaked.
pub fn forms_in(
    inputs: &[Input],
    main: &Run,
    filter: &Filter,
    skipped: &mut u64,
    notify: &mut dyn FnMut(Notice),
) -> Result<Known> {
    let (mut known, mut bad, skipped_before) = (Known::default(), 0_u64, *skipped);
    if inputs.is_empty() {
        return Ok(known);
    }
    let Batch { reading, threads, progress, .. } = main.batch.clone();
    let batch = Batch { reading, threads, progress, is_part_of_run: true, ..Batch::default() };
    let run = Run::new(&batch, inputs, notify)?;
    run.found.require_some()?;
    let only_forms = Filter { distinct: true, ..Filter::default() };
    judge(&run, &only_forms, notify, |notify, judged| {
        for Judged { file, item, verdicts } in judged {
            let source = &run.found.files[file].name;
            batch.progress.puzzles.done.fetch_add(verdicts.len() as u64, Relaxed);
            let is_unread = matches!(item, Item::Fault(_));
            for verdict in verdicts {
                match verdict {
                    Ok(Verdict::Passes(Some(key))) => _ = known.add(&key),
                    Err(error) if is_unread && filter.skips(&error) => *skipped += 1,
                    Err(error) if error.is_io() => return Err(error.in_file(source)),
                    Err(error) if is_unread => {
                        bad += 1;
                        notify(Notice::new(Severity::Trouble, error.in_file(source)));
                    }
                    // A puzzle without a form is equivalent to none that has one.
                    Ok(_) | Err(_) => {}
                }
            }
        }
        Ok(())
    })?;
    run.found.paths().iter().for_each(|path| main.found.protect(path));
    if bad > 0 {
        let bad = counted(bad, "record");
        let cause = format!("{bad} among the puzzles to compare with could not be read");
        return Err(Error::malformed(format!("nothing was filtered, since {cause}")));
    } else if *skipped > skipped_before && known.is_empty() {
        return Err(Error::malformed("none of the puzzles to compare with could be read"));
    }
    Ok(known)
}
