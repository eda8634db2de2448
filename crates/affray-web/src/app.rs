//! What all requests share: the household, the arena, the clock, and the news of changes.

use std::net::{IpAddr, Ipv4Addr};
use std::sync::Arc;

use affray_chores::{Household, Timestamp};
use tokio::sync::{Mutex, broadcast};

use crate::access::Tickets;
use crate::arena::Arena;
use crate::devices::Invitation;
use crate::problem::Problem;

pub(crate) type Clock = Box<dyn Fn() -> Timestamp + Send + Sync>;
pub(crate) type Shared = axum::extract::State<Arc<App>>;

pub(crate) struct Network {
    pub hostname: Option<String>,
}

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
        (self.clock)()
    }

    /// Works on the household off the threads that serve, at the time when its turn has come.
    pub async fn with_household<T: Send + 'static, E: Into<Problem>>(
        &self,
        work: impl FnOnce(&mut Household, Timestamp) -> Result<T, E> + Send + 'static,
    ) -> Result<T, Problem> {
        let mut household = Arc::clone(&self.household).lock_owned().await;
        let now = self.now();
        blocking(move || work(&mut household, now).map_err(Into::into)).await
    }

    /// The same, and tells every page. That is part of the work, which goes on even if the sender has hung up.
    pub async fn change<T: Send + 'static, E: Into<Problem>>(
        self: &Arc<Self>,
        work: impl FnOnce(&mut Household, Timestamp) -> Result<T, E> + Send + 'static,
    ) -> Result<T, Problem> {
        let app = Arc::clone(self);
        self.with_household(move |household, now| {
            work(household, now).inspect(|_| app.announce(News::Change(None)))
        })
        .await
    }

    pub fn announce(&self, news: News) {
        // It fails only when no page is open.
        self.news.send(news).ok();
    }

    pub fn network_url(&self) -> Option<String> {
        let host = self
            .network
            .as_ref()?
            .hostname
            .clone()
            .or_else(|| Some(home_address()?.to_string()))?;
        Some(format!("http://{host}:{}", self.port))
    }
}

pub(crate) async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Problem> + Send + 'static,
) -> Result<T, Problem> {
    tokio::task::spawn_blocking(work)
        .await
        .map_err(Problem::internal)?
}

/// Home routers give out 192.168 and then 10; 172 is more often a container's or a tunnel's.
fn home_address() -> Option<Ipv4Addr> {
    let interfaces = if_addrs::get_if_addrs().ok()?;
    let usable = interfaces.iter().filter(|interface| {
        interface.is_oper_up() && !interface.is_loopback() && !interface.is_link_local()
    });
    let rank = |address: &Ipv4Addr| {
        [192, 10, 172]
            .iter()
            .position(|&first| address.is_private() && address.octets()[0] == first)
            .unwrap_or(3)
    };
    usable
        .filter_map(|interface| match interface.ip() {
            IpAddr::V4(address) => Some(address),
            IpAddr::V6(_) => None,
        })
        .min_by_key(rank)
}
