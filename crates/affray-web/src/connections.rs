//! Taking connections, and closing those that stay silent. A system may allow as few as 256 open files.

use std::io;
use std::net::{IpAddr, SocketAddr};
use std::pin::Pin;
use std::sync::{Arc, Mutex, PoisonError};
use std::task::{Context, Poll, ready};
use std::time::Duration;

use axum::Router;
use axum::body::{Bytes, HttpBody};
use axum::extract::Request;
use axum::serve::Listener;
use http_body_util::BodyExt;
use hyper::body::{Frame, Incoming, SizeHint};
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinHandle;
use tokio::time::{Instant, Sleep, sleep, sleep_until, timeout};

/// How long a request's head, or the next part of its body, is waited for.
pub(crate) const PATIENCE: Duration = Duration::from_secs(20);
/// Past this many that are waited for, a new connection closes the one that has been silent longest.
const MOST_SILENT: usize = 128;
/// One that has been silent for less may only be part of a rush.
const GRACE: Duration = Duration::from_millis(250);
/// The largest body that is read and thrown away when its call has no use for it.
const MOST_DRAINED: u64 = 64 << 10;

/// The two ends of the connection that a request came on.
#[derive(Clone, Copy)]
pub(crate) struct Connection {
    pub peer: SocketAddr,
    /// The address of ours that it came to.
    pub own: Option<IpAddr>,
}

/// Since when the server has been waiting for a client; `None` while it is the server's turn.
#[derive(Clone, Default)]
struct Silence(Arc<Mutex<Option<Instant>>>);

impl Silence {
    fn since(&self) -> Option<Instant> {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn set(&self, is_silent: bool) {
        let mut since = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        *since = is_silent.then(|| since.unwrap_or_else(Instant::now));
    }
}

/// The server's turn, from a request's head to the end of its answer.
struct Turn(Silence);

impl Drop for Turn {
    fn drop(&mut self) {
        self.0.set(true);
    }
}

/// A request's body that fails when its sender falls silent.
struct WatchedBody {
    /// Taken only when it is dropped.
    body: Option<Incoming>,
    silence: Silence,
    patience: Duration,
    deadline: Pin<Box<Sleep>>,
}

impl HttpBody for WatchedBody {
    type Data = Bytes;
    type Error = io::Error;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context,
    ) -> Poll<Option<io::Result<Frame<Bytes>>>> {
        let Some(body) = &mut self.body else {
            return Poll::Ready(None);
        };
        let frame = Pin::new(body).poll_frame(context);
        self.silence.set(frame.is_pending());
        if let Some(deadline) = self.silence.since().map(|since| since + self.patience) {
            self.deadline.as_mut().reset(deadline);
            ready!(self.deadline.as_mut().poll(context));
            return Poll::Ready(Some(Err(io::ErrorKind::TimedOut.into())));
        }
        frame.map_err(io::Error::other)
    }

    fn size_hint(&self) -> SizeHint {
        (self.body.as_ref()).map_or_else(SizeHint::default, HttpBody::size_hint)
    }
}

/// A body that is left unread ends its connection without a word, under the client's next request.
impl Drop for WatchedBody {
    fn drop(&mut self) {
        let is_small = |body: &mut Incoming| {
            (body.size_hint().exact()).is_some_and(|left| (1..=MOST_DRAINED).contains(&left))
        };
        if let Some(body) = self.body.take_if(is_small) {
            tokio::spawn(timeout(self.patience, body.collect()));
        }
    }
}

pub(crate) async fn serve(mut listener: TcpListener, router: Router, patience: Duration) {
    let mut open = Vec::new();
    loop {
        make_room(&mut open).await;
        // This one waits and tries again when the system has no socket to give.
        let (stream, peer) = Listener::accept(&mut listener).await;
        let silence = Silence::default();
        silence.set(true);
        let task = converse(stream, peer, router.clone(), silence.clone(), patience);
        open.push((silence, tokio::spawn(task)));
    }
}

