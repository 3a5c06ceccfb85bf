//! What players do. Those verbs that move cards are in [`super::movement`], keyword actions in [`super::action`].

use super::phrase::{acted_on, affected};
use super::prelude::*;
use super::{action, amount as amounts, keyword, mana, movement, permission, predicate, term, token};

/// The next word as a verb in its plain form, if it agrees with the subject.
fn stem(p: &mut Parser) -> Option<String> {
    let inflected = p.scope.inflected;
    p.word(|word| match word.lower.as_str() {
        plain if !inflected => Some(plain.to_owned()),
        "scries" => Some("scry".to_owned()),
        "copies" => Some("copy".to_owned()),
        other if other.ends_with("ches") || other.ends_with("sses") => other.strip_suffix("es").map(str::to_owned),
        other => other.strip_suffix('s').map(str::to_owned),
    })
}

pub fn verb(p: &mut Parser, who: &Group) -> Option<Effect> {
    p.eat("also");
    let stem = stem(p)?;
    let subject = || who.clone();
    match stem.as_str() {
        "draw" if p.at("up to") => {
            let most = p.after("up to", number).filter(|_| p.eat("cards"))?;
            let how_many = Effect::Name { who: subject(), naming: NamedChoice::Number(Amount::Is(0), most) };
            Some(sequence([how_many, Effect::Draw { who: subject(), amount: Amount::Chosen }]))
        }
        "draw" => Some(Effect::Draw { who: subject(), amount: cards(p)? }),
        "scry" => Some(Effect::Scry { who: subject(), amount: number(p)? }),
        "surveil" => Some(Effect::Surveil { who: subject(), amount: number(p)? }),
        "gain" => gain(p, who),
        "lose" if p.eat("all counters") => Some(Effect::RemoveAnyCounters { amount: None, from: subject() }),
        "lose" if p.eat("the game") => Some(Effect::Lose(subject())),
        "lose" => Some(Effect::LoseLife { who: subject(), amount: first!(p, |p| quantity(p, "life"), amounts::half)? }),
        "win" => p.expect("the game").map(|()| Effect::Win(subject())),
        "become" => p.expect("the monarch").map(|()| Effect::BecomeMonarch(subject())),
        "take" if p.eat("the initiative") => super::dungeon::take_initiative(p, who),
        "take" if p.eat("two extra turns after this one") => Some(repeat(Amount::Is(2), Effect::ExtraTurn(subject()))),
        "copy" => copy(p, who),
        "take" => p.expect("an extra turn after this one").map(|()| Effect::ExtraTurn(subject())),
        "get" => get(p, who),
        "add" => mana::add(p, who),
        "create" => token::create(p, who),
        "choose" => super::choosing::choose(p, who),
        // The player may always decline, so an order to cast is not read.
        "cast" if p.scope.optional || p.at("any number of") => permission::cast_now(p, who, false),
        "put" => first!(
            p,
            |p| Some(sequence(p.list("and", |p| put_counters(p, who))?)),
            super::counters::inherit,
            super::counters::either_kind,
            |p| { movement::put_somewhere(p, who) }
        ),
        "remove" => remove(p, who),
        "tap" | "untap" => tap(p, who, stem == "tap"),
        _ => first!(
            p,
            |p| movement::verb(p, &stem, who),
            |p| own_verb(p, &stem).filter(|_| *who == Group::You),
            |p| super::shaping::verb(p, &stem, who),
            |p| action::verb(p, &stem, who)
        ),
    }
}

