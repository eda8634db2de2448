//! The chore game's server, on loopback and with its file on disk: how long an action waits among 100 fights.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::net::TcpStream;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicI64, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use jiff::{SignedDuration, Timestamp};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};
use serde_json::{Value, json};

use crate::measure::{Report, Result, Target};

const SECOND: Duration = Duration::from_secs(1);
/// Of one fight: start, chore, defend, strike, chore, and the chore that wins.
const STEPS: usize = 6;

/// An error that can leave a thread.
type Sent<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

pub fn action_latency(report: &mut Report) -> Result<()> {
    run(report, 100, 30 * SECOND, 10 * SECOND).map_err(|cause| cause as _)
}

fn run(report: &mut Report, fights: u64, paced: Duration, flat_out: Duration) -> Sent<()> {
    // Beside the program, since the system's temporary folder may be held in memory.
    let data = tempfile::tempdir_in(std::env::current_exe()?.with_file_name(""))?;
    let skipped = Arc::new(AtomicI64::new(0));
    let ahead = Arc::clone(&skipped);
    let clock = move || Timestamp::now() + SignedDuration::from_secs(ahead.load(Ordering::SeqCst));
    let server = affray_web::Options::new(data.path())
        .port(0)
        .clock(clock)
        .bind()?;
    let url = server.url();
    thread::spawn(|| server.run());
    let mut players = household(&url, fights, &skipped)?;

    let sync = file_syncs(data.path())?;
    sync.rows(report, "a bare file sync", Target::None);

    let waits = load(&url, &mut players, |player, start| {
        player.paced(start, paced)
    })?;
    waits.rows(
        report,
        &format!("{fights} fights, paced"),
        Target::AtMost(50.0),
    );
    let label = "server: paced median over the file sync's";
    report.row(
        label,
        waits.percentile(50) / sync.percentile(50),
        "times",
        Target::None,
    );

    let waits = load(&url, &mut players, |player, _| player.flat_out(flat_out))?;
    waits.rows(report, &format!("{fights} fights, flat out"), Target::None);
    let rate = waits.sorted.len() as f64 / waits.in_all.as_secs_f64();
    report.row("server: actions, flat out", rate, "a second", Target::None);
    Ok(())
}

struct Waits {
    sorted: Vec<Duration>,
    in_all: Duration,
}

impl Waits {
    fn since(start: Instant, mut waits: Vec<Duration>) -> Self {
        let in_all = start.elapsed();
        waits.sort();
        Self {
            sorted: waits,
            in_all,
        }
    }

    /// In milliseconds, by nearest rank.
    fn percentile(&self, percent: usize) -> f64 {
        self.sorted[(self.sorted.len() * percent).div_ceil(100) - 1].as_secs_f64() * 1e3
    }

    fn rows(&self, report: &mut Report, what: &str, target: Target) {
        report.row(
            &format!("server: {what}, median"),
            self.percentile(50),
            "ms",
            Target::None,
        );
        report.row(
            &format!("server: {what}, 99th percentile"),
            self.percentile(99),
            "ms",
            target,
        );
    }
}

/// The least that a commit can cost on this disk: one page written over, and synced.
fn file_syncs(folder: &Path) -> io::Result<Waits> {
    let (mut file, start) = (File::create(folder.join("yardstick"))?, Instant::now());
    let waits = (0..=u8::MAX).map(|byte| {
        let start = Instant::now();
        file.rewind()?;
        file.write_all(&[byte; 4096])?;
        file.sync_all().map(|()| start.elapsed())
    });
    Ok(Waits::since(start, waits.collect::<io::Result<_>>()?))
}

