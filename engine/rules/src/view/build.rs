//! Copying what a seat may know into a [`View`].

use rummage_model::{CardType, ManaType, Zone, english};

use super::{CommanderView, ObjectView, PlayerView, Seen, StackView, View};
use crate::state::{Kind, Object, Stage};
use crate::{CommanderId, Item, ObjectId, PlayerId, Purpose, Shape};

impl Seen<'_> {
    pub fn view(self) -> View {
        let game = self.game;
        let commander = |(commander, id): (&crate::state::Commander, u8)| CommanderView {
            id: CommanderId(id),
            owner: commander.owner,
            face: commander.card.front.clone(),
            tax: commander.tax(),
        };
        let mut view = View {
            seat: self.seat,
            turn: game.turn.number,
            active: game.turn.active,
            step: game.turn.step,
            priority: if let Stage::Priority { player, .. } = game.stage { Some(player) } else { None },
            extra_turns: game.extra_turns.iter().rev().copied().collect(),
            monarch: game.monarch.map(|(monarch, _)| monarch),
            lethal_commander_damage: game.settings.commander_damage,
            players: game.seats().map(|player| self.player_view(player)).collect(),
            commanders: game.commanders.iter().zip(0..u8::MAX).map(commander).collect(),
            battlefield: game.permanents().map(|permanent| self.object_view(permanent)).collect(),
            stack: game.stack.iter().map(|id| self.stack_view(game.object(*id))).collect(),
            shown: Vec::new(),
            outcome: game.outcome.clone(),
        };
        let mut in_view: std::collections::BTreeSet<ObjectId> = view.objects().map(|object| object.id).collect();
        let missing = self.named_by_prompt().into_iter().filter(|id| in_view.insert(*id));
        view.shown = missing.filter_map(|id| self.object(id)).map(|object| self.object_view(object.0)).collect();
        view
    }

    fn named_by_prompt(self) -> Vec<ObjectId> {
        let Some(prompt) = self.prompt else { return Vec::new() };
        let items: Vec<&Item> = match &prompt.shape {
            Shape::Pick(pick) => pick.candidates.iter().map(|candidate| &candidate.item).collect(),
            Shape::Order(items) => items.iter().collect(),
            _ => Vec::new(),
        };
        let listed = items.into_iter().filter_map(|item| match item {
            Item::Entity(entity) => entity.object(),
            Item::Ability(source, _) => Some(*source),
            _ => None,
        });
        let card = if let Purpose::CastNow { card, .. } = prompt.purpose { Some(card) } else { None };
        prompt.shown.iter().copied().chain(prompt.source).chain(card).chain(listed).collect()
    }

    fn player_view(self, id: PlayerId) -> PlayerView {
        let (game, player) = (self.game, self.game.player(id));
        let known = |zone| self.cards(zone, id).map(|card| self.object_view(card.0)).collect::<Vec<_>>();
        let library = game.top_cards(id, usize::MAX).map(|card| game.object(card)).enumerate();
        let mana = ManaType::ALL.map(|kind| (kind, player.pool.iter().filter(|mana| mana.kind == kind).count() as u32));
        let mut command = known(Zone::Command);
        command.retain(|object| game.monarch.is_none_or(|(_, crown)| object.id != crown));
        PlayerView {
            id,
            name: player.name.to_string(),
            life: game.life(id),
            lost: player.lost,
            counters: player.counters.iter().collect(),
            mana: mana.into_iter().filter(|(_, count)| *count > 0).collect(),
            commander_damage: player.commander_damage.clone(),
            hand_size: player.hand.len(),
            hand: known(Zone::Hand),
            library_size: player.library.len(),
            library: library
                .filter(|(_, card)| game.can_see(self.seat, card))
                .map(|(depth, card)| (depth, self.object_view(card)))
                .collect(),
            graveyard: known(Zone::Graveyard),
            exile: known(Zone::Exile),
            command,
        }
    }

    fn object_view(self, object: &Object) -> ObjectView {
        let (now, is_permanent) = (&object.now, object.zone == Zone::Battlefield);
        let other_face = object.card.as_ref().and_then(|card| match object.back_up {
            true => Some(card.front.clone()),
            false => card.back.clone().filter(|_| object.face.name != card.name),
        });
        let has_size = now.is(CardType::Creature) || (now.face.power.is_some() && object.kind != Kind::Ability);
        let granted = now.granted.iter().map(|ability| english::ability(ability, &now.face));
        ObjectView {
            id: object.id,
            owner: object.owner,
            controller: object.controller(),
            face: now.face.clone(),
            other_face,
            back_up: object.back_up,
            types: now.types.clone(),
            colors: now.colors,
            size: has_size.then_some((now.power, now.toughness)),
            keywords: now.keywords,
            granted: granted.filter(|text| !text.is_empty()).collect(),
            silenced: now.silenced && object.kind != Kind::Ability,
            counters: object.counters.iter().collect(),
            damage: object.damage,
            tapped: object.tapped,
            summoning_sick: is_permanent && object.is_summoning_sick(),
            token: object.kind == Kind::Token,
            emblem: object.kind == Kind::Emblem,
            commander: object.commander,
            assisted: object.is_assisted(),
            attached_to: object.attached_to,
            attacking: object.combat.attacking,
            blocking: object.combat.blocking,
            exiled_by: object.exiled_by.filter(|source| self.game.object(*source).is_permanent()),
            notes: self.notes(object),
        }
    }

    fn notes(self, object: &Object) -> Vec<String> {
        let chosen = object.chosen;
        let words = [
            chosen.color.map(|color| color.name()),
            chosen.subtype.map(|subtype| subtype.name()),
            chosen.player.map(|player| self.name(player)),
            chosen.word.map(|word| word.as_str()),
        ];
        let mut notes: Vec<String> = words.into_iter().flatten().map(|word| format!("Chosen: {word}")).collect();
        notes.extend(object.designations.iter().map(|name| super::wording::capitalized(name)));
        let flags = [
            (object.skips_untap, "Doesn't untap in its next untap step"),
            (object.regeneration_shields > 0, "Will regenerate"),
            (object.on_adventure.is_some(), "On an adventure"),
            (object.kind == Kind::Copy, "Copy"),
        ];
        notes.extend(flags.into_iter().filter(|(holds, _)| *holds).map(|(_, note)| note.to_owned()));
        notes
    }

    fn stack_view(self, object: &Object) -> StackView {
        let stacked = object.stacked.clone().unwrap_or_default();
        let face = &object.now.face;
        let mut lines: Vec<String> = stacked.parts.iter().map(|part| english::clause(&part.clause, face)).collect();
        if let Some(ability) = stacked.triggered.as_ref().filter(|it| matches!(it.body, rummage_model::Body::Plain(_)))
        {
            // Its words lean on its trigger: "it", "that player".
            lines = vec![english::ability(&rummage_model::AbilityKind::Triggered(ability.clone()).into(), face)];
        }
        lines.extend(stacked.by_hand.clone());
        let only_enters = object.is_spell() && face.types.is_permanent();
        lines.retain(|line| !line.is_empty() && !only_enters);
        StackView {
            object: self.object_view(object),
            source: (!object.is_spell()).then_some(stacked.context.source),
            text: lines.join("\n"),
            targets: stacked.targets().collect(),
            x: stacked.context.x,
        }
    }
}
