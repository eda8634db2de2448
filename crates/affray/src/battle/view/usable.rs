//! "Can it use this?", for menus, commands, the AI and the moment of use alike.

use std::hint::cold_path;

use super::{Found, View};
use crate::battle::dice::{Dice, Fate, Luck};
use crate::battle::state::{ActorId, Chosen, Fighter, Phase, Site, SlotState, Stage};
use crate::battle::turn::plan::Step;
use crate::limits;
use crate::ruleset::ResourceId;
use crate::ruleset::actor::{Cost, SkillSlot};
use crate::ruleset::formula::Quantity;
use crate::ruleset::skill::special::Special;
use crate::ruleset::skill::timing::{Fit, WHOLE_TURN};

/// Why a skill or an item cannot be used, whatever its target. Of several, the first here is given.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Obstacle {
    OutOfStock,
    NoUseInBattle,
    ConditionFails,
    TeamIsFull,
    RosterIsFull,
    NoEscape,
    Forbidden,
    Disabled,
    Cooldown,
    NoPp,
    NoUsesLeft,
    Cost,
}

/// The point in a turn at which a skill would be used.
#[derive(Clone, Copy)]
pub(crate) struct Outlook<'a> {
    /// The actor's count of its own turns.
    pub turn: u32,
    /// `None` once no skill may follow, however short.
    pub time: Option<i64>,
    /// What is to be done first.
    pub planned: &'a [Step],
    /// Whether the turn has yet to begin, and so to refresh resources.
    pub is_early: bool,
    /// Whether it only looks ahead, and so draws no dice.
    pub is_guess: bool,
    /// Whether the turn has just begun, for an actor who needs no plan. Then nothing has been used in it, and no
    /// skill is disabled, charged or shorter than the turn.
    is_plain: bool,
}

impl Outlook<'_> {
    #[inline(always)]
    pub fn plain(turn: u32) -> Self {
        Self {
            turn,
            time: Some(WHOLE_TURN),
            planned: &[],
            is_early: false,
            is_guess: false,
            is_plain: true,
        }
    }

    /// Whether a rule's chance comes up. A look ahead takes the likelier side.
    #[inline(always)]
    pub fn lands(self, chance: &Quantity, view: View, actor: ActorId, dice: &mut Dice) -> bool {
        let percent = match chance.formula.as_deref() {
            None => chance.fixed.into(),
            Some(formula) => view.evaluate_apart(
                formula,
                actor,
                actor,
                (!self.is_guess).then_some(Fate::Dice(dice)),
            ),
        };
        percent >= 100.into()
            || if self.is_guess {
                percent >= 50.into()
            } else {
                dice.lands_at(percent)
            }
    }

    pub fn of_next_turn(self) -> Self {
        Self {
            turn: self.turn + 1,
            time: Some(WHOLE_TURN),
            is_early: true,
            is_guess: true,
            ..self
        }
    }

    #[inline(always)]
    pub fn after(self, planned: &[Step]) -> Outlook<'_> {
        let Self {
            turn,
            time,
            is_early,
            is_guess,
            ..
        } = self;
        Outlook {
            turn,
            time,
            planned,
            is_early,
            is_guess,
            is_plain: false,
        }
    }
}

