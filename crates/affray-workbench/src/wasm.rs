//! The WebAssembly module's two exports. Each line that it answers with goes to its one import.
#![allow(unsafe_code)]

use std::cell::RefCell;

use crate::Workbench;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// It only reads those bytes, before it returns.
    safe fn say(line: *const u8, length: usize);
}

thread_local! {
    static REQUEST: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static WORKBENCH: RefCell<Workbench> = RefCell::new(Workbench::new(None, tell));
}

fn tell(line: String) {
    say(line.as_ptr(), line.len());
}

/// Where the next request is to be written.
#[unsafe(no_mangle)]
extern "C" fn make_room(length: usize) -> *mut u8 {
    REQUEST.set(vec![0; length]);
    REQUEST.with_borrow_mut(Vec::as_mut_ptr)
}

/// Answers it.
#[unsafe(no_mangle)]
extern "C" fn answer() {
    tell(WORKBENCH.with_borrow_mut(|workbench| workbench.answer(&REQUEST.take())));
}
