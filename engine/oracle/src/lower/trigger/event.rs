//! Events: what follows "when" and "whenever".

pub use super::happening::Happening;
use super::happening::mention_parties;
use crate::lower::prelude::*;
use crate::lower::{filter, keyword_action, noun, object_event, time, variant};
use crate::syntax::event::{self as tree, EventClause, EventKind, FirstTime, Occasion, PlayerVerb, TransitiveVerb};
use crate::syntax::phrase::NounPhrase;

pub fn only_when(event: Trigger, condition: Condition) -> Trigger {
    Trigger::Where(Box::new(event), Box::new(condition))
}

/// The group of a party: any one member of it will do.
pub fn party(phrase: &Phrase) -> Option<Group> {
    let how = if matches!(phrase.how, How::AtLeast(_)) { How::Bare } else { phrase.how.clone() };
    Phrase { how, ..phrase.clone() }.matched()
}

pub fn object_of(cx: &mut Context, object: &NounPhrase) -> Option<(Phrase, Group)> {
    let object = cx.aside(|cx| phrase(cx, object))?;
    let group = party(&object)?;
    Some((object, group))
}

/// A party that later words can't refer to.
pub fn matched_aside(cx: &mut Context, party: &NounPhrase) -> Option<Group> {
    cx.aside(|cx| matched(cx, party))
}

pub fn trigger(cx: &mut Context, trigger: &tree::Trigger) -> Option<Trigger> {
    let start = cx.mark();
    let mut objects = Vec::new();
    let mut events = cx.each(&trigger.occasions, |cx, it| {
        let first = cx.mentions.len();
        let event = cx.read(it, occasion)?;
        objects.push(cx.mentions.iter().skip(first).find(|it| it.group == event_object() && !it.plural).cloned());
        Some(event)
    })?;
    if events.len() == 1 {
        return events.pop();
    }
    // The two events have different parties, so only this object can be referred to.
    let mentioned = cx.mentions.split_off(start.mentions);
    cx.mentions.extend(mentioned.into_iter().filter(|mention| mention.group == Group::This));
    // "Whenever this creature dies or another artifact ...": "it" is whichever one moved.
    let moved = |event: &Trigger| if let Trigger::Moves { what, .. } = event { Some(what.clone()) } else { None };
    if events.iter().map(moved).collect::<Option<Vec<_>>>().is_some_and(|all| all.iter().any(|it| *it != Group::This)) {
        cx.mentions.push(Mention::one(event_object(), Sort::MOVABLE));
    } else if let [Some(first), Some(second)] = &objects[..]
        && first.nouns == second.nouns
        && !first.nouns.is_empty()
        && first.sort == second.sort
    {
        // Both events are of "an artifact", which is then "that artifact".
        cx.mentions.push(first.clone());
    }
    cx.mentions.push(Mention::lost(Sort::PLAYER));
    let facts = cx.facts.split_off(start.facts);
    cx.facts.extend(facts.into_iter().filter(|fact| !matches!(fact, Fact::EventAmount)));
    Some(Trigger::Any(events))
}

fn occasion(cx: &mut Context, tree: &Occasion) -> Option<Trigger> {
    match tree {
        Occasion::At(moment) => time::moment(cx, moment),
        Occasion::When(happens) | Occasion::Or(happens) => event(cx, happens),
        Occasion::During(inner, period) => Some(only_when(occasion(cx, inner)?, time::period(cx, period)?)),
        Occasion::State(holds) => condition(cx, holds).map(Trigger::State),
    }
}

pub fn event(cx: &mut Context, event: &tree::Event) -> Option<Trigger> {
    cx.read(event, |cx, event| match event {
        EventKind::Impersonal(event) => keyword_action::impersonal(cx, event),
        EventKind::Variant(event) => variant::event(cx, event),
        EventKind::Indirect(event) => super::indirect::event(cx, event),
        EventKind::Clause(said, first_time) => {
            let (subject, events) = cx.read(said, clause)?;
            mention_parties(cx, &subject, &events);
            match first_time {
                Some(first_time) => for_first_time(&subject, events, *first_time),
                None => any_of(events, Happening::into_trigger),
            }
        }
    })
}

