//! The text of the page's controls, as the library's options. The library parses each value.

use std::collections::BTreeMap;
use std::str::FromStr;

use puzzlekit::batch::Batch;
use puzzlekit::text::quoted;
use puzzlekit::{Decimal, Error, Setting};

use crate::Result;

/// The text of each control that is set, by the key of its setting.
pub type Options = BTreeMap<String, String>;

pub fn setting(key: &str) -> Result<Setting> {
    Setting::ALL.iter().copied().find(|setting| setting.key() == key).ok_or_else(|| unknown(key))
}

fn unknown(key: &str) -> Error {
    Error::bad_option(format!("the page has no option {}", quoted(key)))
}

/// Makes a batch without inputs. The options must come in the order of their keys, so that the
/// decimal sign is known before the target and the tolerance are parsed.
pub fn batch_with<'a>(
    options: impl IntoIterator<Item = (&'a String, &'a String)>,
) -> Result<Batch> {
    let mut batch = Batch::default();
    options.into_iter().try_for_each(|(key, text)| set(&mut batch, setting(key)?, text))?;
    Ok(batch)
}

fn set(Batch { from, reading, solving, .. }: &mut Batch, what: Setting, text: &str) -> Result<()> {
    let amount = || Decimal::from_amount(text, reading.decimal);
    match what {
        Setting::From => *from = Some(text.parse()?),
        Setting::Kind => reading.kind = Some(text.parse()?),
        Setting::Encoding => reading.encoding = Some(text.parse()?),
        Setting::Legend => reading.legend = Some(text.parse()?),
        Setting::Pad => reading.pad = Some(text.parse()?),
        Setting::Shape => reading.shape = Some(text.parse()?),
        Setting::Invert => reading.invert = true,
        Setting::Costs => reading.costs = true,
        Setting::Box => reading.box_shape = Some(text.parse()?),
        Setting::Symbols => reading.symbols = Some(text.parse()?),
        Setting::Rules => reading.rules = list(text, &[',', ' '])?,
        Setting::AsStated => reading.as_stated = true,
        Setting::Column => reading.column = Some(text.into()),
        Setting::AnswerColumn => reading.answer_column = Some(text.into()),
        Setting::Label => reading.label = Some(text.into()),
        Setting::Sheet => reading.sheet = Some(text.into()),
        Setting::Where => reading.only = list(text, &[';'])?,
        Setting::Negative => reading.negative = list(text, &[';'])?,
        Setting::Decimal => reading.decimal = Some(text.parse()?),
        Setting::Target => reading.terms.target = Some(amount()?),
        Setting::Tolerance => reading.terms.tolerance = Some(amount()?),
        Setting::MaxItems => reading.terms.max_items = Some(positive(text)?),
        Setting::Closest => reading.terms.closest = true,
        Setting::Fewest => reading.terms.fewest = true,
        Setting::Origin => reading.origin = Some(text.parse()?),
        Setting::Axes => reading.axes = Some(text.parse()?),
        Setting::Unit => reading.unit = Some(text.parse()?),
        Setting::Start => solving.start = Some(text.parse()?),
        Setting::Goal => solving.goals = list(text, &[';'])?,
        Setting::Order => solving.order = Some(text.parse()?),
        Setting::Shortest => solving.shortest = true,
        Setting::Moves => solving.moves = Some(text.parse()?),
        Setting::Limit => solving.limit = Some(positive(text)?),
        Setting::Count => solving.count = true,
        Setting::CountMax => solving.count_max = Some(positive(text)?),
        _ => return Err(unknown(what.key())),
    }
    Ok(())
}

/// Parses a control that stands for a flag which may be repeated.
pub fn list<T: FromStr<Err = Error>>(text: &str, separators: &[char]) -> Result<Vec<T>> {
    text.split(separators).map(str::trim).filter(|word| !word.is_empty()).map(str::parse).collect()
}

fn positive(text: &str) -> Result<u64> {
    let number = text.parse().ok().filter(|&number| number > 0);
    number
        .ok_or_else(|| Error::bad_option(format!("{} is not a whole number above 0", quoted(text))))
}
