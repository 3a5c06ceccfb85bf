//! What it is worth to me that one thing happens to one player or object.

use rummage_model::{CardType, CounterKind, Keyword, Step, Zone};
use rummage_rules::{Entity, PlayerId, SeenObject};

use super::worth::{keyword_worth, land_card_worth, size_worth};
use super::{CARD, Evaluator, GAME, Scope, Thing, is_creature, is_land, life_loss};

/// My own losses count for a little more than they are worth, since I then stand weaker against everyone.
const CAUTION: f32 = 1.15;

impl<'a> Evaluator<'a> {
    /// On the battlefield it goes under `controller`'s control.
    pub fn moving(&self, thing: Thing<'a>, to: Zone, controller: PlayerId, scope: &mut Scope<'a>) -> f32 {
        let holder = if to == Zone::Battlefield { controller } else { thing.owner() };
        let (before, after) = match thing {
            Thing::Player(_) => return 0.0,
            Thing::Object(object) => {
                let before = self.standing(object, scope.zone_of(object));
                scope.moved.insert(object.id(), to);
                let doomed = self.doomed.contains(&object.id()) && object.zone() == Zone::Battlefield;
                (if doomed { 0.0 } else { before }, self.standing(object, to))
            }
            Thing::Unseen { zone, land, worth, .. } => {
                let standing = |zone| match zone {
                    Zone::Battlefield => worth,
                    Zone::Hand if land => land_card_worth(self.supply.sources + self.supply.lands_in_hand),
                    Zone::Hand => CARD,
                    _ => 0.0,
                };
                (standing(zone), standing(to))
            }
        };
        let side = self.side(thing.controller());
        let caution = if side > 0.0 && to != Zone::Battlefield && before > after { CAUTION } else { 1.0 };
        caution * (self.side(holder) * after - side * before) + thing.object().map_or(0.0, |object| self.relief(object))
    }

    /// To whoever has it there.
    fn standing(&self, object: SeenObject, zone: Zone) -> f32 {
        match zone {
            _ if object.is_token() && zone != Zone::Battlefield => 0.0,
            Zone::Battlefield => self.worth(object),
            Zone::Stack if object.types().is_permanent() && object.is_spell() => self.worth(object),
            Zone::Stack => 1.5 + 0.9 * object.mana_value() as f32,
            Zone::Hand if object.zone() == Zone::Battlefield => (0.5 * self.worth(object)).min(CARD + 1.0),
            Zone::Hand if object.owner() == self.me => self.card_worth(object),
            Zone::Hand if is_land(object) => 0.7 * CARD,
            Zone::Hand => CARD + 0.2 * (object.mana_value() - 3) as f32,
            Zone::Graveyard if object.zone() == Zone::Graveyard => 0.02 * (1 + object.mana_value()) as f32,
            Zone::Graveyard | Zone::Library | Zone::Exile | Zone::Command | Zone::Outside => 0.0,
        }
    }

    /// The damage that I am spared if this stops attacking me.
    pub(super) fn relief(&self, attacker: SeenObject) -> f32 {
        if attacker.attacking() != Some(Entity::Player(self.me)) || self.incoming == 0 {
            return 0.0;
        }
        let life = self.seen.life(self.me);
        let power = attacker.power().clamp(0, self.incoming);
        let commander_left =
            attacker.commander().and_then(|commander| self.seen.commander_damage_left(self.me, commander));
        if commander_left.is_some_and(|left| left <= power) {
            return GAME;
        }
        // Each attacker takes its share of the blame, so that removing several adds up.
        life_loss(life, self.incoming) * power as f32 / self.incoming as f32
    }

    pub fn dying(&self, object: SeenObject<'a>, scope: &mut Scope<'a>) -> f32 {
        self.moving(Thing::Object(object), Zone::Graveyard, object.owner(), scope)
    }

    pub fn destroying(&self, thing: Thing<'a>, scope: &mut Scope<'a>) -> f32 {
        if thing.object().is_some_and(|object| object.has(Keyword::Indestructible)) {
            return 0.0;
        }
        self.moving(thing, Zone::Graveyard, thing.owner(), scope)
    }

    /// A negative loss is a gain.
    pub fn losing_life(&self, player: PlayerId, loss: i32) -> f32 {
        -self.side(player) * life_loss(self.seen.life(player), loss)
    }

    pub fn damaging(&self, thing: Thing<'a>, amount: i32, deathtouch: bool, scope: &mut Scope<'a>) -> f32 {
        match thing {
            _ if amount <= 0 => 0.0,
            Thing::Player(player) => self.losing_life(player, amount),
            Thing::Object(object) if scope.zone_of(object) != Zone::Battlefield && !is_entering(object, scope) => 0.0,
            Thing::Object(object) if is_creature(object) => {
                if deathtouch || amount >= scope.size_of(object).1 - object.damage() {
                    return self.destroying(thing, scope);
                }
                scope.boosts.entry(object.id()).or_default().1 -= amount;
                -0.01 * self.side(object.controller())
            }
            // A Siege is its controller's to defeat (CR 310.11).
            Thing::Object(object) if object.types().is(CardType::Battle) => {
                self.side(object.controller()) * 0.8 * amount.min(object.counters(CounterKind::Defense) as i32) as f32
            }
            Thing::Object(object) if object.types().is(CardType::Planeswalker) => {
                self.adding_counters(thing, CounterKind::Loyalty, -amount, scope)
            }
            _ => 0.0,
        }
    }

