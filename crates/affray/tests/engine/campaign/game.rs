//! A campaign that is played in lines of text.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Deref;

use affray::campaign::{Campaign, CampaignCommand, CampaignEvent, MemberView, PartyCommand};
use affray::pack::{Encounter, Goods, Source};
use affray::{ActorView, Ruleset, Save};
use serde_json::{Value, json};

use crate::support::{self, Log};

pub struct Game(pub Campaign);

/// Events. They equal the party's own as lines, such as `"renamed actor=hero name=Ash"`.
pub struct Told(pub Vec<CampaignEvent>);

/// `pack` together with `cast.toml`.
#[track_caller]
pub fn rules(pack: &str) -> Ruleset {
    let source = Source::new()
        .file("cast.toml", include_str!("cast.toml"))
        .and_then(|source| source.file("pack.toml", pack));
    match source.and_then(|source| Ruleset::compile(&source)) {
        Ok(rules) => rules,
        Err(error) => panic!("the test's pack is refused:\n{error}"),
    }
}

fn goods(count: &str, id: &str) -> Goods {
    let amount = [(id, count.parse::<i64>().unwrap())];
    match id {
        "gold" | "tokens" => Goods::new().currencies(amount),
        "dagger" | "wand" | "vest" | "mail" => Goods::new().equipment(amount),
        _ => Goods::new().items(amount),
    }
}

/// A command as JSON, as one of the lines matched here, or as a line of a battle. In `fight rat rat`, the
/// party is `red` and the rats are `blue`.
#[track_caller]
pub fn command(line: &str) -> CampaignCommand {
    if line.starts_with('{') {
        return CampaignCommand::from_json(line).unwrap();
    }
    if let Some(foes) = line.strip_prefix("fight ") {
        return PartyCommand::start_battle(support::encounter(&format!(" vs {foes}"))).into();
    }
    let number = |word: &str| word.parse().unwrap();
    match line.split(' ').collect::<Vec<_>>()[..] {
        ["caps", active, roster] => PartyCommand::configure_party(number(active), number(roster)),
        ["add", actor] => PartyCommand::add_member(actor, false),
        ["add", actor, "active"] => PartyCommand::add_member(actor, true),
        ["remove", actor] => PartyCommand::remove_member(actor),
        ["field", actor] => PartyCommand::set_active(actor, true),
        ["bench", actor] => PartyCommand::set_active(actor, false),
        ["rename", actor, name] => PartyCommand::rename(actor, name),
        ["rest"] => PartyCommand::rest(None),
        ["rest", actor] => PartyCommand::rest(Some(actor)),
        ["track", actor] => PartyCommand::track_pp(actor),
        ["give", count, id] => PartyCommand::give(goods(count, id)),
        ["take", count, id] => PartyCommand::take(goods(count, id)),
        ["xp", actor, amount] => PartyCommand::give_xp(actor, number(amount)),
        ["equip", actor, piece] => PartyCommand::equip(actor, piece),
        ["unequip", actor, piece] => PartyCommand::unequip(actor, piece),
        ["teach", actor, skill] => PartyCommand::teach(actor, skill),
        ["evolve", actor] => PartyCommand::evolve(actor, None),
        ["evolve", actor, into] => PartyCommand::evolve(actor, Some(into)),
        ["flag", name, value] => PartyCommand::set_flag(name, number(value)),
        ["start", encounter] => PartyCommand::start_battle(encounter),
        ["refill", actor, ref rest @ ..] => {
            let skill = rest.first().copied().filter(|&skill| skill != "all");
            return affray::Command::restore_pp(actor, skill, rest.get(1).copied().map(number))
                .into();
        }
        _ => return support::command(line).into(),
    }
    .into()
}

impl Game {
    #[track_caller]
    pub fn new(pack: &str) -> Self {
        Self(Campaign::new(&rules(pack), 1))
    }

    /// With `"hero cleric / squire"`, two are active and one is in reserve. There is room for six.
    #[track_caller]
    pub fn party(lineup: &str, pack: &str) -> Self {
        let (active, reserves) = lineup.split_once('/').unwrap_or((lineup, ""));
        let [active, reserves] =
            [active, reserves].map(|ids| Vec::from_iter(ids.split_whitespace()));
        Self::new(&format!(
            "party.max_active = {}\nparty.max_roster = 6\nparty.members = {active:?}\nparty.reserves = {reserves:?}\n{pack}",
            active.len()
        ))
    }

