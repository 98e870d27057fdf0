//! `cryptarith compose`

use std::ops::ControlFlow;

use clap::Args;
use cryptarith::KeyOrder;
use cryptarith::find::{self, Composed, Style};

use super::console::console;
use super::failure::Failure;
use super::flags::{BaseFlag, ListFormat, RunFlags};
use super::{Status, json};

/// Write out a worked multiplication, division or root as a puzzle
#[derive(Args)]
#[command(after_help = "Examples:
  cryptarith compose \"√STOREHOUSE = DEMON\" --stacked
  cryptarith compose \"cbrt(STOREHOUSE) = ????\" --no-zero --limit 3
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
    /// A letter for each digit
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
        let mut style = Style::default();
        (style.base, style.stacked, style.no_zero) = (self.base.base, self.stacked, self.no_zero);
        (style.key, style.key_order) =
            (self.key.clone(), self.key_order.clone().unwrap_or_default());
        console().start_progress();
        let (mut fitting, mut unique, mut rejected) = (0, 0, None);
        let composed =
            find::compose(&self.headline.join(" "), &style, &self.run.options(), |one| {
                fitting += 1;
                if !one.is_unique {
                    rejected = Some(one);
                    return ControlFlow::Continue(());
                }
                unique += 1;
                console().print(self.record(&one, unique == 1))?;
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

    fn record(&self, one: &Composed, is_first: bool) -> String {
        match self.format {
            ListFormat::Json => format!(
                "{{\"puzzle\":{},\"numbers\":{}}}\n",
                json::string(&one.text),
                json::string(&one.numbers)
            ),
            ListFormat::Text if self.stacked && !is_first => format!("\n{}\n", one.text),
            ListFormat::Text => format!("{}\n", one.text),
        }
    }
}
