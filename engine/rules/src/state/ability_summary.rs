//! What sorts of ability a face has, so that the rules can pass over most objects without reading them.

use rummage_model::{
    AbilityKind, Activated, Amount, CardType, Casting, Change, Continuous, Cost, Effect, Face, Form, FunctionsIn,
    Group, Keyword, ManaTypeChoice, ManaTypes, Production, Rule, Static, Zone,
};

use crate::mana::MaxMana;

pub(super) const HELPS_TO_PAY: [Keyword; 4] = [Keyword::Assist, Keyword::Convoke, Keyword::Delve, Keyword::Improvise];

#[derive(Clone, Copy)]
pub(crate) enum AbilityCategory {
    Activated,
    /// An activated ability that works outside the battlefield.
    ActivatedElsewhere,
    /// An activated ability without {T}.
    ActivatedWhileTapped,
    /// Or a reminder of an unread one.
    Triggered,
    /// A static ability that changes characteristics.
    Modifying,
    /// A static ability that changes a rule or replaces events.
    Ruling,
    Casting,
    /// Its own text may let it be cast as an instant.
    Fast,
    /// Its own text may let it be cast with less mana than any cost on it says.
    Cheaper,
}

/// It may name a sort that the face lacks, and never leaves one out. So it need not be stored.
#[derive(Clone, Copy, Debug)]
pub(crate) struct AbilitySummary {
    sorts: u16,
    /// Of its mana abilities.
    pub mana: MaxMana,
    /// Some of the types of which {T} gives one mana, with no strings attached.
    pub plain_mana: ManaTypes,
}

impl Default for AbilitySummary {
    fn default() -> AbilitySummary {
        AbilitySummary { sorts: u16::MAX, mana: MaxMana::UNKNOWN, plain_mana: ManaTypes::NONE }
    }
}

impl AbilitySummary {
    pub fn of(face: &Face) -> AbilitySummary {
        let (mut sorts, mut plain_mana) = (0, ManaTypes::NONE);
        let mut note = |sort: AbilityCategory, holds: bool| sorts |= u16::from(holds) << sort as u8;
        note(AbilityCategory::Fast, face.types.is(CardType::Instant));
        note(AbilityCategory::Triggered, !face.unread.is_empty());
        for ability in &face.abilities {
            match &ability.kind {
                AbilityKind::Activated(it) => {
                    note(AbilityCategory::Activated, true);
                    note(AbilityCategory::ActivatedElsewhere, it.zone != Zone::Battlefield);
                    note(AbilityCategory::ActivatedWhileTapped, !it.taps());
                    plain_mana = plain_mana.union(plain_types(it));
                }
                AbilityKind::Triggered(_) => note(AbilityCategory::Triggered, true),
                AbilityKind::Static(it) => {
                    let modifies = |effect: &Continuous| matches!(effect, Continuous::Modify(..));
                    note(AbilityCategory::Modifying, it.effects.iter().any(modifies) && !restates_colors(it, face));
                    note(AbilityCategory::Ruling, !it.effects.iter().all(modifies));
                    note(AbilityCategory::Fast, may_ease_own_cost(it, |rule| matches!(rule, Rule::Flash { .. })));
                    note(
                        AbilityCategory::Cheaper,
                        may_ease_own_cost(it, |rule| !matches!(rule, Rule::CantBeCountered(_))),
                    );
                }
                AbilityKind::Casting(casting) => {
                    note(AbilityCategory::Casting, true);
                    note(AbilityCategory::Fast, matches!(**casting, Casting::FlashFor(_)));
                    note(AbilityCategory::Cheaper, has_unknown_cost(casting));
                    note(AbilityCategory::Fast, matches!(&**casting, Casting::Alternative(it) if it.flash));
                }
                AbilityKind::Keyword(keyword) => {
                    note(AbilityCategory::Fast, *keyword == Keyword::Flash);
                    note(AbilityCategory::Cheaper, HELPS_TO_PAY.contains(keyword));
                }
                _ => {}
            }
        }
        let activated = face.abilities.iter().filter_map(|ability| match &ability.kind {
            AbilityKind::Activated(it) => Some(&**it),
            _ => None,
        });
        AbilitySummary { sorts, mana: MaxMana::of_abilities(activated), plain_mana }
    }

    pub fn has(self, sort: AbilityCategory) -> bool {
        self.sorts >> sort as u8 & 1 == 1
    }
}

/// Whether it only defines the colours that the face has anyway, as devoid does. The layers can pass over it.
pub(crate) fn restates_colors(ability: &Static, face: &Face) -> bool {
    let [Continuous::Modify(Group::This, changes)] = &ability.effects[..] else { return false };
    ability.works == FunctionsIn::Everywhere && changes[..] == [Change::SetColors(face.colors)]
}

fn plain_types(ability: &Activated) -> ManaTypes {
    let is_free =
        matches!(ability.cost[..], [Cost::Tap]) && ability.limits.is_empty() && ability.zone == Zone::Battlefield;
    match ability.body.clauses().first().map(|clause| &clause.effect) {
        Some(Effect::AddMana { who: Group::You, mana, terms })
            if is_free && terms.only.is_empty() && ability.is_mana() =>
        {
            match mana {
                Production::Exactly(mana, Amount::Is(1..)) => mana.iter().copied().collect(),
                Production::OneType(ManaTypeChoice::These(types), Amount::Is(1..)) => *types,
                _ => ManaTypes::NONE,
            }
        }
        _ => ManaTypes::NONE,
    }
}

/// Whether it could help its own card to be cast: by such a rule, or by an ability that it gives.
fn may_ease_own_cost(ability: &Static, helps: impl Fn(&Rule) -> bool) -> bool {
    let eases = |effect: &Continuous| match effect {
        Continuous::Modify(_, changes) => changes.iter().any(eases_casting),
        Continuous::Rule(rule) => helps(rule),
        Continuous::Replace(_) => false,
    };
    ability.works != FunctionsIn::OnBattlefield && ability.effects.iter().any(eases)
}

/// Whether it could make a spell faster or cheaper.
pub(crate) fn eases_casting(change: &Change) -> bool {
    // A change of text may make an instant of a sorcery.
    let Change::Gain(ability) = change else { return matches!(change, Change::ReplaceWord(_)) };
    match &ability.kind {
        AbilityKind::Keyword(keyword) => *keyword == Keyword::Flash || HELPS_TO_PAY.contains(keyword),
        kind => matches!(kind, AbilityKind::Casting(_) | AbilityKind::Static(_)),
    }
}

/// Whether the part could lower the rest of its cost.
pub(crate) fn may_lower(cost: &Cost) -> bool {
    match cost {
        Cost::Less(..) | Cost::LessManaCostOf(_) | Cost::LessColored(_) => true,
        Cost::Times(_, costs) => costs.iter().any(may_lower),
        Cost::OneOf(options) => options.iter().flatten().any(may_lower),
        _ => false,
    }
}

fn has_unknown_cost(casting: &Casting) -> bool {
    match casting {
        Casting::Alternative(it) => {
            matches!(it.form, Form::Prototype { .. } | Form::Transformed) || it.cost.iter().any(may_lower)
        }
        Casting::Additional(cost) | Casting::Optional { cost, .. } => cost.iter().any(may_lower),
        Casting::FlashFor(_) | Casting::OnlyManaFrom(_) => false,
        Casting::CantTarget(_) => false,
        Casting::Only(_) | Casting::Notes(_) | Casting::Splice { .. } | Casting::WhileSearching => false,
    }
}
