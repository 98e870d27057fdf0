//! Worked layouts are made from numbers by schoolbook methods, printed in each notation, and read back.

use cryptarith::{Engine, Puzzle, Rules};
use fastrand::Rng;
use itertools::Itertools;

use crate::random_puzzles::seeds;
use crate::support::{agreed_solutions, answers, cipher, dimacs, options, run, written};

/// A number, and how many places it ends left of the right edge.
type Row = (u128, usize);

/// A number of that many digits, a quarter of which are 0.
fn number(random: &mut Rng, base: u128, digits: usize) -> u128 {
    let first = random.u128(1..base);
    (1..digits).fold(first, |all, _| {
        all * base + if random.u32(..4) == 0 { 0 } else { random.u128(1..base) }
    })
}

/// The rows of a division or root. `cost(so_far, digit)` is what the next digit takes away.
fn long_method(
    whole: u128,
    base: u128,
    group: u32,
    cost: impl Fn(u128, u128) -> u128,
) -> (u128, Vec<Row>) {
    let (mut result, mut left, mut rows, unit) = (0, 0, Vec::new(), base.pow(group));
    for place in (0..=whole.ilog(unit)).rev() {
        left = left * unit + whole / unit.pow(place) % unit;
        let digit = (0..base).rfind(|&digit| cost(result, digit) <= left).unwrap();
        if digit > 0 {
            let shift = (place * group) as usize;
            rows.extend((result > 0).then_some((left, shift)));
            rows.push((cost(result, digit), shift));
            left -= cost(result, digit);
        }
        result = result * base + digit;
    }
    rows.push((left, 0));
    (result, rows)
}

struct Layout {
    /// Each way to write it on one line.
    lines: Vec<String>,
    /// The stacked lines, each with its shift.
    stack: Vec<(String, usize)>,
}

fn layout(seed: u64, base: u32, word: &dyn Fn(u128) -> String) -> Layout {
    let (random, radix) = (&mut Rng::with_seed(seed), u128::from(base));
    let (first, second) =
        (number(random, radix, 3), number(random, radix, 3 + seed as usize % 5 / 4));
    let rule = |length: usize| ["-", "=", "─", "―"][seed as usize / 4 % 4].repeat(length);
    if seed.is_multiple_of(4) {
        let second = if second.is_multiple_of(radix * radix) { second + 1 } else { second };
        let digits = (0..=second.ilog(radix))
            .map(|place| (second / radix.pow(place) % radix, place as usize));
        let rows =
            digits.filter(|row| row.0 > 0).map(|(digit, shift)| (word(digit * first), shift));
        let (rows, [a, b, total]) = (rows.collect_vec(), [first, second, first * second].map(word));
        let partials = |gap| rows.iter().map(|row| &row.0).join(gap);
        let lines = vec![
            format!("{a} * {b} = {} = {total}", partials("; + ")),
            format!("{a}*{b}={}={total}", partials("+")),
        ];
        let head = [a, format!("×   {b}"), rule(8)].map(|line| (line, 0));
        return Layout { lines, stack: [&head[..], &rows, &[(rule(8), 0), (total, 0)]].concat() };
    }
    let group = (seed % 4) as u32;
    let exact = if group == 1 { first * second } else { second.pow(group) };
    let whole = exact + if random.bool() { 0 } else { random.u128(..first.min(second)) };
    let (result, rows) = long_method(whole, radix, group, |so_far, digit| match group {
        1 => digit * first,
        _ => (so_far * radix + digit).pow(group) - (so_far * radix).pow(group),
    });
    assert_eq!(result, second);
    let rows = rows.into_iter().map(|(row, shift)| (word(row), shift)).collect_vec();
    let steps = |minus: &str, equals: &str| {
        rows.iter().tuples().map(|(a, b)| format!("{minus}{}{equals}{}", a.0, b.0)).join("")
    };
    let ([divisor, result, whole], radical) =
        ([first, result, whole].map(word), ["", "", "√", "∛"][group as usize]);
    let groups =
        whole.as_bytes().rchunks(group as usize).rev().map(String::from_utf8_lossy).join("'");
    let (spoken, tight, bracket) = match group {
        1 => (format!("{whole} / {divisor} = "), format!("{whole}/{divisor}="), divisor + ")"),
        _ => (format!("{groups} gives root "), format!("{radical}{whole}="), radical.into()),
    };
    let lines = vec![spoken + &result + &steps("; - ", " = "), tight + &result + &steps("-", "=")];
    let mut stack = vec![
        (result.chars().join(&" ".repeat(group as usize - 1)), 0),
        ("_".repeat(6), 0),
        (bracket + &whole, 0),
    ];
    for (subtracted, left) in rows.iter().tuples() {
        stack.extend([subtracted.clone(), (rule(subtracted.0.len()), subtracted.1), left.clone()]);
    }
    Layout { lines, stack }
}

