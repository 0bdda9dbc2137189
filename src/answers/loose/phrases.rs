//! The words by which the sentences of other programs are understood. They are all in lower case.

pub type Words = &'static [&'static str];

/// Chinese phrases, each with the English words that it is read as. Where one phrase begins with
/// another, the longer comes first.
pub const CHINESE: &[(&str, &str)] = &[
    ("：", ":"), ("，", ","), ("。", "."), ("！", "!"), ("（", "("), ("）", ")"), ("＝", "="),
    // That there is no solution.
    ("无解", "no solution"), ("無解", "no solution"), ("无法求解", "no solution"),
    ("不可解", "no solution"), ("无路", "no path"), ("走不通", "no path"),
    ("无法到达", "unreachable"), ("不可达", "unreachable"), ("没有找到", "no"), ("未找到", "no"),
    ("找不到", "no"), ("不存在", "does not exist"), ("没有", "no"),
    ("是否", "whether"), ("如果", "if"),
    // How many solutions there are.
    ("不唯一", "not unique"), ("唯一解", "a unique solution"), ("解唯一", "is unique"),
    ("多个解", "several solutions"), ("多解", "several solutions"), ("至少", "at least"),
    ("总共", "total"), ("一共", "total"), ("共计", "total"), ("总计", "total"), ("合计", "total"),
    ("总数", "total"), ("共", "total"), ("找到了", "found"), ("找到", "found"),
    ("的个数", "count"), ("的数量", "count"), ("个数", "count"), ("数量", "count"), ("数目", "count"),
    ("解决方案", "solutions"), ("解法", "solutions"), ("方案", "solutions"), ("摆法", "solutions"),
    ("放法", "solutions"), ("方法", "solutions"), ("结果", "results"), ("答案", "answer"),
    ("求解", "solving"), ("解", "solutions"), ("排列", "permutations"), ("组合", "combinations"),
    ("子集", "subsets"), ("不同", "different"), ("可行", "valid"),
    // Routes and moves.
    ("最短", "shortest"), ("路径", "path"), ("路线", "path"), ("通路", "path"), ("长度", "length"),
    ("距离", "distance"), ("代价", "cost"), ("步数", "moves"), ("移动次数", "moves"),
    ("次移动", "moves"), ("步", "moves"), ("起点", "start"), ("终点", "goal"),
    ("移动到", "to"), ("移到", "to"), ("到", "to"), ("盘子", "disk"), ("圆盘", "disk"), ("盘", "disk"),
    // The search, and its time.
    ("访问", "visited"), ("尝试", "tried"), ("回溯", "backtracks"), ("判断", "checked"),
    ("耗时", "time"), ("用时", "time"), ("时间", "time"), ("毫秒", "ms"), ("秒", "s"), ("第", "case"),
    // Words that only join others.
    ("为", "is"), ("是", "is"), ("有", ""), ("种", ""), ("个", ""), ("组", ""), ("条", ""), ("的", ""),
    ("数", ""),
];

/// The things that an answer may count.
pub const SOLUTIONS: Words = &[
    "solutions", "ways", "permutations", "combinations", "subsets", "arrangements", "placements",
    "results", "answers", "configurations",
];
/// The words that may stand between a number and what it counts.
pub const QUALITIES: Words =
    &["distinct", "unique", "total", "valid", "possible", "different", "or", "more"];
/// The words that make a label of a count on their own.
pub const TOTALS: Words = &["count", "total", "solution", "is", "number", "of", "found"];
/// The words after which the last number of a line is what the line is about.
pub const LEADS: Words =
    &[":", "=", "is", "are", "was", "found", "total", "count", "length", "cost"];
/// The words after which a number says which one is meant, and not how many there are.
pub const ORDINALS: Words =
    &["first", "last", "next", "top", "puzzle", "sudoku", "grid", "case", "test", "board", "for"];
