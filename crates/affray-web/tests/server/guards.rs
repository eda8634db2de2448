//! What is refused before the household hears of it.

use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::json;

use crate::support::{Game, PIN, give_gp, request};

const JSON: (&str, &str) = ("content-type", "application/json");

#[test]
fn only_our_own_names_are_answered() {
    for is_on_network in [false, true] {
        let game = Game::start(is_on_network);
        let mut client = game.client();
        for name in [
            "other.example",
            "localhost.other.example",
            "127.0.0.1.other.example",
            "other.example@localhost",
            "0.0.0.0",
            "192.0.2.1",
            "",
        ] {
            let host = format!("{name}:{}", game.port);
            for path in ["/", "/pages/app.js", "/api/session"] {
                client
                    .send("GET", path, &[("host", &host)], "")
                    .refused(403, "foreign_host");
            }
        }
        game.raw("GET /api/session HTTP/1.0\r\n\r\n")
            .refused(403, "foreign_host");
        for name in ["localhost", "LocalHost", "127.0.0.1"] {
            let host = format!("{name}:{}", game.port);
            assert_eq!(
                client
                    .send("GET", "/api/session", &[("host", &host)], "")
                    .ok()["is_local"],
                true
            );
        }
    }
}

#[test]
fn other_sites_can_neither_read_nor_act() {
    let (game, mut master) = Game::sample(false);
    let (own, action) = (master.url.clone(), request(give_gp(1, 5)).to_string());
    let (other_port, other_scheme) = (
        format!("http://127.0.0.1:{}", game.port - 1),
        own.replace("http", "https"),
    );
    for header in [
        ("origin", "http://other.example"),
        ("origin", "null"),
        ("origin", &other_port),
        ("origin", &other_scheme),
        ("sec-fetch-site", "cross-site"),
        ("sec-fetch-site", "same-site"),
    ] {
        master
            .send("POST", "/api/actions", &[JSON, header], &action)
            .refused(403, "cross_site");
        master
            .send("GET", "/api/export", &[header], "")
            .refused(403, "cross_site");
        master
            .send("OPTIONS", "/api/actions", &[header], "")
            .refused(403, "cross_site");
    }
    assert_eq!(master.hero(1)["gp"], 0);

    let ours = [JSON, ("origin", &own), ("sec-fetch-site", "same-origin")];
    master.send("POST", "/api/actions", &ours, &action).ok();
    assert_eq!(master.hero(1)["gp"], 5);
}

#[test]
fn a_link_from_another_site_opens_a_page() {
    let game = Game::start(false);
    let reply = game
        .client()
        .send("GET", "/pair", &[("sec-fetch-site", "cross-site")], "");
    assert_eq!(reply.status, 200);
}

#[test]
fn a_post_must_say_that_it_is_json() {
    let (game, _) = Game::sample(false);
    let body = json!({ "pin": PIN }).to_string();
    let post = |headers: &[(&str, &str)]| game.client().send("POST", "/api/unlock", headers, &body);
    post(&[]).refused(415, "not_json");
    for kind in [
        "text/plain",
        "text/plain; application/json",
        "application/x-www-form-urlencoded",
        "multipart/form-data",
    ] {
        post(&[("content-type", kind)]).refused(415, "not_json");
    }
    post(&[("content-type", "Application/JSON; charset=utf-8")]).ok();
}

#[test]
fn a_body_that_is_too_long_is_refused_before_it_is_sent() {
    let (game, master) = Game::sample(false);
    for (call, most, limit) in [
        ("actions", 256 << 10, "256 KiB"),
        ("pair", 256 << 10, "256 KiB"),
        ("arena/fights/1", 32 << 20, "32 MiB"),
        ("import", 64 << 20, "64 MiB"),
    ] {
        let reply = game.raw(&format!(
            "POST /api/{call} HTTP/1.1\r\nHost: localhost\r\nCookie: {}\r\nContent-Type: application/json\r\nContent-Length: {}\r\n\r\n",
            master.cookie_header(),
            most + 1
        ));
        assert!(
            reply.refused(413, "too_large")["message"]
                .to_string()
                .contains(limit)
        );
    }
}

