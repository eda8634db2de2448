//! Menus: what can be chosen now, and why not the rest.

mod battle;
mod camp;
mod inspect;
mod moving;
mod picker;

use affray::campaign::{Campaign, CampaignCommand};
use affray::pack::Point;
use affray::{ActorId, ActorView, Battle, Command, Ruleset, TeamView};

pub use moving::{distance, next_enemy, nudged, stride};

#[derive(Clone, Debug, PartialEq)]
pub enum Page {
    Top,
    Items,
    Swaps,
    Captures,
    Targets(Usage),
    /// With the cursor on the field.
    Move(Point),
    Inspect,
    Party,
    Member(String),
    Encounters,
}

/// A skill or an item that still needs its target.
#[derive(Clone, Debug, PartialEq)]
pub struct Usage {
    actor: String,
    id: String,
    name: String,
    is_item: bool,
}

impl Usage {
    fn on(&self, ids: &[impl ToString]) -> Command {
        let mut command = match self.is_item {
            true => Command::use_item(&self.actor, &self.id),
            false => Command::use_skill(&self.actor, &self.id),
        };
        if let Command::UseItem {
            target, targets, ..
        }
        | Command::UseSkill {
            target, targets, ..
        } = &mut command
        {
            let mut ids = ids.iter().map(ToString::to_string);
            (*target, *targets) = (ids.next(), ids.collect());
        }
        command
    }
}

#[derive(Clone, Default)]
pub enum Choice {
    Give(Box<CampaignCommand>),
    Open(Page),
    Battle(String),
    Campaign(Vec<String>),
    Rematch(String),
    /// Adds an encounter to the campaign.
    Extend(String),
    /// Shows another actor's menu, or with `None` the one that the battle asks for.
    Focus(Option<ActorId>),
    /// Lets the AI take its turn, with nothing done before it.
    Waive,
    MakeCamp,
    Pick,
    Undo,
    Quit,
    #[default]
    Nothing,
}

impl Choice {
    fn give(command: impl Into<CampaignCommand>) -> Self {
        Self::Give(Box::new(command.into()))
    }

    pub fn command(&self) -> Option<&Command> {
        match self {
            Self::Give(given) if let CampaignCommand::Battle(command) = &**given => Some(command),
            _ => None,
        }
    }
}

#[derive(Default)]
pub struct Menu {
    pub title: String,
    pub entries: Vec<Entry>,
    /// How many entries Space may mark.
    pub most_marks: usize,
    /// Whether it asks who goes next, so that no turn is open.
    pub is_activation: bool,
    /// What hands this decision to the AI.
    pub auto: Option<Command>,
    /// The tiles that can be moved to, or on a plane how far.
    pub tiles: Vec<Point>,
    pub movement: f64,
}

impl Menu {
    fn new(title: impl Into<String>, entries: impl IntoIterator<Item = Entry>) -> Self {
        Self {
            title: title.into(),
            entries: entries.into_iter().collect(),
            ..Self::default()
        }
    }

    /// Whether an entry opens another page, and so decides nothing yet.
    pub fn leads_on(&self, position: usize) -> bool {
        (self.entries.get(position))
            .is_some_and(|entry| matches!(entry.choice, Choice::Open(_) | Choice::Focus(Some(_))))
    }
}

#[derive(Default)]
pub struct Entry {
    pub label: String,
    /// Shown at the end of its row.
    pub note: String,
    /// Shown while the cursor is on it, a paragraph each.
    pub about: Vec<String>,
    pub refusal: Option<String>,
    pub choice: Choice,
    /// The id of the actor or the encounter that it stands for, if any.
    pub subject: String,
    pub key: Option<char>,
    /// The skill or item whose reach is drawn while the cursor is on it.
    usage: Option<Usage>,
}

impl Entry {
    fn new(label: impl Into<String>, choice: Choice) -> Self {
        Self {
            label: label.into(),
            choice,
            ..Self::default()
        }
    }

    /// What choosing it on this page would do, with any marks counted, or why it cannot.
    pub fn chosen(&self, page: &Page, marked: &[String]) -> Result<Choice, String> {
        match page {
            _ if marked.is_empty() => self.refusal.clone().map_or(Ok(self.choice.clone()), Err),
            Page::Targets(usage) => Ok(Choice::give(usage.on(marked))),
            _ => Ok(Choice::Campaign(marked.to_vec())),
        }
    }

    /// Its skill or item, aimed at those who are marked and at its own subject.
    pub fn aim(&self, marked: &[String]) -> Option<Command> {
        let targets = marked
            .iter()
            .chain([&self.subject])
            .filter(|id| !id.is_empty());
        Some(self.usage.as_ref()?.on(&Vec::from_iter(targets)))
    }

    /// Where it moves the actor to.
    pub fn destination(&self) -> Option<Point> {
        match self.choice.command() {
            Some(&Command::Move { to, .. }) if self.refusal.is_none() => Some(to),
            _ => None,
        }
    }

    fn note(self, note: impl Into<String>) -> Self {
        let note = note.into();
        Self { note, ..self }
    }

    fn about(mut self, paragraph: impl Into<String>) -> Self {
        let paragraph = Some(paragraph.into()).filter(|text| !text.is_empty());
        self.about.extend(paragraph);
        self
    }

    fn subject(self, id: &str) -> Self {
        let subject = id.into();
        Self { subject, ..self }
    }

    fn refused(self, refusal: Option<String>) -> Self {
        Self { refusal, ..self }
    }

    fn key(self, key: char) -> Self {
        let key = Some(key);
        Self { key, ..self }
    }
}

/// What a menu is built from.
pub struct Situation<'a> {
    pub rules: &'a Ruleset,
    pub battle: Option<&'a Battle>,
    pub campaign: Option<&'a Campaign>,
    pub page: &'a Page,
    /// Whom the AI is about to play.
    pub ai_actor: Option<ActorView<'a>>,
    pub is_playback: bool,
    /// Whose menu is wanted, in place of the one that the battle asks for, and who else has one.
    pub focus: Option<ActorId>,
    pub others: &'a [ActorId],
    /// Whether the AI's turn waits for the player's leave.
    pub is_offer: bool,
    pub is_players: &'a dyn Fn(TeamView) -> bool,
}

pub fn build(now: &Situation) -> Menu {
    match (now.battle, now.campaign) {
        _ if now.is_playback => Menu::new("The round", []),
        (Some(battle), _) if *now.page == Page::Inspect => inspect::everyone(battle.view()),
        (Some(battle), _) => battle::menu(now, battle.view()),
        (None, Some(campaign)) => camp::menu(now.page, campaign),
        (None, None) => picker::menu(now.rules),
    }
}
