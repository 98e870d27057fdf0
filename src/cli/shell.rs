//! Command lines as the user's shell writes them. On Windows a backslash is part of a path, and
//! only double quotes hold words together.

/// The key that ends what is typed at a terminal.
pub const END_OF_INPUT: &str = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };

/// `None` if a quote is not closed.
pub fn split(line: &str) -> Option<Vec<String>> {
    if cfg!(windows) { split_for_windows(line) } else { shlex::split(line) }
}

pub fn quote(word: &str) -> String {
    if cfg!(windows) {
        return format!("\"{word}\"");
    }
    shlex::try_quote(word).unwrap_or_default().into_owned()
}

fn split_for_windows(line: &str) -> Option<Vec<String>> {
    shlex::split(
        &line.split('"').enumerate().map(escape_for_windows).collect::<Vec<_>>().join("\""),
    )
}

/// Every second part of a line that is cut at its double quotes lies within them.
fn escape_for_windows((index, part): (usize, &str)) -> String {
    let part = part.replace('\\', "\\\\");
    if index % 2 == 1 { part } else { part.replace('\'', "\\'").replace('#', "\\#") }
}

#[cfg(test)]
mod tests {
    use super::split_for_windows;

    #[test]
    fn windows_paths_keep_their_backslashes() {
        let words = |line| split_for_windows(line).map(|words| words.join("|"));
        assert_eq!(words(r"C:\tools\cadical.exe -q").unwrap(), r"C:\tools\cadical.exe|-q");
        assert_eq!(
            words(r#""C:\Program Files\" \\host\o'x"#).unwrap(),
            r"C:\Program Files\|\\host\o'x"
        );
        assert_eq!(words(r#""C:\open"#), None);
    }
}
