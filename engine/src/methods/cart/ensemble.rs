//! Trees whose outputs are added.

use crate::data::{ByClass, Points};
use crate::numeric::quadrature;
use std::rc::Rc;

#[derive(Clone, Copy)]
pub enum Node {
    /// Points up to the threshold go to the node `below`, and the rest to the one after that.
    Split { axis: u8, threshold: f64, below: u32 },
    /// An index into the tree's values.
    Leaf(u32),
}

/// The root is the first node.
pub struct Tree {
    pub nodes: Vec<Node>,
    pub values: Vec<ByClass>,
}

/// Along each axis, an end that is left out and an end that is included.
type Cell = [[f64; 2]; 2];

impl Tree {
    /// The value of the leaf that holds x, and that leaf's cell.
    fn leaf(&self, x: [f64; 2]) -> (&ByClass, Cell) {
        let mut cell = [[f64::NEG_INFINITY, f64::INFINITY]; 2];
        let mut node = self.nodes[0];
        loop {
            match node {
                Node::Leaf(value) => return (&self.values[value as usize], cell),
                Node::Split { axis, threshold, below } => {
                    let axis = usize::from(axis > 0);
                    let is_above = x[axis] > threshold;
                    cell[axis][usize::from(!is_above)] = threshold;
                    node = self.nodes[below as usize + usize::from(is_above)];
                }
            }
        }
    }

    /// Maps and integrals ask for neighbouring points in turn, so most are in the leaf of the one before.
    fn add_to(&self, sums: &mut [ByClass], at: &[[f64; 2]]) {
        let mut value = &ByClass::default();
        let mut cell = Cell::default();
        for (sums, &x) in sums.iter_mut().zip(at) {
            let is_inside = |axis: usize| (cell[axis][0] < x[axis]) & (x[axis] <= cell[axis][1]);
            if !(is_inside(0) & is_inside(1)) {
                (value, cell) = self.leaf(x);
            }
            *sums = std::array::from_fn(|class| sums[class] + value[class]);
        }
    }
}

#[derive(Clone, Default)]
pub struct Ensemble {
    pub trees: Vec<Rc<Tree>>,
}

impl Ensemble {
    pub fn sums(&self, at: &Points) -> Vec<ByClass> {
        let at: Vec<_> = at.vectors().map(Into::into).collect();
        let mut sums = vec![ByClass::default(); at.len()];
        self.trees.iter().for_each(|tree| tree.add_to(&mut sums, &at));
        sums
    }

    /// The thresholds of all the splits along an axis, in order.
    pub fn thresholds(&self, wanted: usize) -> Vec<f64> {
        let along = |node: &Node| match *node {
            Node::Split { axis, threshold, .. } if usize::from(axis) == wanted => Some(threshold),
            _ => None,
        };
        quadrature::sorted_edges(self.trees.iter().flat_map(|tree| &tree.nodes).filter_map(along).collect())
    }

    pub fn leaves(&self) -> usize {
        self.trees.iter().map(|tree| tree.nodes.len().div_ceil(2)).sum()
    }
}
