//! The tutorial's stages, checked against the formulas that they teach.

mod driving;
mod geometry;
mod painting;
mod stage;
