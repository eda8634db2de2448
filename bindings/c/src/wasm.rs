//! JavaScript has no `malloc`, so it borrows the module's memory to write a request in.

use std::ptr;

/// Room for `length` bytes, all 0.
#[unsafe(no_mangle)]
pub extern "C" fn affray_buffer_new(length: usize) -> *mut u8 {
    Box::into_raw(vec![0u8; length].into_boxed_slice()).cast()
}

/// Gives the room back.
///
/// # Safety
/// `buffer` came from `affray_buffer_new` with this `length`, and has not been freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn affray_buffer_free(buffer: *mut u8, length: usize) {
    // SAFETY: the caller's promise.
    drop(unsafe { Box::from_raw(ptr::slice_from_raw_parts_mut(buffer, length)) });
}
