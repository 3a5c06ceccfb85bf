//! One verb of an event, and what its parties give later words to refer to.

use crate::lower::prelude::*;

/// One verb of an event.
pub struct Happening {
    pub trigger: Trigger,
    /// "two or more"
    pub at_least: Option<u8>,
    /// "your second spell each turn"
    pub nth: Option<u8>,
    /// "3 or more damage": what the amounts of the events that count as one must come to.
    pub total: Option<(Comparison, Amount)>,
    /// The verb counts once for simultaneous events, per this party.
    pub(super) batch: Option<Option<Role>>,
    /// The part that the subject plays.
    pub(super) role: Role,
    /// The other parties that later words can refer to.
    pub others: Vec<Mention>,
    /// Whether "one or more" counts once for each `Other`.
    pub(super) per_other: bool,
    has_amount: bool,
}

fn has_amount(trigger: &Trigger) -> bool {
    match trigger {
        Trigger::Damages { .. }
        | Trigger::GainsLife(_)
        | Trigger::LosesLife(_)
        | Trigger::GetsCounters { .. }
        | Trigger::LosesCounters { .. } => true,
        Trigger::Does { keyword_action, .. } => matches!(
            keyword_action,
            KeywordAction::PayLife
                | KeywordAction::Roll
                | KeywordAction::RollToVisit
                | KeywordAction::Scry
                | KeywordAction::ScryToBottom
                | KeywordAction::TakeExcessDamage { .. }
        ),
        Trigger::Any(events) => events.iter().all(has_amount),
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
            total: None,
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

    pub fn trigger_is_a_move(&self) -> bool {
        let is_move = |event: &Trigger| matches!(event, Trigger::Moves { .. });
        is_move(&self.trigger) || matches!(&self.trigger, Trigger::Any(events) if events.iter().all(is_move))
    }

    fn is_leaving(&self) -> bool {
        match self.trigger {
            Trigger::Moves { to, .. } => to != Some(Zone::Battlefield),
            Trigger::Sacrifices { .. } | Trigger::Discards { .. } => true,
            _ => false,
        }
    }

    pub(super) fn into_trigger(mut self) -> Option<Trigger> {
        if let Some((comparison, bound)) = self.total.take() {
            let is_so_much = Condition::Compare(Amount::Event, comparison, bound);
            return Some(super::event::only_when(self.into_trigger()?, is_so_much));
        }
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
    let is_theirs = |filter: &Filter| {
        matches!(filter, Filter::ControlledBy(Group::Opponents | Group::OpponentsOf(_) | Group::Players(_)))
    };
    let is_owned = filters_of(&party.group).contains(&Filter::OwnedBy(Group::Opponents));
    let opponent =
        filters_of(&party.group).iter().any(is_theirs).then(|| Mention::player(controller(Group::Event(role))));
    let opponent = opponent.or_else(|| is_owned.then(|| Mention::player(owner_of(Group::Event(role)))));
    let plural = matches!(party.how, How::AtLeast(_)) || party.how == How::Bare && party.mention.sort == Sort::PLAYER;
    opponent.into_iter().chain([Mention { plural, ..party.mention.by(Group::Event(role)) }]).collect()
}

/// Lets later words refer to the parties that a subject's events have in common.
pub(super) fn mention_parties(cx: &mut Context, subject: &Phrase, events: &[Happening]) {
    let Some(last) = events.last() else { return };
    if events.iter().all(|event| event.has_amount || event.at_least.is_some()) {
        cx.facts.push(Fact::EventAmount);
    }
    cx.facts.extend(implied_by(&last.trigger).filter(|_| events.len() == 1));
    let same_role = events.iter().all(|event| event.role == last.role);
    let handles = |event: &Happening| event.others.iter().map(|other| other.group.clone()).collect::<Vec<_>>();
    if events.iter().all(|event| handles(event) == handles(last)) {
        // In "saddles a Mount or crews a Vehicle" it is called both.
        let earlier = &events[..events.len() - 1];
        cx.mentions.extend(last.others.iter().enumerate().map(|(place, other)| {
            let nouns = earlier.iter().flat_map(|event| &event.others[place].nouns).chain(&other.nouns);
            Mention { nouns: nouns.cloned().collect(), ..other.clone() }
        }));
    } else if let (Some(other), How::Known, false) = (last.others.last(), &subject.how, same_role) {
        // "blocks or becomes blocked by a creature": whichever party is not the subject.
        let both = Group::Union(vec![Group::Event(Role::Object), Group::Event(Role::Other)]);
        cx.mentions.push(other.by(narrowed(both, vec![other_than(subject.group.clone())])));
    }
    let mut own = subject_parties(subject, last, same_role);
    if events.iter().any(Happening::is_leaving) {
        if matches!(subject.group, Group::This | Group::Attached) {
            cx.facts.push(Fact::ThisLeft);
        }
        if let Some(mention) = own.last_mut().filter(|mention| mention.sort == Sort::PERMANENT) {
            mention.sort = Sort::MOVABLE;
        }
    }
    let other = cx.mentions.last().filter(|it| !last.others.is_empty() && it.sort == Sort::PERMANENT);
    if let (Some(own), Some(other)) = (own.last().filter(|own| own.sort == Sort::PERMANENT), other) {
        let is_named = subject.group == Group::Attached;
        cx.facts.push(Fact::Parties { subject: own.group.clone(), is_named, other: other.clone() });
    }
    let nearer = if yields_to_others(subject, &last.others) { last.others.len() } else { 0 };
    let at = cx.mentions.len().saturating_sub(nearer);
    cx.mentions.splice(at..at, own);
}

fn implied_by(event: &Trigger) -> Option<Fact> {
    let only_target = |filter: &Filter| {
        let Filter::AllOf(parts) = filter else { return None };
        let [
            Filter::TargetsOnly(Group::Permanents(nouns)),
            Filter::HasValue(Value::Targets | Value::DifferentTargets, ..),
        ] = &parts[..]
        else {
            return None;
        };
        let target = Mention::one(Group::TargetsOf(Box::new(event_object())), Sort::PERMANENT);
        Some(Fact::InPassing(Mention { nouns: nouns.clone(), ..target }))
    };
    match event {
        Trigger::Blocks { .. } => Some(Fact::Block),
        Trigger::Casts { spell, .. } => filters_of(spell).iter().find_map(only_target),
        _ => None,
    }
}

/// What the subject gives later words to refer to. With verbs of different roles, it needs a handle of its own.
fn subject_parties(subject: &Phrase, last: &Happening, same_role: bool) -> Vec<Mention> {
    let mut own = match subject.how {
        _ if same_role => parties(subject, last.role),
        How::Known => vec![subject.mention.clone()],
        _ => Vec::new(),
    };
    // "enters under an opponent's control"
    let is_theirs = |group: &Group| filters_of(group).contains(&Filter::ControlledBy(Group::Opponents));
    if matches!(&last.trigger, Trigger::Moves { what, .. } if is_theirs(what) && !is_theirs(&subject.group)) {
        own.insert(0, Mention::player(controller(event_object())));
    }
    // "That player" is the one that it entered under, whoever controls it by now.
    if matches!(last.trigger, Trigger::Moves { to: Some(Zone::Battlefield), .. }) {
        for mention in own.iter_mut().filter(|it| it.group == controller(event_object())) {
            mention.group = Group::Event(Role::Player);
        }
    }
    // "is put into an opponent's graveyard"
    if let Trigger::Moves { what, .. } = &last.trigger
        && *what != subject.group
        && filters_of(what)
            .iter()
            .any(|it| matches!(it, Filter::OwnedBy(Group::Opponents | Group::OpponentsOf(_) | Group::Players(_))))
    {
        own.insert(0, Mention::player(owner_of(event_object())));
    }
    own
}

/// Whether a pronoun prefers the other parties to the subject. In "a player attacks another", "that player" is the one
/// attacked.
fn yields_to_others(subject: &Phrase, others: &[Mention]) -> bool {
    let names_a_player = others.iter().any(|other| other.sort == Sort::PLAYER && other.group != Group::You);
    subject.mention.sort == Sort::PLAYER && (names_a_player || others.iter().all(|it| !it.sort.meets(Sort::PLAYER)))
}
