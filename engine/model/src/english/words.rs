//! English itself: numbers, articles, plurals, verbs, lists and sentences.

use std::fmt;

/// A noun phrase. A pronoun is kept as an object: "them".
#[derive(Clone)]
pub(super) struct Phrase {
    pub text: String,
    /// Whether it takes a plural verb, as "you" and a singular "they" do.
    pub plural: bool,
}

impl Phrase {
    pub fn new(text: impl Into<String>, plural: bool) -> Phrase {
        Phrase { text: text.into(), plural }
    }

    pub fn as_subject(&self) -> &str {
        if self.text == "them" { "they" } else { &self.text }
    }

    /// With a predicate that agrees: "be tapped" gives "it's tapped".
    pub fn does(&self, predicate: &str) -> String {
        contracted(self.as_subject(), &agreeing(predicate, self.plural))
    }

    pub fn did(&self, predicate: &str) -> String {
        format!("{} {}", self.as_subject(), past(predicate, self.plural))
    }

    pub fn possessive(&self) -> String {
        // What a pronoun means, if that is spelled out, stays after it.
        if let Some((pronoun, meaning)) = self.text.rsplit_once(" [").filter(|_| self.text.ends_with(']')) {
            return format!("{} [{meaning}", Phrase::new(pronoun, self.plural).possessive());
        }
        match self.text.as_str() {
            "you" => "your".into(),
            "it" => "its".into(),
            "them" => "their".into(),
            text if self.plural && text.ends_with('s') => format!("{text}'"),
            text => format!("{text}'s"),
        }
    }
}

impl fmt::Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// "it is" as "it's".
pub(super) fn contracted(subject: &str, predicate: &str) -> String {
    match (subject, predicate.split_once(' ')) {
        ("it" | "that" | "who", Some(("is", rest))) => format!("{subject}'s {rest}"),
        ("you" | "they", Some(("are", rest))) => format!("{subject}'re {rest}"),
        _ => format!("{subject} {predicate}"),
    }
}

pub(super) fn it(plural: bool) -> &'static str {
    if plural { "them" } else { "it" }
}

pub(super) fn its(plural: bool) -> &'static str {
    if plural { "their" } else { "its" }
}

pub(super) fn number(n: impl Into<i32>) -> String {
    const WORDS: &str = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen \
        fifteen sixteen seventeen eighteen nineteen twenty";
    nth_word(WORDS, n.into()).unwrap_or_else(|n| n.to_string())
}

pub(super) fn ordinal(n: u8) -> String {
    const WORDS: &str = "zeroth first second third fourth fifth sixth seventh eighth ninth tenth";
    nth_word(WORDS, n.into()).unwrap_or_else(|n| format!("{n}th"))
}

pub(super) fn roman(n: u8) -> String {
    nth_word("0 I II III IV V VI VII VIII IX X", n.into()).unwrap_or_else(|n| n.to_string())
}

pub(super) fn times(n: impl Into<i32>) -> String {
    match n.into() {
        1 => "once".into(),
        2 => "twice".into(),
        n => format!("{} times", number(n)),
    }
}

fn nth_word(words: &str, n: i32) -> Result<String, i32> {
    usize::try_from(n).ok().and_then(|index| words.split(' ').nth(index)).map(String::from).ok_or(n)
}

/// With "a" or "an", by sound.
pub(super) fn a(noun: &str) -> String {
    let lower = noun.to_lowercase();
    let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| lower.starts_with(prefix));
    let vowel = starts(&["a", "e", "i", "o", "u", "x/", "x ", "8", "11/", "18/", "hour"]) && !starts(&["uni", "one"]);
    format!("{} {noun}", if vowel { "an" } else { "a" })
}

/// The plural of the last word.
pub(crate) fn plural(noun: &str) -> String {
    const UNCHANGED: &str = "Aetherborn Astartes Aurochs Azra Bison C'tan Caribou Custodes Dauthi Djinn Drix Efreet \
        Eldrazi Elk Equipment Fish Gith Graveborn Jellyfish Kavu Kirin Kithkin Kor Kree Merfolk Metathran Moonfolk \
        Myr Nephilim Plains Samurai Sheep Soltari Spacecraft Spawn Starfish Thalakos Treefolk Urza's Vedalken Zubera";
    const ENDINGS: [(&str, &str); 14] = [
        ("Child", "Children"),
        ("Cyberman", "Cybermen"),
        ("Cyclops", "Cyclopes"),
        ("Fungus", "Fungi"),
        ("Hero", "Heroes"),
        ("Homunculus", "Homunculi"),
        ("Mouse", "Mice"),
        ("Ox", "Oxen"),
        ("Pegasus", "Pegasi"),
        ("lf", "lves"),
        ("rf", "rves"),
        ("ey", "eys"),
        ("oy", "oys"),
        ("y", "ies"),
    ];
    if UNCHANGED.split(' ').any(|word| Some(word) == noun.rsplit(' ').next()) {
        return noun.into();
    }
    let irregular = ENDINGS.iter().find_map(|(one, many)| Some(format!("{}{many}", noun.strip_suffix(one)?)));
    irregular.unwrap_or_else(|| with_s(noun))
}

