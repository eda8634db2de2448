//! `affray serve`, as a process that is started, spoken to and killed.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;
use std::time::Duration;
use std::{fs, thread};

use jiff::Timestamp;
use serde_json::{Value, json};

use crate::support::{Folder, assert_has};

mod arena;

const SERVE: &str = "serve --port 0 --data home";
const FILE: &str = "home/household.sqlite";
const PIN: &str = "2468";

/// Killed outright when it is dropped.
struct Server {
    process: Child,
    printed: String,
    browser: Browser,
}

#[derive(Clone)]
struct Browser {
    agent: ureq::Agent,
    url: String,
    cookie: String,
}

impl Server {
    fn start(folder: &Folder, args: &str) -> Self {
        Self::spawn(folder.command(args))
    }

    fn spawn(mut command: Command) -> Self {
        let mut process = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let lines = BufReader::new(process.stdout.take().unwrap()).lines();
        let printed: String = lines.take(5).map(|line| line.unwrap() + "\n").collect();
        let config = ureq::Agent::config_builder()
            .proxy(None)
            .http_status_as_error(false)
            .timeout_global(Some(Duration::from_secs(60)));
        let browser = Browser {
            agent: config.build().new_agent(),
            url: printed.split(' ').nth(1).unwrap_or_default().into(),
            cookie: String::new(),
        };
        Self {
            process,
            printed,
            browser,
        }
    }

    /// With the sample household, and its Game Master signed in.
    fn sample(folder: &Folder) -> Self {
        let mut server = Self::start(folder, SERVE);
        let founding =
            json!({"name": "Maple House", "time_zone": "UTC", "sample": true, "pin": PIN});
        server.browser.ok("setup", &founding);
        server
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

impl Browser {
    /// `None` when no whole answer came.
    fn post(&mut self, call: &str, body: &Value) -> Option<Value> {
        let request = self.agent.post(format!("{}/api/{call}", self.url));
        let request = request
            .content_type("application/json")
            .header("cookie", &self.cookie);
        let mut response = request.send(body.to_string()).ok()?;
        if let Some(cookie) = response.headers().get("set-cookie") {
            self.cookie = cookie.to_str().unwrap().split(';').next().unwrap().into();
        }
        Some(response.body_mut().read_to_string().ok()?.parse().unwrap())
    }

    #[track_caller]
    fn ok(&mut self, call: &str, body: &Value) -> Value {
        let answer = self.post(call, body).unwrap();
        assert!(answer["code"].is_null(), "{answer}");
        answer
    }

    fn get(&self, call: &str) -> Value {
        let request = self.agent.get(format!("{}/api/{call}", self.url));
        let response = request.header("cookie", &self.cookie).call().unwrap();
        response
            .into_body()
            .read_to_string()
            .unwrap()
            .parse()
            .unwrap()
    }
}

#[test]
fn it_says_where_it_is_and_makes_its_folder() {
    let folder = Folder::new();
    let server = Server::start(&folder, "serve --port 0 --data new/home");
    assert_has(&server.printed, "Open http://127.0.0.1:");
    assert_has(&server.printed, "/workbench");
    assert_has(&server.printed, "add --network");
    assert_has(&server.printed, "kept in new/home.");
    assert_eq!(server.browser.get("session")["is_set_up"], false);
    assert!(folder.path("new/home/household.sqlite").is_file());
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        assert_eq!(
            fs::metadata(folder.path("new/home")).unwrap().mode() & 0o777,
            0o700
        );
    }
}

#[test]
fn on_the_network_it_says_what_phones_use() {
    let folder = Folder::new();
    let server = Server::start(&folder, &format!("{SERVE} --network --hostname Den.local"));
    assert_has(
        &server.printed,
        &server.browser.url.replace("127.0.0.1", "den.local"),
    );
    let refused = folder.exits(2, "serve --data home --network --hostname http://den.local");
    assert_has(&refused.err, "give the name alone");
}

#[test]
fn a_port_in_use_is_named() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    let printed = Folder::new().exits(1, &format!("serve --port {port} --data home"));
    assert_has(&printed.err, &format!("cannot listen on port {port}"));
    assert_has(&printed.err, "Choose another with --port");
    assert_eq!(printed.out, "");
}

#[test]
fn a_second_server_on_the_folder_is_refused_whatever_its_port() {
    let folder = Folder::new();
    let server = Server::start(&folder, SERVE);
    for port in ["0", server.browser.url.rsplit(':').next().unwrap()] {
        let printed = folder.exits(1, &format!("serve --port {port} --data home"));
        assert_has(
            &printed.err,
            "home: the game is already running on this folder",
        );
        assert!(!printed.err.contains("--port"), "{}", printed.err);
    }
    drop(server);
    assert_has(&Server::start(&folder, SERVE).printed, "Open http");
}

