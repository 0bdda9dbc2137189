//! The score of a run: in all, for each value of a column, and beside an earlier run.

use std::collections::{BTreeMap, HashMap};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use clap::Args;
use serde::Deserialize;

use super::form::Totals;
use puzzlekit::batch::Judged;
use puzzlekit::text::{counted, printable};
use puzzlekit::{Error, Verdict};

/// A column of numbers with more values than this is split into this many ranges.
const MOST_GROUPS: usize = 10;
/// How many of the puzzles that broke, or were fixed, are named.
const MOST_NAMED: usize = 20;

#[derive(Args, Default)]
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

impl Share {
    fn is_above(&self, totals: Totals) -> bool {
        self.0 * u128::from(totals.all()) > u128::from(totals.right()) * 100_000_000
    }
}

fn share(text: &str) -> Result<Share, &'static str> {
    let percent = text.strip_suffix('%').and_then(|number| number.trim().parse::<f64>().ok());
    let percent = percent.filter(|percent| (0.0..=100.0).contains(percent));
    let share = percent.map(|percent| Share((percent * 1e6).round() as u128, text.to_owned()));
    share.ok_or("expected a percentage from 0% to 100%, with its sign, as in 55%")
}

fn percent(totals: Totals) -> String {
    format!("{:.1}%", 100.0 * totals.right() as f64 / totals.all().max(1) as f64)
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
                Error::bad_option(format!("line {number} is not a verdict of a JSON report"))
                    .in_file(name)
                    .with_hint("write one with --report json -o FILE")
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
    groups: BTreeMap<String, Totals>,
    baseline: Option<Baseline>,
}

impl<'a> Score<'a> {
    pub fn new(asked: &'a Scoring) -> Result<Self, Error> {
        let baseline = asked.baseline.as_deref().map(Baseline::read).transpose()?;
        Ok(Self { asked, groups: BTreeMap::new(), baseline })
    }

    pub fn add(&mut self, judged: &Judged) {
        if let Some(group) = judged.group {
            // Only a new group costs a copy of its name.
            let totals = match self.groups.get_mut(group) {
                Some(known) => known,
                None => self.groups.entry(group.to_owned()).or_default(),
            };
            totals.add(judged.finding.verdict);
        }
        self.baseline.iter_mut().for_each(|baseline| baseline.add(judged));
    }

    /// Whether the run fails, where an option decides that in the place of the verdicts.
    pub fn fails(&self, whole: Totals) -> Option<bool> {
        let is_too_low = self.asked.min_right.as_ref().map(|least| least.is_above(whole));
        is_too_low.max(self.baseline.as_ref().map(|baseline| baseline.broke.count > 0))
    }

    pub fn lines(&self, whole: Totals) -> Vec<String> {
        let mut lines =
            Vec::from_iter(self.asked.by.iter().map(|by| format!("by {}:", printable(by))));
        let rows = self.rows();
        let names = rows.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0);
        let fractions = rows.iter().map(|(_, totals)| totals.fraction().len()).max().unwrap_or(0);
        for (name, totals) in rows {
            let (fraction, percent) = (totals.fraction(), percent(totals));
            lines.push(format!("  {name:names$}  {fraction:>fractions$}  {percent:>6}"));
        }
        if let Some(Baseline { broke, fixed, .. }) = &self.baseline {
            for (verb, Changes { count, first }) in [("broke", broke), ("fixed", fixed)] {
                lines.extend(first.iter().map(|it| format!("{verb}: {}", printable(it))));
                let more = count - first.len() as u64;
                lines.extend((more > 0).then(|| format!("{verb}: {more} more")));
            }
            let (broke, fixed) = (counted(broke.count, "answer"), fixed.count);
            lines.push(format!("since the baseline: {broke} broke, {fixed} fixed"));
        }
        if self.asked.by.is_some() || self.fails(whole).is_some() {
            let verdict = match &self.asked.min_right {
                Some(least) if least.is_above(whole) => format!(", which is below {}", least.1),
                Some(least) => format!(", which is at least {}", least.1),
                None => String::new(),
            };
            lines.push(format!("score: {} ({}){verdict}", percent(whole), whole.fraction()));
        }
        lines
    }

    /// A row for each value. Numbers come in their order, and many of them in ranges that hold about
    /// as many puzzles each.
    fn rows(&self) -> Vec<(String, Totals)> {
        let number = |name: &str| name.parse::<f64>().ok().filter(|number| number.is_finite());
        let mut groups: Vec<_> = self.groups.iter().filter(|(name, _)| !name.is_empty()).collect();
        let is_numeric = groups.iter().all(|(name, _)| number(name).is_some());
        if is_numeric {
            let value = |name: &str| number(name).unwrap_or(0.0);
            groups.sort_by(|a, b| value(a.0).total_cmp(&value(b.0)));
        }
        let has_ranges = is_numeric && groups.len() > MOST_GROUPS;
        let all: u64 = groups.iter().map(|(_, totals)| totals.all()).sum();
        let range_after = |puzzles: u64| puzzles * MOST_GROUPS as u64 / all;
        let (mut rows, mut groups, mut before) = (Vec::new(), groups.into_iter(), 0);
        while let Some((first, &(mut totals))) = groups.next() {
            let mut name = printable(first).into_owned();
            while has_ranges && range_after(before + totals.all()) == range_after(before) {
                let Some((last, more)) = groups.next() else { break };
                name = format!("{first}..{last}");
                totals.0.iter_mut().zip(more.0).for_each(|(count, more)| *count += more);
            }
            before += totals.all();
            rows.push((name, totals));
        }
        rows.extend(self.groups.get("").map(|&totals| ("(empty)".to_owned(), totals)));
        rows
    }
}
