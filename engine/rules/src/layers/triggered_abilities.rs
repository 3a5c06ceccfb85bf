//! The triggered abilities that are working, by the events that they wait for.

use std::ops::BitOr;
use std::sync::Arc;

use rummage_model::{AbilityKind, CardType, Face, Filter, Group, Trigger, Triggered, Zone};

use crate::query::{families, is_about_itself};
use crate::state::{Event, EventFamily, EventKind, Kind, Object};
use crate::{Game, ObjectId};

const PAGE: usize = 64;

/// Something that waits for events.
#[derive(Clone, Debug)]
pub(crate) enum TriggeredAbility {
    /// With its place among its object's abilities.
    Ability(u16, Arc<Triggered>),
    /// This entry of the face's unread lines.
    Reminder(usize, Arc<Face>),
}

impl TriggeredAbility {
    /// All that the object has, whether or not they work where it is.
    pub fn all_of(object: &Object) -> impl Iterator<Item = TriggeredAbility> {
        let abilities = object.now.numbered_abilities().filter_map(|(place, ability)| match &ability.kind {
            AbilityKind::Triggered(triggered) => Some(TriggeredAbility::Ability(place, triggered.clone())),
            _ => None,
        });
        let face = &object.now.face;
        let unread = face
            .unread
            .iter()
            .enumerate()
            .filter(|(_, line)| line.reminder.is_some() && !object.now.lost_all_abilities);
        abilities.chain(unread.map(|(line, _)| TriggeredAbility::Reminder(line, face.clone())))
    }

    pub fn trigger(&self) -> Option<&Trigger> {
        match self {
            TriggeredAbility::Ability(_, ability) => Some(&ability.trigger),
            TriggeredAbility::Reminder(line, face) => face.unread[*line].reminder.as_ref(),
        }
    }

    /// CR 113.6
    fn works_for(&self, object: &Object) -> bool {
        let zone = if let TriggeredAbility::Ability(_, ability) = self { ability.zone } else { Zone::Battlefield };
        zone == object.zone || object.kind == Kind::Emblem
    }

    pub(super) fn is_indexed_for(&self, object: &Object) -> bool {
        self.works_for(object) && self.trigger().is_some_and(|trigger| !is_about_itself(trigger))
    }
}

/// A set of sorts of event: a bit for each family, and one for each card type that may enter the battlefield.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct EventSorts(u64);

impl BitOr for EventSorts {
    type Output = EventSorts;

    fn bitor(self, other: EventSorts) -> EventSorts {
        EventSorts(self.0 | other.0)
    }
}

impl From<EventFamily> for EventSorts {
    fn from(family: EventFamily) -> EventSorts {
        EventSorts(1 << family as u8)
    }
}

impl EventSorts {
    fn entering(card_type: CardType) -> EventSorts {
        EventSorts(1 << (32 + card_type as u8))
    }

    fn awaited_by(trigger: &Trigger) -> EventSorts {
        if let Trigger::Moves { what: Group::Permanents(filters), from: None, to: Some(Zone::Battlefield) } = trigger
            && let Some(Filter::Type(card_type)) = filters.iter().find(|it| matches!(it, Filter::Type(_)))
        {
            return EventSorts::entering(*card_type);
        }
        let mut sorts = EventSorts::default();
        families(trigger, &mut |family| sorts = sorts | family.into());
        sorts
    }

    fn meets(self, other: EventSorts) -> bool {
        self.0 & other.0 != 0
    }
}

impl Game {
    pub(crate) fn sorts_of(&self, events: &[Event]) -> EventSorts {
        let sorts = events.iter().map(|event| match event.kind {
            EventKind::Moved { to: Some((Zone::Battlefield, id)), .. } => {
                let types = self.object(id).now.types.types.iter();
                types.map(EventSorts::entering).fold(EventFamily::Move.into(), EventSorts::bitor)
            }
            kind => kind.family().into(),
        });
        sorts.fold(EventSorts::default(), EventSorts::bitor)
    }
}

type Entry = (EventSorts, ObjectId, TriggeredAbility);

/// In pages, so that a long list is cheap to copy and to pass over.
#[derive(Clone, Debug, Default)]
pub(super) struct TriggerIndex {
    full_pages: Vec<(EventSorts, Arc<[Entry]>)>,
    rest: Vec<Entry>,
    awaited: EventSorts,
}

impl TriggerIndex {
    pub fn add(&mut self, object: &Object) {
        for triggered_ability in
            TriggeredAbility::all_of(object).filter(|triggered_ability| triggered_ability.is_indexed_for(object))
        {
            let awaited = triggered_ability.trigger().map(EventSorts::awaited_by).unwrap_or_default();
            self.awaited = self.awaited | awaited;
            self.rest.push((awaited, object.id, triggered_ability));
            if self.rest.len() == PAGE {
                let awaited = self.rest.iter().fold(EventSorts::default(), |all, (sorts, ..)| all | *sorts);
                self.full_pages.push((awaited, std::mem::take(&mut self.rest).into()));
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.full_pages.is_empty() && self.rest.is_empty()
    }

    pub fn awaits(&self, sorts: EventSorts) -> bool {
        self.awaited.meets(sorts)
    }

    pub fn awaiting(&self, sorts: EventSorts) -> impl Iterator<Item = (ObjectId, &TriggeredAbility)> {
        let pages = self.full_pages.iter().filter(move |(all, _)| all.meets(sorts)).flat_map(|(_, page)| page.iter());
        let entries = pages.chain(if self.awaits(sorts) { &self.rest[..] } else { &[] });
        entries
            .filter(move |(awaited, ..)| awaited.meets(sorts))
            .map(|(_, source, triggered_ability)| (*source, triggered_ability))
    }
}
