//! Changes of characteristics, with their amounts worked out.

use std::sync::Arc;

use rummage_model::Group;
use rummage_model::{
    Ability, AbilityKind, Card, CardType, CardTypes, Change, Characteristic, Colors, Continuous, Face, Filter, Keyword,
    Keywords, Replacement, Stat, Subtype, SubtypeKind, Supertypes, Word, WordReplacement,
};
use serde::{Deserialize, Serialize};

use super::Reads;
use crate::state::{Characteristics, Chosen, CopyOf, Scope};
use crate::{Entity, Game, PlayerId};

/// CR 613.1, 613.4
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Layer {
    Copy,
    Control,
    Text,
    /// CR 612.6. The static abilities that come with it are found afterwards.
    FullText,
    Type,
    Color,
    Ability,
    /// 7a and 7b: defining abilities come first within any layer (CR 613.3).
    BaseSize,
    Boost,
    Switch,
}

impl Layer {
    /// Whether an effect of this layer could change what such words describe (CR 613.8a).
    pub fn is_read_by(self, reads: Reads) -> bool {
        match self {
            Layer::Control => true,
            Layer::Type | Layer::Color => reads.meets(Reads::KINDS),
            Layer::Ability => reads.meets(Reads::ABILITIES),
            Layer::Copy | Layer::Text | Layer::FullText | Layer::BaseSize | Layer::Boost | Layer::Switch => false,
        }
    }

