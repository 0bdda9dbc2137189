//! Amounts as books write them: `$1,234.56`, `(12.00)`, `12.00-`, `1.234,56`, `1 234,56`.

use super::words;
use crate::puzzle::wording::quoted;
use crate::puzzle::{Decimal, Error, Result, Separator, Setting};

pub struct Amount<'a> {
    digits: &'a str,
    is_negative: bool,
    /// The currency or the mark beside the number, if any.
    pub unit: String,
}

impl<'a> Amount<'a> {
    pub fn of(text: &'a str) -> Option<Self> {
        let first = text.find(|it: char| it.is_ascii_digit())?;
        let last = text.rfind(|it: char| it.is_ascii_digit())?;
        // In `.50` the point belongs to the number, and in `Fr.50` to the currency.
        let point =
            text[..first].strip_suffix(['.', ',']).filter(|it| !it.ends_with(char::is_alphabetic));
        let first = point.map_or(first, str::len);
        let (before, after) = (&text[..first], &text[last + 1..]);
        // In `12,-` the dash stands for no cents, and is no minus.
        let no_cents = after.strip_prefix(['.', ',']).filter(|it| it.starts_with(['-', '–', '—']));
        let after = no_cents.map_or(after, |rest| rest.trim_start_matches(['-', '–', '—']));
        let is_minus = |symbol: char| "-−–".contains(symbol);
        let brackets = [before.matches('(').count(), after.matches(')').count()];
        let signs =
            before.matches(is_minus).count() + after.matches(is_minus).count() + brackets[0];
        let is_mark = |it: char| it.is_whitespace() || is_minus(it) || "+()".contains(it);
        let unit = [before, after].concat().replace(is_mark, "");
        let is_whole = brackets[0] == brackets[1] && !before.contains(')') && !after.contains('(');
        let (digits, is_negative) = (&text[first..=last], signs == 1);
        (signs < 2 && is_whole && is_unit(&unit)).then_some(Self { digits, is_negative, unit })
    }

    /// Its value, if its digits are rightly grouped for this decimal separator.
    pub fn value(&self, separator: Separator) -> Option<Decimal> {
        let (point, other) = if separator == Separator::Point { ('.', ',') } else { (',', '.') };
        let (whole, fraction) = self.digits.split_once(point).unwrap_or((self.digits, ""));
        let groups: Vec<_> =
            whole.split([other, ' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’']).collect();
        let is_grouped = match &groups[..] {
            [first, middle @ .., last] => {
                // India writes 12,34,567.
                let are = |length| middle.iter().all(|group| group.len() == length);
                (1..=3).contains(&first.len())
                    && !first.starts_with('0')
                    && (are(3) || are(2) && first.len() < 3)
                    && last.len() == 3
            }
            _ => true,
        };
        let (whole, sign) = (groups.concat(), if self.is_negative { "-" } else { "" });
        let is_digits = whole.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit());
        (is_grouped && is_digits).then(|| format!("{sign}{whole}.{fraction}").parse().ok())?
    }
}

/// Whether a text may stand beside an amount: a currency, a code of three capitals, or a mark.
fn is_unit(text: &str) -> bool {
    let is_code = text.len() == 3 && text.bytes().all(|byte| byte.is_ascii_uppercase());
    let is_mark = ["cr", "dr"].iter().any(|mark| text.eq_ignore_ascii_case(mark));
    text.is_empty() || is_code || is_mark || words::is_currency(text)
}

impl Decimal {
    /// Reads an amount as books write it, such as `$1,234.56` or `(12,00)`. Without a `separator`, a
    /// lone point is the decimal one.
    ///
    /// # Errors
    /// When it is no amount, or could be two, as `1,250` could.
    pub fn from_amount(text: &str, separator: Option<Separator>) -> Result<Self> {
        // `12 CR` is negative in some books and positive in others.
        let amount = Amount::of(text.trim()).filter(|amount| words::side(&amount.unit).is_none());
        let under =
            |own| amount.as_ref().filter(|_| separator.is_none_or(|it| it == own))?.value(own);
        match (under(Separator::Point), under(Separator::Comma)) {
            (Some(point), Some(comma)) if point != comma && text.contains(',') => {
                let cause = format!("{} could be {point} or {comma}", quoted(text));
                let hint = "say which sign is the decimal one with {}";
                Err(Error::ambiguous(cause).advising(hint, &[Setting::Decimal]))
            }
            (Some(value), _) | (_, Some(value)) => Ok(value),
            _ => text.trim().parse(),
        }
    }
}
