//! A link to f-puzzles, with the puzzle packed into it.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};

use crate::puzzle::groups::windows;
use crate::puzzle::rules::{Cage, Constraint, Ray, barred_by_negatives};
use crate::puzzle::{BoxShape, Detail, Direction, Entry, Position, Result, Rule, Sudoku};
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
    let mut file = File { grid, keys: Map::new(), lists: BTreeMap::new() };
    grid.constraints().iter().for_each(|constraint| file.state(constraint));
    let File { mut keys, lists, .. } = file;
    keys.extend(lists.into_iter().map(|(key, items)| (key.to_owned(), items.into())));
    for (key, &detail) in ["title", "author", "ruleset"].into_iter().zip(KEEPS_DETAILS) {
        keys.extend(entry.detail(detail).map(|text| (key.to_owned(), text.into())));
    }
    keys.extend(solution_of(entry).map(|it| ("solution".to_owned(), it.values().into())));
    keys.insert("grid".into(), cells(grid));
    // Some programs know a payload by the way it begins, which is with `size`.
    let json = format!("{{\"size\":{},{}", grid.side(), &Value::from(keys).to_string()[1..]);
    // The library pads with one `=` too many.
    let packed = lz_str::compress_to_base64(&json);
    let packed = packed.trim_end_matches('=');
    let padding = "=".repeat(packed.len().next_multiple_of(4) - packed.len());
    Ok(writeln!(out, "https://www.f-puzzles.com/?load={packed}{padding}")?)
}

fn cells(grid: &Sudoku) -> Value {
    let (side, stated) = (grid.side(), &grid.rules().candidates);
    let default = BoxShape::for_side(side);
    let regions = grid.constraints().iter().filter(|it| matches!(it, Constraint::Region { .. }));
    let regions: Vec<_> = regions.map(|region| region.cells(side)).collect();
    let cell = |(cell, &clue): (usize, &u8)| {
        let (at, mut keys) = (Position::of_index(cell, side), json!({}));
        if clue != 0 {
            keys = json!({ "value": clue, "given": true });
        } else if let Some(marks) = stated.get(cell).filter(|it| it.count_ones() as usize != side) {
            let values = (1..=side).filter(|value| marks >> (value - 1) & 1 == 1);
            keys["givenPencilMarks"] = values.collect();
        }
        let region = match grid.rules().has(Rule::Latin) {
            true => regions.iter().position(|cells| cells.contains(&at)),
            false => Some(grid.block_of(cell)),
        };
        if region != Some(default.map_or(at.row, |shape| shape.box_of(cell))) {
            keys["region"] = region.into();
        }
        keys
    };
    Vec::from_iter(grid.values().iter().enumerate().map(cell)).chunks(side).collect()
}

struct File<'a> {
    grid: &'a Sudoku,
    keys: Map<String, Value>,
    lists: BTreeMap<&'static str, Vec<Value>>,
}

