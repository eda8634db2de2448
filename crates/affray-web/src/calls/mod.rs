//! The calls under `/api`. Each says who may make it by the visitor that it takes.

mod arena;
mod backups;
mod chores;
mod devices;
mod input;
mod pin;

use std::sync::Arc;

use axum::routing::{get, post};
use axum::{Router, middleware};

use crate::app::App;

pub(crate) fn routes(app: &Arc<App>) -> Router<Arc<App>> {
    let admit = middleware::from_fn_with_state(Arc::clone(app), arena::admit);
    let arena = Router::new()
        .route("/packs", get(arena::packs))
        .route("/packs/{id}", get(arena::pack))
        .route("/fights", post(arena::open))
        .route("/workbenches", post(arena::open_workbench))
        .route("/fights/{id}", post(arena::ask))
        .route("/fights/{id}/at/{mark}", post(arena::ask_at))
        .route("/fights/{id}/attend", post(arena::attend))
        .route("/fights/{id}/leave", post(arena::leave))
        .route("/fights/{id}/reload", post(arena::reload))
        .route("/fights/{id}/close", post(arena::close))
        .route_layer(admit);
    Router::new()
        .route("/session", get(devices::session))
        .route("/pair", post(devices::pair))
        .route("/setup", post(pin::set_up))
        .route("/unlock", post(pin::unlock))
        .route("/lock", post(pin::lock))
        .route("/household", get(chores::overview))
        .route("/heroes/{id}", get(chores::town))
        .route("/fights/{id}", get(chores::fight))
        .route("/reward", post(chores::reward))
        .route("/actions", post(chores::act))
        .route("/withdraw", post(chores::withdraw))
        .route("/preview", post(chores::preview))
        .route("/ledger", get(chores::ledger))
        .route("/changes", get(chores::changes))
        .route("/master", get(chores::master))
        .route("/pin", post(pin::change))
        .route("/export", get(backups::export))
        .route("/import", post(backups::import))
        .route("/import/preview", post(backups::preview_import))
        .route("/backups", get(backups::list))
        .route("/backups/{id}/preview", post(backups::preview_restore))
        .route("/backups/{id}/restore", post(backups::restore))
        .route("/devices", get(devices::list))
        .route("/devices/invite", post(devices::invite))
        .route("/devices/{id}", post(devices::edit))
        .route("/devices/{id}/remove", post(devices::remove))
        .nest("/arena", arena)
}
