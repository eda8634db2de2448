//! Actors, checked. A pack's actor and a member that overrides one both become a blueprint.

pub(crate) mod extras;
pub(crate) mod gear;
pub(crate) mod member;
pub(crate) mod skillbook;
pub(crate) mod species;

use std::collections::BTreeMap;
use std::sync::Arc;

use super::ai::monster::{self, Instincts};
use super::ai::movement::{self, Movement};
use super::ai::{self, Ai, targeting};
use super::campaign::progress::{self, Progress};
use super::campaign::rewards::{self, Rewards};
use super::check::{ANY_STAT, Checker};
use super::formula::{Formula, Quantity, Ratio, Scope};
use super::resource::Resource;
use super::skill::damage::Rolls;
use super::skill::trigger::Bearer;
use super::skill::{self, Skill, SkillDefaults};
use super::stats::StatId;
use super::stats::modifiers::Modifier;
use super::traits::{self, Holding, Traits};
use super::{DamageTypeId, ItemIndex, ResourceId, Rules, SkillId, SpeciesId};
use crate::extension::HookTable;
use crate::pack::{At, Pack};
use crate::ruleset::recall::Recall;
use crate::{limits, pack};
use extras::Extras;
use gear::Loadout;
use skillbook::{Skillbook, own_skills};

/// A `resistances` multiplier of 1.
pub(crate) const UNRESISTED: u32 = 10_000;

/// All that stays the same about an actor during a battle.
pub(crate) struct Blueprint {
    pub species: Option<SpeciesId>,
    /// `None` when its keys are the species' own.
    pub customised: Option<Box<Customised>>,
    pub level: i32,
    resting_max_hp: std::sync::OnceLock<i32>,
    /// Its base stats at that level, sorted.
    pub stats: Box<[(StatId, i32)]>,
    /// Its own, and those of its abilities, its equipment and the pack.
    pub traits: Traits,
    /// Its abilities and its equipment.
    pub gear: Box<[Bearer]>,
    pub carries: Box<[(ItemIndex, i32)]>,
    pub gear_score: i64,
    pub types: Box<[String]>,
    /// Their [bits](Rules::type_bit).
    pub type_bits: u64,
    pub multipliers: BTreeMap<DamageTypeId, u32>,
    pub skills: Box<[SkillSlot]>,
    /// Whether the first of them is more than a monster's spell.
    pub has_basic_attack: bool,
    pub ai: Ai,
    pub instincts: Option<Box<Instincts>>,
    pub movement: Movement,
    pub hooks: HookTable,
    /// Those that it has whatever its state.
    pub extras: Extras,
    pub recall: Recall,
    /// Whether any skill that it knows, or item that its AI uses, is not [a whole turn](skill::timing::Timing::is_whole_turn).
    pub has_timed_skills: bool,
    /// Whether one of its skills has a delay.
    pub has_delays: bool,
    pub capture_rate: i32,
    pub interval: Option<Formula>,
    pub rewards: Option<Box<Rewards>>,
    pub progress: Progress,
    pub is_sound: bool,
}

pub(crate) struct Customised {
    /// The member's `actor` and what it overrides, which is all that a save keeps.
    pub spec: pack::Member,
    pub keys: pack::Actor,
}

/// A skill in one of an actor's slots.
#[derive(Clone)]
pub(crate) struct SkillSlot {
    pub skill: Arc<Skill>,
    pub index: usize,
    pub costs: Box<[Cost]>,
    /// Unless it `is_odd`, all that it costs: what it takes from the actor's first resource.
    pub main_cost: i32,
    /// Whether it costs more than that, or has a formula for its cooldown.
    pub is_odd: bool,
    /// Whether it has no cost, cooldown or PP, and so nothing to pay. An item is taken from its stock as it is used.
    pub is_free: bool,
    /// Whether the state of the battle can make it useless, whatever its target.
    pub has_conditions: bool,
    /// Whether it is not free, and all that limits it is its cooldown, its PP and `main_cost`.
    pub is_metered: bool,
}

#[derive(Clone)]
pub(crate) struct Cost {
    pub resource: ResourceId,
    pub amount: Quantity,
}

impl Blueprint {
    /// The slot that gains when `known` is charged.
    pub fn slot_charged_by(&self, known: &SkillSlot) -> usize {
        known
            .skill
            .timing
            .charges
            .and_then(|fed| self.slot_of(fed))
            .unwrap_or(known.index)
    }

