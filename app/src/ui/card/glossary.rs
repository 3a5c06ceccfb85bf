//! What the keywords of the card that is pointed at mean.

use egui::{Align2, Area, Context, Id, Order, Rect, vec2};
use rummage_engine::model::{Keyword, Keywords};

use super::{CardLook, paragraph};
use crate::ui::theme::{self, size};
use crate::ui::widgets;
use crate::ui::words::capitalized;

const SHOWN: usize = 5;

/// The gist of each, after CR 702.
const MEANINGS: [(&str, &str); 50] = [
    ("annihilator", "When it attacks, the defender sacrifices that many permanents."),
    ("cascade", "As you cast it, dig through your library to a cheaper nonland card, which you may cast for free."),
    ("convoke", "Each creature that you tap pays one mana of its cost: generic, or of the creature's colour."),
    ("crew", "Tap other creatures with that much power in all, and it is a creature for the turn."),
    ("cycling", "Pay and discard it to draw a card."),
    ("delve", "Each card that you exile from your graveyard pays {1} of its cost."),
    ("equip", "As a sorcery, pay to attach it to one of your creatures."),
    ("evoke", "You may cast it for this cost, and must then sacrifice it when it enters."),
    ("exalted", "A creature of yours that attacks alone gets +1/+1 for the turn."),
    ("extort", "With each spell you may pay {W/B} to drain each opponent of 1 life."),
    ("flashback", "You may cast it from your graveyard for this cost. Then it is exiled."),
    ("kicker", "You may pay this too as you cast it, for more effect."),
    ("morph", "You may cast it face down as a 2/2 for {3}, and later turn it up for this cost."),
    ("myriad", "When it attacks, you may have copies of it attack each other opponent, for this combat."),
    ("ninjutsu", "Pay to swap it, from your hand, for an unblocked attacker of yours."),
    ("persist", "If it dies with no -1/-1 counter, it comes back with one."),
    ("protection", "What is named can't damage, enchant, equip, block or target it."),
    ("prowess", "It gets +1/+1 for the turn with each noncreature spell that you cast."),
    ("rebound", "Cast from your hand, it can be cast again for free in your next upkeep."),
    ("storm", "It is copied once for each earlier spell of the turn."),
    ("toxic", "Its combat damage to a player also gives that many poison counters."),
    ("undying", "If it dies with no +1/+1 counter, it comes back with one."),
    ("unearth", "As a sorcery, pay to bring it back from your graveyard with haste, until the end step exiles it."),
    ("ward", "An opponent's spell or ability that targets it is countered unless they pay this."),
    ("changeling", "It has every creature type."),
    ("deathtouch", "Any damage from it destroys a creature."),
    ("defender", "It can't attack."),
    ("devoid", "It has no colour."),
    ("double strike", "It deals combat damage twice: first with the first strikers, then with the rest."),
    ("fear", "Only black creatures and artifact creatures can block it."),
    ("first strike", "It deals its combat damage before those without first strike do."),
    ("flash", "You can cast it whenever you could cast an instant."),
    ("flying", "Only creatures with flying or reach can block it."),
    ("haste", "It can attack and use {T} abilities at once."),
    ("hexproof", "Opponents can't target it."),
    ("horsemanship", "Only creatures with horsemanship can block it."),
    ("indestructible", "Damage and \"destroy\" don't destroy it."),
    ("infect", "Its damage puts -1/-1 counters on creatures and gives players poison, in place of the usual."),
    ("intimidate", "Only artifact creatures, and creatures that share a colour with it, can block it."),
    ("lifelink", "Its controller gains as much life as it deals damage."),
    ("menace", "It takes at least two creatures to block it."),
    ("phasing", "It leaves or returns before each of its controller's untap steps."),
    ("reach", "It can block creatures with flying."),
    ("shadow", "It blocks, and is blocked by, only creatures with shadow."),
    ("shroud", "Nobody can target it."),
    ("skulk", "Creatures with more power can't block it."),
    ("split second", "While it is on the stack, nobody can cast spells or use abilities other than for mana."),
    ("trample", "Damage beyond what would destroy its blockers can go to whom it attacks."),
    ("vigilance", "Attacking doesn't tap it."),
    ("wither", "Its damage to creatures is dealt as -1/-1 counters."),
];

