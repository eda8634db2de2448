//! The menu: what the awaited actor may do. It asks the same checks that commands go through.

use serde::Serialize;

use crate::battle::state::{ActorId, Phase, TeamId};
use crate::battle::view::View;
use crate::battle::{ActorKey, Command, CommandError};
use crate::gather::Gather;
use crate::pack::Map;
use crate::pack::{Point, TargetMode};
use crate::ruleset::actor::SkillSlot;
use crate::ruleset::skill::timing::{Fit, in_turns};
use crate::ruleset::space::geometry::{UNLIMITED, real};

/// What a battle is asking.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum Decision {
    /// What the actor does with its turn, which in a declared round is still to come. It can always pass.
    Turn,
    /// Who replaces the actor; answer with a swap.
    Replacement,
    /// Which of the `ready` actors goes next; answer with `activate`.
    Activation,
    /// Nothing until the clock advances; one of the `ready` may be activated meanwhile.
    Time,
    /// Nothing, since it is not the actor's turn, but it has skills that it may use at any time.
    OutOfTurn,
    /// Nothing, since its party is between battles, where it may use skills and items.
    Camp,
}

/// What the awaited actor may do. Everything is named by id, ready for a [`Command`].
///
/// ```
/// # let rules = affray::Ruleset::load("examples/cellar.toml")?;
/// # let mut battle = affray::Battle::start(&rules, "cellar", 7, &mut ())?;
/// battle.apply(&affray::Command::use_skill_on("dog", "pounce", "rat"), &mut ())?;
/// battle.step_turn(&mut ());
///
/// let menu = battle.legal_actions().unwrap();
/// let [bite, pounce] = &menu.skills[..] else { unreachable!() };
/// assert_eq!((&bite.refusal, &bite.targets[0][..]), (&None, "rat"));
/// assert_eq!(pounce.refusal.as_ref().unwrap().code(), "on_cooldown");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct LegalActions {
    /// The actor who must decide.
    pub actor: String,
    /// What it is being asked.
    pub decision: Decision,
    /// Every skill it knows, usable or not.
    pub skills: Vec<SkillOption>,
    /// Every item that its team has, usable or not.
    pub items: Vec<ItemOption>,
    /// Who can come in from the bench.
    pub swaps: Vec<String>,
    /// Who can be captured.
    pub captures: Vec<CaptureOption>,
    /// Who can be activated.
    pub ready: Vec<String>,
    /// Who else has a menu now: in a declared round all who can act, and otherwise those who could use a skill out of turn.
    pub others: Vec<String>,
    /// While the battle waits for time, when the next turn falls due.
    pub next_due: Option<i64>,
    /// How much of the turn is left for skills, from 0 to 1.
    pub time_left: f64,
    /// How far the actor can still move.
    pub movement_left: f64,
    /// On a map, the tiles that it can move to.
    pub tiles: Vec<Point>,
}

/// One line of a skill menu.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct SkillOption {
    /// The skill.
    pub skill: String,
    /// Its name for people.
    pub name: String,
    /// Whether the command must name one of `targets`; otherwise the skill reaches them all.
    pub needs_target: bool,
    /// How many of them it may name.
    pub max_targets: usize,
    /// Whether using it now only charges it, which takes no target.
    pub charges: bool,
    /// In a battle with positions, the least and the greatest distance that it reaches, unless it has no limit.
    pub range: Option<[f64; 2]>,
    /// What it would take of each resource, as things stand.
    pub cost: Map<i32>,
    /// Its valid targets within reach, in this round's order.
    pub targets: Vec<String>,
    /// Why it cannot be used now, or `None` when it can.
    pub refusal: Option<CommandError>,
    /// The same for a player to read, in the pack's own words.
    pub refusal_text: Option<String>,
}

/// One line of an item menu.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ItemOption {
    /// How many the team has.
    pub count: u32,
    /// How it can be used; its `skill` is the item's id.
    #[serde(flatten)]
    pub usage: SkillOption,
}

/// An enemy that can be captured.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct CaptureOption {
    /// The enemy.
    pub target: String,
    /// The chance in percent, with no bonus.
    pub chance: i32,
}

impl LegalActions {
    /// The legal choices as commands: each skill on each one target, and on a map each move. There is always one.
    pub fn commands(&self) -> Vec<Command> {
        let actor = &self.actor;
        let mut commands = Vec::new();
        for option in self.skills.iter().filter(|option| option.refusal.is_none()) {
            if option.needs_target {
                let aimed = |target| Command::use_skill_on(actor, &option.skill, target);
                commands.extend(option.targets.iter().map(aimed));
            } else {
                commands.push(Command::use_skill(actor, &option.skill));
            }
        }
        for SkillOption {
            skill: item,
            targets,
            needs_target,
            ..
        } in self
            .items
            .iter()
            .map(|item| &item.usage)
            .filter(|usage| usage.refusal.is_none())
        {
            if *needs_target {
                commands.extend(
                    targets
                        .iter()
                        .map(|target| Command::use_item_on(actor, item, target)),
                );
            } else {
                commands.push(Command::use_item(actor, item));
            }
        }
        commands.extend(self.swaps.iter().map(|with| Command::swap(actor, with)));
        commands.extend(
            (self.captures.iter()).map(|option| Command::capture(actor, &option.target, 100)),
        );
        commands.extend(self.ready.iter().map(Command::activate));
        commands.extend(self.next_due.map(|due| match due {
            ..=crate::limits::CLOCK => Command::advance_clock(due),
            // Later than a host may say.
            _ => Command::auto(actor),
        }));
        commands.extend(self.tiles.iter().map(|&tile| Command::move_to(actor, tile)));
        if self.decision == Decision::Turn {
            commands.push(Command::pass(actor));
        }
        commands
    }
}

