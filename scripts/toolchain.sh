# shellcheck shell=bash
# Sourced by the scripts that build for other systems, from the project's folder.

export CARGO_TARGET_DIR=target/other-systems

# Gets the standard libraries of these targets from rustup. If that fails, it returns 1 and puts
# conda-forge's Rust on the path, which has those of macOS and MSVC, and the source of the others.
add_targets() {
  local prefix=$PWD/$CARGO_TARGET_DIR/toolchain
  if [[ ! -x $prefix/bin/cargo ]]; then
    timeout 120 rustup target add "$@" 2>/dev/null && return
    # A standard library fits only the very compiler that built it, so that comes along.
    micromamba create -y -q -p "$prefix" -c conda-forge \
      rust rust-src rust-std-x86_64-pc-windows-msvc rust-std-aarch64-apple-darwin || exit
  fi
  export PATH=$prefix/bin:$PATH
  return 1
}
