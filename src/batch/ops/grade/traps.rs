//! Writing the puzzles that break solvers into a folder.

use std::io::Write;
use std::path::Path;

use super::style::{SPECS, Style, ours};
use crate::batch::driver::files::{FileSet, failed};
use crate::batch::driver::output::Tree;
use crate::format::Format;
use crate::generate::traps::{self, Trap};
use crate::puzzle::{Error, Kind, Result};

/// Writes the [traps](crate::generate::traps) of a kind into a folder, each in a file of its name.
/// Without a format, a grid is written as text and any other puzzle as a spec in TOML.
///
/// Gives back the traps that the format cannot hold, each as the reason.
pub fn write_traps(kind: Kind, format: Option<Format>, folder: &Path) -> Result<Vec<Error>> {
    let format = format.unwrap_or(if kind.is_list() { Format::Toml } else { Format::Text });
    let (mut tree, mut left_out, all) = (Tree::new(folder)?, Vec::new(), traps::of(kind)?);
    for Trap { name, entry, spec, .. } in &all {
        // The numbers of a trap keep their order, which may be what it catches.
        let style = Style::Spec { format, written: spec.clone().into(), stencil: None };
        let style = Some(style).filter(|_| kind.is_list() && SPECS.contains(&format));
        let in_order = style.and_then(|style| style.write(&entry.record, &Default::default()));
        match in_order.map_or_else(|| ours([&entry.record], format), Ok) {
            Ok(bytes) => {
                let target = folder.join(name).with_extension(format.extensions()[0]);
                let staged =
                    tree.stage().and_then(|(mut it, path)| it.write_all(&bytes).and(Ok(path)));
                tree.keep(name, staged.map_err(|error| failed("write", &target, error))?, target);
            }
            Err(error) if left_out.len() + 1 == all.len() => return Err(error),
            Err(error) => left_out.push(error.introduced(&format!("`{name}` is left out: "))),
        }
    }
    tree.commit(&FileSet::default()).map(|()| left_out)
}
