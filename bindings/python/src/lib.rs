//! `affray._native`: a session that takes and gives JSON, and works with the GIL released.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use affray_lab::Lab;
use affray_session::{Seat, Session};
use pyo3::prelude::*;

#[pyclass(frozen, name = "Session", module = "affray._native")]
struct NativeSession {
    session: Mutex<Session>,
    /// What a signal's handler raised during the request that is under way, such as `KeyboardInterrupt`.
    interruption: Arc<Mutex<Option<PyErr>>>,
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl NativeSession {
    fn of(session: Session) -> Self {
        let interruption = Arc::new(Mutex::new(None));
        let raised = Arc::clone(&interruption);
        let lab = Lab::new().watch(move |_| {
            if let Err(error) = Python::attach(|python| python.check_signals()) {
                *locked(&raised) = Some(error);
            }
            if locked(&raised).is_some() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        Self {
            session: Mutex::new(session.with_lab(lab)),
            interruption,
        }
    }
}

// Each waits for the session with the GIL released, since the thread that holds the session may need it.
#[pymethods]
impl NativeSession {
    #[new]
    fn new(reads_files: bool) -> Self {
        Self::of(if reads_files {
            Session::new().reading_files()
        } else {
            Session::new()
        })
    }

    fn ask(&self, python: Python, request: &[u8]) -> PyResult<String> {
        python.detach(|| {
            let mut session = locked(&self.session);
            let reply = session.answer_as_text(request);
            locked(&self.interruption)
                .take()
                .map_or_else(|| Ok(reply.json), Err)
        })
    }

    fn ask_as(&self, python: Python, team: Option<&str>, request: &[u8]) -> String {
        let seat = team.map_or_else(Seat::spectator, Seat::team);
        python.detach(|| locked(&self.session).answer_as(&seat, request).json)
    }

    fn copy(&self, python: Python) -> Self {
        python.detach(|| Self::of(locked(&self.session).clone()))
    }

    fn close(&self, python: Python) {
        python.detach(|| *locked(&self.session) = Session::closed());
    }
}

#[pymodule]
fn _native(module: &Bound<PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<NativeSession>()
}
