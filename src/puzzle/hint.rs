//! Advice that names settings, which each front end spells in its own way.

/// Declares each setting beside its key.
macro_rules! settings {
    ($($setting:ident $key:literal,)*) => {
        /// Something that a caller can set: an option of the command, or a field of the library.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Setting { $(#[doc = concat!("`", $key, "`")] $setting,)* }

        impl Setting {
            /// Every setting.
            pub const ALL: &[Self] = &[$(Self::$setting,)*];

            /// Its name, which is also its key where a spec has one.
            pub fn key(self) -> &'static str {
                match self { $(Self::$setting => $key,)* }
            }
        }
    };
}

settings! {
    All "all", Limit "limit", Count "count", CountMax "count_max", Part "part",
    Start "start", Goal "goal", Order "order", Shortest "shortest", Legend "legend", Invert "invert",
    Unique "unique", Box "box", Symbols "symbols", Column "column", AnswerColumn "answer_column",
    Kind "kind", From "from", To "to", OutDir "out_dir", Include "include", Bless "bless",
    Moves "moves", Costs "costs", Target "target", Label "label", Decimal "decimal",
    MaxItems "max_items", Tolerance "tolerance", Closest "closest", Fewest "fewest",
    Steps "steps", Origin "origin", Axes "axes", Unit "unit", Shard "shard", Rules "rules",
    Sheet "sheet", Where "where", Negative "negative", Encoding "encoding", Pad "pad",
    Shape "shape", Id "id", Ignore "ignore", By "by", Stdin "stdin", Extract "extract", Font "font", Timeout "timeout",
    Augment "augment", Seed "seed", In "in", PerPage "per_page", AsStated "as_stated",
}

/// Advice on how to correct an error.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint(Box<(String, &'static [Setting])>);

impl Hint {
    /// The text has `{}` in the place of each setting.
    pub(crate) fn new(text: impl Into<String>, settings: &'static [Setting]) -> Self {
        Self(Box::new((text.into(), settings)))
    }

    pub(crate) fn names(&self, setting: Setting) -> bool {
        self.0.1.contains(&setting)
    }

    /// The advice in words, with each setting as `spell` names it.
    pub fn worded(&self, spell: impl Fn(Setting) -> String) -> String {
        let (text, settings) = &*self.0;
        let names = settings.iter().map(|&setting| spell(setting)).chain([String::new()]);
        let pieces = text.splitn(settings.len() + 1, "{}");
        pieces.zip(names).map(|(piece, name)| format!("{piece}{name}")).collect()
    }
}