impl<'a> View<'a> {
    /// The items that a team has any of, by id.
    pub(crate) fn stock(self, team: TeamId) -> impl Iterator<Item = (&'a SkillSlot, u32)> {
        let held = self
            .state
            .stock
            .iter()
            .filter(move |&&((owner, _), count)| owner == team && count > 0);
        held.map(move |&((_, item), count)| (&self.definition.rules().items[item], count))
    }

    /// What the awaited actor may do, and why not the rest; `None` when nobody is awaited.
    pub fn legal_actions(self) -> Option<LegalActions> {
        self.legal_actions_of(self.state.phase.deciding()?)
    }

    /// Whether the battle is asking this actor, alone or among others.
    fn is_asked(self, actor: ActorId) -> bool {
        self.state.phase.deciding() == Some(actor)
            || self.state.phase.is_declaring() && self.may_declare(actor)
    }

    pub(crate) fn has_menu(self, actor: ActorId) -> bool {
        let items = self.stock(self.state[actor].team).map(|(known, _)| known);
        let mut known = self.definition[actor].blueprint.skills.iter().chain(items);
        let is_usable = |known: &SkillSlot| {
            known.skill.timing.is_any_time
                && self.may_interject(actor)
                && self.usable_now(actor, known).is_ok()
                && self.check_any_target(actor, &known.skill).is_ok()
        };
        self.is_asked(actor) || known.any(is_usable)
    }

    /// The menu of the awaited actor or of one of its [`others`](LegalActions::others); `None` for anyone else.
    pub fn legal_actions_of(self, actor: impl ActorKey) -> Option<LegalActions> {
        let actor = Some(self.actor(actor)?.handle()).filter(|&actor| self.has_menu(actor))?;
        let decision = match self.state.phase {
            _ if !self.is_asked(actor) => Decision::OutOfTurn,
            Phase::Replacing(_) => Decision::Replacement,
            Phase::Choosing(_) if self.clock().is_some() => Decision::Time,
            Phase::Choosing(_) => Decision::Activation,
            _ => Decision::Turn,
        };
        let (is_turn, is_whole) = (decision == Decision::Turn, self.is_turn_whole());
        let can_move = is_turn && self.definition.has_positions;
        let is_listed = |known: &SkillSlot| {
            is_turn || known.skill.timing.is_any_time && self.may_interject(actor)
        };
        let skills = self.definition[actor]
            .blueprint
            .skills
            .iter()
            .filter(|known| is_listed(known));
        let reserves = self
            .swaps_for(actor)
            .filter(|_| (is_turn || decision == Decision::Replacement) && is_whole);
        let capturable = (self.state.order.actors()).filter(|&target| {
            is_turn && is_whole && self.check_free_capture(actor, target).is_ok()
        });
        Some(LegalActions {
            actor: self.id_of(actor),
            decision,
            skills: skills
                .map(|known| self.skill_option(actor, known))
                .collect(),
            items: (self
                .stock(self.state[actor].team)
                .filter(|own| is_listed(own.0)))
            .map(|(known, count)| ItemOption {
                count,
                usage: self.skill_option(actor, known),
            })
            .collect(),
            swaps: reserves.map(|with| self.id_of(with)).collect(),
            captures: capturable
                .map(|target| CaptureOption {
                    target: self.id_of(target),
                    chance: self.capture_chance(target, 100),
                })
                .collect(),
            ready: (self.ready_actors().filter(|_| self.is_asked(actor)))
                .map(|ready| self.id_of(ready))
                .collect(),
            others: (self
                .standing()
                .filter(|&other| other != actor && self.has_menu(other)))
            .map(|other| self.id_of(other))
            .collect(),
            next_due: (decision == Decision::Time)
                .then(|| self.next_timed())
                .flatten()
                .map(|next| self.deadline(next)),
            time_left: in_turns(self.time_left().filter(|_| is_turn).unwrap_or(0)),
            movement_left: if can_move {
                real(self.movement_left(actor))
            } else {
                0.0
            },
            tiles: if can_move && self.grid().is_some() {
                self.destinations(actor)
                    .iter()
                    .map(|(tile, _)| tile.to_point())
                    .collect()
            } else {
                Vec::new()
            },
        })
    }

    pub(crate) fn skill_option(self, actor: ActorId, known: &SkillSlot) -> SkillOption {
        let (skill, fit) = (&*known.skill, self.check_usable(actor, known));
        let (charges, targets) = (
            matches!(fit, Ok(Fit::Charge(_))),
            self.check_any_target(actor, skill),
        );
        let (targets, no_target) =
            targets.map_or_else(|own| (Vec::new(), Some(own)), |all| (all, None));
        let refusal = fit.err().or(no_target.filter(|_| !charges));
        SkillOption {
            skill: self.skill_id(skill),
            name: self
                .definition
                .ruleset
                .skill(skill.id)
                .map_or("", |entry| entry.name)
                .into(),
            needs_target: skill.aim.mode == TargetMode::Single && !charges,
            max_targets: skill.max_targets,
            range: Some(skill.band())
                .filter(|band| self.definition.has_positions && band.max != UNLIMITED)
                .map(|band| [band.min, band.max].map(real)),
            charges,
            cost: (known.costs.iter())
                .map(|cost| {
                    (
                        self.resource_name(cost.resource),
                        self.price(actor, skill, cost),
                    )
                })
                .gather(),
            targets: targets.iter().map(|&target| self.id_of(target)).collect(),
            refusal_text: refusal.as_ref().map(|own| self.tell_refusal(own)),
            refusal,
        }
    }
}
