//! Everything about a battle that playing it does not change. Its clones share this.

use std::ops::Index;
use std::sync::Arc;

use super::state::{ActorId, Holder, Site, TeamId, Via};
use crate::pack;
use crate::ruleset::actor::extras::Extras;
use crate::ruleset::actor::{Blueprint, SkillSlot, UNRESISTED};
use crate::ruleset::encounter::settings::{Declared, Schedule};
use crate::ruleset::encounter::{Encounter, Team};
use crate::ruleset::recall::Recall;
use crate::ruleset::skill::damage_type::DamageType;
use crate::ruleset::skill::item::item_in;
use crate::ruleset::space::ground::Ground;
use crate::ruleset::stats::StatId;
use crate::ruleset::stats::derived::base_of;
use crate::ruleset::stats::modifiers::Modifier;
use crate::ruleset::traits::{Moments, Traits};
use crate::ruleset::{Handle, Rules, Ruleset, SkillId, StatusId};

#[derive(Clone)]
pub(crate) struct BattleDefinition {
    pub id: String,
    pub ruleset: Ruleset,
    pub encounter: Arc<Encounter>,
    pub actors: Vec<ActorDefinition>,
    /// Everyone, in the byte order of their ids.
    pub by_id: Vec<ActorId>,
    /// A bit for each point at which anyone has a hook.
    pub hooked_points: u128,
    pub recall: Recall,
    /// Whether each round's order is worked out afresh. Otherwise it is kept until an initiative changes.
    pub reorders: bool,
    /// Whether its schedule is any other than one turn each by initiative.
    pub has_schedule: bool,
    pub has_positions: bool,
    /// Whether a team is secret, so that the battle must note what is shown.
    pub has_secrets: bool,
    /// The team that a campaign's party has taken over.
    pub party: Option<TeamId>,
    /// Whether it keeps its swaps and captures, for a campaign that does not listen to it.
    pub logs_roster_changes: bool,
    /// Whether a team or the field holds anything of its own.
    pub has_shared_traits: bool,
    /// Those of their triggers.
    pub shared_moments: Moments,
    /// Those of the triggers that an actor here has or may come to have, by itself, a status or a skill.
    pub actor_moments: Moments,
    /// Both together.
    pub moments: Moments,
    /// The statuses that come of standing somewhere, as far as any tile or aura here may give them.
    pub zoned: Vec<StatusId>,
}

/// One individual.
#[derive(Clone)]
pub(crate) struct ActorDefinition {
    pub id: Arc<str>,
    pub name: Arc<str>,
    pub blueprint: Arc<Blueprint>,
    /// The one that it came in, while it has another form.
    pub original: Option<Arc<Blueprint>>,
    /// The team that it entered the battle for.
    pub first_team: TeamId,
    /// From 1, among those who did.
    pub position: u16,
    /// By [`StatId`], with its lasting modifiers and no status.
    pub resting_stats: Arc<[i32]>,
    /// Those of its equipment, and the encounter's scaling.
    pub lasting: Arc<[Modifier]>,
    /// By damage type.
    pub affinities: Arc<[Affinity]>,
    /// Those that it has whatever its state.
    pub extras: Extras,
    pub threat: i32,
}

/// What a target takes of a hit when nothing resists it.
pub(crate) const WHOLE_SHARE: u64 = 100 * 100 * UNRESISTED as u64;

/// How one damage type fares against an actor.
pub(crate) struct Affinity {
    chart_percent: i32,
    /// From its `resistances`.
    multiplier: u32,
    /// The share at the actor's base resistance.
    pub usual_share: u64,
}

impl Affinity {
    fn new(chart_percent: i32, multiplier: u32, base_resistance: i32) -> Self {
        let mut affinity = Self {
            chart_percent,
            multiplier,
            usual_share: 0,
        };
        affinity.usual_share = affinity.share(base_resistance);
        affinity
    }

    /// What is left of a hit, out of [`WHOLE_SHARE`].
    #[inline]
    pub fn share(&self, resistance: i32) -> u64 {
        self.share_by(self.chart_percent, resistance)
    }

    #[inline]
    pub fn share_by(&self, chart_percent: i32, resistance: i32) -> u64 {
        ((100 - resistance).max(0) as u64 * chart_percent as u64)
            .saturating_mul(self.multiplier.into())
    }
}

