//! Where a number or an ability comes from, beside what is pointed at.

use egui::accesskit::Live;
use egui::{Align2, Area, Context, Id, Order, Pos2, Rect, Ui, vec2};
use rummage_engine::model::CounterKind;
use rummage_engine::rules::{EffectView, ObjectView, PlayerId};

use super::log::{Log, words};
use super::scene::Scene;
use super::{parts, piece};
use crate::ui::card::{self, paragraph};
use crate::ui::theme::{self, size, table as sizes};
use crate::ui::widgets;
use crate::ui::words::counted;

/// The most effects, and the most changes of life, that are listed.
const LISTED: usize = 8;

/// "Ada's Glorious Anthem ×2, until end of turn"
pub fn source(scene: &Scene, effect: &EffectView) -> String {
    let is_mine = scene.seen.is_me(effect.controller);
    let whose = if is_mine { "Your".to_owned() } else { format!("{}'s", scene.seen.name(effect.controller)) };
    let times = if effect.times > 1 { format!(" ×{}", effect.times) } else { String::new() };
    let until = if effect.until.is_empty() { String::new() } else { format!(", {}", effect.until) };
    format!("{whose} {}{times}{until}", effect.source)
}

/// Each source, with what it gives.
fn sources(scene: &Scene, object: &ObjectView) -> Vec<(String, String)> {
    let mut sources = Vec::new();
    for (kind, count) in piece::counters(object) {
        let gives = match (kind, kind.ability()) {
            (CounterKind::Boost(power, toughness), _) => {
                let sum = |each: i8| i64::from(each) * i64::from(count);
                format!("Gets {:+}/{:+}.", sum(power), sum(toughness))
            }
            (_, Some(_)) => format!("Has {kind}."),
            (_, None) => continue,
        };
        sources.push((counted(count as usize, &format!("{kind} counter")), gives));
    }
    let effects = scene.view.effects.iter().filter(|effect| effect.applies_to(object.id.into()));
    sources.extend(effects.map(|effect| (source(scene, effect), effect.text.clone())));
    sources.dedup();
    if let Some(((power, toughness), now)) = object.face.power.zip(object.face.toughness).zip(object.size)
        && (power.base(), toughness.base()) != now
    {
        let own = if sources.is_empty() { " by its own text" } else { "" };
        sources.insert(0, (format!("Printed {power}/{toughness}"), format!("Now {}/{}{own}.", now.0, now.1)));
    }
    if object.owner != object.controller {
        let name = |player| if scene.seen.is_me(player) { "you" } else { scene.seen.name(player) };
        sources
            .push((format!("Owned by {}", name(object.owner)), format!("Controlled by {}.", name(object.controller))));
    }
    sources
}

/// At the foot of the `large` card, on the side away from what is `pointed` at if there is room.
pub fn of_object(ctx: &Context, scene: &Scene, object: &ObjectView, large: Rect, pointed: Rect) {
    let sources = sources(scene, object);
    if sources.is_empty() {
        return;
    }
    let (screen, width) = (ctx.content_rect(), sizes::EXPLANATION + 4.0 * size::GAP);
    let goes_right = screen.right() - large.right() >= width && (pointed.left() < large.left() || large.left() < width);
    let (pivot, at) = match goes_right {
        true => (Align2::LEFT_BOTTOM, large.right_bottom() + vec2(size::GAP, 0.0)),
        false => (Align2::RIGHT_BOTTOM, large.left_bottom() - vec2(size::GAP, 0.0)),
    };
    note(ctx, pivot, at, |ui| {
        for (source, gives) in sources.iter().take(LISTED) {
            paragraph(ui, source, theme::bold(size::TEXT_SMALL), scene.palette.warning);
            paragraph(ui, gives, theme::sans(size::TEXT_SMALL), scene.palette.text);
        }
        if sources.len() > LISTED {
            widgets::weak(ui, &format!("and {} more", sources.len() - LISTED));
        }
        let spoken: Vec<String> = sources.iter().map(|(source, gives)| format!("{source}: {gives}")).collect();
        let response = parts::label(ui, ui.min_rect(), "explanation", &card::spoken(&spoken.join(" ")));
        ctx.accesskit_node_builder(response.id, |node| node.set_live(Live::Polite));
    });
}

/// The latest changes of a life total that is drawn at `at`.
pub fn of_life(ctx: &Context, scene: &mut Scene, log: &Log, player: PlayerId, at: Rect) {
    let changes = log.lines().iter().enumerate().rev().filter(|(_, line)| line.life_changed() == Some(player));
    let lines: Vec<_> = changes.take(LISTED).map(|(place, _)| log.with_cause(place, player)).collect();
    let (pivot, at) = match at.center().y < ctx.content_rect().center().y {
        true => (Align2::RIGHT_TOP, at.right_bottom()),
        false => (Align2::LEFT_BOTTOM, at.left_top()),
    };
    if !lines.is_empty() {
        note(ctx, pivot, at, |ui| lines.iter().rev().for_each(|line| words::paragraph(ui, scene, line)));
    }
}

fn note(ctx: &Context, pivot: Align2, at: Pos2, content: impl FnOnce(&mut Ui)) {
    let area = Area::new(Id::unique("explanation")).order(Order::Tooltip).interactable(false).fade_in(false);
    area.pivot(pivot).fixed_pos(at).show(ctx, |ui| {
        let frame = widgets::panel_frame(ctx).inner_margin(size::GAP + 2.0).shadow(theme::of(ctx).float_shadow());
        frame.show(ui, |ui| {
            ui.set_width(sizes::EXPLANATION);
            ui.spacing_mut().item_spacing.y = 2.0;
            content(ui);
        });
    });
}
