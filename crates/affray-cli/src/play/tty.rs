//! The real terminal: it feeds the app keys and time, and is put back as it was however the game ends.

use std::io::{self, Stdout};
use std::mem::ManuallyDrop;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};
use std::{process, thread};

use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::{self, Event, KeyEventKind};
use ratatui::crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use ratatui::crossterm::{cursor, execute};
use signal_hook::consts::signal;

use super::app::{App, Exit};
use super::draw;
use crate::failure::Failure;

const TICK: Duration = Duration::from_millis(50);
const SIGNALS: &[i32] = &[
    signal::SIGINT,
    signal::SIGTERM,
    #[cfg(unix)]
    signal::SIGHUP,
    #[cfg(unix)]
    signal::SIGQUIT,
];

pub enum Ending {
    Quit,
    Signal(i32),
    Broken(io::Error),
    Panic(Box<dyn Send + std::any::Any>),
}

impl Ending {
    /// For when all that should outlive the game is stored.
    pub fn conclude(self) -> Result<(), Failure> {
        match self {
            Self::Quit => Ok(()),
            Self::Signal(signal) => process::exit(128 + signal),
            Self::Broken(cause) => Err(Failure::Input(format!("the terminal failed: {cause}"))),
            Self::Panic(payload) => panic::resume_unwind(payload),
        }
    }
}

pub fn host(app: &mut App) -> Ending {
    restoring(|| run(app))
}

pub(super) fn restoring(sitting: impl FnOnce() -> io::Result<Ending>) -> Ending {
    // Before the message is printed, or it would vanish with the alternate screen.
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        restore();
        report(panic);
    }));
    match panic::catch_unwind(AssertUnwindSafe(sitting)) {
        Ok(ran) => {
            restore();
            ran.unwrap_or_else(Ending::Broken)
        }
        Err(payload) => Ending::Panic(payload),
    }
}

fn run(app: &mut App) -> io::Result<Ending> {
    let caught = Arc::new(AtomicUsize::new(0));
    for &signal in SIGNALS {
        signal_hook::flag::register_usize(signal, Arc::clone(&caught), signal as usize)?;
    }
    let has_colour = anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never;
    let mut screen = take_over()?;
    // On a thread of its own, because crossterm's read never returns once the terminal has hung up.
    let (sender, events) = mpsc::channel();
    thread::spawn(move || while sender.send(event::read()).is_ok() {});

    let (mut then, mut is_stale) = (Instant::now(), true);
    loop {
        match (caught.load(Ordering::Relaxed), app.exit) {
            (0, None) => {}
            (0, Some(Exit::Quit)) => return Ok(Ending::Quit),
            (0, Some(Exit::Interrupt)) => return Ok(Ending::Signal(signal::SIGINT)),
            (signal, _) => return Ok(Ending::Signal(signal as i32)),
        }
        if is_stale {
            screen.draw(|frame| draw::frame(frame, app, has_colour))?;
        }
        let event = events.recv_timeout(TICK).ok().transpose()?;
        is_stale = app.tick(std::mem::replace(&mut then, Instant::now()).elapsed());
        is_stale |= event.is_some();
        match event {
            Some(Event::Key(key)) if key.kind != KeyEventKind::Release => app.press(key),
            _ => {}
        }
    }
}

/// It is never dropped: that would print, and so panic, on a terminal that is gone.
pub(super) fn take_over() -> io::Result<ManuallyDrop<Terminal<CrosstermBackend<Stdout>>>> {
    terminal::enable_raw_mode()?;
    execute!(io::stdout(), EnterAlternateScreen)?;
    Terminal::new(CrosstermBackend::new(io::stdout())).map(ManuallyDrop::new)
}

/// A failure here means that there is no terminal left to restore.
fn restore() {
    if terminal::is_raw_mode_enabled().unwrap_or(true) {
        let _ = terminal::disable_raw_mode();
        let _ = execute!(io::stdout(), LeaveAlternateScreen, cursor::Show);
    }
}
