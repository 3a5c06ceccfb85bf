//! Replacement and prevention effects (CR 614, 615).

use super::event::damage_kind;
use super::prelude::*;
use super::{change, clause, movement, predicate, quality, sentence, term, time};

/// A replacement effect, with the duration stated inside it.
pub fn replacements(p: &mut Parser) -> Option<predicate::Timed> {
    let mut duration = None;
    let effects = first!(p, |p| prevent(p, &mut duration), |p| {
        p.expect("if")?;
        let effect = p.aside(|p| first!(p, |p| damage(p, &mut duration), |p| moves(p, &mut duration), more, draw))?;
        Some(vec![effect])
    })?;
    Some((effects.into_iter().map(Continuous::Replace).collect(), duration))
}

/// One made by a resolution: "prevent all combat damage that would be dealt this turn".
pub fn lasting(p: &mut Parser) -> Option<Effect> {
    let timed = replacements(p)?;
    predicate::applied(p, vec![timed])
}

fn anyone() -> Group {
    Group::Union(vec![everyone(), Group::Permanents(Vec::new())])
}

fn party(p: &mut Parser, want: Sort) -> Option<Group> {
    let party = objects(p, want)?;
    if party.how == How::Each { party.listed() } else { party.matched() }
}

fn shield(source: Group, to: Group, combat: Option<bool>, change: DamageChange) -> Replacement {
    Replacement::Damage { source, to, combat, change, then: Effect::NOTHING, once: false }
}

/// "prevent all combat damage that would be dealt to and dealt by it this turn", "prevent the next 3 damage ..."
fn prevent(p: &mut Parser, duration: &mut Option<Duration>) -> Option<Vec<Replacement>> {
    p.expect("prevent")?;
    let change =
        if p.eat("all") { DamageChange::PreventAll } else { DamageChange::PreventNext(p.after("the next", number)?) };
    let is_next = change != DamageChange::PreventAll;
    let combat = damage_kind(p)?;
    let (mut source, mut to, mut lasts) = (None, None, None);
    if !p.eat("that would be dealt") {
        p.eat("that");
        source = Some(party(p, Sort::OBJECT).filter(|_| p.eat("would deal"))?);
    }
    if let Some(both) = p.after("to and dealt by", |p| known(p, Sort::PERMANENT)).filter(|_| !is_next) {
        *duration = p.attempt(time::duration);
        return Some(vec![
            shield(anything(), both.clone(), combat, change.clone()),
            shield(both, anyone(), combat, change),
        ]);
    }
    for _ in 0..3 {
        lasts = lasts.or_else(|| p.attempt(time::duration));
        to = to.or_else(|| p.after("to", |p| party(p, Sort::DAMAGEABLE)));
        source = source.or_else(|| p.after("by", |p| party(p, Sort::OBJECT)));
    }
    // One shield that wears down is for one recipient.
    require(
        !is_next
            || !p.scope.is_static && matches!(to, Some(Group::Target(_) | Group::This | Group::You | Group::Attached)),
    )?;
    *duration = lasts;
    Some(vec![shield(source.unwrap_or_else(anything), to.unwrap_or_else(anyone), combat, change)])
}