fn any_of(events: Vec<Happening>, trigger: impl Fn(Happening) -> Option<Trigger>) -> Option<Trigger> {
    Some(one_or(events.into_iter().map(trigger).collect::<Option<_>>()?, Trigger::Any))
}

fn for_first_time(subject: &Phrase, events: Vec<Happening>, first_time: FirstTime) -> Option<Trigger> {
    let role = events.first()?.role;
    let trigger = any_of(events, |mut event| {
        if event.batch.is_none() && event.at_least.is_none() {
            event.trigger = Trigger::FirstThisTurn(role, Box::new(event.trigger));
            return event.into_trigger();
        }
        // Simultaneous events are the first time if they are all that there have been.
        require(subject.how == How::Known || event.at_least == Some(1) && role == Role::Object)?;
        let so_far = Amount::TotalThisTurn(Box::new(event.trigger.clone()));
        Some(only_when(event.into_trigger()?, Condition::Compare(so_far, Comparison::Equal, Amount::Event)))
    })?;
    Some(match first_time {
        FirstTime::EachTurn => trigger,
        FirstTime::DuringYourTurns => only_when(trigger, Condition::TurnOf(Group::You)),
        FirstTime::DuringTheirTurns => only_when(trigger, Condition::TurnOf(Group::Event(Role::Player))),
    })
}

/// The subject, and an event for each of its verbs.
fn clause(cx: &mut Context, clause: &EventClause) -> Option<(Phrase, Vec<Happening>)> {
    match clause {
        EventClause::CountersPut(counters, subject) => {
            let subject = phrase(cx, subject)?;
            let mut event =
                per_counter(*counters, Trigger::GetsCounters { what: party(&subject)?, kind: counters.kind });
            if let How::AtLeast(least) = subject.how {
                event.at_least = Some(require(least == 1 && !counters.singly).map(|()| least)?);
            }
            Some((subject, vec![event]))
        }
        EventClause::CountersRemoved(counters, subject) => {
            let subject = phrase(cx, subject)?;
            let event = Trigger::LosesCounters { what: subject.clone().matched()?, kind: counters.kind, last: false };
            Some((subject, vec![per_counter(*counters, event)]))
        }
        EventClause::YouOrPermanent(subject, verb) => {
            let subject = phrase(cx, subject)?;
            let mut event = object_event::becomes(cx, verb, party(&subject)?)?;
            // "You and/or at least one permanent" is one event for each spell or ability.
            if let How::AtLeast(least) = subject.how {
                require(least == 1)?;
                event = event.once_per(Role::Other);
                return Some((Phrase::of(Mention::player(Group::You)), vec![event]));
            }
            Some((subject, vec![event]))
        }
        EventClause::YouAre(verbs) => player_clause(cx, Phrase::of(Mention::player(Group::You)), verbs),
        EventClause::Player(subject, verbs) => {
            let subject = phrase(cx, subject)?;
            player_clause(cx, subject, verbs)
        }
        EventClause::Object(subject, verbs) => {
            let subject = phrase(cx, subject)?;
            let events = match subject.how {
                How::Each => vec![object_event::all_attack(verbs, &subject.group)?.into()],
                _ => object_event::object_verbs(cx, verbs, &subject)?,
            };
            Some((subject, events))
        }
    }
}

/// An event of "a counter" triggers once for each counter.
pub fn per_counter(counters: tree::Counters, event: Trigger) -> Happening {
    if counters.singly { Trigger::Each(Box::new(event)).into() } else { event.into() }
}

