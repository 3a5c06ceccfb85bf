//! Which uses of a table tool need the consent of a pod's other players.

use rummage_model::Zone;
use rummage_rules::{Entity, Game, ObjectId, Prompt, Purpose, Seen, TokenDefinition, Tool};

use super::card_words::CardWords;
use crate::predefined_tokens;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Consent {
    NotNeeded,
    Needed,
    /// It shows hidden cards, or lets a line do so.
    NeededForSecrets,
}

/// For a tool that answers this prompt.
pub(super) fn consent_for(game: &Game, prompt: &Prompt, tool: &Tool) -> Consent {
    let (user, seen) = (prompt.player, game.seen_by(Some(prompt.player), None));
    let named = named(tool);
    let is_hidden = |id| seen.object(id).is_none_or(|it| it.is_face_down() && it.controller() != user);
    let is_own = |entity: &Entity| match entity {
        Entity::Player(player) => *player == user,
        Entity::Object(id) => seen.object(*id).is_some_and(|it| it.owner() == user && it.controller() == user),
    };
    let is_in_library = |id| seen.object(id).is_some_and(|it| it.zone() == Zone::Library);
    let (objects, names_others) = (|| named.iter().filter_map(|it| it.object()), !named.iter().all(is_own));
    let is_resolving = |words: CardWords| words.call_for(tool) && (!names_others || words.reach_others());
    let is_called_for = matches!(&prompt.purpose, Purpose::ByHand(text) if is_resolving(CardWords::new(text)));
    let unless_called_for = |consent| if is_called_for { Consent::NotNeeded } else { consent };
    match tool {
        _ if objects().any(is_hidden) => Consent::NeededForSecrets,
        Tool::LookAtHand(_) | Tool::LookAtTop { .. } | Tool::Search { .. } | Tool::Mill { .. } | Tool::Reveal(_)
            if names_others =>
        {
            Consent::NeededForSecrets
        }
        // Its abilities are the user's to write.
        Tool::Token { token: TokenDefinition::Compiled(face), .. } if !predefined_tokens().contains(face) => {
            Consent::NeededForSecrets
        }
        // The rules can't tell whether the line may be used now, so the table does.
        Tool::UseUnread { source, line } => match unread_line(seen, *source, *line) {
            Some(text) if CardWords::new(text).reach_a_library() => Consent::NeededForSecrets,
            _ => Consent::NotNeeded,
        },
        Tool::Draw { .. } if names_others => unless_called_for(Consent::Needed),
        Tool::Draw { .. } | Tool::Mill { .. } | Tool::Scry(_) | Tool::Search { .. } | Tool::LookAtTop { .. } => {
            unless_called_for(Consent::NeededForSecrets)
        }
        Tool::Shuffle(_) | Tool::Monarch(_) | Tool::Planeswalk | Tool::Chaos | Tool::SetInMotion => {
            unless_called_for(Consent::Needed)
        }
        _ if names_others || objects().any(is_in_library) => unless_called_for(Consent::Needed),
        _ => Consent::NotNeeded,
    }
}

pub(super) fn unread_line(seen: Seen<'_>, source: ObjectId, line: usize) -> Option<&str> {
    Some(&seen.object(source)?.face().unread.get(line)?.text)
}

/// The players and objects that it touches.
fn named(tool: &Tool) -> Vec<Entity> {
    match tool {
        Tool::UseUnread { source: it, .. }
        | Tool::Cast { card: it, .. }
        | Tool::Counter(it)
        | Tool::Copy(it)
        | Tool::Transform(it)
        | Tool::Abandon(it) => vec![Entity::Object(*it)],
        Tool::Move { objects, .. }
        | Tool::Tap { objects, .. }
        | Tool::Sacrifice(objects)
        | Tool::Destroy(objects)
        | Tool::Reveal(objects)
        | Tool::Boost { objects, .. }
        | Tool::Keyword { objects, .. } => objects.iter().copied().map(Entity::Object).collect(),
        Tool::Attach { object, to } => vec![Entity::Object(*object), *to],
        Tool::Control { object, player, .. } => vec![Entity::Object(*object), Entity::Player(*player)],
        Tool::Counters { on, .. } => vec![*on],
        Tool::Damage { source, to, .. } => source.iter().copied().map(Entity::Object).chain([*to]).collect(),
        Tool::Life { player, .. }
        | Tool::CommanderDamage { player, .. }
        | Tool::Token { player, .. }
        | Tool::Draw { player, .. }
        | Tool::Mill { player, .. }
        | Tool::Search { player, .. }
        | Tool::LookAtTop { player, .. }
        | Tool::LookAtHand(player)
        | Tool::Shuffle(player)
        | Tool::Monarch(player) => vec![Entity::Player(*player)],
        Tool::Scry(_) | Tool::Mana { .. } | Tool::PayMana(_) => Vec::new(),
        Tool::Planeswalk | Tool::Chaos | Tool::SetInMotion => Vec::new(),
    }
}
