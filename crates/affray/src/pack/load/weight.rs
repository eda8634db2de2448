//! What a tree weighs, by the memory that it will take once it is decoded and compiled. One unit is about 100 bytes.
//!
//! Values differ a hundredfold in that: `"rat"` in a list of members becomes a table with every key of an actor.

use super::tree::{Node, Table, Value};
use crate::limits;

const TABLE: usize = 4;
const TABLE_IN_LIST: usize = 8;
/// An entry, a member or a trigger.
const LARGE_TABLE: usize = 25;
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
const CASTING_KEYS: [&str; 7] = ["actor", "at", "count", "guest", "hp", "id", "pp"];

/// What a whole pack weighs with the cells of its sheets, or why that is too much.
pub(super) fn of_pack(root: &Node, cells: usize) -> Result<usize, String> {
    let actors = root
        .entries()
        .and_then(|sections| sections.get("actors")?.entries());
    let mut scales = Scales {
        sum: cells / CELLS_PER_UNIT,
        most: limits::WEIGHT,
        actors,
    };
    let weighed =
        (root.entries().into_iter().flat_map(Table::iter)).try_for_each(|(name, section)| {
            match section.entries() {
                Some(entries) if name != "meta" => {
                    (entries.iter()).try_for_each(|(id, entry)| match entry.entries() {
                        Some(_) => scales.add(entry, LARGE_TABLE, "", 1),
                        None => scales.add_under(id, entry, 1),
                    })
                }
                _ => scales.add_under(name, section, 1),
            }
        });
    weighed
        .map(|()| scales.sum)
        .ok_or_else(|| too_heavy("a pack", scales.most))
}

/// For a command, or a table within a save or a request.
pub(super) fn check_part(node: &Node) -> Result<(), String> {
    let mut scales = Scales {
        sum: 0,
        most: limits::WEIGHT / 3,
        actors: None,
    };
    (scales.add_under("", node, 1))
        .ok_or_else(|| too_heavy("a command or an encounter", scales.most))
}

fn too_heavy(holder: &str, most: usize) -> String {
    format!(
        "too many values: those of {holder} may weigh {most}, where a number weighs 1, a table {TABLE}, and an entry or a member {LARGE_TABLE} or more"
    )
}

fn usual_weight(node: &Node) -> usize {
    match node.value {
        Value::Table(_) => TABLE,
        _ => 1,
    }
}

/// A map becomes tiles, and a formula becomes code for each of its operators.
fn weight_of_text(text: &str, key: &str) -> usize {
    let is_operator = |byte: &u8| b"+-*/%<>=?(,".contains(byte);
    match key {
        "map" | "rows" => text.len() / TILES_PER_UNIT,
        "name" | "description" | "icon" | "meta" | "actor" | "skill" | "id" | "" => {
            text.len() / BYTES_PER_UNIT
        }
        _ => text.len() / BYTES_PER_UNIT + text.bytes().filter(is_operator).count(),
    }
}

/// Its methods give `None` as soon as the sum is past the most.
struct Scales<'a> {
    sum: usize,
    most: usize,
    actors: Option<&'a Table>,
}

impl Scales<'_> {
    fn add_under(&mut self, key: &str, node: &Node, times: usize) -> Option<()> {
        self.add(
            node,
            usual_weight(node),
            key,
            if key == "meta" { META } else { times },
        )
    }

    fn add(&mut self, node: &Node, own: usize, key: &str, times: usize) -> Option<()> {
        self.sum += own * times;
        match &node.value {
            Value::Text(text) => {
                self.sum += weight_of_text(text, if times == META { "meta" } else { key })
            }
            Value::List(items) => {
                (items.iter()).try_for_each(|item| self.add_item(key, item, times))?
            }
            Value::Table(entries) => (entries.iter()).try_for_each(|(key, node)| {
                if entries.len() > WIDE_TABLE {
                    self.sum += usual_weight(node) * (IN_WIDE_TABLE - 1);
                }
                self.add_under(key, node, times)
            })?,
            _ => {}
        }
        (self.sum <= self.most).then_some(())
    }

    fn add_item(&mut self, list: &str, item: &Node, times: usize) -> Option<()> {
        let own = match (list, item.entries()) {
            _ if times == META => return self.add_under("", item, times),
            ("members" | "bench" | "reserves", keys) => {
                keys.map_or(Some(()), |keys| self.add_own_actor(keys))?;
                LARGE_TABLE
            }
            ("triggers", _) => LARGE_TABLE,
            (_, Some(_)) => TABLE_IN_LIST,
            ("skills" | "applies" | "motives", None) => KNOWN_SKILL,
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

    /// A member that changes its actor keeps what was written, and a copy of the actor with that laid over it.
    fn add_own_actor(&mut self, member: &Table) -> Option<()> {
        if member
            .iter()
            .all(|(key, _)| CASTING_KEYS.contains(&key.as_str()))
        {
            return Some(());
        }
        self.sum += 2 * LARGE_TABLE;
        // Taken, since an actor's summons may name it again.
        let actors = self.actors.take();
        let actor = match member.get("actor").map(|id| &id.value) {
            Some(Value::Text(id)) => actors.and_then(|actors| actors.get(id)),
            _ => None,
        };
        let weighed = actor.map_or(Some(()), |actor| self.add(actor, 0, "", 1));
        self.actors = actors;
        weighed
    }
}
