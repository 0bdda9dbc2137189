//! Judging an answer. The rules are checked by code that shares nothing with the solvers, which
//! are asked only about what exists: whether there is a solution, how many, and how short.

use super::case::Case;
use super::finding::{Finding, Ruling, Verdict, wrong};
use super::maze_rules::{self, Routed};
use super::{list_rules, puzzles, sudoku_rules};
use crate::kind::{self, Judge};
use crate::puzzle::wording::counted;
use crate::puzzle::{
    Answer, Claim, Conventions, Count, Form, Kind, Origin, Puzzle, Setting, Shown, SolveOptions,
    Statement, Status, Strategy,
};
use crate::solve::Control;

pub fn judge(
    puzzle: &Puzzle,
    options: &SolveOptions,
    claim: &Claim,
    control: &dyn Control,
) -> Finding {
    let finding = match kind::of(puzzle).settled(control) {
        Ok(settled) => {
            let (stated, puzzle) = (puzzle, settled.as_ref().unwrap_or(puzzle));
            let case = Case { puzzle, stated, options, claim, control };
            case.rule().unwrap_or_else(|fault| *fault)
        }
        Err(error) => error.into(),
    };
    let Some(conventions) = claim.conventions.filter(|_| puzzle.kind().is_list()) else {
        return finding;
    };
    let reading = counts_from_one(claim).then(|| "read as counted from 1".into());
    Finding { conventions: Some((puzzle.kind(), conventions)), ..finding.read_as(reading) }
}

fn counts_from_one(claim: &Claim) -> bool {
    claim.conventions.and_then(Conventions::first).is_some_and(|first| first.origin == Origin::One)
}

/// Holds all the answers of one file or program to one way of counting.
#[derive(Default)]
pub struct Consensus(Vec<(Kind, Conventions)>);

impl Consensus {
    pub fn hold(&mut self, finding: &mut Finding) {
        let Some((kind, own)) = finding.conventions.filter(|_| finding.verdict == Verdict::Pass)
        else {
            return;
        };
        let Some((_, shared)) = self.0.iter_mut().find(|(known, _)| *known == kind) else {
            return self.0.push((kind, own));
        };
        if shared.and(own).first().is_some() {
            *shared = shared.and(own);
            return;
        }
        let reading = Some(std::mem::take(&mut finding.message)).filter(|it| !it.is_empty());
        *finding =
            Finding::fail("it is right only if it counts otherwise than the answers before it")
                .read_as(reading)
                .advising("say how all count with {} and {}", &[Setting::Origin, Setting::Axes]);
    }
}

