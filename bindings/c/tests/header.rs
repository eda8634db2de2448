//! The header is committed, so that a C project needs no generator. `AFFRAY_REGENERATE=1` rewrites it.

use std::path::Path;
use std::{env, fs};

#[test]
fn the_header_is_the_one_that_the_source_gives() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let config = cbindgen::Config::from_file(root.join("cbindgen.toml")).unwrap();
    let header = cbindgen::Builder::new()
        .with_config(config)
        .with_src(root.join("src/lib.rs"));
    let (mut generated, path) = (Vec::new(), root.join("include/affray.h"));
    header.generate().unwrap().write(&mut generated);
    if env::var_os("AFFRAY_REGENERATE").is_some() {
        fs::write(&path, &generated).unwrap();
    }
    assert_eq!(
        fs::read_to_string(path).unwrap().replace("\r\n", "\n"),
        String::from_utf8(generated).unwrap()
    );
}
