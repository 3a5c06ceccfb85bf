//! The rarer events: those of [`KeywordAction`], of mana, of counters and of abilities.

use super::event::{Happening, object_of};
use super::prelude::*;
use super::{amount as amounts, dungeon, mana, term};

fn only_when(event: Trigger, condition: Condition) -> Trigger {
    Trigger::Where(Box::new(event), Box::new(condition))
}

/// What a player does.
pub fn of_player(p: &mut Parser, who: &Group) -> Option<Happening> {
    first!(p, |p| plain(p, who), |p| rolls(p, who), |p| with_object(p, who), |p| puts_counters(p, who), |p| activates(
        p, who
    ))
    .map(|event| event.by(Role::Player))
}

fn plain(p: &mut Parser, who: &Group) -> Option<Happening> {
    if let Some(mana) = p.after("expend", amounts::small_count) {
        return Some(does(who.clone(), KeywordAction::Expend(mana), None).into());
    }
    if p.eat("search|searches|searched your|their library") {
        let search = does(who.clone(), KeywordAction::Search, None);
        return Some(only_when(search, is(Group::Event(Role::Other), Filter::Is(Group::Event(Role::Player)))).into());
    }
    if p.eat("unlock this door") {
        return Some(does(who.clone(), KeywordAction::Unlock(p.source.face.name), Some(Group::This)).into());
    }
    if p.eat("get one or more {e}") {
        return Some(Trigger::GetsCounters { what: who.clone(), kind: Some(CounterKind::Energy) }.into());
    }
    if p.eat("waterbend , earthbend , firebend , or airbend") {
        return Some(
            Trigger::Any(
                ["waterbend", "earthbend", "firebend", "airbend"]
                    .map(|verb| does(who.clone(), named_action(verb), None))
                    .to_vec(),
            )
            .into(),
        );
    }
    let done = p.table(&[
        ("shuffle|shuffles your|their library", KeywordAction::Shuffle),
        ("proliferate", KeywordAction::Proliferate),
        ("commit|commits|committed a crime", KeywordAction::CommitCrime),
        ("win|wins a coin flip", KeywordAction::WinFlip),
        ("lose|loses a coin flip", KeywordAction::LoseFlip),
        ("pay|pays life", KeywordAction::PayLife),
        ("venture into the dungeon", KeywordAction::Venture),
        ("complete a dungeon", KeywordAction::CompleteDungeon),
        ("become|becomes the monarch", KeywordAction::BecomeMonarch),
        ("take|takes the initiative", KeywordAction::TakeInitiative),
        ("lose|loses the game", KeywordAction::LoseGame),
        ("fully unlock a room", KeywordAction::FullyUnlock),
        ("investigate|investigates", named_action("investigate")),
        ("forage", named_action("forage")),
        ("clash", named_action("clash")),
        ("discover", named_action("discover")),
        ("collect evidence", named_action("collect evidence")),
        ("manifest dread", named_action("manifest dread")),
        ("foretell a card", named_action("foretell")),
        ("give a gift", named_action("give a gift")),
    ])?;
    Some(does(who.clone(), done, None).into())
}

/// "roll one or more dice", "roll a 6"
fn rolls(p: &mut Parser, who: &Group) -> Option<Happening> {
    p.expect("roll|rolls|rolled")?;
    let roll = does(who.clone(), KeywordAction::Roll, None);
    if p.eat("one or more dice") {
        return Some(Happening::from(roll).once_per(Role::Player));
    }
    if p.eat("a die") {
        return Some(roll.into());
    }
    let results = p.after("a", |p| p.list("or", count_word))?;
    let comparison = if results.len() == 1 && p.eat("or higher") { Comparison::AtLeast } else { Comparison::Equal };
    let results = results.into_iter().map(|result| Condition::Compare(Amount::Event, comparison, Amount::Is(result)));
    Some(only_when(roll, one_or(results.collect(), Condition::Any)).into())
}

/// "for mana", "for {C}"
fn mana_made(p: &mut Parser) -> Option<ManaTypes> {
    if p.eat("for mana") { Some(ManaTypes::all()) } else { p.after("for", mana::mana_type).map(ManaTypes::only) }
}

/// "taps a land for mana", "exert a creature", "cast or copy a spell"
fn with_object(p: &mut Parser, who: &Group) -> Option<Happening> {
    let who = who.clone();
    let verb = ["tap|taps", "exert", "cast|casts or copy|copies", "copy|copies", "create or sacrifice", "turn"]
        .into_iter()
        .position(|verb| p.eat(verb))?;
    let (object, what) = object_of(p, if matches!(verb, 2 | 3) { Sort::SPELL } else { Sort::PERMANENT })?;
    let trigger = match verb {
        0 => Trigger::TapsForMana { who, what, mana: mana_made(p)? },
        1 => does(who, KeywordAction::Exert, Some(what)),
        2 => Trigger::Any(vec![
            Trigger::Casts { who: who.clone(), spell: what.clone() },
            does(who, KeywordAction::CopySpell, Some(what)),
        ]),
        3 => does(who, KeywordAction::CopySpell, Some(what)),
        4 => Trigger::Any(vec![
            Trigger::Creates { who: who.clone(), token: what.clone() },
            Trigger::Sacrifices { who, what },
        ]),
        _ => p.expect("face up").map(|()| does(who, KeywordAction::TurnFaceUp, Some(what)))?,
    };
    Some(Happening::from(trigger).with(&object, Role::Object))
}

