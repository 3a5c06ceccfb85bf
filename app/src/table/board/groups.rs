//! The groups that the player has made of their own permanents. They are only a way of laying the board out.

use std::collections::{BTreeSet, HashMap};

use egui::{Align2, Painter, Rect, Stroke, StrokeKind, Ui};
use rummage_engine::model::Zone;
use rummage_engine::rules::{Entity, ObjectId, ObjectView};

use crate::table::badges::Tags;
use crate::table::intent::Intent;
use crate::table::parts;
use crate::table::scene::Scene;
use crate::table::seen::Seen;
use crate::ui::theme::{Palette, card as colors, size};
use crate::ui::widgets::Chip;

/// Where a pile goes.
pub enum Regroup {
    Into(u32),
    /// Into the group of this other pile, or with it into a new one.
    With(Vec<Entity>),
    Out,
}

/// Groups are numbered from 1.
#[derive(Default)]
pub struct Groups(HashMap<ObjectId, u32>);

/// What is attached to a permanent goes where that goes.
pub fn can_join(seen: &Seen, object: &ObjectView) -> bool {
    let is_near = seen.near().is_some_and(|near| near.id == object.controller);
    is_near && object.attached_to.and_then(Entity::object).is_none() && seen.zone(object.id) == Some(Zone::Battlefield)
}

impl Groups {
    pub fn of(&self, seen: &Seen, object: &ObjectView) -> Option<u32> {
        self.0.get(&object.id).copied().filter(|_| can_join(seen, object))
    }

    /// The groups that have members, and the first number that is free.
    fn numbers(&self, seen: &Seen) -> (BTreeSet<u32>, u32) {
        let used: BTreeSet<u32> = self.0.keys().filter_map(|id| self.of(seen, seen.object(*id)?)).collect();
        let free = (1..u32::MAX).find(|number| !used.contains(number)).unwrap_or_default();
        (used, free)
    }

    pub fn regroup(&mut self, seen: &Seen, mut pile: Vec<Entity>, to: Regroup) {
        let group = match to {
            Regroup::Into(group) => Some(group),
            Regroup::Out => None,
            Regroup::With(others) => {
                let theirs = others.iter().find_map(|other| self.of(seen, seen.object(other.object()?)?));
                pile.extend(others);
                Some(theirs.unwrap_or_else(|| self.numbers(seen).1))
            }
        };
        for id in pile.into_iter().filter_map(Entity::object) {
            match group {
                Some(group) => self.0.insert(id, group),
                None => self.0.remove(&id),
            };
        }
    }
}

/// The row of a permanent's menu that moves it from group to group.
pub fn choose(ui: &mut Ui, scene: &mut Scene, object: &ObjectView, pile: &[Entity]) {
    if !can_join(scene.seen, object) {
        return;
    }
    let groups = &scene.controls.groups;
    let ((used, free), own) = (groups.numbers(scene.seen), groups.of(scene.seen, object));
    parts::wrapped(ui, |ui| {
        for group in used {
            let chip = Chip::new(&format!("Group {group}")).selected(own == Some(group)).show(ui);
            scene.on(
                chip,
                Intent::Group(pile.to_vec(), if own == Some(group) { Regroup::Out } else { Regroup::Into(group) }),
            );
        }
        scene.on(Chip::new("New group").clickable().show(ui), Intent::Group(pile.to_vec(), Regroup::Into(free)));
    });
}

/// The plate under the piles of a group that lie in one line.
pub fn paint(painter: &Painter, palette: &Palette, group: u32, cards: Rect) {
    let plate = cards.expand(size::GAP_SMALL + 1.0);
    painter.rect(plate, size::RADIUS, palette.hovered, Stroke::new(1.0, palette.faint), StrokeKind::Inside);
    let (tags, number) = (Tags::on(painter, Rect::ZERO), group.to_string());
    tags.put(plate.left_center(), Align2::RIGHT_CENTER, &number, colors::MANA_GENERIC);
}
