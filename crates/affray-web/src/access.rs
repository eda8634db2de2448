//! Who a request is from: what is kept about the PIN and the devices, and the cookies that prove it.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use affray_chores::{Error, Giver, Household, Timestamp};
use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{Method, StatusCode};
use axum_extra::extract::CookieJar;
use axum_extra::extract::cookie::{Cookie, SameSite};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::app::App;
use crate::guard::Whence;
use crate::problem::Problem;

pub(crate) const DEVICE_COOKIE: &str = "affray_device";
pub(crate) const MASTER_COOKIE: &str = "affray_master";

/// Kept in the household's file, and left out of its exports.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Access {
    pub pin_hash: String,
    /// By device, with 0 for this computer, so that a child's guesses do not lock a parent out.
    pub wrong_tries: BTreeMap<i64, WrongTries>,
    /// By the digest of each one's cookie.
    pub devices: BTreeMap<String, Device>,
    pub last_device: i64,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct WrongTries {
    pub count: u32,
    pub last_at: Timestamp,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Device {
    pub id: i64,
    pub name: String,
    pub hero: Option<i64>,
    pub paired_at: Timestamp,
}

impl Access {
    pub fn read(household: &mut Household) -> Result<Self, Problem> {
        Self::from_stored(&household.access()?.unwrap_or_default())
    }

    fn from_stored(stored: &Value) -> Result<Self, Problem> {
        Option::deserialize(stored)
            .map(Option::unwrap_or_default)
            .map_err(Problem::internal)
    }

    /// Keeps the change unless it fails.
    pub fn update<T>(
        household: &mut Household,
        change: impl FnOnce(&mut Self) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        household.update_access(|stored| {
            let mut access = Self::from_stored(stored)?;
            change(&mut access).inspect(|_| *stored = json!(access))
        })?
    }
}

pub(crate) fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

pub(crate) fn new_secret() -> Result<String, Problem> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(Problem::internal)?;
    Ok(hex(&bytes))
}

pub(crate) fn digest(secret: &str) -> String {
    hex(&Sha256::digest(secret))
}

pub(crate) fn cookie(name: &'static str, secret: String) -> Cookie<'static> {
    Cookie::build((name, secret))
        .path("/")
        .http_only(true)
        .same_site(SameSite::Strict)
        .build()
}

/// Secrets that lapse, and are forgotten when the server stops.
pub(crate) struct Tickets<T> {
    pub seconds: i64,
    issued: Mutex<HashMap<String, (Timestamp, T)>>,
}

impl<T: Clone> Tickets<T> {
    pub fn lasting_minutes(minutes: i64) -> Self {
        Self {
            seconds: minutes * 60,
            issued: Mutex::default(),
        }
    }

    /// One from the future lapses too, so that a clock which is put back leaves none open for hours.
    fn live(&self, now: Timestamp) -> MutexGuard<'_, HashMap<String, (Timestamp, T)>> {
        let mut issued = self.issued.lock().unwrap_or_else(PoisonError::into_inner);
        issued.retain(|_, (at, _)| (now.as_second() - at.as_second()).abs() < self.seconds);
        issued
    }

    pub fn issue(&self, now: Timestamp, value: T) -> Result<String, Problem> {
        let secret = new_secret()?;
        self.live(now).insert(digest(&secret), (now, value));
        Ok(secret)
    }

    /// One that has been taken meanwhile stays gone.
    pub fn renew(&self, now: Timestamp, secret: &str) {
        if let Some((at, _)) = self.live(now).get_mut(&digest(secret)) {
            *at = now;
        }
    }

    pub fn get(&self, now: Timestamp, secret: &str) -> Option<T> {
        self.live(now)
            .get(&digest(secret))
            .map(|(_, value)| value.clone())
    }

    pub fn take(&self, now: Timestamp, secret: &str) -> Option<T> {
        self.live(now)
            .remove(&digest(secret))
            .map(|(_, value)| value)
    }
}

/// Whoever has passed the guard.
pub(crate) struct Visitor {
    pub whence: Whence,
    pub device: Option<Device>,
    /// The secret of its sign-in, while it is the Game Master.
    sign_in: Option<String>,
}

/// One on this computer, or on a paired device.
pub(crate) struct Player(pub Visitor);

/// One who has also given the PIN.
pub(crate) struct GameMaster(pub Visitor);

impl Visitor {
    pub fn is_local(&self) -> bool {
        matches!(self.whence, Whence::ThisComputer)
    }

    pub fn is_paired(&self) -> bool {
        self.is_local() || self.device.is_some()
    }

    pub fn hero(&self) -> Option<i64> {
        self.device.as_ref()?.hero
    }

    pub fn is_game_master(&self) -> bool {
        self.sign_in.is_some()
    }

    /// What it may do without the PIN.
    pub fn player(&self) -> Giver {
        self.hero().map_or(Giver::Anyone, Giver::Hero)
    }

    pub fn giver(&self) -> Giver {
        if self.is_game_master() {
            Giver::GameMaster
        } else {
            self.player()
        }
    }

    /// Only for a change that needs the PIN: a page that is left open keeps looking, and a child who is handed the
    /// phone keeps playing.
    pub fn keep_signed_in(&self, app: &App) {
        if let Some(secret) = &self.sign_in {
            app.sign_ins.renew(app.now(), secret);
        }
    }
}

impl FromRequestParts<Arc<App>> for Visitor {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Problem> {
        let whence = parts
            .extensions
            .get()
            .cloned()
            .ok_or_else(|| Problem::internal("a request got past the guard"))?;
        let jar = CookieJar::from_headers(&parts.headers);
        let [device, master] =
            [DEVICE_COOKIE, MASTER_COOKIE].map(|name| jar.get(name).map(Cookie::value));
        let mut visitor = Self {
            whence,
            device: None,
            sign_in: None,
        };
        if device.or(master).is_none() {
            return Ok(visitor);
        }
        let mut access = app
            .with_household(|household, _| Access::read(household))
            .await?;
        visitor.device = device.and_then(|secret| access.devices.remove(&digest(secret)));
        let master = master.filter(|secret| {
            visitor.is_paired()
                && app.sign_ins.get(app.now(), secret).as_ref() == Some(&access.pin_hash)
        });
        visitor.sign_in = master.map(String::from);
        Ok(visitor)
    }
}

impl FromRequestParts<Arc<App>> for Player {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Problem> {
        let refusal = || {
            Problem::new(
                StatusCode::UNAUTHORIZED,
                "not_paired",
                "This device has not been paired. Ask the Game Master for an invitation.",
            )
        };
        Some(Visitor::from_request_parts(parts, app).await?)
            .filter(Visitor::is_paired)
            .map(Self)
            .ok_or_else(refusal)
    }
}

impl FromRequestParts<Arc<App>> for GameMaster {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Problem> {
        let Player(visitor) = Player::from_request_parts(parts, app).await?;
        if !visitor.is_game_master() {
            return Err(Error::NeedsGameMaster.into());
        }
        if parts.method == Method::POST {
            visitor.keep_signed_in(app);
        }
        Ok(Self(visitor))
    }
}
