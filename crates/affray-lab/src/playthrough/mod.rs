//! A whole game, many times over: campaigns along one of the pack's routes.

mod counts;
mod figures;
mod findings;
mod plan;
mod player;
mod shopping;

pub use figures::{Playthrough, RouteTally, StopKind, StopRow};
pub(crate) use plan::prices;
pub(crate) use shopping::{Gain, gain};

use std::sync::Arc;

use affray::campaign::{Campaign, CampaignCommand};
use affray::internal::PackVersion;
use affray::{Ruleset, Setup};
use serde_json::json;

use crate::error::{LabError, Result};
use crate::lab::Lab;
use crate::played::Played;
use crate::played::caveats::{Caveat, Participants};
use crate::played::names::note;
use crate::scenario::check_teams;
use crate::scenario::lineup::Lineup;
use crate::stats::counts::Merge;
use crate::stats::fingerprint::Fingerprint;
use crate::stats::seeds::Seeds;
use counts::StopCounts;
use plan::Plan;
use player::Player;

const USUAL_PLAYTHROUGHS: u64 = 1_000;

impl Lab {
    /// Plays a route, or without an id the pack's only one, from the first stop to the last. [`battles`](Self::battles)
    /// says how often: 1,000 times by default, or 100 with the search AI.
    ///
    /// ```
    /// # let rules = affray::Ruleset::load("examples/feud.toml")?;
    /// use affray_lab::{Lab, Lineup};
    ///
    /// let rules = rules.with([r#"routes.war={ stops = ["feud", { rest = true }, "feud"] }"#])?;
    /// let war = Lab::new().playthrough(&rules, None, &Lineup::new())?;
    /// assert!(war.stops[0].first_try.rate < 0.8);
    /// assert_eq!((war.stops[2].hp, war.finished.rate), (1.0, 1.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As for [`simulate`](Self::simulate), when the pack has no such route, and when the campaign refuses a stop, as
    /// it does one who joins a full roster.
    pub fn playthrough(
        &self,
        rules: &Ruleset,
        route: Option<&str>,
        lineup: &Lineup,
    ) -> Result<Playthrough, LabError> {
        let lab = self.begin(Some(self.battles_or(USUAL_PLAYTHROUGHS)));
        lab.play_route(rules, route, lineup)
    }

    /// The campaign that the playthrough of this lab's seed begins with, and for each stop that it comes to the
    /// commands that it gives there. Tries that it lost and took back are left out.
    ///
    /// # Errors
    /// As for [`playthrough`](Self::playthrough).
    pub fn playthrough_commands(
        &self,
        rules: &Ruleset,
        route: Option<&str>,
        lineup: &Lineup,
    ) -> Result<(Campaign, Vec<Vec<CampaignCommand>>), LabError> {
        let (plan, _) = self.plan(rules, route, lineup)?;
        let (mut player, mut stops) = (Player::new(&plan, self), Vec::new());
        player.commands = Some(Vec::new());
        let played = player.play(self.seed, |player| {
            stops.extend(player.commands.replace(Vec::new()))
        });
        self.check_guard().and(played)?;
        stops.extend(player.commands.filter(|_| stops.len() <= plan.legs.len()));
        // What it puts on before it sets out goes with the first stop.
        let opening = stops.remove(0);
        stops[0].splice(..0, opening);
        Ok((
            plan.definition.start.with_seed(self.seed).with_narration(),
            stops,
        ))
    }

    fn plan(
        &self,
        rules: &Ruleset,
        route: Option<&str>,
        lineup: &Lineup,
    ) -> Result<(Arc<Plan>, Vec<Setup>)> {
        let plan = Plan::new(rules, route, lineup)?;
        let setups = plan.definition.setups()?;
        check_teams(&self.ai, &setups)?;
        Ok((Arc::new(plan), setups))
    }

