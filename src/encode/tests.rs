//! Each gadget at small sizes: all the models of its clauses, against the truth.

use itertools::{Itertools, iproduct};

use super::order::{Circuit, Int};
use crate::runtime::Watch;
use crate::sat::{Builtin, Solver};

/// Domains with gaps, signs and single values.
const DOMAINS: [&[i64]; 6] = [&[0, 1], &[0, 1, 2, 3], &[1, 4, 5], &[-3, -1, 0, 2], &[2], &[-2, 0]];

fn circuit() -> Circuit {
    Circuit::new(&Watch::default())
}

/// The values of `shown` in every model. Whole models are blocked, so a variable that the inputs
/// do not determine shows as a repeated row.
fn models(circuit: &Circuit, shown: &[Int]) -> Vec<Vec<i64>> {
    use crate::sat::cnf::Lit;
    let count = circuit.cnf.variables();
    let variables = (1..=count as i64).map(|number| Lit::from_dimacs(number, count).unwrap());
    let mut solver = Builtin::new(&circuit.cnf, &Watch::default()).unwrap();
    variables.clone().for_each(|variable| solver.add_clause(&[variable, !variable]));
    let mut rows = Vec::new();
    while let Some(model) = solver.solve().unwrap() {
        let holds = |literal| literal == Lit::TRUE || model.is_true(literal);
        let value = |&int: &Int| {
            let values =
                circuit.values(int).filter(|&v| circuit.equals(int, v).into_iter().all(holds));
            values.exactly_one().expect("an integer has one value")
        };
        rows.push(shown.iter().map(value).collect_vec());
        solver.add_clause(&variables.clone().map(|v| if holds(v) { !v } else { v }).collect_vec());
    }
    rows.into_iter().sorted().collect()
}

fn sorted<const N: usize>(rows: impl Iterator<Item = [i64; N]>) -> Vec<Vec<i64>> {
    rows.map(Vec::from).sorted().collect()
}

#[test]
fn an_integer_has_one_model_for_each_value() {
    for (domain, factor) in iproduct!(DOMAINS, [1, -1, 3, -2]) {
        let mut circuit = circuit();
        let int = circuit.integer(domain.to_vec()).times(factor).plus(7);
        assert_eq!(models(&circuit, &[int]), sorted(domain.iter().map(|x| [x * factor + 7])));
    }
}

#[test]
fn a_required_sum_holds_exactly() {
    for (xs, ys, zs, factor) in iproduct!(DOMAINS, DOMAINS, DOMAINS, [1, -2]) {
        let mut circuit = circuit();
        let [a, b, c] = [xs, ys, zs].map(|domain| circuit.integer(domain.to_vec()));
        circuit.require_sum(a, b.times(factor), c);
        let truth = iproduct!(xs, ys, zs).filter(|&(x, y, z)| x + y * factor == *z);
        assert_eq!(models(&circuit, &[a, b, c]), sorted(truth.map(|(&x, &y, &z)| [x, y, z])));
    }
}

#[test]
fn a_sum_takes_only_allowed_values() {
    for (xs, ys, allowed) in iproduct!(DOMAINS, DOMAINS, [-9..=9, 1..=3, 20..=21]) {
        let mut circuit = circuit();
        let [a, b] = [xs, ys].map(|domain| circuit.integer(domain.to_vec()));
        let sum = circuit.sum(a, b, allowed.clone());
        let truth = iproduct!(xs, ys).map(|(&x, &y)| [x, y, x + y]);
        assert_eq!(
            models(&circuit, &[a, b, sum]),
            sorted(truth.filter(|r| allowed.contains(&r[2])))
        );
    }
}

