//! The whole household at once: exports, imports and the automatic backups.

use std::sync::Arc;
use std::time::SystemTime;

use affray_chores::{Error, Household, Replacement};
use axum::Json;
use axum::body::Bytes;
use axum::extract::State;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::IntoResponse;
use serde::Serialize;
use serde_json::json;

use super::input::{Body, Id};
use crate::access::Access;
use crate::app::{App, Shared};
use crate::problem::{Answer, Problem, blocking};
use crate::visitor::GameMaster;

const IMPORT_BYTES: usize = 64 << 20;

/// What is to take the household's place.
enum Source {
    Export(Bytes),
    Backup(i64),
}

impl Source {
    fn read(self, household: &Household, now: SystemTime) -> Result<Replacement, Error> {
        match self {
            Self::Export(text) => Replacement::from_export(&text),
            Self::Backup(id) => household.read_backup(now, id),
        }
    }
}

pub(super) async fn export(
    State(app): Shared,
    _: GameMaster,
) -> Result<impl IntoResponse, Problem> {
    let export = app
        .with_household(|household, now| household.export(now))
        .await?;
    let name = format!(
        "attachment; filename=\"affray-household-{}.json\"",
        app.now().strftime("%F")
    );
    let text = blocking(move || serde_json::to_string(&export).map_err(Problem::internal)).await?;
    Ok((
        [
            (CONTENT_TYPE, "application/json".into()),
            (CONTENT_DISPOSITION, name),
        ],
        text,
    ))
}

pub(super) async fn list(State(app): Shared, _: GameMaster) -> Answer<impl Serialize> {
    app.answer(|household, now| household.backups(now)).await
}

pub(super) async fn preview_import(
    State(app): Shared,
    _: GameMaster,
    Body(body): Body<IMPORT_BYTES>,
) -> Answer {
    preview(&app, Source::Export(body)).await
}

pub(super) async fn import(
    State(app): Shared,
    _: GameMaster,
    Body(body): Body<IMPORT_BYTES>,
) -> Answer {
    replace(&app, Source::Export(body)).await
}

pub(super) async fn preview_restore(State(app): Shared, _: GameMaster, Id(id): Id) -> Answer {
    preview(&app, Source::Backup(id)).await
}

pub(super) async fn restore(State(app): Shared, _: GameMaster, Id(id): Id) -> Answer {
    replace(&app, Source::Backup(id)).await
}

async fn preview(app: &App, source: Source) -> Answer {
    app.with_household(|household, now| {
        let replacement = source.read(household, now)?;
        let (mut preview, names) = household.preview_replacement(now, &replacement)?;
        let mut access = household.access()?.unwrap_or_default();
        preview["devices_left_without_hero"] = json!(Access::retie(&mut access, &names)?);
        Ok::<_, Problem>(Json(preview))
    })
    .await
}

async fn replace(app: &Arc<App>, source: Source) -> Answer {
    let shared = Arc::clone(app);
    app.change(move |household, now| {
        let replacement = source.read(household, now)?;
        // First, since a record that cannot be read cannot be tied afresh either.
        Access::read(household)?;
        household.replace(now, &replacement, |access, names| {
            drop(Access::retie(access, names))
        })?;
        // An invitation names its hero by an id too.
        (shared.invitations).retain(shared.now(), |invitation| invitation.hero.is_none());
        Ok::<_, Problem>(Json(json!({})))
    })
    .await
}
