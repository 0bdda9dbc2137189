//! The links between a board's candidates, and what all of them imply, found side by side.

use super::bitset::Bitset;
use crate::rate::board::{Board, Group};
use crate::rate::grid::{Candidate, bits, lowest, size};
use crate::rate::step::{Statement, Step};

/// The strong links that a chain may use.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Links {
    /// Within units, and on one digit.
    X,
    /// Within cells.
    Y,
    Both,
}

/// If the candidate with the number `off` is false, that with the number `on` is true.
#[derive(Clone, Copy)]
pub struct Strong {
    pub off: usize,
    pub on: usize,
    pub group: Group,
}

/// Candidates go by their numbers here.
pub struct Graph<'a, const W: usize> {
    pub board: &'a Board,
    pub candidates: Vec<Candidate>,
    numbers: [u16; 729],
    /// What each excludes: of its own digit, and in all.
    pub rivals: Vec<Bitset<W>>,
    pub excluded: Vec<Bitset<W>>,
    strong: Vec<Strong>,
}

/// What follows from each candidate's being true, by no strong link, by one, and so on.
pub struct Reach<const W: usize> {
    pub strong: Vec<Strong>,
    hops: Vec<[u16; 2]>,
    /// A row of sets for each number of links.
    rows: Vec<Bitset<W>>,
    width: usize,
}

impl<'a, const W: usize> Graph<'a, W> {
    pub fn new(board: &'a Board) -> Self {
        let (mut candidates, mut numbers) = (Vec::with_capacity(64 * W), [0; 729]);
        let mut members = [Bitset::EMPTY; Group::COUNT];
        board.candidates().for_each(|candidate| {
            numbers[candidate.index()] = candidates.len() as u16;
            for (group, _) in Group::around(candidate) {
                members[group.index()].add(candidates.len());
            }
            candidates.push(candidate);
        });
        let (mut rivals, mut excluded) = (Vec::with_capacity(64 * W), Vec::with_capacity(64 * W));
        let mut strong = Vec::<Strong>::with_capacity(64 * W);
        for (off, &candidate) in candidates.iter().enumerate() {
            let around = Group::around(candidate);
            let of = |sort: usize| members[around[sort].0.index()];
            let in_units = of(1) | of(2) | of(3);
            rivals.push(in_units);
            excluded.push(in_units | of(0));
            rivals[off].remove(off);
            excluded[off].remove(off);
            // One unpredictable branch on all four groups costs less than one on each.
            let is_pair = |sort: usize| u8::from(size(board.left(around[sort].0)) == 2) << sort;
            let pairs = bits(is_pair(0) | is_pair(1) | is_pair(2) | is_pair(3));
            for (group, place) in pairs.map(|sort| around[sort]) {
                let other = lowest(board.left(group) & !(1 << place));
                let on = numbers[group.member(other).index()].into();
                if strong.last().is_none_or(|last| (last.off, last.on) != (off, on)) {
                    strong.push(Strong { off, on, group });
                }
            }
        }
        Self { board, candidates, numbers, rivals, excluded, strong }
    }

    pub fn number(&self, candidate: Candidate) -> usize {
        self.numbers[candidate.index()].into()
    }

    /// The candidates that a weak link ties to each.
    pub fn weak(&self, links: Links) -> &[Bitset<W>] {
        if links == Links::Both { &self.excluded } else { &self.rivals }
    }

    fn strong(&self, links: Links) -> impl Iterator<Item = Strong> + Clone {
        self.strong.iter().copied().filter(move |link| match links {
            Links::X => link.group.unit().is_some(),
            Links::Y => link.group.unit().is_none(),
            Links::Both => true,
        })
    }

    /// Each pair of candidates of which the first makes the second true through one strong link. Only
    /// those pairs are given that begin with one of `starts`.
    #[inline]
    fn hops(&self, links: Links, starts: Bitset<W>) -> Vec<[u16; 2]> {
        let (weak, mut hops) = (self.weak(links), Vec::with_capacity(10 * self.strong.len()));
        for Strong { off, on, .. } in self.strong(links) {
            (weak[off] & starts).iter().for_each(|from| hops.push([from as u16, on as u16]));
        }
        hops
    }

    /// The candidates that a strong link makes true.
    fn ends(&self, links: Links) -> Bitset<W> {
        let mut ends = Bitset::EMPTY;
        self.strong(links).for_each(|link| ends.add(link.on));
        ends
    }

