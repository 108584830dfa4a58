//! Where points lie and how widely, whatever their outliers and the order of their rows.

use crate::data::cloud::Cloud;
use crate::numeric::moments::{Frame, Moments};
use crate::numeric::vector;

/// A center and a scale along each axis that outliers leave alone, and that for Gaussian data are its mean and standard
/// deviation. They are the median and the quartiles' distance, averaged over a band so that they glide during a drag.
pub fn frame(summary: &[Cloud]) -> Frame {
    let mut frame = Frame::default();
    for axis in 0..2 {
        let mut values = Vec::new();
        let mut weights = Vec::new();
        for (at, weight) in summary.iter().flat_map(Cloud::iter) {
            values.push(at[axis]);
            weights.push(weight);
        }
        let order = vector::order(&values);
        let total = weights.iter().sum::<f64>();
        let band = |from: f64, to: f64| {
            let mut moments = Moments::default();
            let mut below = 0.0;
            for &i in &order {
                let above = below + weights[i] / total;
                moments.merge(&Moments::of_point([values[i], 0.0], above.min(to) - below.max(from)));
                below = above;
            }
            moments
        };
        let scale = (band(0.65, 0.85).mean[0] - band(0.15, 0.35).mean[0]) / 1.37;
        frame.origin[axis] = band(0.25, 0.75).mean[0];
        // Where most points share one value, the rest must set the scale.
        frame.scale[axis] = if scale > 0.0 { scale } else { band(0.0, 1.0).sd(0) };
    }
    frame
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::random;
    use rand::RngExt;
    use rand_distr::StandardNormal;

    #[test]
    fn the_frame_of_a_gaussian_is_its_mean_and_spread_despite_an_outlier() {
        let mut cloud = Cloud::default();
        let mut random = random::stream(1, 0);
        (0..20_000).for_each(|_| cloud.push([5.0 + 2.0 * random.sample::<f64, _>(StandardNormal), 0.0], 1.0));
        cloud.push([1e9, 0.0], 1.0);
        let frame = frame(&[cloud]);
        assert!((frame.origin[0] - 5.0).abs() < 0.05 && (frame.scale[0] - 2.0).abs() < 0.05, "{frame:?}");
    }
}
