//! `gravel list`: the bundled carts.

use std::process::ExitCode;

use crate::cart::bundled;

pub fn run() -> anyhow::Result<ExitCode> {
    let names = bundled::names();
    let width = names.iter().map(|name| name.len()).max().unwrap_or(0);
    for name in names {
        let cart = bundled::load(name)?;
        let about: Vec<String> = cart.title().into_iter().chain(cart.description()).collect();
        super::print(format!("{name:width$}  {}\n", about.join(": ")))?;
    }
    Ok(ExitCode::SUCCESS)
}
