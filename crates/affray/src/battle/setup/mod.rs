//! Puts an encounter's actors on the field.

pub(crate) mod carry;
pub(crate) mod encounter_ref;
pub(crate) mod enlist;
pub(crate) mod numbers;
mod transform;
pub(crate) mod vitals;

use std::collections::BTreeMap;
use std::sync::Arc;

use super::definition::{ActorDefinition, BattleDefinition};
use super::dice::Dice;
use super::engine::Scratch;
use super::state::State;
use super::state::shown::Sign;
use super::{Battle, SetupError, Sink, View};
use crate::pack::At;
use crate::ruleset::Ruleset;
use crate::ruleset::actor::member::MemberKind;
use crate::ruleset::encounter::{self, Encounter, Origin};
use crate::{StateHash, pack};
use enlist::{enlist, make_room};

/// A battle that is ready to start, as often as you like.
///
/// ```
/// use affray::pack::{Encounter, Member, Team};
/// use affray::{Ruleset, Setup};
///
/// let rules = Ruleset::from_toml(r#"
///     skills.bite = { effect = "physical", power = 4 }
///     actors.rat = { stats = { max_hp = 12 }, skills = ["bite"] }
/// "#)?;
/// let dog = Member::new().id("rex").stats([("max_hp", 60), ("atk", 8)]).skills(["bite"]);
/// let encounter = Encounter::new().teams([
///     Team::new().id("pets").members([dog.hp(45)]),
///     Team::new().id("pests").members([Member::from("rat").count(3)]),
/// ]);
///
/// let mut battle = Setup::new(&rules, &encounter)?.start(7, &mut ());
/// assert!(battle.actor("rat#3").is_some());
/// let winner = battle.play_out(&mut ()).winner.unwrap();
/// assert_eq!(battle.team(winner).unwrap().id(), "pets");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Setup {
    pub(crate) unstarted: Battle,
}

impl Setup {
    /// Prepares one of the pack's encounters, by its id or else by its `name`.
    ///
    /// # Errors
    /// When the pack has no such one, or several of that name.
    pub fn encounter(rules: &Ruleset, id: &str) -> Result<Self, SetupError> {
        let (id, _) = SetupError::find_encounter(rules, id)?;
        Ok(Self::prepare(
            rules,
            id,
            Arc::clone(&rules.rules().encounters[id]),
        ))
    }

    /// Prepares an encounter that was put together at run time. Its id is `battle`.
    ///
    /// # Errors
    /// With every problem that the same encounter would have in the pack.
    pub fn new(rules: &Ruleset, encounter: &pack::Encounter) -> Result<Self, SetupError> {
        let origin = Origin::Built(Box::new(encounter.clone()));
        let encounter = rules.check(|checker| {
            Some(encounter::compile(
                encounter,
                origin,
                At::Root,
                rules.pack(),
                rules.rules(),
                checker,
            ))
        })?;
        Ok(Self::prepare(rules, "battle", Arc::new(encounter)))
    }

    /// Gives the battle the host's own id, which its `battle_started` event carries.
    #[must_use]
    pub fn with_id(mut self, id: impl Into<String>) -> Self {
        Arc::make_mut(&mut self.unstarted.definition).id = id.into();
        self
    }