/// After "if": "a source would deal damage to you, prevent 1 of that damage".
fn damage(p: &mut Parser, duration: &mut Option<Duration>) -> Option<Replacement> {
    let recipient = |p: &mut Parser| party(p, Sort::DAMAGEABLE);
    let (source, combat, to) = first!(
        p,
        |p| Some((anything(), damage_kind(p)?, p.after("would be dealt to", recipient)?)),
        |p| recipient(p).and_then(|to| Some((anything(), p.after("would be dealt", damage_kind)?, to))),
        |p| Some((
            party(p, Sort::OBJECT)?,
            p.after("would deal", damage_kind)?,
            p.after("to", recipient).unwrap_or_else(anyone)
        )),
    )?;
    let lasts = p.attempt(time::duration);
    p.expect(",")?;
    p.facts.push(Fact::EventAmount);
    let mut then = Effect::NOTHING;
    let change = if p.eat("prevent that damage") {
        if p.eat("and|.") && !p.at_end() {
            // Only this object can be spoken of: the other parties have no mentions.
            require(to == Group::This && source == anything() && p.scope.is_static)?;
            then = untargeted(p, clause::statement)?;
        }
        DamageChange::PreventAll
    } else if let Some(part) = p.after("prevent", number) {
        p.expect("of that damage").map(|()| DamageChange::Prevent(part))?
    } else {
        require(p.eat("it") || p.eat("that source|creature"))?;
        let factor = p.table(&[("deals double|twice that much? damage", 2), ("deals triple that damage", 3)]);
        let amount = match factor {
            Some(factor) => times(Amount::Is(factor), Amount::Event),
            None => Amount::Sum(vec![Amount::Event, p.after("deals that much damage plus", number)?]),
        };
        p.after("to that player|permanent|creature", |p| Some(p.eat("or player|permanent")));
        p.expect("instead").map(|()| DamageChange::Becomes(amount))?
    };
    *duration = lasts;
    Some(Replacement::Damage { source, to, combat, change, then, once: false })
}

/// Instructions that are part of a replacement effect, and so have no targets.
fn untargeted(p: &mut Parser, rule: impl FnOnce(&mut Parser) -> Option<Effect>) -> Option<Effect> {
    sentence::framed(p, rule).filter(|clause| clause.targets.is_empty()).map(|clause| clause.effect)
}

/// After "if": "that creature would die this turn, exile it instead".
fn moves(p: &mut Parser, duration: &mut Option<Duration>) -> Option<Replacement> {
    let subject = phrases(p, Sort::OBJECT, "or")?;
    let is_permanent = matches!(subject.group, Group::Permanents(_));
    let mut what = subject.matched()?;
    p.expect("would")?;
    let field = Some(Zone::Battlefield);
    let (from, to) = match p.table(&[("die", (field, Some(Zone::Graveyard))), ("leave the battlefield", (field, None))])
    {
        Some(zones) => zones,
        None => {
            let place = p.after("be put into", quality::place).filter(|place| place.zones == [Zone::Graveyard])?;
            what = narrowed(what, place.owner.map(Quality::OwnedBy).into_iter().collect());
            let from = p.table(&[("from anywhere", None), ("from the battlefield", field)]);
            (from.or(is_permanent.then_some(field))?, Some(Zone::Graveyard))
        }
    };
    let lasts = p.attempt(time::duration);
    p.expect(",")?;
    let leads = p.eat("instead");
    let itself = |p: &mut Parser| {
        require(p.eat("it") || p.eat("that card|creature") || what == Group::This && this(p).is_some())
    };
    let instead = if p.after("exile", itself).is_some() {
        p.facts.push(Fact::Gives(Link::Exiled));
        Destination::Exile
    } else if p.after("put|return", itself).is_some() {
        movement::destination(p, &Group::You).filter(|to| !matches!(to, Destination::Battlefield(_)))?
    } else {
        p.after("reveal", |p| itself(p).filter(|()| p.eat("and")));
        p.expect("shuffle it into its owner 's library").map(|()| Destination::Library(LibraryPlace::Shuffled))?
    };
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
    Some(Replacement::Moves { what, from, to, instead, discarded: false, optional: false, then: None })
}

/// "twice that many", "that many plus one": in terms of the event's amount.
fn scaled(p: &mut Parser) -> Option<Amount> {
    let factor = p.table(&[("twice", 2), ("three times", 3)]).unwrap_or(1);
    p.expect("that many|much")?;
    let amount = times(Amount::Is(factor), Amount::Event);
    let extra = p.after("life? plus", count_word).map(Amount::Is);
    Some(one_or([amount].into_iter().chain(extra).collect(), Amount::Sum)).filter(|amount| *amount != Amount::Event)
}

