//! Triggers, checked. What one does is mostly a skill: one of the pack's, or its own effects made into one.

use std::sync::Arc;

use super::conditions::{self, Conditions};
use super::rolls::{self, Roll};
use super::set::Call;
use super::special::{Edit, Special, usual_side};
use super::{Group, Skill, effect};
use crate::limits;
use crate::pack::syntax::table::Shares;
use crate::pack::tables::points::Point;
use crate::pack::{
    self, At, Audience, Doer, Has, Limit, Map, Occasion, Recipient, Side, TargetMode, TargetState,
    Timing, Watched, one_of,
};
use crate::ruleset::check::{ANY_STAT, Checker, SOME_TURNS};
use crate::ruleset::formula::{Formula, Quantity, Surroundings};
use crate::ruleset::recall::Recall;
use crate::ruleset::{AbilityId, EquipmentId, Rules, SkillId, StatusId, skill};

/// What a trigger is written on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Bearer {
    /// The actor itself.
    Actor,
    /// A status that it is under: its own, its team's or the field's.
    Status(StatusId),
    /// A piece of its equipment.
    Equipment(EquipmentId),
    /// One of its abilities.
    Ability(AbilityId),
    /// The skill that it is using.
    Skill(SkillId),
    /// Its team.
    Team,
    /// The encounter.
    Field,
    /// The pack's `rules`.
    Rules,
}

pub(crate) const UNLIMITED: u32 = u32::MAX;

pub(crate) struct Trigger {
    pub on: Occasion,
    pub timing: Timing,
    pub name: Option<Arc<str>>,
    pub bearer: Bearer,
    /// Whose moments it answers. With `is_of_source`, it is those of its status's source alone.
    pub of: Group,
    pub is_of_source: bool,
    pub within: Option<i32>,
    pub priority: i32,
    pub below: i32,
    pub rolls: Box<[Roll]>,
    pub when: Conditions,
    /// As much of that as can be asked with no more than its owner or, if it is shared, with nobody. Where this fails for all
    /// that are due, the moment is not put to any.
    pub precondition: Option<Formula>,
    /// Whether that reads a roll. Otherwise nothing is rolled unless it holds.
    pub rolls_first: bool,
    pub chance: Quantity,
    pub action: Action,
    /// Whom it aims at, where that is one party to its moment.
    pub to: Option<Recipient>,
    /// What picks one of several targets, by being highest.
    pub score: Option<Arc<Formula>>,
    /// In a battle, in a round and in a turn.
    pub limits: [u32; 3],
    pub is_limited: bool,
    pub consumes: bool,
    pub chains: bool,
    pub is_by_source: bool,
    /// Whether it asks about a status of the engine's own, which other triggers never hear of.
    pub names_built_in: bool,
    /// Whether it fires without a `triggered` event.
    pub is_quiet: bool,
    /// Whether its effects go to its owner or one party, and it can be told whether it fires without its context.
    is_direct: bool,
}

pub(crate) enum Action {
    Effects(Arc<Skill>),
    Skill {
        call: Call,
        pays: bool,
    },
    Edit(Edit),
    /// It only ends its status.
    Nothing,
    Guard,
    Cover,
    Shield,
}

impl Trigger {
    pub fn built_in(before: Occasion, priority: i32, action: Action) -> Self {
        Self {
            on: before,
            timing: Timing::Before,
            name: None,
            bearer: Bearer::Rules,
            of: Group::USER,
            is_of_source: false,
            within: None,
            priority,
            below: 0,
            rolls: Box::default(),
            when: Conditions::default(),
            precondition: None,
            rolls_first: false,
            chance: 100.into(),
            action,
            to: None,
            score: None,
            limits: [UNLIMITED; 3],
            is_limited: false,
            consumes: false,
            chains: false,
            is_by_source: false,
            names_built_in: false,
            is_quiet: true,
            is_direct: false,
        }
    }

