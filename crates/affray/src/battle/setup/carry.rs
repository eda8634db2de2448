//! What the owner of a party does to a battle besides giving commands: it hands actors what they carry, sends
//! for reserves, keeps the stock in step with its bag, and borrows the effects where no fight is on.

use std::sync::Arc;

use super::enlist::enlist;
use super::vitals::Vitals;
use crate::battle::command::validate::Action;
use crate::battle::definition::ActorDefinition;
use crate::battle::dice::Dice;
use crate::battle::state::{ActorId, Phase, TeamId};
use crate::battle::{Battle, Cause, Command, CommandError, EventKind, Sink};
use crate::pack::Map;
use crate::ruleset::ItemIndex;
use crate::ruleset::actor::member::Member;
use crate::ruleset::skill::timing::{Fit, MOST_CHARGE};

impl Battle {
    /// For an actor who has not acted yet.
    pub(crate) fn set_vitals(&mut self, actor: ActorId, vitals: &Vitals) {
        let mut nobody = ();
        let mut engine = self.engine(&mut nobody);
        engine.set_vitals(actor, vitals);
        engine.fit_vitals(actor, &Map::new());
    }

    /// A clone of the battle does not have them.
    pub(crate) fn take_roster_changes(&mut self) -> Vec<EventKind> {
        std::mem::take(&mut self.scratch.roster_changes)
    }

    pub(crate) fn set_stock(&mut self, team: TeamId, item: ItemIndex, count: u32) {
        self.state.set_stock(team, item, count);
    }

    /// Puts someone on a team's bench at once, under an id that nobody in the battle has.
    pub(crate) fn send_for(
        &mut self,
        member: &Member,
        vitals: &Vitals,
        team: TeamId,
        events: &mut dyn Sink,
    ) -> Result<(), CommandError> {
        if self.view().room_for_arrivals(true) == 0 {
            return Err(CommandError::BattleFull {});
        }
        let definition = Arc::make_mut(&mut self.definition);
        let entrant = ActorDefinition::new(&member.stem, &member.blueprint, team, definition);
        let actor = enlist(definition, &mut self.state, entrant, member, team, true);
        self.set_vitals(actor, vitals);
        self.engine(events).because(Cause::Host, |engine| {
            // It may be the first to weigh up the others.
            engine
                .state
                .actors()
                .for_each(|other| engine.refresh_threat(other));
            engine.settle_in(actor);
            engine.emit(EventKind::Joined { actor, team });
            engine.keep_all_up();
        });
        Ok(())
    }

    /// Lets an actor use its skills in a battle that has not started, and never will. No skill needs charging.
    pub(crate) fn open_outside_battle(&mut self, actor: ActorId) {
        (self.state.round, self.state.phase) = (1, Phase::Turn(actor));
        let slots = self.state[actor].slots;
        self.state.slots[slots]
            .iter_mut()
            .for_each(|slot| slot.charge = MOST_CHARGE);
    }

    /// Carries out one command there. No turn begins or ends.
    pub(crate) fn apply_outside_battle(
        &mut self,
        command: &Command,
        seed: u64,
        events: &mut dyn Sink,
    ) -> Result<(), CommandError> {
        self.dice = Dice::new(seed);
        let action = self.view().validate(command)?;
        let mut engine = self.engine(events);
        engine.let_look(None);
        engine
            .state
            .actors()
            .for_each(|actor| engine.refresh_stats(actor));
        match action {
            Action::UseSkill {
                actor,
                slot,
                fit: Fit::Use(_),
                targets,
            } => engine.use_skill_on(actor, engine.definition.skill_slot(actor, slot), &targets),
            Action::Host(action) => {
                engine.because(Cause::Host, |engine| engine.apply_host_command(action))
            }
            _ => {}
        }
        engine.let_look(None);
        Ok(())
    }
}
