//! An object's characteristics as they are now (CR 109.3). Only the layers write them.

use std::sync::{Arc, LazyLock};

use rummage_model::{
    Ability, AbilityKind, Activated, Amount, Body, Card, CardType, Clause, Color, Colors, Cost, Effect, Face, Group,
    Keyword, Keywords, Production, Stat, Subtype, SubtypeKind, TypeLine,
};
use serde::{Deserialize, Serialize};

use super::{AbilityCategory, AbilitySummary, halves};
use crate::PlayerId;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Characteristics {
    /// The copiable values, with any change of text.
    pub face: Arc<Face>,
    /// The face before its text was changed, if it was.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unchanged: Option<Arc<Face>>,
    pub controller: PlayerId,
    pub types: TypeLine,
    pub all_creature_types: bool,
    pub colors: Colors,
    pub power: i32,
    pub toughness: i32,
    pub keywords: Keywords,
    /// The keywords that it can't have (CR 113.11).
    #[serde(default)]
    pub cant_have: Keywords,
    /// The face's abilities are lost.
    pub lost_all_abilities: bool,
    /// What its basic land types tap for (CR 305.6).
    pub land_colors: Colors,
    pub granted: Vec<Ability>,
    /// A bit for each of the face's abilities that is lost by itself.
    pub lost: u64,
    /// Special actions that the rules give it. They are no abilities of it, and other players don't see them.
    pub actions: Vec<Ability>,
    /// Power and toughness before layer 7c.
    pub base: (i32, i32),
    #[serde(skip)]
    pub ability_summary: AbilitySummary,
    #[serde(skip)]
    pub copy: CopyOf,
}

/// What a continuous effect has made an object a copy of.
#[derive(Clone, Debug, Default)]
pub(crate) enum CopyOf {
    #[default]
    Nothing,
    Face,
    Room(Arc<Card>),
}

/// "{T}: Add {W}." and the other four.
static LAND_ABILITIES: LazyLock<[Ability; 5]> = LazyLock::new(|| {
    Color::ALL.map(|color| {
        let mana = Production::Exactly(vec![color.into()], Amount::ONE);
        let effect = Effect::AddMana { who: Group::You, mana, terms: Arc::default() };
        let body = Body::Plain(Arc::new(Clause { targets: Vec::new(), effect }));
        let ability = Activated::new(vec![Cost::Tap], body);
        AbilityKind::Activated(Arc::new(ability)).into()
    })
});

impl Characteristics {
    /// As printed.
    pub fn of(face: Arc<Face>, controller: PlayerId) -> Characteristics {
        let mut keywords = Keywords::NONE;
        for ability in &face.abilities {
            if let AbilityKind::Keyword(keyword) = ability.kind {
                keywords.insert(keyword);
            }
        }
        let mut printed = Characteristics {
            controller,
            types: face.types.clone(),
            all_creature_types: keywords.contains(Keyword::Changeling),
            colors: face.colors,
            power: face.power.map_or(0, Stat::base),
            toughness: face.toughness.map_or(0, Stat::base),
            keywords,
            cant_have: Keywords::NONE,
            lost_all_abilities: false,
            land_colors: Colors::NONE,
            granted: Vec::new(),
            lost: 0,
            actions: Vec::new(),
            base: (0, 0),
            ability_summary: AbilitySummary::of(&face),
            face,
            unchanged: None,
            copy: CopyOf::Nothing,
        };
        printed.base = (printed.power, printed.toughness);
        printed.update_land_abilities();
        printed
    }

    /// Of a copy of a Room, with these doors unlocked.
    pub fn of_room(room: &Arc<Card>, unlocked: [bool; 2], controller: PlayerId) -> Characteristics {
        Characteristics { copy: CopyOf::Room(room.clone()), ..Characteristics::of(halves(room, unlocked), controller) }
    }

    /// CR 707.2
    pub fn copiable(&self) -> &Arc<Face> {
        self.unchanged.as_ref().unwrap_or(&self.face)
    }

    pub fn update_land_abilities(&mut self) {
        self.land_colors = self.types.subtypes.iter().filter_map(|subtype| subtype.basic_land_color()).collect();
    }

    pub fn is(&self, card_type: CardType) -> bool {
        self.types.is(card_type)
    }

    pub fn has(&self, keyword: Keyword) -> bool {
        self.keywords.contains(keyword)
    }

    pub fn has_subtype(&self, subtype: Subtype) -> bool {
        self.types.subtypes.contains(&subtype) || (self.all_creature_types && subtype.kind() == SubtypeKind::Creature)
    }

    /// If not, it certainly has no such ability.
    pub fn may_have(&self, sort: AbilityCategory) -> bool {
        self.ability_summary.has(sort)
            || !self.granted.is_empty()
            || match sort {
                AbilityCategory::Activated => !self.land_colors.is_empty() || !self.actions.is_empty(),
                AbilityCategory::ActivatedElsewhere | AbilityCategory::ActivatedWhileTapped => !self.actions.is_empty(),
                AbilityCategory::Cheaper => {
                    super::ability_summary::HELPS_TO_PAY.iter().any(|keyword| self.has(*keyword))
                }
                AbilityCategory::Fast => self.has(Keyword::Flash),
                _ => false,
            }
    }

    /// Keywords are read from `keywords`, not from here.
    pub fn abilities(&self) -> impl Iterator<Item = &Ability> {
        let printed = if self.lost_all_abilities { &[][..] } else { &self.face.abilities };
        let land = self.land_colors.iter().map(|color| &LAND_ABILITIES[color as usize]);
        let is_kept = move |place: usize| place >= u64::BITS as usize || self.lost >> place & 1 == 0;
        let kept = printed.iter().enumerate().filter(move |(place, _)| is_kept(*place));
        kept.map(|(_, ability)| ability).chain(&self.granted).chain(land)
    }

    /// Each ability with its place, which is what actions name it by.
    pub fn numbered_abilities(&self) -> impl Iterator<Item = (u16, &Ability)> {
        (0..u16::MAX).zip(self.abilities().chain(&self.actions))
    }

    pub fn activated_abilities(&self) -> impl Iterator<Item = (u16, &Ability, &Arc<Activated>)> {
        self.numbered_abilities().filter_map(|(place, ability)| match &ability.kind {
            AbilityKind::Activated(activated) => Some((place, ability, activated)),
            _ => None,
        })
    }

    pub fn activated(&self, place: u16) -> Option<(&Ability, &Arc<Activated>)> {
        self.activated_abilities().find(|(at, ..)| *at == place).map(|(_, ability, activated)| (ability, activated))
    }

    /// What its enchant abilities allow (CR 702.5).
    pub fn enchants(&self) -> impl Iterator<Item = &Group> {
        self.abilities().filter_map(|ability| match &ability.kind {
            AbilityKind::Enchant(group) => Some(&**group),
            _ => None,
        })
    }

    pub fn has_no_abilities(&self) -> bool {
        self.keywords.is_empty()
            && self.abilities().all(|ability| matches!(ability.kind, AbilityKind::Keyword(_)))
            && (self.lost_all_abilities || self.face.unread.is_empty())
    }

    pub fn is_aura(&self) -> bool {
        self.is(CardType::Enchantment) && self.types.has_subtype("Aura")
    }
}