async fn make_room(open: &mut Vec<(Silence, JoinHandle<()>)>) {
    open.retain(|(_, task)| !task.is_finished());
    let silent = open.iter().enumerate();
    let silent =
        Vec::from_iter(silent.filter_map(|(index, (silence, _))| Some((silence.since()?, index))));
    if let Some(&(since, index)) = silent.iter().min().filter(|_| silent.len() > MOST_SILENT) {
        sleep_until(since + GRACE).await;
        if open[index].0.since() == Some(since) {
            open.swap_remove(index).1.abort();
        }
    }
}

async fn converse(
    stream: TcpStream,
    peer: SocketAddr,
    router: Router,
    silence: Silence,
    patience: Duration,
) {
    // A change event is small, and must not wait for company.
    stream.set_nodelay(true).ok();
    let own = stream.local_addr().ok().map(|address| address.ip());
    let router = TowerToHyperService::new(router);
    let answer = service_fn(move |mut request: Request<Incoming>| {
        silence.set(false);
        let turn = Turn(silence.clone());
        request.extensions_mut().insert(Connection { peer, own });
        let response = router.call(request.map(|body| WatchedBody {
            body: Some(body),
            silence: silence.clone(),
            patience,
            deadline: Box::pin(sleep(patience)),
        }));
        // The body holds the turn, since a stream of changes goes on long after its head.
        let hold = move |error| {
            let _ = &turn;
            error
        };
        async { (response.await).map(|response| response.map(|body| body.map_err(hold))) }
    });
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(patience);
    // It fails when the client hangs up or talks nonsense, and there is nobody to tell.
    http.serve_connection(TokioIo::new(stream), answer)
        .await
        .ok();
}

#[cfg(test)]
mod tests {
    use std::io::{Read, Write};

    use axum::routing::post;

    use super::*;

    const WHOLE: &str = "POST / HTTP/1.1\r\nContent-Length: 4\r\n\r\necho";

    /// Gives a way to open a connection and say something on it.
    fn echo_server(patience: Duration) -> impl Fn(&str) -> std::net::TcpStream {
        let runtime = tokio::runtime::Runtime::new().unwrap();
        let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
        let address = listener.local_addr().unwrap();
        let router = Router::new().route("/", post(|body: Bytes| async { body }));
        runtime.spawn(serve(listener, router, patience));
        move |text| {
            let _ = &runtime;
            let mut stream = std::net::TcpStream::connect(address).unwrap();
            stream
                .set_read_timeout(Some(Duration::from_secs(60)))
                .unwrap();
            stream.write_all(text.as_bytes()).unwrap();
            stream
        }
    }

    fn until_closed(mut stream: &std::net::TcpStream) -> String {
        let mut text = String::new();
        stream.read_to_string(&mut text).unwrap();
        text
    }

    #[test]
    fn a_connection_is_closed_wherever_it_falls_silent() {
        let say = echo_server(Duration::from_millis(500));
        let streams = [0, 10, WHOLE.len() - 2, WHOLE.len()].map(|length| say(&WHOLE[..length]));
        let [nothing, half_a_head, half_a_body, whole] = streams.each_ref().map(until_closed);
        assert_eq!((&*nothing, &*half_a_head), ("", ""));
        assert!(half_a_body.starts_with("HTTP/1.1 400"), "{half_a_body}");
        assert!(whole.ends_with("echo"), "{whole}");
    }

    #[test]
    fn a_connection_outlives_a_late_body_that_nobody_reads() {
        let say = echo_server(Duration::from_secs(3600));
        let mut stream = say("POST /nowhere HTTP/1.1\r\nContent-Length: 2\r\n\r\n");
        stream.read_exact(&mut [0; 12]).unwrap();
        let next = WHOLE.replace("1.1", "1.0");
        stream.write_all(format!("{{}}{next}").as_bytes()).unwrap();
        let answers = until_closed(&stream);
        assert!(answers.ends_with("echo"), "{answers}");
    }

    #[test]
    fn a_crowd_of_silent_connections_gives_way_to_one_that_speaks() {
        for length in [0, WHOLE.len() - 2] {
            let say = echo_server(Duration::from_secs(3600));
            let crowd = Vec::from_iter((0..MOST_SILENT + 40).map(|_| say(&WHOLE[..length])));
            let answer = until_closed(&say(&WHOLE.replace("1.1", "1.0")));
            assert!(answer.ends_with("echo"), "{answer}");
            assert_eq!(until_closed(&crowd[0]), "");
        }
    }
}
