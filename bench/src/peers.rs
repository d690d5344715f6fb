//! Installs the peers that are not crates, under `target/peers`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Context;
use serde_json::Value as Json;
use xshell::{Cmd, Shell, cmd};

pub fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../target/peers")
}

/// A script in `bench/peers`.
pub fn script(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("peers").join(name)
}

/// A shell in which `node` finds this package (`name@version`).
pub fn with_npm(package: &str) -> anyhow::Result<Shell> {
    let (shell, prefix) = (Shell::new()?, folder().join("npm"));
    cmd!(shell, "npm install --silent --no-audit --no-fund --prefix {prefix} {package}").quiet().run()?;
    shell.set_var("NODE_PATH", prefix.join("node_modules"));
    Ok(shell)
}

/// A shell in which `python3` finds this package (`name==version`).
pub fn with_pip(package: &str) -> anyhow::Result<Shell> {
    let (shell, target) = (Shell::new()?, folder().join(package));
    if !target.exists() {
        cmd!(shell, "python3 -m pip install --quiet --target {target} {package}").quiet().run()?;
    }
    shell.set_var("PYTHONPATH", target);
    Ok(shell)
}

/// Gives a script its puzzles, and takes the length of each answer and the time that the script measured.
pub fn timed(script: Cmd, puzzles: &Json) -> anyhow::Result<(Json, Duration)> {
    let mut printed: Json = serde_json::from_str(&script.stdin(puzzles.to_string()).read()?)?;
    let seconds = printed["seconds"].as_f64().context("the peer gives no time")?;
    Ok((printed["lengths"].take(), Duration::from_secs_f64(seconds)))
}
