use crate::{OnDesktop, build, build_test_game, starter, text};
use isolume_boards::toolchain;
use std::io::{BufRead, BufReader, Read, Write};
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

const PATIENCE: Duration = Duration::from_secs(120);

struct Machine {
    qemu: Child,
    lines: Receiver<String>,
    folder: tempfile::TempDir,
}

impl Machine {
    fn start(firmware: &Path) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let arguments = "riscv32 -M virt -bios none -device VGA,romfile= -semihosting -display none \
                         -serial stdio -monitor unix:monitor,server=on,wait=off -kernel";
        let mut qemu = toolchain::script("qemu")
            .args(arguments.split_whitespace())
            .arg(firmware)
            .current_dir(&folder)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let (serial, (sender, lines)) =
            (BufReader::new(qemu.stdout.take().unwrap()), mpsc::channel());
        std::thread::spawn(move || {
            serial.lines().map_while(Result::ok).try_for_each(|it| sender.send(it))
        });
        Self { qemu, lines, folder }
    }

    fn send(&mut self, key: &str) -> Result<String, RecvTimeoutError> {
        self.qemu.stdin.as_mut().unwrap().write_all(key.as_bytes()).unwrap();
        self.lines.recv_timeout(PATIENCE)
    }

    /// Gives the tick at which the game is paused afterwards.
    fn press(&mut self, key: &str) -> u32 {
        self.send(key).unwrap().split_whitespace().last().unwrap().parse().unwrap()
    }

    fn screen_dump(&self) -> Vec<u32> {
        let mut monitor = UnixStream::connect(self.folder.path().join("monitor")).unwrap();
        monitor.set_read_timeout(Some(PATIENCE)).unwrap();
        monitor.write_all(b"screendump dump.ppm\n").unwrap();
        let (mut heard, mut bytes) = (Vec::new(), BufReader::new(monitor).bytes());
        while text(&heard).matches("(qemu)").count() < 2 {
            heard.push(bytes.next().unwrap().unwrap());
        }
        let dump = std::fs::read(self.folder.path().join("dump.ppm")).unwrap();
        let pixels = dump.splitn(4, |&byte| byte == b'\n').last().unwrap().as_chunks().0;
        pixels.iter().map(|&[r, g, b]| u32::from_be_bytes([0, r, g, b])).collect()
    }
}

impl Drop for Machine {
    fn drop(&mut self) {
        let _ = (self.qemu.kill(), self.qemu.wait());
    }
}

#[test]
fn a_game_shows_the_desktops_picture_and_a_key_moves_the_hero() {
    let mut machine = Machine::start(&build("qemu-vga", starter(), Default::default()).1);
    let (mut walking, mut standing) = (OnDesktop::start(), OnDesktop::start());
    let mut ticks = machine.press("p");
    standing.play(ticks, false);
    assert!(machine.screen_dump() == walking.play(ticks, false).colours());

    for key in ["d", "\x1b[C"] {
        let played = machine.press(key) - ticks;
        ticks += played;
        let dump = machine.screen_dump();
        assert!(dump == walking.play(played, true).colours(), "after {key:?}");
        assert!(dump != standing.play(played, false).colours(), "after {key:?}");
    }
}

#[test]
fn a_stack_overflow_on_risc_v_faults() {
    let mut machine = Machine::start(&build_test_game("qemu-vga"));
    assert_eq!(machine.send("k"), Err(RecvTimeoutError::Disconnected));
    let mut message = String::new();
    machine.qemu.stderr.take().unwrap().read_to_string(&mut message).unwrap();
    assert!(message.contains("the stack overflowed"), "{message}");
    assert_eq!(machine.qemu.wait().unwrap().code(), Some(1));
}
