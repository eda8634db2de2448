//! What a victory pays. It is worked out once, from how the battle ended, and then paid whole.

use std::collections::BTreeMap;

use super::error::Checked;
use super::facts::Reader;
use super::{Fight, PartyEvent, Transaction, goods};
use crate::pack::{LootMode, XpShare};
use crate::ruleset::campaign::loot::{Line, Prize};
use crate::ruleset::campaign::rewards::{Good, Rewards};
use crate::ruleset::formula::Formula;
use crate::ruleset::{LootId, Rules};
use crate::{ActorView, Place, limits};

#[derive(Default)]
struct Spoils {
    xp: i64,
    goods: BTreeMap<Good, i64>,
}

fn amount(formula: &Formula, reader: &mut Reader) -> i64 {
    formula.value(reader).round().clamp(0, limits::STAT.into())
}

impl Spoils {
    fn add(&mut self, rewards: &Rewards, rules: &Rules, reader: &mut Reader) {
        self.xp += rewards.xp.as_ref().map_or(0, |xp| amount(xp, reader));
        for (good, count) in &rewards.goods {
            self.add_good(good, amount(count, reader));
        }
        if let Some(table) = rewards.loot {
            self.roll(table, rules, reader);
        }
    }

    fn add_good(&mut self, good: &Good, count: i64) {
        if count > 0 {
            *self.goods.entry(good.clone()).or_default() += count;
        }
    }

    fn roll(&mut self, table: LootId, rules: &Rules, reader: &mut Reader) {
        let loot = &rules.loot[table];
        let is_open = |line: &&Line| {
            line.odds > 0
                && line
                    .when
                    .as_ref()
                    .is_none_or(|when| when.value(reader).is_true())
        };
        let lines: Vec<_> = loot.lines.iter().filter(is_open).collect();
        let total = lines.iter().map(|line| line.odds).sum();
        for _ in 0..loot.rolls {
            match loot.mode {
                LootMode::PickOne => {
                    let (mark, mut passed) = (reader.dice.roll(total), 0);
                    let picked = lines.iter().find(|line| {
                        passed += line.odds;
                        mark < passed
                    });
                    picked
                        .into_iter()
                        .for_each(|line| self.win(&line.prize, rules, reader));
                }
                LootMode::RollEach => {
                    for line in &lines {
                        if reader.dice.roll(100) < line.odds {
                            self.win(&line.prize, rules, reader);
                        }
                    }
                }
            }
        }
    }

    fn win(&mut self, prize: &Prize, rules: &Rules, reader: &mut Reader) {
        match prize {
            Prize::Nothing => {}
            Prize::Good(good, count) => self.add_good(good, amount(count, reader)),
            Prize::Table(table) => self.roll(*table, rules, reader),
        }
    }
}

impl Fight {
    /// Everyone who ended on another team, but for the party's own members.
    pub(super) fn foes(&self) -> impl Iterator<Item = ActorView<'_>> {
        self.battle.actors().filter(|actor| {
            actor.team().handle() != self.team && !self.brought.contains(actor.handle())
        })
    }
}

pub(super) fn is_beaten(foe: &ActorView) -> bool {
    foe.hp() <= 0 && matches!(foe.place(), Place::Downed | Place::Benched)
}

impl Transaction<'_> {
    pub(super) fn reward(&mut self, fight: &Fight) -> Checked {
        let Spoils { xp, goods } = self.gather_spoils(fight);
        if xp == 0 && goods.is_empty() {
            return Ok(());
        }
        self.emit(PartyEvent::Rewarded {
            xp,
            goods: goods::listed(&goods),
        });
        for (good, count) in goods {
            let room = (good.most(self.rules()) - self.campaign.held(&good)).max(0);
            self.change_goods(&good, count.min(room))?;
        }
        self.share_xp(fight, xp.min(limits::AMOUNT))
    }

    fn gather_spoils(&mut self, fight: &Fight) -> Spoils {
        let (view, mut spoils, mut dice) = (
            fight.battle.view(),
            Spoils::default(),
            self.campaign.dice.clone(),
        );
        let beaten = fight
            .foes()
            .filter(|foe| is_beaten(foe) && foe.yields_reward());
        let of_foes = beaten.filter_map(|foe| {
            Some((
                view.definition[foe.handle()].blueprint.rewards.as_deref()?,
                Some(foe),
            ))
        });
        let is_won_over = |actor: ActorView| {
            actor.team().handle() == fight.team
                && view.definition[actor.handle()].first_team != fight.team
                && actor.yields_reward()
        };
        let is_earned = view
            .teams()
            .any(|team| team.handle() != fight.team && team.yields_reward())
            || view.actors().any(is_won_over);
        let strongest = fight.foes().reduce(|best, next| {
            if next.level() > best.level() {
                next
            } else {
                best
            }
        });
        let of_encounter = view
            .definition
            .encounter
            .rewards
            .as_ref()
            .filter(|_| is_earned)
            .map(|rewards| (rewards, strongest));
        for (rewards, subject) in of_foes.chain(of_encounter) {
            let stats = |stat| subject.map_or(0, |subject| view.stat(subject.handle(), stat));
            spoils.add(
                rewards,
                self.rules(),
                &mut Reader {
                    campaign: self.campaign,
                    stats: &stats,
                    round: view.round(),
                    dice: &mut dice,
                },
            );
        }
        self.campaign.dice = dice;
        spoils
    }

    /// Among the members who came and are still on their feet.
    fn share_xp(&mut self, fight: &Fight, xp: i64) -> Checked {
        let (view, party) = (fight.battle.view(), &self.rules().party);
        let members = view.actors().filter(|actor| {
            fight.brought.contains(actor.handle()) && actor.team().handle() == fight.team
        });
        let earners: Vec<_> = members
            .filter(|actor| {
                actor.hp() > 0 && matches!(actor.place(), Place::Standing | Place::Benched)
            })
            .collect();
        let fought =
            |actor: &ActorView| actor.is_standing() || view.state[actor.handle()].turns > 0;
        let share = match party.xp {
            XpShare::Each => xp,
            XpShare::Split => (xp as u64)
                .div_ceil(earners.iter().filter(|actor| fought(actor)).count().max(1) as u64)
                as i64,
        };
        earners.iter().try_for_each(|actor| {
            self.give_xp(
                actor.id(),
                if fought(actor) {
                    share
                } else {
                    share * party.bench_xp / 100
                },
            )
        })
    }
}
