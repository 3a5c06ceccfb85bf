//! What a card says about building a deck.
//!
//! Legality must hold for assisted cards too, so this reads the text box as well as the compiled abilities.

use rummage_model::{AbilityKind, Card, CardType, DeckRule, Face, Layout, Subtype, SubtypeKind, Supertype, TypeLine};

/// The front face's lines, without reminder text.
pub(super) fn lines(card: &Card) -> impl Iterator<Item = String> + use<> {
    card.front.text_lines().into_iter().map(|line| line.text.split(" (").next().unwrap_or_default().replace('’', "'"))
}

pub(super) fn says(card: &Card, words: &str) -> bool {
    lines(card).any(|line| line.contains(words))
}

pub(super) fn deck_rules(card: &Card) -> Vec<DeckRule> {
    let compiled = card.front.abilities.iter().filter_map(|ability| match &ability.kind {
        AbilityKind::Deck(rule) => Some(rule.clone()),
        _ => None,
    });
    compiled.chain(lines(card).filter_map(|line| deck_rule(&line))).collect()
}

fn deck_rule(line: &str) -> Option<DeckRule> {
    const NUMBERS: [&str; 12] =
        ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven"];
    if let Some(name) = line.strip_prefix("Partner with ") {
        return Some(DeckRule::PartnerWith(name.into()));
    }
    if let Some(group) = line.strip_prefix("Partner—") {
        return Some(DeckRule::PartnerGroup(group.into()));
    }
    if let Some((word, _)) =
        line.strip_prefix("A deck can have up to ").and_then(|rest| rest.split_once(" cards named"))
    {
        return NUMBERS.iter().position(|number| *number == word).map(|limit| DeckRule::UpTo(limit as u8));
    }
    Some(match line {
        "Partner" => DeckRule::Partner,
        // Its wording in card files from before it became a kind of partner.
        "Friends forever" => DeckRule::PartnerGroup(line.into()),
        "Choose a Background" => DeckRule::ChooseABackground,
        "Doctor's companion" => DeckRule::DoctorsCompanion,
        _ if line.ends_with(" can be your commander.") => DeckRule::CanBeCommander,
        _ if line.starts_with("A deck can have any number of cards named ") => DeckRule::AnyNumber,
        _ => return None,
    })
}

/// The card's own, if it has one (CR 100.2a, 903.5b).
pub(super) fn copy_limit(card: &Card) -> Option<u32> {
    let stated = deck_rules(card).into_iter().find_map(|rule| match rule {
        DeckRule::AnyNumber => Some(u32::MAX),
        DeckRule::UpTo(limit) => Some(limit.into()),
        _ => None,
    });
    stated.or(card.front.types.supertypes.contains(Supertype::Basic).then_some(u32::MAX))
}

/// The faces that count while the card is in a deck: both halves of a split card (CR 709.4), else the front.
pub(super) fn faces(card: &Card) -> impl Iterator<Item = &Face> {
    card.faces().take(if card.layout == Layout::Split { 2 } else { 1 }).map(|face| &**face)
}

pub(super) fn mana_value(card: &Card) -> u32 {
    faces(card).flat_map(|face| &face.cost).fold(0, |total, cost| total.saturating_add(cost.mana_value()))
}

/// Its types before the game begins, when abilities such as Grist's already work (CR 113.6c).
pub(super) fn types(card: &Card) -> TypeLine {
    let mut types = card.front.types.clone();
    types.types = faces(card).fold(types.types, |types, face| types.union(face.types.types));
    for line in lines(card) {
        let away = line.split_once(" isn't on the battlefield, it's a ").map(|(_, what)| what);
        if let Some(what) = away.and_then(|what| what.strip_suffix(" creature in addition to its other types.")) {
            types.types.insert(CardType::Creature);
            types.subtypes.extend(what.split(' ').filter_map(Subtype::listed));
        }
    }
    types
}

/// Whether it is all that these words say: `basic land`, `artifact creature`, `Angel`.
pub(super) fn is(card: &Card, words: &str) -> bool {
    let types = types(card);
    // CR 702.73a
    let changeling = || lines(card).any(|line| line.split(", ").any(|word| word.eq_ignore_ascii_case("changeling")));
    words.split_whitespace().all(|word| {
        let creature_type = Subtype::listed(word).is_some_and(|subtype| subtype.kind() == SubtypeKind::Creature);
        let mut names = types.supertypes.iter().map(Supertype::name).chain(types.types.iter().map(CardType::name));
        names.any(|name| name.eq_ignore_ascii_case(word)) || types.has_subtype(word) || (creature_type && changeling())
    })
}