/// The words that say that a count is of all solutions, and not only of those that are shown.
pub const OF_ALL: Words = &["there", "has", "exist", "exists", "minimum"];
/// The words that say that a number is about the search, and not about its result.
pub const OF_SEARCH: Words = &[
    "explored", "visited", "expanded", "nodes", "tried", "checked", "tested", "examined",
    "attempted", "rejected", "pruned", "invalid", "partial", "failed", "backtracks",
    "impossible", "illegal", "wrong", "blocked", "wasted", "undone", "backtracked",
    "guesses", "calls", "iterations", "attempts",
];
pub const SEVERAL: Words = &[
    "multiple solutions", "several solutions", "more than one solution", "not unique", "no unique",
    "not have a unique",
];
pub const UNIQUE: Words =
    &["is unique", "a unique solution", "exactly one solution", "only one solution"];

/// The phrases that say that there is no solution.
pub const DENIALS: Words = &[
    "no solution", "no path", "no route", "no subset", "no combination", "no permutation", "no way",
    "unsolvable", "not solvable", "cannot be solved", "can't be solved", "unreachable",
];
/// The phrases that say so only of one of the subjects.
pub const DOUBTS: Words = &[
    "no valid", "no such", "no possible", "not possible", "impossible", "does not exist",
    "doesn't exist", "not found", "could not find",
];
pub const SUBJECTS: Words = &[
    "solution", "path", "route", "subset", "combination", "permutation", "placement", "way",
    "puzzle", "sudoku", "maze", "goal",
];
/// The words of a program's failure, which is no verdict on the puzzle.
pub const FAILURES: Words = &["file", "directory", "module", "command", "panicked", "raise"];
pub const CONDITIONS: Words = &["if", "whether", "checking"];
/// What languages print for the lack of a value.
pub const NULLS: Words = &["none", "null", "nil", "undefined", "nan"];
/// What programs print where they have found nothing.
pub const NOTHINGS: Words = &["none", "null", "nil", "false", "-1", "no"];

pub const CLOCK: Words =
    &["time", "elapsed", "took", "runtime", "duration", "real", "user", "sys", "cpu", "timing"];
pub const TIME_UNITS: Words = &[
    "s", "ms", "us", "µs", "μs", "ns", "sec", "secs", "second", "seconds", "millis", "milliseconds",
    "microseconds", "nanoseconds",
];
pub const SIZE_UNITS: Words = &["b", "kb", "mb", "gb", "kib", "mib", "gib", "%"];
/// The numbers from two on. `One solution` is as often an example as a count.
pub const NUMBERS: Words =
    &["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];

/// The labels under which an answer stands.
pub const ANSWERS: Words = &[
    "solution", "solutions", "subset", "combination", "permutation", "answer", "ans", "result", "results",
    "output", "found", "row", "path", "route", "length", "step", "move",
];
/// The words of a prompt, after which the answer may follow on the same line.
pub const PROMPTS: Words = &["enter", "input", "how"];
/// The labels of a puzzle's own settings.
pub const SETTINGS: Words =
    &["n", "k", "target", "sum", "size", "length", "limit", "disks", "queens", "number"];
/// The labels under which a puzzle's items are printed back.
pub const ECHOES: Words = &[
    "input", "numbers", "nums", "items", "set", "array", "arr", "candidates", "given", "list",
    "elements", "original",
];

/// The labels of a route, and those of other positions in a maze.
pub const ROUTES: Words = &["path", "route", "solution", "solutions", "moves", "step", "enter"];
pub const PLACES: Words = &[
    "start", "starting", "goal", "end", "exit", "entrance", "target", "from", "size", "maze",
    "visited", "explored", "walls", "dead", "order", "directions", "dimensions",
];
/// Down, right, up and left.
pub const COMPASS: [&str; 4] = ["south", "east", "north", "west"];
pub const DISKS: Words = &["disk", "disc", "ring"];
