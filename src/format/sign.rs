//! What a text is recognised by.

/// The more telling signs are asked for first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sign {
    /// Its first characters.
    Opening,
    /// A whole puzzle in a row of a table, or else on a line.
    Table,
    Line,
    /// The keys of a spec.
    Keys,
    /// Words above its rows.
    Header,
    /// No format's sign: here pasted lists become plain rows.
    Brackets,
    /// Numbers that stand for walls.
    Codes,
    Drawing,
    /// What its cells are like, in a table or else in a grid.
    Columns,
    /// No format's sign: here rows and columns lose their labels.
    Labels,
    Shape,
}

impl Sign {
    /// The signs of a whole file, which a grid within a spec cannot have.
    pub const OF_FILES: &[Self] = &[Self::Opening, Self::Table, Self::Line, Self::Keys];
    pub const OF_GRIDS: &[Self] = &[
        Self::Header,
        Self::Brackets,
        Self::Codes,
        Self::Drawing,
        Self::Columns,
        Self::Labels,
        Self::Shape,
    ];
}
