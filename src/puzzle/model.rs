//! What the model of every kind of puzzle tells about itself.

use super::{Spec, Vocabulary};

pub trait Model {
    /// What the indices in its solutions stand for.
    fn vocabulary(&self) -> Vocabulary {
        Vocabulary::Counting
    }

    /// Sets the keys of a spec that state it, other than its grid.
    fn state(&self, _spec: &mut Spec) {}
}
