//! What can be asked. The comments here describe the protocol in its schema.

use std::fmt;
use std::num::NonZeroUsize;

use affray::ai::{AiPlayer, AiPlayers};
use affray::campaign::CampaignCommand;
use affray::internal::{Position, Weight, decode_tagged, weighs_at_most};
use affray::{EncounterRef, Seat, limits};
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use crate::fault::{Fault, Result};
use crate::packs::PackSource;

/// Bytes in one request: room for the largest save, as a JSON string.
pub const REQUEST_BYTES: usize = 2 * limits::SAVE_BYTES;

/// One request: `op` is its name, and its fields stand beside that. An `id` of any kind comes back in the reply.
///
/// With a `seat`, it is answered as that team's player may be, or for `null` a spectator.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(tag = "op"))]
pub(crate) enum Request {
    /// Gives the versions and the built-in packs.
    Hello {},
    /// Checks a pack, and makes it the one that games start from. A game that is on keeps its own.
    LoadPack(PackSource),
    /// Gives what `load_pack` gave.
    PackInfo {},
    /// Gives the whole pack, as JSON.
    Pack {},
    /// Starts a battle, in the place of whatever is being played.
    Start {
        /// One of the pack's by id, or one put together now.
        encounter: EncounterRef,
        /// The seed of its dice.
        seed: u64,
        /// The host's own id for the battle.
        battle_id: Option<String>,
        /// Whether each step also gives its `changes`, to animate it by. Default: false.
        #[serde(default)]
        changes: bool,
    },
    /// Starts a campaign with the pack's party, in the place of whatever is being played.
    StartCampaign {
        /// The seed of its dice.
        seed: u64,
    },
    /// Gives how things stand. It holds no dice.
    View {},
    /// Gives members of a campaign's party, for a roster that is too large to come with every step.
    Members {
        /// Only these, in this order; one who is not in the party is left out. Default: all, in the order they joined.
        ids: Option<Vec<String>>,
        /// How many to skip. Default: 0.
        #[serde(default)]
        from: usize,
        /// The most to give. Default: all.
        count: Option<usize>,
    },
    /// Gives what an actor may do, and why not the rest; `null` when it has no menu, as once the battle has ended.
    LegalActions {
        /// Default: the awaited one. Its menu lists the `others` who have one. Between a campaign's battles, name a member.
        actor: Option<String>,
    },
    /// Gives what a member could do between battles besides using skills and items, each as a command.
    PartyActions {
        /// The member.
        actor: String,
    },
    /// Gives the entries that a campaign has defined at run time.
    Definitions {},
    /// Answers with the error that `command` would get, or with `null`.
    Check {
        /// A battle's command, or in a campaign a party's too.
        #[cfg_attr(test, schemars(with = "affray::campaign::CampaignCommand"))]
        command: Value,
    },
    /// Gives the odds of a legal command, target by target.
    Forecast {
        /// A battle's command.
        #[cfg_attr(test, schemars(with = "affray::Command"))]
        command: Value,
    },
    /// Gives the ground that each of some skills or items reaches, walls counted.
    Reach {
        /// Up to 8 `use_skill` or `use_item`, which need not be legal now, or name a target.
        #[cfg_attr(test, schemars(with = "Vec<affray::Command>"))]
        commands: Vec<Value>,
        /// Where their user would stand. Default: where it does.
        from: Option<affray::pack::Point>,
        /// After which step. Default: the latest.
        step: Option<usize>,
    },
    /// Gives what the awaited actor's AI would do, and why.
    Explain {},
    /// Gives the turns after the open one.
    ComingTurns {
        /// How many.
        count: usize,
    },
    /// Carries out one command.
    Command {
        /// A battle's command, or in a campaign a party's too.
        #[cfg_attr(test, schemars(with = "affray::campaign::CampaignCommand"))]
        command: Value,
        /// Whether each step also gives its `changes`, to animate it by. Default: false.
        #[serde(default)]
        changes: bool,
    },
    /// Has the AI answer all that one team is being asked now, as when its player's time is up. It takes no step if nothing is.
    AnswerFor {
        /// The team's id.
        team: String,
        /// Whether each step also gives its `changes`, to animate it by. Default: false.
        #[serde(default)]
        changes: bool,
    },
    /// Lets the actors' own AI decide.
    Ai {
        /// For how long. Default: `decision`.
        #[serde(default)]
        until: Until,
        /// The most steps to take, for a front end that must stay responsive. Default and limit: 10,000.
        most: Option<NonZeroUsize>,
        /// Who plays each team. Default: `rules`.
        #[serde(default)]
        ai: AiPlayers,
        /// Whether each step also gives its `changes`, to animate it by. Default: false.
        #[serde(default)]
        changes: bool,
    },
    /// Gives the command that an AI would give now, and changes nothing.
    Choose {
        /// Which AI.
        ai: AiPlayer,
    },
    /// Takes the last command back, dice included.
    Undo {
        /// Whether to go back to the last decision of a team with `control = "player"`. Default: false.
        #[serde(default)]
        to_player: bool,
        /// In place of that, the step to go back to, however long ago it was.
        to_step: Option<usize>,
    },
    /// Gives the steps so far.
    Log {
        /// The first one wanted; step 0 is the start. Default: 0.
        #[serde(default)]
        from: usize,
        /// Whether each step also gives its `changes`, to animate it by. Default: false.
        #[serde(default)]
        changes: bool,
    },
    /// Gives the game as it stood after an earlier step, and changes nothing.
    Review {
        /// Which; step 0 is the start.
        step: usize,
    },
    /// Gives a digest of the state, which two machines in step have in common.
    Hash {},
    /// Gives the text of a save. It holds the dice, so keep it from players.
    Save {
        /// Of what. Default: `game`.
        #[serde(default)]
        what: SaveSubject,
    },
    /// Goes on from the text of any save. A replay brings its own pack, and is played to its end.
    Load {
        /// The text.
        save: String,
    },
    /// Opens a replay whole. One that plays as it was recorded is loaded. Any other can only be looked at, with `log`,
    /// `view`, `review` and `pack`, and from its `divergence` on it is shown from its recorded events.
    Watch {
        /// The text of the replay.
        save: String,
    },
    /// Gives a replay's start and commands to the session's pack, which may have changed since, and stops before the
    /// first command that is now refused.
    Rerun {
        /// The text of the replay.
        save: String,
    },
    /// Puts each patrol of a region at its origin.
    StartPatrols {
        /// The region's id.
        region: String,
        /// The seed of their dice.
        seed: u64,
    },
    /// Gives each patrol its chance of a step.
    TickPatrols {
        /// The party's column and row.
        party: [usize; 2],
    },
    /// Takes a patrol off the map.
    RemovePatrol {
        /// Its id.
        patrol: String,
    },
    /// Fights many battles, all by AI. Battle `i`, from 0, is the one that `start` gives with the seed `seed + i`.
    #[cfg(feature = "lab")]
    Simulate(crate::lab::Simulate),
    /// Simulates each combination of one or two of the pack's values.
    #[cfg(feature = "lab")]
    Sweep(crate::lab::Sweep),
    /// Finds the value that gives a win rate.
    #[cfg(feature = "lab")]
    Tune(crate::lab::Tune),
    /// Fights the pack and another version of it on the same seeds.
    #[cfg(feature = "lab")]
    Compare(crate::lab::Compare),
    /// Fights every actor, or every team, against every other.
    #[cfg(feature = "lab")]
    Matrix(crate::lab::Matrix),
    /// Runs the pack's balance tests.
    #[cfg(feature = "lab")]
    Test(crate::lab::Test),
    /// Finds values with which the pack's balance tests pass, as near as it can to its own.
    #[cfg(feature = "lab")]
    TuneToTests(crate::lab::TuneToTests),
    /// Plays one of the pack's routes many times.
    #[cfg(feature = "lab")]
    Playthrough(crate::lab::Playthrough),
    /// Gives the commands of the playthrough of one seed.
    #[cfg(feature = "lab")]
    PlaythroughCommands(crate::lab::PlaythroughCommands),
    /// Finds the level at which each encounter becomes fair.
    #[cfg(feature = "lab")]
    Levels(crate::lab::Levels),
    /// Measures what each of the party's skills, items and pieces adds.
    #[cfg(feature = "lab")]
    Worth(crate::lab::Worth),
    /// Has each AI play the party, and tries each skill as its only trick.
    #[cfg(feature = "lab")]
    Players(crate::lab::Players),
    /// Adds up playthroughs of separate seeds, exactly.
    #[cfg(feature = "lab")]
    MergePlaythroughs {
        /// The result of each.
        playthroughs: Vec<affray_lab::Playthrough>,
    },
    /// Adds up simulations of separate seeds, exactly.
    #[cfg(feature = "lab")]
    Merge {
        /// The `tally` of each.
        tallies: Vec<affray_lab::Tally>,
    },
    /// Adds up sweeps of separate seeds, exactly.
    #[cfg(feature = "lab")]
    MergeSweeps {
        /// The result of each.
        sweeps: Vec<affray_lab::Sweep>,
    },
}

