//! The stored shape of a battle. Whatever can be worked out from the rest is left out.

use serde::{Deserialize, Serialize};

use crate::battle::dice::{SavedDice, SavedSeed};
use crate::battle::setup::numbers::SavedNumbers;
use crate::battle::setup::vitals::{HeldStatus, Vitals};
use crate::battle::state::{Place, RoundStage, Stage};
use crate::pack::{self, Embedded, Map, Point};
use crate::save::stored;

stored! {
    struct SavedBattle {
        id: String,
        /// With nobody in it, and with its schedule and scaling fixed.
        encounter: Embedded<pack::Encounter>,
        /// Whether it has positions but neither a map nor bounds, which a pack says only by placing its members.
        is_open_plane: bool,
        seed: SavedSeed,
        play: SavedPlay,
    }

    /// What the state hash covers.
    struct SavedPlay {
        dice: Option<SavedDice>,
        cast: Vec<SavedActorDefinition>,
        state: SavedState,
    }

    struct SavedActorDefinition {
        id: String,
        first_team: String,
        /// What it came as, while it has another form.
        original: Option<Embedded<pack::Member>>,
        member: Embedded<pack::Member>,
    }

    struct SavedState {
        round: u32,
        turns: u64,
        phase: SavedPhase,
        turn: SavedTurn,
        order: SavedOrder,
        is_unsettled: bool,
        /// In the order of `cast`. A past round lacks those who joined later.
        actors: Vec<SavedFighter>,
        /// By team, then by item.
        stock: Map<Map<u32>>,
        teams: Map<SavedHolder>,
        field: SavedHolder,
        variables: Map<i64>,
        deeds: Vec<SavedActionRecord>,
        arrivals: Vec<SavedArrival>,
        verdict: Option<SavedEnd>,
        /// Where effects have laid each kind of tile, by its character.
        tiles: Map<Vec<Point>>,
        /// By actor.
        choices: Map<Vec<SavedChosen>>,
        /// In the order that it came to be known.
        shown: Vec<SavedShown>,
        history: Vec<SavedState>,
    }

    struct SavedShown {
        actor: String,
        sign: SavedSign,
        is_at_start: bool,
    }

    /// A team, or the field.
    struct SavedHolder {
        statuses: Vec<HeldStatus>,
        numbers: SavedNumbers,
    }

    struct SavedEnd {
        winner: Option<String>,
    }

    struct SavedTurn {
        stage: Stage,
        steps: u16,
        paces: u16,
        extra_actions: u16,
        time_spent: i64,
        moved: [i32; 2],
        delay: i64,
        marks: SavedMarks,
    }

    struct SavedOrder {
        seats: Vec<SavedTurnEntry>,
        next: usize,
        is_stale: bool,
        is_in_group: bool,
        turn_cost: i64,
        ticks_left: u32,
        now: i64,
        called: Option<String>,
        stage: RoundStage,
        extra_turns: Vec<String>,
        /// How many effects have given in this round.
        granted: u32,
    }

    struct SavedTurnEntry {
        actor: String,
        phase: u16,
        class: i8,
        is_extra: bool,
        rank: u16,
        initiative: i64,
    }

    struct SavedFighter {
        id: String,
        team: String,
        place: Place,
        vitals: Vitals,
        turns: u32,
        /// Whether it came in this round, and so first acts in the next.
        is_new: bool,
        skills: Map<SavedSlot>,
        /// Only those that a hook has set.
        stats: Map<i32>,
        at: Point,
        facing: Option<pack::Facing>,
        /// Only when it has changed places in its line.
        line: Option<u16>,
        bank: i64,
        marks: SavedMarks,
        is_vacancy: bool,
        is_leaving: bool,
        is_interrupted: bool,
        is_worthless: bool,
        arrived_for: Option<String>,
        captured_by: Option<String>,
        acted_on_turn: u32,
        numbers: SavedNumbers,
        is_spared: bool,
        /// With how many times in a row.
        last_skill: Option<(SavedSkill, u32)>,
        nudge: i64,
        /// Only when it would come out otherwise now.
        threat: Option<SavedThreat>,
        variables: Map<i64>,
    }

    /// A skill that is not as it starts.
    struct SavedSlot {
        /// In its owner's turns.
        ready_in: u32,
        uses: u16,
        charge: i64,
        is_disabled: bool,
    }

    struct SavedMarks {
        targeted: Vec<String>,
        attacked: Vec<String>,
    }

    struct SavedThreat {
        damage: f64,
        /// `None` when it is unlimited.
        reach: Option<f64>,
        resistance: f64,
    }

    struct SavedSkill {
        id: String,
        is_item: bool,
    }

    struct SavedActionRecord {
        actor: String,
        skill: SavedSkill,
        targets: Vec<String>,
    }

    struct SavedArrival {
        member: Embedded<pack::Member>,
        team: String,
        is_benched: bool,
        yields_reward: bool,
        form_of: Option<String>,
        cause: SavedCause,
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum SavedPhase {
    #[default]
    BetweenTurns,
    Turn(String),
    Replacing(String),
    Choosing(String),
    Declaring(String),
    Over(SavedEnd),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum SavedChosen {
    Skill(SavedSkill),
    Target(String),
    Move(Point),
    Swap(String),
    Capture(String, i32),
    Flee,
    CallForHelp,
    Wait,
    Roam,
    Pass,
}

/// A trigger's holds its owner and then what it is written on.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum SavedCause {
    #[default]
    Rules,
    Host,
    Hook,
    Skill(SavedSkill),
    Item(SavedSkill),
    Knockback(SavedSkill),
    Status(String),
    ActorTrigger(String),
    StatusTrigger(String, String),
    EquipmentTrigger(String, String),
    AbilityTrigger(String, String),
    SkillTrigger(String, SavedSkill),
    TeamTrigger(String),
    FieldTrigger(String),
    RulesTrigger(String),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum SavedSign {
    #[default]
    Entered,
    Seen,
    Skill(SavedSkill),
    Equipment(String),
    Ability(String),
    OwnTriggers,
    TeamTriggers,
}
