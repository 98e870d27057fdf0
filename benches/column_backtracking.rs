//! A peer for the benchmarks: plain right-to-left column backtracking, as textbooks give it.
//!
//! It reads one sum a line, such as `SEND + MORE = MONEY`, and prints how many solutions each has,
//! counting no further than 2. It shares no code with the library.

use std::error::Error;

/// For each column from the right: each of its letters, with its count on the left less its count
/// on the right.
type Columns = Vec<Vec<(usize, i64)>>;

struct Search {
    base: i64,
    leads: Vec<bool>,
    digits: Vec<Option<i64>>,
    used: u64,
    solutions: u32,
}

impl Search {
    /// Gives digits to the letters of `column` in turn. `total` holds the carry and the earlier ones.
    fn go(&mut self, column: &[(usize, i64)], rest: &[Vec<(usize, i64)>], total: i64) {
        let Some((&(letter, count), column)) = column.split_first() else {
            match rest.split_first() {
                None => self.solutions += u32::from(total == 0),
                Some((next, rest)) if total % self.base == 0 => {
                    self.go(next, rest, total / self.base)
                }
                Some(_) => {}
            }
            return;
        };
        if let Some(digit) = self.digits[letter] {
            return self.go(column, rest, total + count * digit);
        }
        for digit in i64::from(self.leads[letter])..self.base {
            if self.used >> digit & 1 == 0 && self.solutions < 2 {
                (self.digits[letter], self.used) = (Some(digit), self.used | 1 << digit);
                self.go(column, rest, total + count * digit);
                (self.digits[letter], self.used) = (None, self.used & !(1 << digit));
            }
        }
    }
}

fn solutions(line: &str, base: i64) -> Option<u32> {
    let (left, right) = line.split_once('=')?;
    let (mut letters, mut leads, mut columns) = (Vec::new(), Vec::new(), Columns::new());
    for (sign, side) in [(1, left), (-1, right)] {
        for word in side.split('+').map(str::trim) {
            let mut first = None;
            for (place, symbol) in word.to_lowercase().chars().rev().enumerate() {
                symbol.is_alphabetic().then_some(())?;
                letters.extend((!letters.contains(&symbol)).then_some(symbol));
                let letter = letters.iter().position(|&known| known == symbol)?;
                columns.resize(columns.len().max(place + 1), Vec::new());
                match columns[place].iter_mut().find(|(known, _)| *known == letter) {
                    Some((_, count)) => *count += sign,
                    None => columns[place].push((letter, sign)),
                }
                first = Some(letter);
            }
            leads.resize(letters.len(), false);
            leads[first?] = true;
        }
    }
    let mut search = Search { base, digits: vec![None; leads.len()], leads, used: 0, solutions: 0 };
    search.go(&[], &columns, 0);
    Some(search.solutions)
}

fn main() -> Result<(), Box<dyn Error>> {
    let [_, file, base] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: column_backtracking FILE BASE".into());
    };
    for line in std::fs::read_to_string(file)?.lines() {
        println!("{}", solutions(line, base.parse()?).ok_or(format!("not a plain sum: {line}"))?);
    }
    Ok(())
}
