//! A server on a free port, and clients that keep cookies as a browser does.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::sync::atomic::{AtomicBool, AtomicI64, AtomicU64, Ordering};
use std::sync::{Arc, Barrier};
use std::thread;
use std::time::Duration;

use affray_web::Options;
use jiff::Timestamp;
use serde_json::{Value, json};
use tempfile::TempDir;
use ureq::http::{HeaderMap, Request, Response};

pub const PIN: &str = "739184620573";
/// The server takes whoever calls it by this name for another device.
pub const NETWORK_NAME: &str = "phone.localhost";
pub const MINUTE: i64 = 60;
/// Only so that a broken server fails a test, and does not hang it.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Game {
    pub data: TempDir,
    pub port: u16,
    seconds: Arc<AtomicI64>,
    is_on_network: bool,
    running: Option<(Arc<AtomicBool>, thread::JoinHandle<()>)>,
}

impl Game {
    pub fn start(is_on_network: bool) -> Self {
        let start: Timestamp = "2026-03-10T15:00:00Z".parse().unwrap();
        let mut game = Self {
            data: TempDir::new().unwrap(),
            port: 0,
            seconds: Arc::new(start.as_second().into()),
            is_on_network,
            running: None,
        };
        game.restart();
        game
    }

    /// With the sample household, and its Game Master signed in.
    pub fn sample(is_on_network: bool) -> (Self, Client) {
        let game = Self::start(is_on_network);
        let mut master = game.client();
        master.post("/api/setup", founding(PIN)).ok();
        (game, master)
    }

    pub fn stop(&mut self) {
        if let Some((is_stopped, server)) = self.running.take() {
            is_stopped.store(true, Ordering::SeqCst);
            server.join().unwrap();
        }
    }

    /// New clients go to a new server, which has only the file to go by.
    pub fn restart(&mut self) {
        self.stop();
        let seconds = Arc::clone(&self.seconds);
        let now = move || Timestamp::from_second(seconds.load(Ordering::SeqCst)).unwrap();
        let mut options = Options::new(self.data.path()).port(0).clock(now);
        if self.is_on_network {
            options = options.on_network(Some(NETWORK_NAME));
        }
        let server = options.bind().unwrap();
        self.port = server.url().rsplit(':').next().unwrap().parse().unwrap();
        let is_stopped = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&is_stopped);
        self.running = Some((
            is_stopped,
            thread::spawn(move || server.run_until(&flag).unwrap()),
        ));
    }

    pub fn wait(&self, seconds: i64) {
        self.seconds.fetch_add(seconds, Ordering::SeqCst);
    }

    /// On this computer.
    pub fn client(&self) -> Client {
        Client {
            url: format!("http://127.0.0.1:{}", self.port),
            host: None,
            cookies: BTreeMap::new(),
        }
    }

    /// On another device, which has not been paired.
    pub fn stranger(&self) -> Client {
        Client {
            host: Some(format!("{NETWORK_NAME}:{}", self.port)),
            ..self.client()
        }
    }

    /// Sends the text as it is, and reads until the server hangs up.
    pub fn raw(&self, request: &str) -> Reply {
        let mut stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        let mut text = String::new();
        // With part of the request unread, the answer may be followed by a reset.
        stream.read_to_string(&mut text).ok();
        let (head, body) = text.split_once("\r\n\r\n").expect("an answer");
        let headers = head.lines().filter_map(|line| line.split_once(": "));
        Reply {
            status: head[9..12].parse().unwrap(),
            headers: headers
                .map(|(name, value)| {
                    (
                        name.parse::<ureq::http::HeaderName>().unwrap(),
                        value.parse().unwrap(),
                    )
                })
                .collect(),
            text: body.into(),
        }
    }
}

pub fn founding(pin: &str) -> Value {
    json!({"name": "Maple House", "time_zone": "UTC", "sample": true, "pin": pin})
}

/// Gives the action a request id of its own.
pub fn request(mut action: Value) -> Value {
    static LAST: AtomicU64 = AtomicU64::new(0);
    action["request"] = format!("r{}", LAST.fetch_add(1, Ordering::Relaxed)).into();
    action
}

/// The sample's first quest is one beast with three chores.
pub fn start_quest(hero: i64) -> Value {
    json!({"action": "start_fight", "hero": hero, "target": {"kind": "quest", "quest": 1}})
}

pub fn chore(fight: &Value, chore: usize) -> Value {
    json!({"action": "finish_chore", "fight": fight, "beast": 0, "chore": chore})
}

pub fn give_gp(hero: i64, gp: i64) -> Value {
    json!({"action": "adjust_hero", "hero": hero, "by": {"gp": gp}})
}

pub fn at_once<T: Send>(count: usize, work: impl Fn() -> T + Sync) -> Vec<T> {
    let barrier = Barrier::new(count);
    thread::scope(|scope| {
        let work = || {
            barrier.wait();
            work()
        };
        let threads: Vec<_> = (0..count).map(|_| scope.spawn(work)).collect();
        threads.into_iter().map(|one| one.join().unwrap()).collect()
    })
}

#[derive(Clone)]
pub struct Client {
    pub url: String,
    /// In place of the URL's.
    host: Option<String>,
    pub cookies: BTreeMap<String, String>,
}

impl Client {
    pub fn cookie_header(&self) -> String {
        Vec::from_iter(self.cookies.values().cloned()).join("; ")
    }

