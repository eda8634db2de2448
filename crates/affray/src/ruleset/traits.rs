//! What any holder has, checked: modifiers, immunities, triggers, resources and the statuses that it starts with.
//!
//! An actor, an ability, equipment, a status, a skill, a team, the field and the pack all hold them the same way.

use std::sync::Arc;

use super::Rules;
use super::actor::extras::Extras;
use super::check::Checker;
use super::formula::{Expr, Term, Who};
use super::recall::Recall;
use super::resource::{self, Resource};
use super::skill::Group;
use super::skill::application::{self, Application};
use super::skill::status::StatusSet;
use super::skill::trigger::{self, Bearer, Trigger};
use super::space::aura::{self, Aura};
use super::stats::modifiers::{self, LiveModifier, Modifier};
use crate::gather::SharedSort;
use crate::pack::{self, At, Has, Map, Occasion, Pack, Timing};

#[derive(Clone, Default)]
pub(crate) struct Traits {
    pub modifiers: Vec<Modifier>,
    /// Those that have a formula.
    pub live: Vec<Arc<LiveModifier>>,
    pub triggers: Vec<Arc<Trigger>>,
    pub moments: Moments,
    pub immune_to: StatusSet,
    pub resources: Vec<Resource>,
    pub starts_with: Vec<Application>,
    pub auras: Vec<Aura>,
    /// What it gives those that it covers.
    pub extras: Extras,
    /// What it gives everyone in the battle, whom it watches.
    pub broadcast: Extras,
}

/// Those at which there are triggers: for each timing, a bit for each occasion.
#[derive(Clone, Copy, Default)]
pub(crate) struct Moments {
    any: [u64; 2],
    /// Of the triggers on what happens to others.
    watched: [u64; 2],
}

impl Moments {
    #[inline(always)]
    pub fn has(&self, on: Occasion, timing: Timing) -> bool {
        self.any[timing as usize] >> on as u32 & 1 == 1
    }

    #[inline(always)]
    pub fn is_watched(&self, on: Occasion, timing: Timing) -> bool {
        self.watched[timing as usize] >> on as u32 & 1 == 1
    }

    pub fn with(self, other: Self) -> Self {
        let both = |one: [u64; 2], other: [u64; 2]| [one[0] | other[0], one[1] | other[1]];
        Self {
            any: both(self.any, other.any),
            watched: both(self.watched, other.watched),
        }
    }
}

/// A holder's keys, as they are written.
#[derive(Clone, Copy)]
pub(crate) struct Keys<'a> {
    pub modifiers: &'a Map<pack::Modifier>,
    pub immune_to: &'a [String],
    pub triggers: &'a [pack::Trigger],
    pub resources: &'a Map<pack::Resource>,
    pub starts_with: &'a [pack::Application],
    pub auras: &'a [pack::Aura],
}

/// The keys of a table that has all those of [`pack::Traits`].
macro_rules! keys {
    ($written:expr) => {
        $crate::ruleset::traits::Keys {
            modifiers: &$written.modifiers,
            immune_to: &$written.immune_to,
            triggers: &$written.triggers,
            resources: &$written.resources,
            starts_with: &$written.starts_with,
            auras: &$written.auras,
        }
    };
}
pub(crate) use keys;

impl<'a> Keys<'a> {
    pub fn of_actor(written: &'a pack::Actor) -> Self {
        Self {
            modifiers: &written.modifiers,
            immune_to: written.immune_to.as_deref().unwrap_or_default(),
            triggers: written.triggers.as_deref().unwrap_or_default(),
            resources: &written.resources,
            starts_with: written.starts_with.as_deref().unwrap_or_default(),
            auras: written.auras.as_deref().unwrap_or_default(),
        }
    }

    pub fn of_status(written: &'a pack::Status) -> Self {
        Self {
            modifiers: &written.modifiers,
            immune_to: &written.immune_to,
            triggers: &written.triggers,
            resources: &written.resources,
            starts_with: &[],
            auras: &written.auras,
        }
    }

