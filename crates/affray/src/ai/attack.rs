//! The player who only attacks: its first damaging skill, at the first standing enemy as listed.

use crate::battle::Action;
use crate::pack::TargetMode;
use crate::ruleset::skill::effect::{Effect, Operation};
use crate::ruleset::skill::timing::Fit;
use crate::ruleset::skill::{Group, Skill};
use crate::{ActorId, View};

/// `None` leaves the decision to the actor's rules.
pub(super) fn choose(view: View, actor: ActorId) -> Option<Action> {
    let fighter = &view.state[actor];
    let is_resting = || view.state.turn.steps == 0 && view.is_resting(actor, view.turn_of(fighter));
    if !view.state.phase.is_about_turn() || is_resting() {
        return None;
    }
    let pass = || Some(Action::Pass(actor));
    let skills = &view.definition[actor].blueprint.skills;
    let Some(known) = skills.iter().find(|known| damages_enemies(&known.skill)) else {
        return pass();
    };
    let Ok(fit @ (Fit::Use(_) | Fit::Charge(_))) = view.usable_now(actor, known) else {
        return pass();
    };
    let used_on = |targets| {
        Some(Action::UseSkill {
            actor,
            slot: known.index,
            fit,
            targets,
        })
    };
    if let Fit::Charge(_) = fit {
        return used_on(Vec::new());
    }
    let skill = &*known.skill;
    let mut targets = view.check_any_target(actor, skill).unwrap_or_default();
    if skill.aim.mode == TargetMode::Single {
        targets.retain(|&target| {
            view.state[target].team != fighter.team && view.state[target].is_standing()
        });
        // They come in the order of their turns.
        targets.sort_unstable_by_key(|target| target.index());
        targets.truncate(skill.max_targets);
    }
    if !targets.is_empty() {
        return used_on(targets);
    }
    // Its rules know the way to the enemy.
    let can_move =
        view.definition.has_positions && !view.has_moved() && !view.destinations(actor).is_empty();
    if can_move { None } else { pass() }
}

fn damages_enemies(skill: &Skill) -> bool {
    let damages = |effect: &Effect, usual: Group| {
        matches!(effect.operation, Operation::Damage(_))
            && effect.to.group().unwrap_or(usual).overlaps(Group::ENEMIES)
    };
    (skill.effects.iter()).any(|effect| damages(effect, skill.aim.group))
        || (skill.own_effects.iter()).any(|effect| damages(effect, Group::USER))
}
