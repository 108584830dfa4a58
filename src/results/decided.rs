//! What Decide shows of a model: its choices under the scene's losses, and what it would do at every other threshold.

use engine::data::Data;
use engine::fit::Settings;
use engine::numeric::vector;
use engine::score::empirical;
use engine::score::{ByClassAndChoice, Cases, Losses, Roc, Rule, Scorer};
use engine::task;
use std::cell::OnceCell;
use std::rc::Rc;

/// The risk is drawn at the multiples of 1 / this.
const THRESHOLDS: u32 = 100;

pub struct Decided {
    pub confusion: ByClassAndChoice,
    pub risk: f64,
    pub curves: Rc<Curves>,
    /// Of the user's own points, those that got the wrong class while they were held out.
    pub mistakes: Option<Data>,
}

/// These do not depend on the losses.
pub struct Curves {
    /// For each class against the rest.
    pub rocs: Vec<Option<Roc>>,
    /// Of two classes: thresholds for class 1, each with how often class 0 and class 1 are then mistaken.
    pub errors: Vec<(f64, [f64; 2])>,
}

/// A fit's cross-validation. It takes five more fits, so it is kept for as long as the model is.
pub struct HeldOut {
    data: Rc<Data>,
    pub losses: Losses,
    pub cases: Cases,
    curves: OnceCell<Rc<Curves>>,
}

impl Decided {
    pub async fn in_world(scorer: &mut Scorer<'_>, rule: &Rule) -> Self {
        let confusion = scorer.confusion(rule).await;
        let curves = Curves::of(scorer.cases().await).await;
        Decided { risk: rule.risk(&confusion), confusion, curves: Rc::new(curves), mistakes: None }
    }

    pub fn roc(&self, class: usize) -> Option<&Roc> {
        self.curves.rocs[class].as_ref()
    }

    /// The confusion table in whole cases that sum to 1,000, by the largest remainders.
    pub fn thousandths(&self) -> Vec<Vec<usize>> {
        let exact: Vec<_> = self.confusion.iter().flatten().map(|share| 1000.0 * share).collect();
        let mut counts: Vec<_> = exact.iter().map(|&count| count as usize).collect();
        let lacking = 1000usize.saturating_sub(counts.iter().sum());
        let remainders: Vec<_> = exact.iter().map(|count| count.fract()).collect();
        vector::order(&remainders).into_iter().rev().take(lacking).for_each(|i| counts[i] += 1);
        counts.chunks(self.confusion[0].len()).map(Vec::from).collect()
    }

    /// How often a case of the rest is taken for `class`, and how often one of its own is. Both are shares of all cases.
    pub fn alarms(&self, class: usize) -> [f64; 2] {
        let hits = self.confusion[class][class];
        [self.confusion.iter().map(|row| row[class]).sum::<f64>() - hits, hits]
    }
}

impl Curves {
    async fn of(cases: &Cases) -> Self {
        let mut errors = Vec::new();
        for step in (1..THRESHOLDS).filter(|_| cases.outputs.len() == 2) {
            let threshold = f64::from(step) / f64::from(THRESHOLDS);
            errors.push((threshold, cases.errors_at(threshold)));
            if step % 10 == 0 {
                task::yield_if_due().await;
            }
        }
        Curves { rocs: cases.rocs().await, errors }
    }
}

impl HeldOut {
    pub async fn new(data: Rc<Data>, settings: &Settings, seed: u32) -> Self {
        let outputs = empirical::held_out_outputs(&data, settings, seed).await;
        let cases = Cases::of_points(&data, outputs);
        HeldOut { losses: cases.losses(), cases, data, curves: OnceCell::new() }
    }

    pub async fn decide(&self, rule: &Rule) -> Decided {
        let data = &self.data;
        let curves = match self.curves.get() {
            Some(curves) => curves.clone(),
            None => Rc::new(Curves::of(&self.cases).await),
        };
        let choices = self.cases.choices(rule);
        let confusion = self.cases.confusion(&choices, rule);
        let is_mistake = |i: usize| choices[i] >> data.y[i] & 1 == 0 && choices[i] >> data.classes == 0;
        let curves = self.curves.get_or_init(|| curves).clone();
        Decided { risk: rule.risk(&confusion), confusion, curves, mistakes: Some(data.select(is_mistake)) }
    }
}
