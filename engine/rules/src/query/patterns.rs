//! Matching events against patterns (CR 603.2).

use std::collections::BTreeMap;

use rummage_model::{CounterKind, Group, Keyword, KeywordAction, ManaTypes, Role, Trigger, Zone};

use super::groups::without_repeats;
use crate::state::{Context, Entities, Event, EventFamily, EventKind, EventRoles, Scope};
use crate::{Entity, Game, ObjectId};

/// One more than can trigger, so that the log tells of the limit.
const UNIT_LIMIT: i32 = crate::limits::TRIGGER_LIMIT as i32 + 1;

/// Calls `found` with each family of events that the pattern can match.
pub(crate) fn families(trigger: &Trigger, found: &mut impl FnMut(EventFamily)) {
    use Trigger::*;
    match trigger {
        Begins(..) => found(EventFamily::Step),
        Moves { .. } | Sacrifices { .. } | Creates { .. } => found(EventFamily::Move),
        Attacks { .. } | AttacksAlone(_) | Unblocked { .. } | Blocks { .. } => found(EventFamily::Combat),
        Damages { .. } => found(EventFamily::Damage),
        Casts { .. } | Activates { .. } | Uses { .. } | PlaysLand { .. } | Targeted { .. } => found(EventFamily::Play),
        Draws(_) | Discards { .. } | Mills { .. } => found(EventFamily::Cards),
        GainsLife(_) | LosesLife(_) => found(EventFamily::Life),
        BecomesTapped(_) | BecomesUntapped(_) => found(EventFamily::Tap),
        TapsForMana { .. } | AddsMana { .. } => found(EventFamily::Mana),
        Does { .. } => found(EventFamily::KeywordAction),
        State(_) => found(EventFamily::State),
        CausesTrigger { .. } | FinalChapterTriggers(_) => found(EventFamily::Other),
        LosesCounters { .. } | GetsCounters { .. } | Chapter(_) | Fights(_) | Transforms(_) | Designated(..) => {
            found(EventFamily::Other)
        }
        Any(triggers) => triggers.iter().for_each(|trigger| families(trigger, found)),
        Together { event, .. } | NthThisTurn(_, event) | FirstThisTurn(_, event) | Where(event, _) | Each(event) => {
            families(event, found)
        }
    }
}

/// Whether only an event that the ability's own object takes part in can match. Such an ability is looked up from the
/// event, so a wide board of them costs nothing.
pub(crate) fn is_about_itself(trigger: &Trigger) -> bool {
    use Trigger::*;
    match trigger {
        Begins(..) | Draws(_) | GainsLife(_) | LosesLife(_) | Creates { .. } => false,
        TapsForMana { .. } | AddsMana { .. } | State(_) => false,
        Does { what, .. } => *what == Some(Group::This),
        CausesTrigger { .. } | FinalChapterTriggers(_) => false,
        Chapter(_) => true,
        Moves { what: it, .. }
        | Attacks { attacker: it, .. }
        | AttacksAlone(it)
        | Unblocked { attacker: it, .. }
        | Casts { spell: it, .. }
        | Activates { source: it, .. }
        | Uses { source: it, .. }
        | PlaysLand { land: it, .. }
        | Targeted { what: it, .. }
        | Discards { card: it, .. }
        | Mills { card: it, .. }
        | Sacrifices { what: it, .. }
        | BecomesTapped(it)
        | BecomesUntapped(it)
        | GetsCounters { what: it, .. }
        | LosesCounters { what: it, .. }
        | Fights(it)
        | Transforms(it)
        | Designated(it, _) => *it == Group::This,
        Blocks { blocker: a, attacker: b } | Damages { source: a, to: b, .. } => *a == Group::This || *b == Group::This,
        Any(triggers) => triggers.iter().all(is_about_itself),
        Together { event, .. } | NthThisTurn(_, event) | FirstThisTurn(_, event) | Where(event, _) | Each(event) => {
            is_about_itself(event)
        }
    }
}

