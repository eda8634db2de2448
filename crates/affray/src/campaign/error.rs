//! Why a campaign refused a command.

use crate::refusals::refusals;
use crate::{CommandError, PackError, SetupError};

pub(super) type Checked<T = ()> = Result<T, CampaignError>;

refusals! {
    /// Why a campaign refused a command. As JSON it is its `code`, its `message` and its `fields`.
    ///
    /// Text fields are ids; a `hint` is the end of the message, and may be empty.
    pub enum CampaignError wraps Command(CommandError), Setup(SetupError);

    /// Nobody in the party has that id.
    NotInParty = "not_in_party", "`{actor}` is not in the party{hint}" { actor: String, hint: String }
    /// A member has that id already.
    AlreadyInParty = "already_in_party", "`{actor}` is already in the party; give the new member another `id`" { actor: String }
    /// The roster is at its cap.
    RosterFull = "roster_full", "the roster is full: it holds {max_roster}" { max_roster: usize }
    /// Every active slot is taken.
    ActiveFull = "active_full", "every active slot is taken, of {max_active}; bench someone first" { max_active: usize }
    /// A cap would be below what is in use.
    CapInUse = "cap_in_use", "`{cap}` cannot be {value} while {in_use} are in use" { cap: &'static str, value: usize, in_use: usize }
    /// The party cannot be edited, and no other battle started, until this one ends.
    InBattle = "in_battle", "this must wait until the battle has ended" {}
    /// The command only makes sense in a battle.
    NoBattle = "no_battle", "no battle is on" {}
    /// There is nobody to field.
    NobodyStanding = "nobody_standing", "the party cannot fight: {reason}" { reason: &'static str }
    /// The member has no HP left.
    Downed = "member_downed", "`{actor}` is downed" { actor: String }
    /// The party has too little of something.
    NotEnough = "not_enough", "this takes {needed} `{id}`, and the party has {held}" { id: String, needed: i64, held: i64 }
    /// The party has no room for that much.
    TooMuch = "too_much", "the party can hold {most} `{id}`, and has {held}" { id: String, most: i64, held: i64 }
    /// The member is not wearing that.
    NotEquipped = "not_equipped", "`{actor}` is not wearing `{equipment}`" { actor: String, equipment: String }
    /// The piece's `worn_by` leaves the member out.
    CannotWear = "cannot_wear", "`{actor}` cannot wear `{equipment}`" { actor: String, equipment: String }
    /// The member knows the skill already.
    AlreadyKnown = "already_known", "`{actor}` already knows `{skill}`" { actor: String, skill: String }
    /// The member knows as many skills as it can, and has been offered this one already.
    TooManySkills = "too_many_skills", "`{actor}` can know {most} skills; say which one `{skill}` is `instead_of`" { actor: String, skill: String, most: usize }
    /// The member meets the terms of none of its evolutions. The first, `into`, needs a `level`, an `item` or a `condition`, as
    /// the `problem` says; that is `none` when there is no evolution.
    CannotEvolve = "cannot_evolve", "`{actor}` cannot evolve: {reason}"
        { actor: String, reason: String, problem: &'static str, into: String, level: i32, item: String }
    /// The pack has, or has had, an entry with the id that was to be defined.
    InPack = "in_pack", "`{id}` is an id of the pack's own `{section}`; choose another" { section: &'static str, id: String }
    /// Nothing with that id was defined at run time.
    NotDefined = "not_defined", "nothing called `{id}` was defined at run time" { id: String }
    /// What is to be undefined is still held, known or named.
    InUse = "in_use", "it is still in use, and without it the campaign would not load:\n{problems}" { problems: PackError }
    /// The campaign holds as many definitions as it can.
    TooManyDefinitions = "too_many_definitions", "a campaign holds {most} definitions; `undefine` those that are gone" { most: usize }
    /// The command is for a party, and a lone battle is being played.
    NoCampaign = "no_campaign", "this command is for a party; send `start_campaign` first" {}
    /// Outside battle, the skill, item or status would change nothing that lasts.
    NoEffect = "no_effect", "`{id}` would do nothing now" { id: String }
    /// A value in the command has problems, as it would in a pack.
    Invalid = "invalid_value", "{problems}" { problems: PackError }
    /// One of the game's reactors failed the command.
    ReactorFailed = "reactor_failed", "a reactor failed on `{event}`: {reason}" { event: &'static str, reason: String }
    /// Reactors kept answering each other.
    ReactorLoop = "reactor_loop", "reactors gave more than {most} commands in answer to one" { most: usize }
}

impl From<PackError> for CampaignError {
    fn from(problems: PackError) -> Self {
        Self::Invalid { problems }
    }
}
