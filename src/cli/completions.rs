//! `gravel completions`: tab completion for a shell.

use std::process::ExitCode;

use clap::CommandFactory;
use clap_complete::Shell;

#[derive(clap::Args)]
#[command(after_help = "Example, for ~/.bashrc:\n  source <(gravel completions bash)")]
pub struct Args {
    /// The shell to write the script for
    shell: Shell,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut script = Vec::new();
    clap_complete::generate(
        args.shell,
        &mut super::Cli::command(),
        "gravel",
        &mut script,
    );
    super::print(script)?;
    Ok(ExitCode::SUCCESS)
}
