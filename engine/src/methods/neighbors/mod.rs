//! The k nearest neighbors (Fix and Hodges, 1951): each class's share of the k points nearest to x.

mod search;

use crate::data::{ByClass, Outputs, Point, Points, Tally, by_class};
use crate::fit::{Fit, Idea, Job, Kind, Method, Model, Recipe, RunningTime, Setting};
use crate::numeric::vector;
use crate::world::Detail;
use crate::{format, task};
use search::{KdTree, Search};

const K: Setting = Setting::new("k", "Neighbors k", Kind::Whole { default: 15, least: 1, most: [1000; 2] });
const SCALE: Setting = Setting {
    applies: |settings| settings.features() > 1,
    ..Setting::new("scale", "Scale", Kind::Length { default: 1.0 })
};

pub static METHOD: Method = Method {
    name: "neighbors",
    label: "Nearest neighbors",
    explanation: "Count the classes among the k points nearest to x.",
    idea: Idea::Counting,
    settings: &[&K, &SCALE],
    title: |settings| format::count(settings.whole(&K), "neighbor"),
    detail: |_| Detail::Steps,
    stays_noisy: |_| true,
    running_time: |settings| {
        let k = settings.whole(&K) as f64;
        RunningTime { fixed: [1000.0 + 100.0 * k, 1000.0 + 300.0 * k], per_point: [0.3 + 0.03 * k, 0.2] }
    },
    python: Some(PYTHON),
    ..Method::trained_by(|job| Box::pin(train(job)))
};

struct Neighbors {
    k: f64,
    tally: Tally,
    tree: KdTree,
}

async fn train(job: Job) -> Fit {
    let k = job.settings.whole(&K);
    let tally = Tally::of(&job.data);
    task::yield_if_due().await;
    let tree = KdTree::new(&tally, job.settings.point(&SCALE));
    // Points that share a coordinate, as rounded ones do, are often at equal distances.
    let has_ties = tally.x.len() < job.data.len() || tally.x.columns[0].array_windows().any(|[a, b]| a == b);
    Fit { is_unique: !has_ties && k <= job.data.len(), ..Fit::new(Neighbors { k: k as f64, tally, tree }, []) }
}

impl Neighbors {
    /// The places that are tied at the k-th distance share what is left of k.
    fn counts(&self, search: &mut Search, x: Point) -> ByClass {
        let [mut nearer, mut tied] = [ByClass::default(); 2];
        for (place, is_tied) in search.nearest(x, self.k) {
            let counts = if is_tied { &mut tied } else { &mut nearer };
            *counts = std::array::from_fn(|class| counts[class] + self.tally.counts[place][class]);
        }
        let [taken, offered] = [nearer, tied].map(|counts| counts.iter().sum::<f64>());
        let share = if taken + offered > self.k { (self.k - taken) / offered } else { 1.0 };
        std::array::from_fn(|class| nearer[class] + share * tied[class])
    }
}

impl Model for Neighbors {
    fn outputs(&self, at: &Points) -> Outputs {
        let mut search = Search::new(&self.tree);
        let counts: Vec<_> = at.iter().map(|x| self.counts(&mut search, x)).collect();
        let mut outputs = by_class(&counts, self.tally.classes);
        vector::normalise(&mut outputs);
        outputs
    }

    fn formula(&self, _: usize) -> String {
        format!("g(x) = the class’s share of the {} nearest to x", format::count(self.k as usize, "point"))
    }

    /// On the line, the output jumps midway between each point and the one that comes k later.
    fn landmarks(&self, _: usize) -> Vec<f64> {
        let [x] = &self.tally.x.columns[..] else { return Vec::new() };
        // The weight of all places up to each.
        let mut ends = self.tally.totals();
        (1..ends.len()).for_each(|i| ends[i] += ends[i - 1]);
        let mut jumps = Vec::new();
        let mut leaving = 0;
        let mut entering = ends.partition_point(|&end| end <= self.k);
        while entering < x.len() {
            jumps.push(x[leaving].midpoint(x[entering]));
            // Weight passes from the one place to the other, until the first is empty or the second is wholly in, or both.
            let excess = ends[entering] - ends[leaving] - self.k;
            leaving += usize::from(excess >= 0.0);
            entering += usize::from(excess <= 0.0);
        }
        jumps
    }

    fn has_steps(&self) -> bool {
        true
    }
}

const PYTHON: Recipe = Recipe {
    imports: &["from sklearn.neighbors import KNeighborsClassifier"],
    unless: &[],
    code: r#"def neighbors(k, scale):
    """Each class's share of the k nearest points."""
    return KNeighborsClassifier(k, algorithm="kd_tree").fit(X / scale, y).predict_proba(grid / scale)"#,
};
