//! What an actor carries into a battle and out of it, by id: HP, PP, resources and statuses.

use crate::battle::engine::Engine;
use crate::battle::state::{ActorId, Phase, StatusInstance};
use crate::battle::view::View;
use crate::limits;
use crate::pack::{At, Map};
use crate::ruleset::Rules;
use crate::ruleset::actor::Blueprint;
use crate::ruleset::actor::extras::Extras;
use crate::ruleset::check::Checker;
use crate::ruleset::skill::status::{Status, WHOLE_BATTLE};
use crate::ruleset::stats::StatId;
use crate::ruleset::stats::modifiers::Potency;
use crate::save::stored;

stored! {
    struct Vitals {
        hp: i32,
        /// What is left of each skill that is not full.
        pp: Map<u32>,
        /// One that is left out holds its `start`.
        resources: Map<i32>,
        statuses: Vec<HeldStatus>,
    }

    struct HeldStatus {
        status: String,
        /// `None` when it lasts the battle.
        turns_left: Option<u32>,
        stacks: u16,
        strength: i32,
    }
}

impl HeldStatus {
    fn potency(&self, status: &Status) -> Potency {
        Potency {
            strength: self.strength.clamp(-limits::STAT, limits::STAT),
            stacks: self.stacks.clamp(1, status.max_stacks),
        }
    }
}

impl Vitals {
    /// Drops what does not last between battles, and what a blueprint has no room for.
    pub fn keep_what_lasts(&mut self, blueprint: &Blueprint, rules: &Rules) {
        self.pp.retain(|id, pp| {
            rules
                .skills
                .find(id)
                .is_some_and(|skill| *pp < rules.skills[skill].max_pp)
        });
        self.resources.retain(|name, amount| {
            let kept = blueprint
                .resources
                .iter()
                .find(|resource| resource.name == *name && !resource.resets);
            // One at its `start` is left out, so that it grows with a raised `start`.
            kept.is_some_and(|resource| {
                *amount = (*amount).clamp(0, resource.max);
                *amount != resource.start
            })
        });
        let persists = |id: &str| {
            rules
                .statuses
                .find(id)
                .is_some_and(|status| rules.statuses[status].is_persistent)
        };
        self.statuses
            .retain(|held| self.hp > 0 && held.turns_left != Some(0) && persists(&held.status));
        self.hp = self.hp.clamp(0, self.max_hp(blueprint, rules));
    }

    /// The effective stats of one who carries these statuses, by [`StatId`].
    pub fn stats(&self, blueprint: &Blueprint, rules: &Rules) -> Vec<i32> {
        let held = self.statuses.iter().filter_map(|held| {
            let status = &rules.statuses[rules.statuses.find(&held.status)?];
            Some(
                status
                    .modifiers
                    .iter()
                    .zip(std::iter::repeat(held.potency(status))),
            )
        });
        let lasting = blueprint
            .modifiers
            .iter()
            .map(|modifier| (modifier, Potency::ONE));
        rules.stat_rules.all_effective(
            rules.stats.len(),
            &blueprint.stats,
            lasting.chain(held.flatten()),
        )
    }

    pub fn max_hp(&self, blueprint: &Blueprint, rules: &Rules) -> i32 {
        self.stats(blueprint, rules)[StatId::MAX_HP.index()]
    }

    /// Names the content that is gone.
    pub fn check(&self, at: At, rules: &Rules, checker: &mut Checker) {
        for id in self.pp.keys() {
            checker.find(at.key("pp"), "skill", id, &rules.skills);
        }
        for held in &self.statuses {
            checker.find(at.key("statuses"), "status", &held.status, &rules.statuses);
        }
    }
}

impl View<'_> {
    pub(crate) fn vitals(self, actor: ActorId) -> Vitals {
        let Some(actor) = self.actor(actor) else {
            return Vitals::default();
        };
        let spent = actor.skills().filter(|known| known.pp < known.max_pp);
        let statuses = actor.statuses().map(|held| HeldStatus {
            status: held.status.id.into(),
            turns_left: held.turns_left,
            stacks: held.stacks as u16,
            strength: held.strength,
        });
        Vitals {
            hp: actor.hp(),
            pp: spent
                .filter_map(|known| Some((known.skill.id.into(), known.pp?)))
                .collect(),
            resources: actor
                .resources()
                .map(|pool| (pool.name.into(), pool.amount))
                .collect(),
            statuses: statuses.collect(),
        }
    }
}

impl Engine<'_> {
    /// Gives an actor who has just been enlisted what it carries, as far as today's pack allows. It sets
    /// nothing off. `pinned` are stats that hooks had set.
    pub(crate) fn set_vitals(&mut self, actor: ActorId, vitals: &Vitals, pinned: &Map<i32>) {
        let (rules, blueprint) = (self.definition.rules(), &self.definition[actor].blueprint);
        for known in blueprint
            .skills
            .iter()
            .filter(|known| known.skill.max_pp > 0)
        {
            let left = rules
                .skill_id(known.skill.id)
                .and_then(|id| vitals.pp.get(id));
            if let Some((slot, &left)) = self.state.slot_mut(actor, known).zip(left) {
                slot.pp = left.min(known.skill.max_pp);
            }
        }
        for (position, resource) in blueprint.resources.iter().enumerate() {
            if let Some(&amount) = vitals.resources.get(&resource.name) {
                self.state.pool_mut(actor, position).amount = amount.clamp(0, resource.max);
            }
        }
        vitals
            .statuses
            .iter()
            .for_each(|held| self.set_status(actor, held));
        self.refresh_extras(actor);
        if !(vitals.statuses.is_empty() && pinned.is_empty()) {
            for stat in rules.stats_in_order() {
                let value = match pinned.get(&**rules.stats.name(stat)) {
                    // Without hooks, the next save would leave it out.
                    Some(&value) if self.state[actor].extras.any(Extras::HOOKS) => {
                        stat.bound(value.into())
                    }
                    _ => self.view().compute_stat(actor, stat),
                };
                if value != self.view().stat(actor, stat) {
                    self.set_stat(actor, stat, value);
                }
            }
        }
        self.state[actor].hp = vitals.hp.clamp(-limits::STAT, self.state[actor].max_hp());
    }

    fn set_status(&mut self, actor: ActorId, held: &HeldStatus) {
        let statuses = &self.definition.rules().statuses;
        let is_new = |&status: &_| self.view().position_of_status(actor, status).is_none();
        let Some(status) = statuses.find(&held.status).filter(is_new) else {
            return;
        };
        // One that has run down stays to the end of the open turn.
        let fewest = u32::from(self.state.phase != Phase::Turn(actor));
        let instance = StatusInstance {
            status,
            turns_left: held
                .turns_left
                .map_or(WHOLE_BATTLE, |turns| turns.clamp(fewest, limits::TURNS)),
            seen_on_turn: self.state[actor].turns,
            potency: held.potency(&statuses[status]),
        };
        let state = &mut *self.state;
        state.has_expiring |= instance.turns_left == 0;
        state
            .statuses
            .push(&mut state.fighters[actor.index()].statuses, instance);
    }
}