    pub fn of(change: &Change) -> Layer {
        use Change::*;
        match change {
            CopyOf(..) | NoManaCost | StartingLoyalty(_) | SetName(_) => Layer::Copy,
            StartingLoyaltyOf(_) | KeepsColors => Layer::Copy,
            Controller(_) => Layer::Control,
            Rename(_) | SetChosen(Characteristic::Name) => Layer::Text,
            Text(_) | ReplaceWord(_) => Layer::Text,
            AddChosen(Characteristic::Color) | SetChosen(Characteristic::Color) | AddColors(_) | SetColors(_) => {
                Layer::Color
            }
            AddTypes(_) | SetTypes(_) | RemoveTypes(_) | AddSupertypes(_) | RemoveSupertypes(_) | AddSubtypes(_)
            | SetSubtypes(_) | RemoveSubtypes(_) | AllCreatureTypes | CreatureTypesOf(_) | AddChosen(_)
            | SetChosen(_) => Layer::Type,
            LoseAbility(_) | GainThisAbility | GainOtherAbilities | LoseExpanded(_) | LoseEnchant | LoseProtection
            | Gain(_) | GainActivatedOf(_) | CantHave(_) | Lose(_) | LoseAllAbilities => Layer::Ability,
            GainReferring(_) | GainNamedOf(..) => Layer::Ability,
            GainOfStickersOn(_) => Layer::Ability,
            LoseNonmanaAbilities | LoseThisAbility => Layer::Ability,
            SetPower(_) | SetToughness(_) => Layer::BaseSize,
            Boost(..) => Layer::Boost,
            SwitchPowerAndToughness => Layer::Switch,
            FullTextOf(..) => Layer::FullText,
            RemoveSubtype(_) => Layer::Type,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Modification {
    Copy(Arc<Face>),
    StartingLoyalty(i32),
    NoManaCost,
    SetName(Word),
    Controller(PlayerId),
    ReplaceWord(WordReplacement),
    Rename(Word),
    /// The text box of this face, in place of its own.
    SetText(Arc<Face>),
    AddTypes(CardTypes),
    SetTypes(CardTypes),
    RemoveTypes(CardTypes),
    AddSupertypes(Supertypes),
    RemoveSupertypes(Supertypes),
    AddSubtypes(Vec<Subtype>),
    SetSubtypes(Vec<Subtype>),
    RemoveSubtypes(SubtypeKind),
    AllCreatureTypes,
    AddColors(Colors),
    SetColors(Colors),
    Gain(Ability),
    GainAll(Vec<Ability>),
    /// A special action, which is no ability of the object.
    GainAction(Ability),
    LoseAbility(Ability),
    LoseNonmanaAbilities,
    Lose(Keyword),
    CantHave(Keyword),
    LoseExpanded(Word),
    LoseEnchant,
    LoseProtection,
    LoseAllAbilities,
    SetPower(i32),
    SetToughness(i32),
    Boost(i32, i32),
    Switch,
    /// With both halves, of which the copy's own doors say which it has (CR 709.5).
    CopyRoom(Arc<Card>),
    /// All that is printed on this face, in place of its own (CR 612.6).
    FullText(Arc<Face>),
    /// A name sticker's word, after so many words of the name.
    AddWord(Word, usize),
    /// CR 123.8
    StickerSize(i32, i32),
    RemoveSubtype(Subtype),
}

impl Game {
    /// Works a change out. `None` if it names something that isn't there.
    pub(crate) fn modification(&self, change: &Change, scope: Scope) -> Option<Modification> {
        use Modification as M;
        Some(match change {
            Change::CopyOf(Group::Permanents(which) | Group::Objects(which), except)
                if which.contains(&Filter::WasChosen) =>
            {
                M::Copy(self.copiable_values(self.object(scope.source).kept_face.as_ref()?, except, scope))
            }
            Change::StartingLoyaltyOf(loyalty) => M::StartingLoyalty(self.amount(loyalty, scope)),
            Change::KeepsColors => M::SetColors(self.object(scope.source).now.copiable().colors),
            Change::Gain(ability) if super::gained::varies(ability) => M::GainAll(self.as_gained(ability, scope)),
            Change::CopyOf(model, except) => {
                let model = self.members(model, scope).into_iter().find_map(Entity::object)?;
                let model = self.object(model);
                let copy = || M::Copy(self.copiable_values(model.now.copiable(), except, scope));
                self.room_copy(model, except, scope).map_or_else(copy, M::CopyRoom)
            }
            Change::Controller(who) => M::Controller(*self.players_in(who, scope).first()?),
            Change::Text(_) => return None,
            Change::Rename(name) => M::Rename(*name),
            Change::FullTextOf(model, more) => {
                let face = &self.object(*self.objects_in(model, scope).first()?).face;
                let abilities = [&face.abilities[..], &more[..]].concat();
                M::FullText(Arc::new(Face { abilities, oracle_text: None, ..(**face).clone() }))
            }
            Change::RemoveSubtype(subtype) => M::RemoveSubtype(*subtype),
            Change::SetChosen(Characteristic::Name) => M::Rename(self.chosen(scope).word?),
            Change::ReplaceWord(replacement) => M::ReplaceWord(*replacement),
            Change::AddTypes(types) => M::AddTypes(*types),
            Change::SetTypes(types) => M::SetTypes(*types),
            Change::RemoveTypes(types) => M::RemoveTypes(*types),
            Change::AddSupertypes(supertypes) => M::AddSupertypes(*supertypes),
            Change::RemoveSupertypes(supertypes) => M::RemoveSupertypes(*supertypes),
            Change::AddSubtypes(subtypes) => M::AddSubtypes(subtypes.clone()),
            Change::SetSubtypes(subtypes) => M::SetSubtypes(subtypes.clone()),
            Change::RemoveSubtypes(kind) => M::RemoveSubtypes(*kind),
            Change::AllCreatureTypes => M::AllCreatureTypes,
            Change::AddChosen(Characteristic::Color) => M::AddColors(Colors::only(self.chosen(scope).color?)),
            Change::SetChosen(Characteristic::Color) => M::SetColors(Colors::only(self.chosen(scope).color?)),
            Change::AddChosen(_) => M::AddSubtypes(vec![self.chosen(scope).subtype?]),
            Change::SetChosen(_) => M::SetSubtypes(vec![self.chosen(scope).subtype?]),
            Change::AddColors(colors) => M::AddColors(*colors),
            Change::SetColors(colors) => M::SetColors(*colors),
            Change::Gain(ability) if let Some(colors) = self.colors_outside_identity(ability, scope) => {
                let kind = AbilityKind::Protection(Arc::new(vec![Filter::AnyOf(colors.clone())]));
                (!colors.is_empty()).then_some(M::Gain(Ability { kind, ..*ability }))?
            }
            Change::Gain(ability) => M::Gain(with_choice_named(ability, self.chosen(scope))),
            Change::GainActivatedOf(group) => {
                let donors = self.members(group, scope).into_iter().filter_map(Entity::object);
                // Each donor gives each ability once, or permanents that gain one another's would double them each time.
                let abilities = donors.flat_map(|donor| {
                    let mut given = std::collections::BTreeSet::new();
                    self.object(donor).now.activated_abilities().filter(move |(.., it)| given.insert(Arc::as_ptr(it)))
                });
                M::GainAll(abilities.map(|(_, ability, _)| ability.clone()).collect())
            }
            Change::GainReferring(ability) => M::Gain(ability.with_granter(|meant, words| {
                let members = self.reachable(meant, scope);
                let objects = members.iter().filter_map(|it| it.object()).map(|id| id.0);
                let players = members.iter().filter_map(|it| it.player()).map(|seat| seat.0);
                rummage_model::Group::Particular(objects.collect(), players.collect(), words)
            })),
            Change::GainNamedOf(group, names) => {
                let mut gained: Vec<Ability> = Vec::new();
                for donor in self.objects_in(group, scope).into_iter().map(|id| self.object(id)) {
                    let keywords = donor.now.keywords.iter().map(Ability::from);
                    let others = donor.now.abilities().filter(|it| !matches!(it.kind, AbilityKind::Keyword(_)));
                    for ability in keywords.chain(others.cloned()) {
                        if names.iter().any(|name| ability.is_named(*name)) && !gained.contains(&ability) {
                            gained.push(ability);
                        }
                    }
                }
                M::GainAll(gained)
            }
            Change::GainOfStickersOn(bearers) => M::GainAll(self.abilities_of_stickers_on(bearers, scope)),
            Change::GainThisAbility => {
                let stacked = self.object(self.resolving?).stacked.as_ref()?;
                let triggered = stacked.triggered.clone().map(|ability| AbilityKind::Triggered(ability).into());
                M::Gain(stacked.activated.clone().or(triggered)?)
            }
            Change::GainOtherAbilities => {
                let own = self.object(scope.source).face.abilities.iter();
                M::GainAll(own.filter(|ability| !changes_entering(ability)).cloned().collect())
            }
            Change::NoManaCost => M::NoManaCost,
            Change::StartingLoyalty(loyalty) => M::StartingLoyalty(*loyalty),
            Change::SetName(name) => M::SetName(*name),
            Change::LoseExpanded(keyword) => M::LoseExpanded(*keyword),
            Change::LoseEnchant => M::LoseEnchant,
            Change::LoseAbility(ability) => M::LoseAbility(ability.clone()),
            Change::LoseNonmanaAbilities => M::LoseNonmanaAbilities,
            Change::LoseThisAbility => {
                M::LoseAbility(self.object(self.resolving?).stacked.as_ref()?.activated.clone()?)
            }
            Change::LoseProtection => M::LoseProtection,
            Change::Lose(keyword) => M::Lose(*keyword),
            Change::CantHave(keyword) => M::CantHave(*keyword),
            Change::CreatureTypesOf(model) => {
                let model = &self.object(self.members(model, scope).into_iter().find_map(Entity::object)?).now;
                let types: Vec<_> =
                    model.types.subtypes.iter().copied().filter(|it| it.kind() == SubtypeKind::Creature).collect();
                match types.is_empty() {
                    _ if model.all_creature_types => M::AllCreatureTypes,
                    true => M::RemoveSubtypes(SubtypeKind::Creature),
                    false => M::SetSubtypes(types),
                }
            }
            Change::LoseAllAbilities => M::LoseAllAbilities,
            Change::SetPower(power) => M::SetPower(self.amount(power, scope)),
            Change::SetToughness(toughness) => M::SetToughness(self.amount(toughness, scope)),
            Change::Boost(power, toughness) => M::Boost(self.amount(power, scope), self.amount(toughness, scope)),
            Change::SwitchPowerAndToughness => M::Switch,
        })
    }

    /// In "protection from each color that's not in your commander's color identity", "you" is the granter (CR 109.5).
    fn colors_outside_identity(&self, ability: &Ability, scope: Scope) -> Option<Vec<Filter>> {
        let AbilityKind::Protection(from) = &ability.kind else { return None };
        let [Filter::AnyOf(options)] = &from[..] else { return None };
        let mut colors = Vec::new();
        for option in options {
            let Filter::AllOf(parts) = option else { return None };
            let [color @ Filter::Color(_), Filter::Where(is_outside)] = &parts[..] else { return None };
            colors.extend(self.holds(is_outside, scope).then(|| color.clone()));
        }
        Some(colors)
    }

    /// What a copy of this face is, "except" for these changes (CR 707.9).
    pub(crate) fn copiable_values(&self, face: &Arc<Face>, except: &[Change], scope: Scope) -> Arc<Face> {
        let mut copy = face.clone();
        for modification in except.iter().filter_map(|change| self.modification(change, scope)) {
            modification.rewrite(Arc::make_mut(&mut copy));
        }
        copy
    }
}

fn changes_entering(ability: &Ability) -> bool {
    let is_entry = |effect: &Continuous| matches!(effect, Continuous::Replace(Replacement::Enters(..)));
    matches!(&ability.kind, AbilityKind::Static(it) if it.effects.iter().any(is_entry))
}

impl Modification {
    /// Whether it takes away abilities of this one's kind.
    fn removes(&self, ability: &Ability) -> bool {
        match (self, &ability.kind) {
            (Modification::LoseEnchant, AbilityKind::Enchant(_)) => true,
            (Modification::LoseProtection, AbilityKind::Protection(_)) => true,
            (Modification::LoseExpanded(keyword), _) => ability.is_named(*keyword),
            _ => false,
        }
    }
}

/// "Protection from the chosen color" means the granter's choice, which the receiver doesn't have.
fn with_choice_named(ability: &Ability, chosen: Chosen) -> Ability {
    let name = |filters: &[Filter]| {
        let named = filters.iter().map(|filter| match (filter, chosen.color, chosen.subtype) {
            (Filter::Chosen(Characteristic::Color), Some(color), _) => Filter::Color(color),
            (Filter::Chosen(Characteristic::CreatureType), _, Some(subtype)) => Filter::Subtype(subtype),
            (Filter::Chosen(Characteristic::CardType), ..) if let Some(card_type) = chosen.card_type() => {
                Filter::Type(card_type)
            }
            _ => filter.clone(),
        });
        Arc::new(named.collect())
    };
    match &ability.kind {
        AbilityKind::Protection(from) => Ability { kind: AbilityKind::Protection(name(from)), ..*ability },
        AbilityKind::HexproofFrom(from) => Ability { kind: AbilityKind::HexproofFrom(name(from)), ..*ability },
        _ => ability.clone(),
    }
}

impl Modification {
    pub(super) fn layer(&self) -> Layer {
        use Modification::*;
        match self {
            Copy(_) | CopyRoom(_) | NoManaCost | StartingLoyalty(_) | SetName(_) => Layer::Copy,
            Controller(_) => Layer::Control,
            ReplaceWord(_) | SetText(_) => Layer::Text,
            AddTypes(_) | SetTypes(_) | RemoveTypes(_) | AddSupertypes(_) | RemoveSupertypes(_) | AddSubtypes(_)
            | SetSubtypes(_) | RemoveSubtypes(_) | AllCreatureTypes => Layer::Type,
            AddColors(_) | SetColors(_) => Layer::Color,
            LoseExpanded(_) | LoseEnchant | LoseProtection | Gain(_) | GainAll(_) | CantHave(_) | Lose(_)
            | LoseAllAbilities => Layer::Ability,
            GainAction(_) | LoseAbility(_) | LoseNonmanaAbilities => Layer::Ability,
            SetPower(_) | SetToughness(_) => Layer::BaseSize,
            Boost(..) => Layer::Boost,
            Switch => Layer::Switch,
            FullText(_) => Layer::FullText,
            RemoveSubtype(_) => Layer::Type,
            Rename(_) | AddWord(..) => Layer::Text,
            StickerSize(..) => Layer::BaseSize,
        }
    }

    pub(crate) fn apply(&self, it: &mut Characteristics) {
        match self {
            Modification::Gain(Ability { kind: AbilityKind::Keyword(keyword), .. })
                if it.cant_have.contains(*keyword) => {}
            Modification::Gain(Ability { kind: AbilityKind::HexproofFrom(_), .. })
                if it.cant_have.contains(Keyword::Hexproof) => {}
            Modification::CantHave(keyword) => {
                it.cant_have.insert(*keyword);
                Modification::Lose(*keyword).apply(it);
            }
            Modification::Copy(face) => {
                *it = Characteristics { copy: CopyOf::Face, ..Characteristics::of(face.clone(), it.controller) }
            }
            Modification::CopyRoom(room) => *it = Characteristics::of_room(room, [false; 2], it.controller),
            Modification::NoManaCost | Modification::StartingLoyalty(_) | Modification::SetName(_) => {
                self.rewrite(Arc::make_mut(&mut it.face))
            }
            Modification::Controller(player) => it.controller = *player,
            Modification::Rename(name) => {
                it.unchanged = Some(it.copiable().clone());
                Arc::make_mut(&mut it.face).name = *name;
            }
            Modification::AddWord(word, at) => {
                Modification::Rename(super::with_word(&it.face.name, word, *at)).apply(it)
            }
            Modification::StickerSize(power, toughness) => {
                if it.is(CardType::Creature) || it.types.has_subtype("Vehicle") {
                    (it.power, it.toughness, it.base) = (*power, *toughness, (*power, *toughness));
                }
            }
            Modification::ReplaceWord(replacement) => super::text::replace_word(it, *replacement),
            Modification::SetText(text) => super::text::set_text(it, text),
            Modification::AddTypes(types) => it.types.types = it.types.types.union(*types),
            Modification::SetTypes(types) => set_types(it, *types),
            Modification::RemoveTypes(types) => set_types(it, it.types.types.difference(*types)),
            Modification::AddSupertypes(added) => it.types.supertypes = it.types.supertypes.union(*added),
            Modification::RemoveSupertypes(lost) => it.types.supertypes = it.types.supertypes.difference(*lost),
            Modification::AddSubtypes(subtypes) => add_subtypes(it, subtypes),
            Modification::SetSubtypes(subtypes) => {
                subtypes.iter().for_each(|subtype| remove_subtypes(it, subtype.kind()));
                add_subtypes(it, subtypes);
                // CR 305.7
                if it.is(CardType::Land) && subtypes.iter().any(|subtype| subtype.basic_land_color().is_some()) {
                    (it.lost_all_abilities, it.keywords) = (true, Keywords::NONE);
                }
            }
            Modification::RemoveSubtypes(kind) => remove_subtypes(it, *kind),
            Modification::FullText(face) => {
                let unchanged = Some(it.copiable().clone());
                *it = Characteristics { unchanged, ..Characteristics::of(face.clone(), it.controller) };
            }
            Modification::RemoveSubtype(lost) => {
                if lost.kind() == SubtypeKind::Creature && it.all_creature_types {
                    remove_subtypes(it, SubtypeKind::Creature);
                    it.types.subtypes.extend(SubtypeKind::Creature.listed().iter().map(|name| Subtype::new(name)));
                }
                it.types.subtypes.retain(|subtype| subtype != lost);
                it.update_land_abilities();
            }
            Modification::AllCreatureTypes => it.all_creature_types = true,
            Modification::AddColors(colors) => it.colors = it.colors.union(*colors),
            Modification::SetColors(colors) => it.colors = *colors,
            Modification::Gain(Ability { kind: AbilityKind::Keyword(keyword), .. }) => {
                it.keywords.insert(*keyword);
                it.all_creature_types |= *keyword == Keyword::Changeling;
            }
            Modification::Gain(ability) => it.granted.push(ability.clone()),
            Modification::GainAction(action) => it.actions.push(action.clone()),
            Modification::LoseAbility(lost) => lose(it, |ability| ability == lost),
            Modification::LoseNonmanaAbilities => {
                it.keywords = Keywords::NONE;
                lose(it, |ability| match &ability.kind {
                    AbilityKind::Activated(activated) => !activated.is_mana(),
                    AbilityKind::Triggered(triggered) => crate::mana::mana_effect(triggered).is_none(),
                    _ => true,
                });
            }
            Modification::GainAll(abilities) => {
                abilities.iter().for_each(|ability| Modification::Gain(ability.clone()).apply(it))
            }
            Modification::Lose(keyword) => {
                it.keywords.remove(*keyword);
                // CR 702.22b
                if *keyword == Keyword::Banding {
                    lose(it, |ability| ability.is_named("bands with other".into()));
                }
                // CR 702.11e
                if *keyword == Keyword::Hexproof {
                    lose(it, |ability| matches!(ability.kind, AbilityKind::HexproofFrom(_)));
                }
            }
            Modification::LoseExpanded(_) | Modification::LoseEnchant | Modification::LoseProtection => {
                lose(it, |ability| self.removes(ability))
            }
            Modification::LoseAllAbilities => {
                (it.lost_all_abilities, it.keywords, it.land_colors) = (true, Keywords::NONE, Colors::NONE);
                it.granted.clear();
                // CR 702.37e
                it.actions.retain(|action| {
                    action.keyword.is_some_and(|keyword| !keyword.ends_with("morph") && keyword != "disguise")
                });
            }
            Modification::SetPower(power) => (it.power, it.base.0) = (*power, *power),
            Modification::SetToughness(toughness) => (it.toughness, it.base.1) = (*toughness, *toughness),
            Modification::Boost(power, toughness) => {
                it.power = it.power.saturating_add(*power);
                it.toughness = it.toughness.saturating_add(*toughness);
            }
            Modification::Switch => std::mem::swap(&mut it.power, &mut it.toughness),
        }
    }

    /// Makes the change part of a face's own values (CR 707.9b).
    fn rewrite(&self, face: &mut Face) {
        face.oracle_text = None;
        match self {
            Modification::Gain(ability) => face.abilities.push(ability.clone()),
            Modification::GainAll(abilities) => face.abilities.extend(abilities.iter().cloned()),
            Modification::Lose(keyword) => face.abilities.retain(|held| held.kind != AbilityKind::Keyword(*keyword)),
            Modification::LoseAllAbilities => face.abilities.clear(),
            Modification::LoseExpanded(_) | Modification::LoseEnchant | Modification::LoseProtection => {
                face.abilities.retain(|held| !self.removes(held))
            }
            Modification::NoManaCost => face.cost = None,
            Modification::StartingLoyalty(loyalty) => face.loyalty = Some(rummage_model::Stat::Is(*loyalty)),
            Modification::SetName(name) | Modification::Rename(name) => face.name = *name,
            Modification::AllCreatureTypes => face.abilities.push(Keyword::Changeling.into()),
            _ => {
                let mut changed = Characteristics::of(Arc::new(face.clone()), PlayerId::default());
                self.apply(&mut changed);
                if self.layer() >= Layer::BaseSize {
                    (face.power, face.toughness) = (Some(Stat::Is(changed.power)), Some(Stat::Is(changed.toughness)));
                }
                (face.types, face.colors) = (changed.types, changed.colors);
                // CR 707.9d: an ability that defines what the exception replaces is not copied.
                if matches!(
                    self,
                    Modification::SetPower(_) | Modification::SetToughness(_) | Modification::SetColors(_)
                ) {
                    face.abilities.retain(|ability| !super::defines(ability, self.layer()));
                }
                if matches!(self, Modification::SetSubtypes(set) if set.iter().any(|it| it.kind() == SubtypeKind::Creature))
                {
                    let is_changeling = |it: &Ability| it.kind == AbilityKind::Keyword(Keyword::Changeling);
                    face.abilities.retain(|ability| !is_changeling(ability) && !super::defines(ability, Layer::Type));
                }
            }
        }
    }
}

fn lose(it: &mut Characteristics, which: impl Fn(&Ability) -> bool) {
    for (_, place) in it.face.abilities.iter().zip(0..u64::BITS).filter(|(ability, _)| which(ability)) {
        it.lost |= 1 << place;
    }
    it.granted.retain(|ability| !which(ability));
}

/// CR 205.1a: subtypes go with the card type that carried them.
fn set_types(it: &mut Characteristics, types: CardTypes) {
    let spell_types = CardTypes::only(CardType::Instant).union(CardTypes::only(CardType::Sorcery));
    let types = types.union(it.types.types.intersection(spell_types));
    it.types.types = types;
    it.types.subtypes.retain(|subtype| subtype.kind().card_types().intersects(types));
    it.all_creature_types &= SubtypeKind::Creature.card_types().intersects(types);
    it.update_land_abilities();
}

/// CR 205.3d
fn add_subtypes(it: &mut Characteristics, subtypes: &[Subtype]) {
    for subtype in subtypes {
        if subtype.kind().card_types().intersects(it.types.types) && !it.types.subtypes.contains(subtype) {
            it.types.subtypes.push(*subtype);
        }
    }
    it.update_land_abilities();
}

fn remove_subtypes(it: &mut Characteristics, kind: SubtypeKind) {
    it.types.subtypes.retain(|subtype| subtype.kind() != kind);
    it.all_creature_types &= kind != SubtypeKind::Creature;
    it.update_land_abilities();
}
