//! Meanings for lines whose wording is one of a kind, in a file for each card name. See `docs/compiler.md`.

mod notation;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use include_dir::{Dir, include_dir};
use unicode_normalization::UnicodeNormalization;

use self::notation::Overrides;
pub(crate) use self::notation::Part;

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../assets/overrides");

/// By the stem of each file's name.
static FILES: OnceLock<BTreeMap<String, File>> = OnceLock::new();

pub struct File {
    path: PathBuf,
    text: &'static str,
    parsed: OnceLock<Result<Overrides, String>>,
}

impl File {
    fn new(path: PathBuf, text: &'static str) -> (String, File) {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        (stem, File { path, text, parsed: OnceLock::new() })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The name that it is filed under, or what is wrong with the file.
    pub fn name(&self) -> Result<&str, String> {
        self.parsed().map(|overrides| overrides.name.as_str())
    }

    /// The keys of its lines.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.parsed().into_iter().flat_map(|overrides| overrides.lines.keys().map(String::as_str))
    }

    fn parsed(&self) -> Result<&Overrides, String> {
        let parsed = self.parsed.get_or_init(|| {
            let overrides = notation::parse(self.text)?;
            let place = place(&overrides.name);
            match self.path.ends_with(&place) {
                true => Ok(overrides),
                false => Err(format!("the file of {} must be {}", overrides.name, place.display())),
            }
        });
        parsed.as_ref().map_err(|cause| format!("{}: {cause}", self.path.display()))
    }
}

fn files() -> &'static BTreeMap<String, File> {
    FILES.get_or_init(|| {
        let files = BUILT_IN.files().chain(BUILT_IN.dirs().flat_map(Dir::files)).filter(|file| is_ron(file.path()));
        let file = |file: &'static include_dir::File| {
            File::new(Path::new("assets/overrides").join(file.path()), file.contents_utf8().unwrap_or_default())
        };
        files.map(file).collect()
    })
}

fn is_ron(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "ron")
}

/// The files that are in use.
pub fn all() -> impl Iterator<Item = &'static File> {
    files().values()
}

/// Uses the files of a folder in place of the built-in ones. It must come before any card is compiled.
pub fn load(folder: &Path) -> Result<(), String> {
    let in_file = |path: &Path, cause: std::io::Error| format!("{}: {cause}", path.display());
    fs::read_dir(folder).map_err(|cause| in_file(folder, cause))?;
    let mut files = BTreeMap::new();
    for entry in walkdir::WalkDir::new(folder) {
        let path = entry.map_err(|cause| cause.to_string())?.into_path();
        if is_ron(&path) {
            let text = fs::read_to_string(&path).map_err(|cause| in_file(&path, cause))?;
            let (stem, file) = File::new(path, text.leak());
            let name = file.name()?.to_owned();
            if let Some(other) = files.insert(stem, file) {
                return Err(format!("{}: there is another file for {name}", other.path.display()));
            }
        }
    }
    FILES.set(files).map_err(|_| "other overrides are already in use".into())
}

/// Where in the folder the file for a card name belongs: `a/agadeems-awakening.ron`.
pub fn place(name: &str) -> PathBuf {
    let stem = stem(name);
    Path::new(stem.get(..1).unwrap_or_default()).join(format!("{stem}.ron"))
}

fn stem(name: &str) -> String {
    let plain = name.nfkd().filter(|letter| letter.is_ascii_alphanumeric() || " -".contains(*letter));
    let plain: String = plain.map(|letter| if letter == '-' { ' ' } else { letter.to_ascii_lowercase() }).collect();
    plain.split_whitespace().collect::<Vec<_>>().join("-")
}

/// The 64-bit FNV-1a hash of a line's rules text, which must never change. It leaves out cleave's brackets and a
/// station's "8+ |", as the line is read without them.
pub(crate) fn key(rules: &str) -> String {
    let station = rules.split_once("+ | ").filter(|(least, _)| least.parse::<u32>().is_ok());
    let bytes = station.map_or(rules, |(_, rest)| rest).bytes().filter(|byte| !b"[]".contains(byte));
    let hash =
        bytes.fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3));
    format!("{hash:016x}")
}

/// The meaning of a line of the face that has this name. A test checks that the built-in files parse.
pub(crate) fn find(name: &str, rules: &str) -> Option<&'static [Part]> {
    let overrides = files().get(&stem(name))?.parsed().ok().filter(|overrides| overrides.name == name)?;
    overrides.lines.get(&key(rules)).map(Vec::as_slice)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_has_a_plain_name() {
        assert_eq!(place("Lim-Dûl's Vault"), Path::new("l/lim-duls-vault.ron"));
        assert_eq!(place("Éowyn, Lady of Rohan"), Path::new("e/eowyn-lady-of-rohan.ron"));
    }

    #[test]
    fn a_key_is_of_the_words_that_are_read() {
        assert_eq!(key("a"), "af63dc4c8601ec8c");
        assert_eq!(key("8+ | Draw [two] cards."), key("Draw two cards."));
    }

    #[test]
    fn the_built_in_files_parse() {
        assert_eq!(Vec::from_iter(all().filter_map(|file| file.name().err())), [""; 0]);
        let on_disk = walkdir::WalkDir::new("../../assets/overrides").into_iter().flatten();
        assert_eq!(all().count(), on_disk.filter(|entry| entry.file_type().is_file()).count());
    }
}
