//! A sound device through ALSA, which PipeWire and PulseAudio also serve.
//!
//! The library is loaded at run time, as Xlib is, so that neither building nor running needs it.

#![allow(unsafe_code)]

use std::ffi::{CStr, c_char, c_int, c_long, c_uint, c_ulong, c_void};
use std::sync::LazyLock;

use isolume_core::SAMPLE_RATE;
use libloading::Library;

use super::{BUFFER, Block};

/// `default` can be a card that a sound server has taken for itself.
const NAMES: [&CStr; 3] = [c"default", c"pipewire", c"pulse"];
const PLAYBACK: c_int = 0;
const SIGNED_16_LITTLE_ENDIAN: c_int = 2;
const INTERLEAVED_WRITES: c_int = 3;
/// A device that fails this often within one block is taken to be lost.
const MOST_RECOVERIES: usize = 3;

type Pcm = *mut c_void;
/// Its arguments say where an error arose, and what it was.
type ErrorHandler =
    extern "C" fn(*const c_char, c_int, *const c_char, c_int, *const c_char, *mut c_void);

struct Alsa {
    open: unsafe extern "C" fn(*mut Pcm, *const c_char, c_int, c_int) -> c_int,
    set_params: unsafe extern "C" fn(Pcm, c_int, c_int, c_uint, c_uint, c_int, c_uint) -> c_int,
    write: unsafe extern "C" fn(Pcm, *const i16, c_ulong) -> c_long,
    recover: unsafe extern "C" fn(Pcm, c_int, c_int) -> c_int,
    delay: unsafe extern "C" fn(Pcm, *mut c_long) -> c_int,
    close: unsafe extern "C" fn(Pcm) -> c_int,
    set_error_handler: unsafe extern "C" fn(ErrorHandler) -> Option<ErrorHandler>,
    _library: Library,
}

static ALSA: LazyLock<Option<Alsa>> = LazyLock::new(|| {
    // SAFETY: the types are those in ALSA's headers, and the library is never unloaded.
    unsafe {
        let library = Library::new("libasound.so.2").ok()?;
        Some(Alsa {
            open: *library.get(b"snd_pcm_open").ok()?,
            set_params: *library.get(b"snd_pcm_set_params").ok()?,
            write: *library.get(b"snd_pcm_writei").ok()?,
            recover: *library.get(b"snd_pcm_recover").ok()?,
            delay: *library.get(b"snd_pcm_delay").ok()?,
            close: *library.get(b"snd_pcm_close").ok()?,
            set_error_handler: *library.get(b"snd_lib_error_set_local").ok()?,
            _library: library,
        })
    }
});

/// ALSA would print a dozen lines each time that it finds no card.
extern "C" fn ignore_error(
    _: *const c_char,
    _: c_int,
    _: *const c_char,
    _: c_int,
    _: *const c_char,
    _: *mut c_void,
) {
}

pub(super) struct Device {
    alsa: &'static Alsa,
    pcm: Pcm,
}

impl Device {
    pub(super) fn open() -> Option<Self> {
        let alsa = ALSA.as_ref()?;
        // SAFETY: it has the right type, and applies only to this thread.
        unsafe { (alsa.set_error_handler)(ignore_error) };
        NAMES.into_iter().find_map(|name| {
            let mut pcm = std::ptr::null_mut();
            // SAFETY: both pointers are valid.
            let is_open = unsafe { (alsa.open)(&mut pcm, name.as_ptr(), PLAYBACK, 0) } >= 0;
            is_open.then(|| Self { alsa, pcm }).filter(Self::configure)
        })
    }

    fn configure(&self) -> bool {
        let (format, access) = (SIGNED_16_LITTLE_ENDIAN, INTERLEAVED_WRITES);
        let (channels, may_resample, micros) = (1, 1, BUFFER.as_micros() as c_uint);
        let set = self.alsa.set_params;
        // SAFETY: the device is open.
        unsafe { set(self.pcm, format, access, channels, SAMPLE_RATE, may_resample, micros) >= 0 }
    }

    /// Waits for space in the device's buffer. It gives `None` if the device has been lost.
    pub(super) fn write(&mut self, block: &Block) -> Option<()> {
        let (mut rest, mut recoveries) = (&block[..], 0..MOST_RECOVERIES);
        while !rest.is_empty() {
            // SAFETY: the device is open, and a frame is one sample.
            match unsafe { (self.alsa.write)(self.pcm, rest.as_ptr(), rest.len() as c_ulong) } {
                written @ 1.. => rest = rest.get(written as usize..)?,
                error => {
                    recoveries.next()?;
                    // SAFETY: the device is open. This restarts it after an underrun or a suspend.
                    (unsafe { (self.alsa.recover)(self.pcm, error as c_int, 1) } >= 0)
                        .then_some(())?;
                }
            }
        }
        Some(())
    }

    /// ALSA's `null` and `file` devices take any amount at once, and so never hold anything.
    pub(super) fn keeps_time(&self) -> bool {
        let mut frames = 0;
        // SAFETY: the device is open, and the pointer is valid.
        unsafe { (self.alsa.delay)(self.pcm, &mut frames) < 0 || frames != 0 }
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        // SAFETY: it is open, and is not used again.
        unsafe { (self.alsa.close)(self.pcm) };
    }
}
