//! Finds the word that a reminder text defines.

use rummage_model::{Defines, Definition, Subtype};

use super::rulebook::{is_ability_word, is_inflected_verb, is_keyword_ability, is_verb};
use crate::syntax::term::card_type_named;

/// What a line's reminder texts say of words that the rulebook lacks.
pub fn definitions(line: &str) -> Vec<Definition> {
    let (mut definitions, mut rest) = (Vec::new(), line);
    while let Some((before, after)) = rest.split_once('(')
        && let Some((reminder, after)) = after.split_once(')')
    {
        let (before, whole) = (before.trim(), rest.len() == line.len() && after.is_empty());
        definitions.extend(parts(reminder).into_iter().filter_map(|reminder| {
            card_token(before, reminder)
                .or_else(|| token(before, reminder))
                .or_else(|| event(reminder))
                .or_else(|| named_action(reminder))
                .or_else(|| label(line, reminder))
                .or_else(|| ability(before, reminder).filter(|_| whole))
                .or_else(|| granted(before, reminder))
                .or_else(|| last_action(before, reminder))
        }));
        rest = after;
    }
    definitions
}

/// One reminder text may define several words: "(A Food token is ... To forage, ...)".
fn parts(reminder: &str) -> Vec<&str> {
    let is_new = |at: &usize| {
        let (before, rest) = reminder.split_at(*at);
        let mut words = rest.split(' ').skip(1);
        let is_definition = match (words.next(), words.nth(1), words.next()) {
            (Some("To"), ..) | (Some("A" | "An"), Some("token"), Some("is")) => true,
            (first, ..) => first == Some("You") && rest.split('.').next().is_some_and(|it| it.contains(" as you ")),
        };
        is_definition && before.ends_with(['.', '"'])
    };
    let stops = reminder.match_indices(['.', '"']).map(|(at, _)| at + 1).filter(|at| reminder[*at..].starts_with(' '));
    let cuts: Vec<usize> = [0].into_iter().chain(stops.filter(is_new)).chain([reminder.len()]).collect();
    cuts.windows(2).map(|cut| reminder[cut[0]..cut[1]].trim()).collect()
}

/// The labels that a reminder text of the same face speaks of, and that so have rules, though not which.
pub fn explained_labels(text: &str) -> Vec<Definition> {
    let labels = text.lines().filter_map(new_label);
    let is_explained = |label: &String| {
        let reminders = text.split('(').skip(1).filter_map(|rest| Some(rest.split_once(')')?.0.to_lowercase()));
        let mut spaced = reminders.map(|it| format!(" {} ", it.replace(['.', ','], " ")));
        spaced.any(|reminder| reminder.contains(&format!(" {label} ")))
    };
    labels.filter(is_explained).map(|label| defined(Defines::Label, &label, "", &label)).collect()
}

/// In lower case, unless the rulebook knows it or it is a chapter's number.
fn new_label(line: &str) -> Option<String> {
    let label = line.split_once(" — ").filter(|(label, _)| is_name(label, 3))?.0.to_lowercase();
    let is_known = is_keyword_ability(&label) || is_ability_word(&label) || label.starts_with("choose");
    (!is_known && label.contains(|it| !"iv".contains(it))).then_some(label)
}

fn defined(kind: Defines, name: &str, parameter: &str, text: &str) -> Definition {
    let (name, parameter) = (name.to_lowercase().as_str().into(), parameter.to_owned());
    Definition { kind, name, parameter, text: text.replace(['[', ']'], ""), is_borrowed: false }
}

fn is_name(name: &str, most_words: usize) -> bool {
    let is_word = |word: &str| !word.is_empty() && word.chars().all(|letter| letter.is_alphabetic() || letter == '-');
    name.split(' ').count() <= most_words && name.split(' ').all(is_word)
}

/// "empower Jace 2" is a name and a number.
fn numbered(phrase: &str) -> (&str, &str) {
    phrase.rsplit_once(' ').filter(|(_, last)| *last == "X" || last.parse::<u8>().is_ok()).unwrap_or((phrase, ""))
}

