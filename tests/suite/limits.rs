//! Each limit is refused by name.

use itertools::Itertools;

use crate::support::run;

#[test]
fn input_past_a_limit_is_refused() {
    let letters = |count: usize| "AB".repeat(count / 2);
    let cases = [
        ("solve", " ".repeat(2_000_001), "2000000 bytes in a line or puzzle"),
        ("solve", "A\n".repeat(1_000_001), "2000000 bytes in a line or puzzle"),
        ("solve", format!("{} = C", letters(100_002)), "100000 symbols in a word"),
        ("solve", format!("{}A = B", "A+".repeat(100_000)), "100000 terms"),
        ("solve", format!("{} = A", "?".repeat(2_001)), "2000 different letters and blanks"),
        ("solve", format!("{}A{} = B", "(".repeat(101), ")".repeat(101)), "100 levels of nesting"),
        ("solve", format!("{}A = B", "-".repeat(100_000)), "100 levels of nesting"),
        ("solve", format!("{}A = B", "A/".repeat(1_000)), "100 levels of nesting"),
        ("solve", "A ^ BCDEF = G".into(), "10000 for the largest value of an exponent"),
        ("solve", "A ^ B ^ C ^ D = G".into(), "10000 for the largest value of an exponent"),
        ("solve", "(AB ^ 9999) ^ 9999 = G".into(), "250000 decimal digits"),
        ("solve", format!("{0} / C = D; - {0} = 0", letters(202)), "200 symbols in a row"),
        ("solve", "AB\n".repeat(2_001), "2000 lines in a stacked puzzle"),
        ("encode", format!("{}A=B", "ABABABABABABABABABA+".repeat(95_000)), "2000000 bytes"),
        ("encode", format!("{0} * {0} = {0}{0}", letters(5_000)), "5000000 clauses"),
        ("find sums --addends 2..101", "a b".into(), "100 addends"),
        ("find shapes '20 + 20 = 20'", String::new(), "40 letters in a shape"),
        ("patterns", "word\n".repeat(6_400_001), "32000000 bytes in a word list"),
    ];
    for (command, input, limit) in cases {
        run(command, input).expect(2, &format!("past the limit of {limit}"));
    }
}

#[test]
fn the_deepest_nesting_is_solved() {
    let text = format!("{}A{} = 5", "(0 + ".repeat(99), ")".repeat(99));
    for engine in ["sat", "search"] {
        // Among many puzzles, each runs on a thread with a small stack.
        let done = run(
            &format!("solve --format map --threads 2 --engine {engine}"),
            [&text; 9].iter().join("\n"),
        );
        assert_eq!(done.out, "{\"A\":5}\n".repeat(9));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn long_chains_fit_in_a_gigabyte() {
    let folder = crate::support::Folder::new();
    let blanks = "?*?+".repeat(990);
    for chain in ["AB*".repeat(90_000), "A/BC+".repeat(20_000), blanks + &"A*B+".repeat(48_000)] {
        folder.write("puzzle", &format!("{chain}A = 0"));
        folder
            .shell("ulimit -v 1000000; cryptarith solve --engine search --threads 1 -f puzzle")
            .expect(1, "none");
    }
}
