//! A monster's instincts, which come before its rules: wait, flee, call for help, cast.

use super::planner::Planner;
use crate::battle::state::ActorId;
use crate::battle::turn::plan::{Intent, Plan};
use crate::battle::view::View;
use crate::ruleset::ai::monster::{CERTAIN, Instincts, Urge};
use crate::ruleset::ai::{Aiming, Origin};
use crate::ruleset::skill::timing::Fit;

impl View<'_> {
    /// Whether a monster's action cooldown takes this turn of its own.
    pub(crate) fn is_resting(self, actor: ActorId, turn: u32) -> bool {
        let (acted, instincts) = (
            self.state[actor].acted_on_turn,
            &self.definition[actor].blueprint.instincts,
        );
        acted > 0
            && instincts
                .as_ref()
                .is_some_and(|own| turn < acted + own.odds.cooldown_turns)
    }
}

impl Planner<'_> {
    /// Says whether one of them took the turn.
    pub fn follow_instincts(&mut self, plan: &mut Plan) -> bool {
        let Some(instincts) = &self.blueprint.instincts else {
            return false;
        };
        let (view, odds, fighter) = (self.view, &instincts.odds, &self.view.state[self.actor]);

        let may_call = || fighter.arrived_for.is_none() && view.room_for_help(fighter.team) > 0;
        let is_pressed = |urge: Urge| {
            urge.chance > 0
                && i64::from(fighter.hp) * i64::from(CERTAIN)
                    < i64::from(urge.threshold) * i64::from(fighter.max_hp())
        };
        plan.intent = if view.is_resting(self.actor, self.turn()) {
            Some(Intent::Wait)
        } else if is_pressed(odds.flee)
            && !view.is_trapped(self.actor)
            && self.comes_up(odds.flee.chance)
        {
            Some(Intent::Flee)
        } else if is_pressed(odds.help) && may_call() && self.comes_up(odds.help.chance) {
            Some(Intent::CallForHelp)
        } else {
            None
        };
        plan.intent.is_some() || odds.spell > 0 && self.cast_spell(instincts, plan)
    }

    #[inline(never)]
    fn cast_spell(&mut self, instincts: &Instincts, plan: &mut Plan) -> bool {
        let (view, actor) = (self.view, self.actor);
        let blueprint = &view.definition[actor].blueprint;
        let mut spells = instincts
            .spells
            .iter()
            .filter_map(|&spell| Some(&blueprint.skills[blueprint.slot_of(spell)?]));
        let usable = spells.find(|known| {
            self.usable(known, plan)
                .is_some_and(|fit| fit != Fit::TooLong)
                && view.state.actors().any(|target| {
                    view.is_valid_target(actor, known.skill.aim, target)
                        && view.could_get_in_range(actor, &known.skill, target)
                })
        });
        usable.is_some_and(|known| {
            let at_weakest = Aiming {
                is_weighted: false,
                ..Aiming::new(known, None)
            };
            self.comes_up(instincts.odds.spell)
                && self.wish(known, &at_weakest, Origin::Instinct, plan)
        })
    }
}
