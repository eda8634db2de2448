//! What requests are answered with. The comments here describe the protocol in its schema.

use std::collections::BTreeMap;

use affray::campaign::{Campaign, CampaignCommand, MemberView, PatrolView, Patrols, SpeciesRecord};
use affray::internal::{GameState, JsonText, Still};
use affray::pack::{Control, Diagnostic, Goods, Map, Point};
use affray::replay::{Events, RULES_VERSION, ReplayError};
use affray::{
    Battle, Explanation, LegalActions, Ruleset, SeatView, StateHash, Terrain, View, limits,
};
use serde::Serialize;

use crate::changes::Change;
use crate::packs;

/// The version of the protocol. It only ever gains requests and fields.
const PROTOCOL: u32 = 1;
/// How many coming turns a scene lists.
const TURNS_SHOWN: usize = 12;
/// The largest roster that comes whole with every step.
const SMALL_ROSTER: usize = 100;

/// The versions, and the built-in packs.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Hello {
    version: &'static str,
    protocol: u32,
    rules_version: u32,
    pack_format: i64,
    save_format: u64,
    built_in: Vec<&'static str>,
}

impl Hello {
    pub fn new() -> Self {
        Self {
            version: env!("CARGO_PKG_VERSION"),
            protocol: PROTOCOL,
            rules_version: RULES_VERSION,
            pack_format: limits::PACK_FORMAT,
            save_format: limits::SAVE_FORMAT,
            built_in: packs::built_in_names(),
        }
    }
}

/// What a menu shows of a pack.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct PackInfo<'a> {
    name: Option<&'a str>,
    description: Option<&'a str>,
    encounters: Vec<EncounterInfo<'a>>,
    /// Whether a campaign begins with anyone.
    has_party: bool,
    warnings: &'a [Diagnostic],
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct EncounterInfo<'a> {
    id: &'a str,
    name: &'a str,
    description: Option<&'a str>,
    teams: Vec<TeamInfo<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct TeamInfo<'a> {
    id: &'a str,
    name: &'a str,
    control: Control,
}

impl<'a> TeamInfo<'a> {
    fn of(team: &'a affray::pack::Team) -> Self {
        let id = team.id.as_deref().unwrap_or_default();
        Self {
            id,
            name: team.name.as_deref().unwrap_or(id),
            control: team.control.unwrap_or_default(),
        }
    }
}

impl<'a> PackInfo<'a> {
    pub fn of(ruleset: &'a Ruleset) -> Self {
        let pack = ruleset.pack();
        let encounters = pack.encounters.iter().map(|(id, encounter)| EncounterInfo {
            id,
            name: encounter.name.as_deref().unwrap_or(id),
            description: encounter.description.as_deref(),
            teams: encounter.teams.iter().map(TeamInfo::of).collect(),
        });
        Self {
            name: pack.name.as_deref(),
            description: pack.description.as_deref(),
            encounters: encounters.collect(),
            has_party: pack
                .party
                .as_ref()
                .is_some_and(|party| !party.members.is_empty()),
            warnings: ruleset.warnings(),
        }
    }
}

/// What has happened, and how things then stand.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Progress<'a> {
    pub steps: Vec<Step<'a>>,
    pub scene: Scene<'a>,
    /// For a replay that does not play as it was recorded, why. After `load`, its steps stop short of there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub divergence: Option<ReplayError>,
}

impl Progress<'_> {
    pub fn diverging(self, divergence: Option<ReplayError>) -> Self {
        Self { divergence, ..self }
    }
}

/// One command and what came of it.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Step<'a> {
    /// From 0, which is the start and has no command.
    pub number: usize,
    pub command: Option<&'a CampaignCommand>,
    #[cfg_attr(test, schemars(with = "Vec<affray::campaign::CampaignEvent>"))]
    pub events: StepEvents<'a>,
    /// The events in sentences.
    #[cfg_attr(test, schemars(with = "Vec<affray::narration::Line>"))]
    pub lines: &'a JsonText,
    /// When the request asks for `changes`: what each event did to the battle, in order. Past the limit it is left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub changes: Option<Vec<Change>>,
}

