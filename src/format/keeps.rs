//! What each format can hold, so that a loss is known before anything is written.

use crate::puzzle::{
    Detail, Endpoints, Entry, Lattice, Loss, Maze, Rules, Shape, SolveOptions, Sudoku,
};
use crate::render::{maze, picture};

pub struct Keeps {
    pub details: &'static [Detail],
    /// Whether the details are the file's, and so stand once for all its puzzles.
    pub details_once: bool,
    /// Whether it can say what a detail's text does.
    pub text: fn(Detail, &str) -> bool,
    /// The rules of a sudoku that it cannot state, in words.
    pub unheld_rules: fn(&Sudoku) -> Vec<String>,
    /// Whether it states the rules beside an answer too.
    pub rules_with_answer: bool,
    /// A data set's own columns.
    pub columns: bool,
    /// A solution beside its sudoku.
    pub stored: bool,
    /// A spec's options and expectations.
    pub spec: bool,
    /// Whether a maze has its route and dead ends when it is read back.
    pub marks: fn(&Maze) -> bool,
    /// What each cell of a maze costs.
    pub costs: bool,
    /// The endpoints that a maze has when it is read back.
    pub endpoints: fn(&Maze) -> Option<Endpoints>,
    /// The shape that a maze has when it is read back, unless the reader has to ask for it.
    pub shape: fn(&Maze) -> Option<Shape>,
    /// Whether it holds no other side than 9.
    pub only_nine: bool,
    /// Whether it can state boxes of another shape than the default.
    pub any_box: bool,
    /// How many solutions of a puzzle, where they are not written as they are found.
    pub solutions: u64,
    pub count: bool,
}

impl Keeps {
    pub const BARE: Self = Self {
        details: &[],
        details_once: false,
        text: |_, _| true,
        unheld_rules: |grid| grid.rules().parts(),
        rules_with_answer: false,
        columns: false,
        stored: false,
        spec: false,
        marks: |_| false,
        costs: false,
        endpoints: Maze::implied_endpoints,
        shape: |maze| Some(maze.shape()),
        only_nine: false,
        any_box: false,
        solutions: 1,
        count: false,
    };
    pub const NINE: Self = Self { only_nine: true, ..Self::BARE };
    pub const MARKS: Self =
        Self { marks: |_| true, endpoints: Maze::known_endpoints, ..Self::BARE };
    pub const PICTURE: Self = Self {
        unheld_rules: |_| Vec::new(),
        any_box: true,
        solutions: picture::MOST_BOARDS,
        ..Self::MARKS
    };
    pub const ALL: Self = Self {
        details: &Detail::ALL,
        stored: true,
        spec: true,
        costs: true,
        unheld_rules: |_| Vec::new(),
        any_box: true,
        count: true,
        ..Self::MARKS
    };

    /// The parts of an answer, or else of a puzzle and its record, that would be dropped.
    pub fn dropped(&self, entry: &Entry) -> Vec<Loss> {
        let (mut lost, record) = (Vec::new(), &entry.record);
        if let Some(maze) = entry.puzzle().as_maze() {
            let loses_endpoints = match maze.known_endpoints() {
                Some(known) => (self.endpoints)(maze) != Some(known),
                None => !self.spec && (maze.start.is_some() || !maze.goals.is_empty()),
            };
            lost.extend(loses_endpoints.then_some(Loss::Endpoints));
            lost.extend((maze.has_marks() && !(self.marks)(maze)).then_some(Loss::Marks));
            let loses_shape = (self.shape)(maze) != Some(maze.shape());
            lost.extend(loses_shape.then(|| Loss::unread("maze's shape")));
        }
        if entry.answer.is_some() {
            lost.extend(record.unread.iter().filter(|loss| **loss == Loss::Count).cloned());
            return lost;
        }
        let is_doubted = entry.puzzle().as_sudoku().is_some_and(|it| it.rules().doubt.is_some());
        lost.extend(is_doubted.then(|| Loss::unread("doubt that the data states every rule")));
        let is_kept = |detail, text| self.details.contains(&detail) && (self.text)(detail, text);
        let details = record.details.iter().filter(|&(&detail, text)| !is_kept(detail, text));
        lost.extend(details.map(|(&detail, _)| Loss::Detail(detail)));
        let ends_aside = SolveOptions { start: None, goals: Vec::new(), ..record.options.clone() };
        lost.extend((record.stored.is_some() && !self.stored).then_some(Loss::Solution));
        lost.extend(record.route.as_ref().map(|_| Loss::unread("stored route")));
        lost.extend((ends_aside != SolveOptions::default() && !self.spec).then_some(Loss::Options));
        lost.extend((record.expect.is_some() && !self.spec).then_some(Loss::Expectations));
        if !(self.columns && record.data_row.is_some()) {
            lost.extend_from_slice(&record.unread);
        }
        lost
    }
}

pub fn all_but_candidates(grid: &Sudoku) -> Vec<String> {
    Rules { candidates: Vec::new(), ..grid.rules().clone() }.parts()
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
