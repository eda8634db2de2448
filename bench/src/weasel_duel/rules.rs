//! The core rules that the duel uses, as weasel's rule traits.

use rand_pcg::{Pcg32, rand_core::Rng};
use weasel::rules::empty::{EmptyPower, EmptyRoundsRules, EmptySpaceRules, EmptyUserRules};
use weasel::rules::{statistic::SimpleStatistic, status::SimpleStatus};
use weasel::{
    Action, Actor, ActorRules, AlterAbilities, AlterStatistics, Application, AppliedStatus,
    ApplyImpact, BattleRules, BattleState, Character, CharacterRules, ClearStatus, Conclusion,
    Entities, EntityId, Entropy, EntropyRules, EventQueue, EventTrigger, FightRules, Id,
    InflictStatus, LinkedQueue, ReadMetrics, Rounds, Team, TeamRules, Transmutation, WeaselError,
    WeaselResult, WriteMetrics, battle_rules,
};

use super::content::{
    Fighter, STAMINA_REFRESH, Side, Skill, SkillEffect, SkillId, Stat, StatusEffect, StatusId,
};

battle_rules! {
    DuelTeamRules,
    DuelCharacterRules,
    DuelActorRules,
    DuelFightRules,
    EmptyUserRules,
    EmptySpaceRules,
    EmptyRoundsRules,
    DuelEntropyRules
}

pub type Duel = CustomRules;

pub fn creature<'a>(entities: &'a Entities<Duel>, id: &EntityId<Duel>) -> &'a dyn Actor<Duel> {
    entities.actor(id).expect("nobody leaves the field")
}

pub fn statistic(character: &dyn Character<Duel>, stat: Stat) -> &SimpleStatistic<Stat, i32> {
    character.statistic(&stat).expect("fighters have all stats")
}

pub fn value(character: &dyn Character<Duel>, stat: Stat) -> i32 {
    statistic(character, stat).value()
}

pub fn can_act(actor: &dyn Actor<Duel>) -> bool {
    value(actor, Stat::Hp) > 0
        && !actor
            .statuses()
            .any(|status| matches!(status.effect(), StatusEffect::PreventsAction))
}

#[derive(Default)]
pub struct DuelEntropyRules;

impl EntropyRules for DuelEntropyRules {
    type EntropySeed = u64;
    type EntropyModel = Pcg32;
    type EntropyOutput = i32;

    fn generate_model(&self, seed: &Option<u64>) -> Pcg32 {
        Pcg32::new(seed.unwrap_or_default(), 777)
    }

    /// PCG's reference bounded draw, `high` excluded.
    fn generate(&self, model: &mut Pcg32, low: i32, high: i32) -> i32 {
        let span = high.abs_diff(low);
        let biased_below = span.wrapping_neg() % span;
        let mut output = model.next_u32();
        while output < biased_below {
            output = model.next_u32();
        }
        low.wrapping_add_unsigned(output % span)
    }
}

#[derive(Default)]
pub struct DuelTeamRules;

impl TeamRules<Duel> for DuelTeamRules {
    type Id = Side;
    type Power = EmptyPower;
    type PowersSeed = ();
    type Invocation = ();
    type PowersAlteration = ();
    type ObjectivesSeed = ();
    type Objectives = ();

    fn generate_objectives(&self, _: &Option<()>) {}

    fn check_objectives_on_turn(
        &self,
        state: &BattleState<Duel>,
        team: &Team<Duel>,
        _: &ReadMetrics<Duel>,
    ) -> Option<Conclusion> {
        let opponent = state.entities().creature(&team.id().opponent())?;
        (value(opponent, Stat::Hp) == 0).then_some(Conclusion::Victory)
    }
}

#[derive(Default)]
pub struct DuelCharacterRules;

impl CharacterRules<Duel> for DuelCharacterRules {
    // One creature a side.
    type CreatureId = Side;
    type ObjectId = ();
    type Statistic = SimpleStatistic<Stat, i32>;
    type StatisticsSeed = &'static Fighter;
    type StatisticsAlteration = (Stat, i32);
    type Status = SimpleStatus<StatusId, StatusEffect>;
    type StatusesAlteration = ();

    fn generate_statistics(
        &self,
        seed: &Option<&'static Fighter>,
        _: &mut Entropy<Duel>,
        _: &mut WriteMetrics<Duel>,
    ) -> Box<dyn Iterator<Item = Self::Statistic>> {
        let fighter = seed.expect("creatures are seeded");
        Box::new(fighter.stats.iter().map(|&(stat, base)| match stat {
            Stat::Hp | Stat::Stamina => SimpleStatistic::new(stat, base),
            _ => SimpleStatistic::with_value(stat, i32::MIN, i32::MAX, base),
        }))
    }

