#!/usr/bin/env python3
"""Times speech from one window's microphone to another's speakers. Needs Linux, Xvfb, xdotool, PulseAudio and espeak-ng.

    cargo build
    tests/bench/voice.py target/debug/rummage

A third process hosts the pod on loopback, so the speech crosses QUIC twice. The windows have the usual settings, but
for voice being on and voice-activated. A PulseAudio of the script's own has one stereo null sink. Its left side is
the speaker's microphone and its right side the listener's speakers, so one recording has both on one clock. Each
sentence's delay is the shift at which the loudness of the two sides matches best.
"""

import argparse
import array
import json
import os
import statistics
import subprocess
import tempfile
import time
import wave
from contextlib import ExitStack
from pathlib import Path

SENTENCES = [
    "I attack you with both dragons, unless we can make a deal.",
    "In response, I tap two islands and counter that spell.",
    "Does anybody have an answer to that enchantment?",
    "Keep your blockers back, and I will not touch your commander.",
    "That is eleven damage in the air, and I pass the turn.",
] * 2
RATE = 8000
PAUSE_SECONDS = 1.5
LONGEST_DELAY_MS = 600
TARGET_MS = 200
# Below this, what came out is not what went in.
LEAST_MATCH = 0.7
SCREEN = "1280x720x24"
JOIN_BUTTON = ("1154", "178")
PULSE_MODULES = [
    "module-null-sink sink_name=desk rate=48000 channels=2",
    "module-null-sink sink_name=spare rate=48000",
    "module-remap-sink sink_name=mouth master=desk channels=1 channel_map=mono master_channel_map=front-left remix=no",
    "module-remap-sink sink_name=ear master=desk channels=1 channel_map=mono master_channel_map=front-right remix=no",
    (
        "module-remap-source source_name=microphone master=desk.monitor channels=1 channel_map=mono"
        " master_channel_map=front-left remix=no"
    ),
    "module-null-sink sink_name=silence rate=48000",
]


def start(stack: ExitStack, command: list[str | Path], env: dict[str, str]) -> subprocess.Popen[str]:
    process = stack.enter_context(subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True))
    stack.callback(process.terminate)
    return process


def first_line(process: subprocess.Popen[str]) -> str:
    return process.stdout.readline().strip() if process.stdout else ""


def output(command: list[str], env: dict[str, str]) -> str:
    return subprocess.run(command, env=env, capture_output=True, text=True, check=False).stdout


def start_pulseaudio(stack: ExitStack, folder: Path) -> dict[str, str]:
    """Gives an environment that leads to it."""
    env = {**os.environ, "HOME": str(folder), "XDG_RUNTIME_DIR": str(folder), "PULSE_SERVER": f"unix:{folder}/pulse.socket"}
    modules = [f"module-native-protocol-unix socket={folder}/pulse.socket auth-anonymous=1", *PULSE_MODULES]
    flags = ["-n", "--exit-idle-time=-1", "--realtime=no", "--log-target=file:/dev/null"]
    start(stack, ["pulseaudio", *flags, *(f"--load={module}" for module in modules)], env)
    for _ in range(100):
        if "silence" in output(["pactl", "list", "short", "sinks"], env):
            return env
        time.sleep(0.1)
    raise SystemExit("PulseAudio did not start")


def join(stack: ExitStack, rummage: Path, invite: str, home: Path, env: dict[str, str]) -> None:
    """Opens a window, and returns once it is in the pod with its microphone open."""
    home.mkdir()
    settings = {"rummage_settings": 1, "voice": {"on": True, "mode": "activated"}}
    (home / "settings.json").write_text(json.dumps(settings))
    display = first_line(start(stack, ["Xvfb", "-displayfd", "1", "-screen", "0", SCREEN, "-nolisten", "tcp"], env))
    env = {**env, "RUMMAGE_HOME": str(home), "DISPLAY": f":{display}", "WAYLAND_DISPLAY": ""}
    window = start(stack, [rummage, invite], env)
    for _ in range(20):
        time.sleep(2)
        if f'application.process.id = "{window.pid}"' in output(["pactl", "list", "source-outputs"], env):
            return
        subprocess.run(["xdotool", "mousemove", *JOIN_BUTTON, "sleep", "0.3", "click", "1"], env=env, check=True)
    raise SystemExit("the window did not join the pod")


