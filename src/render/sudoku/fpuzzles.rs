//! A link to f-puzzles, with the puzzle packed into it.

use serde_json::{Value, json};

use crate::puzzle::rules::{Cage, Constraint, Ray, SLANTS, barred_by_negatives, window_regions};
use crate::puzzle::{BoxShape, Detail, Entry, Position, Result, Rule, Sudoku};
use crate::render::{Out, solution_of};

pub const KEEPS_DETAILS: &[Detail] = &[Detail::Name, Detail::Author, Detail::Description];

/// The rules that f-puzzles would read back as others.
pub fn unheld(grid: &Sudoku) -> Vec<String> {
    let all = grid.constraints();
    let [differences, ratios] = barred_by_negatives(all);
    let is_among = |barred: &[Constraint], one| {
        barred.contains(one) && barred.iter().all(|it| all.contains(it))
    };
    let mut parts = Vec::from_iter(all.iter().filter_map(|constraint| match constraint {
        Constraint::NoDifference { .. } if !is_among(&differences, constraint) => {
            Some("a no-difference rule for other numbers than those on the white dots".to_owned())
        }
        Constraint::NoRatio { .. } if !is_among(&ratios, constraint) => {
            Some("a no-ratio rule for other numbers than those on the black dots".to_owned())
        }
        Constraint::Arrow { bulb, .. } if !bulb.is_sorted() => {
            Some("a bulb whose digits are not in reading order".to_owned())
        }
        _ => None,
    }));
    parts.dedup();
    parts.extend(grid.rules().candidates.contains(&0).then(|| "a cell without candidates".into()));
    parts
}

pub fn write(entry: &Entry, out: Out) -> Result<()> {
    let grid = entry.puzzle().sudoku()?;
    let mut file = File { side: grid.side(), keys: json!({ "grid": cells(grid) }) };
    grid.constraints().iter().for_each(|constraint| file.state(constraint));
    for (key, &detail) in ["title", "author", "ruleset"].into_iter().zip(KEEPS_DETAILS) {
        if let Some(text) = entry.detail(detail) {
            file.keys[key] = text.into();
        }
    }
    if let Some(solution) = solution_of(entry) {
        file.keys["solution"] = solution.values().into();
    }
    // Some programs know a payload by the way it begins, which is with `size`.
    let json = format!("{{\"size\":{},{}", grid.side(), &file.keys.to_string()[1..]);
    // The library pads with one `=` too many.
    let packed = lz_str::compress_to_base64(&json);
    let packed = packed.trim_end_matches('=');
    let padding = "=".repeat(packed.len().next_multiple_of(4) - packed.len());
    Ok(writeln!(out, "https://www.f-puzzles.com/?load={packed}{padding}")?)
}

fn cells(grid: &Sudoku) -> Value {
    let (side, stated) = (grid.side(), &grid.rules().candidates);
    let default = BoxShape::for_side(side);
    let cell = |(cell, &clue): (usize, &u8)| {
        let (at, mut keys) = (Position::of_index(cell, side), json!({}));
        if clue != 0 {
            keys = json!({ "value": clue, "given": true });
        } else if let Some(marks) = stated.get(cell).filter(|it| it.count_ones() as usize != side) {
            let values = (1..=side).filter(|value| marks >> (value - 1) & 1 == 1);
            keys["givenPencilMarks"] = values.collect();
        }
        let region = match grid.rules().has(Rule::Latin) {
            true => grid.rules().loose_regions().position(|cells| cells.contains(&at)),
            false => Some(grid.block_of(cell)),
        };
        if region != Some(default.map_or(at.row, |shape| shape.box_of(cell))) {
            keys["region"] = region.into();
        }
        keys
    };
    Vec::from_iter(grid.values().iter().enumerate().map(cell)).chunks(side).collect()
}

struct File {
    side: usize,
    keys: Value,
}

