//! What an actor carries into a battle and out of it, by id: HP, PP, resources and statuses.

use super::numbers::SavedNumbers;
use crate::battle::engine::Engine;
use crate::battle::state::{ActorId, Holder, Phase, StatusInstance};
use crate::battle::view::View;
use crate::gather::Gather;
use crate::limits;
use crate::pack::{At, Countdown, HeldBy, Map};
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
        source: Option<String>,
        numbers: SavedNumbers,
    }
}

impl HeldStatus {
    pub fn check(&self, at: At, rules: &Rules, checker: &mut Checker) {
        if rules.statuses.find_any(&self.status).is_none() {
            checker.find(at.key("statuses"), "status", &self.status, &rules.statuses);
        }
    }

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
                .traits
                .resources
                .iter()
                .find(|resource| *resource.name == **name && !resource.resets);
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
        for held in &mut self.statuses {
            held.source = None;
            held.numbers.times_fired.retain(|key, _| !key.contains('/'));
        }
        self.hp = self.hp.clamp(0, self.max_hp(blueprint, rules));
    }

    /// Takes on how an actor stands, in the memory that it has. Skills that the actor does not know now keep their PP.
    pub fn update(&mut self, view: View, actor: ActorId) {
        fn set<T>(all: &mut Map<T>, id: &str, value: Option<T>) {
            match (all.get_mut(id), value) {
                (Some(known), Some(value)) => *known = value,
                (Some(_), None) => _ = all.remove(id),
                (None, value) => all.extend(value.map(|value| (id.to_owned(), value))),
            }
        }
        let (fighter, holder) = (&view.state[actor], Holder::Actor(actor));
        let skills = view.definition[actor]
            .blueprint
            .skills
            .iter()
            .zip(&view.state.slots[fighter.slots]);
        for (known, slot) in skills.filter(|(known, _)| known.skill.max_pp > 0) {
            let id = view
                .definition
                .rules()
                .skill_id(known.skill.id)
                .unwrap_or_default();
            set(
                &mut self.pp,
                id,
                Some(slot.pp).filter(|&left| left < known.skill.max_pp),
            );
        }
        for at in view
            .pools_at(holder.into())
            .filter(|at| !at.resource.resets)
        {
            // One that is left out holds its `start`, unless a form of its own has another.
            let is_own_form = view.definition[actor].original.is_none();
            let amount = Some(view.pool(at).amount)
                .filter(|&amount| !(is_own_form && amount == at.resource.start));
            set(&mut self.resources, &at.resource.name, amount);
        }
        let rules = view.definition.rules();
        let lasts = view
            .state
            .statuses_of(holder)
            .iter()
            .any(|held| rules.statuses[held.status].is_persistent);
        (self.hp, self.statuses) = (
            fighter.hp,
            if lasts {
                view.saved_statuses(holder)
            } else {
                Vec::new()
            },
        );
    }

    /// The effective stats of one who carries these statuses, by [`StatId`].
    pub fn stats(&self, blueprint: &Blueprint, rules: &Rules) -> Vec<i32> {
        let held = self.statuses.iter().filter_map(|held| {
            let status = &rules.statuses[rules.statuses.find(&held.status)?];
            Some(
                status
                    .traits
                    .modifiers
                    .iter()
                    .zip(std::iter::repeat(held.potency(status))),
            )
        });
        let lasting = blueprint
            .traits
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
        match self.statuses.is_empty() {
            true => blueprint.max_hp(rules),
            false => self.stats(blueprint, rules)[StatId::MAX_HP.index()],
        }
    }

    /// Names the content that is gone.
    pub fn check(&self, at: At, rules: &Rules, checker: &mut Checker) {
        for id in self.pp.keys() {
            checker.find(at.key("pp"), "skill", id, &rules.skills);
        }
        self.statuses
            .iter()
            .for_each(|held| held.check(at, rules, checker));
    }
}

