//! What sorts of ability a face has, so that the rules can pass over most objects without reading them.

use rummage_model::{AbilityKind, CardType, Casting, Change, Continuous, Face, Keyword, Rule, Static, Works, Zone};

#[derive(Clone, Copy)]
pub(crate) enum Sort {
    Activated,
    /// An activated ability that works outside the battlefield.
    ActivatedElsewhere,
    /// Or a reminder of an unread one.
    Triggered,
    /// A static ability that changes characteristics.
    Modifying,
    /// A static ability that changes a rule or replaces events.
    Ruling,
    Casting,
    /// Its own text may let it be cast as an instant.
    Fast,
}

/// It may name a sort that the face lacks, and never leaves one out. So it need not be stored.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Outline(u8);

impl Default for Outline {
    fn default() -> Outline {
        Outline(u8::MAX)
    }
}

impl Outline {
    pub fn of(face: &Face) -> Outline {
        let mut bits = 0;
        let mut note = |sort: Sort, holds: bool| bits |= u8::from(holds) << sort as u8;
        note(Sort::Fast, face.types.is(CardType::Instant));
        note(Sort::Triggered, !face.unread.is_empty());
        for ability in &face.abilities {
            match &ability.kind {
                AbilityKind::Activated(it) => {
                    note(Sort::Activated, true);
                    note(Sort::ActivatedElsewhere, it.zone != Zone::Battlefield);
                }
                AbilityKind::Triggered(_) => note(Sort::Triggered, true),
                AbilityKind::Static(it) => {
                    let modifies = |effect: &Continuous| matches!(effect, Continuous::Modify(..));
                    note(Sort::Modifying, it.effects.iter().any(modifies));
                    note(Sort::Ruling, !it.effects.iter().all(modifies));
                    note(Sort::Fast, may_hasten_itself(it));
                }
                AbilityKind::Casting(casting) => {
                    note(Sort::Casting, true);
                    note(Sort::Fast, matches!(&**casting, Casting::Alternative(it) if it.flash));
                }
                AbilityKind::Keyword(keyword) => note(Sort::Fast, *keyword == Keyword::Flash),
                _ => {}
            }
        }
        Outline(bits)
    }

    pub fn has(self, sort: Sort) -> bool {
        self.0 >> sort as u8 & 1 == 1
    }
}

fn may_hasten_itself(ability: &Static) -> bool {
    let hastens = |effect: &Continuous| match effect {
        Continuous::Modify(_, changes) => changes.iter().any(|change| matches!(change, Change::Gain(_))),
        Continuous::Rule(rule) => matches!(rule, Rule::Flash { .. }),
        Continuous::Replace(_) => false,
    };
    ability.works != Works::OnBattlefield && ability.effects.iter().any(hastens)
}
