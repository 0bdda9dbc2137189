//! A spec's tolerance that has more decimal places than its amounts.

use crate::scratch::pipe;

const SPEC: &str = "kind = 'subset-sum'\nnumbers = [1, 2]\ntarget = 3\ntolerance = 0.5\n";

#[test]
fn a_fine_tolerance_holds_for_a_finer_target_and_is_written_back() {
    for spec in [SPEC.to_owned(), pipe(SPEC, "convert --to toml").clean()] {
        assert_eq!(pipe(spec, "solve --target 3.4").clean(), "1.0 2.0 (off by -0.4)\n");
    }
}
