//! Runs Isolume games in a window.
//!
//! [`run`] is all that a game's `main` needs. [`Desktop`] adds live reloading, other keys and
//! recording, and [`Painter`] draws frames with no window at all.
//!
//! | Feature | Adds |
//! |---|---|
//! | `reload` | The compiler, so that a running game follows edits to its scenes. |
//! | `command` (default) | The `isolume` command. Games turn it off. |

mod aligned;
mod colours;
#[cfg(feature = "command")]
#[doc(hidden)]
pub mod command;
mod crew;
mod desktop;
mod easel;
mod error;
mod gif;
mod inspect;
mod pace;
mod painter;
mod picture;
mod play;
mod replay;
mod sharing;
mod stderr;
mod strip;
#[cfg(feature = "reload")]
mod watch;
mod window;

pub use desktop::{Desktop, run};
pub use error::Error;
pub use painter::{Painter, Stages};
pub use picture::Picture;
pub use window::{Action, Key, Keys};
