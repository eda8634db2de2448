//! A battle's events as one seat learns of them.

use serde_json::Value;

use super::{Line, Narrator};
use crate::battle::{Field, Knowledge, Sign};
use crate::gather::SharedSort;
use crate::ruleset::resource::split_name;
use crate::{ActorId, Event, EventKind, Seat, SkillId, View};

/// Gives a [`Seat`] the events that it may know of, in its own ids. Give it each event as it happens, and take a new one for
/// each command.
///
/// ```
/// # let rules = affray::Ruleset::load("examples/cellar.toml")?;
/// # let mut battle = affray::Battle::start(&rules, "cellar", 7, &mut ())?;
/// use affray::{Event, Seat, View, narration::Witness};
///
/// let (mut witness, mut reports) = (Witness::new(Seat::spectator()), Vec::new());
/// battle.step_turn(&mut |event: Event, battle: View| reports.extend(witness.hear(&event, battle)));
/// assert_eq!(reports[0].event["event"], "skill_used");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Witness {
    seat: Seat,
    narrator: Narrator,
    /// With how much had been shown when it was worked out.
    knowledge: Option<(usize, Knowledge)>,
}

/// One event, for a seat.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// As [`View::event_json`] gives it.
    pub event: Value,
    /// In a sentence, if it is worth one.
    pub line: Option<Line>,
}

impl Witness {
    /// One that has heard nothing yet. A seat whose team is not in the battle hears what a spectator does.
    pub fn new(seat: Seat) -> Self {
        Self {
            seat,
            narrator: Narrator::new(),
            knowledge: None,
        }
    }

    /// `None` for an event that is hidden from the seat.
    pub fn hear(&mut self, event: &Event, battle: View) -> Option<Report> {
        let shown = battle.state.shown.len();
        self.knowledge.take_if(|(then, knowledge)| {
            *then != shown
                || knowledge.definition.actors.len() != battle.definition.actors.len()
                || matches!(
                    event.kind,
                    EventKind::Transformed { .. } | EventKind::BattleStarted {}
                )
        });
        let (_, knowledge) = (self.knowledge).get_or_insert_with(|| {
            (
                shown,
                Knowledge::of(self.seat.team_in(battle.definition), battle),
            )
        });
        let event = Event {
            kind: as_known(event.kind.clone(), battle, knowledge)?,
            ..*event
        };
        self.narrator.is_stock_secret = matches!(event.kind, EventKind::ItemUsed { actor, .. }
            if battle.is_hidden_from(knowledge.team, battle.state[actor].team));
        let battle = knowledge.renamed(battle);
        Some(Report {
            line: self.narrator.tell(&event, battle),
            event: battle.event_json(&event),
        })
    }
}

fn as_known(mut kind: EventKind, battle: View, knowledge: &Knowledge) -> Option<EventKind> {
    use EventKind::*;
    let is_stranger =
        |field: &(_, Field)| matches!(field.1, Field::Actor(actor) if !knowledge.knows(actor));
    if kind.fields().iter().any(is_stranger) {
        return None;
    }
    let (rules, team_of) = (battle.definition.rules(), |actor: ActorId| {
        battle.state[actor].team
    });
    let is_secret = |actor| battle.is_hidden_from(knowledge.team, team_of(actor));
    let hides = |actor, sign| is_secret(actor) && !battle.state.shown.has(actor, sign);
    let hides_skill = |actor, skill: SkillId| hides(actor, Sign::Skill(skill));
    match &mut kind {
        OutOfReach { actor, skill, .. }
        | SkillSwitched { actor, skill, .. }
        | PpDepleted { actor, skill }
        | PpRestored {
            target: actor,
            skill,
            ..
        }
        | CooldownChanged {
            target: actor,
            skill,
            ..
        } if hides_skill(*actor, *skill) => return None,
        AiRefused { actor, .. } if Some(team_of(*actor)) != knowledge.team => return None,
        ResourceChanged {
            target, resource, ..
        } => {
            let holder = split_name(resource).0.unwrap_or_default();
            let signs = [
                rules.equipment.find(holder).map(Sign::Equipment),
                rules.skills.find(holder).map(Sign::Skill),
            ];
            if rules.statuses.find(holder).is_none()
                && signs.into_iter().flatten().any(|sign| hides(*target, sign))
            {
                return None;
            }
        }
        ChoiceFailed {
            actor,
            skill,
            target,
        } if skill.is_some_and(|skill| hides_skill(*actor, skill)) => {
            (*skill, *target) = (None, None)
        }
        ItemUsed { actor, left, .. }
        | ItemChanged {
            target: actor,
            left,
            ..
        } if is_secret(*actor) => *left = 0,
        Captured { target, pp, .. } => {
            pp.retain(|&(skill, _)| !hides_skill(*target, skill));
            if is_secret(*target) {
                pp.shared_sort();
            }
        }
        Transformed { actor, was, .. } => {
            let ending = |number: Option<usize>| {
                number
                    .map(|number| format!(" {number}"))
                    .unwrap_or_default()
            };
            let [real, own] =
                [battle.definition, &knowledge.definition].map(|all| ending(all[*actor].number()));
            *was = format!("{}{own}", was.strip_suffix(&real).unwrap_or(was)).into();
        }
        BattleEnded { hp, .. } if battle.definition.has_secrets => {
            let position = |actor| knowledge.known.iter().position(|&known| known == actor);
            hp.retain(|last| knowledge.knows(last.actor));
            hp.sort_by_cached_key(|last| position(last.actor));
        }
        _ => {}
    }
    Some(kind)
}
