//! What a game can ask of a campaign.

use serde::{Deserialize, Deserializer, Serialize};

use crate::commands::{TAG, commands};
use crate::pack::{DecodeError, Definitions, Goods, Map, Member, Tagged};
use crate::{Command, CommandError, EncounterRef};

/// Anything that a campaign takes. As JSON it is just the command inside.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum CampaignCommand {
    /// For the battle that is on. With none, `use_item`, `use_skill`, `restore_pp`, `apply_status`,
    /// `remove_status` and `swap` work on the party.
    Battle(Command),
    /// For the party.
    Party(PartyCommand),
}

commands! {
    /// One request about the party. It has the same shape as JSON:
    /// `{"command":"set_active","actor":"cleric","active":true}`.
    ///
    /// During a battle only `give`, `take` and `set_flag` are taken.
    pub enum PartyCommand {
        /// Sets the caps. Neither may be below what is in use.
        #[non_exhaustive]
        ConfigureParty {
            /// How many take the field.
            max_active: i64,
            /// How many there can be, the active included.
            max_roster: i64,
        },
        /// Adds a member, last in the roster.
        #[non_exhaustive]
        AddMember {
            /// Who it is, as in an encounter.
            member: Box<Member>,
            /// Whether it takes the field. Default: false.
            #[serde(default)]
            active: bool,
        },
        /// Takes a member out of the party for good, with what it wears.
        #[non_exhaustive]
        RemoveMember {
            /// Who.
            actor: String,
        },
        /// Moves a member to the field or the bench.
        #[non_exhaustive]
        SetActive {
            /// Who.
            actor: String,
            /// Whether it takes the field.
            active: bool,
        },
        /// Gives a member a name of its own. Its id stays.
        #[non_exhaustive]
        Rename {
            /// Who.
            actor: String,
            /// Its name for people.
            name: String,
        },
        /// Restores HP and PP, puts resources at their `start` and ends statuses, for the downed too.
        #[non_exhaustive]
        Rest {
            /// Default: every member, and everyone whose PP is tracked.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            actor: Option<String>,
        },
        /// Keeps the PP of an actor outside the party from one battle to the next.
        #[non_exhaustive]
        TrackPp {
            /// Its id in battles.
            actor: String,
        },
        /// Gives the party all of these, or none if one would pass its cap.
        #[non_exhaustive]
        Give {
            /// What.
            goods: Goods,
        },
        /// Takes all of these from the party, or none if it lacks one.
        #[non_exhaustive]
        Take {
            /// What.
            goods: Goods,
        },
        /// Gives a member experience, and the levels that it comes to.
        #[non_exhaustive]
        GiveXp {
            /// Who.
            actor: String,
            /// How much.
            amount: i64,
        },
        /// Moves a piece from the bag to a member. What was in its slot goes to the bag.
        #[non_exhaustive]
        Equip {
            /// Who.
            actor: String,
            /// The piece.
            equipment: String,
        },
        /// Moves a piece from a member to the bag.
        #[non_exhaustive]
        Unequip {
            /// Who.
            actor: String,
            /// The piece.
            equipment: String,
        },
        /// Has a member learn a skill for good. One who knows `max_skills` is only offered it, unless it forgets another.
        #[non_exhaustive]
        Teach {
            /// Who.
            actor: String,
            /// The skill.
            skill: String,
            /// A skill that it forgets for this one.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            instead_of: Option<String>,
        },
        /// Has a member forget one of its own skills, or turn down one that it was offered.
        #[non_exhaustive]
        Forget {
            /// Who.
            actor: String,
            /// The skill.
            skill: String,
        },
        /// Raises or lowers a member's stats for good.
        #[non_exhaustive]
        ChangeStats {
            /// Who.
            actor: String,
            /// What is added, by stat.
            stats: Map<i64>,
        },
        /// Takes and gives goods and members. All of it happens, or none.
        #[non_exhaustive]
        Trade {
            /// What the party pays.
            #[serde(default)]
            take: Goods,
            /// What it gets.
            #[serde(default)]
            give: Goods,
            /// The members who leave it.
            #[serde(default, skip_serializing_if = "Vec::is_empty")]
            remove: Vec<String>,
            /// Those who join. They take the field in the places of any who leave it.
            #[serde(default, skip_serializing_if = "Vec::is_empty")]
            add: Vec<Member>,
        },
        /// Adds equipment, items, skills, statuses and abilities to the campaign's rules, or changes some that were added.
        /// They are saved with it.
        #[non_exhaustive]
        Define {
            /// The entries.
            definitions: Box<Definitions>,
        },
        /// Takes such entries out again. Nothing may hold or name them any more.
        #[non_exhaustive]
        Undefine {
            /// Their ids.
            ids: Vec<String>,
        },
        /// Takes the first of a member's evolutions whose terms it meets.
        #[non_exhaustive]
        Evolve {
            /// Who.
            actor: String,
            /// Only an evolution into this actor.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            into: Option<String>,
        },
        /// Stores a number, which formulas read as `party.flag(name)`.
        #[non_exhaustive]
        SetFlag {
            /// Its name.
            name: String,
            /// Its value.
            value: i64,
        },
        /// Starts a battle, with the party in the place of one team's members.
        #[non_exhaustive]
        StartBattle {
            /// Where, and against whom.
            encounter: EncounterRef,
            /// Default: the first with `control = "player"`, or else the first.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            team: Option<String>,
            /// Default: one drawn from the campaign's dice.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            seed: Option<u64>,
            /// The host's own id for the battle. Default: the encounter's.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            battle_id: Option<String>,
        },
    }
}

