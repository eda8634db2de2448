//! One actor, as a game reads it.

use std::fmt;

use serde::Serialize;

use super::TeamView;
use crate::battle::definition;
use crate::battle::state::Chosen;
use crate::battle::state::{ActorId, Fighter, Holder, Phase, Place, Pool, Site, memory};
use crate::battle::view::View;
use crate::pack::Facing;
use crate::pack::{self, Countdown, Map, Meta, Point};
use crate::ruleset::encounter::settings::Schedule;
use crate::ruleset::skill::Group;
use crate::ruleset::skill::timing::in_turns;
use crate::ruleset::space::geometry::real;
use crate::ruleset::{Bearer, Entry, SkillId};

/// One actor, as it is now.
///
/// ```
/// # let rules = affray::Ruleset::load("examples/cellar.toml")?;
/// # let mut battle = affray::Battle::start(&rules, "cellar", 7, &mut ())?;
/// battle.step_round(&mut ());
/// let dog = battle.actor("dog").unwrap();
/// assert_eq!((dog.name(), dog.hp(), dog.max_hp()), ("Dog", 37, 40));
/// assert_eq!(Vec::from_iter(dog.statuses().map(|held| held.status.name)), ["Poison"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct ActorView<'a> {
    pub(super) view: View<'a>,
    pub(super) handle: ActorId,
}

/// A status on an actor, a team or the field.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ActiveStatus<'a> {
    /// The status.
    #[serde(flatten)]
    pub status: Entry<'a>,
    /// How many more of its bearer's turns it will touch, or of whatever else it `counts`; `None` when it lasts the battle.
    pub turns_left: Option<u32>,
    /// What its time is counted in.
    pub counts: Countdown,
    /// The id of the actor who gave it, if one did.
    pub source: Option<&'a str>,
    /// How many times over it counts.
    pub stacks: u32,
    /// The strength that it was applied with.
    pub strength: i32,
}

/// A skill that an actor knows.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct KnownSkill<'a> {
    /// The skill.
    #[serde(flatten)]
    pub skill: Entry<'a>,
    /// Its uses left, or `None` when it is unlimited.
    pub pp: Option<u32>,
    /// The most uses it holds, or `None` when it is unlimited.
    pub max_pp: Option<u32>,
    /// How many of its owner's turns it is still blocked for, an open one included.
    pub cooldown: u32,
    /// The handle that events and selectors use for it.
    #[serde(skip)]
    pub handle: SkillId,
    /// The turns of charge that it holds.
    pub charge: f64,
    /// False while it is switched off.
    pub enabled: bool,
}

/// A pool such as mana. One that is a piece of equipment's, a skill's or a status's has that one's id before its name, as in
/// `sword.uses`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ResourceView<'a> {
    /// The resource's name.
    pub name: &'a str,
    /// What it holds.
    pub amount: i32,
    /// The most it holds.
    pub max: i32,
}

