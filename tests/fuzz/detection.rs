//! Any bytes, in whatever format they seem to be.
#![no_main]

#[allow(dead_code)]
#[path = "../properties/invariants.rs"]
mod invariants;

use invariants::FORMATS;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    invariants::read_and_rewrite(bytes, None, FORMATS[bytes.len() % FORMATS.len()]);
});
