//! Protection and "hexproof from" (CR 702.16, 702.11d).

use crate::lower::prelude::*;
use crate::lower::{choosing, having, noun, term};
use crate::syntax::noun::Description;
use crate::syntax::protection::{Protection, Quality};

const FROM_CHOSEN_PLAYER: Filter = Filter::ControlledBy(Group::ChosenPlayer);

/// An ability for each quality (CR 702.16g).
pub fn protection(cx: &mut Context, protection: &Protection) -> Option<Vec<Ability>> {
    let kind = if protection.is_hexproof { AbilityKind::HexproofFrom } else { AbilityKind::Protection };
    cx.each(&protection.qualities, |cx, from| Some(kind(Arc::new(cx.read(from, quality)?)).into()))
}

pub fn is_from_chosen_player(ability: &Ability) -> bool {
    let (AbilityKind::Protection(from) | AbilityKind::HexproofFrom(from)) = &ability.kind else { return false };
    from.contains(&FROM_CHOSEN_PLAYER)
}

fn quality(cx: &mut Context, quality: &Quality) -> Option<Vec<Filter>> {
    let filter = match quality {
        Quality::Everything => return Some(Vec::new()),
        Quality::ColorsOutsideIdentity => {
            let outside =
                |color| Filter::AllOf(vec![Filter::Color(color), such_that(not(Condition::IdentityHas(color)))]);
            Filter::AnyOf(Color::ALL.map(outside).to_vec())
        }
        Quality::EachColor => Filter::Colorless.negated(),
        Quality::OwnColors => Filter::Shares(Characteristic::Color, Group::This),
        // These words are the giver's, and are settled as it is given.
        Quality::ColorsOf(whose) => {
            Filter::Shares(Characteristic::Color, cx.scoped(|scope| scope.granted = false, |cx| listed(cx, whose))?)
        }
        Quality::EachOf(whose, which) => {
            require(matches!(which, Characteristic::Color | Characteristic::CardType))?;
            let whose =
                cx.scoped(|scope| scope.granted = false, |cx| crate::lower::reference::object_possessive(cx, whose))?;
            Filter::Shares(*which, whose)
        }
        Quality::ColorChosenBy(who) => {
            let who = possessive(cx, who)?;
            cx.beforehand(Effect::Name { who, naming: NamedChoice::Color })?;
            Filter::Chosen(Characteristic::Color)
        }
        Quality::Chosen(chosen) => {
            Filter::Chosen(cx.scoped(|scope| scope.granted = false, |cx| choosing::chosen(cx, chosen))?)
        }
        Quality::ChosenPlayer => {
            cx.facts.push(Fact::Needs(Link::Player));
            FROM_CHOSEN_PLAYER
        }
        Quality::ManaValue(with) => having::with(cx, with, &Mention::one(Group::Candidate, Sort::OBJECT))?,
        Quality::Opponents => Filter::ControlledBy(Group::Opponents),
        Quality::Described { things, ends_with_turn } => described(cx, things, *ends_with_turn)?,
        Quality::Kind(adjective, noun) => {
            one_or(adjective.iter().map(term::adjective).chain(noun.map(term::type_noun)).collect(), Filter::AllOf)
        }
    };
    Some(vec![filter])
}

/// A type alone is not described here, since it applies to sources in every zone (CR 702.16a).
fn described(cx: &mut Context, things: &Description, ends_with_turn: bool) -> Option<Filter> {
    let things = noun::description(cx, things)?;
    match things.group {
        Group::Permanents(filters) if filters.iter().any(|it| matches!(it, Filter::Chosen(_))) => {
            Some(Filter::AllOf(filters))
        }
        // "God creatures", "artifacts, creatures, and enchantments"
        Group::Permanents(filters) if things.mention.nouns.len() > 1 && filters.iter().all(is_type) => {
            Some(one_or(filters, Filter::AllOf))
        }
        Group::Permanents(filters)
            if things.mention.nouns.is_empty() && matches!(filters[..], [Filter::HasValue(..) | Filter::Not(_)]) =>
        {
            Some(Filter::Is(Group::Permanents(filters)))
        }
        Group::Permanents(filters) if things.mention.nouns.is_empty() && ends_with_turn => {
            Some(Filter::Is(Group::Permanents(filters)))
        }
        group => require(things.mention.sort == Sort::SPELL).map(|()| Filter::Is(group)),
    }
}

fn is_type(filter: &Filter) -> bool {
    match filter {
        Filter::AnyOf(parts) => parts.iter().all(is_type),
        other => matches!(other, Filter::Type(_) | Filter::Subtype(_)),
    }
}
