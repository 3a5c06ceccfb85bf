//! The icons of keywords.

use egui::emath::TSTransform;
use egui::{Color32, Painter, Rect, Stroke, StrokeKind, Vec2, pos2};
use rummage_engine::model::Keyword;

use super::canvas::Canvas;
use super::drawings::keywords::*;
use super::drawings::{Drawing, Paint};
use super::sketch::{Sketch, Stand};
use crate::ui::theme::card as colors;

/// An icon is drawn so many times as large and shrunk, since soft edges would thicken a small one.
const SHARPNESS: f32 = 1.6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct KeywordIcon(Drawing);

impl KeywordIcon {
    /// A keyword that does nothing on the battlefield has none.
    pub fn of(keyword: Keyword) -> Option<KeywordIcon> {
        Some(KeywordIcon(match keyword {
            Keyword::Flying => FLYING,
            Keyword::Reach => REACH,
            Keyword::FirstStrike => ONE_SWORD,
            Keyword::DoubleStrike => TWO_SWORDS,
            Keyword::Deathtouch => DEATHTOUCH,
            Keyword::Lifelink => LIFELINK,
            Keyword::Trample => TRAMPLE,
            Keyword::Vigilance => VIGILANCE,
            Keyword::Haste => HASTE,
            Keyword::Defender => DEFENDER,
            Keyword::Menace => MENACE,
            Keyword::Hexproof => HEXPROOF,
            Keyword::Shroud => SHROUD,
            Keyword::Indestructible => INDESTRUCTIBLE,
            Keyword::Fear => FEAR,
            Keyword::Intimidate => INTIMIDATE,
            Keyword::Shadow => SHADOW,
            Keyword::Horsemanship => HORSEMANSHIP,
            Keyword::Skulk => SKULK,
            Keyword::Infect => INFECT,
            Keyword::Wither => WITHER,
            Keyword::Changeling => CHANGELING,
            Keyword::Banding => BANDING,
            Keyword::Phasing => PHASING,
            Keyword::Daybound => DAYBOUND,
            Keyword::Nightbound => NIGHTBOUND,
            Keyword::Ascend => ASCEND,
            Keyword::Storied => STORIED,
            Keyword::StartYourEngines => SPEED,
            _ => return None,
        }))
    }

    /// On a dark plate. One that the permanent has gained is dark on a green one.
    pub fn paint(self, painter: &Painter, rect: Rect, gained: bool) {
        let (plate, sign) = if gained { (colors::RAISED, colors::BORDER) } else { (colors::BORDER, colors::TITLE) };
        let edge = Stroke::new(1.0, if gained { colors::BORDER } else { Color32::from_white_alpha(40) });
        painter.rect(rect, rect.width() * 0.25, plate, edge, StrokeKind::Inside);
        let mut canvas = Canvas::new(rect.size() * SHARPNESS, 0);
        let stand = Stand { foot: pos2(0.5, 0.5), scale: Vec2::splat(0.0086) };
        Sketch::of(self.0).paint_flat(&mut canvas, stand, |paint| if paint == Paint::Ink { plate } else { sign });
        let mut mesh = canvas.finish();
        mesh.transform(TSTransform::new(rect.min.to_vec2(), 1.0 / SHARPNESS));
        painter.add(mesh);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_keyword_that_works_on_the_battlefield_has_an_icon_of_its_own() {
        use Keyword::*;
        let of_spells = [Flash, Convoke, Improvise, Delve, SplitSecond, Fuse, Aftermath, Assist, ReadAhead, Compleated];
        let others = Keyword::ALL.into_iter().filter(|keyword| !of_spells.contains(keyword));
        let icons: Vec<_> =
            others.map(|keyword| KeywordIcon::of(keyword).unwrap_or_else(|| panic!("{keyword:?}"))).collect();
        assert!(icons.iter().enumerate().all(|(place, icon)| !icons[..place].contains(icon)));
    }
}