    pub fn slot_of(&self, skill: SkillId) -> Option<usize> {
        self.skills.iter().position(|known| known.skill.id == skill)
    }

    /// What makes this blueprint again, from a pack that may have been patched.
    pub fn spec(&self, rules: &Rules) -> pack::Member {
        match &self.customised {
            Some(customised) => customised.spec.clone(),
            None => self
                .species
                .and_then(|species| rules.actors.id(species))
                .unwrap_or_default()
                .into(),
        }
    }

    /// Its effective stats with no status on it, by [`StatId`].
    pub fn at_rest(&self, rules: &Rules) -> Vec<i32> {
        rules
            .stat_rules
            .at_rest(rules.stats.len(), &self.stats, &self.traits.modifiers)
    }

    /// Its maximum HP with no status on it.
    pub fn max_hp(&self, rules: &Rules) -> i32 {
        *(self.resting_max_hp).get_or_init(|| self.at_rest(rules)[StatId::MAX_HP.index()])
    }
}

/// For keys whose faults have been reported where they stand.
fn compile_again(
    species: Option<SpeciesId>,
    written: &pack::Actor,
    pack: &Pack,
    rules: &Rules,
) -> Blueprint {
    let mut problems = pack::Problems::default();
    let checker = &mut Checker::without_warnings(&mut problems);
    compile(species, written, At::Root, pack, rules, checker)
}

