//! Every colour, size, duration and font of the window.

pub mod art;

use std::sync::{Arc, LazyLock};

use egui::{Color32, Context, FontData, FontDefinitions, FontFamily, FontId, Margin, Shadow, Stroke, TextStyle, Theme};

use crate::ui::options::{Options, Vision};

const fn hex(rgb: u32) -> Color32 {
    Color32::from_rgb((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
}

/// `from`, moved a share of the way to `to`.
pub fn mix(from: Color32, to: Color32, share: f32) -> Color32 {
    from.lerp_to_gamma(to, share.clamp(0.0, 1.0))
}

/// The colours that differ between the dark theme and the light one.
#[derive(Clone)]
pub struct Palette {
    /// The table itself.
    pub background: Color32,
    pub panel: Color32,
    /// What lies on a panel: rows, chips, secondary buttons.
    pub raised: Color32,
    pub hovered: Color32,
    /// Text fields and troughs.
    pub sunken: Color32,
    pub line: Color32,
    pub text: Color32,
    pub weak: Color32,
    pub faint: Color32,
    /// "You can act on this", and nothing else.
    pub accent: Color32,
    /// Text on the accent, on harm or on a seat's colour.
    pub on_accent: Color32,
    /// Attack, damage and errors.
    pub harm: Color32,
    pub warning: Color32,
    pub good: Color32,
    /// Assisted cards and their unread lines.
    pub assisted: Color32,
    /// Commanders and the monarch.
    pub gold: Color32,
    pub shadow: Color32,
    /// Dims the window behind a modal.
    pub backdrop: Color32,
    /// The landscape behind the menu.
    pub scene: card::Mood,
    seats: [u32; SEATS],
}

pub const DARK: Palette = Palette {
    background: hex(0x0d1015),
    panel: hex(0x151a23),
    raised: hex(0x202734),
    hovered: hex(0x2c3547),
    sunken: hex(0x0b0e13),
    line: hex(0x2a3243),
    text: hex(0xe9edf4),
    weak: hex(0xa2adc0),
    faint: hex(0x76839a),
    accent: hex(0x4fd8c2),
    on_accent: hex(0x07171a),
    harm: hex(0xff6b60),
    warning: hex(0xf4b860),
    good: hex(0x7fe09a),
    assisted: hex(0xc4a5ff),
    gold: hex(0xecc55c),
    shadow: Color32::from_black_alpha(130),
    backdrop: Color32::from_black_alpha(170),
    scene: card::mood(0x0a0d16, 0x23445a, 0x9fd8d8, 0x080a0f),
    seats: [
        0x6ea8ff, 0xb48cf7, 0xf5a15c, 0x7fd473, 0xf58fc6, 0xe8d45f, 0x62cdf0, 0xc9a588, 0xb8dd55, 0x9096ff, 0xf7b2a3,
        0xb4c2d4, 0xe07bf0,
    ],
};

pub const LIGHT: Palette = Palette {
    background: hex(0xe5dfd1),
    panel: hex(0xfaf8f2),
    raised: hex(0xf1ece1),
    hovered: hex(0xded6c3),
    sunken: hex(0xffffff),
    line: hex(0xcfc6b0),
    text: hex(0x1f242e),
    weak: hex(0x525b6b),
    faint: hex(0x636a79),
    accent: hex(0x087f72),
    on_accent: hex(0xffffff),
    harm: hex(0xc62f26),
    warning: hex(0x985c00),
    good: hex(0x1d7a3a),
    assisted: hex(0x6d42c4),
    gold: hex(0x946f08),
    shadow: Color32::from_black_alpha(60),
    backdrop: Color32::from_black_alpha(110),
    scene: card::mood(0xb9d6e6, 0xffe9c4, 0xffffff, 0x8fae9f),
    seats: [
        0x2463c9, 0x7a45cf, 0xb85a0c, 0x2f8226, 0xbd3383, 0x877200, 0x0a79a3, 0x84593a, 0x5c7a00, 0x4a4fc9, 0xa8543f,
        0x526279, 0x9f2bb3,
    ],
};

/// The palette in use.
pub fn of(ctx: &Context) -> &'static Palette {
    palette(ctx.theme(), &crate::ui::options::of(ctx))
}

fn palette(theme: Theme, options: &Options) -> &'static Palette {
    static ALL: LazyLock<[[[Palette; 2]; 3]; 2]> = LazyLock::new(|| {
        [(DARK, true), (LIGHT, false)].map(|(palette, dark)| {
            let visions = [Vision::Full, Vision::RedGreen, Vision::BlueYellow];
            visions.map(|vision| palette.for_vision(vision, dark)).map(|it| [it.clone(), it.in_high_contrast(dark)])
        })
    });
    &ALL[usize::from(theme == Theme::Light)][options.vision as usize][usize::from(options.high_contrast)]
}

