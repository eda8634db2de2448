//! A campaign written down by ids, and built again from that on a pack that may have been patched.

use std::sync::Arc;

use serde_json::json;

use super::actor_set::ActorSet;
use super::roster::Companion;
use super::{Campaign, Fight, SpeciesRecord, goods};
use crate::battle::{SavedBattle, SavedDice, SavedSeed, Vitals};
use crate::gather::Gather;
use crate::json_text::JsonText;
use crate::pack::{self, At, Embedded, Goods, Map};
use crate::ruleset::actor::Blueprint;
use crate::ruleset::actor::member::Member;
use crate::ruleset::campaign::{party, rewards};
use crate::ruleset::check::Checker;
use crate::save::{Save, SaveError, SaveKind, StateHash, stored};
use crate::{Battle, Ruleset, limits};

stored! {
    struct SavedCampaign {
        seed: SavedSeed,
        dice: Option<SavedDice>,
        definitions: Embedded<pack::Definitions>,
        max_active: i64,
        max_roster: i64,
        members: Vec<SavedMember>,
        goods: Embedded<Goods>,
        used_equipment: Map<Vec<Map<i32>>>,
        flags: Map<i64>,
        bestiary: Map<SpeciesRecord>,
        tracked_pp: Map<Map<u32>>,
        fight: Option<SavedFight>,
    }

    struct SavedMember {
        /// A [`pack::Member`], which is too large to hold for a whole roster at once.
        member: JsonText,
        is_active: bool,
        xp: i64,
        vitals: Vitals,
        offered: Vec<String>,
    }

    struct SavedFight {
        team: String,
        brought: Vec<String>,
        met: Vec<String>,
        battle: SavedBattle,
    }
}

impl Campaign {
    /// Everything that is needed to go on later, the battle that is on included.
    pub fn save(&self) -> Save {
        Save::new(SaveKind::Campaign, &self.snapshot())
    }

    pub(super) fn snapshot(&self) -> SavedCampaign {
        SavedCampaign {
            seed: SavedSeed(self.seed),
            members: self.saved_members(),
            ..self.snapshot_without_members(Battle::snapshot)
        }
    }

    /// Goes on from a save, on a pack that may have been patched since. It has no reactors yet.
    ///
    /// # Errors
    /// When the save holds no campaign, or names content that is gone.
    pub fn load(rules: &Ruleset, save: &Save) -> Result<Self, SaveError> {
        Self::restore(rules, save.data_for(rules, SaveKind::Campaign)?)
    }

    /// A digest of the state, dice included. Two machines that have it in common are in step.
    pub fn state_hash(&self) -> StateHash {
        let mut saved = self.snapshot_without_members(|battle| SavedBattle {
            play: battle.play_snapshot(),
            ..SavedBattle::default()
        });
        if let Some(members) = self.roster.hash() {
            return StateHash::of(&json!([saved, members]));
        }
        saved.members = self.saved_members();
        StateHash::of(&json!(saved))
    }

    fn saved_members(&self) -> Vec<SavedMember> {
        let members = self.roster.all().map(|companion| SavedMember {
            member: JsonText::of(&companion.spec(self.ruleset.rules())),
            is_active: companion.is_active,
            xp: companion.xp,
            vitals: companion.vitals.clone(),
            offered: companion.offered.clone(),
        });
        members.collect()
    }

    fn snapshot_without_members(&self, of_battle: fn(&Battle) -> SavedBattle) -> SavedCampaign {
        SavedCampaign {
            seed: SavedSeed::default(),
            dice: Some(SavedDice(self.dice.clone())),
            definitions: Embedded(self.ruleset.definitions().cloned().unwrap_or_default()),
            max_active: self.caps.active as i64,
            max_roster: self.caps.roster as i64,
            members: Vec::new(),
            goods: Embedded(goods::listed(&self.goods)),
            used_equipment: self
                .used_equipment
                .iter()
                .map(|(id, used)| (id.clone(), used.clone()))
                .gather(),
            flags: self
                .flags
                .iter()
                .map(|(name, &value)| (name.clone(), value))
                .gather(),
            bestiary: self
                .bestiary()
                .map(|(species, record)| (species.into(), record))
                .gather(),
            tracked_pp: self
                .tracked_pp
                .iter()
                .map(|(actor, spent)| (actor.clone(), spent.clone()))
                .gather(),
            fight: self.fight.as_ref().map(|fight| SavedFight {
                team: fight.battle.definition.team(fight.team).id.clone(),
                brought: fight.brought.ids(&fight.battle),
                met: fight.met.ids(&fight.battle),
                battle: of_battle(&fight.battle),
            }),
        }
    }

