//! The mass, mean and covariance of some points, and the frame in which they are standard.

/// A place in the plane. The line is its first axis, so that one piece of code serves both.
pub type Place = [f64; 2];

/// A lighter mass counts as none: its inverse would overflow.
pub const LEAST_MASS: f64 = 1e-250;

#[derive(Clone, Copy, Debug, Default)]
pub struct Moments {
    pub mass: f64,
    pub mean: Place,
    /// xx, xy and yy.
    pub covariance: [f64; 3],
}

impl Moments {
    pub fn of_point(mean: Place, mass: f64) -> Self {
        Moments { mass, mean, covariance: [0.0; 3] }
    }

    pub fn pooled<'a>(all: impl IntoIterator<Item = &'a Moments>) -> Self {
        let mut pooled = Moments::default();
        all.into_iter().for_each(|moments| pooled.merge(moments));
        pooled
    }

    /// Takes in more points, by the update of Chan, Golub and LeVeque, in which nothing cancels.
    pub fn merge(&mut self, other: &Moments) {
        if other.mass < LEAST_MASS {
            return;
        }
        let (heavy, light) = if self.mass > other.mass { (*self, *other) } else { (*other, *self) };
        let mass = heavy.mass + light.mass;
        let share = light.mass / mass;
        let [u, v] = [light.mean[0] - heavy.mean[0], light.mean[1] - heavy.mean[1]];
        let mixed =
            |i: usize, gap: f64| (1.0 - share) * (heavy.covariance[i] + share * gap) + share * light.covariance[i];
        *self = Moments {
            mass,
            mean: [heavy.mean[0] + share * u, heavy.mean[1] + share * v],
            covariance: [mixed(0, u * u), mixed(1, u * v), mixed(2, v * v)],
        };
    }

    pub fn sd(&self, axis: usize) -> f64 {
        self.covariance[2 * axis].max(0.0).sqrt()
    }

    /// The frame in which the points have mean 0 and unit covariance, once each is blurred by `blur` along each axis.
    pub fn frame(&self, blur: Place) -> Frame {
        let variance = |axis: usize| self.covariance[2 * axis].max(0.0) + blur[axis] * blur[axis];
        let first = variance(0).sqrt();
        let second = variance(1);
        let shear = if first > 0.0 { self.covariance[1] / first } else { 0.0 };
        // What is left of the second variance cannot be known to less than its rounding.
        Frame { origin: self.mean, scale: [first, (second - shear * shear).max(1e-13 * second).sqrt()], shear }
    }
}

/// x = origin + L z, where the lower triangle L has `scale` on its diagonal and `shear` below it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Frame {
    pub origin: Place,
    pub scale: Place,
    pub shear: f64,
}

impl Frame {
    pub fn place(&self, [u, v]: Place) -> Place {
        [self.origin[0] + self.scale[0] * u, self.origin[1] + self.shear * u + self.scale[1] * v]
    }

    #[inline(always)]
    pub fn standard(&self, [x, y]: Place) -> Place {
        let u = (x - self.origin[0]) / self.scale[0];
        [u, (y - self.origin[1] - self.shear * u) / self.scale[1]]
    }

    /// Where `other` lies, in this frame's standard coordinates.
    pub fn view_of(&self, other: &Frame) -> Frame {
        let stretch = other.scale[0] / self.scale[0];
        Frame {
            origin: self.standard(other.origin),
            scale: [stretch, other.scale[1] / self.scale[1]],
            shear: (other.shear - self.shear * stretch) / self.scale[1],
        }
    }
}
