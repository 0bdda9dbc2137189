//! How a shrunk failure is shown, with a command for a POSIX shell that repeats it.

use super::super::values::flag;
use puzzlekit::Finding;
use puzzlekit::batch::grade::Shrunk;
use puzzlekit::text::{counted, printable};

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

/// One word for a shell, on one line and with nothing in it that a terminal would act on.
fn word(bytes: &[u8]) -> String {
    let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || b"_-+=.,/:@%".contains(byte);
    match std::str::from_utf8(bytes) {
        Ok(text) if bytes.iter().all(is_plain) && !text.is_empty() && !text.starts_with('=') => {
            text.into()
        }
        Ok(text) if printable(text) == text => format!("'{}'", text.replace('\'', r"'\''")),
        _ => {
            let escaped = |&byte: &u8| match byte {
                b'\n' => r"\n".into(),
                b'\\' | b'\'' | ..b' ' | 0x7f.. => format!(r"\0{byte:03o}"),
                _ => char::from(byte).to_string(),
            };
            format!("\"$(printf %b '{}')\"", bytes.iter().map(escaped).collect::<String>())
        }
    }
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

/// A shrunk failure in words.
pub struct Smallest {
    pub puzzle: String,
    pub answer: Vec<String>,
    pub message: String,
    pub command: String,
}

impl Repeat {
    pub fn tell(&self, shrunk: &Shrunk) -> Smallest {
        let lines = shrunk.text.lines().map(str::as_bytes);
        let give = shrunk.give.map(|format| format!("--give={format}"));
        let reading = self.reading.iter().filter(|_| give.is_none());
        let options = self.options.iter().chain(reading).chain(&give).map(String::as_bytes);
        let solver = shrunk.command.iter().map(|argument| argument.as_encoded_bytes());
        let [lines, options, solver] =
            [lines.collect(), options.collect(), solver.collect()].map(|words: Vec<&[u8]>| {
                words.iter().map(|it| format!(" {}", word(it))).collect::<String>()
            });
        let is_text = shrunk.give.is_none_or(|format| !format.is_binary());
        Smallest {
            puzzle: if is_text {
                String::from_utf8_lossy(&shrunk.input).into()
            } else {
                shrunk.text.clone()
            },
            answer: shown(&shrunk.answer, MOST_ANSWER_LINES),
            message: message(&shrunk.finding),
            command: format!(r"printf '%s\n'{lines} | puzzlekit grade -{options} --{solver}"),
        }
    }
}

impl Smallest {
    pub fn lines(&self) -> Vec<String> {
        let indented = |lines: &[String]| lines.iter().map(|line| format!("  {line}")).collect();
        let printed = if self.answer.is_empty() { vec![] } else { vec!["its answer:".into()] };
        [
            vec!["the smallest puzzle found on which it fails:".into()],
            indented(&shown(self.puzzle.as_bytes(), MOST_LINES)),
            printed,
            indented(&self.answer),
            vec![
                format!("why: {}", self.message),
                "to repeat it:".into(),
                format!("  {}", self.command),
            ],
        ]
        .concat()
    }
}
