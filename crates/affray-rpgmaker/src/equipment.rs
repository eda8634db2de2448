//! Weapons and armour: what each piece does, what an actor starts with, and who may put it on.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::importer::Importer;
use crate::project::Kind;
use crate::row::Row;
use crate::stats::PARAMS;
use crate::traits::{ARMOR_TYPE, LOCK_SLOT, SEAL_SLOT, SLOT_TYPE, WEAPON_TYPE, data_of};

const WEAPON_SLOT: i64 = 1;
const SHIELD_SLOT: i64 = 2;

/// A piece in a slot, which counts from 1.
pub(crate) struct Worn<'a> {
    slot: i64,
    kind: Kind,
    number: i64,
    pub row: &'a Value,
}

/// The trait that lets one wear a piece, and the piece's type in it.
fn permit(kind: Kind, piece: &Value) -> (i64, i64) {
    match kind {
        Kind::Weapon => (WEAPON_TYPE, piece["wtypeId"].int()),
        _ => (ARMOR_TYPE, piece["atypeId"].int()),
    }
}

impl<'p> Importer<'p> {
    pub fn write_piece(&mut self, row: &Value) {
        let (id, entry) = (self.id(), self.piece(self.at.0, row, row["etypeId"].int()));
        self.draft.add("equipment", id, entry);
    }

    fn piece(&mut self, kind: Kind, row: &Value, slot: i64) -> Value {
        let mut holder = self.holder(row);
        for (param, (_, stat)) in PARAMS.into_iter().enumerate() {
            holder.add(stat, row["params"][param].number());
        }
        if kind == Kind::Weapon {
            holder.add("weapons", 1.0);
            holder.add(
                self.stat(format!("weapon_type_{}", row["wtypeId"].int().max(0))),
                1.0,
            );
        }
        let slot = format!("slot_{}", slot.max(0));
        let entry = json!({
            "name": row["name"].text(), "description": row["description"].text(), "slot": slot, "tags": [slot],
            "meta": { "price": row["price"].int() }, "skills": holder.skills,
        });
        holder.under(entry)
    }

    /// What it starts with, less what it cannot wear.
    pub fn worn(&mut self, actor: &'p Value, class: &'p Value) -> Vec<Worn<'p>> {
        let is_dual = |rows: &[&Value]| data_of(rows.iter().copied(), SLOT_TYPE).max() == Some(1);
        let kind_in = |slot, is_dual| {
            if slot == WEAPON_SLOT || slot == SHIELD_SLOT && is_dual {
                Kind::Weapon
            } else {
                Kind::Armor
            }
        };
        let slots = self.project.system["equipTypes"]
            .list()
            .len()
            .saturating_sub(1)
            .min(100);
        let mut worn = Vec::new();
        for (slot, number) in (1..).zip(actor["equips"].list().iter().take(slots).map(Row::int)) {
            let kind = kind_in(slot, is_dual(&[actor, class]));
            worn.extend(
                self.refer(kind, number)
                    .and(self.project.row(kind, number))
                    .map(|row| Worn {
                        slot,
                        kind,
                        number,
                        row,
                    }),
            );
        }
        // One at a time, since each takes its traits with it.
        loop {
            let rows = Vec::from_iter(
                [actor, class]
                    .into_iter()
                    .chain(worn.iter().map(|own| own.row)),
            );
            let has = |(code, data)| data_of(rows.iter().copied(), code).any(|own| own == data);
            let fits = |own: &Worn| {
                let slot = if kind_in(own.slot, is_dual(&rows)) == Kind::Weapon {
                    WEAPON_SLOT
                } else {
                    own.slot
                };
                own.row["etypeId"].int() == slot
                    && has(permit(own.kind, own.row))
                    && !has((SEAL_SLOT, slot))
            };
            match worn.iter().position(|own| !fits(own)) {
                Some(position) => _ = worn.remove(position),
                None => return worn,
            }
        }
    }

    /// A piece has one slot, so a weapon in the other hand is a piece of its own.
    pub fn in_slot(
        &mut self,
        &Worn {
            slot,
            kind,
            number,
            row,
        }: &Worn,
    ) -> String {
        if row["etypeId"].int() == slot {
            return kind.id(number);
        }
        let (id, entry) = (
            format!("{}_off_hand", kind.id(number)),
            self.piece(kind, row, slot),
        );
        self.draft.add("equipment", &id, entry);
        id
    }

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
        for kind in [Kind::Weapon, Kind::Armor] {
            for (number, row) in self.project.rows(kind) {
                let slot = row["etypeId"].int();
                let fits = |traits: &BTreeSet<(i64, i64)>| {
                    let is_taken = slot == SHIELD_SLOT && traits.contains(&(SLOT_TYPE, 1));
                    traits.contains(&permit(kind, row))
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
