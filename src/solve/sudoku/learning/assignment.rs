//! What is true so far, why, and what follows from it.

use super::clauses::{Clause, Clauses, Watch};
use super::literal::Literal;
use super::storage::{Lists, Stack};
use crate::solve::bits::bits;

/// Marks a group that has its true member. With two bits, it never looks down to its last one.
const SETTLED: u32 = 0b11 << 30;

/// What had one literal left, and so made it true; or none, and so failed.
#[derive(Clone, Copy)]
pub enum Reason {
    Group(u32),
    Clause(Clause),
}

/// A variable's place in a group.
#[derive(Clone, Copy, Default)]
struct Seat {
    group: u32,
    bit: u32,
}

pub struct Assignment {
    members: Lists<Literal>,
    seats: Lists<Seat>,
    /// For each literal.
    is_true: Vec<bool>,
    /// For each group, a bit for each member that is still open.
    open: Vec<u32>,
    /// Both of those as they were before each guess: copying back is quicker than undoing.
    saved: (Vec<bool>, Vec<u32>),
    /// For each variable with a value, the true literal that stands for it: a rival, or its own.
    blamed: Vec<Literal>,
    /// For each variable that stands for itself, its level and reason. A guess has no reason.
    origins: Vec<(u32, Option<Reason>)>,
    /// The true literals in order, but for those that nothing will ask about.
    trail: Stack<Literal>,
    level_starts: Vec<usize>,
    /// How much of the trail the clauses have seen.
    seen: usize,
    /// Groups that are down to one member, or none.
    due: Stack<u32>,
}

impl Assignment {
    pub fn new(variables: usize, groups: Lists<Literal>) -> Self {
        let seats = groups.iter().zip(0..).flat_map(|(members, group)| {
            (0..).zip(members).map(move |(at, it)| (it.variable(), Seat { group, bit: 1 << at }))
        });
        let open: Vec<_> = groups.iter().map(|members| (1 << members.len()) - 1).collect();
        let mut due = Stack::with_room(2 * open.len());
        (0..).zip(&open).for_each(|(group, &open)| due.end().push_if(group, open == 1));
        Self {
            seats: Lists::sorted(variables, seats),
            members: groups,
            is_true: vec![false; 2 * variables],
            open,
            saved: Default::default(),
            blamed: vec![Literal::default(); variables],
            origins: vec![(0, None); variables],
            trail: Stack::with_room(variables),
            level_starts: Vec::new(),
            seen: 0,
            due,
        }
    }

    pub fn holds(&self, literal: Literal) -> bool {
        self.is_true[literal.index()]
    }

    /// For each variable, whether it is true and whether it is false.
    pub fn values(&self) -> &[[bool; 2]] {
        self.is_true.as_chunks().0
    }

    pub fn level(&self) -> u32 {
        self.level_starts.len() as u32
    }

    pub fn origin(&self, literal: Literal) -> (u32, Option<Reason>) {
        self.origins[literal.variable()]
    }

    pub fn blamed(&self, literal: Literal) -> Literal {
        self.blamed[literal.variable()]
    }

    pub fn trail(&self) -> &[Literal] {
        &self.trail
    }

    pub fn members(&self, group: u32) -> &[Literal] {
        self.members.get(group as usize)
    }

    /// A group's open members, each with a number that no other place in any group has.
    pub fn open_members(&self, group: u32) -> impl Iterator<Item = (usize, Literal)> {
        let start = self.members.places(group as usize).start;
        let places = bits(self.open[group as usize] & !SETTLED);
        places.map(move |place| start + place as usize).map(|at| (at, self.members.items[at]))
    }

    /// How many members are open in the tightest group of an open variable, and which that is.
    pub fn tightest_group(&self, variable: usize) -> Option<(u32, u32)> {
        let groups = self.seats.get(variable).iter().map(|seat| seat.group);
        groups.map(|group| (self.open[group as usize].count_ones(), group)).min_by_key(|it| it.0)
    }

    /// Starts a level. All that was true before must have been propagated.
    pub fn guess(&mut self, literal: Literal, clauses: &Clauses) {
        self.level_starts.push(self.trail.len());
        self.saved.0.extend(&self.is_true);
        self.saved.1.extend(&self.open);
        self.assign(literal, None, clauses);
    }

