#[path = "../../tests/find_shared.rs"]
mod find_shared;

fn main() {
    find_shared::main();
    // The compiler knows only the files that were built in, and would miss a new one.
    println!("cargo::rerun-if-changed=../../assets/overrides");
}
