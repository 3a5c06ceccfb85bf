//! "Choose a ...": colours, types, names, numbers and players.

use std::collections::BTreeMap;
use std::sync::Arc;

use rand::RngExt;
use rand::seq::IndexedRandom;
use rummage_model::{Card, Color, Face, Filter, Group, NamedChoice, Subtype, SubtypeKind, Word, Zone};

use crate::query::ObjectOrPlayer;
use crate::referee::{Asking, Flow, Referee};
use crate::state::{Chosen, Context, EffectOutcome, Kind, Object, RandomStream, Scope};
use crate::{Answer, Game, Item, LogKind, PlayerId, Purpose, Shape};

impl Game {
    /// The names of the cards that the player brought or can see, that have the qualities.
    fn names_known_to(&self, player: PlayerId, filters: &[Filter], scope: Scope) -> Vec<Word> {
        let known = self
            .all_present()
            .map(|id| self.object(id))
            .filter(|it| it.owner == player || self.can_see_face(Some(player), it));
        let cards: BTreeMap<&str, &Arc<Card>> =
            known.filter_map(|it| it.card.as_ref()).map(|card| (card.name.as_str(), card)).collect();
        let faces = cards.into_values().flat_map(|card| card.faces());
        faces.filter(|face| self.could_be_named(face, filters, scope)).map(|face| face.name).collect()
    }

    fn could_be_named(&self, face: &Arc<Face>, filters: &[Filter], scope: Scope) -> bool {
        self.has_all(
            filters,
            ObjectOrPlayer::Object(&Object::new(Kind::Card, face.clone(), scope.you, Zone::Library)),
            scope,
        )
    }

    /// CR 201.4. Refusing a name that lacks the qualities would tell that the card is in the game, so it names nothing.
    fn lawful_name(&self, typed: &str, filters: &[Filter], scope: Scope) -> Word {
        let mut faces = self.all_present().filter_map(|id| self.object(id).card.as_ref()).flat_map(|card| card.faces());
        let is_barred =
            faces.any(|face| face.name.eq_ignore_ascii_case(typed) && !self.could_be_named(face, filters, scope));
        // Names are matched whole, so this one reads the same and matches none.
        if is_barred { format!("{typed} ").into() } else { typed.into() }
    }

    /// The subtypes that are newer than the rulebook, of this player's own cards and of what all can see.
    fn unlisted_subtypes(&self, player: crate::PlayerId) -> std::collections::BTreeSet<Subtype> {
        let objects = self.all_present().map(|id| self.object(id));
        let seen = objects.filter(|it| !it.face_down && (it.owner == player || !it.zone.is_hidden()));
        let subtypes = seen.flat_map(|it| it.face.types.subtypes.iter().copied());
        subtypes.filter(|it| Subtype::listed(it.name()).is_none()).collect()
    }

