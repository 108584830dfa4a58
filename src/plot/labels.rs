//! Labels that keep clear of the curves and of each other.

use super::picture::Pen;
use super::{Color, Font, Picture, Rect, Xy};
use engine::numeric::vector;

/// How far a label may stand from its curve, across and down, and the cost of that. All but the first take a line.
const GAPS: [(f64, f64); 4] = [(6.0, 0.0), (18.0, 0.2), (32.0, 0.35), (52.0, 0.6)];
/// The cost of each curve that runs through a label.
const CROSSING: f64 = 2.0;
const FEW_CURVES: usize = 5;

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
    /// Where curves crowd, the label stands off, with a line to its anchor. It is left out if every place is taken.
    pub fn place(&mut self, picture: &mut Picture, text: &str, font: Font, color: Color, anchors: &[(Xy, f64)]) {
        let [width, height] = picture.size_of(text, font);
        let mut best = None;
        let mut least = f64::MAX;
        // Cheapest first, so that a good place soon rules out the rest.
        let order = vector::order(&anchors.iter().map(|anchor| anchor.1).collect::<Vec<_>>());
        for (gap, cost_of_gap) in GAPS {
            // A few curves are told apart by their colours, so their labels stand off only to get clear of them.
            if self.curves.len() <= FEW_CURVES && least < CROSSING {
                break;
            }
            for &i in &order {
                let anchor @ [x, y] = anchors[i].0;
                let cost = anchors[i].1 + cost_of_gap;
                for [right, down] in [[1.0, 1.0], [-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0]] {
                    if cost >= least {
                        break;
                    }
                    let center = [x + right * (gap + width / 2.0), y + down * (gap + height / 2.0)];
                    let rect = Rect::around(center, width / 2.0, height / 2.0);
                    let cost = cost + 0.6 * self.rules.iter().filter(|rule| rule.overlaps(&rect)).count() as f64;
                    if cost >= least || !self.is_free(rect) {
                        continue;
                    }
                    let cost = cost + CROSSING * self.crossings(rect);
                    let leader = (cost_of_gap > 0.0).then(|| [anchor, rect.nearest(anchor)]);
                    // Beside other curves, a label or the end of its line could be taken for theirs.
                    let cost = match leader {
                        _ if cost >= least => continue,
                        None => cost + 0.25 * (self.crossings(rect.grown(16.0, 16.0)) - 1.0).max(0.0),
                        Some([from, to]) if self.is_clear(from, to) => {
                            cost + 0.1 * self.crossings(Rect::around(anchor, 2.0, 2.0))
                        }
                        Some(_) => continue,
                    };
                    if cost < least {
                        best = Some((rect, leader));
                        least = cost;
                    }
                }
            }
        }
        let Some((rect, leader)) = best else { return };
        if let Some([from, to]) = leader {
            picture.line(&[from, to], Pen::solid(color, 1.0));
            picture.disc(from, 2.5, color);
            self.avoid_rule(Rect::between(from, to));
        }
        self.put(picture, text, font, color, rect);
    }

    /// Labels a curve, near `home` of the way across if it can, so that labels stay put during a drag.
    pub fn place_on(&mut self, picture: &mut Picture, text: &str, color: Color, curve: &[Xy], home: f64) {
        let spots = curve.iter().step_by(curve.len() / 45 + 1).filter(|&&point| self.room.contains(point));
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

    /// The same for a label that is better left out than laid over a curve.
    pub fn place_if_clear(&mut self, picture: &mut Picture, text: &str, font: Font, color: Color, places: &[Rect]) {
        if let Some(&rect) = places.iter().find(|&&rect| self.is_free(rect) && self.crossings(rect) == 0.0) {
            self.put(picture, text, font, color, rect);
        }
    }

    fn put(&mut self, picture: &mut Picture, text: &str, font: Font, color: Color, rect: Rect) {
        if self.crossings(rect) > 0.0 || self.rules.iter().any(|rule| rule.overlaps(&rect)) {
            picture.label(text, rect, font, color);
        } else {
            picture.text(text, rect.center(), super::Anchor::Middle, font, color);
        }
        self.taken.push(rect.grown(4.0, 1.0));
    }

    fn is_free(&self, rect: Rect) -> bool {
        self.room.contains([rect.left, rect.top])
            && self.room.contains([rect.right, rect.bottom])
            && !self.taken.iter().any(|taken| taken.overlaps(&rect))
    }

    fn is_clear(&self, from: Xy, to: Xy) -> bool {
        self.taken.iter().all(|taken| taken.clip(from, to).is_none())
    }

    /// How many curves run through a rectangle.
    fn crossings(&self, rect: Rect) -> f64 {
        let crosses = |curve: &&Vec<Xy>| {
            let first = curve.partition_point(|point| point[0] < rect.left).saturating_sub(1);
            let mut near = curve[first..].array_windows().take_while(|[from, _]| from[0] <= rect.right);
            near.any(|&[[_, a], [_, b]]| (a > rect.top || b > rect.top) && (a < rect.bottom || b < rect.bottom))
        };
        self.curves.iter().filter(crosses).count() as f64
    }
}

/// Room for a text of that size on the right of a point and on its left, `gap` away.
pub fn beside([x, y]: Xy, [width, height]: Xy, gap: f64) -> [Rect; 2] {
    [x + gap, x - gap - width].map(|left| Rect::at([left, y - height / 2.0], [width, height]))
}
