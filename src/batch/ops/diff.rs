//! Pairing the puzzles of two files or folders.

pub(super) mod align;

use std::collections::VecDeque;
use std::path::Path;

use crate::answers::{Answers, Opened, Spacing, Wanted, heading_of};
use crate::batch::driver::files::{self, File, FileSet, Takes, paired};
use crate::batch::driver::run::Run;
use crate::batch::options::{Batch, Input};
use crate::batch::report::LEAD;
use crate::batch::report::{Judged, Report};
use crate::compare::{self, Finding, Verdict};
use crate::format::Source;
use crate::parse::sudoku::line::plain_nine;
use crate::parse::{Line, Lines, ReadOptions};
use crate::puzzle::wording::printable;
use crate::puzzle::{Claim, Error, Kind, Result, Shown};

use align::{Key, Window};

struct Diff<'a> {
    unordered: bool,
    report: &'a mut dyn Report,
    /// The names of the two files.
    names: [&'a str; 2],
    section: Option<String>,
    pairs: u64,
    /// What has been read past a difference, of the old and of the new.
    ahead: [Window<Claim>; 2],
}

/// The next claim of a side, and whether it is read in search of agreement.
type Next<'a> = &'a mut dyn FnMut(usize, bool) -> Option<Claim>;

type Side<'a> = (Opened<'a>, Source<'a>);

/// Compares the batch's two inputs, the old and the new, by content. With `unordered`, the order of a
/// list's lines does not matter.
pub fn diff(batch: &Batch, unordered: bool, report: &mut dyn Report) -> Result<()> {
    let (old, new) = match &batch.inputs[..] {
        [Input::Stdin, Input::Stdin] => {
            return Err(Error::new("only one side can be standard input"));
        }
        both @ [_, _] => both.split_at(1),
        _ => return Err(Error::new("diff takes two files or folders, OLD and NEW")),
    };
    let mut find =
        |input| Run::taking(Takes::Results, batch, input, &mut |note| report.notice(note));
    let (old, new) = (find(old)?.found, find(new)?.found);
    let pairs = match (old.is_plural, new.is_plural) {
        (false, false) => vec![[old.files.first(), new.files.first()]],
        (true, true) => paired(&old, &new),
        _ => {
            let missing = [&old, &new].into_iter().filter(|found| !found.is_plural);
            missing.flat_map(|found| &found.files).try_for_each(|file| file.open().map(drop))?;
            return Err(Error::new("a folder cannot be compared with a file"));
        }
    };
    if pairs.is_empty() {
        return old.require_some();
    }
    for pair in pairs {
        let source =
            Source { from: batch.from, options: batch.reading.clone(), ..Source::default() };
        let old_source = Source { asides: Default::default(), ..source.clone() };
        let name = pair[1].or(pair[0]).map_or("", |file: &File| &file.name);
        match pair {
            [Some(was), Some(is)] => {
                let (names, ahead) = ([&*was.name, name], Default::default());
                let mut diff = Diff { unordered, report, names, section: None, pairs: 0, ahead };
                diff.files(open(&old, was, &old_source), open(&new, is, &source))?;
            }
            [Some(_), None] => {
                report.about_file(name, &Finding::fail("this file is only in the old folder"))?
            }
            _ => report.about_file(name, &Finding::fail("this file is only in the new folder"))?,
        }
        let (mut passed_over, of_old) = (source.asides.take(), old_source.asides.take());
        passed_over.count += of_old.count;
        let only_old = of_old.first.iter().filter(|line| !passed_over.first.contains(line));
        let only_old: Vec<_> =
            only_old.map(|(line, text)| (*line, format!("(in the old file) {text}"))).collect();
        // A line that both sides have hides no difference.
        passed_over.first.retain(|line| !of_old.first.contains(line));
        passed_over.first.extend(only_old);
        report.end_file(name, &passed_over)?;
    }
    Ok(())
}

fn open<'a>(found: &'a FileSet, file: &'a File, source: &Source<'a>) -> Side<'a> {
    let source = found.source_for(file, source.clone());
    match &file.input {
        Ok(Input::Inline(keys)) => (Opened::Parsed(source.inline(keys)), source),
        Ok(Input::Entries { entries, .. }) => {
            (Opened::Parsed(files::stream_of(entries, true)), source)
        }
        _ => (Opened::new(file.open(), &source), source),
    }
}