#[cfg(unix)]
#[test]
fn after_ctrl_c_or_sigterm_the_one_file_is_the_whole_household() {
    use std::os::unix::process::ExitStatusExt;

    use rustix::process::{Pid, Signal, kill_process};

    for signal in [Signal::INT, Signal::TERM] {
        let folder = Folder::new();
        let mut server = Server::sample(&folder);
        let gift = json!({"request": "a", "action": "adjust_hero", "hero": 1, "by": {"gp": 41}});
        server.browser.ok("actions", &gift);
        kill_process(Pid::from_child(&server.process), signal).unwrap();
        assert_eq!(
            server.process.wait().unwrap().signal(),
            Some(signal.as_raw())
        );
        assert!(!folder.path("home/household.sqlite-wal").exists());

        let elsewhere = Folder::new().with(FILE, fs::read(folder.path(FILE)).unwrap());
        let server = Server::start(&elsewhere, SERVE);
        assert_eq!(server.browser.get("heroes/1")["hero"]["gp"], 41);
    }
}

#[test]
fn a_time_zone_that_the_system_lacks_is_known() {
    // A system's database with one zone in it, which is UTC.
    let header = [b"TZif".as_slice(), &[0; 32], &[0, 0, 0, 1, 0, 0, 0, 4]].concat();
    let utc = [&header[..], &[0; 6], b"UTC\0"].concat();
    for zone in ["Asia/Calcutta", "Europe/Kiev"] {
        let folder = Folder::new().with("zones/UTC", &utc);
        let mut command = folder.command(SERVE);
        command.env("TZDIR", folder.path("zones"));
        let mut server = Server::spawn(command);
        server.browser.ok(
            "setup",
            &json!({"name": "Home", "time_zone": zone, "pin": PIN}),
        );
        assert_eq!(server.browser.get("export")["settings"]["time_zone"], zone);
    }
}

#[test]
fn an_unusable_folder_is_named() {
    for data in ["yard.toml", "yard.toml/home"] {
        let printed = Folder::new().exits(1, &format!("serve --port 0 --data {data}"));
        assert_has(&printed.err, &format!("{data}: cannot make a folder here"));
    }
}

#[test]
fn a_damaged_file_is_named_and_left_as_it_is() {
    let folder = Folder::new();
    drop(Server::sample(&folder));
    // Ending in good order, this leaves everything in the one file.
    folder.ok("serve --data home --reset-pin");
    let whole = fs::read(folder.path(FILE)).unwrap();
    for damaged in [
        b"These are my notes on the garden.".as_slice(),
        &whole[..whole.len() / 2],
    ] {
        let folder = Folder::new().with(FILE, damaged);
        for args in ["serve --data home --reset-pin", SERVE] {
            let printed = folder.exits(1, args);
            assert_has(
                &printed.err,
                "household.sqlite: The household's file cannot be used",
            );
            assert_eq!(fs::read(folder.path(FILE)).unwrap(), damaged);
        }
    }
}

#[test]

fn a_file_that_is_damaged_in_the_middle_is_refused_at_the_start() {
    let folder = Folder::new();
    drop(Server::sample(&folder));
    folder.ok("serve --data home --reset-pin");
    let mut bytes = fs::read(folder.path(FILE)).unwrap();
    bytes[3 * 4096..7 * 4096].fill(0xff);
    let folder = folder.with(FILE, bytes);
    let mut server = Server::start(&folder, SERVE);
    assert_eq!(server.printed, "");
    assert_eq!(server.process.wait().unwrap().code(), Some(1));
}

#[test]
fn the_pin_is_reset_while_the_server_runs() {
    let folder = Folder::new();
    let mut server = Server::sample(&folder);
    let printed = folder.ok("serve --data home --reset-pin");
    let pin: String = printed.out.matches(char::is_numeric).collect();
    assert_eq!(pin.len(), 6);

    let browser = &mut server.browser;
    assert_eq!(browser.get("master")["code"], "needs_game_master");
    assert_eq!(
        browser.post("unlock", &json!({ "pin": PIN })).unwrap()["code"],
        "wrong_pin"
    );
    browser.ok("unlock", &json!({ "pin": pin }));
    assert_eq!(browser.get("master")["settings"]["name"], "Maple House");
}

#[test]
fn there_is_no_pin_to_reset_before_set_up() {
    let folder = Folder::new();
    let reset = || folder.exits(1, "serve --data home --reset-pin").err;
    assert_has(&reset(), "home: no household has been set up here");
    assert!(!folder.path("home").exists());
    drop(Server::start(&folder, SERVE));
    assert_has(&reset(), "home: no household has been set up here");
}