#[derive(Serialize)]
#[serde(untagged)]
pub(crate) enum StepEvents<'a> {
    Recorded(&'a Events),
    OfSeat(&'a JsonText),
}

/// The game after an earlier step.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Review<'a> {
    pub scene: Scene<'a>,
    /// When the AI took the next step, its reasons.
    pub explanation: Option<Explanation>,
}

/// How things stand. It holds no dice, and for a seat nothing else that is hidden from it.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Scene<'a> {
    /// The number of the latest step.
    step: usize,
    /// How many commands can be undone.
    undoable: usize,
    /// In a campaign, the battle that is on or else the last to have ended.
    battle: Option<View<'a>>,
    ground: Option<Ground>,
    legal: Option<LegalActions>,
    coming_turns: Vec<ComingTurn<'a>>,
    /// Only in a campaign.
    party: Option<PartyView<'a>>,
    /// The pack's names for stats and resources, where it has any.
    #[serde(skip_serializing_if = "Option::is_none")]
    names: Option<Names<'a>>,
    /// In a watched replay, whether it comes from the recorded events alone. It then has no `legal`, `coming_turns` or
    /// `party`, and none of the stats, resources, PP, cooldowns, items and turns left, which no event records.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_recorded: bool,
}

/// Which members of a party a scene lists.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Listing {
    Everyone,
    /// Of a large roster only the active, so that a step does not cost the roster.
    Brief,
}

/// Names for people, by id.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Names<'a> {
    stats: BTreeMap<&'a str, &'a str>,
    resources: &'a Map<String>,
}

impl<'a> Names<'a> {
    fn of(ruleset: &'a Ruleset) -> Option<Self> {
        let (stats, resources) = (ruleset.pack().stats.iter(), &ruleset.pack().resource_names);
        let stats = BTreeMap::from_iter(
            stats.filter_map(|(id, stat)| Some((&**id, stat.name.as_deref()?))),
        );
        (!(stats.is_empty() && resources.is_empty())).then_some(Self { stats, resources })
    }
}

impl<'a> Scene<'a> {
    fn of_battle(
        step: usize,
        battle: Option<View<'a>>,
        turns: Option<Vec<affray::ComingTurn>>,
    ) -> Self {
        Self {
            step,
            undoable: 0,
            battle,
            ground: battle.and_then(|battle| Ground::of(battle, battle.terrain())),
            legal: None,
            coming_turns: (battle
                .zip(turns)
                .map(|(battle, turns)| coming_turns(battle, turns)))
            .unwrap_or_default(),
            party: None,
            names: None,
            is_recorded: false,
        }
    }

    pub fn new(step: usize, undoable: usize, state: &'a GameState, listing: Listing) -> Self {
        let battle = state.latest_battle();
        Self {
            undoable,
            legal: battle.and_then(Battle::legal_actions),
            party: state
                .campaign()
                .map(|campaign| PartyView::of(campaign, listing)),
            names: Names::of(state.ruleset()),
            ..Self::of_battle(
                step,
                battle.map(Battle::view),
                battle.map(|own| own.coming_turns(TURNS_SHOWN)),
            )
        }
    }

    /// `party` is given only to its own seat. Its flags are the host's.
    pub fn of_seat(
        step: usize,
        ruleset: &'a Ruleset,
        battle: Option<&'a SeatView>,
        party: Option<&'a Campaign>,
        listing: Listing,
    ) -> Self {
        Self {
            legal: battle.and_then(SeatView::legal_actions),
            party: party.map(|campaign| PartyView {
                flags: Map::new(),
                ..PartyView::of(campaign, listing)
            }),
            names: Names::of(ruleset),
            ..Self::of_battle(
                step,
                battle.map(SeatView::view),
                battle.map(|own| own.coming_turns(TURNS_SHOWN)),
            )
        }
    }

    /// With its ground, and no `battle` yet.
    pub fn recorded(step: usize, still: Option<&Still<'a>>) -> Self {
        Self {
            ground: still.and_then(|still| Ground::of(still.opening, still.terrain())),
            names: still.and_then(|still| Names::of(still.opening.ruleset())),
            is_recorded: true,
            ..Self::of_battle(step, None, None)
        }
    }
}

/// A turn that has not begun.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct ComingTurn<'a> {
    actor: &'a str,
    round: u32,
}