def write_speech(file: Path) -> list[tuple[int, int]]:
    """Gives where each sentence begins and ends, in ms."""
    spans, sound, one = [], b"", file.with_name("sentence.wav")
    for sentence in SENTENCES:
        subprocess.run(["espeak-ng", "-w", one, sentence], check=True)
        with wave.open(str(one)) as spoken:
            form, frames = spoken.getparams(), spoken.readframes(spoken.getnframes())
        bytes_a_ms = form.framerate * form.sampwidth / 1000
        spans.append((int(len(sound) / bytes_a_ms), int((len(sound) + len(frames)) / bytes_a_ms)))
        sound += frames + bytes(form.sampwidth * int(form.framerate * PAUSE_SECONDS))
    with wave.open(str(file), "wb") as whole:
        whole.setparams(form)
        whole.writeframes(sound)
    return spans


def loudness(samples: "array.array[int]") -> list[float]:
    """For each ms, over the 10 ms from there."""
    step = RATE // 1000
    sums = [sum(map(abs, samples[at : at + step])) for at in range(0, len(samples), step)]
    return [sum(sums[at : at + 10]) ** 0.5 for at in range(len(sums))]


def delay(said: list[float], heard: list[float], begin: int, end: int) -> tuple[float, int]:
    """The best correlation, and its shift in ms."""
    try:
        shifts = range(LONGEST_DELAY_MS)
        return max((statistics.correlation(said[begin:end], heard[begin + by : end + by]), by) for by in shifts)
    except statistics.StatisticsError:
        return 0.0, 0


def record(rummage: Path, folder: Path, speech: Path) -> bytes:
    with ExitStack() as stack:
        env = start_pulseaudio(stack, folder) | {"RUMMAGE_LOOPBACK_ONLY": "1"}
        command: list[str | Path] = [rummage, "--json", "host", "--listen", "127.0.0.1:0", "--seats", "4"]
        invite = json.loads(first_line(start(stack, command, env | {"RUMMAGE_HOME": f"{folder}/host"})))["invite"]
        join(stack, rummage, invite, folder / "speaker", env | {"PULSE_SOURCE": "microphone", "PULSE_SINK": "spare"})
        join(stack, rummage, invite, folder / "listener", env | {"PULSE_SOURCE": "silence.monitor", "PULSE_SINK": "ear"})
        form = ["--raw", "--format=s16le", "--channels=2", f"--rate={RATE}", "--latency-msec=50"]
        start(stack, ["parec", "--device=desk.monitor", *form, folder / "desk.raw"], env)
        time.sleep(3)
        subprocess.run(["paplay", "--device=mouth", speech], env=env, check=True)
    return (folder / "desk.raw").read_bytes()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("rummage", type=Path)
    rummage = parser.parse_args().rummage.resolve()
    with tempfile.TemporaryDirectory() as name:
        spans = write_speech(Path(name, "speech.wav"))
        recording = record(rummage, Path(name), Path(name, "speech.wav"))
    samples = array.array("h", recording[: len(recording) // 4 * 4])
    said, heard = loudness(samples[0::2]), loudness(samples[1::2])
    first = next(at for at, level in enumerate(said) if level > max(said) / 10)
    results = [delay(said, heard, first + begin, first + end) for begin, end in spans]
    for sentence, (match, ms) in zip(SENTENCES, results):
        print(f"{ms:4} ms   match {match:.2f}   {sentence}")
    delays = [ms for _, ms in results]
    print(f"median {statistics.median(delays):.0f} ms, from {min(delays)} to {max(delays)}")
    if max(delays) >= TARGET_MS or min(match for match, _ in results) < LEAST_MATCH:
        raise SystemExit(f"not every sentence came through in under {TARGET_MS} ms")


if __name__ == "__main__":
    main()
