//! A list of sizes for queens, whose first number may be their count.

use crate::scratch::pipe;

#[test]
fn a_count_that_could_begin_a_rising_list_of_sizes_is_refused() {
    let count = |sizes: &str| pipe(sizes.replace(' ', "\n"), "solve --kind queens --count");
    for sizes in ["2 3 4", "4 5 6 8 9"] {
        count(sizes).says(2, &["could be the count"]);
    }
    for (sizes, wanted) in [("3 4 6 8", "2 4 92"), ("4 8 6 5 4", "92 4 10 2"), ("2 3 4 0", "0 0 2")]
    {
        assert_eq!(Vec::from_iter(count(sizes).out.split_whitespace()).join(" "), wanted);
    }
}
