//! Knows the files that Affray itself writes, so that they can lie in a pack's folder.

use std::fmt;

use serde::de::{Deserializer, IgnoredAny, MapAccess, Visitor};

/// Keys that no pack has together: those of a save or a replay, and of a household's export.
const STORED_KEYS: [&[&str]; 2] = [&["affray", "data"], &["affray", "format", "settings"]];
/// Those of each of the lab's commands.
const RESULT_KEYS: [&[&str]; 11] = [
    &["route", "playthroughs"],
    &["win_rate", "levels"],
    &["battles", "entries"],
    &["players", "tricks"],
    &["outcome", "values"],
    &["seed", "battles", "wins", "capped"],
    &["team", "paths", "rows"],
    &["outcome", "goal", "probes"],
    &["battles", "changed", "rows"],
    &["contenders", "battles", "win_rates"],
    &["passed", "tests"],
];
/// How the header of each of the lab's tables starts.
const RESULT_HEADERS: [&str; 16] = [
    "stop,kind,reached,",
    "encounter,fair_at,",
    "id,kind,worth,",
    "player,skill,battles,",
    "path,before,after",
    "team,wins,rate,",
    "encounter,reached,",
    "rounds,battles",
    "turns,battles",
    "team,hp_left,battles",
    "encounter,team,actor,",
    "kind,encounter,actor,",
    "value,seed,battles,",
    "measure,team,before,",
    "contender,",
    "test,measure,value,",
];
/// That of a sweep starts with what was varied.
const SWEEP_HEADER_END: &str = ",battles,wins,draws,rate,low,high,mean_rounds";
const FIRST_EVENT: &[u8] = br#"{"event":"battle_started""#;

/// An empty file counts, since a shell makes that of `> result.json` before the pack is read.
pub(super) fn is_own(bytes: &[u8]) -> bool {
    let bytes = without_mark(bytes);
    bytes.is_empty()
        || bytes.starts_with(FIRST_EVENT)
        || has_result_header(bytes)
        || has_keys(bytes, STORED_KEYS.iter().chain(&RESULT_KEYS))
}

/// Whether this is one of the lab's results, as JSON or CSV. Its start will do.
pub fn is_lab_result(bytes: &[u8]) -> bool {
    let bytes = without_mark(bytes);
    has_result_header(bytes) || has_keys(bytes, RESULT_KEYS.iter())
}

fn without_mark(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}

fn has_result_header(bytes: &[u8]) -> bool {
    let header = bytes
        .split(|&byte| byte == b'\n')
        .next()
        .unwrap_or_default()
        .trim_ascii_end();
    let header = header.strip_suffix(b",is_unreliable").unwrap_or(header);
    (RESULT_HEADERS.iter()).any(|start| header.starts_with(start.as_bytes()))
        || header.ends_with(SWEEP_HEADER_END.as_bytes())
}

fn has_keys<'a>(bytes: &[u8], kinds: impl Iterator<Item = &'a &'a [&'a str]>) -> bool {
    let mut missing = MissingKeys(kinds.map(|keys| keys.to_vec()).collect());
    // A file that is cut short is known by the keys before the cut.
    let _ = serde_json::Deserializer::from_slice(bytes).deserialize_map(&mut missing);
    missing.0.iter().any(Vec::is_empty)
}

/// For each kind of file, its keys that have not come up yet.
struct MissingKeys<'a>(Vec<Vec<&'a str>>);

impl<'de> Visitor<'de> for &mut MissingKeys<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<(), A::Error> {
        while let Some(found) = object.next_key::<String>()? {
            for keys in &mut self.0 {
                keys.retain(|&key| key != found);
            }
            object.next_value::<IgnoredAny>()?;
        }
        Ok(())
    }
}
