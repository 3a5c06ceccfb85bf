//! Verbs that move cards, or look through them.

use super::phrase::{acted_on, affected};
use super::prelude::*;
use super::{amount as amounts, change, filter, noun, term};

pub fn verb(p: &mut Parser, stem: &str, who: &Group) -> Option<Effect> {
    let subject = || who.clone();
    match stem {
        "return" => first!(p, |p| put_somewhere(p, who), |p| {
            let to = destination(p, who)?;
            let object = movable(p)?;
            moved(p, who, object, to)
        }),
        "exile" => exile(p, who),
        "sacrifice" => {
            // "It" is not a target that may be a player.
            let victim = p.recent().map(|(_, it)| it).find(|it| it.sort == Sort::DAMAGEABLE).map(|it| it.group.clone());
            let mut object = p.excluding(victim, |p| objects(p, Sort::PERMANENT))?;
            object.mention.sort = Sort::MOVABLE;
            Some(Effect::Sacrifice { who: subject(), what: affected(p, object)? })
        }
        "discard" => {
            let object = hand_cards(p, &Group::Actor)?;
            Some(Effect::Discard { who: subject(), what: affected(p, object)? })
        }
        "mill" => {
            let half = |p: &mut Parser| {
                p.expect("half their|your library")?;
                amounts::rounded(p, Amount::count(cards_of(Zone::Library, Group::Actor)))
            };
            let amount = first!(p, |p| quantity(p, "card|cards"), half)?;
            p.facts.push(Fact::Produces(Mention {
                plural: amount != Amount::ONE,
                ..Mention::one(p.result(), Sort::CARD)
            }));
            Some(Effect::Mill { who: subject(), amount })
        }
        "reveal" => {
            let what = first!(p, |p| until(p, "reveal|reveals"), |p| {
                let object = movable(p).filter(|object| object.mention.sort.meets(Sort::CARD))?;
                affected(p, object)
            })?;
            Some(Effect::Reveal { who: subject(), what })
        }
        "look" => {
            let object = p
                .after("at", movable)
                .filter(|object| object.mention.sort == Sort::CARD || p.source.says("face-down"))?;
            let Selection::All(at) = acted_on(p, object)? else { return None };
            Some(Effect::Look { who: subject(), at })
        }
        "search" => super::search::search(p, who),
        "shuffle" => shuffle(p, who),
        _ => None,
    }
}

/// What can be moved: "target creature", "this card from your graveyard", "target player's graveyard".
pub fn movable(p: &mut Parser) -> Option<Phrase> {
    first!(p, zone_contents, |p| {
        if let Some(both) = p.attempt(sharing_a_zone) {
            return Some(both);
        }
        let (start, is_this_card) = (p.mark(), p.at("this card and"));
        let object = objects(p, Sort::MOVABLE.or(Sort::SPELL))?;
        // In "this card and target land card from your graveyard", the zone is said of both.
        if is_this_card && let Some(Group::Cards(zone, _)) = p.targets[start.targets..].last().map(|it| &it.choice.from)
        {
            p.facts.push(Fact::ThisIn(*zone));
        }
        // A reference that has left the zone refers to nothing, so the zone only says where the ability works.
        if object.how == How::Known && !matches!(object.group, Group::Target(_)) && p.eat("from") {
            let [zone] = p.aside(filter::place)?.zones[..] else { return None };
            require(object.mention.sort.meets(Sort::CARD))?;
            if object.group == Group::This && p.known().all(|fact| !matches!(fact, Fact::ThisLeft)) {
                p.facts.push(Fact::ThisIn(zone));
            } else if zone == Zone::Graveyard {
                // A replacement effect may have sent it elsewhere, and then it is not found.
                return Some(Phrase { group: Group::Cards(zone, vec![Filter::Is(object.group.clone())]), ..object });
            }
        }
        Some(object)
    })
}

