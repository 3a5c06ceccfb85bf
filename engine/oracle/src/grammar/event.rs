//! Events: what follows "when" and "whenever". Verbs are taken in any tense, for [`super::history`].

use super::prelude::*;
use super::{noun, quality, term, time};

/// One verb of an event.
pub struct Happening {
    pub trigger: Trigger,
    /// "two or more"
    pub at_least: Option<u8>,
    /// "your second spell each turn"
    pub nth: Option<u8>,
    /// The verb counts once for simultaneous events, per this party.
    batch: Option<Option<Role>>,
    /// The part that the subject plays.
    role: Role,
    /// The other parties that later words can refer to.
    others: Vec<Mention>,
    /// Whether "one or more" counts once for each `Other`.
    per_other: bool,
    has_amount: bool,
}

fn has_amount(trigger: &Trigger) -> bool {
    match trigger {
        Trigger::Damages { .. }
        | Trigger::GainsLife(_)
        | Trigger::LosesLife(_)
        | Trigger::GetsCounters { .. }
        | Trigger::LosesCounters { .. } => true,
        Trigger::Does { deed, .. } => matches!(deed, Deed::PayLife | Deed::Roll),
        Trigger::Where(inner, _) => has_amount(inner),
        _ => false,
    }
}

impl From<Trigger> for Happening {
    fn from(trigger: Trigger) -> Happening {
        let has_amount = has_amount(&trigger);
        Happening {
            trigger,
            at_least: None,
            nth: None,
            batch: None,
            role: Role::Object,
            others: Vec::new(),
            per_other: false,
            has_amount,
        }
    }
}

impl Happening {
    pub fn once_per(self, role: Role) -> Happening {
        Happening { batch: Some(Some(role)), ..self }
    }

    pub fn by(self, role: Role) -> Happening {
        Happening { role, ..self }
    }

    /// Records the object of the verb.
    pub fn with(mut self, object: &Phrase, role: Role) -> Happening {
        if let How::AtLeast(least) = object.how {
            self.at_least = Some(least);
        }
        self.per_other = role == Role::Other && object.how == How::Some(Count::ONE);
        self.others.extend(parties(object, role));
        self
    }

    fn into_trigger(self) -> Option<Trigger> {
        let per = self.per_other.then_some(Role::Other);
        Some(match (self.nth, self.at_least, self.batch) {
            (None, None, None) => self.trigger,
            (None, Some(least), batch) => {
                together(least, if self.role == Role::Player { batch.flatten() } else { per }, self.trigger)
            }
            (None, None, Some(per)) => together(1, per, self.trigger),
            (Some(nth), None, None) => Trigger::NthThisTurn(nth, Box::new(self.trigger)),
            (Some(_), ..) => return None,
        })
    }
}

/// What a party to the event gives later words to refer to: itself, and an opponent who is said to control it.
fn parties(party: &Phrase, role: Role) -> Vec<Mention> {
    if matches!(party.group, Group::This | Group::You) {
        return vec![party.mention.clone()];
    }
    let is_theirs = |quality: &Quality| matches!(quality, Quality::ControlledBy(Group::Opponents | Group::Players(_)));
    let is_owned = qualities_of(&party.group).contains(&Quality::OwnedBy(Group::Opponents));
    let opponent =
        qualities_of(&party.group).iter().any(is_theirs).then(|| Mention::player(controller(Group::Event(role))));
    let opponent = opponent.or_else(|| is_owned.then(|| Mention::player(owner_of(Group::Event(role)))));
    let plural = matches!(party.how, How::AtLeast(_)) || party.how == How::Bare && party.mention.sort == Sort::PLAYER;
    opponent.into_iter().chain([Mention { plural, ..party.mention.by(Group::Event(role)) }]).collect()
}

/// The group of a party: any one member of it will do.
fn party(phrase: &Phrase) -> Option<Group> {
    let how = if matches!(phrase.how, How::AtLeast(_)) { How::Bare } else { phrase.how.clone() };
    Phrase { how, ..phrase.clone() }.matched()
}

pub fn object_of(p: &mut Parser, want: Sort) -> Option<(Phrase, Group)> {
    let object = p.aside(|p| phrases(p, want, "or|and/or"))?;
    let group = party(&object)?;
    Some((object, group))
}

