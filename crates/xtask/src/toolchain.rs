//! Finds or installs the WebAssembly target, the npm packages, the browsers, Python and Quarto.

use crate::shell::{Run, cargo, command, is_stale, node};
use anyhow::{Context, Result, bail};
use std::path::{Path, PathBuf};
use std::process::Command;

pub const WASM_TARGET: &str = "wasm32-unknown-unknown";

/// The Rust that micromamba installs where rustup cannot add the target.
const FALLBACK_RUST: &str = "1.96.0";

/// A `cargo` that can build for WebAssembly.
pub fn wasm_cargo() -> Result<Command> {
    let Some(bin) = wasm_rust()? else {
        announce_rust("the page", "rustc".as_ref());
        return Ok(cargo([]));
    };
    announce_rust("the page", &bin.join("rustc"));
    let path = std::env::var_os("PATH").unwrap_or_default();
    let path = std::env::join_paths([bin.clone()].into_iter().chain(std::env::split_paths(&path)))?;
    let mut cargo = Command::new(bin.join("cargo"));
    cargo.env("PATH", path).env("RUSTC", bin.join("rustc"));
    Ok(cargo)
}

pub fn announce_rust(purpose: &str, rustc: &Path) {
    let version = Command::new(rustc).arg("--version").read().unwrap_or_default();
    let place = which::which(rustc).unwrap_or(rustc.into());
    eprintln!("Rust for {purpose}: {version}, at {}", place.display());
}

/// The folder of the programs that build for WebAssembly, unless those on PATH do.
fn wasm_rust() -> Result<Option<PathBuf>> {
    let has_target = |rustc: &Path| {
        let libraries =
            Command::new(rustc).args(["--print=target-libdir", "--target", WASM_TARGET]).read();
        libraries.is_some_and(|folder| Path::new(&folder).is_dir())
    };
    if has_target("rustc".as_ref()) {
        return Ok(None);
    }
    let prefix = cached(&format!("rust-wasm-{FALLBACK_RUST}"))?;
    let bin = prefix.join("bin");
    if !has_target(&bin.join("rustc")) {
        eprintln!("Installing the {WASM_TARGET} target with rustup.");
        if command("rustup", ["target", "add", WASM_TARGET]).run().is_ok() {
            return Ok(None);
        }
        if which::which("micromamba").is_err() {
            bail!(
                "Rust's {WASM_TARGET} target is missing, and rustup could not add it. Install \
                 it, or put micromamba on PATH, and run this again."
            );
        }
        eprintln!(
            "Installing Rust {FALLBACK_RUST} with that target from conda-forge into {}, for the page alone.",
            prefix.display()
        );
        let packages = ["rust".to_owned(), format!("rust-std-{WASM_TARGET}")];
        from_conda_forge(&prefix, &packages.map(|name| format!("{name}={FALLBACK_RUST}")))?;
    }
    Ok(Some(bin))
}

/// The words of a command that runs Quarto.
pub fn quarto() -> Result<Vec<String>> {
    if which::which("quarto").is_ok() {
        return Ok(vec!["quarto".to_owned()]);
    }
    if which::which("micromamba").is_err() {
        bail!("This test needs quarto on PATH, or micromamba to install it with.");
    }
    let prefix = cached("quarto")?;
    if !prefix.join("bin/quarto").exists() {
        eprintln!("Installing Quarto from conda-forge into {}.", prefix.display());
        from_conda_forge(&prefix, &["quarto".to_owned()])?;
    }
    // It finds pandoc and deno through variables that `micromamba run` sets.
    let prefix = prefix.display().to_string();
    Ok(["micromamba", "run", "-p", &prefix, "quarto"].map(String::from).into())
}

fn cached(name: &str) -> Result<PathBuf> {
    let cache = dirs::cache_dir().context("cannot find the user's cache folder")?;
    Ok(cache.join("flockwork").join(name))
}

fn from_conda_forge(prefix: &Path, packages: &[String]) -> Result<()> {
    command("micromamba", ["create", "-y", "-q", "-c", "conda-forge", "-p"])
        .arg(prefix)
        .args(packages)
        .run()
}

fn can_use_debian() -> bool {
    command("id", ["-u"]).read().as_deref() == Some("0") && which::which("apt-get").is_ok()
}

fn from_debian(packages: &[&str]) -> Result<()> {
    eprintln!("Installing Debian's {} for the tests.", packages.join(", "));
    command("apt-get", ["update", "-qq"]).run()?;
    command("apt-get", ["install", "-y", "-qq", "--no-install-recommends"])
        .args(packages)
        .env("DEBIAN_FRONTEND", "noninteractive")
        .run()
}

