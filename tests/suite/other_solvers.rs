//! SMT-LIB, MiniZinc and OPB: the files, and what z3, MiniZinc and clasp make of them.

use std::collections::BTreeSet;
use std::fs;

use cryptarith::{ErrorKind, ExportFormat, Options, Puzzle};
use itertools::Itertools;

use crate::random_puzzles::{KINDS, seeds};
use crate::support::{DIVISION, FOUR, Folder, MONEY, ROOT, in_project, run};

const FORMATS: [ExportFormat; 3] = [ExportFormat::Smt2, ExportFormat::MiniZinc, ExportFormat::Opb];

fn export(puzzle: &Puzzle, format: ExportFormat, block: bool) -> Result<String, cryptarith::Error> {
    puzzle.export(format, block, &Options::default())
}

/// `CRYPTARITH_UPDATE=1` rewrites them.
#[test]
fn the_reference_models_are_current() {
    for format in FORMATS {
        let path = in_project(&format!("encodings/money.{}", format.extension()));
        let current = export(&MONEY.parse().unwrap(), format, false).unwrap();
        if std::env::var_os("CRYPTARITH_UPDATE").is_some() {
            fs::write(&path, &current).unwrap();
        }
        assert_eq!(fs::read_to_string(path).unwrap(), current);
    }
}

#[test]
fn the_name_of_the_file_chooses_the_format() {
    let folder = Folder::new();
    for (name, mark) in [
        ("m.smt2", "(check-sat)"),
        ("m.MZN", "solve satisfy"),
        ("m.opb", "#variable="),
        ("m", "p cnf"),
    ] {
        folder.run(&format!("encode -o {name}"), MONEY).expect(0, "");
        assert!(folder.read(name).contains(mark), "{name}");
    }
    run("encode --to opb", "AB * C = DE")
        .expect(2, "OPB cannot hold this puzzle: it is not linear");
    run("encode --to minizinc", "ABC ^ DE > F").expect(2, "MiniZinc cannot hold");
    run("encode --to smt2 --encoding direct", MONEY).expect(2, "for DIMACS only");
}

#[test]
fn deep_nesting_is_written_once() {
    let text = format!("{}A{} > 9", "B + (".repeat(60), ")".repeat(60));
    for format in FORMATS {
        assert!(export(&text.parse().unwrap(), format, false).unwrap().len() < 5_000);
    }
}

#[test]
fn whatever_the_letters_a_file_is_ascii() {
    let puzzle: Puzzle = "👍🏽Ж + שe = 漢o".parse().unwrap();
    for format in FORMATS {
        let text = export(&puzzle, format, false).unwrap();
        assert!(
            text.lines().flat_map(str::chars).all(|symbol| matches!(symbol, ' '..='~')),
            "{text}"
        );
    }
}

#[test]
fn a_folder_gets_every_puzzle_or_none() {
    let folder = Folder::new();
    let puzzles = format!("{MONEY}\n{FOUR}\nA + B = AA\n");
    for _ in 0..2 {
        folder.run("encode --to opb -o family/", &puzzles).expect(0, "3 files");
    }
    let table = "file,base,unknowns,solutions,expected\n00001.opb,10,8,1,sat\n00002.opb,10,6,7,sat\n00003.opb,10,2,0,unsat\n";
    assert_eq!(folder.read("family/counts.csv"), table);
    assert!(folder.read("family/00002.opb").contains(FOUR));

    let blocked = Folder::new();
    for format in ["dimacs", "opb"] {
        blocked
            .run(&format!("encode --to {format} --block -o family/"), &puzzles)
            .expect(0, "3 files");
        let table = blocked.read("family/counts.csv");
        let rows = table.lines().skip(1).map(|row| row.split_once(',').unwrap().1);
        assert_eq!(rows.collect::<Vec<_>>(), ["10,8,1,unsat", "10,6,7,unsat", "10,2,0,unsat"]);
    }

    for output in ["family", "new/deep/"] {
        let failed = folder.run(&format!("encode --to opb -o {output}"), "A + A = B\nA * B = C\n");
        failed.expect(2, "line 2: OPB cannot hold");
    }
    folder.write("family/00001.cnf", "mine");
    folder.run("encode -o family", MONEY).expect(2, "not part of an earlier family");
    assert_eq!(
        (folder.read("family/counts.csv"), folder.names()),
        (table.into(), vec!["family".into()])
    );
    assert_eq!(fs::read_dir(folder.path("family")).unwrap().count(), 5);

    folder.run("encode --to opb -o family", MONEY).expect(0, "1 file");
    assert!(!folder.path("family/00002.opb").exists() && folder.read("family/00001.cnf") == "mine");
}