    /// What each candidate's being true makes false by chains of any length, as far as it is one that
    /// a strong link makes true. This takes far less work than following the chains link by link.
    fn denied_by_ends(&self, links: Links) -> Vec<Bitset<W>> {
        let mut hops = self.hops(links, self.ends(links));
        let mut denied = self.weak(links).to_vec();
        loop {
            let mut gained = Bitset::EMPTY;
            for &[from, to] in &hops {
                let further = denied[usize::from(to)];
                gained |= further - denied[usize::from(from)];
                denied[usize::from(from)] |= further;
            }
            if gained.is_empty() {
                return denied;
            }
            hops.reverse();
        }
    }

    /// What each candidate's being true makes false, by chains of any length.
    pub fn denied(&self) -> Vec<Bitset<W>> {
        let mut denied = self.denied_by_ends(Links::Both);
        for link in &self.strong {
            let further = denied[link.on];
            self.excluded[link.off].iter().for_each(|from| denied[from] |= further);
        }
        denied
    }

    /// The candidates whose being true makes them false. No chain or cycle removes any other.
    pub fn self_denying(&self, links: Links) -> Bitset<W> {
        let (weak, denied) = (self.weak(links), self.denied_by_ends(links));
        self.strong(links).fold(Bitset::EMPTY, |all, link| all | weak[link.off] & denied[link.on])
    }

    /// Begins with the candidates that are true: each one itself.
    pub fn reach(&self, links: Links) -> Reach<W> {
        let starts = if links == Links::Y { self.ends(links) } else { Bitset::FULL };
        let width = self.candidates.len();
        let mut rows = Vec::with_capacity(12 * width);
        rows.extend((0..width).map(Bitset::of));
        Reach { strong: self.strong(links).collect(), hops: self.hops(links, starts), rows, width }
    }

    /// Adds a chain to a step: the candidate `from` is true, and then come the strong links, and then
    /// the candidate that is false. Gives its statements.
    pub fn trace(
        &self,
        step: &mut Step,
        from: usize,
        path: &[Strong],
        last_off: Option<usize>,
    ) -> Vec<Statement> {
        let on = |number: usize| Statement::on(self.candidates[number]);
        let mut chain = vec![on(from)];
        for link in path {
            chain.extend([on(link.off).denied(), on(link.on)]);
            step.premise = step.premise.or(&link.group.marks());
        }
        chain.extend(last_off.map(|number| on(number).denied()));
        chain.iter().for_each(|statement| step.cells |= statement.candidate.cell);
        if self.board.is_worded {
            step.links.extend(chain.windows(2).map(|pair| [pair[0], pair[1]]));
        }
        chain
    }
}

impl<const W: usize> Reach<W> {
    /// The same links, from other sets to begin with.
    pub fn beginning_with(&self, sets: &[Bitset<W>]) -> Self {
        let (strong, hops) = (Vec::new(), self.hops.clone());
        Self { strong, hops, rows: sets.to_vec(), width: self.width }
    }

    /// The most strong links that have been followed.
    pub fn depth(&self) -> usize {
        self.rows.len() / self.width.max(1) - 1
    }

    pub fn row(&self, depth: usize) -> &[Bitset<W>] {
        &self.rows[depth * self.width..][..self.width]
    }

    /// Follows one more strong link, and says whether that reached anything new.
    pub fn deepen(&mut self) -> bool {
        let end = self.rows.len();
        self.rows.extend_from_within(end - self.width..);
        let (old, new) = self.rows[end - self.width..].split_at_mut(self.width);
        self.hops.iter().for_each(|&[from, to]| new[usize::from(from)] |= old[usize::from(to)]);
        old != new
    }

    /// The fewest strong links by which one candidate reaches another.
    pub fn distance(&self, from: usize, to: usize) -> usize {
        self.rows[from..].iter().step_by(self.width).take_while(|set| !set.has(to)).count()
    }

    /// The strong links of a shortest way from a candidate to any of the goals.
    pub fn path(&self, weak: &[Bitset<W>], mut from: usize, goals: Bitset<W>) -> Vec<Strong> {
        let arrives = |depth: usize, from: usize| !(self.row(depth)[from] & goals).is_empty();
        let length = (0..=self.depth()).take_while(|&depth| !arrives(depth, from)).count();
        let hop = |left| {
            let fits = |link: &&Strong| weak[from].has(link.off) && arrives(left, link.on);
            self.strong.iter().find(fits).inspect(|link| from = link.on).copied()
        };
        (0..length).rev().map_while(hop).collect()
    }
}

pub fn in_words(chain: &[Statement]) -> String {
    Vec::from_iter(chain.iter().map(Statement::to_string)).join(" → ")
}

/// What is known of a group: that one of its candidates is true.
pub fn one_is_true(group: Group) -> String {
    match group.unit() {
        Some((unit, digit)) => format!("wherever {} is in {unit}", digit + 1),
        None => format!("whichever digit is in {}", group.member(0).cell),
    }
}