#[test]
fn products_and_squares_are_exact() {
    let one_sign =
        || DOMAINS.into_iter().filter(|domain| domain[0] * domain[domain.len() - 1] >= 0);
    for (xs, ys) in iproduct!(one_sign(), one_sign()) {
        let mut circuit = circuit();
        let [a, b] = [xs, ys].map(|domain| circuit.integer(domain.to_vec()));
        let shown = [a, b, circuit.product(a, b), circuit.product(a, a)];
        let truth = iproduct!(xs, ys).map(|(&x, &y)| [x, y, x * y, x * x]);
        assert_eq!(models(&circuit, &shown), sorted(truth));
    }
}

#[test]
fn a_split_gives_the_remainder_and_floor() {
    for (xs, factor, radix) in iproduct!(DOMAINS, [1, -1, 7], [2, 3, 10]) {
        let mut circuit = circuit();
        let int = circuit.integer(xs.to_vec()).times(factor);
        let (remainder, quotient) = circuit.split(int, radix);
        let truth =
            xs.iter().map(|x| x * factor).map(|x| [x, x.rem_euclid(radix), x.div_euclid(radix)]);
        assert_eq!(models(&circuit, &[int, remainder, quotient]), sorted(truth));
    }
}

#[test]
fn a_conjunction_is_defined_in_both_directions() {
    for size in 0..=4 {
        let mut circuit = circuit();
        let bits = (0..=size).map(|_| circuit.integer(vec![0, 1])).collect_vec();
        let set = bits.iter().map(|&bit| circuit.equals(bit, 1)[0]).collect_vec();
        let all = circuit.cnf.all_of(set[1..].iter().copied());
        circuit.cnf.add([!all, set[0]]);
        circuit.cnf.add([all, !set[0]]);
        let rows = models(&circuit, &bits);
        assert_eq!(rows.len(), 1 << size);
        assert!(rows.iter().all(|row| row[0] == row[1..].iter().product::<i64>()));
    }
}

/// The sizes reach all three ways to sum a column: as it stands, cut down, and shared.
#[test]
fn the_adder_accepts_exactly_the_columns_that_total_zero() {
    let mut random = fastrand::Rng::with_seed(1);
    for (width, most_terms, most_factor) in [(3, 4, 3), (2, 14, 150), (42, 2, 1)] {
        for _ in 0..60 {
            let (mut circuit, radix) = (circuit(), random.i64(2..=5));
            let inputs =
                (0..if most_terms > 4 { 11 } else { 4 }).map(|index| 1 + i64::from(index < 3));
            let domains = inputs.map(|most| 0..=most).collect_vec();
            let ints = domains
                .iter()
                .map(|domain| circuit.integer(domain.clone().collect()))
                .collect_vec();
            let term = |random: &mut fastrand::Rng| {
                (random.usize(..ints.len()), random.i64(-most_factor..=most_factor))
            };
            let terms = (0..width)
                .map(|_| (0..random.usize(..=most_terms)).map(|_| term(&mut random)).collect_vec());
            let terms = terms.collect_vec();
            let column_total = |column: &[(usize, i64)], row: &[i64]| -> i64 {
                column.iter().map(|&(input, factor)| row[input] * factor).sum()
            };
            // Constants that cancel each column for one row make sure that there is a model.
            let planted = domains.iter().map(|domain| random.i64(domain.clone())).collect_vec();
            let columns = terms.iter().map(|column| {
                let scaled = column.iter().map(|&(input, factor)| ints[input].times(factor));
                scaled.chain([Int::constant(-column_total(column, &planted))]).collect()
            });
            circuit.require_zero(columns.collect(), radix).unwrap();
            let total = |row: &[i64]| {
                let add = |all, column: &Vec<_>| {
                    all * i128::from(radix) + i128::from(column_total(column, row))
                };
                terms.iter().rev().fold(0, add)
            };
            let rows = domains.into_iter().multi_cartesian_product();
            let truth = rows.filter(|row| total(row) == total(&planted)).collect_vec();
            assert_eq!(models(&circuit, &ints), truth, "radix {radix}, {terms:?}");
        }
    }
}
