//! Links the peer's firmware.

fn main() {
    println!("cargo::rustc-link-arg-bins=-Tlink.x");
}
