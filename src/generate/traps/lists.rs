//! Traps for the kinds that a spec states.

type NamedKeys = &'static [(&'static str, &'static str)];

pub const QUEENS: NamedKeys = &[
    ("one-queen", "n = 1"),
    ("no-solution-for-two", "n = 2"),
    ("no-solution-for-three", "n = 3"),
    ("mirror-images", "n = 4"),
    ("odd-side", "n = 5"),
    ("fewer-than-for-five", "n = 6"),
    ("many-solutions", "n = 8"),
];

pub const PERMUTATIONS: NamedKeys = &[
    ("no-items", "items = []"),
    ("one-item", "items = [7]"),
    ("two-items", "items = [1, 2]"),
    ("unsorted-items", "items = [3, 1, 2]"),
    ("repeated-items", "items = [1, 2, 1, 3]"),
    ("repeated-items-distinct", "items = [2, 1, 2, 1]\ndistinct = true"),
    ("zeros-and-negatives", "items = [0, -1, 10, -10]"),
    ("words", "items = ['b', 'ab', 'a']"),
    ("choose-some", "items = [1, 2, 3, 4]\nk = 2"),
    ("choose-none", "items = [1, 2, 3]\nk = 0"),
    ("choose-too-many", "items = [1, 2]\nk = 3"),
];

pub const COMBINATIONS: NamedKeys = &[
    ("one-item", "items = [7]\nk = 1"),
    ("choose-none", "items = [1, 2, 3]\nk = 0"),
    ("choose-one", "items = [1, 2, 3]\nk = 1"),
    ("choose-all", "items = [1, 2, 3, 4]\nk = 4"),
    ("choose-too-many", "items = [1, 2]\nk = 3"),
    ("unsorted-items", "items = [5, 1, 4, 2, 3]\nk = 3"),
    ("repeated-items", "items = [1, 2, 1, 3]\nk = 2"),
    ("repeated-items-distinct", "items = [2, 1, 2, 1]\nk = 2\ndistinct = true"),
    ("zeros-and-negatives", "items = [0, -1, 10, -10]\nk = 2"),
    ("words", "items = ['b', 'ab', 'a']\nk = 2"),
];

pub const COMBINATION_SUMS: NamedKeys = &[
    ("no-solution", "numbers = [4, 6, 10]\ntarget = 15"),
    ("all-too-large", "numbers = [5, 9]\ntarget = 3"),
    ("zero-target", "numbers = [2, 3]\ntarget = 0"),
    ("one-number-again", "numbers = [3]\ntarget = 12"),
    ("greedy-fails", "numbers = [4, 5, 11]\ntarget = 13"),
    ("same-sum-in-another-order", "numbers = [1, 2, 3]\ntarget = 6"),
    ("unsorted-numbers", "numbers = [8, 2, 7, 3]\ntarget = 7"),
    ("repeated-numbers", "numbers = [2, 3, 2, 5]\ntarget = 8"),
    ("long-solution", "numbers = [1]\ntarget = 2000"),
    ("decimals", "numbers = [0.1, 0.2]\ntarget = 0.3"),
];

pub const SUBSET_SUMS: NamedKeys = &[
    ("no-solution", "numbers = [2, 4, 6, 8]\ntarget = 11"),
    ("only-by-using-one-twice", "numbers = [3, 10, 20]\ntarget = 6"),
    ("one-number", "numbers = [5]\ntarget = 5"),
    ("all-the-numbers", "numbers = [1, 2, 4, 8]\ntarget = 15"),
    ("greedy-fails", "numbers = [4, 5, 6, 8]\ntarget = 11"),
    ("unsorted-numbers", "numbers = [9, 1, 8, 4, 2]\ntarget = 6"),
    ("zero-target", "numbers = [1, 2, 3]\ntarget = 0"),
    ("zeros", "numbers = [2, 3, 0, 5, 0]\ntarget = 5"),
    ("negatives", "numbers = [7, -3, 4, -1, 5]\ntarget = 4"),
    ("numbers-that-cancel", "numbers = [-2, 1, 0, 2, -1]\ntarget = 0"),
    ("negative-target", "numbers = [-5, 3, -2, 1]\ntarget = -4"),
    ("repeated-numbers", "numbers = [2, 3, 2, 1, 3]\ntarget = 5"),
    ("repeated-numbers-distinct", "numbers = [2, 3, 2, 1, 3]\ntarget = 5\ndistinct = true"),
    ("beyond-32-bits", "numbers = [2000000000, 2000000001, 294967296, 1]\ntarget = 4000000001"),
    ("decimals", "numbers = [0.1, 0.2, 0.3]\ntarget = 0.3"),
];

pub const TOWERS: NamedKeys = &[
    ("one-disk", "disks = 1"),
    ("even-tower", "disks = 2"),
    ("odd-tower", "disks = 3"),
    ("tall-tower", "disks = 10"),
    ("named-pegs", "disks = 3\npegs = ['left', 'middle', 'right']"),
];
