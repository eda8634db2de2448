//! The player who needs no rules. It does whatever is worth most now, in HP, and plans nothing.
//!
//! Damage counts for more the nearer it comes to downing its target. Healing counts only for an ally below half its
//! HP, and for more the lower that one is.

use crate::battle::{Action, Guesser};
use crate::pack::TargetMode;
use crate::ruleset::actor::SkillSlot;
use crate::ruleset::skill::Group;
use crate::ruleset::skill::effect::Effect;
use crate::ruleset::skill::timing::Fit;
use crate::{ActorId, Place, View};

/// What a use is worth for costing a resource or PP, and for using up an item.
const THRIFT: [f64; 2] = [0.9, 0.5];

/// Working memory, so that a battle's decisions allocate little.
#[derive(Default)]
pub(super) struct Greedy {
    guesser: Guesser,
    options: Vec<Use>,
    targets: Vec<ActorId>,
}

#[derive(Clone, Copy)]
struct Use {
    slot: usize,
    fit: Fit,
    /// `None` for a skill that reaches all its targets.
    target: Option<ActorId>,
    worth: f64,
    is_tried: bool,
}

/// The battle as one actor sizes it up.
#[derive(Clone, Copy)]
struct Situation<'a> {
    view: View<'a>,
    actor: ActorId,
    /// What one of its team's HP is worth in its enemies'.
    exchange: f64,
    enemies: usize,
    is_in_trouble: bool,
}

impl Greedy {
    /// `None` leaves the decision to the actor's rules, which know the way to the enemy and what else there is to do.
    pub fn choose(&mut self, view: View, actor: ActorId) -> Option<Action> {
        let fighter = &view.state[actor];
        if !view.state.phase.is_about_turn()
            || view.state.turn.steps == 0 && view.is_resting(actor, view.turn_of(fighter))
        {
            return None;
        }
        let situation = Situation::of(view, actor);
        self.options.clear();
        let items = view.stock(fighter.team).map(|(known, _)| known);
        for known in view.definition[actor].blueprint.skills.iter().chain(items) {
            self.list_uses(situation, known);
        }

        // Only the best is played out, until one keeps its promise.
        let best = loop {
            let position = (0..self.options.len()).rev().max_by(|&one, &other| {
                self.options[one]
                    .worth
                    .total_cmp(&self.options[other].worth)
            })?;
            let best = self.options[position];
            let known = view.definition.skill_slot(actor, best.slot);
            self.aim(situation, known, best.target);
            let is_doubtful =
                |&target: &ActorId| Guesser::is_doubtful(view, actor, &known.skill, target);
            if best.is_tried || !self.targets.iter().any(is_doubtful) {
                break best;
            }
            let worth = self.worth(situation, known, true);
            if worth >= best.worth * THRIFT[0] {
                break best;
            }
            self.options[position] = Use {
                worth,
                is_tried: true,
                ..best
            };
        };

        let skill = &*view.definition.skill_slot(actor, best.slot).skill;
        let others = view
            .aimable(actor, skill)
            .filter(|&other| Some(other) != best.target);
        let most = best.target.map_or(usize::MAX, |_| skill.max_targets);
        let is_alike = |&other: &ActorId| {
            best.target
                .is_none_or(|first| view.state[first].team == view.state[other].team)
        };
        (best.worth > 0.0).then(|| Action::UseSkill {
            actor,
            slot: best.slot,
            fit: best.fit,
            targets: best
                .target
                .into_iter()
                .chain(others.filter(is_alike))
                .take(most)
                .collect(),
        })
    }

