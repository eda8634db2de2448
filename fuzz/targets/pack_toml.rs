//! A pack as TOML. After a zero byte comes an override.
#![no_main]

use affray::Ruleset;
use affray::pack::Source;
use affray_fuzz::play;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut parts = bytes.splitn(2, |&byte| byte == 0);
    let source = Source::new().file("pack.toml", parts.next().unwrap());
    let source = source.map(|source| {
        parts.fold(source, |source, set| {
            source.set(&String::from_utf8_lossy(set))
        })
    });
    play::pack(
        source.and_then(|source| Ruleset::compile(&source)),
        &mut play::dice(bytes),
    );
});
