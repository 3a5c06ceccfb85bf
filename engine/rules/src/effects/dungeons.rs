//! Venturing into dungeons (CR 309, 701.49).

use std::sync::Arc;

use rummage_model::{Dungeon, Face, KeywordAction, TypeLine, english};

use crate::gate::Proposal;
use crate::referee::{Asking, Flow, Referee};
use crate::state::{Context, EffectOutcome, Event, PendingTrigger, Triggering, Venture};
use crate::{Item, LogKind, PlayerId, Purpose};

impl Referee<'_> {
    pub(super) fn venture(&mut self, player: PlayerId, dungeons: &[Arc<Dungeon>]) -> Flow<EffectOutcome> {
        if self.player(player).venture.as_ref().is_some_and(|venture| venture.options_on().is_empty()) {
            self.complete_dungeon(player)?;
        }
        let venture = match self.player(player).venture.clone() {
            Some(venture) => {
                let options = venture.options_on();
                let rooms = options.iter().filter_map(|option| venture.dungeon.rooms.get(usize::from(*option)));
                let items = rooms.map(|room| Item::Room(room.name, room.body.clone()));
                let place = self.ask_which(Asking::new(player, venture.object, Purpose::Venture), items)?;
                Venture { room: options.get(place).copied().unwrap_or_default().into(), ..venture }
            }
            None => {
                let place = self.ask_which(
                    Asking::new(player, None, Purpose::Venture),
                    dungeons.iter().filter_map(|it| Some(Item::Room(it.name, it.rooms.first()?.body.clone()))),
                )?;
                let Some(dungeon) = dungeons.get(place).cloned() else { return Ok(EffectOutcome::default()) };
                Venture { object: self.game.add_emblem(player, map_of(&dungeon)), dungeon, room: 0 }
            }
        };
        let Some(room) = venture.dungeon.rooms.get(venture.room) else { return Ok(EffectOutcome::default()) };
        self.say(LogKind::Plain, |line| {
            line.player(player).text(format!(" ventures into {}, in ", room.name)).card(venture.object)
        });
        // CR 309.4c
        let context = Context::new(venture.object, player);
        let again = self.rules(&[], |rule, scope| {
            matches!(rule, rummage_model::Rule::TriggersAgain { source, cause: None } if self.includes(source, venture.object, scope))
        });
        let times = 1 + again.len();
        let triggered = PendingTrigger { what: Triggering::Reflexive(room.body.clone()), context };
        self.game.pending.extend(std::iter::repeat_n(triggered, times));
        self.game.player_mut(player).venture = Some(venture);
        self.announce([Event::did(KeywordAction::Venture, player, None)])?;
        Ok(EffectOutcome::simply())
    }

    /// CR 309.7
    pub fn complete_dungeon(&mut self, player: PlayerId) -> Flow {
        let Some(Venture { object, dungeon, .. }) = self.game.player_mut(player).venture.take() else { return Ok(()) };
        for name in ["dungeons".into(), dungeon.name] {
            self.game.player_mut(player).tallies.add(name, 1);
        }
        self.happen([
            Proposal::Cease(object),
            Proposal::Announce(Event::did(KeywordAction::CompleteDungeon, player, object)),
        ])
        .map(drop)
    }
}

/// A face that lists the rooms.
fn map_of(dungeon: &Dungeon) -> Arc<Face> {
    let face = Face { name: dungeon.name, types: TypeLine::parse("Dungeon"), ..Face::default() };
    let rooms: Vec<String> =
        dungeon.rooms.iter().map(|room| format!("{} — {}", room.name, english::body(&room.body, &face))).collect();
    Arc::new(Face { oracle_text: Some(rooms.join("\n")), ..face })
}
