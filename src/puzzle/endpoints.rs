//! Where a maze starts and ends: as given, or else as its shape implies.

use super::{Cell, Direction, Error, Maze, Position, Result, Setting, SolveOptions};

/// The start of a maze and its goals, any one of which will do. All lie on floor.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Endpoints {
    /// Where the search begins.
    pub start: Position,
    /// Where it may end, in reading order.
    pub goals: Vec<Position>,
}

impl Endpoints {
    /// The start, then the goals.
    pub(crate) fn all(&self) -> impl Iterator<Item = Position> + '_ {
        [self.start].into_iter().chain(self.goals.iter().copied())
    }
}

impl Maze {
    /// The endpoints that the file gave, completed from the maze's shape.
    ///
    /// # Errors
    /// When nothing gives a start or a goal, or one lies on a wall or outside.
    pub fn endpoints(&self) -> Result<Endpoints> {
        self.endpoints_under(&SolveOptions::default())
    }

    /// The endpoints, with the options' start, and separately their goals, before the file's.
    pub(crate) fn endpoints_under(&self, options: &SolveOptions) -> Result<Endpoints> {
        let start = options.start.or(self.start);
        let goals = if options.goals.is_empty() { &self.goals } else { &options.goals };
        self.resolve(start, goals).map_err(|cause| {
            let (mut inverse, hint) = (self.clone(), "give them with {} ROW,COL and {} ROW,COL");
            inverse.invert();
            match inverse.resolve(start, goals) {
                Ok(_) => Error::new(cause).advising(
                    format!("{hint}, or swap wall and open with {{}}"),
                    &[Setting::Start, Setting::Goal, Setting::Invert],
                ),
                Err(_) => Error::new(cause).advising(hint, &[Setting::Start, Setting::Goal]),
            }
        })
    }

    /// The endpoints, where there are any.
    pub(crate) fn known_endpoints(&self) -> Option<Endpoints> {
        self.resolve(self.start, &self.goals).ok()
    }

    /// The endpoints that the shape gives when a file says nothing.
    pub(crate) fn implied_endpoints(&self) -> Option<Endpoints> {
        self.resolve(None, &[]).ok()
    }

    /// The endpoints that a file must state, because the shape would not give them back.
    pub(crate) fn endpoints_to_state(&self) -> Option<Endpoints> {
        self.known_endpoints().filter(|known| Some(known) != self.implied_endpoints().as_ref())
    }

    /// A letter such as `S` hides its cell's mark, which the marks beside it give back.
    pub(crate) fn mark_covered(&mut self, letters: &[Position]) {
        let mark = |at: &Position| {
            let beside = Direction::ALL.map(|side| self.cell(at.step(side)));
            [Cell::Route, Cell::DeadEnd].into_iter().find(|mark| beside.contains(mark))
        };
        let marks: Vec<_> = letters.iter().map(mark).collect();
        for (&at, mark) in letters.iter().zip(marks) {
            self.set(at, mark.unwrap_or(Cell::Open));
        }
    }

    /// If the route has reached none of some letters, marks the one that it reaches by a diagonal move.
    pub(crate) fn mark_diagonal(&mut self, letters: &[Position]) {
        let is_route = |at: Position| self.cell(at) == Cell::Route;
        let is_reached = |at: &&Position| {
            let mut corners = Direction::DIAGONALS.into_iter().map(|way| at.step(way));
            corners.any(|corner| is_route(corner) && self.joins(**at, corner, true))
        };
        if !letters.iter().any(|&at| is_route(at))
            && let Some(&at) = letters.iter().find(is_reached)
        {
            self.set(at, Cell::Route);
        }
    }

    /// Whether a reader would find both the ends and the marks beneath them, if letters covered those.
    pub(crate) fn letters_hide_nothing(&self, ends: &Endpoints) -> bool {
        let mut read_back = self.clone();
        ends.all().for_each(|at| read_back.set(at, Cell::Open));
        read_back.mark_covered(&ends.all().collect::<Vec<_>>());
        !ends.goals.contains(&ends.start) && read_back == *self
    }

    pub(crate) fn set_endpoints(&mut self, endpoints: Endpoints) {
        self.start = Some(endpoints.start);
        self.goals = endpoints.goals;
    }