/// Whether the pattern is matched by the abilities that there were just before the event (CR 603.10a).
pub(crate) fn looks_back(trigger: &Trigger) -> bool {
    match trigger {
        Trigger::Moves { from, .. } => matches!(from, Some(Zone::Battlefield | Zone::Graveyard)),
        Trigger::Sacrifices { .. } => true,
        // CR 603.10b-f
        Trigger::Does { keyword_action, .. } => {
            matches!(
                keyword_action,
                KeywordAction::PhaseOut
                    | KeywordAction::Unattach
                    | KeywordAction::Counter
                    | KeywordAction::LoseGame
                    | KeywordAction::Destroy
            )
        }
        Trigger::Together { event, .. }
        | Trigger::NthThisTurn(_, event)
        | Trigger::FirstThisTurn(_, event)
        | Trigger::Each(event)
        | Trigger::Where(event, _) => looks_back(event),
        _ => false,
    }
}

impl Game {
    /// Each time that the pattern occurs among simultaneous events. With `looking_back`, only the alternatives that
    /// do, or do not, look back in time count.
    pub(crate) fn occurrences(
        &self,
        trigger: &Trigger,
        events: &[Event],
        scope: Scope,
        looking_back: Option<bool>,
    ) -> Vec<EventRoles> {
        match trigger {
            Trigger::Together { at_least, per, event } => {
                let mut found = self.occurrences(event, events, scope, looking_back);
                // CR 509.3c: a plain "becomes blocked" needs no blocker.
                if let Trigger::Blocks { blocker, attacker } = &**event
                    && *per == Some(Role::Other)
                    && *blocker == Group::creatures()
                    && looking_back != Some(true)
                {
                    found.retain(|block| block.amount == 1);
                    let blocked = events.iter().filter(|it| it.kind == EventKind::Blocked && it.object.is_none());
                    let blocked = blocked.filter_map(|it| it.other).filter(|it| self.includes(attacker, *it, scope));
                    found.extend(
                        blocked.map(|it| EventRoles { other: [it].into_iter().collect(), ..EventRoles::default() }),
                    );
                }
                gather(found, *per, usize::from(*at_least))
            }
            Trigger::Any(triggers) => {
                // One event that fits two of the alternatives is still one event.
                let mut found: Vec<EventRoles> = Vec::new();
                for trigger in triggers {
                    let mut more = self.occurrences(trigger, events, scope, looking_back);
                    // CR 714.2c: each chapter is an ability of its own.
                    more.retain(|event_roles| matches!(trigger, Trigger::Chapter(_)) || !found.contains(event_roles));
                    found.extend(more);
                }
                found
            }
            Trigger::Each(inner) => {
                let units = |it: EventRoles| {
                    std::iter::repeat_n(EventRoles { amount: 1, ..it.clone() }, it.amount.clamp(0, UNIT_LIMIT) as usize)
                };
                self.occurrences(inner, events, scope, looking_back).into_iter().flat_map(units).collect()
            }
            Trigger::Where(inner, condition) => {
                let mut found = self.occurrences(inner, events, scope, looking_back);
                found.retain(|event_roles| {
                    let context = Context { event: event_roles.clone(), ..scope.to_context() };
                    self.holds(condition, Scope { context: &context, ..scope })
                });
                found
            }
            _ if looking_back.is_some_and(|wanted| wanted != looks_back(trigger)) => Vec::new(),
            Trigger::FirstThisTurn(role, inner) => {
                let mut found = self.occurrences(inner, events, scope, None);
                // The history ends with these events, so a participant's times beyond those among them were earlier
                // ones.
                let mut earlier: BTreeMap<Entities, isize> = BTreeMap::new();
                for (all, sign) in [(&self.occurrences_this_turn(inner, scope), 1), (&found, -1)] {
                    all.iter().for_each(|it| *earlier.entry(it.in_role(*role).clone()).or_default() += sign);
                }
                found.retain(|it| earlier.remove(it.in_role(*role)) == Some(0));
                found
            }
            Trigger::NthThisTurn(nth, inner) => {
                let so_far = self.occurrences_this_turn(inner, scope);
                let nth_of =
                    |player| so_far.iter().filter(move |it| it.player == player).nth(usize::from(*nth).max(1) - 1);
                let mut found = self.occurrences(inner, events, scope, None);
                let (together, mut passed) = (found.clone(), Vec::new());
                found.retain(|event_roles| {
                    // Events with no object can be equal, so the count must also be reached by this very one.
                    let count = |all: &[EventRoles]| all.iter().filter(|it| it.player == event_roles.player).count();
                    passed.push(event_roles.clone());
                    let just_now = !event_roles.object.is_empty()
                        || count(&so_far) + count(&passed) == usize::from(*nth) + count(&together);
                    just_now && nth_of(event_roles.player.clone()) == Some(event_roles)
                });
                found
            }
            _ => events.iter().filter_map(|event| self.matches(trigger, event, scope)).collect(),
        }
    }

