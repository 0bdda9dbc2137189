//! Any bytes, in whatever format they seem to be.
#![no_main]

#[allow(dead_code)]
#[path = "../properties/invariants.rs"]
mod invariants;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let formats = invariants::formats();
    invariants::read_and_rewrite(bytes, None, formats[bytes.len() % formats.len()]);
});
