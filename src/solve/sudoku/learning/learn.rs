//! From a conflict to a clause that will prevent it.

use super::assignment::{Assignment, Reason};
use super::clauses::Clauses;
use super::guess::Guesser;
use super::literal::Literal;

/// How far back a literal's causes are followed, to show that a clause can do without it.
const DEPTH: u32 = 10;

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Unseen,
    /// A cause of the conflict, or a consequence of such causes alone.
    Covered,
    Uncovered,
}

pub struct Learner {
    /// For each variable.
    marks: Vec<Mark>,
    marked: Vec<Literal>,
}

impl Learner {
    pub fn new(variables: usize) -> Self {
        Self { marks: vec![Mark::Unseen; variables], marked: Vec::new() }
    }

    /// Learns the clause, goes back to where it has one literal left, and makes that true.
    pub fn learn(
        &mut self,
        conflict: Reason,
        assignment: &mut Assignment,
        clauses: &mut Clauses,
        guesser: &mut Guesser,
    ) {
        let graph = Graph { assignment, clauses };
        let (pivot, mut earlier) = self.cut(conflict, &graph, guesser);
        let levels = earlier.iter().fold(0, |levels, &cause| levels | graph.level_bit(cause));
        earlier.retain(|&cause| !self.follows(cause, &graph, levels, DEPTH));
        self.marked.drain(..).for_each(|literal| self.marks[literal.variable()] = Mark::Unseen);
        let mut clause: Vec<_> = [pivot].into_iter().chain(earlier).map(|cause| !cause).collect();
        let latest = (1..clause.len()).map(|at| (assignment.origin(clause[at]).0, at)).max();
        assignment.go_back(latest.map_or(0, |latest| latest.0));
        let reason = latest.map(|(_, at)| {
            clause.swap(1, at);
            Reason::Clause(clauses.add(&clause, clause.len()))
        });
        assignment.assign(clause[0], reason, clauses);
        guesser.fade();
    }

    /// Replaces causes by their causes until one is left of this level: that one, and the others.
    fn cut(
        &mut self,
        conflict: Reason,
        graph: &Graph,
        guesser: &mut Guesser,
    ) -> (Literal, Vec<Literal>) {
        let mut trail = graph.assignment.trail().iter().rev();
        let (mut reason, mut pivot, mut pending, mut earlier) = (conflict, None, 0, Vec::new());
        loop {
            if let Reason::Group(group) = reason {
                let members = graph.assignment.members(group).iter();
                members.filter(|&&it| Some(it) != pivot).for_each(|&it| guesser.stir(it));
            }
            for cause in graph.causes(reason) {
                if self.marks[cause.variable()] == Mark::Unseen {
                    self.mark(cause, Mark::Covered);
                    guesser.stir(cause);
                    match graph.assignment.origin(cause).0 == graph.assignment.level() {
                        true => pending += 1,
                        false => earlier.push(cause),
                    }
                }
            }
            pivot = trail.find(|literal| self.marks[literal.variable()] == Mark::Covered).copied();
            let last = pivot.expect("a conflict has a cause in the level that it arose in");
            pending -= 1;
            match graph.assignment.origin(last).1 {
                Some(next) if pending > 0 => reason = next,
                _ => return (last, earlier),
            }
        }
    }

    /// Whether the other causes imply this one. They are in these levels.
    fn follows(&mut self, literal: Literal, graph: &Graph, levels: u64, depth: u32) -> bool {
        let Some(reason) = graph.assignment.origin(literal).1 else { return false };
        let is_hopeful = depth > 0 && graph.level_bit(literal) & levels != 0;
        is_hopeful
            && graph.causes(reason).filter(|&cause| cause != literal).all(|cause| {
                if self.marks[cause.variable()] == Mark::Unseen {
                    let follows = self.follows(cause, graph, levels, depth - 1);
                    self.mark(cause, if follows { Mark::Covered } else { Mark::Uncovered });
                }
                self.marks[cause.variable()] == Mark::Covered
            })
    }

    fn mark(&mut self, literal: Literal, mark: Mark) {
        self.marks[literal.variable()] = mark;
        self.marked.push(literal);
    }
}

/// Which literals made which true.
struct Graph<'a> {
    assignment: &'a Assignment,
    clauses: &'a Clauses,
}

impl Graph<'_> {
    /// The true literals behind a reason, with the one that it made true, less those that always are.
    fn causes(&self, reason: Reason) -> impl Iterator<Item = Literal> {
        let literals = match reason {
            Reason::Group(group) => self.assignment.members(group),
            Reason::Clause(clause) => self.clauses.get(clause),
        };
        let blamed = literals.iter().map(|&literal| self.assignment.blamed(literal));
        blamed.filter(|&cause| self.assignment.origin(cause).0 > 0)
    }

    fn level_bit(&self, literal: Literal) -> u64 {
        1 << (self.assignment.origin(literal).0 % 64)
    }
}