/// "When this creature enters", "At the beginning of your upkeep", or two of them joined by "and".
pub fn trigger(p: &mut Parser) -> Option<Trigger> {
    let start = p.mark();
    let one = |p: &mut Parser| if p.eat("at") { time::moment(p) } else { p.after("when|whenever", event) };
    let first = first!(
        p,
        |p| {
            let event = one(p)?;
            let during = p.attempt(|p| time::period(p).filter(|_| p.at("and when|whenever")));
            Some(during.into_iter().fold(event, |event, during| Trigger::Where(Box::new(event), Box::new(during))))
        },
        state
    )?;
    let mut events = vec![first];
    while let Some(next) = first!(p, |p| p.after("and", one), |p| p.after(",? or", event)) {
        events.push(next);
    }
    if events.len() == 1 {
        return events.pop();
    }
    // The two events have different parties, so only this object can be referred to.
    let mentioned = p.mentions.split_off(start.mentions);
    p.mentions.extend(mentioned.into_iter().filter(|mention| mention.group == Group::This));
    p.mentions.push(Mention::lost(Sort::PLAYER));
    let facts = p.facts.split_off(start.facts);
    p.facts.extend(facts.into_iter().filter(|fact| !matches!(fact, Fact::EventAmount)));
    Some(Trigger::Any(events))
}

/// "When you control no Swamps" (CR 603.8)
fn state(p: &mut Parser) -> Option<Trigger> {
    let start = p.mark();
    let condition = p.after("when|whenever", condition)?;
    let said = |words: &str| p.since(&start).iter().any(|word| words.split(' ').any(|it| it == word.lower));
    require(said("control controls has have are") && !said("turn") && p.at(",")).map(|()| Trigger::State(condition))
}

pub fn event(p: &mut Parser) -> Option<Trigger> {
    if let Some(trigger) = first!(p, super::deed::fixed, super::deed::impersonal) {
        return Some(trigger);
    }
    let (subject, events) = first!(
        p,
        counters_put,
        targeted_player,
        |p| {
            let subject =
                if p.eat("you're") { Phrase::of(Mention::player(Group::You)) } else { phrase(p, Sort::PLAYER)? };
            let mut events = player_verbs(p, &party(&subject)?)?;
            if let How::AtLeast(least) = subject.how {
                require(events.iter().all(|event| event.batch.is_none()))?;
                events.iter_mut().for_each(|event| event.at_least = Some(least));
            }
            Some((subject, events))
        },
        |p| {
            let subject = phrases(p, Sort::OBJECT, "or|and/or")?;
            let events = object_verbs(p, &subject)?;
            Some((subject, events))
        }
    )?;
    mention_parties(p, &subject, &events);
    let role = events.first()?.role;
    let whose = p.after("for the first time during each of", |p| {
        p.table(&[("your turns", Group::You), ("their turns", Group::Event(Role::Player))])
    });
    let is_first = whose.is_some() || p.eat("for the first time each turn");
    let trigger = |mut event: Happening| {
        if is_first && (event.batch.is_some() || event.at_least.is_some()) {
            // Simultaneous events are the first time if they are all that there have been.
            let so_far = Amount::TotalThisTurn(Box::new(event.trigger.clone()));
            require(subject.how == How::Known || event.at_least == Some(1) && role == Role::Object)?;
            return Some(Trigger::Where(
                Box::new(event.into_trigger()?),
                Box::new(Condition::Compare(so_far, Comparison::Equal, Amount::Event)),
            ));
        }
        if is_first {
            event.trigger = Trigger::FirstThisTurn(role, Box::new(event.trigger));
        }
        event.into_trigger()
    };
    let trigger = one_or(events.into_iter().map(trigger).collect::<Option<_>>()?, Trigger::Any);
    Some(
        whose
            .into_iter()
            .fold(trigger, |trigger, whose| Trigger::Where(Box::new(trigger), Box::new(Condition::TurnOf(whose)))),
    )
}

/// "you or a permanent you control becomes the target of a spell"
fn targeted_player(p: &mut Parser) -> Option<(Phrase, Vec<Happening>)> {
    require(p.at("you") && p.ahead("the target of"))?;
    let subject = phrases(p, Sort::DAMAGEABLE, "or")?;
    let event = becomes(p, &party(&subject)?)?;
    Some((subject, vec![event]))
}

