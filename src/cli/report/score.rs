//! The score of a run: in all, for each value of a column, and beside an earlier run.

use std::collections::{BTreeMap, HashMap};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use clap::Args;
use serde::Deserialize;

use puzzlekit::batch::Judged;
use puzzlekit::text::{counted, printable};
use puzzlekit::{Error, Verdict};

/// A column of numbers with more values than this is split into this many ranges.
const MOST_GROUPS: usize = 10;
/// How many of the puzzles that broke, or were fixed, are named.
const MOST_NAMED: usize = 20;

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Scoring")]
pub struct Scoring {
    /// Also give the score for each value of this column of the puzzles
    #[arg(long, value_name = "COLUMN")]
    pub by: Option<String>,
    /// Print the score, and pass if at least this share of the answers is right
    #[arg(long, value_name = "PERCENT%", value_parser = share)]
    min_right: Option<Share>,
    /// Compare with an earlier JSON report, and fail only on answers that were not wrong there
    #[arg(long, value_name = "REPORT.json")]
    baseline: Option<PathBuf>,
}

/// A percentage in millionths of a percent, with the text that gave it.
#[derive(Clone)]
struct Share(u128, String);

fn share(text: &str) -> Result<Share, &'static str> {
    let percent = text.strip_suffix('%').and_then(|number| number.trim().parse::<f64>().ok());
    let percent = percent.filter(|percent| (0.0..=100.0).contains(percent));
    let share = percent.map(|percent| Share((percent * 1e6).round() as u128, text.to_owned()));
    share.ok_or("expected a percentage from 0% to 100%, with its sign, as in 55%")
}

#[derive(Clone, Copy, Default)]
struct Fraction {
    right: u64,
    all: u64,
}

impl Fraction {
    fn add(&mut self, other: Self) {
        (self.right, self.all) = (self.right + other.right, self.all + other.all);
    }

    fn cells(self) -> [String; 2] {
        let percent = 100.0 * self.right as f64 / self.all.max(1) as f64;
        [format!("{}/{}", self.right, self.all), format!("{percent:.1}%")]
    }
}

/// The fields of a JSON report that say which puzzle a verdict is about.
#[derive(Deserialize)]
struct Earlier {
    source: String,
    line: u64,
    verdict: String,
    id: Option<String>,
    number: Option<u64>,
    solver: Option<String>,
}

/// A puzzle is known by its id, or else by its number, or else by its line.
fn key(id: Option<&str>, number: Option<u64>, line: u64, solver: Option<&str>) -> String {
    let puzzle = id.map(|id| format!("id {id}")).or(number.map(|it| format!("puzzle {it}")));
    let solver = solver.map_or(String::new(), |solver| format!(" of {solver}"));
    puzzle.unwrap_or_else(|| format!("line {line}")) + &solver
}

#[derive(Default)]
struct Baseline {
    /// For each file, whether each of its puzzles was answered rightly.
    files: HashMap<String, HashMap<String, bool>>,
    broke: Changes,
    fixed: Changes,
}

#[derive(Default)]
struct Changes {
    count: u64,
    first: Vec<String>,
}

impl Baseline {
    fn read(path: &Path) -> Result<Self, Error> {
        let name = &path.to_string_lossy();
        let unread = |error| Error::failed("read", &error).in_file(name);
        let mut baseline = Self::default();
        let lines = BufReader::new(std::fs::File::open(path).map_err(unread)?).lines();
        for (number, line) in (1..).zip(lines) {
            let earlier: Earlier = serde_json::from_str(&line.map_err(unread)?).map_err(|_| {
                let error =
                    Error::bad_option(format!("line {number} is not a verdict of a JSON report"));
                error.in_file(name).with_hint("write one with --report json -o FILE")
            })?;
            let key =
                key(earlier.id.as_deref(), earlier.number, earlier.line, earlier.solver.as_deref());
            let file = baseline.files.entry(earlier.source).or_default();
            *file.entry(key).or_default() |= earlier.verdict == Verdict::Pass.name();
        }
        Ok(baseline)
    }

    /// A fault that the baseline does not have is new, even if its puzzle is.
    fn add(&mut self, judged: &Judged) {
        let solver = judged.graded.and_then(|graded| graded.solver.as_deref());
        let key = key(judged.id, judged.number, judged.line, solver);
        // The one file of a run may have another name in the next.
        let only =
            self.files.values().next().filter(|_| self.files.len() == 1 && judged.graded.is_none());
        let was_right = self.files.get(judged.source).or(only).and_then(|file| file.get(&key));
        let changes = match (was_right, judged.finding.verdict == Verdict::Pass) {
            (Some(false), true) => &mut self.fixed,
            (Some(true) | None, false) => &mut self.broke,
            (Some(false), false) | (Some(true) | None, true) => return,
        };
        changes.count += 1;
        if changes.first.len() < MOST_NAMED {
            changes.first.push(format!("{} ({}:{})", key, judged.source, judged.line));
        }
    }
}