impl PartyCommand {
    /// A [`PartyCommand::ConfigureParty`].
    pub fn configure_party(max_active: i64, max_roster: i64) -> Self {
        Self::ConfigureParty {
            max_active,
            max_roster,
        }
    }

    /// A [`PartyCommand::AddMember`].
    pub fn add_member(member: impl Into<Member>, active: bool) -> Self {
        Self::AddMember {
            member: Box::new(member.into()),
            active,
        }
    }

    /// A [`PartyCommand::RemoveMember`].
    pub fn remove_member(actor: impl Into<String>) -> Self {
        Self::RemoveMember {
            actor: actor.into(),
        }
    }

    /// A [`PartyCommand::SetActive`].
    pub fn set_active(actor: impl Into<String>, active: bool) -> Self {
        Self::SetActive {
            actor: actor.into(),
            active,
        }
    }

    /// A [`PartyCommand::Rename`].
    pub fn rename(actor: impl Into<String>, name: impl Into<String>) -> Self {
        Self::Rename {
            actor: actor.into(),
            name: name.into(),
        }
    }

    /// A [`PartyCommand::Rest`], for one or for all.
    pub fn rest(actor: Option<&str>) -> Self {
        Self::Rest {
            actor: actor.map(Into::into),
        }
    }

    /// A [`PartyCommand::TrackPp`].
    pub fn track_pp(actor: impl Into<String>) -> Self {
        Self::TrackPp {
            actor: actor.into(),
        }
    }

    /// A [`PartyCommand::Give`].
    pub fn give(goods: Goods) -> Self {
        Self::Give { goods }
    }

    /// A [`PartyCommand::Take`].
    pub fn take(goods: Goods) -> Self {
        Self::Take { goods }
    }

    /// A [`PartyCommand::GiveXp`].
    pub fn give_xp(actor: impl Into<String>, amount: i64) -> Self {
        Self::GiveXp {
            actor: actor.into(),
            amount,
        }
    }

    /// A [`PartyCommand::Equip`].
    pub fn equip(actor: impl Into<String>, equipment: impl Into<String>) -> Self {
        Self::Equip {
            actor: actor.into(),
            equipment: equipment.into(),
        }
    }

    /// A [`PartyCommand::Unequip`].
    pub fn unequip(actor: impl Into<String>, equipment: impl Into<String>) -> Self {
        Self::Unequip {
            actor: actor.into(),
            equipment: equipment.into(),
        }
    }

    /// A [`PartyCommand::Teach`].
    pub fn teach(actor: impl Into<String>, skill: impl Into<String>) -> Self {
        Self::Teach {
            actor: actor.into(),
            skill: skill.into(),
            instead_of: None,
        }
    }

