//! A search as an SVG that plays without a script. Whatever appears is drawn once, with the list
//! of moments at which it comes and goes.

use std::collections::BTreeMap;

use super::board::Sheet;
use super::frame::{CELL, centre};
use super::glyph::Glyph;
use super::svg;
use crate::puzzle::picture;
use crate::puzzle::{Action, Entry, Error, Figure, Position, Result, Step, Subject};
use crate::render::Out;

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
            let times =
                changes.iter().map(|frame| format!(";0.{:07}", frame * 10_000_000 / frames));
            let values = (1..=changes.len()).map(|change| format!(";{}", change % 2));
            writeln!(
                out,
                "<g opacity=\"{}\">{}<animate attributeName=\"opacity\" calcMode=\"discrete\" \
                 dur=\"{milliseconds}ms\" repeatCount=\"indefinite\" keyTimes=\"0{}\" \
                 values=\"0{}\"/></g>",
                changes.len() % 2,
                draw(sprite),
                times.collect::<String>(),
                values.collect::<String>(),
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
    let (sheet, glyphs) = match entry.puzzle().figure() {
        Some(Figure::Maze(maze)) => {
            timeline.changes.retain(|sprite, _| match *sprite {
                Sprite::Refused(at) => maze.index(at).is_some(),
                _ => true,
            });
            svg::open_maze(entry, maze, &Default::default(), out)?;
            timeline.write(in_maze, out)?;
            svg::endpoints(maze, out)?;
            return Ok(svg::close(out)?);
        }
        Some(Figure::Sudoku(clues)) => {
            (Sheet::of_sudoku(clues, &[])?, (0..10).map(Glyph::Digit).collect())
        }
        Some(Figure::Board(side)) => {
            (Sheet::of_queens(side, &[])?, vec![Glyph::Queen, Glyph::Cross])
        }
        None => {
            return Err(Error::new(format!("a trace of {} has no picture", entry.kind()))
                .with_hint("mazes, sudokus and queens have one"));
        }
    };
    let frame = sheet.frames[0];
    let has_cages =
        entry.puzzle().as_sudoku().is_some_and(|it| it.rules().cages().next().is_some());
    svg::open_sheet(entry, &sheet, glyphs, &Default::default(), out)?;
    let marks = |sprite| match sprite {
        Sprite::Value(at, value) => frame.value(at, value, false, has_cages),
        Sprite::RefusedValue(at, value) => {
            let mut digits = frame.value(at, value, false, has_cages);
            digits.iter_mut().for_each(|digit| (digit.colour, digit.pen) = (picture::ENDPOINT, 3));
            digits
        }
        Sprite::Queen(at) => vec![frame.queen(at)],
        Sprite::Refused(at) => {
            vec![frame.mark(Glyph::Cross, centre(at), CELL, 9, picture::ENDPOINT)]
        }
        Sprite::DeadEnd(_) | Sprite::Route(..) => Vec::new(),
    };
    timeline.write(|sprite| marks(sprite).into_iter().map(svg::glyph).collect(), out)?;
    Ok(svg::close(out)?)
}

fn in_maze(sprite: Sprite) -> String {
    let stroke = |colour, width, path: String| {
        format!(
            "<path stroke=\"{colour}\" stroke-width=\"{width}\" stroke-linecap=\"round\" d=\"{path}\"/>"
        )
    };
    match sprite {
        Sprite::DeadEnd(at) => svg::rect([at.col, at.row], [1, 1], picture::DEAD_END),
        Sprite::Route(at, from) => {
            let path = format!("M{}.5 {}.5L{}.5 {}.5", from.col, from.row, at.col, at.row);
            stroke(picture::FOUND, ".5", path)
        }
        Sprite::Refused(at) => stroke(
            picture::ENDPOINT,
            ".14",
            format!("M{}.3 {}.3l.4 .4m0-.4l-.4 .4", at.col, at.row),
        ),
        _ => String::new(),
    }
}