fn mention_parties(p: &mut Parser, subject: &Phrase, events: &[Happening]) {
    let Some((last, before)) = events.split_last() else { return };
    if events.iter().all(|event| event.has_amount || event.at_least.is_some()) {
        p.facts.push(Fact::EventAmount);
    }
    let handles = |event: &Happening| event.others.iter().map(|other| other.group.clone()).collect::<Vec<_>>();
    let same_role = before.iter().all(|event| event.role == last.role);
    if before.iter().all(|event| handles(event) == handles(last)) {
        p.mentions.extend(last.others.iter().cloned());
    } else if let (Some(other), How::Known, false) = (last.others.last(), &subject.how, same_role) {
        // "blocks or becomes blocked by a creature": whichever party is not the subject.
        let both = Group::Union(vec![Group::Event(Role::Object), Group::Event(Role::Other)]);
        p.mentions.push(other.by(narrowed(both, vec![other_than(subject.group.clone())])));
    }
    let mut own = if same_role { parties(subject, last.role) } else { Vec::new() };
    if !same_role && subject.how == How::Known {
        own.push(subject.mention.clone());
    }
    // "is put into an opponent's graveyard"
    if let Trigger::Moves { what, .. } = &last.trigger
        && *what != subject.group
        && qualities_of(what).contains(&Quality::OwnedBy(Group::Opponents))
    {
        own.insert(0, Mention::player(owner_of(event_object())));
    }
    let leaves = |event: &Happening| match event.trigger {
        Trigger::Moves { to, .. } => to != Some(Zone::Battlefield),
        Trigger::Sacrifices { .. } | Trigger::Discards { .. } => true,
        _ => false,
    };
    if events.iter().any(leaves) {
        if matches!(subject.group, Group::This | Group::Attached) {
            p.facts.push(Fact::ThisLeft);
        }
        if let Some(mention) = own.last_mut().filter(|mention| mention.sort == Sort::PERMANENT) {
            mention.sort = Sort::MOVABLE;
        }
    }
    // In "a player attacks another", "that player" is the one attacked.
    let at = if subject.mention.sort == Sort::PLAYER {
        p.mentions.len() - last.others.len().min(p.mentions.len())
    } else {
        p.mentions.len()
    };
    p.mentions.splice(at..at, own);
}

/// "one or more +1/+1 counters are put on this creature"
fn counters_put(p: &mut Parser) -> Option<(Phrase, Vec<Happening>)> {
    let kind = p.after("one or more", term::any_counter)?;
    let gets = p.table(&[("are put on", true), ("are removed from", false)])?;
    let subject = phrase(p, Sort::PERMANENT)?;
    let what = subject.clone().matched()?;
    Some((
        subject,
        vec![
            if gets {
                Trigger::GetsCounters { what, kind }
            } else {
                Trigger::LosesCounters { what, kind, last: false }
            }
            .into(),
        ],
    ))
}

/// "casts a spell", "gains life", "cycles or discards a card"
pub fn player_verbs(p: &mut Parser, who: &Group) -> Option<Vec<Happening>> {
    p.list("or", |p| {
        first!(p, |p| plain_verb(p, who), |p| super::deed::of_player(p, who), |p| transitive_verb(p, who), |p| attacks(
            p, who
        ))
    })
}

fn plain_verb(p: &mut Parser, who: &Group) -> Option<Happening> {
    let who = who.clone();
    if p.eat("is attacked") {
        let event = Happening::from(Trigger::Attacks { attacker: Group::creatures(), whom: Some(who) });
        return Some(event.once_per(Role::Other).by(Role::Other));
    }
    if p.eat("is|are|was|were|been? dealt") {
        let combat = damage_kind(p)?;
        let source = p.after("by", |p| p.aside(|p| phrases(p, Sort::OBJECT, "or")?.matched())).unwrap_or_else(anything);
        return Some(
            Happening::from(Trigger::Damages { source, to: who, combat }).once_per(Role::Other).by(Role::Other),
        );
    }
    let rows: [(&str, Of<Trigger>); 4] = [
        ("gain|gains|gained life", Trigger::GainsLife),
        ("lose|loses|lost life", Trigger::LosesLife),
        ("scry|scries", Trigger::Scries),
        ("surveil|surveils|surveilled", Trigger::Surveils),
    ];
    Some(Happening::from(p.table(&rows)?(who)).by(Role::Player))
}

