//! English for what a resolution has settled: changes, durations, and the things that "it" stands for.

use rummage_model::{Ability, CardType, CardTypes, Color, Colors, Face, Subtype, Supertype, Supertypes, Word, english};

use crate::layers::Modification;
use crate::state::Until;
use crate::{Entity, PlayerId, Seen};

/// `None` if there are none.
pub(super) fn entities(seen: Seen, entities: &[Entity]) -> Option<Word> {
    Some(match *entities {
        [] => return None,
        [Entity::Player(player)] => seen.name(player).into(),
        [Entity::Object(id)] if seen.game.can_see(seen.seat, seen.game.object(id)) => seen.game.object(id).name(),
        [Entity::Object(_)] => "a hidden card".into(),
        _ => "each of them".into(),
    })
}

pub(super) fn until(seen: Seen, until: &Until, source: &str) -> String {
    let whose = |player: &PlayerId| match seen.seat == Some(*player) {
        true => "your".to_owned(),
        false => format!("{}'s", seen.name(*player)),
    };
    match until {
        Until::Forever => String::new(),
        Until::EndOfTurn => "until end of turn".into(),
        Until::EndOfCombat => "until end of combat".into(),
        Until::EndOfStep => "until the end of this step".into(),
        Until::TurnBegins(player) => format!("until {} next turn", whose(player)),
        Until::NextTurnEnds(player) => format!("until the end of {} next turn", whose(player)),
        Until::DuringNextTurn(player) => format!("during {} next turn", whose(player)),
        Until::NextStepEnds(player, step) => format!("until the end of {} next {}", whose(player), step.name()),
        Until::DuringCombat(_) => "during the added combat".into(),
        Until::NextCombatOf(_) => "during its controller's next combat".into(),
        Until::DuringExtraTurn(_) => "during the extra turn".into(),
        Until::FromNextTurn => "from the next turn on".into(),
        Until::SourceLeaves => format!("while {source} is on the battlefield"),
        Until::Paid => "until it is paid off".into(),
        Until::Event { this_turn: true, .. } => "this turn at most".into(),
        Until::While(_) | Until::Event { .. } => format!("for as long as {source} says"),
    }
}

/// "Gets +3/+3, gains trample."
pub(super) fn modifications(seen: Seen, modifications: &[Modification], holder: &Face) -> String {
    let each: Vec<String> = modifications.iter().map(|it| modification(seen, it, holder)).collect();
    crate::view::wording::capitalized(&each.join(", ")) + "."
}

fn modification(seen: Seen, modification: &Modification, holder: &Face) -> String {
    use Modification as M;
    let ability = |it: &Ability| ability(it, holder);
    let list = |words: Vec<&str>| words.join(" ").to_lowercase();
    let types = |types: &CardTypes| list(types.iter().map(CardType::name).collect());
    let supertypes = |types: &Supertypes| list(types.iter().map(Supertype::name).collect());
    let subtypes = |types: &[Subtype]| types.iter().map(|it| it.name()).collect::<Vec<_>>().join(" ");
    let colors = |colors: &Colors| list(colors.iter().map(Color::name).collect());
    match modification {
        M::Copy(face) => format!("is a copy of {}", face.name),
        M::CopyRoom(card) => format!("is a copy of {}", card.name),
        M::StartingLoyalty(loyalty) => format!("has starting loyalty {loyalty}"),
        M::NoManaCost => "has no mana cost".into(),
        M::SetName(name) | M::Rename(name) => format!("is named {name}"),
        M::Controller(player) => format!("is controlled by {}", seen.name(*player)),
        M::ReplaceWord(_) => "has a word of its text changed".into(),
        M::SetText(face) | M::FullText(face) => format!("has the text of {}", face.name),
        M::AddTypes(added) => format!("gains the type {}", types(added)),
        M::SetTypes(set) => format!("has the type {}", types(set)),
        M::RemoveTypes(lost) => format!("is no {}", types(lost)),
        M::AddSupertypes(added) => format!("is {}", supertypes(added)),
        M::RemoveSupertypes(lost) => format!("isn't {}", supertypes(lost)),
        M::AddSubtypes(added) => format!("gains the type {}", subtypes(added)),
        M::SetSubtypes(set) => format!("has the type {}", subtypes(set)),
        M::RemoveSubtypes(_) => "loses subtypes".into(),
        M::RemoveSubtype(lost) => format!("is no {}", lost.name()),
        M::AllCreatureTypes => "has all creature types".into(),
        M::AddColors(added) => format!("is also {}", colors(added)),
        M::SetColors(set) if set.is_empty() => "is colorless".into(),
        M::SetColors(set) => format!("is {}", colors(set)),
        M::Gain(gained) => format!("gains {}", ability(gained)),
        M::GainAll(gained) => format!("gains {}", gained.iter().map(ability).collect::<Vec<_>>().join(", ")),
        M::GainAction(_) => "can be paid off".into(),
        M::LoseAbility(lost) => format!("loses {}", ability(lost)),
        M::Lose(keyword) => format!("loses {}", keyword.name()),
        M::CantHave(keyword) => format!("can't have {}", keyword.name()),
        M::LoseExpanded(keyword) => format!("loses {keyword}"),
        M::LoseEnchant => "loses its enchant ability".into(),
        M::LoseProtection => "loses protection".into(),
        M::LoseNonmanaAbilities => "loses all but its mana abilities".into(),
        M::LoseAllAbilities => "loses all abilities".into(),
        M::SetPower(power) => format!("has base power {power}"),
        M::SetToughness(toughness) => format!("has base toughness {toughness}"),
        M::Boost(power, toughness) => format!("gets {power:+}/{toughness:+}"),
        M::Switch => "has its power and toughness switched".into(),
        M::AddWord(word, _) => format!("has the name sticker {word}"),
        M::StickerSize(power, toughness) => format!("has the sticker {power}/{toughness}"),
    }
}

fn ability(ability: &Ability, holder: &Face) -> String {
    match &ability.kind {
        rummage_model::AbilityKind::Keyword(keyword) => keyword.name().to_owned(),
        _ => format!("“{}”", english::ability(ability, holder).trim_end_matches('.')),
    }
}
