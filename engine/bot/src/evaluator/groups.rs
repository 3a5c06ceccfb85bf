//! Who and what a phrase means, as far as the seat can tell. The rules' own answers would use hidden cards.

use rummage_model::{CardType, Characteristic, Filter, Group, Supertype, Zone};
use rummage_rules::{Entity, PlayerId, SeenObject};

use super::{Evaluator, Scope, Thing, is_land};

/// How many cards of a library are taken to fit a description.
const FINDS: usize = 4;

impl<'a> Evaluator<'a> {
    pub fn members(&self, group: &Group, scope: &Scope<'a>) -> Vec<Thing<'a>> {
        let fitting = |things: &mut dyn Iterator<Item = Thing<'a>>, filters: &[Filter]| -> Vec<Thing<'a>> {
            things
                .filter(|thing| {
                    self.seen.is_in_range(scope.you, thing.controller()) && self.fits(*thing, filters, scope)
                })
                .collect()
        };
        let one = |thing: Option<Thing<'a>>| thing.into_iter().collect();
        let seen = self.seen;
        match group {
            Group::This => one(scope.this.map(Thing::Object)),
            Group::You => vec![Thing::Player(scope.you)],
            Group::Opponents => fitting(
                &mut seen.players().filter(|player| seen.are_opponents(scope.you, *player)).map(Thing::Player),
                &[],
            ),
            Group::Players(filters) => fitting(&mut seen.players().map(Thing::Player), filters),
            Group::Permanents(filters) | Group::Objects(filters) | Group::Sources(filters) => {
                let staying = seen.battlefield().filter(|permanent| scope.zone_of(*permanent) == Zone::Battlefield);
                fitting(&mut staying.map(Thing::Object), filters)
            }
            Group::Spells(filters) | Group::Abilities(filters) => {
                let entries = seen.stack().filter(|entry| entry.is_spell() == matches!(group, Group::Spells(_)));
                fitting(&mut entries.map(Thing::Object), filters)
            }
            // "Those that are still in the library" are no other cards than those.
            Group::Cards(zone, filters)
                if let Some(Filter::Is(earlier @ Group::Remembered(_))) =
                    filters.iter().find(|it| matches!(it, Filter::Is(_))) =>
            {
                let there = |thing: Thing<'a>| match thing {
                    Thing::Unseen { owner, land, worth, .. } => Some(Thing::Unseen { owner, zone: *zone, land, worth }),
                    _ => thing.object().filter(|card| scope.zone_of(*card) == *zone).map(Thing::Object),
                };
                fitting(&mut self.members(earlier, scope).into_iter().filter_map(there), filters)
            }
            Group::Cards(zone, filters) => {
                fitting(&mut seen.players().flat_map(|owner| self.cards(*zone, owner, filters, scope)), filters)
            }
            Group::Top(whose, count) => {
                let count = self.amount(count, scope).clamp(0, 20) as usize;
                let top = |owner| vec![self.unseen(owner, Zone::Library, &[]); count];
                self.players(whose, scope).into_iter().flat_map(top).collect()
            }
            Group::TopUntil(whose, filters) => {
                let owners = self.players(whose, scope).into_iter();
                owners.map(|owner| self.unseen(owner, Zone::Library, filters)).collect()
            }
            Group::Target(slot) => scope.targets.get(usize::from(*slot)).cloned().unwrap_or_default(),
            Group::Event(role) => scope.event[*role as usize].clone(),
            Group::Remembered(variable) => {
                scope.variables.get(variable).map(|done| done.things.clone()).unwrap_or_default()
            }
            Group::Paid => scope.paid.clone(),
            Group::Member => one(scope.member),
            Group::Actor => vec![scope.actor.unwrap_or(Thing::Player(scope.you))],
            Group::Recipient => one(scope.recipient.get()),
            Group::Candidate => one(scope.candidate.get()),
            Group::Attached => one(scope.attached.or_else(|| self.thing(scope.this?.attached_to()?))),
            Group::ActivePlayer => vec![Thing::Player(seen.active())],
            Group::DefendingPlayer => {
                let attacked = scope.this.and_then(SeenObject::attacking).and_then(|whom| self.thing(whom));
                one(attacked.map(|whom| Thing::Player(whom.controller())))
            }
            Group::ExiledWithThis | Group::ChosenPlayer | Group::Monarch | Group::Initiative => Vec::new(),
            Group::AsCard(group) => self.members(group, scope),
            Group::TopOfGraveyard(cards, count) => {
                self.members(cards, scope).into_iter().rev().take(usize::from(*count)).collect()
            }
            Group::PairedWith(_)
            | Group::Convokers(_)
            | Group::LastControlledBy(_)
            | Group::SpentOn(_)
            | Group::Newest(_) => Vec::new(),
            Group::OpponentsOf(who) => {
                let who = self.players(who, scope);
                seen.players().filter(|other| !who.contains(other)).map(Thing::Player).collect()
            }
            Group::Bottom(who) => self.members(&Group::Top(who.clone(), Box::new(rummage_model::Amount::ONE)), scope),
            Group::Nearest { to, left, .. } => {
                let nearest = |player| {
                    let others = seen.players().skip_while(|it| *it != player).skip(1);
                    let mut others = others.chain(seen.players().take_while(|it| *it != player));
                    if *left { others.next() } else { others.last() }
                };
                self.players(to, scope).into_iter().filter_map(nearest).map(Thing::Player).collect()
            }
            Group::YourTeam => {
                seen.players().filter(|it| seen.are_teammates(scope.you, *it)).map(Thing::Player).collect()
            }
            Group::Neighbor { left } => {
                let others = seen.players().skip_while(|it| *it != scope.you).skip(1);
                let mut others = others.chain(seen.players().take_while(|it| *it != scope.you));
                one(if *left { others.next() } else { others.last() }.map(Thing::Player))
            }
            Group::Voters(word) => {
                one(Some(Thing::Player(self.me)).filter(|_| scope.word.is_none_or(|mine| mine == *word)))
            }
            Group::VotedFor => one(scope.chosen.or(scope.voted_for)),
            Group::SpellsCast => Vec::new(),
            Group::Noted(_) => Vec::new(),
            Group::Granter(group, _) => self.members(group, scope),
            Group::Particular(objects, ..) => {
                objects.iter().filter_map(|id| seen.object(rummage_rules::ObjectId(*id))).map(Thing::Object).collect()
            }
            Group::Resolving => one(seen.stack().next_back().map(Thing::Object)),
            Group::TargetsOf(group) => self
                .objects(group, scope)
                .into_iter()
                .flat_map(SeenObject::targets)
                .filter_map(|it| self.thing(it))
                .collect(),
            Group::AttackedBy(group) => self.related(group, scope, |it| self.thing(it.attacking()?)),
            Group::HostOf(group) => self.related(group, scope, |it| self.thing(it.attached_to()?)),
            Group::SourceOf(group) => self.related(group, scope, |it| seen.source_of(it).map(Thing::Object)),
            Group::ControllerOf(group) => distinct(self.members(group, scope).into_iter().map(Thing::controller)),
            Group::OwnerOf(group) => distinct(self.members(group, scope).into_iter().map(Thing::owner)),
            Group::Among(group, filters) => fitting(&mut self.members(group, scope).into_iter(), filters),
            Group::Union(groups) => groups.iter().flat_map(|group| self.members(group, scope)).collect(),
        }
    }

