//! The Game Master's PIN: setting a household up with one, giving it, and changing it.

use std::sync::Arc;

use affray_chores::{Household, SetUp, Timestamp};
use argon2::Argon2;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use axum::extract::State;
use axum::http::StatusCode;
use axum::routing::post;
use axum::{Json, Router};
use axum_extra::extract::CookieJar;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::access::{Access, GameMaster, MASTER_COOKIE, Player, WrongTries, cookie};
use crate::app::{App, Shared, blocking};
use crate::problem::{Form, Problem};

const FREE_TRIES: u32 = 5;
const FIRST_WAIT_SECONDS: i64 = 30;
const LONGEST_WAIT_SECONDS: i64 = 3600;

type SignedIn = Result<(CookieJar, Json<Value>), Problem>;

pub(crate) fn routes() -> Router<Arc<App>> {
    Router::new()
        .route("/setup", post(set_up))
        .route("/unlock", post(unlock))
        .route("/lock", post(lock))
        .route("/pin", post(change))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Founding {
    name: String,
    time_zone: String,
    #[serde(default)]
    sample: bool,
    pin: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Pin {
    pin: String,
}

fn hash(pin: &str) -> Result<String, Problem> {
    if !(4..=12).contains(&pin.len()) || !pin.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(Problem::invalid("pin", "a PIN is 4 to 12 digits"));
    }
    Ok(Argon2::default()
        .hash_password(pin.as_bytes())
        .map_err(Problem::internal)?
        .to_string())
}

fn replace(household: &mut Household, pin_hash: String) -> Result<(), Problem> {
    Access::update(household, |access| {
        (access.pin_hash, access.wrong_tries) = (pin_hash, Default::default());
        Ok(())
    })
}

pub(crate) fn reset(household: &mut Household) -> Result<String, Problem> {
    let pin = format!(
        "{:06}",
        getrandom::u64().map_err(Problem::internal)? % 1_000_000
    );
    replace(household, hash(&pin)?).map(|()| pin)
}

fn sign_in(app: &App, pin_hash: String) -> SignedIn {
    Ok((
        CookieJar::new().add(cookie(
            MASTER_COOKIE,
            app.sign_ins.issue(app.now(), pin_hash)?,
        )),
        Json(json!({})),
    ))
}

/// Until it has been called nobody can be paired, so only this computer gets here.
async fn set_up(State(app): Shared, _: Player, Form(form): Form<Founding>) -> SignedIn {
    let set_up = SetUp::new(form.name, form.time_zone, form.sample);
    let found = move |household: &mut Household, now| {
        // Before the hash, which everyone else would have to wait for.
        if household.is_set_up()? {
            let message = "This household has been set up already.";
            return Err(Problem::new(
                StatusCode::CONFLICT,
                "already_set_up",
                message,
            ));
        }
        let access = Access {
            pin_hash: hash(form.pin.trim())?,
            ..Access::default()
        };
        household.set_up(now, &set_up, &json!(access))?;
        Ok(access.pin_hash)
    };
    let pin_hash = app.change(found).await?;
    sign_in(&app, pin_hash)
}

impl WrongTries {
    /// It doubles with each wrong try after the free ones.
    fn wait_seconds(self, now: Timestamp) -> i64 {
        let whole = self.count.checked_sub(FREE_TRIES).map_or(0, |over| {
            (FIRST_WAIT_SECONDS << over.min(10)).min(LONGEST_WAIT_SECONDS)
        });
        whole - (now.as_second() - self.last_at.as_second()).abs()
    }
}

fn in_words(seconds: i64) -> String {
    match seconds {
        1 => "a second".into(),
        ..120 => format!("{seconds} seconds"),
        _ => format!("{} minutes", (seconds + 59) / 60),
    }
}

async fn unlock(
    State(app): Shared,
    Player(visitor): Player,
    Form(Pin { pin }): Form<Pin>,
) -> SignedIn {
    let device = visitor.device.map_or(0, |device| device.id);
    // Counted as wrong before it is checked, so that many at once are limited too.
    let count = move |access: &mut Access, now| {
        if access.pin_hash.is_empty() {
            let message = "The household has not been set up yet.";
            return Err(Problem::new(StatusCode::CONFLICT, "not_set_up", message));
        }
        let tries = access.wrong_tries.entry(device).or_default();
        if let wait @ 1.. = tries.wait_seconds(now) {
            let message = format!("Too many wrong tries. Try again in {}.", in_words(wait));
            return Err(
                Problem::new(StatusCode::TOO_MANY_REQUESTS, "too_many_tries", message)
                    .with("retry_after", wait),
            );
        }
        *tries = WrongTries {
            count: tries.count + 1,
            last_at: now,
        };
        Ok(access.pin_hash.clone())
    };
    let pin_hash = app
        .with_household(move |household, now| {
            Access::update(household, |access| count(access, now))
        })
        .await?;
    let verify = move || {
        let is_right = PasswordHash::new(&pin_hash).is_ok_and(|stored| {
            Argon2::default()
                .verify_password(pin.trim().as_bytes(), &stored)
                .is_ok()
        });
        is_right.then_some(pin_hash).ok_or_else(|| {
            Problem::new(StatusCode::FORBIDDEN, "wrong_pin", "That is not the PIN.")
                .with("field", "pin")
        })
    };
    let pin_hash = blocking(verify).await?;
    app.with_household(move |household, _| {
        Access::update(household, |access| Ok(access.wrong_tries.remove(&device)))
    })
    .await?;
    sign_in(&app, pin_hash)
}

async fn lock(State(app): Shared, _: Player, jar: CookieJar) -> (CookieJar, Json<Value>) {
    if let Some(secret) = jar.get(MASTER_COOKIE) {
        app.sign_ins.take(app.now(), secret.value());
    }
    (
        jar.remove(cookie(MASTER_COOKIE, String::new())),
        Json(json!({})),
    )
}

async fn change(State(app): Shared, _: GameMaster, Form(Pin { pin }): Form<Pin>) -> SignedIn {
    let pin_hash = blocking(move || hash(pin.trim())).await?;
    let kept = pin_hash.clone();
    app.with_household(move |household, _| replace(household, kept))
        .await?;
    sign_in(&app, pin_hash)
}
