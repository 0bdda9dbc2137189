//! A Parquet value as the text of a cell. A list or a struct is written as JSON.

use std::borrow::Cow;

use num_bigint::BigInt;
use parquet::basic::{ConvertedType, LogicalType, Repetition, TimeUnit, Type as Physical};
use parquet::schema::types::Type;

use super::stored::{Value, Values};
use crate::puzzle::Decimal;
use crate::puzzle::date::Date;
use crate::puzzle::wording::json_string;
use crate::table::row::Content;

/// The cell of a column, from the values that its leaves have in one row.
pub fn cell<'a>(column: &Type, leaves: &mut [Values<'a>]) -> (Cow<'a, str>, Content) {
    if !is_flat(column) {
        let mut json = String::new();
        field(column, Levels::default(), leaves, &mut json, present);
        return (if json == "null" { "".into() } else { json.into() }, Content::Text);
    }
    match next(leaves).filter(|value| value.definition > 0 || !column.is_optional()) {
        Some(value) => scalar(column, value.bytes),
        None => ("".into(), Content::Text),
    }
}

pub fn is_flat(column: &Type) -> bool {
    column.is_primitive() && repetition(column) != Repetition::REPEATED
}

fn repetition(field: &Type) -> Repetition {
    let info = field.get_basic_info();
    if info.has_repetition() { info.repetition() } else { Repetition::REQUIRED }
}

/// The levels that a value has if everything above a field is present.
#[derive(Clone, Copy, Default)]
struct Levels {
    definition: i16,
    repetition: i16,
}

fn next<'a>(leaves: &[Values<'a>]) -> Option<Value<'a>> {
    leaves.first().copied()?.next()
}

type Write = fn(&Type, Levels, &mut [Values], &mut String);

/// Writes a field that may be null or repeated. `write` writes each value that it has.
fn field(field: &Type, above: Levels, leaves: &mut [Values], json: &mut String, write: Write) {
    let is_absent = next(leaves).is_none_or(|value| value.definition <= above.definition);
    let definition = above.definition + 1;
    match repetition(field) {
        Repetition::REQUIRED => write(field, above, leaves, json),
        repetition if is_absent => {
            leaves.iter_mut().for_each(|leaf| _ = leaf.next());
            json.push_str(if repetition == Repetition::OPTIONAL { "null" } else { "[]" });
        }
        Repetition::OPTIONAL => write(field, Levels { definition, ..above }, leaves, json),
        Repetition::REPEATED => {
            let own = Levels { definition, repetition: above.repetition + 1 };
            json.push('[');
            write(field, own, leaves, json);
            while next(leaves).is_some_and(|value| value.repetition >= own.repetition) {
                json.push(',');
                write(field, own, leaves, json);
            }
            json.push(']');
        }
    }
}

/// Writes a field that is known not to be null.
fn present(own: &Type, levels: Levels, mut leaves: &mut [Values], json: &mut String) {
    if own.is_primitive() {
        let bytes = leaves.first_mut().and_then(Iterator::next).map_or(&[][..], |it| it.bytes);
        return match scalar(own, bytes) {
            (text, Content::Number) => json.push_str(&text),
            (text, _) if own.get_physical_type() == Physical::BOOLEAN => json.push_str(&text),
            (text, _) => json.push_str(&json_string(&text)),
        };
    }
    let is_list =
        matches!(own.get_basic_info().converted_type(), ConvertedType::LIST | ConvertedType::MAP);
    if let ([repeated], true) = (own.get_fields(), is_list) {
        return field(repeated, levels, leaves, json, element);
    }
    json.push('{');
    for (at, member) in own.get_fields().iter().enumerate() {
        json.extend([if at > 0 { "," } else { "" }, &json_string(member.name()), ":"]);
        let (own, rest) = leaves.split_at_mut(count_leaves(member).min(leaves.len()));
        field(member, levels, own, json, present);
        leaves = rest;
    }
    json.push('}');
}

/// Writes an element of a list, without the group that Parquet puts around it.
fn element(repeated: &Type, levels: Levels, leaves: &mut [Values], json: &mut String) {
    match repeated.is_group().then(|| repeated.get_fields()) {
        Some([only]) => field(only, levels, leaves, json, present),
        _ => present(repeated, levels, leaves, json),
    }
}

fn count_leaves(field: &Type) -> usize {
    if field.is_group() { field.get_fields().iter().map(|it| count_leaves(it)).sum() } else { 1 }
}