    pub fn drawing(&self, player: PlayerId, cards: i32) -> f32 {
        let left = self.seen.count(Zone::Library, player) as i32 - cards;
        let room = (8 - self.seen.count(Zone::Hand, player) as i32).max(1);
        self.side(player)
            * match left {
                _ if cards <= 0 => 0.0,
                ..0 => -GAME,
                0..8 => -CARD * cards as f32,
                _ => CARD * cards.min(room) as f32 + 0.3 * (cards - room).clamp(0, 6) as f32,
            }
    }

    pub fn milling(&self, player: PlayerId, cards: i32) -> f32 {
        let library = self.seen.count(Zone::Library, player) as i32;
        let each = match library - cards {
            ..10 => -1.0,
            // A deck that mills is likely to want its own graveyard full.
            _ if player == self.me => 0.1,
            _ => -0.03,
        };
        self.side(player) * each * cards.clamp(0, library) as f32
    }

    /// A negative number removes them.
    pub fn adding_counters(&self, on: Thing<'a>, kind: CounterKind, number: i32, scope: &mut Scope<'a>) -> f32 {
        let count = number as f32;
        let gain =
            match (kind, on) {
                (CounterKind::Boost(power, toughness), Thing::Object(object)) => {
                    let (power, toughness) = (i32::from(power) * number, i32::from(toughness) * number);
                    if toughness < 0 && scope.size_of(object).1 + toughness <= object.damage() {
                        return self.dying(object, scope);
                    }
                    let boost = scope.boosts.entry(object.id()).or_default();
                    *boost = (boost.0.saturating_add(power), boost.1.saturating_add(toughness));
                    size_worth(power, toughness) * self.carrier(object)
                }
                (CounterKind::Loyalty, Thing::Object(object)) => {
                    if number < 0 && -number >= object.counters(kind) as i32 {
                        return self.dying(object, scope);
                    }
                    0.8 * count
                }
                (CounterKind::Poison, Thing::Player(player)) => {
                    if self.seen.counters(player, kind) as i32 + number >= 10 { -GAME } else { -1.5 * count }
                }
                (CounterKind::Keyword(keyword), Thing::Object(object)) => {
                    count * keyword_worth(keyword, object.power())
                }
                (CounterKind::Stun | CounterKind::Finality | CounterKind::Rad, _) => -0.8 * count,
                (CounterKind::Shield | CounterKind::Boost(1.., _), _) => 1.2 * count,
                _ => 0.6 * count,
            };
        self.side(on.controller()) * gain
    }

    /// How good a use a creature makes of more power: about 1.
    pub(super) fn carrier(&self, creature: SeenObject) -> f32 {
        let evades = [Keyword::Flying, Keyword::Trample, Keyword::DoubleStrike, Keyword::Lifelink];
        let edge = evades.into_iter().filter(|keyword| creature.has(*keyword)).count() as f32;
        let idle = creature.has(Keyword::Defender) || self.hobbled.contains(&creature.id());
        if idle { 0.4 } else { 0.9 + 0.12 * edge + 0.01 * self.worth(creature).min(15.0) }
    }

    /// Untapping is the opposite.
    pub fn tapping(&self, thing: Thing<'a>, tap: bool) -> f32 {
        let Some(object) = thing.object().filter(|object| object.is_tapped() != tap) else { return 0.0 };
        let holder = object.controller();
        let matters = if !is_creature(object) {
            0.05
        } else if self.is_before_attack_of(holder) {
            if object.is_summoning_sick() { 0.02 } else { 0.3 * object.power().max(0) as f32 }
        } else if self.seen.step() == Step::End || self.seen.is_active(holder) {
            0.02
        } else {
            0.1 * self.worth(object)
        };
        self.side(holder) * if tap { -matters } else { matters }
    }

    /// What it is worth that a permanent is put out of harm's way.
    pub(super) fn saving(&self, object: SeenObject) -> f32 {
        if self.doomed.contains(&object.id()) { self.side(object.controller()) * self.worth(object) } else { 0.0 }
    }

    pub fn is_doomed(&self, object: SeenObject) -> bool {
        self.doomed.contains(&object.id())
    }
}

/// The card that is being judged counts as the permanent that it will be.
fn is_entering(object: SeenObject, scope: &Scope) -> bool {
    !scope.moved.contains_key(&object.id()) && scope.this.is_some_and(|this| this.id() == object.id())
}
