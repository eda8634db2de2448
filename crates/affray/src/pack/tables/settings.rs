//! Settings for a whole pack, and schedules.

use super::traits::with_trait_keys;
use crate::pack::syntax::table::{table, words};
use crate::pack::{Formula, Map, Tile, Traits};

with_trait_keys! {
    /// The `[rules]` table: how every battle of the pack is run. Every actor has its modifiers, triggers and resources.
    pub struct Settings {
        /// The chance that an evadable skill hits, or a test that says whether it does.
        /// Default: `skill.accuracy + user.acc - target.eva`.
        hit: Option<Formula>,
        /// The same for a skill's critical hit. Default: `hit.crit_chance + user.crit`.
        critical: Option<Formula>,
        /// The damage of each hit that has no `amount`. Default: `hit.attack + hit.power - hit.defense`.
        damage: Option<Formula>,
        /// Who goes first in a round or a phase, or among `declared` choices of one priority. It may roll dice. Default: `initiative`.
        speed: Option<Formula>,
        /// The weight of each `target` in a skill's `picks`. Default: 1.
        pick_weight: Option<Formula>,
        /// While this holds of an actor, it is not asked, and follows its own `ai`. Default: never.
        automatic: Option<Formula>,
        /// Whether a skill's cost is paid before its effects, and not after them. Default: false.
        pay_first: Option<bool>,
        /// Numbers that are rolled once for each use of a skill that reads them, as `roll.NAME`.
        rolls: Map<Formula>,
        /// The same, but rolled afresh for each target.
        target_rolls: Map<Formula>,
        /// Skills that every actor knows, after its own.
        skills: Vec<String>,
        /// Abilities that every actor has.
        abilities: Vec<String>,
        /// What every team holds.
        team: Option<Traits>,
        /// What the field of every battle holds.
        field: Option<Traits>,
        /// Kinds of tile that every map may draw, and that effects can lay.
        tiles: Map<Tile>,
        /// Whether a critical hit multiplies the attack before defense is taken off. Default: false.
        crit_before_defense: Option<bool>,
        /// How damage becomes a whole number. Default: `nearest`.
        rounding: Option<Rounding>,
        /// The least that a hit deals to a target who is not immune. Default: 1.
        min_damage: Option<i64>,
        /// Whether anyone may try a capture with no item or skill for it. Default: true.
        free_capture: Option<bool>,
        /// The schedule of every encounter that has none of its own.
        schedule: Option<Schedule>,
        /// How many finished rounds are remembered. Default: 10 when a condition or an extension
        /// could read them, and otherwise none.
        history: Option<i64>,
        /// Hooks that the game registered, which watch every battle.
        hooks: Vec<String>,
    }
}

table! {
    /// Who acts when.
    pub struct Schedule {
        /// Default: `rounds`.
        kind: Option<ScheduleKind>,
        /// Who goes first of equals. Default: `random` in `declared` rounds, and otherwise `id`.
        ties: Option<Ties>,
        /// For `rounds`: whether initiative adds up from round to round. Default: false.
        carry_over: Option<bool>,
        /// For `rounds`: whether an actor several times as fast as the slowest acts that often.
        /// Default: false.
        extra_turns: Option<bool>,
        /// With `extra_turns`, the most turns that one actor gets in a round. Default: 3.
        max_turns: Option<i64>,
        /// For `rounds`: whether turns of equal initiative are settled together, so that two actors
        /// can down each other. Default: false.
        simultaneous: Option<bool>,
        /// For `charge_time`: the gauge at which an actor acts. Default: 100.
        threshold: Option<i64>,
        /// For `charge_time`: how many ticks count as a round. Default: 10.
        ticks_per_round: Option<i64>,
        /// For `clock`: the milliseconds that the AI takes over each turn of an actor with no `interval`.
        /// Default: 1000.
        think_time: Option<i64>,
        /// For `declared`: the priority of a swap. Default: 0.
        swap_priority: Option<i64>,
        /// For `declared`: that of a capture, and of each item that has no `priority`. Default: 0.
        item_priority: Option<i64>,
        /// For `declared`, and a `cast_time`: whom a skill goes to when its target has fallen or is no longer valid. Default: `random`.
        lost_target: Option<LostTarget>,
        /// For `declared`: whether a skill goes to whoever was swapped in for its target. If not, the target is lost.
        /// Default: true.
        follow_swaps: Option<bool>,
        /// For `declared`: whether an actor who loses its turn, as to a stun, still has its choice in the next round.
        /// Default: false.
        keep_choices: Option<bool>,
    }
}

words! {
    /// The kinds of schedule.
    #[derive(Default)]
    pub enum ScheduleKind {
        /// Everyone acts once a round, by initiative.
        #[default]
        Rounds,
        /// Each team in turn acts with all its actors; a player picks their order.
        Phases,
        /// Each tick adds an actor's initiative to its gauge, and a full gauge buys a turn.
        ChargeTime,
        /// In real time: an actor acts when its `interval` has passed or, with none, when its player likes.
        Clock,
        /// Everyone chooses as a round starts, and then all is carried out by priority and speed.
        Declared,
    }
}

words! {
    /// How turns that would come at the same moment are ordered.
    pub enum Ties {
        /// By the actors' ids.
        Id,
        /// By a draw in each round.
        Random,
    }
}

words! {
    /// What becomes of a chosen skill whose target is gone.
    #[derive(Default)]
    pub enum LostTarget {
        /// It goes to any valid target on the same team.
        #[default]
        Random,
        /// It goes to the first of those, as they are listed.
        First,
        /// It is not used, and costs nothing.
        Fail,
    }
}

words! {
    /// How a fraction of damage is treated.
    #[derive(Default)]
    pub enum Rounding {
        /// To the nearest whole number, halves up.
        #[default]
        Nearest,
        /// It is dropped.
        Down,
    }
}
