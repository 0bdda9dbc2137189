//! What a cell's number format says about its value: its decimals, its currency, or that it is a date.

use crate::puzzle::Decimal;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct NumberFormat {
    /// The decimals that are shown, unless they vary.
    places: Option<u32>,
    /// The text that is shown beside the number, such as `€`.
    pub unit: String,
    pub is_date: bool,
}

impl NumberFormat {
    /// The formats that a workbook need not spell out, from ECMA-376, part 1, 18.8.30.
    pub fn built_in(id: u32) -> Self {
        Self::of(match id {
            1 | 3 | 37 | 38 | 41 => "0",
            2 | 4 | 39 | 40 | 43 => "0.00",
            5 | 6 | 42 => "$0",
            7 | 8 | 44 => "$0.00",
            9 => "0%",
            10 => "0.00%",
            14..=22 | 27..=36 | 45..=47 | 50..=58 => "y",
            _ => "General",
        })
    }

    /// Reads the first section of a format's code, which is the one for positive numbers.
    pub fn of(code: &str) -> Self {
        let (mut pattern, mut unit) = (String::new(), String::new());
        // Excel allows a code no more characters than this.
        let mut symbols = code.chars().take(255);
        while let Some(symbol) = symbols.next() {
            match symbol {
                ';' => break,
                '"' => unit.extend(symbols.by_ref().take_while(|&it| it != '"')),
                '\\' => unit.extend(symbols.next()),
                // These two pad the cell with the width of the next character, or with copies of it.
                '_' | '*' => drop(symbols.next()),
                '[' => {
                    let inside: String = symbols.by_ref().take_while(|&it| it != ']').collect();
                    unit.extend(inside.strip_prefix('$').and_then(|it| it.split('-').next()));
                }
                _ if symbol == '$' || !symbol.is_ascii() => unit.push(symbol),
                _ => pattern.push(symbol.to_ascii_lowercase()),
            }
        }
        unit.retain(|symbol| !symbol.is_whitespace() && !"+-()".contains(symbol));
        let is_general = pattern.contains("general");
        let is_date = !is_general && pattern.contains(['y', 'm', 'd', 'h', 's']);
        let is_digit = |symbol: char| "0#?".contains(symbol);
        // An exponent, a fraction or a comma that counts in thousands shows no fixed decimals.
        let is_fixed = pattern.contains(is_digit)
            && !pattern.contains(['e', '/'])
            && !pattern.rsplit(is_digit).next().is_some_and(|end| end.contains(','));
        let decimals = pattern.split_once('.').map_or(0, |(_, it)| it.matches(is_digit).count());
        let places = decimals + 2 * pattern.matches('%').count();
        Self { places: is_fixed.then_some(places as u32), unit, is_date }
    }

    /// The result of a formula as the cell shows it. The format `General` shows ten digits, and is
    /// never taken to hide the cents.
    pub fn shown(&self, number: Decimal) -> Decimal {
        match self.places {
            Some(places) => number.rounded(places),
            None => {
                let whole_digits = number.rounded(0).to_string().trim_start_matches('-').len();
                number.rounded(10_u32.saturating_sub(whole_digits as u32).max(2)).reduced()
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_gives_its_decimals_and_its_currency() {
        let codes = [
            ("General", None, ""),
            ("#,##0.00;[Red]-#,##0.00", Some(2), ""),
            ("[$€-407]#,##0.00", Some(2), "€"),
            (r#"_("$"* #,##0_);_("$"* \(#,##0\)"#, Some(0), "$"),
            (r#"#,##0.000\ "kr.""#, Some(3), "kr."),
            ("0.0%", Some(3), ""),
            ("0.00E+00", None, ""),
            ("#,##0,", None, ""),
        ];
        for (code, places, unit) in codes {
            let wanted = NumberFormat { places, unit: unit.into(), is_date: false };
            assert_eq!(NumberFormat::of(code), wanted, "{code}");
        }
        assert!(NumberFormat::of(r"[$-409]d\-mmm\-yy;@").is_date);
    }
}
