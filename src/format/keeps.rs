//! What each format can hold, so that a loss is known before anything is written.

use crate::puzzle::{Detail, Endpoints, Entry, Lattice, Maze, Puzzle, SolveOptions};
use crate::render::{maze, picture};

pub struct Keeps {
    pub details: &'static [Detail],
    /// A solution beside its sudoku.
    pub stored: bool,
    /// A spec's options and expectations.
    pub spec: bool,
    pub marks: bool,
    /// The endpoints that a maze has when it is read back.
    pub endpoints: fn(&Maze) -> Option<Endpoints>,
    pub only_nine: bool,
    pub any_box: bool,
    /// How many solutions of a puzzle, where they are not written as they are found.
    pub solutions: u64,
    pub count: bool,
}

impl Keeps {
    pub const BARE: Self = Self {
        details: &[],
        stored: false,
        spec: false,
        marks: false,
        endpoints: Maze::implied_endpoints,
        only_nine: false,
        any_box: false,
        solutions: 1,
        count: false,
    };
    pub const NINE: Self = Self { only_nine: true, ..Self::BARE };
    pub const MARKS: Self = Self { marks: true, endpoints: Maze::known_endpoints, ..Self::BARE };
    pub const PICTURE: Self =
        Self { any_box: true, solutions: picture::MOST_BOARDS, ..Self::MARKS };
    pub const ALL: Self = Self {
        details: &Detail::ALL,
        stored: true,
        spec: true,
        any_box: true,
        count: true,
        ..Self::MARKS
    };

    /// The parts of an answer that would be dropped.
    pub fn dropped_from_answer(&self, entry: &Entry) -> Vec<String> {
        let Puzzle::Maze(maze) = &entry.puzzle else { return Vec::new() };
        let loses_endpoints = match maze.known_endpoints() {
            Some(known) => (self.endpoints)(maze) != Some(known),
            None => !self.spec && (maze.start.is_some() || !maze.goals.is_empty()),
        };
        let lost = [
            (loses_endpoints, "the endpoints"),
            (!self.marks && maze.has_marks(), "the marks of the route and dead ends"),
        ];
        lost.into_iter().filter(|(is_lost, _)| *is_lost).map(|(_, what)| what.into()).collect()
    }

    /// The parts of a puzzle, and of what its file says about it, that would be dropped.
    pub fn dropped(&self, entry: &Entry) -> Vec<String> {
        let mut lost = self.dropped_from_answer(entry);
        if entry.answer.is_some() {
            return lost;
        }
        let details = entry.details.keys().filter(|detail| !self.details.contains(detail));
        lost.extend(details.map(|&detail| detail_name(detail)));
        let ends_aside = SolveOptions { start: None, goals: Vec::new(), ..entry.options.clone() };
        let has_options = ends_aside != SolveOptions::default();
        let others = [
            (entry.stored.is_some() && !self.stored).then_some("the stored solution"),
            (has_options && !self.spec).then_some("the spec's options"),
            (entry.expect.is_some() && !self.spec).then_some("the spec's expectations"),
            entry.unread,
        ];
        lost.extend(others.into_iter().flatten().map(String::from));
        lost
    }
}

pub fn detail_name(detail: Detail) -> String {
    format!("the {}", if detail == Detail::Name { "title" } else { detail.key() })
}

pub fn micromouse(maze: &Maze) -> Option<Endpoints> {
    Lattice::of(maze).ok()?.micromouse_endpoints().or_else(|| maze.implied_endpoints())
}

pub fn pyamaze(maze: &Maze) -> Option<Endpoints> {
    Some(Lattice::of(maze).ok()?.pyamaze_endpoints())
}

pub fn hex(maze: &Maze) -> Option<Endpoints> {
    maze::hex::endpoints_held(maze).or_else(|| maze.implied_endpoints())
}
