//! Files parted by zero bytes, each with its name on its first line. What loads must also export.
#![no_main]

use affray::Ruleset;
use affray::pack::{SheetFormat, Source};
use affray_fuzz::play;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let source = bytes
        .split(|&byte| byte == 0)
        .try_fold(Source::new(), |source, file| {
            let mut parts = file.splitn(2, |&byte| byte == b'\n');
            source.file(
                &String::from_utf8_lossy(parts.next().unwrap()),
                parts.next().unwrap_or_default(),
            )
        });
    let (compiled, rng) = (
        source.and_then(|source| Ruleset::compile(&source)),
        &mut play::dice(bytes),
    );
    if let (Ok(rules), 0) = (&compiled, rng.u8(..4)) {
        rules
            .pack()
            .to_sheets(SheetFormat::Csv)
            .expect("a small pack exports");
    }
    play::pack(compiled, rng);
});
