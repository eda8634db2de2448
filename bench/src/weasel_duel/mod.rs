//! `duel.toml` on the `weasel` crate: the same battles, roll for roll, with every change of state
//! going through weasel's server as an event.

mod content;
mod rules;

use std::cmp::Reverse;
use std::ops::Range;

use weasel::{
    ActivateAbility, Battle, BattleController, CreateCreature, CreateTeam, EndBattle, EndRound,
    EndTurn, EntityId, EventTrigger, ResetEntropy, Server, StartTurn, WeaselResult,
};

use content::{Condition, FIGHTERS, Fighter, MAX_ROUNDS, Side, Skill, SkillEffect, Stat};
use rules::{Duel, can_act, creature, statistic, value};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    pub party_wins: u64,
    pub enemy_wins: u64,
    pub turns: u64,
}

/// Plays one battle per seed.
pub fn play(seeds: Range<u64>) -> Totals {
    let mut totals = Totals::default();
    for seed in seeds {
        let mut server = set_up(seed).expect("the setup is valid");
        match fight(&mut server).expect("the AI only makes legal moves") {
            Some(Side::Party) => totals.party_wins += 1,
            Some(Side::Enemy) => totals.enemy_wins += 1,
            None => {}
        }
        totals.turns += u64::from(server.battle().rounds().completed_turns());
    }
    totals
}

fn set_up(seed: u64) -> WeaselResult<Server<Duel>, Duel> {
    let mut server = Server::builder(Battle::builder(Duel::new()).build()).build();
    ResetEntropy::trigger(&mut server).seed(seed).fire()?;
    for fighter in &FIGHTERS {
        CreateTeam::trigger(&mut server, fighter.side).fire()?;
        CreateCreature::trigger(&mut server, fighter.side, fighter.side, ())
            .statistics_seed(fighter)
            .abilities_seed(fighter)
            .fire()?;
    }
    Ok(server)
}

/// Returns the winner, or `None` for a draw.
fn fight(server: &mut Server<Duel>) -> WeaselResult<Option<Side>, Duel> {
    let mut winner = None;
    'battle: for _ in 0..MAX_ROUNDS {
        for fighter in turn_order(server.battle()) {
            take_turn(server, fighter)?;
            winner = server.battle().entities().victorious_id().next();
            if winner.is_some() {
                break 'battle;
            }
        }
        EndRound::trigger(server).fire()?;
    }
    EndBattle::trigger(server).fire()?;
    Ok(winner)
}

fn turn_order(battle: &Battle<Duel>) -> [&'static Fighter; 2] {
    let mut order = FIGHTERS.each_ref();
    order.sort_by_key(|fighter| {
        let actor = creature(battle.entities(), &EntityId::Creature(fighter.side));
        Reverse(value(actor, Stat::Initiative))
    });
    order
}

fn take_turn(server: &mut Server<Duel>, fighter: &'static Fighter) -> WeaselResult<(), Duel> {
    let user = EntityId::Creature(fighter.side);
    StartTurn::trigger(server, user).fire()?;
    if let Some(skill) = choose_skill(server.battle(), fighter) {
        let target = match skill.effect {
            SkillEffect::Physical => EntityId::Creature(fighter.side.opponent()),
            SkillEffect::Heal | SkillEffect::Buff => user,
        };
        ActivateAbility::trigger(server, user, skill.id)
            .activation(target)
            .fire()?;
    }
    EndTurn::trigger(server).fire()
}

fn choose_skill(battle: &Battle<Duel>, fighter: &'static Fighter) -> Option<&'static Skill> {
    let actor = creature(battle.entities(), &EntityId::Creature(fighter.side));
    if !can_act(actor) {
        return None;
    }
    let hp = statistic(actor, Stat::Hp);
    let (skill, _) = fighter.tactics.iter().find(|(skill, condition)| {
        let condition_holds = match condition {
            Condition::Always => true,
            Condition::OwnHpBelowPercent(percent) => hp.value() * 100 < percent * hp.max(),
        };
        condition_holds
            && actor
                .ability(&skill.id)
                .is_some_and(|ability| ability.is_usable(actor, battle.rounds()))
    })?;
    Some(skill)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plays_the_reference_battles() {
        let expected = Totals {
            party_wins: 976,
            enemy_wins: 1024,
            turns: 37_241,
        };
        assert_eq!(play(0..2000), expected);
    }
}