#[test]
fn a_body_of_no_stated_length_is_refused_once_it_passes_the_limit() {
    let game = Game::start(false);
    let chunk = " ".repeat((256 << 10) + 1);
    let unfinished = format!(
        "POST /api/actions HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nTransfer-Encoding: chunked\r\n\r\n{:x}\r\n{chunk}",
        chunk.len()
    );
    game.raw(&unfinished).refused(413, "too_large");
}

#[test]
fn a_body_at_the_limit_is_taken() {
    let (_game, mut master) = Game::sample(false);
    let action = request(give_gp(1, 5)).to_string();
    master
        .post(
            "/api/actions",
            " ".repeat((256 << 10) - action.len()) + &action,
        )
        .ok();
}

#[test]
fn a_thirteenth_request_to_the_arena_is_refused_while_the_household_is_served() {
    let (game, mut master) = Game::sample(false);
    let stall = |_| {
        let mut stream = TcpStream::connect(("127.0.0.1", game.port)).unwrap();
        let head = "POST /api/arena/fights HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n\
            Content-Length: 2\r\nExpect: 100-continue\r\n\r\n";
        stream.write_all(head.as_bytes()).unwrap();
        // It is asked for its body once it has its place.
        stream.read_exact(&mut [0]).unwrap();
        stream
    };
    let _stalled = Vec::from_iter((0..12).map(stall));
    master.get("/api/arena/packs").refused(429, "busy");
    master.get("/api/household").ok();
}

#[test]
fn bad_json_is_refused_with_its_cause() {
    let (_game, mut master) = Game::sample(false);
    for path in ["/api/actions", "/api/unlock", "/api/pair", "/api/devices/1"] {
        for body in ["", "{", "null", "{}", "{} {}", &"[".repeat(10_000)] {
            master.post(path, body).refused(400, "invalid");
        }
    }
    let problem = master
        .post("/api/unlock", json!({"pin": 1234}))
        .refused(400, "invalid");
    let message = problem["message"].as_str().unwrap();
    assert!(message.starts_with("JSON: pin: invalid type"), "{message}");
    master.act(json!({"action": "fly"})).refused(400, "invalid");
    let problem = master
        .act(json!({"action": "defend", "fight": "one"}))
        .refused(400, "invalid");
    assert_eq!(problem["field"], "fight");
}

#[test]
fn unknown_calls_and_numbers_are_not_found() {
    let (_game, mut master) = Game::sample(false);
    for call in [
        "GET /api",
        "GET /api/",
        "GET /api/dragons",
        "POST /api/dragons",
        "GET /api/session/",
        "GET /api/heroes/99",
        "GET /api/heroes/one",
        "GET /api/heroes/%FF",
        "GET /api/fights/99999999999999999999",
    ] {
        master.call(call).refused(404, "not_found");
    }
}

#[test]
fn a_wrong_method_is_refused() {
    let (_game, mut master) = Game::sample(false);
    for call in [
        "GET /api/actions",
        "GET /api/lock",
        "GET /api/devices/1/remove",
        "POST /api/session",
        "POST /",
        "POST /town/1",
        "POST /pages/app.js",
    ] {
        master.call(call).refused(405, "wrong_method");
    }
    for method in ["DELETE", "OPTIONS"] {
        master
            .send(method, "/api/heroes/1", &[], "")
            .refused(405, "wrong_method");
    }
    assert!(master.is_game_master());
}

#[test]
fn every_answer_has_the_protective_headers() {
    let (_game, mut master) = Game::sample(false);
    for (reply, caching) in [
        (master.get("/"), "no-cache"),
        (master.get("/pages/app.js"), "no-cache"),
        (master.get("/api/export"), "no-store"),
        (master.get("/api/dragons"), "no-store"),
        (master.get("/api/actions"), "no-store"),
        (
            master.send("GET", "/", &[("host", "other.example")], ""),
            "no-store",
        ),
    ] {
        let policy = reply.header("content-security-policy");
        assert!(
            policy.starts_with("default-src 'self';") && policy.contains("frame-ancestors 'none'")
        );
        assert!(!policy.contains("unsafe"));
        assert_eq!(reply.header("x-content-type-options"), "nosniff");
        assert_eq!(reply.header("referrer-policy"), "same-origin");
        assert_eq!(reply.header("cross-origin-resource-policy"), "same-origin");
        assert_eq!(reply.header("cache-control"), caching);
        assert!(!reply.headers.contains_key("access-control-allow-origin"));
    }
}
