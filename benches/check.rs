//! Checking and minifying code: a small cart and a large one.

use criterion::{Criterion, criterion_group, criterion_main};
use gravel::cart::bundled;
use gravel::console::api;
use gravel::lang::{minify, review};
use gravel::p8scii::{from_unicode, to_unicode};

fn check(c: &mut Criterion) {
    let builtins = Vec::from_iter(api::functions().map(|function| function.name));
    for name in ["01-road", "racer"] {
        let code = bundled::load(name).unwrap().code.text().to_vec();
        let broken = to_unicode(&code)
            .replacen(" then", " than", 5)
            .replacen(")\n", "\n", 5);
        let broken = from_unicode(&broken);
        c.bench_function(&format!("check/clean/{name}"), |b| {
            b.iter(|| review(&code, &builtins))
        });
        c.bench_function(&format!("check/broken/{name}"), |b| {
            b.iter(|| review(&broken, &builtins))
        });
        c.bench_function(&format!("minify/{name}"), |b| b.iter(|| minify(&code)));
    }
}

criterion_group!(benches, check);
criterion_main!(benches);