/// Where the AI stops. It always does when the battle ends.
#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) enum Until {
    /// After one decision, whoever's it is.
    #[default]
    Decision,
    /// When a team with `control = "player"` must decide, or a clock waits for time; at once if that is so now.
    Player,
    /// When the next round has begun.
    Round,
    /// At the end of the battle.
    End,
}

/// What a save is of.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) enum SaveSubject {
    /// The battle or the campaign, as it stands.
    #[default]
    Game,
    /// All of it from its start, with its pack.
    Replay,
    /// The patrols.
    Patrols,
}

/// The request's `id`, which is `null` when it has none, and the request with its seat.
pub(crate) fn read(bytes: &[u8]) -> (Value, Result<(Option<Seat>, Request)>) {
    if bytes.len() > REQUEST_BYTES {
        return (
            Value::Null,
            Err(Fault::new(
                "request_too_large",
                format!("a request may hold {} MiB", REQUEST_BYTES >> 20),
            )),
        );
    }
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    // A pack is left as text, for the loader to count.
    let weigh = |at: Position| match (at.key, at.depth) {
        (b"pack", 1) => Weight::Apart(usize::MAX),
        _ => Weight::Of(1),
    };
    if !weighs_at_most(bytes, limits::COMMAND_VALUES, weigh) {
        let cause = format!(
            "too many values: a request may hold {}, besides a pack",
            limits::COMMAND_VALUES
        );
        return (Value::Null, Err(Fault::new("request_too_large", cause)));
    }
    match serde_json::from_slice(bytes) {
        Ok(Fields(mut keys)) => (
            keys.remove("id").unwrap_or_default(),
            seat(keys.remove("seat")).and_then(|seat| {
                Ok((
                    seat,
                    decode_tagged(keys.into(), "op").map_err(Fault::invalid)?,
                ))
            }),
        ),
        Err(cause) => (
            Value::Null,
            Err(Fault::invalid(format!(
                "{cause}; write one object, as {{\"op\":\"hello\"}}"
            ))),
        ),
    }
}