    /// The battle as it stands before it starts.
    pub fn view(&self) -> View<'_> {
        self.unstarted.view()
    }

    /// Its encounter, as it was written.
    #[doc(hidden)]
    pub fn written(&self) -> &pack::Encounter {
        let definition = &self.unstarted.definition;
        definition.encounter.written(definition.ruleset.pack())
    }

    /// A digest of the pack and the encounter. Two setups with the same one play the same battles, as far as
    /// their extensions agree.
    pub fn fingerprint(&self) -> StateHash {
        let definition = &self.unstarted.definition;
        let pack = definition.ruleset.pack();
        StateHash::of(&serde_json::json!([
            pack,
            definition.encounter.written(pack)
        ]))
    }

    /// Starts the battle, and runs it to its first decision.
    pub fn start(&self, seed: u64, events: &mut impl Sink) -> Battle {
        let mut battle = self.unstarted.clone();
        battle.begin(seed, events);
        battle
    }

    /// Like [`start`](Self::start), but in the memory of an old battle, so nothing is allocated.
    pub fn restart(&self, battle: &mut Battle, seed: u64, events: &mut impl Sink) {
        battle.begin_again(&self.unstarted, seed, events);
    }

    pub(crate) fn prepare(ruleset: &Ruleset, id: &str, encounter: Arc<Encounter>) -> Self {
        let mut definition = BattleDefinition::new(ruleset, id, Arc::clone(&encounter));
        let mut state = State::default();
        let listed = || {
            definition
                .teams()
                .zip(&encounter.teams)
                .flat_map(|(id, team)| {
                    let fielded = team.members.iter().map(move |member| (id, false, member));
                    fielded.chain(team.bench.iter().map(move |member| (id, true, member)))
                })
        };
        let listed: Vec<_> = listed().collect();
        let mut totals = BTreeMap::<&str, usize>::new();
        for (_, _, member) in &listed {
            *totals.entry(&member.stem).or_default() += member.count;
        }
        let mut numbers = BTreeMap::<&str, usize>::new();
        for (id, team) in definition.teams().zip(&encounter.teams) {
            state
                .stock
                .extend(team.items.iter().map(|&(item, count)| ((id, item), count)));
        }
        let (mut copies, mut party) = (Vec::new(), Vec::new());
        for (team, is_benched, member) in listed {
            let entrant = ActorDefinition::new(&member.stem, &member.blueprint, team, &definition);
            let number = numbers.entry(&member.stem).or_default();
            for copy in 0..member.count {
                *number += usize::from(member.kind != MemberKind::Party);
                let entrant = match (member.kind, totals[member.stem.as_str()]) {
                    (MemberKind::Party, _) | (MemberKind::Listed | MemberKind::Guest, 1) => {
                        entrant.clone()
                    }
                    _ => entrant.numbered(*number),
                };
                let actor = enlist(
                    &mut definition,
                    &mut state,
                    entrant,
                    member,
                    team,
                    is_benched,
                );
                if definition.has_secrets {
                    let signs = [Some(Sign::Entered), (!is_benched).then_some(Sign::Seen)];
                    (signs.into_iter().flatten())
                        .for_each(|sign| state.shown.note(actor, sign, true));
                }
                copies.extend((copy > 0).then_some(actor));
                party.extend((member.kind == MemberKind::Party).then_some(actor));
            }
        }
        // Only now, so that no copy takes the tile that a later member asked for.
        let mut scratch = Scratch::default();
        party
            .into_iter()
            .rev()
            .chain(copies)
            .for_each(|copy| make_room(&definition, &mut state, &mut scratch.paths, copy));
        state.sides.rebuild(&state.fighters, encounter.teams.len());
        // Sorted once here, and not again in each battle that starts from this setup.
        state.order.line_up(&state.fighters);
        state.order.is_stale =
            !definition.reorders && state.fighters.iter().any(|fighter| fighter.class() != 0);
        let unstarted = Battle {
            seed: 0,
            definition: Arc::new(definition),
            state,
            dice: Dice::new(0),
            scratch,
        };
        Self { unstarted }
    }
}

impl Battle {
    fn begin_again(&mut self, unstarted: &Self, seed: u64, events: &mut dyn Sink) {
        self.clone_from(unstarted);
        self.begin(seed, events);
    }

    pub(crate) fn begin(&mut self, seed: u64, events: &mut dyn Sink) {
        self.scratch.roster_changes.clear();
        (self.seed, self.dice) = (seed, Dice::new(seed));
        let mut engine = self.engine(events);
        engine.open();
        engine.advance();
        if self.state.has_arrivals_due() {
            self.run_to_decision(events);
        }
    }
}
