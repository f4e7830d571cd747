//! A line on the terminal that follows a long compile.

use std::io::IsTerminal;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use isolume_assets::Compiler;

use crate::watch::Build;

/// A compile quicker than this shows nothing.
const DELAY: Duration = Duration::from_millis(300);
const CLEAR_LINE: &str = "\r\x1b[K";

pub(super) fn compile(compiler: Compiler) -> Build {
    if !std::io::stderr().is_terminal() {
        return Build::of(&compiler);
    }
    let (sender, steps) = mpsc::channel();
    let compiler = compiler.on_progress(move |step| {
        let scene: String = step.scene.chars().filter(|c| !c.is_control()).take(30).collect();
        // Sending cannot fail, since the receiver outlives the compiler.
        let _ = sender.send(format!("[{}/{}] {scene}: {}", step.done + 1, step.total, step.stage));
    });
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let (start, mut line) = (Instant::now(), String::new());
            loop {
                match steps.recv_timeout(DELAY / 3) {
                    Ok(step) => line = step,
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => break,
                }
                if start.elapsed() > DELAY {
                    eprint!("{CLEAR_LINE}{line} ({:.1} s)", start.elapsed().as_secs_f32());
                }
            }
            if start.elapsed() > DELAY {
                eprint!("{CLEAR_LINE}");
            }
        });
        let build = Build::of(&compiler);
        // Dropping the compiler drops the sender, which ends the thread that shows progress.
        drop(compiler);
        build
    })
}
