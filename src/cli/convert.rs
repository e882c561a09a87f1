//! `gravel convert`: a cart in another format.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;

use super::output;
use crate::cart::{Cart, Format};
use crate::host::terminal::notice;

#[derive(clap::Args)]
pub struct Args {
    /// A cart's file, or the name of a bundled cart
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// The file to write: .p8, .p8.png, .rom or .lua
    #[arg(value_name = "OUT")]
    output: PathBuf,
}

pub fn run(Args { input, output }: Args) -> anyhow::Result<ExitCode> {
    let format = Format::of(&output)
        .with_context(|| format!("{} must end in .p8, .p8.png, .rom or .lua, to say its format", output.display()))?;
    let cart = Cart::open(&input)?;
    output::spare(&cart.files, &output)?;
    let file = cart.to_bytes(format).map_err(|error| error.in_file(&input))?;
    output::write(&output, &file)?;

    let omissions = format.omissions(&cart);
    if !omissions.is_empty() {
        notice(format_args!("left out of {}, which has no place for it: {}", output.display(), omissions.join(", ")));
    }
    if format == Format::Png && cart.label.is_none() {
        notice("the cart has no label, so its picture is blank: `gravel import --label` adds one");
    }
    super::print(format!("wrote {}\n", output.display()))?;
    Ok(ExitCode::SUCCESS)
}
