//! What the words of a spell or ability are taken to refer to.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::sync::Arc;

use rummage_model::{Clause, Role, Variable, Word, Zone};
use rummage_rules::{Entity, ObjectId, PlayerId, SeenObject};

use super::Evaluator;

#[derive(Clone, Copy)]
pub(crate) enum Thing<'a> {
    Player(PlayerId),
    Object(SeenObject<'a>),
    /// A hidden card or a token that is yet to be made, with what it would be worth on the battlefield.
    Unseen {
        owner: PlayerId,
        zone: Zone,
        land: bool,
        worth: f32,
    },
}

impl<'a> Thing<'a> {
    pub fn player(self) -> Option<PlayerId> {
        if let Thing::Player(player) = self { Some(player) } else { None }
    }

    pub fn object(self) -> Option<SeenObject<'a>> {
        if let Thing::Object(object) = self { Some(object) } else { None }
    }

    pub fn entity(self) -> Option<Entity> {
        self.player().map(Entity::Player).or(self.object().map(|object| object.id().into()))
    }

    pub fn controller(self) -> PlayerId {
        self.object().map_or(self.owner(), SeenObject::controller)
    }

    pub fn owner(self) -> PlayerId {
        match self {
            Thing::Player(owner) | Thing::Unseen { owner, .. } => owner,
            Thing::Object(object) => object.owner(),
        }
    }
}

/// What an instruction is expected to do.
#[derive(Clone, Default)]
pub(crate) struct Outcome<'a> {
    /// To me.
    pub value: f32,
    pub things: Vec<Thing<'a>>,
    pub amount: i32,
}

impl<'a> Outcome<'a> {
    pub fn of(value: f32, things: Vec<Thing<'a>>) -> Outcome<'a> {
        Outcome { value, amount: things.len() as i32, things }
    }

    /// Done, with nothing to refer back to.
    pub fn worth(value: f32) -> Outcome<'a> {
        Outcome { value, things: Vec::new(), amount: 1 }
    }

    pub fn and(mut self, other: Outcome<'a>) -> Outcome<'a> {
        self.things.extend(other.things);
        Outcome { value: self.value + other.value, amount: self.amount.saturating_add(other.amount), ..self }
    }

    pub fn times(self, factor: f32) -> Outcome<'a> {
        Outcome { value: self.value * factor, ..self }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Scope<'a> {
    pub you: PlayerId,
    pub this: Option<SeenObject<'a>>,
    pub x: i32,
    pub targets: Vec<Vec<Thing<'a>>>,
    /// What each target is taken to get of a divided amount.
    pub share: i32,
    /// By [`Role`].
    pub event: [Vec<Thing<'a>>; 3],
    pub variables: BTreeMap<Variable, Outcome<'a>>,
    pub paid: Vec<Thing<'a>>,
    pub member: Option<Thing<'a>>,
    pub actor: Option<Thing<'a>>,
    pub recipient: Cell<Option<Thing<'a>>>,
    pub candidate: Cell<Option<Thing<'a>>>,
    /// What `this` is supposed to be attached to.
    pub attached: Option<Thing<'a>>,
    /// What a bare "choose" is supposed to choose.
    pub chosen: Option<Thing<'a>>,
    /// What the latest vote is expected to go to.
    pub voted_for: Option<Thing<'a>>,
    /// The word that I am supposed to vote for, or to name.
    pub word: Option<Word>,
    /// The number that I am supposed to choose, or to pay.
    pub number: Option<i32>,
    /// Where the instructions so far have put things.
    pub moved: BTreeMap<ObjectId, Zone>,
    /// The power and toughness that they have added.
    pub boosts: BTreeMap<ObjectId, (i32, i32)>,
}

impl<'a> Scope<'a> {
    pub fn new(you: PlayerId, this: Option<SeenObject<'a>>) -> Scope<'a> {
        let event = [this.map(Thing::Object).into_iter().collect(), Vec::new(), Vec::new()];
        Scope { you, this, event, ..Scope::default() }
    }

    /// Who makes a choice that names no chooser.
    pub fn chooser(&self) -> PlayerId {
        self.actor.and_then(Thing::player).unwrap_or(self.you)
    }

    pub fn zone_of(&self, object: SeenObject) -> Zone {
        self.moved.get(&object.id()).copied().unwrap_or(object.zone())
    }

    /// Power and toughness.
    pub fn size_of(&self, object: SeenObject) -> (i32, i32) {
        let (power, toughness) = self.boosts.get(&object.id()).copied().unwrap_or_default();
        (object.power().saturating_add(power), object.toughness().saturating_add(toughness))
    }
}

impl<'a> Evaluator<'a> {
    pub fn thing(&self, entity: Entity) -> Option<Thing<'a>> {
        match entity {
            Entity::Player(player) => Some(Thing::Player(player)),
            Entity::Object(id) => self.seen.object(id).map(Thing::Object),
        }
    }

    pub fn things(&self, entities: &[Entity]) -> Vec<Thing<'a>> {
        entities.iter().filter_map(|entity| self.thing(*entity)).collect()
    }

    /// The scope of a spell or ability on the stack, but for its targets.
    pub fn scope_of(&self, entry: SeenObject<'a>) -> Scope<'a> {
        let this = self.seen.source_of(entry).or(Some(entry));
        let event_roles = |role| self.things(&self.seen.event_roles(entry, role));
        let event = [Role::Object, Role::Other, Role::Player].map(event_roles);
        Scope { x: entry.x().unwrap_or(0), event, ..Scope::new(entry.controller(), this) }
    }

    /// Each clause of a spell or ability on the stack, with its scope.
    pub fn parts(&self, entry: SeenObject<'a>) -> Vec<(&'a Arc<Clause>, Scope<'a>)> {
        let scope = |targets: Vec<&[Entity]>| Scope {
            targets: targets.iter().map(|slot| self.things(slot)).collect(),
            share: 1,
            ..self.scope_of(entry)
        };
        entry.parts().map(|(clause, targets)| (clause, scope(targets))).collect()
    }
}