impl File<'_> {
    fn state(&mut self, constraint: &Constraint) {
        use Constraint as C;
        let all = names(&constraint.cells(self.grid.side()));
        let (cells, lines) = (json!({ "cells": all }), json!({ "lines": [all] }));
        let valued = |mut item: Value, value: &dyn ToString| {
            item["value"] = value.to_string().into();
            item
        };
        let outside = |ray: &Ray, value| valued(json!({ "cell": clue_name(*ray) }), value);
        match constraint {
            C::Named(rule) => self.named(*rule),
            C::Cage(Cage { sum: Some(sum), .. }) => self.add("killercage", valued(cells, sum)),
            C::Cage(_) => self.add("killercage", cells),
            C::FallingDiagonal {} => self.flag("diagonal-"),
            C::RisingDiagonal {} => self.flag("diagonal+"),
            C::NoDifference { .. } => self.negative("difference"),
            C::NoRatio { .. } => self.negative("ratio"),
            C::NoXv {} => self.negative("xv"),
            // The cells of the grid name their regions.
            C::Region { .. } => {}
            C::ExtraRegion { .. } => self.add("extraregion", cells),
            C::Odd { .. } => self.each("odd", &all),
            C::Even { .. } => self.each("even", &all),
            C::Maximum { .. } => self.each("maximum", &all),
            C::Minimum { .. } => self.each("minimum", &all),
            C::Difference { difference: 1, .. } => self.add("difference", cells),
            C::Difference { difference, .. } => self.add("difference", valued(cells, difference)),
            C::Ratio { ratio: 2, .. } => self.add("ratio", cells),
            C::Ratio { ratio, .. } => self.add("ratio", valued(cells, ratio)),
            C::Xv { sum, .. } => self.add("xv", valued(cells, &if *sum == 5 { 'V' } else { 'X' })),
            C::Quadruple { values, .. } => {
                self.add("quadruple", json!({ "cells": all, "values": values }));
            }
            C::Clone { cells, copy } => {
                self.add("clone", json!({ "cells": names(cells), "cloneCells": names(copy) }));
            }
            C::Arrow { bulb, cells } => {
                let distance = |at: &&Position| {
                    at.row.abs_diff(cells[0].row).pow(2) + at.col.abs_diff(cells[0].col).pow(2)
                };
                let line = bulb.iter().min_by_key(distance).into_iter().chain(cells);
                let line = names(&Vec::from_iter(line.copied()));
                self.add("arrow", json!({ "cells": names(bulb), "lines": [line] }));
            }
            C::LittleKiller { ray, sum } => {
                let mut item = outside(ray, sum);
                item["cells"] = all.into();
                item["direction"] = match ray.direction {
                    Direction::UpLeft => "UL",
                    Direction::UpRight => "UR",
                    Direction::DownLeft => "DL",
                    _ => "DR",
                }
                .into();
                self.add("littlekillersum", item);
            }
            C::Sandwich { ray, sum } => self.add("sandwichsum", outside(ray, sum)),
            C::XSum { ray, sum } => self.outside("xsum", outside(ray, sum), "X Sum", "◯"),
            C::Skyscraper { ray, count } => {
                self.outside("skyscraper", outside(ray, count), "Skyscraper", "▯");
            }
            C::ColumnIndexer { .. } => {
                self.drawn("columnindexer", cells, "Column Indexer", "#C77C7C")
            }
            C::RowIndexer { .. } => self.drawn("rowindexer", cells, "Row Indexer", "#7CC77C"),
            C::BoxIndexer { .. } => self.drawn("boxindexer", cells, "Box Indexer", "#7C7CC7"),
            C::Thermometer { .. } => self.add("thermometer", lines),
            C::Palindrome { .. } => self.add("palindrome", lines),
            C::BetweenLine { .. } => self.add("betweenline", lines),
            C::SlowThermometer { .. } => {
                self.drawn("slowthermometer", lines, "Slow Thermometer", "#6495ED");
                self.ends("circle", &all[..1], "Slow Thermometer", "#6495ED");
            }
            C::Renban { .. } => self.drawn("renban", lines, "Renban", "#F067F0"),
            C::Whispers { difference, .. } => {
                self.drawn("whispers", valued(lines, difference), "Whispers", "#67F067");
            }
            C::RegionSumLine { .. } => {
                self.drawn("regionsumline", lines, "Region Sum Line", "#2ECBFF")
            }
            C::EntropicLine { .. } => self.drawn("entropicline", lines, "Entropic Line", "#FFCCAA"),
            C::ModularLine { .. } => self.drawn("modularline", lines, "Modular Line", "#33BBBB"),
            C::Nabner { .. } => self.drawn("nabner", lines, "Nabner", "#C9C883"),
            C::ZipperLine { .. } => self.drawn("zipperline", lines, "Zipper Line", "#CDB1EC"),
            C::DoubleArrow { .. } => {
                self.drawn("doublearrow", lines, "Double Arrow", "#C54B8B");
                self.ends("circle", &both_ends(&all), "Double Arrow", "#C54B8B");
            }
            C::Lockout { difference, .. } => {
                self.drawn("lockout", valued(lines, difference), "Lockout", "#AABEEF");
                self.ends("rectangle", &both_ends(&all), "Lockout", "#0000FF");
            }
        }
    }

    fn named(&mut self, rule: Rule) {
        let side = self.grid.side();
        match rule {
            Rule::Diagonal => ["diagonal+", "diagonal-"].into_iter().for_each(|key| self.flag(key)),
            Rule::Windoku => {
                for window in windows(side) {
                    let cells = window.into_iter().map(|cell| Position::of_index(cell, side));
                    self.add("extraregion", json!({ "cells": names(&Vec::from_iter(cells)) }));
                }
            }
            Rule::Disjoint => self.flag("disjointgroups"),
            Rule::AntiKnight => self.flag("antiknight"),
            Rule::AntiKing => self.flag("antiking"),
            Rule::NonConsecutive => self.flag("nonconsecutive"),
            // The cells of the grid say that they have no region.
            Rule::Latin => {}
        }
    }

    fn flag(&mut self, key: &str) {
        self.keys.insert(key.to_owned(), true.into());
    }

    fn add(&mut self, key: &'static str, item: Value) {
        self.lists.entry(key).or_default().push(item);
    }

    fn negative(&mut self, name: &str) {
        if self.lists.get("negative").is_none_or(|names| !names.contains(&name.into())) {
            self.add("negative", name.into());
        }
    }

    fn each(&mut self, key: &'static str, cells: &[String]) {
        cells.iter().for_each(|cell| self.add(key, json!({ "cell": cell })));
    }

    /// States an add-on's line or cells, with the drawing by which a program without it shows them.
    fn drawn(&mut self, key: &'static str, item: Value, tag: &str, colour: &str) {
        let (shape, mut drawing) = match item.get("lines") {
            Some(lines) => ("line", json!({ "lines": lines, "width": 0.25 })),
            None => ("cage", json!({ "cells": item["cells"], "fontC": "#000000" })),
        };
        (drawing["outlineC"], drawing["fromConstraint"]) = (colour.into(), tag.into());
        self.add(shape, drawing);
        self.add(key, item);
    }

    /// Draws circles, or rectangles as diamonds, on the ends of an add-on's line.
    fn ends(&mut self, shape: &'static str, cells: &[String], tag: &str, colour: &str) {
        let (size, angle) = if shape == "circle" { (0.8, 0) } else { (0.55, 45) };
        for cell in cells {
            let drawing = json!({
                "cells": [cell], "baseC": "#EEEEEE", "outlineC": colour, "fontC": "#000000",
                "width": size, "height": size, "angle": angle, "fromConstraint": tag,
            });
            self.add(shape, drawing);
        }
    }

    /// States an add-on's clue outside the grid, and draws its number within a frame.
    fn outside(&mut self, key: &'static str, item: Value, tag: &str, frame: &str) {
        for (value, size) in [(&frame.into(), 1.2), (&item["value"], 0.7)] {
            let drawing = json!({
                "cells": [item["cell"]], "value": value, "fontC": "#000000", "size": size,
                "fromConstraint": tag,
            });
            self.add("text", drawing);
        }
        self.add(key, item);
    }
}

fn names(cells: &[Position]) -> Vec<String> {
    cells.iter().map(|at| at.sudoku_name().to_uppercase()).collect()
}

fn both_ends(line: &[String]) -> [String; 2] {
    [line[0].clone(), line[line.len() - 1].clone()]
}

fn clue_name(ray: Ray) -> String {
    let [row, col] = ray.clue();
    format!("R{row}C{col}")
}
