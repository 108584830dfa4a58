//! Integrals over an interval that is cut into panels.

use crate::task;

/// The Gauss–Kronrod pair on [−1, 1]: a node, its weight in the 15-point rule, and in the 7-point rule within it.
const RULE: [(f64, f64, f64); 15] = [
    (-0.9914553711208126, 0.022935322010529224, 0.0),
    (-0.9491079123427585, 0.06309209262997856, 0.1294849661688697),
    (-0.8648644233597691, 0.10479001032225019, 0.0),
    (-0.7415311855993945, 0.14065325971552592, 0.27970539148927664),
    (-0.5860872354676911, 0.1690047266392679, 0.0),
    (-0.4058451513773972, 0.19035057806478542, 0.3818300505051189),
    (-0.20778495500789848, 0.20443294007529889, 0.0),
    (0.0, 0.20948214108472782, 0.4179591836734694),
    (0.20778495500789848, 0.20443294007529889, 0.0),
    (0.4058451513773972, 0.19035057806478542, 0.3818300505051189),
    (0.5860872354676911, 0.1690047266392679, 0.0),
    (0.7415311855993945, 0.14065325971552592, 0.27970539148927664),
    (0.8648644233597691, 0.10479001032225019, 0.0),
    (0.9491079123427585, 0.06309209262997856, 0.1294849661688697),
    (0.9914553711208126, 0.022935322010529224, 0.0),
];

/// So many panels are evaluated at once: enough to vectorise, and few enough to be quick.
const PANELS_AT_ONCE: usize = 32;

/// How hard to try.
#[derive(Clone, Copy)]
pub struct Effort {
    /// The largest relative gap between the two rules on a panel. The finer rule's true error is far smaller.
    pub tolerance: f64,
    /// How many panels may be halved in all.
    pub splits: usize,
}

/// Several integrals at once, from the first edge to the last. Given nodes, `integrands` returns a list of values for
/// each integral. Panels where the two rules disagree are halved, the worst first.
pub async fn integrate(
    edges: &[f64],
    effort: Effort,
    mut integrands: impl AsyncFnMut(&[f64]) -> Vec<Vec<f64>>,
) -> Vec<f64> {
    let mut pending: Vec<_> = edges.windows(2).map(|pair| (pair[0], pair[1])).collect();
    let mut panels = Vec::new();
    let mut splits_left = effort.splits;
    loop {
        for spans in pending.chunks(PANELS_AT_ONCE) {
            let nodes: Vec<_> = spans.iter().flat_map(|&span| RULE.map(|(node, ..)| stretched(node, span))).collect();
            let values = integrands(&nodes).await;
            panels.extend(spans.iter().enumerate().map(|(i, &span)| Panel::new(span, &values, i * RULE.len())));
            task::yield_if_due().await;
        }
        let count = panels.first().map_or(0, |panel| panel.estimates.len());
        let totals: Vec<f64> = (0..count).map(|j| panels.iter().map(|panel| panel.estimates[j].value).sum()).collect();
        // Splitting within a factor of the worst spends a small budget where it matters.
        let worst = panels.iter().map(|panel| panel.doubt(&totals)).fold(0.0, f64::max);
        let doubtful = panels.extract_if(.., |panel| panel.doubt(&totals) > effort.tolerance.max(worst / 64.0));
        pending = doubtful.take(splits_left).flat_map(Panel::halves).collect();
        if pending.is_empty() {
            return totals;
        }
        splits_left -= pending.len() / 2;
    }
}

