//! The one envelope of everything that is stored: its kind, its format and a checksum around the data.

mod digest;
#[cfg(feature = "files")]
mod file;
#[cfg(all(test, feature = "toml"))]
mod mangling;
mod migrations;
mod pieces;
mod renaming;
mod weight;

pub use digest::StateHash;

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::json_text::JsonText;
use crate::json_weight::weighs_at_most;
use crate::refusals::refusals;
use crate::{PackError, Ruleset, limits, printable};
use migrations::{MIGRATIONS, Migration};
use pieces::Fields;

/// A battle, a campaign, patrols or a replay, as it is stored.
///
/// ```
/// use affray::{Battle, Ruleset, Save};
///
/// let rules = Ruleset::from_toml(r#"
///     skills.bite = { effect = "physical", power = 4, variance = 25 }
///     actors.rat = { stats.max_hp = 12, skills = ["bite"] }
///     encounters.brawl.teams = [{ id = "left", members = ["rat"] }, { id = "right", members = ["rat"] }]
/// "#)?;
/// let mut battle = Battle::start(&rules, "brawl", 7, &mut ())?;
/// battle.step_turn(&mut ());
///
/// let text = battle.save().to_json();
/// let resumed = Battle::load(&rules, &Save::from_json(&text)?)?;
/// assert_eq!(resumed.state_hash(), battle.state_hash());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Save {
    kind: SaveKind,
    /// On one line.
    data: JsonText,
}

/// Spelling and the order of keys make no difference.
impl PartialEq for Save {
    fn eq(&self, other: &Self) -> bool {
        let [ours, theirs] =
            [self, other].map(|save| checksum(save.kind, limits::SAVE_FORMAT, &save.data));
        ours == theirs
    }
}

/// What a [`Save`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum SaveKind {
    /// A [`Battle`](crate::Battle).
    Battle,
    /// A [`Campaign`](crate::campaign::Campaign), with its battle if one is on.
    Campaign,
    /// [`Patrols`](crate::campaign::Patrols).
    Patrols,
    /// A [`Replay`](crate::replay::Replay).
    Replay,
}

impl SaveKind {
    fn noun(self) -> &'static str {
        match self {
            Self::Battle => "a battle",
            Self::Campaign => "a campaign",
            Self::Patrols => "patrols",
            Self::Replay => "a replay",
        }
    }
}

refusals! {
    /// Why a save or a replay was not read or written. As JSON it is its `code`, its `message` and its `fields`.
    pub enum SaveError;

    /// It is JSON, but Affray did not write it.
    NotASave = "not_a_save", "this is not an Affray save or replay" {}
    /// It was cut short or garbled.
    Damaged = "damaged_save", "the save is damaged, or is not a save: {cause}" { cause: String }
    /// Its data does not match its checksum.
    Edited = "edited_save", "the save has been edited or damaged: it does not match its checksum" {}
    /// A later version wrote it.
    Newer = "newer_save", "the save has format {format}, which is newer than this version of Affray reads ({newest}); upgrade Affray" { format: u64, newest: u64 }
    /// It holds something else than was asked for.
    WrongKind = "wrong_save_kind", "this holds {found}, not {expected}" { found: &'static str, expected: &'static str }
    /// It names content that the pack no longer has.
    Unfit = "save_does_not_fit", "the save does not fit this pack:\n{problems}" { problems: PackError }
    /// It is past [`limits::SAVE_BYTES`].
    TooLarge = "save_too_large", "a save or a replay may hold {mebibytes} MiB" { mebibytes: usize }
    /// It is past [`limits::WEIGHT`], or one thing in it is past [`limits::COMMAND_VALUES`].
    TooManyValues = "too_many_values", "the save holds too many values: all may weigh {}, and one member, command or event {}" [limits::WEIGHT, limits::COMMAND_VALUES] {}
    /// The file could not be read or written.
    Io = "save_io", "{path}: {cause}" { path: String, cause: String }
    /// The file is there already, and holds something that writing would destroy.
    WouldOverwrite = "would_overwrite", "{path} was left as it is, since {cause}; move it away, or choose another name" { path: String, cause: String }
}

