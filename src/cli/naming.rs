//! The flags that stand for the library's settings in its messages.

use cryptarith::{LeadingZero, Message, Setting};

pub fn worded(message: &Message) -> String {
    message.worded(flag)
}

pub fn flag(setting: &Setting) -> String {
    match setting {
        Setting::Base(None) => "--base".into(),
        Setting::Base(Some(base)) => format!("--base {base}"),
        Setting::LeadingZero(LeadingZero::Never) => "--leading-zero never".into(),
        Setting::LeadingZero(LeadingZero::Single) => "--leading-zero single".into(),
        Setting::LeadingZero(LeadingZero::Any) => "--leading-zero any".into(),
        Setting::Given(letter, digit) => format!("--given {letter}={digit}"),
        Setting::SharedDigits => "--shared-digits".into(),
        Setting::Blank(symbol) => format!("--blank {symbol}"),
        Setting::BlankDigits => "--blank-digits".into(),
        Setting::BlankSet(symbol) => format!("--blank-set {symbol}"),
        Setting::Digits => "--digits".into(),
        Setting::Conditions => "--where".into(),
        Setting::Maximize => "--maximize".into(),
        Setting::Minimize => "--minimize".into(),
        Setting::Shown => "--show".into(),
        Setting::System => "--system".into(),
        Setting::Engine(engine) => format!("--engine {engine}"),
        Setting::Encoding(encoding) => format!("--encoding {encoding}"),
        Setting::Solver => "--solver".into(),
        Setting::Addends => "--addends".into(),
        Setting::Ideal => "--ideal".into(),
        Setting::NoRepeats => "--no-repeats".into(),
        Setting::Result => "--result".into(),
        Setting::Include => "--include".into(),
        Setting::Shard => "--shard".into(),
        Setting::Limit => "--limit".into(),
        Setting::Key => "--key".into(),
        Setting::Sample => "--sample".into(),
        Setting::Factors => "--factors".into(),
        Setting::ResultFactors => "--result-factors".into(),
        Setting::Hints => "--hints".into(),
        Setting::Message => "--message".into(),
        other => other.to_string(),
    }
}