impl Diff<'_> {
    fn files(&mut self, mut old: Side, mut new: Side) -> Result<()> {
        match (&mut old.0, &mut new.0) {
            (Opened::Text(was), Opened::Text(is)) => {
                if has_headings(was) && has_headings(is) {
                    return self.sections(sections(was)?, sections(is)?, &old.1);
                }
                self.sides(old, new)?;
            }
            _ => self.sides(old, new)?,
        }
        match self.pairs {
            0 => self.report.about_file(
                self.names[1],
                &Finding::error("neither file holds a puzzle or an answer"),
            ),
            _ => Ok(()),
        }
    }

    /// What `solve` prints for a folder is compared as the folder would be.
    fn sections(&mut self, old: Vec<Section>, new: Vec<Section>, source: &Source) -> Result<()> {
        let mut places = std::collections::HashMap::<_, Vec<_>>::new();
        new.iter()
            .enumerate()
            .rev()
            .for_each(|(at, is)| places.entry(is.key.clone()).or_default().push(at));
        let mut new: Vec<_> = new.into_iter().map(Some).collect();
        for was in old {
            let twin = places.get_mut(&was.key).and_then(|places| new[places.pop()?].take());
            self.section = Some(was.key.clone());
            let Some(is) = twin else {
                self.unpaired(0, was.line)?;
                continue;
            };
            if let Some(line) = was.same_sudoku_in(&is) {
                self.pairs += 1;
                let same = &Finding::default();
                self.report.add(Judged::new(self.names[1], line, Some(&was.key), same))?;
                continue;
            }
            // Nothing says what a spec's answer is, but any answer can be compared as a list.
            let is_spec = was.key == "-e"
                || matches!(ReadOptions::extension_of(&was.key).as_str(), "toml" | "json");
            let mut source = source.clone();
            source.options.kind = source.options.kind.or(is_spec.then_some(Kind::Permutations));
            let side =
                |section: Section| (Opened::Text(Lines::of_lines(section.lines)), source.clone());
            self.sides(side(was), side(is))?;
        }
        new.into_iter().flatten().try_for_each(|is| {
            self.section = Some(is.key);
            self.unpaired(1, is.line)
        })
    }

    fn sides(&mut self, old: Side, new: Side) -> Result<()> {
        self.ahead = Default::default();
        let list = old.1.options.kind.filter(|kind| kind.is_list());
        let is_text = [&old, &new].map(|side| matches!(side.0, Opened::Text(_)));
        let answers = |(opened, source), spacing| Answers::new(opened, spacing, source);
        if let Some(kind) = list.filter(|_| is_text == [true; 2]) {
            let wanted = Wanted {
                kind,
                puzzle: None,
                most: u64::MAX,
                counts: false,
                may_be_empty: true,
                is_cost: false,
            };
            let pair = [old, new].map(|side| answers(side, Spacing::List).next_for(&wanted));
            return self.pair(pair).map(drop);
        } else if is_text[0] == is_text[1] {
            return self
                .grids(answers(old, Spacing::Grids(None)), answers(new, Spacing::Grids(None)));
        }
        // A file that states its kinds shows how the text is to be read.
        let (stated, mut text) = if is_text[0] { (new, old) } else { (old, new) };
        let mut stated = answers(stated, Spacing::Grids(None));
        let is_sectioned =
            if let Opened::Text(lines) = &mut text.0 { has_headings(lines) } else { false };
        let mut text = match stated.kinds(LEAD) {
            kinds if kinds.is_empty() => answers(text, Spacing::Grids(None)),
            kinds => {
                answers(text, if is_sectioned { Spacing::Paragraphs } else { Spacing::of(&kinds) })
            }
        };
        let (mut wanted, mut last, first) = (VecDeque::new(), None, usize::from(is_text[0]));
        let next = &mut |side: usize, is_ahead: bool| {
            if side == first {
                return stated.next_any().inspect(|claim| wanted.push_back(Wanted::like(claim)));
            }
            let own = wanted.pop_front();
            let claim = text.next_for(own.as_ref().or(last.as_ref().filter(|_| is_ahead))?);
            last = own.map(|own| Wanted { may_be_empty: false, ..own }).or(last.take());
            claim
        };
        while self.step(first, next)? {}
        text.surplus().map_or(Ok(()), |line| self.unpaired(usize::from(is_text[1]), line))
    }

    fn grids(&mut self, mut old: Answers, mut new: Answers) -> Result<()> {
        let (finding, source) = (&Finding::default(), self.names[1]);
        loop {
            let ((was, _), (is, lines)) = (old.plain_run(), new.plain_run());
            let is_level = self.ahead.iter().all(Window::is_empty);
            let same = was.iter().zip(is).take_while(|(was, is)| is_level && was == is).count();
            for &line in &lines[..same] {
                self.report.add(Judged::new(source, line, self.section.as_deref(), finding))?;
            }
            self.pairs += same as u64;
            old.skip_plain(same);
            new.skip_plain(same);
            if !self
                .step(0, &mut |side, _| if side == 0 { old.next_any() } else { new.next_any() })?
            {
                return Ok(());
            }
        }
    }

    /// Compares the next two claims, or if they differ, all up to where the sides agree again. Says
    /// whether there was anything to compare. The side `first` is always read first.
    fn step(&mut self, first: usize, next: Next) -> Result<bool> {
        let (sides, mut fresh) = ([first, 1 - first], [None, None]);
        for side in sides {
            fresh[side] = self.ahead[side].is_empty().then(|| next(side, false)).flatten();
        }
        let heads = [0, 1].map(|side| fresh[side].as_ref().or(self.ahead[side].first()));
        let [Some(old), Some(new)] = heads else {
            let pair = [0, 1].map(|side| fresh[side].take().or_else(|| self.ahead[side].pop()));
            return self.pair(pair);
        };
        let finding = compare::claims(old, new, self.unordered);
        if finding.verdict == Verdict::Pass {
            let [old, new] =
                [0, 1].map(|side| fresh[side].take().or_else(|| self.ahead[side].pop()));
            return self.tell(&old.unwrap_or_default(), &new.unwrap_or_default(), &finding);
        }
        for side in sides {
            let mut claim = || fresh[side].take().or_else(|| next(side, true));
            self.ahead[side].fill(|| claim().map(|claim| (Key::of(&claim), claim)));
        }
        let [mut old, mut new] = std::mem::take(&mut self.ahead);
        align::next_pairs(&mut old, &mut new)
            .try_for_each(|pair| self.pair(pair.into()).map(drop))?;
        self.ahead = [old, new];
        Ok(true)
    }

    /// Says whether there was anything to compare.
    fn pair(&mut self, mut pair: [Option<Claim>; 2]) -> Result<bool> {
        for (claim, name) in pair.iter_mut().zip(self.names) {
            if let Some(Claim { shown: Shown::Unreadable(error), .. }) = claim {
                *error = error.clone().in_file(name);
            }
        }
        let is_unreadable = |claim: &Claim| matches!(claim.shown, Shown::Unreadable(_));
        let (old, new) = match pair {
            [None, None] => return Ok(false),
            [Some(only), None] if !is_unreadable(&only) => {
                return self.unpaired(0, only.line).map(|()| true);
            }
            [None, Some(only)] if !is_unreadable(&only) => {
                return self.unpaired(1, only.line).map(|()| true);
            }
            [old, new] => (old.unwrap_or_default(), new.unwrap_or_default()),
        };
        self.tell(&old, &new, &compare::claims(&old, &new, self.unordered))
    }

    fn tell(&mut self, old: &Claim, new: &Claim, finding: &Finding) -> Result<bool> {
        self.pairs += 1;
        let name = new.name.as_deref().or(old.name.as_deref()).or(self.section.as_deref());
        let line = finding.line.unwrap_or(new.line).max(1);
        self.report.add(Judged::new(self.names[1], line, name, finding)).map(|()| true)
    }

    fn unpaired(&mut self, side: usize, line: u64) -> Result<()> {
        self.pairs += 1;
        let finding =
            &Finding::fail(format!("this is missing from {}", printable(self.names[1 - side])));
        self.report.add(Judged::new(self.names[side], line, self.section.as_deref(), finding))
    }
}