fn player_clause(cx: &mut Context, subject: Phrase, verbs: &tree::PlayerVerbs) -> Option<(Phrase, Vec<Happening>)> {
    let mut events = player_verbs(cx, verbs, &party(&subject)?)?;
    share_last_words(&mut events)?;
    if let How::AtLeast(least) = subject.how {
        // "One or more players discard one or more cards" is once for all of them.
        for event in events.iter_mut().filter(|event| least == 1 && event.at_least == Some(1)) {
            event.batch = event.batch.filter(|per| *per != Some(Role::Player));
        }
        // So is "one or more of your opponents are attacked".
        for event in events.iter_mut().filter(|event| least == 1 && event.role == Role::Other) {
            event.batch = event.batch.filter(|_| !matches!(event.trigger, Trigger::Attacks { .. }));
        }
        require(events.iter().all(|event| event.batch.is_none()))?;
        events.iter_mut().for_each(|event| event.at_least = Some(least));
    }
    Some((subject, events))
}

/// In "play a land or cast a spell from anywhere other than your hand", the last words are said of both.
fn share_last_words(events: &mut [Happening]) -> Option<()> {
    let [first, last] = events else { return Some(()) };
    match (&mut first.trigger, &last.trigger) {
        (Trigger::PlaysLand { land, .. }, Trigger::Casts { spell, .. }) if filters_of(land).len() == 1 => {
            let Group::Spells(filters) = spell else { return None };
            let came_from = |filter: &Filter| match filter {
                Filter::WasCast(Some(zone)) => Some(Filter::CameFrom(*zone)),
                _ => (*filter == filter::not_from_hand()).then(|| Filter::CameFrom(Zone::Hand).negated()),
            };
            *land = narrowed(land.clone(), filters.iter().filter_map(came_from).collect());
        }
        (Trigger::Casts { spell, .. }, Trigger::PlaysLand { land, .. }) if filters_of(spell).is_empty() => {
            let ownership = filters_of(land).iter().filter(|it| **it == Filter::OwnedBy(Group::You).negated());
            *spell = narrowed(spell.clone(), ownership.cloned().collect());
        }
        _ => {}
    }
    Some(())
}

pub fn player_verbs(cx: &mut Context, verbs: &tree::PlayerVerbs, who: &Group) -> Option<Vec<Happening>> {
    cx.each(verbs, |cx, verb| cx.read(verb, |cx, verb| player_verb(cx, verb, who.clone())))
}

fn player_verb(cx: &mut Context, verb: &PlayerVerb, who: Group) -> Option<Happening> {
    let event = match verb {
        PlayerVerb::IsAttacked => {
            let attack = Trigger::Attacks { attacker: Group::creatures(), whom: Some(who) };
            return Some(Happening::from(attack).once_per(Role::Other).by(Role::Other));
        }
        PlayerVerb::IsDealtDamage { combat, by } => return object_event::is_dealt_damage(cx, who, *combat, by),
        PlayerVerb::GainsLife => Trigger::GainsLife(who).into(),
        PlayerVerb::GainsOrLosesLife => {
            Trigger::Any(vec![Trigger::GainsLife(who.clone()), Trigger::LosesLife(who)]).into()
        }
        PlayerVerb::IsDealtSoMuch(damage) => return object_event::is_dealt_so_much(cx, who, damage),
        PlayerVerb::LosesControl(permanent) => {
            let (object, what) = object_of(cx, permanent)?;
            // Nobody controls a permanent that has left the battlefield.
            let theirs = narrowed(what.clone(), vec![Filter::ControlledBy(who.clone())]);
            let leaves = Trigger::Moves { what: theirs, from: Some(Zone::Battlefield), to: None };
            Happening::from(Trigger::Any(vec![does(who, KeywordAction::LoseControl, Some(what)), leaves]))
                .with(&object, Role::Object)
        }
        PlayerVerb::GainsControl { of, from } => {
            let (object, what) = object_of(cx, of)?;
            // CR 603.10d: the one who had it looks back in time.
            let (event, role) = match cx.optional(from, matched_aside)? {
                None => (does(who, KeywordAction::GainControl, Some(what)), Role::Player),
                Some(loser) => {
                    let keyword_action = KeywordAction::LoseControl;
                    (Trigger::Does { who: loser, keyword_action, what: Some(what), other: Some(who) }, Role::Other)
                }
            };
            return Some(Happening::from(event).with(&object, Role::Object).by(role));
        }
        PlayerVerb::LosesLife => Trigger::LosesLife(who).into(),
        PlayerVerb::Scries => does(who, KeywordAction::Scry, None).into(),
        PlayerVerb::Surveils => does(who, KeywordAction::Surveil, None).into(),
        PlayerVerb::Action(action) => keyword_action::of_player(cx, action, who)?,
        PlayerVerb::Transitive(verb) => transitive(cx, verb, who)?,
        PlayerVerb::Attacks { whom, with } => attacks(cx, who, whom, with)?,
        PlayerVerb::AttacksWithExactly(count, attackers) => {
            let attackers = noun::description(cx, attackers).filter(|it| it.mention.sort == Sort::PERMANENT)?;
            let attacker = narrowed(attackers.group, vec![Filter::ControlledBy(who)]);
            let mut event = Happening::from(Trigger::Attacks { attacker, whom: None });
            event.at_least = Some(*count);
            event.total = Some((Comparison::Equal, Amount::Is((*count).into())));
            event.others.push(attackers.mention.by(event_object()));
            event
        }
    };
    Some(event.by(Role::Player))
}

