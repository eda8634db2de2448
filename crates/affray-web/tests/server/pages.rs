//! The files in `pages/`, and no others.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::Game;

const PAGES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/pages");

fn files(path: PathBuf) -> Vec<PathBuf> {
    match fs::read_dir(&path) {
        Ok(entries) => entries
            .flat_map(|entry| files(entry.unwrap().path()))
            .collect(),
        Err(_) => vec![path],
    }
}

#[test]
fn every_file_is_served_with_its_type() {
    let game = Game::start(false);
    for file in files(PAGES.into()) {
        let name = file.strip_prefix(PAGES).unwrap().to_str().unwrap();
        let reply = game
            .client()
            .get(&format!("/pages/{}", name.replace('\\', "/")));
        let kind = match file.extension().unwrap().to_str().unwrap() {
            "html" => "text/html",
            "js" => "text/javascript",
            "css" => "text/css",
            "svg" => "image/svg+xml",
            _ => panic!("which type should {name} have?"),
        };
        assert_eq!(reply.header("content-type"), kind, "{name}");
        assert_eq!(reply.text, fs::read_to_string(&file).unwrap(), "{name}");
    }
}

#[test]
fn every_route_gets_the_shell() {
    let game = Game::start(false);
    let shell = fs::read_to_string(Path::new(PAGES).join("index.html")).unwrap();
    for route in [
        "/",
        "/master/heroes",
        "/battle/1/temple/1/1/0/2",
        "/battle?beastIds=1,2",
        "/apiary",
    ] {
        let reply = game.client().get(route);
        assert_eq!((reply.status, &reply.text), (200, &shell), "{route}");
    }
}

#[test]
fn a_file_that_the_browser_holds_is_not_sent_again() {
    let game = Game::start(false);
    let first = game.client().get("/pages/app.js");
    let held = [("if-none-match", first.header("etag"))];
    assert_eq!(
        game.client().send("GET", "/pages/app.js", &held, "").status,
        304
    );
    assert_eq!(
        game.client().send("GET", "/pages/api.js", &held, "").status,
        200
    );
}

#[test]
fn no_path_leaves_the_pages() {
    let game = Game::start(false);
    #[cfg_attr(not(unix), allow(unused_mut))]
    let mut paths = Vec::from(
        [
            "../Cargo.toml",
            "%2e%2e/Cargo.toml",
            "..%2fCargo.toml",
            "..%5cCargo.toml",
            "kit/../../src/lib.rs",
            "kit",
            "missing.js",
            "app.js%00",
            "%FF",
        ]
        .map(String::from),
    );
    #[cfg(unix)]
    {
        let (secret, link) = (
            game.data.path().join("secret"),
            game.data.path().join("link"),
        );
        fs::write(&secret, "secret").unwrap();
        std::os::unix::fs::symlink(&secret, &link).unwrap();
        paths.extend([secret, link].map(|path| path.display().to_string()));
    }
    for path in paths {
        game.raw(&format!(
            "GET /pages/{path} HTTP/1.0\r\nHost: localhost\r\n\r\n"
        ))
        .refused(404, "not_found");
    }
}
