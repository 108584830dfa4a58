//! A list of marks in the making, and the ways to add to it.

use super::{Anchor, Color, Font, Mark, Rect, Theme, Xy};
use std::f64::consts::TAU;

#[derive(Clone, Copy)]
pub struct Pen {
    pub color: Color,
    pub width: f64,
    pub dash: &'static [f64],
}

impl Pen {
    pub fn solid(color: Color, width: f64) -> Self {
        Pen { color, width, dash: &[] }
    }

    pub fn dashed(color: Color, width: f64) -> Self {
        Pen { color, width, dash: &[3.0, 4.5] }
    }

    /// For a curve as it was before calibration.
    pub fn ghost(self) -> Self {
        Pen { color: self.color.faded(0.3), width: 1.5, ..self }
    }
}

/// Each class has a shape as well as a colour: a disc, a triangle, a square, a diamond and a triangle on its tip.
const CLASS_SHAPES: [&[Xy]; 5] = [
    &[],
    &[[0.0, -1.35], [1.25, 0.85], [-1.25, 0.85]],
    &[[-0.9, -0.9], [0.9, -0.9], [0.9, 0.9], [-0.9, 0.9]],
    &[[0.0, -1.3], [1.2, 0.0], [0.0, 1.3], [-1.2, 0.0]],
    &[[0.0, 1.35], [1.25, -0.85], [-1.25, -0.85]],
];

pub struct Picture<'a> {
    pub theme: &'a Theme,
    /// The width of a text, which only the browser knows.
    pub measure: &'a dyn Fn(&str, Font) -> f64,
    pub marks: Vec<Mark>,
}

impl Picture<'_> {
    pub fn line(&mut self, points: &[Xy], Pen { color, width, dash }: Pen) {
        if points.len() > 1 {
            self.marks.push(Mark::Line { points: simplified(points), color, width, dash });
        }
    }

    /// A line, as far as it lies within `clip`. A NaN makes a gap.
    pub fn curve(&mut self, points: &[Xy], clip: Rect, pen: Pen) {
        let mut run = Vec::new();
        for pair in points.windows(2) {
            let Some([from, to]) = clip.clip(pair[0], pair[1]) else { continue };
            if run.last() != Some(&from) {
                self.line(&run, pen);
                run = vec![from];
            }
            run.push(to);
        }
        self.line(&run, pen);
    }

    pub fn area(&mut self, points: &[Xy], color: Color) {
        if points.len() > 2 {
            self.marks.push(Mark::Area { points: simplified(points), color });
        }
    }

    /// The area between two curves, which both run from left to right.
    pub fn band(&mut self, one: &[Xy], other: &[Xy], clip: Rect, color: Color) {
        let mut outline = [one, other].concat();
        outline[one.len()..].reverse();
        outline.iter_mut().for_each(|point| *point = clip.nearest(*point));
        self.area(&outline, color);
    }

    pub fn rect(&mut self, rect: Rect, color: Color) {
        self.area(&rect.corners(), color);
    }

    pub fn outline(&mut self, rect: Rect, pen: Pen) {
        let [a, b, c, d] = rect.corners();
        self.line(&[a, b, c, d, a], pen);
    }

    /// `shape` is the number of the class whose shape they have.
    pub fn markers(&mut self, centers: Vec<Xy>, shape: usize, radius: f64, color: Color) {
        let corners = CLASS_SHAPES[shape].iter().map(|[x, y]| [x * radius, y * radius]).collect();
        self.marks.push(Mark::Markers { centers, radius, corners, color });
    }

    pub fn disc(&mut self, center: Xy, radius: f64, color: Color) {
        self.markers(vec![center], 0, radius, color);
    }

    pub fn ring(&mut self, center: Xy, radius: f64, pen: Pen) {
        self.line(&ellipse(center, [[radius, 0.0], [0.0, radius]], if radius < 6.0 { 12 } else { 32 }), pen);
    }

    pub fn text(&mut self, text: &str, at: Xy, anchor: Anchor, font: Font, color: Color) {
        self.marks.push(Mark::Text { text: text.into(), at, anchor, font, color });
    }

    /// Small, quiet text.
    pub fn note(&mut self, text: &str, at: Xy, anchor: Anchor) {
        self.text(text, at, anchor, Font::NOTE, self.theme.muted);
    }

    /// Text in `rect`, on a patch of paper that keeps it clear of any line behind.
    pub fn label(&mut self, text: &str, rect: Rect, font: Font, color: Color) {
        self.rect(rect.grown(2.0, 0.0), self.theme.paper.faded(0.8));
        self.text(text, rect.center(), Anchor::Middle, font, color);
    }

    /// The room that a text takes.
    pub fn size_of(&self, text: &str, font: Font) -> Xy {
        [(self.measure)(text, font), font.size + 3.0]
    }

    /// A panel's title above `rect`, and after it a remark if there is room.
    pub fn title(&mut self, [title, remark]: [&str; 2], rect: Rect) {
        let y = rect.top - 16.0;
        let width = (self.measure)(title, Font::TITLE);
        if width > rect.width() {
            return self.small_title(title, [rect.left, y], rect.width(), self.theme.ink);
        }
        self.text(title, [rect.left, y], Anchor::Start, Font::TITLE, self.theme.ink);
        let x = rect.left + width + 8.0;
        if x + (self.measure)(remark, Font::NOTE) <= rect.right {
            self.note(remark, [x, y + 0.5], Anchor::Start);
        }
    }

    /// On one line or, if it is wider than `room`, on two.
    fn small_title(&mut self, title: &str, [x, y]: Xy, room: f64, color: Color) {
        let mut lines = self.wrapped(title, Font::LABEL, room);
        if lines.len() > 2 {
            lines = vec![lines[0].clone(), self.shortened(&lines[1..].join(" "), Font::LABEL, room)];
        }
        for (i, line) in lines.iter().rev().enumerate() {
            let lift = if lines.len() > 1 { 13.0 * i as f64 - 6.0 } else { 0.0 };
            self.text(line, [x, y - lift], Anchor::Start, Font::LABEL, color);
        }
    }

    /// A text broken into lines no wider than `room`.
    pub fn wrapped(&self, text: &str, font: Font, room: f64) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split(' ') {
            match lines.last_mut() {
                Some(line) if (self.measure)(&format!("{line} {word}"), font) <= room => *line += &format!(" {word}"),
                _ => lines.push(self.shortened(word, font, room)),
            }
        }
        lines
    }

    /// The exact answer's band is pale, so that fits show on it. A hairline along each side gives it contrast.
    pub fn exact_pens(&self, width: f64) -> [Pen; 2] {
        [Pen::solid(self.theme.exact.towards(self.theme.muted, 0.55), width + 1.0), Pen::solid(self.theme.exact, width)]
    }

    /// Over a point whose label was flipped.
    pub fn cross(&mut self, [x, y]: Xy, reach: f64) {
        for slope in [-1.0, 1.0] {
            self.line(&[-reach, reach].map(|along| [x + along, y + slope * along]), Pen::solid(self.theme.ink, 1.0));
        }
    }

    pub fn shortened(&self, text: &str, font: Font, room: f64) -> String {
        let width = (self.measure)(text, font);
        if width <= room {
            return text.into();
        }
        // Fits of one method differ at the ends of their names, so it is the middle that goes.
        let letters: Vec<_> = text.chars().collect();
        let kept = (letters.len() as f64 * room / width - 2.0).max(1.0) as usize;
        let [start, end] = [&letters[..kept - kept / 2], &letters[letters.len() - kept / 2..]];
        start.iter().chain(&['…']).chain(end).collect()
    }
}