fn transitive(cx: &mut Context, said: &tree::Transitive, who: Group) -> Option<Happening> {
    let sort = said.verb.takes();
    let mut of_subject = None;
    let (nth, (object, mut what)) = match &said.object {
        tree::Object::Nth(nth, things) => {
            let things = noun::description(cx, things).filter(|things| things.mention.sort == sort)?;
            let object = Phrase { how: How::Bare, ..Phrase::of(things.mention.by(things.group.clone())) };
            (Some(*nth), (object, things.group))
        }
        tree::Object::YourCommander => {
            let spell = Phrase { how: How::Bare, ..Phrase::of(Mention::one(Group::Spells(Vec::new()), Sort::SPELL)) };
            (None, (spell, Group::Spells(vec![Filter::Commander, Filter::OwnedBy(Group::You)])))
        }
        tree::Object::Any(object) => match cx.attempt(|cx| object_of(cx, object)) {
            Some(object) => (None, object),
            // "A spell they don't own" can be told only once the event's player is known.
            None => {
                require(matches!(who, Group::Opponents | Group::OpponentsOf(_) | Group::Players(_)))?;
                let (object, what) =
                    cx.about(Mention::player(Group::Event(Role::Player)), |cx| object_of(cx, object))?;
                of_subject = Some(is(event_object(), Filter::Is(what)));
                (None, (object, anything()))
            }
        },
    };
    if said.from_exile {
        what = narrowed(what, vec![Filter::CameFrom(Zone::Exile)]);
    }
    let who = if said.beyond_first_draw {
        narrowed(who, vec![such_that(keyword_action::beyond_first_draw(Group::Candidate, 1))])
    } else {
        who
    };
    let mut trigger = transitive_verb(said.verb, who, what.clone())?;
    if let Some(first) = &said.beyond_first {
        require(noun::description(cx, first)?.group == what)?;
        let so_far = Trigger::Casts { who: Group::Event(Role::Player), spell: what };
        of_subject = Some(at_least(Amount::TimesThisTurn(Box::new(so_far)), 2));
    }
    if let Some(holds) = of_subject {
        trigger = only_when(trigger, holds);
    }
    let mut event = Happening::from(trigger).with(&object, Role::Object);
    event.nth = nth;
    if event.at_least.is_some() {
        event = event.once_per(Role::Player);
    }
    if let Some(mention) = event.others.last_mut().filter(|_| sort == Sort::PERMANENT) {
        mention.sort = Sort::MOVABLE;
    }
    Some(event)
}

