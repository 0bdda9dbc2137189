//! The numbers of a combination sum or subset sum.

use std::collections::HashSet;
use std::sync::Arc;

use super::spec::KeyError;
use super::{Decimal, Error, Item, Ledger, Model, Result, Spec, Terms, Vocabulary, limits};

/// Reach a target by adding numbers, exactly.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sum {
    /// Ascending, in units of the last decimal place.
    numbers: Vec<i64>,
    target: i64,
    places: u32,
    reusable: bool,
    distinct: bool,
    /// With a ledger, a solution is indices of its rows, and else of `numbers`.
    pub(crate) ledger: Option<Arc<Ledger>>,
    pub(crate) max_items: Option<u64>,
    pub(crate) tolerance: i64,
    /// The tolerance as it was given, if it has more places than the units. A finer target needs them.
    fine_tolerance: Option<Decimal>,
    pub(crate) closest: bool,
    pub(crate) fewest: bool,
}

impl Sum {
    /// The sum of a spec, whose numbers may be used again if it `is_reusable`.
    pub(super) fn of(spec: &Spec, is_reusable: bool) -> Result<Self, KeyError> {
        let numbers = spec.needed("numbers", spec.numbers.as_deref())?;
        let (target, of_numbers) = (spec.needed("target", spec.target)?, |it| ("numbers", it));
        let sum = match spec.labels.clone() {
            _ if is_reusable => return Self::combination(numbers, target).map_err(of_numbers),
            Some(labels) => {
                Self::of_ledger(Ledger { labels, amounts: numbers.to_vec(), table: None }, target)
            }
            None => Self::subset(numbers, target, false),
        };
        let sum = Self { distinct: spec.distinct, ..sum.map_err(of_numbers)? };
        sum.on_terms(spec.terms()).map_err(|error| ("tolerance", error))
    }

    /// Each number at most once.
    pub(crate) fn subset(numbers: &[Decimal], target: Decimal, distinct: bool) -> Result<Self> {
        limits::list_length("numbers", numbers.len() as u64)?;
        let places = numbers.iter().map(|n| n.places()).fold(target.places(), u32::max);
        let mut numbers = numbers.iter().map(|n| n.scaled(places)).collect::<Result<Vec<_>>>()?;
        numbers.sort_unstable();
        Ok(Self { numbers, target: target.scaled(places)?, places, distinct, ..Self::default() })
    }

    pub(crate) fn of_ledger(ledger: Ledger, target: Decimal) -> Result<Self> {
        let different: HashSet<_> = ledger.labels.iter().map(Item::text).collect();
        if different.len() != ledger.amounts.len() || different.len() != ledger.labels.len() {
            return Err(Error::new("`labels` must be as many as the `numbers`, and all different"));
        }
        let sum = Self::subset(&ledger.amounts, target, false)?;
        Ok(Self { ledger: Some(Arc::new(ledger)), ..sum })
    }

    pub(super) fn on_terms(&self, terms: Terms) -> Result<Self> {
        let target = terms.target.unwrap_or(self.decimal(self.target));
        let sum = Self::subset(&self.decimals(), target, self.distinct)?;
        let tolerance = terms.tolerance.or(self.stated_tolerance()).unwrap_or(self.decimal(0));
        if tolerance.to_f64() < 0.0 {
            return Err(Error::bad_option(format!("a tolerance of {tolerance} is below zero")));
        }
        Ok(Self {
            ledger: self.ledger.clone(),
            max_items: terms.max_items.or(self.max_items),
            tolerance: tolerance.truncated(sum.places)?,
            fine_tolerance: Some(tolerance.reduced()).filter(|it| it.places() > sum.places),
            closest: terms.closest || self.closest,
            fewest: terms.fewest || self.fewest,
            ..sum
        })
    }

    fn stated_tolerance(&self) -> Option<Decimal> {
        self.fine_tolerance.or((self.tolerance > 0).then(|| self.decimal(self.tolerance)))
    }

    pub(crate) fn keeping_distinct(self, distinct: bool) -> Self {
        Self { distinct, ..self }
    }

    /// Whether it is the textbook problem.
    pub(crate) fn is_plain(&self) -> bool {
        let has_terms =
            self.max_items.is_some() || self.tolerance > 0 || self.closest || self.fewest;
        self.ledger.is_none() && !has_terms
    }

    /// What an index of a solution adds, in units.
    pub(crate) fn amount(&self, index: usize) -> i64 {
        let of_row =
            |ledger: &Arc<Ledger>| ledger.amounts[index].scaled(self.places).unwrap_or_default();
        self.ledger.as_ref().map_or_else(|| self.numbers[index], of_row)
    }

    pub(super) fn decimals(&self) -> Vec<Decimal> {
        (0..self.numbers.len()).map(|index| self.decimal(self.amount(index))).collect()
    }

    /// A total of units, however large, as it is written.
    pub(crate) fn written(&self, units: i128) -> String {
        let unit = 10_u128.saturating_pow(self.places);
        let (sign, size) = (if units < 0 { "-" } else { "" }, units.unsigned_abs());
        match self.places as usize {
            0 => units.to_string(),
            places => format!("{sign}{}.{:0places$}", size / unit, size % unit),
        }
    }

    /// Each number as often as needed.
    pub(crate) fn combination(numbers: &[Decimal], target: Decimal) -> Result<Self> {
        let mut sum = Self { reusable: true, ..Self::subset(numbers, target, false)? };
        sum.numbers.dedup();
        let Some(&least) = sum.numbers.first() else { return Ok(sum) };
        if least <= 0 {
            let cause =
                format!("`numbers` holds {}, but they must be above zero", sum.decimal(least));
            let hint = "a combination sum may reuse a number, so its list would never end";
            return Err(Error::new(cause).with_hint(hint));
        }
        let longest = sum.target / least;
        if longest > limits::SOLUTION_VALUES as i64 {
            return Err(limits::exceeded(format!("a solution of {longest} values"), "10^7"));
        }
        Ok(sum)
    }

    pub(crate) fn numbers(&self) -> &[i64] {
        &self.numbers
    }

    pub(crate) fn target(&self) -> i64 {
        self.target
    }

    pub(crate) fn reusable(&self) -> bool {
        self.reusable
    }

    /// Whether solutions of equal values count once.
    pub(crate) fn distinct(&self) -> bool {
        self.distinct
    }

    /// The number that so many units are.
    pub(crate) fn decimal(&self, units: i64) -> Decimal {
        Decimal::new(units, self.places)
    }
}

impl Model for Sum {
    fn vocabulary(&self) -> Vocabulary {
        Vocabulary::Listed(match &self.ledger {
            Some(ledger) => ledger.labels.clone(),
            None => self.decimals().into_iter().map(Item::from).collect(),
        })
    }

    fn state(&self, spec: &mut Spec) {
        spec.numbers = Some(self.decimals());
        spec.labels = self.ledger.as_ref().map(|ledger| ledger.labels.clone());
        spec.tolerance = self.stated_tolerance();
        (spec.max_items, spec.closest, spec.fewest) = (self.max_items, self.closest, self.fewest);
        (spec.target, spec.distinct) = (Some(self.decimal(self.target)), self.distinct);
    }
}
