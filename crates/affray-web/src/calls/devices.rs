//! Devices on the home network: inviting, pairing, tying to a hero and unpairing.

use std::sync::Arc;
use std::time::SystemTime;

use affray_chores::{Household, Role};
use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use axum_extra::extract::CookieJar;
use qrcode::QrCode;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::input::{Form, Id};
use crate::access::{Access, Device, Invitation};
use crate::app::{News, Shared};
use crate::guard::Whence;
use crate::problem::{Answer, Problem};
use crate::secrets::{digest, new_secret};
use crate::visitor::{DEVICE_COOKIE, GameMaster, Visitor, cookie};

const MOST_DEVICES: usize = 100;
const NAME_LENGTH: usize = 80;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Code {
    code: String,
}

/// A device's form. With `was`, what it showed when it was opened, only what differs from that is saved.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Edit {
    name: String,
    hero: Option<i64>,
    was: Option<Invitation>,
}

fn merge<T: PartialEq + Serialize>(
    field: &str,
    edited: T,
    was: Option<T>,
    current: T,
) -> Result<T, Problem> {
    match was {
        Some(was) if edited == was => Ok(current),
        Some(was) if current != was && current != edited => {
            let message = format!("{field}: this has been changed since you opened it");
            let problem = Problem::new(StatusCode::CONFLICT, "edited_meanwhile", message);
            Err(problem.with("field", field).with("current", json!(current)))
        }
        _ => Ok(edited),
    }
}

/// It tells nothing of the code.
fn invitation_id(code: &str) -> String {
    digest(code)[..16].into()
}

impl Invitation {
    fn checked(self, household: &mut Household, now: SystemTime) -> Result<Self, Problem> {
        let name = self.name.trim().to_owned();
        if !(1..=NAME_LENGTH).contains(&name.chars().count()) || name.contains(char::is_control) {
            return Err(Problem::invalid(
                "name",
                format!("a device needs a name: one line of up to {NAME_LENGTH} characters"),
            ));
        }
        self.hero
            .map(|hero| household.town(now, Role::GameMaster, hero))
            .transpose()?;
        Ok(Self { name, ..self })
    }
}

fn lasting_cookie(secret: String) -> CookieJar {
    let mut cookie = cookie(DEVICE_COOKIE, secret);
    cookie.make_permanent();
    CookieJar::new().add(cookie)
}

pub(super) async fn session(
    State(app): Shared,
    visitor: Visitor,
    jar: CookieJar,
) -> Result<(CookieJar, Json<Value>), Problem> {
    // Browsers keep a cookie for little more than a year, so each visit sets it again.
    let secret = jar.get(DEVICE_COOKIE).filter(|_| visitor.device.is_some());
    let session = json!({
        "is_set_up": app.with_household(|household, _| household.is_set_up()).await?,
        "is_paired": visitor.is_paired(),
        "is_local": visitor.is_local(),
        "is_game_master": visitor.is_game_master(),
        "is_on_network": app.network.is_some(),
        "hero": visitor.hero(),
    });
    Ok((
        secret
            .map(|secret| lasting_cookie(secret.value().into()))
            .unwrap_or_default(),
        Json(session),
    ))
}

pub(super) async fn invite(
    State(app): Shared,
    GameMaster(visitor): GameMaster,
    Form(invitation): Form<Invitation>,
) -> Answer {
    let url = match visitor.whence {
        Whence::Network(host) => Some(format!("http://{host}")),
        Whence::ThisComputer => app.network_url(),
    };
    let message = "The game is not on a network. Connect this computer to one, and start it with `affray serve --network`.";
    let url = url.ok_or_else(|| Problem::new(StatusCode::CONFLICT, "not_on_network", message))?;
    let invitation = app
        .with_household(|household, now| invitation.checked(household, now))
        .await?;
    // After the `#`, so that a link preview neither sees the code nor uses it up.
    let code = app.invitations.issue(app.now(), invitation)?;
    let link = format!("{url}/pair#{code}");
    let picture = QrCode::new(&link)
        .map_err(Problem::internal)?
        .render()
        .quiet_zone(false)
        .dark_color('1')
        .light_color('0')
        .build();
    Ok(Json(
        json!({ "id": invitation_id(&code), "link": link, "qr": Vec::from_iter(picture.lines()), "expires_in": app.invitations.seconds }),
    ))
}

