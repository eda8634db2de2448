//! What monsters do by instinct: ambush, flee and call for help. Choosing to is the planner's business.

use crate::battle::EventKind;
use crate::battle::engine::Engine;
use crate::battle::state::{ActorId, Arrival, Place, TeamId};
use crate::battle::view::View;
use crate::pack::{self, TargetMode};
use crate::ruleset::SpeciesId;
use crate::ruleset::actor::member::Member;
use crate::ruleset::ai::Pick;

impl View<'_> {
    /// How many more actors may be summoned or called to a team.
    pub(crate) fn room_for_help(self, team: TeamId) -> usize {
        let arrived = self
            .state
            .fighters
            .iter()
            .filter(|fighter| fighter.arrived_for == Some(team))
            .count();
        let waiting = self
            .state
            .arrivals
            .iter()
            .filter(|arrival| arrival.team == team && arrival.form_of.is_none());
        let arrivals = arrived + waiting.map(|arrival| arrival.member.count).sum::<usize>();
        self.definition
            .team(team)
            .max_arrivals
            .saturating_sub(arrivals)
            .min(self.room_for_arrivals(false))
    }
}

impl Engine<'_> {
    /// Gives each monster, in initiative order, its chance of one basic attack before the first turn.
    pub(crate) fn spring_ambushes(&mut self) {
        self.with_list(|engine, order| {
            order.extend(engine.state.order.actors());
            for &actor in order.iter() {
                engine.settle_if_needed();
                if !engine.state.phase.is_over() {
                    engine.with_list(|engine, targets| engine.ambush(actor, targets));
                }
            }
        });
    }

    fn ambush(&mut self, actor: ActorId, targets: &mut Vec<ActorId>) {
        let blueprint = &self.definition[actor].blueprint;
        let chance = blueprint
            .instincts
            .as_ref()
            .map_or(0, |instincts| instincts.odds.ambush);
        let (view, dice, _) = self.parts();
        let Some(known) = blueprint.skills.first().filter(|_| {
            chance > 0 && blueprint.has_basic_attack && view.state[actor].is_standing()
        }) else {
            return;
        };
        if view.is_prevented(actor) || view.usable_now(actor, known).is_err() {
            return;
        }
        let skill = &*known.skill;
        targets.extend(view.valid_targets(actor, skill.aim).filter(|&target| {
            view.reaches(actor, skill, target) && view.may_choose(actor, skill, target)
        }));
        if skill.aim.mode == TargetMode::Single {
            let weakest = view.pick_best(targets.iter().copied(), Pick::LowestHp);
            targets.retain(|&target| Some(target) == weakest);
        }
        if targets.is_empty() || !dice.comes_up(chance) {
            return;
        }
        view.add_blast(actor, skill, targets);
        self.emit(EventKind::Ambushed { actor });
        self.use_skill_on(actor, known, targets);
    }

    pub(crate) fn flee(&mut self, actor: ActorId) {
        if self.announce_leaving(actor) {
            self.emit(EventKind::Fled { actor });
            self.take_off_field(actor, Place::Fled);
        }
    }

    pub(crate) fn call_for_help(&mut self, actor: ActorId) {
        self.emit(EventKind::HelpCalled { actor });
        let Some(instincts) = &self.definition[actor].blueprint.instincts else {
            return;
        };
        for &species in &instincts.reinforcements {
            self.summon(
                actor,
                species,
                1,
                None,
                instincts.odds.reinforcements_reward,
            );
        }
    }

    /// Has as many as there is room for join beside the actor, and says whether that is any.
    pub(crate) fn summon(
        &mut self,
        actor: ActorId,
        species: SpeciesId,
        count: usize,
        level: Option<i32>,
        yields_reward: bool,
    ) -> bool {
        let (fighter, plain) = (
            &self.state[actor],
            Member::plain(species, &self.definition.ruleset),
        );
        let count = count.min(self.view().room_for_help(fighter.team));
        let levelled = level.filter(|_| count > 0).and_then(|level| {
            self.definition
                .ruleset
                .check_member(&pack::Member::from(plain.stem.as_str()).level(level))
                .ok()
        });
        let member = Member {
            count,
            at: Some(fighter.spot),
            ..levelled.unwrap_or(plain)
        };
        let arrival = Arrival {
            member,
            team: fighter.team,
            is_benched: false,
            yields_reward,
            form_of: None,
            cause: self.scratch.cause,
        };
        self.state.arrivals.extend((count > 0).then_some(arrival));
        count > 0
    }
}
