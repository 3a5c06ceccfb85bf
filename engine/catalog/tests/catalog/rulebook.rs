//! The Comprehensive Rules. The text here is made up.

use rummage_catalog::{Piece, Progress, Rule, Rulebook, RulebookError};

const RULES: &str = include_str!("../../../../tests/data/made-up-rules.txt");

fn read(mut bytes: &[u8]) -> Result<Rulebook, RulebookError> {
    Rulebook::install(tempfile::tempdir().unwrap().path(), &mut bytes, &Progress::default())
}

fn book() -> Rulebook {
    read(RULES.as_bytes()).unwrap()
}

fn numbers(rules: Vec<&Rule>) -> Vec<&str> {
    rules.into_iter().map(|rule| rule.number.as_str()).collect()
}

#[test]
fn a_rule_keeps_its_examples_and_a_term_its_meanings() {
    let book = book();
    assert_eq!((book.effective.as_str(), book.rules.len(), book.glossary.len()), ("March 3, 2031", 22, 2));
    assert!(book.rule("100.1a").unwrap().text.ends_with("\nExample: Ash leans over, and is asked to sit back."));
    assert_eq!(book.rule("100.2").unwrap().text, "A player who sneezes says so.\nSo does one who is about to.");
    assert_eq!(book.terms("STEW")[0].text, "1. A liquid.\n2. A thicker liquid.\nSee rule 100.10.");
}

#[test]
fn every_usual_encoding_and_line_end_gives_the_same_rules() {
    let windows = RULES.replace('\n', "\r\n");
    let marked = format!("\u{feff}{windows}");
    for bytes in [
        marked.clone().into_bytes(),
        RULES.replace('\n', "\r").into_bytes(),
        RULES.replace("\n\n", "\n\u{a0}\n").into_bytes(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        encoding_rs::WINDOWS_1252.encode(&windows).0.into_owned(),
    ] {
        assert_eq!(read(&bytes).unwrap(), book());
    }
}

#[test]
fn a_bad_file_names_its_cause_and_leaves_the_installed_rules() {
    let home = tempfile::tempdir().unwrap();
    let install = |mut bytes: &[u8]| Rulebook::install(home.path(), &mut bytes, &Progress::default());
    assert_eq!(Rulebook::open(home.path()).unwrap(), None);
    install(RULES.as_bytes()).unwrap();
    for (bytes, cause) in [
        (&b""[..], "no numbered rules"),
        (b"1 Sol Ring\n100 Forest\n", "no numbered rules"),
        (b"\n<!doctype html>", "a web page"),
        (b"%PDF-1.7", "a PDF"),
        (&RULES.as_bytes()[..RULES.len() / 2], "cut off"),
        (&RULES.as_bytes()[..RULES.len() - 60], "cut off"),
        (&vec![b' '; 17 << 20], "over 16 MB"),
    ] {
        let error = install(bytes).unwrap_err().to_string();
        assert!(error.contains(cause), "{error} should say {cause}");
    }
    assert_eq!(Rulebook::open(home.path()).unwrap(), Some(book()));
}

#[test]
fn rules_are_found_by_number_and_by_words() {
    let book = book();
    for (typed, found) in [
        ("100.1", &["100.1", "100.1a"][..]),
        ("CR 702.2A.", &["702.2a"]),
        ("rule 701", &["701", "701.1", "701.1a", "701.2", "701.2a"]),
        ("999.1", &[]),
        ("FLYING", &["702.2", "702.2a", "702.2b", "702.4a"]),
        ("ward", &["702.1", "702.1a"]),
        ("owner's  café", &["100.1"]),
        ("creature floats", &["100.10", "702.2b"]),
        ("creature with flying", &["702.2b", "702.4a"]),
        (" ", &[]),
    ] {
        assert_eq!(numbers(book.search(typed)), found, "{typed}");
    }
}

#[test]
fn only_numbers_that_cite_a_rule_are_references() {
    let book = book();
    let references = |number| {
        let text = &book.rule(number).unwrap().text;
        let pieces = book.pieces(text);
        assert_eq!(&String::from_iter(pieces.iter().map(|(Piece::Text(it) | Piece::Reference(it))| *it)), text);
        Vec::from_iter(pieces.into_iter().filter_map(|it| if let Piece::Reference(to) = it { Some(to) } else { None }))
    };
    assert!(references("100.1").is_empty());
    assert_eq!(references("100.1a"), ["702.2a", "7"]);
    assert_eq!(references("100.10"), ["702.2a"]);
    assert_eq!(references("702.2b"), ["100"]);
}

#[test]
fn a_cards_keywords_lead_to_their_rules() {
    let text = "First strike, islandwalk\nWard {2}\nPut a +1/+1 counter on it, then scry 1. Flyings go toward it.";
    assert_eq!(numbers(book().keywords_in(text)), ["702.4", "702.3", "702.1", "701.2", "702.2"]);
    assert!(book().keywords_in("The first steward strikes.").is_empty());
}

#[test]
#[cfg_attr(not(shared), ignore = "needs ../shared")]
fn wizards_own_file_is_read_whole() {
    let text = std::fs::read_to_string(concat!(env!("RUMMAGE_SHARED"), "/comprehensive-rules.txt")).unwrap();
    let book = read(text.as_bytes()).unwrap();
    let is_rule =
        |line: &&str| matches!(line.as_bytes(), [b'1'..=b'9', b'0'..=b'9', b'0'..=b'9', b'.', b'1'..=b'9', ..]);
    assert_eq!(book.rules.iter().filter(|rule| rule.depth() >= 2).count(), text.lines().filter(is_rule).count());
    let glossary = text.rsplit_once("\nGlossary\n").unwrap().1.split_once("\nCredits\n").unwrap().0;
    let lines: Vec<&str> = glossary.lines().map(str::trim).collect();
    let names = lines.windows(2).filter(|pair| pair[0].is_empty() && !pair[1].is_empty()).map(|pair| pair[1]);
    assert_eq!(Vec::from_iter(book.glossary.iter().map(|term| term.name.as_str())), Vec::from_iter(names));
    assert_eq!(numbers(book.keywords_in("Flying, double strike\nPlainscycling {2}")), ["702.9", "702.4", "702.29"]);
    assert_eq!(numbers(book.search("commander tax"))[0], "903.8");
}
