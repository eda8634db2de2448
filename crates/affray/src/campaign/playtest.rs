//! Campaigns at the speed of a simulation: a battle is played apart, and the party is brought up to date once it is
//! over. The same code fields the party and pays it, so the campaign ends up as it would command by command.

use super::error::Checked;
use super::fielding::Fielded;
use super::memo::Memo;
use super::{Campaign, CampaignCommand, CampaignEvent, Fight, Transaction};
use crate::battle::Dice;
use crate::budget::Budget;
use crate::{Battle, Event, EventKind, Place, Ruleset, Setup, Sink, TeamId, View, pack};

/// Plays many campaigns of one pack, on one thread. They have no reactors, and track nobody's PP.
pub struct Playtest {
    ruleset: Ruleset,
    memo: Memo,
    has_captures: bool,
}

/// The party's part in a battle that is played apart.
pub struct Sortie {
    /// That of the battle's dice.
    pub seed: u64,
    team: TeamId,
    brought: rpds::RedBlackTreeSetSync<String>,
    /// The swaps and captures so far, unless there can be none.
    changes: Option<Vec<EventKind>>,
}

impl Playtest {
    /// For campaigns on these rules.
    pub fn new(rules: &Ruleset) -> Self {
        Self {
            has_captures: rules
                .pack()
                .actors
                .values()
                .any(|own| own.capture_rate.is_some()),
            ruleset: rules.clone(),
            memo: Memo::default(),
        }
    }

    /// As [`Campaign::apply`], between battles.
    ///
    /// # Errors
    /// As for that.
    pub fn apply(
        &self,
        campaign: &mut Campaign,
        command: &CampaignCommand,
    ) -> Checked<Vec<CampaignEvent>> {
        campaign.transact(command, &Budget::of_command(), Some(&self.memo))
    }

    /// What `start_battle` would start. The number beside the id must always stand for the same encounter.
    ///
    /// # Errors
    /// As for that command. The campaign is then fit only to be thrown away.
    pub fn set_up(
        &self,
        campaign: &mut Campaign,
        id: (&str, usize),
        encounter: &pack::Encounter,
        seed: Option<u64>,
    ) -> Checked<(Setup, Sortie)> {
        let budget = Budget::of_command();
        let mut transaction = Transaction::new(campaign, &self.ruleset, &budget, Some(&self.memo));
        let Fielded {
            setup,
            team,
            brought,
        } = transaction.field(id, encounter, None)?;
        let view = setup.view();
        let may_change = self.has_captures
            || (view.state.actors()).any(|actor| {
                view.state[actor].place == Place::Benched
                    || view.definition[actor].blueprint.capture_rate > 0
            });
        let sortie = Sortie {
            seed: seed.unwrap_or_else(|| campaign.dice.draw_seed()),
            changes: may_change.then(Vec::new),
            team,
            brought,
        };
        Ok((setup, sortie))
    }

    /// Takes in a battle that has ended, and gives it back with what came of it for the party.
    ///
    /// # Errors
    /// As for the battle's last command. The campaign is then fit only to be thrown away.
    pub fn settle(
        &self,
        campaign: &mut Campaign,
        sortie: Sortie,
        battle: Battle,
    ) -> (Battle, Checked<Vec<CampaignEvent>>) {
        let Sortie {
            team,
            brought,
            changes,
            ..
        } = sortie;
        let mut fight = Fight {
            battle,
            team,
            brought,
            met: Default::default(),
        };
        let budget = Budget::of_command();
        let mut transaction = Transaction::new(campaign, &self.ruleset, &budget, Some(&self.memo));
        let settled = transaction.catch_up(&mut fight, &changes.unwrap_or_default());
        (fight.battle, settled.map(|()| transaction.events))
    }
}

impl Transaction<'_> {
    fn catch_up(&mut self, fight: &mut Fight, changes: &[EventKind]) -> Checked {
        for event in [EventKind::BattleStarted {}].iter().chain(changes) {
            self.keep_up_with(event, fight)?;
        }
        let stock = &fight.battle.view().state.stock;
        for &((_, item), _) in stock.iter().filter(|((team, _), _)| *team == fight.team) {
            self.count_stock(&fight.battle, fight.team, self.rules().items[item].skill.id)?;
        }
        self.conclude(fight)
    }
}

impl Sortie {
    /// The sink that all of the battle's events must go through.
    pub fn witness<'a>(&'a mut self, events: &'a mut impl Sink) -> impl Sink {
        Witness {
            changes: self.changes.as_mut(),
            events,
        }
    }
}

struct Witness<'a, S> {
    changes: Option<&'a mut Vec<EventKind>>,
    events: &'a mut S,
}

impl<S: Sink> Sink for Witness<'_, S> {
    #[inline(always)]
    fn emit(&mut self, event: Event, battle: View) {
        if let EventKind::Swapped { .. } | EventKind::Replaced { .. } | EventKind::Captured { .. } =
            event.kind
            && let Some(changes) = &mut self.changes
        {
            changes.push(event.kind.clone());
        }
        self.events.emit(event, battle);
    }

    #[inline]
    fn is_listening(&self) -> bool {
        self.changes.is_some() || self.events.is_listening()
    }

    #[inline]
    fn has_had_enough(&mut self) -> bool {
        self.events.has_had_enough()
    }
}

/// The dice of a player's own whims, which have nothing in common with those of the campaign of the same seed.
pub struct Whims(Dice);

impl Whims {
    /// For the campaign of this seed.
    pub fn new(seed: u64) -> Self {
        Self(Dice::derived(seed, 0))
    }

    /// A number below `sides`.
    pub fn roll(&mut self, sides: u32) -> u32 {
        self.0.roll(sides)
    }

    /// A seed that JavaScript can hold.
    pub fn seed(&mut self) -> u64 {
        self.0.draw_seed()
    }
}
