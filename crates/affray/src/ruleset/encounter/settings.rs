//! Pack-wide settings and schedules, checked.

use crate::limits;
use crate::pack::{self, At, Has, LostTarget, Rounding, ScheduleKind, Ties};
use crate::ruleset::Rules;
use crate::ruleset::check::{ANY_AMOUNT, ANY_PRIORITY, Checker, SOME_TURNS};
use crate::ruleset::formula::{Expr, Formula, Scope, Surroundings};
use crate::ruleset::recall::Recall;
use crate::ruleset::skill::rolls::{self, NamedRoll};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Arithmetic {
    pub crit_before_defense: bool,
    pub rounds_down: bool,
    pub min_damage: u64,
}

impl Arithmetic {
    pub const CORE: Self = Self {
        crit_before_defense: false,
        rounds_down: false,
        min_damage: 1,
    };
}

pub(crate) struct Settings {
    pub arithmetic: Arithmetic,
    pub schedule: Schedule,
    pub ties: Ties,
    pub history: usize,
    pub is_capture_free: bool,
    pub hit: Option<Expr>,
    pub critical: Option<Expr>,
    pub damage: Option<Expr>,
    pub speed: Option<Formula>,
    pub pick_weight: Option<Formula>,
    pub automatic: Option<Formula>,
    pub pays_first: bool,
    /// As written, since a map may say more of each.
    pub tiles: pack::Map<pack::Tile>,
    pub rolls: Vec<NamedRoll>,
    pub recall: Recall,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            arithmetic: Arithmetic::CORE,
            schedule: Schedule::PLAIN,
            ties: Ties::Id,
            history: 10,
            is_capture_free: true,
            hit: None,
            critical: None,
            damage: None,
            speed: None,
            pick_weight: None,
            automatic: None,
            pays_first: false,
            tiles: pack::Map::new(),
            rolls: Vec::new(),
            recall: Recall::NOTHING,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Schedule {
    Rounds {
        carry_over: bool,
        /// The most turns a round, when there are extra ones.
        max_turns: Option<i64>,
        simultaneous: bool,
    },
    Phases,
    ChargeTime {
        threshold: i64,
        ticks_per_round: u32,
        lost_target: LostTarget,
    },
    Clock {
        think_time: i64,
    },
    Declared(Declared),
}

/// The rules of rounds in which everyone chooses first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Declared {
    pub swap_priority: i32,
    pub item_priority: i32,
    pub lost_target: LostTarget,
    pub follows_swaps: bool,
    pub keeps_choices: bool,
}

impl Schedule {
    /// What becomes of a choice whose target is gone, where choices are ever put off.
    pub fn lost_target(self) -> Option<LostTarget> {
        match self {
            Self::Declared(Declared { lost_target, .. }) | Self::ChargeTime { lost_target, .. } => {
                Some(lost_target)
            }
            _ => None,
        }
    }

    pub const PLAIN: Self = Self::Rounds {
        carry_over: false,
        max_turns: None,
        simultaneous: false,
    };
}

pub(crate) fn compile(written: &pack::Settings, at: At, checker: &mut Checker) -> Settings {
    let usual = Settings::default();
    let min_damage = written
        .min_damage
        .map(|least| checker.within(at.key("min_damage"), least, ANY_AMOUNT));
    let arithmetic = Arithmetic {
        crit_before_defense: written.crit_before_defense.unwrap_or_default(),
        rounds_down: written.rounding == Some(Rounding::Down),
        min_damage: min_damage.unwrap_or(1) as u64,
    };
    let history = (written.history).map(|rounds| {
        checker.within(at.key("history"), rounds, 0..=limits::HISTORY as i32) as usize
    });
    Settings {
        arithmetic,
        schedule: (written.schedule.as_ref()).map_or(usual.schedule, |own| {
            schedule(own, at.key("schedule"), checker)
        }),
        ties: written.schedule.as_ref().map_or(usual.ties, ties),
        tiles: written.tiles.clone(),
        pays_first: written.pay_first.unwrap_or_default(),
        is_capture_free: written.free_capture.unwrap_or(true),
        history: history.unwrap_or(usual.history),
        recall: Recall {
            rounds: history.is_some_and(|rounds| rounds > 0),
            ..Recall::NOTHING
        },
        ..usual
    }
}

