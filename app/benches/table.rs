//! A frame of the table with 400 permanents: layout and tessellation, without the graphics card's part.

#[allow(dead_code)]
#[path = "../tests/window/table/sample.rs"]
mod sample;

use egui::{Context, Pos2, RawInput, Rect, vec2};
use rummage::table::Screen;
use rummage::theme;

fn main() {
    divan::main();
}

/// Four seats with 100 permanents each, of this many kinds. With 100 kinds nothing piles up.
#[divan::bench(args = [25, 100], sample_count = 500)]
fn frame(bencher: divan::Bencher, kinds: usize) {
    let mut sample = sample::Sample::new(4);
    (0..4).for_each(|seat| sample.crowd(seat, 100, kinds));
    (0..7).for_each(|place| _ = sample.hold(&sample::creature(&format!("Bear {place}"))));
    let (ctx, mut screen) = (Context::default(), Screen::default());
    theme::install(&ctx);
    screen.receive(sample.update(Some(sample::priority(&[]))));
    let mut frame = || {
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(1600.0, 900.0)));
        let mut output = ctx.run_ui(RawInput { screen_rect, ..RawInput::default() }, |ui| _ = screen.ui(ui, &mut ()));
        output.textures_delta.clear();
        ctx.tessellate(output.shapes, output.pixels_per_point).len()
    };
    // The first frames fill the caches of glyphs and pictures.
    (0..10).for_each(|_| _ = frame());
    bencher.bench_local(frame);
}
