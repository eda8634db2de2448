//! Coming and going: being downed, swapping, being replaced or captured, changing sides and leaving.

use crate::battle::EventKind;
use crate::battle::engine::Case;
use crate::battle::engine::Engine;
use crate::battle::setup::enlist::make_room;
use crate::battle::state::{
    ActorId, Chosen, Detail, Fighter, Holder, Phase, Place, RoundStage, TeamId, TriggerEvent,
};
use crate::battle::state::{EffectContext, Held, Site};
use crate::battle::view::View;
use crate::extension::{ActorAdded, ActorRemoved};
use crate::pack::tables::points::Point;
use crate::pack::{HeldBy, Map, Occasion};
use crate::ruleset::SkillId;
use crate::ruleset::actor::extras::Extras;
use crate::ruleset::encounter::settings::Schedule;
use crate::ruleset::skill::application::Application;
use crate::ruleset::stats::StatId;

impl<'a> View<'a> {
    /// Those on a team's bench who can fight.
    pub(crate) fn reserves(self, team: TeamId) -> impl Iterator<Item = ActorId> + use<'a> {
        let is_reserve = move |fighter: &Fighter| {
            (fighter.place == Place::Benched) & (fighter.team == team) & (fighter.hp > 0)
        };
        let all = self.state.actors().zip(&self.state.fighters);
        all.filter_map(move |(actor, fighter)| is_reserve(fighter).then_some(actor))
    }

    /// Those whom an actor could trade places with.
    pub(crate) fn swaps_for(self, actor: ActorId) -> impl Iterator<Item = ActorId> + use<'a> {
        (self.reserves(self.state[actor].team))
            .take_while(move |_| self.may_swap(actor))
            .filter(move |&with| self.claims_on(actor, Chosen::Swap(with)) == 0)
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
    pub(crate) fn down(&mut self, actor: ActorId, culprit: Option<ActorId>) {
        let event = TriggerEvent {
            culprit,
            ..TriggerEvent::of(Point::Downed, actor)
        };
        let is_heard = self.is_heard(Point::Downed, actor, actor);
        if is_heard && !self.is_to_fall(event) {
            return;
        }
        (self.state[actor].hp, self.state[actor].is_spared) = (0, false);
        self.emit(EventKind::Downed { actor });
        let due = is_heard.then(|| self.gather_ahead(&event, Occasion::Downed));
        self.take_off_field(actor, Place::Downed);
        due.into_iter()
            .for_each(|first| self.answer_downing(first, culprit));
    }

    /// Whether no trigger spares it, heals it, or has it off the field already.
    #[cold]
    fn is_to_fall(&mut self, mut event @ TriggerEvent { actor, .. }: TriggerEvent) -> bool {
        let (was_spent, goes_on) = (self.state[actor].is_spent(), self.before(&mut event));
        let fighter = &mut self.state[actor];
        if !goes_on && fighter.is_standing() && fighter.is_spent() {
            fighter.is_spared = true;
            fighter.extras |= Extras::UNDYING;
        }
        goes_on && fighter.is_standing() && (!was_spent || fighter.is_spent())
    }

    /// Says whether it still stands.
    pub(crate) fn announce_leaving(&mut self, actor: ActorId) -> bool {
        self.after(TriggerEvent::of(Point::Leaving, actor));
        self.state[actor].is_standing()
    }

    /// At the start of the battle.
    #[inline(never)]
    pub(super) fn take_the_field(&mut self) {
        self.state.actors().for_each(|actor| self.settle_in(actor));
        for holder in self.definition.shared_holders() {
            let (traits, first) = (
                self.definition.traits_at(holder.into()),
                self.view().first_under(holder),
            );
            for application in traits.iter().flat_map(|traits| &traits.starts_with) {
                if let Some(actor) = first
                    .filter(|_| self.view().rules_of(application.status).held_by != HeldBy::Actor)
                {
                    self.start_with(holder, application, actor);
                }
            }
        }
        self.state
            .actors()
            .for_each(|actor| self.announce_entry(actor));
    }

    /// Works out the stats of an actor who is new to the battle. One who comes with full HP has all that its team, the field
    /// and its formulas add.
    pub(crate) fn settle_in(&mut self, actor: ActorId) {
        if self.state[actor].extras.any(Extras::SHARES | Extras::LIVE) {
            let at_rest = self.definition[actor].resting_stats[StatId::MAX_HP.index()];
            let is_full = self.state[actor].hp == self.state[actor].max_hp().min(at_rest);
            self.recompute(actor, &Map::new());
            let fighter = &mut self.state[actor];
            fighter.hp = if is_full {
                fighter.max_hp()
            } else {
                fighter.hp.min(fighter.max_hp())
            };
        }
        self.refresh_stats(actor);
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
        self.take_stand(target);
        self.keep_all_up();
        self.hook(|_| ActorAdded { actor: target });
        self.after(
            TriggerEvent::between(Point::Revived, actor, target, SkillId::NAMELESS)
                .with(hp, Detail::Nothing),
        );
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
            self.take_stand(actor);
            self.keep_all_up();
            if self.state[actor].extras.any(Extras::STARTS_WITH) {
                self.give_starting_statuses(actor);
            }
            self.hook(|_| ActorAdded { actor });
            self.after(TriggerEvent::of(Point::BattleStart, actor));
        }
    }

    fn start_with(&mut self, holder: Holder, application: &Application, actor: ActorId) {
        let context = EffectContext {
            is_trigger: true,
            ..Held::from(Site::from(holder)).into()
        };
        let outer = std::mem::replace(&mut self.state.context, context);
        self.apply_statuses(
            actor,
            SkillId::NAMELESS,
            std::slice::from_ref(application),
            actor,
            Case::ANY,
        );
        self.state.context = outer;
    }

    /// Those that a team or the field holds itself, it has had since the start.
    #[inline(never)]
    fn give_starting_statuses(&mut self, actor: ActorId) {
        for holder in self.view().holders_over(actor) {
            for application in self
                .definition
                .traits_at(holder.into())
                .iter()
                .flat_map(|traits| &traits.starts_with)
            {
                if holder == Holder::Actor(actor)
                    || self.view().rules_of(application.status).held_by == HeldBy::Actor
                {
                    self.start_with(holder, application, actor);
                }
            }
        }
    }

    pub(crate) fn change_team(&mut self, actor: ActorId, team: TeamId) {
        if std::mem::replace(&mut self.state[actor].team, team) != team {
            self.state[actor].is_vacancy = false;
            (self.state.sides).rebuild(&self.state.fighters, self.definition.encounter.teams.len());
            self.state.is_unsettled = true;
            self.emit(EventKind::TeamChanged { actor, team });
            // Its old team's extras stay until its stats have been rid of that team.
            let extras = self.view().extras(actor);
            self.state[actor].extras |= extras;
            self.refresh_stats(actor);
            self.keep_all_up();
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
        self.state.forget_choice(actor);
        if self.definition.recall.targets {
            self.state.forget_marks(actor);
        }
        let fighter = &mut self.state.fighters[actor.index()];
        (fighter.bank, fighter.nudge, fighter.last_skill) = (0, 0, None);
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
                self.remove_status(Holder::Actor(actor), kept);
            }
        }
        if self.state[actor].is_source {
            self.end_statuses_from(actor);
        }
        self.follow_ground(actor);
        self.keep_all_up();
    }

    pub(crate) fn swap(&mut self, actor: ActorId, with: ActorId) {
        if !self.announce_leaving(actor) || self.state[with].place != Place::Benched {
            return;
        }
        self.emit_roster_change(EventKind::Swapped { actor, with });
        // One who stood only by being undying falls when that ends, as it may now.
        let due = self.gather_ahead(&TriggerEvent::of(Point::Downed, actor), Occasion::Downed);
        self.stand_down(actor, Place::Benched);
        self.send_in(with, actor);
        self.follow_swap(actor, with);
        if self.state[actor].is_spent() {
            self.state[actor].hp = 0;
            self.emit(EventKind::Downed { actor });
            self.answer_downing(due, None);
        } else {
            self.state[actor].leave_alive();
            self.scratch.due.truncate(due);
        }
        self.hook(|_| ActorRemoved { actor });
        self.announce_entry(with);
    }

    fn emit_roster_change(&mut self, kind: EventKind) {
        if self.definition.logs_roster_changes {
            self.scratch.roster_changes.push(kind.clone());
        }
        self.emit(kind);
    }

    /// Brings an actor from the bench, or back from flight, in nobody's place. A gauge starts to fill at once.
    pub(crate) fn enter(&mut self, actor: ActorId, beside: ActorId) {
        if !matches!(self.state[actor].place, Place::Benched | Place::Fled) {
            return;
        }
        if !self.state.order.actors().any(|own| own == actor) {
            self.state.order.append(actor);
        }
        self.state[actor].spot = self.state[beside].spot;
        self.send_in(actor, actor);
        if let Schedule::ChargeTime { .. } = self.definition.encounter.schedule {
            self.state[actor].acts_from = self.state.round.max(1);
        }
        self.emit(EventKind::Joined {
            actor,
            team: self.state[actor].team,
        });
        self.announce_entry(actor);
    }

    fn send_in(&mut self, incoming: ActorId, outgoing: ActorId) {
        self.state[incoming].place = Place::Standing;
        self.state[incoming].acts_from = self.state.round + 1;
        self.state.order.hand_over(outgoing, incoming);
        if self.definition.recall.ranks {
            (self.state[incoming].line, self.state[outgoing].line) =
                (self.state[outgoing].line, self.state[incoming].line);
        }
        self.state[incoming].facing = self.state[outgoing].facing;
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
        // In a declared round, the fallen are replaced only when it is over.
        let is_under_way = self.definition.declared().is_some()
            && self.state.round > 0
            && matches!(
                self.state.order.stage,
                RoundStage::Acting | RoundStage::ExtraTurn
            );
        let is_due =
            |fighter: &Fighter| fighter.is_vacancy && (!is_under_way || fighter.is_standing());
        while let Some(vacant) = self.state.fighters.iter().position(is_due) {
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
        self.state.has_vacancies =
            is_under_way && self.state.fighters.iter().any(|fighter| fighter.is_vacancy);
        false
    }

    /// Has an actor's team asked who is to take its place, once the turn is over. Says whether anyone could.
    pub(crate) fn send_to_bench(&mut self, actor: ActorId) -> bool {
        let has_reserve = self
            .view()
            .reserves(self.state[actor].team)
            .next()
            .is_some();
        self.state[actor].is_vacancy |= has_reserve;
        self.state.has_vacancies |= has_reserve;
        has_reserve
    }

    pub(crate) fn replace(&mut self, actor: ActorId, with: ActorId) {
        if self.state[actor].is_standing() {
            (self.state[actor].is_vacancy, self.state.phase) = (false, Phase::BetweenTurns);
            return self.swap(actor, with);
        }
        self.emit_roster_change(EventKind::Replaced { actor, with });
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
        if self.is_listening() || self.definition.logs_roster_changes {
            let fighter = &self.state[target];
            let slots = self.state.slots[fighter.slots].iter();
            let skills = self.definition[target].blueprint.skills.iter().zip(slots);
            let limited = skills.filter(|(known, _)| known.skill.max_pp > 0);
            let pp = limited
                .map(|(known, slot)| (known.skill.id, slot.pp))
                .collect();
            let (hp, max_hp) = (fighter.hp, fighter.max_hp());
            self.emit_roster_change(EventKind::Captured {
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