/// The pack's own rolls and formulas, once every name that they may read is known.
pub(crate) fn add_formulas(
    written: &pack::Settings,
    at: At,
    rules: &mut Rules,
    checker: &mut Checker,
) {
    let of = |facts| Surroundings {
        facts,
        is_pack_wide: true,
        ..Surroundings::default()
    };
    rules.settings.rolls = checker.in_place(of(Has::SKILL), |checker| {
        rolls::compile([&written.rolls, &written.target_rolls], at, rules, checker)
    });
    rules.settings.hit = checker.in_place(of(Has::SKILL), |checker| {
        Some(checker.odds(written.hit.as_ref()?, at.key("hit"), rules))
    });
    let mut formula = |key, own: &Option<pack::Formula>, facts, scope| {
        checker.in_place(of(facts), |checker| {
            Some(Formula::compile(
                own.as_ref()?,
                scope,
                at.key(key),
                rules,
                checker,
            ))
        })
    };
    let speed = formula("speed", &written.speed, Has::SKILL, Scope::Amount);
    let [pick_weight, automatic] = [
        ("pick_weight", &written.pick_weight),
        ("automatic", &written.automatic),
    ]
    .map(|(key, own)| formula(key, own, Has::NOTHING, Scope::Condition));
    let settings = &mut rules.settings;
    (settings.speed, settings.pick_weight, settings.automatic) = (speed, pick_weight, automatic);
    (rules.settings.critical, rules.settings.damage) =
        checker.in_place(of(Has::SKILL | Has::HIT), |checker| {
            (
                (written.critical.as_ref()).map(|own| checker.odds(own, at.key("critical"), rules)),
                (written.damage.as_ref())
                    .map(|own| Expr::compile(own, Scope::Amount, at.key("damage"), rules, checker)),
            )
        });
}

pub(crate) fn ties(written: &pack::Schedule) -> Ties {
    written.ties.unwrap_or(match written.kind {
        Some(ScheduleKind::Declared) => Ties::Random,
        _ => Ties::Id,
    })
}

pub(crate) fn schedule(written: &pack::Schedule, at: At, checker: &mut Checker) -> Schedule {
    let kind = written.kind.unwrap_or_default();
    let has_extra_turns = written.extra_turns == Some(true);
    let mut only_for = |wanted, name: &str, keys: &[(&str, bool)]| {
        checker.all_need(at, keys, kind == wanted, &format!("`kind = \"{name}\"`"));
    };
    let of_rounds = [
        ("carry_over", written.carry_over == Some(true)),
        ("extra_turns", has_extra_turns),
        ("simultaneous", written.simultaneous == Some(true)),
    ];
    let of_charge_time = [
        ("threshold", written.threshold.is_some()),
        ("ticks_per_round", written.ticks_per_round.is_some()),
    ];
    let of_clock = [("think_time", written.think_time.is_some())];
    let of_declared = [
        ("swap_priority", written.swap_priority.is_some()),
        ("item_priority", written.item_priority.is_some()),
        ("follow_swaps", written.follow_swaps.is_some()),
        ("keep_choices", written.keep_choices.is_some()),
    ];
    only_for(ScheduleKind::Rounds, "rounds", &of_rounds);
    only_for(ScheduleKind::ChargeTime, "charge_time", &of_charge_time);
    only_for(ScheduleKind::Clock, "clock", &of_clock);
    only_for(ScheduleKind::Declared, "declared", &of_declared);
    checker.needs(
        at.key("lost_target"),
        written.lost_target.is_some(),
        matches!(kind, ScheduleKind::Declared | ScheduleKind::ChargeTime),
        "`kind = \"declared\"` or `\"charge_time\"`",
    );
    checker.needs(
        at.key("max_turns"),
        written.max_turns.is_some(),
        has_extra_turns,
        "`extra_turns = true`",
    );
    let mut number = |key, value: Option<i64>, usual, range| {
        checker.within(at.key(key), value.unwrap_or(usual), range)
    };
    match kind {
        ScheduleKind::Rounds => Schedule::Rounds {
            carry_over: written.carry_over.unwrap_or_default(),
            max_turns: has_extra_turns
                .then(|| number("max_turns", written.max_turns, 3, 1..=100).into()),
            simultaneous: written.simultaneous.unwrap_or_default(),
        },
        ScheduleKind::Declared => Schedule::Declared(Declared {
            swap_priority: number("swap_priority", written.swap_priority, 0, ANY_PRIORITY),
            item_priority: number("item_priority", written.item_priority, 0, ANY_PRIORITY),
            lost_target: written.lost_target.unwrap_or_default(),
            follows_swaps: written.follow_swaps.unwrap_or(true),
            keeps_choices: written.keep_choices.unwrap_or_default(),
        }),
        ScheduleKind::Phases => Schedule::Phases,
        ScheduleKind::Clock => Schedule::Clock {
            think_time: number("think_time", written.think_time, 1000, 1..=limits::STAT).into(),
        },
        ScheduleKind::ChargeTime => Schedule::ChargeTime {
            lost_target: written.lost_target.unwrap_or_default(),
            threshold: number("threshold", written.threshold, 100, 1..=limits::STAT).into(),
            ticks_per_round: number(
                "ticks_per_round",
                written.ticks_per_round,
                10,
                1..=*SOME_TURNS.end() / 100,
            ) as u32,
        },
    }
}
