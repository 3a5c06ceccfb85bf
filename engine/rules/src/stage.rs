//! Setting up a position, for tests and scenarios.

use std::sync::Arc;

use rummage_model::{AbilityKind, Amount, Card, Continuous, Effect, Face, Group, Replacement, Zone};

use crate::gate::{Entering, Proposal, To};
use crate::referee::{Referee, Unwind};
use crate::state::Stage;
use crate::{Game, Host, ObjectId, PlayerId, Settings, SetupError, Stop};

/// A card to put onto the battlefield before the game.
#[derive(Clone)]
pub struct StagedCard {
    pub card: Arc<Card>,
    pub owner: PlayerId,
    pub is_commander: bool,
    pub back_up: bool,
    pub tapped: bool,
}

fn continuous_effects(face: &Face) -> impl Iterator<Item = (bool, &Continuous)> {
    let statics = face.abilities.iter().filter_map(|ability| match &ability.kind {
        AbilityKind::Static(it) => Some(it),
        _ => None,
    });
    statics.flat_map(|it| it.effects.iter().map(|effect| (it.condition.is_some(), effect)))
}

/// Whether this way of entering looks at nothing else.
fn is_fixed(conditional: bool, entering: &Effect) -> bool {
    !conditional && matches!(entering, Effect::EnterTapped | Effect::EnterWithCounters(_, Amount::Is(_)))
}

/// Whether it neither cares what entered before it, nor changes how anything enters after it.
fn enters_plainly(card: &Card) -> bool {
    let is_plain = |(conditional, effect): (bool, &Continuous)| match effect {
        Continuous::Replace(Replacement::Enters(Group::This, entering)) => is_fixed(conditional, entering),
        Continuous::Rule(_) | Continuous::Modify(Group::This, _) => true,
        _ => false,
    };
    card.faces().all(|face| !face.types.has_subtype("Aura") && continuous_effects(face).all(is_plain))
}

/// Whether the way in which it has others enter may depend on what entered before them.
fn watches_others_enter(face: &Face) -> bool {
    continuous_effects(face).any(|(conditional, effect)| {
        matches!(effect, Continuous::Replace(Replacement::Enters(who, how)) if *who != Group::This && !is_fixed(conditional, how))
    })
}

impl Game {
    /// A game with no cards, about to begin its first turn. Unless the settings say otherwise, the first seat goes
    /// first. It doesn't draw in that turn.
    pub fn staged(settings: Settings, names: &[&str], seed: u64) -> Result<Game, SetupError> {
        let settings = Settings { first_player: settings.first_player.or(Some(PlayerId(0))), ..settings };
        Ok(Game { stage: Stage::StepEnds, first_draw: false, ..Game::empty(settings, names, seed.into())? })
    }

    /// Puts a card on top of a zone other than the stack. A permanent enters with its replacement effects, triggers
    /// nothing, and is not summoning sick. Gives the object, unless it could not enter.
    pub fn stage_card(
        &mut self,
        host: &mut dyn Host,
        card: Arc<Card>,
        owner: PlayerId,
        zone: Zone,
        is_commander: bool,
    ) -> Result<Option<ObjectId>, Stop> {
        if zone == Zone::Stack || !self.is_playing(owner) {
            return Ok(None);
        }
        if zone == Zone::Battlefield {
            let card = StagedCard { card, owner, is_commander, back_up: false, tapped: false };
            return Ok(self.stage_permanents(host, &[card])?.pop().flatten());
        }
        let id = self.add_card(card, owner, zone, is_commander);
        self.in_other_zones_to_check.clear();
        self.refresh();
        Ok(Some(id))
    }

    /// Has the cards enter one by one, and gives each permanent that did. Where the order can't matter, they enter
    /// together, so that a wide board is not worked out again for each.
    pub fn stage_permanents(
        &mut self,
        host: &mut dyn Host,
        cards: &[StagedCard],
    ) -> Result<Vec<Option<ObjectId>>, Stop> {
        let present = self.all_present().map(|id| &self.object(id).face);
        let is_watched =
            present.chain(cards.iter().flat_map(|it| it.card.faces())).any(|face| watches_others_enter(face));
        let mut permanents = Vec::new();
        for together in cards.chunk_by(|a, b| !is_watched && enters_plainly(&a.card) && enters_plainly(&b.card)) {
            permanents.extend(self.stage_together(host, together)?);
        }
        for id in self.battlefield.clone() {
            self.edit(id, |permanent| permanent.newly_controlled = false);
        }
        self.in_other_zones_to_check.clear();
        Ok(permanents)
    }

    fn stage_together(&mut self, host: &mut dyn Host, cards: &[StagedCard]) -> Result<Vec<Option<ObjectId>>, Stop> {
        let mut add = |it: &StagedCard| self.add_card(it.card.clone(), it.owner, Zone::Hand, it.is_commander);
        let ids: Vec<ObjectId> = cards.iter().map(&mut add).collect();
        let enter = |(id, it): (&ObjectId, &StagedCard)| {
            let entering = Entering { back_up: it.back_up, tapped: it.tapped, ..*Entering::under(it.owner) };
            Proposal::moving(*id, To::Battlefield(Box::new(entering)))
        };
        if let Err(Unwind::Stop) = Referee::new(self, host).happen(ids.iter().zip(cards).map(enter)) {
            return Err(Stop);
        }
        self.pending.clear();
        self.turn.clear_history();
        let entered = |id| Some(self.inspect_successor(id)).filter(|id| self.object(*id).is_permanent());
        Ok(ids.into_iter().map(entered).collect())
    }

    /// Gives the players supplementary decks and sticker sheets, each from its top, and turns up the starting plane.
    pub fn stage_supplements(&mut self, mut cards: Vec<(PlayerId, Arc<Card>)>) {
        cards.retain(|(owner, _)| self.is_playing(*owner));
        self.supplements.face_down = cards;
        self.seat_ids().for_each(|player| self.draw_sheets(player));
        self.set_starting_plane();
    }

    /// Whether the first player draws in the first turn.
    pub fn stage_first_draw(&mut self, draws: bool) {
        self.first_draw = draws;
    }

    pub fn stage_life(&mut self, player: PlayerId, life: i32) {
        for head in self.seats().filter(|seat| self.act_as_one(player, *seat)).collect::<Vec<_>>() {
            self.player_mut(head).life = life;
        }
    }

    /// Fixes the next coin flips (true: heads, or a win) and die rolls.
    pub fn stage_luck(&mut self, coins: &[bool], dice: &[i32]) {
        self.chance.coins.extend(coins);
        self.chance.dice.extend(dice);
    }
}
