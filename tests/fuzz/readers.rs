//! Any bytes, given to each reader in turn.
#![no_main]

#[allow(dead_code)]
#[path = "../properties/invariants.rs"]
mod invariants;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let formats = invariants::formats();
    for &from in &formats {
        invariants::read_and_rewrite(bytes, Some(from), formats[bytes.len() % formats.len()]);
    }
});
