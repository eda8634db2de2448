//! Monsters' instincts, checked. Chances and thresholds are in ten-thousandths.

use crate::limits;
use crate::pack::syntax::table::Shares;
use crate::pack::{self, At, MonsterAi};
use crate::ruleset::check::{ANY_TURNS, Checker};
use crate::ruleset::{Rules, SkillId, SpeciesId};

pub(crate) const CERTAIN: u32 = 10_000;

/// The keys of `monster_ai`.
#[derive(Clone, Copy)]
pub(crate) struct Odds {
    pub ambush: u32,
    pub spell: u32,
    pub flee: Urge,
    pub help: Urge,
    pub cooldown_turns: u32,
    pub patrols: bool,
    pub patrol_step: u32,
    pub patrol_radius: u32,
    pub reinforcements_reward: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Urge {
    pub threshold: u32,
    pub chance: u32,
}

impl Default for Odds {
    fn default() -> Self {
        Self {
            ambush: 5_000,
            spell: 4_000,
            flee: Urge {
                threshold: 2_000,
                chance: 3_000,
            },
            help: Urge {
                threshold: 5_000,
                chance: 2_000,
            },
            cooldown_turns: 0,
            patrols: false,
            patrol_step: 1_000,
            patrol_radius: 5,
            reinforcements_reward: false,
        }
    }
}

/// One monster's instincts. The chance of each that it lacks is 0.
pub(crate) struct Instincts {
    pub odds: Odds,
    pub spells: Vec<SkillId>,
    pub reinforcements: Vec<SpeciesId>,
}

impl Instincts {
    pub fn may_take_turn(&self) -> bool {
        let Odds {
            spell,
            flee,
            help,
            cooldown_turns,
            ..
        } = self.odds;
        spell > 0 || flee.chance > 0 || help.chance > 0 || cooldown_turns > 1
    }
}

/// Lays the written keys over `usual`.
pub(crate) fn odds(written: &MonsterAi, usual: Odds, at: At, checker: &mut Checker) -> Odds {
    let mut fraction = |key, value: Option<f64>, usual| {
        let Some(value) = value else { return usual };
        if value > 1.0 && value <= 100.0 {
            let meant = (value * 100.0).round() / 10_000.0;
            checker.error(at.key(key), || {
                format!("this is a fraction from 0 to 1, not a percent; for {value}% write {meant}")
            });
            return usual;
        }
        (checker.decimal(at.key(key), value, 0.0..=1.0) * f64::from(CERTAIN)).round() as u32
    };
    let odds = Odds {
        ambush: fraction("ambush_chance", written.ambush_chance, usual.ambush),
        spell: fraction("spell_chance", written.spell_chance, usual.spell),
        flee: Urge {
            threshold: fraction(
                "flee_threshold",
                written.flee_threshold,
                usual.flee.threshold,
            ),
            chance: fraction("flee_chance", written.flee_chance, usual.flee.chance),
        },
        help: Urge {
            threshold: fraction(
                "help_threshold",
                written.help_threshold,
                usual.help.threshold,
            ),
            chance: fraction("help_chance", written.help_chance, usual.help.chance),
        },
        patrol_step: fraction(
            "patrol_step_chance",
            written.patrol_step_chance,
            usual.patrol_step,
        ),
        patrols: written.patrol_enabled.unwrap_or(usual.patrols),
        reinforcements_reward: written
            .reinforcements_reward
            .unwrap_or(usual.reinforcements_reward),
        ..usual
    };
    let mut count = |key, value: Option<i64>, usual, range| {
        value.map_or(usual, |value| {
            checker.within(at.key(key), value, range) as u32
        })
    };
    Odds {
        cooldown_turns: count(
            "cooldown_turns",
            written.cooldown_turns,
            usual.cooldown_turns,
            ANY_TURNS,
        ),
        patrol_radius: count(
            "patrol_radius",
            written.patrol_radius,
            usual.patrol_radius,
            0..=limits::DISTANCE,
        ),
        ..odds
    }
}

pub(crate) fn compile(
    written: &pack::Monster,
    at: At,
    rules: &Rules,
    checker: &mut Checker,
) -> Instincts {
    let mut odds = odds(
        &written.laid_over(MonsterAi::new()),
        rules.monster_odds,
        at,
        checker,
    );
    let is_on = |flag: Option<bool>| flag.unwrap_or_default();
    let has_ai = is_on(written.ai_enabled);
    for (chance, is_enabled) in [
        (&mut odds.ambush, is_on(written.enable_ambush)),
        (
            &mut odds.flee.chance,
            has_ai && is_on(written.enable_monster_flee),
        ),
        (
            &mut odds.help.chance,
            has_ai && is_on(written.enable_monster_help),
        ),
        (
            &mut odds.spell,
            has_ai && is_on(written.enable_monster_spells),
        ),
    ] {
        *chance *= u32::from(is_enabled);
    }
    if is_on(written.enable_monster_spells) && written.spells.is_empty() {
        checker.warn(at.key("enable_monster_spells"), || {
            "this monster has no `spells`".into()
        });
    }
    for (key, is_given, flag, is_set) in [
        (
            "spells",
            !written.spells.is_empty(),
            "enable_monster_spells",
            written.enable_monster_spells.is_some(),
        ),
        (
            "reinforcements",
            !written.reinforcements.is_empty(),
            "enable_monster_help",
            written.enable_monster_help.is_some(),
        ),
    ] {
        if is_given && !is_set {
            checker.warn(at.key(key), || {
                format!("these are ignored without `{flag} = true`")
            });
        }
    }
    let flags = [
        written.enable_monster_flee,
        written.enable_monster_help,
        written.enable_monster_spells,
    ];
    if written.ai_enabled.is_none() && flags.into_iter().any(is_on) {
        checker.warn(at, || {
            "without `ai_enabled = true`, its spell, flee and help flags are ignored".into()
        });
    }
    Instincts {
        odds,
        spells: checker.find_all(at.key("spells"), "skill", &written.spells, &rules.skills),
        reinforcements: checker.find_all(
            at.key("reinforcements"),
            "actor",
            &written.reinforcements,
            &rules.actors,
        ),
    }
}