/// A Python of 3.11 or later that can make virtual environments.
pub fn python() -> Result<PathBuf> {
    let probe = "import ensurepip, sys; assert sys.version_info >= (3, 11); print(sys.executable)";
    let on_path = || ["python3", "python"].iter().find_map(|it| command(it, ["-c", probe]).read());
    if on_path().is_none() && which::which("micromamba").is_ok() {
        let prefix = cached("python")?;
        eprintln!("Installing Python from conda-forge into {}.", prefix.display());
        from_conda_forge(&prefix, &["python=3.13".to_owned()])?;
        return Ok(prefix.join(if cfg!(windows) { "python.exe" } else { "bin/python" }));
    }
    if on_path().is_none() && can_use_debian() {
        from_debian(&["python3-venv"])?;
    }
    let needs = "The Python package's tests need Python 3.11 or later on PATH, or micromamba.";
    Ok(on_path().context(needs)?.into())
}

pub fn npm_packages() -> Result<()> {
    let version = node(["--version"]).read().context("Node 20 or later is needed on PATH")?;
    if version[1..].split('.').next().and_then(|major| major.parse().ok()) < Some(20u32) {
        bail!("Node 20 or later is needed, and this is {version}");
    }
    if is_stale("node_modules/.package-lock.json", "package-lock.json") {
        eprintln!("Installing the npm packages of package-lock.json into node_modules.");
        command("npm", ["ci", "--ignore-scripts"]).run()?;
    }
    Ok(())
}

/// For each of `chromium`, `firefox` and `webkit`, the variable that tells the tests where it is.
pub fn browsers(names: &[&str]) -> Result<Vec<(String, PathBuf)>> {
    let locate = |name: &&str| {
        let variable = format!("FLOCKWORK_{}", name.to_uppercase());
        let path =
            std::env::var_os(&variable).map_or_else(|| browser(name), |path| Ok(path.into()))?;
        Ok((variable, path))
    };
    names.iter().map(locate).collect()
}

/// The variables that give wgpu the Vulkan driver which comes with Chromium, its folder first. There
/// are none off Linux, where the system has an adapter of its own.
pub fn software_adapter(chromium: &Path) -> Result<Vec<(&'static str, PathBuf)>> {
    if !cfg!(target_os = "linux") {
        return Ok(Vec::new());
    }
    // Debian's program is a script that starts the real one.
    let folders = [chromium.canonicalize()?.with_file_name(""), "/usr/lib/chromium".into()];
    let driver = |folder: &PathBuf| folder.join("vk_swiftshader_icd.json");
    let folder = folders.iter().find(|folder| driver(folder).exists());
    let folder = folder.context("The tests of GPUs need a Chromium that has SwiftShader.")?;
    Ok(vec![("LD_LIBRARY_PATH", folder.clone()), ("VK_DRIVER_FILES", driver(folder))])
}

/// Mesa's Vulkan driver for the CPU, if Mesa is there or can be installed. Chromium takes the same
/// GPU through EGL.
pub fn mesa() -> Result<Option<PathBuf>> {
    let driver = format!("/usr/share/vulkan/icd.d/lvp_icd.{}.json", std::env::consts::ARCH);
    let files = [&driver, "/usr/share/glvnd/egl_vendor.d/50_mesa.json"];
    let is_there = || files.iter().all(|file| Path::new(file).exists());
    if !is_there() && can_use_debian() {
        from_debian(&["mesa-vulkan-drivers", "libegl1", "libgl1-mesa-dri", "libgles2"])?;
    }
    Ok(is_there().then(|| PathBuf::from(&driver)))
}

fn browser(name: &str) -> Result<PathBuf> {
    // The shell opens a tab in a tenth of the time that the whole Chromium takes.
    let (programs, packages): (&[&str], &[&str]) = match name {
        "chromium" => (
            &["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"],
            &["chromium-headless-shell"],
        ),
        "firefox" => (&["firefox-esr", "firefox"], &["firefox-esr"]),
        _ => (&["WebKitWebDriver"], &["webkit2gtk-driver", "xvfb", "xauth"]),
    };
    // WebKitGTK cannot run without a display.
    let can_start =
        || name != "webkit" || ["xvfb-run", "xauth"].map(which::which).iter().all(Result::is_ok);
    let on_path =
        || programs.iter().find_map(|program| which::which(program).ok()).filter(|_| can_start());
    if let Some(path) = on_path() {
        return Ok(path);
    }
    if can_use_debian() {
        from_debian(packages)?;
        return on_path().with_context(|| format!("{} is still not on PATH", programs[0]));
    }
    eprintln!(
        "Installing Playwright's {name} into the user's cache folder, for the browser tests."
    );
    node(["node_modules/playwright-core/cli.js", "install", name]).run()?;
    let script = format!("require('playwright-core').{name}.executablePath()");
    Ok(node(["-p", &script])
        .read()
        .with_context(|| format!("cannot find Playwright's {name}"))?
        .into())
}