impl Palette {
    /// Moves the colours that carry a meaning to where this eye tells them apart.
    fn for_vision(&self, vision: Vision, dark: bool) -> Palette {
        let [accent, harm, warning, good] = match (vision, dark) {
            (Vision::Full, _) => return self.clone(),
            (Vision::RedGreen, true) => [0x56b4ff, 0xff7a2e, 0xfff07a, 0x9fd4ff],
            (Vision::RedGreen, false) => [0x0062c4, 0xb84300, 0x756400, 0x1d4f91],
            (Vision::BlueYellow, true) => [0x3fe0e8, 0xff5252, 0xffc2dc, 0x8ff0e4],
            (Vision::BlueYellow, false) => [0x007680, 0xcc1414, 0x94336b, 0x00665c],
        }
        .map(hex);
        Palette { accent, harm, warning, good, ..self.clone() }
    }

    fn in_high_contrast(self, dark: bool) -> Palette {
        let (paper, ink) = if dark { (Color32::BLACK, Color32::WHITE) } else { (Color32::WHITE, Color32::BLACK) };
        let stronger = |color| mix(color, ink, 0.25);
        Palette {
            background: paper,
            panel: paper,
            sunken: paper,
            line: mix(paper, ink, 0.6),
            text: ink,
            weak: mix(paper, ink, 0.92),
            faint: mix(paper, ink, 0.8),
            accent: stronger(self.accent),
            harm: stronger(self.harm),
            warning: stronger(self.warning),
            good: stronger(self.good),
            assisted: stronger(self.assisted),
            gold: stronger(self.gold),
            ..self
        }
    }
    /// The colour of a seat, counted from 0.
    pub fn seat(&self, seat: usize) -> Color32 {
        hex(self.seats[seat % SEATS])
    }

    /// A panel with a breath of this colour in it.
    pub fn tinted(&self, color: Color32) -> Color32 {
        mix(self.panel, color, 0.13)
    }

    /// Under what floats: modals, menus and previews.
    pub fn float_shadow(&self) -> Shadow {
        Shadow { offset: [0, 8], blur: 28, spread: 0, color: self.shadow }
    }
}

/// How many seats have a colour and a shape of their own.
pub const SEATS: usize = 13;

/// The shape of a seat, so that nothing is told by colour alone. It can stand in any text.
pub fn seat_shape(seat: usize) -> char {
    ['●', '◆', '▲', '■', '★', '✚', '▼', '♥', '♠', '♣', '✖', '✿', '◐'][seat % SEATS]
}

/// Lengths, in points.
pub mod size {
    pub const GAP: f32 = 8.0;
    pub const GAP_SMALL: f32 = 4.0;
    pub const GAP_LARGE: f32 = 16.0;
    pub const PADDING: i8 = 16;
    pub const RADIUS: u8 = 8;
    pub const RADIUS_PANEL: u8 = 12;
    pub const BUTTON: f32 = 34.0;
    pub const BUTTON_LARGE: f32 = 48.0;
    pub const CHIP: f32 = 22.0;
    pub const ROW: f32 = 24.0;
    pub const PROGRESS: f32 = 8.0;
    /// The outline of what has the keyboard, or glows.
    pub const OUTLINE: f32 = 2.0;

