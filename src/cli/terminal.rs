//! Standard error: diagnostics, the progress bar and the summary.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use anstream::AutoStream;
use clap::ColorChoice;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::values::{Result, flag};
use puzzlekit::batch::{Batch, Input, Notice, Progress, Severity, Summary};
use puzzlekit::text::{counted, printable};
use puzzlekit::{Cause, Error, Status};

pub struct Terminal {
    choice: ColorChoice,
    /// Whether standard output is a terminal.
    pub shows_output: bool,
    /// There is one only where standard error is a terminal.
    bar: Option<ProgressBar>,
}

impl Terminal {
    pub fn new(choice: ColorChoice) -> Self {
        let bar = io::stderr().is_terminal().then(ProgressBar::hidden);
        Self { choice, shows_output: io::stdout().is_terminal(), bar }
    }

    /// For a job that another program runs, whose output is no terminal.
    pub fn absent(choice: ColorChoice) -> Self {
        let choice = if choice == ColorChoice::Auto { ColorChoice::Never } else { choice };
        Self { choice, shows_output: false, bar: None }
    }

    /// Whether results are coloured, on standard output or else in a file.
    pub fn colours(&self, is_stdout: bool) -> bool {
        self.choose(|| {
            is_stdout && AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
        })
    }

    fn choose(&self, auto: impl FnOnce() -> bool) -> bool {
        self.choice == ColorChoice::Always || (self.choice == ColorChoice::Auto && auto())
    }

    /// Standard output, which moves the progress bar out of its way.
    pub fn output(&self) -> impl Write {
        Output(self.bar.clone().filter(|_| self.shows_output), io::stdout().lock())
    }

    pub fn say(&self, text: &str) {
        let write = || AutoStream::always(io::stderr()).write_all(text.as_bytes()).ok();
        self.bar.as_ref().map_or_else(write, |bar| bar.suspend(write));
    }

    /// Reports the error that ends a command, and gives the exit status.
    pub fn fail(&self, error: Error) -> u8 {
        if !error.is_closed_pipe() {
            self.notice(&Notice::new(Severity::Trouble, error));
        }
        2
    }

    pub fn notice(&self, Notice { severity, error, .. }: &Notice) {
        let colour =
            self.choose(|| AutoStream::choice(&io::stderr()) != anstream::ColorChoice::Never);
        let (label, code) = match severity {
            Severity::Note => ("note", 36),
            Severity::Warning => ("warning", 33),
            _ => ("error", 31),
        };
        let label = if colour { format!("\x1b[1;{code}m{label}\x1b[0m") } else { label.into() };
        let location = error.location().unwrap_or_else(|| "puzzlekit".into());
        let message = match error.cause() {
            &Cause::Inapplicable(setting) => {
                format!("{} applies to no puzzle of this run", flag(setting))
            }
            _ => printable(error.message()).into_owned(),
        };
        let mut text = format!("{}: {label}: {message}\n", printable(&location));
        let shown = error.line().zip(error.excerpt().filter(|(text, _)| !text.is_empty()));
        text.extend(shown.map(|(number, line)| excerpt(number, line, colour)));
        text.extend(
            error.advice().map(|hint| format!("  hint: {}\n", printable(&hint.worded(flag)))),
        );
        self.say(&text);
    }

    /// Runs a batch under the progress bar, sums it up, and gives its exit status.
    pub fn run(&self, batch: &Batch, run: impl FnOnce() -> Summary) -> u8 {
        use Status::{Clash, Error, Multiple, Timeout, Unsolvable};
        let started = Instant::now();
        let summary = self.with_progress(batch, run);
        // One puzzle whose result is on the screen needs no summary.
        let fewest = if self.shows_output { 2 } else { 1 };
        if self.bar.is_some() && !summary.was_cut_off() && summary.puzzles() >= fewest {
            let seconds = started.elapsed().as_secs_f64();
            let mut line = format!("{} in {seconds:.2} s", counted(summary.puzzles(), "puzzle"));
            for status in [Multiple, Unsolvable, Clash, Timeout, Error] {
                let count = summary.count(status);
                line.extend((count > 0).then(|| format!(", {count} {status}")));
            }
            self.say(&(line + "\n"));
        }
        summary.exit_status()
    }

    /// The bar appears once a run has taken half a second, unless it waits for someone to type.
    pub fn with_progress<T>(&self, batch: &Batch, run: impl FnOnce() -> T) -> T {
        let is_typed = batch.inputs.contains(&Input::Stdin) && io::stdin().is_terminal();
        let Some(bar) = self.bar.as_ref().filter(|_| !is_typed) else { return run() };
        let (running, ended) = mpsc::channel::<()>();
        std::thread::scope(|scope| {
            scope.spawn(move || {
                let waits = |millis| {
                    ended.recv_timeout(Duration::from_millis(millis))
                        == Err(RecvTimeoutError::Timeout)
                };
                if waits(400) {
                    bar.set_draw_target(ProgressDrawTarget::stderr());
                }
                while waits(100) {
                    show(bar, &batch.progress);
                }
                bar.finish_and_clear();
            });
            let result = run();
            drop(running);
            result
        })
    }
}

/// A failed write is an error, unless it is only that nobody reads on.
pub fn unless_closed(status: Result<u8>) -> Result<u8> {
    status.or_else(|error| if error.is_closed_pipe() { Ok(0) } else { Err(error) })
}

fn show(bar: &ProgressBar, progress: &Progress) {
    let ((done, seen), (bytes, size)) = (progress.puzzles.get(), progress.bytes.get());
    // The puzzles not yet read are taken to be as long as those that have been.
    let expected = u128::from(seen) * u128::from(size.max(1)) / u128::from(bytes.max(1));
    let (noun, done, whole) = match progress.parts.get() {
        (done, whole) if done < whole && seen == 1 => ("parts", done, Some(whole)),
        _ => ("puzzles", done, (bytes <= size).then_some(expected as u64)),
    };
    let template = match whole.filter(|&whole| whole > 1 && done > 0) {
        Some(_) => "{bar:24} {human_pos}/{human_len} {msg}, {per_sec:0}, {eta} left",
        None => "{spinner} {human_pos} {msg}, {per_sec:0}, {elapsed}",
    };
    ProgressStyle::with_template(template).into_iter().for_each(|style| bar.set_style(style));
    bar.set_message(noun);
    bar.set_length(whole.unwrap_or(0).max(done));
    bar.set_position(done);
}

/// The line at fault, with a caret under the place.
fn excerpt(number: u64, (text, caret): (&str, usize), colour: bool) -> String {
    let (before, after) = text.split_at_checked(caret).unwrap_or((text, ""));
    let [before, after] =
        [before, after].map(|text| printable(&text.replace('\t', " ")).into_owned());
    let (start, line) = (before.len(), before + &after);
    let span = start..start + after.chars().next().map_or(0, char::len_utf8);
    let snippet = Snippet::source(&line)
        .line_start(number as usize)
        .annotation(AnnotationKind::Primary.span(span));
    let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
    renderer.render(&[Group::with_level(Level::ERROR).element(snippet)]) + "\n"
}

struct Output(Option<ProgressBar>, io::StdoutLock<'static>);

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match &self.0 {
            Some(bar) => bar.suspend(|| self.1.write(bytes)),
            None => self.1.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.1.flush()
    }
}