    pub(super) fn matches(&self, trigger: &Trigger, event: &Event, scope: Scope) -> Option<EventRoles> {
        use {EventKind as E, Trigger as T};
        let player = |who: &Group| self.includes(who, event.player, scope);
        let object =
            |what: &Group| event.object.is_some_and(|id| self.describes(what, &self.at_event(event, id), scope));
        let other = |whom: &Group| event.other.is_some_and(|other| self.includes(whom, other, scope));
        let kind = event.kind;
        let fits = match trigger {
            T::Moves { what, from, to } => return self.matches_move(what, (*from, *to), event, scope),
            T::Begins(step, whose) => return (kind == E::Began(*step)).then(|| self.owners_of_step(whose, scope))?,
            T::Attacks { attacker, whom } => {
                matches!(kind, E::Attacked { .. }) && object(attacker) && whom.as_ref().is_none_or(other)
            }
            T::AttacksAlone(attacker) => kind == E::Attacked { alone: true } && object(attacker),
            T::Unblocked { attacker, whom } => {
                kind == E::Unblocked && object(attacker) && whom.as_ref().is_none_or(other)
            }
            // CR 509.3d, 509.4: what enters blocking never "blocked", but the attacker becomes blocked by it.
            T::Blocks { blocker, attacker }
                if kind == E::Blocked
                    && event.amount == 0
                    && (self.is_reference(blocker, scope) || *attacker == Group::creatures()) =>
            {
                false
            }
            T::Blocks { blocker, attacker } => kind == E::Blocked && object(blocker) && other(attacker),
            T::Damages { source, to, combat: wanted } => {
                matches!(kind, E::Damaged { combat } if wanted.is_none_or(|wanted| wanted == combat))
                    && object(source)
                    && other(to)
            }
            T::Casts { who, spell } => {
                let is_of_card = || self.is_reference(spell, scope) || matches!(spell, Group::Cards(..));
                let was_card = |card| is_of_card() && self.includes(spell, card, scope);
                // To a permanent, "another spell" is any but the one that it was.
                let own = event.object.filter(|spell| self.becomes(*spell, scope.source));
                let fits = || {
                    own.map_or_else(|| object(spell), |source| self.includes(spell, source, Scope { source, ..scope }))
                };
                matches!(kind, E::Cast { card } if player(who) && (fits() || was_card(card)))
            }
            T::Activates { who, source } => matches!(kind, E::Activated { .. }) && player(who) && object(source),
            T::Uses { who, keyword, source } => {
                let is_loyalty = || {
                    let ability = event.other.and_then(Entity::object).and_then(|id| self.object(id).stacked.as_ref());
                    ability.and_then(|it| it.activated.as_ref()).is_some_and(|it| it.is_named(*keyword))
                };
                matches!(kind, E::Activated { keyword: used } if used == Some(*keyword) || *keyword == "loyalty" && is_loyalty())
                    && player(who)
                    && object(source)
            }
            // "from among cards exiled with this" is of the card as it was.
            T::PlaysLand { who, land: cards @ Group::Cards(..) } => {
                let was_card = |earlier: &Event| {
                    matches!(earlier.kind, E::Moved { from: Some((_, card)), to: Some((_, land)) }
                        if Some(land) == event.object && self.includes(cards, card, scope))
                };
                kind == E::PlayedLand && player(who) && self.turn.history.iter().any(was_card)
            }
            T::PlaysLand { who, land } => kind == E::PlayedLand && player(who) && object(land),
            T::Targeted { what, by } => {
                matches!(kind, E::Targeted(target) if other(by) && self.includes(what, target, scope))
            }
            T::Draws(who) => kind == E::Drew && player(who),
            T::Discards { who, card } => {
                let after_madness = || event.object.and_then(|id| self.after_madness(id));
                kind == E::Discarded
                    && player(who)
                    && (object(card) || after_madness().is_some_and(|it| self.includes(card, it, scope)))
            }
            T::Mills { who, card } => kind == E::Milled && player(who) && object(card),
            T::Sacrifices { who, what } => kind == E::Sacrificed && player(who) && object(what),
            T::Creates { who, token } => kind == E::Created && player(who) && object(token),
            T::GainsLife(who) => kind == E::GainedLife && player(who),
            T::LosesLife(who) => kind == E::LostLife && player(who),
            T::BecomesTapped(what) => kind == E::Tapped && object(what),
            T::BecomesUntapped(what) => kind == E::Untapped && object(what),
            T::GetsCounters { what, kind: wanted } => {
                matches!(kind, E::GotCounters { kind, .. } if wanted.is_none_or(|wanted| wanted == kind))
                    && (object(what) || other(what))
            }
            T::Chapter(chapter) => {
                let E::GotCounters { kind: CounterKind::Lore, total } = kind else { return None };
                let before = total.saturating_sub(event.amount.unsigned_abs());
                // CR 702.155a
                let saga = self.object(scope.source);
                let first = if saga.now.has(Keyword::ReadAhead) && saga.arrived == self.turn.number {
                    total
                } else {
                    before + 1
                };
                object(&Group::This) && (first..=total).contains(&u32::from(*chapter))
            }
            T::LosesCounters { what, kind: wanted, last } => {
                matches!(kind, E::LostCounters { kind, left } if wanted.is_none_or(|wanted| wanted == kind) && (!last || left == 0))
                    && (object(what) || other(what))
            }
            T::AddsMana { who, what, mana } => {
                matches!(kind, E::TappedForMana(made) | E::AddedMana(made) if made.intersects(self.type_choice(mana, scope)))
                    && player(who)
                    && object(what)
            }
            T::TapsForMana { who, what, mana } => {
                matches!(kind, E::TappedForMana(made) if made.intersects(*mana)) && player(who) && object(what)
            }
            T::Does { who, keyword_action, what, other: second } => {
                kind == E::Did(*keyword_action)
                    && player(who)
                    && what.as_ref().is_none_or(object)
                    && second.as_ref().is_none_or(other)
            }
            T::State(_) | T::CausesTrigger { .. } | T::FinalChapterTriggers(_) => false,
            T::Fights(what) => kind == E::Fought && object(what),
            T::Transforms(what) => kind == E::Transformed && object(what),
            T::Designated(what, name) => kind == E::Designated(*name) && object(what),

            T::Any(_) | T::Together { .. } | T::NthThisTurn(..) | T::FirstThisTurn(..) | T::Where(..) | T::Each(_) => {
                return self.occurrences(trigger, std::slice::from_ref(event), scope, None).pop();
            }
        };
        let object = if let E::Targeted(target) = kind { Some(target) } else { event.object.map(Entity::from) };
        // CR 801.7
        let is_in_range = || {
            [Some(event.player.into()), object, event.other]
                .into_iter()
                .flatten()
                .all(|it| self.reaches(scope, self.object_or_player(it)))
        };
        (fits && is_in_range()).then(|| EventRoles {
            object: object.into_iter().collect(),
            other: event.other.into_iter().collect(),
            player: [event.player.into()].into_iter().collect(),
            amount: event.amount,
            greatest: if let T::Chapter(chapter) = trigger { i32::from(*chapter) } else { event.amount },
            counters: if let E::GotCounters { kind, .. } = kind { vec![(kind, event.amount)] } else { Vec::new() },
            produced: if let E::TappedForMana(made) | E::AddedMana(made) = kind { made } else { ManaTypes::NONE },
        })
    }

