//! A simulation's charts.

use std::collections::BTreeMap;

use maud::{Markup, html};

use super::charts::{Bar, COLOURS, Scale, WHISKERS, Width, bar_chart, colour, figure, histogram};
use super::{Drawn, Headline, headline};
use crate::numbers::{amount, battles, count, interval, percent};
use crate::report::marked;
use crate::stats::counts::stem;
use crate::{ActorRow, Distribution, Figures, Rate, Report, SkillRow};
use affray::internal::{Gather, SharedSort};

const HEADLINE_TEAMS: usize = 3;

impl Drawn for Figures {
    fn kind(&self) -> &'static str {
        "Simulation"
    }

    fn progress(&self) -> String {
        battles(self.battles)
    }

    fn headlines(&self) -> Vec<Headline> {
        let teams = self.teams.iter().take(HEADLINE_TEAMS).map(|row| {
            let label = marked(
                self.is_unreliable(),
                &format!("{} wins", self.team_label(&row.team)),
            );
            headline(label, percent(row.rate), interval(row.low, row.high))
        });
        let draws = headline(
            marked(self.is_unreliable(), "Draws"),
            percent(self.draw_rate.rate),
            battles(self.draws),
        );
        let Distribution { mean, p5, p95, .. } = self.length.rounds;
        let usual = format!("90% take {} to {}", count(p5), count(p95));
        let rounds = headline("Mean rounds", format!("{mean:.1}"), usual);
        teams.chain([draws, rounds]).collect()
    }

    fn charts(&self) -> Markup {
        let length = |title: &str, name: &str, of: &Distribution| {
            // A lone bar would fill the chart.
            let range = [of.min.saturating_sub(1), of.max.saturating_add(1)];
            let note = match of.min == of.max {
                true => format!("Always {}.", count(of.min)),
                false => format!("From {} to {}.", count(of.min), count(of.max)),
            };
            figure(
                Width::Half,
                title,
                &note,
                histogram(of, "length", range, name, ""),
            )
        };
        let winners = self.teams.iter().enumerate();
        let winners = winners
            .filter_map(|(position, row)| Some((position, row, self.hp_left.get(&row.team)?)));
        html! {
            (self.wins_chart())
            @if !self.stages.is_empty() { (self.funnel()) }
            (length("Length in rounds", "Rounds", &self.length.rounds))
            (length("Length in turns", "Turns", &self.length.turns))
            @for (position, row, hp_left) in winners.take(COLOURS) {
                (figure(
                    Width::Half,
                    &format!("HP left when {} wins", self.team_label(&row.team)),
                    &format!("Of {}. Close calls are on the left.", battles(row.wins)),
                    histogram(hp_left, &colour(position), [0, 100], "The team's HP at the end", "%"),
                ))
            }
            @for (position, encounter) in self.encounters.iter().enumerate() {
                @if !self.encounters[..position].contains(encounter) { (self.breakdown(encounter)) }
            }
        }
    }
}

impl Figures {
    fn colour_of(&self, team: &str) -> String {
        colour(
            self.teams
                .iter()
                .position(|row| row.team == team)
                .unwrap_or(0),
        )
    }

    fn wins_chart(&self) -> Markup {
        let teams = self.teams.iter().enumerate().map(|(position, row)| Bar {
            class: colour(position),
            ..Bar::of_rate(self.team_label(&row.team), [row.rate, row.low, row.high])
        });
        let Rate { rate, low, high } = self.draw_rate;
        let draws = (self.draws > 0).then(|| Bar {
            class: "neutral".into(),
            ..Bar::of_rate("(draw)", [rate, low, high])
        });
        let bars = bar_chart(teams.chain(draws), Scale::PERCENT, "Share of battles");
        figure(
            Width::Full,
            &marked(self.is_unreliable(), "Who wins"),
            WHISKERS,
            bars,
        )
    }

    fn funnel(&self) -> Markup {
        let rows = (1..).zip(&self.stages).map(|(number, stage)| {
            let Rate { rate, low, high } = Rate::of(stage.wins, self.battles);
            let reached = Rate::of(stage.reached, self.battles).rate;
            Bar {
                aside: match stage.hp_left {
                    Some(hp_left) => format!("{hp_left:.0}% of HP left"),
                    None if stage.reached == 0 => "never reached".into(),
                    None => String::new(),
                },
                band: Some([0.0, reached * 100.0]),
                detail: format!("{} won, of {}", count(stage.wins), battles(stage.reached)),
                ..Bar::of_rate(
                    format!("{number}. {}", self.encounter_label(&stage.encounter)),
                    [rate, low, high],
                )
            }
        });
        let bars = bar_chart(rows, Scale::PERCENT, "Share of all runs");
        let note = format!("Solid: the runs that win it. Pale: those that end there. {WHISKERS}");
        figure(
            Width::Full,
            &marked(self.is_unreliable(), "How far the party gets"),
            &note,
            bars,
        )
    }