    pub const TEXT_SMALL: f32 = 12.0;
    pub const TEXT: f32 = 14.0;
    pub const TEXT_LARGE: f32 = 17.0;
    pub const HEADING: f32 = 26.0;
    pub const TITLE: f32 = 66.0;

    /// A card's height over its width.
    pub const CARD_ASPECT: f32 = 88.0 / 63.0;
    /// A card narrower than this has no text box.
    pub const CARD_WITH_TEXT: f32 = 104.0;
    /// A card that is squeezed narrower, and not lower, keeps its text down to this width.
    pub const CARD_SQUEEZED: f32 = 60.0;
    /// A narrower card has no flavour text, and its rarity without its set.
    pub const CARD_WITH_FLAVOR: f32 = 180.0;
    /// Flavour text is left out if the rules would have to be smaller than this.
    pub const FLAVOR_LEAST: f32 = 10.0;
    /// A narrower card on a board has its marks beneath it, and keeps its face for the name.
    pub const CARD_WITH_MARKS: f32 = 56.0;
    pub const CARD_PREVIEW: f32 = 310.0;
    /// Text on a card shrinks no further.
    pub const CARD_TEXT_LEAST: f32 = 7.5;

    pub const WINDOW: [f32; 2] = [1280.0, 720.0];
    /// A larger window is zoomed.
    pub const WINDOW_UNZOOMED: [f32; 2] = [1600.0, 900.0];
    pub const WINDOW_LEAST: [f32; 2] = [800.0, 600.0];
    /// A screen's content grows no wider.
    pub const PAGE: f32 = 1600.0;
    pub const PAGE_MARGIN: f32 = 24.0;
    pub const MODAL: f32 = 440.0;
    pub const MENU: f32 = 320.0;
    /// The menu's buttons and cards together grow no wider.
    pub const MENU_STAGE: f32 = 1660.0;
    pub const FORM: f32 = 760.0;
    /// The column of the rules' numbers.
    pub const RULE_NUMBER: f32 = 72.0;
    /// The widest card in a replay's row of hands.
    pub const OPEN_HAND_CARD: f32 = 62.0;
    pub const AVATAR: f32 = 30.0;
    /// The least width of a deck's or a seat's tile.
    pub const TILE: f32 = 176.0;
    /// The least width of a column of a deck's list.
    pub const COLUMN: f32 = 236.0;
}

/// Durations, in seconds.
pub mod time {
    pub const HOVER: f32 = 0.1;
    pub const MOVE: f32 = 0.2;
    pub const TOOLTIP: f32 = 0.3;
    /// A press sooner than this after a new question, or after another such press, was meant for the last question.
    pub const NEW_QUESTION: f64 = 0.4;
    /// A card's way from where it was to where it goes.
    pub const FLIGHT: f64 = 0.26;
    /// A permanent turns over, damage strikes, and a library is shuffled.
    pub const TURN_OVER: f64 = 0.5;
    pub const HIT: f64 = 0.7;
    pub const SHUFFLE: f64 = 0.9;
    /// A pointer that has not moved for so long is not in use.
    pub const POINTER_AT_REST: f32 = 5.0;
    /// How long a coin or a die tumbles, and how long it shows in all.
    pub const TOSS: f64 = 0.7;
    pub const TOSS_SHOWN: f64 = 2.0;
    /// How long a play lies on its player's board once it has left the stack, and one that touches you.
    pub const PLAY_SHOWN: [f64; 2] = [2.5, 6.0];
    /// How long revealed cards are shown, and those that you look at or reveal yourself.
    pub const CARDS_SHOWN: [f64; 2] = [5.0, 15.0];
    /// How long a change of life shows its amount.
    pub const LIFE_CHANGE: f64 = 1.6;
    /// How long a short message stays up. A longer one stays longer.
    pub const TOAST: f64 = 3.0;
    /// Between two looks at the progress of background work.
    pub const PROGRESS: f32 = 0.1;
    /// Between two steps of a replay that plays by itself, and how many times faster it can go.
    pub const REPLAY_STEP: f64 = 0.6;
    pub const REPLAY_SPEEDS: [(&str, f64); 5] = [("½×", 0.5), ("1×", 1.0), ("2×", 2.0), ("4×", 4.0), ("8×", 8.0)];
    /// How long a bot's play stays up, at each speed.
    pub const PACES: [(&str, f32); 4] = [("Slow", 1.4), ("Normal", 0.6), ("Fast", 0.2), ("Instant", 0.0)];
}

