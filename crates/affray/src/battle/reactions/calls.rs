//! Skills that nobody chose: those that a trigger or an effect calls for.

use crate::battle::engine::Engine;
use crate::battle::state::ActorId;
use crate::battle::view::View;
use crate::battle::{Cause, EventKind};
use crate::pack::TargetMode;
use crate::ruleset::SkillId;
use crate::ruleset::actor::SkillSlot;
use crate::ruleset::ai::Pick;
use crate::ruleset::formula::{Formula, Who};
use crate::ruleset::skill::Skill;
use crate::ruleset::skill::set::{Call, SkillSet};

/// What there is to aim by.
#[derive(Clone, Copy, Default)]
pub(super) struct Lead<'a> {
    /// A single target is the first of these on a side that the skill can aim at, and else the weakest.
    pub parties: [Option<ActorId>; 2],
    /// Whether nobody else will do.
    pub is_binding: bool,
    pub filter: Option<&'a Formula>,
    pub score: Option<&'a Formula>,
}

impl View<'_> {
    /// Whether an attack would be wasted on the victim of a fatal hit, who is not downed until the triggers have run.
    #[inline(always)]
    pub(super) fn is_finished(self, skill: &Skill, target: ActorId) -> bool {
        skill.is_hostile && self.state[target].is_spent() && !self.state.order.is_in_group
    }

    #[inline(always)]
    fn is_open_to(self, user: ActorId, skill: &Skill, target: ActorId) -> bool {
        self.is_valid_target(user, skill.aim, target)
            && self.reaches(user, skill, target)
            && self.passes(skill.can_target.as_deref(), user, target)
    }
}

impl<'a> Engine<'a> {
    /// Which skills a call means just now: some of a set, or one.
    pub(crate) fn resolve_call<'c>(
        &mut self,
        user: ActorId,
        call: &'c Call,
        target: ActorId,
    ) -> (Option<&'c SkillSet>, Option<SkillId>) {
        let only = match call {
            Call::Among { set, named } => return (Some(set), *named),
            Call::Random(set) => set
                .all()
                .get(self.roll_up_to(set.all().len().saturating_sub(1) as u32) as usize)
                .copied(),
            Call::OfEvent => self.state.context.event.skill.named(),
            Call::LastOf(Who::User) => self.state[user].last_skill.map(|last| last.0),
            Call::LastOf(Who::Subject) => self.state[self.state.context.subject.unwrap_or(user)]
                .last_skill
                .map(|last| last.0),
            Call::LastOf(_) => self.state[target].last_skill.map(|last| last.0),
        };
        (
            None,
            only.filter(|&skill| self.definition.rules().item_of(skill).is_none()),
        )
    }

    /// As `user` has it, with its slot if it knows it.
    #[inline]
    pub(super) fn find_call(
        &mut self,
        user: ActorId,
        call: &Call,
        target: ActorId,
        pays: bool,
    ) -> Option<(&'a Skill, Option<&'a SkillSlot>)> {
        let (definition, (set, only)) = (self.definition, self.resolve_call(user, call, target));
        let is_meant = |skill| set.map_or(only == Some(skill), |set| set.contains(skill));
        let mut slots = definition[user].blueprint.skills.iter();
        match slots
            .find(|slot| is_meant(slot.skill.id) && (!pays || self.view().is_ready(user, slot)))
        {
            Some(slot) => Some((&slot.skill, Some(slot))),
            None => Some((&definition.rules().skills[only.filter(|_| !pays)?], None)),
        }
    }

    #[inline(always)]
    pub(super) fn aim_call(
        &mut self,
        user: ActorId,
        skill: &Skill,
        lead: Lead,
        targets: &mut Vec<ActorId>,
    ) {
        let (view, luck) = self.luck();
        let is_open = |&target: &ActorId| {
            view.is_open_to(user, skill, target) && view.passes(lead.filter, user, target)
        };
        let party = (lead.parties.into_iter().flatten())
            .find(|&party| skill.aim.group.overlaps(view.relation(user, party)));
        match (skill.aim.mode, party, lead.score) {
            (TargetMode::User, ..) => targets.extend(Some(user).filter(is_open)),
            (_, _, Some(score)) => targets.extend(view.pick_highest(
                score,
                user,
                view.state.actors().filter(is_open),
                luck,
            )),
            (TargetMode::Single, Some(party), _) => {
                targets.extend(
                    Some(party).filter(|party| !view.is_finished(skill, *party) && is_open(party)),
                );
            }
            (TargetMode::Single, None, _) if lead.is_binding => {}
            (TargetMode::Single, None, _) => {
                targets.extend(view.pick_best(view.state.actors().filter(is_open), Pick::LowestHp))
            }
            _ => {
                view.list_valid_targets(user, skill.aim, targets);
                if lead.filter.is_some()
                    || skill.can_target.is_some()
                    || view.definition.has_positions
                {
                    targets.retain(is_open);
                }
            }
        }
        if skill.blast.is_some() {
            view.add_blast(user, skill, targets);
        }
    }

    /// It is paid for from `slot`, if there is one.
    #[inline(always)]
    pub(super) fn use_called(
        &mut self,
        user: ActorId,
        skill: &Skill,
        slot: Option<&SkillSlot>,
        targets: &[ActorId],
    ) {
        if let Some(skill) = skill.id.named() {
            self.emit(EventKind::SkillUsed { actor: user, skill });
        }
        // A trigger's own effects, and a parting shot, go on whatever becomes of their owner.
        let can_be_stopped = skill.id.named().is_some() && self.state[user].is_standing();
        let bill = slot.and_then(|slot| Some((slot, self.open_bill(user, slot)?)));
        self.perform_skill(user, skill, targets, can_be_stopped);
        if let Some((slot, bill)) = bill {
            self.settle_bill(user, slot, bill);
        }
    }

    /// Has `user` use a skill in the middle of another, at `target` if it can aim there. Says whether it did.
    pub(crate) fn call_skill(
        &mut self,
        user: ActorId,
        call: &Call,
        target: Option<ActorId>,
        score: Option<&Formula>,
    ) -> bool {
        let Some((skill, _)) = self.find_call(user, call, target.unwrap_or(user), false) else {
            return false;
        };
        self.with_list(|engine, targets| {
            engine.aim_call(
                user,
                skill,
                Lead {
                    parties: [target, None],
                    score,
                    ..Lead::default()
                },
                targets,
            );
            let cause = match engine.scratch.cause {
                trigger @ Cause::Trigger { .. } => trigger,
                _ => Cause::Skill(skill.id),
            };
            let Some(outer) = Some(cause)
                .filter(|_| !targets.is_empty())
                .and_then(|cause| engine.begin_reaction(cause))
            else {
                return false;
            };
            let aimed_at = engine.state.context.aimed_at.take();
            engine.use_called(user, skill, None, targets);
            engine.state.context.aimed_at = aimed_at;
            engine.end_reaction(outer);
            true
        })
    }
}