impl ActorDefinition {
    pub fn new(
        id: &str,
        blueprint: &Arc<Blueprint>,
        team: TeamId,
        definition: &BattleDefinition,
    ) -> Self {
        let rules = definition.rules();
        let scaling = definition
            .encounter
            .scaling
            .iter()
            .filter(|scaling| scaling.party != team.index());
        let lasting: Arc<[Modifier]> = blueprint
            .traits
            .modifiers
            .iter()
            .chain(scaling.flat_map(|scaling| &scaling.modifiers))
            .copied()
            .collect();
        let resting = rules
            .stat_rules
            .at_rest(rules.stats.len(), &blueprint.stats, &lasting);
        let affinity = |(index, kind): (usize, &DamageType)| {
            let multiplier = blueprint
                .multipliers
                .get(&Handle::from_index(index))
                .copied()
                .unwrap_or(UNRESISTED);
            Affinity::new(
                kind.chart_percent(&blueprint.types),
                multiplier,
                resting[kind.resistance.index()],
            )
        };
        let base = |stat: StatId| match base_of(&blueprint.stats, stat) {
            None if rules.stat_rules.is_derived(stat) => resting[stat.index()],
            own => own.unwrap_or(0),
        };
        let kinds = &rules.damage_types.items;
        let affinities: Arc<[Affinity]> = kinds.iter().enumerate().map(affinity).collect();
        let is_neutral = |own: &Affinity| own.usual_share == WHOLE_SHARE;
        let may_resist = !affinities.iter().all(is_neutral)
            || kinds.iter().any(|kind| kind.resistance.is_built_in());
        Self {
            extras: blueprint.extras
                | lasting.iter().map(Modifier::extras).collect()
                | Extras::RESISTANCE.when(may_resist)
                | Extras::HOOKS.when(!definition.encounter.hooks.is_empty()),
            id: id.into(),
            name: written(blueprint, &definition.ruleset)
                .name
                .as_deref()
                .unwrap_or(id)
                .into(),
            blueprint: Arc::clone(blueprint),
            original: None,
            first_team: team,
            position: 0,
            affinities,
            threat: base(StatId::ATK) + base(StatId::MATK),
            resting_stats: resting.into(),
            lasting,
        }
    }

    /// For one who has left its `original` form. A form with no name goes by its own id.
    pub fn transformed(self, original: Option<Arc<Blueprint>>, ruleset: &Ruleset) -> Self {
        let is_unnamed = original.is_some() && written(&self.blueprint, ruleset).name.is_none();
        let form = (self.blueprint.species.filter(|_| is_unnamed))
            .and_then(|species| ruleset.rules().actors.id(species));
        Self {
            name: form.map_or(self.name, Arc::from),
            original,
            ..self
        }
    }

    /// Its id without a number.
    pub fn stem(&self) -> &str {
        self.id.split('#').next().unwrap_or_default()
    }

    /// The number in its id.
    pub fn number(&self) -> Option<usize> {
        self.id.split_once('#')?.1.parse().ok()
    }

    /// One of several: `slime#2`, called "Slime 2".
    pub fn numbered(&self, number: usize) -> Self {
        Self {
            id: format!("{}#{number}", self.id).into(),
            name: format!("{} {number}", self.name).into(),
            ..self.clone()
        }
    }
}

/// The keys that a blueprint was compiled from.
pub(crate) fn written<'a>(blueprint: &'a Blueprint, ruleset: &'a Ruleset) -> &'a pack::Actor {
    let species = || {
        ruleset
            .pack()
            .actors
            .get(ruleset.rules().actors.id(blueprint.species?)?)
    };
    (blueprint
        .customised
        .as_ref()
        .map(|own| &own.keys)
        .or_else(species))
    .expect("a blueprint has keys or a species")
}

impl BattleDefinition {
    /// One with nobody in it yet.
    pub fn new(ruleset: &Ruleset, id: &str, encounter: Arc<Encounter>) -> Self {
        let statuses = ruleset
            .rules()
            .statuses
            .items
            .iter()
            .map(|status| &status.traits);
        let shared = encounter
            .teams
            .iter()
            .map(|team| &team.traits)
            .chain([&encounter.traits]);
        let has_shared_traits = shared.clone().any(|traits| traits.extras != Extras::NONE);
        let shared_moments = shared
            .clone()
            .fold(Moments::default(), |all, own| all.with(own.moments));
        let (rules, of_statuses) = (ruleset.rules(), statuses.clone());
        let skills = rules
            .skills
            .items
            .iter()
            .chain(rules.items.items.iter().map(|item| &item.skill));
        let actor_moments = of_statuses
            .chain(skills.filter_map(|skill| skill.traits.as_deref()))
            .fold(Moments::default(), |all, own| all.with(own.moments));
        let auras = statuses.chain(shared).flat_map(|traits| &traits.auras);
        let kinds = encounter.ground.tile_kinds().iter();
        let zoned = auras
            .map(|aura| &aura.status)
            .chain(kinds.flat_map(|kind| &kind.statuses));
        Self {
            zoned: zoned.copied().collect(),
            has_shared_traits,
            shared_moments,
            actor_moments,
            moments: actor_moments.with(shared_moments),
            id: id.to_owned(),
            ruleset: ruleset.clone(),
            actors: Vec::new(),
            by_id: Vec::new(),
            hooked_points: encounter.hooks.points(),
            logs_roster_changes: false,
            recall: ruleset.rules().recall
                | encounter.recall
                | Recall::all_if(!encounter.hooks.is_empty()),
            reorders: encounter.schedule != Schedule::PLAIN
                || encounter.ties == crate::pack::Ties::Random
                || ruleset.rules().settings.speed.is_some(),
            has_schedule: encounter.schedule != Schedule::PLAIN,
            has_secrets: encounter.teams.iter().any(|team| team.is_secret),
            party: None,
            has_positions: !matches!(encounter.ground, Ground::Nowhere),
            encounter,
        }
    }

