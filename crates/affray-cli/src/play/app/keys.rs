//! What each key does.

use std::path::Path;

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::{App, Exit, Notice, Overlay};
use crate::play::menu::{self, Page};

pub const HELP: &[(&str, &str)] = &[
    (
        "↑ ↓  k j",
        "Go through the menu; Home and End go to its ends",
    ),
    (
        "Enter  1-9",
        "Choose; while the AI is up, have it move at once",
    ),
    ("Esc  ←", "Go back"),
    (
        "Space",
        "Mark several targets or encounters; otherwise pause",
    ),
    ("m", "Move: the arrows or h j k l pick the place"),
    ("Tab", "While moving, jump to the next enemy"),
    ("e", "End the turn"),
    ("n p", "Go to your next or previous actor who has a menu"),
    ("a", "Let the actor's own AI decide"),
    ("t", "Ask the search AI for a tip"),
    ("i", "Inspect everyone, and the kinds of ground"),
    ("u", "Undo, back to your last decision"),
    ("PgUp PgDn", "Scroll the log"),
    ("L", "Read the log on the whole screen"),
    ("+ -", "Make the AI faster or slower"),
    ("s", "Save"),
    ("q", "Quit; it asks first if there is something to lose"),
    (
        "Ctrl-C",
        "Quit at once, and keep unsaved play in a new file",
    ),
];

/// How many lines of the log a page key scrolls, beside the menu and on the whole screen.
const SHORT_PAGE: isize = 5;
const LONG_PAGE: isize = 15;

impl App {
    pub fn press(&mut self, key: KeyEvent) {
        self.notice = None;
        // Windows reports AltGr as Ctrl and Alt together.
        let done = match (key.modifiers == KeyModifiers::CONTROL, key.code) {
            (true, code) => return self.press_with_control(code),
            (_, code) => match self.overlay.take() {
                Some(overlay) => self.press_over(overlay, code),
                None => self.press_in_game(code),
            },
        };
        if let Err(problem) = done {
            self.notice = Some(Notice::Problem(problem));
        }
    }

    fn press_with_control(&mut self, code: KeyCode) {
        match (code, &mut self.overlay) {
            (KeyCode::Char('c'), _) => self.exit = Some(Exit::Interrupt),
            (KeyCode::Char('u'), Some(Overlay::SaveAs { name, .. })) => name.clear(),
            // What some terminals send for Backspace.
            (KeyCode::Char('h'), _) => self.press(KeyCode::Backspace.into()),
            _ => {}
        }
    }

    /// The overlay has been taken down, and stays so unless this puts it back.
    fn press_over(&mut self, mut overlay: Overlay, code: KeyCode) -> Result<(), String> {
        use KeyCode::*;
        match (&mut overlay, code) {
            (_, Esc) => return Ok(()),
            (Overlay::Help { scroll }, Up | Char('k')) => *scroll = scroll.saturating_sub(1),
            (Overlay::Help { scroll }, Down | Char('j')) => *scroll = scroll.saturating_add(1),
            (Overlay::Help { .. }, _) | (Overlay::Log, Char('L' | 'q') | Enter) => return Ok(()),
            (Overlay::Log, _) => self.log.scroll_back(match code {
                Up | Char('k') => 1,
                Down | Char('j') => -1,
                PageUp => LONG_PAGE,
                PageDown => -LONG_PAGE,
                Home => isize::MAX,
                End => isize::MIN,
                _ => 0,
            }),
            (Overlay::ConfirmQuit, Char('s') | Enter) => {
                self.ask_where_to_save(true);
                return Ok(());
            }
            (Overlay::ConfirmQuit, Char('d')) => self.exit = Some(Exit::Quit),
            (Overlay::SaveAs { name, .. }, Char(sign)) => name.push(sign),
            (Overlay::SaveAs { name, .. }, Backspace) => drop(name.pop()),
            (Overlay::SaveAs { name, then_quit }, Enter) if !name.trim().is_empty() => {
                if let Err(problem) = self.save(Path::new(name.trim())) {
                    self.overlay = Some(overlay);
                    return Err(problem);
                }
                self.notice = Some(Notice::News(format!("Saved in {}", name.trim())));
                self.exit = then_quit.then_some(Exit::Quit);
                return Ok(());
            }
            _ => {}
        }
        self.overlay = Some(overlay);
        Ok(())
    }