    pub(crate) fn restore(ruleset: &Ruleset, saved: SavedCampaign) -> Result<Self, SaveError> {
        let ruleset = &ruleset.with_definitions(saved.definitions.0)?;
        let dice = saved
            .dice
            .ok_or_else(|| SaveError::damaged("it has no dice"))?
            .0;
        let mut restored = Ok(());
        let checked = ruleset.check(|checker| {
            let caps = party::caps(saved.max_active, saved.max_roster, At::Root, checker);
            let mut campaign = Self::empty(ruleset, saved.seed.0, dice, caps);
            let mut blueprints = Map::new();
            restored = (saved.members.into_iter())
                .try_for_each(|member| campaign.restore_member(member, &mut blueprints, checker));
            campaign.goods = rewards::goods(
                &saved.goods.0,
                At::Root.key("goods"),
                ruleset.rules(),
                checker,
            )
            .into_iter()
            .collect();
            Some(campaign)
        });
        restored?;
        let mut campaign = checked?;
        if campaign.roster.len() > campaign.caps.roster
            || campaign.roster.active_count() > campaign.caps.active
        {
            return Err(SaveError::damaged("its party is larger than its caps"));
        }
        // These only record the past, so what they say of content that is gone is kept, and does no harm.
        campaign.used_equipment = saved.used_equipment.into_iter().collect();
        campaign.flags = saved.flags.into_iter().collect();
        campaign.bestiary = saved.bestiary.into_iter().collect();
        campaign.tracked_pp = saved.tracked_pp.into_iter().collect();
        campaign.fight = saved
            .fight
            .map(|fight| campaign.restore_fight(fight))
            .transpose()?;
        Ok(campaign)
    }

    /// Members who differ only in their ids share one of the `blueprints`, which are by what else was written.
    fn restore_member(
        &mut self,
        saved: SavedMember,
        blueprints: &mut Map<Arc<Blueprint>>,
        checker: &mut Checker,
    ) -> Result<(), SaveError> {
        let Embedded::<pack::Member>(mut written) =
            serde_json::from_str(saved.member.get()).map_err(SaveError::damaged)?;
        let id = written.id.take();
        let likeness = JsonText::of(&written);
        written.id = id;
        let (pack, rules, at) = (
            self.ruleset.pack(),
            self.ruleset.rules(),
            At::Root.key("members"),
        );
        let at = at.key(written.id.as_deref().unwrap_or_default());
        saved.vitals.check(at, rules, checker);
        let member = match (&written.id, blueprints.get(likeness.get())) {
            (Some(id), Some(blueprint)) => {
                checker.id(at.key("id"), id);
                Member::new(id, blueprint)
            }
            _ => {
                let Some(member) = party::member(&written, at, pack, rules, checker) else {
                    return Ok(());
                };
                blueprints.insert(likeness.get().into(), Arc::clone(&member.blueprint));
                member
            }
        };
        let mut companion = Companion::new(&member, saved.is_active, rules);
        (companion.xp, companion.vitals) = (saved.xp.clamp(0, limits::AMOUNT), saved.vitals);
        for held in &mut companion.vitals.statuses {
            if let Some(status) = rules.statuses.find(&held.status) {
                held.stacks = held.stacks.clamp(1, rules.statuses[status].max_stacks);
            }
        }
        companion.offered = saved.offered;
        companion
            .offered
            .retain(|skill| rules.skills.find(skill).is_some());
        companion.fit_vitals(rules);
        self.roster.put(companion);
        Ok(())
    }

    fn restore_fight(&self, saved: SavedFight) -> Result<Fight, SaveError> {
        let mut battle = Battle::restore(&self.ruleset, &saved.battle)?;
        let is_sound = battle.outcome().is_none()
            && saved.brought.iter().all(|id| self.roster.get(id).is_some());
        let team = battle
            .definition
            .find_team(&saved.team)
            .filter(|_| is_sound);
        Arc::make_mut(&mut battle.definition).party = team;
        Ok(Fight {
            team: team.ok_or_else(|| SaveError::damaged("its battle is not its party's"))?,
            brought: ActorSet::of(saved.brought.iter().map(String::as_str), &battle),
            met: ActorSet::of(saved.met.iter().map(String::as_str), &battle),
            battle,
        })
    }
}
