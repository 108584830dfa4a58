//! The error rate along a line. Its integrand jumps wherever the decision changes, which no quadrature rule follows.
//! So the changes are found by bisection, and between them the normal distribution function is exact.

use super::{miss, winners};
use crate::data::Outputs;
use crate::numeric::vector;
use crate::task;
use crate::world::World;

#[derive(Clone, Copy)]
struct Decision {
    x: f64,
    winners: u8,
}

/// The decisions at the nodes that an integral has visited.
#[derive(Default)]
pub struct Decisions(Vec<Decision>);

impl Decisions {
    pub fn note(&mut self, x: &[f64], outputs: &Outputs) {
        self.0.extend(x.iter().enumerate().map(|(i, &x)| Decision { x, winners: winners(outputs, i) }));
    }

    pub async fn error_rate(
        mut self,
        line: &World,
        bisections: usize,
        outputs_at: impl AsyncFn(&[f64]) -> Outputs,
    ) -> f64 {
        let positions: Vec<_> = self.0.iter().map(|decision| decision.x).collect();
        self.0 = vector::order(&positions).into_iter().map(|i| self.0[i]).collect();
        let differ = |[left, right]: &[Decision; 2]| left.winners != right.winners;
        let middle = |[left, right]: &[Decision; 2]| left.x.midpoint(right.x);
        let mut changes: Vec<_> = self.0.windows(2).map(|pair| [pair[0], pair[1]]).filter(differ).collect();
        for _ in 0..bisections {
            // More changes than nodes can only be rounding noise among outputs that are all but equal.
            if changes.is_empty() || changes.len() > self.0.len() {
                break;
            }
            let mut middles = Decisions::default();
            let x: Vec<_> = changes.iter().map(middle).collect();
            middles.note(&x, &outputs_at(&x).await);
            let halves =
                changes.iter().zip(middles.0).flat_map(|(&[left, right], middle)| [[left, middle], [middle, right]]);
            changes = halves.filter(differ).collect();
        }

        let mut errors = 0.0;
        let mut region = Decision { x: f64::NEG_INFINITY, ..self.0[0] };
        let starts = changes.iter().map(|change| Decision { x: middle(change), ..change[1] });
        for (i, next) in starts.chain([Decision { x: f64::INFINITY, winners: 0 }]).enumerate() {
            for (class, components) in line.classes.iter().enumerate() {
                errors += miss(region.winners, class)
                    * components.iter().map(|component| component.mass(region.x, next.x)).sum::<f64>();
            }
            region = next;
            if i % 256 == 255 {
                task::yield_if_due().await;
            }
        }
        errors
    }
}
