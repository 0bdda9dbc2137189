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
const CROSS: &str = "M -18 -18 L 18 18 M 18 -18 L -18 18";

impl Glyph {
    pub fn path(self) -> &'static str {
        match self {
            Self::Digit(digit) => DIGITS[usize::from(digit)],
            Self::Queen => QUEEN,
            Self::Cross => CROSS,
            Self::X => "M -20 -26 L 20 26 M 20 -26 L -20 26",
            Self::V => "M -21 -26 L 0 26 L 21 -26",
        }
    }

    pub fn id(self) -> String {
        match self {
            Self::Digit(digit) => format!("d{digit}"),
            Self::Queen => "queen".to_owned(),
            Self::Cross => "cross".to_owned(),
            Self::X => "x".to_owned(),
            Self::V => "v".to_owned(),
        }
    }

    /// The path as straight pieces, with each unit multiplied by `scale`.
    pub fn segments(self, scale: i64) -> Vec<[[i64; 2]; 2]> {
        const PIECES: i64 = 8;
        let (mut segments, mut pen) = (Vec::new(), [0, 0]);
        let commands = self.path().split(['M', 'L', 'Q']).skip(1);
        for (command, numbers) in self.path().matches(['M', 'L', 'Q']).zip(commands) {
            let numbers: Vec<i64> = numbers.split_whitespace().flat_map(str::parse).collect();
            let points: Vec<_> = numbers.chunks(2).map(|p| [p[0] * scale, p[1] * scale]).collect();
            let (from, control, to) = (pen, points[0], points[points.len() - 1]);
            let on_curve = |t: i64| {
                let weights = [(PIECES - t).pow(2), 2 * t * (PIECES - t), t * t];
                let mix =
                    |a: usize| weights[0] * from[a] + weights[1] * control[a] + weights[2] * to[a];
                [mix(0) / PIECES.pow(2), mix(1) / PIECES.pow(2)]
            };
            match command {
                "L" => segments.push([from, to]),
                "Q" => segments.extend((0..PIECES).map(|t| [on_curve(t), on_curve(t + 1)])),
                _ => {}
            }
            pen = to;
        }
        segments
    }
}