impl View<'_> {
    /// The time left for skills in the open turn; `None` once no skill may follow, however short.
    #[inline]
    pub(crate) fn time_left(self) -> Option<i64> {
        let turn = &self.state.turn;
        let is_open =
            turn.stage != Stage::Withdrawing && usize::from(turn.steps) < limits::SKILLS_PER_TURN;
        is_open.then_some(WHOLE_TURN - turn.time_spent)
    }

    /// An actor's count of its own turns, with the one that it is choosing for.
    #[inline(always)]
    pub(crate) fn turn_of(self, fighter: &Fighter) -> u32 {
        fighter.turns + u32::from(self.state.phase.is_declaring())
    }

    /// Whether a skill would be used at once, though it is not its actor's turn.
    pub(crate) fn is_out_of_turn(self, actor: ActorId, slot: usize) -> bool {
        self.state.phase != Phase::Turn(actor)
            && self
                .definition
                .skill_slot(actor, slot)
                .skill
                .timing
                .is_any_time
    }

    /// In the turn that is open, or that is being chosen for.
    #[inline]
    pub(crate) fn outlook(self, actor: ActorId) -> Outlook<'static> {
        Outlook {
            time: self.time_left(),
            is_plain: false,
            is_early: self.state.phase.is_declaring(),
            ..Outlook::plain(self.turn_of(&self.state[actor]))
        }
    }

    /// Whether it could use a skill as its turn stands, or else in its next.
    pub(crate) fn is_ready(self, actor: ActorId, slot: &SkillSlot) -> bool {
        let turn = self.state[actor].turns + u32::from(self.state.phase != Phase::Turn(actor));
        self.usable(self.found(actor), slot, Outlook::plain(turn).after(&[]))
            .is_ok()
    }

    /// How many of its owner's turns a skill is still blocked for, an open one included.
    pub(crate) fn cooldown(self, actor: ActorId, slot: &SlotState) -> u32 {
        let coming = self.state[actor].turns + u32::from(self.state.phase != Phase::Turn(actor));
        slot.ready_on_turn
            .saturating_sub(coming + u32::from(slot.uses_in(coming) > 0))
    }

    #[inline(never)]
    pub(crate) fn usable_now(self, actor: ActorId, slot: &SkillSlot) -> Result<Fit, Obstacle> {
        let outlook = match slot.skill.timing.is_any_time {
            true => Outlook::plain(self.state[actor].turns).after(&[]),
            false => self.outlook(actor),
        };
        self.usable(self.found(actor), slot, outlook)
    }

    /// What stands in the way of a skill or an item or, when nothing does, how it fits in the time that is left.
    #[inline(always)]
    pub(crate) fn usable(
        self,
        user: Found,
        slot: &SkillSlot,
        outlook: Outlook,
    ) -> Result<Fit, Obstacle> {
        if outlook.is_plain && !slot.is_metered {
            if slot.is_free & !slot.has_conditions {
                return Ok(Fit::Use(WHOLE_TURN));
            }
            cold_path();
            return match slot.is_free {
                true => self
                    .check_conditions(user, slot)
                    .map(|()| Fit::Use(WHOLE_TURN)),
                false => self.usable_now(user.0, slot),
            };
        }
        if !outlook.is_plain && slot.has_conditions {
            self.check_conditions(user, slot)?;
        }
        if !outlook.is_plain && self.is_forbidden(user.0, &slot.skill) {
            return Err(Obstacle::Forbidden);
        }
        let held = match outlook.is_plain {
            true => *self.state.slots.at(user.1.slots, slot.index),
            false => self.state.slot(user.1, slot),
        };
        let skill = &*slot.skill;
        let uses = if outlook.is_plain {
            0
        } else {
            held.uses_in(outlook.turn)
        };
        let planned = outlook
            .planned
            .iter()
            .filter(|step| step.slot == slot.index)
            .count();
        if !outlook.is_plain && held.is_disabled {
            Err(Obstacle::Disabled)
        // A cooldown blocks later turns, not further uses in this one.
        } else if uses == 0 && outlook.turn < held.ready_on_turn {
            Err(Obstacle::Cooldown)
        } else if held.pp as usize <= planned
            && (planned == 0 || skill.max_pp > 0 || slot.item().is_some())
        {
            Err(Obstacle::NoPp)
        } else if !outlook.is_plain
            && usize::from(uses) + planned >= skill.timing.uses_per_turn.into()
        {
            Err(Obstacle::NoUsesLeft)
        } else if !self.affords(user, slot, outlook) {
            Err(Obstacle::Cost)
        } else {
            Ok(self.fit(user.0, slot, held, outlook))
        }
    }

    #[inline(never)]
    fn check_conditions(self, (actor, fighter): Found, slot: &SkillSlot) -> Result<(), Obstacle> {
        let skill = &*slot.skill;
        if let Some(item) = slot.item() {
            let stock = self.state.in_stock(fighter.team, item) as usize;
            if stock == 0
                || !self.state.choices.is_empty()
                    && stock <= self.claims_on(actor, Chosen::Skill(skill.id))
            {
                return Err(Obstacle::OutOfStock);
            }
            if !skill.timing.enabled {
                return Err(Obstacle::NoUseInBattle);
            }
        }
        if skill
            .when
            .as_ref()
            .is_some_and(|when| !self.holds(actor, when))
        {
            return Err(Obstacle::ConditionFails);
        }
        match skill.special() {
            Some(Special::Summon(_)) if self.room_for_help(fighter.team) == 0 => {
                Err(Obstacle::TeamIsFull)
            }
            Some(Special::Capture { .. }) if !self.has_capture_slot(actor) => {
                Err(Obstacle::RosterIsFull)
            }
            Some(Special::Escape)
                if !self.definition.encounter.is_escapable || self.is_trapped(actor) =>
            {
                Err(Obstacle::NoEscape)
            }
            _ => Ok(()),
        }
    }

    #[inline(always)]
    pub(crate) fn affords(
        self,
        (actor, fighter): Found,
        slot: &SkillSlot,
        outlook: Outlook,
    ) -> bool {
        if outlook.is_plain
            || !self.has_odd_cost(actor, slot) && outlook.planned.is_empty() && !outlook.is_early
        {
            return fighter.main_resource.amount >= slot.main_cost;
        }
        let (planned, is_early) = (outlook.planned, outlook.is_early);
        self.affords_each_cost(actor, slot, planned, is_early)
    }

    #[inline(never)]
    fn affords_each_cost(
        self,
        actor: ActorId,
        slot: &SkillSlot,
        planned: &[Step],
        is_early: bool,
    ) -> bool {
        slot.costs.iter().all(|cost| {
            let used = planned.iter().filter(|step| step.is_use());
            let promised = used
                .map(|step| self.definition.skill_slot(actor, step.slot))
                .flat_map(|earlier| {
                    let same = earlier
                        .costs
                        .iter()
                        .filter(|own| own.resource == cost.resource);
                    same.map(|own| i64::from(self.price(actor, &earlier.skill, own)))
                });
            i64::from(self.funds(actor, cost, is_early)) - promised.sum::<i64>()
                >= self.price(actor, &slot.skill, cost).into()
        })
    }

    /// What there is to pay a cost with.
    pub(crate) fn funds(self, actor: ActorId, cost: &Cost, is_early: bool) -> i32 {
        // Nobody pays its last HP.
        if cost.resource == ResourceId::HP {
            return (self.state[actor].hp - 1).max(0);
        }
        self.find_pool(actor, cost.resource, Site::default())
            .map_or(0, |at| {
                let mut pool = self.pool(at);
                pool.add(if is_early && at.fighter().is_some() {
                    pool.refresh
                } else {
                    0
                });
                pool.amount
            })
    }

    #[inline(always)]
    pub(crate) fn fit(
        self,
        actor: ActorId,
        slot: &SkillSlot,
        held: SlotState,
        outlook: Outlook,
    ) -> Fit {
        if outlook.is_plain {
            return Fit::Use(WHOLE_TURN);
        }
        let timing = &slot.skill.timing;
        let charges_it = |step: &Step| {
            let blueprint = &self.definition[actor].blueprint;
            blueprint.slot_charged_by(&blueprint.skills[step.slot]) == slot.index
        };
        let mut charge = held.charge;
        for step in outlook.planned {
            match step.fit {
                Fit::Use(_) if step.slot == slot.index => charge = timing.charge_after_use(charge),
                Fit::Charge(time) if charges_it(step) => charge += time,
                _ => {}
            }
        }
        match outlook.time {
            Some(time) => timing.fit(charge, time),
            None => Fit::TooLong,
        }
    }
}
