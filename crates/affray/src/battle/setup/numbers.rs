//! The numbers that a holder keeps, by names that outlast a patch to the pack.

use crate::battle::BattleDefinition;
use crate::battle::engine::Engine;
use crate::battle::state::holder::Span;
use crate::battle::state::{Holder, Number, Site, Via};
use crate::battle::view::View;
use crate::gather::Gather;
use crate::limits;
use crate::pack::Map;
use crate::ruleset::Bearer;
use crate::save::stored;

stored! {
    struct SavedNumbers {
        /// By what a trigger is written on and its place there, as in `#0` and `sword#1`, and then `/round` or `/turn`.
        times_fired: Map<u32>,
        /// Each with its maximum. An actor's own are among its vitals.
        resources: Map<[i32; 2]>,
        carries: Map<i32>,
    }
}

impl BattleDefinition {
    /// Each count that the triggers at a site may keep. An actor has those of the skills that it knows too.
    fn counts_at(&self, site: Site) -> Vec<(String, Site, Span, u32)> {
        let (rules, mut sites) = (self.rules(), vec![site]);
        if let Site {
            holder: holder @ Holder::Actor(_),
            via: Via::Itself,
        } = site
        {
            sites.extend(rules.skills_with_triggers.iter().map(|&skill| Site {
                holder,
                via: Via::Skill(skill),
            }));
        }
        let (mut seen, mut counts) = (Map::<usize>::new(), Vec::new());
        for site in sites {
            for (position, trigger) in (0..).zip(
                self.traits_at(site)
                    .iter()
                    .flat_map(|traits| &traits.triggers),
            ) {
                let bearer = match trigger.bearer {
                    Bearer::Equipment(piece) => {
                        rules.equipment.id(piece).unwrap_or_default().to_owned()
                    }
                    Bearer::Ability(ability) => format!(
                        "ability:{}",
                        rules.abilities.id(ability).unwrap_or_default()
                    ),
                    Bearer::Skill(skill) => format!(
                        "{}:{}",
                        if rules.item_of(skill).is_some() {
                            "item"
                        } else {
                            "skill"
                        },
                        rules.skill_id(skill).unwrap_or_default()
                    ),
                    Bearer::Rules => "rules:".into(),
                    Bearer::Actor | Bearer::Status(_) | Bearer::Team | Bearer::Field => {
                        String::new()
                    }
                };
                let place = seen
                    .entry(bearer.clone())
                    .and_modify(|place| *place += 1)
                    .or_default();
                let spans = Span::ALL
                    .into_iter()
                    .zip(["", "/round", "/turn"])
                    .filter(|_| trigger.is_limited);
                counts.extend(spans.map(|(span, ending)| {
                    (format!("{bearer}#{place}{ending}"), site, span, position)
                }));
            }
        }
        counts
    }
}

impl View<'_> {
    pub(crate) fn saved_numbers(self, site: Site) -> SavedNumbers {
        if self.state.numbers.is_empty() {
            return SavedNumbers::default();
        }
        let counts = self.definition.counts_at(site).into_iter();
        let counts = counts
            .map(|(key, site, span, position)| (key, self.state.times_fired(site, span, position)));
        let pools = self
            .pools_at(site)
            .filter(|at| at.fighter().is_none())
            .map(|at| (at.resource, self.pool(at)));
        let pools =
            pools.filter(|(written, pool)| (pool.amount, pool.max) != (written.start, written.max));
        let mut saved = SavedNumbers {
            times_fired: counts.filter(|count| count.1 > 0).gather(),
            resources: pools
                .map(|(written, pool)| (written.name.to_string(), [pool.amount, pool.max]))
                .gather(),
            carries: Map::new(),
        };
        if let Site {
            holder: Holder::Actor(actor),
            via: Via::Itself,
        } = site
        {
            let changed = self
                .carried(actor)
                .filter(|own| self.state.numbers.get(site, Number::Carried(own.0)) != 0);
            saved.carries.extend(changed.filter_map(|(_, item, count)| {
                Some((self.definition.rules().items.id(item)?.into(), count))
            }));
        }
        saved
    }
}

impl Engine<'_> {
    /// As far as today's pack allows.
    pub(crate) fn set_numbers(&mut self, site: Site, saved: &SavedNumbers) {
        if !saved.times_fired.is_empty() {
            for (key, site, span, position) in self.definition.counts_at(site) {
                let times = saved.times_fired.get(&key).copied().unwrap_or(0);
                self.state
                    .set_times_fired(site, span, position, times.min(limits::TURNS));
            }
        }
        let numbers = &mut self.state.numbers;
        for (position, written) in (0..).zip(
            self.definition
                .traits_at(site)
                .iter()
                .flat_map(|traits| &traits.resources),
        ) {
            if let Some(&[amount, max]) = saved.resources.get(&*written.name) {
                let max = if written.max_formula.is_some() {
                    max.clamp(0, limits::STAT)
                } else {
                    written.max
                };
                numbers.set(site, Number::Max(position), (max - written.max).into());
                numbers.set(
                    site,
                    Number::Amount(position),
                    (amount.clamp(0, max) - written.start).into(),
                );
            }
        }
        if let Site {
            holder: Holder::Actor(actor),
            via: Via::Itself,
        } = site
        {
            for (position, &(item, count)) in (0..).zip(&self.definition[actor].blueprint.carries) {
                if let Some(&left) = self
                    .definition
                    .rules()
                    .items
                    .id(item)
                    .and_then(|id| saved.carries.get(id))
                {
                    numbers.set(
                        site,
                        Number::Carried(position),
                        (left.clamp(0, count) - count).into(),
                    );
                }
            }
        }
    }
}
