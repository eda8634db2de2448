//! Ctrl-C and SIGTERM, held back until a command has put its work in order. A second one ends the program at once.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

use crate::failure::{Failure, INTERRUPTED};

static HAS_COME: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// Gives the flag that they set from now on.
pub fn hold() -> Result<&'static AtomicBool, Failure> {
    for signal in [SIGINT, SIGTERM] {
        flag::register_conditional_shutdown(signal, INTERRUPTED.into(), Arc::clone(&HAS_COME))
            .and_then(|_| flag::register_usize(signal, Arc::clone(&SIGNAL), signal as usize))
            .and_then(|_| flag::register(signal, Arc::clone(&HAS_COME)))
            .map_err(|error| Failure::Input(format!("cannot listen for Ctrl-C: {error}")))?;
    }
    Ok(&HAS_COME)
}

/// Fails once one has come.
pub fn check() -> Result<(), Failure> {
    match HAS_COME.load(SeqCst) {
        true => Err(Failure::Interrupted),
        false => Ok(()),
    }
}

/// Lets the one that came end the program, so that a shell or a service manager sees what did.
pub fn release() -> Result<(), Failure> {
    low_level::emulate_default_handler(SIGNAL.load(SeqCst) as i32)
        .map_err(|error| Failure::Input(format!("cannot stop: {error}")))
}
