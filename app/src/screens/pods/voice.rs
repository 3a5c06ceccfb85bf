//! A pod's voice controls: a chip that says how things stand, and the panel behind it.

use egui::{Align2, Area, Context, Id, Label, Order, Popup, PopupCloseBehavior, RichText, ScrollArea, Ui, vec2};
use rummage_net::chat::Channel;
use rummage_net::{Key, Listener, Pod, Room, Stage};

use crate::media::voice::Voice;
use crate::media::voice::widgets::{color, meter, volume};
use crate::screens::OptionsDialog;
use crate::ui::keys::Command;
use crate::ui::options::Options;
use crate::ui::options::voice::{Mode, VoiceOptions};
use crate::ui::theme::{self, size};
use crate::ui::widgets::{self, Button, Chip, Tone, form};

const WIDTH: f32 = size::MENU;
/// Of a name on the chip.
const LETTERS: usize = 8;

fn name(room: &Room, key: Key) -> &str {
    room.member(key).map_or("someone who has left", |member| &member.name)
}

fn channel_name(room: &Room, channel: Channel) -> &str {
    match channel {
        Channel::Table => "Table",
        Channel::Team => "Team",
        Channel::Spectators => "Spectators",
        Channel::Whisper(key) => name(room, key),
    }
}

/// Those that the host would let this player speak in.
fn channels(room: &Room, me: Key, others: &[Listener]) -> Vec<Channel> {
    let watches = |key| room.seat_of(key).is_none();
    let in_reach = others.iter().filter(|it| room.stage != Stage::Playing || !watches(me) || watches(it.key));
    let groups = [
        (Channel::Table, true),
        (Channel::Team, others.iter().any(|it| it.is_teammate)),
        (Channel::Spectators, watches(me)),
    ];
    groups.into_iter().filter(|it| it.1).map(|it| it.0).chain(in_reach.map(|it| Channel::Whisper(it.key))).collect()
}

pub fn chip(ui: &mut Ui, all: &mut Options, voice: &mut Voice, pod: &Pod) {
    let Some(room) = pod.state().room else { return };
    let mut others = pod.voice().listeners();
    others.retain(|listener| listener.key != pod.me());
    others.sort_by_key(|listener| room.seat_of(listener.key).unwrap_or(usize::MAX));
    let (options, palette) = (&all.voice, theme::of(ui.ctx()));
    let (channel, short) = match (voice.channel, channel_name(&room, voice.channel)) {
        (Channel::Table, name) => (name, "Voice".to_owned()),
        (_, name) if name.chars().count() <= LETTERS => (name, format!("To {name}")),
        (_, name) => (name, format!("To {}…", name.chars().take(LETTERS - 1).collect::<String>())),
    };
    let is_stuck =
        voice.status.errors.iter().any(Option::is_some) || !channels(&room, pod.me(), &others).contains(&voice.channel);
    let (label, state, tint) = match (options.on, voice.status.is_sending) {
        (false, _) if others.is_empty() => ("Voice off".to_owned(), "off".to_owned(), palette.weak),
        (false, _) => {
            (format!("Voice off · {}", others.len()), format!("off, and on for {} here", others.len()), palette.weak)
        }
        _ if is_stuck => ("⚠ Voice".to_owned(), "needs a look".to_owned(), palette.warning),
        _ if options.muted => ("Mic muted".to_owned(), "muted".to_owned(), palette.warning),
        (_, true) => (format!("● {short}"), format!("talking to {channel}"), color(ui.ctx(), voice.channel)),
        (_, false) => (format!("○ {short}"), format!("set to {channel}"), color(ui.ctx(), voice.channel)),
    };
    let chip = Chip::new(&label).name(&format!("Voice: {state}")).color(tint).clickable().show(ui);
    let popup = Popup::from_toggle_button_response(&chip).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    popup
        // It hangs from the chip's left end, which stays put when the label changes.
        .align_alternatives(&[])
        .accessible_name("Voice")
        .gap(size::GAP_SMALL)
        .frame(widgets::panel_frame(ui.ctx()).shadow(palette.float_shadow()))
        .show(|ui| {
            ui.set_width(WIDTH);
            panel(ui, all, voice, pod, &room, &others);
        });
}

