//! One command, with all that reactors make of it, as a whole that happens or does not.

use std::cell::RefCell;
use std::error::Error;
use std::sync::Arc;

use super::error::Checked;
use super::event_log::Watcher;
use super::memo::Memo;
use super::roster::Companion;
use super::{
    BattleEvent, Campaign, CampaignCommand, CampaignError, CampaignEvent, PartyCommand, PartyEvent,
};
use crate::battle::BattleDefinition;
use crate::budget::Budget;
use crate::pack::did_you_mean;
use crate::ruleset::Rules;
use crate::{Event, Ruleset, Sink, limits};

/// What a reactor answers. An error fails the whole command.
pub type Reaction = Result<(), Box<dyn Error + Send + Sync>>;

pub(super) type Reactor = Arc<dyn Fn(&CampaignEvent, &mut Transaction) -> Reaction + Send + Sync>;

/// A command that is under way, as a reactor may read it and add to it.
pub struct Transaction<'a> {
    pub(super) campaign: &'a mut Campaign,
    pub(super) ruleset: &'a Ruleset,
    pub(super) budget: &'a Budget,
    /// What a playtest has compiled before.
    pub(super) memo: Option<&'a Memo>,
    pub(super) watcher: Option<&'a dyn Watcher>,
    pub(super) events: Vec<CampaignEvent>,
    commands: usize,
}

impl Campaign {
    /// Carries out a command, lets the reactors answer its events, and gives all the events in order.
    ///
    /// # Errors
    /// When the command is not legal now, a reactor fails it, or its battle's events would pass
    /// [`limits::COMMAND_BYTES`]. Nothing has changed then, the dice included.
    pub fn apply(
        &mut self,
        command: impl Into<CampaignCommand>,
    ) -> Result<Vec<CampaignEvent>, CampaignError> {
        self.apply_watched(command, &mut ())
    }

    /// The same, and gives `watcher` each event of a battle with that battle as it then stands, to animate it. A skill or an
    /// item that is used between battles comes with one that holds the members concerned.
    ///
    /// # Errors
    /// As for [`apply`](Self::apply). The watcher may have been given events by then, which did not happen after all.
    pub fn apply_watched(
        &mut self,
        command: impl Into<CampaignCommand>,
        watcher: &mut impl Sink,
    ) -> Result<Vec<CampaignEvent>, CampaignError> {
        self.apply_within(&command.into(), watcher, &Budget::of_command())
    }

    /// The same, on a budget that the caller sets.
    pub(crate) fn apply_within(
        &mut self,
        command: &CampaignCommand,
        watcher: &mut dyn Sink,
        budget: &Budget,
    ) -> Result<Vec<CampaignEvent>, CampaignError> {
        let (mut after, is_watched, watcher) =
            (self.clone(), watcher.is_listening(), RefCell::new(watcher));
        let mut transaction = Transaction::new(&mut after, &self.ruleset, budget, None);
        transaction.watcher = is_watched.then_some(&watcher);
        transaction.run(command)?;
        transaction.react(&self.reactors)?;
        let events = transaction.events;
        *self = after;
        Ok(events)
    }

    /// Adds a reactor, which sees every event from now on, after those added before it.
    ///
    /// It runs once the command has been carried out, and before any event leaves. It may give commands,
    /// whose events it sees in turn. It should keep its state in flags, which are undone and saved with the
    /// rest. A save holds no reactors, so add them again after loading.
    ///
    /// ```
    /// use affray::campaign::{Campaign, CampaignEvent, PartyCommand, PartyEvent};
    ///
    /// let rules = affray::Ruleset::from_toml("actors.hero.stats.max_hp = 9\nparty.members = ['hero']")?;
    /// let mut campaign = Campaign::new(&rules, 7);
    /// campaign.add_reactor(|event, transaction| match event {
    ///     CampaignEvent::Party(PartyEvent::MemberRemoved { actor, .. }) if actor == "hero" => {
    ///         Err("the hero cannot leave".into())
    ///     }
    ///     CampaignEvent::Party(PartyEvent::LevelGained { actor, .. }) => {
    ///         Ok(transaction.apply(PartyCommand::rest(Some(actor)))?)
    ///     }
    ///     _ => Ok(()),
    /// });
    /// assert!(campaign.apply(PartyCommand::remove_member("hero")).is_err());
    /// assert!(campaign.member("hero").is_some());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn add_reactor(
        &mut self,
        reactor: impl Fn(&CampaignEvent, &mut Transaction) -> Reaction + Send + Sync + 'static,
    ) {
        self.reactors = self
            .reactors
            .iter()
            .cloned()
            .chain([Arc::new(reactor) as Reactor])
            .collect();
    }
}

impl<'a> Transaction<'a> {
    pub(super) fn new(
        campaign: &'a mut Campaign,
        ruleset: &'a Ruleset,
        budget: &'a Budget,
        memo: Option<&'a Memo>,
    ) -> Self {
        Self {
            campaign,
            ruleset,
            budget,
            memo,
            watcher: None,
            events: Vec::new(),
            commands: 0,
        }
    }