pub(crate) fn coming_turns(
    battle: View<'_>,
    turns: Vec<affray::ComingTurn>,
) -> Vec<ComingTurn<'_>> {
    (turns.into_iter())
        .filter_map(|turn| {
            Some(ComingTurn {
                actor: battle.actor(turn.actor)?.id(),
                round: turn.round,
            })
        })
        .collect()
}

/// The edges of a battle that has them, and its map.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Ground {
    min: Point,
    max: Point,
    map: Option<MapView>,
}

impl Ground {
    fn of(battle: View, terrain: Option<Terrain>) -> Option<Self> {
        battle.bounds().map(|(min, max)| Self {
            min,
            max,
            map: terrain.map(MapView::of),
        })
    }
}

/// A map, as rows of symbols and what each symbol means.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct MapView {
    rows: Vec<String>,
    tiles: BTreeMap<char, TileView>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct TileView {
    cost: f64,
    wall: bool,
    blocks_sight: bool,
    door: bool,
    teleport: bool,
    name: Option<String>,
    height: i32,
    cover: i32,
}

impl MapView {
    fn of(terrain: Terrain) -> Self {
        let mut tiles = BTreeMap::new();
        let mut symbol = |x, y| {
            let affray::TileView {
                symbol,
                cost,
                wall,
                blocks_sight,
                door,
                teleport,
                height,
                cover,
                ..
            } = terrain.tile(x, y)?;
            tiles.entry(symbol).or_insert_with(|| TileView {
                cost,
                wall,
                blocks_sight,
                door,
                teleport,
                name: terrain.name_of(symbol).map(Into::into),
                height,
                cover,
            });
            Some(symbol)
        };
        let rows = (0..terrain.height())
            .map(|y| (0..terrain.width()).filter_map(|x| symbol(x, y)).collect())
            .collect();
        Self { rows, tiles }
    }
}

/// A campaign's party.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct PartyView<'a> {
    max_active: usize,
    max_roster: usize,
    /// How many members it has.
    roster_size: usize,
    /// In the order they joined. With over 100, the scene of a progress lists only the active.
    members: Vec<MemberView<'a>>,
    goods: Goods,
    flags: Map<i64>,
    bestiary: Map<SpeciesRecord>,
    /// Its team in the battle that is on; `null` between battles.
    team: Option<&'a str>,
}

impl<'a> PartyView<'a> {
    fn of(campaign: &'a Campaign, listing: Listing) -> Self {
        let roster_size = campaign.roster_size();
        Self {
            max_active: campaign.max_active(),
            max_roster: campaign.max_roster(),
            roster_size,
            members: if listing == Listing::Brief && roster_size > SMALL_ROSTER {
                campaign.active_members().collect()
            } else {
                campaign.members().collect()
            },
            goods: campaign.goods(),
            flags: campaign
                .flags()
                .map(|(name, value)| (name.into(), value))
                .collect(),
            bestiary: campaign
                .bestiary()
                .map(|(species, record)| (species.into(), record))
                .collect(),
            team: campaign.team().map(|team| team.id()),
        }
    }
}

/// A page of the roster or, with `ids`, of those among them who are in it.
pub(crate) fn members<'a>(
    campaign: &'a Campaign,
    ids: Option<&[String]>,
    from: usize,
    count: Option<usize>,
) -> Vec<MemberView<'a>> {
    let count = count.unwrap_or(usize::MAX);
    match ids {
        Some(ids) => {
            let named = ids.iter().filter_map(|id| campaign.member(id));
            named.skip(from).take(count).collect()
        }
        None => campaign.members().skip(from).take(count).collect(),
    }
}

/// A digest of the state after a step.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct StepHash {
    pub step: usize,
    pub hash: StateHash,
}

/// The text of a save, to store as it is.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Saved {
    pub save: String,
}

/// The patrols that are left.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct PatrolsView<'a> {
    map: MapView,
    patrols: Vec<PatrolView<'a>>,
    /// After a tick, the one on the party's tile.
    met: Option<PatrolView<'a>>,
}

impl<'a> PatrolsView<'a> {
    pub fn of(patrols: &'a Patrols, party: Option<[usize; 2]>) -> Self {
        Self {
            map: MapView::of(patrols.terrain()),
            patrols: patrols.all().collect(),
            met: party.and_then(|party| patrols.meeting(party)),
        }
    }
}
