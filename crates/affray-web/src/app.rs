//! What all requests share: the household, the arena, the clock, and the news of changes.

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use affray_chores::{Error, Household};
use axum::Json;
use jiff::Timestamp;
use tokio::sync::{Mutex, Notify, broadcast};

use crate::access::Invitation;
use crate::arena::Arena;
use crate::network::Network;
use crate::problem::{Answer, Problem, blocking};
use crate::secrets::Tickets;

pub(crate) type Clock = Box<dyn Fn() -> SystemTime + Send + Sync>;
pub(crate) type Shared = axum::extract::State<Arc<App>>;

/// How long the household must have been left alone to count as idle.
const IDLE: Duration = Duration::from_millis(200);

/// What the change streams are told.
#[derive(Clone, Copy)]
pub(crate) enum News {
    /// With the hero whom it concerns, if only one.
    Change(Option<i64>),
    /// This device's streams must end.
    Unpaired(i64),
}

pub(crate) struct App {
    /// Fair, so that requests are answered in the order they came.
    household: Arc<Mutex<Household>>,
    used: Notify,
    clock: Clock,
    pub port: u16,
    pub network: Option<Network>,
    /// Each with the hash of the PIN that opened it, so that a new PIN ends them all.
    pub sign_ins: Tickets<String>,
    pub invitations: Tickets<Invitation>,
    pub news: broadcast::Sender<News>,
    pub arena: Arena,
}

impl App {
    pub fn new(
        household: Household,
        clock: Clock,
        port: u16,
        network: Option<Network>,
        arena: Arena,
    ) -> Self {
        Self {
            household: Arc::new(Mutex::new(household)),
            used: Notify::new(),
            clock,
            port,
            network,
            sign_ins: Tickets::lasting_minutes(15),
            invitations: Tickets::lasting_minutes(10),
            news: broadcast::channel(256).0,
            arena,
        }
    }

    pub fn now(&self) -> Timestamp {
        // The household refuses a clock that is this far off, and says so.
        (self.clock)().try_into().unwrap_or(Timestamp::MAX)
    }

    /// Works on the household off the threads that serve, at the time when its turn has come.
    pub async fn with_household<T: Send + 'static, E: Into<Problem>>(
        &self,
        work: impl FnOnce(&mut Household, SystemTime) -> Result<T, E> + Send + 'static,
    ) -> Result<T, Problem> {
        let mut household = Arc::clone(&self.household).lock_owned().await;
        let now = (self.clock)();
        self.used.notify_one();
        blocking(move || work(&mut household, now).map_err(Into::into)).await
    }

    /// The same, for what is sent back as it is.
    pub async fn answer<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Household, SystemTime) -> Result<T, Error> + Send + 'static,
    ) -> Answer<T> {
        self.with_household(work).await.map(Json)
    }

    /// Works on the household, and tells every page. That is part of the work, which goes on even if the sender has hung up.
    pub async fn change<T: Send + 'static, E: Into<Problem>>(
        self: &Arc<Self>,
        work: impl FnOnce(&mut Household, SystemTime) -> Result<T, E> + Send + 'static,
    ) -> Result<T, Problem> {
        let app = Arc::clone(self);
        self.with_household(move |household, now| {
            work(household, now).inspect(|_| app.announce(News::Change(None)))
        })
        .await
    }

    /// Whenever the household falls idle, makes its one file whole, so that a copy of it misses nothing.
    pub async fn checkpoint_when_idle(self: Arc<Self>) {
        loop {
            self.used.notified().await;
            while tokio::time::timeout(IDLE, self.used.notified())
                .await
                .is_ok()
            {}
            let mut household = Arc::clone(&self.household).lock_owned().await;
            if let Err(problem) = blocking(move || Ok(household.checkpoint()?)).await {
                eprintln!("error: {}", problem.to_string().escape_debug());
            }
        }
    }

    /// For when nothing is served any more.
    pub fn checkpoint(&self) -> Result<(), Error> {
        self.household.blocking_lock().checkpoint()
    }

    pub fn announce(&self, news: News) {
        // It fails only when no page is open.
        self.news.send(news).ok();
    }

    pub fn network_url(&self) -> Option<String> {
        self.network.as_ref()?.url(self.port)
    }
}
