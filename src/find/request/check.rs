//! Which fields of a request go together.

use super::{Kind, Request};
use crate::error::{Error, Result};
use crate::message::{Message, message};
use crate::setting::Choice;
use crate::setting::Setting::{self, Named, Switch};

const OF_WORDS: &[Kind] = &[Kind::Sums, Kind::Products, Kind::Divisions, Kind::Roots];

/// A field, and whether the request sets it.
type Field = (Setting, bool);

impl Request {
    pub(super) fn check(&self) -> Result<()> {
        let key: &Field = &(Setting::Key, !self.keys.is_empty());
        let words = &(Named("words"), self.words.has_any());
        let theme = &(Named("theme"), self.theme.is_some());
        let numbers = &(Named("numbers"), self.numbers.is_some());
        let values = &(Named("values"), self.values.is_some());
        let factors = &(Setting::Factors, self.factors.as_ref().is_some_and(|n| *n != (2..=2)));
        let result_factors =
            &(Setting::ResultFactors, self.result_factors.as_ref().is_some_and(|n| *n != (1..=1)));
        let worked = &(Switch("worked"), self.worked);

        let kinds_of_fields: [(&Field, &[Kind]); 16] = [
            (key, OF_WORDS),
            (words, OF_WORDS),
            (theme, OF_WORDS),
            (&(Setting::NoRepeats, self.no_repeats), OF_WORDS),
            (&(Setting::Result, self.result.is_some()), OF_WORDS),
            (&(Setting::Include, !self.include.is_empty()), OF_WORDS),
            (numbers, &[Kind::Sums]),
            (values, &[Kind::Sums]),
            (&(Setting::Addends, self.addends.is_some()), &[Kind::Sums]),
            (factors, &[Kind::Products]),
            (result_factors, &[Kind::Products]),
            (worked, &[Kind::Products]),
            (&(Switch("any_quotient"), self.any_quotient), &[Kind::Divisions]),
            (&(Named("degree"), self.degree.is_some()), &[Kind::Roots]),
            (&(Named("operators"), self.operators.is_some()), &[Kind::Grids]),
            (&(Named("shapes"), !self.shapes.is_empty()), &[Kind::Shapes]),
        ];
        for ((setting, is_set), kinds) in kinds_of_fields {
            let why = || message!(self.kind.word(), " take no ", setting.clone());
            refuse_if(*is_set && !kinds.contains(&self.kind), why)?;
        }

        let rivals: [(&Field, &[&Field]); 4] = [
            (numbers, &[values, words, key, theme]),
            (values, &[words, key, theme]),
            (key, &[factors, result_factors]),
            (theme, &[&(Setting::Shard, self.shard.is_some()), &(Switch("count"), self.count)]),
        ];
        for (field, others) in rivals {
            for other in others {
                let why = || message!(field.0.clone(), " does not go with ", other.0.clone());
                refuse_if(field.1 && other.1, why)?;
            }
        }

        // Grids and a theme come in the order of the seed, even without a sample.
        let is_seeded = self.sample.is_some() || theme.1 || self.kind == Kind::Grids;
        let needs: [(&Field, &Field); 3] = [
            (worked, key),
            (&(Named("language"), self.language.is_some()), numbers),
            (&(Named("seed"), self.seed.is_some()), &(Setting::Sample, is_seeded)),
        ];
        for (field, needed) in needs {
            let why = || message!(field.0.clone(), " needs ", needed.0.clone());
            refuse_if(field.1 && !needed.1, why)?;
        }
        let needs_key = matches!(self.kind, Kind::Divisions | Kind::Roots);
        refuse_if(needs_key && !key.1, || message!("this search needs ", Setting::Key))?;
        self.check_base_of_keys()
    }

    fn check_base_of_keys(&self) -> Result<()> {
        let Some(base) = self.base else { return Ok(()) };
        let Some(key) = self.keys.iter().find(|key| key.base() != base) else { return Ok(()) };
        let has = format!("the key {} has {} letters, and ", key.phrase(), key.base());
        Err(Error::usage(message!(has, Setting::Base(Some(base)), format!(" needs {base}"))))
    }
}

fn refuse_if(is_wrong: bool, why: impl FnOnce() -> Message) -> Result<()> {
    if is_wrong { Err(Error::usage(why())) } else { Ok(()) }
}
