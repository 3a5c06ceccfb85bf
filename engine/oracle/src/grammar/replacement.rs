//! Replacement and prevention effects (CR 614, 615).

use super::prelude::*;
use super::{change, clause, filter, movement, predicate, sentence, time};

/// A replacement effect, with the duration stated inside it.
pub fn replacements(p: &mut Parser) -> Option<predicate::Timed> {
    let (effects, duration) = first!(p, super::prevention::damage, |p| {
        p.expect("if")?;
        let mut duration = None;
        let effect = p.aside(|p| first!(p, |p| moves(p, &mut duration), discarded, super::would::replacement))?;
        Some((vec![effect], duration))
    })?;
    Some((effects.into_iter().map(Continuous::Replace).collect(), duration))
}

/// One made by a resolution: "prevent all combat damage that would be dealt this turn".
pub fn lasting(p: &mut Parser) -> Option<Effect> {
    let timed = replacements(p)?;
    predicate::applied(p, vec![timed])
}

/// After "if": "a spell or ability an opponent controls causes you to discard this card, put it onto the battlefield
/// instead of putting it into your graveyard".
fn discarded(p: &mut Parser) -> Option<Replacement> {
    p.expect("a spell or ability an opponent controls causes you to discard this card , put it")?;
    let instead =
        movement::destination(p, &Group::You).filter(|_| p.eat("instead of putting it into your graveyard"))?;
    p.facts.push(Fact::ThisIn(Zone::Hand));
    let what = narrowed(Group::This, vec![such_that(super::keyword_action::caused_by_opponent())]);
    Some(Replacement::Moves {
        what,
        from: Some(Zone::Hand),
        to: Some(Zone::Graveyard),
        instead,
        discarded: true,
        optional: false,
        then: None,
    })
}

/// Instructions that are part of a replacement effect, and so have no targets.
pub fn untargeted(p: &mut Parser, rule: impl FnOnce(&mut Parser) -> Option<Effect>) -> Option<Effect> {
    sentence::framed(p, rule).filter(|clause| clause.targets.is_empty()).map(|clause| clause.effect)
}

/// After "if": "that creature would die this turn, exile it instead".
fn moves(p: &mut Parser, duration: &mut Option<Duration>) -> Option<Replacement> {
    let subject = phrases(p, Sort::OBJECT, "or")?;
    let is_permanent = matches!(subject.group, Group::Permanents(_)) || p.scope.granted && subject.group == Group::This;
    let mut what = subject.matched()?;
    p.expect("would")?;
    let field = Some(Zone::Battlefield);
    let (from, to) = match p.table(&[("die", (field, Some(Zone::Graveyard))), ("leave the battlefield", (field, None))])
    {
        Some(zones) => zones,
        None => {
            let place = p.after("be put into", filter::place).filter(|place| place.zones == [Zone::Graveyard])?;
            what = narrowed(what, place.owner.map(Filter::OwnedBy).into_iter().collect());
            let from = p.table(&[("from anywhere", None), ("from the battlefield", field)]);
            (from.or(is_permanent.then_some(field))?, Some(Zone::Graveyard))
        }
    };
    let lasts = p.attempt(time::duration);
    p.expect(",")?;
    let optional = p.eat("you may");
    let leads = p.eat("instead");
    let mut then = None;
    let itself = |p: &mut Parser| {
        require(p.eat("it") || p.eat("that card|creature") || what == Group::This && this(p).is_some())
    };
    let instead = if p.after("exile", itself).is_some() {
        p.facts.push(Fact::Gives(Link::Exiled));
        let counters = p.after("with", movement::with_counters).into_iter().flatten();
        then = Some(sequence(counters.map(|(kind, amount)| Effect::PutCounters {
            kind,
            amount,
            on: event_object().into(),
        })))
        .filter(|it| *it != Effect::NOTHING);
        Destination::Exile
    } else if p.after("put|return", itself).is_some() {
        movement::destination(p, &Group::You).filter(|to| !matches!(to, Destination::Battlefield(_)))?
    } else {
        p.after("reveal", |p| itself(p).filter(|()| p.eat("and")));
        p.expect("shuffle it into its owner 's library").map(|()| Destination::Library(LibraryPlace::Shuffled))?
    };
    let also = |p: &mut Parser| untargeted(p, |p| require(!p.ahead("it|its|that")).and_then(|()| clause::statement(p)));
    then = then.or_else(|| p.after("and", also));
    require(leads || p.eat("instead"))?;
    p.eat("of putting it anywhere else");
    *duration = lasts;
    // With no duration stated, one about a particular object lasts as long as that object.
    if duration.is_none()
        && !p.scope.is_static
        && matches!(what, Group::Remembered(_) | Group::Target(_) | Group::This)
        && to.is_none()
    {
        *duration = Some(Duration::Forever);
    }
    Some(Replacement::Moves { what, from, to, instead, discarded: false, optional, then })
}

