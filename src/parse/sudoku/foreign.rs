//! What other programs save beside a sudoku: whether a key could change its rules, and whether a
//! title says that they are not the classic ones.

use serde_json::Value;

use super::values::{is_off, members, one_or_more, text};
use crate::parse::ReadOptions;
use crate::puzzle::wording::quoted;
use crate::puzzle::{Error, Loss, Result, Rule, Setting};

/// The names of variants, without their spaces and hyphens.
const VARIANTS: &str = "killer jigsaw irregular squiggly nonomino diagonal sudokux xsudoku windoku \
    hyper hypersudoku disjoint antiknight antiking nonconsecutive consecutive latinsquare thermo \
    thermometer arrow sandwich kropki renban whisper palindrome magicsquare greaterthan inequality \
    futoshiki kenken calcudoku samurai oddeven evenodd skyscraper toroidal argyle asterisk xv";
/// Keys that state a rule whatever they hold, though in a title they might mean anything.
const RULE_KEYS: &str = "cage knight king orthadj nonconsec consec latin";
/// Keys that state a rule if they hold a map of the grid.
const MAP_KEYS: &str = "region zone area group block box boxes shape layout mask";
/// Keys whose value is the name of the rules, and keys whose value may be.
const NAMING_KEYS: &str = "variant variation rule ruleset constraint";
const SORTING_KEYS: &str = "type mode kind style category game tag";
/// The words in which the classic rules are named.
const CLASSIC: &str = "classic classical standard normal regular default plain basic vanilla \
    traditional none sudoku rule apply row column col box boxes and x easy medium hard expert";
/// Keys whose flags and lists say nothing of the rules.
const HARMLESS: &str = "valid solved solvable unique minimal symmetric symmetry symmetrical complete \
    completed finished done success ok status error public published active enabled visible featured \
    favorite favourite starred daily free premium locked unlocked new verified checked correct played \
    started paused cached generated seed id tag meta metadata info stat statistics score rating \
    difficulty time timer timing date created updated user player author history move undo redo step \
    hint note pencil pencilmark mistake progress state current selected given fixed editable \
    clue technique strategy strategies size dimension version link page pagination count solution test";

