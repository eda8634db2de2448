//! Coming and going: being downed, swapping, being replaced or captured, changing sides and leaving.

use crate::battle::EventKind;
use crate::battle::engine::Engine;
use crate::battle::setup::enlist::make_room;
use crate::battle::state::{ActorId, Fighter, Phase, Place, Stance, TeamId};
use crate::battle::view::View;
use crate::extension::{ActorAdded, ActorRemoved};
use crate::pack::Occasion;
use crate::ruleset::actor::extras::Extras;

impl<'a> View<'a> {
    /// Those on a team's bench who can fight.
    pub(crate) fn reserves(self, team: TeamId) -> impl Iterator<Item = ActorId> + use<'a> {
        let is_reserve = move |fighter: &Fighter| {
            (fighter.place == Place::Benched) & (fighter.team == team) & (fighter.hp > 0)
        };
        let all = self.state.actors().zip(&self.state.fighters);
        all.filter_map(move |(actor, fighter)| is_reserve(fighter).then_some(actor))
    }

    /// Whether an actor's team has room for one more capture.
    pub(crate) fn has_capture_slot(self, actor: ActorId) -> bool {
        let team = self.state[actor].team;
        let taken = || {
            self.state
                .fighters
                .iter()
                .filter(|fighter| fighter.captured_by == Some(team))
                .count()
        };
        self.definition
            .team(team)
            .capture_slots
            .is_none_or(|slots| taken() < slots)
    }

    pub(crate) fn capture_chance(self, target: ActorId, bonus: i32) -> i32 {
        let fighter = &self.state[target];
        let (hp, max_hp) = (i64::from(fighter.hp.max(0)), i64::from(fighter.max_hp()));
        let rate = i64::from(self.definition[target].blueprint.capture_rate);
        let (numerator, denominator) = (
            rate * (3 * max_hp - 2 * hp) * i64::from(bonus),
            300 * max_hp,
        );
        ((numerator + denominator / 2) / denominator).clamp(0, 100) as i32
    }
}

