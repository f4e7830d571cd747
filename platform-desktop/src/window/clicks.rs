//! Counts every press of the left and right mouse buttons.
//!
//! `minifb` tells only whether it is down now, which misses a touchpad's tap that starts and ends
//! between two polls. On X11, presses are counted as Xlib reads them; elsewhere none is.

use std::sync::atomic::{AtomicU32, Ordering};

/// The count is global, which is enough because a process has one window at a time.
static PRESSES: [AtomicU32; 2] = [const { AtomicU32::new(0) }; 2];

/// The presses of the left button and of the right since the last call.
pub(super) fn take() -> [u32; 2] {
    PRESSES.each_ref().map(|it| it.swap(0, Ordering::Relaxed))
}

#[cfg(not(target_os = "linux"))]
pub(super) fn listen(_: &minifb::Window) -> Option<()> {
    None
}

#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
pub(super) fn listen(window: &minifb::Window) -> Option<()> {
    use raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
    use std::{ffi::c_int, sync::OnceLock};
    use x11_dl::xlib::{Button1, Button3, ButtonPress, Display, XEvent, Xlib, xEvent};

    type Decoder = unsafe extern "C" fn(*mut Display, *mut XEvent, *mut xEvent) -> c_int;
    /// Xlib's own decoder of button events, which is the same for every display.
    static DECODER: OnceLock<Decoder> = OnceLock::new();

    unsafe extern "C" fn count(
        display: *mut Display,
        event: *mut XEvent,
        wire: *mut xEvent,
    ) -> c_int {
        // SAFETY: these are the arguments that Xlib would have given it.
        let kept = DECODER.get().map_or(0, |decode| unsafe { decode(display, event, wire) });
        // SAFETY: this is registered for `ButtonPress` alone, and the decoder has filled it in.
        let button = (kept != 0).then(|| unsafe { (*event).button.button });
        if let Some(nth) = [Button1, Button3].iter().position(|&it| Some(it) == button) {
            PRESSES[nth].fetch_add(1, Ordering::Relaxed);
        }
        kept
    }

    let RawDisplayHandle::Xlib(handle) = window.display_handle().ok()?.as_raw() else {
        return None;
    };
    let (xlib, display) = (Xlib::open().ok()?, handle.display?.as_ptr().cast());
    // SAFETY: the display lasts as long as the window, and only this thread reads its events.
    let decoder = unsafe { (xlib.XESetWireToEvent)(display, ButtonPress, Some(count)) }?;
    DECODER.get_or_init(|| decoder);
    Some(())
}
