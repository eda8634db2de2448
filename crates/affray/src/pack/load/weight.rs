//! What a tree weighs, by the memory that it will take once it is decoded and compiled. One unit is about 100 bytes.
//!
//! Values differ a hundredfold in that: `"rat"` in a list of members becomes a table with every key of an actor.

use std::collections::BTreeSet;

use super::tree::{Node, Table, Value};
use crate::limits;

const TABLE: usize = 4;
const TABLE_IN_LIST: usize = 8;
const ENTRY: usize = 25;
/// A skill, an item, or one of an ability's `changes`.
const SKILL: usize = 40;
const TRIGGER: usize = 25;
const MEMBER: usize = 32;
/// What an actor compiles to, besides its skills and what it holds.
const BLUEPRINT: usize = 12;
const OPERATOR: usize = 2;
/// What a formula weighs besides its operators.
const FORMULA: usize = 4;
const EFFECT_OR_TEAM: usize = 12;
const APPLIED_STATUS: usize = 3;
const KNOWN_SKILL: usize = 2;
/// What free-form data weighs, in times its usual weight.
const META: usize = 3;
/// What a value weighs in a table of many keys, whose map takes more room for each, in times its usual weight.
const IN_WIDE_TABLE: usize = 3;
const WIDE_TABLE: usize = 64;
const BYTES_PER_UNIT: usize = 100;
const TILES_PER_UNIT: usize = 6;
const CELLS_PER_UNIT: usize = 2;
/// The keys of a member that leave it its actor's own.
const PLACING_KEYS: [&str; 8] = ["actor", "at", "count", "facing", "guest", "hp", "id", "pp"];

/// The keys whose text is a formula, and the tables whose texts are.
const FORMULA_KEYS: [&str; 35] = [
    "aim",
    "automatic",
    "cast_time",
    "gives",
    "pick_weight",
    "repeats",
    "score",
    "accuracy",
    "add_percent",
    "amount",
    "can_target",
    "chance",
    "cooldown",
    "cost",
    "crit_chance",
    "critical",
    "damage",
    "flat",
    "formula",
    "growth",
    "highest",
    "hit",
    "interval",
    "lasts_while",
    "lowest",
    "max",
    "multiply_percent",
    "power",
    "rolls",
    "set",
    "stacks",
    "start",
    "target_rolls",
    "weight",
    "when",
];
/// The keys of an ability, of equipment or of `rules` whose items each actor that has it keeps a copy of.
const HELD_KEYS: [&str; 7] = [
    "auras",
    "immune_to",
    "modifiers",
    "resources",
    "skills",
    "starts_with",
    "triggers",
];

/// What a whole pack weighs with the cells of its sheets, or why that is too much.
pub(super) fn of_pack(root: &Node, cells: usize) -> Result<usize, String> {
    let mut weigher = Weigher {
        sum: cells / CELLS_PER_UNIT,
        most: limits::WEIGHT,
        pack: Some(root),
        named_actors: BTreeSet::new(),
    };
    let weighed =
        (root.entries().into_iter().flat_map(Table::iter)).try_for_each(|(name, section)| {
            match section.entries() {
                Some(entries) if name != "meta" => {
                    (entries.iter()).try_for_each(|(id, entry)| match entry.entries() {
                        Some(_) if name == "skills" || name == "items" => {
                            weigher.add(entry, SKILL, "", 1)
                        }
                        Some(_) => weigher.add(entry, ENTRY, "", 1),
                        None => weigher.add_under(id, entry, 1),
                    })
                }
                _ => weigher.add_under(name, section, 1),
            }
        });
    weighed
        .map(|()| weigher.sum)
        .ok_or_else(|| too_heavy("a pack", weigher.most))
}

/// For a command, or a table within a save or a request.
pub(super) fn check_part(node: &Node) -> Result<(), String> {
    let mut weigher = Weigher {
        sum: 0,
        most: limits::WEIGHT / 3,
        pack: None,
        named_actors: BTreeSet::new(),
    };
    (weigher.add_under("", node, 1))
        .ok_or_else(|| too_heavy("a command or an encounter", weigher.most))
}

fn too_heavy(holder: &str, most: usize) -> String {
    format!(
        "too many values: those of {holder} may weigh {most}, where a number weighs 1, a table {TABLE}, and an entry or a member {ENTRY} or more"
    )
}

fn usual_weight(node: &Node) -> usize {
    match node.value {
        Value::Table(_) => TABLE,
        _ => 1,
    }
}

/// The least that a table under this key weighs, and each value in it. A map makes room for eleven values at once.
fn weights_of_map(key: &str) -> (usize, usize) {
    match key {
        "changes" => (4 * SKILL, SKILL),
        "modifiers" => (16, 6),
        "resources" => (12, 6),
        "cost" | "growth" | "rolls" | "target_rolls" => (6, 2),
        _ => (0, 0),
    }
}

fn under<'a>(node: &'a Node, key: &str) -> Option<&'a Node> {
    node.entries()?.get(key)
}

fn text(node: &Node) -> Option<&str> {
    match &node.value {
        Value::Text(text) => Some(text),
        _ => None,
    }
}

fn items<'a>(node: &'a Node, key: &str) -> &'a [Node] {
    match under(node, key).map(|list| &list.value) {
        Some(Value::List(items)) => items,
        _ => &[],
    }
}

/// How many things the list or the table under a key holds.
fn count(node: &Node, key: &str) -> usize {
    items(node, key).len()
        + under(node, key)
            .and_then(Node::entries)
            .map_or(0, Table::len)
}

