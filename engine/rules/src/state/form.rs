//! The forms that an object's own values can take: face down, bestowed, a Room's doors, merged.

use std::sync::{Arc, LazyLock};

use rummage_model::{
    Ability, AbilityKind, Activated, Body, Card, CardType, CardTypes, Clause, Cost, Destination, Effect, Face, Form,
    Group, Layout, Limit, ManaCost, Stat, Subtype, Zone,
};
use serde::{Deserialize, Serialize};

use super::{Characteristics, CopyOf, Kind, Object};
use crate::CommanderId;

/// One card or token of a merged or melded permanent (CR 730).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Component {
    pub kind: Kind,
    pub card: Option<Arc<Card>>,
    pub face: Arc<Face>,
    pub commander: Option<CommanderId>,
}

impl Component {
    /// What it would transform into (CR 701.27c-d).
    pub fn other_face(&self) -> Option<&Arc<Face>> {
        let card =
            self.card.as_ref().filter(|card| matches!(card.layout, Layout::Transform | Layout::ModalDoubleFaced))?;
        let back = card.back.as_ref().filter(|_| card.faces().all(|face| face.types.is_permanent()))?;
        Some(if Arc::ptr_eq(&self.face, back) || self.face == *back { &card.front } else { back })
    }
}

static ENCHANT_CREATURE: LazyLock<Ability> =
    LazyLock::new(|| AbilityKind::Enchant(Arc::new(Group::creatures())).into());

/// A special action that the rules give.
pub(crate) fn special_action(keyword: &str, cost: ManaCost, effect: Effect, limits: Vec<Limit>) -> Activated {
    let body = Body::Plain(Arc::new(Clause {
        targets: Vec::new(),
        effect: Effect::Keyword(keyword.to_owned(), Box::new(effect)),
    }));
    Activated { limits, special: true, ..Activated::new(vec![Cost::Mana(cost)], body) }
}

pub(crate) fn with_keyword(keyword: &str, action: Activated) -> Ability {
    Ability { keyword: Some(keyword.into()), shorthand: None, kind: AbilityKind::Activated(Arc::new(action)) }
}

/// Whether it is the special action of morph and its kin (CR 702.37e).
pub(crate) fn turns_face_up(ability: &Activated) -> bool {
    let turns = |effect: &Effect| matches!(effect, Effect::TurnFaceUp(_));
    ability.special && ability.body.clauses().iter().any(|clause| clause.effect.any(&turns))
}

/// These halves of a split card as one face (CR 709.4, 709.5).
pub(super) fn halves(card: &Card, which: [bool; 2]) -> Arc<Face> {
    let halves: Vec<&Arc<Face>> = card.faces().zip(which).filter(|(_, wanted)| *wanted).map(|(half, _)| half).collect();
    let (left, right) = match halves[..] {
        [left, right] => (left, right),
        [only] => return only.clone(),
        _ => return Arc::new(Face { name: LOCKED_ROOM.into(), types: card.front.types.clone(), ..Face::default() }),
    };
    let mut both = Face::clone(left);
    both.name = card.name;
    both.cost = Some(ManaCost(card.faces().flat_map(|half| &half.cost).flat_map(ManaCost::symbols).collect()));
    both.colors = both.colors.union(right.colors);
    both.types.types = both.types.types.union(right.types.types);
    both.abilities.extend(right.abilities.iter().cloned());
    both.unread.extend(right.unread.iter().cloned());
    both.oracle_text = both.oracle_text.zip(right.oracle_text.as_ref()).map(|(left, right)| format!("{left}\n{right}"));
    Arc::new(both)
}

/// The designation of a companion that has yet to be brought into the game.
pub(crate) const COMPANION: &str = "companion";

/// What stands for the name of a Room with no unlocked door, which has none.
pub(crate) const LOCKED_ROOM: &str = "Locked Room";

impl Object {
    /// Its characteristics before any continuous effect.
    pub fn reset(&mut self) {
        self.now = Characteristics::of(self.face.clone(), self.base_controller);
        if self.bestowed {
            // CR 702.103b
            self.now.types.types = CardTypes::only(CardType::Enchantment);
            self.now.types.subtypes = [Subtype::new("Aura")].into_iter().collect();
            self.now.granted.push(ENCHANT_CREATURE.clone());
        }
        if self.zone == Zone::Battlefield && (self.under.is_some() || self.is_room()) {
            self.now.actions = self.special_actions();
        } else if self.zone == Zone::Command && self.designations.iter().any(|name| *name == COMPANION) {
            // CR 702.139a
            let fetch = Effect::Move { who: Group::You, what: Group::This.into(), to: Destination::Hand };
            let action = special_action("put it into your hand", ManaCost::generic(3), fetch, vec![Limit::AsSorcery]);
            self.now.actions = vec![with_keyword(COMPANION, Activated { zone: Zone::Command, ..action })];
        } else if self.is_supplement() && self.now.is(CardType::Plane) {
            self.now.actions = vec![self.planar_die()];
        }
    }

    pub fn is_room(&self) -> bool {
        self.room().is_some()
    }

