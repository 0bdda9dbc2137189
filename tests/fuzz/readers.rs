//! Any bytes, given to each reader in turn.
#![no_main]

#[allow(dead_code)]
#[path = "../properties/invariants.rs"]
mod invariants;

use invariants::FORMATS;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for from in FORMATS {
        invariants::read_and_rewrite(bytes, Some(from), FORMATS[bytes.len() % FORMATS.len()]);
    }
});