#[test]
fn nothing_sets_the_clock() {
    let folder = Folder::new();
    let help = folder.ok("serve --help").out;
    let options: Vec<_> = help
        .split_whitespace()
        .filter(|word| word.starts_with("--"))
        .collect();
    assert_eq!(
        options,
        [
            "--port",
            "--data",
            "--network",
            "--hostname",
            "--reset-pin",
            "--help"
        ]
    );

    let mut server = Server::sample(&folder);
    // This moves the test server's clock by a day.
    writeln!(server.process.stdin.as_ref().unwrap(), "86400000").unwrap();
    let mut gift = json!({"request": "a", "action": "adjust_hero", "hero": 1, "by": {"gp": 1}});
    let before = Timestamp::now();
    server.browser.ok("actions", &gift);
    let at = server.browser.get("heroes/1")["entries"][0]["at"].take();
    let at: Timestamp = serde_json::from_value(at).unwrap();
    assert!((before.as_second()..=Timestamp::now().as_second()).contains(&at.as_second()));

    gift["now"] = "2030-01-01T00:00:00Z".into();
    assert_eq!(
        server.browser.post("actions", &gift).unwrap()["code"],
        "invalid"
    );
}

/// Goes round four steps: starts a fight, does a chore, wins 1 AP with the other, and is given 1 GP.
struct Player {
    hero: u64,
    /// The requests that were confirmed.
    confirmed: Vec<Value>,
    fight: Value,
}

impl Player {
    fn step(&mut self, browser: &mut Browser) -> Option<()> {
        let (hero, count) = (self.hero, self.confirmed.len());
        let mut request = match count % 4 {
            0 => {
                json!({"action": "start_fight", "hero": hero, "target": {"kind": "free", "beasts": [2]}})
            }
            3 => json!({"action": "adjust_hero", "hero": hero, "by": {"gp": 1}}),
            step => {
                json!({"action": "finish_chore", "fight": self.fight, "beast": 0, "chore": step - 1})
            }
        };
        request["request"] = format!("{hero}-{count}").into();
        let mut done = browser.post("actions", &request)?;
        assert!(done["code"].is_null(), "{request} got {done}");
        self.fight = done["id"].take();
        self.confirmed.push(request);
        Some(())
    }

    /// How many of its steps the household shows. One that is there in part, or twice, fails.
    fn steps_kept(&self, browser: &Browser) -> usize {
        let export = browser.get("export");
        let own = |table: &str, key: &str| {
            let records = export[table].as_array().unwrap().iter();
            Vec::from_iter(records.filter(|record| record[key] == self.hero))
        };
        let (hero, fights) = (own("heroes", "id")[0], own("fights", "hero"));
        let chores: usize = fights
            .iter()
            .map(|fight| fight["done"].as_array().unwrap().len())
            .sum();
        let wins = fights
            .iter()
            .filter(|fight| fight["ending"]["kind"] == "victory")
            .count();
        let gifts = hero["gp"].as_u64().unwrap() as usize;
        let steps = fights.len() + chores + gifts;
        assert_eq!((wins, gifts), ((steps + 1) / 4, steps / 4));
        assert_eq!(hero["ap"], wins);
        assert_eq!(own("entries", "hero").len(), wins + gifts);
        steps
    }
}

#[test]
fn killing_it_loses_nothing_confirmed_and_pays_nothing_twice() {
    let folder = Folder::new();
    let mut server = Server::sample(&folder);
    let settings = json!({"name": "Maple House", "free_ap_per_day": 1000});
    server.browser.ok(
        "actions",
        &json!({"request": "s", "action": "save_settings", "settings": settings}),
    );
    let mut players = [1, 2, 3].map(|hero| Player {
        hero,
        confirmed: Vec::new(),
        fight: Value::Null,
    });

    let mut dice = fastrand::Rng::with_seed(6);
    for _ in 0..12 {
        let (browser, is_over) = (server.browser.clone(), &AtomicBool::new(false));
        let (confirm, confirmations) = mpsc::channel();
        thread::scope(|scope| {
            for player in &mut players {
                let (mut browser, confirm) = (browser.clone(), confirm.clone());
                scope.spawn(move || {
                    while !is_over.load(Ordering::SeqCst) && player.step(&mut browser).is_some() {
                        confirm.send(()).unwrap();
                    }
                });
            }
            drop(confirm);
            let wanted = dice.usize(1..16);
            let answered = confirmations.iter().take(wanted).count();
            thread::sleep(Duration::from_micros(dice.u64(..8000)));
            is_over.store(true, Ordering::SeqCst);
            drop(server);
            assert_eq!(answered, wanted);
        });

        server = Server::start(&folder, SERVE);
        let browser = &mut server.browser;
        browser.ok("unlock", &json!({ "pin": PIN }));
        for player in &mut players {
            // The one that was under way may or may not have been done.
            let (confirmed, kept) = (player.confirmed.len(), player.steps_kept(browser));
            assert!(
                kept == confirmed || kept == confirmed + 1,
                "{kept} of {confirmed}"
            );
            player.step(browser).unwrap();
            for request in player.confirmed.iter().rev().take(4) {
                browser.ok("actions", request);
            }
            assert_eq!(player.steps_kept(browser), confirmed + 1);
        }
    }
}