fn transitive_verb(p: &mut Parser, who: &Group) -> Option<Happening> {
    type Verb = (Sort, fn(Group, Group) -> Option<Trigger>);
    let (sort, verb) = p.table::<Verb>(&[
        (
            "activate|activates|activated an ability of",
            (Sort::CARD, |who, source| {
                // The event leaves out mana abilities, which no card has in a graveyard.
                require(matches!(source, Group::Cards(Zone::Graveyard, _))).map(|()| Trigger::Activates { who, source })
            }),
        ),
        ("cast|casts", (Sort::SPELL, |who, spell| Some(Trigger::Casts { who, spell }))),
        ("discard|discards|discarded", (Sort::CARD, |who, card| Some(Trigger::Discards { who, card }))),
        ("mill|mills|milled", (Sort::CARD, |who, card| Some(Trigger::Mills { who, card }))),
        ("sacrifice|sacrifices|sacrificed", (Sort::PERMANENT, |who, what| Some(Trigger::Sacrifices { who, what }))),
        ("create|creates|created", (Sort::PERMANENT, |who, token| Some(Trigger::Creates { who, token }))),
        // CR 702.29d: a cycled card is discarded, and this triggers once.
        ("cycle|cycles or discard|discards", (Sort::CARD, |who, card| Some(Trigger::Discards { who, card }))),
        (
            "cycle|cycles|cycled",
            (Sort::CARD, |who, source| Some(Trigger::Uses { who, keyword: "cycling".into(), source })),
        ),
        (
            "play|plays|played",
            (Sort::PERMANENT, |who, land| {
                require(qualities_of(&land).contains(&Quality::Type(CardType::Land)))
                    .map(|()| Trigger::PlaysLand { who, land })
            }),
        ),
        (
            "draw|draws|drew|drawn",
            (Sort::CARD, |who, card| {
                require(card == Group::Objects(vec![Quality::Card])).map(|()| Trigger::Draws(who))
            }),
        ),
    ])?;
    let nth = p.after("your|their", super::term::ordinal);
    let (object, group) = match nth {
        Some(_) => {
            let things = noun::description(p, false).filter(|things| things.mention.sort == sort)?;
            require(p.eat("each turn") || p.eat("in a turn") || p.at("during each"))?;
            (Phrase { how: How::Bare, ..Phrase::of(things.mention.by(things.group.clone())) }, things.group)
        }
        None => object_of(p, sort)?,
    };
    let mut event =
        Happening { nth, ..Happening::from(verb(who.clone(), group)?).by(Role::Player).with(&object, Role::Object) };
    if event.at_least.is_some() {
        event.batch = Some(Some(Role::Player));
    }
    if let Some(later) = p.attempt(|p| super::deed::beyond_first_draw(p, Group::Candidate, 1)) {
        event.trigger = Trigger::Draws(narrowed(who.clone(), vec![such_that(later)]));
    }
    if let (Some(mention), true) = (event.others.last_mut(), sort == Sort::PERMANENT) {
        mention.sort = Sort::MOVABLE;
    }
    Some(event)
}

/// "attack", "attacks you with two or more creatures"
fn attacks(p: &mut Parser, who: &Group) -> Option<Happening> {
    p.expect("attack|attacks|attacked")?;
    let whom = p.attempt(|p| object_of(p, Sort::DAMAGEABLE));
    let mut with = p.after("with", |p| object_of(p, Sort::PERMANENT));
    if let Some((with, _)) = with.as_mut().filter(|(with, _)| with.how == How::Bare) {
        with.how = How::AtLeast(1);
    }
    let attackers = with.as_ref().map_or(Group::creatures(), |(_, group)| group.clone());
    let attacker = narrowed(attackers, vec![Quality::ControlledBy(who.clone())]);
    let mut event = Happening::from(Trigger::Attacks { attacker, whom: whom.as_ref().map(|(_, group)| group.clone()) })
        .by(Role::Player);
    if let Some((with, _)) = &with {
        event = event.with(with, Role::Object);
    }
    if let Some((whom, _)) = &whom {
        event = event.with(whom, Role::Other);
    }
    Some(Happening { batch: Some(event.per_other.then_some(Role::Other)), ..event })
}

/// "enters or attacks"
pub fn object_verbs(p: &mut Parser, subject: &Phrase) -> Option<Vec<Happening>> {
    let what = party(subject)?;
    // "blocks or becomes blocked by a creature" has one object for both verbs.
    if let Some((other, group)) = p.after("blocks or becomes blocked by", |p| object_of(p, Sort::PERMANENT)) {
        require(other.how == How::Some(Count::ONE))?;
        let blocks = Happening::from(Trigger::Blocks { blocker: what.clone(), attacker: group.clone() });
        let blocked = Happening::from(Trigger::Blocks { blocker: group, attacker: what }).by(Role::Other);
        return Some(vec![blocks.with(&other, Role::Other), blocked.with(&other, Role::Object)]);
    }
    p.eat("has|have");
    let mut events = p.list("or", |p| {
        first!(p, |p| moves(p, &what), |p| fights(p, &what), |p| damages(p, &what), |p| becomes(p, &what), |p| {
            super::deed::of_object(p, &what)
        })
    })?;
    if let How::AtLeast(least) = subject.how {
        require(events.iter().all(|event| event.at_least.is_none()))?;
        events.iter_mut().for_each(|event| event.at_least = Some(least));
    }
    Some(events)
}