pub(super) fn plural_if(many: bool, noun: &str) -> String {
    if many { plural(noun) } else { noun.into() }
}

fn with_s(word: &str) -> String {
    let hisses = ["s", "x", "ch", "sh"].iter().any(|ending| word.ends_with(ending));
    format!("{word}{}", if hisses { "es" } else { "s" })
}

fn with_verb(predicate: &str, change: impl FnOnce(&str) -> String) -> String {
    let (verb, rest) = predicate.split_once(' ').unwrap_or((predicate, ""));
    spaced([&change(verb), rest])
}

/// The present tense of a predicate in the infinitive.
pub(super) fn agreeing(predicate: &str, plural: bool) -> String {
    with_verb(predicate, |verb| match (verb, plural) {
        ("be", true) => "are".into(),
        ("be", false) => "is".into(),
        ("aren't", false) => "isn't".into(),
        ("have", false) => "has".into(),
        ("haven't", false) => "hasn't".into(),
        ("do", false) => "does".into(),
        ("don't", false) => "doesn't".into(),
        ("were", false) => "was".into(),
        ("weren't", false) => "wasn't".into(),
        ("scry", false) => "scries".into(),
        ("copy", false) => "copies".into(),
        ("may" | "can" | "can't" | "must" | "would" | "could" | "didn't" | "entered", _) | (_, true) => verb.into(),
        _ => with_s(verb),
    })
}

/// What is said of one thing, as it is said of several: "has flying" gives "have flying".
pub(super) fn of_several(predicate: &str) -> String {
    with_verb(predicate, |verb| match verb {
        "is" => "are".into(),
        "has" => "have".into(),
        "was" => "were".into(),
        _ => ["aren't", "haven't", "don't", "weren't"]
            .into_iter()
            .find(|several| agreeing(several, false) == verb)
            .unwrap_or_else(|| verb.strip_suffix('s').unwrap_or(verb))
            .into(),
    })
}

pub(super) fn past(predicate: &str, plural: bool) -> String {
    with_verb(predicate, |verb| match verb {
        "be" | "were" => agreeing("were", plural),
        "aren't" | "weren't" => agreeing("weren't", plural),
        "don't" => "didn't".into(),
        "become" => "became".into(),
        "begin" => "began".into(),
        "cast" | "put" => verb.into(),
        "control" => "controlled".into(),
        "choose" => "chose".into(),
        "deal" => "dealt".into(),
        "draw" => "drew".into(),
        "fight" => "fought".into(),
        "have" => "had".into(),
        "leave" => "left".into(),
        "lose" => "lost".into(),
        "scry" => "scried".into(),
        "copy" => "copied".into(),
        "pay" => "paid".into(),
        "take" => "took".into(),
        "win" => "won".into(),
        "stop" => "stopped".into(),
        "tap" => "tapped".into(),
        "commit" => "committed".into(),
        _ => format!("{}ed", verb.trim_end_matches('e')),
    })
}

/// "be tapped" gives "aren't tapped", and "have flying" gives "don't have flying".
pub(super) fn denied(predicate: &str) -> String {
    with_verb(predicate, |verb| match verb {
        "be" => "aren't".into(),
        "were" => "weren't".into(),
        "aren't" => "be".into(),
        _ => format!("don't {verb}"),
    })
}

/// "sacrifice a creature" gives "sacrificing a creature".
pub(super) fn gerund(predicate: &str) -> String {
    with_verb(predicate, |verb| match verb {
        "tap" | "untap" => format!("{verb}ping"),
        "put" => "putting".into(),
        _ => format!("{}ing", verb.trim_end_matches('e')),
    })
}

/// The parts that say something, with spaces between.
pub(super) fn spaced<const N: usize>(parts: [&str; N]) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
}

pub(super) fn when(condition: bool, words: &str) -> &str {
    if condition { words } else { "" }
}

/// "a", "a and b", "a, b, and c"
pub(super) fn list(items: impl IntoIterator<Item = impl Into<String>>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().map(Into::into).filter(|item| !item.is_empty()).collect();
    match &items[..] {
        [] => String::new(),
        [one] => one.clone(),
        [first, second] => format!("{first} {conjunction} {second}"),
        [most @ .., last] => format!("{}, {conjunction} {last}", most.join(", ")),
    }
}

pub(super) fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub(super) fn uncapitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
}

/// With its full stop, which goes inside a closing quotation mark.
fn stopped(text: &str) -> String {
    match text.strip_suffix('"') {
        _ if text.is_empty() || text.ends_with('.') || text.ends_with(".\"") => text.into(),
        Some(open) => format!("{open}.\""),
        None => format!("{text}."),
    }
}

pub(super) fn sentence(text: &str) -> String {
    capitalized(&stopped(text))
}

/// One sentence and then another, either of which may be empty. The last is left without its full stop.
pub(super) fn followed(first: &str, second: &str) -> String {
    if first.is_empty() || second.is_empty() {
        return format!("{first}{second}");
    }
    format!("{}{}{}", stopped(first), when(!second.starts_with('\n'), " "), capitalized(second))
}

pub(super) fn quoted(text: &str) -> String {
    format!("\"{}\"", text.trim_end_matches('.').replace('"', "'").replace('\n', " "))
}