/// The table's own lengths, in points, and the colours of the marks on its cards.
pub mod table {
    use egui::{Vec2, vec2};

    use super::{Color32, hex};

    /// A smaller window cuts the table off.
    pub const LEAST: Vec2 = vec2(640.0, 480.0);
    pub const COLUMN_LEAST: f32 = 204.0;
    pub const RAIL: f32 = 30.0;
    pub const HAND_LEAST: f32 = 116.0;
    pub const HAND_LIFT: f32 = 3.0;
    /// A hand that would overlap more than this scrolls.
    pub const HAND_STEP_LEAST: f32 = 22.0;
    pub const SEAT_MOST: f32 = 300.0;
    /// A smaller board has a seat of two low rows.
    pub const SEAT_ROOMY: Vec2 = vec2(170.0, 200.0);
    /// On a lower board the seat's facts keep to one row.
    pub const FACTS_WRAP: f32 = 150.0;
    /// The heights of a seat with one row of facts, and of a line of the least cards with their marks.
    pub const LOW_SEAT: f32 = 48.0;
    pub const LINE_LEAST: f32 = 55.0;
    /// The strip of the players who are out, and the width of the name in it.
    pub const OUT: Vec2 = vec2(190.0, 28.0);
    /// The side of a keyword's icon, from the least to the most.
    pub const ICON: [f32; 2] = [11.0, 19.0];
    /// Between two groups of permanents, beyond the usual gap.
    pub const GROUP_GAP: f32 = 10.0;
    /// A wider board has a seat of one row.
    pub const SEAT_IN_A_ROW: f32 = 700.0;
    pub const ZONES_IN_WORDS: f32 = 246.0;
    pub const FACT: f32 = 18.0;
    pub const PREVIEW_LEAST: f32 = 215.0;
    pub const STACK_LEAST: f32 = 90.0;
    pub const QUESTION_LEAST: f32 = 36.0;
    pub const MENU: f32 = 372.0;
    pub const ARROW: f32 = 3.0;
    /// The gap between lines of the log, and how far what a spell does is set in.
    pub const LINE_GAP: f32 = 3.0;
    pub const INDENT: f32 = 10.0;
    /// The widths of a play that lies on a board, and of its card.
    pub const PLAY: f32 = 320.0;
    pub const PLAY_CARD: f32 = 72.0;
    /// The size of floating mana's symbols at a far seat, and at the near one.
    pub const MANA: [f32; 2] = [18.0, 28.0];
    /// The width of what tells where a number or an ability comes from.
    pub const EXPLANATION: f32 = 250.0;
    /// The radius of a coin or a die.
    pub const TOSSED: f32 = 40.0;
    pub const ZOOM_MOST: f32 = 4.0;
    pub const ZOOM_STEP: f32 = 1.25;
    pub const ZOOM_CHIP: Vec2 = vec2(78.0, 30.0);
    /// A fault's cause is cut off here. The bug report has all of it.
    pub const FAULT_LETTERS: usize = 300;

    /// Widths of cards. A board that needs smaller ones than the least scrolls.
    pub const CARD_LEAST: f32 = 32.0;
    pub const CARD_READABLE: f32 = 44.0;
    pub const CARD_WITH_WORDS: f32 = 66.0;
    pub const CARD_MOST: f32 = 112.0;
    pub const DIALOG_CARD: f32 = 130.0;
    pub const DIALOG_CARD_MOST: f32 = 220.0;
    /// The size of other permanents beside creatures, and of a tapped card beside an upright one.
    pub const BACK_ROWS: f32 = 0.84;
    pub const TAPPED: f32 = 0.88;
    /// The height of a mark beneath a small card.
    pub const PIP: f32 = 10.0;
    /// How far each card of a pile shows from under the next.
    pub const PILE_STEP: f32 = 2.5;