/// "enters", "dies", "is put into your graveyard from anywhere"
fn moves(p: &mut Parser, what: &Group) -> Option<Happening> {
    let field = Some(Zone::Battlefield);
    let mut owner = None;
    let mut place = |p: &mut Parser| {
        if let Some(zone) = p.table(&[("the battlefield", field), ("anywhere", None)]) {
            return Some(zone);
        }
        let place = p.aside(quality::place).filter(|place| place.zones.len() == 1 && !place.single)?;
        owner = owner.take().or(place.owner);
        Some(place.zones.first().copied())
    };
    let mut more = Vec::new();
    let (from, to) = if p.eat("enter|enters|entered") {
        p.eat("the battlefield");
        more.extend(p.after("from", &mut place).flatten().map(Quality::CameFrom));
        (None, field)
    } else if p.eat("is|are exiled from the battlefield")
        || matches!(what, Group::This | Group::Attached | Group::Permanents(_))
            && !p.at("is|are put into exile from")
            && p.eat("is|are put into exile")
    {
        (field, Some(Zone::Exile))
    } else if p.eat("die|dies|died") {
        (field, Some(Zone::Graveyard))
    } else if p.eat("leave|leaves the battlefield without dying") {
        let elsewhere = [Zone::Hand, Zone::Library, Zone::Exile, Zone::Command].map(|to| Trigger::Moves {
            what: what.clone(),
            from: field,
            to: Some(to),
        });
        return Some(Trigger::Any(elsewhere.to_vec()).into());
    } else if p.eat("is|are returned to") {
        let to = place(p)?;
        p.eat("from the battlefield");
        (field, to)
    } else if p.eat("leave|leaves|left") {
        (Some(place(p)??), None)
    } else {
        p.expect("is|are|was|were put into")?;
        let to = place(p)?;
        if p.eat("from anywhere other than the battlefield") {
            more.push(Quality::CameFrom(Zone::Battlefield).negated());
            (None, to)
        } else if p.eat("from your library and/or your? graveyard") {
            more.extend([
                Quality::OwnedBy(Group::You),
                Quality::AnyOf([Zone::Library, Zone::Graveyard].map(Quality::CameFrom).to_vec()),
            ]);
            (None, to)
        } else {
            // Only a permanent can be one, and a card is one anywhere.
            let unsaid =
                if matches!(what, Group::Permanents(_) | Group::Attached | Group::Target(_) | Group::Remembered(_)) {
                    Some(field)
                } else {
                    matches!(what, Group::Objects(_)).then_some(None)
                };
            (p.after("from", &mut place).or(unsaid)?, to)
        }
    };
    more.extend(owner.map(Quality::OwnedBy));
    more.extend(
        p.after("under", |p| p.aside(super::reference::any_possessive).filter(|_| p.eat("control")))
            .map(Quality::ControlledBy),
    );
    if to == field {
        more.extend(p.table(&[("tapped", Quality::Tapped), ("untapped", Quality::Tapped.negated())]));
    }
    // A permanent is only on the battlefield, and a card in a zone only there.
    let is_placed = match what {
        Group::Permanents(_) => from == field || to == field,
        Group::Cards(..) | Group::Spells(_) => false,
        _ => true,
    };
    require(is_placed)?;
    more.retain(|quality| *what != Group::This || from == field || *quality != Quality::OwnedBy(Group::You));
    Some(Trigger::Moves { what: narrowed(what.clone(), more), from, to }.into())
}

