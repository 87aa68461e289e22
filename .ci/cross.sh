# What the scripts that build for other systems share. They run on x86-64 Debian or Ubuntu, and need
# micromamba. The rest is installed under target/cross, or with apt-get.
# shellcheck shell=bash

cross=${ROOTWARD_CROSS:-$PWD/target/cross}
RUST_VERSION=1.94.0
WINDOWS=x86_64-pc-windows-gnu
MAC_ARM=aarch64-apple-darwin
MAC_INTEL=x86_64-apple-darwin
LINUX_ARM=aarch64-unknown-linux-gnu
LINUX=x86_64-unknown-linux-gnu

step() { printf '\n== %s\n' "$*"; }

# Installs the packages after the first argument, unless that file exists.
apt_install() {
    [[ -e $1 ]] || { apt-get update && apt-get install --yes --no-install-recommends "${@:2}"; }
}

# The same into a folder of $cross. One that was left half made is made again.
conda_install() {
    local folder=$cross/$1
    [[ -e $folder/.complete ]] && return
    command -v micromamba >/dev/null || { echo "Building for other systems needs micromamba." >&2 && exit 1; }
    rm -rf "$folder"
    micromamba create --yes --quiet --prefix "$folder" --channel conda-forge "${@:2}"
    touch "$folder/.complete"
}

# From here on, cargo is one that knows every target, and has a target folder of its own.
use_cross_compilers() {
    conda_install rust {rust,rust-src,rust-std-{"$MAC_ARM","$MAC_INTEL","$LINUX_ARM"}}="$RUST_VERSION"
    apt_install /usr/bin/x86_64-w64-mingw32-gcc gcc-mingw-w64-x86-64-win32
    [[ -x $cross/zig/bin/pip ]] || python3 -m venv "$cross/zig"
    "$cross/zig/bin/pip" install --quiet --disable-pip-version-check --requirement .ci/cross-requirements.txt
    export PATH=$cross/rust/bin:$cross/zig/bin:$PATH CARGO_TARGET_DIR=$cross/target
    [[ -d $cross/rust/lib/rustlib/$WINDOWS ]] || add_windows_library
}

# conda-forge has no standard library for MinGW. One is built and put where rustup would put it, since
# build.rs compiles the recorder with a bare rustc.
add_windows_library() {
    local crate=$cross/windows-library
    rm -rf "$crate" && mkdir -p "$crate/src" "$crate/$WINDOWS/lib"
    cat >"$crate/Cargo.toml" <<'TOML'
cargo-features = ["profile-rustflags"]
package = { name = "empty", edition = "2024" }
workspace = {}
profile.release.package.panic_abort.rustflags = ["-Cpanic=abort"]
TOML
    touch "$crate/src/lib.rs"
    RUSTC_BOOTSTRAP=1 RUSTFLAGS=-Cembed-bitcode=yes cargo build --manifest-path "$crate/Cargo.toml" --release \
        -Zbuild-std=std,panic_abort,test --target "$WINDOWS" --target-dir "$crate/target"
    rm "$crate/target/$WINDOWS"/release/deps/libempty-*
    cp "$crate/target/$WINDOWS"/release/deps/*.rlib "$crate/$WINDOWS/lib"
    mv "$crate/$WINDOWS" "$cross/rust/lib/rustlib"
    rm -rf "$crate"
}
