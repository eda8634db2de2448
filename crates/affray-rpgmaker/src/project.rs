//! A project's files: finding them, and reading them. Nothing is ever written there.

use std::path::{Path, PathBuf};

use affray::internal::Drive;
use serde_json::Value;

use crate::Error;
use crate::maps::Maps;
use crate::row::Row;

/// The most that one of a project's files may hold.
pub const FILE_BYTES: u64 = 64 << 20;
/// The pack file beside a project's `data` folder, whose entries take the places of imported ones.
pub const OWN_FILE: &str = "affray.toml";

/// A table of the editor's database.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    Actor,
    Class,
    Skill,
    Item,
    Weapon,
    Armor,
    Enemy,
    Troop,
    State,
    CommonEvent,
}

impl Kind {
    /// With its file, and the word that its ids begin with.
    const ALL: [(Self, &str, &str); 10] = [
        (Self::Actor, "Actors", "actor"),
        (Self::Class, "Classes", "class"),
        (Self::Skill, "Skills", "skill"),
        (Self::Item, "Items", "item"),
        (Self::Weapon, "Weapons", "weapon"),
        (Self::Armor, "Armors", "armor"),
        (Self::Enemy, "Enemies", "enemy"),
        (Self::Troop, "Troops", "troop"),
        (Self::State, "States", "state"),
        (Self::CommonEvent, "CommonEvents", "common_event"),
    ];

    pub fn word(self) -> &'static str {
        Self::ALL[self as usize].2
    }

    pub fn id(self, number: i64) -> String {
        format!("{}_{number}", self.word())
    }

    /// As the editor shows it: `Skills > 0012 Fire`.
    pub fn place(self, number: i64, name: &str) -> String {
        let tab = Self::ALL[self as usize].1.replace("CommonE", "Common E");
        format!("{tab} > {number:04} {name:.100}").trim_end().into()
    }
}

/// Where a project keeps its files.
pub(crate) struct Folders<'a> {
    pub drive: Drive<'a>,
    /// The one that was named, or that holds what was.
    pub top: PathBuf,
    /// The one with `data` and `js` in it.
    pub game: PathBuf,
}

impl<'a> Folders<'a> {
    /// Takes a project's folder, its `data` folder, the file that the editor opens, or its [`OWN_FILE`].
    pub fn find(drive: Drive<'a>, path: &Path) -> Option<Self> {
        let is_data = drive.name_of(path).is_some_and(|name| name == "data")
            && drive.is_file(&path.join("System.json"))
            && drive.is_file(&path.join("Troops.json"));
        let ending = path.extension().unwrap_or_default();
        let is_entry = path.ends_with(OWN_FILE)
            || ["rpgproject", "rmmzproject"]
                .iter()
                .any(|own| ending.eq_ignore_ascii_case(own));
        let top = match (is_data, is_entry) {
            (true, _) if !path.ends_with("data") => &path.join(".."),
            (false, false) => path,
            _ => path.parent()?,
        };
        let game = [top.into(), top.join("www")]
            .into_iter()
            .find(|game: &PathBuf| drive.is_file(&game.join("data/System.json")))?;
        Some(Self {
            drive,
            top: top.into(),
            game,
        })
    }

    /// A deployed game may have it at its top, or beside `data`.
    pub fn own_file(&self) -> PathBuf {
        let [outer, inner] = [&self.top, &self.game].map(|folder| folder.join(OWN_FILE));
        match self.drive.has(&inner) && !self.drive.has(&outer) {
            true => inner,
            false => outer,
        }
    }
}

/// Why a folder that is plainly a game of RPG Maker's cannot be read.
pub(crate) fn refusal(drive: Drive, folder: &Path) -> Option<Error> {
    const OLDER: [(&str, &str); 11] = [
        ("Data/System.rvdata2", "VX Ace"),
        ("Game.rvproj2", "VX Ace"),
        ("Game.rgss3a", "VX Ace"),
        ("Data/System.rvdata", "VX"),
        ("Game.rvproj", "VX"),
        ("Game.rgss2a", "VX"),
        ("Data/System.rxdata", "XP"),
        ("Game.rxproj", "XP"),
        ("Game.rgssad", "XP"),
        ("RPG_RT.ldb", "2000 or 2003"),
        ("RPG_RT.lmt", "2000 or 2003"),
    ];
    const PACKED: [&str; 6] = [
        "js/rpg_core.js",
        "js/rmmz_core.js",
        "www/js/rpg_core.js",
        "www/js/rmmz_core.js",
        "package.nw",
        "nw.dll",
    ];
    let cause = match OLDER.into_iter().find(|own| drive.has(&folder.join(own.0))) {
        Some((_, maker)) => format!("this is a game of RPG Maker {maker}; only those of MV and MZ can be read"),
        None if PACKED.iter().any(|own| drive.has(&folder.join(own))) => {
            "this is a game of RPG Maker's with no data/System.json, so it is packed or encrypted; give the folder that the editor opens".into()
        }
        None => return None,
    };
    Some(Error::new(folder, cause))
}