    #[inline(always)]
    pub fn direct_effects(&self) -> Option<&Skill> {
        match &self.action {
            Action::Effects(skill) if self.is_direct => Some(skill),
            _ => None,
        }
    }

    /// Whether it sends its moment, or some of it, to someone else.
    pub fn redirects(&self) -> bool {
        let Action::Effects(skill) = &self.action else {
            return false;
        };
        skill
            .all_effects()
            .any(|effect| matches!(effect.special(), Some(Special::Redirect(_))))
    }

    /// What a skill's own trigger calls, which may be that very skill, is the business of [`Checker::called`].
    pub fn recall(&self, rules: &Rules) -> Recall {
        let skill = match &self.action {
            Action::Effects(skill) => Some(skill),
            Action::Skill { call, .. } if !matches!(self.bearer, Bearer::Skill(_)) => call
                .named()
                .and_then(|id| rules.skills.items.get(id.index())),
            _ => None,
        };
        self.when.recall() | skill.map(|skill| skill.recall(rules)).unwrap_or_default()
    }
}

impl Group {
    pub fn watched(watched: Watched) -> Self {
        match watched {
            Watched::User => Group::USER,
            Watched::Ally => Group::TEAMMATES,
            Watched::Team => Group::ALLIES,
            Watched::Enemy => Group::ENEMIES,
            Watched::Other => Group::OTHERS,
            Watched::Anyone | Watched::Source => Group::EVERYONE,
        }
    }
}

pub(crate) fn compile_all(
    written: &[pack::Trigger],
    bearer: Bearer,
    at: At,
    rules: &Rules,
    checker: &mut Checker,
) -> Vec<Arc<Trigger>> {
    let listed = checker.list(at, written.iter().enumerate());
    let compile = |(index, own)| {
        let at = at.index(index);
        let moment = moment(own, at, checker);
        // Without one, any name is let pass, so that only the first fault is told of.
        let (on, timing) = moment.unwrap_or((Occasion::DamageTaken, Timing::Before));
        let has = on.point().facts();
        let surroundings = Surroundings {
            skill: None,
            occasion: Some(on),
            facts: if timing == Timing::Before {
                has
            } else {
                has.without(Has::BEFORE)
            },
            is_question: has.any(Has::QUESTION),
            ..checker.surroundings.clone()
        };
        // What it reads of a skill's rolls, that skill has rolled already.
        let rolls_read = std::mem::take(&mut checker.rolls_read);
        let trigger = checker.in_place(surroundings, |checker| {
            compile(own, (on, timing), bearer, at, rules, checker)
        });
        checker.rolls_read = rolls_read;
        moment.and(trigger).map(Arc::new)
    };
    listed.filter_map(compile).collect()
}

fn moment(written: &pack::Trigger, at: At, checker: &mut Checker) -> Option<(Occasion, Timing)> {
    let (key, on, timing, needs) = match (written.on, written.before) {
        (Some(_), Some(_)) => {
            checker.error(at.key("before"), || {
                "give `on` or `before`, not both".into()
            });
            return None;
        }
        (None, Some(before)) => ("before", before, Timing::Before, Has::BEFORE),
        (on, None) => (
            "on",
            checker.required(at.key("on"), on)?,
            Timing::After,
            Has::AFTER,
        ),
    };
    if on.point().has(needs) {
        return Some((on, timing));
    }
    checker.error(at.key(key), || {
        let hint = match (on, timing) {
            (_, Timing::After) => "; did you mean `before`?".into(),
            (Occasion::HitDealt, _) => "; did you mean `damage_dealt`?".into(),
            (Occasion::HitTaken, _) => "; did you mean `damage_taken`?".into(),
            _ => {
                let known = Occasion::ALL
                    .iter()
                    .filter(|known| known.point().has(needs));
                one_of("", known.map(|known| known.name()))
            }
        };
        format!("no trigger fires {key} `{}`{hint}", on.name())
    });
    None
}

