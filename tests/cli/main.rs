//! The `gravel` program, run as its users run it.

mod bench;
mod captures;
mod desk;
mod files;
mod headless;
mod hostile;
mod recordings;
mod saves;
mod usage;