/// As this object enters: "enters tapped", "enters with two +1/+1 counters on it", "enter as a copy of ...".
pub fn entering(p: &mut Parser, subject: &Phrase) -> Option<Effect> {
    if p.scope.entering && subject.group == Group::This {
        return first!(p, enters, becomes);
    }
    // What is set up for a spell holds for the permanent that it becomes.
    require(subject.is_one() && subject.mention.sort == Sort::SPELL && p.at("enters"))?;
    let spell = p.keep(subject.group.clone())?;
    let set_up =
        |effect| Effect::Apply(vec![Continuous::Replace(Replacement::Enters(spell, effect))], Duration::Forever);
    Some(match enters(p)? {
        // CR 608.2h: the number is worked out now.
        Effect::EnterWithCounters(kind, amount) if !matches!(amount, Amount::Is(_) | Amount::X) => {
            Effect::WithX(amount, Box::new(set_up(Effect::EnterWithCounters(kind, Amount::X))))
        }
        effect => set_up(effect),
    })
}

/// "As this enters, it becomes your choice of a 3/3 creature or a 2/2 creature with flying" (CR 707.2)
fn becomes(p: &mut Parser) -> Option<Effect> {
    p.expect("becomes your choice of")?;
    let this = p.this();
    let options = p.list("or", |p| change::being(p, &this))?;
    p.facts.extend([Fact::Gives(Link::Power), Fact::Gives(Link::Toughness)]);
    Some(Effect::OneOf {
        who: Group::You,
        options: options.into_iter().map(|changes| Effect::EnterChanged(changes, None)).collect(),
    })
}

fn enters(p: &mut Parser) -> Option<Effect> {
    if p.eat("escapes") {
        let counters = p.after("with", movement::with_counters)?.into_iter();
        return Some(only_if(
            was_paid("escape"),
            sequence(counters.map(|(kind, amount)| Effect::EnterWithCounters(kind, amount))),
        ));
    }
    p.expect("enter|enters")?;
    if p.eat("under the control of an opponent of your choice") {
        return Some(sequence([
            Effect::Name { who: Group::You, naming: NamedChoice::Player(Group::Opponents) },
            Effect::EnterUnder(Group::ChosenPlayer),
        ]));
    }
    let states = [
        ("tapped", Effect::EnterTapped),
        ("untapped", Effect::EnterUntapped),
        ("prepared", Effect::Prepare(event_object(), true)),
    ];
    let mut effects: Vec<Effect> = p.table(&states).into_iter().collect();
    if let Some(kinds) = p.after("with your choice of", |p| super::counters::kinds(p).filter(|_| p.eat("on it"))) {
        effects.push(Effect::OneOf {
            who: Group::You,
            options: kinds.into_iter().map(|kind| Effect::EnterWithCounters(kind, Amount::ONE)).collect(),
        });
    }
    if let Some(counters) = p.after("and? with", movement::with_counters) {
        effects.extend(counters.into_iter().map(|(kind, amount)| Effect::EnterWithCounters(kind, amount)));
    } else if let Some(original) = p.after("as a copy of", |p| phrases(p, Sort::MOVABLE, "or")) {
        let of = original.selection()?;
        let except = p.after(",? except", change::exceptions).unwrap_or_default();
        effects.push(Effect::EnterAsCopy { of, except });
        let counters = p.after(", except? and? it enters with", movement::with_counters).into_iter().flatten();
        effects.extend(counters.map(|(kind, amount)| Effect::EnterWithCounters(kind, amount)));
    }
    if let Some(changes) = p.after("and? as", |p| change::being(p, &Mention::one(Group::Candidate, Sort::PERMANENT))) {
        effects.push(Effect::EnterChanged(changes, Some(Duration::Forever)));
    }
    require(!effects.is_empty()).map(|()| sequence(effects))
}

