//! Where a world's points lie.

use super::World;
use crate::data::{Axis, Extent, Span};

/// A world's axis has room for its tails, as the lecture's −4…5 has around −2…3.
const SPARSE_END: f64 = 2.0 / 9.0;

impl World {
    pub fn extent(&self) -> Extent {
        let ranges: Vec<_> = (0..self.features()).map(|axis| self.range(axis)).collect();
        let longest = ranges.iter().map(|[low, high]| high - low).fold(0.0, f64::max);
        let span = |(axis, &[low, high]): (usize, &Axis)| {
            // Maps are square, so a world's circles stay round if its axes are of one length.
            // The shorter is padded to match, unless it is under 40% of the longer.
            let lack = longest - (high - low);
            let margin = if lack < 0.6 * longest { lack / 2.0 } else { 0.0 };
            let mean: f64 = self.components().map(|component| component.weight * component.mean[axis]).sum();
            let squares = self.components().map(|component| {
                component.weight * (component.sd[axis].powi(2) + (component.mean[axis] - mean).powi(2))
            });
            Span::new([low - margin, high + margin], SPARSE_END, mean, squares.sum::<f64>().sqrt())
        };
        Extent { spans: ranges.iter().enumerate().map(span).collect(), count: f64::INFINITY }
    }

    fn range(&self, axis: usize) -> Axis {
        let reach = if self.features() == 1 { 3.5 } else { 3.0 };
        let ends =
            self.components().map(|component| [-reach, reach].map(|z| component.mean[axis] + z * component.sd[axis]));
        ends.fold([f64::MAX, f64::MIN], |all, component| [all[0].min(component[0]), all[1].max(component[1])])
    }
}