pub(super) fn compile(
    species: Option<SpeciesId>,
    written: &pack::Actor,
    at: At,
    pack: &Pack,
    rules: &Rules,
    checker: &mut Checker,
) -> Blueprint {
    let errors = checker.errors();
    let level = checker.within(
        at.key("level"),
        written.level.unwrap_or(1),
        1..=limits::LEVEL,
    );
    let stats = stats(written, level, at, rules, checker);
    let mut traits = traits::compile(
        traits::Keys::of_actor(written),
        Holding::Gear(Bearer::Actor),
        at,
        rules,
        checker,
    );
    let loadout = Loadout::new(written, at, rules, checker);
    traits.extend(&loadout.traits);
    traits
        .modifiers
        .extend(bonuses(written, at, rules, checker));
    let instincts = written.monster.as_ref().map(|own| {
        let mut instincts = monster::compile(own, at.key("monster"), rules, checker);
        let forgets = written.forgets.iter().flatten();
        let forgotten = Vec::from_iter(forgets.filter_map(|id| rules.skills.find(id)));
        instincts.spells = (instincts.spells.iter().copied())
            .filter(|spell| !forgotten.contains(spell))
            .collect();
        Box::new(instincts)
    });
    let (no_ai, no_movement) = (pack::Ai::new(), pack::Movement::new());
    let (written_ai, at_ai) = (written.ai.as_ref().unwrap_or(&no_ai), at.key("ai"));
    let defaults = SkillDefaults {
        range: (written.range.as_ref()).map(|range| skill::range(range, at.key("range"), checker)),
        rolls: Rolls::compile(
            written.damage.as_ref(),
            written.parts.as_deref().unwrap_or_default(),
            written.recoil.as_ref(),
            at,
            rules,
            checker,
        ),
        targeting: (written_ai.targeting.as_ref())
            .map(|own| targeting::compile(own, at_ai.key("targeting"), rules, checker)),
    };
    let (own, unlearned) = own_skills(written, level, at, rules, checker);
    let mut book = Skillbook {
        unlearned,
        ..Skillbook::default()
    };
    let ordinary = own
        .iter()
        .map(|&skill| (skill, None))
        .chain(loadout.skills.iter().copied());
    let spells = instincts
        .iter()
        .flat_map(|own| &own.spells)
        .map(|&spell| (spell, None));
    let [ordinary, spells] = [Vec::from_iter(ordinary), spells.collect()].map(|known| {
        let wield = |(id, piece)| {
            (
                loadout
                    .skill(id, at, pack, rules, checker)
                    .wielded(&defaults, rules),
                piece,
            )
        };
        Vec::from_iter(known.into_iter().map(wield))
    });
    for of_skill in ordinary
        .iter()
        .chain(&spells)
        .filter_map(|(skill, _)| skill.traits.as_ref())
    {
        traits.extend(&Traits {
            resources: of_skill.resources.clone(),
            ..Traits::default()
        });
    }
    settle_at_rest(&mut traits, level, &stats, rules);
    ordinary
        .into_iter()
        .for_each(|(skill, piece)| book.add(skill, piece, &traits.resources, rules));
    book.ordinary = book.skills.len();
    spells
        .into_iter()
        .for_each(|(skill, piece)| book.add(skill, piece, &traits.resources, rules));
    let ai = ai::compile(written_ai, at_ai, &book, rules, checker);
    if let Some(tame) = &written.tame_ai {
        ai::compile(tame, at.key("tame_ai"), &book, rules, checker);
    }
    let movement = movement::compile(
        written.movement.as_ref().unwrap_or(&no_movement),
        at.key("movement"),
        rules,
        checker,
    );
    let carries = checker.item_counts(at.key("carries"), &written.carries, rules);
    let multipliers = multipliers(written, at, rules, checker);
    let slots = book
        .skills
        .iter()
        .chain(ai.rules.iter().map(|rule| &rule.slot));
    let skills = slots.clone().map(|slot| &*slot.skill);
    let has_timed_skills = skills.clone().any(|skill| !skill.timing.is_whole_turn());
    let has_hooks = written.hooks.iter().flatten().next().is_some();
    let extras = traits.extras
        | Extras::RESOURCES.when(traits.resources.len() > 1)
        | Extras::HOOKS.when(has_hooks)
        | Extras::AMBUSH.when(instincts.as_ref().is_some_and(|own| own.odds.ambush > 0))
        | Extras::INSTINCTS.when(instincts.as_ref().is_some_and(|own| own.may_take_turn()))
        | Extras::PLANS
            .when(rules.settings.pays_first || has_timed_skills || !ai.only_uses_skills())
        | Extras::PLANS.when(slots.clone().any(|slot| {
            slot.is_odd
                || slot.skill.timing.has_own_limit
                || slot.skill.traits.is_some()
                || slot.skill.can_target.is_some()
        }));
    let recall = skills
        .clone()
        .map(|skill| skill.recall(rules))
        .collect::<Recall>()
        | ai.recall(skills.clone())
        | movement.recall()
        | traits.recall(rules)
        | checker.recall_so_far(rules)
        | Recall::all_if(has_hooks);
    Blueprint {
        species,
        customised: None,
        resting_max_hp: std::sync::OnceLock::new(),
        interval: written
            .interval
            .as_ref()
            .map(|own| interval(own, at.key("interval"), rules, checker)),
        rewards: written
            .rewards
            .as_ref()
            .map(|own| Box::new(rewards::compile(own, at.key("rewards"), rules, checker))),
        progress: progress::compile(written, at, rules, checker),
        extras,
        recall,
        has_timed_skills,
        has_delays: skills.clone().any(|skill| skill.timing.delay != 0),
        hooks: checker.hooks(
            at.key("hooks"),
            written.hooks.as_deref().unwrap_or_default(),
            &rules.extensions,
        ),
        capture_rate: checker
            .percent(at.key("capture_rate"), written.capture_rate)
            .unwrap_or(0),
        types: checker
            .list(
                at.key("types"),
                written.types.as_deref().unwrap_or_default().iter(),
            )
            .cloned()
            .collect(),
        type_bits: rules.type_bits(written.types.as_deref().unwrap_or_default()),
        level,
        stats,
        traits,
        gear_score: loadout.gear_score,
        gear: loadout.bearers.into(),
        carries,
        multipliers,
        has_basic_attack: book.ordinary > 0,
        skills: book.skills.into(),
        ai,
        instincts,
        movement,
        is_sound: checker.errors() == errors,
    }
}

fn stats(
    written: &pack::Actor,
    level: i32,
    at: At,
    rules: &Rules,
    checker: &mut Checker,
) -> Box<[(StatId, i32)]> {
    let (at_stats, at_growth) = (at.key("stats"), at.key("growth"));
    if !rules.stat_rules.is_derived(StatId::MAX_HP) {
        checker.required(at_stats.key("max_hp"), written.stats.get("max_hp"));
    }
    let mut stats = BTreeMap::new();
    for (name, &value) in checker.list(at_stats, written.stats.iter()) {
        let range = if name == "max_hp" {
            1..=limits::STAT
        } else {
            ANY_STAT
        };
        let value = checker.within(at_stats.key(name), value, range);
        stats.extend(rules.stats.find(name).map(|stat| (stat, value)));
    }
    for (at, is_given) in [
        (at_stats, written.stats.contains_key("level")),
        (at_growth, written.growth.contains_key("level")),
    ] {
        if is_given {
            checker.error(at.key("level"), || {
                "write `level` beside `stats`, as a key of its own".into()
            });
        }
    }
    stats.insert(StatId::LEVEL, level);
    for (name, growth) in checker.list(at_growth, written.growth.iter()) {
        let formula = Formula::compile(growth, Scope::Growth, at_growth.key(name), rules, checker);
        if formula.as_constant().is_some() && growth.0.trim_end().ends_with('%') {
            checker.error(at_growth.key(name), || {
                "growth is no share of the base; write the number that each level adds".into()
            });
        }
        let gained = formula.as_constant().map_or_else(
            || formula.of_stats(&|_| level),
            |each| each * Ratio::from(level - 1),
        );
        let Some(stat) = rules.stats.find(name) else {
            continue;
        };
        let is_own = stats.contains_key(&stat) || !rules.stat_rules.is_derived(stat);
        checker.needs(
            at_growth.key(name),
            true,
            is_own,
            "a base in `stats`, since this stat is otherwise derived",
        );
        let base = stats.entry(stat).or_default();
        *base = stat.bound(i64::from(*base) + gained.floor());
    }
    stats.into_iter().collect()
}

