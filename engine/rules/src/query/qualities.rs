//! Whether something has a quality.

use std::sync::LazyLock;

use rummage_model::{CounterKind, Group, Quality, Subtype, SubtypeKind, Trait, Word, Zone};

use super::Party;
use crate::state::{Chosen, Kind, Object, Scope};
use crate::{Entity, Game};

/// One value of a [`Trait`]: a name or a subtype, or the number of a colour, card type or player.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum TraitValue {
    Word(Word),
    Number(i32),
}

static CREATURE_TYPES: LazyLock<Vec<TraitValue>> =
    LazyLock::new(|| SubtypeKind::Creature.listed().iter().map(|name| TraitValue::Word(Word::from(name))).collect());

impl Game {
    pub(crate) fn has_all(&self, qualities: &[Quality], party: Party, scope: Scope) -> bool {
        qualities.iter().all(|quality| match (quality, party) {
            // The commonest are settled here, without the long way round.
            (Quality::Type(card_type), Party::Object(it)) => it.now.is(*card_type),
            (Quality::ControlledBy(Group::You), Party::Object(it)) => it.controller() == scope.you,
            _ => self.has(quality, party, scope),
        })
    }

    fn has(&self, quality: &Quality, party: Party, scope: Scope) -> bool {
        let (player, object) = match party {
            Party::Player(player) => (Some(player), None),
            Party::Object(object) => (None, Some(object)),
        };
        let it = |test: &dyn Fn(&Object) -> bool| object.is_some_and(test);
        let among = |group, entity: Option<Entity>| entity.is_some_and(|entity| self.includes(group, entity, scope));
        match quality {
            Quality::Not(quality) => !self.has(quality, party, scope),
            Quality::AnyOf(qualities) => qualities.iter().any(|quality| self.has(quality, party, scope)),
            Quality::AllOf(qualities) => self.has_all(qualities, party, scope),
            Quality::Is(group) => self.fits(group, party, scope),
            Quality::Type(card_type) => it(&|it| it.now.is(*card_type)),
            Quality::Supertype(supertype) => it(&|it| it.now.types.supertypes.contains(*supertype)),
            Quality::Subtype(subtype) => it(&|it| it.now.has_subtype(*subtype)),
            Quality::PermanentType => it(&|it| it.now.types.is_permanent()),
            Quality::Color(color) => it(&|it| it.now.colors.contains(*color)),
            Quality::Colorless => it(&|it| it.now.colors.is_empty()),
            Quality::Monocolored => it(&|it| it.now.colors.len() == 1),
            Quality::Multicolored => it(&|it| it.now.colors.len() > 1),
            Quality::Named(name) => it(&|it| it.names().any(|own| own == name.as_str())),
            Quality::Token => it(&|it| it.kind == Kind::Token),
            Quality::Card => it(&|it| it.kind == Kind::Card),
            Quality::Commander => it(&|it| it.commander.is_some()),
            Quality::ControlledBy(who) => it(&|it| self.includes(who, it.controller(), scope)),
            Quality::OwnedBy(who) => it(&|it| self.includes(who, it.owner, scope)),
            Quality::Tapped => it(&|it| it.tapped),
            Quality::Attacking => it(&|it| it.combat.attacking.is_some()),
            Quality::AttackingAnyOf(whom) => it(&|it| among(whom, it.combat.attacking)),
            Quality::Blocking => it(&|it| !it.combat.blocking.is_empty()),
            Quality::BlockingAnyOf(whom) => {
                it(&|it| it.combat.blocking.iter().any(|attacker| self.includes(whom, *attacker, scope)))
            }
            // CR 506.4: what is removed from combat is blocked by nothing.
            Quality::BlockedBy(blockers) => it(&|it| {
                let mut blockers = self.members(blockers, scope).into_iter().filter_map(Entity::object);
                it.combat.attacking.is_some()
                    && blockers.any(|blocker| self.object(blocker).combat.blocking.contains(&it.id))
            }),
            Quality::Blocked => it(&|it| it.combat.blocked == Some(true)),
            Quality::Unblocked => it(&|it| it.combat.blocked == Some(false)),
            Quality::AttachedTo(hosts) => {
                it(&|it| among(hosts, it.attached_to) || self.last_attachments(hosts, scope).contains(&it.id))
            }
            Quality::Wearing(attachments) if let Some(gone) = object.filter(|it| !it.last_attachments.is_empty()) => {
                gone.last_attachments.iter().any(|id| self.includes(attachments, *id, scope))
            }
            Quality::Wearing(attachments) => {
                let mut worn = self.permanents().filter(|other| other.attached_to == Some(party.entity()));
                worn.any(|attachment| self.describes(attachments, attachment, scope))
            }
            Quality::Has(keyword) => it(&|it| it.now.has(*keyword)),
            Quality::HasExpanded(keyword) => it(&|it| it.now.abilities().any(|held| held.keyword == Some(*keyword))),
            Quality::Measures(measure, comparison, amount) => {
                let scope = Scope { candidate: scope.candidate.or(Some(party.entity())), ..scope };
                comparison.holds(self.measure(*measure, party), self.amount(amount, scope))
            }
            Quality::Shares(shared, group) => {
                let scope = Scope { candidate: scope.candidate.or(Some(party.entity())), ..scope };
                let own = self.trait_values(*shared, party);
                let others = self.members(group, scope).into_iter();
                others.flat_map(|other| self.trait_values(*shared, self.party(other))).any(|value| own.contains(&value))
            }
            Quality::Chosen(chosen) => self.has_chosen(*chosen, party, self.chosen(scope)),
            Quality::Targets(group) => it(&|it| self.current_targets(it).any(|target| among(group, Some(target)))),
            Quality::TargetsOnly(group) => it(&|it| {
                let targets = || self.current_targets(it);
                targets().next().is_some() && targets().all(|target| among(group, Some(target)))
            }),
            Quality::TargetableBy(spells) => self
                .members(spells, scope)
                .into_iter()
                .filter_map(Entity::object)
                .any(|spell| self.could_target(spell, party.entity())),
            Quality::NewSinceUpkeep => it(&|it| it.controlled_since > self.player(it.controller()).upkeeps[0]),
            Quality::FaceDown => it(&|it| it.face_down),
            Quality::Transformed => it(&|it| it.back_up),
            Quality::Layout(layout) => it(&|it| it.layout() == *layout && !it.face_down),
            Quality::CameFrom(zone) => it(&|it| it.came_from == Some(*zone)),
            Quality::ArrivedThisTurn => it(&|it| it.arrived == self.turn.number),
            Quality::PutBy(group) => it(&|it| among(group, it.put_by.map(Entity::from))),
            Quality::Older(group) => {
                // A card that is yet to be cast will be newer than every spell.
                let is_newer = |it: &Object, other: &Object| {
                    it.id < other.id || (it.zone == Zone::Stack && other.zone != Zone::Stack)
                };
                it(&|it| {
                    self.members(group, scope)
                        .into_iter()
                        .filter_map(Entity::object)
                        .all(|other| is_newer(it, self.object(other)))
                })
            }
            Quality::PaidWith(group) => it(&|it| {
                it.cast.iter().flat_map(|cast| &cast.paid_with).any(|source| self.includes(group, *source, scope))
            }),
            Quality::NoAbilities => it(&|it| it.now.has_no_abilities()),
            Quality::EvenManaValue => it(&|it| it.mana_value() % 2 == 0),
            Quality::CostHasX => it(&|it| it.now.face.cost.iter().any(|cost| cost.x_count() > 0)),
            Quality::CostIs(cost) => it(&|it| it.now.face.cost.as_ref() == Some(cost)),
            Quality::WasCast(zone) => it(&|it| {
                it.cast.as_ref().and_then(|cast| cast.from).is_some_and(|from| zone.is_none_or(|zone| zone == from))
            }),
            Quality::PaidFor(name) => it(&|it| it.cast.as_ref().is_some_and(|cast| cast.times_paid(*name) > 0)),
            Quality::Activated => it(&|it| it.stacked.as_ref().is_some_and(|stacked| stacked.activated.is_some())),
            Quality::Designated(name) => {
                it(&|it| it.designations.contains(name))
                    || player.is_some_and(|player| self.player(player).designations.contains(name))
            }
            Quality::NewlyControlled => it(&|it| it.newly_controlled),
            Quality::Where(condition) => self.holds(condition, Scope { candidate: Some(party.entity()), ..scope }),
        }
    }

