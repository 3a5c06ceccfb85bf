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

#[test]
#[ignore = "times frames"]
fn frame_times() {
    let mut sample = super::Sample::new(4);
    (0..4).for_each(|seat| sample.crowd(seat, 100, 100));
    let (ctx, mut screen) = (egui::Context::default(), rummage::table::Screen::default());
    theme::install(&ctx);
    let clock = || std::fs::read_to_string("/proc/thread-self/schedstat").unwrap().split(' ').next().unwrap().parse::<u64>().unwrap();
    let frame = |screen: &mut rummage::table::Screen| {
        std::thread::sleep(std::time::Duration::from_millis(30));
        let start = clock();
        let input = egui::RawInput { screen_rect: Some(Rect::from_min_size(pos2(0.0, 0.0), vec2(1600.0, 900.0))), ..Default::default() };
        let mut output = ctx.run_ui(input, |ui| _ = screen.ui(ui, &mut ()));
        output.textures_delta.clear();
        let shapes = output.shapes.len();
        let meshes = ctx.tessellate(output.shapes, 1.0);
        let vertices: usize = meshes.iter().map(|it| if let egui::epaint::Primitive::Mesh(it) = &it.primitive { it.vertices.len() } else { 0 }).sum();
        std::thread::sleep(std::time::Duration::from_millis(1));
        ((clock() - start) / 100_000, shapes, vertices)
    };
    screen.receive(sample.update(Some(super::sample::priority(&[]))));
    let first = frame(&mut screen);
    (0..1500).any(|_| frame(&mut screen).1 < first.1 / 4);
    println!("first {first:?} usual {:?}", [0; 3].map(|_| frame(&mut screen)));
    for count in [1, 1, 1, 400, 400, 400, 400, 400] {
        sample.view.battlefield.iter_mut().take(count).for_each(|it| it.damage += 1);
        screen.receive(sample.update(Some(super::sample::priority(&[]))));
        println!("{count}: {:?}", frame(&mut screen));
    }
}
