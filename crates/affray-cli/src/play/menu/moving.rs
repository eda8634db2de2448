//! Picking a place to move to, on a map or on an open plane.

use affray::pack::Point;
use affray::{Battle, Command, LegalActions, View, limits};

use super::{Choice, Entry};
use crate::play::words;
use crate::wording::place;

/// Positions keep four decimal places.
const GRAIN: f64 = 10_000.0;

pub fn distance(from: Point, to: Point) -> f64 {
    (to.x - from.x).hypot(to.y - from.y)
}

/// How far one key takes the cursor: a tile, or on a plane a third to a sixth of the actor's movement.
pub fn stride(battle: View) -> f64 {
    let actor = battle.waiting_for().filter(|_| battle.terrain().is_none());
    let rate = actor.map_or(3.0, |actor| actor.movement_rate().max(0.01));
    (rate / 3.0).log2().floor().exp2()
}

pub fn nudged(battle: View, spot: Point, [right, down]: [f64; 2]) -> Point {
    let edge = f64::from(limits::DISTANCE);
    let whole_plane = ([-edge; 2].into(), [edge; 2].into());
    let ((min, max), stride) = (battle.bounds().unwrap_or(whole_plane), stride(battle));
    Point::from([
        (spot.x + right * stride).clamp(min.x, max.x),
        (spot.y + down * stride).clamp(min.y, max.y),
    ])
}

/// Where the enemy after the one at `spot` stands, from the nearest to the furthest.
pub fn next_enemy(battle: View, spot: Point) -> Point {
    let Some((actor, here)) = battle.waiting_for().and_then(|it| Some((it, it.at()?))) else {
        return spot;
    };
    let enemies = (battle.actors())
        .filter(|other| other.is_standing() && other.team().handle() != actor.team().handle());
    let mut places: Vec<_> = enemies.filter_map(|enemy| enemy.at()).collect();
    places.sort_by(|&one, &other| distance(here, one).total_cmp(&distance(here, other)));
    let after = places.iter().rposition(|&at| at == spot).map(|at| at + 1);
    let next = after.and_then(|at| places.get(at)).or(places.first());
    next.copied().unwrap_or(spot)
}

/// `spot`, or where it is out of reach, the place in reach that is nearest to it.
fn destination(battle: View, legal: &LegalActions, here: Point, spot: Point) -> Point {
    if battle.terrain().is_some() {
        let nearness = |&at: &Point| (distance(at, spot), distance(at, here));
        let places = [here].into_iter().chain(legal.tiles.iter().copied());
        let nearest = places.min_by(|a, b| {
            (nearness(a).partial_cmp(&nearness(b))).unwrap_or(std::cmp::Ordering::Equal)
        });
        return nearest.unwrap_or(here);
    }
    let share = legal.movement_left / distance(here, spot);
    // Cut short, since rounding could overshoot.
    let towards = |from: f64, to: f64| from + ((to - from) * share * GRAIN).trunc() / GRAIN;
    match share < 1.0 {
        true => [towards(here.x, spot.x), towards(here.y, spot.y)].into(),
        false => spot,
    }
}

pub fn entry(battle: &Battle, legal: &LegalActions, spot: Point) -> Entry {
    let view = battle.view();
    let here = battle.waiting_for().and_then(|actor| actor.at());
    let here = here.unwrap_or(spot);
    let to = destination(view, legal, here, spot);
    let command = Command::move_to(&legal.actor, to);
    let mut entry = Entry::new(
        format!("Move to {}", place(to)),
        Choice::give(command.clone()),
    );
    if to != spot {
        entry = entry.note("nearest in reach");
    }
    let mut moved = battle.clone();
    if to == here {
        return match spot == here {
            true => Entry::new("Pick a place with the arrows", Choice::Nothing),
            false => entry.refused(Some(format!(
                "no place in reach is nearer to {}",
                place(spot)
            ))),
        };
    } else if let Err(refusal) = moved.apply(&command, &mut ()) {
        return entry.refused(Some(words::battle_refusal(&refusal, view)));
    }
    // Only a look at the same turn: what follows it is for the dice to say.
    let after = (moved.legal_actions()).filter(|after| {
        after.actor == legal.actor
            && moved.round() == battle.round()
            && after.time_left <= legal.time_left
    });
    let options = after.iter().flat_map(|after| &after.skills);
    let ranged = Vec::from_iter(options.filter(|option| option.range.is_some()));
    for option in &ranged {
        let others = option.targets.iter().filter(|&id| *id != legal.actor);
        let names: Vec<_> = others.map(|id| words::actor(view, id)).collect();
        if option.refusal.is_none() && !names.is_empty() {
            let skill = words::name_in!(view.ruleset().pack().skills, &option.skill);
            entry = entry.about(format!("From there, {skill} reaches {}.", names.join(", ")));
        }
    }
    match entry.about.is_empty() && !ranged.is_empty() {
        true => entry.about("From there, nobody is in reach."),
        false => entry,
    }
}