    /// The rules of its rounds, if everyone chooses first.
    #[inline(always)]
    pub fn declared(&self) -> Option<&Declared> {
        match &self.encounter.schedule {
            Schedule::Declared(rules) => Some(rules),
            _ => None,
        }
    }

    /// What each actor has for being in this battle.
    pub fn common_extras(&self) -> Extras {
        let holders = self
            .encounter
            .teams
            .iter()
            .map(|team| &team.traits)
            .chain([&self.encounter.traits]);
        let kinds = self.encounter.ground.tile_kinds().iter();
        let of_tiles = kinds.map(|kind| {
            kind.traits.broadcast | kind.traits.extras | Extras::GROUND.when(kind.is_telling())
        });
        holders.map(|traits| traits.broadcast).chain(of_tiles).collect::<Extras>()
 | Extras::GROUND.when(self.recall.facing && self.has_positions)
            | Extras::PLANS.when(self.has_positions || self.has_schedule || self.recall != Recall::NOTHING)
            // A battle with hooks remembers its rounds.
            | Extras::ROUNDS.when(self.encounter.has_objectives || self.has_schedule || self.recall.rounds)
    }

    /// The id of the pack's actor that one in the battle is based on, or else its own id without a number.
    pub fn species(&self, actor: ActorId) -> &str {
        let entry = &self[actor];
        entry
            .blueprint
            .species
            .and_then(|species| self.rules().actors.id(species))
            .unwrap_or_else(|| entry.stem())
    }

    pub fn find_team(&self, id: &str) -> Option<TeamId> {
        self.teams().find(|&team| self.team(team).id == id)
    }

    #[inline]
    pub fn rules(&self) -> &Rules {
        self.ruleset.rules()
    }

    #[inline]
    pub fn team(&self, team: TeamId) -> &Team {
        &self.encounter.teams[team.index()]
    }

    pub fn teams(&self) -> impl Iterator<Item = TeamId> + use<> {
        (0..self.encounter.teams.len() as u16).map(TeamId)
    }

    /// Each team, and then the field.
    pub fn shared_holders(&self) -> impl Iterator<Item = Holder> + use<> {
        self.teams().map(Holder::Team).chain([Holder::Field])
    }

    #[inline(always)]
    pub fn traits_at(&self, Site { holder, via }: Site) -> Option<&Traits> {
        Some(match (via, holder) {
            (Via::Itself, Holder::Actor(actor)) => &self[actor].blueprint.traits,
            (Via::Itself, Holder::Team(team)) => &self.team(team).traits,
            (Via::Itself, Holder::Field) => &self.encounter.traits,
            (Via::Status(status, _), _) => &self.rules().statuses[status].traits,
            (Via::Skill(skill), _) => self.rules().skill(skill)?.traits.as_deref()?,
        })
    }

    /// One of an actor's skills, or an item.
    #[inline]
    pub fn skill_slot(&self, actor: ActorId, slot: usize) -> &SkillSlot {
        match item_in(slot) {
            Some(item) => &self.rules().items[item],
            None => &self[actor].blueprint.skills[slot],
        }
    }

    /// Where an actor has a skill or an item, if it does.
    pub fn slot_of(&self, actor: ActorId, skill: SkillId) -> Option<&SkillSlot> {
        let (rules, blueprint) = (self.rules(), &self[actor].blueprint);
        match rules.item_of(skill) {
            Some(item) => Some(&rules.items[item]),
            None => blueprint.slot_of(skill).map(|slot| &blueprint.skills[slot]),
        }
    }

    /// Where `id` is in [`Self::by_id`], or where it would go.
    pub fn rank_of(&self, id: &str) -> Result<usize, usize> {
        self.by_id
            .binary_search_by(|&actor| (*self[actor].id).cmp(id))
    }

    /// The actor with this id, and all that are numbered after it, by id.
    pub fn called<'a>(&'a self, id: &'a str) -> impl Iterator<Item = ActorId> {
        // Whatever begins with the id follows it, in one run.
        let (Ok(first) | Err(first)) = self.rank_of(id);
        let rests = self.by_id[first..]
            .iter()
            .map_while(move |&actor| Some((actor, self[actor].id.strip_prefix(id)?)));
        rests
            .take_while(|(_, rest)| rest.bytes().next().is_none_or(|next| next <= b'#'))
            .filter_map(|(actor, rest)| (rest.is_empty() || rest.starts_with('#')).then_some(actor))
    }

    pub fn find(&self, id: &str) -> Option<ActorId> {
        self.rank_of(id).ok().map(|rank| self.by_id[rank])
    }
}

impl Index<ActorId> for BattleDefinition {
    type Output = ActorDefinition;

    #[inline]
    fn index(&self, actor: ActorId) -> &ActorDefinition {
        &self.actors[actor.index()]
    }
}
