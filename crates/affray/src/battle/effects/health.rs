//! Changes to HP. Every hit, whatever dealt it, lands here.

use std::hint::cold_path;

use super::amount::Hit;
use crate::battle::definition::WHOLE_SHARE;
use crate::battle::engine::{Case, Engine};
use crate::battle::state::Fighter;
use crate::battle::state::{ActorId, Detail, HitFacts, TriggerEvent};
use crate::battle::{Cause, EventKind};
use crate::extension::{AfterStatChange, BeforeStatChange, Knockback};
use crate::limits;
use crate::pack::tables::points::Point;
use crate::ruleset::SkillId;
use crate::ruleset::actor::extras::Extras;
use crate::ruleset::formula::Ratio;
use crate::ruleset::skill::Skill;
use crate::ruleset::skill::damage::Damage;
use crate::ruleset::skill::effect::Heal;
use crate::ruleset::stats::StatId;

const BEFORE_HIT: Extras = Extras::all([
    Extras::hearing(Point::Critical),
    Extras::hearing(Point::Damage),
]);
const AFTER_HIT: Extras = Extras::all([Extras::DEFENSES, Extras::HIT_TRIGGERS]);
/// All that has a say in a change of HP.
pub(crate) const OF_HP: Extras = Extras::all([
    Extras::hearing(Point::HpChanged),
    Extras::of([Point::HpBelow]),
    Extras::KEPT_UP,
    Extras::UNDYING,
]);

#[derive(Clone, Copy)]
pub(super) struct HpChange {
    pub delta: i32,
    /// What is then left.
    pub hp: i32,
    /// What triggers made of the change that was asked for, before its bounds.
    asked: i64,
}

/// A hit as it has landed.
#[derive(Clone, Copy)]
struct Landed {
    target: ActorId,
    hit: Hit,
    change: HpChange,
    case: Case,
}

impl Hit {
    #[inline(always)]
    fn facts(self, target: ActorId) -> HitFacts {
        HitFacts {
            target,
            kind: self.kind,
            is_critical: self.critical,
            is_missed: false,
        }
    }

    #[inline(always)]
    fn event(self, point: Point, actor: ActorId, skill: SkillId, target: ActorId) -> TriggerEvent {
        TriggerEvent::between(point, actor, target, skill)
            .with(self.amount, Detail::Hit(self.facts(target)))
    }
}