    pub const CHOSEN: Color32 = hex(0xf4b860);
    pub const ATTACHMENT: Color32 = hex(0x2c313c);
    pub const SICK: Color32 = hex(0xa9c4ee);
    pub const TAG_PLATE: Color32 = Color32::from_black_alpha(205);
}

/// The colours of painted cards, which are the same in both themes.
pub mod card {
    use super::{Color32, hex};

    pub const BORDER: Color32 = hex(0x0a0b0e);
    pub const TITLE: Color32 = hex(0xfffaf0);
    pub const LEGENDARY: Color32 = hex(0xe6c66e);
    pub const INK: Color32 = hex(0x1b1814);
    pub const PAPER: Color32 = hex(0xf6f0e2);
    pub const RAISED: Color32 = hex(0x86f0a4);
    pub const LOWERED: Color32 = hex(0xff8a80);
    pub const UNREAD_INK: Color32 = hex(0x43228c);
    pub const UNREAD_PAPER: Color32 = hex(0xe2d5fa);
    pub const ASSISTED: Color32 = hex(0xc4a5ff);
    pub const TAPPED_VEIL: Color32 = Color32::from_black_alpha(95);
    pub const BACK: Color32 = hex(0x1a2740);
    pub const BACK_LINES: Color32 = hex(0xb89a55);

    /// White, blue, black, red, green.
    pub const FRAMES: [Color32; 5] = [hex(0x958762), hex(0x24609f), hex(0x3d3448), hex(0xa53c28), hex(0x2a7045)];
    pub const FRAME_GOLD: Color32 = hex(0x9c7722);
    pub const FRAME_ARTIFACT: Color32 = hex(0x5b6978);
    pub const FRAME_LAND: Color32 = hex(0x6b5440);
    pub const FRAME_COLORLESS: Color32 = hex(0x726c78);

    /// White, blue, black, red, green, colourless.
    pub const MANA: [Color32; 6] =
        [hex(0xfbf3cf), hex(0x92c8f5), hex(0xb3a3c2), hex(0xf79a78), hex(0x92d49c), hex(0xd3d2d6)];
    pub const MANA_GENERIC: Color32 = hex(0xd9d4cc);
    pub const MANA_SNOW: Color32 = hex(0xe0f2fb);
    pub const ENERGY: Color32 = hex(0xf7d55e);

    /// The light of a picture.
    #[derive(Clone, Copy)]
    pub struct Mood {
        pub zenith: Color32,
        pub horizon: Color32,
        pub light: Color32,
        pub ground: Color32,
    }

    pub(super) const fn mood(zenith: u32, horizon: u32, light: u32, ground: u32) -> Mood {
        Mood { zenith: hex(zenith), horizon: hex(horizon), light: hex(light), ground: hex(ground) }
    }

