//! A simulation's figures as tables.

use super::{Report, Table};
use crate::numbers::{amount, battles, count, interval, percent, rate};
use crate::{Distribution, Figures, Rate};

impl Report for Figures {
    fn title(&self) -> String {
        let players = self
            .ai
            .iter()
            .map(|(team, player)| format!(", {team} played by {player}"));
        let (encounters, players) = (self.encounters.join(", then "), String::from_iter(players));
        format!(
            "{encounters}: {} from seed {}{players}",
            battles(self.battles),
            self.seed
        )
    }

    fn conditions(&self) -> Vec<String> {
        self.played.lines()
    }

    fn tables(&self) -> Vec<Table> {
        let mut tables = vec![self.results(), self.stages_table(), self.lengths()];
        for (position, encounter) in self.encounters.iter().enumerate() {
            let place = if self.encounters.len() > 1 {
                format!(" of {encounter}")
            } else {
                String::new()
            };
            if !self.encounters[..position].contains(encounter) {
                tables.extend([
                    self.actors_table(encounter)
                        .captioned(format!("Actors, in the mean battle{place}")),
                    self.skills_table(encounter)
                        .captioned(format!("Skills, in the mean battle{place}")),
                    self.statuses_table(encounter)
                        .captioned(format!("Statuses, in the mean battle{place}")),
                ]);
            }
        }
        tables.push(self.seeds_table());
        tables
            .into_iter()
            .filter(|table| !table.rows.is_empty())
            .map(Table::without_blank_columns)
            .collect()
    }

    fn remarks(&self) -> Vec<String> {
        let remark = |finding: &crate::Finding| match self.encounters.len() {
            1 => format!("{}.", finding.message),
            _ => format!("In {}, {}.", finding.encounter, finding.message),
        };
        self.findings.iter().map(remark).collect()
    }
}

impl Figures {
    fn results(&self) -> Table {
        let Rate {
            rate: drawn,
            low,
            high,
        } = self.draw_rate;
        let teams = self.teams.iter().map(|row| {
            [
                row.team.clone(),
                count(row.wins),
                rate(row.rate),
                interval(row.low, row.high),
            ]
        });
        let draws = [
            "(draw)".into(),
            count(self.draws),
            rate(drawn),
            interval(low, high),
        ];
        Table::new(
            1,
            ["Winner", "Battles", "Rate", "95% interval"],
            teams.chain([draws]),
        )
    }

    fn stages_table(&self) -> Table {
        let rows = self.stages.iter().map(|row| {
            let hp_left = row
                .hp_left
                .map(|hp_left| percent(hp_left / 100.0))
                .unwrap_or_default();
            [
                row.encounter.clone(),
                count(row.reached),
                rate(row.rate),
                interval(row.low, row.high),
                amount(row.mean_rounds),
                hp_left,
            ]
        });
        Table::new(
            1,
            [
                "Encounter",
                "Reached",
                "Won",
                "95% interval",
                "Rounds",
                "HP left",
            ],
            rows,
        )
    }

    fn lengths(&self) -> Table {
        let row = |label: String, of: &Distribution| {
            [
                label,
                count(of.min),
                count(of.p5),
                count(of.median),
                format!("{:.1}", of.mean),
                count(of.p95),
                count(of.max),
            ]
        };
        let lengths = [
            row("rounds".into(), &self.length.rounds),
            row("turns".into(), &self.length.turns),
        ];
        let winners = self
            .teams
            .iter()
            .filter_map(|own| self.hp_left.get_key_value(&own.team));
        let hp_left = winners.map(|(team, of)| row(format!("% of HP left when {team} wins"), of));
        Table::new(
            1,
            ["Measure", "Min", "5%", "Median", "Mean", "95%", "Max"],
            lengths.into_iter().chain(hp_left),
        )
    }

    fn actors_table(&self, encounter: &str) -> Table {
        let rows = self
            .actors
            .iter()
            .filter(|row| row.encounter == encounter)
            .map(|row| {
                let amounts = [
                    row.turns,
                    row.turns_lost,
                    row.damage_dealt,
                    row.friendly_damage,
                    row.damage_taken,
                    row.healing_done,
                    row.misses,
                ];
                [row.actor.clone(), row.team.clone(), percent(row.survival)]
                    .into_iter()
                    .chain(amounts.map(amount))
                    .collect::<Vec<_>>()
            });
        Table::new(
            2,
            [
                "Actor",
                "Team",
                "Survives",
                "Turns",
                "Lost",
                "Dealt",
                "To own side",
                "Taken",
                "Healing",
                "Misses",
            ],
            rows,
        )
    }

    fn skills_table(&self, encounter: &str) -> Table {
        let rows = self
            .skills
            .iter()
            .filter(|row| row.encounter == encounter)
            .map(|row| {
                let amounts = [
                    row.uses,
                    row.hits,
                    row.criticals,
                    row.misses,
                    row.damage,
                    row.tick_damage,
                    row.friendly_damage,
                    row.healing,
                ];
                let skill = row.skill.as_deref().unwrap_or("(no skill)");
                [row.actor.clone(), skill.into()]
                    .into_iter()
                    .chain(amounts.map(amount))
                    .collect::<Vec<_>>()
            });
        Table::new(
            2,
            [
                "Actor",
                "Skill",
                "Uses",
                "Hits",
                "Crits",
                "Misses",
                "Damage",
                "By ticks",
                "To own side",
                "Healing",
            ],
            rows,
        )
    }

    fn statuses_table(&self, encounter: &str) -> Table {
        let rows = self
            .statuses
            .iter()
            .filter(|row| row.encounter == encounter)
            .map(|row| {
                [
                    row.actor.clone(),
                    row.status.clone(),
                    amount(row.applied),
                    percent(row.uptime),
                    amount(row.damage),
                    amount(row.healing),
                ]
            });
        Table::new(
            2,
            ["Bearer", "Status", "Applied", "Uptime", "Damage", "Healing"],
            rows,
        )
    }

    fn seeds_table(&self) -> Table {
        let seeds = self.seeds;
        let named = [
            ("shortest", seeds.shortest),
            ("median", seeds.median),
            ("longest", seeds.longest),
            ("closest", seeds.closest),
        ];
        let rows = named
            .into_iter()
            .filter_map(|(battle, seed)| Some([battle.to_owned(), seed?.to_string()]));
        Table::new(1, ["Battle", "Seed"], rows)
    }
}