/// "attacks you", "blocks a creature", "becomes blocked"
fn fights(p: &mut Parser, what: &Group) -> Option<Happening> {
    let what = what.clone();
    if p.eat("attack|attacks|attacked") {
        if p.eat("alone") {
            return Some(Trigger::AttacksAlone(what).into());
        }
        let whom = p.attempt(|p| object_of(p, Sort::DAMAGEABLE));
        let group = whom.as_ref().map(|(_, group)| group.clone());
        let unblocked = p.eat("and isn't|aren't blocked");
        let event = if unblocked {
            Trigger::Unblocked { attacker: what, whom: group }
        } else {
            Trigger::Attacks { attacker: what, whom: group }
        };
        return Some(whom.iter().fold(event.into(), |event: Happening, (whom, _)| event.with(whom, Role::Other)));
    }
    let blocks = p.table(&[("block|blocks|blocked", true), ("become|becomes|was|were blocked", false)])?;
    let other = p.after(if blocks { "" } else { "by" }, |p| object_of(p, Sort::PERMANENT));
    let group = other.as_ref().map_or(Group::creatures(), |(_, group)| group.clone());
    let (event, role, other_role) = if blocks {
        (Trigger::Blocks { blocker: what, attacker: group }, Role::Object, Role::Other)
    } else {
        (Trigger::Blocks { blocker: group, attacker: what }, Role::Other, Role::Object)
    };
    let event = Happening::from(event).by(role);
    // CR 509.3: with no object it triggers once, however many are blocked or blocking.
    match other {
        Some((other, _)) => require(!matches!(other.how, How::AtLeast(_))).map(|()| event.with(&other, other_role)),
        None => Some(event.once_per(role)),
    }
}

/// "combat damage", "damage"
pub fn damage_kind(p: &mut Parser) -> Option<Option<bool>> {
    p.table(&[("combat damage", Some(true)), ("noncombat damage", Some(false)), ("damage", None)])
}

/// "deals combat damage to a player", "is dealt damage"
fn damages(p: &mut Parser, what: &Group) -> Option<Happening> {
    if p.eat("is|are|was|were dealt") || p.at("dealt damage by") && p.eat("dealt") {
        let combat = damage_kind(p)?;
        let source = p.after("by", |p| p.aside(|p| matched(p, Sort::OBJECT))).unwrap_or_else(anything);
        return Some(
            Happening::from(Trigger::Damages { source, to: what.clone(), combat })
                .once_per(Role::Other)
                .by(Role::Other),
        );
    }
    let bound = |p: &mut Parser| require(p.at("exactly") || p.ahead("or more")).and_then(|()| comparison(p));
    if let Some((comparison, bound)) = p.after("deal|deals|dealt", bound) {
        let combat = damage_kind(p)?;
        let (object, to) = p.after("to", |p| object_of(p, Sort::DAMAGEABLE))?;
        let hit = Trigger::Damages { source: what.clone(), to, combat };
        return Some(
            Happening::from(Trigger::Where(
                Box::new(hit),
                Box::new(Condition::Compare(Amount::Event, comparison, bound)),
            ))
            .with(&object, Role::Other),
        );
    }
    let combat = p.after("deal|deals|dealt", damage_kind)?;
    let Some((object, to)) = p.after("to", |p| object_of(p, Sort::DAMAGEABLE)) else {
        let to = Group::Union(vec![everyone(), Group::Permanents(Vec::new())]);
        return Some(Happening::from(Trigger::Damages { source: what.clone(), to, combat }).once_per(Role::Object));
    };
    let event = Happening::from(Trigger::Damages { source: what.clone(), to, combat });
    if object.how == How::AtLeast(1) {
        // Once for each source, or else, for "one or more" sources, once in all.
        return Some(Happening { at_least: None, ..event.with(&object, Role::Other) }.once_per(Role::Object));
    }
    require(!matches!(object.how, How::AtLeast(_)))?;
    Some(event.with(&object, Role::Other))
}

/// "becomes tapped", "becomes the target of a spell", "fights"
fn becomes(p: &mut Parser, what: &Group) -> Option<Happening> {
    if let Some((spell, by)) = p.after("become|becomes the target of", |p| object_of(p, Sort::STACK)) {
        let mut event = Happening::from(Trigger::Targeted { what: what.clone(), by }).with(&spell, Role::Other);
        event.others.retain(|other| other.sort != Sort::PLAYER);
        event.others.insert(0, Mention::player(Group::Event(Role::Player)));
        return Some(event);
    }
    if p.eat("transforms into") {
        let into = matched(p, Sort::PERMANENT)?;
        return Some(
            Trigger::Transforms(if into == *what { into } else { narrowed(what.clone(), vec![Quality::Is(into)]) })
                .into(),
        );
    }
    let rows: [(&str, Of<Trigger>); 4] = [
        ("become|becomes tapped", Trigger::BecomesTapped),
        ("become|becomes untapped", Trigger::BecomesUntapped),
        ("fight|fights", Trigger::Fights),
        ("becomes monstrous", |what| Trigger::Designated(what, "monstrous".into())),
    ];
    Some(p.table(&rows)?(what.clone()).into())
}