    fn things_to_name(&self, naming: &NamedChoice, scope: Scope) -> Vec<(Item, Chosen)> {
        let none = Chosen::default();
        let counter = |kind: &rummage_model::CounterKind| {
            let word = Word::from(&kind.to_string());
            (Item::Word(word), Chosen { word: Some(word), ..none })
        };
        let subtypes = |kind: SubtypeKind| {
            let unlisted = self.unlisted_subtypes(scope.you).into_iter().filter(move |it| it.kind() == kind);
            kind.listed().iter().map(|name| Subtype::new(name)).chain(unlisted)
        };
        let subtype = |subtype: Subtype| (Item::Word(subtype.into()), Chosen { subtype: Some(subtype), ..none });
        match naming {
            NamedChoice::Color | NamedChoice::ColorBut(_) => {
                let colors = Color::ALL.into_iter().filter(|color| *naming != NamedChoice::ColorBut(*color));
                colors
                    .map(|color| (Item::Word(Word::from(color.name())), Chosen { color: Some(color), ..none }))
                    .collect()
            }
            NamedChoice::SecondColor => {
                let others = Color::ALL.into_iter().filter(|color| self.chosen(scope).color != Some(*color));
                others
                    .map(|it| (Item::Word(Word::from(it.name())), Chosen { second_color: Some(it), ..none }))
                    .collect()
            }
            NamedChoice::CreatureType => subtypes(SubtypeKind::Creature).map(subtype).collect(),
            NamedChoice::Subtype(kind) => subtypes(*kind).map(subtype).collect(),
            NamedChoice::BasicLandType => {
                subtypes(SubtypeKind::Land).filter(|it| it.basic_land_color().is_some()).map(subtype).collect()
            }
            NamedChoice::Player(among) => {
                let players = self.players_in(among, scope).into_iter();
                players.map(|it| (Item::Entity(it.into()), Chosen { player: Some(it), ..none })).collect()
            }
            NamedChoice::Word(words) => {
                words.iter().map(|word| (Item::Word(*word), Chosen { word: Some(*word), ..none })).collect()
            }
            NamedChoice::Result => {
                let results: std::collections::BTreeSet<i32> = scope.context.rolls.iter().copied().collect();
                let item = |result: i32| Item::Word(result.to_string().into());
                results.into_iter().map(|result| (item(result), Chosen { number: Some(result), ..none })).collect()
            }
            NamedChoice::Another(naming) if let NamedChoice::Number(least, most) = &**naming => {
                let earlier = &self.object(scope.source).all_chosen;
                let numbers = self.amount(least, scope)..=self.amount(most, scope);
                let fresh = numbers.filter(|number| earlier.iter().all(|it| it.number != Some(*number)));
                fresh
                    .map(|number| (Item::Word(number.to_string().into()), Chosen { number: Some(number), ..none }))
                    .collect()
            }
            NamedChoice::Secret(naming) | NamedChoice::AtRandom(naming) | NamedChoice::Another(naming) => {
                self.things_to_name(naming, scope)
            }
            NamedChoice::CreatureTypeBut(barred) => {
                subtypes(SubtypeKind::Creature).filter(|it| it != barred).map(subtype).collect()
            }
            NamedChoice::Among(which, group, least) => {
                let mut holders: BTreeMap<&str, u8> = BTreeMap::new();
                for it in self.objects_in(group, scope).into_iter().map(|id| self.object(id)) {
                    let words: Vec<&str> = match which {
                        rummage_model::Characteristic::Name => it.names().collect(),
                        _ => it.now.types.types.iter().map(|card_type| card_type.name()).collect(),
                    };
                    for word in words {
                        let count = holders.entry(word).or_default();
                        *count = count.saturating_add(1);
                    }
                }
                let shared = holders.into_iter().filter(|(_, count)| count >= least).map(|(word, _)| Word::from(word));
                shared.map(|word| (Item::Word(word), Chosen { word: Some(word), ..none })).collect()
            }
            NamedChoice::UnnotedCreatureType => {
                let noted = &self.object(scope.source).tallies;
                subtypes(SubtypeKind::Creature).filter(|it| noted.get((*it).into()) == 0).map(subtype).collect()
            }
            NamedChoice::NewCreatureTypeOf(models) => {
                let models: Vec<_> = self.members(models, scope).into_iter().filter_map(|it| it.object()).collect();
                let is_had = |it: &Subtype| models.iter().any(|id| self.object(*id).now.has_subtype(*it));
                let is_new =
                    |it: &Subtype| self.object(scope.source).all_chosen.iter().all(|old| old.subtype != Some(*it));
                subtypes(SubtypeKind::Creature).filter(is_had).filter(is_new).map(subtype).collect()
            }
            NamedChoice::ColorAmong(colors) => {
                colors.iter().map(|it| (Item::Word(it.name().into()), Chosen { color: Some(*it), ..none })).collect()
            }
            NamedChoice::SubtypeAmong(among) => among.iter().copied().map(subtype).collect(),
            NamedChoice::NonbasicLandType => {
                subtypes(SubtypeKind::Land).filter(|it| it.basic_land_color().is_none()).map(subtype).collect()
            }
            NamedChoice::CounterOn(holders) => self.kinds_of_counter(holders, scope).iter().map(counter).collect(),
            NamedChoice::CounterNotOn(holder, kinds) => {
                let held = self.kinds_of_counter(holder, scope);
                kinds.iter().filter(|kind| !held.contains(kind)).map(counter).collect()
            }
            NamedChoice::CardName(_) | NamedChoice::Number(..) | NamedChoice::Declared(_) => Vec::new(),
        }
    }
}

