//! The pages, which are embedded in the binary. A debug build reads them from their folder.

use axum::extract::Path;
use axum::extract::rejection::PathRejection;
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE, ETAG, IF_NONE_MATCH};
use axum::http::{HeaderMap, Method, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use rust_embed::Embed;

use crate::guard;
use crate::problem::{self, Problem};
use crate::secrets::hex;

#[derive(Embed)]
#[folder = "pages"]
struct Pages;

pub(crate) async fn file(
    path: Result<Path<String>, PathRejection>,
    headers: HeaderMap,
) -> Result<Response, Problem> {
    // From the list, since in a debug build `get` would also follow a symbolic link anywhere on the disk.
    let name = path
        .ok()
        .and_then(|Path(path)| Pages::iter().find(|name| *name == path));
    send(&name.ok_or_else(|| Problem::not_found("file"))?, &headers)
}

/// For whatever has no route. It is the same for every page, since the pages find their own way.
pub(crate) async fn shell(
    method: Method,
    uri: Uri,
    headers: HeaderMap,
) -> Result<Response, Problem> {
    match method {
        _ if guard::is_call(&uri) => Err(Problem::not_found("call")),
        Method::GET | Method::HEAD => send("index.html", &headers),
        _ => Err(problem::wrong_method(method).await),
    }
}

fn send(name: &str, headers: &HeaderMap) -> Result<Response, Problem> {
    let file = Pages::get(name).ok_or_else(|| Problem::not_found("file"))?;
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