    pub fn of_tile(written: &'a pack::Tile) -> Self {
        static NONE: Map<pack::Resource> = Map::new();
        Self {
            modifiers: &written.modifiers,
            immune_to: &[],
            triggers: &[],
            resources: &NONE,
            starts_with: &[],
            auras: &[],
        }
    }

    pub fn of_skill(written: &'a pack::Skill) -> Self {
        Self {
            modifiers: &written.modifiers,
            immune_to: &[],
            triggers: &written.triggers,
            resources: &written.resources,
            starts_with: &[],
            auras: &[],
        }
    }
}

/// What kind of holder it is, which says where its resources are kept.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Holding {
    /// They are the actor's.
    Gear(Bearer),
    /// They are the instance's. Its triggers are compiled later.
    Status,
    /// They are shared by a team or the field.
    Shared(Bearer),
}

impl Traits {
    pub fn is_empty(&self) -> bool {
        self.triggers.is_empty() && self.has_only_triggers()
    }

    fn has_only_triggers(&self) -> bool {
        self.modifiers.is_empty()
            && self.live.is_empty()
            && self.resources.is_empty()
            && self.immune_to.is_empty()
            && self.starts_with.is_empty()
            && self.auras.is_empty()
    }

    /// Of two resources with one name, the earlier stays.
    pub fn extend(&mut self, other: &Self) {
        let Self {
            modifiers,
            live,
            triggers,
            moments,
            immune_to,
            resources,
            starts_with,
            auras,
            extras,
            broadcast,
        } = other;
        self.modifiers.extend(modifiers);
        self.live.extend_from_slice(live);
        self.triggers.extend_from_slice(triggers);
        self.moments = self.moments.with(*moments);
        self.immune_to.extend(immune_to);
        self.starts_with.extend_from_slice(starts_with);
        self.auras.extend_from_slice(auras);
        (self.extras, self.broadcast) = (self.extras | *extras, self.broadcast | *broadcast);
        if !resources.is_empty() {
            self.resources.extend_from_slice(resources);
            self.resources
                .shared_sort_by(|one, other| one.name.cmp(&other.name));
            self.resources
                .dedup_by(|later, earlier| later.name == earlier.name);
        }
    }

    pub fn add_trigger(&mut self, trigger: Arc<Trigger>) {
        let is_planned = trigger.on.point().has(Has::QUESTION) || trigger.on == Occasion::SkillUsed;
        let bits = Extras::trigger(trigger.on) | Extras::PLANS.when(is_planned);
        self.extras |= bits;
        if trigger.of != Group::USER {
            self.extras |= Extras::WATCHES;
            self.broadcast |= bits | Extras::WATCHED;
        }
        // It is whoever chooses that has to ask.
        self.broadcast |= bits.when(trigger.on == Occasion::Chosen);
        if trigger.on.point().has(Has::EVERYONE) {
            self.broadcast |= bits | Extras::ROUNDS.when(trigger.on != Occasion::BattleEnd);
        }
        self.moments.any[trigger.timing as usize] |= 1 << trigger.on as u32;
        self.moments.watched[trigger.timing as usize] |=
            u64::from(trigger.of != Group::USER) << trigger.on as u32;
        self.triggers.push(trigger);
    }

    /// Has the battle work a formula out afresh whenever what it reads may have changed.
    pub fn keep_up_with(&mut self, expr: &Expr) {
        self.extras |= Extras::LIVE | Extras::SCALED_STATS;
        let reads_others = expr.has_aggregate()
            || expr.reads(|term| matches!(term, Term::Of(who, _) if *who != Who::User));
        self.extras |= Extras::OBSERVES.when(reads_others);
        self.broadcast |= Extras::OBSERVED.when(reads_others);
        // The round, and who stands, change where nobody's own state does.
        self.broadcast |= Extras::ROUNDS.when(expr.reads(|term| matches!(term, Term::Round)))
            | Extras::SOMEONE_IS_LIVE;
    }

