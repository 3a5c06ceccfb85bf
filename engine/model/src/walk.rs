//! Going through all the parts of an ability. A new variant needs nothing here, and a new type one word.

use std::convert::Infallible;
use std::ops::ControlFlow;
use std::sync::Arc;

use derive_generic_visitor::{DriveMut, VisitMut, Visitor};

use crate::*;

/// The parts that a walk stops at.
pub(crate) enum Part<'a> {
    Ability(&'a mut Ability),
    Effect(&'a mut Effect),
    Face(&'a mut Face),
    Group(&'a mut Group),
    Filter(&'a mut Filter),
    Change(&'a mut Change),
    Rule(&'a mut Rule),
    Amount(&'a mut Amount),
    Variable(&'a mut Variable),
    Color(&'a mut Color),
    Colors(&'a mut Colors),
    Subtype(&'a mut Subtype),
    TypeLine(&'a mut TypeLine),
    /// Another kind of part that can hold its own kind.
    Other,
    /// The walk has left a part, whether or not it went into it.
    End,
}

/// Its function says whether to go on into each part. It never enters another card, or a dungeon.
#[derive(Visitor, VisitMut)]
#[visit(drive(for<T> Box<T>, for<T> Option<T>, for<T> Vec<T>, for<A, B> (A, B), for<T> [T; 2]))]
#[visit(drive(AbilityKind, Clause, Target, Body, Modal, Activated, Limit, Triggered, Static, Value))]
#[visit(drive(UnreadLine, Casting, Alternative, Form, CastingTerms, Permission, Continuous, Duration))]
#[visit(drive(
    Replacement,
    ReplaceableEvent,
    KeywordActionChange,
    DamageChange,
    VoteOptions,
    Token,
    NamedChoice,
    Count,
    ChoiceRestriction
))]
#[visit(drive(
    Choice,
    Selection,
    Production,
    ManaTypeChoice,
    ManaTerms,
    SpendingRestriction,
    CostModifier,
    Destination,
    EntersWith
))]
#[visit(drive(CombatRule, Forbidden))]
#[visit(skip(ActivatedKind))]
#[visit(drive(Activations, ActivationChange))]
#[visit(skip(Substitution))]
#[visit(drive(History, Span))]
#[visit(skip(EventMeasure))]
#[visit(skip(bool, u8, u16, u32, i32, String, Word, Card, Dungeon, CardType, CardTypes, Comparison))]
#[visit(skip(
    CounterKind,
    DeckRule,
    KeywordAction,
    NotChosen,
    Keyword,
    Layout,
    LibraryPlace,
    ManaCost,
    ManaType,
    ManaTypes
))]
#[visit(skip(Resource, Role, Period, Stat, Step, Steps, SubtypeKind, Supertype, Supertypes, TextChange))]
#[visit(skip(Timing, Characteristic, WordReplacement, FunctionsIn, Zone))]
#[visit(skip(PlanarCards, PlanarSorting))]
#[visit(skip(PlayerOrder))]
#[visit(drive(Sticker, Stickering))]
#[visit(skip(StickerKind, StickerMeasure))]
pub(crate) struct Walk<'f>(pub &'f mut dyn FnMut(Part) -> bool);

impl Walk<'_> {
    pub fn through<'a, T>(mut self, whole: &'a mut T)
    where
        Self: VisitMut<'a, T, Break = Infallible>,
    {
        let ControlFlow::Continue(()) = self.visit(whole);
    }
}

impl<'a, 'f, T: Clone> VisitMut<'a, Arc<T>> for Walk<'f>
where
    Walk<'f>: VisitMut<'a, T, Break = Infallible>,
{
    fn visit(&mut self, shared: &'a mut Arc<T>) -> ControlFlow<Self::Break> {
        self.visit(Arc::make_mut(shared))
    }
}

impl Walk<'_> {
    fn enter<'a, T: DriveMut<'a, Self>>(&mut self, part: &'a mut T, goes_in: bool) -> ControlFlow<Infallible> {
        if goes_in {
            part.drive_inner_mut(self)?;
        }
        (self.0)(Part::End);
        ControlFlow::Continue(())
    }
}

macro_rules! stop_at {
    ($($branch:ident),*; $($other:ident),*; $($leaf:ident),*) => {
        $(impl<'a> VisitMut<'a, $branch> for Walk<'_> {
            fn visit(&mut self, part: &'a mut $branch) -> ControlFlow<Infallible> {
                let goes_in = (self.0)(Part::$branch(part));
                self.enter(part, goes_in)
            }
        })*
        $(impl<'a> VisitMut<'a, $other> for Walk<'_> {
            fn visit(&mut self, part: &'a mut $other) -> ControlFlow<Infallible> {
                let goes_in = (self.0)(Part::Other);
                self.enter(part, goes_in)
            }
        })*
        $(impl<'a> VisitMut<'a, $leaf> for Walk<'_> {
            fn visit(&mut self, part: &'a mut $leaf) -> ControlFlow<Infallible> {
                (self.0)(Part::$leaf(part));
                (self.0)(Part::End);
                ControlFlow::Continue(())
            }
        })*
    };
}

