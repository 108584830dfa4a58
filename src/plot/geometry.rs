//! Points and rectangles on screen. y runs downward.

use serde::Serialize;
use tsify::Tsify;

#[tsify::declare]
pub type Xy = [f64; 2];

pub fn distance(a: Xy, b: Xy) -> f64 {
    ((a[0] - b[0]).powi(2) + (a[1] - b[1]).powi(2)).sqrt()
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
pub struct Rect {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl Rect {
    pub fn at([left, top]: Xy, [width, height]: Xy) -> Self {
        Rect { left, top, right: left + width, bottom: top + height }
    }

    /// Reaching that far to each side of a point.
    pub fn around(center: Xy, x: f64, y: f64) -> Self {
        Rect::at(center, [0.0, 0.0]).grown(x, y)
    }

    pub fn between([x0, y0]: Xy, [x1, y1]: Xy) -> Self {
        Rect { left: x0.min(x1), top: y0.min(y1), right: x0.max(x1), bottom: y0.max(y1) }
    }

    pub fn width(&self) -> f64 {
        self.right - self.left
    }

    pub fn height(&self) -> f64 {
        self.bottom - self.top
    }

    pub fn center(&self) -> Xy {
        [self.left.midpoint(self.right), self.top.midpoint(self.bottom)]
    }

    pub fn corners(&self) -> [Xy; 4] {
        [[self.left, self.top], [self.right, self.top], [self.right, self.bottom], [self.left, self.bottom]]
    }

    /// Grown by these on each side, or shrunk if they are negative.
    pub fn grown(&self, x: f64, y: f64) -> Self {
        Rect { left: self.left - x, top: self.top - y, right: self.right + x, bottom: self.bottom + y }
    }

    pub fn contains(&self, [x, y]: Xy) -> bool {
        self.left <= x && x <= self.right && self.top <= y && y <= self.bottom
    }

    pub fn overlaps(&self, other: &Rect) -> bool {
        self.left < other.right && other.left < self.right && self.top < other.bottom && other.top < self.bottom
    }

    pub fn nearest(&self, [x, y]: Xy) -> Xy {
        [x.min(self.right).max(self.left), y.min(self.bottom).max(self.top)]
    }

    /// The part of a segment that lies inside. Clamping its ends instead would draw false flat lines.
    pub fn clip(&self, from: Xy, to: Xy) -> Option<[Xy; 2]> {
        let mut ends = [from, to];
        if self.contains(from) && self.contains(to) {
            return Some(ends);
        }
        let sides = [(0, self.left, -1.0), (0, self.right, 1.0), (1, self.top, -1.0), (1, self.bottom, 1.0)];
        for (axis, side, outward) in sides {
            let beyond = ends.map(|end| (end[axis] - side) * outward);
            let outer = match beyond.map(|beyond| beyond <= 0.0) {
                [true, true] => continue,
                [false, false] => return None,
                [first_is_inside, _] => usize::from(first_is_inside),
            };
            // Measured from the inner end, as the outer one may be 10¹⁴⁰ pixels away.
            let inner = ends[1 - outer];
            let share = beyond[1 - outer] / (beyond[1 - outer] - beyond[outer]);
            ends[outer][1 - axis] = inner[1 - axis] + share * (ends[outer][1 - axis] - inner[1 - axis]);
            ends[outer][axis] = side;
        }
        ends.as_flattened().iter().all(|x| x.is_finite()).then_some(ends)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clipping_keeps_the_slope() {
        let rect = Rect::at([0.0, 0.0], [10.0, 10.0]);
        assert_eq!(rect.clip([0.0, 5.0], [10.0, 25.0]), Some([[0.0, 5.0], [2.5, 10.0]]));
        assert_eq!(rect.clip([4.0, 5.0], [5.0, -1e140]), Some([[4.0, 5.0], [4.0, 0.0]]));
        assert_eq!(rect.clip([0.0, 11.0], [10.0, 12.0]), None);
        assert_eq!(rect.clip([0.0, 5.0], [1.0, f64::NAN]), None);
    }
}