/// "put one or more +1/+1 counters on a creature"
fn puts_counters(p: &mut Parser, who: &Group) -> Option<Happening> {
    let each = p.table(&[("put|puts one or more", false), ("put|puts a|an", true)])?;
    let kind = term::any_counter(p)?;
    let (object, what) = p.after("on", |p| object_of(p, Sort::DAMAGEABLE))?;
    let by_them = is(Group::Event(Role::Player), Filter::Is(who.clone()));
    let trigger = only_when(Trigger::GetsCounters { what, kind }, by_them);
    Some(Happening::from(if each { Trigger::Each(Box::new(trigger)) } else { trigger }).with(&object, Role::Object))
}

/// "activate a boast ability", "activates an ability of an artifact that isn't a mana ability"
fn activates(p: &mut Parser, who: &Group) -> Option<Happening> {
    p.expect("activate|activates|activated a|an")?;
    let ability = Phrase { how: How::Bare, ..Phrase::of(Mention::one(Group::Abilities(Vec::new()), Sort::ABILITY)) };
    if let Some(keyword) = ["boast", "exhaust", "ninjutsu", "power-up", "equip"].into_iter().find(|name| p.eat(name)) {
        p.expect("ability")?;
        return Some(
            Happening::from(Trigger::Uses { who: who.clone(), keyword: keyword.into(), source: anything() })
                .with(&ability, Role::Other),
        );
    }

    p.expect("ability")?;
    let source = p.after("of", |p| object_of(p, Sort::MOVABLE));
    let mut trigger = Trigger::Activates {
        who: who.clone(),
        source: source.as_ref().map_or_else(anything, |(_, group)| group.clone()),
    };
    // A mana ability has no target.
    if let Some((_, targets)) = p.after("that targets", |p| object_of(p, Sort::DAMAGEABLE)) {
        trigger = only_when(trigger, is(Group::Event(Role::Other), Filter::Targets(targets)));
    } else {
        p.expect("that isn't a mana ability")?;
    }
    let event = source.iter().fold(Happening::from(trigger), |event, (source, _)| event.with(source, Role::Object));
    Some(event.with(&ability, Role::Other))
}

/// What an object does, or has done to it.
pub fn of_object(p: &mut Parser, what: &Group) -> Option<Happening> {
    let it = || what.clone();
    if p.eat("is tapped") {
        if p.eat("for mana of the chosen color") {
            let of = |color: Color| {
                only_when(
                    Trigger::TapsForMana { who: everyone(), what: it(), mana: ManaTypes::only(color.into()) },
                    Condition::ChosenColor(color),
                )
            };
            return p.needs(Link::Color).map(|()| Trigger::Any(Color::ALL.map(of).to_vec()).into());
        }
        return Some(Trigger::TapsForMana { who: everyone(), what: it(), mana: mana_made(p)? }.into());
    }
    if let Some(level) = p.after("becomes level", count_word) {
        return Some(Trigger::Designated(it(), format!("level {level}").as_str().into()).into());
    }
    let transitive = p.table(&[
        ("exploits", named_action("exploit")),
        ("crews", named_action("crew")),
        ("saddles", named_action("ride")),
        ("becomes attached to", KeywordAction::Attach),
        ("becomes unattached from", KeywordAction::Unattach),
    ]);
    if let Some(keyword_action) = transitive {
        let (object, other) = object_of(p, Sort::PERMANENT)?;
        return Some(
            Happening::from(Trigger::Does { who: everyone(), keyword_action, what: Some(it()), other: Some(other) })
                .with(&object, Role::Other),
        );
    }
    if let Some((_, card)) = p.after("explores", |p| object_of(p, Sort::CARD)) {
        return Some(
            Trigger::Does {
                who: everyone(),
                keyword_action: named_action("explore"),
                what: Some(it()),
                other: Some(card),
            }
            .into(),
        );
    }
    let done = |keyword_action| does(everyone(), keyword_action, Some(it()));
    let trigger = p.table(&[
        ("is|are|was turned face up", done(KeywordAction::TurnFaceUp)),
        ("mutates", done(KeywordAction::Mutate)),
        ("phase|phases in", done(KeywordAction::PhaseIn)),
        ("phase|phases out", done(KeywordAction::PhaseOut)),
        ("been exerted", done(KeywordAction::Exert)),
        ("explores", done(named_action("explore"))),
        ("connives", done(named_action("connive"))),
        ("becomes saddled", done(named_action("saddle"))),
        ("becomes crewed", done(named_action("become crewed"))),
        ("becomes plotted", Trigger::Designated(it(), "plotted".into())),
        ("becomes renowned", Trigger::Designated(it(), "renowned".into())),
        ("transforms", Trigger::Transforms(it())),
        ("is|are|was|were milled", Trigger::Mills { who: everyone(), card: it() }),
        ("is|are|was|were sacrificed", Trigger::Sacrifices { who: everyone(), what: it() }),
    ])?;
    Some(trigger.into())
}