    fn open(
        &self,
        method: &str,
        path: &str,
        headers: &[(&str, &str)],
        body: &str,
    ) -> Response<ureq::Body> {
        let mut request = Request::builder()
            .method(method)
            .uri(format!("{}{path}", self.url))
            .header("cookie", self.cookie_header());
        let host = self.host.as_deref().map(|host| ("host", host));
        for &(name, value) in headers.iter().chain(&host) {
            request = request.header(name, value);
        }
        let agent = ureq::Agent::config_builder()
            .proxy(None)
            .http_status_as_error(false)
            .timeout_global(Some(PATIENCE))
            .build()
            .new_agent();
        match body {
            "" => agent.run(request.body(()).unwrap()),
            _ => agent.run(request.body(body).unwrap()),
        }
        .unwrap()
    }

    pub fn send(
        &mut self,
        method: &str,
        path: &str,
        headers: &[(&str, &str)],
        body: &str,
    ) -> Reply {
        let (head, mut body) = self.open(method, path, headers, body).into_parts();
        for cookie in head.headers.get_all("set-cookie") {
            let pair = cookie.to_str().unwrap().split(';').next().unwrap();
            self.cookies
                .insert(pair.split('=').next().unwrap().into(), pair.into());
        }
        Reply {
            status: head.status.as_u16(),
            headers: head.headers,
            text: body.read_to_string().unwrap(),
        }
    }

    pub fn get(&mut self, path: &str) -> Reply {
        self.send("GET", path, &[], "")
    }

    pub fn post(&mut self, path: &str, body: impl ToString) -> Reply {
        self.send(
            "POST",
            path,
            &[("content-type", "application/json")],
            &body.to_string(),
        )
    }

    /// Such as `GET /api/master`; a POST has an empty table for a body.
    pub fn call(&mut self, call: &str) -> Reply {
        match call.split_once(' ').unwrap() {
            ("GET", path) => self.get(path),
            (_, path) => self.post(path, "{}"),
        }
    }

    pub fn act(&mut self, action: Value) -> Reply {
        self.post("/api/actions", request(action))
    }

    pub fn unlock(&mut self, pin: &str) -> Reply {
        self.post("/api/unlock", json!({ "pin": pin }))
    }

    pub fn is_game_master(&mut self) -> bool {
        let is_let_in = self.get("/api/master").status == 200;
        assert_eq!(self.get("/api/session").ok()["is_game_master"], is_let_in);
        is_let_in
    }

    pub fn hero(&mut self, id: i64) -> Value {
        self.get(&format!("/api/heroes/{id}")).ok()["hero"].take()
    }

    /// The `hero` of each change from now on.
    pub fn changes(&self) -> impl Iterator<Item = Value> + use<> {
        let response = self.open("GET", "/api/changes", &[], "");
        assert_eq!(response.headers()["content-type"], "text/event-stream");
        let lines = BufReader::new(response.into_body().into_reader()).lines();
        lines.filter_map(|line| {
            let mut event: Value = line.unwrap().strip_prefix("data: ")?.parse().unwrap();
            Some(event.get_mut("hero").unwrap().take())
        })
    }
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    pub text: String,
}

impl Reply {
    #[track_caller]
    pub fn header(&self, name: &str) -> &str {
        let value = self.headers.get(name);
        value
            .unwrap_or_else(|| panic!("no {name} in {self:?}"))
            .to_str()
            .unwrap()
    }

    #[track_caller]
    fn json(&self, status: u16) -> Value {
        assert_eq!(self.status, status, "{}", self.text);
        assert_eq!(self.header("content-type"), "application/json");
        self.text.parse().unwrap()
    }

    #[track_caller]
    pub fn ok(&self) -> Value {
        self.json(200)
    }

    /// Every refusal is JSON, with a code and a message.
    #[track_caller]
    pub fn refused(&self, status: u16, code: &str) -> Value {
        let problem = self.json(status);
        assert_eq!(problem["code"], code, "{problem}");
        assert!(
            problem["message"]
                .as_str()
                .is_some_and(|message| !message.is_empty())
        );
        problem
    }
}

/// Every call, by what it needs. One that has been released must stay, so these lists only grow.
pub const OPEN_CALLS: [&str; 2] = ["GET /api/session", "POST /api/pair"];
pub const PLAYER_CALLS: [&str; 21] = [
    "POST /api/setup",
    "POST /api/unlock",
    "POST /api/lock",
    "GET /api/household",
    "GET /api/heroes/1",
    "GET /api/fights/1",
    "POST /api/reward",
    "POST /api/actions",
    "POST /api/withdraw",
    "GET /api/ledger?hero=1",
    "GET /api/changes",
    "GET /api/arena/packs",
    "GET /api/arena/packs/1",
    "POST /api/arena/fights",
    "POST /api/arena/workbenches",
    "POST /api/arena/fights/1",
    "POST /api/arena/fights/1/close",
    "POST /api/arena/fights/1/at/1",
    "POST /api/arena/fights/1/attend",
    "POST /api/arena/fights/1/leave",
    "POST /api/arena/fights/1/reload",
];
pub const MASTER_CALLS: [&str; 13] = [
    "GET /api/master",
    "GET /api/export",
    "POST /api/import",
    "POST /api/import/preview",
    "GET /api/backups",
    "POST /api/backups/1/preview",
    "POST /api/backups/1/restore",
    "POST /api/preview",
    "POST /api/pin",
    "GET /api/devices",
    "POST /api/devices/invite",
    "POST /api/devices/1",
    "POST /api/devices/1/remove",
];
