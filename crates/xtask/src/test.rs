//! The checks that every change must pass, and the slower ones that are asked for by name.

use crate::shell::{Run, cargo, node, target_dir};
use crate::toolchain::{self, browsers, npm_packages, software_adapter};
use crate::{build, python};
use anyhow::Result;
use std::path::{Path, PathBuf};
use std::process::Command;

const BROWSERS: [&str; 3] = ["chromium", "firefox", "webkit"];

/// The two crates that are left out have no Rust tests, and half of all the dependencies.
const NATIVE_CRATES: [&str; 3] = ["--workspace", "--exclude=xtask", "--exclude=flockwork-wasm"];

pub fn setup() -> Result<()> {
    npm_packages()?;
    python::environment()?;
    for (variable, path) in browsers_and_mesa()? {
        println!("{variable}={}", path.display());
    }
    Ok(())
}

pub fn all(full: bool) -> Result<()> {
    cargo(["fmt", "--all", "--check"]).run()?;
    // Each side has stretches that leave a core idle: downloads, linking, one large crate.
    let (browsers, native) = std::thread::scope(|scope| {
        let web = scope.spawn(prepare_web);
        let native = prepare_native();
        (web.join().expect("it returns its errors"), native)
    });
    let browsers = native.and(browsers)?;

    // The tests' own build has the core optimized, so only `--full` waits for a release build.
    let cli = target_dir()?.join(if full { "release/flockwork" } else { "debug/flockwork" });
    if full {
        build::cli()?;
    }
    node(["tools/docs.js", "--check"]).env("FLOCKWORK_CLI", &cli).run()?;
    let skips_slurm = full && std::env::var_os("FLOCKWORK_SLURM").is_none();
    if skips_slurm {
        eprintln!("Skipped: the Slurm test, which needs FLOCKWORK_SLURM=1 (docs/cluster.md).");
    }
    let skip = skips_slurm.then_some("--skip=sweep::slurm");
    let adapter = software_adapter(&browsers[0].1)?;
    let rust_tests = || {
        let mut tests = linted("test");
        tests.arg("--").args(full.then_some("--include-ignored")).args(skip);
        tests.envs(adapter.clone()).run()?;
        if full {
            return Ok(());
        }
        linted("test").args(["--lib", "--", "--ignored", "gpu::"]).envs(adapter.clone()).run()
    };
    std::thread::scope(|scope| {
        let python = scope.spawn(|| python::test(&cli));
        rust_tests().and(python.join().expect("it returns its errors"))
    })?;
    node_test()
        .args(browser_tests()?)
        .env("FLOCKWORK_CLI", &cli)
        .env("FLOCKWORK_RANDOM_RULES", target_dir()?.join("debug/examples/random_rules"))
        .env("FLOCKWORK_ADAPTER", adapter.first().map_or(Path::new(""), |it| it.1.as_path()))
        .envs(browsers)
        .envs(full.then_some(("FLOCKWORK_FULL", "1")))
        .run()
}

/// Gives the variables that tell the tests where they are, Chromium's first.
fn browsers_and_mesa() -> Result<Vec<(String, PathBuf)>> {
    let mut places = browsers(&BROWSERS)?;
    places.extend(toolchain::mesa()?.map(|driver| ("FLOCKWORK_MESA".to_owned(), driver)));
    Ok(places)
}

fn prepare_web() -> Result<Vec<(String, PathBuf)>> {
    npm_packages()?;
    node(["node_modules/@biomejs/biome/bin/biome", "ci", "--error-on-warnings"]).run()?;
    let browsers = browsers_and_mesa()?;
    python::environment()?;
    build::all()?;
    node(["node_modules/typescript/bin/tsc", "--strict", "--noEmit"]).run()?;
    Ok(browsers)
}

fn prepare_native() -> Result<()> {
    // All targets at once, so that the Python module shares the tests' build of the core.
    linted("build").arg("--all-targets").run()?;
    let others = ["--package=xtask", "--package=flockwork-wasm"];
    cargo(["clippy", "--locked"]).args(others).args(["--", "-D", "warnings"]).run()
}

/// Clippy compiles these crates itself, with warnings denied. A `cargo clippy` beside the build
/// would go through all of their dependencies a second time, which takes minutes.
fn linted(task: &str) -> Command {
    let mut command = cargo([task, "--locked"]);
    command.args(NATIVE_CRATES);
    command.envs([("RUSTC_WORKSPACE_WRAPPER", "clippy-driver"), ("CLIPPY_ARGS", "-Dwarnings")]);
    command
}

/// Two files at a time: a test mostly keeps one core busy, and none is timed.
fn node_test() -> Command {
    node(["--test", "--test-concurrency=2", "--test-reporter=spec"])
}

fn browser_tests() -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in std::fs::read_dir("tests")? {
        files.extend(Some(entry?.path()).filter(|p| p.to_string_lossy().ends_with(".test.js")));
    }
    files.sort();
    Ok(files)
}

pub fn install() -> Result<()> {
    npm_packages()?;
    build::cli()?;
    // Both files build the page in the checkout.
    let mut tests = node(["--test", "--test-concurrency=1", "--test-reporter=spec"]);
    tests.args(["tests/install/install.test.js", "tests/install/python.test.js"]);
    tests.env("FLOCKWORK_PYTHON", python::environment()?).envs(browsers(&["chromium"])?).run()
}

pub fn quarto() -> Result<()> {
    let quarto = toolchain::quarto()?;
    // A run is the same in either build.
    build::page(true)?;
    node_test()
        .arg("tests/quarto/quarto.test.js")
        .env("FLOCKWORK_QUARTO", quarto.join("\n"))
        .envs(browsers(&["chromium"])?)
        .run()
}

pub fn fuzz(seconds: u32) -> Result<()> {
    build::cli()?;
    node(["fuzz/seed.js"]).run()?;
    for target in ["link", "rule", "sweep", "tracks"] {
        // A sanitizer needs nightly Rust, and the crates here have no unsafe code for it to watch.
        cargo(["fuzz", "run", "--sanitizer=none", "--codegen-units=16", target, "--"])
            .args(["-dict=fuzz/words.dict", "-timeout=20", &format!("-max_total_time={seconds}")])
            .run()?;
    }
    Ok(())
}