    /// Six for each of white, blue, black, red, green and colourless.
    pub const MOODS: [[Mood; 6]; 6] = [
        [
            mood(0x6fa3d6, 0xffeab8, 0xfffdf0, 0x5a4a26),
            mood(0xd6a262, 0xfff2cf, 0xffffff, 0x59401f),
            mood(0x8b8cc4, 0xffd9b8, 0xfff8e6, 0x4c3b38),
            mood(0x22345e, 0xd8c8a0, 0xfffbe8, 0x1c1c26),
            mood(0xd88a8a, 0xffe6cc, 0xfffaf2, 0x54362e),
            mood(0x58a8b0, 0xf4f4d8, 0xffffff, 0x39482e),
        ],
        [
            mood(0x0c2456, 0x64b4ec, 0xeaf8ff, 0x06142e),
            mood(0x1f6bb5, 0xbdeef5, 0xffffff, 0x0a2c4c),
            mood(0x1d1a5c, 0x8aa0f2, 0xe2fbff, 0x0b0f30),
            mood(0x06343e, 0x48c8c0, 0xe0fff8, 0x03161c),
            mood(0x2c4a9a, 0xf4b8c0, 0xfff4f0, 0x101838),
            mood(0x3c4c62, 0xb4c8dc, 0xf8fcff, 0x101822),
        ],
        [
            mood(0x140c26, 0x8a62ad, 0xf1e4ff, 0x0a0612),
            mood(0x12161f, 0x6f9482, 0xe2f7cf, 0x06090b),
            mood(0x1a0b1e, 0xa04c6c, 0xffdcd2, 0x0c050c),
            mood(0x0c1226, 0x5a6ea4, 0xe4ecff, 0x05070f),
            mood(0x241c14, 0xb09858, 0xfff4c8, 0x0c0906),
            mood(0x34303c, 0xb0a8b8, 0xfaf4ff, 0x0e0c12),
        ],
        [
            mood(0x4d0f1a, 0xff8d3c, 0xfff0b8, 0x1f0708),
            mood(0xb03a2a, 0xffcb7a, 0xfffbe0, 0x3a110c),
            mood(0x2a0f2b, 0xee5638, 0xffd98c, 0x15050b),
            mood(0x2c2a30, 0xc88a62, 0xffe8c0, 0x140e0e),
            mood(0x6c2260, 0xff9c8c, 0xfff0dc, 0x22081a),
            mood(0xd8742c, 0xffe890, 0xfffff0, 0x40200c),
        ],
        [
            mood(0x2c7a68, 0xe0f0a0, 0xffffe2, 0x0a2616),
            mood(0x0b3034, 0x6cc791, 0xeaffd9, 0x04150f),
            mood(0x5c8f4a, 0xffe49a, 0xfffdea, 0x172a0f),
            mood(0x101c3c, 0x5aa898, 0xe4fff0, 0x041210),
            mood(0x8a5a24, 0xf8cc78, 0xfff8d8, 0x24200a),
            mood(0x4a9ad0, 0xd8f4d0, 0xffffff, 0x14381c),
        ],
        [
            mood(0x2c3a50, 0xc2d2df, 0xffffff, 0x11161f),
            mood(0x453a44, 0xe6bd8a, 0xfff4da, 0x1b1414),
            mood(0x18303c, 0x8cb8bd, 0xf0ffff, 0x0a1318),
            mood(0x2a2448, 0xb4a0d0, 0xfaf2ff, 0x100e1c),
            mood(0x4c2c28, 0xd89484, 0xffece0, 0x1a0e0c),
            mood(0x30402e, 0xc4cc9c, 0xfcffe4, 0x10160e),
        ],
    ];
}

const FAMILY_NAMES: [&str; 4] = ["bold", "serif", "serif italic", "serif bold"];
static FAMILIES: LazyLock<[FontFamily; 4]> = LazyLock::new(|| FAMILY_NAMES.map(|name| FontFamily::Name(name.into())));

pub fn sans(size: f32) -> FontId {
    FontId::proportional(size)
}

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FAMILIES[0].clone())
}

/// For rules text.
pub fn serif(size: f32) -> FontId {
    FontId::new(size, FAMILIES[1].clone())
}

/// For reminder text.
pub fn serif_italic(size: f32) -> FontId {
    FontId::new(size, FAMILIES[2].clone())
}

/// For titles.
pub fn serif_bold(size: f32) -> FontId {
    FontId::new(size, FAMILIES[3].clone())
}

/// Sets the fonts and both styles. Call it before the first frame: fonts arrive a frame later.
pub fn install(ctx: &Context) {
    ctx.set_fonts(fonts());
    ctx.options_mut(|options| options.zoom_with_keyboard = false);
    restyle(ctx, &Options::default());
}

pub(crate) fn restyle(ctx: &Context, options: &Options) {
    for theme in [Theme::Dark, Theme::Light] {
        ctx.style_mut_of(theme, |style| {
            set_style(style, palette(theme, options));
            style.animation_time = if options.reduced_motion { 0.0 } else { time::HOVER };
        });
    }
}

