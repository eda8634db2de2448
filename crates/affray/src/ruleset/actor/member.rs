//! An actor as it enters a battle, checked: a blueprint and what differs this time.

use std::sync::Arc;

use super::{Blueprint, Customised};
use crate::limits;
use crate::pack::syntax::table::{Shares, Table};
use crate::pack::{self, At, Map, Pack};
use crate::ruleset::check::Checker;
use crate::ruleset::space::geometry::Spot;
use crate::ruleset::{Rules, Ruleset, SpeciesId, actor};

/// One entry of a team's list, which may stand for several actors.
#[derive(Clone)]
pub(crate) struct Member {
    /// The id before any `#` and number.
    pub stem: String,
    pub blueprint: Arc<Blueprint>,
    pub count: usize,
    pub hp: Option<i32>,
    pub at: Option<Spot>,
    pub facing: Option<pack::Facing>,
    /// By slot.
    pub pp: Box<[(usize, u32)]>,
    pub kind: MemberKind,
}

/// How a member stands to a campaign's party.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum MemberKind {
    Listed,
    /// It stays when the party takes over its team.
    Guest,
    /// It is never numbered, and makes way if its tile is taken.
    Party,
    /// It is always numbered, since one of the party has its id.
    Namesake,
}

impl Member {
    pub fn new(stem: &str, blueprint: &Arc<Blueprint>) -> Self {
        Self {
            stem: stem.to_owned(),
            blueprint: Arc::clone(blueprint),
            count: 1,
            hp: None,
            at: None,
            facing: None,
            pp: Box::default(),
            kind: MemberKind::Listed,
        }
    }

    /// One of the pack's actors, just as it is written.
    pub fn plain(species: SpeciesId, ruleset: &Ruleset) -> Self {
        let (rules, pack) = (ruleset.rules(), ruleset.pack());
        Self::new(
            rules.actors.id(species).unwrap_or_default(),
            rules.blueprint(species, pack),
        )
    }

    /// What compiles to this again.
    pub fn written(&self, rules: &Rules) -> pack::Member {
        let skill = |slot: usize| {
            rules
                .skill_id(self.blueprint.skills[slot].skill.id)
                .unwrap_or_default()
        };
        let written = pack::Member {
            hp: self.hp.map(Into::into),
            at: self.at.map(Spot::to_point),
            facing: self.facing,
            ..self.blueprint.spec(rules)
        };
        written
            .id(&self.stem)
            .count(self.count as i64)
            .pp(self.pp.iter().map(|&(slot, pp)| (skill(slot), pp)))
    }
}

pub(crate) fn compile(
    written: &pack::Member,
    at: At,
    pack: &Pack,
    rules: &Rules,
    checker: &mut Checker,
) -> Option<Member> {
    let count = written.count.unwrap_or(1);
    let count = checker.within(at.key("count"), count, 1..=limits::ACTORS as i32) as usize;
    if let Some(id) = &written.id {
        checker.id(at.key("id"), id);
    }
    let stem = checker.required(at.key("actor"), written.stem())?;
    let blueprint = blueprint(written, at, pack, rules, checker)?;
    let at_pp = at.key("pp");
    let pp = written.pp.iter().filter_map(|(id, &pp)| {
        let at = at_pp.key(id);
        let skill = checker.find(at, "skill", id, &rules.skills)?;
        let max_pp = rules.skills[skill].max_pp as i32;
        let Some(slot) = blueprint.slot_of(skill).filter(|_| max_pp > 0) else {
            checker.error(at, || {
                format!("`{stem}` has no skill `{id}` with a `max_pp`")
            });
            return None;
        };
        Some((slot, checker.within(at, pp, 0..=max_pp) as u32))
    });
    Some(Member {
        stem: stem.into(),
        count,
        pp: pp.collect(),
        kind: if written.guest == Some(true) {
            MemberKind::Guest
        } else {
            MemberKind::Listed
        },
        at: written.at.map(|point| checker.spot(at.key("at"), point)),
        facing: written.facing,
        hp: (written.hp).map(|hp| checker.within(at.key("hp"), hp, 0..=blueprint.max_hp(rules))),
        blueprint,
    })
}

