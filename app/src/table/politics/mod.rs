//! Politics at the table: the threats, the deals, and the form that makes an offer.

mod deals;
mod offer;
mod threats;

use egui::{Context, ScrollArea, Ui};
use rummage_engine::rules::PlayerId;
use rummage_engine::{Deal, DealRule, Promise};

use self::offer::Offer;
use super::game_menu::Modal;
use super::intent::Intent;
use super::scene::Scene;
use super::{TableKind, dialog, parts};
use crate::ui::theme::size;
use crate::ui::widgets::{self, Button, Tone};

pub(super) const OPEN: Intent = Intent::Open(Some(Modal::Politics));

#[derive(Default)]
pub(super) struct Politics {
    /// While it is being written.
    offer: Option<Offer>,
}

/// The seat that can deal from this window.
fn dealer(scene: &Scene) -> Option<PlayerId> {
    let can_deal = scene.controls.table_kind != TableKind::Replay && scene.status.politics_view.rule != DealRule::Off;
    scene.view.seat.filter(|_| can_deal && !scene.seen.is_over_for_me())
}

fn awaits_me(scene: &Scene, deal: &Deal) -> bool {
    dealer(scene).is_some_and(|me| deal.awaits(me))
}

/// Whether this window's player has promised not to attack them.
pub(super) fn is_promised_no_attack(scene: &Scene, player: PlayerId) -> bool {
    let Some(me) = scene.view.seat else { return false };
    let mut deals = scene.status.politics_view.deals.iter().filter(|deal| deal.binds(me) && deal.binds(player));
    deals.any(|deal| deal.terms.alliance || deal.terms.promises.contains(&(me, Promise::NoAttack)))
}

/// On the rail.
pub(super) fn button(ui: &mut Ui, scene: &mut Scene) {
    if scene.controls.table_kind == TableKind::Replay {
        return;
    }
    let is_awaited = scene.status.politics_view.deals.iter().any(|deal| awaits_me(scene, deal));
    let button = if is_awaited { Button::main("⚖") } else { Button::quiet("⚖") };
    let response = button.name("Threats and deals").small().show(ui);
    scene.on(response.on_hover_text("Threats and deals"), OPEN);
}

/// What a seat shows of its offers, alliances and deals: a few words, the same in full, and whether it is a question.
pub(super) fn badges(scene: &Scene, player: PlayerId) -> Vec<(String, String, bool)> {
    let badge = |deal: &Deal| {
        let whole = format!("{}: {}", scene.seen.name(player), deals::title(scene, deal));
        if deal.proposer == player && awaits_me(scene, deal) {
            return Some(("⚖ Offer".to_owned(), whole, true));
        }
        let others: String = deal.terms.others(player).map(parts::shape).collect();
        let kind = if deal.terms.alliance { "Ally" } else { "Deal" };
        deal.binds(player).then(|| (format!("{kind} {others}"), whole, false))
    };
    scene.status.politics_view.deals.iter().filter_map(badge).collect()
}

impl Politics {
    pub(super) fn show(&mut self, ctx: &Context, scene: &mut Scene) {
        let me = dealer(scene);
        let is_open = scene.controls.modal == Some(Modal::Politics);
        self.offer.take_if(|_| !is_open || me.is_none());
        if !is_open {
            return;
        }
        let title = if self.offer.is_some() { "Offer a deal" } else { "Threats and deals" };
        let shown = widgets::modal(ctx, title, size::FORM, |ui| {
            let height = ctx.content_rect().height() - 5.0 * size::BUTTON_LARGE;
            ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
                match &mut self.offer {
                    Some(offer) => offer.form(ui, scene),
                    None => {
                        self.offer = deals::show(ui, scene, me);
                        threats::show(ui, scene);
                        deals::past(ui, scene);
                    }
                }
            });
            if let Some(refusal) = &scene.controls.notice {
                widgets::notice(ui, Tone::Warning, refusal);
            }
            dialog::footer(ui, |ui| self.buttons(ui, scene, me));
        });
        if shown.should_close() && self.offer.take().is_none() {
            scene.intend(Intent::Open(None));
        }
    }

    fn buttons(&mut self, ui: &mut Ui, scene: &mut Scene, me: Option<PlayerId>) {
        let Some(offer) = &self.offer else {
            if let Some(me) = me
                && Button::main("Offer a deal…").show(ui).clicked()
            {
                self.offer = Some(Offer::new(scene, me));
            }
            return scene.on(Button::secondary("Close").show(ui), Intent::Open(None));
        };
        let flaw = offer.flaw(scene);
        let sent = Button::main("Make the offer").enabled(flaw.is_none()).show(ui).clicked();
        if sent {
            scene.intend(Intent::Deal(offer.dealing()));
        }
        if Button::secondary("Back").show(ui).clicked() || sent {
            self.offer = None;
        }
        flaw.inspect(|flaw| _ = widgets::weak(ui, flaw));
    }
}
