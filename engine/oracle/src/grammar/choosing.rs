//! Choices that are made on resolution: of objects, of piles, and of colours, names and numbers.

use super::phrase::affected;
use super::prelude::*;
use super::{noun, term};

/// After "choose": "target creature", "a color", "up to two creatures they control", "Khans or Dragons".
pub fn choose(p: &mut Parser, who: &Group) -> Option<Effect> {
    if let Some(spell) = p.after("new targets for", |p| known(p, Sort::STACK)).filter(|_| *who == Group::You) {
        return Some(Effect::ChooseNewTargets(spell));
    }
    if p.eat("one of those piles") || p.eat("a|one pile") {
        let (pool, piles) =
            p.latest(
                |fact| if let Fact::Piles(pool, piles) = fact { Some((pool.clone(), piles.clone())) } else { None },
            )?;
        p.facts.extend([Fact::Produces(pool.by(p.result())), Fact::Took { pool, taken: p.result() }]);
        return Some(Effect::ChoosePile { who: who.clone(), piles });
    }
    if let Some(naming) = p.attempt(naming) {
        // One choice is kept, so only one player can make it.
        return require(!matches!(who, Group::Opponents | Group::Players(_) | Group::Member | Group::Actor))
            .map(|()| Effect::Name { who: who.clone(), naming });
    }
    let start = p.mark();
    let object = objects(p, Sort::ANY)?;
    if object.how == How::Known {
        // Targets were chosen as the spell or ability was put on the stack.
        p.facts.push(Fact::Produces(object.mention));
        require(p.targets.len() > start.targets)?;
        if *who != Group::You {
            require(p.targets.len() == start.targets + 1 && matches!(who, Group::Event(_) | Group::ControllerOf(_)))?;
            p.targets.last_mut()?.chooser = Some(who.clone());
        }
        return Some(Effect::NOTHING);
    }
    if object.pool.is_none() {
        let pool = Mention { plural: true, ..object.mention.by(p.note(object.group.clone())?) };
        p.facts.push(Fact::Took { pool, taken: p.result() });
    }
    let Selection::Some(choice) = affected(p, object)? else { return None };
    Some(Effect::Choose { who: who.clone(), choice: *choice })
}

/// After "separate": "those cards into two piles" (CR 700.3).
pub fn separate(p: &mut Parser, who: &Group) -> Option<Effect> {
    let all = phrase(p, Sort::MOVABLE).filter(|_| p.eat("into two piles"))?;
    let pool = Mention { plural: true, ..all.mention.by(p.keep(all.clone().listed()?)?) };
    let (variable, first) = p.used_variable()?;
    let second = narrowed(pool.group.clone(), vec![other_than(first.clone())]);
    let choice =
        Choice { end: Some("for the first of two piles".into()), ..Choice::new(Count::AnyNumber, pool.group.clone()) };
    p.facts.push(Fact::Piles(pool, [first, second]));
    Some(remember(variable, Effect::Choose { who: who.clone(), choice }))
}

fn words_of<'a>(names: impl Iterator<Item = &'a str>) -> NamedChoice {
    NamedChoice::Word(names.map(Word::from).collect())
}

/// "a color", "a nonland card name", "a number between 1 and 5"
fn simple_naming(p: &mut Parser) -> Option<(NamedChoice, Link)> {
    let types = CardType::ALL.into_iter().filter(|card_type| *card_type <= CardType::Sorcery).map(CardType::name);
    if let Some(color) = p.after("a color other than", term::color) {
        return Some((NamedChoice::ColorBut(color), Link::Color));
    }
    let fixed = p.table(&[
        ("a color", (NamedChoice::Color, Link::Color)),
        ("a creature type", (NamedChoice::CreatureType, Link::CreatureType)),
        ("a basic land type", (NamedChoice::BasicLandType, Link::LandType)),
        ("a land type", (NamedChoice::Subtype(SubtypeKind::Land), Link::CreatureType)),
        ("a planeswalker type", (NamedChoice::Subtype(SubtypeKind::Planeswalker), Link::CreatureType)),
        ("a card type", (words_of(types), Link::CardType)),
    ]);
    fixed.or_else(|| {
        first!(
            p,
            |p| {
                let least = p.after("a number between", number)?;
                Some((NamedChoice::Number(least, p.after("and", number)?), Link::Number))
            },
            |p| {
                let Group::Objects(filters) = p.after("a|an", |p| noun::description(p, false))?.group else {
                    return None;
                };
                p.expect("name").map(|()| (NamedChoice::CardName(filters.into_iter().skip(1).collect()), Link::Name))
            },
            |p| {
                let types =
                    p.list("or", |p| p.word(|word| term::card_type_named(&word.lower).filter(|(_, plural)| !plural)))?;
                require(types.len() > 1 && p.at_stop())
                    .map(|()| (words_of(types.into_iter().map(|(it, _)| it.name())), Link::CardType))
            },
        )
    })
}

fn naming(p: &mut Parser) -> Option<NamedChoice> {
    let mut named = p.attempt(simple_naming);
    if p.scope.entering {
        named = named.or_else(|| {
            let players = p.table(&[("an opponent", Group::Opponents), ("a player", everyone())])?;
            Some((NamedChoice::Player(players), Link::Player))
        });
    }
    if let Some((naming, link)) = named {
        p.facts.push(Fact::Gives(link));
        return Some(naming);
    }
    // Or plain words that the text comes back to: "If that player chooses self, ...".
    let is_option = |p: &Parser, word: &str| p.source.says(&format!(" chooses {word}, "));
    let word = |p: &mut Parser| {
        let word = p.word(|word| Some(Word::from(&word.cased)))?;
        (p.scope.entering && word.starts_with(char::is_uppercase) || is_option(p, &word)).then_some(word)
    };
    let words = p.list("or", word).filter(|words| words.len() > 1)?;
    p.facts.extend(words.iter().map(|word| Fact::Gives(Link::Word(*word))));
    Some(NamedChoice::Word(words))
}

/// "the chosen color", "that type", "the color of your choice": what the choice is of.
pub fn chosen(p: &mut Parser) -> Option<Characteristic> {
    let own = p.table(&[
        ("the color of your choice", (NamedChoice::Color, Characteristic::Color)),
        ("the creature type of your choice", (NamedChoice::CreatureType, Characteristic::CreatureType)),
        ("the basic land type of your choice", (NamedChoice::BasicLandType, Characteristic::BasicLandType)),
    ]);
    if let Some((naming, chosen)) = own {
        return p.beforehand(Effect::Name { who: Group::You, naming }).map(|()| chosen);
    }
    let is_that = p.table(&[("that", true), ("the last? chosen", false)])?;
    let kind = if p.source.says("hoose a basic land type") {
        (Characteristic::BasicLandType, Link::LandType)
    } else if p.source.says("hoose a card type")
        || p.source.says("hoose artifact, ")
        || p.source.says("hoose creature or")
    {
        (Characteristic::CardType, Link::CardType)
    } else {
        (Characteristic::CreatureType, Link::CreatureType)
    };
    let (chosen, link) = p.table(&[
        ("color", (Characteristic::Color, Link::Color)),
        ("creature|card? type", kind),
        ("name", (Characteristic::Name, Link::Name)),
    ])?;
    require(
        !is_that
            || p.source.says("chosen")
            || p.known().any(|fact| matches!(fact, Fact::Gives(given) if *given == link)),
    )?;
    p.needs(link).map(|()| chosen)
}