impl Case<'_> {
    /// Gives the pass, with whatever there is to say about it.
    fn rule(&self) -> Ruling<Finding> {
        let (kind, claim) = (self.puzzle.kind(), self.claim);
        if let Shown::Unreadable(error) = &claim.shown {
            let finding = Finding::fail(format!("the answer cannot be read: {}", error.message()));
            let hint = error
                .advice()
                .filter(|it| it.names(Setting::Encoding) || it.names(Setting::AnswerColumn))
                .cloned();
            return Err(Finding { hint, ..finding }.on_line(error.line()).into());
        } else if let Some(status) = claim.status().filter(|status| status.is_trouble()) {
            return wrong(format!("the answer is `{status}`"));
        } else if let Some(other) = claim.kind.filter(|&other| other != kind) {
            return wrong(format!("the answer is for {other}, and the puzzle is {kind}"));
        }
        let (mut most, mut routed) = (self.options.most_listed(kind), None);
        let listed = match (kind::of(self.puzzle).judge(kind), &claim.shown) {
            (Judge::Route(maze), _) => routed.insert(maze_rules::check(maze, self)?).routes(),
            (Judge::Rows(rules), Shown::EmptyList) => rules.check(&[]).is_ok().into(),
            (_, Shown::Nothing | Shown::EmptyList) => 0,
            (Judge::Grids(clues), Shown::Sudokus(grids)) => sudoku_rules::check(clues, grids)?,
            (Judge::Rows(rules), Shown::Rows(rows, lines)) => {
                most = most.min(rules.enough());
                let listed = list_rules::check(&*rules, rows, lines, self.control)?;
                if rules.ranks_by_length() && listed > 0 {
                    let as_many = SolveOptions { limit: Some(listed), ..Default::default() };
                    let ours = self.solve(&as_many)?.rows;
                    if !ours.iter().map(|it| it.len()).eq(rows.iter().map(|it| it.len())) {
                        return wrong("the solutions with the fewest items do not come first");
                    }
                }
                listed
            }
            (Judge::Moves(tower), Shown::Rows(rows, lines)) => {
                list_rules::moves(tower, rows, lines, most)?
            }
            (Judge::Grids(_) | Judge::Rows(_) | Judge::Moves(_), _) => {
                return wrong(format!("this is no answer to a {kind} puzzle"));
            }
        };
        if routed.is_none() {
            self.check_number_listed(listed, most)?;
        }
        let mut pass = routed.as_ref().map(|routed| routed.pass.clone()).unwrap_or_default();
        for statement in &claim.statements {
            pass = pass.and(self.check(statement, listed, routed.as_ref())?);
        }
        let is_uncounted = routed.is_none() && self.options.counts() && claim.count().is_none();
        if is_uncounted && !claim.denies() {
            return wrong("no count is given");
        } else if is_uncounted && (listed > 0 || self.has_more_than(0)?) {
            return wrong("it says `no solution`, but there is one");
        } else if self.options.unique && kind.takes(Setting::Unique) && self.has_more_than(1)? {
            return wrong("the puzzle has several solutions");
        }
        Ok(pass)
    }

    fn count(&self, count_max: Option<u64>) -> Ruling<Count> {
        let options =
            SolveOptions { count: true, count_max, part: self.options.part, ..Default::default() };
        Ok(self.solve(&options)?.outcome.count.unwrap_or(Count::new(0_u8, None)))
    }

    fn first(&self) -> Ruling<Answer> {
        self.solve(&SolveOptions { limit: Some(1), ..SolveOptions::default() })
    }

    fn has_more_than(&self, solutions: u64) -> Ruling<bool> {
        if solutions == 0 && self.options.part.is_none() {
            return self.first().map(|answer| answer.rows.len() + answer.sudokus.len() > 0);
        }
        Ok(self.count(solutions.checked_add(1))?.or_more)
    }

    fn check_number_listed(&self, listed: u64, most: u64) -> Ruling {
        let is_complete =
            listed >= most || (listed > 0 && self.puzzle.kind().form() == Form::Moves);
        if listed > most && most > 0 {
            let given = counted(listed, "solution");
            return wrong(format!("{given} are given, and {most} asked for"));
        } else if is_complete || !self.has_more_than(listed)? {
            return Ok(());
        }
        wrong(match (listed, &self.claim.shown) {
            (0, _) if self.claim.denies() => "it says `no solution`, but there is one".into(),
            (0, _) => "no solution is given, but there is one".into(),
            (_, Shown::Rows(rows, _)) => {
                let missing =
                    list_rules::first_missing(self.puzzle, rows, counts_from_one(self.claim));
                format!("a solution is missing from the {listed} given{missing}")
            }
            _ => format!("a solution is missing from the {listed} given"),
        })
    }

    /// Checks one statement of an answer that rightly shows so many solutions.
    fn check(
        &self,
        statement: &Statement,
        listed: u64,
        routed: Option<&Routed>,
    ) -> Ruling<Finding> {
        let unchecked = || Ok(Finding::unchecked(statement.topic()));
        match (statement, routed) {
            (Statement::Status(status), _) => self.check_status(*status, listed)?,
            (Statement::NoSolution, _) if listed > 0 => {
                wrong("it says `no solution`, and also gives one")?
            }
            (Statement::NoSolution, None) if self.has_more_than(0)? => {
                wrong("it says `no solution`, but there is one")?
            }
            (Statement::NoSolution, _) | (Statement::Route(_), Some(_)) => {}
            (Statement::Found(said), None)
                if !self.options.counts()
                    && listed > 0
                    && said.to_u128() == Some(listed.into()) => {}
            (Statement::Count(said) | Statement::Found(said), None) => self.check_count(said)?,
            (Statement::Measure(of, said), Some(routed)) => {
                return routed.check_measure(*of, *said);
            }
            (&Statement::Length { number, may_be_cells }, Some(routed)) => {
                return routed.check_length(number, may_be_cells);
            }
            (Statement::Cost(said), Some(routed)) => routed.check_cost(*said)?,
            (Statement::Matches(of, said), _) => match self.puzzle.as_subset_sum() {
                Some(sum) => list_rules::matches(sum, *of, said)?,
                None => return unchecked(),
            },
            (Statement::Start(start), Some(routed)) => routed.check_ends(Some(*start), &[])?,
            (Statement::Goals(goals), Some(routed)) => routed.check_ends(None, goals)?,
            (Statement::Order(order), Some(routed)) => {
                routed.check_order(Strategy::Fixed(*order), &[false, true], self)?
            }
            (Statement::Options(options), Some(routed)) => routed.check_options(options, self)?,
            (
                Statement::Route(_)
                | Statement::Start(_)
                | Statement::Goals(_)
                | Statement::Order(_),
                None,
            ) => wrong(format!("it speaks of a route, and the puzzle is {}", self.puzzle.kind()))?,
            (Statement::Options(options), None) => return self.check_options(options),
            (Statement::Box(said), _) => match self.puzzle.as_sudoku().map(|grid| grid.shape()) {
                Some(shape) if shape == *said => {}
                _ => wrong(format!("it says that the boxes are {said}, and they are not"))?,
            },
            (Statement::Puzzle(said), _) => {
                let difference = puzzles::puzzles(self.stated, said, self.claim.is_spec());
                if difference.verdict != Verdict::Pass {
                    return Err(difference.introduced("it answers another puzzle: ").into());
                }
            }
            (Statement::Stored(grid), _) => {
                let checked =
                    sudoku_rules::check(self.puzzle.sudoku()?, std::slice::from_ref(grid));
                checked.map_err(|fault| fault.introduced("the stored solution is wrong: "))?;
            }
            (&Statement::Part(part), _) if self.options.part == Some(part) => {}
            (Statement::Part(part), _) => {
                wrong(format!("it counts the part {part}, which is not asked for"))?
            }
            (Statement::Linked, _) => wrong("it only names another file")?,
            (Statement::Count(_) | Statement::Found(_), Some(_))
            | (Statement::Cost(_) | Statement::Measure(..) | Statement::Length { .. }, None)
            | (Statement::Cell(_) | Statement::Unknown(..), _) => return unchecked(),
        }
        Ok(Finding::default())
    }

    fn check_count(&self, said: &Count) -> Ruling {
        let just_past =
            u64::try_from(&said.number).ok().map(|n| n.saturating_add(u64::from(!said.or_more)));
        // An exact count is right also where counting might have stopped.
        let is_capped = self.options.count_max.is_some() && said.or_more;
        let max = if is_capped {
            self.options.count_max
        } else {
            just_past.filter(|_| !self.options.count)
        };
        match self.count(max)? {
            count if count == *said => Ok(()),
            count => wrong(format!("the count is {count}, not {said}")),
        }
    }

    fn check_status(&self, said: Status, listed: u64) -> Ruling {
        let status = match self.puzzle.kind().form() {
            Form::Route => Status::solved_if(listed > 0),
            Form::Grids => self.first()?.status(),
            _ if listed > 0 => Status::Solved,
            _ if self.options.part.is_some() => Status::solved_if(self.has_more_than(0)?),
            _ => self.first()?.status(),
        };
        if said != status {
            return wrong(format!("the status is `{status}`, not `{said}`"));
        }
        Ok(())
    }

    /// An answer may say what it was asked, but that never changes what it is held to.
    fn check_options(&self, said: &SolveOptions) -> Ruling<Finding> {
        let asked = self.options;
        for (key, said, asked) in
            [("limit", said.limit, asked.limit), ("count_max", said.count_max, asked.count_max)]
        {
            if let Some((said, asked)) = said.zip(asked).filter(|(said, asked)| said != asked) {
                return wrong(format!("it is for `{key}` = {said}, and {asked} is asked for"));
            }
        }
        let key = |it: &SolveOptions| (it.all, it.limit, it.count, it.count_max, it.unique);
        Ok(if key(said) == key(asked) {
            Finding::default()
        } else {
            Finding::unchecked("its own options")
        })
    }
}
