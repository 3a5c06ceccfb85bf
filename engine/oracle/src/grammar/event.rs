//! Events: what follows "when" and "whenever". Verbs are taken in any tense, for [`super::history`].

use super::object_event::{becomes, damage_kind, object_verbs};
use super::prelude::*;
use super::{noun, term, time};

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
    pub others: Vec<Mention>,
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
        Trigger::Does { keyword_action, .. } => matches!(keyword_action, KeywordAction::PayLife | KeywordAction::Roll),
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

    /// Without its "one or more".
    pub fn however_many(self) -> Happening {
        Happening { at_least: None, ..self }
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
    let is_theirs = |filter: &Filter| matches!(filter, Filter::ControlledBy(Group::Opponents | Group::Players(_)));
    let is_owned = filters_of(&party.group).contains(&Filter::OwnedBy(Group::Opponents));
    let opponent =
        filters_of(&party.group).iter().any(is_theirs).then(|| Mention::player(controller(Group::Event(role))));
    let opponent = opponent.or_else(|| is_owned.then(|| Mention::player(owner_of(Group::Event(role)))));
    let plural = matches!(party.how, How::AtLeast(_)) || party.how == How::Bare && party.mention.sort == Sort::PLAYER;
    opponent.into_iter().chain([Mention { plural, ..party.mention.by(Group::Event(role)) }]).collect()
}

/// The group of a party: any one member of it will do.
pub fn party(phrase: &Phrase) -> Option<Group> {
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
    while let Some(next) = first!(p, |p| p.after("and", one), |p| p.after(",? or", event), |p| p.after(",? or", one)) {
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
    if let Some(trigger) =
        first!(p, super::keyword_action::fixed, super::keyword_action::impersonal, super::variant::event)
    {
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
            share_last_words(&mut events)?;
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

/// In "play a land or cast a spell from anywhere other than your hand", the last words are said of both.
fn share_last_words(events: &mut [Happening]) -> Option<()> {
    let [first, last] = events else { return Some(()) };
    match (&mut first.trigger, &last.trigger) {
        (Trigger::PlaysLand { land, .. }, Trigger::Casts { spell, .. }) if filters_of(land).len() == 1 => {
            let Group::Spells(filters) = spell else { return None };
            let came_from = |filter: &Filter| match filter {
                Filter::WasCast(Some(zone)) => Some(Filter::CameFrom(*zone)),
                _ => (*filter == super::filter::not_from_hand()).then(|| Filter::CameFrom(Zone::Hand).negated()),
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
        && filters_of(what).iter().any(|it| matches!(it, Filter::OwnedBy(Group::Opponents | Group::Players(_))))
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
    let names_a_player = last.others.iter().any(|other| other.sort == Sort::PLAYER && other.group != Group::You);
    let at = if subject.mention.sort == Sort::PLAYER
        && (names_a_player || last.others.iter().all(|it| !it.sort.meets(Sort::PLAYER)))
    {
        p.mentions.len() - last.others.len().min(p.mentions.len())
    } else {
        p.mentions.len()
    };
    let other = p.mentions.last().filter(|it| !last.others.is_empty() && it.sort == Sort::PERMANENT);
    if let (Some(own), Some(other)) = (own.last().filter(|own| own.sort == Sort::PERMANENT), other) {
        let is_named = subject.group == Group::Attached;
        p.facts.push(Fact::Parties { subject: own.group.clone(), is_named, other: other.clone() });
    }
    p.mentions.splice(at..at, own);
}

/// "one or more +1/+1 counters are put on this creature"
fn counters_put(p: &mut Parser) -> Option<(Phrase, Vec<Happening>)> {
    let each = p.table(&[("one or more", false), ("a|an", true)])?;
    let kind = term::any_counter(p)?;
    let gets = p.table(&[("is|are put on", true), ("is|are removed from", false)])?;
    let subject = phrase(p, Sort::MOVABLE)?;
    let what = subject.clone().matched()?;
    let trigger =
        if gets { Trigger::GetsCounters { what, kind } } else { Trigger::LosesCounters { what, kind, last: false } };
    Some((subject, vec![if each { Trigger::Each(Box::new(trigger)) } else { trigger }.into()]))
}

/// "casts a spell", "gains life", "cycles or discards a card"
pub fn player_verbs(p: &mut Parser, who: &Group) -> Option<Vec<Happening>> {
    p.list("or", |p| {
        first!(
            p,
            |p| plain_verb(p, who),
            |p| super::keyword_action::of_player(p, who),
            |p| transitive_verb(p, who),
            |p| attacks(p, who)
        )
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
        ("scry|scries", |who| does(who, KeywordAction::Scry, None)),
        ("surveil|surveils|surveilled", |who| does(who, KeywordAction::Surveil, None)),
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
                require(filters_of(&land).contains(&Filter::Type(CardType::Land)))
                    .map(|()| Trigger::PlaysLand { who, land })
            }),
        ),
        (
            "draw|draws|drew|drawn",
            (Sort::CARD, |who, card| require(card == Group::Objects(vec![Filter::Card])).map(|()| Trigger::Draws(who))),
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
    if let Trigger::PlaysLand { land, .. } = &mut event.trigger
        && p.eat("from exile")
    {
        *land = narrowed(land.clone(), vec![Filter::CameFrom(Zone::Exile)]);
    }
    if let Some(later) = p.attempt(|p| super::keyword_action::beyond_first_draw(p, Group::Candidate, 1)) {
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
    let attacker = narrowed(attackers, vec![Filter::ControlledBy(who.clone())]);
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
