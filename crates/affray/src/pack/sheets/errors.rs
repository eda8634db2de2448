//! What spreadsheets show for a formula that failed. They save it to CSV in their user's language.

use super::naming::is_set_aside;

/// Those that end in neither `!` nor `?`. Most are `#N/A`.
const UNMARKED: &str =
    "N/A NV N/V N/D N/B I/T Н/Д Δ/Υ YOK HIÁNYZIK NEDOSTUPNÝ NENÍ_K_DISPOZICI GETTING_DATA FMT";
/// What LibreOffice puts before a code, as in `Err:502`.
const BEFORE_CODE: &str = "Err Error Erro Errore Erreur Fehler Fout Fel Fejl Feil Virhe Błąd Chyba Hiba Hata Ошибка Помилка Σφάλμα エラー 错误 錯誤 오류";

pub(super) fn is_error(text: &str) -> bool {
    let is_among = |words: &str, word: &str| words.split(' ').any(|known| known == word);
    if let Some(name) = text.strip_prefix('#') {
        // By its shape, since each language and each new version has names of its own. `#TODO!` is a comment.
        let is_shouted = name.ends_with(['!', '?'])
            && name.contains(char::is_uppercase)
            && !name.contains(|c: char| c.is_lowercase() || c.is_whitespace());
        return is_shouted && !is_set_aside(name) || is_among(UNMARKED, name);
    }
    text.split_once(':').is_some_and(|(word, code)| {
        matches!(code.trim_start().parse(), Ok(500..600)) && is_among(BEFORE_CODE, word.trim_end())
    })
}
