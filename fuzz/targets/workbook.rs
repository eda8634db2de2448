//! The parts of a workbook, parted by zero bytes, each with its name on its first line. They are zipped here, since a
//! change to a zip's own bytes only fails its checksum.
#![no_main]

use std::io::{Cursor, Write};
use std::ops::Range;

use affray::Ruleset;
use affray::pack::Source;
use affray_fuzz::play;
use fastrand::Rng;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

const EDGES: &str = "|0|1|-1|14|164|65536|1048577|4294967295|4294967296|18446744073709551615|1e308|1e-320|NaN|inf\
    |A0|A1|B2|XFD1048576|ZZZZZZZ1|A4294967296|A1:XFD1048576|C3:A1|B2:C3|$A$1|s|str|inlineStr|b|d|e|n|shared|#N/A\
    |0%|+0%|000|[h]:mm|&quot;|&amp;|&#0;|_x000D_|_xD800_|é|/|..";

fn zipped(bytes: &[u8]) -> Option<Vec<u8>> {
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for part in bytes.split(|&byte| byte == 0) {
        let (name, xml) = part.split_at(part.iter().position(|&byte| byte == b'\n')?);
        zip.start_file(String::from_utf8_lossy(name), stored).ok()?;
        zip.write_all(&xml[1..]).ok()?;
    }
    Some(zip.finish().ok()?.into_inner())
}

/// What stands between each `open` and the next `close`.
fn spans(bytes: &[u8], open: &[u8], close: u8) -> Vec<Range<usize>> {
    let starts = (open.len()..bytes.len()).filter(|&at| bytes[..at].ends_with(open));
    let span = |at: usize| Some(at..at + bytes[at..].iter().position(|&byte| byte == close)?);
    starts.filter_map(span).collect()
}

/// Replaces an attribute's value, an element's text or a tag, which leaves the XML readable.
fn changed(bytes: &[u8], rng: &mut Rng) -> Option<Vec<u8>> {
    let (open, close) = rng.choice([("=\"", b'"'), ("=\"", b'"'), (">", b'<'), ("<", b'>')])?;
    let all = spans(bytes, open.as_bytes(), close);
    let (old, other) = (rng.choice(&all)?, rng.choice(&all)?);
    let new = match open != "<" && rng.bool() {
        true => rng.choice(Vec::from_iter(EDGES.split('|')))?.as_bytes(),
        false => &bytes[other.clone()],
    };
    Some([&bytes[..old.start], new, &bytes[old.end..]].concat())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some(workbook) = zipped(bytes) {
        let source = Source::new().file("game.xlsx", workbook);
        let compiled = source.and_then(|source| Ruleset::compile(&source));
        play::pack(compiled, &mut play::dice(bytes));
    }
});

libfuzzer_sys::fuzz_mutator!(|bytes: &mut [u8], size: usize, most: usize, seed: u32| {
    let rng = &mut Rng::with_seed(seed.into());
    match changed(&bytes[..size], rng).filter(|new| new.len() <= most && rng.u8(..4) > 0) {
        Some(new) => {
            bytes[..new.len()].copy_from_slice(&new);
            new.len()
        }
        None => libfuzzer_sys::fuzzer_mutate(bytes, size, most),
    }
});
