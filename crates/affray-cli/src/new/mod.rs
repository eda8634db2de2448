//! `affray new`: writes a game to start from, whose files point editors to the schema.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use affray::printable;

use crate::args::NewArgs;
use crate::failure::Failure;
use crate::{load, terminal};

const SCHEMA: &str = "affray.schema.json";
const STARTER: &str = include_str!("game.toml");

pub fn new(args: &NewArgs) -> Result<(), Failure> {
    let (files, encounter) = match &args.from {
        Some(pack) => copy_of(pack)?,
        None => (
            vec![("game.toml".into(), STARTER.to_owned())],
            String::new(),
        ),
    };
    let folder = &args.folder;
    let refuse = |cause: io::Error| {
        Failure::Input(format!(
            "cannot write a game in {}: {cause}",
            folder.display()
        ))
    };
    check_empty(folder).map_err(refuse)?;
    let files = files
        .iter()
        .map(|(name, text)| (name.as_path(), pointing_to_schema(name, text)));
    for (name, text) in
        files.chain([(Path::new(SCHEMA), format!("{:#}\n", affray::pack::schema()))])
    {
        write(&folder.join(name), &text).map_err(refuse)?;
    }

    let (mut out, folder) = (
        terminal::stdout(),
        printable(&folder.to_string_lossy()).into_owned(),
    );
    let typed = if folder.contains(' ') {
        format!("\"{folder}\"")
    } else {
        folder.clone()
    };
    writeln!(out, "Your game is in {folder}. Edit it, and then:")?;
    writeln!(
        out,
        "  affray check {typed}\n  affray run {typed}{encounter}\n  affray sim {typed}{encounter}"
    )?;
    Ok(out.flush()?)
}

/// Its files as they are written, comments and all, and how to name an encounter of it on a command line.
fn copy_of(pack: &Path) -> Result<(Vec<(PathBuf, String)>, String), Failure> {
    let source = load::source(pack)?;
    let rules = load::compile(source.clone(), &[])?;
    let root = if pack.is_file() {
        pack.parent().unwrap_or(pack)
    } else {
        pack
    };
    let files = source.files().map(|(name, text)| {
        (
            Path::new(name)
                .strip_prefix(root)
                .unwrap_or(Path::new(name))
                .into(),
            text.into(),
        )
    });
    let encounter = rules
        .pack()
        .encounters
        .keys()
        .next()
        .map(|id| format!(" {}", printable(id)));
    Ok((files.collect(), encounter.unwrap_or_default()))
}

/// Hidden entries, such as `.git`, are no part of a pack.
fn check_empty(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    match fs::read_dir(folder)?
        .flatten()
        .find(|entry| !entry.file_name().to_string_lossy().starts_with('.'))
    {
        Some(entry) => Err(io::Error::other(format!(
            "it already holds {}; name a new or empty folder",
            entry.file_name().display()
        ))),
        None => Ok(()),
    }
}

fn pointing_to_schema(name: &Path, text: &str) -> String {
    let schema = format!("./{}{SCHEMA}", "../".repeat(name.components().count() - 1));
    let is_toml = name
        .extension()
        .is_some_and(|ending| ending.eq_ignore_ascii_case("toml"));
    match text.trim_start().strip_prefix('{') {
        _ if is_toml && !text.starts_with("#:schema") => format!("#:schema {schema}\n{text}"),
        Some(rest) if !is_toml && rest.contains(':') && !rest.contains("\"$schema\"") => {
            format!("{{\n  \"$schema\": \"{schema}\",{rest}")
        }
        _ => text.into(),
    }
}

fn write(path: &Path, text: &str) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::File::create_new(path)?.write_all(text.as_bytes())
}