    /// The campaign as the transaction has left it so far.
    pub fn campaign(&self) -> &Campaign {
        self.campaign
    }

    /// Gives a further command. Its events join the others.
    ///
    /// # Errors
    /// When it is not legal now. Only this command is undone then, unless the reactor passes the error on.
    pub fn apply(&mut self, command: impl Into<CampaignCommand>) -> Result<(), CampaignError> {
        self.commands += 1;
        self.check_commands()?;
        // An earlier command may have defined something, and so have left the campaign with other rules.
        let before = self.campaign.clone();
        let mut further = Transaction::new(self.campaign, &before.ruleset, self.budget, self.memo);
        further.watcher = self.watcher;
        match further.run(&command.into()) {
            Ok(()) => {
                self.events.append(&mut further.events);
                Ok(())
            }
            Err(refusal) => {
                *self.campaign = before;
                Err(refusal)
            }
        }
    }

    fn check_commands(&self) -> Checked {
        match self.commands > limits::REACTOR_COMMANDS {
            true => Err(CampaignError::ReactorLoop {
                most: limits::REACTOR_COMMANDS,
            }),
            false => Ok(()),
        }
    }

    fn react(&mut self, reactors: &[Reactor]) -> Checked {
        let mut next = 0;
        while let Some(event) = self
            .events
            .get(next)
            .filter(|_| !reactors.is_empty())
            .cloned()
        {
            for reactor in reactors {
                let reaction = reactor(&event, self);
                self.check_commands()?;
                reaction.map_err(|reason| CampaignError::ReactorFailed {
                    event: event.name(),
                    reason: reason.to_string(),
                })?;
            }
            next += 1;
        }
        Ok(())
    }

    /// On an error it may have got halfway; the caller undoes that.
    pub(super) fn run(&mut self, command: &CampaignCommand) -> Checked {
        use PartyCommand::*;
        let is_fighting = self.campaign.fight.is_some();
        let command = match command {
            CampaignCommand::Battle(command) if is_fighting => return self.fight(command),
            CampaignCommand::Battle(command) => return self.camp(command),
            CampaignCommand::Party(command) => command,
        };
        match command {
            Give { goods } => self.give(goods),
            Take { goods } => self.take(goods),
            SetFlag { name, value } => self.set_flag(name, *value),
            _ if is_fighting => Err(CampaignError::InBattle {}),
            ConfigureParty {
                max_active,
                max_roster,
            } => self.configure(*max_active, *max_roster),
            AddMember { member, active } => self.add_member(member, *active).map(drop),
            RemoveMember { actor } => self.remove_member(actor),
            SetActive { actor, active } => self.set_active(actor, *active),
            Rename { actor, name } => self.rename(actor, name),
            Rest { actor } => self.rest(actor.as_deref()),
            TrackPp { actor } => self.track_pp(actor),
            GiveXp { actor, amount } => self.give_xp(actor, *amount),
            Equip { actor, equipment } => self.equip(actor, equipment),
            Unequip { actor, equipment } => self.unequip(actor, equipment),
            Teach {
                actor,
                skill,
                instead_of,
            } => self.teach(actor, skill, instead_of.as_deref()),
            Forget { actor, skill } => self.forget(actor, skill),
            ChangeStats { actor, stats } => self.change_stats(actor, stats),
            Trade {
                take,
                give,
                remove,
                add,
            } => self.trade([take, give], remove, add),
            Define { definitions } => self.define(definitions),
            Undefine { ids } => self.undefine(ids),
            Evolve { actor, into } => self.evolve(actor, into.as_deref()),
            StartBattle {
                encounter,
                team,
                seed,
                battle_id,
            } => self.start_battle(encounter, team.as_deref(), *seed, battle_id.as_deref()),
        }
    }

    fn set_flag(&mut self, name: &str, value: i64) -> Checked {
        if self.campaign.flag(name) != value {
            match value {
                0 => drop(self.campaign.flags.remove_mut(name)),
                _ => self.campaign.flags.insert_mut(name.into(), value),
            }
            self.emit(PartyEvent::FlagSet {
                name: name.into(),
                value,
            });
        }
        Ok(())
    }

    pub(super) fn rules(&self) -> &'a Rules {
        self.ruleset.rules()
    }

    pub(super) fn emit(&mut self, event: PartyEvent) {
        self.events.push(CampaignEvent::Party(event));
    }

    pub(super) fn pass_on(
        &mut self,
        (event, line): (Event, Option<crate::narration::Line>),
        definition: &Arc<BattleDefinition>,
    ) {
        self.events.push(CampaignEvent::Battle(BattleEvent {
            event,
            line,
            definition: Arc::clone(definition),
        }));
    }

    /// A copy of a member, to change and put back.
    pub(super) fn member(&self, id: &str) -> Checked<Companion> {
        self.find(id).cloned()
    }

    pub(super) fn find(&self, id: &str) -> Checked<&Companion> {
        let roster = &self.campaign.roster;
        roster.get(id).ok_or_else(|| CampaignError::NotInParty {
            actor: id.into(),
            hint: did_you_mean(id, roster.all().map(Companion::id)),
        })
    }
}