/// Sets the sample household up, with new heroes who are each some way into a fight.
fn household<'a>(url: &str, heroes: u64, skipped: &'a AtomicI64) -> Sent<Vec<Player<'a>>> {
    let mut master = Connection::to(url);
    master.post(
        "setup",
        &json!({"name": "Bench", "time_zone": "UTC", "sample": true, "pin": "1234"}),
    )?;
    // So that every win pays, and nobody ends up in the Hospital.
    let settings = json!({"name": "Bench", "win_restores_hp": true, "free_ap_per_day": 1000});
    master.post(
        "actions",
        &json!({"request": "settings", "action": "save_settings", "settings": settings}),
    )?;
    let heroes = (0..heroes).map(|number| {
        let name = format!("Hero {number}");
        let save = json!({"request": name, "action": "save_hero", "profile": {"name": name}});
        let mut player = Player {
            hero: master.post("actions", &save)?["id"].take(),
            connection: Connection::to(url),
            dice: Pcg32::seed_from_u64(number),
            steps: 0,
            fight: Value::Null,
            skipped,
        };
        (0..=number as usize % (STEPS - 1)).try_for_each(|_| player.step())?;
        Ok(player)
    });
    heroes.collect()
}

/// Lets every player play at once, each with a change stream, which must hear of every action.
fn load(
    url: &str,
    players: &mut [Player],
    play: impl Fn(&mut Player, Instant) -> Sent<Vec<Duration>> + Sync,
) -> Sent<Waits> {
    let streams = players.iter().map(|_| Stream::open(url));
    let mut streams = streams.collect::<io::Result<Vec<_>>>()?;
    let (start, is_over) = (Instant::now(), AtomicBool::new(false));
    let waits = thread::scope(|scope| -> Sent<_> {
        // One thread reads them all, so that the clients leave the cores to the server.
        let reader = scope.spawn(|| {
            while !is_over.load(Ordering::SeqCst) {
                streams.iter_mut().try_for_each(Stream::drain)?;
                thread::sleep(SECOND / 10);
            }
            io::Result::Ok(())
        });
        let threads = Vec::from_iter(
            players
                .iter_mut()
                .map(|player| scope.spawn(|| play(player, start))),
        );
        let played = Vec::from_iter(threads.into_iter().map(|thread| thread.join()));
        is_over.store(true, Ordering::SeqCst);
        let played = played
            .into_iter()
            .map(|waits| waits.map_err(|_| "a player panicked")?);
        let waits = Waits::since(start, played.collect::<Sent<Vec<_>>>()?.concat());
        reader.join().map_err(|_| "the reader panicked")??;
        Ok(waits)
    })?;
    for stream in &mut streams {
        stream.hear(waits.sorted.len())?;
    }
    Ok(waits)
}

struct Player<'a> {
    hero: Value,
    connection: Connection,
    dice: Pcg32,
    steps: usize,
    fight: Value,
    /// The seconds by which the server's clock is ahead.
    skipped: &'a AtomicI64,
}

impl Player<'_> {
    /// Timed from when each action was due, so that a slow answer also counts against those it holds up.
    fn paced(&mut self, start: Instant, length: Duration) -> Sent<Vec<Duration>> {
        let waits = (0..length.as_secs() as u32).map(|second| {
            let phase = f64::from(self.dice.next_u32()) / f64::from(u32::MAX);
            let due = start + SECOND * second + SECOND.mul_f64(phase);
            thread::sleep(due.saturating_duration_since(Instant::now()));
            self.step().map(|()| due.elapsed())
        });
        waits.collect()
    }

    fn flat_out(&mut self, length: Duration) -> Sent<Vec<Duration>> {
        let end = Instant::now() + length;
        let starts = std::iter::repeat_with(Instant::now).take_while(|&now| now < end);
        starts
            .map(|start| self.step().map(|()| start.elapsed()))
            .collect()
    }

    /// Refuses an action that did not do what it was sent for.
    fn step(&mut self) -> Sent<()> {
        let (fight, step) = (&self.fight, self.steps % STEPS);
        let chore =
            |chore| json!({"action": "finish_chore", "fight": fight, "beast": 0, "chore": chore});
        let (mut action, beat) = match step {
            0 => (
                json!({"action": "start_fight", "hero": self.hero, "target": {"kind": "free", "beasts": [1]}}),
                "appeared",
            ),
            1 => (chore(0), "chore"),
            2 => (json!({"action": "defend", "fight": fight}), "defended"),
            3 => {
                // The strike comes a second after Defend, and the player does not wait for it.
                self.skipped.fetch_add(1, Ordering::SeqCst);
                (json!({"action": "take_strike", "fight": fight}), "strike")
            }
            _ => (chore(step - 3), "chore"),
        };
        action["request"] = format!("{}-{}", self.hero, self.steps).into();
        let mut done = self.connection.post("actions", &action)?;
        let last = done["fight"]["beats"]
            .as_array()
            .and_then(|beats| beats.last());
        let is_won = done["fight"]["ending"]["kind"] == "victory";
        if last.is_none_or(|last| last["kind"] != beat) || is_won != (step == STEPS - 1) {
            return Err(format!("{action} came to {done}").into());
        }
        (self.fight, self.steps) = (done["id"].take(), self.steps + 1);
        Ok(())
    }
}