/// "Create a Spore token. (It's an artifact with ...)", "(A Spore token is an artifact with ...)"
fn token(before: &str, reminder: &str) -> Option<Definition> {
    let (name, what) =
        match ["It's ", "They're ", "The tokens are "].into_iter().find_map(|it| reminder.strip_prefix(it)) {
            Some(what) => (before.rsplit_once(" token")?.0.rsplit(' ').next()?, what),
            None => {
                let rest = ["A ", "An ", "The "].into_iter().find_map(|article| reminder.strip_prefix(article));
                let (name, what) =
                    rest.map_or_else(|| reminder.split_once(" tokens are "), |it| it.split_once(" is "))?;
                let created = || before.rsplit_once(" token")?.0.rsplit(' ').next();
                (if name == "token" { created()? } else { name.trim_end_matches(" token") }, what)
            }
        };
    if !name.starts_with(char::is_uppercase) || !is_name(name, 1) || Subtype::listed(name).is_some() {
        return None;
    }
    let what = what.trim_start_matches("a ").trim_start_matches("an ").trim_end_matches('.');
    let (look, abilities) = what.split_at(what.find(" with ").unwrap_or(what.len()));
    let look = look.trim_end_matches(" tokens").trim_end_matches(" token");
    // CR 111.10: its name is its subtype, unless it is given one.
    let text = if look.contains(char::is_uppercase) || look.contains("creature") {
        format!("{} token named {name}{abilities}", look.split(" named ").next()?)
    } else {
        let (colors, types): (Vec<&str>, Vec<&str>) = look.split(' ').partition(|it| card_type_named(it).is_none());
        format!("{} {name} {} token{abilities}", colors.join(" "), types.join(" "))
    };
    Some(defined(Defines::Token, name, "", text.trim_start()))
}

/// A token with the characteristics of a card (CR 111.11): "Create a Moss Bear token. (It's a {1}{G} 2/2 Bear creature.)"
fn card_token(before: &str, reminder: &str) -> Option<Definition> {
    let openings = ["It's a ", "He's a ", "She's a ", "They're "];
    let what = openings.into_iter().find_map(|it| reminder.strip_prefix(it)).filter(|what| what.starts_with('{'))?;
    let created = before.rsplit_once("reate")?.1.split_once(" token")?.0;
    let name =
        &created[created.match_indices(char::is_uppercase).find(|(at, _)| !created[*at..].starts_with("X "))?.0..];
    let what = what.trim_end_matches('.');
    let (look, abilities) = what.split_at(what.find(" with ").unwrap_or(what.len()));
    let words: Vec<String> = crate::syntax::words::split(name).into_iter().map(|word| word.lower).collect();
    Some(defined(Defines::Token, &words.join(" "), "", &format!("{look} token named {name}{abilities}")))
}

/// "(You face a dilemma as you choose ...)"
fn event(reminder: &str) -> Option<Definition> {
    let (name, text) = reminder.strip_prefix("You ")?.strip_suffix('.')?.split_once(" as you ")?;
    (is_name(name, 4) && !is_verb(name)).then(|| defined(Defines::Event, name, "", text))
}

/// "(To blight 1, put ...)", "(To manifest a card, put it ...)", "(To have a creature connive, draw ...)"
fn named_action(reminder: &str) -> Option<Definition> {
    let (phrase, text) = reminder.strip_prefix("To ")?.split_once(", ")?;
    let (phrase, number) = numbered(phrase);
    let (kind, name) = match phrase.split(' ').collect::<Vec<_>>()[..] {
        ["have", "a" | "an" | "this", _, verb] | ["have", "it", verb] => (Defines::Performance, verb),
        [verb, "it"] | [verb, "a" | "an", "card" | "creature" | "permanent" | "artifact" | "land" | "spell", ..] => {
            (Defines::Transitive, verb)
        }
        _ => (Defines::Action, phrase),
    };
    (is_name(name, 4) && !is_verb(&name.to_lowercase())).then(|| defined(kind, name, number, text))
}

/// "Exhaust — {2}: ... (Activate each exhaust ability only once.)"
fn label(line: &str, reminder: &str) -> Option<Definition> {
    let label = new_label(line)?;
    let is_about_it = ["Activate ", "This ability ", "Do this "].iter().any(|start| reminder.starts_with(start))
        || reminder.to_lowercase().contains(&format!("{label} abilit"));
    is_about_it.then(|| defined(Defines::Label, &label, "", reminder))
}

