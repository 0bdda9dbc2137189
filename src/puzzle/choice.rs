//! Enums whose variants have names.

/// Declares enums, with each variant beside its name, which is how it displays. An enum whose own name
/// is followed by a noun also parses, and its error calls an unknown name by that noun.
macro_rules! choice {
    ($($(#[$meta:meta])* $choice:ident $($noun:literal)? {
        $($(#[$own:meta])* $variant:ident $name:literal,)*
    })*) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $choice { $($(#[$own])* $variant,)* }

        impl $choice {
            /// Every variant.
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// Its name, which is how it displays.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }
        }

        impl fmt::Display for $choice {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.pad(self.name())
            }
        }

        $(impl FromStr for $choice {
            type Err = Error;

            fn from_str(name: &str) -> Result<Self> {
                let found = Self::ALL.iter().find(|it| it.name().eq_ignore_ascii_case(name));
                let names = || Vec::from_iter(Self::ALL.iter().map(|it| it.name()));
                found.copied().ok_or_else(|| Error::unknown($noun, name, &names()))
            }
        })?
    )*};
}

pub(crate) use choice;