pub struct Score<'a> {
    asked: &'a Scoring,
    whole: Fraction,
    groups: BTreeMap<String, Fraction>,
    baseline: Option<Baseline>,
}

impl<'a> Score<'a> {
    pub fn new(asked: &'a Scoring) -> Result<Self, Error> {
        let baseline = asked.baseline.as_deref().map(Baseline::read).transpose()?;
        Ok(Self { asked, whole: Fraction::default(), groups: BTreeMap::new(), baseline })
    }

    pub fn add(&mut self, judged: &Judged) {
        let one = Fraction { right: (judged.finding.verdict == Verdict::Pass).into(), all: 1 };
        self.whole.add(one);
        match judged.group.map(|group| (group, self.groups.get_mut(group))) {
            Some((_, Some(known))) => known.add(one),
            Some((group, None)) => _ = self.groups.insert(group.to_owned(), one),
            None => {}
        }
        self.baseline.iter_mut().for_each(|baseline| baseline.add(judged));
    }

    fn is_too_low(&self) -> Option<bool> {
        let Fraction { right, all } = self.whole;
        let least = self.asked.min_right.as_ref();
        least.map(|least| u128::from(right) * 100_000_000 < least.0 * u128::from(all))
    }

    /// Whether the run fails, where an option decides that in the place of the verdicts.
    pub fn fails(&self) -> Option<bool> {
        self.is_too_low().max(self.baseline.as_ref().map(|baseline| baseline.broke.count > 0))
    }

    pub fn lines(&self) -> Vec<String> {
        let rows = self.rows();
        let width =
            |cell: &dyn Fn(&(String, Fraction)) -> usize| rows.iter().map(cell).max().unwrap_or(0);
        let names = width(&|row| row.0.chars().count());
        let fractions = width(&|row| row.1.cells()[0].len());
        let row = |(name, score): &(String, Fraction)| {
            let [fraction, percent] = score.cells();
            format!("  {name:names$}  {fraction:>fractions$}  {percent:>6}")
        };
        let mut lines =
            Vec::from_iter(self.asked.by.iter().map(|by| format!("by {}:", printable(by))));
        lines.extend(rows.iter().map(row));
        if let Some(Baseline { broke, fixed, .. }) = &self.baseline {
            for (verb, Changes { count, first }) in [("broke", broke), ("fixed", fixed)] {
                lines.extend(first.iter().map(|it| format!("{verb}: {}", printable(it))));
                let more = count - first.len() as u64;
                lines.extend((more > 0).then(|| format!("{verb}: {more} more")));
            }
            let (broke, fixed) = (counted(broke.count, "answer"), fixed.count);
            lines.push(format!("since the baseline: {broke} broke, {fixed} fixed"));
        }
        if self.asked.by.is_some() || self.fails().is_some() {
            let [fraction, percent] = self.whole.cells();
            let verdict =
                self.asked.min_right.as_ref().zip(self.is_too_low()).map(|(least, is_low)| {
                    format!(", which is {} {}", if is_low { "below" } else { "at least" }, least.1)
                });
            lines.push(format!("score: {percent} ({fraction}){}", verdict.unwrap_or_default()));
        }
        lines
    }

    /// A row for each value. Numbers come in their order, and many of them in ranges that hold about
    /// as many puzzles each.
    fn rows(&self) -> Vec<(String, Fraction)> {
        let named = |name: &str| {
            if name.is_empty() { "(empty)".into() } else { printable(name).into_owned() }
        };
        let number = |name: &str| name.parse::<f64>().ok().filter(|number| number.is_finite());
        let mut groups: Vec<_> = self.groups.iter().filter(|(name, _)| !name.is_empty()).collect();
        let is_numeric = groups.iter().all(|(name, _)| number(name).is_some());
        if is_numeric {
            groups
                .sort_by(|a, b| number(a.0).unwrap_or(0.0).total_cmp(&number(b.0).unwrap_or(0.0)));
        }
        let (all, mut before) = (groups.iter().map(|(_, score)| score.all).sum::<u64>(), 0);
        let has_ranges = is_numeric && groups.len() > MOST_GROUPS;
        let ranged: Vec<_> = (0..)
            .zip(groups)
            .map(|(place, (name, &score))| {
                let range = if has_ranges { before * MOST_GROUPS as u64 / all } else { place };
                before += score.all;
                (range, name, score)
            })
            .collect();
        let row = |range: &[(u64, &String, Fraction)]| {
            let (first, last, mut score) =
                (range[0].1, range[range.len() - 1].1, Fraction::default());
            range.iter().for_each(|group| score.add(group.2));
            (if first == last { named(first) } else { format!("{first}..{last}") }, score)
        };
        let empty = self.groups.get("").map(|&score| (named(""), score));
        ranged.chunk_by(|a, b| a.0 == b.0).map(row).chain(empty).collect()
    }
}