/// "Bushido 2 (Whenever ...)", "Flying, outlast {2} (...)", "Ward—Pay 2 life. (...)"
fn ability(before: &str, reminder: &str) -> Option<Definition> {
    let keyword = if before.contains('—') { before } else { before.rsplit([',', ';']).next()?.trim_start() };
    let (name, parameter) = match keyword.find(|letter: char| letter == '{' || letter == '—' || letter.is_ascii_digit())
    {
        Some(at) => (keyword[..at].trim_end(), &keyword[at..]),
        None => numbered(keyword),
    };
    let is_new = is_name(name, 3) && !is_keyword_ability(&name.to_lowercase()) && !is_verb(&name.to_lowercase());
    let is_keyword =
        !before.contains(" — ") && !before.contains(':') && (parameter.contains('—') || !before.contains('.'));
    (is_new && is_keyword).then(|| defined(Defines::Ability, name, parameter, reminder))
}

/// "Creatures you control have prowess. (Whenever ...)"
fn granted(before: &str, reminder: &str) -> Option<Definition> {
    let clause = before.strip_suffix('.')?.trim_end_matches(" until end of turn");
    let (rest, number) = numbered(clause);
    let (rest, name) = rest.rsplit_once(' ')?;
    let is_given = [" has", " have", " gain", " gains", " with"].iter().any(|verb| rest.ends_with(verb));
    if !is_given || !is_name(name, 1) || is_keyword_ability(name) || is_verb(name) {
        return None;
    }
    let holders = ["it".to_owned(), "that creature".to_owned(), format!("a creature with {name}")];
    let text = ["When ", "Whenever "].into_iter().find_map(|opening| {
        let event = reminder.strip_prefix(opening)?;
        let event = holders.iter().find_map(|holder| event.strip_prefix(holder.as_str())?.strip_prefix(' '))?;
        Some(format!("{opening}this creature {event}"))
    })?;
    Some(defined(Defines::Ability, name, number, &text))
}

/// The instruction that ends the sentence before: "..., bolster 2. (Choose ...)", "it explores. (Reveal ...)",
/// "Detain target creature. (Until ...)".
fn last_action(before: &str, reminder: &str) -> Option<Definition> {
    let sentence = before.strip_suffix('.')?;
    let sentence = [". Activate only ", ". This ability triggers only "].iter().fold(sentence, |sentence, limit| {
        sentence.split_once(limit).map_or(sentence, |(instructions, _)| instructions)
    });
    let sentence = sentence.rsplit_once(", where X is ").map_or(sentence, |(rest, _)| rest);
    let breaks = [". ", ", ", ": ", "— ", "• ", "then ", "Then ", " and ", "ou may "];
    let start = breaks.iter().filter_map(|mark| Some(sentence.rfind(mark)? + mark.len())).max();
    let clause = &sentence[start.unwrap_or(0)..];
    let (phrase, number) = numbered(clause.strip_prefix("you ").unwrap_or(clause));
    let words: Vec<&str> = phrase.split(' ').collect();
    let (kind, name) = match words[..] {
        [verb, "target" | "up" | "another" | "each" | "all" | "it" | "that" | "this" | "them" | "those", ..]
            if number.is_empty() =>
        {
            (Defines::Transitive, verb)
        }
        [_] => (Defines::Action, phrase),
        [.., subject, verb] if verb.ends_with('s') && verb.starts_with(char::is_lowercase) && is_subject(subject) => {
            (Defines::Performance, verb.strip_suffix('s')?)
        }
        [_, word] if word != "twice" && word != "again" && !is_verb(word) => (Defines::Action, phrase),
        [_, "a" | "an" | "the", word] if card_type_named(word).is_none() && word != "card" => (Defines::Action, phrase),
        _ => return None,
    };
    let lower = name.to_lowercase();
    let is_noun = lower.split(' ').next().and_then(card_type_named).is_some();
    let is_known = is_verb(&lower) || is_inflected_verb(&lower) || is_keyword_ability(&lower);
    let is_new = is_name(name, 3) && !is_noun && !is_known;
    is_new.then(|| defined(kind, name, number, reminder))
}

/// Whether a verb after this word has an object for its subject.
fn is_subject(word: &str) -> bool {
    ["it", "It", "he", "she", "creature", "permanent", "control"].contains(&word)
        || word.starts_with(char::is_uppercase)
}