impl Engine<'_> {
    pub(crate) fn down(&mut self, actor: ActorId) {
        self.state[actor].hp = 0;
        self.emit(EventKind::Downed { actor });
        // Gathered first, since the statuses that bear some of them end now.
        let has_triggers = self.state[actor]
            .extras
            .any(Extras::trigger(Occasion::Downed));
        let due = has_triggers.then(|| self.gather_on_downing(actor));
        self.take_off_field(actor, Place::Downed);
        if let Some(first) = due {
            self.fire_on_downing(actor, first);
        }
    }

    pub(crate) fn take_off_field(&mut self, actor: ActorId, place: Place) {
        self.stand_down(actor, place);
        self.hook(|_| ActorRemoved { actor });
    }

    /// It keeps its place in the order, and next acts in the coming round.
    pub(crate) fn revive(&mut self, actor: ActorId, target: ActorId, hp: i32) {
        let (round, fighter) = (self.state.round, &mut self.state[target]);
        let hp = hp.min(fighter.max_hp()).max(1);
        (
            fighter.hp,
            fighter.place,
            fighter.acts_from,
            fighter.is_vacancy,
        ) = (hp, Place::Standing, round + 1, false);
        make_room(self.definition, self.state, &mut self.scratch.paths, target);
        self.state.sides.insert(target, &self.state.fighters);
        self.state.is_unsettled = true;
        self.emit(EventKind::Revived { actor, target, hp });
        self.hook(|_| ActorAdded { actor: target });
    }

    /// Removes an actor whose downing or leaving was put off until now.
    pub(crate) fn remove_if_due(&mut self, actor: ActorId) {
        self.down_if_spent(actor);
        if !std::mem::take(&mut self.state[actor].is_leaving) {
            return;
        }
        self.emit(EventKind::Left { actor });
        if self.state[actor].is_standing() {
            self.take_off_field(actor, Place::Left);
        }
        self.state[actor].place = Place::Left;
    }

    /// Tells hooks and triggers that an actor has taken the field.
    pub(crate) fn announce_entry(&mut self, actor: ActorId) {
        if self.state[actor].is_standing() {
            self.hook(|_| ActorAdded { actor });
            self.trigger(actor, Occasion::BattleStart);
        }
    }

    pub(crate) fn change_team(&mut self, actor: ActorId, team: TeamId) {
        if std::mem::replace(&mut self.state[actor].team, team) != team {
            self.state[actor].is_vacancy = false;
            (self.state.sides).rebuild(&self.state.fighters, self.definition.encounter.teams.len());
            self.state.is_unsettled = true;
            self.emit(EventKind::TeamChanged { actor, team });
        }
    }

    /// Takes a standing actor out of the fight, and ends its statuses but for those that persist.
    fn stand_down(&mut self, actor: ActorId, place: Place) {
        let fighter = &mut self.state[actor];
        let team = fighter.team;
        if !matches!(place, Place::Downed | Place::Benched) {
            fighter.leave_alive();
        }
        fighter.place = place;
        fighter.acts_from = u32::MAX;
        fighter.is_vacancy = !matches!(place, Place::Benched | Place::Fled)
            && self.definition.team(team).replaces_downed;
        self.state.has_vacancies |= self.state[actor].is_vacancy;
        self.state.sides.remove(actor, team);
        self.state.is_unsettled = true;
        if self.definition.recall.targets {
            self.state.forget_marks(actor);
        }
        let fighter = &mut self.state.fighters[actor.index()];
        (fighter.bank, fighter.stance) = (0, Stance::default());
        fighter.was_felled = self.scratch.chain_depth > 0;
        fighter.extras |= Extras::INTERRUPTED.when(fighter.was_felled);
        if fighter.extras.any(Extras::PLANS) {
            self.state.slots[fighter.slots]
                .iter_mut()
                .for_each(|slot| slot.charge = 0);
        }
        let keeps_persistent = !matches!(place, Place::Downed | Place::Captured);
        let mut kept = 0;
        while let Some(held) = self.state.statuses[self.state[actor].statuses].get(kept) {
            if keeps_persistent && self.view().persists(held) {
                kept += 1;
            } else {
                self.remove_status(actor, kept);
            }
        }
    }

    pub(crate) fn swap(&mut self, actor: ActorId, with: ActorId) {
        self.emit(EventKind::Swapped { actor, with });
        // One who stood only by being undying falls when that ends, as it may now.
        let due = self.gather_on_downing(actor);
        self.stand_down(actor, Place::Benched);
        self.send_in(with, actor);
        if self.state[actor].is_spent() {
            self.state[actor].hp = 0;
            self.emit(EventKind::Downed { actor });
            self.fire_on_downing(actor, due);
        } else {
            self.state[actor].leave_alive();
            self.scratch.due.truncate(due);
        }
        self.hook(|_| ActorRemoved { actor });
        self.announce_entry(with);
    }

    /// Before the battle starts, and with no events.
    pub(crate) fn relieve_if_spent(&mut self, actor: ActorId) {
        if !(self.state[actor].is_standing() && self.state[actor].is_spent()) {
            return;
        }
        let reserve = self.view().reserves(self.state[actor].team).next();
        self.stand_down(actor, reserve.map_or(Place::Downed, |_| Place::Benched));
        reserve
            .into_iter()
            .for_each(|with| self.send_in(with, actor));
    }

    fn send_in(&mut self, incoming: ActorId, outgoing: ActorId) {
        self.state[incoming].place = Place::Standing;
        self.state[incoming].acts_from = self.state.round + 1;
        self.state.order.hand_over(outgoing, incoming);
        if self.definition.has_positions {
            self.state[incoming].spot = self.state[outgoing].spot;
            make_room(
                self.definition,
                self.state,
                &mut self.scratch.paths,
                incoming,
            );
            self.state.is_unsettled = true;
        }
        self.state.sides.insert(incoming, &self.state.fighters);
    }

    /// Stops for the first empty place that its team can fill, and says whether there was one.
    #[inline(never)]
    pub(crate) fn ask_for_replacement(&mut self) -> bool {
        while let Some(vacant) = self
            .state
            .fighters
            .iter()
            .position(|fighter| fighter.is_vacancy)
        {
            let actor = ActorId(vacant as u16);
            if self
                .view()
                .reserves(self.state[actor].team)
                .next()
                .is_some()
            {
                self.state.phase = Phase::Replacing(actor);
                return true;
            }
            self.state[actor].is_vacancy = false;
        }
        self.state.has_vacancies = false;
        false
    }

    pub(crate) fn replace(&mut self, actor: ActorId, with: ActorId) {
        self.emit(EventKind::Replaced { actor, with });
        let fighter = &mut self.state[actor];
        fighter.is_vacancy = false;
        if fighter.place == Place::Downed {
            fighter.place = Place::Benched;
        }
        self.send_in(with, actor);
        self.state.phase = Phase::BetweenTurns;
        self.announce_entry(with);
    }

    pub(crate) fn capture(&mut self, actor: ActorId, target: ActorId, bonus: i32) {
        let chance = self.view().capture_chance(target, bonus);
        if !self.lands(chance) {
            return self.emit(EventKind::CaptureFailed {
                actor,
                target,
                chance,
            });
        }
        self.state[target].captured_by = Some(self.state[actor].team);
        self.stand_down(target, Place::Captured);
        if self.is_listening() {
            let fighter = &self.state[target];
            let slots = self.state.slots[fighter.slots].iter();
            let skills = self.definition[target].blueprint.skills.iter().zip(slots);
            let limited = skills.filter(|(known, _)| known.skill.max_pp > 0);
            let pp = limited
                .map(|(known, slot)| (known.skill.id, slot.pp))
                .collect();
            let (hp, max_hp) = (fighter.hp, fighter.max_hp());
            self.emit(EventKind::Captured {
                actor,
                target,
                hp,
                max_hp,
                pp,
            });
        }
        self.hook(|_| ActorRemoved { actor: target });
    }
}
