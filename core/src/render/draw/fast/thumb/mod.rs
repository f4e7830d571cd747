//! Inner loops in Thumb-1, which every Cortex-M runs. With only eight working registers the
//! compiler spills in these loops, and its versions take about twice as long.
//!
//! Each kernel is a `.s` file, beside a `.rs` file that declares its arguments as a `repr(C)` struct
//! and shows why the call is safe. A kernel copies the struct to its stack frame, where it names the
//! fields by their `offset_of!`.

/// Asserts that some word-sized fields follow one another, as a kernel moves them with one `ldm`.
macro_rules! assert_consecutive {
    ($type:ty: $first:ident, $($field:ident),+) => {
        const _: () = {
            let mut _expected = core::mem::offset_of!($type, $first);
            $(
                _expected += 4;
                assert!(core::mem::offset_of!($type, $field) == _expected);
            )+
        };
    };
}

mod begin;
mod fill;
mod light;
mod outlines;
mod scaled;
mod shade;

pub(super) use begin::begin;
pub(super) use fill::fill;
pub(super) use light::add_shadowed_light;
pub(super) use outlines::{draw_outlines, trace};
pub(super) use scaled::add_scaled;
pub(super) use shade::shade;