pub(super) async fn pair(
    State(app): Shared,
    visitor: Visitor,
    Form(Code { code }): Form<Code>,
) -> Result<(CookieJar, Json<Value>), Problem> {
    let message =
        "This invitation has been used, or is too old. Ask the Game Master for a new one.";
    let invitation = app.invitations.take(app.now(), code.trim());
    let Invitation { name, hero } =
        invitation.ok_or_else(|| Problem::new(StatusCode::FORBIDDEN, "bad_invitation", message))?;
    let (secret, earlier) = (new_secret()?, visitor.device.map(|device| device.id));
    let (key, paired_at) = (digest(&secret), app.now());
    let add = move |access: &mut Access| {
        // One that is paired again stays the same device, with its streams and its wrong tries.
        access
            .devices
            .retain(|_, device| Some(device.id) != earlier);
        if access.devices.len() >= MOST_DEVICES {
            return Err(Problem::new(
                StatusCode::CONFLICT,
                "too_many",
                format!("A household can have {MOST_DEVICES} devices."),
            ));
        }
        let id = earlier.unwrap_or(access.last_device + 1);
        access.last_device = access.last_device.max(id);
        Ok(access.devices.insert(
            key,
            Device {
                id,
                name,
                hero,
                paired_at,
                invitation: Some(invitation_id(code.trim())),
                lost_hero: None,
            },
        ))
    };
    app.change(|household, _| Access::update(household, add))
        .await?;
    Ok((lasting_cookie(secret), Json(json!({ "hero": hero }))))
}

pub(super) async fn list(State(app): Shared, _: GameMaster) -> Answer {
    let mut devices = Vec::from_iter(
        app.with_household(|household, _| Access::read(household))
            .await?
            .devices
            .into_values(),
    );
    devices.sort_by_key(|device| device.id);
    Ok(Json(json!({ "devices": devices })))
}

pub(super) async fn edit(
    State(app): Shared,
    _: GameMaster,
    Id(id): Id,
    Form(Edit { name, hero, was }): Form<Edit>,
) -> Answer {
    let change = move |household: &mut Household, now| {
        let mut devices = Access::read(household)?.devices.into_iter();
        let (key, mut device) = devices
            .find(|(_, device)| device.id == id)
            .ok_or_else(|| Problem::not_found("device"))?;
        let (was_name, was_hero) = was.map(|was| (was.name, was.hero)).unzip();
        let name = merge("name", name, was_name, device.name)?;
        let hero = merge("hero", hero, was_hero, device.hero)?;
        // One whose hero is gone can be renamed, and stays nobody's.
        let new_hero = hero.filter(|_| hero != device.hero);
        device.name = Invitation {
            name,
            hero: new_hero,
        }
        .checked(household, now)?
        .name;
        device.lost_hero = device.lost_hero.filter(|_| hero == device.hero);
        device.hero = hero;
        Access::update(household, |access| Ok(access.devices.insert(key, device)))
    };
    app.change(change).await?;
    Ok(Json(json!({})))
}

pub(super) async fn remove(State(app): Shared, _: GameMaster, Id(id): Id) -> Answer {
    let unpair = move |access: &mut Access| {
        access.devices.retain(|_, device| device.id != id);
        Ok(access.wrong_tries.remove(&id))
    };
    let shared = Arc::clone(&app);
    app.with_household(move |household, _| {
        // The change comes first, so that the device's own page hears of it.
        Access::update(household, unpair).inspect(|_| {
            shared.announce(News::Change(None));
            shared.announce(News::Unpaired(id));
        })
    })
    .await?;
    Ok(Json(json!({})))
}
