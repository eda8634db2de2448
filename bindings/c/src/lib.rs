//! The session protocol for C, and so for C# and WebAssembly. The comments here are those of `affray.h`.
#![allow(unsafe_code)]

#[cfg(target_family = "wasm")]
mod wasm;

use std::collections::BTreeMap;
use std::ffi::{CStr, CString, c_char};
use std::ptr;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use affray_session::{Seat, Session, TextReply};

/// One conversation: a pack, and the battle or campaign that is being played with it.
///
/// A handle is never 0 and never used again, so one that is closed or made up gets an error and harms nothing.
/// Any thread may use it; requests to one session take turns.
pub type AffraySession = u64;

/// The answer to one request. It owns every text that is read from it, until `affray_reply_free`.
pub struct AffrayReply {
    json: CString,
    /// Its code and its message.
    error: Option<[CString; 2]>,
}

static SESSIONS: Mutex<BTreeMap<AffraySession, Arc<Mutex<Session>>>> = Mutex::new(BTreeMap::new());

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn keep(session: Session) -> AffraySession {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    let handle = NEXT.fetch_add(1, Ordering::Relaxed);
    locked(&SESSIONS).insert(handle, Arc::new(Mutex::new(session)));
    handle
}

fn find(handle: AffraySession) -> Arc<Mutex<Session>> {
    let found = locked(&SESSIONS).get(&handle).cloned();
    found.unwrap_or_else(|| Arc::new(Mutex::new(Session::closed())))
}

fn c_text(text: &str) -> CString {
    CString::new(text.replace('\0', "\u{fffd}")).unwrap_or_default()
}

/// The version of the library, such as "0.1.0". Do not free it.
#[unsafe(no_mangle)]
pub extern "C" fn affray_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// Opens a session with no pack yet. Release it with `affray_session_close`.
///
/// With `reads_files`, `load_pack` takes a `path`.
#[unsafe(no_mangle)]
pub extern "C" fn affray_session_open(reads_files: bool) -> AffraySession {
    keep(if reads_files {
        Session::new().reading_files()
    } else {
        Session::new()
    })
}

/// Opens an independent copy of a session, dice included. A copy of a closed one is closed. Release it with
/// `affray_session_close`.
#[unsafe(no_mangle)]
pub extern "C" fn affray_session_copy(session: AffraySession) -> AffraySession {
    let copy = locked(&find(session)).clone();
    keep(copy)
}

/// Releases a session, and says whether it was open. Its replies stay valid, and a request that another thread
/// has under way is finished.
#[unsafe(no_mangle)]
pub extern "C" fn affray_session_close(session: AffraySession) -> bool {
    let closed = locked(&SESSIONS).remove(&session);
    closed.is_some()
}

/// Answers one request, which is JSON in UTF-8 such as `{"op":"hello"}`. A request that is refused changes nothing.
///
/// The reply is never NULL, whatever goes wrong. Release it with `affray_reply_free`.
///
/// # Safety
/// `request` is NULL, which counts as empty, or ends in a NUL. It is not kept.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn affray_session_ask(
    session: AffraySession,
    request: *const c_char,
) -> *mut AffrayReply {
    // SAFETY: the caller's promise.
    let request = unsafe { text(request) }.unwrap_or_default();
    hand_over(locked(&find(session)).answer_as_text(request.to_bytes()))
}

/// Answers a request that comes from the player of `team`, or with NULL from a spectator. Whatever such a player may not do
/// or learn is refused or left out, so its text can be passed on as it came.
///
/// # Safety
/// As for `affray_session_ask`. `team` is NULL or ends in a NUL, and is not kept.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn affray_session_ask_as(
    session: AffraySession,
    team: *const c_char,
    request: *const c_char,
) -> *mut AffrayReply {
    // SAFETY: the caller's promise.
    let (team, request) = unsafe { (text(team), text(request).unwrap_or_default()) };
    let seat = team.map_or_else(Seat::spectator, |team| Seat::team(team.to_string_lossy()));
    hand_over(locked(&find(session)).answer_as(&seat, request.to_bytes()))
}

unsafe fn text<'a>(text: *const c_char) -> Option<&'a CStr> {
    // SAFETY: it ends in a NUL, and outlives the call that it came with.
    (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) })
}

fn hand_over(reply: TextReply) -> *mut AffrayReply {
    let error = (reply.error).map(|(code, message)| [code, &message].map(c_text));
    Box::into_raw(Box::new(AffrayReply {
        json: c_text(&reply.json),
        error,
    }))
}

/// The whole reply: `{"id":…,"ok":true,"result":…}` or `{"id":…,"ok":false,"error":…}`.
///
/// # Safety
/// `reply` is NULL, which gives NULL, or has not been freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn affray_reply_json(reply: *const AffrayReply) -> *const c_char {
    // SAFETY: the caller's promise.
    unsafe { read(reply, |reply| Some(&reply.json)) }
}

/// NULL if the request was carried out. Otherwise a name for the error that never changes, such as `not_your_turn`.
///
/// # Safety
/// `reply` is NULL, which gives NULL, or has not been freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn affray_reply_error_code(reply: *const AffrayReply) -> *const c_char {
    // SAFETY: the caller's promise.
    unsafe { read(reply, |reply| reply.error.as_ref().map(|[code, _]| code)) }
}

/// NULL if the request was carried out. Otherwise the cause, for people.
///
/// # Safety
/// `reply` is NULL, which gives NULL, or has not been freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn affray_reply_error_message(reply: *const AffrayReply) -> *const c_char {
    // SAFETY: the caller's promise.
    unsafe {
        read(reply, |reply| {
            reply.error.as_ref().map(|[_, message]| message)
        })
    }
}

unsafe fn read(
    reply: *const AffrayReply,
    text: fn(&AffrayReply) -> Option<&CString>,
) -> *const c_char {
    // SAFETY: it is NULL, or came from `Box::into_raw` and has not been freed.
    unsafe { reply.as_ref() }
        .and_then(text)
        .map_or(ptr::null(), |text| text.as_ptr())
}

/// Releases a reply and its texts.
///
/// # Safety
/// `reply` is NULL, which does nothing, or has not been freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn affray_reply_free(reply: *mut AffrayReply) {
    if !reply.is_null() {
        // SAFETY: it came from `Box::into_raw`, and the caller gives it up.
        drop(unsafe { Box::from_raw(reply) });
    }
}