    /// CR 400.7k: a discarded card that its own ability exiled is found again in the graveyard.
    fn after_madness(&self, discarded: ObjectId) -> Option<ObjectId> {
        let card = self.object(discarded);
        let by_itself = card.put_by.is_some_and(|by| self.object(by).became == Some(discarded));
        card.became.filter(|later| by_itself && self.object(*later).zone == Zone::Graveyard)
    }

    /// Whether the spell has become this permanent, or is entering as it.
    fn becomes(&self, spell: ObjectId, permanent: ObjectId) -> bool {
        let it = self.object(permanent);
        let is_entering = self.resolving == Some(spell) && !it.exists() && it.timestamp == 0;
        it.zone == Zone::Battlefield && (is_entering || self.object(spell).became == Some(permanent))
    }

    /// A team's step begins once, for all of its players.
    fn owners_of_step(&self, whose: &Group, scope: Scope) -> Option<EventRoles> {
        let owners = self.active_players().filter(|player| self.includes(whose, *player, scope));
        let event_roles =
            EventRoles { player: owners.map(Entity::from).collect(), amount: 1, greatest: 1, ..EventRoles::default() };
        (!event_roles.player.is_empty()).then_some(event_roles)
    }

    fn matches_move(
        &self,
        what: &Group,
        (wanted_from, wanted_to): (Option<Zone>, Option<Zone>),
        event: &Event,
        scope: Scope,
    ) -> Option<EventRoles> {
        let EventKind::Moved { from, to } = event.kind else { return None };
        let is = |wanted: Option<Zone>, side: Option<(Zone, _)>| wanted.is_none() || wanted == side.map(|side| side.0);
        if !is(wanted_from, from) || !is(wanted_to, to) {
            return None;
        }
        let (_, id) = if matches!(wanted_from, Some(Zone::Battlefield | Zone::Graveyard)) { from } else { to }?;
        let object = self.at_event(event, id);
        self.describes(what, &object, scope).then(|| EventRoles {
            object: [id.into()].into_iter().collect(),
            player: [object.controller().into()].into_iter().collect(),
            amount: 1,
            ..EventRoles::default()
        })
    }
}

/// Joins simultaneous occurrences into one, or into one for each participant in a role (CR 603.2c).
fn gather(occurrences: Vec<EventRoles>, per: Option<Role>, at_least: usize) -> Vec<EventRoles> {
    let mut groups: BTreeMap<Option<Entity>, Vec<EventRoles>> = BTreeMap::new();
    for event_roles in occurrences {
        groups.entry(per.and_then(|role| event_roles.in_role(role).first().copied())).or_default().push(event_roles);
    }
    let join = |group: Vec<EventRoles>| {
        let all = |role| without_repeats(group.iter().flat_map(|event_roles| event_roles.in_role(role)).copied());
        let amount = group.iter().fold(0, |total: i32, event_roles| total.saturating_add(event_roles.amount));
        EventRoles {
            object: all(Role::Object),
            other: all(Role::Other),
            player: all(Role::Player),
            amount,
            greatest: group.iter().map(|event_roles| event_roles.amount).max().unwrap_or(0),
            counters: group.iter().flat_map(|event_roles| event_roles.counters.iter().copied()).collect(),
            ..EventRoles::default()
        }
    };
    groups.into_values().filter(|group| group.len() >= at_least).map(join).collect()
}