/// "up to one target instant card and up to one target sorcery card from your graveyard": the zone is said of all.
fn sharing_a_zone(p: &mut Parser) -> Option<Phrase> {
    let length = p.rest().iter().position(|word| word.lower == "from" || word.lower == ".")?;
    let is_card = |word: &crate::words::Word| word.lower == "card";
    require(p.rest()[..length].iter().filter(|word| is_card(word)).count() > 1 && is_card(&p.rest()[length - 1]))?;
    let zone = p.rest().get(length..length + 3).filter(|zone| zone[1].lower == "your")?;
    let spread = |word: &crate::words::Word| {
        std::iter::once(word).chain(zone.iter().filter(|_| is_card(word))).cloned().collect::<Vec<_>>()
    };
    let words = p.rest()[..length].iter().flat_map(spread).collect();
    let all = p.within(words, |p| objects(p, Sort::CARD))?;
    p.skip(length + 3);
    Some(all)
}

/// "your hand", "all graveyards"
fn zone_contents(p: &mut Parser) -> Option<Phrase> {
    require(!p.at("a|an|exile|the"))?;
    let place = filter::place(p)?;
    let mut zones = place.zones;
    zones.extend(p.after("and", filter::zone));
    let owner: Vec<Filter> = place.owner.map(Filter::OwnedBy).into_iter().collect();
    let group = one_or(zones.into_iter().map(|zone| Group::Cards(zone, owner.clone())).collect(), Group::Union);
    Some(Phrase { how: How::Each, ..Phrase::of(Mention { plural: true, ..Mention::one(group, Sort::CARD) }) })
}

/// What is discarded: "a card", "your hand", "cards equal to ...", "that card".
pub fn hand_cards(p: &mut Parser, who: &Group) -> Option<Phrase> {
    let hand = Phrase::of(Mention { plural: true, ..Mention::one(cards_of(Zone::Hand, who.clone()), Sort::CARD) });
    if p.eat("all the cards in your|their hand") || p.eat("your|their hand") {
        return Some(Phrase { how: How::Each, ..hand });
    }
    let counted = p.attempt(|p| {
        quantity(p, "card|cards").filter(|count| !matches!(count, Amount::Is(_)) && !p.at("with|of|that"))
    });
    match counted {
        Some(count) => Some(Phrase { how: How::Some(Count::Exactly(count)), ..hand }),
        None if p.eat("all cards in your|their hand") => Some(Phrase { how: How::Each, ..hand }),
        None => Some(phrases(p, Sort::CARD, "or")?.in_zone(Zone::Hand, Some(who.clone()))),
    }
}

/// "cards from the top of your library until you reveal a land card"
fn until(p: &mut Parser, verb: &str) -> Option<Selection> {
    let owner = p.after("cards from the top of", possessive)?;
    p.expect("library until you|they")?;
    p.expect(verb)?;
    let count = amounts::article_or_number(p)?;
    let wanted = p.aside(|p| noun::description(p, false))?;
    let count = amounts::for_each(p, count);
    let Group::Objects(filters) = wanted.group else { return None };

    let all = Mention { plural: true, ..Mention::one(p.result(), Sort::CARD) };
    let found = wanted.mention.by(narrowed(p.result(), filters.clone()));
    p.facts.push(Fact::Took { pool: all.clone(), taken: found.group.clone() });
    // "Those cards" are all of them, unless the others are spoken of too.
    let is_meant = !found.plural || p.comes("rest|other");
    p.facts.push(Fact::Produces(all));
    p.facts.extend(is_meant.then_some(Fact::Produces(found)));
    if count == Amount::ONE {
        return Some(Group::TopUntil(Box::new(owner), filters).into());
    }
    // All but the last of them are passed over first.
    let (variable, passed) = p.used_variable()?;
    let down_to_next = Group::TopUntil(Box::new(owner.clone()), [&filters[..], &[other_than(passed)]].concat());
    let pass = remember(variable, Effect::Bind(narrowed(down_to_next.clone(), filters)));
    require(!matches!(owner, Group::Actor))?;
    p.beforehand(sequence([remember(variable, Effect::NOTHING), repeat(minus(count.clone(), Amount::ONE), pass)]))?;
    Some(narrowed(down_to_next, vec![such_that(at_least(count, 1))]).into())
}

