//! The calls that take a PIN: setting a household up with one, giving it, and changing it.

use affray_chores::{Household, SetUp};
use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use axum_extra::extract::CookieJar;
use serde::Deserialize;
use serde_json::{Value, json};

use super::input::Form;
use crate::access::{Access, WrongTries};
use crate::app::{App, Shared};
use crate::pin::{hash, is_right, replace};
use crate::problem::{Problem, blocking};
use crate::visitor::{GameMaster, LOCKED_COOKIE, MASTER_COOKIE, Player, cookie};

type SignedIn = Result<(CookieJar, Json<Value>), Problem>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Founding {
    name: String,
    time_zone: String,
    #[serde(default)]
    sample: bool,
    pin: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Pin {
    pin: String,
}

fn sign_in(app: &App, jar: CookieJar, pin_hash: String) -> SignedIn {
    let secret = app.sign_ins.issue(app.now(), pin_hash)?;
    let jar = jar.remove(cookie(LOCKED_COOKIE, String::new()));
    Ok((jar.add(cookie(MASTER_COOKIE, secret)), Json(json!({}))))
}

/// Until it has been called nobody can be paired, so only this computer gets here.
pub(super) async fn set_up(
    State(app): Shared,
    _: Player,
    jar: CookieJar,
    Form(form): Form<Founding>,
) -> SignedIn {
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
    sign_in(&app, jar, pin_hash)
}

fn in_words(seconds: i64) -> String {
    match seconds {
        1 => "a second".into(),
        ..120 => format!("{seconds} seconds"),
        _ => format!("{} minutes", (seconds + 59) / 60),
    }
}

pub(super) async fn unlock(
    State(app): Shared,
    Player(visitor): Player,
    jar: CookieJar,
    Form(Pin { pin }): Form<Pin>,
) -> SignedIn {
    let device = visitor.device.map_or(0, |device| device.id);
    let now = app.now();
    // Counted as wrong before it is checked, so that many at once are limited too.
    let count = move |access: &mut Access| {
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
        .with_household(move |household, _| Access::update(household, count))
        .await?;
    let verify = move || {
        is_right(pin.trim(), &pin_hash)
            .then_some(pin_hash)
            .ok_or_else(|| {
                Problem::new(StatusCode::FORBIDDEN, "wrong_pin", "That is not the PIN.")
                    .with("field", "pin")
            })
    };
    let pin_hash = blocking(verify).await?;
    app.with_household(move |household, _| {
        Access::update(household, |access| Ok(access.wrong_tries.remove(&device)))
    })
    .await?;
    sign_in(&app, jar, pin_hash)
}

pub(super) async fn lock(
    State(app): Shared,
    _: Player,
    jar: CookieJar,
) -> (CookieJar, Json<Value>) {
    if let Some(secret) = jar.get(MASTER_COOKIE) {
        app.sign_ins.take(app.now(), secret.value());
    }
    (
        jar.remove(cookie(MASTER_COOKIE, String::new())),
        Json(json!({})),
    )
}

pub(super) async fn change(
    State(app): Shared,
    _: GameMaster,
    jar: CookieJar,
    Form(Pin { pin }): Form<Pin>,
) -> SignedIn {
    let pin_hash = blocking(move || hash(pin.trim())).await?;
    let kept = pin_hash.clone();
    app.with_household(move |household, _| replace(household, kept))
        .await?;
    sign_in(&app, jar, pin_hash)
}
