//! Chains of "less than", from the first columns of subtractions and from remainders.

use itertools::Itertools;

use super::{Finding, Tier, View};
use crate::explain::Rule;
use crate::explain::board::{Board, Narrowing, Var};
use crate::explain::facts::{Fact, Facts, var_of};
use crate::explain::values::Values;
use crate::explain::wording::{Text, all};
use crate::puzzle::{Comparison, Expr};

/// A step may cite four facts.
const MOST_LINKS: usize = 4;
const MOST_CHAINS: usize = 30;

/// One fact shows that one letter is less than another.
#[derive(Clone, Copy)]
struct Link<'a> {
    fact: &'a Fact,
    small: Var,
    large: Var,
}

/// Each link's larger letter is the next one's smaller, and no letter comes twice.
struct Chain<'a>(Vec<Link<'a>>);

pub(super) fn views(facts: &Facts) -> Vec<Box<dyn View + '_>> {
    let links = links(facts);
    let mut chains = Vec::new();
    let mut shorter = links.iter().map(|&link| vec![link]).collect_vec();
    for _ in 1..MOST_LINKS {
        let mut longer = Vec::new();
        for (chain, &next) in shorter.iter().cartesian_product(&links) {
            let joins = chain.last().is_some_and(|last| last.large == next.small);
            if joins
                && chain.iter().all(|link| link.small != next.large)
                && longer.len() < MOST_CHAINS
            {
                longer.push([&chain[..], &[next]].concat());
            }
        }
        chains.extend(longer.iter().cloned());
        shorter = longer;
    }
    chains
        .into_iter()
        .take(MOST_CHAINS)
        .map(|chain| Box::new(Chain(chain)) as Box<dyn View>)
        .collect()
}

fn links(facts: &Facts) -> Vec<Link<'_>> {
    let board = facts.board();
    let mut links = Vec::new();
    // A column that carries nothing out has a total no less than any of its parts.
    for column in &facts.columns {
        let equation = &column.equation;
        let Ok(total) = equation.terms.iter().filter(|term| term.times < 0).exactly_one() else {
            continue;
        };
        if total.times == -1
            && equation.constant >= 0
            && equation.vars().all(|var| board.left(var).least() >= 0)
        {
            links.extend(equation.vars().map(|small| Link {
                fact: &column.fact,
                small,
                large: total.var,
            }));
        }
    }
    // Of two numbers of one length, the smaller has the smaller digit where they first differ.
    for whole in &facts.wholes {
        let relation = &whole.relation;
        let (small, large) = match relation.comparison {
            Comparison::Less | Comparison::AtMost => (&relation.left, &relation.right),
            Comparison::Greater | Comparison::AtLeast => (&relation.right, &relation.left),
            Comparison::Equal | Comparison::NotEqual => continue,
        };
        if let (Expr::Word(small), Expr::Word(large)) = (small, large)
            && small.len() == large.len()
            && let Some((a, b)) = small.iter().zip(large).find(|(a, b)| a != b)
            && let (Some(small), Some(large)) = (var_of(a), var_of(b))
        {
            links.push(Link { fact: &whole.fact, small, large });
        }
    }
    links.retain(|link| board.must_differ(link.small, link.large));
    links.into_iter().unique_by(|link| (link.small, link.large, link.fact.reading)).collect()
}

impl View for Chain<'_> {
    fn facts(&self) -> Vec<&Fact> {
        self.0.iter().map(|link| link.fact).collect()
    }

    /// From the smallest to the largest.
    fn vars(&self) -> Vec<Var> {
        self.0.iter().map(|link| link.small).chain(self.0.last().map(|link| link.large)).collect()
    }

    fn tier(&self) -> Tier {
        Tier::Joined
    }

    fn look(&self, board: &Board) -> Option<Finding> {
        let mut kept = self
            .vars()
            .into_iter()
            .map(|var| Narrowing { var, values: board.left(var) })
            .collect_vec();
        let mut floor = Values::LOWEST;
        for one in &mut kept {
            one.values = one.values.at_least(floor);
            floor = one.values.least() + 1;
        }
        let mut ceiling = Values::HIGHEST;
        for one in kept.iter_mut().rev() {
            one.values = one.values.at_most(ceiling);
            ceiling = one.values.most() - 1;
        }
        Finding::of(board, kept)
    }

    fn tell(&self, board: &Board, finding: &Finding) -> Text {
        let mut text = Text::new(Rule::Chain);
        let reason = |link: &Link| {
            format!(
                "{} shows {} < {}",
                link.fact.text,
                board.name(link.small),
                board.name(link.large)
            )
        };
        text.say_or(
            format!("Compare first digits: {}.", all(self.0.iter().map(reason))),
            "Compare the first digits of the numbers.",
        );
        text.say(format!(
            "Together, {}.",
            self.vars().iter().map(|&var| board.name(var)).join(" < ")
        ));
        text.recall_values(board, &self.vars());
        match finding {
            Finding::Narrows(narrowings) => text.conclude(board, narrowings),
            Finding::Contradiction => text.say("The digits that are left do not allow that."),
        }
        text
    }
}
