//! What the words of one spell or ability refer to.

use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock};

use rummage_model::{ManaType, ManaTypes, Role, Variable, Word};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{Chosen, Object};
use crate::{Entity, ObjectId, PlayerId};

pub(crate) type Entities = SmallVec<[Entity; 2]>;

/// All that a spell or ability knows as it resolves, and that the effects which it leaves behind keep.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Context {
    pub source: ObjectId,
    pub you: PlayerId,
    pub x: Option<i32>,
    pub targets: Vec<Entities>,
    pub shares: Vec<(Entity, u32)>,
    pub event: EventRoles,
    pub variables: Vec<(Variable, Arc<EffectOutcome>)>,
    pub paid: Entities,
    pub member: Option<Entity>,
    pub actor: Option<Entity>,
    pub chosen: Chosen,
    /// The one that its controller means, of several (CR 802.2a).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub defending_player: Option<PlayerId>,
    pub modes: u32,
    pub votes: Vec<(PlayerId, Vote)>,
    /// What each player has chosen or rolled, the latest last.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub choices: Vec<(PlayerId, Chosen)>,
    /// The results of the latest roll.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rolls: Vec<i32>,
    /// The objects that it can find again after their zone change (CR 400.7).
    pub followed: BTreeSet<ObjectId>,
    /// The mana that the planner counts on, where a mana ability offers a choice.
    pub mana_wanted: Vec<ManaType>,
    /// For a mana ability: the sources of the mana that was spent on it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub paid_with: Vec<ObjectId>,
    /// For a mana ability with {T} in its cost: what it has added (CR 106.12).
    pub produced: Option<ManaTypes>,
    /// While it waits to be put on the stack: what the abilities that triggered on its triggering know it by.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trigger_number: Option<u32>,
    /// For one of those, the number of the ability that is to be its event's `Other`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub awaited: Option<u32>,
    /// For an effect that it has left behind: what the source was attached to as that began (CR 608.2h).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub host: Option<Entity>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Vote {
    Word(Word),
    For(Entity),
}

impl Context {
    pub fn new(source: ObjectId, you: PlayerId) -> Context {
        Context { source, you, ..Context::default() }
    }

    /// With this as the event's object.
    pub fn about(self, object: ObjectId) -> Context {
        Context { event: EventRoles { object: [object.into()].into_iter().collect(), ..EventRoles::default() }, ..self }
    }

    pub fn scope(&self) -> Scope<'_> {
        Scope {
            source: self.source,
            you: self.you,
            context: self,
            actor: self.actor,
            recipient: None,
            candidate: None,
            tested: None,
            spell: None,
        }
    }

    /// The player who makes a choice that names no chooser.
    pub fn chooser(&self) -> PlayerId {
        self.actor.and_then(Entity::player).unwrap_or(self.you)
    }

    /// The latest of each kind of thing that the player has chosen.
    pub fn chosen_by(&self, player: PlayerId) -> Chosen {
        let own = self.choices.iter().filter(|(chooser, _)| *chooser == player);
        own.fold(Chosen::default(), |earlier, (_, chosen)| chosen.or(earlier))
    }

    pub fn variable(&self, variable: Variable) -> Option<&EffectOutcome> {
        self.variables.iter().find(|(name, _)| *name == variable).map(|(_, done)| &**done)
    }

    pub fn remember(&mut self, variable: Variable, done: EffectOutcome) {
        self.variables.retain(|(name, _)| *name != variable);
        self.variables.push((variable, Arc::new(done)));
    }

    /// Every object that it may yet look at.
    pub fn mentions(&self) -> impl Iterator<Item = ObjectId> {
        let variables = self.variables.iter().map(|(_, done)| &done.entities);
        let lists = self.targets.iter().chain(variables).chain([&self.event.object, &self.event.other, &self.paid]);
        let listed = lists.flatten().chain(&self.member).chain(&self.host).filter_map(|entity| entity.object());
        listed.chain(self.followed.iter().copied()).chain([self.source])
    }
}

/// The participants in an event.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct EventRoles {
    pub object: Entities,
    pub other: Entities,
    pub player: Entities,
    pub amount: i32,
    /// Of events that are taken together, the greatest amount of any one. For a chapter ability, the chapter.
    pub greatest: i32,
    pub produced: ManaTypes,
    /// The counters that were put.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub counters: Vec<(rummage_model::CounterKind, i32)>,
}

impl EventRoles {
    pub fn in_role(&self, role: Role) -> &Entities {
        match role {
            Role::Object => &self.object,
            Role::Other => &self.other,
            Role::Player => &self.player,
        }
    }
}

/// The result of an instruction.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct EffectOutcome {
    pub entities: Entities,
    pub amount: i32,
    /// Of damage (CR 120.4a).
    pub excess: i32,
    /// What "if you do" asks.
    pub done: bool,
}

impl EffectOutcome {
    /// Done, with nothing to refer back to.
    pub fn simply() -> EffectOutcome {
        EffectOutcome { done: true, ..EffectOutcome::default() }
    }

    /// Done if it affected anything.
    pub fn to<T: Into<Entity>>(affected: impl IntoIterator<Item = T>) -> EffectOutcome {
        let entities: Entities = affected.into_iter().map(Into::into).collect();
        EffectOutcome { amount: entities.len() as i32, excess: 0, done: !entities.is_empty(), entities }
    }

    pub fn absorb(&mut self, other: EffectOutcome) {
        self.entities.extend(other.entities);
        self.amount = self.amount.saturating_add(other.amount);
        self.excess = self.excess.saturating_add(other.excess);
        self.done |= other.done;
    }
}

/// A context, with the one that a phrase is now being asked about.
#[derive(Clone, Copy)]
pub(crate) struct Scope<'a> {
    pub source: ObjectId,
    pub you: PlayerId,
    pub context: &'a Context,
    pub actor: Option<Entity>,
    pub recipient: Option<Entity>,
    pub candidate: Option<Entity>,
    /// The candidate as it is being tested, which may be one half of its card, or what it was or would be.
    pub tested: Option<&'a Object>,
    /// The source as the spell that it would be, with the optional costs that are being weighed.
    pub spell: Option<&'a Object>,
}

static NO_CONTEXT: LazyLock<Context> = LazyLock::new(Context::default);

impl<'a> Scope<'a> {
    pub fn new(source: ObjectId, you: PlayerId) -> Scope<'static> {
        Scope { source, you, ..NO_CONTEXT.scope() }
    }

    /// For an ability of this object that is not resolving.
    pub fn of(object: &Object) -> Scope<'static> {
        Scope::new(object.id, object.controller())
    }

    /// For a question about casting the source. Nothing changes unless it is given as a spell.
    pub fn casting(self, source: &'a Object) -> Scope<'a> {
        Scope { spell: Some(source).filter(|it| it.is_spell() && it.id == self.source), ..self }
    }

    pub fn acting(self, actor: impl Into<Entity>) -> Scope<'a> {
        Scope { actor: Some(actor.into()), ..self }
    }

    pub fn receiving(self, recipient: impl Into<Entity>) -> Scope<'a> {
        Scope { recipient: Some(recipient.into()), ..self }
    }

    pub fn to_context(self) -> Context {
        Context { source: self.source, you: self.you, ..self.context.clone() }
    }
}
