//! Checks each constraint of a full grid straight from its definition, with none of the solver's code.

use crate::puzzle::rules::{Cage, Constraint, Rule};
use crate::puzzle::{Position, Sudoku};

/// A broken rule in words, and the cells that break it.
pub type Broken = (String, Vec<Position>);

/// A full grid, with the puzzle that it claims to solve.
pub struct Filled<'a> {
    pub puzzle: &'a Sudoku,
    pub values: &'a [u8],
}

const SIDE_BY_SIDE: &[[usize; 2]] = &[[0, 1], [1, 0]];

impl Filled<'_> {
    /// The first rule that is broken: of the clues and blanks, of the rows, columns and regions, of
    /// the constraints, and then of the candidates.
    pub fn check(&self) -> Result<(), Broken> {
        let (side, rules) = (self.side(), self.puzzle.rules());
        let (clues, values) = (self.puzzle.values(), self.values);
        self.no_cell("a clue is not kept", |cell| clues[cell] != 0 && clues[cell] != values[cell])?;
        self.no_cell("it is blank", |cell| values[cell] == 0)?;
        let sort = if rules.regions.is_empty() { "box" } else { "region" };
        let blocks = self.blocks();
        for unit in 0..side {
            let number = unit + 1;
            self.distinct(&self.row(unit), || format!("row {number}"))?;
            self.distinct(&self.column(unit), || format!("column {number}"))?;
            if let Some(block) = blocks.get(unit).filter(|_| !rules.has(Rule::Latin)) {
                self.distinct(block, || format!("{sort} {number}"))?;
            }
        }
        self.puzzle.constraints().iter().try_for_each(|constraint| self.constraint(constraint))?;
        self.no_cell("the value is not a candidate", |cell| {
            rules.candidates.get(cell).is_some_and(|left| left >> (values[cell] - 1) & 1 == 0)
        })
    }

    fn no_cell(&self, fault: &str, is_wrong: impl Fn(usize) -> bool) -> Result<(), Broken> {
        let wrong = self.every_cell().enumerate().filter(|&(cell, _)| is_wrong(cell));
        let cells: Vec<_> = wrong.map(|(_, at)| at).collect();
        if cells.is_empty() { Ok(()) } else { Err((fault.to_owned(), cells)) }
    }

    /// How a grid that may have blanks breaks a constraint, if that looks at no cells but its own and
    /// those all have clues.
    pub fn broken_by_clues(&self, constraint: &Constraint) -> Option<Broken> {
        use Constraint as C;
        let cells = match constraint {
            C::Cage(_)
            | C::Maximum { .. }
            | C::Minimum { .. }
            | C::ColumnIndexer { .. }
            | C::RowIndexer { .. }
            | C::BoxIndexer { .. } => return None,
            _ => constraint.cells(self.side()),
        };
        let are_clues = !cells.is_empty() && cells.iter().all(|&at| self.value(at) != 0);
        are_clues.then(|| self.constraint(constraint).err()).flatten()
    }

    fn constraint(&self, constraint: &Constraint) -> Result<(), Broken> {
        use Constraint as C;
        let (side, all) = (self.side(), constraint.cells(self.side()));
        let values: Vec<_> = all.iter().map(|&at| self.value(at)).collect();
        let total = |values: &[usize]| values.iter().sum::<usize>();
        // Whether the whole constraint holds, and what is said if it does not.
        let whole = |holds: bool, fault: String| match holds {
            true => Ok(()),
            false => Err((format!("{} {fault}", named(constraint)), all.clone())),
        };
        // Whether every two cells that are so many steps apart on its line pass a test.
        let steps = |apart: usize, test: &dyn Fn(usize, usize) -> bool, fault: &str| {
            let pairs = all.iter().zip(all.iter().skip(apart)).map(|(&a, &b)| [a, b]);
            self.pairs(pairs, test, |_, _| format!("{} {fault}", named(constraint)))
        };
        // Whether each of its cells has this remainder when divided by 2.
        let parity = |wanted, fault: &str| {
            let wrong = all.iter().find(|&&at| self.value(at) % 2 != wanted);
            wrong.map_or(Ok(()), |&at| Err((fault.into(), vec![at])))
        };
        // Whether each of its cells stands in some relation to each side neighbour outside it.
        let outward = |test: fn(&usize, &usize) -> bool, fault: &str| {
            let leaves = |[own, other]: &[Position; 2]| all.contains(own) && !all.contains(other);
            let pairs = self.apart(SIDE_BY_SIDE).filter(leaves);
            self.pairs(pairs, |own, other| test(&own, &other), |_, _| fault.into())
        };
        // Whether each of its cells points at a cell of its unit that holds its own place there.
        let indexes = |units: Vec<Vec<Position>>| {
            let wrong = all.iter().find_map(|&at| {
                let unit = units.iter().find(|unit| unit.contains(&at))?;
                let target = unit[self.value(at) - 1];
                (unit.get(self.value(target) - 1) != Some(&at)).then(|| vec![at, target])
            });
            let fault = || format!("{} points at the wrong value", named(constraint));
            wrong.map_or(Ok(()), |cells| Err((fault(), cells)))
        };
        let adds_up = |wanted: usize, found: usize| {
            whole(found == wanted, format!("of {wanted} adds up to {found}"))
        };
        let (ends, inner) = match values[..] {
            [first, ref inner @ .., last] => (first.min(last)..=first.max(last), inner),
            _ => (0..=0, &[][..]),
        };
        match constraint {
            C::Named(rule) => self.named_rule(*rule),
            C::Cage(Cage { sum, .. }) => {
                self.distinct(&all, || "a cage".into())?;
                sum.map_or(Ok(()), |sum| adds_up(sum as usize, total(&values)))
            }
            C::FallingDiagonal {} => self.distinct(&all, || "the falling diagonal".into()),
            C::RisingDiagonal {} => self.distinct(&all, || "the rising diagonal".into()),
            C::Region { .. } | C::ExtraRegion { .. } => self.distinct(&all, || named(constraint)),
            C::NoDifference { difference } => self.pairs(
                self.unmarked(is_dot),
                |a, b| a.abs_diff(b) != usize::from(*difference),
                |_, _| format!("neighbours without a dot differ by {difference}"),
            ),
            C::NoRatio { ratio } => self.pairs(
                self.unmarked(is_dot),
                |a, b| a.max(b) != a.min(b) * usize::from(*ratio),
                |_, _| format!("neighbours without a dot have the ratio 1:{ratio}"),
            ),
            C::NoXv {} => self.pairs(
                self.unmarked(|mark| matches!(mark, C::Xv { .. })),
                |a, b| a + b != 5 && a + b != 10,
                |a, b| format!("neighbours without an X or a V add up to {}", a + b),
            ),
            C::Odd { .. } => parity(1, "an odd cell is even"),
            C::Even { .. } => parity(0, "an even cell is odd"),
            C::Maximum { .. } => outward(usize::gt, "a maximum is not above its neighbour"),
            C::Minimum { .. } => outward(usize::lt, "a minimum is not below its neighbour"),
            C::Difference { difference, .. } => whole(
                ends.end() - ends.start() == usize::from(*difference),
                format!("of {difference} joins {} and {}", values[0], values[1]),
            ),
            C::Ratio { ratio, .. } => whole(
                *ends.end() == ends.start() * usize::from(*ratio),
                format!("of 1:{ratio} joins {} and {}", values[0], values[1]),
            ),
            C::Xv { sum, .. } => adds_up(usize::from(*sum), total(&values)),
            C::Quadruple { values: listed, .. } => listed.iter().try_for_each(|wanted| {
                let found = values.iter().filter(|&&it| it == usize::from(*wanted)).count();
                let needed = listed.iter().filter(|&it| it == wanted).count();
                whole(found >= needed, format!("lacks its {wanted}"))
            }),
            C::Clone { cells, .. } => steps(cells.len(), &|a, b| a == b, "differs from its copy"),
            C::Arrow { bulb, .. } => {
                let (digits, shaft) = values.split_at(bulb.len());
                adds_up(digits.iter().fold(0, |number, digit| number * 10 + digit), total(shaft))
            }
            C::LittleKiller { sum, .. } => adds_up(*sum as usize, total(&values)),
            C::Sandwich { sum, .. } => {
                let filling = values.split(|&value| value == 1 || value == side).nth(1);
                adds_up(*sum as usize, total(filling.unwrap_or_default()))
            }
            C::XSum { sum, .. } => adds_up(*sum as usize, values.iter().take(values[0]).sum()),
            C::Skyscraper { count, .. } => {
                let is_seen = |&at: &usize| values[..at].iter().all(|&nearer| nearer < values[at]);
                let seen = (0..values.len()).filter(is_seen).count();
                whole(seen == usize::from(*count), format!("of {count} sees {seen}"))
            }
            C::ColumnIndexer { .. } => indexes((0..side).map(|row| self.row(row)).collect()),
            C::RowIndexer { .. } => indexes((0..side).map(|col| self.column(col)).collect()),
            C::BoxIndexer { .. } => indexes(self.blocks()),
            C::Thermometer { .. } => steps(1, &|a, b| a < b, "does not rise"),
            C::SlowThermometer { .. } => steps(1, &|a, b| a <= b, "falls"),
            C::Palindrome { .. } => {
                whole(values.iter().eq(values.iter().rev()), "reads differently backwards".into())
            }
            C::BetweenLine { .. } => whole(
                inner.iter().all(|value| ends.start() < value && value < ends.end()),
                "has a value that is not between its ends".into(),
            ),
            C::Renban { .. } => whole(
                self.sorted_once(&all).windows(2).all(|pair| pair[1] == pair[0] + 1),
                "is not a set of consecutive values".into(),
            ),
            C::Nabner { .. } => whole(
                self.sorted_once(&all).windows(2).all(|pair| pair[1] > pair[0] + 1),
                "has equal or consecutive values".into(),
            ),
            C::Whispers { difference, .. } => steps(
                1,
                &|a, b| a.abs_diff(b) >= usize::from(*difference),
                &format!("steps by less than {difference}"),
            ),
            C::RegionSumLine { .. } => {
                let blocks = self.blocks();
                let block = |at: &Position| blocks.iter().position(|block| block.contains(at));
                let counted: Vec<_> =
                    all.iter().filter_map(|at| Some((block(at)?, self.value(*at)))).collect();
                let runs = counted.chunk_by(|a, b| a.0 == b.0);
                let totals: Vec<usize> = runs.map(|run| run.iter().map(|it| it.1).sum()).collect();
                whole(totals.iter().all(|&it| it == totals[0]), "has unequal totals".into())
            }
            C::EntropicLine { .. } => {
                let outer = (side + 1) / 3;
                let third = |value: usize| (value > outer, value > side - outer);
                let test = |a, b| third(a) != third(b);
                [1, 2].into_iter().try_for_each(|apart| steps(apart, &test, "repeats a third"))
            }
            C::ModularLine { .. } => [1, 2]
                .into_iter()
                .try_for_each(|apart| steps(apart, &|a, b| a % 3 != b % 3, "repeats a remainder")),
            C::DoubleArrow { .. } => adds_up(ends.start() + ends.end(), total(inner)),
            C::ZipperLine { .. } => {
                let last = values.len() - 1;
                let zipped =
                    |at: usize| values[at] + if 2 * at == last { 0 } else { values[last - at] };
                whole((0..=last).all(|at| zipped(at) == zipped(0)), "has unequal totals".into())
            }
            C::Lockout { difference, .. } => {
                let are_apart = ends.end() - ends.start() >= usize::from(*difference);
                whole(are_apart, format!("has ends that differ by less than {difference}"))?;
                let are_out = !inner.iter().any(|value| ends.contains(value));
                whole(are_out, "has a value within the range of its ends".into())
            }
        }
    }

    fn named_rule(&self, rule: Rule) -> Result<(), Broken> {
        let side = self.side();
        let differ = |steps, name: &str| {
            self.pairs(
                self.apart(steps),
                |a, b| a != b,
                |value, _| format!("{value} is repeated a {name}'s move apart"),
            )
        };
        match rule {
            Rule::Diagonal => {
                self.constraint(&Constraint::FallingDiagonal {})?;
                self.constraint(&Constraint::RisingDiagonal {})
            }
            Rule::Windoku => {
                let root = side.isqrt();
                (0..(root - 1).pow(2)).try_for_each(|window| {
                    let [top, left] =
                        [window / (root - 1), window % (root - 1)].map(|n| 1 + n * (root + 1));
                    let cells = (0..side).map(|n| Position::new(top + n / root, left + n % root));
                    self.distinct(&Vec::from_iter(cells), || format!("window {}", window + 1))
                })
            }
            Rule::Disjoint => {
                let blocks = self.blocks();
                (0..side).try_for_each(|place| {
                    let cells = blocks.iter().filter_map(|block| block.get(place).copied());
                    self.distinct(&Vec::from_iter(cells), || {
                        format!("disjoint group {}", place + 1)
                    })
                })
            }
            Rule::AntiKnight => differ(&[[1, 2], [2, 1]], "knight"),
            Rule::AntiKing => differ(&[[1, 1]], "king"),
            Rule::NonConsecutive => self.pairs(
                self.unmarked(is_dot),
                |a, b| a.abs_diff(b) != 1,
                |value, _| format!("{value} has a consecutive neighbour"),
            ),
            Rule::Latin => Ok(()),
        }
    }

    fn side(&self) -> usize {
        self.puzzle.side()
    }

    fn value(&self, at: Position) -> usize {
        self.values[at.row * self.side() + at.col].into()
    }

    fn every_cell(&self) -> impl Iterator<Item = Position> + '_ {
        (0..self.values.len()).map(|cell| Position::of_index(cell, self.side()))
    }

    fn row(&self, row: usize) -> Vec<Position> {
        (0..self.side()).map(|col| Position::new(row, col)).collect()
    }

    fn column(&self, col: usize) -> Vec<Position> {
        (0..self.side()).map(|row| Position::new(row, col)).collect()
    }

    /// The cells of each box or region, in reading order.
    fn blocks(&self) -> Vec<Vec<Position>> {
        let (rules, shape) = (self.puzzle.rules(), self.puzzle.shape());
        if rules.has(Rule::Latin) {
            return rules.loose_regions().cloned().collect();
        }
        let mut blocks = vec![Vec::new(); self.side()];
        for (cell, at) in self.every_cell().enumerate() {
            let block = match rules.regions.get(cell) {
                Some(&letter) => letter as usize - 'A' as usize,
                None => at.row / shape.rows() * shape.rows() + at.col / shape.cols(),
            };
            blocks[block].push(at);
        }
        blocks
    }

    /// Every pair of cells that are so many rows and columns apart, each way round.
    fn apart<'s>(&'s self, steps: &'s [[usize; 2]]) -> impl Iterator<Item = [Position; 2]> + 's {
        let pairs = self.every_cell().flat_map(|a| self.every_cell().map(move |b| [a, b]));
        pairs.filter(|[a, b]| steps.contains(&[a.row.abs_diff(b.row), a.col.abs_diff(b.col)]))
    }

    /// The side neighbours that no mark of some sort joins.
    fn unmarked(&self, is_mark: fn(&Constraint) -> bool) -> impl Iterator<Item = [Position; 2]> {
        let marks = self.puzzle.constraints().iter().filter(|it| is_mark(it));
        let marked: Vec<_> = marks.map(|mark| mark.cells(self.side())).collect();
        let is_marked = move |pair: &[Position; 2]| {
            marked.iter().any(|cells| pair.iter().all(|at| cells.contains(at)))
        };
        self.apart(SIDE_BY_SIDE).filter(move |pair| !is_marked(pair))
    }

    fn pairs(
        &self,
        pairs: impl Iterator<Item = [Position; 2]>,
        test: impl Fn(usize, usize) -> bool,
        fault: impl Fn(usize, usize) -> String,
    ) -> Result<(), Broken> {
        for pair in pairs {
            let [a, b] = pair.map(|at| self.value(at));
            if !test(a, b) {
                return Err((fault(a, b), pair.to_vec()));
            }
        }
        Ok(())
    }

    fn distinct(&self, cells: &[Position], name: impl Fn() -> String) -> Result<(), Broken> {
        let mut seen = 0_u32;
        for found in cells.iter().map(|&at| self.value(at)) {
            if seen >> found & 1 == 1 {
                let cells = cells.iter().copied().filter(|&at| self.value(at) == found).collect();
                return Err((format!("{found} is repeated in {}", name()), cells));
            }
            seen |= 1 << found;
        }
        Ok(())
    }

    /// The values of these cells in order, where a cell that is listed again counts once.
    fn sorted_once(&self, cells: &[Position]) -> Vec<usize> {
        let mut found: Vec<_> = cells.iter().map(|&at| (self.value(at), at)).collect();
        found.sort_unstable();
        found.dedup();
        found.into_iter().map(|(value, _)| value).collect()
    }
}

/// A broken rule with its first few cells.
pub fn located(words: &str, cells: &[Position]) -> String {
    let names: Vec<_> = cells.iter().take(9).map(|at| at.sudoku_name()).collect();
    format!("{words} at {}{}", names.join(", "), if cells.len() > 9 { ", …" } else { "" })
}

fn is_dot(constraint: &Constraint) -> bool {
    matches!(constraint, Constraint::Difference { .. } | Constraint::Ratio { .. })
}

/// A constraint's name with its article, as in `an arrow`.
fn named(constraint: &Constraint) -> String {
    let name = constraint.name();
    format!("{} {name}", if name.starts_with(['a', 'e', 'x']) { "an" } else { "a" })
}
