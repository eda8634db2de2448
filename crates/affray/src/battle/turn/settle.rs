//! Settling: who is out after an action, and whether that ends the battle.

use crate::battle::engine::Engine;
use crate::battle::state::{ActorId, Fighter, Holder, Phase, Place, TeamId};
use crate::battle::view::View;
use crate::battle::{EventKind, FinalHp};
use crate::pack::Occasion;
use crate::ruleset::actor::extras::Extras;
use crate::ruleset::encounter::objective::Objective;

impl View<'_> {
    #[inline(always)]
    fn can_fight_on(self, team: TeamId) -> bool {
        !self.state.sides.allies(team).is_empty()
            || self.state.has_vacancies
                && self
                    .state
                    .fighters
                    .iter()
                    .any(|fighter| fighter.is_vacancy && fighter.team == team)
                && self.reserves(team).next().is_some()
            || self
                .state
                .arrivals
                .iter()
                .any(|arrival| arrival.team == team && !arrival.is_benched)
    }

    fn is_met(self, objective: &Objective, team: TeamId, has_round_ended: bool) -> bool {
        match objective {
            Objective::Down { leader } => {
                let is_out = |actor: ActorId| {
                    let fighter = &self.state[actor];
                    fighter.place == Place::Captured || !fighter.is_standing() && fighter.hp <= 0
                };
                // One of a campaign's party may have the same id.
                let mut leaders = self
                    .definition
                    .called(leader)
                    .filter(|&actor| self.definition[actor].first_team != team)
                    .peekable();
                leaders.peek().is_some() && leaders.all(is_out)
            }
            Objective::Survive { round } => has_round_ended && self.state.round >= *round,
            Objective::Reach { place, actor } => {
                self.state.sides.allies(team).iter().any(|&ally| {
                    place.holds(self.state[ally].spot)
                        && actor
                            .as_ref()
                            .is_none_or(|id| self.definition.called(id).any(|named| named == ally))
                })
            }
        }
    }
}

impl Engine<'_> {
    #[inline(always)]
    pub(crate) fn settle_if_needed(&mut self) {
        if self.state.is_unsettled {
            self.aside().settle();
        }
    }

    #[inline(never)]
    fn settle(&mut self) {
        if self.state.order.is_in_group || self.state.phase.is_over() {
            return;
        }
        let is_due =
            |fighter: &Fighter| fighter.is_leaving || fighter.hp <= 0 && fighter.is_standing();
        if self.state.fighters.iter().any(is_due) {
            self.state
                .actors()
                .for_each(|actor| self.remove_if_due(actor));
        }
        self.state.is_unsettled = false;
        if let Some(winner) = self.state.verdict {
            return self.end_battle(winner);
        }
        if self.definition.encounter.has_objectives && self.end_by_objective(false)
            || self.state.sides.teams_standing() > 1
        {
            return;
        }
        if !self.state.has_vacancies && self.state.arrivals.is_empty() {
            return self.end_battle(self.state.sides.first().map(|actor| self.state[actor].team));
        }
        let view = self.view();
        let mut winner = None;
        for team in self.definition.teams() {
            if view.can_fight_on(team) && winner.replace(team).is_some() {
                return;
            }
        }
        self.end_battle(winner);
    }

    /// Ends the battle if a team that is still fighting has met an objective; two at once draw.
    pub(crate) fn end_by_objective(&mut self, has_round_ended: bool) -> bool {
        let (mut winner, mut is_over) = (None, false);
        for team in self.definition.teams() {
            let (view, objectives) = (self.view(), &self.definition.team(team).objectives);
            let met = objectives
                .iter()
                .position(|objective| view.is_met(objective, team, has_round_ended));
            if let Some(objective) = met.filter(|_| view.can_fight_on(team)) {
                self.emit(EventKind::ObjectiveMet {
                    team,
                    objective: objective as u32,
                });
                (winner, is_over) = ((!is_over).then_some(team), true);
            }
        }
        if is_over {
            self.end_battle(winner);
        }
        is_over
    }

    pub(crate) fn end_battle(&mut self, winner: Option<TeamId>) {
        if self
            .state
            .broadcast
            .any(Extras::trigger(Occasion::BattleEnd))
            || self.definition.hooked_points != 0
        {
            self.announce_to_all(Occasion::BattleEnd);
        }
        self.state.phase = Phase::Over { winner };
        if !self.state.shared.is_empty() {
            self.definition
                .shared_holders()
                .for_each(|holder| self.discard_statuses(holder));
        }
        for actor in self.state.actors() {
            if self.state[actor].is_standing() {
                self.state[actor].leave_alive();
            }
            self.discard_statuses(Holder::Actor(actor));
            self.state[actor].nudge = 0;
        }
        self.keep_all_up();
        self.state.arrivals.clear();
        if !self.is_listening() {
            return;
        }
        let everyone = self.state.fighters.iter().enumerate();
        let mut hp = Vec::from_iter(everyone.map(|(index, fighter)| FinalHp {
            actor: ActorId(index as u16),
            hp: fighter.hp,
            max_hp: fighter.max_hp(),
        }));
        hp.retain(|last| self.state[last.actor].place.is_on_field());
        let rounds = self.state.round;
        self.emit(EventKind::BattleEnded { winner, rounds, hp });
    }
}
