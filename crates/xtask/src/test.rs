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

/// Variables that tell the tests where a browser or a driver is.
type Places = Vec<(String, PathBuf)>;

pub fn usual() -> Result<()> {
    let chromium = build_and_lint(|| browsers(&["chromium"]))?;
    // The tests' own build has the core optimized, so only `--full` waits for a release build.
    let cli = target_dir()?.join("debug/flockwork");
    check_docs_and_python(&cli, || linted("test").run())?;
    browser_tests(&["tests"], &cli)?.envs(chromium).run()
}

pub fn more() -> Result<()> {
    let (places, ()) = side_by_side(
        || {
            npm_packages()?;
            let places = browsers_and_mesa()?;
            build::all().map(|()| places)
        },
        build_native,
    )?;
    let adapter = software_adapter(&places[0].1)?;
    linted("test").args(["--tests", "--", "--ignored", "more::"]).envs(adapter.clone()).run()?;
    let cli = target_dir()?.join("debug/flockwork");
    browser_tests(&["tests/more"], &cli)?.envs(adapter_folder(&adapter)).envs(places).run()
}

pub fn full() -> Result<()> {
    let places = build_and_lint(browsers_and_mesa)?;
    build::cli()?;
    let cli = target_dir()?.join("release/flockwork");
    let adapter = software_adapter(&places[0].1)?;
    let skip = std::env::var_os("FLOCKWORK_SLURM").is_none().then_some("--skip=sweep::slurm");
    let mut rust_tests = linted("test");
    rust_tests.args(["--", "--include-ignored"]).args(skip).envs(adapter.clone());
    check_docs_and_python(&cli, || rust_tests.run())?;
    let mut tests = browser_tests(&["tests", "tests/more"], &cli)?;
    tests.envs(adapter_folder(&adapter)).envs(places).env("FLOCKWORK_FULL", "1").run()?;
    // Rust's runner counts it only as filtered out.
    if skip.is_some() {
        eprintln!("Skipped: the Slurm test, which needs FLOCKWORK_SLURM=1 (docs/cluster.md).");
    }
    Ok(())
}

/// Each side has stretches that leave a core idle: downloads, linking, one large crate.
fn side_by_side<A: Send, B>(
    first: impl FnOnce() -> Result<A> + Send,
    second: impl FnOnce() -> Result<B>,
) -> Result<(A, B)> {
    std::thread::scope(|scope| {
        let first = scope.spawn(first);
        let second = second();
        let first = first.join().expect("it returns its errors");
        second.and_then(|second| Ok((first?, second)))
    })
}

/// Chromium's place comes first.
fn browsers_and_mesa() -> Result<Places> {
    let mut places = browsers(&BROWSERS)?;
    places.extend(toolchain::mesa()?.map(|driver| ("FLOCKWORK_MESA".to_owned(), driver)));
    Ok(places)
}

fn adapter_folder<'a>(adapter: &'a [(&str, PathBuf)]) -> Option<(&'static str, &'a PathBuf)> {
    adapter.first().map(|(_, folder)| ("FLOCKWORK_ADAPTER", folder))
}

fn build_and_lint(find_browsers: fn() -> Result<Places>) -> Result<Places> {
    cargo(["fmt", "--all", "--check"]).run()?;
    let web = || {
        npm_packages()?;
        node(["node_modules/@biomejs/biome/bin/biome", "ci", "--error-on-warnings"]).run()?;
        let places = find_browsers()?;
        build::all()?;
        node(["node_modules/typescript/bin/tsc", "--strict", "--noEmit"]).run()?;
        // In this profile the macros are built already.
        let bindings = ["clippy", "--locked", "--package=flockwork-wasm", "--profile=wasm"];
        cargo(bindings).args(["--no-deps", "--", "-D", "warnings"]).run()?;
        Ok(places)
    };
    let native = || {
        // Built as a test, xtask does not replace the program that is running.
        with_clippy(cargo(["build", "--locked", "--package=xtask", "--tests"])).run()?;
        build_native()?;
        python::environment()
    };
    Ok(side_by_side(web, native)?.0)
}

/// All targets at once, so that the Python module shares the tests' build of the core.
fn build_native() -> Result<()> {
    linted("build").arg("--all-targets").run()
}

fn check_docs_and_python(cli: &Path, meanwhile: impl FnOnce() -> Result<()>) -> Result<()> {
    node(["tools/docs.js", "--check"]).env("FLOCKWORK_CLI", cli).run()?;
    side_by_side(|| python::test(cli), meanwhile).map(drop)
}

fn linted(task: &str) -> Command {
    let mut command = with_clippy(cargo([task, "--locked"]));
    command.args(NATIVE_CRATES);
    // Two cores are busy with whole crates, and compiling the core in parts would only add work.
    if std::thread::available_parallelism().is_ok_and(|cores| cores.get() <= 2) {
        command.arg("--config=profile.dev.package.flockwork.codegen-units=1");
    }
    command
}

/// Has Clippy compile the workspace's crates, with warnings denied. A `cargo clippy` beside the
/// build would go through all of their dependencies a second time, which takes minutes.
fn with_clippy(mut cargo: Command) -> Command {
    cargo.envs([("RUSTC_WORKSPACE_WRAPPER", "clippy-driver"), ("CLIPPY_ARGS", "-Dwarnings")]);
    cargo
}

/// Two files at a time: a test mostly keeps one core busy, and none is timed.
fn node_test() -> Command {
    node(["--test", "--test-concurrency=2", "--test-reporter=spec"])
}

/// The `.test.js` files that lie directly in these folders. They compare the page with `cli`.
fn browser_tests(folders: &[&str], cli: &Path) -> Result<Command> {
    let mut files = Vec::new();
    for folder in folders {
        for entry in std::fs::read_dir(folder)? {
            files.extend(Some(entry?.path()).filter(|p| p.to_string_lossy().ends_with(".test.js")));
        }
    }
    files.sort();
    let mut tests = node_test();
    tests.args(files).env("FLOCKWORK_CLI", cli);
    tests.env("FLOCKWORK_RANDOM_RULES", target_dir()?.join("debug/examples/random_rules"));
    Ok(tests)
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
