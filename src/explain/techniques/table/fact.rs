//! The facts that a table can use, and the ways to work one into its rows.

use itertools::Itertools;

use super::{Trial, Work};
use crate::explain::board::{Link, Touched, Var};
use crate::explain::facts::Scope;
use crate::explain::techniques::Scene;
use crate::explain::techniques::reduced::Reduced;

pub(super) struct Fact {
    pub work: Work,
    /// The open variables that a row must have or find.
    needed: Vec<Var>,
    /// Those of them that the fact can be solved for.
    solvable: Vec<Var>,
    pub touched: Touched,
}

impl Fact {
    /// The columns and wholes that are wanted, if they are in force and not yet settled, and the `links`.
    pub fn all(
        wants_column: impl Fn(&Reduced) -> bool,
        wants_whole: impl Fn(Scope) -> bool,
        links: &[Link],
        scene: &Scene,
    ) -> Vec<Fact> {
        let Scene { facts, board, .. } = *scene;
        let is_live = |statement, vars: &[Var]| {
            facts.is_in_force(statement, board) && vars.iter().any(|&var| board.is_open(var))
        };
        let columns = facts.columns.iter().positions(|one| is_live(one.statement, &one.vars));
        let columns = columns.map(|index| Reduced::of(index, facts, board)).filter(wants_column);
        let wholes = facts
            .wholes
            .iter()
            .positions(|one| wants_whole(one.scope) && is_live(one.statement, &one.vars));

        let mut all = columns.map(Fact::of_column).collect_vec();
        all.extend(wholes.map(|index| Fact::of_whole(index, scene)));
        all.extend(links.iter().filter_map(Fact::of_link));
        for fact in &mut all {
            fact.needed.retain(|&var| board.is_open(var));
            fact.needed.sort_by_key(|&var| board.left(var).len());
        }
        all
    }

    /// The trial with this fact worked in, in each way that keeps it to `most_rows`.
    pub fn worked_into(
        &self,
        trial: &Trial,
        most_rows: usize,
        scene: &Scene,
    ) -> impl Iterator<Item = Trial> {
        let board = scene.board;
        let lacking = self.needed.iter().copied().filter(|&var| trial.lacks(var, board));
        let solvable = lacking.clone().filter(|var| self.solvable.contains(var));
        let subjects =
            solvable.clone().map(Some).chain(solvable.clone().next().is_none().then_some(None));
        scene.spend(1);
        subjects.filter_map(move |subject| {
            let chosen = lacking.clone().filter(|&var| Some(var) != subject);
            // Letters that must differ make fewer rows than this, but seldom fewer than half.
            let ways =
                chosen.clone().fold(1usize, |ways, var| ways.saturating_mul(board.left(var).len()));
            if ways.saturating_mul(trial.fitting().count()) > 2 * most_rows {
                return None;
            }
            let mut works = chosen.map(Work::Choose).chain([self.solving_for(subject)]);
            works.try_fold(trial.clone(), |so_far, work| so_far.then(work, most_rows, scene))
        })
    }

    fn of_column(reduced: Reduced) -> Fact {
        let needed = reduced.letters().chain(reduced.column.carry_in).collect_vec();
        let is_tangled = |var: Var| {
            reduced.pair == Some([var, var])
                || (reduced.result == Some(var) && reduced.is_above(var))
        };
        let solvable = needed.iter().copied().filter(|&var| !is_tangled(var)).collect();
        Fact {
            work: Work::Column(reduced.index, None),
            needed,
            solvable,
            touched: reduced.column.touched,
        }
    }

    fn of_whole(index: usize, scene: &Scene) -> Fact {
        let whole = &scene.facts.wholes[index];
        let needed = whole.inputs.clone();
        Fact { work: Work::Whole(index), needed, solvable: Vec::new(), touched: whole.touched }
    }

    fn of_link(link: &Link) -> Option<Fact> {
        let (needed, solvable) = match *link {
            Link::Less { low, high } => (vec![low, high], Vec::new()),
            _ => (link.pair()?.to_vec(), link.pair()?.to_vec()),
        };
        let touched = Touched::of(needed.iter().copied());
        Some(Fact { work: Work::Link(link.clone(), None), needed, solvable, touched })
    }

    fn solving_for(&self, subject: Option<Var>) -> Work {
        match &self.work {
            &Work::Column(index, _) => Work::Column(index, subject),
            Work::Link(link, _) => Work::Link(link.clone(), subject),
            other => other.clone(),
        }
    }
}
