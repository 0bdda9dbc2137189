//! JSON: our own specs and results, ipuz, and grids in the shapes that other programs save.

mod keys;
pub mod values;
mod walk;

use super::spec::Statements;
use super::sudoku::runs;
use super::{Likeness, Lines, Needs, Parsed, ReadOptions};
pub use crate::table::json::Members;
use crate::table::json::{is_object, opening};
pub use walk::{IsResult, document};

/// Whether the text opens with an object, or with a list of objects.
pub fn recognise(lines: &mut Lines, _: &ReadOptions) -> Likeness {
    let Some((opening, line)) = opening(lines) else { return Likeness::No };
    let rest = opening.trim_start_matches("ipuz(").trim_start_matches('[');
    let is_sure = rest.starts_with("{\"") && !opening.starts_with("{\"#") || rest.starts_with("{}");
    match rest.starts_with('{') && rest.contains(':') && !is_sure {
        true => Likeness::Maybe(line.error(0, "its keys are not in double quotes")),
        false => Likeness::sure_if(is_sure),
    }
}

pub fn is_our_result(members: &Members) -> bool {
    members.get("status").is_some() && members.get("source").is_some()
}

pub fn read<'a>(lines: Lines<'a>, options: &ReadOptions) -> Statements<'a> {
    read_with(lines, options, is_our_result)
}

/// An object on each line is read as a stream, and a bad line costs only itself.
pub fn read_with<'a>(
    mut lines: Lines<'a>,
    options: &ReadOptions,
    is_result: IsResult,
) -> Statements<'a> {
    let options = options.clone();
    if !lines.peek(0).is_some_and(is_object) {
        let stated = lines.document().map(|text| document(&text, 1, false, &options, is_result));
        return Box::new(stated.unwrap_or_else(|error| vec![error.into()]).into_iter());
    }
    let takes_runs = options.needs == Needs::Clues
        && options.leaves_plain()
        && options.box_shape.is_none()
        && options.kind.is_none()
        && options.legend.is_none()
        && !options.costs;
    let mut misses = runs::Misses::default();
    let each_line = std::iter::from_fn(move || {
        let run = takes_runs.then(|| runs::objects(&mut lines, &mut misses)).flatten();
        let mut stated = match run {
            Some(run) => vec![Parsed::Nines(run).into()],
            None => match lines.take_content().transpose()? {
                Ok(line) => {
                    let is_row = line.number > 1
                        || ["jsonl", "ndjson"].contains(&options.extension.as_str())
                        || !options.is_awaited && lines.peek_content().is_some();
                    document(&line.text, line.number, is_row, &options, is_result)
                }
                Err(error) => vec![error.into()],
            },
        };
        stated.extend(lines.would_wait().then(|| Parsed::Pause.into()));
        Some(stated)
    });
    Box::new(each_line.flatten())
}
