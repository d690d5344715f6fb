//! Lists the files of `entries/` and `examples/`, so that adding one needs no code.

use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut files = Vec::new();
    for folder in ["entries", "examples"] {
        println!("cargo::rerun-if-changed={folder}");
        for file in fs::read_dir(folder)? {
            let file = file?.file_name();
            if let Some(name) = file.to_string_lossy().strip_suffix(".toml") {
                files.push((name.to_owned(), folder));
            }
        }
    }
    files.sort();
    let mut code = String::from("&[\n");
    for (name, folder) in files {
        let text =
            format!("include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {:?}))", format!("/{folder}/{name}.toml"));
        writeln!(code, "BuiltIn {{ name: {name:?}, is_entry: {}, text: {text} }},", folder == "entries")?;
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("files.rs"), code + "]\n")?)
}
