//! Who a request is from, and the cookies that prove it.

use std::sync::Arc;

use affray_chores::Role;
use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{Method, StatusCode};
use axum_extra::extract::CookieJar;
use axum_extra::extract::cookie::{Cookie, SameSite};

use crate::access::{Access, Device};
use crate::app::App;
use crate::guard::Whence;
use crate::problem::Problem;
use crate::secrets::digest;

pub(crate) const DEVICE_COOKIE: &str = "affray_device";
pub(crate) const MASTER_COOKIE: &str = "affray_master";
/// A page sets this one itself, so that it can lock while the server is out of reach.
pub(crate) const LOCKED_COOKIE: &str = "affray_locked";

pub(crate) fn cookie(name: &'static str, secret: String) -> Cookie<'static> {
    Cookie::build((name, secret))
        .path("/")
        .http_only(true)
        .same_site(SameSite::Strict)
        .build()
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

    pub fn role_without_pin(&self) -> Role {
        self.hero().map_or(Role::AnyHero, Role::Hero)
    }

    pub fn role(&self) -> Role {
        if self.is_game_master() {
            Role::GameMaster
        } else {
            self.role_without_pin()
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
        if let Some(secret) = master.filter(|_| {
            jar.get(LOCKED_COOKIE)
                .is_some_and(|mark| !mark.value().is_empty())
        }) {
            app.sign_ins.take(app.now(), secret);
        }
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
            let message = "Only the Game Master can do that.";
            return Err(Problem::new(
                StatusCode::FORBIDDEN,
                "needs_game_master",
                message,
            ));
        }
        if parts.method == Method::POST {
            visitor.keep_signed_in(app);
        }
        Ok(Self(visitor))
    }
}
