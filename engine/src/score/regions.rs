//! The confusion table along a line. Its integrand jumps wherever the decision changes, which no quadrature rule follows.
//! So the changes are found by bisection, and between them the normal distribution function is exact.

use super::rule::{ByClassAndChoice, share_among};
use super::winners;
use crate::data::Outputs;
use crate::numeric::vector;
use crate::task;
use crate::world::World;

#[derive(Clone, Copy)]
struct Node {
    x: f64,
    winners: u8,
}

/// The decisions at the nodes that an integral has visited.
#[derive(Default)]
pub struct Regions(Vec<Node>);

impl Regions {
    pub fn note(&mut self, x: &[f64], utilities: &Outputs) {
        self.0.extend(x.iter().enumerate().map(|(i, &x)| Node { x, winners: winners(utilities, i) }));
    }

    /// `utilities_at` gives, for each of so many `choices`, the value by which it competes.
    pub async fn confusion(
        mut self,
        line: &World,
        choices: usize,
        bisections: usize,
        utilities_at: impl AsyncFn(&[f64]) -> Outputs,
    ) -> ByClassAndChoice {
        let positions: Vec<_> = self.0.iter().map(|node| node.x).collect();
        self.0 = vector::order(&positions).into_iter().map(|i| self.0[i]).collect();
        let differ = |[left, right]: &[Node; 2]| left.winners != right.winners;
        let middle = |[left, right]: &[Node; 2]| left.x.midpoint(right.x);
        let mut changes: Vec<_> = self.0.windows(2).map(|pair| [pair[0], pair[1]]).filter(differ).collect();
        for _ in 0..bisections {
            // More changes than nodes can only be rounding noise among outputs that are all but equal.
            if changes.is_empty() || changes.len() > self.0.len() {
                break;
            }
            let mut middles = Regions::default();
            let x: Vec<_> = changes.iter().map(middle).collect();
            middles.note(&x, &utilities_at(&x).await);
            let halves =
                changes.iter().zip(middles.0).flat_map(|(&[left, right], middle)| [[left, middle], [middle, right]]);
            changes = halves.filter(differ).collect();
        }

        let mut confusion = vec![vec![0.0; choices]; line.classes.len()];
        let mut region = Node { x: f64::NEG_INFINITY, ..self.0[0] };
        let starts = changes.iter().map(|change| Node { x: middle(change), ..change[1] });
        for (i, next) in starts.chain([Node { x: f64::INFINITY, winners: 0 }]).enumerate() {
            for (row, components) in confusion.iter_mut().zip(&line.classes) {
                let mass = components.iter().map(|component| component.mass(region.x, next.x)).sum();
                share_among(region.winners, mass, row);
            }
            region = next;
            if i % 256 == 255 {
                task::yield_if_due().await;
            }
        }
        confusion
    }
}