fn blueprint(
    written: &pack::Member,
    at: At,
    pack: &Pack,
    rules: &Rules,
    checker: &mut Checker,
) -> Option<Arc<Blueprint>> {
    let is_tame = written.tame == Some(true);
    let (species, mut base) = match &written.actor {
        None => (None, pack::Actor::new()),
        Some(id) => {
            let species = checker.find(at.key("actor"), "actor", id, &rules.actors)?;
            // The faults of the actor itself have been reported where it stands.
            rules.actors[species].is_sound.then_some(())?;
            if written.shares_nothing() && !is_tame {
                return Some(Arc::clone(rules.blueprint(species, pack)));
            }
            (Some(species), pack.actors[id].clone())
        }
    };
    if is_tame {
        base.ai = written.tame_ai.clone().or(base.tame_ai.take());
    }
    // Either takes the place of both, since an actor may have only one.
    if written.damage.is_some() || written.parts.is_some() {
        (base.damage, base.parts) = (None, None);
    }
    let mut customised = written.laid_over(base.clone());
    for (name, own) in &written.resources {
        let Some(usual) = base.resources.get(name) else {
            continue;
        };
        let mut resource = own.merged_over(usual);
        // A smaller pool cannot start as full as the actor's does.
        let whole = |number: &Option<pack::Number>| number.as_ref()?.as_whole();
        if own.start.is_none()
            && let Some((start, max)) = whole(&usual.start).zip(whole(&resource.max))
        {
            resource.start = Some(start.min(max).into());
        }
        customised.resources.insert(name.clone(), resource);
    }
    merge_within(&mut customised.ai, base.ai.as_ref());
    merge_within(&mut customised.monster, base.monster.as_ref());
    merge_within(&mut customised.movement, base.movement.as_ref());
    if is_tame {
        lose_instincts(&mut customised);
    }
    if checker.warns && species.is_some() {
        checker.only_under = Some((at.to_path().0.len(), serde_json::json!(written)));
    }
    let mut blueprint = actor::compile(species, &customised, at, pack, rules, checker);
    checker.only_under = None;
    let spec = pack::Member {
        id: None,
        count: None,
        hp: None,
        pp: Map::new(),
        at: None,
        facing: None,
        guest: None,
        ..written.clone()
    };
    blueprint.customised = Some(Box::new(Customised {
        spec,
        keys: customised,
    }));
    Some(Arc::new(blueprint))
}

/// A blueprint that is only to be looked at, from keys that were cut out of sound ones. No save can hold it.
pub(crate) fn of_keys(
    species: Option<SpeciesId>,
    keys: pack::Actor,
    ruleset: &Ruleset,
) -> Arc<Blueprint> {
    let mut blueprint = actor::compile_again(species, &keys, ruleset.pack(), ruleset.rules());
    let spec = pack::Member::new();
    blueprint.customised = Some(Box::new(Customised { spec, keys }));
    Arc::new(blueprint)
}

/// Has a member's table add to its actor's key by key, and not replace it whole.
fn merge_within<T: Table>(own: &mut Option<T>, usual: Option<&T>) {
    if let Some((own, usual)) = own.as_mut().zip(usual) {
        *own = own.merged_over(usual);
    }
}

/// Its spells become skills like any other, and it resists what it did.
fn lose_instincts(actor: &mut pack::Actor) {
    actor.capture_rate = None;
    let Some(monster) = actor.monster.take() else {
        return;
    };
    actor
        .learns
        .extend(monster.spells.into_iter().map(|spell| (spell, 1)));
    for (kind, multiplier) in monster.resistances {
        actor.resistances.entry(kind).or_insert(multiplier);
    }
}
