//! Real external solvers and the independent proof checker. `.ci/run` installs and runs them.

use crate::hard_puzzles::tall_sum;
use crate::support::{DIVISION, FOUR, Folder, MONEY, ROOT, in_project};

const SOLVERS: [&str; 5] = ["cadical", "minisat", "cryptominisat5", "picosat", "z3"];

#[test]
#[ignore = "needs cadical, minisat, cryptominisat5, picosat and z3"]
fn each_solver_enumerates() {
    let folder = Folder::new();
    for solver in SOLVERS {
        for (text, count) in [
            (MONEY, 1),
            (FOUR, 7),
            (DIVISION, 1),
            ("A + B = AA", 0),
            ("ABCDE + FGHIJ = K", 0),
            ("1 + 1 = 2", 1),
        ] {
            let json = folder.run(&format!("count --format json --solver {solver}"), text).json();
            assert_eq!(
                (&json[0]["count"], &json[0]["trusted"]),
                (&count.into(), &true.into()),
                "{solver} {text}"
            );
        }
    }
    assert_eq!(folder.names(), [""; 0]);
}

#[test]
#[ignore = "needs cadical, minisat, cryptominisat5, picosat and z3"]
fn each_solvers_answer_decodes() {
    let folder = Folder::new();
    for solver in SOLVERS {
        for (text, code, shown) in
            [(MONEY, 0, "10652"), (ROOT, 0, "96'27"), ("A + B = AA", 1, "trusted")]
        {
            folder.run("encode -o puzzle.cnf", text).expect(0, "");
            let redirect = if solver == "minisat" { "" } else { ">" };
            folder
                .shell(&format!("{solver} puzzle.cnf {redirect} answer"))
                .expect(if solver == "z3" { 0 } else { 10 + 10 * code }, "");
            folder.run("decode puzzle.cnf answer", "").expect(code, shown);
        }
    }
}

#[test]
#[ignore = "needs cadical, cryptominisat5 and picosat"]
fn a_solver_that_gives_up_gives_no_verdict_and_one_that_counts_agrees() {
    let folder = Folder::new();
    for solver in ["cadical -c 1", "cryptominisat5 --maxconfl 1", "picosat -l 1"] {
        let done = folder.run(&format!("solve --solver '{solver}'"), "HORN * DRUM = HARP * DORA");
        done.expect(3, "unknown: the solver gave up");
    }
    folder
        .shell(&format!("cryptarith encode '{FOUR}' | picosat --all"))
        .expect(20, "s SOLUTIONS 7");
}

#[test]
#[ignore = "needs rate"]
fn rate_accepts_proofs() {
    let folder = Folder::new();
    let skeleton = "  □□E7\n-  NNN\n   EEE";
    for text in [
        MONEY,
        FOUR,
        DIVISION,
        ROOT,
        skeleton,
        "T^E * S^T = TEST",
        "SEND + MORE = MONEYS",
        "ABCDE + FGHIJ = K",
        "AB + BA = CDE",
        "1 = 1",
        "AB + CD = EF && prime(AB) && not prime(CD) && square(EF)",
        "ABCD * EF = GH * IJA",
        &tall_sum(0, 12, 6),
    ] {
        folder.run("prove -o .", text).expect(0, "proved");
        folder.shell("rate puzzle.cnf proof.drat").expect(0, "s VERIFIED");
    }
    for format in [1, 2] {
        let stored = in_project(&format!("tests/stored/format-{format}/proof"));
        let stored = stored.display().to_string();
        let quoted = shlex::try_quote(&stored).unwrap();
        folder.shell(&format!("cd {quoted} && rate puzzle.cnf proof.drat")).expect(0, "s VERIFIED");
    }
}

#[test]
#[ignore = "needs rate"]
fn rate_refuses_a_proof_for_the_formula_without_its_blocking_clause() {
    let folder = Folder::new();
    folder.run("prove -o .", MONEY).expect(0, "proved");
    folder.run("encode -o open.cnf", MONEY).expect(0, "");
    folder.shell("rate open.cnf proof.drat").expect(1, "s NOT VERIFIED");
}
