//! The server behind `affray serve`: the HTTP API of the arena and the chore game, its guards, and the pages that it
//! embeds.
//!
//! ```no_run
//! let server = affray_web::Options::new("household").port(8642).bind()?;
//! println!("Open {}", server.url());
//! server.run()?;
//! # Ok::<(), affray_web::ServeError>(())
//! ```

mod access;
mod app;
mod arena;
mod chores;
mod devices;
mod guard;
mod pages;
mod pin;
mod problem;

use std::ffi::OsString;
use std::net::{Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use affray_chores::{Household, Timestamp};
use axum::routing::get;
use axum::{Router, middleware};

use app::{App, Clock, Network};
use arena::{Arena, Launcher};

pub use arena::host_fight;

/// The port that a server takes unless it is given another.
pub const USUAL_PORT: u16 = 8642;
const FILE: &str = "household.sqlite";

/// How a server is to run.
pub struct Options {
    data: PathBuf,
    port: u16,
    network: Option<Network>,
    clock: Clock,
    packs: Vec<PathBuf>,
    launcher: Option<Launcher>,
}

/// A server that has its file open and its port taken.
pub struct Server {
    listener: TcpListener,
    app: Arc<App>,
}

/// Why a server could not start.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ServeError {
    /// The data folder or the file in it cannot be used.
    #[error("{}: {cause}", path.display())]
    #[non_exhaustive]
    Data {
        /// The folder or the file.
        path: PathBuf,
        /// What is wrong with it.
        cause: String,
    },
    /// The port cannot be listened on.
    #[error("cannot listen on port {port}: {cause}")]
    #[non_exhaustive]
    Listen {
        /// The port.
        port: u16,
        /// What the system said.
        cause: io::Error,
    },
}

fn data_error(path: &Path, cause: impl ToString) -> ServeError {
    ServeError::Data {
        path: path.into(),
        cause: cause.to_string(),
    }
}

fn open(file: &Path) -> Result<Household, ServeError> {
    Household::open(file).map_err(|cause| data_error(file, cause))
}

/// Where this user's programs keep their data, with `affray` at the end; `None` for a user with no home.
pub fn usual_data_folder() -> Option<PathBuf> {
    Some(
        directories::BaseDirs::new()?
            .data_local_dir()
            .join("affray"),
    )
}

/// Gives the household in a folder a new PIN of six random digits, and says it. The server may be running.
///
/// # Errors
/// When no household has been set up there.
pub fn reset_pin(data: impl AsRef<Path>) -> Result<String, ServeError> {
    let file = data.as_ref().join(FILE);
    let missing = || data_error(data.as_ref(), "no household has been set up here");
    let mut household = open(file.exists().then_some(&file).ok_or_else(missing)?)?;
    if !household
        .is_set_up()
        .map_err(|cause| data_error(&file, cause))?
    {
        return Err(missing());
    }
    pin::reset(&mut household).map_err(|problem| data_error(&file, problem))
}

impl Options {
    /// On 127.0.0.1 and the usual port, with the household's file in this folder.
    pub fn new(data: impl Into<PathBuf>) -> Self {
        Self {
            data: data.into(),
            port: USUAL_PORT,
            network: None,
            clock: Box::new(Timestamp::now),
            packs: Vec::new(),
            launcher: None,
        }
    }

    /// With 0, the system picks a free one.
    #[must_use]
    pub fn port(self, port: u16) -> Self {
        Self { port, ..self }
    }

    /// Also listens on the home network, for devices that have been paired. They reach it by `hostname`, or with
    /// none by this computer's address.
    #[must_use]
    pub fn on_network(self, hostname: Option<&str>) -> Self {
        Self {
            network: Some(Network {
                hostname: hostname.map(str::to_ascii_lowercase),
            }),
            ..self
        }
    }

    /// Lets the arena hold fights. Each runs in a process of its own, which is `program` with these arguments and
    /// must call [`host_fight`].
    #[must_use]
    pub fn fights_in(
        self,
        program: impl Into<PathBuf>,
        arguments: impl IntoIterator<Item = impl Into<OsString>>,
    ) -> Self {
        Self {
            launcher: Some(Launcher {
                program: program.into(),
                arguments: arguments.into_iter().map(Into::into).collect(),
            }),
            ..self
        }
    }

    /// Offers a pack's file or folder in the arena, ahead of the built-in packs. It need not load yet.
    #[must_use]
    pub fn pack(mut self, path: impl Into<PathBuf>) -> Self {
        self.packs.push(path.into());
        self
    }

    /// Takes the time from here, and not from the system.
    #[must_use]
    pub fn clock(self, clock: impl Fn() -> Timestamp + Send + Sync + 'static) -> Self {
        Self {
            clock: Box::new(clock),
            ..self
        }
    }

    /// Takes the port, and opens the file, making it and its folder if need be.
    ///
    /// # Errors
    /// When either cannot be had.
    pub fn bind(self) -> Result<Server, ServeError> {
        let address = if self.network.is_some() {
            Ipv4Addr::UNSPECIFIED
        } else {
            Ipv4Addr::LOCALHOST
        };
        let refused = |cause| ServeError::Listen {
            port: self.port,
            cause,
        };
        let listener = TcpListener::bind((address, self.port)).map_err(refused)?;
        let port = listener.local_addr().map_err(refused)?.port();

        let mut folder = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
        folder.recursive(true).create(&self.data).map_err(|cause| {
            data_error(&self.data, format!("cannot make a folder here: {cause}"))
        })?;
        let file = self.data.join(FILE);
        let household = open(&file)?;
        let arena = Arena::new(self.packs, self.launcher);
        Ok(Server {
            listener,
            app: Arc::new(App::new(household, self.clock, port, self.network, arena)),
        })
    }
}

impl Server {
    /// Where to find it on this computer.
    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}", self.app.port)
    }

    /// Where other devices find it, when it is on a network.
    pub fn network_url(&self) -> Option<String> {
        self.app.network_url()
    }

    /// Serves until the process ends. It needs no shutting down: whatever it has confirmed is on disk.
    ///
    /// # Errors
    /// When the system has no threads or sockets to give.
    pub fn run(self) -> Result<(), ServeError> {
        let port = self.app.port;
        let calls = chores::routes()
            .merge(pin::routes())
            .merge(devices::routes())
            .nest("/arena", arena::routes(&self.app));
        let router = Router::new()
            .nest("/api", calls)
            .route("/pages/{*path}", get(pages::file))
            .method_not_allowed_fallback(problem::wrong_method)
            .fallback(pages::shell)
            .layer(middleware::from_fn_with_state(
                Arc::clone(&self.app),
                guard::admit,
            ))
            .with_state(Arc::clone(&self.app));
        let serve = async {
            tokio::spawn(arena::sweep(self.app));
            self.listener.set_nonblocking(true)?;
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            axum::serve(
                listener,
                router.into_make_service_with_connect_info::<guard::Connection>(),
            )
            .await
        };
        tokio::runtime::Runtime::new()
            .and_then(|runtime| runtime.block_on(serve))
            .map_err(|cause| ServeError::Listen { port, cause })
    }
}
