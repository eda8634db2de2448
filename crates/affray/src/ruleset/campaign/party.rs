//! The `[party]` table, checked.

use std::collections::BTreeSet;

use super::progress::Curve;
use super::rewards::{self, Good};
use crate::limits;
use crate::pack::{self, At, Pack, XpShare};
use crate::ruleset::actor::member::{self, Member};
use crate::ruleset::actor::skillbook::own_skill_ids;
use crate::ruleset::check::Checker;
use crate::ruleset::{CurveId, Rules};

const USUAL_BENCH: i64 = 20;

#[derive(Clone, Copy, Default)]
pub(crate) struct Caps {
    pub active: usize,
    pub roster: usize,
}

#[derive(Default)]
pub(crate) struct Party {
    pub caps: Caps,
    pub max_bench: usize,
    pub max_skills: Option<usize>,
    /// With whether each is active.
    pub members: Box<[(Member, bool)]>,
    pub goods: Box<[(Good, i64)]>,
    pub curve: Option<CurveId>,
    pub built_in_curve: Curve,
    pub xp: XpShare,
    pub bench_xp: i64,
}

pub(crate) fn caps(active: i64, roster: i64, at: At, checker: &mut Checker) -> Caps {
    let active = checker.within(at.key("max_active"), active, 1..=limits::ACTORS as i32 - 1);
    let roster = checker.within(at.key("max_roster"), roster, active..=limits::ROSTER as i32);
    Caps {
        active: active as usize,
        roster: roster as usize,
    }
}

/// Checks one who is to be in a party, where everyone has an id of their own.
pub(crate) fn member(
    written: &pack::Member,
    at: At,
    pack: &Pack,
    rules: &Rules,
    checker: &mut Checker,
) -> Option<Member> {
    let only_in_battle = [
        ("count", written.count.is_some_and(|count| count != 1)),
        ("at", written.at.is_some()),
        ("guest", written.guest.is_some()),
    ];
    checker.all_need(at, &only_in_battle, false, "an encounter's members");
    // Written down, so that patching the actor's own level does not change this one's.
    let usual = written
        .actor
        .as_ref()
        .and_then(|id| pack.actors.get(id)?.level);
    member::compile(
        &written.clone().level(written.level.or(usual).unwrap_or(1)),
        at,
        pack,
        rules,
        checker,
    )
}

/// As [`member`], for one who is joining. Of more skills than `max_skills`, it keeps the latest.
pub(crate) fn recruit(
    written: &pack::Member,
    max_skills: Option<usize>,
    at: At,
    pack: &Pack,
    rules: &Rules,
    checker: &mut Checker,
) -> Option<Member> {
    let whole = member(written, at, pack, rules, checker)?;
    // Its level is written down, so it has keys of its own.
    let keys = &whole.blueprint.customised.as_ref()?.keys;
    let known = own_skill_ids(keys);
    let excess = &known[..known.len().saturating_sub(max_skills.unwrap_or(usize::MAX))];
    if excess.is_empty() || checker.errors() > 0 {
        return Some(whole);
    }
    let mut written = written.clone();
    written.forgets.clone_from(&keys.forgets);
    written.pp.retain(|skill, _| !excess.contains(&skill));
    member(
        &written.forgets(excess.iter().copied()),
        at,
        pack,
        rules,
        checker,
    )
}

fn goods(
    written: &pack::Goods,
    at: At,
    rules: &Rules,
    checker: &mut Checker,
) -> Box<[(Good, i64)]> {
    let goods = rewards::goods(written, at, rules, checker);
    for (good, amount) in &goods {
        let most = good.most(rules);
        if *amount > most {
            checker.error(at.key("currencies").key(&good.id), || {
                format!("{amount} is above this currency's `max` of {most}")
            });
        }
    }
    goods
}

pub(crate) fn compile(
    written: &pack::Party,
    at: At,
    pack: &Pack,
    rules: &Rules,
    checker: &mut Checker,
) -> Party {
    let size = written.members.len() + written.reserves.len();
    let max_active = written
        .max_active
        .unwrap_or(written.members.len().max(1) as i64);
    let caps = caps(
        max_active,
        written
            .max_roster
            .unwrap_or(max_active.clamp(1, limits::ACTORS as i64).max(size as i64)),
        at,
        checker,
    );
    for (key, count, cap, name) in [
        ("members", written.members.len(), caps.active, "max_active"),
        ("reserves", size, caps.roster, "max_roster"),
    ] {
        if count > cap {
            checker.error(at.key(key), || {
                format!("this makes {count}, and `{name}` is {cap}")
            });
            break;
        }
    }
    let max_skills = written
        .max_skills
        .map(|most| checker.within(at.key("max_skills"), most, 1..=limits::LIST as i32) as usize);
    let (mut members, mut ids) = (Vec::new(), BTreeSet::new());
    for (key, listed) in [
        ("members", &written.members),
        ("reserves", &written.reserves),
    ] {
        let at = at.key(key);
        for (index, own) in checker.list(at, listed.iter().enumerate()) {
            let Some(member) = recruit(own, max_skills, at.index(index), pack, rules, checker)
            else {
                continue;
            };
            if !ids.insert(member.stem.clone()) {
                checker.error(at.index(index), || {
                    format!(
                        "two members are called `{}`; give one of them another `id`",
                        member.stem
                    )
                });
            }
            members.push((member, key == "members"));
        }
    }
    let max_bench = written.max_bench.unwrap_or(USUAL_BENCH);
    Party {
        caps,
        max_skills,
        max_bench: checker.within(at.key("max_bench"), max_bench, 0..=limits::ACTORS as i32)
            as usize,
        members: members.into(),
        goods: written
            .goods
            .as_ref()
            .map(|own| goods(own, at.key("goods"), rules, checker))
            .unwrap_or_default(),
        curve: written
            .curve
            .as_ref()
            .and_then(|id| checker.find(at.key("curve"), "curve", id, &rules.curves)),
        built_in_curve: Curve::default(),
        xp: written.xp.unwrap_or_default(),
        bench_xp: checker
            .percent(at.key("bench_xp"), written.bench_xp)
            .unwrap_or(0)
            .into(),
    }
}