/// "target creature", "target creature until this enchantment leaves the battlefield"
fn exile(p: &mut Parser, who: &Group) -> Option<Effect> {
    p.facts.push(Fact::Gives(Link::Exiled));
    if let Some(what) = p.attempt(|p| until(p, "exile|exiles")) {
        return Some(Effect::Move { who: who.clone(), what, to: Destination::Exile });
    }
    let mut object = movable(p)?;
    if p.after("until", |p| p.aside(this)).is_some() {
        require(p.eat("leaves the battlefield") && *who == Group::You)?;
        object.mention.sort = object.mention.sort.or(Sort::CARD);
        return Some(Effect::ExileUntilThisLeaves(affected(p, object)?));
    }
    if let Some((event, warden)) = p.after("until", release).filter(|_| *who == Group::You) {
        object.mention.sort = object.mention.sort.or(Sort::CARD);
        let exile = Effect::ExileUntil(affected(p, object)?, Box::new(event));
        // CR 610.3b
        return Some(warden.into_iter().fold(exile, |exile, warden| only_if(is_in(Zone::Battlefield, warden), exile)));
    }
    let to = if p.eat("face down") { Destination::ExileFaceDown } else { Destination::Exile };
    let counters = p.after("with", |p| p.about(object.mention.member(Group::Recipient), with_counters));
    let Some(counters) = counters else { return moved(p, who, object, to) };
    let (variable, exiled) = p.used_variable()?;
    let put =
        counters.into_iter().map(|(kind, amount)| Effect::PutCounters { kind, amount, on: exiled.clone().into() });
    Some(sequence([remember(variable, moved(p, who, object, to)?)].into_iter().chain(put)))
}

/// After "until": the event that ends an exile, and the permanent whose leaving it is.
fn release(p: &mut Parser) -> Option<(Trigger, Option<Group>)> {
    if p.eat("an opponent becomes the monarch") {
        return Some((does(Group::Opponents, KeywordAction::BecomeMonarch, None), None));
    }
    let warden = phrase(p, Sort::PERMANENT).filter(|it| it.is_one() && p.eat("leaves the battlefield"))?.group;
    Some((Trigger::Moves { what: warden.clone(), from: Some(Zone::Battlefield), to: None }, Some(warden)))
}

/// After "put" or "return": "target creature on top of its owner's library".
pub fn put_somewhere(p: &mut Parser, who: &Group) -> Option<Effect> {
    let object = movable(p)?;
    let at_random = matches!(object.how, How::Some(_)) && p.eat("at random");
    if let Some(first) = p.table(&[
        ("on your|their choice of the top or bottom of its|your|their owner? 's? library", LibraryPlace::Top),
        ("on the top or bottom of its|your|their owner? 's? library", LibraryPlace::Top),
        ("into their library second from the top or on the bottom", LibraryPlace::FromTop(2)),
    ]) {
        let what = Some(object).filter(Phrase::is_one)?.group;
        let to = |place| Effect::Move { who: who.clone(), what: what.clone().into(), to: Destination::Library(place) };
        return Some(Effect::OneOf { who: who.clone(), options: vec![to(first), to(LibraryPlace::Bottom)] });
    }
    let to = destination(p, who)?;
    if let Some(other) = p.after("or", |p| destination(p, who).filter(|_| object.is_one() && *who == Group::You)) {
        let options = [to, other].map(|to| put(object.group.clone(), to)).to_vec();
        p.facts.push(Fact::Produces(Mention::lost(Sort::OBJECT)));
        return Some(Effect::OneOf { who: Group::You, options });
    }
    let mut effect = moved(p, who, object, to)?;
    if let Effect::Move { what: Selection::Some(choice), .. } = &mut effect {
        choice.at_random |= at_random;
    }
    Some(effect)
}

