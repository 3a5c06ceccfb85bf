//! Picking among cards that are not on the table, and among words.

use std::collections::HashSet;

use egui::{Align2, Ui, Vec2};
use rummage_engine::model::Zone;
use rummage_engine::rules::{Entity, Item, ObjectId, ObjectView, Pick, Purpose};

use super::cards::{self, Grid, SEARCHABLE};
use crate::table::badges::Tags;
use crate::table::board::pile_up;
use crate::table::draft::{Draft, Picking};
use crate::table::intent::Intent;
use crate::table::scene::{Pointed, Scene};
use crate::table::{parts, piece, typing};
use crate::ui::theme::{self, size};
use crate::ui::widgets::{self, Button, Chip};

/// Words no longer than this stand side by side.
const SHORT: usize = 24;

/// The candidates that are cards, and after them the cards that the player only gets to see.
fn piles<'a>(scene: &Scene<'a>, draft: &Draft, pick: &Pick) -> Vec<(&'a ObjectView, Vec<Entity>)> {
    let prompt = &draft.question.prompt;
    let offered = pick.candidates.iter().filter_map(|candidate| match candidate.item {
        Item::Entity(entity) => entity.object(),
        _ => None,
    });
    let offered: Vec<_> = offered.collect();
    let others = prompt.shown.iter().filter(|card| !offered.contains(card) && !has_piles(pick));
    let mut cards: Vec<_> = offered.iter().chain(others).filter_map(|card| scene.seen.object(*card)).collect();
    if cards.len() < SEARCHABLE || prompt.purpose == Purpose::Bottom {
        return cards.into_iter().map(|card| (card, vec![card.id.into()])).collect();
    }
    cards.sort_by_key(|card| (!offered.contains(&card.id), card.owner, card.face.name));
    pile_up(cards, Some(draft), &HashSet::new())
}

fn has_piles(pick: &Pick) -> bool {
    pick.candidates.iter().any(|candidate| matches!(candidate.item, Item::Pile(_)))
}

/// The cards of a pile that is chosen as a whole (CR 700.3), above its button.
fn pile_of_cards(ui: &mut Ui, scene: &mut Scene, cards: &[ObjectId]) {
    parts::wrapped(ui, |ui| {
        for card in cards {
            let rect = ui.allocate_space(crate::ui::card::size(theme::table::CARD_MOST)).1;
            if piece::card(ui, scene, rect, rect, &[(*card).into()]).is_none() {
                crate::ui::card::paint(ui.painter(), rect, &crate::ui::card::CardLook::back());
            }
        }
    });
}

pub fn width(scene: &Scene, draft: &Draft, pick: &Pick, room: Vec2) -> f32 {
    match piles(scene, draft, pick).len() {
        0 if pick.candidates.len() >= SEARCHABLE || has_piles(pick) => 1.6 * size::MODAL,
        0 => size::MODAL,
        count => Grid::new(count, room).width(),
    }
}