/// The verbs that only the controller of the spell or ability carries out.
fn own_verb(p: &mut Parser, stem: &str) -> Option<Effect> {
    match stem {
        "destroy" => destroy(p),
        "counter" => counter(p),
        "distribute" => distribute(p),
        "double" => first!(p, double, super::shaping::double),
        "planeswalk" | "roll" | "abandon" => super::variant::verb(p, stem),
        "regenerate" => Some(Effect::Regenerate(whole(p, Sort::PERMANENT)?)),

        "attach" => {
            let start = p.mark();
            let what = p.aside(|p| phrase(p, Sort::PERMANENT))?;
            let targets = if p.at("to it") { p.mentions.split_off(start.mentions) } else { Vec::new() };
            let attachment = what.mention.clone();
            let what = match what.selection()? {
                Selection::All(group) => group,
                Selection::Some(choice) => {
                    let (variable, chosen) = p.used_variable()?;
                    p.beforehand(remember(variable, Effect::Choose { who: Group::You, choice: *choice }))
                        .map(|()| chosen)?
                }
            };
            // In "attach this Equipment to it", "it" is what came before.
            let to = p.after("to", |p| phrase(p, Sort::DAMAGEABLE)).filter(|to| !to.is_many() && to.group != what)?;
            p.mentions.splice(start.mentions..start.mentions, targets);
            if matches!(what, Group::Remembered(_)) && p.comes("unattach it") {
                p.mentions.push(attachment.by(what.clone()));
            }
            Some(Effect::Attach { what, to: acted_on(p, to)? })
        }
        "switch" => {
            let creature = super::reference::object_possessive(p).filter(|_| p.eat("power and toughness"))?;
            predicate::apply(p, vec![Continuous::Modify(creature, vec![Change::SwitchPowerAndToughness])])
        }

        _ => None,
    }
}

/// An object that is acted on whole, with nothing to choose.
pub fn whole(p: &mut Parser, want: Sort) -> Option<Group> {
    let object = objects(p, want)?;
    if let Selection::All(group) = acted_on(p, object)? { Some(group) } else { None }
}

/// "two cards", "an additional card"
pub fn cards(p: &mut Parser) -> Option<Amount> {
    // The card of the draw step has been drawn by the time that an ability says this.
    first!(p, |p| quantity(p, "card|cards"), |p| quantity(p, "additional card|cards"), |p| p
        .expect("another card")
        .map(|()| Amount::ONE))
}

/// "3 life", "control of target creature until end of turn"
fn gain(p: &mut Parser, who: &Group) -> Option<Effect> {
    if !p.eat("control of") {
        return Some(Effect::GainLife { who: who.clone(), amount: quantity(p, "life")? });
    }
    let group = whole(p, Sort::PERMANENT)?;
    predicate::apply(p, vec![Continuous::Modify(group, vec![Change::Controller(who.clone())])])
}

/// "{E}{E}", "a poison counter", "an emblem with ..."
fn get(p: &mut Parser, who: &Group) -> Option<Effect> {
    if let Some(abilities) = p.after("an emblem with", keyword::granted) {
        return Some(Effect::Emblem { who: who.clone(), name: None, abilities });
    }
    let (kind, amount) = first!(p, |p| Some((CounterKind::Energy, mana::energy(p)?)), |p| {
        if let Some(kind) = p.after("a number of", term::counter) {
            return Some((kind, p.after("equal to", amount)?));
        }
        let (count, kind) = (amounts::article_or_number(p)?, term::counter(p)?);
        Some((kind, amounts::for_each(p, count)))
    })?;
    Some(Effect::PutCounters { kind, amount, on: who.clone().into() })
}

/// An object for a verb that has no subject in the model. Any player but you chooses it beforehand.
fn yours_to_choose(p: &mut Parser, who: &Group, object: Phrase) -> Option<Selection> {
    match acted_on(p, object)? {
        Selection::Some(choice) if *who != Group::You => {
            require(!matches!(who, Group::Opponents | Group::Players(_)))?;
            let (variable, chosen) = p.used_variable()?;
            p.beforehand(remember(variable, Effect::Choose { who: who.clone(), choice: *choice }))
                .map(|()| chosen.into())
        }
        selection => Some(selection),
    }
}

/// "tap target creature", "tap or untap target permanent"
fn tap(p: &mut Parser, who: &Group, taps: bool) -> Option<Effect> {
    let either = taps && p.eat("or untap");
    let object = objects(p, Sort::PERMANENT)?;
    let what = yours_to_choose(p, who, object)?;
    if either {
        require(matches!(what, Selection::All(Group::Target(_) | Group::This | Group::Attached)))?;
        return Some(Effect::OneOf { who: who.clone(), options: vec![Effect::Tap(what.clone()), Effect::Untap(what)] });
    }
    Some(if taps { Effect::Tap(what) } else { Effect::Untap(what) })
}

