//! Goes through a project's database, and keeps what its parts need to know of each other.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use crate::draft::Draft;
use crate::formula::Formula;
use crate::own::OwnFile;
use crate::project::{Kind, Project};
use crate::row::Row;

/// The state that stands for being downed, and so is no status.
pub(crate) const DEATH: i64 = 1;
/// Besides those that `rules.toml` declares.
const MOST_STATS: usize = affray::limits::STAT_RULES - 50;

pub(crate) struct Importer<'p> {
    pub project: &'p Project,
    pub own: &'p OwnFile,
    pub draft: Draft,
    /// The code and the `dataId` of each trait in the database.
    traits: BTreeSet<(i64, i64)>,
    /// The rows that have a name or that another names. Blank ones are left out.
    wanted: BTreeSet<(Kind, i64)>,
    unwritten: Vec<(Kind, i64)>,
    /// The row that is being written.
    pub at: (Kind, i64),
    /// Whether anything costs TP, and whether a formula reads it.
    pub spends_tp: bool,
    pub reads_tp: bool,
    /// The statuses that give a skill, by the skill.
    pub lent_skills: BTreeMap<i64, Vec<String>>,
    /// The skills that events force on an enemy, which it must know.
    pub forced_skills: BTreeMap<i64, BTreeSet<i64>>,
    /// The skills whose formulas read a variable, by the variable.
    pub variable_readers: BTreeMap<i64, BTreeSet<String>>,
    pub variables_set: BTreeSet<i64>,
    /// How many things have been numbered under each id.
    counts: BTreeMap<String, usize>,
}

impl<'p> Importer<'p> {
    pub fn new(project: &'p Project, own: &'p OwnFile) -> Self {
        let mut draft = Draft::default();
        draft.supplied.extend(own.entries.keys().cloned());
        let rows = |kind| project.rows(kind).map(|(_, row)| row);
        let holders = [
            Kind::Actor,
            Kind::Class,
            Kind::Weapon,
            Kind::Armor,
            Kind::Enemy,
            Kind::State,
        ]
        .into_iter()
        .flat_map(rows);
        let reads_tp = |row: &Value| {
            row["damage"]["type"].is_on() && row["damage"]["formula"].text().contains(".tp")
        };
        Self {
            project,
            own,
            draft,
            traits: holders
                .flat_map(|row| row["traits"].list())
                .map(|own| (own["code"].int(), own["dataId"].int()))
                .collect(),
            wanted: BTreeSet::new(),
            unwritten: Vec::new(),
            at: (Kind::Actor, 0),
            spends_tp: rows(Kind::Skill).any(|row| row["tpCost"].int() > 0),
            reads_tp: rows(Kind::Skill).chain(rows(Kind::Item)).any(reads_tp),
            lent_skills: BTreeMap::new(),
            forced_skills: BTreeMap::new(),
            variable_readers: BTreeMap::new(),
            variables_set: BTreeSet::new(),

            counts: BTreeMap::new(),
        }
    }

    /// `folder` names a game that has no title. The error says what the project has too much of.
    pub fn run(mut self, folder: &str) -> Result<Vec<(String, String)>, String> {
        self.find_lent_skills();
        let party = self.write_party();
        for kind in [
            Kind::Actor,
            Kind::Class,
            Kind::Skill,
            Kind::Item,
            Kind::Weapon,
            Kind::Armor,
            Kind::Enemy,
            Kind::State,
        ] {
            for (number, _) in self.project.rows(kind).filter(|(_, row)| row.is_named()) {
                self.refer(kind, number);
            }
        }
        // First, since their pages add to what enemies know.
        for (number, row) in self.project.rows(Kind::Troop) {
            self.at = (Kind::Troop, number);
            self.write_troop(row, &party);
        }
        self.write_places();
        for attack in self.attacks() {
            self.refer(Kind::Skill, attack);
        }
        while let Some((kind, number)) = self.unwritten.pop() {
            self.at = (kind, number);
            match (kind, self.project.row(kind, number)) {
                (Kind::Actor, Some(row)) => self.write_actor(row),
                (Kind::Class, Some(row)) => self.write_class(row),
                (Kind::Skill | Kind::Item, Some(row)) => self.write_skill(row),
                (Kind::Weapon | Kind::Armor, Some(row)) => self.write_piece(row),
                (Kind::Enemy, Some(row)) => self.write_enemy(row),
                (Kind::State, Some(row)) if number != DEATH => self.write_state(row),
                _ => {}
            }
        }
        self.write_wearers();
        let rules = self.write_rules();
        let stats = self.draft.entries("stats").count();
        if stats > MOST_STATS {
            return Err(format!(
                "its traits have {stats} different element rates, state rates, attack elements, attack states and weapon types; Affray takes {MOST_STATS}"
            ));
        }
        self.write_caveats(&rules);
        let title =
            Some(self.project.system["gameTitle"].text()).filter(|own| !own.trim().is_empty());
        let mut files = self.draft.files(title.unwrap_or(folder));
        files.insert(1, ("rules.toml".into(), rules));
        Ok(files)
    }

