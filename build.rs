//! `include_dir!` cannot tell Cargo that a bundled cart has changed.

fn main() {
    println!("cargo::rerun-if-changed=carts");
}
