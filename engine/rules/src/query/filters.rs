//! Whether something has a quality.

use std::sync::LazyLock;

use rummage_model::{Characteristic, CounterKind, Filter, Group, Subtype, SubtypeKind, Word, Zone};

use super::ObjectOrPlayer;
use crate::state::{Chosen, Kind, Object, Scope};
use crate::{Entity, Game};

/// One value of a [`Characteristic`]: a name or a subtype, or the number of a colour, card type or player.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum CharacteristicValue {
    Word(Word),
    Number(i32),
}

static CREATURE_TYPES: LazyLock<Vec<CharacteristicValue>> = LazyLock::new(|| {
    SubtypeKind::Creature.listed().iter().map(|name| CharacteristicValue::Word(Word::from(name))).collect()
});

/// The same for any order of the symbols, and however the generic mana is parted (CR 709.4b).
fn spelling_of(cost: &rummage_model::ManaCost) -> CharacteristicValue {
    let (mut generic, mut others) = (0u32, Vec::new());
    for symbol in cost.symbols() {
        match symbol {
            rummage_model::ManaSymbol::Generic(more) => generic = generic.saturating_add(more),
            other => others.push(other.to_string()),
        }
    }
    others.sort();
    CharacteristicValue::Word(format!("{generic}{}", others.concat()).into())
}

impl Game {
    pub(crate) fn has_all(&self, filters: &[Filter], object_or_player: ObjectOrPlayer, scope: Scope) -> bool {
        filters.iter().all(|filter| match (filter, object_or_player) {
            // The commonest are settled here, without the long way round.
            (Filter::Type(card_type), ObjectOrPlayer::Object(it)) => it.now.is(*card_type),
            (Filter::ControlledBy(Group::You), ObjectOrPlayer::Object(it)) => it.controller() == scope.you,
            _ => self.has(filter, object_or_player, scope),
        })
    }