fn bonuses(written: &pack::Actor, at: At, rules: &Rules, checker: &mut Checker) -> Vec<Modifier> {
    let at = at.key("bonuses");
    let bonus = |(name, &amount): (&String, &i64)| {
        let amount = checker.within(at.key(name), amount, ANY_STAT);
        let stat = rules.stats.find(name).filter(|&stat| stat != StatId::LEVEL);
        if stat.is_none() {
            let names = rules.stats.names().filter(|&name| name != "level");
            checker.unknown(at.key(name), "stat", name, names);
        }
        Some(Modifier::adding(stat?, amount))
    };
    written.bonuses.iter().filter_map(bonus).collect()
}

fn interval(written: &pack::Formula, at: At, rules: &Rules, checker: &mut Checker) -> Formula {
    let errors = checker.errors();
    let formula = checker.amount(written, Scope::Condition, None, at, rules);
    // A formula that was refused reads as 0, which is no second fault.
    if let Some(constant) = formula.as_constant().filter(|_| checker.errors() == errors) {
        checker.within(at, constant.round(), 1..=limits::STAT);
    }
    formula
}

fn multipliers(
    written: &pack::Actor,
    at: At,
    rules: &Rules,
    checker: &mut Checker,
) -> BTreeMap<DamageTypeId, u32> {
    let (mut multipliers, at_monster) = (BTreeMap::new(), at.key("monster"));
    let of_monster = written
        .monster
        .as_ref()
        .map(|monster| (at_monster.key("resistances"), &monster.resistances));
    for (at, table) in of_monster
        .into_iter()
        .chain([(at.key("resistances"), &written.resistances)])
    {
        for (id, &value) in checker.list(at, table.iter()) {
            let value = checker.decimal(at.key(id), value, 0.0..=10_000.0);
            if value >= 20.0 {
                checker.warn(at.key(id), || {
                    format!(
                        "this multiplies damage by {value}; for {value}% write {}",
                        value / 100.0
                    )
                });
            }
            match rules.damage_types.find(id) {
                Some(kind) => {
                    multipliers.insert(kind, (value * f64::from(UNRESISTED)).round() as u32);
                }
                None => checker.warn(at.key(id), || {
                    format!(
                        "no damage type is called `{id}`{}",
                        pack::did_you_mean(id, rules.damage_types.ids())
                    )
                }),
            }
        }
    }
    multipliers
}

/// Works out what no battle changes: modifiers that go by level alone, and the pools that it starts with.
fn settle_at_rest(traits: &mut Traits, level: i32, stats: &[(StatId, i32)], rules: &Rules) {
    let by_level = traits.live.extract_if(.., |live| live.is_by_level);
    let resolved = by_level.filter_map(|live| live.resolve(|formula| formula.of_stats(&|_| level)));
    traits.modifiers.extend(resolved);
    let has_formula = |own: &Resource| {
        own.max_formula.is_some() || own.written_start.iter().any(|start| !start.is_fixed())
    };
    if !traits.resources.iter().any(has_formula) {
        return;
    }
    let resting = rules
        .stat_rules
        .at_rest(rules.stats.len(), stats, &traits.modifiers);
    for resource in &mut traits.resources {
        (resource.max, resource.start) = resource.bounds(|formula| {
            formula
                .of_stats(&|stat: StatId| resting[stat.index()])
                .round()
        });
        traits.extras |= Extras::MAXIMA.when(resource.max_formula.is_some());
    }
}
