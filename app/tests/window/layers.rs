//! The window's layers point one way.

use std::fs;
use std::path::Path;

fn source(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(folder) => folder.map(|entry| source(&entry.unwrap().path())).collect(),
        Err(_) => fs::read_to_string(path).unwrap(),
    }
}

#[test]
fn a_layer_uses_only_those_below_it() {
    let layers: [(&str, &[&str]); 5] = [
        ("ui", &[]),
        ("store", &["ui"]),
        ("media", &["ui"]),
        ("table", &["ui", "store", "media"]),
        ("screens", &["ui", "store", "media", "table"]),
    ];
    for (layer, below) in layers {
        let source = source(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(layer));
        let mut used: Vec<_> =
            source.split("crate::").skip(1).filter_map(|path| path.split([':', ';']).next()).collect();
        assert!(!used.is_empty(), "{layer}");
        used.retain(|name| *name != layer && !below.contains(name));
        assert!(used.is_empty(), "{layer} uses {used:?}");
    }
}