    pub fn go_back(&mut self, level: u32) {
        fn restore<T: Copy>(now: &mut [T], saved: &mut Vec<T>, level: usize) {
            now.copy_from_slice(&saved[level * now.len()..][..now.len()]);
            saved.truncate(level * now.len());
        }
        let level = level as usize;
        let Some(&start) = self.level_starts.get(level) else { return };
        restore(&mut self.is_true, &mut self.saved.0, level);
        restore(&mut self.open, &mut self.saved.1, level);
        self.level_starts.truncate(level);
        self.trail.truncate(start);
        self.seen = start;
        self.due.truncate(0);
    }

    /// Makes an open literal true, and its rivals false.
    pub fn assign(&mut self, literal: Literal, reason: Option<Reason>, clauses: &Clauses) {
        self.origins[literal.variable()] = (self.level(), reason);
        self.blamed[literal.variable()] = literal;
        self.is_true[literal.index()] = true;
        let (open, mut due, mut trail) = (&mut self.open[..], self.due.end(), self.trail.end());
        trail.push_if(literal, true);
        let mut strike = |open: &mut [u32], variable| {
            for seat in self.seats.get(variable) {
                let open = &mut open[seat.group as usize];
                *open &= !seat.bit;
                due.push_if(seat.group, *open & open.wrapping_sub(1) == 0);
            }
        };
        if literal.is_negated() {
            return strike(open, literal.variable());
        }
        for &Seat { group, bit } in self.seats.get(literal.variable()) {
            let members = self.members.get(group as usize);
            for place in bits(std::mem::replace(&mut open[group as usize], SETTLED) & !bit) {
                let rival = members[place as usize];
                self.is_true[(!rival).index()] = true;
                self.blamed[rival.variable()] = literal;
                strike(open, rival.variable());
                trail.push_if(!rival, clauses.is_watched(rival));
            }
        }
    }

    /// Visits the clauses that watch a literal, now false. An error is one that is false throughout.
    fn wake(&mut self, fallen: Literal, clauses: &mut Clauses) -> Result<(), Clause> {
        let mut watches = std::mem::take(&mut clauses.watches[fallen.index()]);
        let mut outcome = Ok(());
        watches.retain_mut(|Watch { clause, shield }| {
            if self.holds(*shield) || outcome.is_err() {
                return true;
            }
            let literals = clauses.get_mut(*clause);
            let other = fallen.other_of(literals[0], literals[1]);
            *shield = other;
            if self.holds(other) {
                return true;
            }
            let (watched, rest) = literals.split_at_mut(2);
            match rest.iter_mut().find(|literal| !self.holds(!**literal)) {
                Some(next) if self.holds(*next) => *shield = *next,
                Some(next) => {
                    let next = std::mem::replace(next, fallen);
                    watched.copy_from_slice(&[other, next]);
                    clauses.watches[next.index()].push(Watch { clause: *clause, shield: other });
                    return false;
                }
                None if self.holds(!other) => outcome = Err(*clause),
                None => self.assign(other, Some(Reason::Clause(*clause)), clauses),
            }
            true
        });
        clauses.watches[fallen.index()] = watches;
        outcome
    }

    /// Draws every consequence. An error is what has no literal left that could be true.
    pub fn propagate(&mut self, clauses: &mut Clauses) -> Result<(), Reason> {
        let mut done = 0;
        loop {
            if let Some(&group) = self.due.get(done) {
                done += 1;
                match self.open[group as usize] {
                    0 => return Err(Reason::Group(group)),
                    SETTLED => {}
                    last => {
                        let member = self.members(group)[last.trailing_zeros() as usize];
                        self.assign(member, Some(Reason::Group(group)), clauses);
                    }
                }
            } else if let Some(&literal) = self.trail.get(self.seen) {
                self.seen += 1;
                self.wake(!literal, clauses).map_err(Reason::Clause)?;
            } else {
                self.due.truncate(0);
                return Ok(());
            }
        }
    }
}
