use egui::{Rect, Shape, pos2};
use egui_kittest::Harness;
use rummage::ui::card::{self, CardLook, Number};
use rummage::ui::theme;
use rummage_engine::catalog::{Catalog, Progress};
use rummage_engine::model::{ManaCost, Stat, TextLine, TypeLine};

const SYMBOLS: &str = "{X}{12}{W}{U}{B}{R}{G}{C}{W/U}{2/R}{G/P}{G/W/P}{S}";

/// Each text that a card of this width paints, and whether it lies on the card. A missing glyph fails the test.
fn painted(look: CardLook, width: f32) -> Vec<(String, bool)> {
    let size = if look.tapped { card::size(width).yx() } else { card::size(width) };
    let rect = Rect::from_min_size(pos2(20.0, 20.0), size);
    let builder = Harness::builder().with_context_setup(theme::install);
    let harness = builder.build_ui(|ui| card::paint(ui.painter(), rect, &look));
    let texts = harness.output().shapes.iter().filter_map(|clipped| match &clipped.shape {
        Shape::Text(text) => {
            let rows: String = text.galley.rows.iter().map(|row| row.text()).collect();
            Some((rows, rect.contains_rect(text.visual_bounding_rect())))
        }
        _ => None,
    });
    texts.collect()
}

#[test]
fn a_card_of_any_size_keeps_its_name_and_numbers_within_its_edges() {
    let (types, cost) = (TypeLine::parse("Legendary Creature — Bear"), SYMBOLS.parse::<ManaCost>().unwrap());
    let text =
        vec![
            TextLine { text: format!("{SYMBOLS}, {{T}}, {{Q}}: Get {{E}}{{CHAOS}}{{PW}}{{TK}}{{P}}."), unread: true };
            9
        ];
    let (power, toughness) = (Some(Number::now(12, Some(Stat::Is(2)))), Some(Number::printed(Stat::Star(0))));
    let bear = CardLook { name: "Moss Bear", types: &types, cost: Some(&cost), text: &text, ..CardLook::default() };
    for width in [40.0, 64.0, 103.0, 104.0, 180.0, 310.0] {
        for tapped in [false, true] {
            let texts = painted(CardLook { power, toughness, tapped, assisted: true, ..bear }, width);
            assert!(texts.iter().all(|(text, within)| *within && !text.contains('{')), "{width}: {texts:?}");
            for wanted in ["Moss Bear", "12/*"] {
                assert!(texts.iter().any(|(text, _)| text == wanted), "{width}: {texts:?}");
            }
        }
    }
}

#[test]
fn long_rules_text_shrinks_until_all_of_it_shows() {
    let text = [TextLine { text: "Whistle a long and winding tune. ".repeat(22) + "Stop.", unread: false }];
    let texts = painted(CardLook { text: &text, ..CardLook::default() }, theme::size::CARD_PREVIEW);
    assert!(texts.contains(&(text[0].text.clone(), true)), "{texts:?}");
}

#[test]
fn a_large_card_shows_its_set_rarity_and_flavour_and_foil_and_full_art_change_its_frame() {
    let types = TypeLine::parse("Creature — Bear");
    let shapes = |printing: &str, token: bool| {
        let file = format!(r#"{{"object": "card", "name": "Moss Bear", "type_line": "Creature — Bear", {printing}}}"#);
        let catalog = Catalog::from_reader(file.as_bytes(), &Progress::default()).unwrap();
        let look = CardLook { name: "Moss Bear", types: &types, token, ..CardLook::default() };
        let harness = Harness::builder().with_context_setup(theme::install).build_ui(|ui| {
            card::set_catalog(ui.ctx(), catalog.clone());
            card::paint(ui.painter(), Rect::from_min_size(pos2(20.0, 20.0), card::size(300.0)), &look);
        });
        harness.output().shapes.iter().map(|clipped| clipped.shape.clone()).collect::<Vec<_>>()
    };
    let has =
        |shapes: &[Shape], words| shapes.iter().any(|it| matches!(it, Shape::Text(it) if it.galley.text() == words));
    let printing = r#""set": "mos", "rarity": "mythic", "flavor_text": "It *never* wakes.""#;
    for token in [false, true] {
        let shapes = shapes(printing, token);
        assert_eq!([has(&shapes, "MOS · M"), has(&shapes, "It never wakes.")], [!token; 2]);
    }
    let meshes = |printing| {
        let shapes = shapes(printing, false).into_iter().filter(|shape| matches!(shape, Shape::Mesh(_)));
        shapes.map(|mesh| mesh.visual_bounding_rect().area()).collect::<Vec<_>>()
    };
    let [plain, foil, full] = [r#""finishes": []"#, r#""finishes": ["foil"]"#, r#""full_art": true"#].map(meshes);
    assert!(foil.len() == plain.len() + 1 && full[0] > 1.3 * plain[0], "{plain:?} {foil:?} {full:?}");
}
