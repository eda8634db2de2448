//! Random commands that a battle accepts.

use affray::pack::{Member, Point};
use affray::{Battle, Command, limits};

use super::packs;
use crate::support::Dice;

pub fn pick<T: Clone>(items: &[T], dice: &mut Dice) -> T {
    items[dice.roll(items.len() as i64) as usize].clone()
}

/// A choice from the menu, the AI's choice, or now and then a long shot that happens to be legal.
pub fn random_command(battle: &Battle, dice: &mut Dice) -> Option<Command> {
    let legal = battle.legal_actions()?;
    let long_shot = (dice.roll(4) == 0).then(|| any_command(battle, &legal.actor, dice));
    Some(
        match long_shot.filter(|command| battle.check(command).is_ok()) {
            Some(command) => command,
            None if dice.roll(2) == 0 => Command::auto(legal.actor),
            None => pick(&legal.commands(), dice),
        },
    )
}

/// One of the host's commands, or one that no menu lists.
fn any_command(battle: &Battle, awaited: &str, dice: &mut Dice) -> Command {
    if let Some(now) = battle.view().clock().filter(|_| dice.roll(2) == 0) {
        let step = pick(
            &[-5, 0, 1, 7, 40, 1_000, 1 << 40, limits::CLOCK - now],
            dice,
        );
        return Command::advance_clock(now + step);
    }
    let actors: Vec<_> = battle.actors().collect();
    let (actor, other) = (pick(&actors, dice), pick(&actors, dice).id());
    let team = pick(&battle.teams().collect::<Vec<_>>(), dice).id();
    let (skill, status) = (pick(packs::SKILLS, dice), pick(packs::STATUSES, dice));
    let point = Point::from([(); 2].map(|()| dice.roll(8) as f64));
    let member = Member::from(pick(packs::ACTORS, dice));
    let held = actor
        .statuses()
        .next()
        .map_or(status, |held| held.status.id);
    match dice.roll(40) {
        0..8 => Command::apply_status(actor.id(), status, None),
        8..13 => Command::remove_status(actor.id(), held),
        13 => Command::join(team, member),
        14 => Command::join(team, member.at(point)),
        15 => Command::join_bench(team, member),
        16..18 => Command::leave(actor.id()),
        18..21 => Command::change_team(actor.id(), team),
        21..25 => Command::teleport(actor.id(), point),
        25..29 => Command::enable_skill(actor.id(), skill, dice.roll(2) == 0),
        29 if dice.roll(4) == 0 => Command::end_battle(pick(&[None, Some(team)], dice)),
        29..35 => Command::move_to(awaited, point),
        _ => Command::use_skill_on_each(awaited, skill, [actor.id(), other]),
    }
}
