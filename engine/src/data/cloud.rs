//! Weighted points laid out for loops that take two at a time.

use crate::data::{Data, Points};
use crate::numeric::lanes::{Lanes, flat, flat_mut};
use crate::numeric::moments::{LEAST_MASS, Moments, Place};
use crate::task;

/// The pairs of points in a block: few enough for its work to stay in the cache.
const PAIRS: usize = 64;

/// An odd last point is paired with a weightless copy of itself.
#[derive(Clone, Default)]
pub struct Cloud {
    x: [Vec<Lanes>; 2],
    weight: Vec<Lanes>,
    len: usize,
}

#[derive(Clone, Copy)]
pub struct Block<'a> {
    pub x: [&'a [Lanes]; 2],
    pub weight: &'a [Lanes],
}

impl Cloud {
    /// Each class's points, with weights that sum to one over all classes; and what they summed to before.
    pub async fn of_classes(data: &Data) -> (Vec<Cloud>, f64) {
        let total: f64 = data.weight.iter().sum();
        let mut clouds = vec![Cloud::default(); data.classes];
        for (i, (&class, weight)) in data.y.iter().zip(&data.weight).enumerate() {
            clouds[usize::from(class)].push(place(&data.x, i), weight / total);
            if i % 32_768 == 32_767 {
                task::yield_if_due().await;
            }
        }
        (clouds, total)
    }

    #[inline(always)]
    pub fn push(&mut self, [x, y]: Place, weight: f64) {
        if self.len.is_multiple_of(2) {
            self.x[0].push(Lanes::splat(x));
            self.x[1].push(Lanes::splat(y));
            self.weight.push(Lanes::new([weight, 0.0]));
        } else {
            flat_mut(&mut self.x[0])[self.len] = x;
            flat_mut(&mut self.x[1])[self.len] = y;
            flat_mut(&mut self.weight)[self.len] = weight;
        }
        self.len += 1;
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    #[inline(always)]
    pub fn get(&self, i: usize) -> (Place, f64) {
        ([flat(&self.x[0])[i], flat(&self.x[1])[i]], flat(&self.weight)[i])
    }

    pub fn iter(&self) -> impl Iterator<Item = (Place, f64)> {
        (0..self.len).map(|i| self.get(i))
    }

    pub fn column_mut(&mut self, axis: usize) -> &mut [Lanes] {
        &mut self.x[axis]
    }

    pub fn blocks(&self) -> impl Iterator<Item = Block<'_>> {
        (0..self.weight.len().div_ceil(PAIRS)).map(|i| {
            let range = i * PAIRS..self.weight.len().min((i + 1) * PAIRS);
            Block { x: [&self.x[0][range.clone()], &self.x[1][range.clone()]], weight: &self.weight[range] }
        })
    }

    pub fn moments(&self) -> Moments {
        let mut moments = Moments::default();
        self.blocks().for_each(|block| moments.merge(&block.moments(block.weight)));
        moments
    }
}

/// The number of points in all.
pub fn size(clouds: &[Cloud]) -> usize {
    clouds.iter().map(Cloud::len).sum()
}

#[inline(always)]
pub fn place(points: &Points, i: usize) -> Place {
    [points.columns[0][i], points.columns.get(1).map_or(0.0, |column| column[i])]
}

impl Block<'_> {
    /// The moments of these points under other weights.
    pub fn moments(&self, weight: &[Lanes]) -> Moments {
        let [x, y] = [&self.x[0][..weight.len()], &self.x[1][..weight.len()]];
        // Measured from one of the points, a spot's mean is exact and its variance is exactly 0.
        let origin = [x[0].as_array()[0], y[0].as_array()[0]];
        let [mut mass, mut along_x, mut along_y, mut xx, mut xy, mut yy] = [Lanes::ZERO; 6];
        for (i, &weight) in weight.iter().enumerate() {
            mass += weight;
            along_x += weight * (x[i] - origin[0]);
            along_y += weight * (y[i] - origin[1]);
        }
        let mass = mass.reduce_add();
        if mass < LEAST_MASS {
            return Moments::default();
        }
        let mut mean = [origin[0] + along_x.reduce_add() / mass, origin[1] + along_y.reduce_add() / mass];
        // A far origin costs the mean its last digits, which the second loop wins back.
        [along_x, along_y] = [Lanes::ZERO; 2];
        for (i, &weight) in weight.iter().enumerate() {
            let u = x[i] - mean[0];
            let v = y[i] - mean[1];
            let weighted_u = weight * u;
            let weighted_v = weight * v;
            along_x += weighted_u;
            along_y += weighted_v;
            xx += weighted_u * u;
            xy += weighted_u * v;
            yy += weighted_v * v;
        }
        let average = |sum: Lanes| sum.reduce_add() / mass;
        let u = average(along_x);
        let v = average(along_y);
        mean = [mean[0] + u, mean[1] + v];
        Moments { mass, mean, covariance: [average(xx) - u * u, average(xy) - u * v, average(yy) - v * v] }
    }
}