pub(crate) fn read_command(command: &Value) -> Result<CampaignCommand> {
    Ok(CampaignCommand::from_json(&command.to_string())?)
}

pub(crate) fn read_battle_command(command: &Value) -> Result<affray::Command> {
    Ok(affray::Command::from_json(&command.to_string())?)
}

/// `null` is a spectator and not the host, so that a seat which was never filled in gives nothing away.
fn seat(written: Option<Value>) -> Result<Option<Seat>> {
    match written {
        None => Ok(None),
        Some(Value::Null) => Ok(Some(Seat::spectator())),
        Some(Value::String(team)) => Ok(Some(Seat::team(team))),
        Some(_) => Err(Fault::invalid(
            "`seat` is the id of a team, or `null` for a spectator",
        )),
    }
}

/// Those of a request, with its `pack` as the text of a file.
struct Fields(Map<String, Value>);

impl<'de> Deserialize<'de> for Fields {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Map::new()))
    }
}

impl<'de> Visitor<'de> for Fields {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a map")
    }

    fn visit_map<A: MapAccess<'de>>(
        mut self,
        mut fields: A,
    ) -> std::result::Result<Self, A::Error> {
        while let Some(key) = fields.next_key::<String>()? {
            let value = match key.as_str() {
                "pack" => fields
                    .next_value::<Option<&RawValue>>()?
                    .map(as_file)
                    .into(),
                _ => fields.next_value()?,
            };
            self.0.insert(key, value);
        }
        Ok(self)
    }
}

/// Unless it is large, each value gets a line of its own, for an error to quote.
fn as_file(pack: &RawValue) -> String {
    const LARGE: usize = 1 << 20;
    let small = Some(pack.get()).filter(|text| text.len() < LARGE);
    match small.and_then(|text| serde_json::from_str::<Value>(text).ok()) {
        Some(pack) => format!("{pack:#}"),
        None => pack.get().into(),
    }
}