    pub fn id(&self) -> String {
        self.at.0.id(self.at.1)
    }

    /// The id of a row, which will then be in the pack. One that is not there gets a caveat, but for the 0 that means none.
    pub fn refer(&mut self, kind: Kind, number: i64) -> Option<String> {
        if self.project.row(kind, number).is_none() {
            if number != 0 {
                self.caveat(
                    format!(
                        "it names {} {number}, which is not in the database; that is left out",
                        kind.word().replace('_', " ")
                    ),
                    false,
                );
            }
            return None;
        }
        if self.wanted.insert((kind, number)) {
            self.unwritten.push((kind, number));
        }
        Some(kind.id(number))
    }

    pub fn has_trait(&self, code: i64, data: i64) -> bool {
        self.traits.contains(&(code, data))
    }

    /// The `dataId` of each trait of one kind.
    pub fn trait_data(&self, code: i64) -> Vec<i64> {
        self.traits
            .range((code, i64::MIN)..=(code, i64::MAX))
            .map(|own| own.1)
            .collect()
    }

    /// An id that begins with that of the row being written.
    pub fn numbered(&mut self, word: &str) -> String {
        let stem = format!("{}_{word}", self.id());
        let count = self.counts.entry(stem.clone()).or_default();
        *count += 1;
        format!("{stem}_{count}")
    }

    /// A long formula is given a name, so that several of them still fit in one.
    pub fn shortened(&mut self, formula: Formula) -> Formula {
        const LONGEST: usize = 300;
        if formula.text().len() <= LONGEST {
            return formula;
        }
        let name = self.numbered("part");
        self.draft.add("formulas", &name, json!(formula.text()));
        formula.renamed(name)
    }

    pub fn any_of(&mut self, mut tests: Vec<Formula>) -> Formula {
        // By halves, since each name that stands within another counts as nesting.
        if tests.len() < 2 {
            return tests.pop().unwrap_or(Formula::truth(false));
        }
        let later = tests.split_off(tests.len() / 2);
        let both = self.any_of(tests).or(self.any_of(later));
        self.shortened(both)
    }

    /// Declares a stat that is 0 unless something changes it.
    pub fn stat(&mut self, name: String) -> String {
        self.draft.add("stats", &name, json!({ "formula": "0" }));
        name
    }

    /// The same for a rate out of 10,000, if the database has the trait that changes it.
    pub fn rate(&mut self, (code, data): (i64, i64), name: String) -> Option<String> {
        self.has_trait(code, data).then(|| {
            self.draft
                .add("stats", &name, json!({ "formula": "10000" }));
            name
        })
    }

    /// Declares the formula that reads a switch or a variable. The battle's own value holds once an event has set it.
    fn remembered(&mut self, name: String) -> String {
        let value = format!(
            "battle.variable({name}_is_set) ? battle.variable({name}) : party.flag({name})"
        );
        self.draft.add("formulas", &name, json!(value));
        name
    }

    pub fn switch(&mut self, number: i64) -> String {
        self.remembered(format!("switch_{}", number.max(0)))
    }

    pub fn variable(&mut self, number: i64) -> String {
        self.remembered(format!("variable_{}", number.max(0)))
    }

    /// Its value, and whether it has one.
    pub fn variable_in_formula(&mut self, number: i64) -> (String, String) {
        let (name, reader) = (self.variable(number), self.id());
        let is_set = format!("{name}_is_set");
        self.draft.add(
            "formulas",
            &is_set,
            json!(format!("battle.variable({is_set}) or {name} != 0")),
        );
        self.variable_readers
            .entry(number)
            .or_default()
            .insert(reader);
        (name, is_set)
    }
}
