//! A spec's `[expect]` table, and the solution that a file stores beside its sudoku.

use super::case::solved;
use super::finding::{Finding, Ruling};
use super::lists;
use super::rules::judge;
use crate::puzzle::cost::COST_SLACK;
use crate::puzzle::{Answer, Claim, Decimal, Expect, Form, Puzzle, Record, Shown, SolveOptions};
use crate::solve::Control;

/// The finding on what a puzzle's own file expects of it, if it expects anything.
pub fn expectation(record: &Record, control: &dyn Control) -> Option<Finding> {
    let stored = record.stored.as_ref().map(|grid| {
        let claim = Claim::new(record.place.line, Shown::Sudokus(vec![grid.clone()]));
        let options = SolveOptions { unique: record.options.unique, ..SolveOptions::default() };
        judge(&record.puzzle, &options, &claim, control)
            .introduced("the stored solution is wrong: ")
    });
    let expect = record.expect.as_ref().filter(|&expect| *expect != Expect::default());
    let expected = expect.map(|expect| match solve_for(expect, record, control) {
        Ok(answer) => against(expect, &record.puzzle, answer),
        Err(finding) => *finding,
    });
    stored.into_iter().chain(expected).reduce(Finding::and)
}

/// Solves no further than the table asks.
fn solve_for(expect: &Expect, record: &Record, control: &dyn Control) -> Ruling<Answer> {
    let (mut options, kind) = (record.options.clone(), record.puzzle.kind());
    let mut most = options.most_listed(kind).max(1);
    match &expect.solutions {
        Some(solutions) if options.lists_several() || kind.is_list() || solutions.len() > 1 => {
            most = options.limit.unwrap_or(u64::MAX).min(solutions.len() as u64 + 100);
        }
        _ => most = most.min(1),
    }
    options.limit = Some(most).filter(|_| options.part.is_none());
    let counts_moves = kind.form() == Form::Moves && expect.moves.is_some();
    if let Some(count) = expect.count.as_ref().filter(|count| count.or_more) {
        options.count_max = u64::try_from(&count.number).ok();
    }
    options.count = expect.count.is_some() || counts_moves || options.part.is_some();
    solved(&record.puzzle, &options, control)
}

fn against(expect: &Expect, puzzle: &Puzzle, answer: Answer) -> Finding {
    let kind = puzzle.kind();
    let text = |value: Option<String>| value.unwrap_or_else(|| "none".into());
    let count = answer.count().map(ToString::to_string);
    let moves = answer.route().map(|route| route.moves().to_string());
    let pairs = [
        (
            "status",
            expect.status.map(|status| status.to_string()),
            Some(answer.status().to_string()),
        ),
        ("count", expect.count.as_ref().map(ToString::to_string), count.clone()),
        (
            "moves",
            expect.moves.map(|n| n.to_string()),
            if kind.form() == Form::Moves { count } else { moves },
        ),
    ];
    let wrong = pairs.into_iter().filter(|(_, wanted, found)| wanted.is_some() && wanted != found);
    let findings = wrong.map(|(key, wanted, found)| {
        Finding::fail(format!("`{key}` is expected to be {}, but is {}", text(wanted), text(found)))
    });
    let path: Vec<_> = answer.route().iter().flat_map(|route| route.positions()).collect();
    let cost = answer.maze().filter(|_| !path.is_empty()).map(|maze| maze.cost_of(&path));
    let is_right = |wanted: &Decimal| cost.is_some_and(|cost| cost.is_written(*wanted, COST_SLACK));
    let findings = findings.chain(expect.cost.filter(|wanted| !is_right(wanted)).map(|wanted| {
        Finding::fail(format!(
            "`cost` is expected to be {wanted}, but is {}",
            text(cost.map(|it| it.to_string()))
        ))
    }));
    let is_other = expect.path.as_ref().is_some_and(|wanted| *wanted != path);
    let findings = findings.chain(is_other.then(|| Finding::fail("`path` is not as expected")));
    let solutions = expect.solutions.as_ref().map(|wanted| {
        let wanted =
            Claim { kind: Some(kind), ..Claim::new(1, Shown::of_sequences(wanted, puzzle)) };
        if let Shown::Unreadable(error) = &wanted.shown {
            return Finding::fail(format!("`solutions` cannot be read: {}", error.message()));
        }
        let shown = if kind.is_list() {
            Shown::Rows(answer.rows, Default::default())
        } else {
            Shown::Sudokus(answer.sudokus)
        };
        lists::differences(&wanted, &Claim::new(1, shown), false)
            .introduced("`solutions` are not as expected: ")
    });
    findings.chain(solutions).fold(Finding::default(), Finding::and)
}