fn notations(Layout { lines, stack }: Layout) -> Vec<String> {
    let indented =
        stack.iter().map(|(line, shift)| format!("{line:>0$}", 24 - shift)).collect_vec();
    let is_rule = |line: &&String| !line.contains(char::is_alphanumeric);
    let stacks = [
        indented.join("\n"),
        indented.iter().filter(|line| !is_rule(line)).join("\r\n"),
        indented.iter().map(|line| line.chars().join(" ")).join("\n"),
        stack.iter().map(|(line, _)| line).join("\n"),
    ];
    [lines, stacks.into()].concat()
}

#[test]
fn the_planted_solution_is_found_in_every_notation() {
    for seed in seeds(84) {
        let base = 6 + (seed % 7) as u32;
        let encipher = cipher(&mut Rng::with_seed(seed), base);
        let planted = &layout(seed, base, &|number| written(number, base)).lines[0];
        let mut rules = Rules::default();
        rules.base = Some(base);
        let texts = notations(layout(seed, base, &|number| encipher(&written(number, base))));
        for (index, text) in texts.iter().enumerate() {
            let puzzle =
                Puzzle::parse(text, &rules).unwrap_or_else(|error| panic!("{error} in\n{text}"));
            let solutions = match index {
                0 | 2 => agreed_solutions(&puzzle),
                _ => puzzle
                    .solutions(&options(Engine::Search, 1))
                    .map(|one| one.unwrap().numbers())
                    .collect(),
            };
            assert!(solutions.contains(planted), "{planted} in base {base} from\n{text}");
            if index == 0 {
                crate::explaining::check(&puzzle, &Vec::from_iter(solutions.clone()));
            }
            if index == 0 && seed % 3 == 0 {
                assert_eq!(answers(&dimacs(&puzzle)).count(), solutions.len(), "{text}");
            }
        }
    }
}

#[test]
fn a_remainder_must_be_less_than_the_divisor() {
    let solutions = |text: &str| Vec::from_iter(agreed_solutions(&text.parse().unwrap()));
    // A quotient of 13 would fit every equation, but leave 7.
    assert_eq!(solutions("59 / 4 = 1?; - 4 = 19; - ?? = ?"), ["59 / 4 = 14; - 4 = 19; - 16 = 3"]);
}

#[test]
fn rows_that_do_not_fit_are_named() {
    run("solve", "GREEDY / TIME = HEL; - HRTI = TMDGD; - YR = EREY; - EMGL = RII")
        .expect(2, "row 3 of the working, YR");
    run("solve", "  ABC\n×  DE\n   FC\n DEC\n HGBC").expect(2, "row 1 of the working, FC");
    run("solve", "GREEDY / TIME = HEL; - HRTI =").expect(2, "expected the working to go on");
}

#[test]
fn partial_products_may_be_padded_or_start_from_the_left() {
    for (text, planted) in [
        ("  AB\n× AB\n  CD\n EC0\nF0BD", "32 * 32 = 64; + 960 = 1024"),
        ("  AB\n× AB\n  CD\n ECO\nFOBD", "32 * 32 = 64; + 960 = 1024"),
        ("  1A34\n×  205\n  6170\n246800\n252970", "1234 * 205 = 6170; + 246800 = 252970"),
        ("  1A34\n×  2O5\n  617O\n2468O\n25297O", "1234 * 205 = 6170; + 24680 = 252970"),
        (" 1A3\n× 45\n492\n 615\n5535", "123 * 45 = 615; + 492 = 5535"),
    ] {
        assert!(agreed_solutions(&text.parse().unwrap()).contains(planted), "{text}");
    }
    run("solve", "1A3\n× 45\n492\n615\n5535").expect(1, "taken to be the last digit's");
}

#[test]
fn a_root_or_radicand_may_spell_a_word_of_the_notation() {
    for text in [
        "BCBC gives root IS; - BC = DBC; - DBC",
        "BCBCBC gives root ARE; - BC = DBC; - FGH = EBC; - EBC",
        "BCBCBC gives square root AND; - BC = DBC; - FGH = EBC; - EBC",
        "AND gives root BC; - D = END; - END",
        "WHERE gives root ABC; - D = EHE; - FG = GRE; - GRE",
    ] {
        let puzzle: Puzzle = text.parse().unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!(puzzle.to_string().replace('\'', ""), text.replace("square ", ""));
    }
}
