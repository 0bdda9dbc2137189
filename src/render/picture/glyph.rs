//! Digits and a few signs, drawn with a round pen, so that no font is needed.
//!
//! A glyph is an SVG path of `M`, `L` and `Q` around the point 0,0, in a square of 100 units.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Glyph {
    Digit(u8),
    Queen,
    Cross,
    X,
    V,
}

const DIGITS: [&str; 10] = [
    "M 0 -26 Q 16 -26 16 0 Q 16 26 0 26 Q -16 26 -16 0 Q -16 -26 0 -26",
    "M -11 -16 L 3 -26 L 3 26",
    "M -14 -15 Q -12 -26 0 -26 Q 14 -26 14 -13 Q 14 -5 4 5 L -15 26 L 16 26",
    "M -13 -19 Q -9 -26 0 -26 Q 13 -26 13 -14 Q 13 -2 -2 -2 Q 15 -2 15 12 Q 15 26 0 26 \
     Q -11 26 -15 18",
    "M 8 26 L 8 -26 L -17 12 L 18 12",
    "M 13 -26 L -10 -26 L -13 -2 Q -7 -7 0 -7 Q 15 -7 15 9 Q 15 26 -1 26 Q -11 26 -15 18",
    "M 12 -22 Q 8 -26 2 -26 Q -15 -26 -15 4 Q -15 26 0 26 Q 15 26 15 10 Q 15 -6 1 -6 \
     Q -11 -6 -15 6",
    "M -15 -26 L 15 -26 L -5 26",
    "M 0 -2 Q -13 -2 -13 -14 Q -13 -26 0 -26 Q 13 -26 13 -14 Q 13 -2 0 -2 Q -15 -2 -15 12 \
     Q -15 26 0 26 Q 15 26 15 12 Q 15 -2 0 -2",
    "M -12 22 Q -8 26 -2 26 Q 15 26 15 -4 Q 15 -26 0 -26 Q -15 -26 -15 -10 Q -15 6 -1 6 \
     Q 11 6 15 -6",
];
/// A crown of three points, then the strokes that fill it, then its base.
const QUEEN: &str = "M -22 14 L -30 -20 L -13 -1 L 0 -28 L 13 -1 L 30 -20 L 22 14 L -22 14 \
     M -22 -6 L -16 6 L 16 6 L 22 -6 M -7 2 L 0 -18 L 7 2 M 0 -10 L 0 4 M -22 28 L 22 28";

impl Glyph {
    pub fn path(self) -> &'static str {
        match self {
            Self::Digit(digit) => DIGITS[usize::from(digit)],
            Self::Queen => QUEEN,
            Self::Cross => "M -18 -18 L 18 18 M 18 -18 L -18 18",
            Self::X => "M -20 -26 L 20 26 M 20 -26 L -20 26",
            Self::V => "M -21 -26 L 0 26 L 21 -26",
        }
    }

    pub fn id(self) -> String {
        match self {
            Self::Digit(digit) => format!("d{digit}"),
            sign => format!("{sign:?}").to_lowercase(),
        }
    }

    /// Each command of the path, with the pen's place before it, its first point and its last.
    pub fn commands(self) -> impl Iterator<Item = (&'static str, [[i64; 2]; 3])> {
        let (path, mut pen) = (self.path(), [0, 0]);
        let commands = path.matches(['M', 'L', 'Q']).zip(path.split(['M', 'L', 'Q']).skip(1));
        commands.map(move |(command, numbers)| {
            let numbers: Vec<i64> = numbers.split_whitespace().flat_map(str::parse).collect();
            let [first, last] = [0, numbers.len() - 2].map(|at| [numbers[at], numbers[at + 1]]);
            (command, [std::mem::replace(&mut pen, last), first, last])
        })
    }

    /// The path as straight pieces, with each unit multiplied by `scale`.
    pub fn segments(self, scale: i64) -> Vec<[[i64; 2]; 2]> {
        let mut segments = Vec::new();
        for (command, [from, control, to]) in self.commands().filter(|(it, _)| *it != "M") {
            let pieces: i64 = if command == "Q" { 8 } else { 1 };
            let on_curve = |t: i64| {
                let [a, b, c] = [(pieces - t).pow(2), 2 * t * (pieces - t), t * t];
                [0, 1].map(|n| (a * from[n] + b * control[n] + c * to[n]) * scale / pieces.pow(2))
            };
            segments.extend((0..pieces).map(|t| [on_curve(t), on_curve(t + 1)]));
        }
        segments
    }
}