    /// Gives commands that `;` parts. After each, a save must lead back to the same state.
    #[track_caller]
    pub fn play(&mut self, lines: &str) -> Told {
        let mut events = Vec::new();
        for line in lines.split(';').map(str::trim) {
            match self.0.apply(command(line)) {
                Ok(more) => events.extend(more),
                Err(error) => panic!("`{line}` is refused: {error}"),
            }
            let save = Save::from_json(self.save().to_json()).unwrap();
            let loaded = Campaign::load(self.ruleset(), &save).unwrap();
            assert_eq!(
                loaded.state_hash(),
                self.state_hash(),
                "loaded after `{line}`"
            );
        }
        Told(events)
    }

    #[track_caller]
    pub fn start(&mut self, encounter: Encounter) -> Told {
        Told(self.0.apply(PartyCommand::start_battle(encounter)).unwrap())
    }

    /// The refusal as `code: message`, once it is seen to have changed nothing.
    #[track_caller]
    pub fn refuse(&mut self, line: &str) -> String {
        let before = (self.state_hash(), self.save().to_json());
        let error = self.0.apply(command(line)).expect_err(line);
        assert_eq!((self.state_hash(), self.save().to_json()), before);
        let json = json!(error);
        assert_eq!(
            [&json["code"], &json["message"]],
            [error.code(), &error.to_string()]
        );
        assert!(!self.tell_refusal(&error).is_empty());
        format!("{}: {error}", error.code())
    }

    #[track_caller]
    pub fn who(&self, id: &str) -> MemberView<'_> {
        self.member(id).expect("no such member")
    }

    #[track_caller]
    pub fn fighter(&self, id: &str) -> ActorView<'_> {
        self.battle()
            .expect("no battle")
            .actor(id)
            .expect("not in the battle")
    }

    /// The members in order, the active with a star, as in `"*hero cleric"`.
    pub fn roster(&self) -> String {
        let mark = |member: MemberView| {
            format!(
                "{}{}",
                if member.is_active() { "*" } else { "" },
                member.id()
            )
        };
        Vec::from_iter(self.members().map(mark)).join(" ")
    }

    /// Everyone in the battle.
    pub fn cast(&self) -> String {
        Vec::from_iter(self.battle().unwrap().actors().map(|actor| actor.id())).join(" ")
    }

    pub fn skills(&self, id: &str) -> String {
        Vec::from_iter(self.who(id).skills().map(|known| known.skill.id)).join(" ")
    }

    /// A member's statuses, each with the turns that it has left.
    pub fn statuses(&self, id: &str) -> Vec<(&str, Option<u32>)> {
        self.who(id)
            .statuses()
            .map(|held| (held.status.id, held.turns_left))
            .collect()
    }
}

impl Deref for Game {
    type Target = Campaign;

    fn deref(&self) -> &Campaign {
        &self.0
    }
}

impl Told {
    /// All of them, the battle's too.
    pub fn log(&self) -> Log {
        Log(self.0.iter().map(|event| json!(event)).collect())
    }

    /// The events with one of these names.
    pub fn only(&self, names: &str) -> Self {
        let is_named = |event: &&CampaignEvent| names.split(' ').any(|name| event.name() == name);
        Self(self.0.iter().filter(is_named).cloned().collect())
    }

    fn lines(&self) -> Vec<String> {
        let line = |event: &CampaignEvent| {
            let mut fields: BTreeMap<String, Value> = serde_json::from_value(json!(event)).unwrap();
            assert_eq!(fields.remove("event").unwrap(), event.name());
            let fields = fields
                .iter()
                .map(|(key, value)| format!(" {key}={value}").replace('"', ""));
            event.name().to_owned() + &String::from_iter(fields)
        };
        let own = self
            .0
            .iter()
            .filter(|event| matches!(event, CampaignEvent::Party(_)));
        own.map(line).collect()
    }
}

impl<const N: usize> PartialEq<[&str; N]> for Told {
    fn eq(&self, lines: &[&str; N]) -> bool {
        self.lines() == lines
    }
}

impl fmt::Debug for Told {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.lines().fmt(f)
    }
}
