//! Values to pixels and back. An axis is linear, with a logarithmic far zone beyond each end.

use engine::data::Axis;
use engine::data::MAX_COORDINATE;
use engine::format;
use engine::numeric::{round, vector};
use std::f64::consts::LN_10;

/// A far zone spans this many powers of ten, in units of a ninth of the axis. The lecture's ±100 lies midway.
const FAR_DECADES: f64 = 4.0;

/// What a scale must reach to hold these values: the largest of them, or `least`.
pub fn largest(lists: &[Vec<f64>], least: f64) -> f64 {
    lists.iter().fold(least, |most, values| most.max(vector::range(values)[1]))
}

#[derive(Clone, Copy)]
pub struct Scale {
    pub domain: Axis,
    /// The pixels of the domain's low and high ends.
    pub range: [f64; 2],
    /// The width of each far zone.
    pub far: f64,
}

impl Scale {
    pub fn linear(domain: Axis, range: [f64; 2]) -> Self {
        Scale { domain, range, far: 0.0 }
    }

    fn span(&self) -> f64 {
        self.domain[1] - self.domain[0]
    }

    fn length(&self) -> f64 {
        self.range[1] - self.range[0]
    }

    /// Carries straight on past the ends, as curves must if they are to be clipped.
    pub fn linear_pixel(&self, value: f64) -> f64 {
        self.range[0] + (value - self.domain[0]) / self.span() * self.length()
    }

    pub fn linear_value(&self, pixel: f64) -> f64 {
        self.domain[0] + (pixel - self.range[0]) / self.length() * self.span()
    }

    fn clamped(&self, value: f64) -> f64 {
        value.clamp(self.domain[0], self.domain[1])
    }

    /// A value past an end goes into the far zone, and no further than its edge.
    pub fn pixel(&self, value: f64) -> f64 {
        let end = self.linear_pixel(self.clamped(value));
        let beyond = value - self.clamped(value);
        if beyond == 0.0 {
            return end;
        }
        let depth = (1.0 + 9.0 * beyond.abs() / self.span()).log10() / FAR_DECADES;
        end + (beyond * self.length()).signum() * depth.min(1.0) * self.far
    }

    /// A round value at about that pixel.
    pub fn value(&self, pixel: f64, may_go_far: bool) -> f64 {
        let straight = self.linear_value(pixel);
        let end = self.clamped(straight);
        let value = if straight == end || !may_go_far || self.far == 0.0 {
            round::to_step(end, round::nice(self.span() / self.length().abs()))
        } else {
            let depth = ((pixel - self.linear_pixel(end)).abs() / self.far).min(1.0);
            let beyond = ((LN_10 * FAR_DECADES * depth).exp() - 1.0) * self.span() / 9.0;
            round::to_step(end + beyond.copysign(straight - end), round::nice(beyond / 3.0).max(self.key_step()))
        };
        value.clamp(-MAX_COORDINATE, MAX_COORDINATE)
    }

    pub fn key_step(&self) -> f64 {
        round::nice(self.span() / 90.0)
    }

    /// After that many presses of an arrow key. Steps grow with the distance into a far zone.
    pub fn stepped(&self, mut value: f64, steps: i32) -> f64 {
        for _ in 0..steps.unsigned_abs().min(100) {
            let step = round::nice(((value - self.clamped(value)).abs() / 5.0).max(self.key_step()));
            value = round::to_step(
                value + step * f64::from(steps.signum()),
                if step > self.key_step() { step } else { step / 10.0 },
            );
        }
        value.clamp(-MAX_COORDINATE, MAX_COORDINATE)
    }

    /// Round values with their labels, about `spacing` pixels apart, or more where long labels stand side by side.
    pub fn ticks(&self, spacing: f64) -> Vec<(f64, String)> {
        let step_for = |spacing: f64| round::nice(self.span() * spacing / self.length().abs().max(spacing));
        let letters = |end: f64| format::to_step(end, step_for(spacing)).chars().count() as f64;
        let longest = letters(self.domain[0]).max(letters(self.domain[1]));
        let step = step_for(if self.length() > 0.0 { spacing.max(12.0 * longest) } else { spacing });
        let first = (self.domain[0] / step - 1e-9).ceil();
        let values = (0..64).map(|i| round::to_step((first + f64::from(i)) * step, step));
        values
            .take_while(|&value| value <= self.domain[1] + 1e-9 * step)
            .map(|value| (value, format::to_step(value, step)))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LECTURE: Scale = Scale { domain: [-4.0, 5.0], range: [100.0, 800.0], far: 80.0 };

    #[test]
    fn the_middle_of_a_far_zone_is_the_lectures_outlier() {
        assert_eq!([60.0, 840.0].map(|pixel| LECTURE.value(pixel, true)), [-100.0, 100.0]);
        assert!((LECTURE.pixel(-100.0) - 60.0).abs() < 1.0);
        assert!(LECTURE.value(880.0, true) > 1000.0);
        assert_eq!(LECTURE.value(880.0, false), 5.0);
    }

    #[test]
    fn the_pixel_at_the_end_of_an_axis_is_that_end() {
        for tenths in 1..100 {
            let scale = Scale { domain: [-0.7, f64::from(tenths) / 10.0], ..LECTURE };
            assert!((scale.value(800.0, true) - scale.domain[1]).abs() <= scale.key_step(), "{tenths}");
        }
    }

    #[test]
    fn arrow_keys_step_in_round_numbers() {
        assert_eq!(LECTURE.stepped(0.0, 3), 0.3);
        assert_eq!(LECTURE.stepped(-100.0, 1), -80.0);
    }
}