    /// The card whose halves are its doors.
    pub fn room(&self) -> Option<&Arc<Card>> {
        match &self.now.copy {
            CopyOf::Nothing => self.own_room(),
            CopyOf::Face => None,
            CopyOf::Room(room) => Some(room),
        }
    }

    /// CR 709.5: only on the battlefield can a half be locked.
    pub fn become_copy_of_room(&mut self, room: &Arc<Card>) {
        let is_permanent = self.zone == Zone::Battlefield;
        self.now =
            Characteristics::of_room(room, if is_permanent { self.unlocked } else { [true; 2] }, self.controller());
        if is_permanent {
            self.now.actions = self.special_actions();
        }
    }

    /// Before any continuous effect.
    fn own_room(&self) -> Option<&Arc<Card>> {
        let own = || self.card.as_ref().filter(|card| card.layout == Layout::Split && card.front.types.is_permanent());
        self.copied_room.as_ref().or_else(own)
    }

    fn special_actions(&self) -> Vec<Ability> {
        let Some(under) = &self.under else {
            // CR 709.5e
            let doors = self.room().into_iter().flat_map(|card| card.faces()).zip([false, true]);
            let locked = doors.filter(|(_, right)| !self.unlocked[usize::from(*right)]);
            let unlock = |(door, right): (&Arc<Face>, bool)| {
                let (words, cost) = (format!("unlock {}", door.name), door.cost.clone().unwrap_or_default());
                with_keyword("unlock", special_action(&words, cost, Effect::Unlock { right }, vec![Limit::AsSorcery]))
            };
            return locked.map(unlock).collect();
        };
        let is_morph = |ability: &&Ability| matches!(&ability.kind, AbilityKind::Activated(it) if turns_face_up(it));
        let mut actions: Vec<Ability> = under.abilities.iter().filter(is_morph).cloned().collect();
        // CR 701.40b
        let front =
            self.card.iter().map(|card| &card.front).find(|face| self.manifested && face.types.is(CardType::Creature));
        if let Some(cost) = front.and_then(|face| face.cost.clone()) {
            let keyword = if self.face.abilities.is_empty() { "manifest" } else { "cloak" };
            actions.push(with_keyword(
                keyword,
                special_action("turn it face up", cost, Effect::TurnFaceUp(Group::This), Vec::new()),
            ));
        }
        actions
    }

    pub fn take_form(&mut self, form: &Form) {
        match form {
            Form::AsPrinted | Form::Mutating | Form::Sneaking => {}
            Form::FaceDown(face) => self.turn_down(face.clone()),
            Form::Transformed => self.show_face(true),
            Form::Prototype { cost, power, toughness } => {
                let (power, toughness) = (Some(Stat::Is(*power)), Some(Stat::Is(*toughness)));
                let small = Face {
                    cost: Some(cost.clone()),
                    colors: cost.colors(),
                    power,
                    toughness,
                    ..Face::clone(&self.face)
                };
                self.set_face(Arc::new(small));
            }
            Form::Bestowed => {
                self.bestowed = true;
                self.reset();
            }
            Form::Fused => {
                if let Some(card) = self.card.clone() {
                    self.set_face(halves(&card, [true, true]));
                }
            }
        }
    }

    /// CR 708.2
    pub fn turn_down(&mut self, blank: Arc<Face>) {
        (self.face_down, self.under) = (true, Some(self.face.clone()));
        self.set_face(blank);
    }

    pub fn turn_up(&mut self) {
        (self.face_down, self.manifested) = (false, false);
        if let Some(face) = self.under.take() {
            self.set_face(face);
        }
    }

    /// CR 709.5c
    pub fn set_doors(&mut self, unlocked: [bool; 2]) {
        self.unlocked = unlocked;
        if let Some(card) = self.own_room().cloned() {
            self.set_face(halves(&card, unlocked));
        }
    }

    /// The top one first.
    pub fn components(&self) -> Vec<Component> {
        let whole = || Component {
            kind: self.kind,
            card: self.card.clone(),
            face: self.face.clone(),
            commander: self.commander,
        };
        if self.merged.is_empty() { vec![whole()] } else { self.merged.clone() }
    }

    /// CR 701.27a, 730.2i
    pub fn transform(&mut self) {
        if self.merged.is_empty() {
            return self.show_face(!self.back_up);
        }
        for part in &mut self.merged {
            part.face = part.other_face().unwrap_or(&part.face).clone();
        }
        self.back_up ^= self.merged[0].other_face().is_some();
        self.merge(Vec::new(), false);
    }

    /// CR 702.140e, 730.2a
    pub fn merge(&mut self, added: Vec<Component>, on_top: bool) {
        let own = self.components();
        self.merged = if on_top { [added, own].concat() } else { [own, added].concat() };
        let Some((top, rest)) = self.merged.split_first() else { return };
        let mut face = Face { oracle_text: None, ..Face::clone(&top.face) };
        for component in rest {
            face.abilities.extend(component.face.abilities.iter().cloned());
            face.unread.extend(component.face.unread.iter().cloned());
        }
        (self.kind, self.card) = (top.kind, top.card.clone());
        self.commander = self.merged.iter().find_map(|component| component.commander);
        if on_top {
            (self.face_down, self.under, self.back_up) = (false, None, false);
        }
        self.set_face(Arc::new(face));
    }
}