/// A Gauss–Legendre rule on [−1, 1]: each node and its weight.
#[derive(Clone, Copy)]
pub struct GaussRule(&'static [(f64, f64)]);

pub const TWO: GaussRule = GaussRule(&[(-0.5773502691896257, 1.0), (0.5773502691896257, 1.0)]);
pub const THREE: GaussRule =
    GaussRule(&[(-0.7745966692414834, 5.0 / 9.0), (0.0, 8.0 / 9.0), (0.7745966692414834, 5.0 / 9.0)]);
pub const SEVEN: GaussRule = {
    const fn node(i: usize) -> (f64, f64) {
        (RULE[i].0, RULE[i].2)
    }
    GaussRule(&[node(1), node(3), node(5), node(7), node(9), node(11), node(13)])
};

impl GaussRule {
    pub fn size(self) -> usize {
        self.0.len()
    }

    /// The nodes and weights on one panel.
    pub fn on(self, [from, to]: [f64; 2]) -> impl Iterator<Item = (f64, f64)> {
        self.0.iter().map(move |&(node, weight)| (stretched(node, (from, to)), weight * (to - from) / 2.0))
    }
}

/// The multiples of `step` that are needed to cover `reach` on both sides of each center, in order.
pub fn edges_around(centers: impl IntoIterator<Item = f64>, step: f64, reach: f64) -> Vec<f64> {
    let steps = (reach / step).ceil() as i32;
    let cells = sorted_edges(centers.into_iter().map(|center| (center / step).round()).collect());
    sorted_edges(cells.iter().flat_map(|cell| (-steps..=steps).map(move |i| (cell + f64::from(i)) * step)).collect())
}

pub fn sorted_edges(mut edges: Vec<f64>) -> Vec<f64> {
    super::vector::sort(&mut edges);
    edges.dedup();
    edges
}

fn stretched(node: f64, (from, to): (f64, f64)) -> f64 {
    from + (to - from) * (node + 1.0) / 2.0
}

struct Estimate {
    value: f64,
    gap: f64,
}

struct Panel {
    span: (f64, f64),
    estimates: Vec<Estimate>,
}

impl Panel {
    fn new(span: (f64, f64), values: &[Vec<f64>], first: usize) -> Self {
        let half_width = (span.1 - span.0) / 2.0;
        let estimate = |values: &Vec<f64>| {
            let sums = RULE.iter().zip(&values[first..]);
            let (fine, coarse) = sums.fold((0.0, 0.0), |sum, (rule, y)| (sum.0 + rule.1 * y, sum.1 + rule.2 * y));
            Estimate { value: fine * half_width, gap: f64::abs(fine - coarse) * half_width }
        };
        Panel { span, estimates: values.iter().map(estimate).collect() }
    }

    fn doubt(&self, totals: &[f64]) -> f64 {
        // The integrals here are probabilities and squared distances; one below this shows as 0.
        const NEGLIGIBLE: f64 = 1e-12;
        self.estimates
            .iter()
            .zip(totals)
            .map(|(estimate, total)| estimate.gap / (total.abs() + NEGLIGIBLE))
            .fold(0.0, f64::max)
    }

    fn halves(self) -> [(f64, f64); 2] {
        let middle = stretched(0.0, self.span);
        [(self.span.0, middle), (middle, self.span.1)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_kink_and_a_jump_are_found() {
        let integrands = async |x: &[f64]| {
            vec![x.iter().map(|x| (x - 0.3).abs()).collect(), x.iter().map(|&x| f64::from(x > 0.7)).collect()]
        };
        let totals = task::finish(integrate(&[0.0, 1.0], Effort { tolerance: 1e-9, splits: 100 }, integrands));
        assert!((totals[0] - 0.29).abs() < 1e-9 && (totals[1] - 0.3).abs() < 1e-8, "{totals:?}");
    }

    #[test]
    fn a_gauss_rule_of_n_nodes_is_exact_to_degree_2n_less_1() {
        for rule in [TWO, THREE, SEVEN] {
            let degree = 2 * rule.size() as i32 - 1;
            let total: f64 = rule.on([0.0, 1.0]).map(|(x, weight)| weight * x.powi(degree)).sum();
            assert!((total - 1.0 / f64::from(degree + 1)).abs() < 1e-15);
        }
    }
}
