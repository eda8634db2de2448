//! The way back from a number in the imported pack to its field in the editor.

use crate::project::Kind;
use crate::stats::PARAMS;

/// By [`PARAMS`], in the English editor.
const FIELDS: [&str; 8] = [
    "Max HP",
    "Max MP",
    "Attack",
    "Defense",
    "M.Attack",
    "M.Defense",
    "Agility",
    "Luck",
];

/// For the keys of a number in the entry that is called `name`: its row, as `Enemies > 0005 Old Pike`, and its field.
/// `None` where the editor has no field that holds just this number.
pub fn editor_field(keys: &[String], name: &str) -> Option<(String, &'static str)> {
    let keys = Vec::from_iter(keys.iter().map(String::as_str));
    let (kinds, id, stat): (&[Kind], _, _) = match keys[..] {
        ["actors", id, "stats", stat] => (&[Kind::Enemy], id, stat),
        ["equipment", id, "modifiers", stat] | ["equipment", id, "modifiers", stat, "flat"] => {
            (&[Kind::Weapon, Kind::Armor], id, stat)
        }
        _ => return None,
    };
    let (word, number) = id.split_once('_')?;
    let kind = kinds.iter().find(|kind| kind.word() == word)?;
    let field = FIELDS[PARAMS.iter().position(|param| param.1 == stat)?];
    Some((kind.place(number.parse().ok()?, name), field))
}
