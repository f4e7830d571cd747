//! What a load had to leave out.

use crate::save::Record;
use core::fmt::{self, Write};

/// What a save held that no longer exists, and was skipped. It shows as a list of those things.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LoadReport {
    skipped: usize,
    listed: usize,
    list: heapless::String<240>,
}

impl LoadReport {
    /// How many scenes, actors, lights, cameras, doors, materials and fields were skipped.
    pub fn skipped(&self) -> usize {
        self.skipped
    }

    /// Notes a thing of some kind. Only loaded scenes are saved with the names of what is in them.
    pub(super) fn skip(&mut self, kind: &str, name: Option<Record<'_>>, scene: Option<&str>) {
        let name = name.and_then(|it| str::from_utf8(it.0).ok()).filter(|it| !it.is_empty());
        let (list, before) = (&mut self.list, self.skipped);
        let start = list.len();
        let written = write!(list, "{}{kind}", if start == 0 { "" } else { ", " })
            .and_then(|()| name.map_or(Ok(()), |it| write!(list, " `{}`", it.escape_debug())))
            .and_then(|()| scene.map_or(Ok(()), |it| write!(list, " in `{}`", it.escape_debug())));
        match written {
            Ok(()) => self.listed += 1,
            Err(_) => list.truncate(start),
        }
        self.skipped = before + 1;
    }
}

impl fmt::Display for LoadReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.skipped == 0 {
            return f.write_str("nothing was skipped");
        }
        write!(f, "skipped what no longer exists: {}", self.list)?;
        match self.skipped - self.listed {
            0 => Ok(()),
            more => write!(f, " and {more} more"),
        }
    }
}
