//! Who may put on each piece of equipment, by the traits of actors and their classes.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::actors::SHIELD_SLOT;
use crate::importer::Importer;
use crate::project::Kind;
use crate::row::Row;
use crate::traits::{ARMOR_TYPE, LOCK_SLOT, SEAL_SLOT, SLOT_TYPE, WEAPON_TYPE};

impl Importer<'_> {
    /// After the actors and the pieces. A piece that anyone may wear lists nobody.
    pub fn write_wearers(&mut self) {
        let actors = self.project.rows(Kind::Actor).map(|(number, row)| {
            let class = self
                .project
                .row(Kind::Class, row["classId"].int())
                .unwrap_or(&Value::Null);
            let traits = [row, class]
                .into_iter()
                .flat_map(|own| own["traits"].list());
            (
                Kind::Actor.id(number),
                BTreeSet::from_iter(traits.map(|own| (own["code"].int(), own["dataId"].int()))),
            )
        });
        let actors = Vec::from_iter(actors.filter(|(id, _)| self.draft.has("actors", id)));
        for (kind, code, key) in [
            (Kind::Weapon, WEAPON_TYPE, "wtypeId"),
            (Kind::Armor, ARMOR_TYPE, "atypeId"),
        ] {
            for (number, row) in self.project.rows(kind) {
                let (slot, sort) = (row["etypeId"].int(), row[key].int());
                let fits = |traits: &BTreeSet<(i64, i64)>| {
                    let is_taken = slot == SHIELD_SLOT && traits.contains(&(SLOT_TYPE, 1));
                    traits.contains(&(code, sort))
                        && !(is_taken
                            || [SEAL_SLOT, LOCK_SLOT]
                                .iter()
                                .any(|&code| traits.contains(&(code, slot))))
                };
                let wearers =
                    Vec::from_iter(actors.iter().filter(|own| fits(&own.1)).map(|own| &own.0));
                if let Some(piece) = self
                    .draft
                    .entry_mut("equipment", &kind.id(number))
                    .filter(|_| wearers.len() < actors.len())
                {
                    piece["worn_by"] = json!(wearers);
                }
            }
        }
    }
}