/// Kept alive between requests.
struct Connection {
    agent: ureq::Agent,
    url: String,
    cookie: String,
}

impl Connection {
    fn to(url: &str) -> Self {
        let config = ureq::Agent::config_builder()
            .proxy(None)
            .http_status_as_error(false);
        Self {
            agent: config.build().new_agent(),
            url: url.into(),
            cookie: String::new(),
        }
    }

    fn post(&mut self, call: &str, body: &Value) -> Sent<Value> {
        let request = self.agent.post(format!("{}/api/{call}", self.url));
        let request = request
            .content_type("application/json")
            .header("cookie", &self.cookie);
        let mut response = request.send(body.to_string())?;
        let text = response.body_mut().read_to_string()?;
        if !response.status().is_success() {
            return Err(format!("{body} was refused: {text}").into());
        }
        if let Some(cookie) = response.headers().get("set-cookie") {
            self.cookie = cookie.to_str()?.split(';').take(1).collect();
        }
        Ok(text.parse()?)
    }
}

/// A page's change stream.
struct Stream {
    socket: TcpStream,
    events: usize,
}

impl Stream {
    fn open(url: &str) -> io::Result<Self> {
        let host = url.trim_start_matches("http://");
        let mut socket = TcpStream::connect(host)?;
        socket
            .write_all(format!("GET /api/changes HTTP/1.1\r\nHost: {host}\r\n\r\n").as_bytes())?;
        // It is listening once it has begun to answer.
        socket.peek(&mut [0])?;
        socket.set_nonblocking(true)?;
        Ok(Self { socket, events: 0 })
    }

    fn read(&mut self) -> io::Result<()> {
        let mut bytes = [0; 16 << 10];
        match self.socket.read(&mut bytes)? {
            0 => return Err(io::ErrorKind::UnexpectedEof.into()),
            // Each event has one brace that opens, and nothing else has any.
            length => self.events += bytes[..length].iter().filter(|&&byte| byte == b'{').count(),
        }
        Ok(())
    }

    fn drain(&mut self) -> io::Result<()> {
        loop {
            match self.read() {
                Err(cause) if cause.kind() == io::ErrorKind::WouldBlock => return Ok(()),
                other => other?,
            }
        }
    }

    fn hear(&mut self, events: usize) -> Sent<()> {
        self.socket.set_nonblocking(false)?;
        self.socket.set_read_timeout(Some(5 * SECOND))?;
        while self.events < events {
            self.read()
                .map_err(|_| format!("a stream heard {} changes of {events}", self.events))?;
        }
        Ok(())
    }
}

#[test]
fn a_small_run_plays_real_fights_and_hears_every_change() {
    run(&mut Report::default(), 5, SECOND, SECOND).unwrap();
}