    fn alter_statistics(
        &self,
        character: &mut dyn Character<Duel>,
        &(stat, change): &(Stat, i32),
        _: &mut Entropy<Duel>,
        _: &mut WriteMetrics<Duel>,
    ) -> Option<Transmutation> {
        character.statistic_mut(&stat)?.add(change);
        // The downed stay at 0 HP: weasel does not count a turn whose actor is removed in it.
        None
    }

    fn generate_status(
        &self,
        _: &dyn Character<Duel>,
        &id: &StatusId,
        _: &Option<()>,
        _: &mut Entropy<Duel>,
        _: &mut WriteMetrics<Duel>,
    ) -> Option<Self::Status> {
        let (effect, duration) = id.effect_and_duration();
        Some(SimpleStatus::new(id, effect, Some(duration)))
    }
}

pub struct KnownSkill {
    skill: &'static Skill,
    /// A deadline, where a countdown would cost an event every turn.
    ready_in_round: u32,
}

impl KnownSkill {
    pub fn is_usable(&self, user: &dyn Actor<Duel>, rounds: &Rounds<Duel>) -> bool {
        let cost = self.skill.stamina_cost;
        self.ready_in_round <= rounds.completed_rounds()
            && (cost == 0 || cost <= value(user, Stat::Stamina))
    }
}

impl Id for KnownSkill {
    type Id = SkillId;

    fn id(&self) -> &SkillId {
        &self.skill.id
    }
}

#[derive(Default)]
pub struct DuelActorRules;

impl ActorRules<Duel> for DuelActorRules {
    type Ability = KnownSkill;
    type AbilitiesSeed = &'static Fighter;
    type Activation = EntityId<Duel>;
    type AbilitiesAlteration = (SkillId, u32);

    fn generate_abilities(
        &self,
        seed: &Option<&'static Fighter>,
        _: &mut Entropy<Duel>,
        _: &mut WriteMetrics<Duel>,
    ) -> Box<dyn Iterator<Item = KnownSkill>> {
        let fighter = seed.expect("creatures are seeded");
        Box::new(fighter.tactics.iter().map(|(skill, _)| KnownSkill {
            skill,
            ready_in_round: 0,
        }))
    }

    fn activable(&self, state: &BattleState<Duel>, action: Action<Duel>) -> WeaselResult<(), Duel> {
        let (user, ability) = (action.actor, action.ability);
        let target = action.activation.and_then(|id| state.entities().actor(&id));
        let target_is_valid = target.is_some_and(|target| {
            let hp = statistic(target, Stat::Hp);
            let is_user = target.entity_id() == user.entity_id();
            match ability.skill.effect {
                SkillEffect::Physical => !is_user && hp.value() > 0,
                SkillEffect::Heal => is_user && hp.value() < hp.max(),
                SkillEffect::Buff => is_user,
            }
        });
        if target_is_valid && can_act(user) && ability.is_usable(user, state.rounds()) {
            Ok(())
        } else {
            Err(WeaselError::GenericError)
        }
    }

    fn activate(
        &self,
        state: &BattleState<Duel>,
        action: Action<Duel>,
        queue: &mut Option<EventQueue<Duel>>,
        entropy: &mut Entropy<Duel>,
        _: &mut WriteMetrics<Duel>,
    ) {
        let (user, skill) = (*action.actor.entity_id(), action.ability.skill);
        let target = action.activation.expect("`activable` checked the target");
        if skill.accuracy >= 100 || roll_under(entropy, skill.accuracy) {
            let hit = Hit {
                user,
                target,
                skill,
            };
            ApplyImpact::trigger(queue, hit).fire();
        }
        if skill.stamina_cost > 0 {
            AlterStatistics::trigger(queue, user, (Stat::Stamina, -skill.stamina_cost)).fire();
        }
        if skill.cooldown > 0 {
            let ready_in_round = state.rounds().completed_rounds() + 1 + skill.cooldown;
            AlterAbilities::trigger(queue, user, (skill.id, ready_in_round)).fire();
        }
    }

    fn alter_abilities(
        &self,
        actor: &mut dyn Actor<Duel>,
        &(id, ready_in_round): &(SkillId, u32),
        _: &mut Entropy<Duel>,
        _: &mut WriteMetrics<Duel>,
    ) {
        if let Some(ability) = actor.ability_mut(&id) {
            ability.ready_in_round = ready_in_round;
        }
    }

    fn on_turn_start(
        &self,
        _: &BattleState<Duel>,
        actor: &dyn Actor<Duel>,
        queue: &mut Option<EventQueue<Duel>>,
        _: &mut Entropy<Duel>,
        _: &mut WriteMetrics<Duel>,
    ) {
        let stamina = statistic(actor, Stat::Stamina);
        if stamina.value() < stamina.max() {
            let refresh = (Stat::Stamina, STAMINA_REFRESH);
            AlterStatistics::trigger(queue, *actor.entity_id(), refresh).fire();
        }
    }

