//! Pictures of the main screens. With `UPDATE_SNAPSHOTS=1` those in `tests/snapshots` are written anew.

mod canvas;

use std::path::Path;

use egui::{Theme, Vec2, vec2};
use egui_kittest::Harness;
use image::{Rgb, RgbImage};
use rummage::App;
use rummage::table::Screen;
use rummage::ui::theme;
use rummage_engine::rules::{Entity, PlayerId};

use self::canvas::Canvas;
use super::sample::{self, Sample};
use crate::window::Window;

/// Each with the zoom that the window gives it.
const WINDOWS: [(Vec2, f32); 2] = [(vec2(1280.0, 720.0), 1.0), (vec2(2560.0, 1440.0), 1.6)];
/// A pixel differs if a channel is off by more than this, and a picture if more pixels than this do.
const SHADE: u8 = 12;
const PIXELS: usize = 20;

/// Pictures are kept at half their size, and with six bits a channel, to keep the files small.
fn halved(picture: &RgbImage) -> RgbImage {
    let (bytes, row) = (picture.as_raw().as_slice(), 3 * picture.width() as usize);
    RgbImage::from_fn(picture.width() / 2, picture.height() / 2, |x, y| {
        let first = 2 * y as usize * row + 6 * x as usize;
        let mean = |at: usize| {
            ((bytes[at] as u16 + bytes[at + 3] as u16 + bytes[at + row] as u16 + bytes[at + row + 3] as u16) / 4) as u8
                & !3
        };
        Rgb([mean(first), mean(first + 1), mean(first + 2)])
    })
}

/// Gives the complaint, if there is one.
fn compare<State>(canvas: &Canvas, harness: &Harness<State>, name: &str, look: &str, size: Vec2) -> Option<String> {
    let picture = canvas.paint(&harness.ctx, harness.output());
    assert_eq!(picture.dimensions(), (size.x as u32, size.y as u32));
    let (picture, name) = (halved(&picture), format!("{name}-{look}-{}.png", size.x));
    let kept = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/snapshots").join(&name);
    if std::env::var_os("UPDATE_SNAPSHOTS").is_some() {
        let file = std::io::BufWriter::new(std::fs::File::create(kept).unwrap());
        use image::codecs::png::{CompressionType, FilterType, PngEncoder};
        picture
            .write_with_encoder(PngEncoder::new_with_quality(file, CompressionType::Default, FilterType::Up))
            .unwrap();
        return None;
    }
    let kept = image::open(kept).unwrap().into_rgb8();
    assert_eq!(kept.dimensions(), picture.dimensions());
    let differs =
        |(one, other): &(&Rgb<u8>, &Rgb<u8>)| one != other && (0..3).any(|it| one[it].abs_diff(other[it]) > SHADE);
    let count = kept.pixels().zip(picture.pixels()).filter(differs).count();
    (count > PIXELS).then(|| {
        let new = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
        picture.save(&new).unwrap();
        format!("{count} pixels differ in {}", new.display())
    })
}

#[test]
fn the_table_looks_as_it_did() {
    let mut sample = Sample::new(4);
    for seat in 0..4 {
        sample.crowd(seat, 14, 8);
        sample.commander(
            seat,
            &sample::face("Odo, Moss Warden", "{2}{G}", "Legendary Creature — Elf", Some((3, 3)), "Trample"),
            2,
        );
    }
    let attacker = sample.put(1, &sample::creature("Moss Bear"), |bear| {
        (bear.tapped, bear.attacking) = (true, Some(Entity::Player(sample::ME)))
    });
    let blocker = sample.put(0, &sample::creature("Fern Bear"), |_| {});
    sample.hold(&sample::forest());
    sample.hold(&sample::face("Old Tale", "{1}{W}", "Enchantment — Saga", None, "I, II — Scry 1.\nIII — Draw a card."));
    sample.hold(&sample::face("Brin", "{3}{U}", "Planeswalker — Brin", None, "+1: Scry 2.\n−3: Draw two cards."));
    (sample.view.active, sample.view.step) = (PlayerId(1), rummage_engine::model::Step::DeclareBlockers);
    let mut complaints = Vec::new();
    for (look, colors) in [("dark", Theme::Dark), ("light", Theme::Light)] {
        for (size, zoom) in WINDOWS {
            let canvas = Canvas::default();
            let builder = Harness::builder().with_size(size / zoom).with_pixels_per_point(zoom).with_theme(colors);
            let builder = builder.renderer(canvas.clone()).with_max_steps(20).with_context_setup(theme::install);
            let draw = |ui: &mut egui::Ui, screen: &mut Screen| _ = screen.ui(ui, &mut ());
            let mut harness = builder.build_ui_state(draw, Screen::default());
            harness.state_mut().receive(sample.update(Some(sample::block(&[blocker], &[attacker], 1))));
            harness.run();
            complaints.extend(compare(&canvas, &harness, "table", look, size));
        }
    }
    assert!(complaints.is_empty(), "{complaints:#?}");
}

