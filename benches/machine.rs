//! Each drawing call, small and large, in each draw state; text; and the display.

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use gravel::console::api::{self, Args, Native, Value};
use gravel::fix::Fix;
use gravel::machine::Machine;

/// A label, a function and its arguments.
type Call = (&'static str, &'static str, &'static [f64]);

const DRAWING: &[Call] = &[
    ("screen", "cls", &[1.0]),
    ("pixel", "pset", &[33.0, 40.0, 7.0]),
    ("small", "line", &[33.0, 40.0, 40.0, 44.0, 7.0]),
    ("large", "line", &[0.0, 3.0, 127.0, 100.0, 7.0]),
    ("upright", "line", &[33.0, 0.0, 33.0, 127.0, 7.0]),
    ("huge", "line", &[-30000.0, -20000.0, 30000.0, 20100.0, 7.0]),
    ("small", "rect", &[33.0, 40.0, 40.0, 47.0, 7.0]),
    ("large", "rect", &[1.0, 1.0, 126.0, 126.0, 7.0]),
    ("small", "rectfill", &[33.0, 40.0, 40.0, 47.0, 7.0]),
    ("row", "rectfill", &[13.0, 40.0, 110.0, 40.0, 7.0]),
    ("large", "rectfill", &[0.0, 0.0, 127.0, 127.0, 7.0]),
    ("small", "circ", &[40.0, 40.0, 3.0, 7.0]),
    ("large", "circ", &[64.0, 64.0, 60.0, 7.0]),
    ("small", "circfill", &[40.0, 40.0, 3.0, 7.0]),
    ("large", "circfill", &[64.0, 64.0, 60.0, 7.0]),
    ("huge", "circfill", &[64.0, 64.0, 30000.0, 7.0]),
    ("small", "oval", &[33.0, 40.0, 44.0, 47.0, 7.0]),
    ("large", "oval", &[0.0, 10.0, 127.0, 117.0, 7.0]),
    ("small", "ovalfill", &[33.0, 40.0, 44.0, 47.0, 7.0]),
    ("large", "ovalfill", &[0.0, 10.0, 127.0, 117.0, 7.0]),
    ("small", "rrect", &[33.0, 40.0, 12.0, 9.0, 2.0, 7.0]),
    ("large", "rrectfill", &[0.0, 0.0, 128.0, 128.0, 9.0, 7.0]),
    ("small", "spr", &[1.0, 33.0, 40.0]),
    ("flipped", "spr", &[1.0, 33.0, 40.0, 2.0, 2.0, 1.0]),
    ("large", "spr", &[0.0, 0.0, 0.0, 16.0, 16.0]),
    (
        "small",
        "sspr",
        &[3.0, 8.0, 16.0, 16.0, 33.0, 40.0, 11.0, 11.0],
    ),
    (
        "column",
        "sspr",
        &[3.0, 0.0, 1.0, 32.0, 33.0, 10.0, 1.0, 100.0],
    ),
    (
        "row",
        "sspr",
        &[0.0, 9.0, 128.0, 1.0, 0.0, 40.0, 128.0, 1.0],
    ),
    (
        "enlarged",
        "sspr",
        &[3.0, 8.0, 32.0, 32.0, 0.0, 0.0, 128.0, 128.0],
    ),
    (
        "large",
        "sspr",
        &[0.0, 0.0, 128.0, 128.0, 0.0, 0.0, 128.0, 128.0],
    ),
    ("small", "map", &[0.0, 0.0, 33.0, 40.0, 2.0, 2.0]),
    ("large", "map", &[0.0, 0.0, -3.0, -3.0]),
    (
        "row",
        "tline",
        &[0.0, 40.0, 127.0, 40.0, 1.0, 2.0, 0.1, 0.03],
    ),
    (
        "column",
        "tline",
        &[33.0, 0.0, 33.0, 127.0, 1.0, 2.0, 0.0, 0.1],
    ),
];

const STATES: &[Call] = &[
    ("plain", "reset", &[]),
    ("clip", "clip", &[35.0, 30.0, 60.0, 60.0]),
    ("palette", "pal", &[7.0, 8.0]),
    ("pattern", "fillp", &[23130.25]),
];

const TEXTS: &[(&str, &[u8])] = &[
    ("short", b"score"),
    ("line", b"the quick brown fox jumps over"),
    ("enlarged", b"\x06w\x06tgame over"),
    ("outlined", b"\x06o1ffthe quick brown fox"),
];

const DISPLAYS: &[Call] = &[
    ("plain", "reset", &[]),
    ("palette", "pal", &[7.0, 135.0, 1.0]),
    ("scanlines", "poke", &[24415.0, 16.0]),
    ("stretched", "poke", &[24364.0, 3.0]),
];

/// A call to repeat, as the console makes it.
fn prepare(name: &str, numbers: &[f64], text: &'static [u8]) -> impl Fn(&mut Machine) + use<> {
    let native: Native = api::functions()
        .find(|function| function.name == name)
        .and_then(|function| function.native)
        .unwrap();
    let values: Vec<Value> = numbers
        .iter()
        .map(|&number| Fix::from_f64(number).into())
        .collect();
    move |machine| {
        let values = black_box(&values);
        black_box(native(machine, &Args { values, text }).0[0]);
    }
}

/// A machine with random sprites and a random map, after one call.
fn machine_after(name: &str, numbers: &[f64]) -> Machine {
    let mut machine = Machine::default();
    for address in 0..0x3100 {
        let byte = machine.rnd_index(256) as u8;
        machine.ram.poke(address, byte);
    }
    prepare(name, numbers, b"")(&mut machine);
    machine
}

fn drawing(criterion: &mut Criterion) {
    for (label, name, numbers) in DRAWING {
        for (state, setter, setting) in STATES {
            let (mut machine, call) = (machine_after(setter, setting), prepare(name, numbers, b""));
            criterion.bench_function(&format!("{name}/{label}/{state}"), |bencher| {
                bencher.iter(|| call(&mut machine))
            });
        }
    }
    let mut machine = machine_after("reset", &[]);
    let calls = [
        ("pal", &[7.0, 8.0][..]),
        ("spr", &[1.0]),
        ("pal", &[]),
        ("spr", &[2.0]),
    ]
    .map(|(name, numbers)| prepare(name, numbers, b""));
    criterion.bench_function("spr/two/changing palette", |bencher| {
        bencher.iter(|| calls.iter().for_each(|call| call(&mut machine)))
    });
}

fn text(criterion: &mut Criterion) {
    for (label, text) in TEXTS {
        let (mut machine, call) = (
            Machine::default(),
            prepare("print", &[0.0, 3.0, 40.0, 7.0], text),
        );
        criterion.bench_function(&format!("print/{label}"), |bencher| {
            bencher.iter(|| call(&mut machine))
        });
    }
}

fn display(criterion: &mut Criterion) {
    for (label, setter, setting) in DISPLAYS {
        let (machine, mut picture) = (machine_after(setter, setting), [0; 128 * 128]);
        criterion.bench_function(&format!("render/{label}"), |bencher| {
            bencher.iter(|| machine.render(black_box(&mut picture)))
        });
    }
}

criterion_group!(benches, drawing, text, display);
criterion_main!(benches);
