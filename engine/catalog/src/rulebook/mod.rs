//! The Comprehensive Rules, as the player has installed them.

mod keywords;
mod read;
mod references;
mod search;

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

pub use self::references::Piece;
use crate::{Progress, stored};

/// Wizards' file has about 1 MB.
const MAX_BYTES: u64 = 16 << 20;

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rulebook {
    /// From when these rules hold, as the file words it. Empty if it does not say.
    pub effective: String,
    /// In the order of the file, with the headings of chapters and sections.
    pub rules: Vec<Rule>,
    pub glossary: Vec<Term>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rule {
    /// `7`, `702`, `702.9` or `702.9a`
    pub number: String,
    /// A line for each paragraph and example.
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Term {
    pub name: String,
    pub text: String,
}

/// After any of these the installed rules are as they were. The caller knows the file, and names it.
#[derive(Debug, thiserror::Error)]
pub enum RulebookError {
    #[error("the file can't be read: {0}")]
    Io(#[from] io::Error),
    #[error("this is {0}, not the Comprehensive Rules as text (TXT)")]
    WrongKind(&'static str),
    #[error("the file has no numbered rules, so it is not the Comprehensive Rules as text (TXT)")]
    NoRules,
    #[error("the file is cut off: the rules end with a glossary and credits, and it stops before those")]
    CutOff,
    #[error("the file is over {} MB, which is the limit for the rules", MAX_BYTES >> 20)]
    TooLarge,
    #[error(transparent)]
    Store(#[from] stored::FileError),
}

fn path(home: &Path) -> PathBuf {
    home.join("rules.json")
}

impl Rulebook {
    /// Those in the data folder `home`, if any are installed.
    pub fn open(home: &Path) -> Result<Option<Rulebook>, stored::FileError> {
        stored::read(&path(home))
    }

    pub fn install_file(home: &Path, file: &Path, progress: &Progress) -> Result<Rulebook, RulebookError> {
        if file.is_dir() {
            return Err(RulebookError::WrongKind("a folder"));
        }
        Rulebook::install(home, &mut std::fs::File::open(file)?, progress)
    }

    /// Replaces the installed rules by those of Wizards' text file.
    pub fn install(home: &Path, reader: &mut dyn Read, progress: &Progress) -> Result<Rulebook, RulebookError> {
        let mut bytes = Vec::new();
        while reader.take(1 << 16).read_to_end(&mut bytes)? > 0 {
            progress.set_done(bytes.len() as u64);
            if bytes.len() as u64 > MAX_BYTES {
                return Err(RulebookError::TooLarge);
            }
        }
        let rulebook = read::rulebook(&bytes)?;
        stored::write(&path(home), &rulebook)?;
        Ok(rulebook)
    }

    /// Its rules and subrules.
    pub fn count(&self) -> usize {
        self.rules.iter().filter(|rule| rule.depth() >= 2).count()
    }

    pub fn rule(&self, number: &str) -> Option<&Rule> {
        self.rules.iter().find(|rule| rule.number == number)
    }

    /// A rule and all that stand under it.
    pub fn under(&self, number: &str) -> &[Rule] {
        let Some(start) = self.rules.iter().position(|rule| rule.number == number) else { return &[] };
        let depth = self.rules[start].depth();
        let count = self.rules[start + 1..].iter().take_while(|rule| rule.depth() > depth).count();
        &self.rules[start..=start + count]
    }
}

impl Rule {
    /// 0 for a chapter (7), 1 for a section (702), 2 for a rule (702.9) and 3 for a subrule (702.9a).
    pub fn depth(&self) -> usize {
        match self.number.split_once('.') {
            None => usize::from(self.number.len() > 1),
            Some((_, rest)) => 2 + usize::from(rest.ends_with(char::is_alphabetic)),
        }
    }

    /// Whether it is only a title, as "Flying" is.
    pub fn is_heading(&self) -> bool {
        self.depth() < 2 || is_title(&self.text)
    }

    /// The number of what it stands under at a lesser depth, or else its own.
    pub fn number_at(&self, depth: usize) -> &str {
        match depth {
            0 => self.number.get(..1).unwrap_or_default(),
            1 => self.number.split('.').next().unwrap_or_default(),
            2 => self.number.trim_end_matches(char::is_alphabetic),
            _ => &self.number,
        }
    }
}

/// A few words that do not end as a sentence does.
fn is_title(line: &str) -> bool {
    const LONGEST: usize = 80;
    line.len() <= LONGEST && !line.trim_end_matches(['”', '"', ')']).ends_with(['.', ':'])
}

/// The form in which text is compared: no case, and one kind of quote.
fn fold(text: &str) -> String {
    text.to_lowercase().replace(['’', '‘'], "'").replace(['“', '”'], "\"")
}
