//! Estimates of location and scale that outliers leave alone.

use super::Data;
use super::moments::{Frame, Moments};
use crate::numeric::vector;
use nalgebra::Vector2;

/// Along each axis, the interquartile mean and a scaled interquartile range. For Gaussian data they are the mean and
/// the standard deviation. Each quartile is the mean of a band of ranks, so that it moves smoothly during a drag.
pub fn frame(classes: &[Data]) -> Frame {
    let weights: Vec<_> = classes.iter().flat_map(|class| &class.weight).collect();
    let total: f64 = weights.iter().copied().sum();
    let mut frame = Frame::default();
    for axis in 0..classes[0].features() {
        let values: Vec<_> = classes.iter().flat_map(|class| &class.x.columns[axis]).copied().collect();
        let order = vector::order(&values);
        let band = |from: f64, to: f64| {
            let mut moments = Moments::default();
            let mut below = 0.0;
            for &i in &order {
                let above = below + weights[i] / total;
                moments.merge(&Moments::of_point(Vector2::new(values[i], 0.0), above.min(to) - below.max(from)));
                below = above;
            }
            moments
        };
        let scale = (band(0.65, 0.85).mean.x - band(0.15, 0.35).mean.x) / 1.37;
        frame.origin[axis] = band(0.25, 0.75).mean.x;
        // Where most points share one value, the rest must set the scale.
        frame.scale[axis] = if scale > 0.0 { scale } else { band(0.0, 1.0).sd().x };
    }
    frame
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::data::Point;
    use crate::numeric::random;
    use rand::RngExt;
    use rand_distr::StandardNormal;

    #[test]
    fn the_frame_of_a_gaussian_is_its_mean_and_spread_despite_an_outlier() {
        let mut data = Data::empty(1, 2);
        let mut random = random::stream(1, 0);
        (0..20_000).for_each(|_| data.push(Point::new(&[5.0 + 2.0 * random.sample::<f64, _>(StandardNormal)]), 0, 1.0));
        data.push(Point::new(&[1e9]), 0, 1.0);
        let frame = frame(&[data]);
        assert!((frame.origin.x - 5.0).abs() < 0.05 && (frame.scale.x - 2.0).abs() < 0.05, "{frame:?}");
    }
}
