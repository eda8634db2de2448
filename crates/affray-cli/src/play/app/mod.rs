//! The state of a sitting, and what each choice does to it.

mod keys;
mod menus;
mod pace;
mod playback;

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use affray::ai::AiPlayers;
use affray::campaign::{Campaign, CampaignCommand};
use affray::pack::Control;
use affray::{ActorId, Battle, Command, Forecast, Ruleset, SaveError, TeamView, limits};

use super::game::{Bookmark, Game};
use super::log::Log;
use super::menu::{self, Choice, Menu, Page, Situation};
use super::route;
use super::slot::Slot;
pub use keys::HELP;
use menus::OpenMenus;
use pace::Pace;
use playback::Playback;

pub struct App {
    pub rules: Ruleset,
    pub players: AiPlayers,
    pub seed: u64,
    /// Whether the dice came from a save, and not from the seed.
    pub is_resumed: bool,
    /// `None` while an encounter is being picked.
    pub game: Option<Game>,
    pub log: Log,
    past: VecDeque<Moment>,
    /// The pages that are open, each with its cursor. The last is on show.
    trail: Vec<(Page, usize)>,
    pub menu: Menu,
    pub forecast: Forecast,
    /// The ids that Space has marked on this page, in order.
    pub marked: Vec<String>,
    pub overlay: Option<Overlay>,
    /// It stands in place of the key hints until the next key.
    pub notice: Option<Notice>,
    pub pace: Pace,
    pub menus: OpenMenus,
    /// While a round that has happened is being shown.
    pub playback: Option<Playback>,
    pub slot: Slot,
    /// Whether the player has decided anything since the last save.
    is_unsaved: bool,
    pub exit: Option<Exit>,
}

/// Where an undo goes back to.
struct Moment {
    mark: Bookmark,
    log_len: usize,
    focus: Option<ActorId>,
    /// Whether all that the player did next was to say who acts.
    was_activation: bool,
}

pub enum Overlay {
    Help { scroll: u16 },
    Log,
    SaveAs { name: String, then_quit: bool },
    ConfirmQuit,
}