/// After "if": more life, counters or tokens.
fn more(p: &mut Parser) -> Option<Replacement> {
    if p.eat("you would gain life , you gain") {
        let amount = scaled(p)?;
        return p.expect("life? instead").map(|()| Replacement::GainLife(Group::You, amount));
    }
    if p.eat("one or more tokens would be created under your control ,")
        || p.eat("an effect would create one or more tokens under your control , it creates")
    {
        let amount = scaled(p)?;
        return p.expect("of those tokens are? created? instead").map(|()| Replacement::Tokens {
            who: Group::You,
            what: Vec::new(),
            amount,
            also: None,
        });
    }
    let kind = p.after("one or more", term::any_counter)?;
    let on = p.after("would be put on", |p| party(p, Sort::PERMANENT))?;
    let amount = p.after(",", scaled)?;
    require(
        p.eat("of each of those kinds of counters") && kind.is_none() || p.attempt(term::any_counter) == Some(kind),
    )?;
    p.expect("are put on it|that creature|permanent? instead").map(|()| Replacement::Counters {
        on,
        kind,
        amount,
        by: None,
        by_effect: false,
    })
}

/// After "if": "you would draw a card, draw two cards instead".
fn draw(p: &mut Parser) -> Option<Replacement> {
    require(p.scope.is_static && p.eat("you would draw a card ,"))?;
    let leads = p.eat("instead");
    let effect = untargeted(p, clause::statement)?;
    require(leads || p.eat("instead")).map(|()| Replacement::Instead {
        event: Would::Draw(Group::You),
        optional: false,
        effect,
    })
}

/// As this object enters: "enters tapped", "enters with two +1/+1 counters on it", "enter as a copy of ...".
pub fn entering(p: &mut Parser, subject: &Phrase) -> Option<Effect> {
    require(p.scope.entering && subject.group == Group::This)?;
    enters(p)
}

fn enters(p: &mut Parser) -> Option<Effect> {
    p.expect("enter|enters")?;
    let mut effects = Vec::new();
    effects.extend(p.eat("tapped").then_some(Effect::EnterTapped));
    if let Some(counters) = p.after("and? with", movement::with_counters) {
        effects.extend(counters.into_iter().map(|(kind, amount)| Effect::EnterWithCounters(kind, amount)));
    } else if let Some(original) = p.after("as a copy of", |p| phrases(p, Sort::MOVABLE, "or")) {
        let of = original.selection().filter(|of| matches!(of, Selection::Some(_)))?;
        effects.push(Effect::EnterAsCopy { of, except: p.after(",? except", change::exceptions).unwrap_or_default() });
    }
    require(!effects.is_empty()).map(|()| sequence(effects))
}

/// "As this enters, choose a color.", "This land enters tapped unless ...", "If it was kicked, it enters with ..."
pub fn own_entry(p: &mut Parser) -> Option<Continuous> {
    require(p.ahead("enter|enters"))?;
    let is_as = p.after("as", this).is_some();
    require(!is_as || p.eat("enters ,"))?;
    p.mentions.push(p.this());
    let x = if p.source.costs_x() && !p.scope.granted { X::Bound } else { X::Unbound };
    let effect = p.scoped(
        |scope| (scope.entering, scope.x) = (true, x),
        |p| untargeted(p, |p| sentence::sentences(p, |_| true)),
    )?;
    let changes_entry = |part: &Effect| {
        matches!(part, Effect::EnterTapped | Effect::EnterWithCounters(..) | Effect::EnterAsCopy { .. })
    };
    let is_frame = |part: &Effect| {
        matches!(
            part,
            Effect::Sequence(_) | Effect::If { .. } | Effect::May { .. } | Effect::WithX(..) | Effect::Name { .. }
        )
    };
    require(is_as || effect.any(&changes_entry) && !effect.any(&|part| !changes_entry(part) && !is_frame(part)))?;
    // It is not a permanent yet, so nothing can be done to it.
    let needs_permanent = |part: &Effect| {
        matches!(
            part,
            Effect::Apply(..)
                | Effect::PutCounters { .. }
                | Effect::Attach { .. }
                | Effect::Sacrifice { what: Selection::All(Group::This), .. }
        )
    };
    require(!effect.any(&needs_permanent)).map(|()| Continuous::Replace(Replacement::Enters(Group::This, effect)))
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
    let is_others = qualities_of(&subject.group).contains(&others);
    Some(Continuous::Replace(Replacement::Enters(
        narrowed(subject.group, if is_others { vec![] } else { vec![others] }),
        effect,
    )))
}
