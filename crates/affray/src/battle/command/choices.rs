//! The menu as an AI reads it: actions that are ready to carry out, with no ids to look up.

use super::validate::Action;
use crate::battle::Command;
use crate::battle::state::{ActorId, Phase};
use crate::battle::view::View;
use crate::pack::TargetMode;
use crate::ruleset::actor::SkillSlot;
use crate::ruleset::skill::item::item_in;
use crate::ruleset::skill::timing::Fit;

impl View<'_> {
    /// What the awaited actor could do besides `auto`. Nothing while the battle waits for time, or a monster
    /// for its action cooldown.
    pub(crate) fn choices(self) -> Vec<Action> {
        let swaps = |actor: ActorId| {
            self.swaps_for(actor)
                .map(move |with| Action::Swap { actor, with })
        };
        let actor = match self.state.phase {
            Phase::Replacing(actor) => return swaps(actor).collect(),
            Phase::Choosing(_) if !self.is_waiting_for_time() => {
                return self.ready_actors().map(Action::Activate).collect();
            }
            Phase::Turn(actor) | Phase::Declaring(actor)
                if self.state.turn.steps > 0
                    || !self.is_resting(actor, self.turn_of(&self.state[actor])) =>
            {
                actor
            }
            _ => return Vec::new(),
        };
        let mut choices = Vec::new();
        let items = self.stock(self.state[actor].team).map(|(known, _)| known);
        for known in self.definition[actor].blueprint.skills.iter().chain(items) {
            self.add_uses(actor, known, &mut choices);
        }
        if self.is_turn_whole() {
            choices.extend(swaps(actor));
            let capturable =
                (self.state.sides.enemies(self.state[actor].team).iter()).filter(|&&target| {
                    self.definition[target].blueprint.capture_rate > 0
                        && self.check_free_capture(actor, target).is_ok()
                });
            choices.extend(capturable.map(|&target| Action::Capture {
                actor,
                target,
                bonus: 100,
            }));
        }
        if self.definition.has_positions && !self.has_moved() {
            let destinations = self.destinations(actor).into_iter();
            choices.extend(destinations.map(|(to, cost)| Action::Move { actor, to, cost }));
        }
        choices.push(Action::Pass(actor));
        choices
    }

    /// The use of the same skill by the same actor, on the same targets if it can be and else on the first.
    pub(crate) fn choice_like(self, awaited: ActorId, earlier: &Action) -> Option<Action> {
        let Action::UseSkill {
            actor,
            slot,
            targets,
            ..
        } = earlier
        else {
            return None;
        };
        let mut uses = Vec::new();
        // It may have taken another form since.
        let is_known =
            item_in(*slot).is_some() || *slot < self.definition[*actor].blueprint.skills.len();
        if *actor == awaited && is_known && self.state.phase.is_about_turn() {
            self.add_uses(
                awaited,
                self.definition.skill_slot(awaited, *slot),
                &mut uses,
            );
        }
        let is_same =
            |own: &Action| matches!(own, Action::UseSkill { targets: own, .. } if own == targets);
        let position = uses.iter().position(is_same).unwrap_or(0);
        uses.into_iter().nth(position)
    }

    fn add_uses(self, actor: ActorId, known: &SkillSlot, choices: &mut Vec<Action>) {
        let Ok(fit @ (Fit::Use(_) | Fit::Charge(_))) = self.usable_now(actor, known) else {
            return;
        };
        let used_on = |targets| Action::UseSkill {
            actor,
            slot: known.index,
            fit,
            targets,
        };
        if let Fit::Charge(_) = fit {
            return choices.push(used_on(Vec::new()));
        }
        let Ok(targets) = self.check_any_target(actor, &known.skill) else {
            return;
        };
        let most = known.skill.max_targets;
        if known.skill.aim.mode != TargetMode::Single || most >= targets.len() {
            return choices.push(used_on(targets));
        }
        // Each leads one group, since every combination would be too many to try.
        let group = |first| {
            targets
                .iter()
                .copied()
                .cycle()
                .skip(first)
                .take(most)
                .collect()
        };
        choices.extend((0..targets.len()).map(group).map(used_on));
    }

    /// The command that comes to one of the [`choices`](Self::choices), or else `auto`.
    pub(crate) fn command_for(self, awaited: ActorId, action: &Action) -> Command {
        let actor = self.id_of(awaited);
        match *action {
            Action::UseSkill {
                slot, ref targets, ..
            } => {
                let known = self.definition.skill_slot(awaited, slot);
                let is_aimed = known.skill.aim.mode == TargetMode::Single;
                let mut named = targets
                    .iter()
                    .filter(|_| is_aimed)
                    .map(|&target| self.id_of(target));
                let (skill, target, targets) =
                    (self.skill_id(&known.skill), named.next(), named.collect());
                match known.item() {
                    Some(_) => Command::UseItem {
                        actor,
                        item: skill,
                        target,
                        targets,
                    },
                    None => Command::UseSkill {
                        actor,
                        skill,
                        target,
                        targets,
                    },
                }
            }
            Action::Move { to, .. } => Command::move_to(actor, to.to_point()),
            Action::Swap { with, .. } => Command::swap(actor, self.id_of(with)),
            Action::Capture { target, bonus, .. } => {
                Command::capture(actor, self.id_of(target), bonus.into())
            }
            Action::Activate(ready) => Command::activate(self.id_of(ready)),
            Action::Pass(_) => Command::pass(actor),
            Action::Auto(_) | Action::Host(_) => Command::auto(actor),
        }
    }
}