pub fn show(
    ui: &mut Ui,
    scene: &mut Scene,
    draft: &Draft,
    (pick, picking): (&Pick, &Picking),
    room: Vec2,
    search: &mut String,
) {
    let mut piles = piles(scene, draft, pick);
    let is_card = |item: &Item| matches!(item, Item::Entity(Entity::Object(id)) if scene.seen.object(*id).is_some());
    let mut words: Vec<(usize, &str)> = (pick.candidates.iter().zip(&draft.question.wording.items).enumerate())
        .filter(|(_, (candidate, _))| !is_card(&candidate.item))
        .map(|(place, (_, words))| (place, words.as_str()))
        .collect();
    let grid = Grid::new(piles.len(), room);
    let short = words.len() > 4 && words.iter().all(|(_, words)| words.len() <= SHORT);
    let searchable = super::has_search(draft);
    // The dialog keeps its size while the search narrows the list.
    let height = if words.is_empty() { grid.height(piles.len()) } else { size::MODAL * 0.7 }.min(room.y);
    if searchable {
        let field = typing::field(ui, search, "Search the choices", "Type to search. Enter picks the first.");
        piles.retain(|(card, _)| cards::card_matches(scene, search, card));
        words.retain(|(_, words)| cards::matches(search, words));
        if !search.is_empty() {
            let misfit = |name: &str| (!name.eq_ignore_ascii_case(search.trim()), !cards::matches(search, name));
            piles.sort_by_cached_key(|(card, pile)| (scene.mark(pile).can.is_none(), misfit(&card.face.name)));
            words.sort_by_cached_key(|(_, words)| misfit(words));
        }
        match (words.first(), piles.first()) {
            _ if search.is_empty() || !typing::is_entered(ui, &field) => {}
            (Some((place, _)), _) => scene.intend(Intent::ClickPlace(*place)),
            (_, Some((_, pile))) => {
                scene.intend(Intent::Click { pile: pile.clone(), all: false, at: field.rect.center() })
            }
            (None, None) => {}
        }
    }
    super::scroll(ui, if searchable { Vec2::new(room.x, height) } else { room }, |ui| {
        if searchable {
            ui.set_min_height(height);
        }
        if short {
            parts::wrapped(ui, |ui| words.iter().for_each(|(place, words)| word(ui, scene, picking, *place, words)));
        } else {
            words.iter().for_each(|(place, words)| sentence(ui, scene, (pick, picking), *place, words));
        }
        let mixed = piles.iter().any(|(card, _)| !scene.seen.is_me(card.owner));
        for ((card, pile), rect) in piles.iter().zip(grid.places(ui, piles.len())) {
            piece::card(ui, scene, rect, rect, pile);
            if scene.mark(pile).can.is_none() {
                ui.painter().rect_filled(rect, crate::ui::card::radius(rect), theme::card::TAPPED_VEIL);
            }
            if let Some(zone) = scene.seen.zone(card.id).filter(|zone| mixed && *zone != Zone::Library) {
                let place = format!("{} {}", parts::shape(card.owner), zone.name());
                let at = rect.lerp_inside(Vec2::new(0.5, 0.42));
                Tags::on(ui.painter(), rect).put(at, Align2::CENTER_CENTER, &place, scene.color(card.owner));
            }
        }
        if piles.is_empty() && words.is_empty() {
            widgets::weak(ui, "Nothing matches.");
        }
    });
}

/// It is as long picked as unpicked, so that nothing after it moves.
fn counted(picking: &Picking, place: usize, words: &str) -> String {
    match picking.times(place) {
        _ if picking.at_once => words.to_owned(),
        times if picking.repeats => format!("{times}× {words}"),
        0 => format!("☐ {words}"),
        _ => format!("☑ {words}"),
    }
}

fn word(ui: &mut Ui, scene: &mut Scene, picking: &Picking, place: usize, words: &str) {
    let (label, name) = (counted(picking, place, words), name(picking, place, words));
    let chip = Chip::new(&label).name(&name).selected(picking.times(place) > 0);
    scene.on(chip.show(ui), Intent::ClickPlace(place));
}

fn sentence(ui: &mut Ui, scene: &mut Scene, (pick, picking): (&Pick, &Picking), place: usize, words: &str) {
    let (label, name) = (counted(picking, place, words), name(picking, place, words));
    if let Item::Pile(cards) = &pick.candidates[place].item {
        pile_of_cards(ui, scene, cards);
    }
    let button = if picking.times(place) > 0 { Button::main(&label) } else { Button::secondary(&label) };
    let response = button.name(&name).width(ui.available_width()).show(ui);
    if let Item::Ability(source, _) = pick.candidates[place].item {
        scene.point(&response, || Pointed::Object(source));
    }
    scene.on(response, Intent::ClickPlace(place));
}

fn name(picking: &Picking, place: usize, words: &str) -> String {
    match picking.times(place) {
        0 => format!("{words}, can be picked"),
        times => format!("{words}, can be picked, {times} chosen"),
    }
}