fn transitive_verb(verb: TransitiveVerb, who: Group, what: Group) -> Option<Trigger> {
    Some(match verb {
        // No card has a mana ability in a graveyard.
        TransitiveVerb::ActivatesAbilityOf if matches!(what, Group::Cards(Zone::Graveyard, _)) => {
            Trigger::Activates { who, source: what }
        }
        TransitiveVerb::ActivatesAbilityOf => {
            let for_mana = does(who.clone(), KeywordAction::ActivateManaAbility, Some(what.clone()));
            Trigger::Any(vec![Trigger::Activates { who, source: what }, for_mana])
        }
        TransitiveVerb::PlaysCard if what == Group::ExiledWithThis => {
            let exiled = vec![Filter::WasExiledWith(Group::This)];
            let (land, spell) = (Group::Permanents(exiled.clone()), Group::Spells(exiled));
            Trigger::Any(vec![Trigger::PlaysLand { who: who.clone(), land }, Trigger::Casts { who, spell }])
        }
        TransitiveVerb::PlaysCard if let Group::Objects(kind) = &what => {
            let (land, spell) = (Group::Permanents(kind.clone()), Group::Spells(kind.clone()));
            Trigger::Any(vec![Trigger::PlaysLand { who: who.clone(), land }, Trigger::Casts { who, spell }])
        }
        TransitiveVerb::PlaysCard => {
            let Group::Cards(zone, filters) = what else { return None };
            let land = Group::Permanents([&filters[..], &[Filter::CameFrom(zone)]].concat());
            let spell = Group::Spells([&filters[..], &[Filter::Card, Filter::WasCast(Some(zone))]].concat());
            Trigger::Any(vec![Trigger::PlaysLand { who: who.clone(), land }, Trigger::Casts { who, spell }])
        }
        TransitiveVerb::CastsOrCycles => {
            require(what == Group::This)?;
            let cycles = Trigger::Uses { who: who.clone(), keyword: "cycling".into(), source: Group::This };
            Trigger::Any(vec![Trigger::Casts { who, spell: what }, cycles])
        }
        TransitiveVerb::Casts => Trigger::Casts { who, spell: what },
        // CR 702.29d: a cycled card is discarded, and "cycle or discard" triggers once.
        TransitiveVerb::Discards | TransitiveVerb::CyclesOrDiscards => Trigger::Discards { who, card: what },
        TransitiveVerb::Mills => Trigger::Mills { who, card: what },
        TransitiveVerb::Sacrifices => Trigger::Sacrifices { who, what },
        TransitiveVerb::Creates => Trigger::Creates { who, token: what },
        TransitiveVerb::Cycles => Trigger::Uses { who, keyword: "cycling".into(), source: what },
        TransitiveVerb::Plays => {
            require(filters_of(&what).iter().any(|it| crate::bind::implied_types(it).contains(CardType::Land)))?;
            Trigger::PlaysLand { who, land: what }
        }
        TransitiveVerb::Draws if filters_of(&what) == [Filter::Card, Filter::Chosen(Characteristic::Name)] => {
            only_when(Trigger::Draws(who), is(event_object(), Filter::Chosen(Characteristic::Name)))
        }
        TransitiveVerb::Draws => {
            require(what == Group::Objects(vec![Filter::Card]))?;
            Trigger::Draws(who)
        }
    })
}

fn attacks(cx: &mut Context, who: Group, whom: &Option<NounPhrase>, with: &Option<NounPhrase>) -> Option<Happening> {
    let (whom, defender) = cx.optional(whom, object_of)?.unzip();
    let (with, attackers) = cx.optional(with, object_of)?.unzip();
    let attacker = narrowed(attackers.unwrap_or_else(Group::creatures), vec![Filter::ControlledBy(who)]);
    let mut event = Happening::from(Trigger::Attacks { attacker, whom: defender });
    // CR 603.2c: "with a creature" is an event for each such creature.
    // "With this creature and/or your commander" is one event, however many of them attack.
    let is_indefinite = |group: &Group| matches!(group, Group::Permanents(all) if !all.contains(&Filter::Commander));
    let is_for_each_attacker =
        with.as_ref().is_some_and(|it| it.how == How::Some(Count::ONE) && is_indefinite(&it.group));
    if let Some(mut with) = with {
        if with.how == How::Bare {
            with.how = How::AtLeast(1);
        }
        event = event.with(&with, Role::Object);
    }
    if let Some(whom) = whom {
        event = event.with(&whom, Role::Other);
    }
    event.batch = (!is_for_each_attacker).then_some(event.per_other.then_some(Role::Other));
    Some(event)
}
