//! A seat's floating mana, the effects that apply to its player, and their hidden cards that are known.

use egui::Ui;
use rummage_engine::model::Zone;
use rummage_engine::rules::{EffectView, ObjectView, PlayerView};

use super::fact::Fact;
use crate::table::explanation;
use crate::table::intent::Intent;
use crate::table::piece::KNOWN_SIGN;
use crate::table::scene::{Pointed, Scene};
use crate::ui::theme::table as sizes;
use crate::ui::words::{capitalized, short_name};

/// A zone's browser has the rest.
const KNOWN_NAMED: usize = 3;

pub fn mana(ui: &mut Ui, scene: &Scene, player: &PlayerView, near: bool) {
    let pool = player.mana.iter().filter(|(_, count)| *count > 0).map(|(mana, count)| match count {
        ..=3 => mana.to_string().repeat(*count as usize),
        _ => format!("{count}×{mana}"),
    });
    let pool = pool.collect::<Vec<_>>().join(" ");
    if !pool.is_empty() {
        let name = format!("Mana pool: {pool}");
        Fact { font: sizes::MANA[usize::from(near)], ..Fact::new(&pool, &name, Some(scene.palette.text)) }.show(ui);
    }
}

/// Those with a label, or else those without.
pub fn effects(ui: &mut Ui, scene: &mut Scene, player: &PlayerView, labelled: bool) {
    let theirs =
        scene.view.effects.iter().filter(|it| it.players.contains(player.id) && it.label.is_some() == labelled);
    let theirs: Vec<&EffectView> = theirs.collect();
    // What one card does shares a pill.
    for effects in theirs.chunk_by(|a, b| a.source == b.source) {
        let mut labels: Vec<&str> = effects.iter().filter_map(|effect| effect.label.as_deref()).collect();
        labels.dedup();
        let (source, sign) = (&effects[0].source, if effects[0].is_delayed { '◷' } else { '✦' });
        let labels = if labelled { format!("{} · ", capitalized(&labels.join(", "))) } else { String::new() };
        let each: Vec<String> =
            effects.iter().map(|it| format!("{}: {}", explanation::source(scene, it), it.text)).collect();
        let name = format!("In force for {}. {}", player.name, each.join("\n"));
        let color = if labelled { scene.palette.warning } else { scene.palette.text };
        let response = Fact::new(&format!("{sign} {labels}{}", short_name(source)), &name, Some(color)).show(ui);
        if let Some(card) =
            response.hovered().then(|| scene.view.objects().find(|it| it.face.name == source.as_str())).flatten()
        {
            scene.point(&response, || Pointed::Face(card.face.clone()));
        }
    }
}

/// Curses, and other Auras on the player.
pub fn auras(ui: &mut Ui, scene: &mut Scene, player: &PlayerView) {
    for aura in scene.view.battlefield.iter().filter(|it| it.attached_to == Some(player.id.into())) {
        let name = format!("{} enchants {}", aura.face.name, player.name);
        let response = Fact::new(&format!("✦ {}", aura.face.name), &name, Some(scene.color(aura.controller))).show(ui);
        scene.point(&response, || Pointed::Object(aura.id));
    }
}

pub fn known_cards(ui: &mut Ui, scene: &mut Scene, player: &PlayerView) {
    let is_shown = scene.seen.acting().unwrap_or_default() == player.id || scene.seen.is_me(player.id);
    let hand: Vec<_> = player.hand.iter().filter(|_| !is_shown).map(|card| ("In hand".to_owned(), card)).collect();
    known(ui, scene, player, Zone::Hand, &hand);
    let place = |depth: usize| match depth {
        0 => "Top".to_owned(),
        _ if depth + 1 == player.library_size => "Bottom".to_owned(),
        _ => format!("{} down", depth + 1),
    };
    let library: Vec<_> = player.library.iter().map(|(depth, card)| (place(*depth), card)).collect();
    known(ui, scene, player, Zone::Library, &library);
}

/// Each card comes with where it is.
fn known(ui: &mut Ui, scene: &mut Scene, player: &PlayerView, zone: Zone, cards: &[(String, &ObjectView)]) {
    let (color, zone_name) = (Some(scene.palette.good), scene.seen.zone_name(player.id, zone));
    let named = if cards.len() > KNOWN_NAMED { 1 } else { cards.len() };
    for (place, card) in &cards[..named] {
        let words = format!("{KNOWN_SIGN} {place}: {}", short_name(&card.face.name));
        let name = format!("Known in {zone_name}, {}: {}", place.to_lowercase(), card.face.name);
        let response = Fact::new(&words, &name, color).show(ui);
        scene.point(&response, || Pointed::Object(card.id));
    }
    if let more @ 1.. = cards.len() - named {
        let (words, name) =
            (format!("{KNOWN_SIGN} +{more} in {}", zone.name()), format!("{more} more known in {zone_name}"));
        let response = Fact { clickable: true, ..Fact::new(&words, &name, color) }.show(ui);
        scene.on(response, Intent::Browse(Some((player.id, zone))));
    }
}
