//! Why an ability can't be activated.

use std::collections::BTreeSet;

use rummage_model::english::{self, prompt};
use rummage_model::{Activated, ActivationChange, Cost, Forbidden, Form, Limit, Rule};

use super::paying::Payer;
use crate::play::activation_rules::Activation;
use crate::state::{Scope, turns_face_up};
use crate::view::{Reasons, capitalized};
use crate::{Action, Game};

impl Game {
    pub(super) fn why_not_activate_abilities(&self, payer: &Payer, offered: &BTreeSet<Action>, reasons: &mut Reasons) {
        let (player, own) = (payer.player, self.player(payer.player));
        let cards = own.hand.iter().chain(&own.graveyard).map(|id| self.object(*id));
        for source in self.permanents_of(player).chain(cards) {
            let (mut lines, mut count) = (Vec::new(), 0);
            for (place, whole, ability) in source.now.activated_abilities() {
                if ability.zone != source.zone || (turns_face_up(ability) && !source.face_down) {
                    continue;
                }
                count += 1;
                if !offered.contains(&Action::Activate { source: source.id, ability: place }) {
                    let it = Activation { player, source, whole, targets: &[] };
                    lines.push((whole, ability, self.why_not_activate(payer, it, place, ability)));
                }
            }
            let is_of_all = lines.len() == count && lines.iter().all(|(.., reason)| *reason == lines[0].2);
            for (whole, ability, reason) in lines {
                let label = || match whole.keyword {
                    Some(keyword) => capitalized(&keyword),
                    None => english::cost(&ability.cost, &source.now.face),
                };
                let needs_label = !is_of_all || !source.is_permanent();
                reasons.add(source.id, if needs_label { format!("{}: {reason}", label()) } else { reason });
            }
        }
    }

    fn why_not_activate(&self, payer: &Payer, it: Activation, place: u16, ability: &Activated) -> String {
        let untapped = ability.taps().then(|| self.why_not_pay_part(&Cost::Tap, it.player, Scope::of(it.source), &[]));
        let locked = || self.why_stack_is_locked().filter(|_| !ability.is_mana() && !ability.special);
        if let Some(reason) = untapped.flatten().or_else(locked) {
            return reason;
        }
        if !self.may_activate(it.player, it.source, place, it.whole) {
            return self.why_not_allowed(it, place, ability).unwrap_or_else(|| "It can't be used now.".to_owned());
        }
        self.attempt_to_activate((it, ability), (&ability.cost[..], None), &payer.mana_sources, |attempt| {
            self.why_not_complete(payer, attempt)
        })
    }

    /// CR 602.5, 606.3
    fn why_not_allowed(&self, it: Activation, place: u16, ability: &Activated) -> Option<String> {
        let Activation { player, source, .. } = it;
        let bars: Vec<&ActivationChange> =
            self.activation_changes(it, |it| matches!(it, ActivationChange::Cant)).map(|(change, _)| change).collect();
        let forbidder = self.maker_of_rule(player, &[source], |rule, scope| match rule {
            Rule::Cant(what, Forbidden::BeTurnedFaceUp) => {
                turns_face_up(ability) && self.describes(what, source, scope)
            }
            _ if ability.special => false,
            Rule::CantActivate { source: what, mana_too } => {
                (*mana_too || !ability.is_mana()) && self.describes(what, source, scope)
            }
            Rule::Cant(what, Forbidden::BecomeTapped) => ability.taps() && self.describes(what, source, scope),
            Rule::Activating(_, change) => bars.iter().any(|bar| std::ptr::eq(*bar, change)),
            _ => false,
        });
        if let Some(forbidder) = forbidder {
            return Some(format!("{forbidder} stops you from activating it."));
        }
        let is_used_up = self.activations_left(source, place, ability) == Some(0);
        let unmet = ability.limits.iter().find_map(|limit| match limit {
            Limit::Once if is_used_up => Some("It can be activated only once.".to_owned()),
            Limit::AsSorcery => self.why_not_sorcery_time(player),
            Limit::If(condition) if !self.holds(condition, Scope::new(source.id, player)) => {
                Some(format!("It can be used only {}.", prompt::proviso(condition, &source.now.face)))
            }
            Limit::WhenCastable => self
                .why_forbidden(&self.prospective(player, source, false, &Form::AsPrinted))
                .or_else(|| self.why_stack_is_locked())
                .or_else(|| self.why_not_sorcery_time(player)),
            Limit::By(who) if !self.includes(who, player, Scope::of(source)) => {
                Some("Only another player can activate it.".to_owned())
            }
            _ => None,
        });
        let loyalty = || {
            let used = || "One of its loyalty abilities has been activated this turn.".to_owned();
            ability.is_loyalty().then(|| self.why_not_sorcery_time(player).unwrap_or_else(used))
        };
        unmet.or_else(|| is_used_up.then(|| "It can't be activated again this turn.".to_owned())).or_else(loyalty)
    }
}