    /// CR 115.9b: while a spell or ability is on the stack, a target that has gone is ignored.
    fn current_targets<'a>(&'a self, object: &'a Object) -> impl Iterator<Item = Entity> + 'a {
        let targets = object.stacked.iter().flat_map(|stacked| stacked.targets());
        targets.filter(move |target| !object.present || self.is_present(*target))
    }

    /// What this resolution chose, or else what its source did (CR 607.2d).
    pub(crate) fn chosen(&self, scope: Scope) -> Chosen {
        scope.context.chosen.or(self.object(scope.source).chosen)
    }

    fn has_chosen(&self, which: Trait, party: Party, chosen: Chosen) -> bool {
        let Party::Object(object) = party else {
            return which == Trait::Player && chosen.player == party.entity().player();
        };
        match which {
            Trait::Color => chosen.color.is_some_and(|color| object.now.colors.contains(color)),
            Trait::CreatureType | Trait::LandType | Trait::BasicLandType => {
                chosen.subtype.is_some_and(|subtype| object.now.has_subtype(subtype))
            }
            Trait::Name => chosen.word.is_some_and(|word| object.names().any(|name| name.eq_ignore_ascii_case(&word))),
            Trait::CardType => chosen.card_type().is_some_and(|card_type| object.now.is(card_type)),
            Trait::ManaValue => chosen.number == Some(object.mana_value()),
            Trait::Power => chosen.number == Some(self.size_of(object).0),
            Trait::CounterKind => chosen.word.is_some_and(|word| object.counters.count(CounterKind::named(&word)) > 0),
            Trait::Player => chosen.player == Some(object.controller()),
        }
    }