impl Engine<'_> {
    #[inline(always)]
    pub(super) fn damage(
        &mut self,
        actor: ActorId,
        skill: &Skill,
        damage: &Damage,
        target: ActorId,
        case: Case,
    ) {
        let hit = if case.has(Extras::hearing(Point::Attack)) {
            self.aside().roll_disputed(actor, skill, damage, target)
        } else {
            let (view, luck) = self.luck_for(case);
            view.roll_damage([actor, target], skill, damage, None, luck, case)
        };
        if !case.is_plain() && skill.id.named().is_some() {
            self.state.context.hit = hit.facts(target);
        }
        match self.land(actor, skill.id, target, hit, case) {
            Some(landed) if !case.is_plain() || case.has(AFTER_HIT) => {
                self.follow_through(actor, skill.id, damage, landed)
            }
            Some(Landed {
                change: HpChange { hp: 1.., .. },
                ..
            }) => {}
            _ => {
                cold_path();
                self.down_if_spent_by(target, Some(actor))
            }
        }
    }

    /// Rolls a hit whose terms triggers may change. Its formulas then read the changed stats as the actors' own.
    #[inline(never)]
    fn roll_disputed(
        &mut self,
        actor: ActorId,
        skill: &Skill,
        damage: &Damage,
        target: ActorId,
    ) -> Hit {
        let (part, outer) = (&damage.main, self.state.context.hit);
        let facts = HitFacts {
            target,
            kind: Some(part.kind),
            ..HitFacts::default()
        };
        let ask = |engine: &mut Self, point, amount: Ratio| {
            let mut event = TriggerEvent::between(point, actor, target, skill.id)
                .with(amount, Detail::Hit(facts));
            engine.before(&mut event);
            event.amount
        };
        let stats = [
            (Point::Attack, actor, part.attack),
            (Point::Defense, target, part.defense),
        ]
        .map(|(point, own, stat)| {
            let value = self.view().stat(own, stat);
            (
                own,
                stat,
                stat.bound(ask(self, point, value.into()).round()),
                value,
            )
        });
        let (view, luck) = self.luck();
        let (share, chance) = (
            view.share_taken(view.found(target), part.kind, part.resistance),
            view.crit_chance(actor, part, target, luck),
        );
        let taken = Ratio::new(share.into(), WHOLE_SHARE.into());
        let share = Some(ask(self, Point::Effectiveness, taken))
            .filter(|&edited| edited != taken)
            .map_or(share, |edited| {
                edited.scaled(WHOLE_SHARE).clamp(0, u64::MAX.into()) as u64
            });
        let chance = ask(self, Point::CriticalRoll, chance);
        let edited = stats.map(|(own, stat, to, from)| {
            (to != from && stat != StatId::ZERO)
                .then(|| (own, stat, to, self.view().stat(own, stat)))
        });
        edited
            .into_iter()
            .flatten()
            .for_each(|(own, stat, to, _)| self.set_stat(own, stat, to));
        self.state.context.hit.kind = facts.kind;
        let (view, luck) = self.luck();
        let hit = view.roll_damage(
            [actor, target],
            skill,
            damage,
            Some(&(share, chance)),
            luck,
            Case::ANY,
        );
        self.state.context.hit = outer;
        edited
            .into_iter()
            .flatten()
            .for_each(|(own, stat, _, real)| self.set_stat(own, stat, real));
        hit
    }

    /// All that comes of a hit, even a lethal one, and then the target's downing.
    #[inline(always)]
    fn follow_through(
        &mut self,
        actor: ActorId,
        skill: SkillId,
        damage: &Damage,
        Landed {
            target,
            hit,
            change,
            case,
        }: Landed,
    ) {
        let context = &mut self.state.context;
        let is_muted = context.is_muted;
        if !context.is_trigger {
            context.damage = context.damage.saturating_add(hit.amount);
        }
        if !case.is_plain()
            && damage.drain > 0
            && change.delta < 0
            && let drinker = self.state.context.reflector.unwrap_or(actor)
            && self.state[drinker].is_standing()
        {
            let drained = (-i64::from(change.delta) * i64::from(damage.drain) + 50) / 100;
            self.aside()
                .restore(drinker, skill.named(), drinker, drained);
        }
        if !case.has(AFTER_HIT) && damage.recoil.is_none() || actor == target || is_muted {
            return self.down_if_spent_by(target, Some(actor));
        }
        if damage.recoil.is_some() || self.state[target].extras.any(Extras::DEFENSES) {
            self.aside().rebound(actor, skill, damage, target, hit);
        }
        self.after(hit.event(Point::HitDealt, actor, skill, target));
        self.after(hit.event(Point::HitTaken, actor, skill, target));
        if self.state[target].is_spent() {
            self.down_if_spent_by(target, Some(actor));
            if self.state[target].is_spent() {
                self.after(hit.event(Point::DownedOther, actor, skill, target));
            }
        }
    }

    /// Deals damage that has been worked out already.
    pub(crate) fn inflict(
        &mut self,
        actor: ActorId,
        skill: Option<SkillId>,
        target: ActorId,
        hit: Hit,
    ) {
        let landed = self.land_any(actor, skill.unwrap_or(SkillId::NAMELESS), target, hit);
        self.down_if_spent_by(landed.map_or(target, |landed| landed.target), Some(actor));
    }

    #[inline(never)]
    fn land_any(
        &mut self,
        actor: ActorId,
        skill: SkillId,
        target: ActorId,
        hit: Hit,
    ) -> Option<Landed> {
        self.land(actor, skill, target, hit, Case::ANY)
    }

    /// Takes a hit off its target's HP; `None` when it comes to no damage after all. The caller downs the target.
    #[inline(always)]
    fn land(
        &mut self,
        actor: ActorId,
        skill: SkillId,
        mut target: ActorId,
        mut hit: Hit,
        mut case: Case,
    ) -> Option<Landed> {
        if case.has(BEFORE_HIT) {
            ((target, hit), case) = (
                self.aside().before_hit(actor, skill, target, hit)?,
                Case::ANY,
            );
        }
        let change @ HpChange { delta, hp, .. } = self.change_hp(target, -hit.amount, case);
        if case.has(Extras::hearing(Point::HpChanged)) {
            hit.change_to(-change.asked);
        }
        self.emit(EventKind::Damaged {
            actor,
            skill: skill.named(),
            target,
            amount: hit.amount,
            critical: hit.critical,
            hp,
        });
        self.hp_changed(target, delta, case);
        if case.has(BEFORE_HIT) {
            self.after(hit.event(Point::Damage, actor, skill, target));
        }
        Some(Landed {
            target,
            hit,
            change,
            case,
        })
    }

    /// Whom it comes to, and what is left of it.
    #[inline(never)]
    fn before_hit(
        &mut self,
        actor: ActorId,
        skill: SkillId,
        target: ActorId,
        mut hit: Hit,
    ) -> Option<(ActorId, Hit)> {
        let mut event = TriggerEvent {
            is_redirected: hit.is_passed_on,
            ..hit.event(Point::Critical, actor, skill, target)
        };
        if hit.critical {
            self.before(&mut event);
        }
        event.point = Point::Damage;
        if !self.before(&mut event) || !self.state[event.target].is_standing() {
            return None;
        }
        let amount = self.view().whole_damage(event.amount);
        if amount < 0 {
            self.give_hp(actor, skill.named(), event.target, -amount, Case::ANY);
            return None;
        }
        hit.change_to(if hit.is_resisted && event.target == target {
            0
        } else {
            amount
        });
        Some((event.target, hit))
    }

    /// Knockback and recoil.
    #[inline(never)]
    fn rebound(
        &mut self,
        actor: ActorId,
        skill: SkillId,
        damage: &Damage,
        target: ActorId,
        hit: Hit,
    ) {
        if let Some(amount) = self
            .view()
            .knockback(actor, target, hit)
            .filter(|_| self.state[actor].is_standing())
        {
            let edited = self.hook(|_| Knockback {
                actor,
                target,
                amount,
                vetoed: false,
            });
            if let Some(amount) = edited.map_or(Some(amount), |edited| {
                (!edited.vetoed).then_some(edited.amount)
            }) {
                let landed = self.because(Cause::Knockback(skill), |engine| {
                    engine.land_any(target, SkillId::NAMELESS, actor, Hit::exactly(amount))
                });
                // It finishes its sweep, and is downed when that is settled.
                self.state.is_unsettled |=
                    landed.is_some_and(|landed| self.state[landed.target].is_spent());
            }
        }
        if let Some(recoil) = damage.recoil.filter(|_| self.definition.has_positions) {
            self.push_back(actor, target, recoil);
        }
    }

    #[inline(always)]
    pub(super) fn heal(
        &mut self,
        actor: ActorId,
        skill: Option<SkillId>,
        heal: &Heal,
        target: ActorId,
        case: Case,
    ) {
        let (view, luck) = self.luck_for(case);
        let rolled = view.roll_healing(actor, heal, target, luck, case);
        match case.has(Extras::hearing(Point::Healing)) {
            true => self.aside().restore(actor, skill, target, rolled),
            false => self.give_hp(actor, skill, target, rolled, case),
        }
    }

    #[inline(never)]
    pub(crate) fn restore(
        &mut self,
        actor: ActorId,
        skill: Option<SkillId>,
        target: ActorId,
        rolled: i64,
    ) {
        let id = skill.unwrap_or(SkillId::NAMELESS);
        let mut event =
            TriggerEvent::between(Point::Healing, actor, target, id).with(rolled, Detail::Nothing);
        if !self.before(&mut event) || !self.state[event.target].is_standing() {
            return;
        }
        let (target, amount) = (
            event.target,
            event.amount.round().clamp(-limits::AMOUNT, limits::AMOUNT),
        );
        if amount >= 0 {
            return self.give_hp(actor, skill, target, amount, Case::ANY);
        }
        self.shift_hp(actor, skill, target, amount);
    }

    /// Changes HP by what is neither a hit nor a heal, and gives the change.
    #[inline(never)]
    pub(super) fn shift_hp(
        &mut self,
        actor: ActorId,
        skill: Option<SkillId>,
        target: ActorId,
        amount: i64,
    ) -> i32 {
        let HpChange { delta, hp, asked } = self.change_hp(target, amount, Case::ANY);
        self.emit(match asked {
            ..0 => EventKind::Damaged {
                actor,
                skill,
                target,
                amount: -asked,
                critical: false,
                hp,
            },
            _ => EventKind::Healed {
                actor,
                skill,
                target,
                amount: delta.into(),
                hp,
            },
        });
        self.hp_changed(target, delta, Case::ANY);
        self.down_if_spent_by(target, Some(actor));
        delta
    }

    #[inline(always)]
    fn give_hp(
        &mut self,
        actor: ActorId,
        skill: Option<SkillId>,
        target: ActorId,
        amount: i64,
        case: Case,
    ) {
        let HpChange { delta, hp, .. } = self.change_hp(target, amount, case);
        self.emit(EventKind::Healed {
            actor,
            skill,
            target,
            amount: delta.into(),
            hp,
        });
        self.hp_changed(target, delta, case);
        if case.has(Extras::hearing(Point::Healing)) {
            let event = TriggerEvent::between(
                Point::Healing,
                actor,
                target,
                skill.unwrap_or(SkillId::NAMELESS),
            );
            self.after(event.with(delta, Detail::Nothing));
        }
    }

    #[inline(always)]
    fn bound_hp(&self, actor: ActorId, hp: i64, case: Case) -> i32 {
        let fighter = &self.state[actor];
        let is_undying = case.has(Extras::UNDYING) && fighter.get(StatId::UNDYING) > 0;
        let lowest = if is_undying { -limits::STAT } else { 0 };
        hp.min(fighter.max_hp().into()).max(lowest.into()) as i32
    }

    /// Keeps HP within its bounds, and gives the change that was really made. Follow it with the event,
    /// and then with [`Self::hp_changed`].
    #[inline(always)]
    pub(super) fn change_hp(&mut self, actor: ActorId, mut delta: i64, case: Case) -> HpChange {
        let mut asked = delta;
        let is_disputed = |own: &Fighter| {
            own.extras.any(Extras::hearing(Point::HpChanged)) || own.hp <= 0 || !own.is_standing()
        };
        if case.has(Extras::hearing(Point::HpChanged))
            && delta != 0
            && is_disputed(&self.state[actor])
        {
            (asked, delta) = self.aside().before_hp_change(actor, delta);
        }
        if case.has(Extras::UNDYING) && delta != 0 {
            self.state[actor].is_spared = false;
        }
        let from = self.state[actor].hp;
        let to = self.bound_hp(actor, i64::from(from) + delta, case);
        self.state[actor].hp = to;
        HpChange {
            delta: to - from,
            hp: to,
            asked,
        }
    }

    fn hp_event(&self, actor: ActorId, delta: i64) -> TriggerEvent {
        let detail = if let Cause::Status(status) = self.scratch.cause {
            Detail::Status(status, 0)
        } else {
            Detail::Nothing
        };
        TriggerEvent::of(Point::HpChanged, actor).with(delta, detail)
    }

    /// What triggers make of a change, and what hooks then do.
    #[inline(never)]
    fn before_hp_change(&mut self, actor: ActorId, written: i64) -> (i64, i64) {
        let mut event = self.hp_event(actor, written);
        let mut delta = if self.before(&mut event) {
            event.amount.round().clamp(-limits::AMOUNT, limits::AMOUNT)
        } else {
            0
        };
        let (asked, from) = (delta, self.state[actor].hp);
        let to = self.bound_hp(actor, i64::from(from) + delta, Case::ANY);
        if to != from
            && let Some(change) = self.hook(|_| BeforeStatChange {
                actor,
                stat: "hp".into(),
                from,
                to,
                vetoed: false,
            })
        {
            delta = if change.vetoed {
                0
            } else {
                i64::from(change.to) - i64::from(from)
            };
        }
        // Whoever heals does not expect to have downed anyone.
        self.state.is_unsettled |= written > 0 && i64::from(self.state[actor].hp) + delta <= 0;
        (
            asked,
            if self.state[actor].is_standing() {
                delta
            } else {
                0
            },
        )
    }

    #[inline(always)]
    pub(super) fn hp_changed(&mut self, actor: ActorId, change: i32, case: Case) {
        if case.has(OF_HP.without(Extras::UNDYING))
            && change != 0
            && self.state[actor].extras.any(OF_HP)
        {
            self.aside().after_hp_change(actor, change);
        }
    }

    #[inline(never)]
    fn after_hp_change(&mut self, actor: ActorId, change: i32) {
        self.keep_up(actor);
        self.hook(|view| AfterStatChange {
            actor,
            stat: "hp".into(),
            from: view.state[actor].hp - change,
            to: view.state[actor].hp,
        });
        if self.is_heard(Point::HpChanged, actor, actor) {
            self.after(self.hp_event(actor, change.into()));
        }
        if change < 0 && !self.state[actor].is_spent() {
            self.after(TriggerEvent::of(Point::HpBelow, actor).with(-change, Detail::Nothing));
        }
    }

    /// Downs an actor who is out of HP, or leaves that to the end of simultaneous turns.
    #[inline(always)]
    pub(crate) fn down_if_spent(&mut self, actor: ActorId) {
        self.down_if_spent_by(actor, None);
    }

    #[inline(always)]
    pub(super) fn down_if_spent_by(&mut self, actor: ActorId, culprit: Option<ActorId>) {
        let fighter = &self.state[actor];
        if !(fighter.is_spent() && fighter.is_standing()) {
            return;
        }
        if self.state.order.is_in_group {
            self.state.is_unsettled = true;
        } else {
            self.aside().down(actor, culprit);
        }
    }
}
