//! Where to guess, from recent conflicts; and what, from belief propagation.

use super::assignment::Assignment;
use super::literal::Literal;
use super::storage::Lists;

/// How much more each conflict counts than the one before.
const GROWTH: f32 = 1.015;
/// After so many variables, only a more active one is looked at: in a sparse grid thousands are alike.
const LOOKS: u32 = 100;

pub struct Guesser {
    /// For each variable, how much it has had to do with conflicts of late.
    activity: Vec<f32>,
    increment: f32,
    /// For each variable, the odds on its being true: the product of what its groups say.
    odds: Vec<f64>,
    /// For each place in a group, what the group says of that member.
    messages: Vec<f64>,
    groups: u32,
}

impl Guesser {
    pub fn new(variables: usize, groups: &Lists<Literal>) -> Self {
        Self {
            activity: vec![1.0; variables],
            increment: 1.0,
            odds: vec![1.0; variables],
            messages: vec![1.0; groups.items.len()],
            groups: groups.iter().count() as u32,
        }
    }

    /// Roughly what a guess and its consequences cost, for a `Ticker`.
    pub fn steps(&self) -> usize {
        self.activity.len()
    }

    pub fn stir(&mut self, literal: Literal) {
        self.activity[literal.variable()] += self.increment;
    }

    pub fn fade(&mut self) {
        self.increment *= GROWTH;
        if self.increment > 1e20 {
            // The floor keeps every variable above those that have a value, which count as 0.
            self.activity.iter_mut().for_each(|activity| *activity = *activity * 1e-20 + 1e-10);
            self.increment *= 1e-20;
        }
    }

    /// One more round of belief propagation: a member is as likely as the rest of its group is
    /// unlikely, going by their other groups.
    pub fn weigh(&mut self, assignment: &Assignment) {
        let Self { odds, messages, .. } = self;
        for group in 0..self.groups {
            let mut total = 0.0;
            for (place, member) in assignment.open_members(group) {
                odds[member.variable()] /= messages[place];
                total += odds[member.variable()];
            }
            for (place, member) in assignment.open_members(group) {
                let odds = &mut odds[member.variable()];
                let rest = (total - *odds).max(total * 1e-4).clamp(1e-8, 1e8);
                // Half way from the old message to the new, or they would swing.
                messages[place] = (messages[place] / rest).sqrt();
                *odds *= messages[place];
            }
        }
    }

    /// The likeliest member of a group that is both active and tight. `None` if nothing is open.
    pub fn guess(&self, assignment: &Assignment) -> Option<Literal> {
        const CHUNK: usize = 16;
        let (mut best, mut best_score, mut bar, mut looks) = (None, 0.0, 0.0_f32, 0);
        let chunks = self.activity.chunks(CHUNK).zip(assignment.values().chunks(CHUNK));
        for (start, (activity, values)) in (0..).step_by(CHUNK).zip(chunks) {
            let all = || activity.iter().zip(values);
            let may_beat =
                |score, (&own, value): (&f32, &[bool; 2])| (own > score) & (*value == [false; 2]);
            // Few can, so a chunk is tested at once, in vectors.
            if !all().fold(false, |any, it| any | may_beat(bar, it)) {
                continue;
            }
            for (variable, it) in (start..).zip(all()) {
                if may_beat(bar, it) {
                    let tightest = assignment.tightest_group(variable);
                    let score = it.0 / tightest.map_or(1, |(open, _)| open - 1) as f32;
                    if score > best_score {
                        (best, best_score) = (Some((variable, tightest)), score);
                    }
                    looks += 1;
                    bar = bar.max(if looks > LOOKS { *it.0 } else { best_score });
                }
            }
        }
        let (variable, tightest) = best?;
        let Some((_, group)) = tightest else { return Some(Literal::of(variable)) };
        let members = assignment.open_members(group).map(|it| it.1);
        members.min_by(|a, b| self.odds[b.variable()].total_cmp(&self.odds[a.variable()]))
    }
}
