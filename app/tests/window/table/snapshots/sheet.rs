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

#[test]
#[ignore = "paints a busy table with the cards that are named in the file SHEET"]
fn busy_table() {
    use rummage_engine::model::Keyword;
    use rummage_engine::rules::*;
    let var = |name| std::env::var(name).unwrap();
    let catalog = Catalog::open(var("RUMMAGE_HOME").as_ref()).unwrap();
    let names = std::fs::read_to_string(var("SHEET")).unwrap();
    let cards: Vec<_> = names.lines().filter_map(|name| catalog.card(name)).map(|card| card.front.clone()).collect();
    let mut sample = super::Sample::new(4);
    let mut permanents = cards.iter().filter(|face| face.types.is_permanent());
    let mut keywords = Keyword::ALL.into_iter().cycle();
    for (seat, count) in [(0, 12), (1, 26), (2, 5)] {
        for (place, face) in permanents.by_ref().take(count).enumerate() {
            let some: Vec<_> = keywords.by_ref().take(if face.power.is_some() { 1 + place % 5 } else { 0 }).collect();
            sample.put(seat, face, |it| (it.keywords, it.tapped) = (some.iter().copied().collect(), place % 7 == 6));
        }
    }
    cards.iter().skip(60).take(var("HAND").parse().unwrap()).for_each(|face| _ = sample.hold(face));
    sample.view.players[3].lost = Some(Loss::Concession);
    let canvas = Canvas::default();
    let builder = Harness::builder().with_size(vec2(1280.0, 720.0)).with_step_dt(0.05).with_max_steps(40);
    let draw = |ui: &mut egui::Ui, state: &mut (rummage::table::Screen, _)| _ = state.0.ui(ui, &mut ());
    let harness = builder.renderer(canvas.clone()).with_context_setup(theme::install).build_ui_state(draw, Default::default());
    let mut seat = crate::table::seat::Seat { harness };
    seat.show(&sample, None);
    let [one, two] = [1, 3].map(|place| format!("{},|your battlefield", sample.view.battlefield[place].face.name));
    seat.drag(seat.place(&one), seat.place(&two));
    sample.view.battlefield[0].damage = 3;
    sample.view.battlefield[2].face_down = true;
    sample.view.players[1].life = 30;
    let mut line = LogLine::new(LogKind::Plain, Vec::new());
    line.about.shuffled = Some(PlayerId(2));
    let next = rummage_engine::Snapshot { view: sample.view.clone(), log_start: 1, log: vec![line], ..Default::default() };
    seat.harness.state_mut().0.receive(rummage_engine::Update::Snapshot(Box::new(next)));
    seat.harness.run_steps(4);
    canvas.paint(&seat.harness.ctx, seat.harness.output()).save(var("SHEET") + ".table.png").unwrap();
}
