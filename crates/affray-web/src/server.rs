//! Setting a server up, and running it.

use std::ffi::OsString;
use std::fs::File;
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, SystemTime};

use axum::routing::get;
use axum::{Router, middleware};

use crate::app::{App, Clock};
use crate::arena::{Arena, Launcher};
use crate::error::{ServeError, data_error};
use crate::network::Network;
use crate::{calls, connections, data, guard, pages, problem};

/// The port that a server takes unless it is given another.
pub const USUAL_PORT: u16 = 8642;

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
    data: PathBuf,
    _lock: File,
}

impl Options {
    /// On 127.0.0.1 and the usual port, with the household's file in this folder.
    pub fn new(data: impl Into<PathBuf>) -> Self {
        Self {
            data: data.into(),
            port: USUAL_PORT,
            network: None,
            clock: Box::new(SystemTime::now),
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
    /// none by this computer's address. With a name under `.localhost`, it stays on 127.0.0.1.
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
    /// must call [`host_fight`](crate::host_fight).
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

    /// Takes the time from here, and not from the system. One that the system cannot hold counts as 1970.
    #[must_use]
    pub fn clock<T: TryInto<SystemTime>>(
        self,
        clock: impl Fn() -> T + Send + Sync + 'static,
    ) -> Self {
        Self {
            clock: Box::new(move || clock().try_into().unwrap_or(SystemTime::UNIX_EPOCH)),
            ..self
        }
    }

    /// Locks the folder, takes the port and opens the file, making it and its folder if need be.
    ///
    /// # Errors
    /// When one of them cannot be had.
    pub fn bind(self) -> Result<Server, ServeError> {
        let lock = data::lock(&self.data)?;
        let address =
            (self.network.as_ref()).map_or(Ipv4Addr::LOCALHOST, Network::listening_address);
        let refused = |cause| ServeError::Listen {
            port: self.port,
            cause,
        };
        let listener = TcpListener::bind((address, self.port)).map_err(refused)?;
        let port = listener.local_addr().map_err(refused)?.port();
        let household = data::open(&self.data)?;
        let arena = Arena::new(self.packs, self.launcher);
        Ok(Server {
            listener,
            app: Arc::new(App::new(household, self.clock, port, self.network, arena)),
            data: self.data,
            _lock: lock,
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
        self.run_until(&AtomicBool::new(false))
    }

    /// Serves until `is_stopped` is set, and then leaves the whole household in its one file.
    ///
    /// # Errors
    /// When the system has no threads or sockets to give, or the file cannot be written.
    pub fn run_until(self, is_stopped: &AtomicBool) -> Result<(), ServeError> {
        let port = self.app.port;
        let router = Router::new()
            .nest("/api", calls::routes(&self.app))
            .route("/pages/{*path}", get(pages::file))
            .method_not_allowed_fallback(problem::wrong_method)
            .fallback(pages::shell)
            .layer(middleware::from_fn_with_state(
                Arc::clone(&self.app),
                guard::admit,
            ))
            .with_state(Arc::clone(&self.app));
        let serve = async {
            self.listener.set_nonblocking(true)?;
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            tokio::spawn(connections::serve(listener, router, connections::PATIENCE));
            tokio::spawn(sweep(Arc::clone(&self.app)));
            tokio::spawn(Arc::clone(&self.app).checkpoint_when_idle());
            // A signal's handler can do no more than set a flag.
            while !is_stopped.load(Ordering::Relaxed) {
                tokio::time::sleep(Duration::from_millis(100)).await;
            }
            Ok(())
        };
        let refused = |cause| ServeError::Listen { port, cause };
        let runtime = tokio::runtime::Runtime::new().map_err(refused)?;
        runtime.block_on(serve).map_err(refused)?;
        // This closes every connection. A long request of the arena's is not waited for; work on the household is, below.
        runtime.shutdown_timeout(Duration::from_secs(2));
        (self.app.checkpoint()).map_err(|cause| data_error(&self.data, cause))
    }
}

/// Ends the arena's fights that nobody has come back to, for as long as the server runs.
async fn sweep(app: Arc<App>) {
    loop {
        tokio::time::sleep(Duration::from_secs(60)).await;
        app.arena.fights.sweep(app.now());
    }
}

#[test]
fn it_listens_on_127_0_0_1_alone_unless_asked() {
    let data = tempfile::tempdir().unwrap();
    let server = Options::new(data.path()).port(0).bind().unwrap();
    assert_eq!(
        server.listener.local_addr().unwrap().ip(),
        Ipv4Addr::LOCALHOST
    );
}
