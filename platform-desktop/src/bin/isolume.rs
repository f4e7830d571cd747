//! The `isolume` command.

fn main() -> std::process::ExitCode {
    isolume_desktop::command::main()
}