    /// Takes the start, and separately the goals, from options that give them.
    pub(crate) fn override_endpoints(&mut self, options: &SolveOptions) {
        self.start = options.start.or(self.start);
        if !options.goals.is_empty() {
            self.goals.clone_from(&options.goals);
        }
    }

    /// Checks the ends that are given, and takes those that are missing from the shape.
    fn resolve(&self, start: Option<Position>, goals: &[Position]) -> Result<Endpoints, String> {
        self.require_floor("start", start.as_slice())?;
        self.require_floor("goal", goals)?;
        let shape = |missing: &str| {
            let none = || format!("the maze marks no {missing}, and its shape gives none");
            self.by_shape(start, goals).ok_or_else(none)
        };
        let (mut ends, missing) = match (start, goals) {
            (None, []) => (shape("start or goal")?, None),
            (None, _) => (Endpoints { goals: goals.to_vec(), ..shape("start")? }, Some("start")),
            (Some(start), []) => (Endpoints { start, ..shape("goal")? }, Some("goal")),
            (Some(start), _) => (Endpoints { start, goals: goals.to_vec() }, None),
        };
        if let Some(missing) = missing.filter(|_| ends.goals.contains(&ends.start)) {
            let gives = format!("its shape gives {}, which is the other end", ends.start);
            return Err(format!("the maze marks no {missing}, and {gives}"));
        }
        self.require_floor("start", &[ends.start])?;
        self.require_floor("goal", &ends.goals)?;
        ends.goals.sort_unstable();
        ends.goals.dedup();
        Ok(ends)
    }

    fn by_shape(&self, start: Option<Position>, goals: &[Position]) -> Option<Endpoints> {
        let (bottom, right) = (self.rows() - 1, self.cols() - 1);
        let corners = [(0, 0), (bottom, right), (0, right), (bottom, 0)];
        let corners = corners.map(|(row, col)| Position::new(row, col));
        if !self.is_wall(corners[0]) && !self.is_wall(corners[1]) {
            return Some(Endpoints { start: corners[0], goals: vec![corners[1]] });
        }
        if !corners.iter().all(|&corner| self.is_wall(corner)) {
            return None;
        }
        match &mut self.gaps()[..] {
            [] => {
                let goal = Position::new(bottom.checked_sub(1)?, right.checked_sub(1)?);
                Some(Endpoints { start: Position::new(1, 1), goals: vec![goal] })
            }
            [entry, exit] => {
                let start_is_in_exit = start.is_some_and(|at| exit.contains(&at));
                if start_is_in_exit || goals.iter().any(|at| entry.contains(at)) {
                    std::mem::swap(entry, exit);
                }
                Some(Endpoints { start: entry[0], goals: std::mem::take(exit) })
            }
            _ => None,
        }
    }

    /// The runs of floor in a border whose corners are walls, in reading order. Only the first
    /// three are found, since more than two give no endpoints.
    pub(crate) fn gaps(&self) -> Vec<Vec<Position>> {
        let (rows, cols) = (self.rows(), self.cols());
        let along = |row| (0..cols).map(move |col| Position::new(row, col));
        let down = |col| (0..rows).map(move |row| Position::new(row, col));
        // In a single row or column, the opposite side is the same side.
        let border = along(0)
            .chain(along(rows - 1).filter(|_| rows > 1))
            .chain(down(0))
            .chain(down(cols - 1).filter(|_| cols > 1));
        let mut gaps: Vec<Vec<Position>> = Vec::new();
        let mut after_wall = true;
        for at in border {
            let wall = self.is_wall(at);
            match gaps.last_mut() {
                _ if wall => {}
                Some(gap) if !after_wall => gap.push(at),
                _ => gaps.push(vec![at]),
            }
            after_wall = wall;
            if gaps.len() > 2 {
                break;
            }
        }
        gaps.sort_unstable();
        gaps
    }

    fn require_floor(&self, end: &str, positions: &[Position]) -> Result<(), String> {
        let Some(&at) = positions.iter().find(|&&at| self.is_wall(at)) else { return Ok(()) };
        let size = format!("{} rows and {} columns", self.rows(), self.cols());
        Err(match self.index(at) {
            None => format!("the {end} {at} is outside the maze of {size}"),
            Some(_) => format!("the {end} {at} is on a wall"),
        })
    }
}
