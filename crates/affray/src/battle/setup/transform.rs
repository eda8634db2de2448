//! Taking another form. Like joining, it changes the definition, and so waits until the action has been settled.

use std::sync::Arc;

use super::enlist::{allow_for, outfit};
use super::vitals::Vitals;
use crate::battle::definition::ActorDefinition;
use crate::battle::dice::Dice;
use crate::battle::engine::{Audience, Engine, Scratch};
use crate::battle::state::{ActorId, Arrival, Holder};
use crate::battle::{Battle, EventKind, PastRound, Sink, View};
use crate::pack::{self, Map};
use crate::ruleset::actor::Blueprint;
use crate::ruleset::actor::member::Member;
use crate::ruleset::skill::special::Form;

impl Engine<'_> {
    /// Says whether there is such a form to take.
    pub(crate) fn transform(
        &mut self,
        user: ActorId,
        target: ActorId,
        form: Form,
        percent: Option<i32>,
    ) -> bool {
        let model = (self.state.context.aimed_at.or(self.state.context.other)).unwrap_or(target);
        // Nobody becomes a copy of itself, so then it is the user who does.
        let actor = if matches!(form, Form::OfTarget) && model == target {
            user
        } else {
            target
        };
        let (rules, own) = (self.definition.rules(), &self.definition[actor]);
        let pack = self.definition.ruleset.pack();
        let level = own.original.as_ref().unwrap_or(&own.blueprint).level;
        let blueprint = match form {
            Form::Of(species) if rules.blueprint(species, pack).level == level => {
                Some(Arc::clone(rules.blueprint(species, pack)))
            }
            Form::Of(species) => {
                let levelled =
                    pack::Member::from(rules.actors.id(species).unwrap_or_default()).level(level);
                self.definition
                    .ruleset
                    .check_member(&levelled)
                    .ok()
                    .map(|member| member.blueprint)
            }
            Form::OfTarget => (model != actor && self.state[actor].is_standing())
                .then(|| Arc::clone(&self.definition[model].blueprint)),
            Form::Original => own.original.clone(),
        };
        let Some(blueprint) = blueprint else {
            return false;
        };
        let hp = percent.map(|percent| {
            (i64::from(blueprint.max_hp(rules)) * i64::from(percent) / 100).max(1) as i32
        });
        self.state
            .arrivals
            .retain(|earlier| earlier.form_of != Some(actor));
        self.state.arrivals.push(Arrival {
            member: Member {
                hp,
                ..Member::new(own.stem(), &blueprint)
            },
            team: self.state[actor].team,
            is_benched: true,
            yields_reward: false,
            form_of: Some(actor),
            cause: self.scratch.cause,
        });
        true
    }

    /// Lays an actor's state out for the form that its definition now has.
    fn take_form(&mut self, actor: ActorId, old: &Blueprint, member: &Member, vitals: &Vitals) {
        let state = &mut *self.state;
        let (slots, main_resource, other_resources) = outfit(state, member);
        for (index, known) in old.skills.iter().enumerate() {
            if let Some(same) = member.blueprint.slot_of(known.skill.id) {
                state.slots[slots][same] = state.slots[state.fighters[actor.index()].slots][index];
            }
        }
        state.numbers.forget(Holder::Actor(actor).into());
        state.order.is_stale |= !self.definition.reorders;
        let (fighter, resting) = (&mut state[actor], &self.definition[actor].resting_stats);
        fighter.slots = slots;
        (fighter.main_resource, fighter.other_resources) = (main_resource, other_resources);
        fighter.stats = std::array::from_fn(|stat| resting[stat]);
        fighter.shifted_stats = Default::default();
        fighter.is_spared &= vitals.hp <= 0;
        self.set_vitals(actor, vitals);
        self.fit_vitals(actor, &Map::new());
    }
}

impl Battle {
    /// It keeps its id, its statuses, and what it has left of any skill or resource that both forms have.
    #[cold]
    pub(super) fn change_form(
        &mut self,
        actor: ActorId,
        Arrival { member, cause, .. }: &Arrival,
        events: &mut dyn Sink,
    ) {
        let vitals_in = |view: View| Vitals {
            statuses: Vec::new(),
            ..view.vitals(actor)
        };
        let vitals = vitals_in(self.view());
        let rounds = self.view().history().map(PastRound::battle);
        let with_it = rounds.take_while(|round| actor.index() < round.state.fighters.len());
        let past_vitals = Vec::from_iter(with_it.map(vitals_in));
        let (definition, state) = (Arc::make_mut(&mut self.definition), &mut self.state);
        let old = definition[actor].clone();
        let original = old
            .original
            .clone()
            .unwrap_or_else(|| Arc::clone(&old.blueprint));
        let is_back =
            original.spec(definition.rules()) == member.blueprint.spec(definition.rules());
        let plain = ActorDefinition {
            position: old.position,
            ..ActorDefinition::new(old.stem(), &member.blueprint, old.first_team, definition)
                .transformed((!is_back).then_some(original), &definition.ruleset)
        };
        definition.actors[actor.index()] =
            (old.number()).map_or_else(|| plain.clone(), |number| plain.numbered(number));
        allow_for(definition, state, &member.blueprint);
        // The rounds that are remembered share the definition, so they must fit it too.
        for (past, vitals) in state.history.iter_mut().zip(past_vitals) {
            let mut engine = Engine {
                definition,
                state: Arc::make_mut(past),
                dice: &mut Dice::new(0),
                scratch: &mut Scratch::default(),
                audience: Audience::Nobody,
            };
            engine.stop_reactions();
            engine.take_form(actor, &old.blueprint, member, &vitals);
        }
        state.is_unsettled = true;

        let mut engine = self.engine(events);
        engine.scratch.cause = *cause;
        let hp = member
            .hp
            .filter(|_| vitals.hp > 0 || engine.state[actor].is_standing())
            .unwrap_or(vitals.hp);
        engine.take_form(actor, &old.blueprint, member, &Vitals { hp, ..vitals });
        engine
            .state
            .actors()
            .for_each(|other| engine.refresh_threat(other));
        let (hp, max_hp) = (engine.state[actor].hp, engine.state[actor].max_hp());
        engine.emit(EventKind::Transformed {
            actor,
            was: old.name,
            hp,
            max_hp,
        });
        engine.refresh_stats(actor);
        engine.keep_all_up();
    }
}