fn fonts() -> FontDefinitions {
    let faces: [(FontFamily, &'static [u8]); 5] = [
        (FontFamily::Proportional, include_bytes!("../../../assets/fonts/Inter-Regular.otf")),
        (FAMILIES[0].clone(), include_bytes!("../../../assets/fonts/Inter-SemiBold.otf")),
        (FAMILIES[1].clone(), include_bytes!("../../../assets/fonts/Caladea-Regular.ttf")),
        (FAMILIES[2].clone(), include_bytes!("../../../assets/fonts/Caladea-Italic.ttf")),
        (FAMILIES[3].clone(), include_bytes!("../../../assets/fonts/Caladea-Bold.ttf")),
    ];
    let fallback = "DejaVu Sans".to_owned();
    let mut fonts = FontDefinitions::default();

    fonts.font_data.insert(fallback.clone(), Arc::new(FontData::from_static(dejavu::sans::regular())));
    fonts.families.entry(FontFamily::Monospace).or_default().push(fallback.clone());
    for (family, bytes) in faces {
        let name = family.to_string();
        fonts.font_data.insert(name.clone(), Arc::new(FontData::from_static(bytes)));
        fonts.families.insert(family, vec![name, fallback.clone()]);
    }
    fonts
}

fn set_style(style: &mut egui::Style, palette: &Palette) {
    style.text_styles.extend([
        (TextStyle::Small, sans(size::TEXT_SMALL)),
        (TextStyle::Body, sans(size::TEXT)),
        (TextStyle::Button, sans(size::TEXT)),
        (TextStyle::Heading, serif_bold(size::HEADING)),
    ]);
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = time::TOOLTIP;
    style.spacing.item_spacing = egui::Vec2::splat(size::GAP);
    style.spacing.button_padding = egui::vec2(10.0, 6.0);
    style.spacing.window_margin = Margin::same(size::PADDING);
    style.spacing.menu_margin = Margin::same(size::GAP as i8);
    style.spacing.tooltip_width = size::CARD_PREVIEW;
    // A bar that shows at rest tells that there is more to see.
    style.spacing.scroll.dormant_handle_opacity = 0.35;
    style.spacing.scroll.floating_width = 4.0;
    style.spacing.scroll.floating_allocated_width = 10.0;

    let visuals = &mut style.visuals;
    let line = Stroke::new(1.0, palette.line);
    visuals.weak_text_color = Some(palette.faint);
    visuals.hyperlink_color = palette.accent;
    visuals.faint_bg_color = palette.raised;
    visuals.extreme_bg_color = palette.sunken;
    visuals.warn_fg_color = palette.warning;
    visuals.error_fg_color = palette.harm;
    visuals.panel_fill = palette.background;
    visuals.window_fill = palette.panel;
    visuals.window_stroke = line;
    visuals.window_shadow = palette.float_shadow();
    visuals.popup_shadow = palette.float_shadow();
    visuals.window_corner_radius = size::RADIUS_PANEL.into();
    visuals.menu_corner_radius = size::RADIUS.into();
    visuals.selection.bg_fill = mix(palette.panel, palette.accent, 0.25);
    visuals.selection.stroke = Stroke::new(1.0, palette.accent);
    visuals.text_cursor.stroke.color = palette.accent;
    // A blinking cursor would repaint an idle window.
    visuals.text_cursor.blink = false;
    visuals.slider_trailing_fill = true;
    visuals.interact_cursor = Some(egui::CursorIcon::PointingHand);

    let widgets = &mut visuals.widgets;
    for (state, fill, edge) in [
        (&mut widgets.noninteractive, palette.panel, palette.line),
        (&mut widgets.inactive, palette.raised, palette.line),
        (&mut widgets.hovered, palette.hovered, palette.faint),
        (&mut widgets.active, palette.hovered, palette.accent),
        (&mut widgets.open, palette.hovered, palette.line),
    ] {
        state.bg_fill = fill;
        state.weak_bg_fill = fill;
        state.bg_stroke = Stroke::new(1.0, edge);
        state.fg_stroke = Stroke::new(1.5, palette.text);
        state.corner_radius = size::RADIUS.into();
        state.expansion = 0.0;
    }
}
