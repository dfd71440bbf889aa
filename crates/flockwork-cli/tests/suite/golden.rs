//! The golden links, natively. The browser tests check the same files.

use crate::{column, stdout};
use flockwork::internal::{MODELS, ModelSpec};

fn goldens(model: &ModelSpec) -> Vec<serde_json::Value> {
    let path = format!("{}/../../tests/golden/{}.json", env!("CARGO_MANIFEST_DIR"), model.key);
    serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap()
}

/// A link that overrode one of the preset's values, or a default, would let that change unseen.
#[test]
fn every_preset_and_every_models_defaults_have_a_golden_link_with_no_other_setting() {
    let mut missing = Vec::new();
    for model in MODELS {
        let settings = |golden: &serde_json::Value| {
            let pairs = golden["link"].as_str().unwrap().split('&');
            let pairs = pairs.filter(|pair| !pair.starts_with("v=") && !pair.starts_with("seed="));
            pairs.collect::<Vec<_>>().join("&")
        };
        let pinned: Vec<_> = goldens(model).iter().map(settings).collect();
        let presets = model.presets.iter().map(|preset| format!("&preset={}", preset.key));
        let wanted = presets.chain([String::new()]).map(|it| format!("model={}{it}", model.key));
        missing.extend(wanted.filter(|link| !pinned.contains(link)));
    }
    assert!(missing.is_empty(), "add these to tests/golden/: {missing:#?}");
}

fn check(threads: &str) {
    for model in MODELS {
        for golden in goldens(model) {
            // The longest runs are of flocks too small to be shared.
            if threads == "2" && golden["step"].as_u64() > Some(3000) {
                continue;
            }
            let (link, steps) = (golden["link"].as_str().unwrap(), golden["step"].to_string());
            let flags = ["--steps", &steps, "--every", &steps, "--threads", threads];
            let keys = &["hash", "full_hash"][..1 + usize::from(model.language.is_some())];
            let table =
                stdout(&[&["run", link, "--metrics", &keys.join(",")], &flags[..]].concat());
            for key in keys {
                assert_eq!(column(&table, key)[1], golden[key], "{link} on {threads} threads");
            }
        }
    }
}

#[test]
fn golden_links_give_their_hashes_on_one_thread() {
    check("1");
}

mod more {
    #[test]
    #[ignore = "for `cargo xtask test-more`"]
    fn golden_links_give_their_hashes_on_two_threads() {
        super::check("2");
    }
}
