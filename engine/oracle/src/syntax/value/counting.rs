//! What follows "for each" or "the number of".

use crate::syntax::noun::{Description, description};
use crate::syntax::prelude::*;
use crate::syntax::{chance, history, term};

#[derive(Clone, Debug)]
pub enum Counted {
    /// "creature you control"
    Things(Description),
    /// "of your opponents who lost life this turn"
    OpponentsWho(Description),
    /// Of one kind, or of any.
    Counters(Option<CounterKind>, Holder),
    CountersRemoved,
    /// "creature blocking it beyond the first"
    BeyondTheFirst(Description),
    /// "point of bushido it has"
    Bushido(NounPhrase),
    /// "card type among permanents you've sacrificed this turn"
    DistinctAmongPast(Characteristic, history::Times),
    /// "card type among cards in your graveyard"
    Distinct(Characteristic, NounPhrase),
    /// "of that spell's colors"
    ItsColors(crate::syntax::reference::ObjectPossessive),
    /// "of those creatures"
    OfThose(NounPhrase),
    /// "graveyard with seven or more cards in it"
    Graveyards(crate::syntax::condition::HowMany),
    /// "players being attacked"
    BeingAttacked(Description),
    /// "1 damage dealt to you this turn"
    DamageTaken(history::DamageTaken),
    /// "five counters removed this way": whole sets of so many.
    Sets(u8, Node<Counted>),
    /// "card fewer than three in their hand"
    CardsShortOf(i32, Possessive),
    /// "creature it devoured"
    Devoured(Description, This),
    /// "additional {1}{G} you paid"
    AdditionalPaid(ManaCost),
    /// "supertype, card type, and subtype it has", "unlocked doors among Rooms you control"
    Measured(Value, NounPhrase),
    TimesRegenerated(NounPhrase),
    TimesKicked(This),
    TimesThatWasKicked(NounPhrase),
    ColorsSpent(This),
    ColorsSpentOn(NounPhrase),
    /// "modified creature you controlled as you cast this spell"
    ControlledAsCast(Description),
    /// Of the spell that is being cast.
    Targets,
    ManaSpent(NounPhrase),
    /// "{S} spent to cast it"
    SnowSpent(NounPhrase),
    /// "{U}{U} spent to cast it": whole sets of so many.
    SymbolsSpent(ManaType, usize, NounPhrase),
    /// "unspent green mana you have"
    UnspentMana(Option<Color>, NounPhrase),
    /// "red mana symbols in the mana costs of permanents you control"
    Symbols(Color, NounPhrase),
    SymbolsInIts(Color, crate::syntax::reference::ObjectPossessive),
    /// "mana from a Treasure spent to cast it"
    ManaFrom {
        source: NounPhrase,
        spell: NounPhrase,
    },
    /// "1 life lost this way", by its participle.
    ThisWay(&'static str),
    /// "1 life you gained", "1 damage prevented this way"
    OfTheEvent,
    /// "1 life you gained this turn"
    LifeChange(history::LifeChange),
    TimesMutated(NounPhrase),
    TimesAttacked(NounPhrase),
    /// "times it's been cast from the command zone this game"
    ItsCommandZoneCasts,
    /// "time you've cast your commander from the command zone this game"
    YourCommanderCasts,
    Opponents,
    AttackedOpponents,
    Players,
    Party,
    TargetsBeyondTheFirst,
    CommanderColors,
    PlanarDieRolls,
    /// "differently named dungeon you've completed"
    DifferentDungeons,
    Chance(chance::Counted),
    Stickers(crate::syntax::sticker::StickersCounted),
    /// "generic mana in that spell's mana cost"
    GenericMana(crate::syntax::reference::ObjectPossessive),
    ThisTurn(history::Times),
}

/// Where counters are.
#[derive(Clone, Debug)]
pub enum Holder {
    /// "on it", "you have"
    Named(NounPhrase),
    /// "it had on it"
    It,
}

/// `creature you control`, `charge counter on it`, `Elf you control and each Elf card in your graveyard`
pub fn per(p: &mut Parser) -> Option<Amount> {
    let mut parts = vec![counted(p)?];
    parts.extend(p.after("and for? each", counted));
    let all = Amount::NumberOf(parts);
    Some(if p.eat("other than the first") { Amount::BeyondTheFirst(Box::new(all)) } else { all })
}

/// `cards in your hand`, `flip you win`, `creature that died this turn`
pub fn counted(p: &mut Parser) -> Option<Node<Counted>> {
    node!(
        p,
        |p| {
            let size = require(p.follows("each")).and_then(|()| crate::syntax::amount::small_count(p))?;
            Some(Counted::Sets(size, counted(p).filter(|_| size > 1)?))
        },
        measured,
        of_this,
        counters,
        distinct,
        mana,
        casting,
        life,
        deeds,
        named,
        opponents_who,
        |p| crate::syntax::sticker::counted(p).map(Counted::Stickers),
        |p| {
            let size = p.after("graveyard|graveyards with", crate::syntax::amount::how_many)?;
            p.expect("cards in it|them").map(|()| Counted::Graveyards(size))
        },
        |p| {
            require(p.at("player|players|opponent|opponents being attacked"))?;
            description(p, false).filter(|_| p.eat("being attacked")).map(Counted::BeingAttacked)
        },
        |p| p.after("1", history::damage_taken).map(Counted::DamageTaken),
        |p| p.after("of", |p| known(p, Sort::OBJECT)).filter(|those| those.is_plural()).map(Counted::OfThose),
        |p| require(p.eat("target") && p.at_stop()).map(|()| Counted::Targets),
        |p| {
            require(p.ahead("you controlled as"))?;
            description(p, false)
                .filter(|_| p.eat("you controlled as you cast this spell"))
                .map(Counted::ControlledAsCast)
        },
        |p| p.after("color|colors of mana spent to cast", |p| known(p, Sort::OBJECT)).map(Counted::ColorsSpentOn),
        |p| chance::counted(p).map(Counted::Chance),
        |p| history::times(p).map(Counted::ThisTurn),
        |p| p
            .after("point|points of bushido", |p| known(p, Sort::PERMANENT))
            .filter(|_| p.eat("has"))
            .map(Counted::Bushido),
        |p| {
            let things = description(p, true)?;
            Some(if p.eat("beyond the first") { Counted::BeyondTheFirst(things) } else { Counted::Things(things) })
        }
    )
}

/// `supertype, card type, and subtype it has`, `unlocked doors among Rooms you control`
/// `untapped lands they controlled at the beginning of this turn`, `card fewer than three in their hand`
fn measured(p: &mut Parser) -> Option<Counted> {
    const TYPES: &str = "supertype|supertypes , card type|types , and subtype|subtypes";
    if let Some(it) = p.after(TYPES, |p| known(p, Sort::OBJECT)) {
        return p.expect("has").map(|()| Counted::Measured(Value::Types, it));
    }
    if let Some(rooms) = p.after("unlocked door|doors among", |p| listed(p, Sort::PERMANENT)) {
        return Some(Counted::Measured(Value::UnlockedDoors, rooms));
    }
    if let Some(most) = p.after("card fewer than", count_word) {
        return Some(Counted::CardsShortOf(most, p.after("in", possessive).filter(|_| p.eat("hand"))?));
    }
    let who = p.after("untapped land|lands", |p| known(p, Sort::PLAYER))?;
    p.expect("controlled at the beginning of this turn")
        .map(|()| Counted::Measured(Value::UntappedLandsAsTurnBegan, who))
}

/// `creature it devoured`, `additional {1}{G} you paid`
fn of_this(p: &mut Parser) -> Option<Counted> {
    if let Some(cost) = p.after("additional", crate::syntax::mana::mana_cost) {
        return p.expect("you paid").map(|()| Counted::AdditionalPaid(cost));
    }
    require(p.ahead("devoured"))?;
    Some(Counted::Devoured(description(p, false)?, this(p).filter(|_| p.eat("devoured"))?))
}

/// `+1/+1 counters on it`, `experience counter you have`, `counter removed this way`
fn counters(p: &mut Parser) -> Option<Counted> {
    let kind = term::any_counter(p)?;
    if p.eat("removed this way") || p.at("removed ,") && p.eat("removed") {
        return Some(Counted::CountersRemoved);
    }
    let holder = first!(
        p,
        |p| p.after("on|among", |p| listed(p, Sort::MOVABLE)).map(Holder::Named),
        |p| listed(p, Sort::PLAYER).filter(|_| p.eat("have|has")).map(Holder::Named),
        |p| p.expect("it had on it").map(|()| Holder::It),
    )?;
    Some(Counted::Counters(kind, holder))
}

/// `card types among cards in your graveyard`, `differently named lands you control`, `of its colors`
fn distinct(p: &mut Parser) -> Option<Counted> {
    let colors = |p: &mut Parser| crate::syntax::reference::object_possessive(p).filter(|_| p.eat("colors"));
    if let Some(owner) = p.after("of", colors) {
        return Some(Counted::ItsColors(owner));
    }
    if let Some(things) = p.after("differently named", |p| listed(p, Sort::OBJECT)) {
        return Some(Counted::Distinct(Characteristic::Name, things));
    }
    let what = p
        .after("different?", term::characteristic)
        .or_else(|| p.eat("different power").then_some(Characteristic::Power))?;
    // A Room has the names of its unlocked doors (CR 709.5).
    if what == Characteristic::Name
        && let Some(rooms) = p.after("among unlocked doors of", |p| listed(p, Sort::PERMANENT))
    {
        return Some(Counted::Distinct(what, rooms));
    }
    let by_player = |p: &mut Parser| history::times(p).filter(|past| matches!(past, history::Times::Player { .. }));
    if let Some(past) = p.after("among", by_player) {
        return Some(Counted::DistinctAmongPast(what, past));
    }
    // "colors that spell is", "card types the discarded card has"
    if let Some(one) = p.attempt(|p| known(p, Sort::OBJECT).filter(|_| p.eat("is|was|has|had"))) {
        return Some(Counted::Distinct(what, one));
    }
    Some(Counted::Distinct(what, p.after("among", |p| listed(p, Sort::OBJECT))?))
}

/// `time it was kicked`, `color of mana spent to cast it`, `mana from a Treasure that was spent to cast it`
fn casting(p: &mut Parser) -> Option<Counted> {
    let spell = |p: &mut Parser| known(p, Sort::OBJECT);
    if let Some(source) = p.after("mana from", |p| matched(p, Sort::PERMANENT)) {
        return Some(Counted::ManaFrom { source, spell: p.after("that? was? spent to cast", spell)? });
    }
    p.after("time|times", |p| this(p).filter(|_| p.eat("was kicked")).map(Counted::TimesKicked))
        .or_else(|| {
            p.after("time|times", |p| spell(p).filter(|_| p.eat("was kicked"))).map(Counted::TimesThatWasKicked)
        })
        .or_else(|| p.after("color|colors of mana spent to cast", this).map(Counted::ColorsSpent))
        .or_else(|| p.after("mana spent to cast", spell).map(Counted::ManaSpent))
}

/// `{S} spent to cast this spell`, `unspent green mana you have`, `white mana symbol in its mana cost`
pub fn mana(p: &mut Parser) -> Option<Counted> {
    let spell = |p: &mut Parser| known(p, Sort::OBJECT);
    if let Some(spell) = p.after("{s} spent to cast", spell) {
        return Some(Counted::SnowSpent(spell));
    }
    if let Some(owner) = p.after("generic mana in", crate::syntax::reference::object_possessive) {
        return p.expect("mana cost").map(|()| Counted::GenericMana(owner));
    }
    if p.eat("unspent") {
        let color = term::color(p);
        let player = p.after("mana", |p| known(p, Sort::PLAYER))?;
        return p.expect("have|has").map(|()| Counted::UnspentMana(color, player));
    }
    if let Some(symbols) = crate::syntax::mana::mana_types(p) {
        let kind = symbols.first().copied().filter(|kind| symbols.iter().all(|it| it == kind))?;
        return Some(Counted::SymbolsSpent(kind, symbols.len(), p.after("spent to cast", spell)?));
    }
    let color = term::color(p).filter(|_| p.eat("mana symbol|symbols in"))?;
    if let Some(objects) = p.after("the mana cost|costs of", |p| listed(p, Sort::OBJECT)) {
        return Some(Counted::Symbols(color, objects));
    }
    if let Some(objects) = p.attempt(|p| known(p, Sort::OBJECT).filter(|it| it.is_plural() && p.eat("'s mana costs"))) {
        return Some(Counted::Symbols(color, objects));
    }
    let owner = crate::syntax::reference::object_possessive(p)?;
    p.expect("mana cost|costs").map(|()| Counted::SymbolsInIts(color, owner))
}

/// `1 life lost this way`, `1 life you gained this turn`, `1 life you lost`
fn life(p: &mut Parser) -> Option<Counted> {
    p.expect("1 life")?;
    first!(
        p,
        |p| p.expect("lost this way").map(|()| Counted::ThisWay("lost")),
        |p| history::life_change(p).map(Counted::LifeChange),
        |p| (p.eat("you|they gained|lost") && !p.at("this")).then_some(Counted::OfTheEvent)
    )
}

/// `times it has mutated`, `time it has attacked this turn`
fn deeds(p: &mut Parser) -> Option<Counted> {
    let it = p.after("time|times", |p| known(p, Sort::OBJECT))?;
    if p.eat("regenerated this turn") {
        return Some(Counted::TimesRegenerated(it));
    }
    if p.eat("has mutated") {
        return Some(Counted::TimesMutated(it));
    }
    p.expect("has attacked this turn").map(|()| Counted::TimesAttacked(it))
}

/// `creature in your party`, `target beyond the first`
fn named(p: &mut Parser) -> Option<Counted> {
    p.table(&[
        ("1 damage prevented this way", Counted::OfTheEvent),
        ("1 damage dealt to them", Counted::OfTheEvent),
        ("card|cards looked at while scrying this way", Counted::OfTheEvent),
        ("{e} paid this way", Counted::ThisWay("paid")),
        ("times it's been cast from the command zone this game", Counted::ItsCommandZoneCasts),
        ("time|times you've cast your|a commander from the command zone this game", Counted::YourCommanderCasts),
        ("opponent|opponents you have", Counted::Opponents),
        ("opponent|opponents you're attacking", Counted::AttackedOpponents),
        ("players in the game", Counted::Players),
        ("differently named dungeon|dungeons you've completed", Counted::DifferentDungeons),
        ("creature|creatures in your party", Counted::Party),
        ("target beyond the first", Counted::TargetsBeyondTheFirst),
        ("colors in your commander|commanders 's color identity", Counted::CommanderColors),
        ("times you've rolled the planar die this turn", Counted::PlanarDieRolls),
    ])
}

/// `of your opponents who lost life this turn`
fn opponents_who(p: &mut Parser) -> Option<Counted> {
    require(p.eat("of? your") && p.at("opponents who|with"))?;
    description(p, false).map(Counted::OpponentsWho)
}

#[cfg(test)]
examples!("counting.rs": measured, of_this, mana, per, counted, counters, distinct, casting, life, deeds, named, opponents_who);
