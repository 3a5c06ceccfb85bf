//! Who may lead a deck, alone or in a pair (CR 903.3, 702.124).

use rummage_model::{CardType, DeckRule, SubtypeKind, Supertype, TypeLine};

use super::{Problem, rules};
use crate::Entry;

/// A card as a possible commander.
pub(super) struct Candidate<'a> {
    pub entry: &'a Entry,
    types: TypeLine,
    rules: Vec<DeckRule>,
}

impl<'a> Candidate<'a> {
    pub fn new(entry: &'a Entry) -> Candidate<'a> {
        Candidate { entry, types: rules::types(entry.card()), rules: rules::deck_rules(entry.card()) }
    }

    fn is_legendary(&self) -> bool {
        self.types.supertypes.contains(Supertype::Legendary) && !self.entry.facts().meld_result
    }

    /// CR 702.124k
    pub fn is_background(&self) -> bool {
        self.is_legendary() && self.types.is(CardType::Enchantment) && self.types.has_subtype("Background")
    }

    /// CR 903.3, 903.3a, 702.124k
    pub fn can_lead_alone(&self) -> bool {
        let spacecraft = self.types.has_subtype("Spacecraft") && self.entry.card().front.power.is_some();
        let body = self.types.is(CardType::Creature) || self.types.has_subtype("Vehicle") || spacecraft;
        (self.is_legendary() && body && !self.is_background()) || self.rules.contains(&DeckRule::CanBeCommander)
    }

    /// CR 702.124m
    fn is_doctor(&self) -> bool {
        let creature_types = self.types.subtypes.iter().filter(|subtype| subtype.kind() == SubtypeKind::Creature);
        let only_two = self.types.is(CardType::Creature) && creature_types.count() == 2;
        only_two && self.types.has_subtype("Time Lord") && self.types.has_subtype("Doctor")
    }

    pub fn has_deck_rules(&self) -> bool {
        !self.rules.is_empty()
    }

    /// Whether a partner ability of this card lets the other one lead beside it.
    fn invites(&self, other: &Candidate) -> bool {
        self.rules.iter().any(|rule| match rule {
            // CR 702.124f, h, i: both need the very same ability.
            DeckRule::Partner | DeckRule::PartnerGroup(_) => other.rules.contains(rule),
            // CR 702.124j
            DeckRule::PartnerWith(name) => {
                *name == other.entry.front_name()
                    && other.rules.contains(&DeckRule::PartnerWith(self.entry.front_name().into()))
            }
            DeckRule::ChooseABackground => other.is_background(),
            DeckRule::DoctorsCompanion => other.is_doctor(),
            _ => false,
        })
    }

    pub fn pairs_with(&self, other: &Candidate) -> bool {
        let two_legends = self.is_legendary() && other.is_legendary() && !std::ptr::eq(self.entry, other.entry);
        two_legends && (self.invites(other) || other.invites(self))
    }

    fn wish(&self) -> String {
        let wish = self.rules.iter().find_map(|rule| match rule {
            DeckRule::Partner => Some("needs another card with plain partner".to_owned()),
            DeckRule::PartnerGroup(group) => Some(format!("needs another card with partner—{group}")),
            DeckRule::PartnerWith(name) => Some(format!("partners only with {name}")),
            DeckRule::ChooseABackground => Some("needs a Background".to_owned()),
            DeckRule::DoctorsCompanion => Some("needs a Time Lord Doctor with no other creature type".to_owned()),
            _ => None,
        });
        let plain =
            if self.is_background() { "needs a commander that chooses a Background" } else { "has no partner ability" };
        format!("{} {}", self.entry.front_name(), wish.as_deref().unwrap_or(plain))
    }

    fn unfit(&self) -> Option<Problem> {
        let reason = match self.is_background() {
            _ if self.can_lead_alone() => return None,
            true => "is a Background, so it can lead only beside a commander that chooses a Background",
            false => {
                "can't be a commander: that takes a legendary creature, a legendary Vehicle or Spacecraft with power and toughness, or a card that says it can"
            }
        };
        Some(Problem::about(&[self.entry], format!("{} {reason}.", self.entry.front_name())))
    }
}

pub(super) fn check(format: super::DeckFormat, leaders: &[Option<&Entry>]) -> Option<Problem> {
    let is_walker = |it: Candidate| it.is_legendary() && it.types.is(CardType::Planeswalker);
    match (format, leaders) {
        // CR 903.12c
        (super::DeckFormat::Brawl, [Some(only)]) if is_walker(Candidate::new(only)) => None,
        _ if format.has_commander() => leadership(leaders),
        _ => (!leaders.is_empty()).then(|| Problem::new(format!("A deck for {} has no commander.", format.name()))),
    }
}

/// Why these cards can't lead a deck, if they can't. `None` stands for an unknown name, which might be anything.
pub(crate) fn leadership(leaders: &[Option<&Entry>]) -> Option<Problem> {
    match *leaders {
        [] => Some(Problem::new("The deck has no commander.")),
        [None] | [None, None] => None,
        [Some(only)] => Candidate::new(only).unfit(),
        [Some(known), None] | [None, Some(known)] => {
            Some(Candidate::new(known)).filter(|known| !known.is_background()).and_then(|known| known.unfit())
        }
        [Some(first), Some(second)] => {
            let (a, b) = (Candidate::new(first), Candidate::new(second));
            let (one, other) = (first.front_name(), second.front_name());
            let text = || format!("{one} and {other} can't lead together: {}, and {}.", a.wish(), b.wish());
            (!a.pairs_with(&b)).then(|| Problem::about(&[first, second], text()))
        }
        // CR 702.124g
        _ => Some(Problem::new("The deck has more than two commanders.")),
    }
}
