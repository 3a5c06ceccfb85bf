//! What a player should know before they answer, beside the question itself.

use std::collections::BTreeMap;

use rummage_model::english::prompt as english;
use rummage_model::{ManaType, Zone};

use super::Seen;
use crate::mana::ManaLoss;
use crate::state::Object;
use crate::{ObjectId, Payment, PlayerId, Prompt, Purpose, Shape};

/// More mana than this is told as a number.
const MOST_SYMBOLS: usize = 8;
/// More names than this are told as a number.
const MOST_NAMES: usize = 4;

impl Seen<'_> {
    pub fn is_resolving(self) -> bool {
        self.game.resolving.is_some()
    }

    /// Whether the player has mana that goes when this step ends (CR 500.5).
    pub fn has_mana_to_lose(self, player: PlayerId) -> bool {
        !self.game.mana_to_lose(player).is_empty()
    }

    /// How many more abilities like the one that asks are waiting, to be put on the stack or to resolve.
    pub fn alike_to_come(self, prompt: &Prompt) -> usize {
        let is_plain = matches!(prompt.shape, Shape::YesNo { .. } | Shape::Pick(_) | Shape::Number { .. });
        if !is_plain || prompt.cancellable || !prompt.shown.is_empty() || prompt.source.is_none() {
            return 0;
        }
        let Some(asker) = self.game.resolving.map(|id| self.game.object(id)) else {
            return self.game.asked.like_triggers_left;
        };
        let Some(own) = &asker.stacked else { return 0 };
        let is_alike = |other: &&Object| {
            other.id != asker.id
                && other.name() == asker.name()
                && other.controller() == asker.controller()
                && other.stacked.as_ref().is_some_and(|it| {
                    // One that asks another player may ask a different one each time.
                    (asker.controller() == prompt.decided_for() || it.context.event.player == own.context.event.player)
                        && it.parts.iter().map(|part| &part.clause).eq(own.parts.iter().map(|part| &part.clause))
                })
        };
        self.game.stack.iter().map(|id| self.game.object(*id)).filter(is_alike).count()
    }

    pub(super) fn unspent_mana(self, prompt: &Prompt) -> String {
        let is_priority = prompt.purpose == Purpose::Priority;
        let mut mana = if is_priority { self.game.mana_to_lose(prompt.decided_for()) } else { Vec::new() };
        mana.sort_unstable();
        if mana.len() > MOST_SYMBOLS {
            format!("{} mana", mana.len())
        } else {
            mana.iter().map(ManaType::to_string).collect()
        }
    }

    pub(super) fn note(self, prompt: &Prompt) -> String {
        match (&prompt.purpose, &prompt.shape) {
            (Purpose::KeepHand { to_bottom }, _) => {
                let next = match self.hand_after_mulligan(*to_bottom) {
                    None => "A mulligan is free.".to_owned(),
                    Some(1) => "After a mulligan you would keep one card.".to_owned(),
                    Some(count) => format!("After a mulligan you would keep {} cards.", english::number(count)),
                };
                format!("{} {next}", self.place_in_order(prompt.decided_for()))
            }
            (_, Shape::Payment(payment)) if payment.costly => self.losses(payment),
            _ => String::new(),
        }
    }

    /// `None` if the next mulligan is free (CR 103.5c).
    pub(super) fn hand_after_mulligan(self, to_bottom: usize) -> Option<usize> {
        (!self.game.asked.is_mulligan_free).then(|| self.game.settings.hand_size.saturating_sub(to_bottom + 1))
    }

    fn place_in_order(self, player: PlayerId) -> String {
        let teams = self.game.teams_in_turn_order();
        let Some((team, place)) = teams.iter().zip(1..).find(|(team, _)| team.contains(&player)) else {
            return String::new();
        };
        let who = if team.len() > 1 { "Your team goes" } else { "You go" };
        format!("{who} {} of {}.", english::ordinal(place), english::number(teams.len()))
    }

    /// What the plan does besides tapping for mana.
    fn losses(self, payment: &Payment) -> String {
        let by = |wanted: ManaLoss| -> Vec<ObjectId> {
            self.game.asked.losses.iter().filter(|(_, loss)| *loss == wanted).map(|(id, _)| *id).collect()
        };
        let (exiled, tapped): (Vec<ObjectId>, Vec<ObjectId>) =
            by(ManaLoss::Contribution).into_iter().partition(|id| self.game.object(*id).zone == Zone::Graveyard);
        let side_effects = if payment.life > 0 { Vec::new() } else { by(ManaLoss::SideEffect) };
        let deeds = [
            ("taps", tapped, " to help"),
            ("exiles", exiled, " to help"),
            ("uses up", by(ManaLoss::Itself), ""),
            ("gives up", payment.gives_up.clone(), ""),
            ("spends counters for", by(ManaLoss::Counters), ""),
            ("has the side effect of", side_effects, ""),
        ];
        let deeds = deeds.into_iter().filter(|(_, objects, _)| !objects.is_empty());
        let mut parts: Vec<String> = deeds.map(|(verb, it, end)| format!("{verb} {}{end}", self.names(&it))).collect();
        parts.extend((payment.life > 0).then(|| format!("costs {} life", payment.life)));
        if parts.is_empty() {
            parts.push(format!("pays the whole cost of {}", self.names(&by(ManaLoss::Others))));
        }
        format!("This {}.", english::list(parts))
    }

    /// "Bear and 2 × Treasure"
    fn names(self, objects: &[ObjectId]) -> String {
        let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
        for object in objects.iter().filter_map(|id| self.object(*id)) {
            *counts.entry(object.face().name.as_str()).or_default() += 1;
        }
        if counts.len() > MOST_NAMES {
            return format!("{} cards", english::number(objects.len()));
        }
        let counted =
            |(name, count): (&str, usize)| if count > 1 { format!("{count} × {name}") } else { name.to_owned() };
        english::list(counts.into_iter().map(counted).collect())
    }
}
