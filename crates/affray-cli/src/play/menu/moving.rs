//! Picking a place to move to, on a map or on an open plane.

use affray::pack::Point;
use affray::{ActorView, Battle, Command, CommandError, LegalActions, View, limits};

use super::{Choice, Entry};
use crate::ground;
use crate::wording::{actor_name, place};

/// Positions keep four decimal places.
const GRAIN: f64 = 10_000.0;

pub fn distance(from: Point, to: Point) -> f64 {
    (to.x - from.x).hypot(to.y - from.y)
}

/// How far one key takes the cursor: a tile, or on a plane a third to a sixth of the actor's movement.
pub fn stride(battle: View, actor: Option<ActorView>) -> f64 {
    let actor = actor.filter(|_| battle.terrain().is_none());
    let rate = actor.map_or(3.0, |actor| actor.movement_rate().max(0.01));
    (rate / 3.0).log2().floor().exp2()
}

pub fn nudged(battle: View, actor: ActorView, spot: Point, [right, down]: [f64; 2]) -> Point {
    let edge = f64::from(limits::DISTANCE);
    let whole_plane = ([-edge; 2].into(), [edge; 2].into());
    let ((min, max), stride) = (
        battle.bounds().unwrap_or(whole_plane),
        stride(battle, Some(actor)),
    );
    Point::from([
        (spot.x + right * stride).clamp(min.x, max.x),
        (spot.y + down * stride).clamp(min.y, max.y),
    ])
}

/// Where the enemy after the one at `spot` stands, from the nearest to the furthest.
pub fn next_enemy(battle: View, actor: ActorView, spot: Point) -> Point {
    let Some(here) = actor.at() else {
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
    let here = battle.actor(&legal.actor).and_then(ActorView::at);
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
    let tile = ground::tile_at(view, spot).and_then(|tile| ground::described(view, tile));
    let tile = tile
        .map(|tile| format!("{}: {tile}.", place(spot)))
        .unwrap_or_default();
    if to == here {
        return match spot == here {
            true => Entry::new("Pick a place with the arrows", Choice::Nothing).about(tile),
            false => entry.about(tile).refused(Some(format!(
                "no place in reach is nearer to {}",
                place(spot)
            ))),
        };
    } else if let Err(refusal) = view.check(&command) {
        return entry.refused(Some(view.tell_refusal(&refusal)));
    }
    // In a declared round the move is all of the turn.
    let reached = (!view.is_declaring()).then(|| reached_from(battle, legal, &command, to));
    reached
        .into_iter()
        .flatten()
        .fold(entry, Entry::about)
        .about(tile)
}

/// Whom each skill would reach after a move to `to`, in the same turn.
fn reached_from(
    battle: &Battle,
    legal: &LegalActions,
    command: &Command,
    to: Point,
) -> Vec<String> {
    let (view, mut moved) = (battle.view(), battle.clone());
    let has_arrived = moved.apply(command, &mut ()).is_ok()
        && (moved.actor(&legal.actor)).is_some_and(|it| it.is_standing() && it.at() == Some(to));
    // Only a look at the same turn: what follows it is for the dice to say.
    let after = (moved.legal_actions()).filter(|after| {
        after.actor == legal.actor
            && moved.round() == battle.round()
            && after.time_left <= legal.time_left
    });
    // So is whether a reaction cuts the move short. The answer is then that for a move that gets there.
    let options = if has_arrived {
        after.as_ref()
    } else {
        Some(legal)
    };
    let options = options.into_iter().flat_map(|menu| &menu.skills);
    let ranged = Vec::from_iter(options.filter(|option| option.range.is_some()));
    let mut lines = Vec::new();
    for option in &ranged {
        let mut names = match has_arrived {
            true if option.refusal.is_some() => Vec::new(),
            true => option.targets.clone(),
            false => in_range(view, &legal.actor, &option.skill, to),
        };
        names.retain(|id| *id != legal.actor);
        if !names.is_empty() {
            let names = Vec::from_iter(names.iter().map(|id| actor_name(view, id)));
            lines.push(format!(
                "From there, {} reaches {}.",
                option.name,
                names.join(", ")
            ));
        }
    }
    if lines.is_empty() && !ranged.is_empty() {
        lines.push("From there, nobody is in reach.".into());
    }
    lines
}

/// Those whom nothing but its place keeps the actor from aiming at, and who are in range of `from`.
fn in_range(battle: View, actor: &str, skill: &str, from: Point) -> Vec<String> {
    let reach = battle.reach(&Command::use_skill(actor, skill), Some(from));
    let range = reach.unwrap_or_default().range;
    let targets = battle.actors().filter(|target| {
        let aimed = || battle.check(&Command::use_skill_on(actor, skill, target.id()));
        (range.as_ref().zip(target.at())).is_some_and(|(range, at)| range.holds(at))
            && matches!(aimed(), Ok(()) | Err(CommandError::OutOfReach { .. }))
    });
    targets.map(|target| target.id().into()).collect()
}
