//! The LaTeX commands that are understood.

/// Two hard spaces, which keep apart equations that stand side by side.
pub(super) const WIDE_GAP: &str = "\u{A0}\u{A0}";

/// What opens or closes a formula.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Delimiter {
    Inline,
    Display,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Command {
    Delimiter(Delimiter),
    /// It stands for this text, which is empty if the command only sets the style or fine spacing.
    Text(&'static str),
    /// It only changes the look of its argument.
    Font,
    /// Its argument is text, even in a formula.
    Prose,
    Underline,
    /// `\left` or `\right`, which a `.` or a brace may follow.
    Fence,
    /// Its argument says nothing about the puzzle.
    Setting,
    Overline,
    Boxed,
    Phantom,
    Fraction,
    Root,
    /// `\enclose{longdiv}{...}`
    Enclose,
    Multicolumn,
    Begin,
    End,
    EndOfRow,
    Rule,
    PartialRule,
}

pub(super) fn command(name: &str) -> Option<Command> {
    Some(match name {
        "text" | "textrm" | "textbf" | "textit" | "textnormal" | "mbox" | "hbox" | "emph" => {
            Command::Prose
        }
        "texttt" | "textsf" | "textsc" | "mathrm" | "mathtt" | "mathbf" | "mathit" | "mathsf"
        | "mathnormal" | "mathord" | "boldsymbol" | "operatorname" => Command::Font,
        "(" | ")" => Command::Delimiter(Delimiter::Inline),
        "[" | "]" => Command::Delimiter(Delimiter::Display),
        "underline" | "underbar" => Command::Underline,
        "left" | "right" => Command::Fence,
        "hspace" | "vspace" | "color" | "textcolor" | "label" | "tag" | "require" => {
            Command::Setting
        }
        "overline" | "bar" => Command::Overline,
        "boxed" | "fbox" => Command::Boxed,
        "phantom" | "hphantom" => Command::Phantom,
        "frac" | "dfrac" | "tfrac" => Command::Fraction,
        "sqrt" => Command::Root,
        "enclose" => Command::Enclose,
        "multicolumn" => Command::Multicolumn,
        "begin" => Command::Begin,
        "end" => Command::End,
        "\\" | "cr" | "newline" => Command::EndOfRow,
        "hline" | "midrule" => Command::Rule,
        "cline" | "cmidrule" => Command::PartialRule,
        _ => Command::Text(text(name)?),
    })
}

fn text(name: &str) -> Option<&'static str> {
    Some(match name {
        "," | ";" | ":" | "!" | "toprule" | "bottomrule" | "noindent" | "big" | "Big" | "bigl"
        | "bigr" | "displaystyle" | "textstyle" | "rm" | "tt" | "bf" | "it" | "sf" | "small"
        | "large" | "Large" | "LARGE" | "huge" | "Huge" | "centering" | "nonumber" | "notag" => "",
        " " | "" | "enspace" | "space" => " ",
        "quad" | "qquad" => WIDE_GAP,
        "times" | "cdot" => "×",
        "div" => "÷",
        "ast" => "*",
        "bmod" | "%" => "%",
        "le" | "leq" | "leqslant" => "≤",
        "ge" | "geq" | "geqslant" => "≥",
        "ne" | "neq" => "≠",
        "lt" => "<",
        "gt" => ">",
        "gcd" => "gcd",
        "lor" => " or ",
        "{" => "{",
        "}" => "}",
        "_" => "_",
        "$" => "$",
        "#" => "#",
        "&" => "&",
        "dots" | "ldots" | "cdots" => "...",
        "square" | "Box" => "□",
        "blacksquare" => "■",
        "triangle" | "bigtriangleup" | "Delta" => "△",
        "bigcirc" => "◯",
        "star" | "bigstar" => "★",
        "Diamond" | "diamond" | "lozenge" => "◇",
        "spadesuit" => "♠",
        "heartsuit" => "♡",
        "diamondsuit" => "♢",
        "clubsuit" => "♣",
        _ => return None,
    })
}

/// How many arguments an environment takes, or `None` if it is not understood.
pub(super) fn environment_arguments(name: &str) -> Option<usize> {
    match name.trim_end_matches('*') {
        "array" | "tabular" | "alignat" => Some(1),
        "matrix" | "smallmatrix" | "align" | "aligned" | "eqnarray" | "equation" | "split"
        | "gather" | "gathered" | "cases" | "center" | "displaymath" | "math" => Some(0),
        _ => None,
    }
}

/// Whether the equations in the rows of an environment belong together.
pub(super) fn is_system(name: &str) -> bool {
    ["cases", "align", "eqnarray", "gather", "split"].iter().any(|start| name.starts_with(start))
}
