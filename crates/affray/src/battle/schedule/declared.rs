//! Declared rounds: asking everyone to choose, and then ordering the choices.

use crate::battle::engine::Engine;
use crate::battle::state::order::TurnEntry;
use crate::battle::state::{ActorId, Chosen, Detail, Phase, RoundStage, TriggerEvent};
use crate::battle::view::View;
use crate::limits;
use crate::pack::Control;
use crate::pack::tables::points::Point;
use crate::ruleset::SkillId;
use crate::ruleset::encounter::settings::Declared;
use crate::ruleset::formula::Ratio;
use crate::ruleset::stats::StatId;

/// Speeds are told apart to a thousandth.
const FINE: i64 = 1_000;

impl View<'_> {
    /// Whether the pack has it follow its own AI just now, whoever plays its team.
    #[inline(always)]
    pub(crate) fn is_automatic(self, actor: ActorId) -> bool {
        let formula = self.definition.rules().settings.automatic.as_ref();
        formula.is_some_and(|own| self.is_so_of(own, actor))
    }

    #[inline(always)]
    pub(crate) fn may_declare(self, actor: ActorId) -> bool {
        self.state.is_active(actor) && !self.is_prevented(actor) && !self.is_automatic(actor)
    }

    pub(crate) fn yet_to_declare(self) -> impl Iterator<Item = ActorId> {
        (self.state.actors())
            .filter(move |&actor| !self.state.has_chosen(actor) && self.may_declare(actor))
    }

    fn is_players(self, actor: ActorId) -> bool {
        self.definition.team(self.state[actor].team).control == Control::Player
    }

    /// The first who has yet to choose, from this one on. Players come last, so that they see the intents that are shown.
    pub(crate) fn next_to_declare(self, from: Option<ActorId>) -> Option<ActorId> {
        let (is_late, start) =
            from.map_or((false, 0), |from| (self.is_players(from), from.index()));
        self.first_to_declare(is_late, start).or_else(|| {
            if is_late {
                None
            } else {
                self.first_to_declare(true, 0)
            }
        })
    }

    #[inline(never)]
    fn first_to_declare(self, among_players: bool, start: usize) -> Option<ActorId> {
        let mut choices = &self.state.choices[..];
        for (actor, fighter) in self.state.actors().zip(&self.state.fighters).skip(start) {
            while let [first, later @ ..] = choices
                && first.0 < actor
            {
                choices = later;
            }
            if fighter.acts_from <= self.state.round
                && choices.first().is_none_or(|part| part.0 != actor)
                && (self.definition.team(fighter.team).control == Control::Player) == among_players
                && self.may_declare(actor)
            {
                return Some(actor);
            }
        }
        None
    }

    /// That of the first thing chosen, with the skill if that is one.
    #[inline(always)]
    fn priority(self, first: Option<Chosen>, rules: &Declared) -> (i32, SkillId) {
        match first {
            Some(Chosen::Skill(id)) => {
                let pack = self.definition.rules();
                let usual = pack.item_of(id).map_or(0, |_| rules.item_priority);
                let own = pack.skill(id).and_then(|skill| skill.timing.priority);
                (own.unwrap_or(usual), id)
            }
            Some(Chosen::Swap(_)) => (rules.swap_priority, SkillId::NAMELESS),
            Some(Chosen::Capture(..)) => (rules.item_priority, SkillId::NAMELESS),
            _ => (0, SkillId::NAMELESS),
        }
    }
}

impl Engine<'_> {
    /// Stops for whoever has yet to choose, or else fixes the round's order. Says whether the battle must pause.
    #[inline(never)]
    pub(super) fn ask_for_choices(&mut self) -> bool {
        if let Some(actor) = self.view().next_to_declare(None) {
            self.state.phase = Phase::Declaring(actor);
            return true;
        }
        if let Some(rules) = self.definition.declared() {
            self.order_choices(rules);
        }
        self.must_pause()
    }

    /// A preview orders everyone as if they had passed, so that it gives no choice away.
    pub(super) fn order_choices(&mut self, rules: &Declared) {
        let first = self.state.order.next;
        if self.scratch.is_preview {
            self.state.choices.clear();
        }
        for position in first..self.state.order.entries.len() {
            let actor = self.state.order.entries[position].actor;
            if !self.state.is_active(actor) {
                continue;
            }
            let mut chosen = self.state.first_choice(actor);
            if chosen.is_none() && !self.scratch.is_preview && !self.view().is_prevented(actor) {
                self.state.phase = Phase::Declaring(actor);
                self.choose_by_rules(actor);
                (self.state.phase, chosen) = (Phase::BetweenTurns, self.state.first_choice(actor));
            }
            // One who could not choose does nothing, even if it is freed in time.
            if chosen.is_none() {
                self.state.add_to_choice(actor, Chosen::Pass);
            }
            let (priority, skill) = self.view().priority(chosen, rules);
            let priority = self
                .as_changed(Point::Priority, actor, skill, priority.into())
                .round();
            let speed = self.speed(actor, skill);
            let speed = self.as_changed(Point::Speed, actor, skill, speed);
            let (most, fastest) = (i64::from(limits::PRIORITY), i128::from(limits::STAT) << 12);
            let entry = &mut self.state.order.entries[position];
            *entry = TurnEntry {
                phase: (most - priority.clamp(-most, most)) as u16,
                initiative: speed.scaled(FINE as u64).clamp(-fastest, fastest) as i64,
                ..*entry
            };
        }
        self.draw_ties();
        self.state.order.sort_from(self.state.order.next);
        self.state.order.stage = RoundStage::Acting;
    }

    fn speed(&mut self, actor: ActorId, skill: SkillId) -> Ratio {
        let rules = self.definition.rules();
        let delay = rules.skill(skill).map_or(0, |skill| skill.timing.delay);
        let change = std::mem::take(&mut self.state[actor].nudge) - i64::from(delay);
        self.pack_speed(actor, skill) + change.into()
    }

    /// By `rules.speed`. A preview takes middling dice.
    #[inline(always)]
    pub(super) fn pack_speed(&mut self, actor: ActorId, skill: SkillId) -> Ratio {
        let Some(formula) = &self.definition.rules().settings.speed else {
            return self.state[actor].get(StatId::INITIATIVE).into();
        };
        let event = TriggerEvent::between(Point::Speed, actor, actor, skill);
        let outer = std::mem::replace(&mut self.state.context.event, event);
        let speed = match self.scratch.is_preview {
            true => self.view().evaluate_apart(formula, actor, actor, None),
            false => self.evaluate(formula, actor, actor),
        };
        self.state.context.event = outer;
        speed
    }

    #[inline(always)]
    fn as_changed(&mut self, point: Point, actor: ActorId, skill: SkillId, amount: Ratio) -> Ratio {
        let mut event =
            TriggerEvent::between(point, actor, actor, skill).with(amount, Detail::Nothing);
        if self.scratch.is_preview {
            return self.view().surely_changed(event);
        }
        self.before(&mut event);
        event.amount
    }

    /// A change of initiative, as this round's entries count it.
    pub(super) fn in_entries(&self, change: i64) -> i64 {
        self.definition.declared().map_or(change, |_| change * FINE)
    }

    /// Drops the choices that are left over, and says whether places are to be filled before the next round.
    pub(super) fn close_declared_round(&mut self) -> bool {
        let keeps = self
            .definition
            .declared()
            .is_some_and(|rules| rules.keeps_choices);
        self.state
            .choices
            .retain(|part| keeps && part.1 != Chosen::Pass);
        self.state.order.stage = RoundStage::Closed;
        self.state.has_vacancies
    }
}
