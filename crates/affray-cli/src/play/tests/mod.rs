//! The whole UI, driven by keys and read from the screen.

mod battles;
mod campaigns;
mod declared;
mod field;
mod ground;
mod holders;
mod out_of_turn;
#[cfg(unix)]
mod panics;
mod saves;
mod screen;
mod time;

use std::time::Duration;

use affray::Ruleset;
use clap::Parser;
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use tempfile::TempDir;

use super::app::App;
use super::{PlayArgs, draw};
use crate::failure::Failure;
use crate::load;
use crate::{Cli, Task};

/// No roll in it can change a number, but for `gamble`.
const YARD: &str = r#"
    statuses.sting = { name = "Sting", tick_hp = -1, duration = 3 }
    skills.jab = { name = "Jab", effect = "physical", power = 5 }
    skills.smash = { name = "Smash", effect = "physical", power = 8, cooldown = 2, applies = ["sting"] }
    skills.bolt = { name = "Bolt", effect = "magical", power = 9, cost.mana = 3 }
    skills.gamble = { name = "Gamble", effect = "physical", damage = [1, 9], accuracy = 75, max_pp = 2 }
    skills.sweep = { name = "Sweep", effect = "physical", power = 2, targeting.max_targets = 2 }
    skills.run = { name = "Run", effect = "escape" }
    skills.nip = { name = "Nip", effect = "physical", power = 2 }
    items.salve = { name = "Salve", effect = "heal", amount = 10 }
    actors.rat = { name = "Rat", stats.max_hp = 10, skills = ["nip"], capture_rate = 100 }
    actors.squire = { name = "Squire", stats.max_hp = 20, skills = ["jab"] }
    [actors.hero]
    name = "Hero"
    stats = { max_hp = 40, initiative = 5 }
    resources.mana = { max = 4, start = 4 }
    skills = ["jab", "smash", "bolt", "gamble", "sweep", "run"]
    [encounters.yard]
    name = "The Yard"
    teams = [
      { id = "party", control = "player", members = ["hero"], bench = ["squire"], items.salve = 2 },
      { id = "pests", members = [{ actor = "rat", count = 2 }] },
    ]
"#;

struct Table {
    app: App,
    folder: TempDir,
    size: (u16, u16),
}

fn arguments(line: &str) -> PlayArgs {
    let words = ["affray", "play"]
        .into_iter()
        .chain(line.split_whitespace());
    match Cli::try_parse_from(words).unwrap().task {
        Task::Play(args) => args,
        _ => unreachable!(),
    }
}

impl Table {
    /// `line` follows `affray play`.
    fn built_in(line: &str) -> Self {
        let args = arguments(line);
        Self::new(&args, load::ruleset(&args.pack).ok().unwrap())
    }

    fn of(pack: &str, line: &str) -> Self {
        let args = arguments(&format!("pack.toml --seed 1 {line}"));
        Self::new(&args, Ruleset::from_toml(pack).unwrap())
    }

    fn new(args: &PlayArgs, rules: Ruleset) -> Self {
        let folder = TempDir::new().unwrap();
        let app = super::open(args, rules, folder.path()).ok().unwrap();
        let mut table = Self {
            app,
            folder,
            size: (110, 34),
        };
        table.settle();
        table
    }

    /// Starts the program again in the same folder.
    fn reopen(&mut self, line: &str) -> Result<(), String> {
        let args = arguments(&format!("pack --seed 1 {line}"));
        match super::open(&args, self.app.rules.clone(), self.folder.path()) {
            Ok(app) => self.app = app,
            Err(Failure::Input(cause)) => return Err(cause),
            Err(_) => unreachable!(),
        }
        Ok(())
    }

    /// Each word is a key's name, or keys to type. No time passes.
    fn tap(&mut self, keys: &str) -> &mut Self {
        use KeyCode::*;
        for word in keys.split_whitespace() {
            let named = [
                Enter, Esc, Up, Down, Left, Right, Tab, Home, End, PageUp, PageDown,
            ];
            let named = named.into_iter().find(|key| format!("{key:?}") == word);
            match (named, word.strip_prefix("Ctrl-")) {
                (Some(key), _) => self.app.press(key.into()),
                (_, Some(key)) => {
                    let key = Char(key.parse().unwrap());
                    self.app.press(KeyEvent::new(key, KeyModifiers::CONTROL));
                }
                _ if word == "Space" => self.app.press(Char(' ').into()),
                _ => word
                    .chars()
                    .for_each(|key| self.app.press(Char(key).into())),
            }
        }
        self
    }

    /// Taps, and then waits for the AI.
    fn press(&mut self, keys: &str) -> &mut Self {
        self.tap(keys).settle()
    }

    fn settle(&mut self) -> &mut Self {
        let is_busy = |app: &App| app.is_busy() && !app.pace.is_paused && app.overlay.is_none();
        while !self.app.is_watching() && (is_busy(&self.app) || self.app.pace.is_thinking()) {
            self.wait(if is_busy(&self.app) { 2000 } else { 0 });
        }
        self
    }

    fn wait(&mut self, millis: u64) -> &mut Self {
        self.app.tick(Duration::from_millis(millis));
        self
    }

    /// Goes down the menu to each entry that starts with one of these labels, and takes it.
    #[track_caller]
    fn pick(&mut self, labels: &[&str]) -> &mut Self {
        for label in labels {
            self.point(label).press("Enter");
        }
        self
    }

    #[track_caller]
    fn point(&mut self, label: &str) -> &mut Self {
        let found = (self.app.menu.entries.iter()).position(|entry| entry.label.starts_with(label));
        let position = found.unwrap_or_else(|| panic!("no {label}:\n{}", self.screen()));
        self.tap("Home").tap(&"Down ".repeat(position))
    }

    fn is_over(&self) -> bool {
        self.app.battle().unwrap().outcome().is_some()
    }

    fn finish_by_ai(&mut self) -> &mut Self {
        while !self.is_over() {
            self.settle().press("a");
        }
        self
    }

    fn hp(&self, actor: &str) -> i32 {
        self.app.battle().unwrap().actor(actor).unwrap().hp()
    }

    fn state(&self) -> String {
        self.app.game.as_ref().unwrap().save().to_json()
    }

    fn buffer(&mut self, has_colour: bool) -> Buffer {
        let mut terminal = Terminal::new(TestBackend::new(self.size.0, self.size.1)).unwrap();
        let drawn = terminal.draw(|frame| draw::frame(frame, &mut self.app, has_colour));
        drawn.unwrap().buffer.clone()
    }

    fn screen(&mut self) -> String {
        let buffer = self.buffer(true);
        let rows = buffer.content.chunks(self.size.0.into());
        rows.map(|row| row.iter().map(|cell| cell.symbol()).collect::<String>() + "\n")
            .collect()
    }

    /// Runs of spaces count as one.
    fn has(&mut self, text: &str) -> bool {
        let squeezed = |text: &str| {
            text.split(' ')
                .filter(|it| !it.is_empty())
                .collect::<Vec<_>>()
                .join(" ")
        };
        squeezed(&self.screen()).contains(&squeezed(text))
    }

    #[track_caller]
    fn shows(&mut self, text: &str) -> &mut Self {
        assert!(self.has(text), "no `{text}` in\n{}", self.screen());
        self
    }

    #[track_caller]
    fn lacks(&mut self, text: &str) -> &mut Self {
        assert!(!self.has(text), "`{text}` in\n{}", self.screen());
        self
    }
}
