//! The order in which a key lists the digits.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::letter::digit_symbol;
use crate::error::{Error, Result};

/// The order in which a key lists the digits: `0-9`, `1-0`, `9-0`, `0-1`, or the digits themselves.
///
/// ```
/// let order: cryptarith::KeyOrder = "1-0".parse()?;
/// assert_eq!(order.to_string(), "1-0");
/// # Ok::<(), cryptarith::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct KeyOrder(Order);

/// A top digit is kept where it is written, because `0-A` and `B-0` state a base.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Order {
    Up { top: Option<char> },
    UpFromOne,
    Down { top: Option<char> },
    DownFromZero,
    Listed(Vec<u8>),
}

impl Default for Order {
    fn default() -> Self {
        Order::Up { top: None }
    }
}

/// Bases 11 and 12 are often written with `t` or `x` for ten and `e` for eleven.
fn dozenal_digit(symbol: char) -> Option<u32> {
    match symbol.to_ascii_lowercase() {
        't' | 'x' => Some(10),
        'e' => Some(11),
        _ => symbol.to_digit(36),
    }
}

impl KeyOrder {
    /// The four usual orders: `0-9`, `1-0`, `9-0` and `0-1`.
    pub fn usual() -> [KeyOrder; 4] {
        [Order::default(), Order::UpFromOne, Order::Down { top: None }, Order::DownFromZero]
            .map(KeyOrder)
    }

    pub(crate) fn listed(digits: Vec<u8>) -> Self {
        KeyOrder(Order::Listed(digits))
    }

    pub(crate) fn implied_base(&self) -> Option<u32> {
        match &self.0 {
            Order::Up { top } | Order::Down { top } => top.and_then(dozenal_digit).map(|d| d + 1),
            Order::Listed(digits) => Some(digits.len() as u32),
            Order::UpFromOne | Order::DownFromZero => None,
        }
    }

    /// Whether the order can be used in `base`. A direction can in any.
    pub(crate) fn suits(&self, base: u32) -> bool {
        !matches!(&self.0, Order::Listed(digits) if digits.len() != base as usize)
    }

    /// Whether the order, as it was written, goes with `base`.
    pub(crate) fn agrees_with(&self, base: u32) -> bool {
        match self.0 {
            Order::Up { top: Some(top) } | Order::Down { top: Some(top) } => {
                [top.to_digit(36), dozenal_digit(top)].contains(&base.checked_sub(1))
            }
            _ => self.suits(base),
        }
    }

    pub(crate) fn digits(&self, base: u32) -> Vec<u8> {
        let base = base as u8;
        match &self.0 {
            Order::Up { .. } => (0..base).collect(),
            Order::UpFromOne => (1..base).chain([0]).collect(),
            Order::Down { .. } => (0..base).rev().collect(),
            Order::DownFromZero => [0].into_iter().chain((1..base).rev()).collect(),
            Order::Listed(digits) => digits.clone(),
        }
    }
}

fn listed_digits(symbols: &[char]) -> Option<Vec<u8>> {
    let value = |&symbol: &char| match symbols.len() {
        ..=12 => dozenal_digit(symbol),
        _ => symbol.to_digit(36),
    };
    let digits: Vec<u8> = symbols.iter().map(|s| Some(value(s)? as u8)).collect::<Option<_>>()?;
    let base = digits.len();
    let has_each_once = digits.iter().all_unique() && digits.iter().all(|&d| usize::from(d) < base);
    if has_each_once && base >= 2 { Some(digits) } else { None }
}

impl FromStr for KeyOrder {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let is_top = |top: char| top.to_digit(36).is_some_and(|digit| digit >= 2);
        let stated = |top: char| (top != '9').then_some(top);
        let symbols = text.chars().filter(|symbol| !symbol.is_whitespace()).collect_vec();
        let order = match symbols[..] {
            ['1', '-', '0'] => Some(Order::UpFromOne),
            ['0', '-', '1'] => Some(Order::DownFromZero),
            ['0', '-', top] if is_top(top) => Some(Order::Up { top: stated(top) }),
            [top, '-', '0'] if is_top(top) => Some(Order::Down { top: stated(top) }),
            _ => listed_digits(&symbols).map(Order::Listed),
        };
        order.map(KeyOrder).ok_or_else(|| {
            Error::usage("a key order is 0-9, 1-0, 9-0, 0-1, or every digit of the base once")
        })
    }
}

impl fmt::Display for KeyOrder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match &self.0 {
            Order::Up { top } => format!("0-{}", top.unwrap_or('9')),
            Order::UpFromOne => "1-0".into(),
            Order::Down { top } => format!("{}-0", top.unwrap_or('9')),
            Order::DownFromZero => "0-1".into(),
            Order::Listed(digits) => digits.iter().map(|&digit| digit_symbol(digit)).collect(),
        })
    }
}

impl Serialize for KeyOrder {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for KeyOrder {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        String::deserialize(input)?.parse().map_err(serde::de::Error::custom)
    }
}
