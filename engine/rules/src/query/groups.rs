//! Who is in a group.

use rummage_model::{Filter, Group, Zone};
use smallvec::smallvec;

use crate::state::{Entities, Kind, Object, Scope, Vote};
use crate::{Direction, Entity, Game, ObjectId, PlayerId};

/// A player, or an object that need not be in the game: a card as it would be if it were cast.
#[derive(Clone, Copy)]
pub(crate) enum ObjectOrPlayer<'a> {
    Player(PlayerId),
    Object(&'a Object),
}

impl ObjectOrPlayer<'_> {
    pub fn entity(self) -> Entity {
        match self {
            ObjectOrPlayer::Player(player) => player.into(),
            ObjectOrPlayer::Object(object) => object.id.into(),
        }
    }
}

impl Game {
    pub(crate) fn object_or_player(&self, entity: Entity) -> ObjectOrPlayer<'_> {
        match entity {
            Entity::Player(player) => ObjectOrPlayer::Player(player),
            Entity::Object(id) => ObjectOrPlayer::Object(self.object(id)),
        }
    }

    pub(crate) fn includes(&self, group: &Group, entity: impl Into<Entity>, scope: Scope) -> bool {
        self.fits(group, self.object_or_player(entity.into()), scope)
    }

    pub(crate) fn describes(&self, group: &Group, object: &Object, scope: Scope) -> bool {
        self.fits(group, ObjectOrPlayer::Object(object), scope)
    }

    pub(crate) fn fits(&self, group: &Group, object_or_player: ObjectOrPlayer, scope: Scope) -> bool {
        let has = |filters: &[Filter]| self.has_all(filters, object_or_player, scope);
        let object =
            |test: &dyn Fn(&Object) -> bool| matches!(object_or_player, ObjectOrPlayer::Object(object) if test(object));
        if !self.reaches(scope, object_or_player) {
            return false;
        }
        match group {
            Group::You => object_or_player.entity() == scope.you.into(),
            Group::YourTeam => {
                matches!(object_or_player, ObjectOrPlayer::Player(player) if self.are_teammates(player, scope.you))
            }
            Group::Opponents => {
                matches!(object_or_player, ObjectOrPlayer::Player(player) if self.are_opponents(player, scope.you))
            }
            Group::Players(filters) => matches!(object_or_player, ObjectOrPlayer::Player(_)) && has(filters),
            Group::Permanents(filters) => {
                object(&|it| it.zone == Zone::Battlefield && it.kind != Kind::Ability) && has(filters)
            }
            Group::Spells(filters) => object(&Object::is_spell) && has(filters),
            Group::Abilities(filters) => object(&|it| it.zone == Zone::Stack && !it.is_spell()) && has(filters),
            Group::Cards(Zone::Outside, filters) => object(&|it| self.is_outside_the_game(it)) && has(filters),
            Group::Cards(zone, filters) => {
                // CR 406.3a: a face-down card in exile has no characteristics.
                let can_tell =
                    |it: &Object| !it.face_down || it.zone != Zone::Exile || filters.iter().all(is_plain_to_see);
                object(&|it| it.zone == *zone && it.kind == Kind::Card && can_tell(it)) && has(filters)
            }
            Group::Objects(filters) => object(&|_| true) && has(filters),
            Group::Among(group, filters) => self.fits(group, object_or_player, scope) && has(filters),
            Group::Union(groups) => groups.iter().any(|group| self.fits(group, object_or_player, scope)),
            Group::DefendingPlayer => {
                matches!(object_or_player, ObjectOrPlayer::Player(it) if self.defending_players(scope).contains(&it))
            }
            Group::This => self.refers_to(scope.source.into(), object_or_player.entity(), scope),
            other => match self.referents(other, scope) {
                Some(referents) => {
                    referents.iter().any(|referent| self.refers_to(*referent, object_or_player.entity(), scope))
                }
                None => self.members(other, scope).contains(&object_or_player.entity()),
            },
        }
    }

    /// Whether the entity is this referent, or something that the context has seen it become.
    fn refers_to(&self, mut referent: Entity, entity: Entity, scope: Scope) -> bool {
        while referent != entity {
            match referent.object().and_then(|id| self.next_form(id, scope)) {
                // CR 730.3c
                Some(next) if entity.object().is_some_and(|id| self.object(next).other_components.contains(&id)) => {
                    return true;
                }
                Some(next) => referent = next.into(),
                None => return false,
            }
        }
        true
    }

    pub(super) fn next_form(&self, id: ObjectId, scope: Scope) -> Option<ObjectId> {
        scope.context.followed.contains(&id).then(|| self.object(id).became).flatten()
    }

    /// The latest form of an object that the context can find (CR 400.7).
    pub(crate) fn follow(&self, mut id: ObjectId, scope: Scope) -> ObjectId {
        while let Some(next) = self.next_form(id, scope) {
            id = next;
        }
        id
    }

    /// The form to read: a permanent or spell that has gone is read as it last was (CR 608.2h).
    pub(super) fn readable(&self, entity: Entity, scope: Scope) -> Entity {
        let Entity::Object(id) = entity else { return entity };
        let latest = self.follow(id, scope);
        let was_in_play = matches!(self.object(id).zone, Zone::Battlefield | Zone::Stack);
        if was_in_play && self.object(latest).zone != Zone::Battlefield { entity } else { latest.into() }
    }

    /// The cards as they last were in a graveyard, if it refers only to ones that were exiled from there (CR 608.2h).
    pub(super) fn as_last_in_graveyard(&self, group: &Group, scope: Scope) -> Option<Entities> {
        let was_exiled = |id: ObjectId| {
            let latest = self.follow(id, scope);
            let card = self.object(id);
            card.zone == Zone::Graveyard && card.became == Some(latest) && self.object(latest).zone == Zone::Exile
        };
        self.referents(group, scope).filter(|cards| cards.iter().all(|card| card.object().is_some_and(was_exiled)))
    }

    /// The latest form outside the battlefield, if there is one.
    fn last_as_card(&self, entity: Entity, scope: Scope) -> Entity {
        let forms = std::iter::successors(entity.object(), |id| self.next_form(*id, scope));
        forms.filter(|id| self.object(*id).zone != Zone::Battlefield).last().map_or(entity, Entity::from)
    }

    /// What a reference points at. `None` for a group that is not one.
    pub(super) fn referents(&self, group: &Group, scope: Scope) -> Option<Entities> {
        let context = scope.context;
        let one = |entity: Option<Entity>| entity.into_iter().collect();
        Some(match group {
            Group::This => smallvec![scope.source.into()],
            Group::Target(slot) => context.targets.get(usize::from(*slot)).cloned().unwrap_or_default(),
            Group::Event(role) => context.event.in_role(*role).clone(),
            Group::Remembered(variable) => {
                context.variable(*variable).map(|done| done.entities.clone()).unwrap_or_default()
            }
            Group::Paid => context.paid.clone(),
            Group::Member => one(context.member),
            Group::Actor => one(scope.actor),
            Group::Recipient => one(scope.recipient),
            Group::Candidate => one(scope.candidate),
            Group::Attached => {
                one(context.host.filter(|_| scope.source == context.source).or(self.object(scope.source).attached_to))
            }
            Group::Particular(objects, players, _) => {
                let objects = objects.iter().map(|id| Entity::from(ObjectId(*id)));
                objects.chain(players.iter().map(|seat| PlayerId(*seat).into())).collect()
            }
            _ => return None,
        })
    }

    /// Whether it names particular things ("it", "that player") rather than describing a kind.
    pub(crate) fn is_reference(&self, group: &Group, scope: Scope) -> bool {
        self.referents(group, scope).is_some()
    }

    /// The members, to be read. Some may have left their zone.
    pub(crate) fn members(&self, group: &Group, scope: Scope) -> Entities {
        let mut members = self.members_at_any_range(group, scope);
        if self.settings.range.is_some() {
            members.retain(|member| self.reaches(scope, self.object_or_player(*member)));
        }
        members
    }

    fn members_at_any_range(&self, group: &Group, scope: Scope) -> Entities {
        let players = |players: Option<PlayerId>| players.into_iter().map(Entity::from).collect();
        let search = |ids: &[ObjectId]| -> Entities {
            ids.iter().filter(|id| self.includes(group, **id, scope)).map(|id| Entity::from(*id)).collect()
        };
        match group {
            Group::This
            | Group::Target(_)
            | Group::Event(_)
            | Group::Remembered(_)
            | Group::Paid
            | Group::Member
            | Group::Actor
            | Group::Recipient
            | Group::Candidate
            | Group::Attached => {
                let referents = self.referents(group, scope).unwrap_or_default();
                referents.into_iter().map(|referent| self.readable(referent, scope)).collect()
            }
            Group::Particular(..) => {
                let referents = self.referents(group, scope).unwrap_or_default();
                referents.into_iter().map(|referent| self.readable(referent, scope)).collect()
            }
            Group::Granter(group, _) => self.members(group, scope),
            Group::You => players(Some(scope.you)),
            Group::Opponents | Group::YourTeam | Group::Players(_) => {
                self.turn_order().filter(|player| self.includes(group, *player, scope)).map(Entity::from).collect()
            }
            Group::Permanents(filters) => self.permanents_with(filters, scope).map(Entity::from).collect(),
            Group::Spells(_) | Group::Abilities(_) => search(&self.stack),
            Group::Cards(zone @ (Zone::Library | Zone::Hand | Zone::Graveyard), filters) => {
                let owners = self.turn_order().filter(|owner| self.could_own(*owner, filters, scope));
                owners.flat_map(|owner| search(self.zone(*zone, owner))).collect()
            }
            Group::Cards(Zone::Outside, _) => {
                let sideboards = self.turn_order().flat_map(|owner| search(self.zone(Zone::Outside, owner)));
                sideboards.chain(search(&self.command)).collect()
            }
            Group::SpellsCast => self.spells_cast_this_turn().map(Entity::from).collect(),
            Group::Cards(zone, _) => search(self.zone(*zone, scope.you)),
            Group::Sources(filters) => {
                let mut sources = self.sources_to_choose();
                sources.retain(|source| self.has_all(filters, self.object_or_player(*source), scope));
                sources
            }
            Group::Objects(_) => search(&self.all_present().collect::<Vec<_>>()),
            Group::Top(who, amount) => {
                let top = |player| self.top_cards(player, self.quantity(amount, scope) as usize);
                self.players_in(who, scope).into_iter().flat_map(top).map(Entity::from).collect()
            }
            Group::TopUntil(who, filters) => {
                let down_to_match = |player| {
                    let hit = |card| self.has_all(filters, ObjectOrPlayer::Object(self.object(card)), scope);
                    let depth = self.top_cards(player, usize::MAX).position(hit);
                    self.top_cards(player, depth.map_or(usize::MAX, |depth| depth + 1))
                };
                self.players_in(who, scope).into_iter().flat_map(down_to_match).map(Entity::from).collect()
            }
            Group::ExiledWithThis => {
                // CR 702.167c: what crafted it was exiled by the object that it was before.
                let crafts = |id: &ObjectId| {
                    self.object(scope.source).back_up
                        && self.object(*id).now.activated_abilities().any(|(.., it)| it.exiles_source())
                };
                // An emblem speaks of what its maker exiled.
                let source = self.object(scope.source);
                let exiler = [Some(scope.source), source.put_by.filter(|id| source.kind == Kind::Emblem || crafts(id))];
                // CR 607.2q: so does a permanent, as it enters, of what was delved for its spell.
                let delved =
                    self.resolving.filter(|_| !source.present && source.now.has(rummage_model::Keyword::Delve));
                let exiler = [exiler[0], exiler[1].or(delved)];
                let linked = self
                    .exile
                    .iter()
                    .filter(|card| self.object(**card).put_by.is_some_and(|by| exiler.contains(&Some(by))));
                linked.map(|card| Entity::from(*card)).collect()
            }
            Group::ChosenPlayer => players(self.chosen(scope).player),
            // CR 805.9
            Group::ActivePlayer => players(Some(if self.is_active(scope.you) { scope.you } else { self.turn.active })),
            Group::DefendingPlayer => players(self.defending_players(scope).first().copied()),
            Group::Monarch => players(self.monarch.map(|(monarch, _)| monarch)),
            Group::Initiative => players(self.initiative.map(|(holder, _)| holder)),
            Group::OpponentsOf(who) => {
                let who: Vec<PlayerId> = self.members(who, scope).into_iter().filter_map(Entity::player).collect();
                let opposes = |other: &PlayerId| who.iter().any(|player| self.are_opponents(*player, *other));
                self.turn_order().filter(opposes).map(Entity::from).collect()
            }
            Group::Bottom(who) => {
                let bottom = |player| self.top_cards(player, usize::MAX).last();
                self.players_in(who, scope).into_iter().filter_map(bottom).map(Entity::from).collect()
            }
            Group::Nearest { to, left, opponent } => {
                let nearest = |player| {
                    let others = self.players_toward(player, *left).into_iter().filter(|it| *it != player);
                    others.into_iter().find(|other| !opponent || self.are_opponents(player, *other))
                };
                without_repeats(self.players_in(to, scope).into_iter().filter_map(nearest).map(Entity::from))
            }
            Group::Neighbor { left } => {
                players(self.neighbor(scope.you, if *left { Direction::Left } else { Direction::Right }))
            }
            Group::Voters(word) => scope
                .context
                .votes
                .iter()
                .filter(|(_, vote)| *vote == Vote::Word(*word))
                .map(|(voter, _)| (*voter).into())
                .collect(),
            Group::Noted(word) => {
                let noted = self.object(scope.source).noted_players.iter().filter(|(under, _)| under == word);
                noted.map(|(_, player)| Entity::from(*player)).collect()
            }
            Group::VotedFor => {
                let votes = scope.context.votes.iter();
                votes.filter_map(|(_, vote)| if let Vote::For(entity) = vote { Some(*entity) } else { None }).collect()
            }
            Group::Resolving => self.resolving.into_iter().map(Entity::from).collect(),
            Group::TargetsOf(group) => {
                self.related_to(group, scope, |it| {
                    // CR 601.3e: a card that might be cast is read as the spell that it would be.
                    let it = scope.spell.filter(|spell| spell.id == it.id).unwrap_or(it);
                    it.stacked.iter().flat_map(|it| it.targets()).collect()
                })
            }
            Group::AttackedBy(group) => self.related_to(group, scope, |it| it.combat.attacking.into_iter().collect()),
            Group::HostOf(group) => self.related_to(group, scope, |it| it.attached_to.into_iter().collect()),
            Group::PairedWith(group) => {
                self.related_to(group, scope, |it| it.paired.into_iter().map(Entity::from).collect())
            }
            Group::LastControlledBy(who) => {
                let theirs = self.turn.last_controlled.iter().filter(|(player, _)| self.includes(who, *player, scope));
                theirs.map(|(_, permanent)| Entity::from(*permanent)).collect()
            }
            Group::Convokers(group) => self.related_to(group, scope, |it| {
                it.cast.iter().flat_map(|cast| &cast.convoked_by).map(|id| Entity::from(*id)).collect()
            }),
            Group::SpentOn(group) => self.related_to(group, scope, |it| {
                // CR 607.2q: a permanent knows what the spell that it was paid with.
                if it.zone == Zone::Battlefield {
                    return it.cast.iter().flat_map(|cast| &cast.paid_objects).map(|id| Entity::from(*id)).collect();
                }
                let spent = it.stacked.iter().map(|stacked| &stacked.context);
                spent
                    .flat_map(|cx| cx.followed.iter().map(|id| Entity::from(*id)).chain(cx.paid.iter().copied()))
                    .collect()
            }),
            Group::AsCard(group) => match self.referents(group, scope) {
                Some(referents) => referents.into_iter().map(|referent| self.last_as_card(referent, scope)).collect(),
                None => self.members(group, scope),
            },
            Group::TopOfGraveyard(cards, count) => {
                self.members(cards, scope).into_iter().rev().take(usize::from(*count)).collect()
            }
            Group::Newest(group) => self.members(group, scope).into_iter().max().into_iter().collect(),
            Group::SourceOf(group) => {
                self.related_to(group, scope, |it| it.stacked.iter().map(|it| it.context.source.into()).collect())
            }
            Group::ControllerOf(group) => self.holders_of(group, scope, |entity| self.controller_of(entity)),
            Group::OwnerOf(group) => self.holders_of(group, scope, |entity| match entity {
                Entity::Player(player) => player,
                Entity::Object(id) => self.object(id).owner,
            }),
            Group::Among(group, filters) => {
                let mut members = self.members(group, scope);
                members.retain(|member| self.has_all(filters, self.object_or_player(*member), scope));
                members
            }
            Group::Union(groups) => without_repeats(groups.iter().flat_map(|group| self.members(group, scope))),
        }
    }

    /// Those still in the game as they sit, from this one on to the left or to the right.
    pub(crate) fn players_toward(&self, first: PlayerId, left: bool) -> Vec<PlayerId> {
        let mut seats: Vec<PlayerId> = self.seats().collect();
        seats.rotate_left(first.index());
        if !left {
            seats[1..].reverse();
        }
        seats.retain(|seat| self.is_playing(*seat));
        seats
    }

    /// A card that an effect can bring into the game. A companion waits in the command zone, but is part of the
    /// sideboard unless the game has commanders (CR 400.11a, 903.11).
    fn is_outside_the_game(&self, card: &Object) -> bool {
        let is_companion = || card.designations.iter().any(|name| *name == crate::state::COMPANION);
        card.zone == Zone::Outside || (card.zone == Zone::Command && self.commanders.is_empty() && is_companion())
    }

    /// Saves searching every library for "cards in your library".
    fn could_own(&self, owner: PlayerId, filters: &[Filter], scope: Scope) -> bool {
        filters.iter().all(|filter| match filter {
            Filter::OwnedBy(who) | Filter::ControlledBy(who) => self.includes(who, owner, scope),
            _ => true,
        })
    }

    fn related_to(&self, group: &Group, scope: Scope, relatives: impl Fn(&Object) -> Entities) -> Entities {
        let objects = self.members(group, scope).into_iter().filter_map(Entity::object);
        without_repeats(objects.flat_map(|id| relatives(self.object(id))))
    }

    fn holders_of(&self, group: &Group, scope: Scope, holder: impl Fn(Entity) -> PlayerId) -> Entities {
        without_repeats(self.members(group, scope).into_iter().map(|member| holder(member).into()))
    }

    /// CR 508.5: the player whom the attacker that the ability is about is attacking. Failing that, the ability's
    /// controller if they are attacked; else all who are, of whom its controller may mean any (CR 508.5a).
    /// While nobody is attacked in a combat phase, all who could be (CR 506.2, 802.2).
    pub(crate) fn defending_players(&self, scope: Scope) -> Vec<PlayerId> {
        let context = scope.context;
        let source = [Some(scope.source.into()), self.object(scope.source).attached_to, scope.recipient];
        let event = context.event.object.iter().chain(&context.event.other).copied();
        let named =
            [context.member, scope.actor].into_iter().flatten().chain(context.targets.iter().flatten().copied());
        let mut near = event.chain(source.into_iter().flatten()).chain(named).filter_map(Entity::object);
        if let Some(player) = near.find_map(|id| self.object(id).combat.defending_player).or(context.defending_player) {
            return vec![player];
        }
        let attackers = self.permanents().filter(|_| self.turn.attack_made);
        let attacked: crate::PlayerSet = attackers.filter_map(|it| it.combat.defending_player).collect();
        if attacked == crate::PlayerSet::NONE && self.turn.step.is_combat() {
            let defends = |player: &PlayerId| self.active_players().any(|active| self.may_attack(active, *player));
            return self.turn_order().filter(defends).collect();
        }
        let mut meant = context.event.player.iter().filter_map(|it| it.player()).chain([scope.you]);
        match meant.find(|player| attacked.contains(*player)) {
            Some(player) => vec![player],
            None => self.turn_order().filter(|player| attacked.contains(*player)).collect(),
        }
    }

    /// The members, to be acted on: in their latest form, and only those that are still there.
    pub(crate) fn reachable(&self, group: &Group, scope: Scope) -> Entities {
        let mut members = self.members(group, scope);
        let mut other_components = Entities::new();
        members.retain(|member| {
            if let Entity::Object(id) = member {
                let was_merged = !self.object(*id).merged.is_empty();
                *id = self.follow(*id, scope);
                if was_merged {
                    other_components.extend(
                        self.object(*id)
                            .other_components
                            .iter()
                            .filter(|it| self.object(**it).present)
                            .map(|it| Entity::from(*it)),
                    );
                }
            }
            self.is_present(*member)
        });
        members.extend(other_components);
        members
    }

    /// Whether so many reachable members pass the test. A wide board is searched only as far as that takes.
    pub(crate) fn has_enough(
        &self,
        group: &Group,
        scope: Scope,
        wanted: usize,
        test: &impl Fn(Entity) -> bool,
    ) -> bool {
        match group {
            Group::Permanents(filters) => {
                let present = self.permanents_with(filters, scope).filter(|id| self.object(*id).present);
                present.filter(|id| test((*id).into())).take(wanted).count() == wanted
            }
            Group::Union(groups) if wanted == 1 => groups.iter().any(|group| self.has_enough(group, scope, 1, test)),
            _ => self.reachable(group, scope).into_iter().filter(|it| test(*it)).take(wanted).count() == wanted,
        }
    }

    pub(crate) fn objects_in(&self, group: &Group, scope: Scope) -> Vec<ObjectId> {
        match group {
            Group::Permanents(filters) => {
                self.permanents_with(filters, scope).filter(|id| self.object(*id).present).collect()
            }
            _ => self.reachable(group, scope).into_iter().filter_map(Entity::object).collect(),
        }
    }

    pub(super) fn permanents_with(&self, filters: &[Filter], scope: Scope) -> impl Iterator<Item = ObjectId> {
        let fits = move |it: ObjectOrPlayer| self.has_all(filters, it, scope) && self.reaches(scope, it);
        // With what has left since it was attached to a permanent that has itself gone.
        let hosts = filters.iter().find_map(|it| if let Filter::AttachedTo(hosts) = it { Some(hosts) } else { None });
        let former = hosts.map_or(Vec::new(), |hosts| self.last_attachments(hosts, scope));
        // What has stayed is judged as it was while attached: a bestowed Aura, say (CR 608.2h).
        let as_attached = hosts.map_or(Vec::new(), |hosts| self.as_last_attached(hosts, scope));
        let gone = former.into_iter().map(|id| self.object(id)).filter(|it| !it.exists());
        let present = self.permanents_that_may_fit(filters).iter().map(|id| self.object(*id));
        let fitted = move |it: &&Object| match as_attached.iter().find(|was| was.id == it.id) {
            Some(was) => fits(ObjectOrPlayer::Object(was)),
            None => fits(ObjectOrPlayer::Object(it)),
        };
        present.chain(gone).filter(fitted).map(|it| it.id)
    }

    fn as_last_attached(&self, hosts: &Group, scope: Scope) -> Vec<Object> {
        let referents = self.referents(hosts, scope).unwrap_or_default().into_iter();
        let hosts = referents.filter_map(|it| self.readable(it, scope).object());
        hosts.flat_map(|host| self.attachments_as_they_were(host)).collect()
    }

    /// What was attached to those that "it" or "that creature" names, if they have left the battlefield (CR 608.2h).
    pub(super) fn last_attachments(&self, hosts: &Group, scope: Scope) -> Vec<ObjectId> {
        let referents = self.referents(hosts, scope).unwrap_or_default().into_iter();
        let hosts = referents.filter_map(|it| self.readable(it, scope).object());
        hosts.flat_map(|host| &self.object(host).last_attachments).copied().collect()
    }

    pub(crate) fn permanents_in(&self, group: &Group, scope: Scope) -> Vec<ObjectId> {
        let mut objects = self.objects_in(group, scope);
        objects.retain(|id| self.object(*id).is_permanent());
        objects
    }

    /// Those still in the game, in turn order.
    pub(crate) fn players_in(&self, group: &Group, scope: Scope) -> Vec<PlayerId> {
        let members = self.members(group, scope);
        self.turn_order().filter(|player| members.contains(&(*player).into())).collect()
    }
}

/// Whether the quality is no characteristic, so that a face-down card can have it.
fn is_plain_to_see(filter: &Filter) -> bool {
    use Filter::*;
    match filter {
        Not(filter) => is_plain_to_see(filter),
        HasValue(value_kind, ..) => matches!(value_kind, rummage_model::Value::Counters(_)),
        Is(_) | OwnedBy(_) | ControlledBy(_) | Card | FaceDown | Designated(_) | ArrivedThisTurn | PutBy(_)
        | CameFrom(_) => true,
        _ => false,
    }
}

pub(super) fn without_repeats(entities: impl Iterator<Item = Entity>) -> Entities {
    let mut seen = std::collections::BTreeSet::new();
    entities.filter(|entity| seen.insert(*entity)).collect()
}
