//! The commands that describe the program: `formats`, `schema`, `completions` and `man`.

use std::io::{self, Write};

use clap::Command;
use clap_complete::Shell;
use clap_mangen::Man;
use serde_json::json;

use super::values::Result;
use puzzlekit::{Format, Kind, Spec};

pub fn print(describe: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> Result<u8> {
    let mut text = Vec::new();
    let printed = describe(&mut text).and_then(|()| io::stdout().write_all(&text));
    super::terminal::unless_closed(printed.map(|()| 0).map_err(Into::into))
}

pub fn formats(out: &mut Vec<u8>) -> io::Result<()> {
    let mut line = |name: &str, kinds: &str, does: &str, extensions: &str, about: &str| {
        writeln!(out, "{name:11} {kinds:22} {does:11} {extensions:24} {about}")
    };
    line("FORMAT", "KINDS", "USE", "EXTENSIONS", "ABOUT")?;
    for format in Format::ALL {
        let names: Vec<_> = format.kinds().iter().map(Kind::to_string).collect();
        let kinds = if format.kinds() == Kind::ALL { "all".to_owned() } else { names.join(" ") };
        let extensions: Vec<_> = format.extensions().iter().map(|end| format!(".{end}")).collect();
        let does = match (format.is_read(), format.is_written()) {
            (true, true) => "read write",
            (true, false) => "read",
            (false, _) => "write",
        };
        line(format.name(), &kinds, does, &extensions.join(" "), format.about())?;
    }
    Ok(())
}

/// A file is one spec, or a list of them under `puzzle`. Each kind takes only its own keys.
pub fn schema(out: &mut Vec<u8>) -> io::Result<()> {
    let mut generator = schemars::generate::SchemaSettings::draft07().into_generator();
    let any_spec = generator.subschema_for::<Spec>();
    let own_keys = Kind::ALL.iter().map(|kind| {
        json!({
            "if": {"properties": {"kind": {"const": kind}}},
            "then": {"propertyNames": {"enum": kind.keys()}},
        })
    });
    let mut definitions = generator.take_definitions(true);
    let rules: Vec<_> = [any_spec.to_value()].into_iter().chain(own_keys).collect();
    definitions.insert("Puzzle".into(), json!({"required": ["kind"], "allOf": rules}));
    let puzzle = json!({"$ref": "#/definitions/Puzzle"});
    let schema = json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "puzzlekit spec",
        "type": "object",
        "if": {"required": ["puzzle"]},
        "then": {
            "properties": {"puzzle": {"type": "array", "items": puzzle}},
            "additionalProperties": false,
        },
        "else": puzzle,
        "definitions": definitions,
    });
    writeln!(out, "{schema:#}")
}

pub fn completions(mut grammar: Command, shell: Shell, out: &mut Vec<u8>) -> io::Result<()> {
    clap_complete::generate(shell, &mut grammar, "puzzlekit", out);
    Ok(())
}

/// One page, with a section for each command.
pub fn man(grammar: Command, out: &mut Vec<u8>) -> io::Result<()> {
    let mut root = grammar.disable_help_subcommand(true);
    root.build();
    let page = Man::new(root.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    page.render_options_section(out)?;
    page.render_extra_section(out)?;
    let nested = root
        .get_subcommands()
        .flat_map(|command| [command].into_iter().chain(command.get_subcommands()));
    for command in nested {
        let (page, mut text) = (Man::new(command.clone()), Vec::new());
        page.render_description_section(&mut text)?;
        page.render_synopsis_section(&mut text)?;
        page.render_options_section(&mut text)?;
        page.render_extra_section(&mut text)?;
        let name = command.get_bin_name().unwrap_or(command.get_name());
        writeln!(out, ".SH \"{}\"", name.to_uppercase())?;
        out.write_all(String::from_utf8_lossy(&text).replace("\n.SH ", "\n.SS ").as_bytes())?;
    }
    Ok(())
}
