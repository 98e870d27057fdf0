//! Imports point down: a module of the library uses only those that are listed before it.

use std::fs;
use std::path::Path;

use crate::support::in_project;

const LAYERS: &str = "alphabet setting message error limits json output random runtime sat puzzle \
    notation search encode cubes solve export explain find generate record sheet play request";

/// The code under a path, without its comments and tests.
fn code(path: &Path) -> String {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().map(|entry| code(&entry.unwrap().path())).collect();
    }
    if path.extension().is_none_or(|ending| ending != "rs") || path.ends_with("tests.rs") {
        return String::new();
    }
    let text = fs::read_to_string(path).unwrap();
    let before_tests = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
    before_tests.split_inclusive('\n').filter(|line| !line.trim_start().starts_with("//")).collect()
}

#[test]
fn imports_point_down() {
    let layers: Vec<&str> = LAYERS.split_whitespace().collect();
    for entry in fs::read_dir(in_project("src")).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        if ["lib", "main", "cli"].contains(&name) {
            continue;
        }
        let height = layers.iter().position(|&layer| layer == name).expect(name);
        let code = code(&path);
        for above in &layers[height + 1..] {
            assert!(!code.contains(&format!("crate::{above}::")), "{name} uses {above}");
        }
    }
}
