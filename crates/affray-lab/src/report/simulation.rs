//! A simulation's figures as tables.

use super::{Report, Table, Titled, hedged, marked};
use crate::numbers::{amount, battles, count, interval, percent, rate};
use crate::{Distribution, Figures, Finding, FindingKind, Played, Rate};

impl Titled for Figures {
    fn heading(&self) -> [String; 2] {
        let players = self
            .ai
            .iter()
            .map(|(team, player)| format!(", {} played by {player}", self.team_label(team)));
        let (encounters, players) = (
            self.played.names.run(&self.encounters),
            String::from_iter(players),
        );
        let detail = format!("{} from seed {}{players}", battles(self.battles), self.seed);
        [encounters, detail]
    }

    fn played(&self) -> Vec<&Played> {
        vec![&self.played]
    }
}

impl Report for Figures {
    fn tables(&self) -> Vec<Table> {
        let mut tables = vec![self.results(), self.stages_table(), self.lengths()];
        for (position, encounter) in self.encounters.iter().enumerate() {
            let place = if self.encounters.len() > 1 {
                format!(" of {}", self.encounter_label(encounter))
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
        let remark = |finding: &Finding| {
            let sentence = match self.encounters.len() {
                1 => format!("{}.", finding.message),
                _ => format!(
                    "In {}, {}.",
                    self.encounter_label(&finding.encounter),
                    finding.message
                ),
            };
            let has_win_rate = finding.kind == FindingKind::TieById;
            hedged(has_win_rate && self.is_unreliable(), sentence)
        };
        self.findings.iter().map(remark).collect()
    }
}

impl Figures {
    pub(super) fn encounter_label(&self, id: &str) -> String {
        self.played.names.encounter(id).plain()
    }

    pub(super) fn team_label(&self, id: &str) -> String {
        self.played.names.team(id).plain()
    }

    pub(super) fn actor_label(&self, id: &str) -> String {
        self.played.names.actor(id).plain()
    }

    pub(super) fn skill_label(&self, id: Option<&str>) -> String {
        id.map_or("(no skill)".into(), |id| {
            self.played.names.skill(id).plain()
        })
    }

    fn results(&self) -> Table {
        let Rate {
            rate: drawn,
            low,
            high,
        } = self.draw_rate;
        let teams = self.teams.iter().map(|row| {
            [
                self.team_label(&row.team),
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
            [
                "Winner",
                "Battles",
                &marked(self.is_unreliable(), "Rate"),
                "95% interval",
            ],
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
                self.encounter_label(&row.encounter),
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
                &marked(self.is_unreliable(), "Won"),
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
        let hp_left = winners.map(|(team, of)| {
            row(
                format!("% of HP left when {} wins", self.team_label(team)),
                of,
            )
        });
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
                [
                    self.actor_label(&row.actor),
                    self.team_label(&row.team),
                    percent(row.survival),
                ]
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
                let skill = self.skill_label(row.skill.as_deref());
                [self.actor_label(&row.actor), skill]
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
                    self.actor_label(&row.actor),
                    self.played.names.status(&row.status).plain(),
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
