//! A frame of the table with 400 permanents: layout and tessellation, without the graphics card's part.

#[allow(dead_code)]
#[path = "../tests/window/table/sample.rs"]
mod sample;

use std::cell::RefCell;

use divan::Bencher;
use egui::{Context, Pos2, RawInput, Rect, vec2};
use rummage::table::Screen;
use rummage::ui::theme;

use self::sample::Sample;

/// As in the program.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// How many kinds of permanent each seat has. With 100 nothing piles up.
const KINDS: [usize; 2] = [25, 100];

fn main() {
    divan::main();
}

/// Four seats with 100 permanents each.
struct Table {
    sample: Sample,
    ctx: Context,
    screen: Screen,
}

impl Table {
    fn new(kinds: usize) -> Table {
        let mut sample = Sample::new(4);
        (0..4).for_each(|seat| sample.crowd(seat, 100, kinds));
        (0..7).for_each(|place| _ = sample.hold(&sample::creature(&format!("Bear {place}"))));
        let mut table = Table { sample, ctx: Context::default(), screen: Screen::default() };
        theme::install(&table.ctx);
        table.update();
        // The first frames fill the caches of glyphs, pictures and stamps.
        (0..20).for_each(|_| table.rest());
        table
    }

    /// Two frames at a screen's pace.
    fn rest(&mut self) {
        for _ in 0..2 {
            self.frame();
            std::thread::sleep(std::time::Duration::from_millis(16));
        }
    }

    fn update(&mut self) {
        self.screen.receive(self.sample.update(Some(sample::priority(&[]))));
    }

    fn frame(&mut self) -> usize {
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(1600.0, 900.0)));
        let input = RawInput { screen_rect, ..RawInput::default() };
        let mut output = self.ctx.run_ui(input, |ui| _ = self.screen.ui(ui, &mut ()));
        output.textures_delta.clear();
        self.ctx.tessellate(output.shapes, output.pixels_per_point).len()
    }
}

#[divan::bench(args = KINDS, sample_count = 500)]
fn frame(bencher: Bencher, kinds: usize) {
    let mut table = Table::new(kinds);
    bencher.bench_local(|| table.frame());
}

/// Each frame is the first of a new view, in which one more permanent has been dealt damage.
#[divan::bench(args = KINDS, sample_count = 100, sample_size = 1)]
fn frame_after_a_play(bencher: Bencher, kinds: usize) {
    let (table, mut places) = (RefCell::new(Table::new(kinds)), (0..400).step_by(4).cycle());
    let play = || {
        let mut table = table.borrow_mut();
        table.rest();
        table.sample.view.battlefield[places.next().unwrap_or(0)].damage += 1;
        table.update();
    };
    bencher.with_inputs(play).bench_local_values(|()| table.borrow_mut().frame());
}

/// The worst case: every card looks new, as when the window changes size.
#[divan::bench(args = KINDS, sample_count = 20, sample_size = 1)]
fn frame_without_stamps(bencher: Bencher, kinds: usize) {
    let table = RefCell::new(Table::new(kinds));
    let play = || {
        let mut table = table.borrow_mut();
        table.sample.view.battlefield.iter_mut().for_each(|permanent| permanent.damage += 1);
        table.update();
    };
    bencher.with_inputs(play).bench_local_values(|()| table.borrow_mut().frame());
}
