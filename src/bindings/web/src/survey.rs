//! The bad puzzles of a collection: those that cannot be read, have no solution, or have several.

use puzzlekit::batch;
use puzzlekit::text::printable;
use puzzlekit::{Entry, Status};
use serde::Serialize;

use crate::Result;
use crate::job::Job;

const MOST_LISTED: usize = 100;

#[derive(Default, Serialize)]
pub struct Survey {
    first: Vec<BadPuzzle>,
    count: u32,
}

#[derive(Serialize)]
struct BadPuzzle {
    index: u32,
    line: Option<u64>,
    reason: String,
}

pub fn survey(job: &Job) -> Result<Survey> {
    let (mut batch, mut survey, mut index) = (job.batch()?, Survey::default(), 0);
    (batch.solving.count, batch.solving.count_max, batch.solving.limit) = (false, None, None);
    let mut take = |_: &str, entry: Result<Entry>| {
        let fault = match &entry {
            Ok(entry) => fault_of(entry).map(|reason| (Some(entry.line()), reason)),
            Err(error) => Some((error.line(), error.message())),
        };
        if let Some((line, reason)) = fault {
            survey.count += 1;
            if survey.first.len() < MOST_LISTED {
                survey.first.push(BadPuzzle { index, line, reason: printable(reason).into() });
            }
        }
        index += 1;
        Ok(())
    };
    batch::entries(&batch, &mut take, &mut drop)?;
    Ok(survey)
}

fn fault_of(entry: &Entry) -> Option<&str> {
    let answer = entry.answer()?;
    match answer.status() {
        Status::Solved => None,
        Status::Multiple => Some("it has several solutions"),
        _ => Some(answer.message().unwrap_or("it has no solution")),
    }
}
