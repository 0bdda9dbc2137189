//! The values of a row as bytes, whatever their types.
//!
//! Parquet stores a nested column as several leaves. Each value of a leaf has a definition level, which
//! says how much of its path is not null, and a repetition level, which says what list it continues.
//! Here a leaf's values for one row follow each other, each after its two levels and its length.

use std::ops::Range;

use parquet::schema::types::SchemaDescriptor;

#[derive(Clone, Copy)]
pub struct Value<'a> {
    pub definition: i16,
    pub repetition: i16,
    /// Empty for a null. A number is in the machine's own byte order.
    pub bytes: &'a [u8],
}

/// The values of one leaf that are still to be taken.
#[derive(Clone, Copy)]
pub struct Values<'a>(pub &'a [u8]);

/// The leaves of each column.
pub fn leaves_of_columns(schema: &SchemaDescriptor) -> Vec<Range<usize>> {
    let mut leaves = vec![0..0; schema.root_schema().get_fields().len()];
    for leaf in 0..schema.num_columns() {
        let own = &mut leaves[schema.get_column_root_idx(leaf)];
        *own = if own.end == 0 { leaf } else { own.start }..leaf + 1;
    }
    leaves
}

/// Appends bytes after their length.
pub fn push_part(all: &mut Vec<u8>, part: &[u8]) {
    all.extend((part.len() as u32).to_ne_bytes());
    all.extend(part);
}

/// Takes what [`push_part`] appended.
pub fn take_part<'a>(all: &mut &'a [u8]) -> Option<&'a [u8]> {
    let (length, rest) = all.split_first_chunk()?;
    let (part, rest) = rest.split_at_checked(u32::from_ne_bytes(*length) as usize)?;
    *all = rest;
    Some(part)
}

impl Value<'_> {
    pub fn push_to(self, all: &mut Vec<u8>) {
        all.extend(self.definition.to_ne_bytes());
        all.extend(self.repetition.to_ne_bytes());
        push_part(all, self.bytes);
    }
}

impl<'a> Iterator for Values<'a> {
    type Item = Value<'a>;

    fn next(&mut self) -> Option<Value<'a>> {
        let (&[a, b, c, d], rest) = self.0.split_first_chunk()?;
        self.0 = rest;
        let (definition, repetition) = (i16::from_ne_bytes([a, b]), i16::from_ne_bytes([c, d]));
        Some(Value { definition, repetition, bytes: take_part(&mut self.0)? })
    }
}