impl From<PackError> for SaveError {
    fn from(problems: PackError) -> Self {
        Self::Unfit { problems }
    }
}

impl SaveError {
    pub(crate) fn damaged(cause: impl ToString) -> Self {
        Self::Damaged {
            // It may quote the file.
            cause: printable(&cause.to_string()).to_string(),
        }
    }
}

impl Save {
    pub(crate) fn new(kind: SaveKind, data: &impl Serialize) -> Self {
        Self {
            kind,
            data: JsonText::of(data),
        }
    }

    /// What it holds.
    pub fn kind(&self) -> SaveKind {
        self.kind
    }

    /// As one line of JSON. Spacing and the order of keys may be changed, and nothing else.
    pub fn to_json(&self) -> String {
        seal(self.kind, limits::SAVE_FORMAT, &self.data)
    }

    /// Reads what [`to_json`](Self::to_json) wrote, in this version or an earlier one.
    ///
    /// # Errors
    /// When it is damaged, edited, newer, too large or no save at all.
    pub fn from_json(text: impl AsRef<[u8]>) -> Result<Self, SaveError> {
        Self::open(text.as_ref(), &MIGRATIONS)
    }

    /// The same text, unless it could not be read back.
    ///
    /// # Errors
    /// When it is past a limit.
    #[doc(hidden)]
    pub fn to_json_within_limits(&self) -> Result<String, SaveError> {
        check_size(self.data.get().len() + ENVELOPE_BYTES)?;
        let text = self.to_json();
        check_weight(text.as_bytes()).map(|()| text)
    }

    fn open(bytes: &[u8], migrations: &[Migration]) -> Result<Self, SaveError> {
        check_size(bytes.len())?;
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        check_weight(bytes)?;
        let mut envelope = parse(bytes)?;
        let kind = *envelope.get("affray").ok_or(SaveError::NotASave {})?;
        let checksum = envelope.remove("checksum").and_then(read::<String>);

        // Before the checksum, which a later format may work out differently.
        let written = envelope
            .get("format")
            .and_then(|format| read::<serde_json::Number>(format));
        let is_floated = written.as_ref().is_some_and(serde_json::Number::is_f64);
        let format = written.and_then(|format| {
            format
                .as_u64()
                .or(crate::canonical::whole(&format)?.try_into().ok())
        });
        let format = format.filter(|&format| format > 0);
        let format = format.ok_or_else(|| SaveError::damaged("it has no `format`"))?;
        let newest = migrations.len() as u64 + 1;
        if format > newest {
            return Err(SaveError::Newer { format, newest });
        }
        let (digest, data) =
            pieces::digest_and_data(&envelope, is_floated).map_err(SaveError::damaged)?;
        if checksum != Some(digest.to_string()) {
            return Err(SaveError::Edited {});
        }
        let kind = serde_json::from_str(kind.get()).map_err(SaveError::damaged)?;
        let mut data = JsonText::from_written(data);
        for migrate in &migrations[format as usize - 1..] {
            data = migrate(kind, data.raw()).unwrap_or(data);
        }
        Ok(Self { kind, data })
    }

    /// Its [`data`](Self::data), with each id that the pack has renamed as it is now.
    pub(crate) fn data_for<T: DeserializeOwned>(
        &self,
        rules: &Ruleset,
        expected: SaveKind,
    ) -> Result<T, SaveError> {
        let renamed = rules.pack().renamed.as_ref();
        match renamed.and_then(|renamed| renaming::renamed(&self.data, renamed)) {
            Some(data) => Self { data, ..*self }.data(expected),
            None => self.data(expected),
        }
    }

    pub(crate) fn data<T: DeserializeOwned>(&self, expected: SaveKind) -> Result<T, SaveError> {
        if self.kind != expected {
            return Err(SaveError::WrongKind {
                found: self.kind.noun(),
                expected: expected.noun(),
            });
        }
        serde_json::from_str(self.data.get()).map_err(SaveError::damaged)
    }
}