/// The words of a name, in lower case: `antiKnight_2` has `anti` and `knight`.
fn words(name: &str) -> Vec<String> {
    let (mut spaced, mut follows_small) = (String::new(), false);
    for symbol in name.chars() {
        spaced.extend((follows_small && symbol.is_uppercase()).then_some(' '));
        spaced.push(if symbol.is_alphabetic() { symbol } else { ' ' });
        follows_small = symbol.is_lowercase();
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}

fn listed(list: &'static str, word: &str) -> Option<&'static str> {
    list.split(' ').find(|&known| known == word || Some(known) == word.strip_suffix('s'))
}

/// The first of a list's names that a text has, as one word or as two.
fn named(list: &'static str, text: &str) -> Option<&'static str> {
    let words = words(text);
    let pairs = words.windows(2).map(<[_]>::concat);
    pairs.chain(words.iter().cloned()).find_map(|word| listed(list, &word))
}

fn rule_named(variant: &str) -> Option<Rule> {
    match variant {
        "sudokux" | "xsudoku" => Some(Rule::Diagonal),
        "hypersudoku" => Some(Rule::Windoku),
        "latinsquare" => Some(Rule::Latin),
        _ => variant.parse().ok(),
    }
}

/// A warning about a title that names a variant, for a puzzle that states no rules.
pub fn doubt_of_title(title: &str) -> Option<Error> {
    let variant = named(VARIANTS, title)?;
    let cause =
        format!("the title {} names a variant, and the puzzle is read as classic", quoted(title));
    let hint = match rule_named(variant) {
        Some(rule) => format!("if it is one, say {{}} {rule}"),
        None => "state its rules with {}, or in a spec".to_owned(),
    };
    Some(Error::ambiguous(cause).advising(hint, &[Setting::Rules]))
}

fn refusal(key: &str, said: &str) -> Error {
    let hint = "state those rules in a spec, or with {} if they need only a name";
    Error::unsupported(format!("{} {said}", quoted(key))).advising(hint, &[Setting::Rules])
}

/// Whether a key's own name may be that of a rule.
pub fn may_name_rule(key: &str) -> bool {
    [VARIANTS, RULE_KEYS, MAP_KEYS, NAMING_KEYS].into_iter().any(|list| named(list, key).is_some())
}

/// Whether a key may state a rule, by its name or by its value.
pub fn may_state_rule(key: &str) -> bool {
    may_name_rule(key) || named(SORTING_KEYS, key).is_some()
}

/// Refuses a key that says, by its name or its value, that the rules are others than those given.
pub fn refuse_stated(key: &str, value: &Value, options: &ReadOptions) -> Result<()> {
    let is_given = |name: &str| rule_named(name).is_some_and(|rule| options.rules.contains(&rule));
    let is_map = || match value {
        Value::String(text) => is_repetitive(text),
        Value::Array(items) => {
            items.len() >= 4 && !items.iter().all(is_label)
                || items.iter().any(|it| it.is_array() || it.is_object())
        }
        Value::Object(members) => members.values().any(Value::is_array),
        _ => *value == true && key != "boxes",
    };
    if key == "boxes" && *value == false && !options.is_boxless() {
        return Err(refusal(key, "says that the grid has none"));
    } else if is_off(value) {
        return Ok(());
    }
    let variant = named(VARIANTS, key).or(named(RULE_KEYS, key));
    if let Some(variant) = variant.filter(|variant| !is_given(variant)) {
        let variant = if variant == "cage" { "killer" } else { variant };
        return Err(refusal(key, &format!("states the rules of {variant} sudoku")));
    } else if named(MAP_KEYS, key).is_some() && is_map() {
        return Err(refusal(key, "may be the regions of a jigsaw sudoku"));
    } else if named(NAMING_KEYS, key).is_some() && !value.is_object() {
        let said = text(value);
        let are_given = one_or_more(value).iter().all(|name| name.as_str().is_some_and(is_given));
        let are_classic = words(&said).iter().all(|word| listed(CLASSIC, word).is_some())
            && named(VARIANTS, &said).is_none()
            && !said.eq_ignore_ascii_case("x");
        if !(are_given || are_classic) {
            return Err(refusal(key, &format!("states the rules {}", quoted(&said))));
        }
    } else if named(SORTING_KEYS, key).is_some()
        && let Some(variant) = named(VARIANTS, &text(value)).filter(|variant| !is_given(variant))
    {
        return Err(refusal(key, &format!("says that this is a {variant} sudoku")));
    }
    Ok(())
}

/// Whether a text has each of its symbols about as often as there are symbols, as a map of regions does.
fn is_repetitive(text: &str) -> bool {
    let symbols = || text.chars().filter(|symbol| symbol.is_alphanumeric());
    let sorts = std::collections::BTreeSet::from_iter(symbols()).len();
    sorts >= 4 && symbols().count() >= sorts * sorts
}

/// A word or a phrase, which cannot point at cells.
fn is_label(value: &Value) -> bool {
    value.as_str().is_some_and(|text| !text.contains(|symbol: char| symbol.is_ascii_digit()))
}

/// Refuses also a flag or a list that is not known to be harmless. A number or a text is no rule by
/// itself.
pub fn refuse_unknown(key: &str, value: &Value, options: &ReadOptions) -> Result<()> {
    refuse_stated(key, value, options)?;
    let is_harmless = named(HARMLESS, key).is_some();
    let could_be_rule = match value {
        Value::Object(members) => {
            let refuse = if is_harmless { refuse_within } else { refuse_unknown };
            return members.iter().try_for_each(|(key, value)| refuse(key, value, options));
        }
        Value::Array(_) if is_harmless => return refuse_within(key, value, options),
        Value::Array(items) => !items.iter().all(is_label),
        _ => *value == true,
    };
    if could_be_rule && !is_harmless && !may_name_rule(key) {
        return Err(refusal(key, "is not known, and could change the rules")
            .with_hint("if it does not, take it out"));
    }
    Ok(())
}

fn refuse_within(key: &str, value: &Value, options: &ReadOptions) -> Result<()> {
    refuse_stated(key, value, options)?;
    let mut inner = one_or_more(value).iter().flat_map(members);
    inner.try_for_each(|(key, value)| refuse_within(key, value, options))
}

/// The loss of a key that is passed over, unless it holds nothing.
pub fn loss(sort: &str, key: &str, value: &Value) -> Option<Loss> {
    let is_empty = is_off(value) && !value.is_number();
    (!is_empty).then(|| Loss::Unread(format!("{sort} {}", quoted(key))))
}

/// A field or an attribute as the value that it would be in JSON.
pub fn value_of(text: &str) -> Value {
    let text = text.trim();
    let is_structured = text.starts_with(['[', '{']) || text.eq_ignore_ascii_case("true");
    let parsed = is_structured.then(|| serde_json::from_str(&text.to_lowercase()).ok());
    parsed.flatten().unwrap_or_else(|| text.into())
}
