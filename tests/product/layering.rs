//! Dependencies flow one way, and the lower layers stay fit for a browser.

use std::path::{Path, PathBuf};

/// A module may use only those in earlier rows.
const ROWS: [&[&str]; 8] = [
    &["life"],
    &["gpu", "formats", "view"],
    &["sim"],
    &["render"],
    &["app", "disk"],
    &["ui", "api"],
    &["native", "web"],
    &["cli"],
];

/// Words, and the only modules that may contain them.
const RESERVED: [(&[&str], &[&str]); 9] = [
    (&["wgpu::"], &["gpu", "sim", "render", "ui", "native", "web"]),
    (&["egui::"], &["ui", "native", "web"]),
    (&["eframe::"], &["native", "web"]),
    (&["winit::", "rfd::"], &["native"]),
    (&["wasm_bindgen", "js_sys", "web_sys"], &["web"]),
    (&["PollType"], &["gpu"]),
    (&["block_on", "std::thread", "std::time", "std::env"], &["gpu", "native", "cli"]),
    (&["std::fs", "std::path", "crate::disk", "tempfile"], &["disk", "api", "native", "cli"]),
    (&["std::process", "cfg(unix", "cfg(windows", "target_os", "target_arch"], &["native", "cli"]),
];

fn files_under(path: &Path) -> Vec<PathBuf> {
    match std::fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files_under(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.to_owned()],
    }
}

#[test]
fn modules_use_only_what_lies_below_them() {
    for (row, modules) in ROWS.iter().enumerate() {
        for module in *modules {
            for file in files_under(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(module))
            {
                let source = std::fs::read_to_string(&file).unwrap();
                for other in ROWS[row..].concat().into_iter().filter(|other| other != module) {
                    assert!(
                        !source.contains(&format!("crate::{other}")),
                        "{} uses {other}",
                        file.display()
                    );
                }
                let forbidden = RESERVED.iter().filter(|(_, allowed)| !allowed.contains(module));
                for word in forbidden.flat_map(|&(words, _)| words) {
                    assert!(!source.contains(word), "{} uses {word}", file.display());
                }
            }
        }
    }
}
