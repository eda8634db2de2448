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

/// The files of a game, and what follows its folder in a command that plays it.
struct Game {
    files: Vec<(PathBuf, Vec<u8>)>,
    encounter: Option<String>,
}

pub fn new(args: &NewArgs) -> Result<(), Failure> {
    let mut game = match &args.from {
        Some(pack) => copy_of(pack)?,
        None => Game {
            files: vec![text_file("game.toml".into(), STARTER)],
            encounter: Some(String::new()),
        },
    };
    let schema = format!("{:#}\n", affray::pack::schema());
    game.files.push((SCHEMA.into(), schema.into()));
    write_folder(&args.folder, &game.files)?;

    let (mut out, folder) = (terminal::stdout(), args.folder.to_string_lossy());
    writeln!(
        out,
        "Your game is in {}. Edit it, and then:",
        printable(&folder)
    )?;
    let folder = argument(&folder);
    writeln!(out, "  affray check {folder}")?;
    if let Some(encounter) = game.encounter {
        writeln!(
            out,
            "  affray run {folder}{encounter}\n  affray sim {folder}{encounter}"
        )?;
    }
    Ok(out.flush()?)
}

/// Text as it has to be typed to reach a command whole.
fn argument(text: &str) -> String {
    let text = printable(text);
    let is_plain =
        |c: char| c.is_alphanumeric() || "_-./:+,@".contains(c) || c == std::path::MAIN_SEPARATOR;
    if text.chars().all(is_plain) {
        text.into_owned()
    } else if text.contains(['"', '$', '`', '!']) {
        format!("'{}'", text.replace('\'', r"'\''"))
    } else {
        format!("\"{text}\"")
    }
}

/// Its files as they are written, comments and all.
fn copy_of(pack: &Path) -> Result<Game, Failure> {
    let source = load::source(pack)?;
    let rules = load::compile(source.clone(), &[])?;
    let root = if pack.is_file() {
        pack.parent().unwrap_or(pack)
    } else {
        pack
    };
    let within = |name: &str| {
        Path::new(name)
            .strip_prefix(root)
            .unwrap_or(Path::new(name))
            .to_owned()
    };
    let texts = source
        .files()
        .map(|(name, text)| text_file(within(name), text));
    let workbooks = source
        .workbooks()
        .map(|(name, bytes)| (within(name), bytes.to_vec()));
    let encounter = rules.pack().encounters.keys().next();
    Ok(Game {
        files: texts.chain(workbooks).collect(),
        encounter: encounter.map(|id| format!(" {}", argument(id))),
    })
}

/// TOML and JSON point to the schema beside them, in place of any that they named before.
fn text_file(name: PathBuf, text: &str) -> (PathBuf, Vec<u8>) {
    let schema = format!("./{}{SCHEMA}", "../".repeat(name.components().count() - 1));
    let ending = name.extension().unwrap_or_default().to_ascii_lowercase();
    let text = match (ending.to_str(), text.trim_start().strip_prefix('{')) {
        (Some("toml"), _) => {
            let old = text
                .strip_prefix("#:schema")
                .and_then(|rest| rest.split_once('\n'));
            format!("#:schema {schema}\n{}", old.map_or(text, |(_, rest)| rest))
        }
        // This one may hold its table bare, which the schema does not describe.
        (Some("json"), _) if name.ends_with("monster_ai.json") => text.into(),
        (Some("json"), Some(rest)) if rest.contains(':') && !rest.contains("\"$schema\"") => {
            format!("{{\n  \"$schema\": \"{schema}\",{rest}")
        }
        (Some("json"), _) => text.into(),
        // Without the byte-order mark, Excel garbles the accents of a CSV file.
        _ => format!("\u{feff}{text}"),
    };
    (name, text.into())
}

/// Writes a pack's files in a folder that is new or empty, and over nothing.
pub fn write_folder(folder: &Path, files: &[(impl AsRef<Path>, Vec<u8>)]) -> Result<(), Failure> {
    let write = |(name, bytes): &(_, Vec<u8>)| {
        let path = folder.join(name);
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::File::create_new(path)?.write_all(bytes)
    };
    let written = check_empty(folder).and_then(|()| files.iter().try_for_each(write));
    written.map_err(|cause| {
        Failure::Input(format!(
            "cannot write a game in {}: {cause}",
            folder.display()
        ))
    })
}

/// Hidden entries, such as `.git`, are no part of a pack.
fn check_empty(folder: &Path) -> io::Result<()> {
    if folder.is_file() {
        return Err(io::Error::other("it is a file; name a new or empty folder"));
    }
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
