//! A search as an SVG that plays without a script. Whatever appears is drawn once, with the list
//! of moments at which it comes and goes.

use std::collections::BTreeMap;

use super::board::Sheet;
use super::frame::{CELL, Frame, centre};
use super::glyph::Glyph;
use super::shape::Mark;
use super::svg;
use crate::puzzle::picture::{DEAD_END, ENDPOINT, FOUND};
use crate::puzzle::{Action, Entry, Error, Position, Puzzle, Result, Step, Subject};
use crate::render::{Out, PictureOptions};

/// The frames for which a solution stays, and those for which the end does.
const PAUSE: u64 = 6;
const LAST_PAUSE: u64 = 12;

/// Something that a step shows, in the order in which they cover each other.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sprite {
    DeadEnd(Position),
    /// A cell of the route, joined to the one before.
    Route(Position, Position),
    Value(Position, u8),
    Queen(Position),
    Refused(Position),
    RefusedValue(Position, u8),
}

#[derive(Default)]
struct Timeline {
    /// The frames at which each sprite appears and disappears, in turn.
    changes: BTreeMap<Sprite, Vec<u64>>,
    frame: u64,
    placed: Vec<Sprite>,
}

impl Timeline {
    fn toggle(&mut self, sprite: Sprite) {
        self.changes.entry(sprite).or_default().push(self.frame);
    }

    /// Takes a step before the first frame. Only what it leaves standing is remembered.
    fn skip(&mut self, step: &Step) {
        let mut changed = Self { placed: std::mem::take(&mut self.placed), ..Self::default() };
        changed.play(step);
        self.placed = changed.placed;
        // A refusal comes and goes within its step.
        for (sprite, _) in changed.changes.into_iter().filter(|(_, changes)| changes.len() == 1) {
            if self.changes.remove(&sprite).is_none() {
                self.toggle(sprite);
            }
        }
    }

    fn play(&mut self, step: &Step) {
        let (sprite, refusal) = match step.subject {
            Subject::Floor(at, _) => {
                let before = match self.placed.last() {
                    Some(&Sprite::Route(before, _)) => before,
                    _ => at,
                };
                (Sprite::Route(at, before), Sprite::Refused(at))
            }
            Subject::Value(at, value) => {
                (Sprite::Value(at, value), Sprite::RefusedValue(at, value))
            }
            Subject::Queen(at) => (Sprite::Queen(at), Sprite::Refused(at)),
            _ => return self.frame += PAUSE,
        };
        self.frame += 1;
        match step.action {
            Action::Placed => {
                self.placed.push(sprite);
                self.toggle(sprite);
            }
            Action::TakenBack => {
                self.placed.pop().into_iter().for_each(|last| self.toggle(last));
                if let Sprite::Route(at, _) = sprite {
                    self.toggle(Sprite::DeadEnd(at));
                }
            }
            _ => self.changes.entry(refusal).or_default().extend([self.frame, self.frame + 1]),
        }
    }

    /// Where animation is not played, the picture is that of the last step.
    fn write(&self, draw: impl Fn(Sprite) -> String, out: Out) -> Result<()> {
        let frames = self.frame + LAST_PAUSE;
        let milliseconds = frames * (60_000 / frames).clamp(20, 250);
        for (&sprite, changes) in &self.changes {
            if changes == &[0] {
                writeln!(out, "{}", draw(sprite))?;
                continue;
            }
            let time = |frame: &u64| format!(";0.{:07}", frame * 10_000_000 / frames);
            let times = String::from_iter(changes.iter().map(time));
            let values = String::from_iter((1..=changes.len()).map(|n| format!(";{}", n % 2)));
            let (last, drawing) = (changes.len() % 2, draw(sprite));
            writeln!(
                out,
                "<g opacity=\"{last}\">{drawing}<animate attributeName=\"opacity\" \
                 calcMode=\"discrete\" dur=\"{milliseconds}ms\" repeatCount=\"indefinite\" \
                 keyTimes=\"0{times}\" values=\"0{values}\"/></g>"
            )?;
        }
        Ok(())
    }
}

/// Plays `steps`, starting from what the `earlier` steps have left on the board.
pub fn write_after(
    entry: &Entry,
    earlier: impl Iterator<Item = Step>,
    steps: &[Step],
    out: Out,
) -> Result<()> {
    let mut timeline = Timeline::default();
    earlier.for_each(|step| timeline.skip(&step));
    steps.iter().for_each(|step| timeline.play(step));
    let options = &PictureOptions::default();
    match entry.puzzle() {
        Puzzle::Maze(maze) => {
            let is_outside = |it| matches!(it, Sprite::Refused(at) if maze.index(at).is_none());
            timeline.changes.retain(|&sprite, _| !is_outside(sprite));
            svg::open_maze(entry, maze, options, out)?;
            timeline.write(in_maze, out)?;
            svg::endpoints(maze, out)?;
        }
        Puzzle::Sudoku(clues) => {
            let (sheet, has_cages) =
                (Sheet::of_sudoku(clues, &[])?, clues.rules().cages().count() > 0);
            svg::open_sheet(entry, &sheet, (0..10).map(Glyph::Digit), options, out)?;
            timeline.write(|sprite| on_board(sprite, sheet.frames[0], has_cages), out)?;
        }
        Puzzle::Queens(queens) => {
            let sheet = Sheet::of_queens(queens.n(), &[])?;
            svg::open_sheet(entry, &sheet, [Glyph::Queen, Glyph::Cross], options, out)?;
            timeline.write(|sprite| on_board(sprite, sheet.frames[0], false), out)?;
        }
        _ => {
            let error = Error::new(format!("a trace of {} has no picture", entry.kind()));
            return Err(error.with_hint("mazes, sudokus and queens have one"));
        }
    }
    Ok(writeln!(out, "</svg>")?)
}

fn on_board(sprite: Sprite, frame: Frame, has_cages: bool) -> String {
    let digits = |at, value| frame.value(at, value, false, has_cages).into_iter();
    let refused = |digit| svg::glyph(Mark { colour: ENDPOINT, pen: 3, ..digit });
    match sprite {
        Sprite::Value(at, value) => digits(at, value).map(svg::glyph).collect(),
        Sprite::RefusedValue(at, value) => digits(at, value).map(refused).collect(),
        Sprite::Queen(at) => svg::glyph(frame.queen(at)),
        Sprite::Refused(at) => svg::glyph(frame.mark(Glyph::Cross, centre(at), CELL, 9, ENDPOINT)),
        Sprite::DeadEnd(_) | Sprite::Route(..) => String::new(),
    }
}

fn in_maze(sprite: Sprite) -> String {
    match sprite {
        Sprite::DeadEnd(at) => svg::rect([at.col, at.row], [1, 1], DEAD_END),
        Sprite::Route(Position { row, col }, from) => {
            svg::stroke(&format!("M{}.5 {}.5L{col}.5 {row}.5", from.col, from.row), ".5", FOUND)
        }
        Sprite::Refused(Position { row, col }) => {
            svg::stroke(&format!("M{col}.3 {row}.3l.4 .4m0-.4l-.4 .4"), ".14", ENDPOINT)
        }
        _ => String::new(),
    }
}
