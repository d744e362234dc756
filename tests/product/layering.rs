//! Dependencies flow one way, and the lower layers stay fit for a browser.

use std::path::{Path, PathBuf};

/// A module may use only those in earlier rows.
const ROWS: [&[&str]; 8] = [
    &["life"],
    &["gpu", "formats", "view"],
    &["sim"],
    &["render"],
    &["blocking"],
    &["app"],
    &["ui"],
    &["cli"],
];

/// Words, and the only modules that may contain them.
const RESERVED: [(&str, &[&str]); 7] = [
    ("wgpu::", &["gpu", "sim", "render", "blocking", "ui"]),
    ("egui::", &["ui"]),
    ("PollType::Wait", &["blocking"]),
    ("pollster", &["blocking", "app", "cli"]),
    ("std::thread", &["blocking", "app", "ui"]),
    ("std::path", &["formats", "app", "ui", "cli"]),
    ("std::time", &["blocking", "app", "cli"]),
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
                for (word, _) in RESERVED.iter().filter(|(_, allowed)| !allowed.contains(module)) {
                    assert!(!source.contains(word), "{} uses {word}", file.display());
                }
            }
        }
    }
}