    pub fn recall(&self, rules: &Rules) -> Recall {
        self.triggers
            .iter()
            .map(|trigger| trigger.recall(rules))
            .collect()
    }
}

pub(crate) fn compile(
    keys: Keys,
    holding: Holding,
    at: At,
    rules: &Rules,
    checker: &mut Checker,
) -> Traits {
    let mut traits = Traits {
        resources: resource::compile_all(
            keys.resources,
            holding,
            at.key("resources"),
            rules,
            checker,
        ),
        immune_to: StatusSet::compile(keys.immune_to, at.key("immune_to"), rules, checker),
        starts_with: application::compile_all(
            keys.starts_with,
            at.key("starts_with"),
            rules,
            checker,
        )
        .into(),

        ..Traits::default()
    };
    let bearer = if let Holding::Gear(bearer) = holding {
        bearer
    } else {
        Bearer::Actor
    };
    traits.auras = aura::compile_all(keys.auras, bearer, at.key("auras"), rules, checker);
    modifiers::compile_into(
        &mut traits,
        bearer,
        keys.modifiers,
        at.key("modifiers"),
        rules,
        checker,
    );
    if let Holding::Gear(bearer) | Holding::Shared(bearer) = holding {
        let triggers =
            trigger::compile_all(keys.triggers, bearer, at.key("triggers"), rules, checker);
        triggers
            .into_iter()
            .for_each(|trigger| traits.add_trigger(trigger));
    }
    let is_shared = matches!(holding, Holding::Shared(_));
    traits.extras |= traits
        .modifiers
        .iter()
        .map(Modifier::extras)
        .collect::<Extras>()
        | Extras::IMMUNITY.when(!traits.immune_to.is_empty())
        | Extras::STARTS_WITH.when(!traits.starts_with.is_empty())
        | Extras::SHARES.when(is_shared && !traits.has_only_triggers());
    traits.broadcast |= Extras::GROUND.when(!traits.auras.is_empty())
        | Extras::ROUNDS.when(is_shared && traits.resources.iter().any(|own| own.refresh != 0));
    traits
}

/// Visits every holder but the members of teams, with the id that sets its resources apart, if they are its own.
pub(crate) fn each_holder<'a>(
    pack: &'a Pack,
    visit: &mut dyn FnMut(At, Option<&'a str>, Keys<'a>),
) {
    let at = |section| At::Root.key(section);
    for (id, status) in &pack.statuses {
        visit(at("statuses").key(id), Some(id), Keys::of_status(status));
    }
    for (id, piece) in &pack.equipment {
        visit(at("equipment").key(id), Some(id), keys!(piece));
    }
    for (section, skills) in [("skills", &pack.skills), ("items", &pack.items)] {
        for (id, skill) in skills {
            visit(at(section).key(id), Some(id), Keys::of_skill(skill));
        }
    }
    for (id, ability) in &pack.abilities {
        visit(at("abilities").key(id), None, keys!(ability));
    }
    for (id, actor) in &pack.actors {
        visit(at("actors").key(id), None, Keys::of_actor(actor));
    }
    if let Some(rules) = &pack.rules {
        visit(at("rules"), None, keys!(rules));
        for (symbol, tile) in &rules.tiles {
            visit(
                at("rules").key("tiles").key(symbol),
                None,
                Keys::of_tile(tile),
            );
        }
        for (key, shared) in [("team", &rules.team), ("field", &rules.field)] {
            shared
                .iter()
                .for_each(|own| visit(at("rules").key(key), None, keys!(own)));
        }
    }
    for (id, encounter) in &pack.encounters {
        visit(at("encounters").key(id), None, keys!(encounter));
        for (symbol, tile) in encounter.map.iter().flat_map(|map| &map.tiles) {
            visit(
                at("encounters").key(id).key("map").key("tiles").key(symbol),
                None,
                Keys::of_tile(tile),
            );
        }
        for (index, team) in encounter.teams.iter().enumerate() {
            visit(
                at("encounters").key(id).key("teams").index(index),
                None,
                keys!(team),
            );
        }
    }
}
