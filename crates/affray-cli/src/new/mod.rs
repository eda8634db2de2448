//! `affray new`: writes a game to start from, whose files point editors to the schema.

use std::io::Write;
use std::path::{Path, PathBuf};

use affray::printable;
use clap::Args;

use crate::failure::Failure;
use crate::{folder, load, terminal};
use affray_lab::internal::command_line;

const SCHEMA: &str = "affray.schema.json";
const STARTER: &str = include_str!("game.toml");

#[derive(Args)]
pub struct NewArgs {
    /// The folder to write it in, which must be new or empty
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Start from a copy of this pack, such as `classic`
    #[arg(long, value_name = "PACK")]
    from: Option<PathBuf>,
}

/// The files of a game, and what follows its folder in a command that plays it.
struct Game {
    files: Vec<(PathBuf, Vec<u8>)>,
    /// `None` when it has nothing to play.
    encounters: Option<Vec<String>>,
}

pub fn new(args: &NewArgs) -> Result<(), Failure> {
    let mut game = match &args.from {
        Some(pack) => copy_of(pack)?,
        None => Game {
            files: vec![text_file("game.toml".into(), STARTER)],
            encounters: Some(Vec::new()),
        },
    };
    let schema = format!("{:#}\n", affray::pack::schema());
    game.files.push((SCHEMA.into(), schema.into()));
    folder::write(&args.folder, &game.files)?;

    let (mut out, folder) = (terminal::stdout(), args.folder.to_string_lossy());
    writeln!(
        out,
        "Your game is in {}. Edit it, and then:",
        printable(&folder)
    )?;
    writeln!(out, "  {}", command_line(["check", &folder]))?;
    if let Some(encounters) = &game.encounters {
        for task in ["run", "sim"] {
            let encounters = encounters.iter().map(String::as_str);
            let words = [task, &folder].into_iter().chain(encounters);
            writeln!(out, "  {}", command_line(words))?;
        }
    }
    Ok(out.flush()?)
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
        encounters: encounter.map(|id| vec![id.clone()]),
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
