//! Dependencies flow one way, and the lower layers stay fit for a browser.

use std::path::{Path, PathBuf};

/// A module may use only those in earlier rows.
const ROWS: [&[&str]; 12] = [
    &["life"],
    &["view", "task"],
    &["options"],
    &["gpu", "formats"],
    &["sim"],
    &["render"],
    &["viewer", "experiment"],
    &["scene"],
    &["app", "disk"],
    &["ui", "api"],
    &["native", "web"],
    &["cli"],
];

/// These lie below their users, which must still do without them.
const KEPT_APART: [(&str, &str); 3] = [("cli", "app"), ("app", "disk"), ("ui", "disk")];

/// Words, and the only modules that may contain them.
const RESERVED: [(&[&str], &[&str]); 9] = [
    (&["wgpu::"], &["gpu", "sim", "render", "ui", "native", "web"]),
    (&["egui::"], &["ui", "native", "web"]),
    (&["eframe::"], &["native", "web"]),
    (&["winit::", "rfd::"], &["native"]),
    (&["wasm_bindgen", "js_sys", "web_sys"], &["web"]),
    (&["PollType"], &["gpu"]),
    (&["block_on", "std::thread", "std::time", "std::env"], &["gpu", "native", "cli"]),
    (&["std::fs", "std::path", "tempfile"], &["disk", "api", "native", "cli"]),
    (&["std::process", "cfg(unix", "cfg(windows", "target_os", "target_arch"], &["native", "cli"]),
];

fn files_under(path: &Path) -> Vec<PathBuf> {
    match std::fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files_under(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.to_owned()],
    }
}

/// Lists the first name of each path that starts at the crate's root, be it in braces or not.
/// `root` is `crate::`, or as many `super::` as lead there.
fn modules_used<'a>(source: &'a str, root: &str) -> Vec<&'a str> {
    let name = |path: &'a str| {
        path.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap()
    };
    let mut names = Vec::new();
    for path in source.split(root).skip(1) {
        names.push(name(path));
        let mut depth = 0;
        for (at, symbol) in path.char_indices() {
            depth += i32::from(symbol == '{') - i32::from(symbol == '}');
            if depth == 0 {
                break;
            } else if depth == 1 && "{,".contains(symbol) {
                names.push(name(&path[at + 1..]));
            }
        }
    }
    names.retain(|name| !name.is_empty());
    names
}

#[test]
fn every_form_of_import_is_seen() {
    let source = "use crate::{\n  life::{gpu, sim},\n  ui,\n};\nfn f() { crate::app::run(a, b) }";
    assert_eq!(modules_used(source, "crate::"), ["life", "ui", "app"]);
}

#[test]
fn modules_use_only_what_lies_below_them() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    for file in files_under(&root) {
        let parts: Vec<&str> =
            file.strip_prefix(&root).unwrap().iter().map(|part| part.to_str().unwrap()).collect();
        let module = parts[0];
        if ["lib.rs", "main.rs", "tests"].contains(&module) {
            continue;
        }
        let row = ROWS.iter().position(|row| row.contains(&module)).expect(module);
        let source = std::fs::read_to_string(&file).unwrap();
        let upwards = "super::".repeat(parts.len() - usize::from(file.ends_with("mod.rs")));
        for used in [modules_used(&source, "crate::"), modules_used(&source, &upwards)].concat() {
            let is_below =
                ROWS[..row].concat().contains(&used) && !KEPT_APART.contains(&(module, used));
            assert!(is_below || used == module, "{} uses {used}", file.display());
        }
        let forbidden = RESERVED.iter().filter(|(_, allowed)| !allowed.contains(&module));
        for word in forbidden.flat_map(|&(words, _)| words) {
            assert!(!source.contains(word), "{} uses {word}", file.display());
        }
    }
}