impl<'a> ActorView<'a> {
    fn fighter(self) -> &'a Fighter {
        &self.view.state[self.handle]
    }

    fn written(self) -> &'a pack::Actor {
        definition::written(
            &self.view.definition[self.handle].blueprint,
            &self.view.definition.ruleset,
        )
    }

    /// The handle that events use for it.
    pub fn handle(self) -> ActorId {
        self.handle
    }

    /// Its id in this battle, such as `slime#2`.
    pub fn id(self) -> &'a str {
        &self.view.definition[self.handle].id
    }

    /// Its name for people, such as "Slime 2".
    pub fn name(self) -> &'a str {
        &self.view.definition[self.handle].name
    }

    /// Its description, or nothing.
    pub fn description(self) -> &'a str {
        self.written().description.as_deref().unwrap_or_default()
    }

    /// Whatever the pack put in its `meta` table.
    pub fn meta(self) -> &'a Map<Meta> {
        &self.written().meta
    }

    /// The id of the pack's actor that it is based on, or else its own id without a number.
    pub fn species(self) -> &'a str {
        self.view.definition.species(self.handle)
    }

    /// Its types as they are now, for type charts.
    pub fn types(self) -> &'a [String] {
        self.view.types_of(self.view.found(self.handle)).0
    }

    /// Its team.
    pub fn team(self) -> TeamView<'a> {
        TeamView {
            view: self.view,
            handle: self.fighter().team,
        }
    }

    /// Where it is.
    pub fn place(self) -> Place {
        self.fighter().place
    }

    /// Whether it is on the field and able to fight.
    pub fn is_standing(self) -> bool {
        self.fighter().is_standing()
    }

    /// Its HP.
    pub fn hp(self) -> i32 {
        self.fighter().hp
    }

    /// Its effective `max_hp`.
    pub fn max_hp(self) -> i32 {
        self.fighter().max_hp()
    }

    /// The effective value of any stat: its base plus modifiers, or 0 when it has none.
    pub fn stat(self, name: &str) -> i32 {
        match self.view.definition.rules().stats.find(name) {
            Some(stat) => self.view.stat(self.handle, stat),
            None => self
                .written()
                .stats
                .get(name)
                .map_or(0, |&base| base as i32),
        }
    }

    /// The effective value of each stat that it was written with, and of any other that is not 0, by name.
    pub fn stats(self) -> impl Iterator<Item = (&'a str, i32)> {
        let names = &self.view.definition.rules().stats;
        names
            .shown(&self.written().stats, |stat| {
                self.view.stat(self.handle, stat)
            })
            .into_iter()
    }

    /// The initiative that it has stored up, on a schedule with `carry_over` or of `charge_time`.
    pub fn gauge(self) -> Option<i64> {
        let is_kept = matches!(
            self.view.definition.encounter.schedule,
            Schedule::ChargeTime { .. }
                | Schedule::Rounds {
                    carry_over: true,
                    ..
                }
        );
        is_kept.then_some(self.fighter().bank)
    }

    /// How many turns it has begun, lost ones included.
    pub fn turns(self) -> u32 {
        self.fighter().turns
    }

    /// Its level.
    pub fn level(self) -> i32 {
        self.view.definition[self.handle].blueprint.level
    }

    /// The name of its picture, if the pack gives one.
    pub fn icon(self) -> Option<&'a str> {
        self.written().icon.as_deref()
    }

    /// The ids of what it wears and wields.
    pub fn equipment(self) -> &'a [String] {
        self.written().equipment.as_deref().unwrap_or_default()
    }

    /// The damage that its shield can still take.
    pub fn shield(self) -> i32 {
        self.view.shield(self.handle)
    }

    /// Whether beating it earns anything. Those who fled, left or were captured earn nothing, and nor do the
    /// summoned or, unless the pack says so, reinforcements.
    pub fn yields_reward(self) -> bool {
        !self.fighter().is_worthless
            && matches!(
                self.place(),
                Place::Standing | Place::Downed | Place::Benched
            )
    }

    /// On a clock, the milliseconds between its turns as things stand; `None` for an actor on call.
    pub fn interval(self) -> Option<i64> {
        self.view
            .clock()
            .filter(|_| !self.view.is_on_call(self.handle))
            .map(|_| self.view.interval(self.handle))
    }

    /// On a clock, when its next turn falls due; `None` while it is on call, acting or not standing.
    pub fn due_at(self) -> Option<i64> {
        let is_waiting = self.is_standing() && self.view.state.phase != Phase::Turn(self.handle);
        self.interval()
            .filter(|_| is_waiting)
            .map(|_| self.view.deadline(self.handle))
    }

    /// In a declared round, whether it has made a choice that is yet to be carried out.
    pub fn has_chosen(self) -> bool {
        self.view.state.has_chosen(self.handle)
    }

    /// What that is, if its team shows its intents.
    pub fn intent(self) -> Option<ShownIntent<'a>> {
        let view = self.view;
        let mut parts = view.state.choice_of(self.handle);
        let first = parts
            .next()
            .filter(|_| view.definition.team(self.fighter().team).shows_intents)?;
        let id = |actor: ActorId| &*view.definition[actor].id;
        let (action, skill, target) = match first {
            Chosen::Skill(skill) => (
                "skill",
                view.ruleset().skill(skill),
                view.chosen_skill(self.handle)?.1,
            ),
            Chosen::Swap(_) => ("swap", None, None),
            Chosen::Capture(target, _) => ("capture", None, Some(target)),
            Chosen::Move(_) => ("move", None, None),
            Chosen::Flee => ("flee", None, None),
            Chosen::CallForHelp => ("call_for_help", None, None),
            Chosen::Target(_) | Chosen::Wait | Chosen::Roam | Chosen::Pass => ("wait", None, None),
        };
        Some(ShownIntent {
            action,
            skill,
            target: target.map(id),
        })
    }

    /// Where it is, when the battle has positions and it is on the field.
    pub fn at(self) -> Option<Point> {
        let has_one = self.view.definition.has_positions && self.place().is_on_field();
        has_one.then(|| self.fighter().spot.to_point())
    }

    /// The way that it looks, when it has a position and some formula reads `angle`.
    pub fn facing(self) -> Option<Facing> {
        self.at()
            .and(self.fighter().facing)
            .filter(|_| self.view.definition.recall.facing)
    }

    /// Its place in its team's line, from 1, when it stands in a battle that has ranks and no positions.
    pub fn rank(self) -> Option<u32> {
        let definition = self.view.definition;
        (definition.recall.ranks && !definition.has_positions && self.is_standing())
            .then(|| self.view.rank(self.handle))
    }

    /// The statuses that it is spreading around itself.
    pub fn auras(self) -> Vec<AuraView<'a>> {
        let mut auras = Vec::new();
        self.view.each_aura_of(self.handle, |aura| {
            auras.extend(
                self.view
                    .ruleset()
                    .status(aura.status)
                    .map(|status| AuraView {
                        status,
                        within: aura.within.map(real),
                        reaches_allies: aura.of.overlaps(Group::TEAMMATES),
                        reaches_enemies: aura.of.overlaps(Group::ENEMIES),
                    }),
            );
        });
        auras
    }

    /// How far it is from another actor, when both have a position.
    pub fn distance_to(self, other: ActorView) -> Option<f64> {
        self.at().and(other.at())?;
        Some(real(
            self.fighter()
                .spot
                .length_to(other.fighter().spot)
                .rounded(),
        ))
    }

    /// How far it can go in one movement.
    pub fn movement_rate(self) -> f64 {
        real(self.view.rate(self.handle))
    }

    /// Whom its most recent turn aimed at. Kept only in a battle with weighted targeting or extensions.
    pub fn last_targets(self) -> impl Iterator<Item = ActorId> {
        memory::members(
            self.view
                .state
                .marks
                .set(Some(self.handle), memory::Mark::Targeted),
        )
    }

    /// A number that the host or a hook stored on it, or 0.
    pub fn variable(self, name: &str) -> i64 {
        self.view.state.variables.get(Some(self.handle), name)
    }

    /// Its statuses, in the order they were first applied.
    pub fn statuses(self) -> impl Iterator<Item = ActiveStatus<'a>> {
        self.view.active_statuses(Holder::Actor(self.handle))
    }

    /// Its skills, as listed.
    pub fn skills(self) -> impl Iterator<Item = KnownSkill<'a>> {
        let (view, fighter) = (self.view, self.fighter());
        let known = view.definition[self.handle].blueprint.skills.iter();
        known
            .zip(&view.state.slots[fighter.slots])
            .filter_map(move |(known, slot)| {
                let max_pp = Some(known.skill.max_pp).filter(|&max_pp| max_pp > 0);
                Some(KnownSkill {
                    skill: view.definition.ruleset.skill(known.skill.id)?,
                    pp: max_pp.map(|_| slot.pp),
                    max_pp,
                    cooldown: view.cooldown(self.handle, slot),
                    handle: known.skill.id,
                    charge: in_turns(slot.charge),
                    enabled: !slot.is_disabled,
                })
            })
    }

    /// One of its skills, by id.
    pub fn skill(self, id: &str) -> Option<KnownSkill<'a>> {
        self.skills().find(|known| known.skill.id == id)
    }

    /// Its resources by name, and then those of its statuses.
    pub fn resources(self) -> impl Iterator<Item = ResourceView<'a>> {
        self.view.resources_of(Holder::Actor(self.handle))
    }

    /// What one resource holds, or 0 when it has none by that name. It may be its team's or the field's.
    pub fn resource(self, name: &str) -> i32 {
        let nearest = || {
            self.view.find_pool(
                self.handle,
                self.view.definition.rules().resources.find(name)?,
                Site::default(),
            )
        };
        let own = self
            .resources()
            .find(|resource| resource.name == name)
            .map(|resource| resource.amount);
        own.or_else(|| Some(self.view.pool(nearest()?).amount))
            .unwrap_or(0)
    }

    /// Its abilities: its own, its equipment's and those that the pack gives everyone.
    pub fn abilities(self) -> impl Iterator<Item = Entry<'a>> {
        let gear = self.view.definition[self.handle].blueprint.gear.iter();
        gear.filter_map(move |&bearer| match bearer {
            Bearer::Ability(ability) => self.view.ruleset().ability(ability),
            _ => None,
        })
    }

    /// The items that it has on it for others to take, with how many.
    pub fn carries(self) -> impl Iterator<Item = (Entry<'a>, u32)> {
        let (ruleset, carried) = (
            self.view.ruleset(),
            self.view.carried(self.handle).filter(|own| own.2 > 0),
        );
        carried.filter_map(move |(_, item, count)| {
            Some((
                ruleset.skill(ruleset.rules().skill_of_item(item))?,
                count as u32,
            ))
        })
    }
}