pub enum Notice {
    News(String),
    Problem(String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Exit {
    Quit,
    Interrupt,
}

impl App {
    pub fn new(rules: Ruleset, players: AiPlayers, seed: u64, folder: &Path) -> Self {
        let mut app = Self {
            rules,
            players,
            seed,
            is_resumed: false,
            game: None,
            log: Log::default(),
            past: VecDeque::new(),
            trail: Vec::new(),
            menu: Menu::default(),
            forecast: Forecast::default(),
            marked: Vec::new(),
            overlay: None,
            notice: None,
            pace: Pace::default(),
            menus: OpenMenus::default(),
            playback: None,
            slot: Slot::new(folder),
            is_unsaved: false,
            exit: None,
        };
        app.show_top();
        app
    }

    pub fn battle(&self) -> Option<&Battle> {
        self.game.as_ref()?.battle()
    }

    pub fn campaign(&self) -> Option<&Campaign> {
        self.game.as_ref()?.campaign()
    }

    pub fn is_players(&self, team: TeamView) -> bool {
        team.control() == Control::Player && self.players.iter().all(|(id, _)| id != team.id())
    }

    /// Whether a battle is on show in which the player has no team.
    pub fn is_watching(&self) -> bool {
        (self.battle()).is_some_and(|battle| !battle.teams().any(|team| self.is_players(team)))
    }

    pub fn start_battle(&mut self, id: &str) -> Result<(), String> {
        let mut log = Log::default();
        let game = Game::of_battle(&self.rules, id, self.seed, &mut log)?;
        self.slot.release();
        self.sit_down(Some(game), log);
        Ok(())
    }

    pub fn start_campaign(&mut self, ids: &[String]) -> Result<(), String> {
        let game = Game::of_campaign(&self.rules, ids, self.seed)?;
        self.slot.release();
        self.sit_down(Some(game), Log::default());
        Ok(())
    }

    pub fn resume(&mut self, path: &Path) -> Result<(), SaveError> {
        let game = Game::load(&self.rules, &self.slot.read(path)?)?;
        // A save of format 1 has none.
        if game.seed() != 0 {
            self.seed = game.seed();
        }
        let mut log = Log::default();
        log.heading(&format!("Resumed from {}", path.display()));
        if let Some(battle) = game.battle() {
            log.tell_caveats(battle.view());
        }
        self.sit_down(Some(game), log);
        self.is_resumed = true;
        Ok(())
    }

    fn sit_down(&mut self, game: Option<Game>, log: Log) {
        (self.game, self.log) = (game, log);
        (self.is_unsaved, self.is_resumed) = (false, false);
        self.past.clear();
        self.begin_scene();
    }

    /// After a jump to another moment. A clock waits until the player has had a look.
    fn begin_scene(&mut self) {
        let clock = self.battle().and_then(|battle| battle.view().clock());
        self.pace.restart(clock, self.is_watching());
        self.menus = OpenMenus::default();
        self.end_playback();
        self.show_top();
    }

    pub fn page(&self) -> &Page {
        self.trail.last().map_or(&Page::Top, |(page, _)| page)
    }

    pub fn cursor(&self) -> usize {
        self.trail.last().map_or(0, |&(_, cursor)| cursor)
    }

    pub fn show_top(&mut self) {
        self.find_menus();
        self.open_top();
    }

    fn open_top(&mut self) {
        self.trail.clear();
        self.open(Page::Top);
    }

    pub fn open(&mut self, page: Page) {
        self.trail.push((page, 0));
        self.marked.clear();
        self.menu = self.build_menu();
        let mut entries = self.menu.entries.iter();
        self.point_at(
            entries
                .position(|entry| entry.refusal.is_none())
                .unwrap_or(0),
        );
    }

    /// Puts another page in the place of the one on show.
    pub fn turn_to(&mut self, page: Page) {
        self.trail.pop();
        self.open(page);
    }

    pub fn point_at(&mut self, position: usize) {
        if let Some((_, cursor)) = self.trail.last_mut() {
            *cursor = position.min(self.menu.entries.len().saturating_sub(1));
        }
        self.forecast = self.forecast_of_chosen().unwrap_or_default();
    }

    fn build_menu(&self) -> Menu {
        menu::build(&Situation {
            rules: &self.rules,
            battle: self.battle(),
            campaign: self.campaign(),
            page: self.page(),
            ai_actor: self.ai_actor(),
            is_playback: self.playback.is_some(),
            focus: self.menus.focus,
            others: &self.menus.others,
            is_offer: self.menus.is_offer,
            is_players: &|team| self.is_players(team),
        })
    }

    /// What Enter would do, or why it cannot.
    fn chosen(&self) -> Option<Result<Choice, String>> {
        let entry = self.menu.entries.get(self.cursor())?;
        Some(entry.chosen(self.page(), &self.marked))
    }

    /// Odds are worked out for that choice alone, as they can be slow.
    fn forecast_of_chosen(&self) -> Option<Forecast> {
        let choice = self.chosen()?.ok()?;
        self.battle()?.forecast(choice.command()?).ok()
    }

    /// After the game has changed under the page on show.
    pub fn refresh(&mut self) {
        self.menu = self.build_menu();
        self.point_at(self.cursor());
    }

    pub fn back(&mut self) {
        if self.trail.len() > 1 {
            self.trail.pop();
            self.marked.clear();
            self.refresh();
        } else if self.menus.focus.is_some() && !self.menus.is_offer {
            self.focus_on(None);
        } else if self.past.back().is_some_and(|moment| moment.was_activation) {
            self.undo();
        }
    }

    pub fn choose(&mut self, choice: Choice) -> Result<(), String> {
        match choice {
            Choice::Give(command) => return self.give(*command),
            Choice::Open(page) => self.open(page),
            Choice::Battle(id) => return self.start_battle(&id),
            Choice::Campaign(ids) => return self.start_campaign(&ids),
            Choice::Rematch(id) => {
                self.seed = self.seed.wrapping_add(1);
                return self.start_battle(&id);
            }
            Choice::Extend(id) => {
                self.decide(false, |game, log| game.extend(&id, log))?;
                self.show_top();
            }
            Choice::MakeCamp => {
                self.game.iter_mut().for_each(Game::make_camp);
                self.log.heading("Camp");
                self.begin_scene();
            }
            Choice::Pick => self.sit_down(None, Log::default()),
            Choice::Focus(actor) => self.focus_on(actor),
            Choice::Waive => self.waive(),
            Choice::Undo => self.undo(),
            Choice::Quit => self.quit(),
            Choice::Nothing => {}
        }
        Ok(())
    }

    /// A command of the player's own.
    pub fn give(&mut self, command: CampaignCommand) -> Result<(), String> {
        let (was_camp, catch_up) = (self.battle().is_none(), self.clock_command());
        // On a clock the others may act before the turn ends, which Esc must not take back.
        let is_activation = catch_up.is_none()
            && matches!(command, CampaignCommand::Battle(Command::Activate { .. }));
        let (playback, log_len) = (Playback::prepare(self.battle(), &command), self.log.len());
        let actor = self.actor().map(|actor| actor.handle());
        self.decide(is_activation, |game, log| {
            if let (Some(actor), CampaignCommand::Battle(command)) = (actor, &command) {
                game.note_choice(actor, command);
            }
            let mut commands = catch_up.iter().chain([&command]);
            commands.try_for_each(|command| game.apply(command, log))
        })?;
        self.play_back(playback, log_len);
        self.pace.carry_on(true);
        match (was_camp, self.battle().is_none()) {
            (true, true) if self.trail.len() > 1 => self.back(),
            (true, true) => self.refresh(),
            (true, false) => self.begin_scene(),
            _ => self.show_top(),
        }
        Ok(())
    }

    /// Makes a change that can be undone, whole or not at all.
    fn decide(
        &mut self,
        was_activation: bool,
        change: impl FnOnce(&mut Game, &mut Log) -> Result<(), String>,
    ) -> Result<(), String> {
        let (Some(game), log_len) = (&mut self.game, self.log.len()) else {
            return Ok(());
        };
        let mark = game.bookmark();
        self.log.truncate(log_len);
        if let Err(refusal) = change(game, &mut self.log) {
            game.go_back_to(mark);
            self.log.truncate(log_len);
            return Err(refusal);
        }
        self.remember(mark, log_len, was_activation);
        self.is_unsaved = true;
        Ok(())
    }

    /// A command that the player did not give. Only one who is watching can step back over it.
    pub fn let_happen(&mut self, command: Command) {
        if let Some(game) = self.game.as_ref().filter(|_| self.is_watching()) {
            self.remember(game.bookmark(), self.log.len(), false);
        }
        let command = command.into();
        let (playback, log_len) = (Playback::prepare(self.battle(), &command), self.log.len());
        match (self.game.as_mut()).map(|game| game.apply(&command, &mut self.log)) {
            Some(Err(refusal)) => {
                self.notice = Some(Notice::Problem(refusal));
                self.pace.is_paused = true;
            }
            // That page tells of the battle as it is.
            _ if *self.page() == Page::Inspect => {}
            _ => self.play_back(playback, log_len),
        }
        match self.page() {
            Page::Inspect => {
                self.find_menus();
                self.refresh();
            }
            _ => self.show_top(),
        }
    }

    fn remember(&mut self, mark: Bookmark, log_len: usize, was_activation: bool) {
        if self.past.len() == limits::UNDO {
            self.past.pop_front();
        }
        self.past.push_back(Moment {
            mark,
            log_len,
            focus: self.menus.focus,
            was_activation,
        });
    }

    pub fn undo(&mut self) {
        let Some(moment) = self.past.pop_back() else {
            self.notice = Some(Notice::Problem("there is nothing to undo".into()));
            return;
        };
        self.log.truncate(moment.log_len);
        if let Some(game) = &mut self.game {
            game.go_back_to(moment.mark);
        }
        self.is_unsaved |= !self.is_watching();
        self.begin_scene();
        if moment.focus.is_some() {
            self.focus_on(moment.focus);
        }
        self.pace.is_paused |= self.is_watching();
    }

    fn has_something_to_lose(&self) -> bool {
        self.is_unsaved && self.game.as_ref().is_some_and(|game| !game.is_finished())
    }

    pub fn quit(&mut self) {
        match self.has_something_to_lose() {
            true => self.overlay = Some(Overlay::ConfirmQuit),
            false => self.exit = Some(Exit::Quit),
        }
    }

    pub fn ask_where_to_save(&mut self, then_quit: bool) {
        let own = self.slot.path().map(|path| path.display().to_string());
        let name = own.unwrap_or_else(|| self.free_name());
        self.overlay = Some(Overlay::SaveAs { name, then_quit });
    }

    fn free_name(&self) -> String {
        self.slot.free_name(match (self.campaign(), self.battle()) {
            (None, Some(battle)) => battle.id(),
            _ => "campaign",
        })
    }

    pub fn save(&mut self, path: &Path) -> Result<(), String> {
        let mut game = self.game.clone().ok_or("no game has begun")?;
        if let Some(catch_up) = self.clock_command() {
            game.apply(&catch_up, &mut Log::default())?;
        }
        self.slot.write(path, game.save())?;
        self.is_unsaved = false;
        Ok(())
    }

    /// For an end that the player was not asked about. It takes a new file, since the last save may be one that
    /// they mean to go back to.
    pub fn rescue(&mut self) -> Result<(), String> {
        match self.has_something_to_lose() && self.exit != Some(Exit::Quit) {
            true => self.save(&PathBuf::from(self.free_name())),
            false => Ok(()),
        }
    }

    /// Which fight of a campaign is on show or next, and of how many.
    pub fn progress(&self) -> Option<(usize, usize)> {
        let campaign = self.campaign()?;
        let is_just_won = campaign.battle().is_none()
            && self.battle().is_some()
            && route::was_victory(campaign) == Some(true);
        let position = route::won(campaign) + usize::from(!is_just_won);
        Some((position, route::stops(campaign).count())).filter(|(at, all)| (1..=*all).contains(at))
    }
}
