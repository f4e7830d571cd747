//! Whether content fits a board, and where its flash and RAM go.

use isolume_core::{Capacities, Pool, bench};
use isolume_embedded::boards::{Board, CODE_BYTES, FIXED_RAM};

use super::{Failure, Loaded};

/// How many items a report lists, and an error, before the rest are added up.
const REPORTED: usize = 20;
const BLAMED: usize = 5;

/// One kind of memory: how much a board has, and what takes it, largest first.
struct Ledger {
    memory: &'static str,
    room: usize,
    items: Vec<(String, usize)>,
    remedy: &'static str,
}

impl Ledger {
    fn both(loaded: &Loaded, board: &Board) -> [Self; 2] {
        let assets = loaded.content.sizes.iter();
        let mut flash: Vec<_> = assets
            .map(|it| (format!("{} {}", it.kind, it.name.escape_debug()), it.bytes))
            .collect();
        if flash.is_empty() {
            flash.push((
                "the pack; check its scene files to see each asset".into(),
                loaded.bytes().len(),
            ));
        }
        flash.push(("code of the engine and a game, at most".into(), CODE_BYTES));
        let mut ram = pools(bench::capacities(&loaded.pack()));
        ram.extend(FIXED_RAM.map(|(name, bytes)| (name.to_owned(), bytes)));

        let shrink = "shrink or drop the largest art, or lower the zoom";
        let split = "put fewer things in each scene";
        [("flash", board.flash_bytes, flash, shrink), ("RAM", board.chip.ram_bytes, ram, split)]
            .map(|(memory, room, mut items, remedy)| {
                items.sort_by_key(|(_, bytes)| std::cmp::Reverse(*bytes));
                Self { memory, room, items, remedy }
            })
    }

    fn used(&self) -> usize {
        self.items.iter().map(|(_, bytes)| bytes).sum()
    }

    fn list(&self, count: usize) -> String {
        let (largest, rest) = self.items.split_at(self.items.len().min(count));
        let rest = (format!("{} more", rest.len()), rest.iter().map(|(_, bytes)| bytes).sum());
        let lines = largest.iter().chain([&rest]).filter(|(_, bytes)| *bytes > 0);
        lines.map(|(name, bytes)| format!("\n{bytes:>9}   {}", name.trim_end())).collect()
    }
}

/// What each pool takes: what emptying it saves. The parts add up to the whole.
fn pools(capacities: Capacities) -> Vec<(String, usize)> {
    let bytes = |capacities: Capacities| capacities.words() * size_of::<u32>();
    let (mut left, mut items) = (capacities, Vec::new());
    for &pool in Pool::ALL {
        let before = bytes(left);
        left = left.with(pool, 0);
        items.push((format!("pool of {} {pool}", capacities.of(pool)), before - bytes(left)));
    }
    items.push(("pools' fixed part".into(), bytes(left)));
    items
}

pub(super) fn report(loaded: &Loaded, board: &Board) -> String {
    let ledgers = Ledger::both(loaded, board).map(|it| {
        let Ledger { memory, room, .. } = it;
        format!("\n{:>9} bytes of {memory}, of {room}{}\n", it.used(), it.list(REPORTED))
    });
    format!("{}\nIt fits {}.\n", ledgers.concat(), board.name)
}

pub(super) fn check(loaded: &Loaded, board: &Board) -> Result<(), Failure> {
    let Some(full) = Ledger::both(loaded, board).into_iter().find(|it| it.used() > it.room) else {
        return Ok(());
    };
    let (Ledger { memory, room, remedy, .. }, used) = (&full, full.used());
    let cause = format!(
        "{} needs {used} bytes of {memory}, and {} has {room}. The largest items:{}",
        loaded.name.escape_debug(),
        board.name,
        full.list(BLAMED)
    );
    Err(Failure::input(cause, remedy))
}