impl File {
    fn state(&mut self, constraint: &Constraint) {
        use Constraint as C;
        let all = names(&constraint.cells(self.side));
        let key = match constraint {
            C::Cage(_) => "killercage".into(),
            C::LittleKiller { .. } => "littlekillersum".into(),
            C::Sandwich { .. } => "sandwichsum".into(),
            _ => constraint.name().replace('-', ""),
        };
        let (cells, lines) = (json!({ "cells": all }), json!({ "lines": [all] }));
        let outside =
            |ray: &Ray| json!({ "cell": format!("R{}C{}", ray.clue()[0], ray.clue()[1]) });
        let valued = |mut item: Value, value: &dyn ToString| {
            item["value"] = value.to_string().into();
            item
        };
        let item = match constraint {
            C::Named(rule) => return self.named(*rule),
            C::FallingDiagonal {} => return self.flag("diagonal-"),
            C::RisingDiagonal {} => return self.flag("diagonal+"),
            C::NoDifference { .. } => return self.negative("difference"),
            C::NoRatio { .. } => return self.negative("ratio"),
            C::NoXv {} => return self.negative("xv"),
            // The cells of the grid name their regions.
            C::Region { .. } => return,
            C::Odd { .. } | C::Even { .. } | C::Maximum { .. } | C::Minimum { .. } => {
                return all.iter().for_each(|cell| self.add(&key, json!({ "cell": cell })));
            }
            C::Cage(Cage { sum: None, .. })
            | C::ExtraRegion { .. }
            | C::Difference { difference: 1, .. }
            | C::Ratio { ratio: 2, .. }
            | C::ColumnIndexer { .. }
            | C::RowIndexer { .. }
            | C::BoxIndexer { .. } => cells,
            C::Cage(Cage { sum: Some(sum), .. }) => valued(cells, sum),
            C::Difference { difference, .. } => valued(cells, difference),
            C::Ratio { ratio, .. } => valued(cells, ratio),
            C::Xv { sum, .. } => valued(cells, &if *sum == 5 { 'V' } else { 'X' }),
            C::Quadruple { values, .. } => json!({ "cells": all, "values": values }),
            C::Clone { cells, copy } => json!({ "cells": names(cells), "cloneCells": names(copy) }),
            C::Arrow { bulb, cells } => {
                let distance = |at: &&Position| {
                    at.row.abs_diff(cells[0].row).pow(2) + at.col.abs_diff(cells[0].col).pow(2)
                };
                let line = bulb.iter().min_by_key(distance).into_iter().chain(cells);
                json!({ "cells": names(bulb), "lines": [names(&Vec::from_iter(line.copied()))] })
            }
            C::LittleKiller { ray, sum } => {
                let slant = SLANTS.into_iter().find(|it| it.1 == ray.direction).map(|it| it.0);
                let mut item = valued(outside(ray), sum);
                (item["cells"], item["direction"]) = (all.into(), slant.into());
                item
            }
            C::Sandwich { ray, sum } | C::XSum { ray, sum } => valued(outside(ray), sum),
            C::Skyscraper { ray, count } => valued(outside(ray), count),
            C::Whispers { difference, .. } => valued(lines, difference),
            C::Lockout { difference, .. } => valued(lines, difference),
            C::Thermometer { .. }
            | C::SlowThermometer { .. }
            | C::Palindrome { .. }
            | C::BetweenLine { .. }
            | C::Renban { .. }
            | C::RegionSumLine { .. }
            | C::EntropicLine { .. }
            | C::ModularLine { .. }
            | C::Nabner { .. }
            | C::ZipperLine { .. }
            | C::DoubleArrow { .. } => lines,
        };
        if let Some(colour) = constraint.add_on_colour() {
            self.draw(constraint, &item, colour);
        }
        self.add(&key, item);
    }

    /// Adds the drawing by which a program without the add-on shows a constraint.
    fn draw(&mut self, constraint: &Constraint, item: &Value, colour: &str) {
        let capitalised = |word: &str| word[..1].to_uppercase() + &word[1..];
        let tag = Vec::from_iter(constraint.name().split('-').map(capitalised)).join(" ");
        let mut add = |shape, mut drawing: Value| {
            drawing["fromConstraint"] = tag.as_str().into();
            self.add(shape, drawing);
        };
        if let Some(cell) = item.get("cell") {
            let frame = if matches!(constraint, Constraint::XSum { .. }) { "◯" } else { "▯" };
            for (value, size) in [(&frame.into(), 1.2), (&item["value"], 0.7)] {
                let text =
                    json!({ "cells": [cell], "value": value, "fontC": colour, "size": size });
                add("text", text);
            }
        } else if let Some(cells) = item.get("cells") {
            add("cage", json!({ "cells": cells, "fontC": "#000000", "outlineC": colour }));
        } else if let Some(line) = item["lines"][0].as_array() {
            add("line", json!({ "lines": [line], "width": 0.25, "outlineC": colour }));
            // A rectangle is turned, so that it is a diamond.
            let (ends, shape, size, angle, colour) = match constraint {
                Constraint::SlowThermometer { .. } => (1, "circle", 0.8, 0, colour),
                Constraint::DoubleArrow { .. } => (2, "circle", 0.8, 0, colour),
                Constraint::Lockout { .. } => (2, "rectangle", 0.55, 45, "#0000FF"),
                _ => return,
            };
            for cell in &[line.first(), line.last()][..ends] {
                let drawing = json!({
                    "cells": [cell], "baseC": "#EEEEEE", "outlineC": colour, "fontC": "#000000",
                    "width": size, "height": size, "angle": angle,
                });
                add(shape, drawing);
            }
        }
    }

    fn named(&mut self, rule: Rule) {
        match rule {
            Rule::Diagonal => ["diagonal+", "diagonal-"].into_iter().for_each(|key| self.flag(key)),
            Rule::Windoku => window_regions(self.side).iter().for_each(|window| self.state(window)),
            Rule::Disjoint => self.flag("disjointgroups"),
            Rule::AntiKnight => self.flag("antiknight"),
            Rule::AntiKing => self.flag("antiking"),
            Rule::NonConsecutive => self.flag("nonconsecutive"),
            // The cells of the grid say that they have no region.
            Rule::Latin => {}
        }
    }

    fn flag(&mut self, key: &str) {
        self.keys[key] = true.into();
    }

    fn add(&mut self, key: &str, item: Value) {
        match &mut self.keys[key] {
            Value::Array(items) => items.push(item),
            absent => *absent = json!([item]),
        }
    }

    fn negative(&mut self, name: &str) {
        if self.keys["negative"].as_array().is_none_or(|names| !names.contains(&name.into())) {
            self.add("negative", name.into());
        }
    }
}

fn names(cells: &[Position]) -> Vec<String> {
    cells.iter().map(|at| at.sudoku_name().to_uppercase()).collect()
}
