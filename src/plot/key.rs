//! A key, whose entries wrap like text.

use super::picture::Pen;
use super::{Anchor, Color, Font, Picture, Rect, Xy};
use crate::words;
use engine::scene::Scene;

pub const LINE_HEIGHT: f64 = 18.0;

pub struct Key {
    room: Rect,
    next: Xy,
}

impl Key {
    pub fn within(room: Rect) -> Self {
        Key { room, next: [room.left, room.top + LINE_HEIGHT / 2.0] }
    }

    pub fn bottom(&self) -> f64 {
        self.next[1] + LINE_HEIGHT / 2.0
    }

    /// Writes an entry's text, and gives the room before it for a swatch of that `length`.
    pub fn entry(&mut self, picture: &mut Picture, length: f64, text: &str, color: Color) -> Rect {
        let indent = if length > 0.0 { length + 6.0 } else { 0.0 };
        let width = indent + picture.size_of(text, Font::NOTE)[0];
        if self.next[0] + width > self.room.right {
            self.next = [self.room.left, self.next[1] + LINE_HEIGHT];
        }
        let [x, y] = self.next;
        picture.text(text, [x + indent, y], Anchor::Start, Font::NOTE, color);
        self.next[0] += width + 14.0;
        Rect::at([x, y - 5.5], [length, 11.0])
    }

    pub fn line(&mut self, picture: &mut Picture, pen: Pen, text: &str, color: Color) {
        let swatch = self.entry(picture, 18.0, text, color);
        picture.line(&[swatch.left + 1.0, swatch.right - 1.0].map(|x| [x, swatch.center()[1]]), pen);
    }

    /// Each class's marker and name, all on one line.
    pub fn name_classes(&mut self, picture: &mut Picture, scene: &Scene) {
        let room = (self.room.width() + 13.0) / scene.classes() as f64 - 26.0;
        for class in 0..scene.classes() {
            let name = scene.source.class_name(class);
            let color = picture.theme.classes[class];
            let is_tight = picture.size_of(&name, Font::NOTE)[0] > room;
            let name = if is_tight { words::brief_class_name(class, &scene.source) } else { name };
            let name = picture.shortened(&name, Font::NOTE, room);
            let swatch = self.entry(picture, 6.0, &name, color);
            picture.markers(vec![swatch.center()], class, 3.5, color);
        }
    }
}
