//! Cutting the last code block or the last tag out of a long response. One that is never closed
//! runs to the end, so that a response that was cut short is not judged by an earlier draft.

use super::options::Extract;
use crate::parse::Lines;
use crate::puzzle::{Cause, Error, Result};

const FENCE: &str = "```";

/// The part of a response that holds its final answer.
pub fn final_part<'a>(mut response: Lines<'a>, extract: &Extract) -> Result<Lines<'a>> {
    let first_line = response.peek(0).map_or(1, |line| line.number);
    let (text, start, end) = match extract {
        Extract::Last => return Ok(response),
        Extract::Fence => {
            let text = response.document()?;
            let opening = text.match_indices(FENCE).step_by(2).last();
            let start = opening.map(|(at, _)| after_language(&text, at + FENCE.len()));
            (text, start.ok_or_else(|| lacks("code block"))?, FENCE.to_owned())
        }
        Extract::Tag(name) => {
            let (text, name) = (response.document()?, name.to_ascii_lowercase());
            let (lower, tag) = (text.to_ascii_lowercase(), format!("<{name}"));
            let rest_of_tag = |(at, _): (usize, &str)| {
                let rest =
                    Some(&lower[at + tag.len()..]).filter(|it| it.starts_with(['>', ' ']))?;
                Some(at + tag.len() + rest.find('>')? + 1)
            };
            let start = lower.rmatch_indices(&tag).find_map(rest_of_tag);
            (text, start.ok_or_else(|| lacks(&format!("`<{name}>`")))?, format!("</{name}"))
        }
    };
    let (before, rest) = text.split_at(start);
    let length = rest.to_ascii_lowercase().find(&end).unwrap_or(rest.len());
    Ok(Lines::of_text(rest[..length].to_owned(), first_line + before.matches('\n').count() as u64))
}

/// The rest of a fence's line names a language, unless the block closes on that line.
fn after_language(text: &str, start: usize) -> usize {
    let line = text[start..].lines().next().unwrap_or("");
    let is_language = line.trim().chars().all(|symbol| symbol.is_ascii_lowercase());
    if is_language { start + line.len() } else { start }
}

fn lacks(what: &str) -> Error {
    Error::of(Cause::NoPuzzle, format!("the response has no {what}"))
}