/// A map becomes tiles, and a formula becomes code for each of its operators.
fn weight_of_text(text: &str, key: &str) -> usize {
    let is_operator = |byte: &u8| b"+-*/%<>=?(,".contains(byte);
    match key {
        "map" | "rows" => text.len() / TILES_PER_UNIT,
        "name" | "description" | "icon" | "meta" | "actor" | "skill" | "id" | "" => {
            text.len() / BYTES_PER_UNIT
        }
        _ => {
            text.len() / BYTES_PER_UNIT
                + OPERATOR * text.bytes().filter(is_operator).count()
                + FORMULA * usize::from(FORMULA_KEYS.contains(&key))
        }
    }
}

/// Its methods give `None` as soon as the sum is past the most.
struct Weigher<'a> {
    sum: usize,
    most: usize,
    pack: Option<&'a Node>,
    /// The actors that members have named so far.
    named_actors: BTreeSet<&'a str>,
}

impl<'a> Weigher<'a> {
    fn add_under(&mut self, key: &str, node: &'a Node, times: usize) -> Option<()> {
        self.add(
            node,
            usual_weight(node),
            key,
            if key == "meta" { META } else { times },
        )
    }

    fn add(&mut self, node: &'a Node, own: usize, key: &str, times: usize) -> Option<()> {
        self.sum += own * times;
        match &node.value {
            Value::Text(text) => {
                self.sum += weight_of_text(text, if times == META { "meta" } else { key })
            }
            Value::List(items) => {
                (items.iter()).try_for_each(|item| self.add_item(key, item, times))?
            }
            Value::Table(entries) => {
                let (least, each) = weights_of_map(if times == META { "meta" } else { key });
                self.sum += least.saturating_sub(own);
                for (name, node) in entries.iter() {
                    if entries.len() > WIDE_TABLE {
                        self.sum += usual_weight(node) * (IN_WIDE_TABLE - 1);
                    }
                    match each {
                        0 => self.add_under(name, node, times)?,
                        _ if node.entries().is_some() => self.add(node, each, "", times)?,
                        _ => self.add(node, each, "formula", times)?,
                    }
                }
            }
            _ => {}
        }
        (self.sum <= self.most).then_some(())
    }

    fn add_item(&mut self, list: &str, item: &'a Node, times: usize) -> Option<()> {
        let own = match (list, item.entries()) {
            _ if times == META => return self.add_under("", item, times),
            ("members" | "bench" | "reserves", _) => {
                self.add_actor_of(item)?;
                MEMBER
            }
            ("triggers", _) => TRIGGER,
            ("effects" | "teams", Some(_)) => EFFECT_OR_TEAM,
            (_, Some(_)) => TABLE_IN_LIST,
            ("applies" | "starts_with", None) => APPLIED_STATUS,
            ("skills" | "motives", None) => KNOWN_SKILL,
            (_, None) => 1,
        };
        self.add(
            item,
            own,
            if list == "map" || list == "rows" {
                list
            } else {
                ""
            },
            times,
        )
    }

    /// The members of an actor share its blueprint. One that changes it has its own, and keeps what was written and a
    /// copy of the actor with that laid over it.
    fn add_actor_of(&mut self, member: &'a Node) -> Option<()> {
        let id = text(under(member, "actor").unwrap_or(member));
        let actor = id.and_then(|id| self.entry("actors", id));
        let is_own = (member.entries().into_iter().flat_map(Table::iter))
            .any(|(key, _)| !PLACING_KEYS.contains(&key.as_str()));
        if is_own || id.is_some_and(|id| self.named_actors.insert(id)) {
            self.sum += BLUEPRINT;
            let common = self.pack.and_then(|pack| under(pack, "rules"));
            common.map_or(Some(()), |common| self.add_held(common))?;
            for holder in actor.into_iter().chain([member]) {
                self.sum +=
                    KNOWN_SKILL * count(holder, "skills") + TRIGGER * count(holder, "triggers");
                self.add_gear_of(holder, "abilities")?;
                self.add_gear_of(holder, "equipment")?;
            }
        }
        if !is_own {
            return Some(());
        }
        self.sum += 2 * MEMBER;
        // Taken, since an actor's summons may name it again.
        let pack = self.pack.take();
        let weighed = actor.map_or(Some(()), |actor| self.add(actor, 0, "", 1));
        self.pack = pack;
        weighed
    }

    fn entry(&self, section: &str, id: &str) -> Option<&'a Node> {
        under(under(self.pack?, section)?, id)
    }

    /// Each id weighs 1, so that the time that this takes is bounded too.
    fn add_gear_of(&mut self, holder: &Node, section: &str) -> Option<()> {
        for id in items(holder, section) {
            self.sum += 1;
            match text(id).and_then(|id| self.entry(section, id)) {
                Some(gear) if section == "equipment" => self.add_held(gear)?,
                Some(ability) => self.sum += weight_of_copy(ability),
                None => {}
            }
        }
        (self.sum <= self.most).then_some(())
    }

    /// Equipment or `rules`, with the abilities that it gives.
    fn add_held(&mut self, gear: &Node) -> Option<()> {
        self.sum += weight_of_copy(gear);
        self.add_gear_of(gear, "abilities")
    }
}

/// What an actor keeps of an ability, of equipment or of `rules`.
fn weight_of_copy(gear: &Node) -> usize {
    let held: usize = HELD_KEYS.iter().map(|key| count(gear, key)).sum();
    held + KNOWN_SKILL * count(gear, "skills") + TABLE_IN_LIST * count(gear, "changes")
}