struct Section {
    /// Its heading, without the folder that all the headings share.
    key: String,
    line: u64,
    lines: Vec<Line>,
}

impl Section {
    /// The line of the other section, where each holds nothing but the same plain sudoku.
    fn same_sudoku_in(&self, other: &Self) -> Option<u64> {
        let [was, is] = [self, other].map(|section| {
            let mut filled = section.lines.iter().filter(|line| !line.is_blank());
            filled.next().filter(|_| filled.next().is_none())
        });
        let is = is.filter(|is| was.is_some_and(|was| was.text == is.text))?;
        plain_nine(is.text.as_bytes().try_into().ok()?).map(|_| is.number)
    }
}

fn is_heading(line: &Line) -> bool {
    heading_of(&line.text).is_some()
}

fn has_headings(lines: &mut Lines) -> bool {
    lines.peek(0).is_some_and(is_heading)
}

fn sections(lines: &mut Lines) -> Result<Vec<Section>> {
    let mut sections: Vec<Section> = Vec::new();
    while let Some(line) = lines.take()? {
        match (heading_of(&line.text), sections.last_mut()) {
            (Some(key), _) => {
                sections.push(Section { key: key.into(), line: line.number, lines: vec![] })
            }
            (None, Some(section)) => section.lines.push(line),
            (None, None) => {}
        }
    }
    let first = sections.first().map(|section| section.key.clone()).unwrap_or_default();
    let is_shared =
        |folder: &&Path| sections.iter().all(|section| Path::new(&section.key).starts_with(folder));
    let shared = Path::new(&first).ancestors().skip(1).find(is_shared).unwrap_or(Path::new(""));
    for section in &mut sections {
        section.key =
            files::name_of(Path::new(&section.key).strip_prefix(shared).unwrap_or(shared));
    }
    Ok(sections)
}
