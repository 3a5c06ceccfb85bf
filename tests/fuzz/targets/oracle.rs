//! Text as a card: its name, mana cost, type line and power on a line each, then its rules text.

#![no_main]

use rummage_model::{PrintedCard, PrintedFace, english};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    let mut parts = text.splitn(5, '\n');
    let [name, mana_cost, type_line, size, text] = [(); 5].map(|()| parts.next().unwrap_or_default().to_owned());
    let size = Some(size).filter(|size| !size.is_empty());
    let face = PrintedFace { name, mana_cost, type_line, text, power: size.clone(), toughness: size, ..Default::default() };
    let card = rummage_oracle::compile(&PrintedCard { name: face.name.clone(), faces: vec![face], ..Default::default() });
    english::face(&card.front);
});