    fn related(
        &self,
        group: &Group,
        scope: &Scope<'a>,
        to: impl Fn(SeenObject<'a>) -> Option<Thing<'a>>,
    ) -> Vec<Thing<'a>> {
        self.objects(group, scope).into_iter().filter_map(to).collect()
    }

    pub fn players(&self, group: &Group, scope: &Scope<'a>) -> Vec<PlayerId> {
        self.members(group, scope).into_iter().filter_map(Thing::player).collect()
    }

    pub fn objects(&self, group: &Group, scope: &Scope<'a>) -> Vec<SeenObject<'a>> {
        self.members(group, scope).into_iter().filter_map(Thing::object).collect()
    }

    /// Those that the seat knows, but for the spell itself, and stand-ins for the rest.
    fn cards(&self, zone: Zone, owner: PlayerId, wanted: &[Filter], scope: &Scope<'a>) -> Vec<Thing<'a>> {
        let is_being_cast =
            |card: &SeenObject| zone == Zone::Hand && scope.this.is_some_and(|this| this.id() == card.id());
        let known = self.seen.cards(zone, owner).filter(|card| !is_being_cast(card));
        let mut cards: Vec<Thing> = known.map(Thing::Object).collect();
        let hidden = match zone {
            Zone::Library => self.seen.count(zone, owner).min(FINDS),
            Zone::Hand if owner != self.me => self.seen.count(zone, owner).saturating_sub(cards.len()),
            _ => 0,
        };
        cards.extend(vec![self.unseen(owner, zone, wanted); hidden]);
        cards
    }

    fn unseen(&self, owner: PlayerId, zone: Zone, wanted: &[Filter]) -> Thing<'a> {
        let land = wanted.iter().any(asks_for_land);
        Thing::Unseen { owner, zone, land, worth: if land { self.supply.land_worth() } else { 5.0 } }
    }

    pub fn fits(&self, thing: Thing<'a>, filters: &[Filter], scope: &Scope<'a>) -> bool {
        filters.iter().all(|filter| self.has(thing, filter, scope) != Some(false))
    }

    fn includes(&self, group: &Group, entity: Option<Entity>, scope: &Scope<'a>) -> bool {
        match (group, entity) {
            (_, None) => false,
            (Group::You, Some(entity)) => entity == scope.you.into(),
            (Group::Opponents, Some(Entity::Player(player))) => self.seen.are_opponents(scope.you, player),
            (Group::Permanents(filters), Some(Entity::Object(id))) => self.seen.object(id).is_some_and(|object| {
                object.zone() == Zone::Battlefield && self.fits(Thing::Object(object), filters, scope)
            }),
            _ => self.members(group, scope).iter().any(|member| member.entity() == entity),
        }
    }

    /// `None` where the seat can't tell.
    fn has(&self, thing: Thing<'a>, filter: &Filter, scope: &Scope<'a>) -> Option<bool> {
        Some(match (filter, thing) {
            (Filter::Not(filter), _) => !self.has(thing, filter, scope)?,
            (Filter::AnyOf(any), _) => any.iter().any(|filter| self.has(thing, filter, scope) != Some(false)),
            (Filter::AllOf(all), _) => self.fits(thing, all, scope),
            (Filter::ControlledBy(who), _) => self.includes(who, Some(thing.controller().into()), scope),
            (Filter::OwnedBy(who), _) => self.includes(who, Some(thing.owner().into()), scope),
            (_, Thing::Unseen { .. }) => return None,
            (Filter::Is(group), _) => self.includes(group, thing.entity(), scope),
            (Filter::HasValue(value_kind, comparison, amount), _) => {
                comparison.holds(self.value_of(*value_kind, thing, scope), self.amount(amount, scope))
            }
            (Filter::Where(condition), _) => {
                let outer = scope.candidate.replace(Some(thing));
                let holds = self.holds(condition, scope);
                scope.candidate.set(outer);
                holds?
            }
            (_, Thing::Object(object)) => self.object_has(object, filter, scope)?,
            (_, Thing::Player(_)) => false,
        })
    }

    fn object_has(&self, object: SeenObject<'a>, filter: &Filter, scope: &Scope<'a>) -> Option<bool> {
        let is_blocked = || self.seen.battlefield().any(|blocker| blocker.blocking() == Some(object.id()));
        Some(match filter {
            Filter::Type(card_type) => object.types().is(*card_type),
            Filter::Supertype(supertype) => object.types().supertypes.contains(*supertype),
            Filter::Subtype(subtype) => object.has_subtype(*subtype),
            Filter::PermanentType => object.types().is_permanent(),
            Filter::Color(color) => object.colors().contains(*color),
            Filter::Colorless => object.colors().is_empty(),
            Filter::Monocolored => object.colors().len() == 1,
            Filter::Multicolored => object.colors().len() > 1,
            Filter::Named(name) => object.face().name == *name,
            Filter::Token => object.is_token(),
            Filter::Card => !object.is_token(),
            Filter::Commander => object.commander().is_some(),
            Filter::Tapped => object.is_tapped(),
            Filter::Attacking => object.attacking().is_some(),
            Filter::AttackingAnyOf(whom) => self.includes(whom, object.attacking(), scope),
            Filter::Blocking => object.blocking().is_some(),
            Filter::BlockingAnyOf(whom) => self.includes(whom, object.blocking().map(Entity::from), scope),
            Filter::Blocked => is_blocked(),
            Filter::Unblocked => object.attacking().is_some() && !is_blocked(),
            Filter::AttachedTo(group) => self.includes(group, object.attached_to(), scope),
            Filter::Has(keyword) => object.has(*keyword),
            Filter::HasExpanded(word) => object.abilities().any(|ability| ability.is_named(*word)),
            Filter::Targets(group) => object.targets().any(|target| self.includes(group, Some(target), scope)),
            Filter::Chosen(Characteristic::CreatureType) => object.has_subtype(self.tribe(scope.you)?),
            Filter::FaceDown => object.is_face_down(),
            Filter::Transformed => object.card().is_some_and(|card| card.back.as_ref() == Some(object.face())),
            Filter::Layout(layout) => object.card().is_some_and(|card| card.layout == *layout),
            Filter::BeganTurnUntapped => true,
            Filter::ArrivedThisTurn => scope.moved.contains_key(&object.id()) || object.arrived() == self.seen.turn(),
            Filter::NewlyControlled => object.is_newly_controlled(),
            Filter::HasAttached(attachments) => {
                self.objects(attachments, scope).iter().any(|it| it.attached_to() == Some(object.id().into()))
            }
            Filter::NoAbilities => object.abilities().next().is_none(),
            Filter::HasDealtDamage | Filter::FoughtSinceUpkeep | Filter::CouldProduce(_) | Filter::ExiledBy(_) => false,
            Filter::AloneInCombat => {
                let attacking = Group::Permanents(vec![Filter::Attacking]);
                object.attacking().is_some() && self.members(&attacking, scope).len() == 1
            }
            Filter::EvenManaValue => object.mana_value() % 2 == 0,
            Filter::CostHasX => object.face().cost.as_ref().is_some_and(|cost| cost.x_count() > 0),
            Filter::CostIs(cost) => object.face().cost.as_ref() == Some(cost),
            Filter::TargetsOnly(group) => {
                object.targets().next().is_some()
                    && object.targets().all(|target| self.includes(group, Some(target), scope))
            }
            Filter::PaidFor(_) | Filter::Designated(_) => false,
            _ => return None,
        })
    }
}

fn distinct<'a>(players: impl Iterator<Item = PlayerId>) -> Vec<Thing<'a>> {
    players.collect::<std::collections::BTreeSet<_>>().into_iter().map(Thing::Player).collect()
}

fn asks_for_land(filter: &Filter) -> bool {
    match filter {
        Filter::Type(card_type) => *card_type == CardType::Land,
        Filter::Supertype(supertype) => *supertype == Supertype::Basic,
        Filter::Subtype(subtype) => subtype.basic_land_color().is_some(),
        Filter::AnyOf(filters) | Filter::AllOf(filters) => filters.iter().any(asks_for_land),
        _ => false,
    }
}

impl Thing<'_> {
    pub fn is_land(self) -> bool {
        matches!(self, Thing::Unseen { land: true, .. }) || self.object().is_some_and(is_land)
    }
}