    pub(crate) fn play_route(
        &self,
        rules: &Ruleset,
        route: Option<&str>,
        lineup: &Lineup,
    ) -> Result<Playthrough> {
        let (plan, setups) = self.plan(rules, route, lineup)?;
        let mut stops = vec![StopCounts::default(); plan.legs.len() + 1];
        let (mut battles, mut turns) = (0, 0);
        let (shared, lab, seed) = (Arc::clone(&plan), self.clone(), self.seed);
        let played = self.in_parallel(
            0..self.battles_or(USUAL_PLAYTHROUGHS),
            move || Player::new(&shared, &lab),
            move |player, number| player.play(seed.wrapping_add(number), |_| {}),
            |player| {
                (battles, turns) = (
                    battles + player.counter.battles,
                    turns + player.counter.turns,
                );
                (stops.iter_mut().zip(player.counter.finish()))
                    .for_each(|(sum, more)| sum.merge(&more));
            },
        )?;
        let highest = stops
            .iter()
            .filter_map(|stop| stop.levels.percentile(100))
            .map(|bin| bin.0.div_ceil(10))
            .max();
        let mut about = Played::of_setups(
            &setups,
            &plan.caveats(&setups, highest.unwrap_or(1) as i64),
            &self.ai,
        );
        // Guests differ from fight to fight.
        (about.fights.iter_mut()).for_each(|fight| {
            fight
                .levels
                .retain(|id, _| plan.definition.start.member(id).is_some())
        });
        plan.name_all(&mut about, &stops);
        let outline = plan
            .written
            .stops
            .iter()
            .map(|stop| (stop.label().to_owned(), StopKind::of(stop)));
        let outline = outline.chain([("end".into(), StopKind::End)]).collect();
        let mut fingerprint =
            Fingerprint::deferred(PackVersion::of(rules), json!([plan.id, lineup]));
        if !self.defers_fingerprint {
            fingerprint.release_pack();
        }
        let tally = RouteTally {
            format: figures::FORMAT,
            fingerprint,
            seeds: Seeds::new(self.seed, played),
            stops,
        };
        Ok(Playthrough::new(
            plan.id.clone(),
            outline,
            [battles, turns],
            about,
            tally,
        ))
    }
}

impl Plan {
    /// Those of its fights, of who joins, of what anyone may learn by this level, and of what it may be given.
    fn caveats(&self, setups: &[Setup], level: i64) -> Vec<Caveat> {
        let (pack, mut participants) = (
            self.pack(),
            Participants::from_iter(setups.iter().map(Setup::view)),
        );
        let joiners = self
            .written
            .stops
            .iter()
            .filter_map(|stop| stop.join.as_ref()?.actor.as_deref());
        for id in self
            .definition
            .start
            .members()
            .map(|own| own.species())
            .chain(joiners)
        {
            participants.add_id(id);
            if let Some(actor) = pack.actors.get(id) {
                let learned = actor
                    .learns
                    .iter()
                    .filter(|&(_, &from)| from <= level)
                    .map(|(id, _)| id);
                learned
                    .chain(actor.skills.iter().flatten())
                    .for_each(|id| participants.add_id(id));
            }
        }
        let gifts = self
            .written
            .stops
            .iter()
            .flat_map(|stop| &stop.gift)
            .flat_map(|gift| gift.items.keys());
        gifts
            .chain(self.written.stock.keys())
            .for_each(|id| participants.add_id(id));
        participants.caveats(pack)
    }

    fn name_all(&self, played: &mut Played, stops: &[StopCounts]) {
        let (pack, names) = (self.pack(), &mut played.names);
        for stop in self.written.stops.iter().filter(|stop| stop.id.is_none()) {
            let id = stop.label();
            let name = match StopKind::of(stop) {
                StopKind::Fight => &pack.encounters[id].name,
                StopKind::Roam | StopKind::Visit => &pack.places[id].name,
                StopKind::Join => pack.actors.get(id).map_or(&None, |own| &own.name),
                _ => &None,
            };
            note(&mut names.stops, id, name.as_ref());
        }
        note(&mut names.stops, &self.id, self.written.name.as_ref());
        let held = stops
            .iter()
            .flat_map(|stop| stop.currencies.keys().chain(stop.stock.keys()));
        held.for_each(|id| names.add_good(pack, id));
    }
}
