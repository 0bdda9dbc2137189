//! How a shrunk failure is shown, with a command for a POSIX shell that repeats it.

use serde::Serialize;

use super::super::shell::quote;
use super::super::values::flag;
use puzzlekit::Finding;
use puzzlekit::batch::grade::Shrunk;
use puzzlekit::text::counted;

const MOST_LINES: usize = 100;
const MOST_ANSWER_LINES: usize = 20;
const MOST_WIDTH: usize = 700;

/// The options of a run that a command needs in order to repeat one of its failures.
#[derive(Clone, Default)]
pub struct Repeat {
    pub options: Vec<String>,
    /// Those that say how the puzzle's own text is read.
    pub reading: Vec<String>,
}

/// A finding's message, with its hint.
pub fn message(finding: &Finding) -> String {
    let hint = finding.hint.as_ref().map(|hint| format!(" ({})", hint.worded(flag)));
    finding.message.clone() + &hint.unwrap_or_default()
}

fn shown(bytes: &[u8], most: usize) -> Vec<String> {
    let text = String::from_utf8_lossy(bytes);
    let cut = |line: &str| match line.char_indices().nth(MOST_WIDTH) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line.to_owned(),
    };
    let mut lines: Vec<_> = text.trim_end().lines().take(most).map(cut).collect();
    let more = text.trim_end().lines().count() - lines.len();
    lines.extend((more > 0).then(|| format!("... and {} more", counted(more, "line"))));
    lines
}

/// A shrunk failure in words, with the fields that the JSON report gives it.
#[derive(Serialize)]
pub struct Smallest {
    puzzle: String,
    answer: String,
    message: String,
    pub command: String,
}

/// The words for a shell, each after a space.
fn words(words: impl Iterator<Item = impl AsRef<[u8]>>) -> String {
    words.map(|word| format!(" {}", quote(word))).collect()
}

impl Repeat {
    pub fn tell(&self, shrunk: &Shrunk) -> Smallest {
        let lines = words(shrunk.text.lines());
        let give = shrunk.give.map(|format| format!("--give={format}"));
        let reading = self.reading.iter().filter(|_| give.is_none());
        let options = words(self.options.iter().chain(reading).chain(&give));
        let solver = words(shrunk.command.iter().map(|argument| argument.as_encoded_bytes()));
        let is_binary = shrunk.give.is_some_and(|format| format.is_binary());
        let puzzle = if is_binary { shrunk.text.as_bytes() } else { &shrunk.input };
        Smallest {
            puzzle: String::from_utf8_lossy(puzzle).into(),
            answer: shown(&shrunk.answer, MOST_ANSWER_LINES).join("\n"),
            message: message(&shrunk.finding),
            command: format!(r"printf '%s\n'{lines} | puzzlekit grade -{options} --{solver}"),
        }
    }
}

impl Smallest {
    pub fn lines(&self) -> Vec<String> {
        let indented = |line: &str| format!("  {line}");
        let mut lines = vec!["the smallest puzzle found on which it fails:".into()];
        lines.extend(shown(self.puzzle.as_bytes(), MOST_LINES).iter().map(|line| indented(line)));
        lines.extend((!self.answer.is_empty()).then(|| "its answer:".into()));
        lines.extend(self.answer.split_terminator('\n').map(indented));
        lines.push(format!("why: {}", self.message));
        lines.extend(["to repeat it:".into(), indented(&self.command)]);
        lines
    }
}