    pub(crate) fn trait_values(&self, which: Trait, party: Party) -> Vec<TraitValue> {
        let object = match party {
            Party::Object(object) => object,
            Party::Player(player) if which == Trait::Player => return vec![TraitValue::Number(player.0.into())],
            Party::Player(_) => return Vec::new(),
        };
        let subtypes = |wanted: &dyn Fn(Subtype) -> bool| {
            let subtypes = object.now.types.subtypes.iter().copied().filter(|subtype| wanted(*subtype));
            subtypes.map(|subtype| TraitValue::Word(subtype.into())).collect()
        };
        match which {
            Trait::Name => object.names().map(|name| TraitValue::Word(name.into())).collect(),
            Trait::ManaValue => vec![TraitValue::Number(object.mana_value())],
            Trait::Power => vec![TraitValue::Number(self.size_of(object).0)],
            Trait::CounterKind => {
                object.counters.iter().map(|(kind, _)| TraitValue::Word(kind.to_string().into())).collect()
            }
            Trait::Color => object.now.colors.iter().map(|color| TraitValue::Number(color as i32)).collect(),
            Trait::CardType => object.now.types.types.iter().map(|is| TraitValue::Number(is as i32)).collect(),
            Trait::CreatureType if object.now.all_creature_types => CREATURE_TYPES.clone(),
            Trait::CreatureType => subtypes(&|subtype| subtype.kind() == SubtypeKind::Creature),
            Trait::LandType => subtypes(&|subtype| subtype.kind() == SubtypeKind::Land),
            Trait::BasicLandType => subtypes(&|subtype| subtype.basic_land_color().is_some()),
            Trait::Player => vec![TraitValue::Number(object.controller().0.into())],
        }
    }
}
