//! A run of encounters with no campaign around it: what the party has spent stays spent, and it gains nothing.

use std::collections::BTreeMap;

use super::vitals::Vitals;
use crate::battle::{Battle, Setup, Sink};
use crate::pack::Map;
use crate::ruleset::ItemIndex;

/// What earlier battles have cost [the party](crate::View::party): each actor's HP, PP, resources and
/// persistent statuses, by its id, and the items that it used.
///
/// For levels, loot and captures too, use a [`Campaign`](crate::campaign::Campaign).
///
/// ```
/// use affray::{Ruleset, Setup, Wear};
///
/// let rules = Ruleset::from_toml(r#"
///     skills.bite = { effect = "physical", power = 6 }
///     actors.dog = { stats.max_hp = 40, skills = ["bite"] }
///     actors.rat = { stats.max_hp = 10, skills = ["bite"] }
///     encounters.cellar.teams = [{ id = "party", members = ["dog"] }, { id = "pests", members = ["rat"] }]
/// "#)?;
/// let (cellar, mut wear) = (Setup::encounter(&rules, "cellar")?, Wear::new());
/// for hp_left in [34, 28] {
///     let mut battle = cellar.start_worn(&wear, 7, &mut ());
///     battle.play_out(&mut ());
///     assert_eq!(battle.actor("dog").unwrap().hp(), hp_left);
///     wear.add(&battle);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Wear {
    actors: Map<Vitals>,
    items_used: BTreeMap<String, u32>,
}

impl Wear {
    /// That of a party which has not fought yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Notes how the party stands at the end of a battle that began with this wear.
    pub fn add(&mut self, battle: &Battle) {
        let (view, party) = (battle.view(), battle.view().party());
        // Whoever was summoned is gone with the battle.
        for actor in party
            .actors()
            .filter(|actor| view.state[actor.handle()].arrived_for.is_none())
        {
            self.actors
                .insert(actor.id().to_owned(), view.vitals(actor.handle()));
        }
        for &(item, listed) in &view.definition.team(party.handle()).items {
            let left = (view.state.stock_position(party.handle(), item))
                .map_or(0, |at| view.state.stock[at].1);
            let used = self
                .items_used
                .entry(item_id(battle, item).to_owned())
                .or_default();
            *used = listed.saturating_sub(left).max(*used);
        }
    }
}

fn item_id(battle: &Battle, item: ItemIndex) -> &str {
    battle.definition.rules().items.id(item).unwrap_or_default()
}

impl Setup {
    /// Like [`start`](Self::start), with a party that earlier battles have worn down. One who was downed stays
    /// so, and gives its place to a reserve if there is one. The items that were used are missing from the stock.
    pub fn start_worn(&self, wear: &Wear, seed: u64, events: &mut impl Sink) -> Battle {
        let mut battle = self.unstarted.clone();
        let (view, party) = (self.view(), self.view().party());
        for actor in party.actors() {
            if let Some(mut vitals) = wear
                .actors
                .get(actor.id())
                .filter(|_| actor.hp() > 0)
                .cloned()
            {
                vitals.keep_what_lasts(
                    &view.definition[actor.handle()].blueprint,
                    view.definition.rules(),
                );
                battle.set_vitals(actor.handle(), &vitals);
            }
        }
        for &(item, listed) in &view.definition.team(party.handle()).items {
            let used = wear.items_used.get(item_id(&battle, item)).copied();
            battle.set_stock(
                party.handle(),
                item,
                listed.saturating_sub(used.unwrap_or(0)),
            );
        }
        for actor in party.actors() {
            battle.engine(&mut ()).relieve_if_spent(actor.handle());
        }
        battle.begin(seed, events);
        battle
    }
}
