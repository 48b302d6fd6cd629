fn main() {
    // `include_dir!` notices edited files by itself, but not added ones.
    println!("cargo:rerun-if-changed=data");
}
