//! A contact sheet of a deck, to judge the painted cards by eye.

use egui::{Rect, pos2, vec2};
use egui_kittest::Harness;
use rummage::ui::card::{self, CardLook};
use rummage::ui::theme;
use rummage_engine::catalog::Catalog;

use super::canvas::Canvas;

#[test]
#[ignore = "paints the cards that are named in the file SHEET, from the cards in RUMMAGE_HOME"]
fn contact_sheet() {
    let var = |name| std::env::var(name).unwrap();
    let catalog = Catalog::open(var("RUMMAGE_HOME").as_ref()).unwrap();
    let names = std::fs::read_to_string(var("SHEET")).unwrap();
    let cards: Vec<_> = names.lines().filter_map(|name| catalog.card(name)).collect();
    let (width, canvas) = (var("WIDTH").parse::<f32>().unwrap(), Canvas::default());
    let step = card::size(width) + vec2(4.0, 4.0);
    let across = (1400.0 / step.x) as usize;
    let builder = Harness::builder().with_size(vec2(1400.0, step.y * cards.len().div_ceil(across) as f32));
    let harness = builder.renderer(canvas.clone()).with_context_setup(theme::install).build_ui(|ui| {
        card::set_catalog(ui.ctx(), catalog.clone());
        for (place, shown) in cards.iter().enumerate() {
            let at = pos2((place % across) as f32 * step.x, (place / across) as f32 * step.y);
            let text = shown.front.text_lines();
            let look = CardLook::of_face(&shown.front, &text);
            card::paint(&ui.ctx().debug_painter(), Rect::from_min_size(at, card::size(width)), &look);
        }
    });
    canvas.paint(&harness.ctx, harness.output()).save(var("SHEET") + ".png").unwrap();
}
