//! The synthesiser: a minute of silence, of each kind of voice on four channels, and of real music.

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use gravel::cart::bundled;
use gravel::machine::audio::Audio;
use gravel::machine::ram::Ram;

/// A song of one looping pattern, whose notes all differ in pitch.
fn song(wave: u16, effect: u16, filters: u8) -> Ram {
    let mut ram = Ram::default();
    ram.write(0x3100, &[0, 0x81, 2, 3]);
    for channel in 0..4 {
        let notes = (0..32)
            .map(|note| ((12 * channel + note * 5) % 64) | wave << 6 | 5 << 9 | effect << 12);
        let sfx: Vec<u8> = notes
            .flat_map(u16::to_le_bytes)
            .chain([filters, 16, 0, 0])
            .collect();
        ram.write(0x3200 + 68 * channel, &sfx);
    }
    ram
}

fn racer() -> Ram {
    let mut ram = Ram::default();
    ram.write(0, &bundled::load("racer").unwrap().data[..]);
    ram
}

fn minutes(c: &mut Criterion) {
    let songs = [
        ("silence", song(0, 0, 0), false),
        ("triangle", song(0, 0, 0), true),
        ("square, sliding", song(3, 1, 0), true),
        ("noise", song(6, 0, 0), true),
        ("saw, every filter", song(2, 0, 6 + 16 + 48 + 144), true),
        ("racer", racer(), true),
    ];
    for (name, ram, plays) in songs {
        c.bench_function(&format!("sound/minute/{name}"), |b| {
            b.iter(|| {
                let (mut audio, mut frame) = (Audio::default(), [0; 735]);
                if plays {
                    audio.play_music(&ram, 0, 0, 0);
                }
                (0..60 * 30).for_each(|_| audio.mix(&ram, black_box(&mut frame)));
            })
        });
    }
}

criterion_group!(benches, minutes);
criterion_main!(benches);
