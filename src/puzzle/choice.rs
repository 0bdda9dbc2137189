//! Options that are a choice among a few names.

/// Declares a choice among a few ways, each with its name.
macro_rules! choice {
    ($(#[$doc:meta] $choice:ident $what:literal { $(#[$own:meta] $way:ident $name:literal,)* })*) => {$(
        #[$doc]
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum $choice { $(#[$own] $way,)* }

        impl FromStr for $choice {
            type Err = Error;

            fn from_str(name: &str) -> Result<Self> {
                match name.to_lowercase().as_str() {
                    $($name => Ok(Self::$way),)*
                    _ => Err(Error::unknown($what, name, &[$($name),*])),
                }
            }
        }

        impl fmt::Display for $choice {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str(match self { $(Self::$way => $name,)* })
            }
        }
    )*};
}

pub(super) use choice;