stop_at!(
    Ability, Effect, Face, Group, Filter, Change, Rule, Amount;
    Condition, Trigger, Cost;
    Variable, Color, Colors, Subtype, TypeLine
);

fn mentions<T: Clone>(whole: &T, group: &Group) -> bool
where
    for<'a, 'f> Walk<'f>: VisitMut<'a, T, Break = Infallible>,
{
    let mut found = false;
    let mut look = |part: Part| {
        found |= matches!(part, Part::Group(it) if it == group);
        !found
    };
    Walk(&mut look).through(&mut whole.clone());
    found
}

/// What one walk finds out about some abilities.
#[derive(Clone, Copy, Default)]
pub struct Survey {
    /// Whether a part lies within more others than were allowed. The walk goes no deeper than that.
    pub is_too_deep: bool,
    /// See [`Face::reads_graveyard_order`].
    pub reads_graveyard_order: bool,
    /// See [`Face::recalls_damage`].
    pub recalls_damage: bool,
}

impl Survey {
    /// It changes nothing in the abilities.
    pub fn of(abilities: &mut Vec<Ability>, deepest: usize) -> Survey {
        let is_of_damage = |it: &History| it.span == Span::ThisGame && matches!(it.event, Trigger::Damages { .. });
        let (mut depth, mut found) = (0, Survey::default());
        let mut look = |part: Part| {
            depth = if matches!(part, Part::End) { depth - 1 } else { depth + 1 };
            found.is_too_deep |= depth > deepest;
            match part {
                Part::Group(Group::TopOfGraveyard(..)) | Part::Filter(Filter::Above(..)) => {
                    found.reads_graveyard_order = true;
                }
                Part::Amount(Amount::History(history)) => found.recalls_damage |= is_of_damage(history),
                _ => {}
            }
            !found.is_too_deep
        };
        Walk(&mut look).through(abilities);
        found
    }
}

impl Ability {
    /// What it counts of the stickers on objects.
    pub fn sticker_measures(&self) -> Vec<StickerMeasure> {
        let mut found = Vec::new();
        let mut look = |part: Part| {
            if let Part::Amount(Amount::Total(Value::Stickers(measure), _)) = part {
                found.push(*measure);
            }
            true
        };
        Walk(&mut look).through(&mut self.clone());
        found
    }

    /// The same ability, with its variables numbered in the order in which they are first named.
    pub fn with_variables_in_order(&self) -> Ability {
        let (mut numbered, mut named) = (self.clone(), Vec::new());
        let mut number = |part: Part| {
            if let Part::Variable(variable) = part {
                if !named.contains(variable) {
                    named.push(*variable);
                }
                variable.0 = named.iter().take_while(|it| *it != variable).count() as u8;
            }
            true
        };
        Walk(&mut number).through(&mut numbered);
        numbered
    }
}

impl Effect {
    pub fn mentions(&self, group: &Group) -> bool {
        mentions(self, group)
    }

    /// The effect with each group and amount replaced that these give another for. An ability within it has references
    /// of its own, and stays as it is.
    pub fn with_references(
        &self,
        group_for: impl Fn(&Group) -> Option<Group>,
        amount_for: impl Fn(&Amount) -> Option<Amount>,
    ) -> Effect {
        let mut changed = self.clone();
        let mut replace = |part: Part| match part {
            Part::Group(group) => group_for(group).map(|new| *group = new).is_none(),
            Part::Amount(amount) => amount_for(amount).map(|new| *amount = new).is_none(),
            Part::Effect(Effect::Delayed { .. } | Effect::Reflexive(_) | Effect::ReflexiveModal(_)) => false,
            Part::Ability(_) | Part::Face(_) => false,
            _ => true,
        };
        Walk(&mut replace).through(&mut changed);
        changed
    }
}

impl Amount {
    pub fn mentions(&self, group: &Group) -> bool {
        mentions(self, group)
    }
}

impl Triggered {
    /// Whether any of its words stand for this group.
    pub fn mentions(&self, group: &Group) -> bool {
        mentions(self, group)
    }
}

impl Face {
    /// The subtypes in its type line and its abilities that the CR does not list.
    pub fn unlisted_subtypes(&self) -> Vec<Subtype> {
        let mut found = std::collections::BTreeSet::new();
        let mut look = |part: Part| {
            match part {
                Part::Subtype(subtype) => _ = found.insert(*subtype),
                Part::TypeLine(types) => found.extend(types.subtypes.iter().copied()),
                _ => {}
            }
            true
        };
        Walk(&mut look).through(&mut self.clone());
        found.into_iter().filter(|subtype| Subtype::listed(subtype.name()).is_none()).collect()
    }

    pub fn mentions(&self, group: &Group) -> bool {
        mentions(self, group)
    }
}
