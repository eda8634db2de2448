//! What was played, so that nobody takes a result for that of another fight.

pub(crate) mod caveats;
pub(crate) mod names;

use affray::ai::{AiPlayer, AiPlayers};
use affray::internal::{provenance, written_value};
use affray::pack::Map;
use affray::{Ruleset, Setup, View};
use serde_json::Value;

use crate::scenario::Scenario;
use crate::scenario::variable::Variable;
use caveats::Caveat;
use names::Names;

results! {
    /// What a result is of.
    #[derive(Default, Eq)]
    pub struct Played {
        /// The pack's `name`, or else that of its file or folder.
        pub pack: Option<String>,
        /// The overrides, each as `PATH=VALUE`.
        pub overrides: Vec<String>,
        /// The teams that did not follow their rules, and who played them.
        pub ai: AiPlayers,
        /// Each encounter, or the one ground of a matrix.
        pub fights: Vec<Fight>,
        /// In a sweep or a tuning, the pack's own value at each path that was varied, or `null` where it sets none.
        #[serde(default, skip_serializing_if = "Map::is_empty")]
        pub varied: Map<Value>,
        /// The pack's caveats that touch it, those that spoil it first.
        #[serde(default)]
        pub caveats: Vec<Caveat>,
        /// Whether one of them says that its figures cannot be trusted.
        #[serde(default)]
        pub is_unreliable: bool,
        /// What the pack calls the ids in the result.
        #[serde(default)]
        pub names: Names,
    }

    /// Where one fight took place, and with which party.
    #[derive(Eq)]
    pub struct Fight {
        /// The encounter's id. A matrix may have none.
        pub encounter: Option<String>,
        /// In words, such as "a map of 12 by 8 tiles".
        pub ground: String,
        /// The party's id. A matrix has none.
        pub party: Option<String>,
        /// The level of each of its actors, by id. In a campaign, as they set out.
        pub levels: Map<i32>,
    }
}

impl Played {
    pub(crate) fn of(scenario: &Scenario, ai: &AiPlayers) -> Self {
        Self::of_setups(scenario.setups(), &scenario.caveats(), ai)
    }

    pub(crate) fn of_setups(setups: &[Setup], caveats: &[Caveat], ai: &AiPlayers) -> Self {
        let fights = setups.iter().map(|setup| {
            let party = setup.view().party();
            Fight {
                party: Some(party.id().into()),
                levels: (party
                    .actors()
                    .map(|actor| (actor.id().into(), actor.level())))
                .collect(),
                ..Fight::on(setup.view())
            }
        });
        let mut played = Self {
            ai: (ai.iter().filter(|&(_, player)| player != AiPlayer::Rules)).collect(),
            names: Names::of(setups),
            ..Self::by_rules(setups[0].view().ruleset(), fights.collect())
        };
        played.add_caveats(caveats);
        played
    }

    pub(crate) fn add_caveats(&mut self, more: &[Caveat]) {
        caveats::add(&mut self.caveats, more);
        self.is_unreliable = self.caveats.iter().any(|caveat| caveat.spoils);
    }

    /// Takes in another part of the same result. A tally of format 1 has no fights.
    pub(crate) fn merge(&mut self, other: &Self) {
        if self.fights.is_empty() {
            *self = other.clone();
        }
        self.add_caveats(&other.caveats);
        self.names.add(&other.names);
    }

    pub(crate) fn varying(self, scenario: &Scenario, variables: &[Variable]) -> Self {
        let present = |Variable { path, .. }: &Variable| {
            (
                path.clone(),
                written_value(scenario.ruleset().pack(), path).into(),
            )
        };
        Self {
            varied: variables.iter().map(present).collect(),
            ..self
        }
    }

    /// `ground` is the encounter that the contenders borrow it from.
    pub(crate) fn of_matrix(rules: &Ruleset, ground: Option<View>) -> Self {
        let nowhere = || Fight {
            encounter: None,
            ground: "no positions".into(),
            party: None,
            levels: Map::new(),
        };
        let mut played = Self::by_rules(rules, vec![ground.map_or_else(nowhere, Fight::on)]);
        if let Some(ground) = ground {
            names::note(
                &mut played.names.encounters,
                ground.id(),
                Some(&ground.name().into()),
            );
        }
        played
    }

    fn by_rules(rules: &Ruleset, fights: Vec<Fight>) -> Self {
        let origin = provenance(rules);
        Self {
            pack: (rules.pack().name.as_ref().or(origin.read_from.as_ref())).cloned(),
            overrides: origin.overrides.clone(),
            fights,
            ..Self::default()
        }
    }
}

impl Fight {
    fn on(battle: View) -> Self {
        let ground = match battle.terrain() {
            Some(map) => format!("a map of {} by {} tiles", map.width(), map.height()),
            None if battle.actors().any(|actor| actor.at().is_some()) => "a plane".into(),
            None => "no positions".into(),
        };
        Self {
            encounter: Some(battle.id().into()),
            ground,
            party: None,
            levels: Map::new(),
        }
    }
}