/// "two +1/+1 counters on target creature", "a +1/+1 counter and a flying counter on it"
fn put_counters(p: &mut Parser, who: &Group) -> Option<Effect> {
    let equal = p.eat("a number of");
    let mut counters = p.list("and", |p| {
        let count = if equal || p.eat("another") { Amount::ONE } else { amounts::article_or_number(p)? };
        p.eat("additional");
        Some((count, term::counter(p)?))
    })?;
    let early = if equal { p.after("equal to", amount) } else { None };
    let object = p.after("on", |p| objects(p, Sort::MOVABLE))?;
    let factor = predicate::about_each(p, &object, |p| match early {
        Some(amount) => Some(amount),
        None if equal => p.after("equal to", amount),
        None => Some(amounts::for_each(p, Amount::ONE)),
    })?;
    predicate::about_each(p, &object, super::instruction::where_x)?;
    counters.iter_mut().for_each(|(count, _)| *count = times(count.clone(), factor.clone()));
    let on = yours_to_choose(p, who, object)?;
    require(counters.len() == 1 || matches!(on, Selection::All(_)))?;
    Some(sequence(counters.into_iter().map(|(amount, kind)| Effect::PutCounters { kind, amount, on: on.clone() })))
}

/// "three +1/+1 counters among one, two, or three target creatures"
fn distribute(p: &mut Parser) -> Option<Effect> {
    let (total, kind) = (number(p)?, term::counter(p)?);
    let on = p.after("among", |p| divided_among(p, total, Sort::PERMANENT))?;
    Some(Effect::PutCounters { kind, amount: Amount::Share, on: on.into() })
}

/// Targets that share an amount (CR 601.2d).
pub fn divided_among(p: &mut Parser, total: Amount, want: Sort) -> Option<Group> {
    let before = p.targets.len();
    let group = known(p, want).filter(|_| p.targets.len() == before + 1)?;
    p.facts.push(Fact::XInPlace);
    p.targets.last_mut()?.divided = Some(total);
    Some(group)
}

/// "a +1/+1 counter from it", "all charge counters from this artifact", "it from combat"
fn remove(p: &mut Parser, who: &Group) -> Option<Effect> {
    if let Some(group) = p.attempt(|p| whole(p, Sort::PERMANENT).filter(|_| p.eat("from combat"))) {
        return Some(Effect::RemoveFromCombat(group));
    }
    if let Some(most) = p.after("up to", number).filter(|_| *who == Group::You) {
        let from = p.after("counters from", |p| known(p, Sort::DAMAGEABLE))?;
        let how_many = Effect::Name { who: Group::You, naming: NamedChoice::Number(Amount::Is(0), most) };
        p.beforehand(how_many)?;
        return Some(Effect::RemoveAnyCounters { amount: Some(Amount::Chosen), from });
    }
    let count = if p.eat("all") { None } else { Some(amounts::article_or_number(p)?) };
    let kind = term::any_counter(p)?;
    let object = p.after("from", |p| phrase(p, Sort::MOVABLE))?;
    let Some(kind) = kind else {
        return Some(Effect::RemoveAnyCounters {
            amount: count,
            from: object.listed().filter(|_| *who == Group::You)?,
        });
    };
    let holder = if object.is_one() { object.group.clone() } else { Group::Recipient };
    let amount = count.unwrap_or_else(|| Amount::of(Value::Counters(Some(kind)), holder));
    Some(Effect::RemoveCounters { kind, amount, from: yours_to_choose(p, who, object)? })
}

/// "target creature. It can't be regenerated"
fn destroy(p: &mut Parser) -> Option<Effect> {
    let all = |p: &mut Parser| require(p.at("all")).and_then(|()| listed(p, Sort::PERMANENT));
    let options: Vec<Selection> = match p.attempt(|p| p.list("or", all).filter(|options| options.len() > 1)) {
        Some(options) => options.into_iter().map(Selection::All).collect(),
        None => {
            let mut object = objects(p, Sort::PERMANENT)?;
            object.mention.sort = Sort::MOVABLE;
            vec![affected(p, object)?]
        }
    };
    let forbids = p.eat(". it|they can't be regenerated")
        || p.eat(". a? creature|creatures|artifacts destroyed this way can't be regenerated")
        || p.eat("and it can't be regenerated")
        || p.eat(". that|those creature|creatures can't be regenerated");
    let options = options.into_iter().map(|what| Effect::Destroy { what, can_regenerate: !forbids }).collect();
    Some(one_or(options, |options| Effect::OneOf { who: Group::You, options }))
}

