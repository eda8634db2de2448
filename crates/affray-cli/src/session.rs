//! `affray session`: the session protocol as JSON Lines on standard input and output.

use std::io::{self, BufRead, BufWriter, Read, Write};

use affray_session::{REQUEST_BYTES, Session};

use crate::failure::Failure;
use crate::terminal;

pub fn session() -> Result<(), Failure> {
    let (mut session, mut input, mut out) = (
        Session::new().reading_files(),
        io::stdin().lock(),
        // Replies have no colours, and the filter that drops them would read every byte.
        BufWriter::new(io::stdout().lock()),
    );
    while let Some(line) = next_line(&mut input)
        .map_err(|cause| Failure::Input(format!("cannot read the input: {cause}")))?
    {
        if !line.trim_ascii().is_empty() {
            session.write_answer(line, &mut terminal::Escaping(&mut out))?;
            writeln!(out)?;
            out.flush()?;
        }
    }
    Ok(())
}

/// Of a line that is too long, just enough for the session to refuse it.
fn next_line(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let mut line = Vec::new();
    input
        .by_ref()
        .take(REQUEST_BYTES as u64 + 1)
        .read_until(b'\n', &mut line)?;
    if line.len() > REQUEST_BYTES && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    line.shrink_to_fit();
    Ok(Some(line).filter(|line| !line.is_empty()))
}
