//! What a permanent, a card or a life total is worth to whoever has it.

use rummage_model::{Ability, AbilityKind, CardType, CounterKind, Face, Keyword, Keywords, Stat, Trigger, Zone};
use rummage_model::{Group, TypeLine};
use rummage_rules::SeenObject;

use super::{CARD, Evaluator, GAME, is_creature, is_land, makes_mana};

/// Each point is worth more as the total nears 0.
pub(crate) fn life_loss(life: i32, loss: i32) -> f32 {
    let worth =
        |life: i32| if life <= 0 { -GAME } else { 0.15 * life as f32 + 24.0 * life as f32 / (life as f32 + 8.0) };
    worth(life) - worth(life.saturating_sub(loss))
}

pub(super) fn size_worth(power: i32, toughness: i32) -> f32 {
    0.75 * power as f32 + 0.45 * toughness as f32
}

pub(super) fn keyword_worth(keyword: Keyword, power: i32) -> f32 {
    let power = power.max(0) as f32;
    match keyword {
        Keyword::DoubleStrike => 0.7 * power,
        Keyword::Flying | Keyword::Shadow | Keyword::Horsemanship | Keyword::Infect => 0.3 + 0.35 * power,
        Keyword::Lifelink | Keyword::Fear | Keyword::Intimidate => 0.25 * power,
        Keyword::Trample | Keyword::Menace | Keyword::FirstStrike | Keyword::Vigilance => 0.15 * power,
        Keyword::Indestructible => 1.0 + 0.3 * power,
        Keyword::Hexproof | Keyword::Shroud => 0.5 + 0.15 * power,
        Keyword::Deathtouch => 1.2,
        Keyword::Reach | Keyword::Haste | Keyword::Wither | Keyword::Skulk => 0.2,
        Keyword::Defender => -0.5 * power,
        Keyword::Phasing => -0.4 * power,
        Keyword::Banding | Keyword::Daybound | Keyword::Nightbound => 0.4,
        // The rest are about casting the card, or come with abilities that are counted apart.
        _ => 0.0,
    }
}

/// A creature, apart from its other abilities.
pub(crate) fn body_worth(power: i32, toughness: i32, keywords: Keywords) -> f32 {
    let keywords: f32 = keywords.iter().map(|keyword| keyword_worth(keyword, power)).sum();
    0.8 + size_worth(power.max(0), toughness.max(0)) + keywords
}

/// Whether it triggers on its own permanent's entering, and on nothing else.
pub(crate) fn is_own_entering(trigger: &Trigger) -> bool {
    matches!(trigger, Trigger::Moves { what: Group::This, to: Some(Zone::Battlefield), .. })
}

/// How many of the abilities go on doing something on the battlefield, apart from making mana.
fn lasting_abilities<'a>(abilities: impl IntoIterator<Item = &'a Ability>) -> f32 {
    let lasts = |ability: &&Ability| match &ability.kind {
        AbilityKind::Activated(activated) => activated.zone == Zone::Battlefield && !activated.is_mana(),
        AbilityKind::Triggered(triggered) => {
            triggered.zone == Zone::Battlefield && !is_own_entering(&triggered.trigger)
        }
        AbilityKind::Static(_) | AbilityKind::Protection(_) => true,
        _ => false,
    };
    abilities.into_iter().filter(lasts).count().min(2) as f32
}

impl Evaluator<'_> {
    /// On the battlefield.
    pub fn worth(&self, object: SeenObject) -> f32 {
        if object.zone() != Zone::Battlefield {
            return self.face_worth(object.face()) + commander_bonus(object);
        }
        let mut worth = self.ability_worth(object.abilities(), object.types(), object.mana_value());
        if is_creature(object) {
            worth += body_worth(object.power(), object.toughness(), object.keywords());
        }
        worth += 0.6 * object.counters(CounterKind::Loyalty) as f32 + commander_bonus(object);
        if object.is_token() && !is_creature(object) {
            worth = worth.min(1.5 + object.mana_value() as f32);
        }
        if self.hobbled.contains(&object.id()) { 0.4 * worth } else { worth }
    }

    /// As a permanent that has entered.
    pub fn face_worth(&self, face: &Face) -> f32 {
        let mana_value = face.cost.as_ref().map_or(0, |cost| cost.mana_value().min(20) as i32);
        let mut worth = self.ability_worth(&face.abilities, &face.types, mana_value);
        if face.types.is(CardType::Creature) {
            let stat = |stat| match stat {
                Some(Stat::Is(number)) => number,
                _ => mana_value.min(4),
            };
            let keyword = |ability: &Ability| match ability.kind {
                AbilityKind::Keyword(keyword) => Some(keyword),
                _ => None,
            };
            let keywords = face.abilities.iter().filter_map(keyword).collect();
            worth += body_worth(stat(face.power), stat(face.toughness), keywords);
        }
        worth + 0.6 * face.loyalty.map_or(0, Stat::base) as f32
    }

    /// Abilities are taken to be about as good as their card is dear.
    fn ability_worth<'b>(&self, abilities: impl IntoIterator<Item = &'b Ability>, types: &TypeLine, cost: i32) -> f32 {
        let abilities: Vec<&Ability> = abilities.into_iter().collect();
        let lasting = lasting_abilities(abilities.iter().copied());
        let cost = cost.min(10) as f32;
        let mana = if makes_mana(abilities, types).is_empty() { 0.0 } else { self.supply.land_worth() };
        if types.is(CardType::Creature) {
            0.6 * mana + lasting * (0.7 + 0.2 * cost)
        } else if mana > 0.0 || types.is(CardType::Land) {
            mana + 0.2 * (lasting + cost)
        } else if lasting > 0.0 {
            1.0 + 1.2 * cost
        } else {
            0.0
        }
    }

    /// In my hand, where a card that can't be cast for long is worth less.
    pub fn card_worth(&self, card: SeenObject) -> f32 {
        let in_hand = card.zone() == Zone::Hand;
        let supply = &self.supply;
        let coming = supply.sources + supply.lands_in_hand - i32::from(in_hand && is_land(card));
        if is_land(card) {
            let colors = supply.color_worth(makes_mana(card.abilities(), card.types()));
            return land_card_worth(coming) + 0.4 * colors.min(2.0);
        }
        if card.is_assisted() {
            return 0.1;
        }
        let is_ramp = !is_creature(card) && !makes_mana(card.abilities(), card.types()).is_empty();
        let filter =
            if is_ramp { land_card_worth(coming) } else { CARD - 0.5 + 0.25 * card.mana_value().min(8) as f32 };
        let wait = (card.mana_value() - coming - 1).max(0) as f32;
        (filter - 0.7 * wait).max(0.6) + commander_bonus(card)
    }
}

/// With this many sources of mana on the battlefield and in hand.
pub(super) fn land_card_worth(sources: i32) -> f32 {
    match sources {
        ..=3 => 4.5,
        4 => 3.6,
        5 => 2.8,
        6 => 2.0,
        _ => 0.8,
    }
}

fn commander_bonus(object: SeenObject) -> f32 {
    if object.commander().is_some() { 2.0 } else { 0.0 }
}