    fn on_turn_end(
        &self,
        _: &BattleState<Duel>,
        actor: &dyn Actor<Duel>,
        queue: &mut Option<EventQueue<Duel>>,
        _: &mut Entropy<Duel>,
        _: &mut WriteMetrics<Duel>,
    ) {
        for status in actor.statuses() {
            if status.max_duration() == Some(status.duration()) {
                ClearStatus::trigger(queue, *actor.entity_id(), *status.id()).fire();
            }
        }
    }
}

#[derive(Clone, Debug)]
pub struct Hit {
    user: EntityId<Duel>,
    target: EntityId<Duel>,
    skill: &'static Skill,
}

#[derive(Default)]
pub struct DuelFightRules;

impl FightRules<Duel> for DuelFightRules {
    type Impact = Hit;
    type Potency = ();

    fn apply_impact(
        &self,
        state: &BattleState<Duel>,
        hit: &Hit,
        queue: &mut Option<EventQueue<Duel>>,
        entropy: &mut Entropy<Duel>,
        _: &mut WriteMetrics<Duel>,
    ) {
        let user = creature(state.entities(), &hit.user);
        let target = creature(state.entities(), &hit.target);
        let hp_change = match hit.skill.effect {
            SkillEffect::Physical => -roll_damage(entropy, hit.skill, user, target),
            SkillEffect::Heal => roll_healing(entropy, hit.skill, user),
            SkillEffect::Buff => 0,
        };
        if hp_change != 0 {
            AlterStatistics::trigger(queue, hit.target, (Stat::Hp, hp_change)).fire();
        }
        // The change of HP is only queued so far.
        if let Some((status, chance)) = hit.skill.status_and_chance
            && value(target, Stat::Hp) + hp_change > 0
            && roll_under(entropy, chance)
        {
            InflictStatus::trigger(queue, hit.target, status).fire();
        }
    }

    fn apply_status(
        &self,
        _: &BattleState<Duel>,
        bearer: &dyn Character<Duel>,
        application: Application<Duel>,
        queue: &mut Option<EventQueue<Duel>>,
        _: &mut Entropy<Duel>,
        _: &mut WriteMetrics<Duel>,
    ) {
        if let Application::New(status) = application
            && let StatusEffect::Modifier(stat, bonus) = status.effect()
        {
            AlterStatistics::trigger(queue, *bearer.entity_id(), (stat, bonus)).fire();
        }
    }

    fn update_status(
        &self,
        _: &BattleState<Duel>,
        bearer: &dyn Character<Duel>,
        status: &AppliedStatus<Duel>,
        queue: &mut Option<LinkedQueue<Duel>>,
        _: &mut Entropy<Duel>,
        _: &mut WriteMetrics<Duel>,
    ) -> bool {
        if let StatusEffect::TickHp(change) = status.effect() {
            AlterStatistics::trigger(queue, *bearer.entity_id(), (Stat::Hp, change)).fire();
        }
        // Ending a status here would be before its bearer acts, so `on_turn_end` does it.
        false
    }

    fn delete_status(
        &self,
        _: &BattleState<Duel>,
        bearer: &dyn Character<Duel>,
        status: &AppliedStatus<Duel>,
        queue: &mut Option<EventQueue<Duel>>,
        _: &mut Entropy<Duel>,
        _: &mut WriteMetrics<Duel>,
    ) {
        if let StatusEffect::Modifier(stat, bonus) = status.effect() {
            AlterStatistics::trigger(queue, *bearer.entity_id(), (stat, -bonus)).fire();
        }
    }
}

fn roll_damage(
    entropy: &mut Entropy<Duel>,
    skill: &Skill,
    user: &dyn Character<Duel>,
    target: &dyn Character<Duel>,
) -> i32 {
    let mut damage =
        (value(user, Stat::Attack) + skill.power - value(target, Stat::Defense)).max(1);
    let crit_chance = skill.crit_chance + value(user, Stat::Crit);
    if crit_chance > 0 && roll_under(entropy, crit_chance) {
        damage = rounded_percent(damage, skill.crit_multiplier);
    }
    roll_variance(entropy, damage, skill.variance).max(1)
}

fn roll_healing(entropy: &mut Entropy<Duel>, skill: &Skill, user: &dyn Character<Duel>) -> i32 {
    let healing = (value(user, Stat::MagicAttack) + skill.power).max(1);
    roll_variance(entropy, healing, skill.variance)
}

fn roll_variance(entropy: &mut Entropy<Duel>, amount: i32, variance: i32) -> i32 {
    if variance == 0 {
        return amount;
    }
    rounded_percent(amount, entropy.generate(100 - variance, 100 + variance + 1))
}

fn roll_under(entropy: &mut Entropy<Duel>, chance: i32) -> bool {
    entropy.generate(0, 100) < chance
}

fn rounded_percent(amount: i32, percent: i32) -> i32 {
    (amount * percent + 50) / 100
}
