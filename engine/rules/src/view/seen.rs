//! A game through one seat's eyes, borrowed: what bots read, and what a [`crate::View`] is built from.

use std::sync::Arc;

use rummage_model::{
    Ability, Activated, Card, Clause, Colors, CounterKind, Face, Keyword, Keywords, Role, Rule, Step, Subtype,
    TypeLine, Zone,
};

use crate::query::subject;
use crate::state::{Kind, Object};
use crate::{CommanderId, Entity, Game, ObjectId, PlayerId, PlayerSet, Prompt, Sides};

/// Every method gives only what the seat may know.
#[derive(Clone, Copy)]
pub struct Seen<'a> {
    pub(crate) game: &'a Game,
    pub(super) seat: Option<PlayerId>,
    /// Only if it is this seat's.
    pub(super) prompt: Option<&'a Prompt>,
}

impl Game {
    /// `None` is a spectator. A seat that is being asked also sees what its prompt shows.
    pub fn seen_by<'a>(&'a self, seat: Option<PlayerId>, prompt: Option<&'a Prompt>) -> Seen<'a> {
        Seen { game: self, seat, prompt: prompt.filter(|prompt| Some(prompt.player) == seat) }
    }

    /// Whether the seat sees the object as it is now, which for a face-down permanent or spell is blank.
    pub(crate) fn can_see(&self, seat: Option<PlayerId>, object: &Object) -> bool {
        let is_secret = object.zone.is_hidden() || (object.face_down && object.under.is_none());
        !is_secret || self.knows(seat, object)
    }

    /// Whether the seat knows which card it is.
    pub(crate) fn can_see_face(&self, seat: Option<PlayerId>, object: &Object) -> bool {
        !(object.zone.is_hidden() || object.face_down) || self.knows(seat, object)
    }

    fn knows(&self, seat: Option<PlayerId>, secret: &Object) -> bool {
        let knows_it = |seat: Option<PlayerId>| {
            // CR 402.3, 708.5
            let holds_it = seat.is_some_and(|seat| match secret.zone {
                // CR 808.5, 810.5
                Zone::Hand => self.are_teammates(seat, secret.controller()),
                Zone::Outside => seat == secret.owner,
                _ => secret.under.is_some() && seat == secret.controller(),
            });
            holds_it || seat.is_some_and(|seat| secret.known_to.contains(seat)) || self.sees_on_top(seat, secret)
        };
        let is_shown = || {
            self.any_rule(&[], |rule, scope| match rule {
                Rule::Sees { who, cards } => {
                    let sees = |player| self.includes(who, player, scope);
                    secret.present
                        && seat.map_or_else(|| self.turn_order().all(sees), sees)
                        && self.describes(cards, secret, scope)
                }
                // Leave to play a face-down card in exile always comes with leave to look at it.
                Rule::MayPlay(it) if secret.zone == Zone::Exile => {
                    seat.is_some_and(|seat| self.includes(&it.who, seat, scope))
                        && self.describes(&it.cards, secret, scope)
                }
                // CR 723.4
                Rule::ControlsPlayer(who) => {
                    seat == Some(scope.you) && self.players_in(who, scope).into_iter().any(|it| knows_it(Some(it)))
                }
                _ => false,
            })
        };
        secret.known_to == PlayerSet::ALL || knows_it(seat) || is_shown()
    }

    /// CR 401.5
    fn sees_on_top(&self, seat: Option<PlayerId>, card: &Object) -> bool {
        let being_cast =
            self.stack.last().map(|top| self.object(*top)).is_some_and(|top| top.being_played && top.is_spell());
        if card.zone != Zone::Library || self.player(card.owner).library.last() != Some(&card.id) || being_cast {
            return false;
        }
        self.any_rule(&[], |rule, scope| match rule {
            Rule::RevealsTopCard(who) => self.includes(who, card.owner, scope),
            Rule::SeesTopCard(who) => seat == Some(card.owner) && self.includes(who, card.owner, scope),
            _ => false,
        })
    }
}

impl<'a> Seen<'a> {
    pub fn seat(self) -> Option<PlayerId> {
        self.seat
    }

    pub fn turn(self) -> u32 {
        self.game.turn.number
    }

    pub fn step(self) -> Step {
        self.game.turn.step
    }

    /// Of a team that shares its turn, the first.
    pub fn active(self) -> PlayerId {
        self.game.turn.active
    }

    pub fn is_active(self, player: PlayerId) -> bool {
        self.game.is_active(player)
    }

    /// Whether the next turn in the normal order is theirs.
    pub fn is_next(self, player: PlayerId) -> bool {
        self.players().find(|it| !self.is_active(*it)).is_some_and(|next| self.act_as_one(next, player))
    }

    pub fn sides(self) -> Sides {
        self.game.settings.sides
    }

    pub fn are_teammates(self, a: PlayerId, b: PlayerId) -> bool {
        self.game.are_teammates(a, b)
    }