pub(crate) struct Project {
    pub system: Value,
    /// By [`Kind`].
    tables: Vec<Value>,
    /// The names of those that are switched on, or why they are not known.
    pub plugins: Result<Vec<String>, Error>,
    pub maps: Maps,
}

impl Project {
    pub fn read(
        &Folders {
            drive, ref game, ..
        }: &Folders,
    ) -> Result<Self, Error> {
        let file = |name: &str, is_shaped: fn(&Value) -> bool| {
            let path = game.join(format!("data/{name}.json"));
            let value = parse(&path, &read(drive, &path)?)?;
            match is_shaped(&value) {
                true => Ok(value),
                false => Err(Error::new(
                    &path,
                    "it is not as the editor saves it, and may be encrypted; give the folder that the editor opens",
                )),
            }
        };
        Ok(Self {
            system: file("System", |own| own["partyMembers"].is_array())?,
            tables: Kind::ALL
                .iter()
                .map(|kind| file(kind.1, Value::is_array))
                .collect::<Result<_, _>>()?,
            plugins: plugins(drive, &game.join("js/plugins.js")),
            maps: Maps::read(drive, &game.join("data")),
        })
    }

    pub fn row(&self, kind: Kind, number: i64) -> Option<&Value> {
        let row = self.tables[kind as usize].get(usize::try_from(number).ok()?);
        row.filter(|row| row.is_object() && number > 0)
    }

    pub fn rows(&self, kind: Kind) -> impl Iterator<Item = (i64, &Value)> {
        (0..)
            .zip(self.tables[kind as usize].list())
            .skip(1)
            .filter(|(_, row)| row.is_object())
    }

    /// The weapons and armours that have names.
    pub fn pieces(&self) -> impl Iterator<Item = &Value> {
        let all = self.rows(Kind::Weapon).chain(self.rows(Kind::Armor));
        all.map(|own| own.1).filter(|row| row.is_named())
    }

    pub fn is_mz(&self) -> bool {
        self.system
            .get("battleSystem")
            .or(self.system.get("advanced"))
            .is_some()
    }

    /// Whether its battles run on gauges, and not in turns.
    pub fn has_time_progress(&self) -> bool {
        self.system["battleSystem"].is_on()
    }

    pub fn place(&self, kind: Kind, number: i64) -> String {
        kind.place(
            number,
            self.row(kind, number).map_or("", |row| row["name"].text()),
        )
    }
}

/// One that the editor saves.
pub(crate) fn read(drive: Drive, path: &Path) -> Result<String, Error> {
    let advice =
        "it may be encrypted, so give the folder that the editor opens, or save it there again";
    read_text(drive, path, advice)
}

/// Without a byte-order mark. `advice` is for one that is not UTF-8.
pub(crate) fn read_text(drive: Drive, path: &Path, advice: &str) -> Result<String, Error> {
    let bytes = (drive.read(path, FILE_BYTES))
        .map_err(|cause| Error::new(path, format!("it cannot be read: {cause}")))?;
    if bytes.len() as u64 > FILE_BYTES {
        let cause = format!("a project's file may hold {} MiB", FILE_BYTES >> 20);
        return Err(Error::new(path, cause));
    }
    let text = String::from_utf8(bytes)
        .map_err(|_| Error::new(path, format!("it is not UTF-8 text; {advice}")))?;
    Ok(text
        .strip_prefix('\u{feff}')
        .map(str::to_owned)
        .unwrap_or(text))
}

pub(crate) fn parse<'a, T: serde::Deserialize<'a>>(path: &Path, text: &'a str) -> Result<T, Error> {
    serde_json::from_str(text).map_err(|cause| match text.trim_start().chars().next() {
        None => Error::new(path, "it is empty; save the project in the editor again"),
        Some('[' | '{') => Error::new(path, format!("it is damaged: {cause}")),
        Some(_) => Error::new(path, "it is not JSON, so the game is probably encrypted; give the folder that the editor opens"),
    })
}

/// The editor writes the list as JSON within a script.
fn plugins(drive: Drive, path: &Path) -> Result<Vec<String>, Error> {
    if !drive.has(path) {
        return Ok(Vec::new());
    }
    let text = read(drive, path)?;
    let list = text
        .split_once("$plugins")
        .and_then(|(_, rest)| rest.get(rest.find('[')?..=rest.rfind(']')?));
    let list: Value = parse(
        path,
        list.ok_or_else(|| Error::new(path, "it holds no list of plugins"))?,
    )?;
    let enabled = list.list().iter().filter(|plugin| plugin["status"].is_on());
    Ok(enabled.map(|plugin| plugin["name"].text().into()).collect())
}
