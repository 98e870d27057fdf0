//! The names of the numbers from 0 to 1000, as puzzles spell them.
//!
//! A name is one word, with no spaces or hyphens. Accents that only mark stress are left off, and
//! `ß` is `ss`, since a solver would not take those for letters of their own.

use std::str::FromStr;

use itertools::Itertools;
use serde::{Deserialize, Deserializer, de};

use crate::error::{Error, Result};

pub(super) const LARGEST: u64 = 1000;

/// A language in which numbers can be spelt. It parses from its two-letter code, such as `en`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// `en`, with no "and" after the hundreds.
    #[default]
    English,
    /// `fr`
    French,
    /// `de`
    German,
    /// `es`
    Spanish,
    /// `it`
    Italian,
    /// `nl`
    Dutch,
}

const CODES: [(&str, Language); 6] = [
    ("en", Language::English),
    ("fr", Language::French),
    ("de", Language::German),
    ("es", Language::Spanish),
    ("it", Language::Italian),
    ("nl", Language::Dutch),
];

impl FromStr for Language {
    type Err = Error;

    fn from_str(text: &str) -> Result<Language> {
        match CODES.iter().find(|(code, _)| text.eq_ignore_ascii_case(code)) {
            Some(&(_, language)) => Ok(language),
            None => {
                let codes = CODES.iter().map(|(code, _)| code).join(", ");
                Err(Error::usage(format!("the languages are {codes}")))
            }
        }
    }
}

impl<'de> Deserialize<'de> for Language {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        String::deserialize(input)?.parse().map_err(de::Error::custom)
    }
}

impl Language {
    pub(super) fn name(self, number: usize) -> String {
        match self {
            Language::English => english(number),
            Language::French => french(number),
            Language::German => german(number),
            Language::Spanish => spanish(number),
            Language::Italian => italian(number),
            Language::Dutch => dutch(number),
        }
    }
}

fn nth(names: &str, index: usize) -> String {
    names.split(' ').nth(index).unwrap_or_default().into()
}

/// A part of a larger name, in which 0 is not said.
fn unless_zero(number: usize, name: fn(usize) -> String) -> String {
    if number == 0 { String::new() } else { name(number) }
}

fn english(number: usize) -> String {
    const SMALL: &str = "zero one two three four five six seven eight nine ten eleven twelve \
        thirteen fourteen fifteen sixteen seventeen eighteen nineteen";
    const TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";
    match number {
        0..20 => nth(SMALL, number),
        20..100 => nth(TENS, number / 10 - 2) + &unless_zero(number % 10, english),
        100..1000 => english(number / 100) + "hundred" + &unless_zero(number % 100, english),
        _ => "onethousand".into(),
    }
}

fn french(number: usize) -> String {
    const SMALL: &str = "zero un deux trois quatre cinq six sept huit neuf dix onze douze treize \
        quatorze quinze seize";
    const TENS: &str = "dix vingt trente quarante cinquante";
    match number {
        0..17 => nth(SMALL, number),
        21 | 31 | 41 | 51 | 61 => french(number - 1) + "etun",
        71 => "soixanteetonze".into(),
        80 => "quatrevingts".into(),
        17..60 => nth(TENS, number / 10 - 1) + &unless_zero(number % 10, french),
        60..80 => format!("soixante{}", unless_zero(number - 60, french)),
        81..100 => format!("quatrevingt{}", french(number - 80)),
        100..200 => format!("cent{}", unless_zero(number - 100, french)),
        200..1000 if number.is_multiple_of(100) => french(number / 100) + "cents",
        200..1000 => french(number / 100) + "cent" + &french(number % 100),
        _ => "mille".into(),
    }
}

fn german(number: usize) -> String {
    const SMALL: &str = "null eins zwei drei vier fünf sechs sieben acht neun zehn elf zwölf \
        dreizehn vierzehn fünfzehn sechzehn siebzehn achtzehn neunzehn";
    const TENS: &str = "zwanzig dreissig vierzig fünfzig sechzig siebzig achtzig neunzig";
    let in_front = |digit| if digit == 1 { "ein".into() } else { german(digit) };
    match number {
        0..20 => nth(SMALL, number),
        20..100 if number.is_multiple_of(10) => nth(TENS, number / 10 - 2),
        20..100 => in_front(number % 10) + "und" + &nth(TENS, number / 10 - 2),
        100..1000 => in_front(number / 100) + "hundert" + &unless_zero(number % 100, german),
        _ => "eintausend".into(),
    }
}

fn spanish(number: usize) -> String {
    const SMALL: &str = "cero uno dos tres cuatro cinco seis siete ocho nueve diez once doce trece \
        catorce quince";
    const TENS: &str = "veinte treinta cuarenta cincuenta sesenta setenta ochenta noventa";
    const HUNDREDS: &str = "ciento doscientos trescientos cuatrocientos quinientos seiscientos \
        setecientos ochocientos novecientos";
    match number {
        0..16 => nth(SMALL, number),
        16..20 => format!("dieci{}", spanish(number - 10)),
        21..30 => format!("veinti{}", spanish(number - 20)),
        20..100 if number.is_multiple_of(10) => nth(TENS, number / 10 - 2),
        20..100 => nth(TENS, number / 10 - 2) + "y" + &spanish(number % 10),
        100 => "cien".into(),
        101..1000 => nth(HUNDREDS, number / 100 - 1) + &unless_zero(number % 100, spanish),
        _ => "mil".into(),
    }
}

fn italian(number: usize) -> String {
    const SMALL: &str = "zero uno due tre quattro cinque sei sette otto nove dieci undici dodici \
        tredici quattordici quindici sedici diciassette diciotto diciannove";
    const TENS: &str = "venti trenta quaranta cinquanta sessanta settanta ottanta novanta";
    match number {
        0..20 => nth(SMALL, number),
        20..100 => {
            let mut tens = nth(TENS, number / 10 - 2);
            // The last vowel gives way to that of "uno" and "otto".
            if matches!(number % 10, 1 | 8) {
                tens.pop();
            }
            tens + &unless_zero(number % 10, italian)
        }
        100..1000 => {
            let count = if number < 200 { String::new() } else { italian(number / 100) };
            let rest = unless_zero(number % 100, italian);
            let hundred = if rest.starts_with('o') { "cent" } else { "cento" };
            count + hundred + &rest
        }
        _ => "mille".into(),
    }
}

fn dutch(number: usize) -> String {
    const SMALL: &str = "nul een twee drie vier vijf zes zeven acht negen tien elf twaalf dertien \
        veertien vijftien zestien zeventien achttien negentien";
    const TENS: &str = "twintig dertig veertig vijftig zestig zeventig tachtig negentig";
    match number {
        0..20 => nth(SMALL, number),
        20..100 if number.is_multiple_of(10) => nth(TENS, number / 10 - 2),
        20..100 => dutch(number % 10) + "en" + &nth(TENS, number / 10 - 2),
        100..200 => format!("honderd{}", unless_zero(number - 100, dutch)),
        200..1000 => dutch(number / 100) + "honderd" + &unless_zero(number % 100, dutch),
        _ => "duizend".into(),
    }
}
