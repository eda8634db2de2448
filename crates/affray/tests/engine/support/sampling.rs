//! Holds a forecast against what its command really does.

use affray::{ActorId, Battle, Cause, Command, Event, EventKind, Spread, TargetForecast, View};

/// What one play did to one target.
#[derive(Debug, Default)]
struct Sample {
    is_missed: bool,
    damage: Option<i64>,
    healing: Option<i64>,
    is_downed: bool,
    statuses: Vec<String>,
}

fn sample(battle: &Battle, command: &Command, target: ActorId, seed: u64) -> Sample {
    let user = battle.waiting_for().unwrap().handle();
    let (mut battle, mut is_ahead) = (battle.with_dice(seed), battle.view().is_declaring());
    // In a declared round, nobody else does anything first.
    for other in battle
        .legal_actions()
        .unwrap()
        .others
        .into_iter()
        .filter(|_| is_ahead)
    {
        battle.apply(&Command::pass(other), &mut ()).unwrap();
    }
    let (mut found, mut is_over) = (Sample::default(), false);
    let mut watch = |event: Event, now: View| {
        if is_ahead {
            is_ahead = !matches!(event.kind, EventKind::TurnStarted { actor, .. } if actor == user);
            return;
        }
        is_over |=
            now.waiting_for().is_none() || matches!(event.kind, EventKind::TurnStarted { .. });
        if is_over {
            return;
        }
        let is_own = |actor, struck| (actor, struck) == (user, target);
        let is_chosen = matches!(event.cause, Cause::Skill(_) | Cause::Item(_));
        match event.kind {
            EventKind::Missed { actor, target, .. } | EventKind::Dodged { actor, target, .. } => {
                found.is_missed |= is_own(actor, target) && is_chosen;
            }
            EventKind::Damaged {
                actor,
                target,
                amount,
                ..
            } if is_own(actor, target) => {
                *found.damage.get_or_insert(0) += amount;
            }
            EventKind::Healed {
                actor,
                target,
                amount,
                ..
            } if is_own(actor, target) => {
                *found.healing.get_or_insert(0) += amount;
            }
            EventKind::Revived {
                actor, target, hp, ..
            } if is_own(actor, target) => {
                *found.healing.get_or_insert(0) += i64::from(hp);
            }
            EventKind::Downed { actor, .. } => found.is_downed |= actor == target,
            EventKind::StatusApplied {
                target: bearer,
                status,
                ..
            } if bearer == target => {
                found
                    .statuses
                    .push(now.ruleset().status(status).unwrap().id.into());
            }
            _ => {}
        }
    };
    battle.apply(command, &mut watch).unwrap();
    found
}

/// Within 4.5 standard errors, and an estimate's 2 points. What is said to be certain must be.
#[track_caller]
fn assert_chance(
    what: &str,
    odds: &TargetForecast,
    chance: f64,
    samples: &[Sample],
    holds: impl Fn(&Sample) -> bool,
) {
    let count = samples.len() as f64;
    let found = samples.iter().filter(|sample| holds(sample)).count() as f64 / count;
    let margin = match chance {
        0.0 | 1.0 => 0.0,
        _ => {
            4.5 * (chance * (1.0 - chance) / count).sqrt()
                + 2.0 / count
                + if odds.exact { 0.0 } else { 0.02 }
        }
    };
    assert!(
        (found - chance).abs() <= margin,
        "{what} in {found} of plays: {odds:?}"
    );
}

#[track_caller]
fn assert_amounts(odds: &TargetForecast, spread: Option<Spread>, amounts: Vec<Option<i64>>) {
    let (min, mean, max) =
        spread.map_or((0, 0.0, 0), |spread| (spread.min, spread.mean, spread.max));
    for amount in amounts.iter().flatten() {
        assert!((min..=max).contains(amount), "{amount} is outside {odds:?}");
    }
    let count = amounts.len() as f64;
    let found = amounts
        .iter()
        .flatten()
        .map(|&amount| amount as f64)
        .sum::<f64>()
        / count;
    let width = (max
        - if odds.hit_chance < 1.0 {
            min.min(0)
        } else {
            min
        }) as f64;
    let margin =
        width * (2.0 / count.sqrt() + if odds.exact { 0.0 } else { 0.02 }) + 1e-9 * mean.abs();
    assert!(
        (found - mean * odds.hit_chance).abs() <= margin,
        "a mean of {found}, misses counted: {odds:?}"
    );
}

/// Plays a command that many times with other dice, and checks the forecast of each target. Several targets must not
/// depend on each other. Gives the forecasts.
#[track_caller]
pub fn assert_forecast_agrees(
    battle: &Battle,
    command: &Command,
    plays: u64,
) -> Vec<TargetForecast> {
    let all = battle.forecast(command).unwrap().targets;
    for odds in &all {
        let target = battle.actor(&odds.target).unwrap().handle();
        let samples = Vec::from_iter((0..plays).map(|seed| sample(battle, command, target, seed)));
        let most_misses = 1.0 - odds.hit_chance;
        let misses = samples
            .iter()
            .filter(|sample| sample.is_missed && sample.damage.is_none())
            .count();
        assert!(
            misses as f64
                <= (most_misses + most_misses.ceil() * 0.02) * plays as f64
                    + 2.5 * most_misses.ceil() * (plays as f64).sqrt(),
            "{misses} misses: {odds:?}"
        );
        assert_amounts(
            odds,
            odds.damage,
            samples.iter().map(|sample| sample.damage).collect(),
        );
        assert_amounts(
            odds,
            odds.healing,
            samples.iter().map(|sample| sample.healing).collect(),
        );
        assert_chance("downed", odds, odds.down_chance, &samples, |sample| {
            sample.is_downed
        });
        let listed = odds.statuses.iter().map(|listed| &listed.status);
        for status in listed
            .chain(samples.iter().flat_map(|sample| &sample.statuses))
            .collect::<std::collections::BTreeSet<_>>()
        {
            let chance = odds
                .statuses
                .iter()
                .find(|listed| listed.status == *status)
                .map_or(0.0, |listed| listed.chance);
            assert_chance(status, odds, chance, &samples, |sample| {
                sample.statuses.contains(status)
            });
        }
    }
    all
}