impl View<'_> {
    pub(crate) fn vitals(self, actor: ActorId) -> Vitals {
        let Some(actor) = self.actor(actor) else {
            return Vitals::default();
        };
        let holder = Holder::Actor(actor.handle());
        let spent = actor.skills().filter(|known| known.pp < known.max_pp);
        Vitals {
            hp: actor.hp(),
            pp: spent
                .filter_map(|known| Some((known.skill.id.into(), known.pp?)))
                .gather(),
            resources: (self.pools_at(holder.into()))
                .map(|at| (at.resource.name.to_string(), self.pool(at).amount))
                .gather(),
            statuses: self.saved_statuses(holder),
        }
    }

    pub(crate) fn saved_statuses(self, holder: Holder) -> Vec<HeldStatus> {
        let saved = |held: &StatusInstance| HeldStatus {
            status: self
                .definition
                .rules()
                .statuses
                .id(held.status)
                .unwrap_or_default()
                .into(),
            turns_left: held.duration(),
            stacks: held.potency.stacks,
            strength: held.potency.strength,
            source: held.source.map(|source| self.id_of(source)),
            numbers: self.saved_numbers(held.at(holder).site),
        };
        self.state.statuses_of(holder).iter().map(saved).collect()
    }
}

impl Engine<'_> {
    /// Gives an actor who has just been enlisted what it carries, as far as today's pack allows. It sets
    /// nothing off. Follow it with [`Self::fit_vitals`].
    pub(crate) fn set_vitals(&mut self, actor: ActorId, vitals: &Vitals) {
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
        for (position, resource) in blueprint.traits.resources.iter().enumerate() {
            if let Some(&amount) = vitals.resources.get(&*resource.name) {
                let most = if resource.max_formula.is_some() {
                    limits::STAT
                } else {
                    resource.max
                };
                self.state.pool_mut(actor, position).amount = amount.clamp(0, most);
            }
        }
        vitals
            .statuses
            .iter()
            .for_each(|held| self.set_status(Holder::Actor(actor), held));
        self.state[actor].hp = vitals.hp.clamp(-limits::STAT, limits::STAT);
    }

    /// Brings it within the bounds that its stats then give. `pinned` are stats that hooks had set.
    pub(crate) fn fit_vitals(&mut self, actor: ActorId, pinned: &Map<i32>) {
        self.refresh_extras(actor);
        let fighter = &self.state[actor];
        if !(fighter.statuses.is_empty() && pinned.is_empty())
            || fighter.extras.any(Extras::SHARES | Extras::LIVE)
        {
            self.recompute(actor, pinned);
        }
        self.state[actor].hp = self.state[actor].hp.min(self.state[actor].max_hp());
    }

    /// Works out all its stats afresh, and sets nothing off.
    pub(crate) fn recompute(&mut self, actor: ActorId, pinned: &Map<i32>) {
        let rules = self.definition.rules();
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
        self.refresh_maxima(actor);
    }

    /// One that the pack has since given to another kind of holder is dropped.
    pub(crate) fn set_status(&mut self, holder: Holder, held: &HeldStatus) {
        let statuses = &self.definition.rules().statuses;
        let Some(status) = statuses.find_any(&held.status) else {
            return;
        };
        let (rules, bearer) = (&statuses[status], holder.actor());
        let source = (held.source.as_ref()).and_then(|id| Some(self.view().actor(id)?.handle()));
        let mut instance = StatusInstance {
            status,
            copy: 0,
            turns_left: held
                .turns_left
                .map_or(WHOLE_BATTLE, |turns| turns.min(limits::TURNS)),
            seen_on_turn: bearer.map_or(self.state.turns as u32, |actor| self.state[actor].turns),
            potency: held.potency(rules),
            source: source.or(bearer.filter(|_| rules.counts == Countdown::SourceTurns)),
        };
        instance.copy = self.view().copy_for(holder, &instance);
        let site = instance.at(holder).site;
        let fits = matches!(
            (holder, rules.held_by),
            (Holder::Actor(_), HeldBy::Actor)
                | (Holder::Team(_), HeldBy::Team)
                | (Holder::Field, HeldBy::Field)
        );
        if fits && self.view().position_at(site).is_none() {
            // One that has run down stays to the end of its bearer's turn, which a cast puts off.
            self.state.has_expiring |=
                instance.turns_left == 0 && bearer.map(Phase::Turn) == Some(self.state.phase);
            let (arena, list) = self.state.list_mut(holder);
            arena.push(list, instance);
            self.take_hold(site, rules, &instance, false);
            self.set_numbers(site, &held.numbers);
        }
    }
}
