//! A campaign's events told in sentences.

use super::{Campaign, CampaignError, CampaignEvent, PartyEvent};
use crate::narration::{Line, Sentence, Span, tell_refusal};
use crate::pack::GoodKind;

impl Campaign {
    /// Spares it putting its battles' events into sentences, for a game that never calls [`tell`](Self::tell).
    /// A save does not hold this.
    #[must_use]
    pub fn without_narration(self) -> Self {
        Self {
            is_narrated: false,
            ..self
        }
    }

    /// Undoes [`without_narration`](Self::without_narration).
    #[doc(hidden)]
    #[must_use]
    pub fn with_narration(self) -> Self {
        Self {
            is_narrated: true,
            ..self
        }
    }

    /// A refusal for a player to read; see [`View::tell_refusal`](crate::View::tell_refusal).
    pub fn tell_refusal(&self, refusal: &CampaignError) -> String {
        let name = |id: &str| {
            let fighting = self.battle().and_then(|battle| battle.actor(id));
            fighting
                .map(|actor| actor.name())
                .or_else(|| Some(self.member(id)?.name()))
        };
        tell_refusal(refusal.code(), refusal.fields(), &self.ruleset, &name)
            .unwrap_or_else(|| refusal.to_string())
    }

    /// An event of the latest command as a sentence. `None` for one that is not worth a line, and for a battle's
    /// after [`without_narration`](Self::without_narration).
    ///
    /// ```
    /// # let rules = affray::Ruleset::load("examples/cellar.toml")?;
    /// use affray::campaign::{Campaign, PartyCommand};
    ///
    /// let mut campaign = Campaign::new(&rules, 7);
    /// campaign.apply(PartyCommand::add_member("dog", true))?;
    /// let events = campaign.apply(PartyCommand::start_battle("cellar"))?;
    /// let lines = Vec::from_iter(events.iter().filter_map(|event| campaign.tell(event)));
    /// assert!(lines.iter().any(|line| line.to_string() == "Round 1"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn tell(&self, event: &CampaignEvent) -> Option<Line> {
        match event {
            CampaignEvent::Battle(event) => event.line.clone(),
            CampaignEvent::Party(event) => Line::new(1, self.tell_party(event)?),
        }
    }

    fn tell_party(&self, event: &PartyEvent) -> Option<Vec<Span>> {
        use PartyEvent::*;
        let (pack, mut sentence) = (self.ruleset.pack(), Sentence::new(self.ruleset.pack()));
        let or_id =
            |name: Option<&Option<String>>, id: &str| name.cloned().flatten().unwrap_or(id.into());
        let species_name = |id: &str| or_id(pack.actors.get(id).map(|actor| &actor.name), id);
        let good_name = |kind, id: &str| match kind {
            GoodKind::Currency => or_id(pack.currencies.get(id).map(|good| &good.name), id),
            GoodKind::Item => or_id(pack.items.get(id).map(|good| &good.name), id),
            GoodKind::Equipment => or_id(pack.equipment.get(id).map(|good| &good.name), id),
        };
        let (key, actor, sentence) = match event {
            MemberAdded { actor, species, .. } => (
                "member_added",
                Some(actor),
                sentence.with("species", species_name(species)),
            ),
            MemberRemoved { actor } => ("member_removed", Some(actor), &mut sentence),
            // In a battle, the swap has said it.
            ActiveChanged { .. } if self.fight.is_some() => return None,
            ActiveChanged { actor, active } => (
                if *active {
                    "member_fielded"
                } else {
                    "member_benched"
                },
                Some(actor),
                &mut sentence,
            ),
            Rested { actor } => (
                if actor.is_some() {
                    "rested"
                } else {
                    "party_rested"
                },
                actor.as_ref(),
                &mut sentence,
            ),
            GoodsChanged {
                kind,
                id,
                delta,
                amount,
            } => {
                sentence
                    .set("good", [Span::strong(&good_name(*kind, id))])
                    .with("amount", delta.abs());
                (
                    if *delta > 0 {
                        "goods_gained"
                    } else {
                        "goods_spent"
                    },
                    None,
                    sentence.with("now", amount),
                )
            }
            XpGained { actor, amount } => {
                ("xp_gained", Some(actor), sentence.with("amount", amount))
            }
            LevelGained { actor, level } => {
                ("level_gained", Some(actor), sentence.with("level", level))
            }
            SkillLearned { actor, skill }
            | SkillOffered { actor, skill }
            | SkillForgotten { actor, skill }
            | SkillDeclined { actor, skill } => {
                let name = or_id(pack.skills.get(skill).map(|skill| &skill.name), skill);
                (
                    event.name(),
                    Some(actor),
                    sentence.set("skill", [Span::strong(&name)]),
                )
            }
            StatChanged {
                actor,
                stat,
                delta,
                value,
            } => (
                if *delta > 0 {
                    "stat_raised"
                } else {
                    "stat_lowered"
                },
                Some(actor),
                (sentence
                    .with("stat", self.ruleset.stat_name(stat))
                    .with("amount", delta.abs()))
                .with("now", value),
            ),
            Evolved { actor, from, into } => (
                "evolved",
                Some(actor),
                sentence
                    .with("from", species_name(from))
                    .with("into", species_name(into)),
            ),
            Equipped { actor, equipment } | Unequipped { actor, equipment } => (
                event.name(),
                Some(actor),
                sentence.set(
                    "equipment",
                    [Span::strong(&good_name(GoodKind::Equipment, equipment))],
                ),
            ),
            SpeciesMet { species } | SpeciesCaptured { species } => (
                event.name(),
                None,
                sentence.with("species", species_name(species)),
            ),
            PartyConfigured { .. }
            | Renamed { .. }
            | PpTracked { .. }
            | PpRestored { .. }
            | Rewarded { .. }
            | Defined { .. }
            | Undefined { .. }
            | FlagSet { .. } => return None,
        };
        let name = actor
            .map(|id| Span::plain(self.member(id).map_or(id.as_str(), |member| member.name())));
        Some(sentence.set("actor", name).spans(key))
    }
}