    /// A [`PartyCommand::Teach`] of one skill in the place of another.
    pub fn teach_instead_of(
        actor: impl Into<String>,
        skill: impl Into<String>,
        old: impl Into<String>,
    ) -> Self {
        Self::Teach {
            actor: actor.into(),
            skill: skill.into(),
            instead_of: Some(old.into()),
        }
    }

    /// A [`PartyCommand::Forget`].
    pub fn forget(actor: impl Into<String>, skill: impl Into<String>) -> Self {
        Self::Forget {
            actor: actor.into(),
            skill: skill.into(),
        }
    }

    /// A [`PartyCommand::ChangeStats`].
    pub fn change_stats(
        actor: impl Into<String>,
        stats: impl IntoIterator<Item = (impl Into<String>, i64)>,
    ) -> Self {
        let stats = stats
            .into_iter()
            .map(|(stat, amount)| (stat.into(), amount));
        Self::ChangeStats {
            actor: actor.into(),
            stats: stats.collect(),
        }
    }

    /// A [`PartyCommand::Trade`] of goods: the party pays the first, and gets the second.
    pub fn trade(take: Goods, give: Goods) -> Self {
        Self::trade_with_members(take, give, Vec::new(), Vec::new())
    }

    /// A [`PartyCommand::Trade`] in which members leave and join too.
    pub fn trade_with_members(
        take: Goods,
        give: Goods,
        remove: Vec<String>,
        add: Vec<Member>,
    ) -> Self {
        Self::Trade {
            take,
            give,
            remove,
            add,
        }
    }

    /// A [`PartyCommand::Define`].
    pub fn define(definitions: Definitions) -> Self {
        Self::Define {
            definitions: Box::new(definitions),
        }
    }

    /// A [`PartyCommand::Undefine`].
    pub fn undefine(ids: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self::Undefine {
            ids: ids.into_iter().map(Into::into).collect(),
        }
    }

    /// A [`PartyCommand::Evolve`].
    pub fn evolve(actor: impl Into<String>, into: Option<&str>) -> Self {
        Self::Evolve {
            actor: actor.into(),
            into: into.map(Into::into),
        }
    }

    /// A [`PartyCommand::SetFlag`].
    pub fn set_flag(name: impl Into<String>, value: i64) -> Self {
        Self::SetFlag {
            name: name.into(),
            value,
        }
    }

    /// A [`PartyCommand::StartBattle`] on the usual team, with a seed from the campaign's dice.
    pub fn start_battle(encounter: impl Into<EncounterRef>) -> Self {
        Self::start_battle_with(encounter, None, None, None)
    }

    /// A [`PartyCommand::StartBattle`] on a chosen team, with a chosen seed or under the host's own id.
    pub fn start_battle_with(
        encounter: impl Into<EncounterRef>,
        team: Option<&str>,
        seed: Option<u64>,
        battle_id: Option<&str>,
    ) -> Self {
        Self::StartBattle {
            encounter: encounter.into(),
            team: team.map(Into::into),
            seed,
            battle_id: battle_id.map(Into::into),
        }
    }
}

impl CampaignCommand {
    /// Reads a command from JSON.
    ///
    /// # Errors
    /// With the code `invalid_command`, and the key that is at fault.
    pub fn from_json(text: &str) -> Result<Self, CommandError> {
        Tagged::read_text(text, TAG, Self::read)
            .map_err(|cause| CommandError::InvalidCommand { cause })
    }

    fn read(tagged: &Tagged) -> Result<Self, DecodeError> {
        tagged.either([
            |tagged| Command::read(tagged).map(Self::Battle),
            |tagged| PartyCommand::read(tagged).map(Self::Party),
        ])
    }
}

impl<'de> Deserialize<'de> for CampaignCommand {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Tagged::read_from(deserializer, TAG, Self::read)
    }
}

impl From<Command> for CampaignCommand {
    fn from(command: Command) -> Self {
        Self::Battle(command)
    }
}

impl From<PartyCommand> for CampaignCommand {
    fn from(command: PartyCommand) -> Self {
        Self::Party(command)
    }
}