    fn breakdown(&self, encounter: &str) -> Markup {
        let place = match self.encounters.len() {
            1 => String::new(),
            _ => format!(" in {}", self.encounter_label(encounter)),
        };
        let actors = Vec::from_iter(self.actors.iter().filter(|row| row.encounter == encounter));
        let by_skill = |title: &str, note: &str, axis: &str, rows: Vec<Bar>| {
            let ends = rows
                .iter()
                .filter_map(|row| row.band.map(|band| band[1]).or(row.bar));
            let scale = Scale::from_zero(ends, "");
            html! { @if !rows.is_empty() { (figure(Width::Full, &format!("{title}{place}"), note, bar_chart(rows, scale, axis))) } }
        };
        let survival = bar_chart(
            self.survival(&actors),
            Scale::PERCENT,
            "Share of its battles",
        );
        html! {
            (by_skill(
                "Damage by skill",
                "To enemies. Solid: hits, overkill included. Pale: the ticks of its statuses. Copies of an actor are added up.",
                "HP in the mean battle",
                self.by_skill(encounter, &actors, |row| [row.damage, row.tick_damage]),
            ))
            (by_skill(
                "Damage to one's own side",
                "To the user and its allies, directly or through statuses.",
                "HP in the mean battle",
                self.by_skill(encounter, &actors, |row| [row.friendly_damage, 0.0]),
            ))
            (by_skill(
                "Healing by skill",
                "Directly or through statuses.",
                "HP in the mean battle",
                self.by_skill(encounter, &actors, |row| [row.healing, 0.0]),
            ))
            @if !actors.is_empty() {
                (figure(Width::Full, &format!("Who survives{place}"), "Neither down nor captured at the end.", survival))
            }
        }
    }

    /// From the most. `measure` gives what a skill does directly, and what by ticks.
    fn by_skill(
        &self,
        encounter: &str,
        actors: &[&ActorRow],
        measure: fn(&SkillRow) -> [f64; 2],
    ) -> Vec<Bar> {
        // A row is a mean over its actor's battles, and one that is summoned is not in them all.
        let stages = self
            .stages
            .iter()
            .filter(|stage| stage.encounter == encounter);
        let played = stages
            .map(|stage| stage.reached as f64)
            .reduce(|sum, more| sum + more);
        let played = played.unwrap_or(self.battles as f64).max(1.0);
        let presence = (actors.iter())
            .map(|row| ((&row.team, &row.actor), row.battles as f64 / played))
            .gather::<BTreeMap<_, _>>();
        let mut sums = BTreeMap::<_, [f64; 2]>::new();
        for row in self.skills.iter().filter(|row| row.encounter == encounter) {
            let weight = presence.get(&(&row.team, &row.actor)).unwrap_or(&0.0);
            let skill = row.skill.as_deref();
            let sum = sums
                .entry((&row.team, stem(&row.actor), skill))
                .or_default();
            let [direct, ticks] = measure(row).map(|mean| mean * weight);
            *sum = [sum[0] + direct, sum[1] + direct + ticks];
        }
        let mut sums = Vec::from_iter(sums.into_iter().filter(|(_, sum)| sum[1] > 0.0));
        sums.shared_sort_by(|(_, one), (_, other)| other[1].total_cmp(&one[1]));
        let bars = sums
            .into_iter()
            .map(|((team, actor, skill), [direct, all])| Bar {
                label: self.skill_label(skill),
                aside: format!("{} · {}", self.actor_label(actor), self.team_label(team)),
                class: self.colour_of(team),
                bar: Some(direct),
                band: (all > direct).then_some([direct, all]),
                figure: amount(all),
                detail: match all > direct {
                    true => format!("{} by ticks", amount(all - direct)),
                    false => String::new(),
                },
                ..Bar::default()
            });
        bars.collect()
    }

    /// Copies of one actor share a bar.
    fn survival(&self, actors: &[&ActorRow]) -> Vec<Bar> {
        let mut kinds = BTreeMap::<_, Vec<&ActorRow>>::new();
        for row in actors {
            let team = self.teams.iter().position(|own| own.team == row.team);
            kinds.entry((team, stem(&row.actor))).or_default().push(row);
        }
        let bars = kinds.values().map(|copies| {
            let (first, each) = (copies[0], copies.iter());
            let played: f64 = each.clone().map(|row| row.battles as f64).sum();
            let survived: f64 = each.map(|row| row.survival * row.battles as f64).sum();
            let share = survived / played.max(1.0);
            Bar {
                label: match copies.len() {
                    1 => self.actor_label(&first.actor),
                    number => format!("{} ×{number}", self.actor_label(stem(&first.actor))),
                },
                aside: self.team_label(&first.team),
                class: self.colour_of(&first.team),
                bar: Some(share * 100.0),
                figure: percent(share),
                ..Bar::default()
            }
        });
        bars.collect()
    }
}