    /// Whether they have one turn, one life total and one defence.
    pub fn act_as_one(self, a: PlayerId, b: PlayerId) -> bool {
        self.game.act_as_one(a, b)
    }

    /// Whether the format lets the one attack the other.
    pub fn may_attack(self, player: PlayerId, defender: PlayerId) -> bool {
        self.game.may_attack(player, defender)
    }

    /// CR 801.2
    pub fn is_in_range(self, player: PlayerId, other: PlayerId) -> bool {
        self.game.is_in_range(player, other)
    }

    /// Those still in the game, the active player first.
    pub fn players(self) -> impl Iterator<Item = PlayerId> + Clone + 'a {
        self.game.turn_order()
    }

    pub fn name(self, player: PlayerId) -> &'static str {
        self.game.player(player).name.as_str()
    }

    pub fn are_opponents(self, a: PlayerId, b: PlayerId) -> bool {
        self.game.are_opponents(a, b)
    }

    pub fn life(self, player: PlayerId) -> i32 {
        self.game.life(player)
    }

    pub fn counters(self, player: PlayerId, kind: CounterKind) -> u32 {
        self.game.player(player).counters.count(kind)
    }

    /// The stickers of the player's sheets that are on no object. All can see them (CR 123.2).
    pub fn unused_stickers(self, player: PlayerId) -> Vec<rummage_model::Sticker> {
        self.game.unused_stickers(player).into_iter().map(|(_, sticker)| sticker).collect()
    }

    /// Whether the seat has a card left in its Attraction deck.
    pub fn can_open_attraction(self) -> bool {
        self.seat.is_some_and(|seat| self.game.can_open_attraction(seat))
    }

    /// The combat damage that this commander must still deal to the player to make them lose.
    pub fn commander_damage_left(self, player: PlayerId, from: CommanderId) -> Option<i32> {
        let taken = self.game.player(player).commander_damage.iter().find(|(commander, _)| *commander == from);
        Some(self.game.settings.commander_damage? - taken.map_or(0, |(_, damage)| *damage))
    }

    /// How much mana is in the player's pool.
    pub fn pool(self, player: PlayerId) -> usize {
        self.game.player(player).pool.len()
    }

    /// The most mana that this seat could pay now.
    pub fn available_mana(self) -> u32 {
        self.seat.map_or(0, |seat| self.game.most_mana(seat))
    }

    /// The size of a library, hand or graveyard, or of a shared zone.
    pub fn count(self, zone: Zone, owner: PlayerId) -> usize {
        self.game.zone(zone, owner).len()
    }

    /// What the seat knows of what this player owns in a zone, oldest first.
    pub fn cards(self, zone: Zone, owner: PlayerId) -> impl Iterator<Item = SeenObject<'a>> {
        let objects = self.game.zone(zone, owner).iter().map(move |id| self.game.object(*id));
        objects.filter(move |object| object.owner == owner && self.game.can_see(self.seat, object)).map(SeenObject)
    }

    pub fn battlefield(self) -> impl Iterator<Item = SeenObject<'a>> + Clone {
        self.game.permanents().map(SeenObject)
    }

    /// The top is last.
    pub fn stack(self) -> impl DoubleEndedIterator<Item = SeenObject<'a>> {
        self.game.stack.iter().map(move |id| SeenObject(self.game.object(*id)))
    }

    /// An object, or its last known information, if the seat can see it.
    pub fn object(self, id: ObjectId) -> Option<SeenObject<'a>> {
        let object = self.game.objects.get(id)?;
        let shown = || self.prompt.is_some_and(|prompt| prompt.shown.contains(&id));
        (self.game.can_see(self.seat, object) || shown()).then_some(SeenObject(object))
    }

    /// Who would defend this player, planeswalker or battle if it were attacked.
    pub fn defender_of(self, whom: Entity) -> Option<PlayerId> {
        self.game.defender_of(whom)
    }

    /// Whether a creature attacks something that the player defends, alone or with their team.
    pub fn is_attacked(self, player: PlayerId) -> bool {
        let attacked = self.battlefield().filter_map(SeenObject::attacking);
        attacked.filter_map(|whom| self.defender_of(whom)).any(|defender| self.act_as_one(player, defender))
    }

    /// What the card costs more for being cast from the command zone (CR 903.8).
    pub fn tax(self, card: SeenObject) -> u32 {
        let commander = card.0.commander.filter(|_| card.0.zone == Zone::Command);
        commander.map_or(0, |id| self.game.commanders[usize::from(id.0)].tax())
    }

    /// The source of an ability on the stack.
    pub fn source_of(self, entry: SeenObject) -> Option<SeenObject<'a>> {
        self.object(entry.0.stacked.as_ref()?.context.source)
    }

    /// The participants in the event that triggered an ability on the stack.
    pub fn event_roles(self, entry: SeenObject, role: Role) -> Vec<Entity> {
        entry.0.stacked.iter().flat_map(|stacked| stacked.context.event.in_role(role)).copied().collect()
    }

    pub fn can_be_countered(self, entry: SeenObject) -> bool {
        !self.game.is_ruled(entry.0, subject!(Rule::CantBeCountered))
    }

    /// Whether the one creature could block the other, were it attacking (CR 509.1b).
    pub fn could_block(self, blocker: SeenObject, attacker: SeenObject) -> bool {
        self.game.can_block(blocker.0, attacker.0)
    }
}

