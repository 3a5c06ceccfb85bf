//! Which items a hint names, which are alike, and the orders to put them in.

use std::sync::Arc;

use rummage_model::{AbilityKind, Body, CardType, Clause, Color, Face, ManaType, Word, english};
use rummage_rules::{Answer, Entity, Item, Prompt, Purpose};

use super::{distinct, take_hint};
use crate::actions::is_keyword;
use crate::board::{comes_from, goes_by};
use crate::{Board, Hint, Thing};

/// The places of the items that the hint names.
pub(super) fn named(board: Board, prompt: &Prompt, items: &[&Item], hint: &Hint) -> Vec<usize> {
    let nothing = Thing::default();
    let fits = board.fitter(if let Hint::Pick(thing) = hint { thing } else { &nothing });
    let is_card = |word: &str, name: &str| {
        word == name || board.names.cards.values().any(|card| card.name == word && goes_by(card, name))
    };
    let names = |place: usize| match (hint, items[place]) {
        (Hint::Pick(_), Item::Entity(entity)) => fits(*entity),
        (Hint::Pick(_), Item::Pile(pile)) => pile.iter().any(|id| fits((*id).into())),
        // "Yes" is the first of two piles or rooms.
        (Hint::Yes(yes), Item::Pile(_) | Item::Room(..)) => items.len() == 2 && *yes == (place == 0),
        (Hint::Pick(_), Item::Ability(source, _)) => prompt.purpose != Purpose::Triggers && fits((*source).into()),
        (Hint::Pick(thing), Item::Word(word) | Item::Room(word, _) | Item::Cost(Some(word), _)) => {
            thing.name.as_ref().is_some_and(|name| is_card(word, name))
        }
        (Hint::AbilityOf(name), Item::Ability(source, _)) => comes_from(board.game.inspect(*source), name),
        (Hint::AbilityOf(name), Item::Entity(Entity::Object(id))) => {
            board.game.inspect(*id).is_ability() && board.game.inspect(*id).name() == name
        }
        (Hint::Color(letter), Item::Mana(mana)) => ManaType::from_letter(*letter).is_some_and(|it| mana.contains(&it)),
        (Hint::Color(letter), Item::Word(word)) => {
            Color::from_letter(*letter).is_some_and(|color| color.name().eq_ignore_ascii_case(word))
        }
        (Hint::Color(letter), Item::Effect(effect)) => Color::from_letter(*letter)
            .is_some_and(|it| english::instruction(effect, &Face::default()).contains(it.name())),
        (Hint::Word(name) | Hint::Subtype(name) | Hint::Keyword(name), Item::Word(word) | Item::Room(word, _)) => {
            word.eq_ignore_ascii_case(name)
        }
        (Hint::Word(name) | Hint::Keyword(name), Item::Effect(effect)) => {
            english::instruction(effect, &Face::default()).contains(name)
        }
        (Hint::Word(words), Item::Sticker(sticker)) => english::sticker(sticker).contains(words),
        (Hint::Keyword(keyword), Item::Cost(Some(name), _)) => is_keyword(*name, keyword),
        (Hint::AlternativeCost(wanted), Item::Cost(name, cost)) => *wanted == (name.is_some() || cost.is_empty()),
        (Hint::Mode(number), Item::Mode(clause)) => mode_number(board, prompt, clause).unwrap_or(place + 1) == *number,
        (Hint::Mode(number), Item::Effect(_)) => place + 1 == *number,
        // "You may ... If you don't, ..." can be put as a choice of two.
        (Hint::Yes(yes), Item::Effect(_)) => items.len() == 2 && *yes == (place == 0),
        _ => false,
    };
    (0..items.len()).filter(|place| names(*place)).collect()
}

/// A hinted name, then those of the scenario's spells and permanents, then of its lands.
pub(super) fn card_names(board: Board, suggestions: &[Word], hints: &mut Vec<Hint>) -> Vec<Answer> {
    let hinted = take_hint(hints, |hint| match hint {
        Hint::Pick(thing) => thing.name.clone(),
        Hint::Word(word) => Some(word.clone()),
        _ => None,
    });
    let mut faces: Vec<_> = board.names.cards.values().flat_map(|card| card.faces()).collect();
    faces.sort_by_key(|face| face.types.is(CardType::Land));
    let others = faces.iter().map(|face| &face.name).chain(suggestions).map(Word::to_string);
    distinct(hinted.into_iter().chain(others)).into_iter().map(Answer::Name).collect()
}

/// Its printed place, from 1. Modes with no legal target are not offered, so that may not be its place in the prompt.
fn mode_number(board: Board, prompt: &Prompt, mode: &Arc<Clause>) -> Option<usize> {
    let asker = board.game.inspect(prompt.source?);
    let source = board.game.seen_by(None, None).source_of(*asker);
    let abilities = asker.face().abilities.iter().chain(source.into_iter().flat_map(|source| source.abilities()));
    let mut bodies = abilities.filter_map(|ability| -> Option<&Body> {
        match &ability.kind {
            AbilityKind::Spell(body) => Some(body),
            AbilityKind::Activated(it) => Some(&it.body),
            AbilityKind::Triggered(it) => Some(&it.body),
            _ => None,
        }
    });
    bodies.find_map(|body| body.clauses().iter().position(|own| Arc::ptr_eq(own, mode))).map(|place| place + 1)
}

/// The places of those that are alike.
pub(super) fn kinds(board: Board, items: &[&Item]) -> Vec<Vec<usize>> {
    let entities = items.iter().map(|item| if let Item::Entity(entity) = item { Some(*entity) } else { None });
    match entities.collect::<Option<Vec<_>>>() {
        Some(entities) => board.kinds(&entities),
        None => (0..items.len()).map(|place| vec![place]).collect(),
    }
}

/// What is hinted first goes on the stack or the library first, and so is last in the answer.
pub(super) fn orders(board: Board, prompt: &Prompt, items: &[Item], hints: &mut Vec<Hint>) -> Vec<Answer> {
    let items: Vec<&Item> = items.iter().collect();
    let (mut first, mut hinted): (Vec<usize>, _) = ((0..items.len()).collect(), Vec::new());
    while first.len() > 1
        && let Some(place) =
            take_hint(hints, |hint| named(board, prompt, &items, hint).into_iter().find(|it| !hinted.contains(it)))
    {
        first.retain(|other| *other != place);
        hinted.insert(0, place);
    }
    first.extend(hinted);

    let mut kind_of = vec![0; items.len()];
    for (kind, places) in kinds(board, &items).into_iter().enumerate() {
        places.into_iter().for_each(|place| kind_of[place] = kind);
    }
    let near = items.len().min(8);
    let moved = (0..near).flat_map(|from| (0..near).map(move |to| (from, to))).map(|(from, to)| {
        let mut order = first.clone();
        let item = order.remove(from);
        order.insert(to, item);
        order
    });
    let orders: Vec<Vec<usize>> =
        [first.clone(), first.iter().rev().copied().collect()].into_iter().chain(moved).collect();
    let look = |order: &Vec<usize>| order.iter().map(|place| kind_of[*place]).collect::<Vec<_>>();
    let looks = distinct(orders.iter().map(look));
    looks.iter().filter_map(|it| orders.iter().find(|order| look(order) == *it)).cloned().map(Answer::Order).collect()
}
