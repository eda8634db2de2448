//! Sheets to the bytes of files.

use std::io;

use rust_xlsxwriter::{Format, Workbook, XlsxError};

use super::tables::Sheet;
use crate::pack::sheets::cell::needs_guard;

type Files = Vec<(String, Vec<u8>)>;

pub(super) fn csv(sheets: &[Sheet]) -> io::Result<Files> {
    let file = |sheet: &Sheet| {
        // Without the byte-order mark, Excel garbles accents.
        let mut writer = csv::WriterBuilder::new()
            .terminator(csv::Terminator::CRLF)
            .from_writer(Vec::from("\u{feff}"));
        for row in &sheet.rows {
            writer.write_record(row.iter().map(|cell| &cell.text))?;
        }
        let bytes = writer.into_inner().map_err(|error| error.into_error())?;
        Ok((format!("{}.csv", sheet.name), bytes))
    };
    sheets.iter().map(file).collect()
}

pub(super) fn xlsx(sheets: &[Sheet]) -> Result<Files, XlsxError> {
    const WIDEST_PIXELS: u32 = 320;
    if sheets.is_empty() {
        return Ok(Vec::new());
    }
    // With these, text stays text when its cell is edited.
    let text = Format::new().set_num_format("@");
    let (guarded, header) = (Format::new().set_quote_prefix(), text.clone().set_bold());
    let mut workbook = Workbook::new();
    for sheet in sheets {
        let tab = workbook.add_worksheet().set_name(&sheet.name)?;
        for (row, cells) in (0..).zip(&sheet.rows) {
            for (column, cell) in (0..).zip(cells).filter(|(_, cell)| !cell.text.is_empty()) {
                let format = match row {
                    0 => &header,
                    _ if needs_guard(&cell.text) => &guarded,
                    _ => &text,
                };
                match cell.text.parse::<f64>() {
                    Ok(number) if cell.is_number => tab.write_number(row, column, number)?,
                    _ => tab.write_string_with_format(row, column, &cell.text, format)?,
                };
            }
        }
        tab.set_freeze_panes(1, 1)?
            .set_autofit_max_width(WIDEST_PIXELS)
            .autofit();
    }
    Ok(vec![("pack.xlsx".into(), workbook.save_to_buffer()?)])
}
