//! The novice. It presses any button that does something, but does not pass, swap or wander off.

use crate::battle::{Action, Dice};
use crate::{ActorId, View};

/// `None` leaves the decision to the actor's rules.
pub(super) fn choose(view: View, actor: ActorId, dice: &mut Dice) -> Option<Action> {
    let choices = view.choices();
    if !view.state.phase.is_about_turn() {
        return pick(&choices, dice).cloned();
    }
    let is_enemy = |&target: &ActorId| view.state[target].team != view.state[actor].team;
    let is_attack = |choice: &Action| matches!(choice, Action::UseSkill { targets, .. } if targets.iter().any(is_enemy));
    let can_move = choices
        .iter()
        .any(|choice| matches!(choice, Action::Move { .. }));
    // Its rules know the way to the enemy, and without them two novices would never meet.
    if can_move && !choices.iter().any(is_attack) {
        return None;
    }
    let slot = |choice: &Action| match choice {
        Action::UseSkill { slot, .. } => Some(*slot),
        _ => None,
    };
    // A skill with many targets is no likelier than one with few.
    let by_skill = choices.chunk_by(|one, next| slot(one) == slot(next));
    let skills: Vec<_> = by_skill.filter(|uses| slot(&uses[0]).is_some()).collect();
    pick(pick(&skills, dice)?, dice).cloned()
}

fn pick<'a, T>(items: &'a [T], dice: &mut Dice) -> Option<&'a T> {
    items.get(dice.roll(items.len() as u32) as usize)
}
