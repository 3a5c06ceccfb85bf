//! Who and what a phrase means, as far as the seat can tell. The rules' own answers would use hidden cards.

use rummage_model::{CardType, Group, Quality, Supertype, Trait, Zone};
use rummage_rules::{Entity, PlayerId, SeenObject};

use super::{Judge, Scope, Thing, is_land};

/// How many cards of a library are taken to fit a description.
const FINDS: usize = 4;

impl<'a> Judge<'a> {
    pub fn members(&self, group: &Group, scope: &Scope<'a>) -> Vec<Thing<'a>> {
        let fitting = |things: &mut dyn Iterator<Item = Thing<'a>>, qualities: &[Quality]| -> Vec<Thing<'a>> {
            things
                .filter(|thing| {
                    self.seen.is_in_range(scope.you, thing.controller()) && self.fits(*thing, qualities, scope)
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
            Group::Players(qualities) => fitting(&mut seen.players().map(Thing::Player), qualities),
            Group::Permanents(qualities) | Group::Objects(qualities) => {
                let staying = seen.battlefield().filter(|permanent| scope.zone_of(*permanent) == Zone::Battlefield);
                fitting(&mut staying.map(Thing::Object), qualities)
            }
            Group::Spells(qualities) | Group::Abilities(qualities) => {
                let entries = seen.stack().filter(|entry| entry.is_spell() == matches!(group, Group::Spells(_)));
                fitting(&mut entries.map(Thing::Object), qualities)
            }
            Group::Cards(zone, qualities) => {
                fitting(&mut seen.players().flat_map(|owner| self.cards(*zone, owner, qualities, scope)), qualities)
            }
            Group::Top(whose, count) => {
                let count = self.amount(count, scope).clamp(0, 20) as usize;
                let top = |owner| vec![self.unseen(owner, Zone::Library, &[]); count];
                self.players(whose, scope).into_iter().flat_map(top).collect()
            }
            Group::TopUntil(whose, qualities) => {
                let owners = self.players(whose, scope).into_iter();
                owners.map(|owner| self.unseen(owner, Zone::Library, qualities)).collect()
            }
            Group::Target(slot) => scope.targets.get(usize::from(*slot)).cloned().unwrap_or_default(),
            Group::Event(role) => scope.event[*role as usize].clone(),
            Group::Remembered(memo) => scope.memos.get(memo).map(|done| done.things.clone()).unwrap_or_default(),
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
            Group::PairedWith(_) | Group::Convokers(_) | Group::SpentOn(_) | Group::Newest(_) => Vec::new(),
            Group::Neighbor { left } => {
                let others = seen.players().skip_while(|it| *it != scope.you).skip(1);
                let mut others = others.chain(seen.players().take_while(|it| *it != scope.you));
                one(if *left { others.next() } else { others.last() }.map(Thing::Player))
            }
            Group::Voters(word) => {
                one(Some(Thing::Player(self.me)).filter(|_| scope.word.is_none_or(|mine| mine == *word)))
            }
            Group::VotedFor => one(scope.chosen),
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
            Group::Among(group, qualities) => fitting(&mut self.members(group, scope).into_iter(), qualities),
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
    fn cards(&self, zone: Zone, owner: PlayerId, wanted: &[Quality], scope: &Scope<'a>) -> Vec<Thing<'a>> {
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

    fn unseen(&self, owner: PlayerId, zone: Zone, wanted: &[Quality]) -> Thing<'a> {
        let land = wanted.iter().any(asks_for_land);
        Thing::Unseen { owner, zone, land, worth: if land { self.supply.land_worth() } else { 5.0 } }
    }

    pub fn fits(&self, thing: Thing<'a>, qualities: &[Quality], scope: &Scope<'a>) -> bool {
        qualities.iter().all(|quality| self.has(thing, quality, scope) != Some(false))
    }

    fn includes(&self, group: &Group, entity: Option<Entity>, scope: &Scope<'a>) -> bool {
        match (group, entity) {
            (_, None) => false,
            (Group::You, Some(entity)) => entity == scope.you.into(),
            (Group::Opponents, Some(Entity::Player(player))) => self.seen.are_opponents(scope.you, player),
            (Group::Permanents(qualities), Some(Entity::Object(id))) => self.seen.object(id).is_some_and(|object| {
                object.zone() == Zone::Battlefield && self.fits(Thing::Object(object), qualities, scope)
            }),
            _ => self.members(group, scope).iter().any(|member| member.entity() == entity),
        }
    }

    /// `None` where the seat can't tell.
    fn has(&self, thing: Thing<'a>, quality: &Quality, scope: &Scope<'a>) -> Option<bool> {
        Some(match (quality, thing) {
            (Quality::Not(quality), _) => !self.has(thing, quality, scope)?,
            (Quality::AnyOf(any), _) => any.iter().any(|quality| self.has(thing, quality, scope) != Some(false)),
            (Quality::AllOf(all), _) => self.fits(thing, all, scope),
            (Quality::ControlledBy(who), _) => self.includes(who, Some(thing.controller().into()), scope),
            (Quality::OwnedBy(who), _) => self.includes(who, Some(thing.owner().into()), scope),
            (_, Thing::Unseen { .. }) => return None,
            (Quality::Is(group), _) => self.includes(group, thing.entity(), scope),
            (Quality::Measures(measure, comparison, amount), _) => {
                comparison.holds(self.measure(*measure, thing, scope), self.amount(amount, scope))
            }
            (Quality::Where(condition), _) => {
                let outer = scope.candidate.replace(Some(thing));
                let holds = self.holds(condition, scope);
                scope.candidate.set(outer);
                holds?
            }
            (_, Thing::Object(object)) => self.object_has(object, quality, scope)?,
            (_, Thing::Player(_)) => false,
        })
    }

    fn object_has(&self, object: SeenObject<'a>, quality: &Quality, scope: &Scope<'a>) -> Option<bool> {
        let is_blocked = || self.seen.battlefield().any(|blocker| blocker.blocking() == Some(object.id()));
        Some(match quality {
            Quality::Type(card_type) => object.types().is(*card_type),
            Quality::Supertype(supertype) => object.types().supertypes.contains(*supertype),
            Quality::Subtype(subtype) => object.has_subtype(*subtype),
            Quality::PermanentType => object.types().is_permanent(),
            Quality::Color(color) => object.colors().contains(*color),
            Quality::Colorless => object.colors().is_empty(),
            Quality::Monocolored => object.colors().len() == 1,
            Quality::Multicolored => object.colors().len() > 1,
            Quality::Named(name) => object.face().name == *name,
            Quality::Token => object.is_token(),
            Quality::Card => !object.is_token(),
            Quality::Commander => object.commander().is_some(),
            Quality::Tapped => object.is_tapped(),
            Quality::Attacking => object.attacking().is_some(),
            Quality::AttackingAnyOf(whom) => self.includes(whom, object.attacking(), scope),
            Quality::Blocking => object.blocking().is_some(),
            Quality::BlockingAnyOf(whom) => self.includes(whom, object.blocking().map(Entity::from), scope),
            Quality::Blocked => is_blocked(),
            Quality::Unblocked => object.attacking().is_some() && !is_blocked(),
            Quality::AttachedTo(group) => self.includes(group, object.attached_to(), scope),
            Quality::Has(keyword) => object.has(*keyword),
            Quality::HasExpanded(word) => object.abilities().any(|ability| ability.keyword == Some(*word)),
            Quality::Targets(group) => object.targets().any(|target| self.includes(group, Some(target), scope)),
            Quality::Chosen(Trait::CreatureType) => object.has_subtype(self.tribe(scope.you)?),
            Quality::FaceDown => object.is_face_down(),
            Quality::Transformed => object.card().is_some_and(|card| card.back.as_ref() == Some(object.face())),
            Quality::Layout(layout) => object.card().is_some_and(|card| card.layout == *layout),
            Quality::NoAbilities => object.abilities().next().is_none(),
            Quality::EvenManaValue => object.mana_value() % 2 == 0,
            Quality::CostHasX => object.face().cost.as_ref().is_some_and(|cost| cost.x_count() > 0),
            Quality::CostIs(cost) => object.face().cost.as_ref() == Some(cost),
            Quality::TargetsOnly(group) => {
                object.targets().next().is_some()
                    && object.targets().all(|target| self.includes(group, Some(target), scope))
            }
            Quality::PaidFor(_) | Quality::Designated(_) => false,
            _ => return None,
        })
    }
}

fn distinct<'a>(players: impl Iterator<Item = PlayerId>) -> Vec<Thing<'a>> {
    players.collect::<std::collections::BTreeSet<_>>().into_iter().map(Thing::Player).collect()
}

fn asks_for_land(quality: &Quality) -> bool {
    match quality {
        Quality::Type(card_type) => *card_type == CardType::Land,
        Quality::Supertype(supertype) => *supertype == Supertype::Basic,
        Quality::Subtype(subtype) => subtype.basic_land_color().is_some(),
        Quality::AnyOf(qualities) | Quality::AllOf(qualities) => qualities.iter().any(asks_for_land),
        _ => false,
    }
}

impl Thing<'_> {
    pub fn is_land(self) -> bool {
        matches!(self, Thing::Unseen { land: true, .. }) || self.object().is_some_and(is_land)
    }
}