/// What has been put somewhere is no longer "one of them".
fn not_yet_taken(p: &mut Parser, pool: &Mention) -> Vec<Filter> {
    let taken = p.known().take_while(|fact| !matches!(fact, Fact::Alternative)).filter_map(|fact| match fact {
        Fact::Took { pool: from, taken: taken @ Group::Remembered(_) } if from.group == pool.group => {
            Some(taken.clone())
        }
        _ => None,
    });
    let taken: Vec<Group> = taken.collect();
    taken.iter().for_each(|group| p.uses(group));
    taken.into_iter().rev().map(other_than).collect()
}

fn moved(p: &mut Parser, who: &Group, mut object: Phrase, mut to: Destination) -> Option<Effect> {
    if let (Some(pool), How::Some(_)) = (&object.pool, &object.how) {
        object.group = narrowed(object.group, not_yet_taken(p, pool));
    }
    object.mention.sort = object.mention.sort.or(Sort::CARD);
    if let Destination::Battlefield(enters_with) = &mut to {
        object.mention.sort = Sort::MOVABLE;
        let becomes = |p: &mut Parser| {
            require(p.eat(". it's|they're") || p.eat(". that|the creature is") || p.eat(". each of them is"))?;
            let mut changes = change::being(p, &object.mention)?;
            changes.extend(p.after("and is", |p| change::being(p, &object.mention)).into_iter().flatten());
            p.after(",? and it loses all other card types", |p| {
                require(p.known().any(|fact| matches!(fact, Fact::SetTypes)))
            });
            Some(changes).filter(|_| p.at_stop())
        };
        enters_with.changes = p.attempt(becomes).unwrap_or_default();
        let grown = |p: &mut Parser| {
            let condition = p.after(". if", |p| p.aside(condition)).filter(|_| p.eat(", that creature enters with"))?;
            let counters = with_counters(p).filter(|_| p.at_stop())?.into_iter();
            Some(counters.map(move |(kind, count)| {
                (kind, Amount::If(Box::new(condition.clone()), Box::new(count), Box::new(Amount::Is(0))))
            }))
        };
        enters_with.counters.extend(p.attempt(grown).into_iter().flatten());
    } else if object.group == Group::This && p.known().all(|fact| !matches!(fact, Fact::ThisIn(_))) {
        p.facts.push(Fact::ThisLeft);
    }
    // "Return target permanent to its owner's hand. Then that player ..."
    if to == Destination::Hand
        && object.is_one()
        && p.source.says("that player")
        && !p.recent().any(|(_, it)| it.sort.meets(Sort::PLAYER) && it.group != Group::You)
    {
        p.mentions.push(Mention::player(owner_of(object.group.clone())));
    }
    Some(Effect::Move { who: who.clone(), what: affected(p, object)?, to })
}

/// "its owner's", "your": a card can only go to its owner's hand, library or graveyard (CR 400.3).
fn owners(p: &mut Parser) -> Option<()> {
    require(p.eat("its|their|his|her owner|owners 's") || p.eat("your|their") || p.eat("that player 's"))
}

/// "to its owner's hand", "onto the battlefield tapped", "on the bottom of your library in a random order"
pub fn destination(p: &mut Parser, who: &Group) -> Option<Destination> {
    if p.eat("to|onto the battlefield") {
        return Some(Destination::Battlefield(Box::new(enters_with(p, who)?)));
    }
    if p.eat("to|into the command zone") {
        return Some(Destination::Command);
    }
    if p.eat("back in any order") {
        return Some(Destination::Library(LibraryPlace::Top));
    }
    if let Some(end) = p.table(&[("back? on top", LibraryPlace::Top), ("on the bottom", LibraryPlace::Bottom)]) {
        p.after("of", |p| {
            require((p.eat("that") || owners(p).is_some()) && p.eat("library|libraries"))
                .or_else(|| p.expect("player 's library"))
        });
        let is_random = end == LibraryPlace::Bottom && p.eat("in a random order");
        if !is_random {
            p.eat("in any order");
        }
        return Some(Destination::Library(if is_random { LibraryPlace::BottomAtRandom } else { end }));
    }
    p.after("to|into", owners)?;
    match filter::zone(p)? {
        Zone::Hand => Some(Destination::Hand),
        Zone::Graveyard => Some(Destination::Graveyard),
        _ => {
            let depth = p.table(&[("second", 2), ("third", 3), ("fourth", 4), ("fifth", 5), ("seventh", 7)])?;
            p.expect("from the top").map(|()| Destination::Library(LibraryPlace::FromTop(depth)))
        }
    }
}

