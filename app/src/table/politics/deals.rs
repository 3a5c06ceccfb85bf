//! The deals that this viewer knows of, and what a party can do about each.

use egui::Ui;
use rummage_engine::rules::PlayerId;
use rummage_engine::{Deal, DealRule, DealState, Dealing, Promise};

use super::offer::Offer;
use crate::table::intent::Intent;
use crate::table::parts;
use crate::table::scene::Scene;
use crate::ui::widgets::{self, Button};

fn names(scene: &Scene, players: &[PlayerId]) -> String {
    players.iter().map(|player| scene.seen.name(*player)).collect::<Vec<_>>().join(" and ")
}

pub fn title(scene: &Scene, deal: &Deal) -> String {
    let name = |player: &PlayerId| scene.seen.name(*player);
    let state = match &deal.state {
        DealState::Offered(undecided) => format!("waits for {}", names(scene, undecided)),
        DealState::InForce => format!("to the end of turn {}", deal.until),
        DealState::Kept => "kept".to_owned(),
        DealState::Broken(by) => format!("broken by {}", name(by)),
        DealState::Void(gone) => format!("ended when {} left", name(gone)),
        DealState::Rejected(by) => format!("turned down by {}", name(by)),
        DealState::Countered(by) => format!("countered by {}", name(by)),
        DealState::Withdrawn => "withdrawn".to_owned(),
        DealState::Lapsed => "not answered in time".to_owned(),
    };
    let kind = format!(
        "{}{}",
        if deal.terms.secret { "secret " } else { "" },
        if deal.terms.alliance { "alliance" } else { "deal" }
    );
    format!("{} of {}, {state}", parts::capitalized(&kind), names(scene, &deal.terms.parties))
}

fn sentences(scene: &Scene, deal: &Deal) -> Vec<String> {
    let terms = &deal.terms;
    let sentence = |(by, promise): &(PlayerId, Promise)| {
        let (name, others) = (scene.seen.name(*by), names(scene, &terms.others(*by).collect::<Vec<_>>()));
        match promise {
            Promise::NoAttack => format!("{name} won't attack {others}."),
            Promise::Attack(victim) => format!("{name} will attack {}.", scene.seen.name(*victim)),
            Promise::NoTarget => format!("{name} won't target or counter {others}."),
            Promise::VoteTogether => format!("{name} will vote with {others}."),
            Promise::Favour(text) => format!("{name} owes a favour: \"{text}\""),
            Promise::Words(text) => format!("{name} promises: \"{text}\""),
        }
    };
    let allied = terms.alliance.then(|| "Allies neither attack nor target one another.".to_owned());
    let length = match terms.turns {
        0 => "It would last for the rest of the turn.".to_owned(),
        turns => format!("It would last for the rest of the turn and {turns} more."),
    };
    let length = (deal.state != DealState::InForce).then_some(length);
    allied.into_iter().chain(terms.promises.iter().map(sentence)).chain(length).collect()
}

/// Gives a counter-offer to write, if the player asks for one.
pub fn show(ui: &mut Ui, scene: &mut Scene, me: Option<PlayerId>) -> Option<Offer> {
    let politics_view = &scene.status.politics_view;

    widgets::weak(
        ui,
        match politics_view.rule {
            DealRule::Off => "Deals are off at this table.",
            DealRule::OnTrust => "Deals are on trust here. The table tells when one is broken.",
            DealRule::Warned => "Deals are on trust here, and the table warns you before you break one.",
            DealRule::Binding => "Deals are binding here, wherever the rules leave a choice.",
        },
    );
    let mut counter = None;
    for deal in politics_view.deals.iter().rev().filter(|deal| deal.is_live()) {
        widgets::panel(ui, |ui| {
            ui.set_width(ui.available_width());
            widgets::strong(ui, &title(scene, deal));
            ui.label(sentences(scene, deal).join("\n"));
            if let Some(me) = me.filter(|me| deal.terms.parties.contains(me)) {
                parts::wrapped(ui, |ui| counter = answers(ui, scene, deal, me).or(counter.take()));
            }
        });
    }
    counter
}

pub fn past(ui: &mut Ui, scene: &Scene) {
    for (place, deal) in scene.status.politics_view.deals.iter().rev().filter(|deal| !deal.is_live()).enumerate() {
        if place == 0 {
            ui.separator();
        }
        widgets::weak(ui, &title(scene, deal));
    }
}

fn answers(ui: &mut Ui, scene: &mut Scene, deal: &Deal, me: PlayerId) -> Option<Offer> {
    if deal.awaits(me) {
        scene.on(Button::main("Accept").show(ui), Intent::Deal(Dealing::Accept(deal.id)));
        let counter = Button::secondary("Counter…").show(ui).clicked();
        scene.on(Button::secondary("Reject").show(ui), Intent::Deal(Dealing::Reject(deal.id)));
        return counter.then(|| Offer::against(deal, me));
    }
    if !deal.binds(me) {
        scene.on(Button::secondary("Withdraw").show(ui), Intent::Deal(Dealing::Withdraw(deal.id)));
        return None;
    }
    if scene.status.politics_view.rule != DealRule::Binding {
        scene.on(Button::secondary("Break it off").small().show(ui), Intent::Deal(Dealing::Withdraw(deal.id)));
    }
    for other in deal.terms.others(me).filter(|other| deal.terms.can_complain(me, *other)) {
        let label = format!("{} broke their word", scene.seen.name(other));
        scene.on(Button::secondary(&label).small().show(ui), Intent::Deal(Dealing::Complain(deal.id, other)));
    }
    None
}