/// An object that a seat can see, as it is now.
#[derive(Clone, Copy)]
pub struct SeenObject<'a>(pub(crate) &'a Object);

impl<'a> SeenObject<'a> {
    pub fn id(self) -> ObjectId {
        self.0.id
    }

    pub fn zone(self) -> Zone {
        self.0.zone
    }

    pub fn owner(self) -> PlayerId {
        self.0.owner
    }

    pub fn controller(self) -> PlayerId {
        self.0.controller()
    }

    pub fn card(self) -> Option<&'a Arc<Card>> {
        self.0.card.as_ref().filter(|_| self.0.under.is_none())
    }

    /// The face that is up, or that it copies. For an ability on the stack, its source's.
    pub fn face(self) -> &'a Arc<Face> {
        &self.0.now.face
    }

    pub fn types(self) -> &'a TypeLine {
        &self.0.now.types
    }

    pub fn colors(self) -> Colors {
        self.0.now.colors
    }

    pub fn mana_value(self) -> i32 {
        self.0.mana_value()
    }

    pub fn power(self) -> i32 {
        self.0.now.power
    }

    pub fn toughness(self) -> i32 {
        self.0.now.toughness
    }

    pub fn damage(self) -> i32 {
        self.0.damage
    }

    pub fn keywords(self) -> Keywords {
        self.0.now.keywords
    }

    pub fn has(self, keyword: Keyword) -> bool {
        self.0.now.has(keyword)
    }

    /// Printed, granted, and from basic land types. For keywords ask `has`.
    pub fn abilities(self) -> impl Iterator<Item = &'a Ability> {
        self.0.now.abilities()
    }

    /// The ability that [`crate::Action::Activate`] names.
    pub fn activated(self, ability: u16) -> Option<&'a Activated> {
        self.0.now.activated(ability).map(|(_, activated)| &**activated)
    }

    pub fn counters(self, kind: CounterKind) -> u32 {
        self.0.counters.count(kind)
    }

    /// The oldest first.
    pub fn stickers(self) -> impl Iterator<Item = &'a rummage_model::Sticker> {
        self.0.stickers.iter().map(|placed| &placed.sticker)
    }

    pub fn is_tapped(self) -> bool {
        self.0.tapped
    }

    pub fn is_summoning_sick(self) -> bool {
        self.0.is_summoning_sick()
    }

    /// The turn in which it came to its zone.
    pub fn arrived(self) -> u32 {
        self.0.arrived
    }

    /// CR 302.6, whether or not it is a creature or has haste.
    pub fn is_newly_controlled(self) -> bool {
        self.0.newly_controlled
    }

    pub fn has_subtype(self, subtype: Subtype) -> bool {
        self.0.now.has_subtype(subtype)
    }

    pub fn is_face_down(self) -> bool {
        self.0.face_down
    }

    pub fn is_token(self) -> bool {
        self.0.kind == Kind::Token
    }

    pub fn is_spell(self) -> bool {
        self.0.is_spell()
    }

    pub fn is_assisted(self) -> bool {
        self.0.is_assisted()
    }

    pub fn commander(self) -> Option<CommanderId> {
        self.0.commander
    }

    pub fn attached_to(self) -> Option<Entity> {
        self.0.attached_to
    }

    pub fn attacking(self) -> Option<Entity> {
        self.0.combat.attacking
    }

    pub fn blocking(self) -> Option<ObjectId> {
        self.0.combat.blocking.first().copied()
    }

    /// On the stack: what it will do.
    pub fn clauses(self) -> impl Iterator<Item = &'a Arc<Clause>> {
        self.0.stacked.iter().flat_map(|stacked| &stacked.parts).map(|part| &part.clause)
    }

    /// On the stack: each clause with what was chosen for its targets.
    pub fn parts(self) -> impl Iterator<Item = (&'a Arc<Clause>, Vec<&'a [Entity]>)> {
        let parts = self.0.stacked.iter().flat_map(|stacked| &stacked.parts);
        parts.map(|part| (&part.clause, part.targets.iter().map(|chosen| chosen.as_slice()).collect()))
    }

    /// On the stack: what it targets.
    pub fn targets(self) -> impl Iterator<Item = Entity> {
        self.0.stacked.iter().flat_map(|stacked| stacked.targets())
    }

    /// On the stack: the X that was chosen.
    pub fn x(self) -> Option<i32> {
        let announced = self.0.cast.as_ref().map(|cast| cast.x as i32).filter(|x| *x > 0);
        self.0.stacked.as_ref().and_then(|stacked| stacked.context.x).or(announced)
    }
}
