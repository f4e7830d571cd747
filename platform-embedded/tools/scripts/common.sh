# shellcheck shell=bash
# Sourced by the project's scripts: where things are, and how to fail.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../../.." && pwd)
target_dir=${CARGO_TARGET_DIR:-$root/target}
[[ $target_dir == /* ]] || target_dir=$PWD/$target_dir
# Whatever is fetched for the project's own use goes here, and nowhere else on the machine.
tools_dir=$target_dir/tools
export root target_dir tools_dir

# fail CAUSE REMEDY
fail() {
  printf 'error: %s\n  help: %s\n' "$1" "$2" >&2
  exit 1
}

has() { command -v "$1" >/dev/null; }

is_arm() { [[ $(uname -m) == aarch64 || $(uname -m) == arm64 ]]; }

# Keeps two scripts from installing at once. It lasts until the shell or subshell ends.
lock_tools() {
  mkdir -p "$tools_dir"
  exec 9>"$tools_dir/lock"
  if has flock; then flock 9; fi
}