fn compile(
    written: &pack::Trigger,
    (on, timing): (Occasion, Timing),
    bearer: Bearer,
    at: At,
    rules: &Rules,
    checker: &mut Checker,
) -> Option<Trigger> {
    let (is_threshold, is_on_status) =
        (on == Occasion::HpBelow, matches!(bearer, Bearer::Status(_)));
    let (point, watched) = (on.point(), written.of.unwrap_or_default());
    if is_threshold {
        checker.required(at.key("below"), written.below);
    }
    let has_no_moment = written.on.or(written.before).is_none();
    checker.needs(
        at.key("below"),
        written.below.is_some(),
        is_threshold || has_no_moment,
        "`on = \"hp_below\"`",
    );
    let only_on_statuses = [
        ("consumes", written.consumes.is_some()),
        ("on", on == Occasion::Expired),
        ("by", written.by == Some(Doer::Source)),
        ("of", watched == Watched::Source),
    ];
    checker.all_need(at, &only_on_statuses, is_on_status, "a status's trigger");
    let is_of_one = !point.has(Has::EVERYONE) && point != Point::Expired;
    checker.needs(
        at.key("of"),
        watched != Watched::User,
        is_of_one,
        "a point that happens to one actor",
    );
    checker.needs(
        at.key("within"),
        written.within.is_some(),
        watched != Watched::User,
        "an `of` that names others",
    );
    let usual_limit = if is_threshold && !is_on_status {
        Limit::Count(1)
    } else {
        Limit::Unlimited
    };
    let limit = match written.limit.unwrap_or(usual_limit) {
        Limit::Unlimited => UNLIMITED,
        count => checker.limit(at.key("limit"), Some(count), limits::TURNS as usize) as u32,
    };
    let [per_round, per_turn] = [
        ("per_round", written.per_round),
        ("per_turn", written.per_turn),
    ]
    .map(|(key, most)| {
        most.map_or(UNLIMITED, |most| {
            checker.within(at.key(key), most, SOME_TURNS) as u32
        })
    });
    let own_rolls = rolls::compile([&written.rolls, &Map::new()], at, rules, checker);
    checker.rolls_read.clear();
    checker.names_built_in = false;
    let (when, test) =
        conditions::compile_with_formula(written.when.as_ref(), at.key("when"), rules, checker);
    let (rolls_first, names_built_in) = (!checker.rolls_read.is_empty(), checker.names_built_in);
    let chance = checker.chance(written.chance.as_ref(), at.key("chance"), rules);
    let below = checker.percent(at.key("below"), written.below).unwrap_or(0);
    let score = checker.score([&written.highest, &written.lowest], at, rules);
    let (action, to) = action(
        written,
        on,
        matches!(bearer, Bearer::Skill(_)),
        at,
        rules,
        checker,
    )?;
    if point.has(Has::QUESTION) {
        check_question(written, &action, on, at, checker);
    }
    let aim = match &action {
        Action::Effects(skill) => Some(skill.aim),
        Action::Skill { call, .. } => call
            .named()
            .and_then(|id| Some(rules.skills.items.get(id.index())?.aim)),
        _ => None,
    };
    if (on, timing, watched) == (Occasion::Downed, Timing::After, Watched::User)
        && aim.is_some_and(|aim| aim.mode == TargetMode::User && aim.state == TargetState::Standing)
    {
        checker.warn(at.key("on"), || {
            "its owner is down by then, so this never fires; only `revive` and `summon` work for the downed, and `to` aims at others".into()
        });
    }
    let limits = [limit, per_round, per_turn];
    let is_plain_rule = written.name.is_none()
        && matches!(
            bearer,
            Bearer::Actor | Bearer::Skill(_) | Bearer::Team | Bearer::Field | Bearer::Rules
        );
    let has_one_target = matches!(&action, Action::Effects(skill) if matches!(skill.aim.mode, TargetMode::User | TargetMode::Single));
    let is_direct = has_one_target
        && written.rolls.is_empty()
        && chance.is_fixed()
        && score.is_none()
        && !when.reads_context()
        && (when.of_target.is_none() || point.has(Has::OTHER));
    let is_shared = matches!(bearer, Bearer::Team | Bearer::Field | Bearer::Rules);
    let is_quick = |own: &Formula| {
        !(own.reads_context() || own.reads_target()) && (!is_shared || own.is_impersonal())
    };
    // A direct one that answers alone asks its whole condition as cheaply.
    let test = test
        .filter(|_| written.by != Some(Doer::Source) && (!is_direct || point.has(Has::EVERYONE)));
    Some(Trigger {
        precondition: test.and_then(|test| test.leading(&is_quick)),
        is_direct,
        is_quiet: written.silent.unwrap_or(false)
            || matches!(action, Action::Edit(Edit::Change(_))) && is_plain_rule
            || matches!(action, Action::Nothing) && written.name.is_none(),
        on,
        timing,
        name: written.name.as_deref().map(Arc::from),
        bearer,
        of: Group::watched(watched),
        is_of_source: watched == Watched::Source,
        within: written
            .within
            .map(|distance| checker.distance(at.key("within"), distance)),
        priority: checker.number(at.key("priority"), written.priority, ANY_STAT),
        below,
        rolls: rolls::to_roll(&own_rolls, &[], None, rules)
            .into_iter()
            .next()?,
        when,
        rolls_first,
        chance,
        action,
        to,
        score,
        limits,
        is_limited: limits != [UNLIMITED; 3],
        consumes: written.consumes.unwrap_or_default(),
        chains: written.chains.unwrap_or_default(),
        is_by_source: written.by == Some(Doer::Source),
        names_built_in,
    })
}

