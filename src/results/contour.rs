//! Where the largest output changes hands on a square grid: marching squares, for any number of classes.

use engine::data::{Outputs, Points};
use engine::score::{crossing, leader};

/// A line through the plane of the features.
pub type Path = Vec<[f64; 2]>;

#[derive(Default)]
struct Graph {
    nodes: Path,
    neighbours: Vec<Vec<usize>>,
}

/// The leading class at each point, and the lines between the classes.
pub fn regions(grid: &Points, outputs: &Outputs) -> (Vec<u8>, Vec<Path>) {
    let side = grid.len().isqrt();
    let leaders: Vec<_> = (0..grid.len()).map(|i| leader(outputs, i) as u8).collect();
    let mut graph = Graph::default();
    // The crossing, if any, on the edge that runs right from each grid point, and on the one that runs up.
    let mut crossings = vec![[None; 2]; grid.len()];
    for from in 0..grid.len() {
        let ends = [(from % side + 1 < side, from + 1), (from + side < grid.len(), from + side)];
        for (direction, (exists, to)) in ends.into_iter().enumerate() {
            if exists && leaders[from] != leaders[to] {
                let share = crossing(outputs, from, to);
                let along = |axis: usize| {
                    grid.columns[axis][from] + share * (grid.columns[axis][to] - grid.columns[axis][from])
                };
                crossings[from][direction] = Some(graph.add([along(0), along(1)]));
            }
        }
    }
    for corner in (0..grid.len() - side).filter(|corner| corner % side + 1 < side) {
        let around =
            [crossings[corner][0], crossings[corner + 1][1], crossings[corner + side][0], crossings[corner][1]];
        if around != [None; 4] {
            graph.join(&around.into_iter().flatten().collect::<Vec<_>>());
        }
    }
    (leaders, graph.into_paths())
}

impl Graph {
    fn add(&mut self, node: [f64; 2]) -> usize {
        self.nodes.push(node);
        self.neighbours.push(Vec::new());
        self.nodes.len() - 1
    }

    fn link(&mut self, a: usize, b: usize) {
        self.neighbours[a].push(b);
        self.neighbours[b].push(a);
    }

    /// Two crossings of a cell make a segment. More meet in their middle.
    fn join(&mut self, crossings: &[usize]) {
        if let [a, b] = *crossings {
            return self.link(a, b);
        }
        let mean = |axis: usize| crossings.iter().map(|&i| self.nodes[i][axis]).sum::<f64>() / crossings.len() as f64;
        let middle = self.add([mean(0), mean(1)]);
        crossings.iter().for_each(|&crossing| self.link(crossing, middle));
    }

    /// Whole paths, so that a dashed line keeps its rhythm. Open ones are walked first, from their ends.
    fn into_paths(mut self) -> Vec<Path> {
        let mut paths = Vec::new();
        for closed in [false, true] {
            for start in 0..self.nodes.len() {
                while self.neighbours[start].len() % 2 == 1 || (closed && !self.neighbours[start].is_empty()) {
                    let mut here = start;
                    let mut path = vec![self.nodes[start]];
                    while let Some(next) = self.neighbours[here].pop() {
                        self.neighbours[next].retain(|&node| node != here);
                        path.push(self.nodes[next]);
                        here = next;
                    }
                    paths.push(path);
                }
            }
        }
        paths
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_circle_is_one_closed_path() {
        let grid = Points::grid(&[[-2.0, 2.0]; 2], 40);
        let (_, paths) = regions(&grid, &vec![vec![1.0; grid.len()], grid.iter().map(|x| x[0].hypot(x[1])).collect()]);
        let [path] = &paths[..] else { panic!("{} paths", paths.len()) };
        assert_eq!(path.first(), path.last());
        assert!(path.iter().all(|[x, y]| (x.hypot(*y) - 1.0).abs() < 2e-3));
    }
}
