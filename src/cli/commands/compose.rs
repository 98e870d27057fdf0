//! `cryptarith compose`

use std::ops::ControlFlow;

use clap::Args;
use cryptarith::find::{self, Composed, Style};
use cryptarith::{KeyOrder, record};

use crate::cli::Status;
use crate::cli::console::console;
use crate::cli::failure::Failure;
use crate::cli::flags::{BaseFlag, ListFormat, RunFlags};
use crate::cli::style::listed;

/// Write out a worked multiplication, division or root as a puzzle
#[derive(Args)]
#[command(after_help = "Examples:
  cryptarith compose \"√STOREHOUSE = DEMON\" --stacked
  cryptarith compose \"cbrt(STOREHOUSE) = ????\" --no-zero --limit 3
  cryptarith compose \"SHARE * LOCK\" --key \"BLACK HORSE\"
  cryptarith compose \"387769 / 1407\" --key MYREDLIGHT --key-order 0-1")]
pub struct Compose {
    /// Words, such as "THIRTEEN / TALENT = AH", or numbers, such as "387769 / 1407"
    #[arg(required = true)]
    headline: Vec<String>,
    /// Print in columns, and not on one line
    #[arg(long)]
    stacked: bool,
    /// No digit 0 in the root, quotient or multiplier
    #[arg(long)]
    no_zero: bool,
    /// A letter for each digit; its length is the base
    #[arg(long, value_name = "PHRASE")]
    key: Option<String>,
    /// The order of the key: 0-9, 1-0, 9-0, 0-1, or the digits themselves
    #[arg(long, value_name = "ORDER", requires = "key")]
    key_order: Option<KeyOrder>,
    #[command(flatten)]
    base: BaseFlag,
    /// Stop after N layouts
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,
    /// text or json
    #[arg(long, default_value = "text", hide_possible_values = true)]
    format: ListFormat,
    #[command(flatten)]
    run: RunFlags,
}

impl Compose {
    pub fn run(&self) -> Result<Status, Failure> {
        let options = self.run.start();
        console().start_progress();
        let mut fitting = 0;
        let mut unique = 0;
        let mut rejected = None;
        let composed = find::compose(&self.headline.join(" "), &self.style(), &options, |one| {
            fitting += 1;
            if !one.is_unique {
                rejected = Some(one);
                return ControlFlow::Continue(());
            }
            unique += 1;
            console().print(self.record(&one, unique == 1))?;
            if !one.missing.is_empty() {
                let missing = listed(&one.missing);
                console().note(&format!(
                    "the layout lacks the key's {missing}, which a solver would have to guess"
                ));
            }
            if self.limit == Some(unique) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        composed.map_err(Failure::or_stopped("the search is incomplete"))?;
        match (fitting, rejected) {
            _ if self.limit == Some(unique) => {}
            (0, _) => console().note("no assignment fits the headline"),
            (1, None) => {}
            (1, Some(one)) => console().note(&format!(
                "the only working, {}, has several solutions as a puzzle",
                one.numbers
            )),
            _ => console().note(&format!(
                "{fitting} assignments fit; the layouts with one solution number {unique}"
            )),
        }
        Ok(Status::passed_if(unique > 0))
    }

    fn style(&self) -> Style {
        let mut style = Style::default();
        style.base = self.base.base;
        style.stacked = self.stacked;
        style.no_zero = self.no_zero;
        style.key = self.key.clone();
        style.key_order = self.key_order.clone().unwrap_or_default();
        style
    }

    fn record(&self, one: &Composed, is_first: bool) -> String {
        match self.format {
            ListFormat::Json => record::json(one) + "\n",
            ListFormat::Text if self.stacked && !is_first => format!("\n{one}\n"),
            ListFormat::Text => format!("{one}\n"),
        }
    }
}