/// "target spell. If that spell is countered this way, exile it instead of putting it into its owner's graveyard"
fn counter(p: &mut Parser) -> Option<Effect> {
    let what = whole(p, Sort::STACK)?;
    let elsewhere = p.after(". if that|the spell is countered this way ,", |p| {
        let to = if p.eat("exile it") {
            Destination::Exile
        } else {
            p.after("put it", |p| movement::destination(p, &Group::You))?
        };
        p.expect("instead of putting? it? into its|that owner|player 's graveyard").map(|()| to)
    });
    if elsewhere == Some(Destination::Exile) {
        p.facts.push(Fact::Gives(Link::Exiled));
        // What is then cast is the exiled card, not the spell.
        p.facts.extend(p.ahead("cast it").then(|| Fact::Produces(Mention::one(p.result(), Sort::CARD))));
    }
    Some(Effect::Counter { what, to: elsewhere.unwrap_or(Destination::Graveyard) })
}

/// "target instant spell. You may choose new targets for the copy", "that card"
fn copy(p: &mut Parser, who: &Group) -> Option<Effect> {
    let object =
        phrase(p, Sort::STACK.or(Sort::CARD)).filter(|object| object.how == How::Known || object.is_whole())?;
    let count = p.attempt(amounts::repetitions).unwrap_or_else(|| amounts::for_each(p, Amount::ONE));
    if !object.mention.sort.meets(Sort::STACK) {
        p.facts.push(Fact::Produces(Mention {
            plural: object.is_many() || count != Amount::ONE,
            ..object.mention.by(p.result())
        }));
        let copy = Effect::CopyCard(object.listed().filter(|_| *who == Group::You)?);
        p.facts.push(Fact::Did {
            verb: "copied",
            result: Mention { plural: count != Amount::ONE, ..Mention::one(p.result(), Sort::CARD) },
            variable: Variable(p.scope.variable),
            open: false,
        });
        return Some(repeat(count, copy));
    }
    let mut except = p.after(",? except", super::change::exceptions).unwrap_or_default();
    except.extend((*who != Group::You).then(|| Change::Controller(who.clone())));
    let new_targets = p.eat(".|and you|they? may choose new targets for the|that copy|copies")
        || p.eat(".|and you? may choose a new target for that|the copy")
        || p.eat(", and you may choose new targets for the copy")
        || *who != Group::You && p.eat(". the|that player may choose new targets for the copy");
    let target = p.after(". the copy targets", |p| known(p, Sort::DAMAGEABLE));
    require(!matches!(who, Group::Opponents | Group::Players(_)))?;
    p.facts.push(Fact::Produces(Mention::lost(Sort::OBJECT)));
    let what = object.listed()?;
    // CR 707.10d
    if let Amount::Count(each) = &count
        && p.eat("that? the|that spell|ability could target . each copy targets a different one of those creatures|permanents and? players?") {
        let targetable = narrowed((**each).clone(), vec![Filter::TargetableBy(what.clone())]);
        return Some(for_each_of(
            targetable,
            Effect::CopySpell { what, new_targets, target: Some(Group::Member), except },
        ));
    }
    Some(repeat(count, Effect::CopySpell { what, new_targets, target, except }))
}

/// "the power of target creature until end of turn", "the number of +1/+1 counters on it" (CR 701.10)
fn double(p: &mut Parser) -> Option<Effect> {
    let own = |measure| Amount::of(measure, Group::Recipient);
    if let Some(kind) = p.after("the number of", term::counter) {
        let on = p.after("on", |p| whole(p, Sort::PERMANENT))?.into();
        return Some(Effect::PutCounters { kind, amount: own(Value::Counters(Some(kind))), on });
    }
    let stats = |p: &mut Parser| p.table(&[("power and toughness", own(Value::Toughness)), ("power", Amount::Is(0))]);
    let (toughness, group) = match p.after("the", stats) {
        Some(toughness) => (toughness, p.after("of", |p| whole(p, Sort::PERMANENT))?),
        None => super::reference::object_possessive(p).and_then(|group| Some((stats(p)?, group)))?,
    };
    predicate::apply(p, vec![Continuous::Modify(group, vec![Change::Boost(own(Value::Power), toughness)])])
}
