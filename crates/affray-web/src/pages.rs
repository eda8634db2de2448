//! The pages, which are embedded in the binary. A debug build reads them from their folder.

use axum::extract::Path;
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE, ETAG, IF_NONE_MATCH};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use rust_embed::Embed;

use crate::access::hex;
use crate::problem::Problem;

#[derive(Embed)]
#[folder = "pages"]
struct Pages;

pub(crate) async fn file(
    Path(path): Path<String>,
    headers: HeaderMap,
) -> Result<Response, Problem> {
    let file = Pages::get(&path).ok_or_else(|| Problem::not_found("file"))?;
    let tag = format!("\"{}\"", hex(&file.metadata.sha256_hash()[..12]));
    let is_current = headers.get(IF_NONE_MATCH).is_some_and(|held| *held == tag);
    let about = [
        (CONTENT_TYPE, file.metadata.mimetype().to_owned()),
        (ETAG, tag),
        (CACHE_CONTROL, "no-cache".into()),
    ];
    Ok(if is_current {
        (StatusCode::NOT_MODIFIED, about).into_response()
    } else {
        (about, file.data).into_response()
    })
}

/// The same for every route, since the pages find their own way.
pub(crate) async fn shell(headers: HeaderMap) -> Result<Response, Problem> {
    file(Path("index.html".into()), headers).await
}
