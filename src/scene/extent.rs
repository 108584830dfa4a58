//! Axes that suit a world or a table.

use super::{Axis, LECTURE_AXIS, Source};
use crate::numeric::{round, vector};

impl Source {
    pub fn natural_axes(&self) -> Vec<Axis> {
        if *self == Source::lecture() {
            return vec![LECTURE_AXIS];
        }
        let mut extents: Vec<_> = (0..self.features()).map(|axis| self.extent(axis)).collect();
        // Maps are square, so a world's circles stay round if its axes are of one length.
        let longest = extents.iter().map(|[low, high]| high - low).fold(0.0, f64::max);
        for [low, high] in extents.iter_mut().filter(|_| !matches!(self, Source::Table(_))) {
            let lack = longest - (*high - *low);
            if lack < 0.6 * longest {
                (*low, *high) = (*low - lack / 2.0, *high + lack / 2.0);
            }
        }
        extents.into_iter().map(rounded_outward).collect()
    }

    fn extent(&self, axis: usize) -> Axis {
        if let Source::Table(table) = self {
            return bulk(&table.data.x.columns[axis]);
        }
        let reach = if self.features() == 1 { 3.5 } else { 3.0 };
        let parts = self.world().into_iter().flat_map(|world| world.classes).flatten();
        let ends = parts.map(|part| [-reach, reach].map(|z| part.mean[axis] + z * part.sd[axis]));
        ends.fold([f64::MAX, f64::MIN], |all, part| [all[0].min(part[0]), all[1].max(part[1])])
    }
}

/// The range of the values, less any far outliers, which belong in the far zones.
fn bulk(values: &[f64]) -> Axis {
    let mut values = values.to_vec();
    vector::sort(&mut values);
    let tail = values.len() / 20;
    let (low, high) = (values[tail], values[values.len() - 1 - tail]);
    let reach = if high > low { 1.5 * (high - low) } else { f64::INFINITY };
    let near = values.iter().filter(|&&x| low - reach <= x && x <= high + reach);
    let [low, high] = near.fold([low, high], |[low, high], &x| [low.min(x), high.max(x)]);
    let margin = if high > low { 0.03 * (high - low) } else { 0.1 * low.abs().max(10.0) };
    [low - margin, high + margin]
}

fn rounded_outward([low, high]: Axis) -> Axis {
    let least_span = 4e-15 * low.abs().max(1.0);
    let high = high.max(low + least_span);
    let step = round::nice((high - low) / 16.0);
    [round::to_step(low - 0.499 * step, step), round::to_step(high + 0.499 * step, step)]
}