/// center + arms[0] cos t + arms[1] sin t, all the way round.
pub fn ellipse(center: Xy, arms: [Xy; 2], steps: u32) -> Vec<Xy> {
    let at = |step: u32| {
        let (sin, cos) = (TAU * f64::from(step) / f64::from(steps)).sin_cos();
        [0, 1].map(|axis| center[axis] + arms[0][axis] * cos + arms[1][axis] * sin)
    };
    (0..=steps).map(at).collect()
}

/// Without the points that lie along a straight run. Each one left costs a call into the browser, and a join.
fn simplified(points: &[Xy]) -> Vec<Xy> {
    const TOLERANCE: f64 = 0.1;
    let mut kept = vec![points[0]];
    for pair in points[1..].windows(2) {
        let [x0, y0] = kept[kept.len() - 1];
        let [x1, y1] = pair[0];
        let [x2, y2] = pair[1];
        let [run_x, run_y] = [x1 - x0, y1 - y0];
        let [step_x, step_y] = [x2 - x1, y2 - y1];
        let twice_area = run_x * step_y - run_y * step_x;
        let along = run_x * step_x + run_y * step_y;
        // A corner lies twice the area over the chord from that chord. The middle of a steady bend, whose points are
        // gone, lies twice the area over four steps from it.
        let chord = (x2 - x0) * (x2 - x0) + (y2 - y0) * (y2 - y0);
        let steps = 16.0 * (step_x * step_x + step_y * step_y);
        if along < 0.0 || twice_area * twice_area > TOLERANCE * TOLERANCE * if chord < steps { chord } else { steps } {
            kept.push(pair[0]);
        }
    }
    kept.push(points[points.len() - 1]);
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_simplified_curve_stays_within_a_fifth_of_a_pixel() {
        let shapes: [fn(f64) -> f64; 4] = [
            |x| 300.0 / (1.0 + ((350.0 - x) / 40.0).exp()),
            |x| 40.0 * (x / 15.0).sin(),
            |x| x * x / 1e5,
            |x| (x - 200.5).abs() / 50.0,
        ];
        for shape in shapes {
            let points: Vec<_> = (0..541).map(|i| 1.3 * f64::from(i)).map(|x| [x, shape(x)]).collect();
            let kept = simplified(&points);
            assert!(kept.len() < points.len() / 2);
            for [x, y] in points {
                let next = kept.partition_point(|point| point[0] < x).max(1);
                let [x0, y0] = kept[next - 1];
                let [x1, y1] = kept[next];
                let gap = ((x1 - x0) * (y - y0) - (y1 - y0) * (x - x0)).abs() / (x1 - x0).hypot(y1 - y0);
                assert!(gap < 0.2, "{gap} at {x}");
            }
        }
    }
}
