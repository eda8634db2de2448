//! The packs that the arena offers, and whether each loads.
//!
//! A pack on disk is read again when a page asks about it. That sees every way of saving, on every kind of disk,
//! and costs nothing while no page is open.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use affray_session::Session;
use serde_json::{Value, json};

use crate::problem::Problem;

/// How long a reading stays good, so that many pages cost no more than one.
const FRESH: Duration = Duration::from_millis(250);
/// An editor that is saving leaves the file missing or half written for less than this.
const SETTLING: Duration = Duration::from_millis(100);

pub(crate) struct Shelf(Vec<Offer>);

pub(crate) struct Offer {
    id: String,
    /// `None` for a built-in pack.
    pub path: Option<PathBuf>,
    read_at: Option<Instant>,
    revision: String,
    /// The session's reply to loading that revision.
    loaded: Value,
}

impl Shelf {
    pub fn new(paths: Vec<PathBuf>) -> Self {
        let hello = Session::new().answer(r#"{"op":"hello"}"#);
        let names = hello["result"]["built_in"].as_array().into_iter().flatten();
        let names = names.filter_map(Value::as_str);
        let mut offers = Vec::from_iter(names.map(|name| Offer::new(name.into(), None)));
        let built_in = offers.len();
        for path in paths {
            let stem = plain_stem(&path);
            let (mut id, mut copies) = (stem.clone(), 1);
            while offers.iter().any(|offer| offer.id == id) {
                copies += 1;
                id = format!("{stem}-{copies}");
            }
            offers.push(Offer::new(id, Some(path)));
        }
        offers.rotate_left(built_in);
        Self(offers)
    }

    pub fn describe_all(&mut self) -> Vec<Value> {
        self.0.iter_mut().map(Offer::describe).collect()
    }

    pub fn find(&mut self, id: &str) -> Result<&mut Offer, Problem> {
        let offer = self.0.iter_mut().find(|offer| offer.id == id);
        offer.ok_or_else(|| Problem::not_found("pack"))
    }
}

/// An id that reads well in an address, and stays the same from one start to the next.
fn plain_stem(path: &Path) -> String {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let stem = path.file_stem().unwrap_or("pack".as_ref());
    (stem.to_string_lossy()).replace(|sign: char| !sign.is_alphanumeric() && sign != '_', "-")
}

/// Of the pack's files and of no others in its folder, or of why they cannot be read. It need not outlast the
/// server, since no fight does.
fn revision(path: &Path) -> String {
    let mut hasher = DefaultHasher::new();
    if let Some(files) = affray_rpgmaker::watched_files(path) {
        // A project's maps are too large to read four times a second.
        for file in files {
            let stamp = file.metadata().map(|own| (own.len(), own.modified().ok()));
            (stamp.ok(), file).hash(&mut hasher);
        }
    } else {
        match affray_rpgmaker::source(path) {
            Ok(source) => {
                source.files().for_each(|file| file.hash(&mut hasher));
                source.workbooks().for_each(|book| book.hash(&mut hasher));
            }
            Err(error) => error.to_string().hash(&mut hasher),
        }
    }
    format!("{:016x}", hasher.finish())
}

impl Offer {
    fn new(id: String, path: Option<PathBuf>) -> Self {
        Self {
            id,
            path,
            read_at: None,
            revision: String::new(),
            loaded: Value::Null,
        }
    }

    pub fn load_request(&self) -> Value {
        match &self.path {
            Some(path) => json!({ "op": "load_pack", "path": path.to_string_lossy() }),
            None => json!({ "op": "load_pack", "built_in": self.id }),
        }
    }

    /// As it is on disk now.
    pub fn describe(&mut self) -> Value {
        if self.read_at.is_none_or(|at| at.elapsed() > FRESH) {
            self.read();
            self.read_at = Some(Instant::now());
        }
        json!({
            "id": self.id,
            "path": self.path.as_ref().map(|path| path.to_string_lossy()),
            "revision": self.revision,
            "info": self.loaded["result"],
            "error": self.loaded["error"],
        })
    }

    fn read(&mut self) {
        match &self.path {
            Some(path) if revision(path) != self.revision => {
                thread::sleep(SETTLING);
                // Taken before loading, so that a save in between is seen next time.
                self.revision = revision(path);
            }
            None if self.loaded.is_null() => {}
            _ => return,
        }
        let mut session = Session::new().reading_files();
        self.loaded = session.answer(self.load_request().to_string());
    }
}

#[test]
fn a_revision_follows_the_packs_own_files_and_no_others() {
    let folder = tempfile::tempdir().unwrap();
    let save = |name, text| {
        std::fs::write(folder.path().join(name), text).unwrap();
        revision(folder.path())
    };
    let first = save("pack.toml", "name = 'One'");
    assert_eq!(save("notes.txt", "To do"), first);
    assert_ne!(save("pack.toml", "name = 'Two'"), first);
    assert_eq!(save("pack.toml", "name = 'One'"), first);
}
