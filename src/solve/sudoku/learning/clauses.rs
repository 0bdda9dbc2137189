//! The clauses, each asleep until one of its first two literals is false.

use super::literal::Literal;

/// How many learnt clauses there may be at first, before half are forgotten.
const FIRST_ROOM: usize = if cfg!(test) { 4 } else { 2000 };

#[derive(Clone, Copy)]
pub struct Clause {
    start: u32,
    length: u32,
}

#[derive(Clone, Copy)]
pub struct Watch {
    pub clause: Clause,
    /// Another of its literals: while that is true, the clause need not be read.
    pub shield: Literal,
}

pub struct Clauses {
    literals: Vec<Literal>,
    /// Each with its rank: the higher, the sooner it is forgotten, and at 0 never.
    all: Vec<(Clause, usize)>,
    learnt: usize,
    room: usize,
    /// For each literal, the clauses that watch it.
    pub watches: Vec<Vec<Watch>>,
}

impl Clauses {
    pub fn new(variables: usize) -> Self {
        let watches = vec![Vec::new(); 2 * variables];
        Self { literals: Vec::new(), all: Vec::new(), learnt: 0, room: FIRST_ROOM, watches }
    }

    pub fn get(&self, clause: Clause) -> &[Literal] {
        &self.literals[clause.start as usize..][..clause.length as usize]
    }

    pub fn get_mut(&mut self, clause: Clause) -> &mut [Literal] {
        &mut self.literals[clause.start as usize..][..clause.length as usize]
    }

    pub fn is_watched(&self, literal: Literal) -> bool {
        !self.watches[literal.index()].is_empty()
    }

    /// A clause has two literals or more, and the first two must be the last to have become false.
    pub fn add(&mut self, literals: &[Literal], rank: usize) -> Clause {
        let clause = Clause { start: self.literals.len() as u32, length: literals.len() as u32 };
        self.literals.extend(literals);
        self.all.push((clause, rank));
        self.learnt += usize::from(rank > 0);
        self.watches[literals[0].index()].push(Watch { clause, shield: literals[1] });
        self.watches[literals[1].index()].push(Watch { clause, shield: literals[0] });
        clause
    }

    /// Keeps the better half of what was learnt. No guess may be in force, and nothing be pending.
    pub fn forget_if_many(&mut self, holds: impl Fn(Literal) -> bool) {
        if self.learnt <= self.room {
            return;
        }
        let room = self.room + self.room.div_ceil(32);
        let mut old = std::mem::replace(self, Self { room, ..Self::new(self.watches.len() / 2) });
        old.all.sort_unstable_by_key(|&(clause, rank)| (rank, std::cmp::Reverse(clause.start)));
        let mut open = Vec::new();
        for &(clause, rank) in &old.all[..old.all.len() - old.learnt / 2] {
            if !old.get(clause).iter().any(|&literal| holds(literal)) {
                open.clear();
                open.extend(old.get(clause).iter().filter(|&&literal| !holds(!literal)));
                self.add(&open, rank);
            }
        }
    }
}
