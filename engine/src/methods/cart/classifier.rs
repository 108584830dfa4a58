//! Trees whose leaves give the shares of the classes, and the mean of several.

use super::ensemble::{Ensemble, Tree};
use super::grower::{Grower, Sums};
use crate::data::{ByClass, MAX_CLASSES, Outputs, Points, by_class};
use crate::fit::{Kind, Model, Setting};
use crate::format;
use crate::numeric::vector;
use std::rc::Rc;

pub const LEAF: Setting =
    Setting::new("leaf", "Least in a leaf", Kind::Whole { default: 1, least: 1, most: [100_000; 2] });

#[derive(Clone)]
pub struct Classifier {
    pub ensemble: Ensemble,
    classes: usize,
}

impl Classifier {
    pub fn new(classes: usize) -> Self {
        Classifier { ensemble: Ensemble::default(), classes }
    }

    /// Grows one more tree, on places that hold these `counts`.
    pub async fn add_tree(&mut self, grower: &mut Grower, counts: &[ByClass]) {
        // Most leaves of a deep tree hold one class, and share that class's value.
        let unit = |class: usize| std::array::from_fn(|k| f64::from(k == class));
        let mut values: Vec<ByClass> = (0..self.classes).map(unit).collect();
        let mut leaf = |places: &[u32]| {
            let add = |all: ByClass, &i: &u32| std::array::from_fn(|k| all[k] + counts[i as usize][k]);
            let all = places.iter().fold(ByClass::default(), add);
            let total: f64 = all.iter().sum();
            let index = all.iter().position(|&count| count == total).unwrap_or(values.len());
            if index == values.len() {
                values.push(all.map(|count| count / total));
            }
            index as u32
        };
        // Of two classes, one's target tells the other's.
        let nodes = match self.classes {
            2 => grower.grow(&sums::<2>(counts), &mut leaf).await,
            _ => grower.grow(&sums::<{ MAX_CLASSES + 1 }>(counts), &mut leaf).await,
        };
        self.ensemble.trees.push(Rc::new(Tree { nodes, values }));
    }
}

fn sums<const N: usize>(counts: &[ByClass]) -> Vec<Sums<N>> {
    counts
        .iter()
        .map(|counts| std::array::from_fn(|k| if k == 0 { counts.iter().sum() } else { counts[k - 1] }))
        .collect()
}

impl Model for Classifier {
    fn outputs(&self, at: &Points) -> Outputs {
        let mut outputs = by_class(&self.ensemble.sums(at), self.classes);
        vector::normalise(&mut outputs);
        outputs
    }

    fn formula(&self, _: usize) -> String {
        let leaves = format::grouped(self.ensemble.leaves());
        match self.ensemble.trees.len() {
            1 => format!("g(x) = the class’s share of the points in x’s leaf, which is one of {leaves}"),
            trees => {
                format!("g(x) = the mean over {trees} trees of the class’s share in x’s leaf; {leaves} leaves in all")
            }
        }
    }

    fn landmarks(&self, axis: usize) -> Vec<f64> {
        self.ensemble.thresholds(axis)
    }

    fn has_steps(&self) -> bool {
        true
    }
}