/// A menu may be asked any number of times, so its answers draw no dice and leave no trace.
fn check_question(
    written: &pack::Trigger,
    action: &Action,
    on: Occasion,
    at: At,
    checker: &mut Checker,
) {
    let traces = [
        ("effect", !matches!(action, Action::Edit(_))),
        ("chance", written.chance.is_some()),
        ("rolls", !written.rolls.is_empty()),
        ("limit", written.limit.is_some()),
        ("per_round", written.per_round.is_some()),
        ("per_turn", written.per_turn.is_some()),
        ("consumes", written.consumes.is_some()),
        ("priority", written.priority.is_some()),
    ];
    for (key, _) in traces.into_iter().filter(|trace| trace.1) {
        let only = if on.point().has(Has::CHANGE) {
            "change"
        } else {
            "cancel"
        };
        checker.error(at.key(key), || {
            format!("`{}` is asked of a menu, so its trigger has no more than `of`, `within`, `when` and one `{only}`", on.name())
        });
    }
}

fn action(
    written: &pack::Trigger,
    on: Occasion,
    is_on_skill: bool,
    at: At,
    rules: &Rules,
    checker: &mut Checker,
) -> Option<(Action, Option<Recipient>)> {
    let shared = written.laid_over(pack::Effect::new());
    let party = |to| match to {
        Audience::Other => Some(Recipient::Other),
        Audience::Subject => Some(Recipient::Subject),
        Audience::Source => Some(Recipient::Source),
        Audience::Bearer => Some(Recipient::Bearer),
        _ => None,
    };
    let named_party = written.to.and_then(party);
    named_party
        .into_iter()
        .for_each(|to| checker.recipient(to, at.key("to")));
    let calls_in_effect = matches!(
        shared.effect,
        Some(
            pack::EffectKind::UseSkill
                | pack::EffectKind::Force
                | pack::EffectKind::Cooldown
                | pack::EffectKind::RestorePp
        )
    );
    let uses_skill = written.skill.as_ref().filter(|_| !calls_in_effect);
    checker.needs(
        at.key("pays"),
        written.pays.is_some(),
        uses_skill.is_some(),
        "`skill`",
    );
    if let Some(name) = uses_skill {
        let has_more = shared != pack::Effect::new().skill(name) || !written.effects.is_empty();
        if has_more || written.to.is_some() && named_party.is_none() {
            checker.error(at.key("skill"), || {
                "give `skill`, or effects and `to`, not both".into()
            });
        }
        let call = Call::compile(name, at.key("skill"), rules, checker)?;
        checker.called.extend(call.named().filter(|_| is_on_skill));
        return Some((
            Action::Skill {
                call,
                pays: written.pays.unwrap_or_default(),
            },
            named_party,
        ));
    }
    if written.consumes == Some(true) && shared == pack::Effect::new() && written.effects.is_empty()
    {
        return Some((Action::Nothing, None));
    }
    let first = effect::leading(&shared, &written.effects);
    let is_against_subject = match written.by {
        Some(Doer::Source) => written.of != Some(Watched::Source),
        _ => written.of == Some(Watched::Enemy),
    };
    let usual = match first.as_ref().map_or(Side::Ally, usual_side) {
        Side::Enemy if is_against_subject => Audience::Subject,
        Side::Enemy if on.point().has(Has::OTHER) => Audience::Other,
        Side::Enemy => Audience::Enemies,
        _ => Audience::User,
    };
    let to = written.to.unwrap_or(usual);
    let (target, side) = match to {
        Audience::User => (TargetMode::User, Side::Ally),
        Audience::Other | Audience::Subject | Audience::Source | Audience::Bearer => {
            (TargetMode::Single, Side::Any)
        }
        Audience::Allies => (TargetMode::AllAllies, Side::Ally),
        Audience::Enemies => (TargetMode::AllEnemies, Side::Enemy),
        Audience::AllOthers => (TargetMode::AllOthers, Side::Any),
        Audience::Everyone => (TargetMode::Everyone, Side::Any),
    };
    let has_score = written.highest.is_some() || written.lowest.is_some();
    let is_of_several = !matches!(target, TargetMode::User | TargetMode::Single);
    checker.needs(
        at.key("to"),
        has_score,
        is_of_several,
        "a `to` that names several, since it has `highest` or `lowest`",
    );
    let keys = pack::Skill::new()
        .target(target)
        .side(side)
        .always_hit(true)
        .needs_sight(false);
    let mut effects = written.effects.clone();
    let side_of = |own: &pack::Effect| usual_side(&own.laid_over(shared.clone()));
    for (index, own) in effects
        .iter_mut()
        .enumerate()
        .filter(|(_, own)| own.to.is_none())
    {
        let is_edit = matches!(
            own.effect,
            Some(pack::EffectKind::Change | pack::EffectKind::Cancel)
        );
        // Those that help by default are told of where they are compiled, and a cleanse suits either side.
        let is_told = side_of(own) == Side::Ally
            && matches!(
                own.effect,
                Some(
                    pack::EffectKind::Resource
                        | pack::EffectKind::Shield
                        | pack::EffectKind::Guard
                        | pack::EffectKind::Cleanse
                )
            );
        if written.to.is_none()
            && !is_edit
            && !is_told
            && first
                .as_ref()
                .is_some_and(|first| usual_side(first) != side_of(own))
        {
            checker.warn(at.key("effects").index(index), || "this goes to whoever the first effect does; say who is meant with `to`, on it or on the trigger".into());
        }
    }
    // Before a point each effect may hang on the last, so none is put off until after the targets.
    let only = party(to)
        .or((to == Audience::User).then_some(Recipient::User))
        .filter(|_| written.before.is_some());
    for own in effects
        .iter_mut()
        .filter(|own| only.is_some() && matches!(own.to, None | Some(Recipient::Target)))
    {
        own.to = only;
    }
    let keys = keys.effects(effects);
    let skill = skill::compile_parts(SkillId::NAMELESS, &keys, &shared, at, rules, checker);
    Some(match (&*skill.effects, &*skill.own_effects) {
        ([], [only])
            if only.pacing.is_none()
                && only.applies.is_empty()
                && let Some(Special::Edit(edit)) = only.special() =>
        {
            (Action::Edit(edit.clone()), None)
        }
        _ => (Action::Effects(skill.into()), party(to)),
    })
}
