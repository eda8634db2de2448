//! Completes a battle's first picture from its later events: who will join, and how each stood before its first change.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::json;

use super::picture::{Figure, Picture};
use crate::gather::Gather;
use crate::pack::Member;
use crate::replay::Step;
use crate::{ActorId, Battle, Command, Event, EventKind, Place, limits};

/// Adds a figure for each `joined`, out of sight until then. Gives everyone's handle, by id.
pub(super) fn add_newcomers(
    picture: &mut Picture,
    battle: &Battle,
    steps: &[Step],
) -> BTreeMap<String, ActorId> {
    let mut handles = battle
        .actors()
        .take(picture.figures.len())
        .map(|actor| (actor.id().to_owned(), actor.handle()))
        .gather::<BTreeMap<_, _>>();
    let mut models = BTreeMap::new();
    for step in steps {
        for event in step
            .events
            .each()
            .filter(|event| event["event"] == "joined")
        {
            let (Some(id), Some(team)) = (event["actor"].as_str(), event["team"].as_str()) else {
                continue;
            };
            if handles.contains_key(id) || handles.len() >= limits::ACTORS {
                continue;
            }
            let (stem, number) = id
                .split_once('#')
                .map_or((id, None), |(stem, number)| (stem, Some(number)));
            let (member, is_benched) = match step.battle_command() {
                Some(Command::Join { member, bench, .. }) if member.stem() == Some(stem) => {
                    (Member::clone(member), *bench)
                }
                _ => (stem.into(), false),
            };
            let model = models
                .entry(json!([team, member]).to_string())
                .or_insert_with(|| model(battle, team, &member));
            let Some(mut figure) = model.clone() else {
                continue;
            };
            figure
                .name
                .extend(number.map(|number| format!(" {number}")));
            (figure.id, figure.has_joined, figure.at) = (id.into(), false, member.at);
            figure.place = if is_benched {
                Place::Benched
            } else {
                Place::Standing
            };
            figure.line = picture.figures.len() as u16;
            handles.insert(id.into(), ActorId(picture.figures.len() as u16));
            picture.figures.push(figure);
        }
    }
    handles
}

/// One of its kind, as it would join a copy of the battle. The bench sets off no trigger.
fn model(battle: &Battle, team: &str, member: &Member) -> Option<Figure> {
    let mut copy = battle.clone();
    copy.apply(&Command::join_bench(team, member.clone()), &mut ())
        .ok()?;
    let mut figure = Figure::of(copy.actors().nth(battle.actors().count())?, copy.view());
    let number = figure
        .id
        .split_once('#')
        .map(|(_, number)| format!(" {number}"));
    if let Some(name) = number.and_then(|number| figure.name.strip_suffix(&number)) {
        figure.name = name.into();
    }
    Some(figure)
}

/// A hook, or an earlier battle that plays otherwise, may have left an actor other than today's rules set it up.
pub(super) fn fit_to_events<'a>(picture: &mut Picture, events: impl Iterator<Item = &'a Event>) {
    use EventKind::*;
    let [mut knows_hp, mut knows_max_hp, mut knows_place] = [(); 3].map(|()| BTreeSet::new());
    for event in events {
        match event.kind {
            Damaged {
                target, amount, hp, ..
            } if knows_hp.insert(target) => {
                let (figure, before) = (
                    picture.figure(target),
                    clamped(amount.saturating_add(hp.into())),
                );
                // A last blow counts its overkill.
                figure.hp = if hp > 0 {
                    before
                } else {
                    figure.hp.min(before)
                };
            }
            Healed {
                target, amount, hp, ..
            } if knows_hp.insert(target) => {
                picture.figure(target).hp = clamped(i64::from(hp).saturating_sub(amount))
            }
            StatusTicked {
                target,
                hp_delta,
                hp,
                ..
            } if knows_hp.insert(target) => picture.figure(target).hp = hp.saturating_sub(hp_delta),
            MaxHpChanged { actor, .. } | Transformed { actor, .. } => {
                knows_hp.insert(actor);
                knows_max_hp.insert(actor);
            }
            Downed { actor } | Revived { target: actor, .. } => drop(knows_hp.insert(actor)),
            Moved { actor, from, .. }
            | Pushed {
                target: actor,
                from,
                ..
            } if knows_place.insert(actor) => picture.figure(actor).at = Some(from),
            Swapped { with, .. } | Replaced { with, .. } => drop(knows_place.insert(with)),
            BattleEnded { ref hp, .. } => {
                for last in hp {
                    let figure = picture.figure(last.actor);
                    if knows_hp.insert(last.actor) {
                        figure.hp = last.hp;
                    }
                    if knows_max_hp.insert(last.actor) {
                        figure.max_hp = last.max_hp;
                    }
                }
            }
            _ => {}
        }
    }
    for figure in &mut picture.figures {
        figure.max_hp = figure.max_hp.max(figure.hp);
    }
}

fn clamped(hp: i64) -> i32 {
    hp.clamp(i32::MIN.into(), i32::MAX.into()) as i32
}