/// Those in its text, outside its name and its reminders, and those that it `has` now.
fn meanings(card: &CardLook, has: Keywords) -> Vec<(&'static str, &'static str)> {
    let short = crate::ui::words::short_name(card.name);
    let lines = card.text.iter().flat_map(|line| line.text.split('(').next());
    let lines = lines.map(|line| line.replace(card.name, " ").replace(short, " "));
    let text = lines.chain(has.iter().map(|keyword| keyword.name().to_owned())).collect::<Vec<_>>().join(" ");
    let text = format!(" {} ", text.to_lowercase().replace(|letter: char| !letter.is_alphabetic(), " "));
    let mut found: Vec<_> = MEANINGS.iter().filter_map(|it| Some((text.find(&format!(" {} ", it.0))?, *it))).collect();
    found.sort_unstable();
    found.into_iter().map(|(_, meaning)| meaning).take(SHOWN).collect()
}

/// Beneath or beside the `large` card, and away from what is `pointed` at if there is room. Hints switch it off.
pub fn explain(ctx: &Context, large: Rect, pointed: Rect, card: &CardLook, has: Keywords) {
    let meanings = meanings(card, has);
    if meanings.is_empty() || !crate::ui::options::of(ctx).hints {
        return;
    }
    let (screen, width) = (ctx.content_rect(), size::TILE + 4.0 * size::GAP);
    let fits_right = screen.right() - large.right() >= width;
    let (pivot, at) =
        if !fits_right && pointed.right() < large.left() && screen.bottom() - large.bottom() > large.height() {
            (Align2::RIGHT_TOP, large.right_bottom() + vec2(0.0, size::GAP))
        } else if fits_right && (pointed.left() < large.left() || large.left() - screen.left() < width) {
            (Align2::LEFT_TOP, large.right_top() + vec2(size::GAP, 0.0))
        } else {
            (Align2::RIGHT_TOP, large.left_top() - vec2(size::GAP, 0.0))
        };
    let palette = theme::of(ctx);
    let area = Area::new(Id::unique("glossary")).order(Order::Tooltip).interactable(false).fade_in(false);
    area.pivot(pivot).fixed_pos(at).show(ctx, |ui| {
        widgets::panel_frame(ctx).inner_margin(size::GAP + 2.0).shadow(palette.float_shadow()).show(ui, |ui| {
            ui.set_width(size::TILE);
            ui.spacing_mut().item_spacing.y = 2.0;
            for (name, meaning) in meanings {
                let title = paragraph(ui, &capitalized(name), theme::bold(size::TEXT_SMALL), palette.text).rect;
                if let Some(icon) = Keyword::named(name).and_then(super::KeywordIcon::of) {
                    let corner = title.left_top() + vec2(size::TILE - title.height(), 0.0);
                    icon.paint(ui.painter(), Rect::from_min_size(corner, egui::Vec2::splat(title.height())), false);
                }
                paragraph(ui, meaning, theme::sans(size::TEXT_SMALL), palette.weak);
            }
        });
    });
}

#[cfg(test)]
mod tests {
    use rummage_engine::model::TextLine;

    use super::*;

    #[test]
    fn keywords_are_found_in_the_text_but_not_in_names_or_reminders() {
        let lines = ["Ward {2}, first strike", "Storm Crow gains menace. (Like flying.)", "Equipped forward"];
        let text = lines.map(|line| TextLine { text: line.into(), unread: false });
        let card = CardLook { name: "Storm Crow", text: &text, ..CardLook::default() };
        let found = meanings(&card, [Keyword::Haste].into_iter().collect());
        assert_eq!(Vec::from_iter(found.iter().map(|it| it.0)), ["ward", "first strike", "menace", "haste"]);
    }
}