/// The events that have no subject of the usual kind.
pub fn impersonal(p: &mut Parser) -> Option<Trigger> {
    if let Some((saga, what)) = p.after("the final chapter ability of", |p| object_of(p, Sort::PERMANENT)) {
        p.mentions.push(saga.mention.by(event_object()));
        return p.expect("resolves").map(|()| does(everyone(), KeywordAction::FinishSaga, Some(what)));
    }
    if p.eat("the last") {
        let kind = Some(term::counter(p)?);
        return Some(Trigger::LosesCounters {
            what: p.after("is removed from", |p| known(p, Sort::MOVABLE))?,
            kind,
            last: true,
        });
    }
    if let Some(nth) = p.after("the", term::ordinal) {
        let kind = Some(term::counter(p)?);
        p.after("is put on", this)?;
        let total = Amount::of(Value::Counters(kind), Group::This);
        let before = Condition::Compare(minus(total.clone(), Amount::Event), Comparison::Less, Amount::Is(nth.into()));
        return Some(only_when(
            Trigger::GetsCounters { what: Group::This, kind },
            both(Some(before), at_least(total, nth.into())),
        ));
    }
    if let Some(card) =
        p.after("a spell or ability an opponent controls causes you to discard", |p| matched(p, Sort::CARD))
    {
        p.mentions.push(Mention::lost(Sort::PLAYER));
        return Some(only_when(Trigger::Discards { who: Group::You, card }, caused_by_opponent()));
    }
    if let Some(attacker) = p.after("a spell or ability", |p| {
        p.table(&[("an opponent controls", Group::Opponents), ("you control", Group::You)])
    }) {
        let (keyword_action, sort) = p.table(&[
            ("destroys", (KeywordAction::Destroy, Sort::PERMANENT)),
            ("counters", (KeywordAction::Counter, Sort::SPELL)),
        ])?;
        let what = p.aside(|p| matched(p, sort))?;
        p.mentions.extend((attacker != Group::You).then(|| Mention::player(Group::Event(Role::Player))));
        return Some(does(attacker, keyword_action, Some(what)));
    }
    if let Some(combat) = p.attempt(|p| super::object_event::damage_kind(p).filter(|_| p.eat("is dealt to"))) {
        let to = p.aside(|p| phrases(p, Sort::DAMAGEABLE, "or"))?.matched()?;
        p.facts.push(Fact::EventAmount);
        return Some(together(1, Some(Role::Other), Trigger::Damages { source: anything(), to, combat }));
    }
    if p.eat("the creature") && p.eat("it|this card? haunts dies") {
        return Some(Trigger::dies(Group::Attached));
    }
    None
}

/// The events that are always said in the same words.
pub fn fixed(p: &mut Parser) -> Option<Trigger> {
    p.table(&[
        ("the ring tempts you", does(Group::You, named_action(dungeon::TEMPTED), None)),
        ("day becomes night or night becomes day", does(everyone(), KeywordAction::ChangeDaytime, None)),
    ])
}

pub fn caused_by_opponent() -> Condition {
    is(Group::Resolving, Filter::ControlledBy(Group::Opponents))
}

/// "except the first one they draw in each of their draw steps", of a player who has drawn so many in this step.
pub fn beyond_first_draw(p: &mut Parser, who: Group, drawn: i32) -> Option<Condition> {
    p.expect("except the first one you|they draw in each of your|their draw steps")?;
    let so_far = Condition::Compare(
        Amount::TimesSince(Period::Step, Box::new(Trigger::Draws(who.clone()))),
        Comparison::Equal,
        Amount::Is(drawn),
    );
    Some(not(Condition::All(vec![Condition::TurnOf(who), Condition::During(Steps::only(Step::Draw)), so_far])))
}

/// "a creature entering", "you casting or copying an instant spell": what causes an ability to trigger (CR 603.2d).
pub fn cause(p: &mut Parser) -> Option<Trigger> {
    let length = p.rest().iter().position(|word| ["causes", "don't"].contains(&word.lower.as_str()))?;
    let finite = |word: &crate::words::Word| {
        const VERBS: [(&str, &str); 9] = [
            ("being", "is"),
            ("drawing", "draws"),
            ("entering", "enters"),
            ("dying", "dies"),
            ("attacking", "attacks"),
            ("dealing", "deals"),
            ("casting", "cast"),
            ("copying", "copy"),
            ("leaving", "leaves"),
        ];
        VERBS
            .iter()
            .find(|(gerund, _)| *gerund == word.lower)
            .map_or_else(|| word.clone(), |(_, verb)| crate::words::Word::new(verb))
    };
    let words = p.rest()[..length].iter().map(finite).collect();
    p.skip(length);
    p.aside(|p| p.within(words, super::event::event))
}