    fn press_in_game(&mut self, code: KeyCode) -> Result<(), String> {
        use KeyCode::*;
        if let Some(page) = self.steer(code) {
            self.turn_to(page);
            return Ok(());
        }
        let (cursor, count) = (self.cursor(), self.menu.entries.len().max(1));
        match code {
            Up | Char('k') | BackTab => self.point_at((cursor + count - 1) % count),
            Down | Char('j') | Tab => self.point_at((cursor + 1) % count),
            Home => self.point_at(0),
            End => self.point_at(count),
            Esc | Left | Backspace | Char('h') => self.back(),
            Enter if self.menu.entries.is_empty() => drop(self.step()),
            Enter => return self.confirm(),
            Right | Char('l') if self.menu.leads_on(cursor) => return self.confirm(),
            Char(digit @ '1'..='9') if digit as usize - ('1' as usize) < count => {
                self.point_at(digit as usize - '1' as usize);
                return self.confirm();
            }
            Char(' ') if self.menu.most_marks > 0 => return self.mark(),
            Char(' ') if self.battle().is_some() => self.pace.is_paused ^= true,
            Char(key @ ('m' | 'e')) => return self.take_shortcut(key),
            Char('a') => return (self.menu.auto.clone()).map_or(Ok(()), |it| self.give(it.into())),
            Char('n') => self.switch_actor(1),
            Char('p') => self.switch_actor(-1),
            Char('t') => self.ask_for_hint(),
            Char('i') if *self.page() == Page::Inspect => self.back(),
            Char('i') if self.battle().is_some() => {
                if self.playback.is_some() {
                    self.end_playback();
                    self.show_top();
                }
                self.open(Page::Inspect);
            }
            Char('i') if self.campaign().is_some() && *self.page() != Page::Party => {
                self.open(Page::Party);
            }
            Char('u') => self.undo(),
            PageUp => self.log.scroll_back(SHORT_PAGE),
            PageDown => self.log.scroll_back(-SHORT_PAGE),
            Char('L') if self.game.is_some() => self.overlay = Some(Overlay::Log),
            Char('+' | '=') => self.notice = Some(Notice::News(self.pace.change_speed(1))),
            Char('-') => self.notice = Some(Notice::News(self.pace.change_speed(-1))),
            Char('s') if self.game.is_some() => self.ask_where_to_save(false),
            Char('?') | F(1) => self.overlay = Some(Overlay::Help { scroll: 0 }),
            Char('q') => self.quit(),
            _ => {}
        }
        Ok(())
    }

    /// While a place is being picked, the page with the cursor where this key takes it.
    fn steer(&self, code: KeyCode) -> Option<Page> {
        use KeyCode::*;
        let (&Page::Move(spot), Some(battle), Some(actor)) =
            (self.page(), self.battle(), self.actor())
        else {
            return None;
        };
        let direction = match code {
            Left | Char('h') => [-1.0, 0.0],
            Right | Char('l') => [1.0, 0.0],
            Up | Char('k') => [0.0, -1.0],
            Down | Char('j') => [0.0, 1.0],
            Tab => return Some(Page::Move(menu::next_enemy(battle.view(), actor, spot))),
            _ => return None,
        };
        Some(Page::Move(menu::nudged(
            battle.view(),
            actor,
            spot,
            direction,
        )))
    }

    fn take_shortcut(&mut self, key: char) -> Result<(), String> {
        let mut entries = self.menu.entries.iter();
        let Some(position) = entries.position(|entry| entry.key == Some(key)) else {
            return Ok(());
        };
        self.point_at(position);
        self.confirm()
    }

    fn confirm(&mut self) -> Result<(), String> {
        match self.chosen() {
            Some(choice) => self.choose(choice?),
            None => Ok(()),
        }
    }

    fn mark(&mut self) -> Result<(), String> {
        let Some(entry) = self.menu.entries.get(self.cursor()) else {
            return Ok(());
        };
        if let Some(refusal) = &entry.refusal {
            return Err(refusal.clone());
        }
        let most = self.menu.most_marks;
        match self.marked.iter().position(|id| *id == entry.subject) {
            Some(position) => drop(self.marked.remove(position)),
            None if self.marked.len() == most => return Err(format!("it takes {most} at most")),
            None => self.marked.push(entry.subject.clone()),
        }
        self.point_at(self.cursor());
        Ok(())
    }
}