/// The most that stands around the data in a file, the line's end included.
const ENVELOPE_BYTES: usize = 72;

fn check_size(bytes: usize) -> Result<(), SaveError> {
    let mebibytes = limits::SAVE_BYTES >> 20;
    (bytes <= limits::SAVE_BYTES)
        .then_some(())
        .ok_or(SaveError::TooLarge { mebibytes })
}

fn check_weight(bytes: &[u8]) -> Result<(), SaveError> {
    weighs_at_most(bytes, limits::WEIGHT, weight::of)
        .then_some(())
        .ok_or(SaveError::TooManyValues {})
}

fn read<T: DeserializeOwned>(raw: &RawValue) -> Option<T> {
    serde_json::from_str(raw.get()).ok()
}

fn parse(bytes: &[u8]) -> Result<Fields<'_>, SaveError> {
    serde_json::from_slice(bytes).map_err(|_| match serde_json::from_slice::<IgnoredAny>(bytes) {
        _ if bytes.trim_ascii().is_empty() => SaveError::damaged("it is empty"),
        Err(cause) if cause.is_eof() => SaveError::damaged("it is cut short"),
        _ if str::from_utf8(bytes).is_err() => SaveError::damaged("it is not UTF-8"),
        Err(cause) => SaveError::damaged(cause),
        Ok(_) => SaveError::NotASave {},
    })
}

fn checksum(kind: SaveKind, format: u64, data: &JsonText) -> StateHash {
    let (kind, format) = (JsonText::of(&kind), JsonText::of(&format));
    let envelope = [("affray", &kind), ("format", &format), ("data", data)];
    let envelope = envelope
        .into_iter()
        .map(|(key, value)| (key.into(), value.raw()));
    // Only a game's own `meta` can nest too deeply to be read, and reading says so.
    pieces::digest(&crate::gather::Gather::gather(envelope)).unwrap_or(0.into())
}

fn seal(kind: SaveKind, format: u64, data: &JsonText) -> String {
    let (name, checksum) = (JsonText::of(&kind), checksum(kind, format, data));
    let head = format!(r#"{{"affray":{},"format":{format},"data":"#, name.get());
    [&head, data.get(), &format!(r#","checksum":"{checksum}"}}"#)].concat()
}

pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Declares stored tables. A key at its default is left out, so a key that a later version adds changes no
/// earlier hash.
macro_rules! stored {
    ($($(#[$meta:meta])* struct $name:ident { $($(#[$key_meta:meta])* $key:ident: $type:ty,)* })*) => {$(
        $(#[$meta])*
        #[derive(Clone, Debug, Default, PartialEq)]
        pub(crate) struct $name {$(
            $(#[$key_meta])*
            pub $key: $type,
        )*}

        $crate::keys::keyed!($name { $($key)* } skipping $crate::save::is_default);

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $crate::keys::deserialize(deserializer)
            }
        }
    )*};
}
pub(crate) use stored;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_save_goes_through_each_migration_after_its_own_format() {
        let migrations: [Migration; 2] = [
            |_, data| Some(JsonText::of(&(read::<String>(data)? + "2"))),
            |_, data| Some(JsonText::of(&(read::<String>(data)? + "3"))),
        ];
        for (format, steps) in [(1, "23"), (2, "3"), (3, "")] {
            let text = seal(SaveKind::Battle, format, &JsonText::of(&""));
            let save = Save::open(text.as_bytes(), &migrations).unwrap();
            assert_eq!(save.data, JsonText::of(&steps));
        }
    }

    #[test]
    fn the_envelope_is_no_larger_than_is_allowed_for() {
        let text = seal(SaveKind::Campaign, limits::SAVE_FORMAT, &JsonText::of(&0));
        assert!(
            (ENVELOPE_BYTES - 2..=ENVELOPE_BYTES).contains(&text.len()),
            "{}",
            text.len()
        );
    }
}
