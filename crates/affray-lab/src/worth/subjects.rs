//! What is weighed: all that a party has, and all that is on sale.

use std::collections::BTreeMap;

use affray::ActorView;
use affray::internal::SharedSort;
use affray::pack::Pack;

use super::WorthKind;
use crate::playthrough::{Gain, gain};
use crate::scenario::Scenario;
use crate::scenario::lineup::Twist;
use crate::stats::counts::stem;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Subject {
    pub is_offer: bool,
    pub kind: WorthKind,
    pub id: String,
    pub wearer: Option<String>,
}

impl Subject {
    pub(super) fn twist(&self) -> Twist {
        let id = self.id.clone();
        match (&self.wearer, self.kind) {
            (Some(member), _) => Twist::Equipped {
                member: member.clone(),
                piece: id,
            },
            (None, WorthKind::Equipment) => Twist::Unequipped(id),
            _ if self.is_offer => Twist::Stocked(id),
            _ => Twist::Barred(id),
        }
    }
}

fn party_of(scenario: &Scenario) -> impl Iterator<Item = ActorView<'_>> {
    scenario.setups()[0].view().party().actors()
}

pub(super) fn held(scenario: &Scenario) -> Vec<Subject> {
    let skills = party_of(scenario)
        .flat_map(ActorView::skills)
        .map(|known| (WorthKind::Skill, known.skill.id));
    let pieces = party_of(scenario)
        .flat_map(ActorView::equipment)
        .map(|id| (WorthKind::Equipment, id.as_str()));
    let stock = scenario.setups()[0]
        .view()
        .party()
        .items()
        .filter(|&(_, count)| count > 0);
    let all = skills
        .chain(pieces)
        .chain(stock.map(|(item, _)| (WorthKind::Item, item.id)));
    let mut all = Vec::from_iter(all.map(|(kind, id)| Subject {
        is_offer: false,
        kind,
        id: id.into(),
        wearer: None,
    }));
    all.shared_sort();
    all.dedup();
    all
}

/// A piece goes to whoever gains most by it, who is found once for each party.
pub(super) fn offer(
    scenario: &Scenario,
    id: &str,
    wearers: &mut BTreeMap<(String, Vec<String>), Option<String>>,
) -> Option<Subject> {
    let pack: &Pack = scenario.ruleset().pack();
    let subject = |kind, wearer| Subject {
        is_offer: true,
        kind,
        id: id.into(),
        wearer,
    };
    let Some(piece) = pack.equipment.get(id) else {
        return Some(subject(WorthKind::Item, None));
    };
    let try_on = |before: ActorView| -> Option<(Gain, String)> {
        (piece.worn_by.as_ref())
            .is_none_or(|all| all.iter().any(|own| own == before.species()))
            .then_some(())?;
        let tried = subject(WorthKind::Equipment, Some(stem(before.id()).into()));
        let version = scenario
            .fought_by(&scenario.lineup().twisted(tried.twist()))
            .ok()?;
        let after = party_of(&version).find(|own| own.id() == before.id())?;
        Some((
            gain(
                pack,
                before.species(),
                [before.equipment(), after.equipment()],
                before.stats(),
                |stat| after.stat(stat),
            ),
            tried.wearer?,
        ))
    };
    let party = Vec::from_iter(party_of(scenario).map(|own| own.id().to_owned()));
    let best = || {
        party_of(scenario)
            .filter(|own| own.is_standing())
            .filter_map(try_on)
            .reduce(|best, next| if next.0 > best.0 { next } else { best })
    };
    let wearer = wearers
        .entry((id.into(), party))
        .or_insert_with(|| Some(best()?.1));
    Some(subject(WorthKind::Equipment, Some(wearer.clone()?)))
}
