//! Labels that keep clear of the curves and of each other.

use super::{Color, Font, Picture, Rect, Xy};
use crate::numeric::vector;

pub struct Labels {
    room: Rect,
    /// Each runs from left to right.
    curves: Vec<Vec<Xy>>,
    rules: Vec<Rect>,
    taken: Vec<Rect>,
}

impl Labels {
    pub fn within(room: Rect) -> Self {
        Labels { room, curves: Vec::new(), rules: Vec::new(), taken: Vec::new() }
    }

    pub fn avoid_curve(&mut self, curve: &[Xy]) {
        // A few pixels apart is close enough to keep clear of, unless the curve jumps there.
        let mut coarse = curve.to_vec();
        coarse.dedup_by(|next, last| next[0] - last[0] < 6.0 && (next[1] - last[1]).abs() < 12.0);
        self.curves.push(coarse);
    }

    /// A straight line that a label may cross if it must.
    pub fn avoid_rule(&mut self, rule: Rect) {
        self.rules.push(rule.grown(1.0, 1.0));
    }

    pub fn avoid(&mut self, rect: Rect) {
        self.taken.push(rect);
    }

    /// Puts a label at the best of some corners of `anchors`. Each comes with a cost of its own, of about 1 for a poor place.
    /// The label is left out if every place is taken.
    pub fn place(&mut self, picture: &mut Picture, text: &str, font: Font, color: Color, anchors: &[(Xy, f64)]) {
        const GAP: f64 = 6.0;
        let [width, height] = picture.size_of(text, font);
        let mut best: Option<(Rect, f64)> = None;
        // Cheapest first, so that a good place soon rules out the rest.
        for i in vector::order(&anchors.iter().map(|anchor| anchor.1).collect::<Vec<_>>()) {
            let ([x, y], cost) = anchors[i];
            for corner in [
                [x + GAP, y + GAP],
                [x - GAP - width, y - GAP - height],
                [x + GAP, y - GAP - height],
                [x - GAP - width, y + GAP],
            ] {
                let rect = Rect::at(corner, [width, height]);
                let least = best.map_or(f64::MAX, |(_, least)| least);
                if cost >= least {
                    break;
                }
                let on_rules = self.rules.iter().filter(|rule| rule.overlaps(&rect)).count() as f64;
                let cost = cost + 0.6 * on_rules + 2.0 * self.crossings(rect);
                if cost < least && self.is_free(rect) {
                    // Beside other curves, a label could be taken for theirs.
                    let cost = cost + 0.25 * (self.crossings(rect.grown(16.0, 16.0)) - 1.0).max(0.0);
                    best = if cost < least { Some((rect, cost)) } else { best };
                }
            }
        }
        if let Some((rect, _)) = best {
            self.put(picture, text, font, color, rect);
        }
    }

    /// Labels a curve, near `home` of the way across if it can, so that labels stay put during a drag.
    pub fn place_on(&mut self, picture: &mut Picture, text: &str, color: Color, curve: &[Xy], home: f64) {
        let spots = curve.iter().step_by(curve.len() / 60 + 1).filter(|&&point| self.room.contains(point));
        let anchors: Vec<_> =
            spots.map(|&point| (point, ((point[0] - self.room.left) / self.room.width() - home).abs())).collect();
        self.place(picture, text, Font::LABEL, color, &anchors);
    }

    /// Puts a label in the first of these places that is free and clear of the curves, or else just free.
    pub fn place_first(
        &mut self,
        picture: &mut Picture,
        text: &str,
        font: Font,
        color: Color,
        places: &[Rect],
    ) -> bool {
        let mut free = places.iter().filter(|&&rect| self.is_free(rect));
        let free = free.clone().find(|&&rect| self.crossings(rect) == 0.0).or(free.next());
        free.map(|&rect| self.put(picture, text, font, color, rect)).is_some()
    }

    fn put(&mut self, picture: &mut Picture, text: &str, font: Font, color: Color, rect: Rect) {
        if self.crossings(rect) > 0.0 {
            picture.label(text, rect, font, color);
        } else {
            picture.text(text, rect.center(), super::Anchor::Middle, font, color);
        }
        self.taken.push(rect.grown(4.0, 1.0));
    }

    fn is_free(&self, rect: Rect) -> bool {
        rect.corners().iter().all(|&corner| self.room.contains(corner))
            && !self.taken.iter().any(|taken| taken.overlaps(&rect))
    }

    /// How many curves pass through a rectangle.
    fn crossings(&self, rect: Rect) -> f64 {
        let crosses = |curve: &&Vec<Xy>| {
            let first = curve.partition_point(|point| point[0] < rect.left).saturating_sub(1);
            let mut near = curve[first..].windows(2).take_while(|pair| pair[0][0] <= rect.right);
            near.any(|pair| {
                (pair[0][1] > rect.top || pair[1][1] > rect.top)
                    && (pair[0][1] < rect.bottom || pair[1][1] < rect.bottom)
            })
        };
        self.curves.iter().filter(crosses).count() as f64
    }
}

/// Room for a text of that size on the right of a point and on its left, `gap` away.
pub fn beside([x, y]: Xy, [width, height]: Xy, gap: f64) -> [Rect; 2] {
    [x + gap, x - gap - width].map(|left| Rect::at([left, y - height / 2.0], [width, height]))
}