    fn list_uses(&mut self, situation: Situation, known: &SkillSlot) {
        let (Situation { view, actor, .. }, skill) = (situation, &*known.skill);
        if !(situation.is_in_trouble || skill.aim.group.overlaps(Group::ENEMIES))
            || !skill.effects.iter().any(Effect::may_change_hp)
        {
            return;
        }
        let Ok(fit @ Fit::Use(_)) = view.usable_now(actor, known) else {
            return;
        };
        let mut list = |target| {
            self.aim(situation, known, target);
            let worth = self.worth(situation, known, false);
            if worth > 0.0 {
                self.options.push(Use {
                    slot: known.index,
                    fit,
                    target,
                    worth,
                    is_tried: false,
                });
            }
        };
        match skill.aim.mode {
            TargetMode::Single => view
                .aimable(actor, skill)
                .for_each(|target| list(Some(target))),
            _ => list(None),
        }
    }

    /// Lists whom a use would reach.
    #[inline]
    fn aim(
        &mut self,
        Situation { view, actor, .. }: Situation,
        known: &SkillSlot,
        target: Option<ActorId>,
    ) {
        self.targets.clear();
        match target {
            Some(target) => self.targets.push(target),
            None => self.targets.extend(view.aimable(actor, &known.skill)),
        }
        view.add_blast(actor, &known.skill, &mut self.targets);
    }

    #[inline]
    fn worth(&mut self, situation: Situation, known: &SkillSlot, is_tried: bool) -> f64 {
        let (Situation { view, actor, .. }, skill) = (situation, &*known.skill);
        let mut sum = 0.0;
        for &target in &self.targets {
            let tried = is_tried
                .then(|| self.guesser.tried(view, actor, known, target))
                .flatten();
            let change = tried.unwrap_or_else(|| self.guesser.change(view, actor, known, target));
            sum +=
                situation.worth(target, change) * Guesser::hit_chance(view, actor, skill, target);
        }
        if let (Some(picks), Some(&first)) = (&skill.picks, self.targets.first()) {
            let usual = |own| view.evaluate_apart(own, actor, first, None).round() as f64;
            let picks = picks.formula.as_deref().map_or(picks.fixed.into(), usual);
            sum *= picks / self.targets.len() as f64;
        }
        match known.item() {
            Some(_) => sum * THRIFT[1],
            None if skill.max_pp > 0 || !skill.cost.is_empty() => sum * THRIFT[0],
            None => sum,
        }
    }
}

impl<'a> Situation<'a> {
    fn of(view: View<'a>, actor: ActorId) -> Self {
        let (mut max_hp, mut enemies, mut is_in_trouble) = ([0i64; 2], 0, false);
        for fighter in view
            .state
            .fighters
            .iter()
            .filter(|own| matches!(own.place, Place::Standing | Place::Downed))
        {
            let is_enemy = fighter.team != view.state[actor].team;
            max_hp[usize::from(is_enemy)] += i64::from(fighter.max_hp());
            enemies += usize::from(is_enemy && fighter.is_standing());
            is_in_trouble |= !is_enemy && fighter.hp < fighter.max_hp() / 2;
        }
        Self {
            view,
            actor,
            exchange: max_hp[1] as f64 / max_hp[0].max(1) as f64,
            enemies,
            is_in_trouble,
        }
    }

    /// Of a change in someone's HP.
    #[inline]
    fn worth(self, target: ActorId, change: f64) -> f64 {
        let fighter = &self.view.state[target];
        let (hp, max_hp) = (
            f64::from(fighter.hp.max(0)),
            f64::from(fighter.max_hp().max(1)),
        );
        let (lost, gained) = (
            (-change).clamp(0.0, hp),
            change.clamp(0.0, max_hp - hp.min(max_hp)),
        );
        if fighter.team == self.view.state[self.actor].team {
            let need = 1.0 - hp / max_hp;
            let urgency = if need > 0.5 { 4.0 * need * need } else { 0.0 };
            return (gained * urgency - lost) * self.exchange;
        }
        match lost < hp {
            true => lost * (1.0 + lost / hp) - gained,
            // However little it has left, it would have had its turns.
            false => {
                (2.0 * lost + max_hp / 4.0)
                    * if self.enemies == 1 { 4.0 } else { 1.0 }
                    * f64::from(u8::from(lost > 0.0))
            }
        }
    }
}