/// "As this enters, choose a color.", "This land enters tapped unless ...", "If it was kicked, it enters with ..."
pub fn own_entry(p: &mut Parser) -> Option<Vec<Continuous>> {
    require(p.ahead("enter|enters|escapes") || p.ahead("is turned face up"))?;
    let is_as = p.after("as", this).is_some();
    let when = [
        ("enters or is turned face up ,", (true, true)),
        ("enters ,", (true, false)),
        ("is turned face up ,", (false, true)),
    ];
    let (on_entering, on_turning) = if is_as { p.table(&when)? } else { (true, false) };
    p.mentions.push(p.this());
    let x = if (p.source.costs_x() || p.source.says("Kicker {X}")) && !p.scope.granted { X::Bound } else { X::Unbound };
    let effect = p.scoped(
        |scope| (scope.entering, scope.x) = (true, x),
        |p| untargeted(p, |p| sentence::sentences(p, |_| true)),
    )?;
    let changes_entry = |part: &Effect| {
        matches!(
            part,
            Effect::EnterTapped
                | Effect::EnterWithCounters(..)
                | Effect::EnterAsCopy { .. }
                | Effect::Prepare(..)
                | Effect::EnterUnder(_)
        )
    };
    let is_frame = |part: &Effect| {
        matches!(
            part,
            Effect::Sequence(_)
                | Effect::If { .. }
                | Effect::May { .. }
                | Effect::WithX(..)
                | Effect::Name { .. }
                | Effect::OneOf { .. }
        )
    };
    let is_offer = matches!(&effect, Effect::IfDone { attempt, .. } if attempt.any(&changes_entry));
    require(
        is_as || is_offer || effect.any(&changes_entry) && !effect.any(&|part| !changes_entry(part) && !is_frame(part)),
    )?;
    // It is not a permanent yet, so nothing can be done to it.
    let needs_permanent = |part: &Effect| {
        matches!(
            part,
            Effect::Apply(..)
                | Effect::PutCounters { on: Selection::All(Group::This), .. }
                | Effect::Attach { .. }
                | Effect::Sacrifice { what: Selection::All(Group::This), .. }
        )
    };
    require(!on_entering || !effect.any(&needs_permanent))?;
    let entering = on_entering.then(|| Replacement::Enters(Group::This, effect.clone()));
    Some(
        entering
            .into_iter()
            .chain(on_turning.then(|| Replacement::TurnsFaceUp(Group::This, effect)))
            .map(Continuous::Replace)
            .collect(),
    )
}

/// "Creatures your opponents control enter tapped", "Each other Elf you control enters with an additional ..."
pub fn others_entry(p: &mut Parser) -> Option<Continuous> {
    require(p.ahead("enter|enters"))?;
    let subject =
        predicate::subject(p).filter(|subject| subject.is_whole() && subject.mention.sort == Sort::PERMANENT)?;
    let effect = p.about(subject.mention.member(Group::Event(Role::Object)), |p| {
        enters(p).filter(|_| super::instruction::where_x(p).is_some())
    })?;
    // CR 614.12: it does not apply to its own source as that enters.
    let others = other_than(Group::This);
    let is_others = filters_of(&subject.group).contains(&others);
    Some(Continuous::Replace(Replacement::Enters(
        narrowed(subject.group, if is_others { vec![] } else { vec![others] }),
        effect,
    )))
}