fn table(sample: &Sample) -> (Canvas, Harness<'static, Screen>) {
    let canvas = Canvas::default();
    let builder = Harness::builder().with_size(vec2(800.0, 560.0)).with_pixels_per_point(2.0);
    let builder = builder.renderer(canvas.clone()).with_context_setup(theme::install);
    let draw = |ui: &mut egui::Ui, screen: &mut Screen| _ = screen.ui(ui, &mut ());
    let mut harness = builder.build_ui_state(draw, Screen::default());
    harness.state_mut().receive(sample.update(None));
    harness.step();
    (canvas, harness)
}

/// Until textures have taken the place of nearly all the cards' shapes, and no more are on their way.
fn wait_for_textures(harness: &mut Harness<Screen>, without: usize) {
    let is_done = (0..3000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(40));
        harness.step();
        harness.output().shapes.len() < without
    });
    assert!(is_done);
}

#[test]
fn a_crowd_looks_the_same_from_textures_and_a_frame_repaints_few_of_its_cards() {
    let mut sample = Sample::new(2);
    (0..2).for_each(|seat| sample.crowd(seat, 40, 30));
    let (canvas, mut harness) = table(&sample);
    let all_painted = harness.output().shapes.len();
    // Fewer cards than a batch stay painted.
    let textured = all_painted / 3;
    wait_for_textures(&mut harness, textured);

    sample.view.battlefield.iter_mut().for_each(|permanent| permanent.damage = 1);
    harness.state_mut().receive(sample.update(None));
    harness.step();
    assert!((textured..all_painted * 2 / 3).contains(&harness.output().shapes.len()));
    wait_for_textures(&mut harness, textured);
    let (other_canvas, other) = table(&sample);
    let (painted, textured) =
        (other_canvas.paint(&other.ctx, other.output()), canvas.paint(&harness.ctx, harness.output()));
    let differing = painted.iter().zip(textured.iter()).filter(|(one, other)| one.abs_diff(**other) > 4 * SHADE);
    assert_eq!(differing.count() / PIXELS, 0);
}

/// The picture alone, small enough that only its main shapes and colours count.
fn thumbnail(name: &str, types: &str) -> RgbImage {
    let (face, canvas) = (sample::face(name, "{G}", types, Some((1, 1)), ""), Canvas::default());
    let builder = Harness::builder().with_size(vec2(48.0, 56.0)).renderer(canvas.clone());
    let harness = builder.with_context_setup(theme::install).build_ui(|ui| {
        let look = rummage::ui::card::CardLook::of_face(&face, &[]);
        rummage::ui::card::paint_picture(&ui.ctx().debug_painter(), ui.ctx().content_rect(), &look);
    });
    halved(&halved(&canvas.paint(&harness.ctx, harness.output())))
}

#[test]
fn green_druids_and_their_tokens_look_unlike_each_other_from_afar() {
    let cards = [
        ("Odo, Guru of Moss", "Legendary Creature — Fungus Shaman"),
        ("Brin, Young Binder", "Legendary Creature — Human Druid"),
        ("Moss Elves", "Creature — Elf Druid"),
        ("Fern Mystic", "Creature — Elf Druid"),
        ("Saproling", "Creature — Saproling"),
    ];
    let pictures = cards.map(|(name, types)| thumbnail(name, types));
    for (place, one) in pictures.iter().enumerate() {
        for other in &pictures[..place] {
            let differing = one.iter().zip(other.iter()).filter(|(one, other)| one.abs_diff(**other) > 2 * SHADE);
            assert!(differing.count() > one.len() / 2, "{:?}", cards[place]);
        }
    }
}

#[test]
fn the_menu_the_decks_and_the_settings_look_as_they_did() {
    let mut complaints = Vec::new();
    for look in ["dark", "light"] {
        for (size, zoom) in WINDOWS {
            let (canvas, mut window) = (Canvas::default(), Window::fresh());
            let launch = rummage::Launch { home: window.folder.path().join("pictured"), ..window.launch.clone() };
            std::fs::create_dir(&launch.home).unwrap();
            std::fs::write(
                launch.home.join("settings.json"),
                format!(r#"{{ "rummage_settings": 1, "theme": "{look}" }}"#),
            )
            .unwrap();
            let builder =
                Harness::builder().with_size(size / zoom).with_pixels_per_point(zoom).renderer(canvas.clone());
            window.harness = builder.build_eframe(|creation| App::new(&creation.egui_ctx, launch));
            for (name, button) in [("menu", None), ("decks", Some("Decks")), ("settings", Some("Settings"))] {
                button.into_iter().for_each(|button| window.pick(&format!("={button}")));
                window.settle();
                window.harness.run_steps(4);
                complaints.extend(compare(&canvas, &window.harness, name, look, size));
                window.press_key(egui::Key::Escape);
                window.settle();
            }
        }
    }
    assert!(complaints.is_empty(), "{complaints:#?}");
}