/// Every form of puzzle. The counts of the random ones come from the brute force.
fn puzzles(rounds: u64) -> Vec<(Puzzle, usize)> {
    let long = format!("{} + {} = {}", "AB".repeat(20), "BA".repeat(20), "C".repeat(40));
    let forms = [
        (MONEY, 1),
        (FOUR, 7),
        ("A + B = AA", 0),
        (&long, 32),
        (DIVISION, 1),
        (ROOT, 1),
        ("SLEEP * BED = RLPOVD; + RBDBRR; + OPLCS = COVERED", 1),
        ("AB + AC = BD\n -    -    -\n C +  E =  F\n =    =    =\n G +  F = AH", 1),
        ("ABCDEFGHIJ * 9 = JIHGFEDCBA", 0),
        ("?? * ??? = ??1; + ?3 = ????", 12),
        ("👍🏽Ж + Ж = Ж👍🏽", 1),
        ("1 + 1 = 2", 1),
    ];
    let mut puzzles = forms.map(|(text, count)| (text.parse().unwrap(), count)).to_vec();
    for (make, seed) in KINDS.into_iter().cartesian_product(seeds(rounds)) {
        let problem = make(seed);
        let puzzle = Puzzle::parse(&problem.text(), &problem.rules).unwrap();
        puzzles.push((puzzle, problem.solutions().len()));
    }
    puzzles.retain(|&(_, count)| count <= 200);
    puzzles
}

/// Gives each puzzle that the format holds to `agrees`, which gets its file, the same with the
/// solutions ruled out, and their number. Returns how many it held.
fn try_each(
    format: ExportFormat,
    rounds: u64,
    agrees: impl Fn(&Folder, usize) -> Result<(), String>,
) -> usize {
    let folder = Folder::new();
    let mut verdicts = BTreeSet::new();
    let mut held = 0;
    for (puzzle, count) in puzzles(rounds) {
        let open = match export(&puzzle, format, false) {
            Err(error) if error.kind() == ErrorKind::Usage && format != ExportFormat::Smt2 => {
                continue;
            }
            text => text.unwrap(),
        };
        if open.contains("too large for Gecode") {
            continue;
        }
        folder.write(&format!("open.{}", format.extension()), &open);
        folder.write(
            &format!("blocked.{}", format.extension()),
            &export(&puzzle, format, true).unwrap(),
        );
        if let Err(said) = agrees(&folder, count) {
            panic!(
                "{puzzle} under {:?} has {count} solutions, but:\n{said}\n{open}",
                puzzle.rules()
            );
        }
        verdicts.insert(count.min(2));
        held += 1;
    }
    assert_eq!(verdicts.len(), 3);
    held
}

fn check(folder: &Folder, line: &str, is_right: impl Fn(&str) -> bool) -> Result<(), String> {
    let done = folder.shell(line);
    if is_right(&done.out) { Ok(()) } else { Err(format!("{line}: {done:?}")) }
}

#[test]
#[ignore = "needs z3"]
fn z3_agrees() {
    let held = try_each(ExportFormat::Smt2, 25, |folder, count| {
        let verdict = if count > 0 { "sat" } else { "unsat" };
        check(folder, "z3 -T:60 open.smt2", |out| out.lines().next() == Some(verdict))?;
        check(folder, "z3 -T:60 blocked.smt2", |out| out == "unsat\n")
    });
    assert!(held > 100, "{held}");
}

#[test]
#[ignore = "needs minizinc"]
fn minizinc_agrees() {
    let held = try_each(ExportFormat::MiniZinc, 12, |folder, count| {
        let is_complete =
            |out: &str| out.ends_with("==========\n") || out.contains("=UNSATISFIABLE=");
        let is_right = |out: &str| is_complete(out) && out.matches("----------\n").count() == count;
        check(folder, "minizinc --solver gecode --all-solutions --non-unique open.mzn", is_right)?;
        if count == 0 {
            return Ok(());
        }
        check(folder, "minizinc --solver gecode blocked.mzn", |out| out.contains("=UNSATISFIABLE="))
    });
    assert!(held > 50, "{held}");
}

#[test]
#[ignore = "needs clasp"]
fn clasp_agrees() {
    let held = try_each(ExportFormat::Opb, 100, |folder, count| {
        let models = ["c", "Models", ":", &count.to_string()].map(String::from);
        let is_right = |out: &str| out.lines().any(|line| line.split_whitespace().eq(&models));
        check(folder, "clasp --models=0 --quiet open.opb", is_right)?;
        check(folder, "clasp blocked.opb", |out| out.contains("s UNSATISFIABLE"))
    });
    assert!(held > 100, "{held}");
}