/// The bytes of a number of a fixed size.
pub fn fixed<const SIZE: usize>(bytes: &[u8]) -> [u8; SIZE] {
    bytes.try_into().unwrap_or([0; SIZE])
}

fn scalar<'a>(leaf: &Type, bytes: &'a [u8]) -> (Cow<'a, str>, Content) {
    let text = |text: String| (text.into(), Content::Text);
    let is_decimal = leaf.get_basic_info().converted_type() == ConvertedType::DECIMAL;
    let is_plain = leaf.get_basic_info().logical_type_ref().is_none();
    match leaf.get_physical_type() {
        Physical::BOOLEAN => text((bytes != [0]).to_string()),
        Physical::INT32 => integer(leaf, i32::from_ne_bytes(fixed(bytes)).into()),
        Physical::INT64 => integer(leaf, i64::from_ne_bytes(fixed(bytes))),
        Physical::INT96 => {
            // Impala's timestamp is the nanoseconds of a day, and then its Julian day.
            let word = |at: usize| u32::from_ne_bytes(fixed(&fixed::<12>(bytes)[4 * at..][..4]));
            let nanoseconds = i64::from(word(1)) << 32 | i64::from(word(0));
            let midnight = (i64::from(word(2)) - 2_440_588) * 86_400;
            text(Date::moment(midnight + nanoseconds / 1_000_000_000))
        }
        Physical::FLOAT => float(f32::from_ne_bytes(fixed(bytes)).to_string()),
        Physical::DOUBLE => float(f64::from_ne_bytes(fixed(bytes)).to_string()),
        _ if is_decimal && bytes.len() <= 32 => decimal(leaf, BigInt::from_signed_bytes_be(bytes)),
        physical => match str::from_utf8(bytes) {
            Ok(text) if physical == Physical::BYTE_ARRAY || is_plain => {
                (text.into(), Content::Text)
            }
            _ => text(hex(leaf, bytes)),
        },
    }
}

/// Bytes that are no text. A UUID gets its usual hyphens, so that it joins with one from a CSV file.
fn hex(leaf: &Type, bytes: &[u8]) -> String {
    let is_uuid = leaf.get_basic_info().logical_type_ref() == Some(&LogicalType::Uuid);
    let hyphen = |at| if is_uuid && [4, 6, 8, 10].contains(&at) { "-" } else { "" };
    bytes.iter().enumerate().map(|(at, byte)| format!("{}{byte:02x}", hyphen(at))).collect()
}

/// pandas marks a missing number as NaN.
fn float(text: String) -> (Cow<'static, str>, Content) {
    match text.as_str() {
        "NaN" => ("".into(), Content::Text),
        "inf" | "-inf" => (text.into(), Content::Text),
        _ => (text.into(), Content::Number),
    }
}

fn decimal(leaf: &Type, units: BigInt) -> (Cow<'static, str>, Content) {
    (Decimal::text_of(units, leaf.get_scale().clamp(0, 76) as u32).into(), Content::Number)
}

fn integer(leaf: &Type, number: i64) -> (Cow<'static, str>, Content) {
    let info = leaf.get_basic_info();
    let timestamp = |digits: u32| {
        let unit = 10_i64.pow(digits);
        let (moment, part) = (Date::moment(number.div_euclid(unit)), number.rem_euclid(unit));
        let midnight = if moment.contains(':') { "" } else { " 00:00:00" };
        let fraction = format!("{midnight}.{part:0width$}", width = digits as usize);
        (if part == 0 { moment } else { moment + &fraction }.into(), Content::Text)
    };
    let is_in_nanoseconds = matches!(info.logical_type_ref(), Some(LogicalType::Timestamp(it)) if it.unit == TimeUnit::NANOS);
    match info.converted_type() {
        _ if is_in_nanoseconds => timestamp(9),
        ConvertedType::TIMESTAMP_MICROS => timestamp(6),
        ConvertedType::TIMESTAMP_MILLIS => timestamp(3),
        ConvertedType::DATE => (Date::moment(number.saturating_mul(86_400)).into(), Content::Text),
        ConvertedType::DECIMAL => decimal(leaf, number.into()),
        ConvertedType::UINT_32 => ((number as u32).to_string().into(), Content::Number),
        ConvertedType::UINT_64 => ((number as u64).to_string().into(), Content::Number),
        _ => (number.to_string().into(), Content::Number),
    }
}