impl<'a> View<'a> {
    pub(super) fn active_statuses(self, holder: Holder) -> impl Iterator<Item = ActiveStatus<'a>> {
        self.state
            .statuses_of(holder)
            .iter()
            .filter_map(move |held| {
                Some(ActiveStatus {
                    status: self.definition.ruleset.status(held.status)?,
                    turns_left: held.duration(),
                    counts: self.rules_of(held.status).counts,
                    source: held.source.and_then(|source| self.definition.id_of(source)),
                    stacks: held.potency.stacks.into(),
                    strength: held.potency.strength,
                })
            })
    }

    pub(super) fn resources_of(self, holder: Holder) -> impl Iterator<Item = ResourceView<'a>> {
        self.pools_of(holder)
            .filter(|at| !at.resource.is_hidden)
            .map(move |at| {
                let Pool { amount, max, .. } = self.pool(at);
                ResourceView {
                    name: &at.resource.name,
                    amount,
                    max,
                }
            })
    }
}

impl fmt::Debug for ActorView<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Actor")
            .field("id", &self.id())
            .field("team", &self.team().id())
            .field("place", &self.place())
            .field("hp", &self.hp())
            .field("max_hp", &self.max_hp())
            .finish_non_exhaustive()
    }
}

/// What an actor is seen to have chosen in a declared round.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ShownIntent<'a> {
    /// `skill` (an item too), `swap`, `capture`, `move`, `flee`, `call_for_help` or `wait`.
    pub action: &'static str,
    /// The skill or the item.
    pub skill: Option<Entry<'a>>,
    /// The actor whom it is aimed at, when it is aimed at one.
    pub target: Option<&'a str>,
}

/// A status that an actor spreads around itself.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct AuraView<'a> {
    /// The status.
    pub status: Entry<'a>,
    /// How far it reaches, unless that is everywhere.
    pub within: Option<f64>,
    /// Whether its bearer's teammates get it.
    pub reaches_allies: bool,
    /// Whether its enemies do.
    pub reaches_enemies: bool,
}
