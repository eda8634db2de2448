//! What every request passes first. It keeps other sites' pages, open in a family's browser, away from the game.

use axum::Extension;
use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderValue, Method, StatusCode, Uri};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use crate::app::Shared;
use crate::connections::Connection;
use crate::network::Network;
use crate::problem::Problem;

const HEADERS: [(&str, &str); 5] = [
    (
        "content-security-policy",
        "default-src 'self'; img-src 'self' data: blob:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    ),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "same-origin"),
    ("cross-origin-resource-policy", "same-origin"),
    ("cache-control", "no-store"),
];

/// Where a request that has passed comes from.
#[derive(Clone)]
pub(crate) enum Whence {
    ThisComputer,
    /// With the host and port that it reached us by.
    Network(String),
}

pub(crate) async fn admit(
    State(app): Shared,
    Extension(connection): Extension<Connection>,
    mut request: Request,
    next: Next,
) -> Response {
    let mut response = match check(app.network.as_ref(), connection, &request) {
        Ok(whence) => {
            request.extensions_mut().insert(whence);
            next.run(request).await
        }
        Err(problem) => problem.into_response(),
    };
    for (name, value) in HEADERS {
        response
            .headers_mut()
            .entry(name)
            .or_insert(HeaderValue::from_static(value));
    }
    response
}

pub(crate) fn is_call(uri: &Uri) -> bool {
    uri.path().split('/').nth(1) == Some("api")
}

fn check(
    network: Option<&Network>,
    connection: Connection,
    request: &Request,
) -> Result<Whence, Problem> {
    let header = |name| {
        request
            .headers()
            .get(name)
            .map(|value| value.to_str().unwrap_or_default())
    };
    let host = header("host").unwrap_or_default();
    let whence = whence(network, connection, host).ok_or_else(|| {
        Problem::new(
            StatusCode::FORBIDDEN,
            "foreign_host",
            "The game does not answer to that name. Use the address that `affray serve` printed.",
        )
    })?;
    // A link from elsewhere may open a page, which then makes its own calls.
    let is_call = is_call(request.uri());
    let is_foreign = header("origin")
        .is_some_and(|origin| !origin.eq_ignore_ascii_case(&format!("http://{host}")))
        || is_call
            && header("sec-fetch-site").is_some_and(|site| !matches!(site, "same-origin" | "none"));
    if is_foreign {
        return Err(Problem::new(
            StatusCode::FORBIDDEN,
            "cross_site",
            "Only the game's own pages may ask that.",
        ));
    }
    // No form can send this type, and no other site's script can without asking first.
    let is_json = header("content-type")
        .and_then(|kind| kind.split(';').next())
        .is_some_and(|kind| kind.trim().eq_ignore_ascii_case("application/json"));
    if request.method() == Method::POST && !is_json {
        return Err(Problem::new(
            StatusCode::UNSUPPORTED_MEDIA_TYPE,
            "not_json",
            "Send it as application/json.",
        ));
    }
    Ok(whence)
}

/// `None` for a name that is not ours, which is how a site that has pointed its own name at us shows.
fn whence(network: Option<&Network>, connection: Connection, host: &str) -> Option<Whence> {
    let name = host
        .parse::<Authority>()
        .ok()
        .filter(|_| !host.contains('@'))?
        .host()
        .to_ascii_lowercase();
    if matches!(&*name, "localhost" | "127.0.0.1" | "[::1]") {
        return connection
            .peer
            .ip()
            .is_loopback()
            .then_some(Whence::ThisComputer);
    }
    let is_ours = network?.hostname.as_ref() == Some(&name)
        || name
            .parse()
            .is_ok_and(|address| Some(address) == connection.own);
    is_ours.then(|| Whence::Network(host.into()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn another_computer_cannot_pass_for_this_one() {
        let phone = Connection {
            peer: "192.168.1.20:50000".parse().unwrap(),
            own: "192.168.1.5".parse().ok(),
        };
        let whence = |host| whence(Some(&Network { hostname: None }), phone, host);
        for host in [
            "localhost:8642",
            "127.0.0.1:8642",
            "[::1]:8642",
            "192.168.1.6:8642",
        ] {
            assert!(whence(host).is_none(), "{host}");
        }
        assert!(matches!(
            whence("192.168.1.5:8642"),
            Some(Whence::Network(_))
        ));
    }
}
