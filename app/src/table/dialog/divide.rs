//! Dividing damage or counters.

use egui::{Align, Layout, Ui, vec2};
use rummage_engine::rules::{Divide, Entity};

use super::order::row;
use crate::table::draft::{Draft, Work};
use crate::table::intent::Intent;
use crate::table::parts;
use crate::table::scene::{Pointed, Scene};
use crate::ui::theme::size;

pub fn show(ui: &mut Ui, scene: &mut Scene, draft: &Draft, divide: &Divide, amounts: &[u32]) {
    let left = i64::from(divide.total) - amounts.iter().copied().map(i64::from).sum::<i64>();
    for (place, (share, &amount)) in divide.shares.iter().zip(amounts).enumerate() {
        let name = draft.question.wording.items.get(place).map_or(scene.seen.name(share.to), String::as_str);
        let mut wanted = i64::from(amount);
        let row = row(ui, |ui| {
            ui.allocate_ui_with_layout(vec2(4.4 * size::ROW, size::ROW), Layout::top_down(Align::Min), |ui| {
                let range = i64::from(divide.least)..=i64::from(divide.total);
                parts::stepper(ui, &format!("the share of {name}"), &mut wanted, range);
            });
            match share.to {
                Entity::Object(_) if share.lethal > 0 && amount >= share.lethal => format!("{name} · lethal"),
                Entity::Object(_) if share.lethal > 0 => format!("{name} · {} would be lethal", share.lethal),
                _ => name.to_owned(),
            }
        });
        if let (Entity::Object(id), true) = (share.to, row.contains_pointer()) {
            scene.pointed = Some((Pointed::Object(id), row.rect));
        }
        if wanted != i64::from(amount) {
            let wanted = u32::try_from(wanted).unwrap_or(amount);
            scene.intend(Intent::Rework(Work::Divide(give(divide, amounts, place, wanted))));
        }
    }
    let (words, color) = match divide.check(amounts) {
        _ if left > 0 => (format!("{left} of {} left to assign.", divide.total), scene.palette.warning),
        Err(refusal) => (refusal.to_string(), scene.palette.warning),
        Ok(()) => (format!("All {} assigned.", divide.total), scene.palette.weak),
    };
    ui.colored_label(color, words);
}

/// Sets one share. What is not left over is taken from the others, the last first.
fn give(divide: &Divide, amounts: &[u32], to: usize, wanted: u32) -> Vec<u32> {
    let mut amounts = amounts.to_vec();
    amounts[to] = wanted;
    let mut over = amounts.iter().fold(0u32, |sum, amount| sum.saturating_add(*amount)).saturating_sub(divide.total);
    for place in (0..amounts.len()).rev().filter(|place| *place != to).chain([to]) {
        let taken = amounts[place].saturating_sub(divide.least).min(over);
        amounts[place] -= taken;
        over -= taken;
    }
    amounts
}