    fn has(&self, filter: &Filter, object_or_player: ObjectOrPlayer, scope: Scope) -> bool {
        let (player, object) = match object_or_player {
            ObjectOrPlayer::Player(player) => (Some(player), None),
            ObjectOrPlayer::Object(object) => (None, Some(object)),
        };
        let it = |test: &dyn Fn(&Object) -> bool| object.is_some_and(test);
        let among = |group, entity: Option<Entity>| entity.is_some_and(|entity| self.includes(group, entity, scope));
        match filter {
            Filter::Not(filter) => !self.has(filter, object_or_player, scope),
            Filter::AnyOf(filters) => filters.iter().any(|filter| self.has(filter, object_or_player, scope)),
            Filter::AllOf(filters) => self.has_all(filters, object_or_player, scope),
            Filter::Is(group) => self.fits(group, object_or_player, scope),
            Filter::Type(card_type) => it(&|it| it.now.is(*card_type)),
            Filter::Supertype(supertype) => it(&|it| it.now.types.supertypes.contains(*supertype)),
            Filter::Subtype(subtype) => it(&|it| it.now.has_subtype(*subtype)),
            Filter::PermanentType => it(&|it| it.now.types.is_permanent()),
            Filter::Color(color) => it(&|it| it.now.colors.contains(*color)),
            Filter::Colorless => it(&|it| it.now.colors.is_empty()),
            Filter::Monocolored => it(&|it| it.now.colors.len() == 1),
            Filter::Multicolored => it(&|it| it.now.colors.len() > 1),
            Filter::Named(name) => it(&|it| {
                let counts_as = |rule: &rummage_model::Rule, scope: Scope| {
                    matches!(rule, rummage_model::Rule::CountsAsNamed(what, as_named)
                        if as_named == name && self.describes(what, it, scope))
                };
                let source = self.object(scope.source);
                it.names().any(|own| own == name.as_str())
                    || (source.is_spell() && source.name() == *name && self.any_rule(&[it], counts_as))
            }),
            Filter::Token => it(&|it| it.kind == Kind::Token),
            Filter::Card => it(&|it| it.kind == Kind::Card),
            Filter::Commander => it(&|it| it.commander.is_some()),
            Filter::ControlledBy(who) => it(&|it| self.includes(who, it.controller(), scope)),
            Filter::OwnedBy(who) => it(&|it| self.includes(who, it.owner, scope)),
            Filter::Tapped => it(&|it| it.tapped),
            Filter::Attacking => it(&|it| it.combat.attacking.is_some()),
            Filter::AttackingAnyOf(whom) => it(&|it| among(whom, it.combat.attacking)),
            Filter::Blocking => it(&|it| !it.combat.blocking.is_empty()),
            Filter::BlockingAnyOf(whom) => {
                it(&|it| it.combat.blocking.iter().any(|attacker| self.includes(whom, *attacker, scope)))
            }
            // CR 506.4: what is removed from combat is blocked by nothing.
            Filter::BlockedBy(blockers) => it(&|it| {
                let mut blockers = self.members(blockers, scope).into_iter().filter_map(Entity::object);
                it.combat.attacking.is_some()
                    && blockers.any(|blocker| self.object(blocker).combat.blocking.contains(&it.id))
            }),
            Filter::AloneInCombat => {
                it(&|it| if it.present { self.is_alone_in_combat(it) } else { it.combat.was_alone })
            }
            Filter::BandedWith(others) => it(&|it| {
                let is_beside = |other: &Object| other.id != it.id && other.combat.band == it.combat.band;
                let mut others = self.members(others, scope).into_iter().filter_map(Entity::object);
                it.combat.band.is_some() && others.any(|other| is_beside(self.object(other)))
            }),
            Filter::FromDraft(_) => false,
            Filter::Blocked => it(&|it| it.combat.blocked == Some(true)),
            Filter::Unblocked => it(&|it| it.combat.blocked == Some(false)),
            // "Aura cards that were attached to it"
            Filter::AttachedTo(hosts) if let Some(card) = object.filter(|it| it.zone == Zone::Graveyard) => {
                self.last_attachments(hosts, scope).into_iter().any(|was| self.object(was).became == Some(card.id))
            }
            Filter::AttachedTo(hosts) => {
                it(&|it| among(hosts, it.attached_to) || self.last_attachments(hosts, scope).contains(&it.id))
            }
            Filter::HasAttached(attachments)
                if let Some(gone) = object.filter(|it| !it.last_attachments.is_empty()) =>
            {
                let fits_as_it_was = |id: &crate::ObjectId| {
                    let were = self.attachments_as_they_were(gone.id);
                    let was = were.iter().find(|was| was.id == *id).unwrap_or_else(|| self.object(*id));
                    self.describes(attachments, was, scope)
                };
                gone.last_attachments.iter().any(fits_as_it_was)
            }
            Filter::HasAttached(attachments) => {
                let mut worn = self.permanents().filter(|other| other.attached_to == Some(object_or_player.entity()));
                worn.any(|attachment| self.describes(attachments, attachment, scope))
            }
            // CR 702.11e
            Filter::Has(rummage_model::Keyword::Hexproof) => it(&|it| {
                it.now.has(rummage_model::Keyword::Hexproof)
                    || it.now.abilities().any(|held| matches!(held.kind, rummage_model::AbilityKind::HexproofFrom(_)))
            }),
            Filter::Has(keyword) => it(&|it| it.now.has(*keyword)),
            Filter::OfKeyword(keyword) if *keyword == "loyalty" => it(&|it| {
                it.stacked
                    .as_ref()
                    .and_then(|stacked| stacked.activated.as_ref())
                    .is_some_and(|it| it.is_named(*keyword))
            }),
            Filter::OfKeyword(keyword) => it(&|it| self.keyword_of_ability(it) == Some(*keyword)),
            Filter::HasExpanded(keyword) => it(&|it| it.now.abilities().any(|held| held.is_named(*keyword))),
            Filter::HasValue(value_kind, comparison, amount) => {
                let scope = Scope { candidate: scope.candidate.or(Some(object_or_player.entity())), ..scope };
                comparison.holds(self.value_of(*value_kind, object_or_player), self.amount(amount, scope))
            }
            Filter::Shares(shared, group) => {
                let scope = Scope { candidate: scope.candidate.or(Some(object_or_player.entity())), ..scope };
                let own = self.characteristic_values(*shared, object_or_player);
                let others = self.members(group, scope).into_iter();
                others
                    .flat_map(|other| self.characteristic_values(*shared, self.object_or_player(other)))
                    .any(|value| own.contains(&value))
            }
            Filter::Chosen(which) => {
                let earlier = self.object(scope.source).all_chosen.iter().copied();
                earlier.chain([self.chosen(scope)]).any(|chosen| self.has_chosen(*which, object_or_player, chosen))
            }
            Filter::Targets(group) => it(&|it| self.current_targets(it).any(|target| among(group, Some(target)))),
            Filter::TargetsOnly(group) => it(&|it| {
                let targets = || self.current_targets(it);
                targets().next().is_some() && targets().all(|target| among(group, Some(target)))
            }),
            Filter::TargetableBy(spells) => self
                .members(spells, scope)
                .into_iter()
                .filter_map(Entity::object)
                .any(|spell| self.could_target(spell, object_or_player.entity())),
            Filter::NewSinceUpkeep => it(&|it| it.controlled_since > self.player(it.controller()).upkeeps[0]),
            Filter::BeganTurnUntapped => it(&|it| self.turn.start.untapped.contains(&it.id)),
            Filter::FoughtSinceUpkeep => it(&|it| it.fought_at > Some(self.player(scope.you).upkeeps[0])),
            Filter::CouldProduce(mana) => {
                it(&|it| self.could_produce(&Group::This, false, Scope::of(it)).contains(*mana))
            }
            Filter::HasDealtDamage => it(&|it| it.has_dealt_damage),
            Filter::ExiledBy(who) => it(&|it| among(who, it.exiler.map(Entity::from))),
            Filter::FaceDown => it(&|it| it.face_down),
            Filter::Transformed => it(&|it| it.back_up),
            Filter::Layout(layout) => it(&|it| it.layout() == *layout && !it.face_down),
            Filter::CameFrom(zone) => it(&|it| it.came_from == Some(*zone)),
            Filter::WasExiledWith(sources) => it(&|it| among(sources, it.was_exiled_with.map(Entity::from))),
            Filter::Strongest => it(&|it| {
                if it.present { self.greatest_power(it.controller()) == Some(it.now.power) } else { it.was_strongest }
            }),
            Filter::ArrivedThisTurn => it(&|it| it.arrived == self.turn.number),
            Filter::PutBy(group) => it(&|it| among(group, it.put_by.map(Entity::from))),
            Filter::Older(group) => {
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
            Filter::Above(cards, directly) => it(&|it| {
                let graveyard = &self.player(it.owner).graveyard;
                let below = graveyard.iter().rev().skip_while(|id| **id != it.id).skip(1);
                below.take(if *directly { 1 } else { usize::MAX }).any(|id| self.includes(cards, *id, scope))
            }),
            Filter::AttackedLastCombatBy(attackers) => {
                let [last, _] = &self.player(scope.you).attacks;
                last.iter().any(|(creature, whom)| Some(*whom) == player && among(attackers, Some((*creature).into())))
            }
            Filter::ProtectedBy(who) => {
                it(&|it| it.now.is(rummage_model::CardType::Battle) && among(who, it.chosen.player.map(Entity::from)))
            }
            Filter::PaidWith(group) => it(&|it| {
                it.cast.iter().flat_map(|cast| &cast.paid_with).any(|source| self.includes(group, *source, scope))
            }),
            Filter::HasActivated(kind) => it(&|it| crate::play::has_ability_of_kind(it, *kind)),
            Filter::SharesColorWithProduced => it(&|it| scope.context.event.produced.intersects(it.now.colors.into())),
            Filter::AttachableTo(hosts) => {
                it(&|it| self.members(hosts, scope).into_iter().any(|host| self.could_attach(it, host)))
            }
            Filter::PutOntoBattlefield(what) => {
                let permanents = self.members(what, scope).into_iter().filter_map(Entity::object);
                permanents.map(|id| self.object(id)).any(|it| player == Some(it.putter.unwrap_or(it.base_controller)))
            }
            Filter::CanGainLife => {
                player.is_some_and(|it| !self.is_team_bound(it, super::subject!(rummage_model::Rule::CantGainLife)))
            }
            Filter::NoAbilities => it(&|it| it.now.has_no_abilities()),
            Filter::PaidWithSnowOfItsColors => it(&|it| {
                let mut snow = it.cast.iter().flat_map(|cast| &cast.snow_spent).filter_map(|kind| kind.color());
                snow.any(|color| it.now.colors.contains(color))
            }),
            Filter::Goaded => it(&|it| self.is_goaded(it)),
            Filter::WasChosen => self.object(scope.source).kept_choice.contains(&object_or_player.entity()),
            Filter::BeingPlayed => it(&|it| it.being_played),
            Filter::Modal => it(&|it| {
                use rummage_model::{AbilityKind, Body};
                it.now.abilities().any(|held| matches!(held.kind, AbilityKind::Spell(Body::Modal(_))))
            }),
            Filter::CostHasPhyrexian => it(&|it| {
                use rummage_model::ManaSymbol::{HybridPhyrexian, Phyrexian};
                let mut symbols = it.now.face.cost.iter().flat_map(|cost| cost.symbols());
                symbols.any(|symbol| matches!(symbol, Phyrexian(_) | HybridPhyrexian(..)))
            }),
            Filter::BeingDeclared => self.turn.is_declaring_attackers && it(&|it| it.combat.attacking.is_some()),
            Filter::VotedAsYou(is_same) => {
                let votes = &scope.context.votes;
                votes
                    .iter()
                    .any(|(voter, vote)| Some(*voter) == player && votes.contains(&(scope.you, *vote)) == *is_same)
            }
            Filter::EvenManaValue => it(&|it| it.mana_value() % 2 == 0),
            Filter::CostHasX => it(&|it| it.now.face.cost.iter().any(|cost| cost.x_count() > 0)),
            Filter::CostIs(cost) => it(&|it| it.now.face.cost.as_ref() == Some(cost)),
            // Cards speak only of the caster's own hand: "from your hand", "from anywhere other than their hand".
            Filter::WasCast(Some(Zone::Hand)) => it(&|it| {
                let mut from_hand = it.cast.iter().filter(|cast| cast.from == Some(Zone::Hand));
                from_hand.any(|cast| cast.caster.unwrap_or(it.controller()) == it.owner)
            }),
            Filter::WasCast(zone) => it(&|it| {
                it.cast.as_ref().and_then(|cast| cast.from).is_some_and(|from| zone.is_none_or(|zone| zone == from))
            }),
            Filter::CastBy(who) => it(&|it| {
                let cast = it.cast.as_ref().filter(|cast| cast.from.is_some());
                among(who, cast.map(|cast| cast.caster.unwrap_or(it.controller()).into()))
            }),
            Filter::NthCast(nth, kind) => it(&|it| {
                let spells = self.spells_cast_this_turn().map(|id| self.object(id));
                let mut alike = spells.filter(|spell| self.has_all(kind, ObjectOrPlayer::Object(spell), scope));
                let nth = alike.nth(usize::from(*nth).saturating_sub(1));
                nth.is_some_and(|spell| spell.id == it.id || spell.became == Some(it.id))
            }),
            Filter::PayableWith(paid) => it(&|it| {
                let paid = self.members(paid, scope).into_iter().filter_map(Entity::object);
                let mut records = paid.flat_map(|id| &self.object(id).cast);
                records.any(|cast| it.now.face.cost.iter().any(|cost| crate::mana::would_pay(cast.mana_spent, cost)))
            }),
            Filter::Assisted(spells) => {
                let mut spells = self.members(spells, scope).into_iter().filter_map(Entity::object);
                player.is_some() && spells.any(|id| self.object(id).cast.iter().any(|cast| cast.assistant == player))
            }
            Filter::PaidFor(name) => it(&|it| it.times_paid(*name) > 0),
            Filter::Activated => it(&|it| it.stacked.as_ref().is_some_and(|stacked| stacked.activated.is_some())),
            Filter::Designated(name) => {
                it(&|it| it.designations.contains(name))
                    || player.is_some_and(|player| self.player(player).designations.contains(name))
            }
            Filter::NewlyControlled => it(&|it| it.newly_controlled),
            Filter::Where(condition) => {
                self.holds(condition, Scope { candidate: Some(object_or_player.entity()), tested: object, ..scope })
            }
        }
    }

    /// CR 115.9b: while a spell or ability is on the stack, a target that has gone is ignored.
    fn current_targets<'a>(&'a self, object: &'a Object) -> impl Iterator<Item = Entity> + 'a {
        let targets = object.stacked.iter().flat_map(|stacked| stacked.targets());
        targets.filter(move |target| !object.present || self.is_present(*target))
    }

    /// The keyword that an ability on the stack comes from.
    pub(crate) fn keyword_of_ability(&self, ability: &Object) -> Option<Word> {
        let stacked = ability.stacked.as_ref()?;
        let Some(triggered) = &stacked.triggered else { return stacked.activated.as_ref()?.keyword };
        let kind = rummage_model::AbilityKind::Triggered(triggered.clone());
        self.object(stacked.context.source).now.abilities().find(|held| held.kind == kind)?.keyword
    }

    /// What this resolution chose, or else what its source did (CR 607.2d).
    pub(crate) fn chosen(&self, scope: Scope) -> Chosen {
        let source = self.object(scope.source);
        let color = source.commander.and_then(|id| self.commanders.get(usize::from(id.0))?.color);
        scope.context.chosen.or(source.chosen).or(Chosen { color, ..Chosen::default() })
    }

    fn has_chosen(&self, which: Characteristic, object_or_player: ObjectOrPlayer, chosen: Chosen) -> bool {
        let ObjectOrPlayer::Object(object) = object_or_player else {
            return which == Characteristic::Player && chosen.player == object_or_player.entity().player();
        };
        match which {
            Characteristic::Color => chosen.colors().intersects(object.now.colors),
            Characteristic::CreatureType | Characteristic::LandType | Characteristic::BasicLandType => {
                chosen.subtype.is_some_and(|subtype| object.now.has_subtype(subtype))
            }
            Characteristic::Name => {
                chosen.word.is_some_and(|word| object.names().any(|name| name.eq_ignore_ascii_case(&word)))
            }
            Characteristic::CardType | Characteristic::PermanentType => {
                chosen.card_type().is_some_and(|card_type| object.now.is(card_type))
            }
            Characteristic::ManaValue => chosen.number == Some(object.mana_value()),
            Characteristic::Power => chosen.number == Some(self.size_of(object).0),
            Characteristic::Toughness => chosen.number == Some(self.size_of(object).1),
            Characteristic::CounterKind => {
                chosen.word.is_some_and(|word| object.counters.count(CounterKind::named(&word)) > 0)
            }
            Characteristic::Player => chosen.player == Some(object.controller()),
            Characteristic::ManaCost => false,
        }
    }

    pub(crate) fn characteristic_values(
        &self,
        which: Characteristic,
        object_or_player: ObjectOrPlayer,
    ) -> Vec<CharacteristicValue> {
        let object = match object_or_player {
            ObjectOrPlayer::Object(object) => object,
            ObjectOrPlayer::Player(player) if which == Characteristic::Player => {
                return vec![CharacteristicValue::Number(player.0.into())];
            }
            ObjectOrPlayer::Player(_) => return Vec::new(),
        };
        let subtypes = |wanted: &dyn Fn(Subtype) -> bool| {
            let subtypes = object.now.types.subtypes.iter().copied().filter(|subtype| wanted(*subtype));
            subtypes.map(|subtype| CharacteristicValue::Word(subtype.into())).collect()
        };
        match which {
            Characteristic::Name => object.names().map(|name| CharacteristicValue::Word(name.into())).collect(),
            Characteristic::ManaValue => vec![CharacteristicValue::Number(object.mana_value())],
            Characteristic::ManaCost => object.now.face.cost.iter().map(spelling_of).collect(),
            Characteristic::Power => vec![CharacteristicValue::Number(self.size_of(object).0)],
            Characteristic::Toughness => vec![CharacteristicValue::Number(self.size_of(object).1)],
            Characteristic::CounterKind => {
                object.counters.iter().map(|(kind, _)| CharacteristicValue::Word(kind.to_string().into())).collect()
            }
            Characteristic::Color => {
                object.now.colors.iter().map(|color| CharacteristicValue::Number(color as i32)).collect()
            }
            Characteristic::CardType => {
                object.now.types.types.iter().map(|is| CharacteristicValue::Number(is as i32)).collect()
            }
            Characteristic::PermanentType => {
                let types =
                    object.now.types.types.iter().filter(|it| rummage_model::CardTypes::PERMANENT.contains(*it));
                types.map(|is| CharacteristicValue::Number(is as i32)).collect()
            }
            Characteristic::CreatureType if object.now.all_creature_types => CREATURE_TYPES.clone(),
            Characteristic::CreatureType => subtypes(&|subtype| subtype.kind() == SubtypeKind::Creature),
            Characteristic::LandType => subtypes(&|subtype| subtype.kind() == SubtypeKind::Land),
            Characteristic::BasicLandType => subtypes(&|subtype| subtype.basic_land_color().is_some()),
            Characteristic::Player => vec![CharacteristicValue::Number(object.controller().0.into())],
        }
    }
}