/// "tapped under its owner's control with a +1/+1 counter on it"
fn enters_with(p: &mut Parser, who: &Group) -> Option<EntersWith> {
    let mut enters_with = EntersWith::default();
    let mut placed = false;
    loop {
        if !enters_with.tapped && p.eat("tapped") {
            enters_with.tapped = true;
            enters_with.attacking = p.eat("and attacking");
            enters_with.attacks = if enters_with.attacking { p.attempt(defender) } else { None };
        } else if enters_with.face_down.is_none() && p.eat("and? face down") {
            enters_with.face_down = Some(super::action::face_down(p, false)?);
        } else if !enters_with.transformed && p.eat("and? transformed|converted") {
            enters_with.transformed = true;
        } else if !placed && p.eat("under") {
            placed = true;
            if p.eat("the control of that card 's owner") {
                enters_with.under_owner = true;
                continue;
            }
            enters_with.under_owner = p.eat("its|their|his|her owner|owners 's");
            require(enters_with.under_owner || p.eat(if *who == Group::You { "your" } else { "their" }))?;
            p.expect("control")?;
        } else if let Some(counters) = p.after("with", with_counters) {
            enters_with.counters.extend(counters);
        } else if let Some(host) = p.after("attached to", |p| p.aside(|p| phrase(p, Sort::DAMAGEABLE))) {
            let is_choice = host.how == How::Some(Count::ONE) && matches!(host.group, Group::Permanents(_));
            enters_with.attached_to = Some(Some(host).filter(|host| host.is_one() || is_choice)?.group);
        } else {
            return Some(enters_with);
        }
    }
}

/// After "attacking": "that player or a planeswalker they control".
pub fn defender(p: &mut Parser) -> Option<Group> {
    p.aside(|p| {
        let player = p.opposite(&Group::ActivePlayer, |p| known(p, Sort::PLAYER))?;
        let theirs =
            Group::Permanents(vec![Filter::Type(CardType::Planeswalker), Filter::ControlledBy(player.clone())]);
        Some(if p.eat("or a planeswalker they control") { Group::Union(vec![player, theirs]) } else { player })
    })
}

/// After "with": "two additional +1/+1 counters on it".
pub fn with_counters(p: &mut Parser) -> Option<Vec<(CounterKind, Amount)>> {
    let equal = p.eat("a number of");
    let counters = p.list("and", |p| {
        if p.at("an additional x") {
            p.skip(2);
        }
        let count = if equal { Amount::ONE } else { amounts::article_or_number(p)? };
        p.eat("additional");
        Some((term::counter(p)?, count))
    })?;
    p.expect("on it|them|him|her")?;
    let factor = if equal { p.after("equal to", amount)? } else { amounts::for_each(p, Amount::ONE) };
    Some(counters.into_iter().map(|(kind, count)| (kind, times(count, factor.clone()))).collect())
}

/// "shuffle", "shuffles it into their library"
fn shuffle(p: &mut Parser, who: &Group) -> Option<Effect> {
    let into = p.attempt(|p| {
        let object = movable(p)?;
        p.after("into", owners).filter(|()| p.eat("library|libraries"))?;
        moved(p, who, object, Destination::Library(LibraryPlace::Shuffled))
    });
    into.or_else(|| {
        p.eat(if *who == Group::You { "your library" } else { "their library" });
        Some(Effect::Shuffle(who.clone()))
    })
}