fn panel(ui: &mut Ui, all: &mut Options, voice: &mut Voice, pod: &Pod, room: &Room, others: &[Listener]) {
    let key = all.keys.name(Command::Talk);
    let options = &mut all.voice;
    let mut wants_settings = false;
    form::wrapped(ui, |ui| {
        let switch = if options.on { Button::secondary("Turn voice off") } else { Button::main("Turn voice on") };
        options.on ^= switch.small().show(ui).clicked();
        options.muted ^= options.on && Chip::new("Mute me").selected(options.muted).show(ui).clicked();
        wants_settings = Button::quiet("Settings…").name("Voice settings").small().show(ui).clicked();
    });
    if options.on {
        voice.status.errors.iter().flatten().for_each(|error| _ = widgets::notice(ui, Tone::Warning, error));
        widgets::caption(ui, "TALK TO");
        let channels = channels(room, pod.me(), others);
        form::wrapped(ui, |ui| {
            for channel in channels.iter().copied() {
                let label = channel_name(room, channel);
                let verb = if let Channel::Whisper(_) = channel { "Whisper to" } else { "Talk to:" };
                if Chip::new(label)
                    .name(&format!("{verb} {label}"))
                    .selected(channel == voice.channel)
                    .show(ui)
                    .clicked()
                {
                    voice.channel = channel;
                    ui.ctx().request_repaint();
                }
            }
        });
        if !channels.contains(&voice.channel) {
            let words =
                format!("Nobody hears you: {} is out of reach. Choose another.", channel_name(room, voice.channel));
            widgets::notice(ui, Tone::Warning, &words);
        }
        form::wrapped(ui, |ui| {
            if options.mode == Mode::PushToTalk {
                let button = Button::secondary("Hold to talk").key(key).small().enabled(!options.muted).show(ui);
                voice.asked.talk = button.is_pointer_button_down_on()
                    || (button.has_focus() && ui.input(|it| it.key_down(egui::Key::Enter)));
            }
            meter(ui, voice, options, ui.available_size_before_wrap().x - size::GAP_SMALL);
        });
    } else {
        widgets::weak(ui, "Nobody hears you, and you hear nobody, until you turn it on.");
    }
    widgets::caption(ui, if others.is_empty() { "NOBODY ELSE HAS VOICE ON" } else { "WITH VOICE ON" });
    ScrollArea::vertical().max_height(size::TILE).show(ui, |ui| {
        for other in others {
            let channel = voice.status.speaking.iter().find(|it| it.0 == other.key).map(|it| it.1);
            ui.horizontal(|ui| person(ui, options, pod, (other.key, name(room, other.key)), channel));
        }
    });
    if wants_settings {
        OptionsDialog::open_at_voice(ui.ctx());
        ui.close();
    }
}

fn person(ui: &mut Ui, options: &mut VoiceOptions, pod: &Pod, (key, name): (Key, &str), speaks: Option<Channel>) {
    let ink = speaks.map_or(theme::of(ui.ctx()).text, |channel| color(ui.ctx(), channel));
    let cell = vec2(0.27 * WIDTH, size::ROW);
    ui.allocate_ui_with_layout(cell, egui::Layout::left_to_right(egui::Align::Center), |ui| {
        ui.set_min_size(cell);
        ui.add(Label::new(RichText::new(name).font(theme::bold(size::TEXT)).color(ink)).truncate());
    });
    let is_hushed = {
        let chat = pod.chat();
        chat.is_muted(key) || chat.is_blocked(key)
    };
    if is_hushed {
        widgets::weak(ui, "Muted or blocked in the chat");
        return;
    }
    let mut loudness = options.loudness(key);
    loudness.muted ^=
        Chip::new("Mute").name(&format!("Mute {name}'s voice")).selected(loudness.muted).show(ui).clicked();
    volume(ui, &format!("{name}'s volume"), &mut loudness.volume, 0.33 * WIDTH);
    options.set_loudness(key, loudness);
}

/// Says in words what an avatar's light can't: that speech is private, or a spectator's.
pub fn captions(ctx: &Context, voice: &Voice, room: &Room) {
    let words = |&(key, channel): &(Key, Channel)| {
        let deed = match channel {
            Channel::Table if room.seat_of(key).is_some() => return None,
            Channel::Table => "speaks, watching",
            Channel::Team => "speaks to your team",
            Channel::Spectators => "speaks to the spectators",
            Channel::Whisper(_) => "whispers to you",
        };
        Some((format!("{} {deed}", name(room, key)), color(ctx, channel)))
    };
    let captions: Vec<_> = voice.status.speaking.iter().filter_map(words).collect();
    if !captions.is_empty() {
        let area = Area::new(Id::unique("voice captions")).order(Order::Foreground).interactable(false).fade_in(false);
        area.anchor(Align2::CENTER_TOP, vec2(0.0, size::GAP_SMALL)).show(ctx, |ui| {
            captions.iter().for_each(|(words, color)| _ = Chip::new(words).color(*color).show(ui));
        });
    }
}