impl Referee<'_> {
    pub(super) fn name(&mut self, who: &Group, naming: &NamedChoice, cx: &mut Context) -> Flow<EffectOutcome> {
        let mut done = EffectOutcome::simply();
        for player in self.players_in(who, cx.scope()) {
            let Some(chosen) = self.ask_to_name(player, naming, cx.scope().acting(player))? else {
                // With nothing to choose, an earlier choice does not stand in.
                (cx.chosen.word, done.done) = (None, false);
                continue;
            };
            let openly = if let NamedChoice::Secret(naming) = naming { &**naming } else { naming };
            if matches!(openly, NamedChoice::Another(_)) {
                self.game.edit(cx.source, |source| source.all_chosen.push(chosen));
            }
            if let (NamedChoice::UnnotedCreatureType, Some(noted)) = (naming, chosen.subtype) {
                self.game.edit(cx.source, |source| source.tallies.add(noted.into(), 1));
            }
            cx.chosen = chosen.or(cx.chosen);
            self.game.edit(cx.source, |source| source.chosen = chosen.or(source.chosen));
            done.absorb(EffectOutcome { amount: chosen.number.unwrap_or(1), ..EffectOutcome::to(chosen.player) });
            cx.choices.push((player, chosen));
            self.log_naming(player, chosen, cx.source);
        }
        self.game.derive_again();
        Ok(done)
    }

    fn log_naming(&mut self, player: PlayerId, chosen: Chosen, source: crate::ObjectId) {
        self.say(LogKind::Plain, |line| match (line.player(player).text(" chooses "), chosen.player) {
            (line, _) if chosen.secret_of.is_some() => line.text("in secret for ").card(source),
            (line, Some(named)) => line.player(named).text(" for ").card(source),
            (line, None) => line.text(chosen.words().join(", ")).text(" for ").card(source),
        });
    }

    /// The secrets of this resolution, or else the one that the source keeps.
    pub(super) fn reveal_choices(&mut self, cx: &mut Context) -> EffectOutcome {
        let mut secrets: Vec<Chosen> = cx.choices.iter().map(|(_, chosen)| *chosen).collect();
        secrets.retain(|chosen| chosen.secret_of.is_some());
        if secrets.is_empty() {
            secrets.push(self.object(cx.source).chosen);
        }
        for mut chosen in secrets {
            if let Some(player) = chosen.secret_of.take() {
                self.log_naming(player, chosen, cx.source);
            }
        }
        cx.choices.iter_mut().for_each(|(_, chosen)| chosen.secret_of = None);
        self.game.edit(cx.source, |source| source.chosen.secret_of = None);
        EffectOutcome::simply()
    }

    fn name_at_random(&mut self, player: PlayerId, naming: &NamedChoice, scope: Scope) -> Option<Chosen> {
        if let NamedChoice::Number(least, most) = naming {
            let (least, most) = (self.amount(least, scope), self.amount(most, scope));
            let number = self.game.chance.stream(player, RandomStream::Roll).random_range(least..=most.max(least));
            return Some(Chosen { number: Some(number), ..Chosen::default() });
        }
        let options = self.things_to_name(naming, scope);
        options.choose(self.game.chance.stream(player, RandomStream::Roll)).map(|(_, chosen)| *chosen)
    }

    fn ask_to_name(&mut self, player: PlayerId, naming: &NamedChoice, scope: Scope) -> Flow<Option<Chosen>> {
        let asking = Asking::new(player, scope.source, Purpose::Name(naming.clone()));
        Ok(match naming {
            NamedChoice::Secret(naming) => {
                self.ask_to_name(player, naming, scope)?.map(|chosen| Chosen { secret_of: Some(player), ..chosen })
            }
            NamedChoice::AtRandom(naming) => self.name_at_random(player, naming, scope),
            NamedChoice::Another(naming) if !matches!(**naming, NamedChoice::Number(..)) => {
                self.ask_to_name(player, naming, scope)?
            }
            NamedChoice::Number(least, most) => {
                let number = self.ask_number(asking, self.quantity(least, scope), self.quantity(most, scope))?;
                Some(Chosen { number: Some(number as i32), ..Chosen::default() })
            }
            NamedChoice::Declared(_) => {
                let number = self.ask_number(asking, 0, i32::MAX.unsigned_abs())?;
                Some(Chosen { number: Some(number as i32), ..Chosen::default() })
            }
            NamedChoice::Color if let Some(color) = scope.context.mana_wanted.first().and_then(|mana| mana.color()) => {
                Some(Chosen { color: Some(color), ..Chosen::default() })
            }
            NamedChoice::CardName(filters) => {
                let suggestions = self.names_known_to(player, filters, scope);
                let Answer::Name(typed) = self.ask(asking, Shape::Name { suggestions })? else { return Ok(None) };
                Some(Chosen { word: Some(self.lawful_name(typed.trim(), filters, scope)), ..Chosen::default() })
            }
            _ => {
                let options = self.things_to_name(naming, scope);
                let place = self.ask_which(asking, options.iter().map(|(item, _)| item.clone()))?;
                options.get(place).map(|(_, chosen)| *chosen)
            }
        })
    }

    pub(super) fn keep_players(&mut self, word: Word, who: &Group, cx: &Context) -> EffectOutcome {
        let players = self.players_in(who, cx.scope());
        self.game.edit(cx.source, |source| source.noted_players.extend(players.iter().map(|player| (word, *player))));
        self.game.derive_again();
        EffectOutcome::to(players)
    }

    /// "An opponent": `chooser` says which, where there are several.
    pub fn choose_player(&mut self, among: &Group, chooser: PlayerId, cx: &Context) -> Flow<Option<PlayerId>> {
        Ok(self.ask_to_name(chooser, &NamedChoice::Player(among.clone()), cx.scope())?.and_then(|chosen| chosen.player))
    }
}
