//! Exact decimal numbers that remember how many places they were written with.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::wording::quoted;
use super::{Error, Item, Result, limits};

/// An exact number: `units` times ten to the power of minus `places`. It parses from its digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(try_from = "Written", into = "Written")]
pub struct Decimal {
    units: i64,
    places: u32,
}

/// A number, or its digits as a string.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "expected a number")]
enum Written {
    Integer(i64),
    Float(f64),
    Digits(String),
}

const MOST_PLACES: u32 = 40;

impl Decimal {
    pub(crate) fn new(units: i64, places: u32) -> Self {
        Self { units, places }
    }

    /// A float to 15 digits, as a spreadsheet shows it. The rest is the noise of binary fractions.
    pub(crate) fn of_float(float: f64) -> Option<Self> {
        format!("{float:.14e}").parse().ok().map(Self::reduced)
    }

    /// A whole number of any size, written with a point before its last `places` digits.
    pub(crate) fn text_of(units: impl fmt::Display, places: u32) -> String {
        let (places, sign) = (places as usize, usize::from(units.to_string().starts_with('-')));
        let mut text = format!("{units:0width$}", width = sign + places + 1);
        text.insert_str(text.len() - places, if places > 0 { "." } else { "" });
        text
    }

    /// -1, 0 or 1.
    pub(crate) fn sign(self) -> i64 {
        self.units.signum()
    }

    pub(crate) fn negated(self) -> Self {
        Self::new(self.units.saturating_neg(), self.places)
    }

    /// The number with no more than these places. A half is rounded away from zero.
    #[cfg(feature = "xlsx")]
    pub(crate) fn rounded(self, places: u32) -> Self {
        let Some(dropped) = self.places.checked_sub(places + 1) else { return self };
        let units = (0..dropped).fold(self.units, |units, _| units / 10);
        Self::new(units / 10 + units % 10 / 5, places)
    }

    pub(crate) fn places(self) -> u32 {
        self.places
    }

    pub(crate) fn to_f64(self) -> f64 {
        self.to_string().parse().unwrap_or(f64::NAN)
    }

    /// How far from it a number may lie that was rounded to it. A whole one is taken as exact.
    pub(crate) fn rounding(self) -> f64 {
        if self.places == 0 { 0.0 } else { Self::new(5, self.places + 1).to_f64() }
    }

    /// The number in units of the given decimal place, without what lies beyond that.
    pub(crate) fn truncated(self, places: u32) -> Result<i64> {
        let units = (places..self.places).fold(self.units, |units, _| units / 10);
        Self::new(units, self.places.min(places)).scaled(places)
    }

    /// The number in units of the given decimal place.
    pub(crate) fn scaled(self, places: u32) -> Result<i64> {
        let shifted = (self.places..places).try_fold(self.units, |units, _| units.checked_mul(10));
        shifted.ok_or_else(|| too_large(format!("{self}, with {places} decimal places,")))
    }

    /// The same number with no zeros at the end of its fraction.
    pub(crate) fn reduced(mut self) -> Self {
        while self.places > 0 && self.units % 10 == 0 {
            self = Self::new(self.units / 10, self.places - 1);
        }
        self
    }
}

fn too_large(number: String) -> Error {
    limits::exceeded(number, "64 bits for a number")
}

impl From<i64> for Decimal {
    fn from(whole: i64) -> Self {
        Self::new(whole, 0)
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&Self::text_of(self.units, self.places))
    }
}

impl FromStr for Decimal {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let malformed = || Error::malformed(format!("{} is not a decimal number", quoted(text)));
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let exponent: i16 = exponent.parse().map_err(|_| malformed())?;
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let unsigned = whole.strip_prefix(['+', '-']).unwrap_or(whole);
        let mut digits = unsigned.bytes().chain(fraction.bytes()).peekable();
        if digits.peek().is_none() || !digits.all(|digit| digit.is_ascii_digit()) {
            return Err(malformed());
        }
        let units = format!("{whole}{fraction}").parse().map_err(|_| too_large(quoted(text)))?;
        let places = fraction.len() as i64 - i64::from(exponent);
        if places > i64::from(MOST_PLACES) {
            return Err(limits::exceeded(quoted(text), format!("{MOST_PLACES} decimal places")));
        }
        let zeros = (-places).max(0) as u32;
        let units = Self::new(units, 0).scaled(zeros).map_err(|_| too_large(quoted(text)))?;
        Ok(Self::new(units, places.max(0) as u32))
    }
}

impl From<Decimal> for Item {
    fn from(number: Decimal) -> Self {
        match number.places {
            0 => Self::Integer(number.units),
            _ => Self::Text(number.to_string()),
        }
    }
}

impl From<Decimal> for Written {
    fn from(number: Decimal) -> Self {
        match number.into() {
            Item::Integer(whole) => Self::Integer(whole),
            Item::Text(digits) => Self::Digits(digits),
        }
    }
}

impl TryFrom<Written> for Decimal {
    type Error = Error;

    fn try_from(written: Written) -> Result<Self> {
        match written {
            Written::Integer(whole) => Ok(Self::new(whole, 0)),
            Written::Float(float) => float.to_string().parse(),
            Written::Digits(digits) => digits.trim().parse(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_keeps_the_places_it_was_written_with() {
        let shown = |text: &str| text.parse::<Decimal>().map(|number| number.to_string()).ok();
        assert_eq!(shown("19.90").as_deref(), Some("19.90"));
        assert_eq!(shown("-.05").as_deref(), Some("-0.05"));
        assert_eq!(shown("+1.5e3").as_deref(), Some("1500"));
        assert_eq!(shown("25E-3").as_deref(), Some("0.025"));
        assert_eq!(shown("-9223372036854775808").as_deref(), Some("-9223372036854775808"));
        for bad in ["", "-", ".", "inf", "nan", "1.-2", "1,5", "1e19", "1e-99"] {
            assert_eq!(shown(bad), None, "{bad}");
        }
    }
}
