//! The confusion table, in cases of 1,000, with recall and precision in words.

use crate::plot::{Anchor, Figure, Font, Picture, Rect};
use crate::words::{WITHHELD, decide as words};
use engine::format;

const HEAD: f64 = 30.0;
const LINE_HEIGHT: f64 = 16.0;
/// Room for four lines of words.
const FOOT: f64 = 10.0 + 4.0 * LINE_HEIGHT;

fn row_height(classes: usize) -> f64 {
    if classes == 2 { 42.0 } else { 26.0 }
}

pub fn natural_height(classes: usize) -> f64 {
    34.0 + HEAD + classes as f64 * row_height(classes) + FOOT
}

pub fn draw(figure: &Figure, picture: &mut Picture, room: Rect) {
    let Figure { scene, results, theme, .. } = figure;
    let classes = scene.classes();
    let decider = results.decider();
    let remark = decider.as_ref().map_or(String::new(), |decider| words::by(decider.title.as_deref()));
    picture.title([words::cases(results.world().is_some()), &remark], room);
    let decided = decider.map(|decider| decider.decided);
    let counts = decided.map(|decided| decided.thousandths());
    let choices = counts.as_ref().map_or(scene.rule().choices(), |counts| counts[0].len());

    let room = Rect { right: room.right.min(room.left + 380.0), ..room };
    let names: Vec<_> = (0..classes).map(|class| scene.source.class_name(class)).collect();
    let widest = names.iter().map(|name| picture.size_of(name, Font::LABEL)[0]).fold(0.0, f64::max);
    let left = room.left + widest.min(0.3 * room.width()) + 8.0;
    let height = ((room.height() - HEAD - FOOT) / classes as f64).clamp(16.0, row_height(classes));
    let size = [(room.right - left) / choices as f64, height];
    let cell = |class: usize, choice: usize| {
        Rect::at([left + choice as f64 * size[0], room.top + HEAD + class as f64 * height], size).grown(-1.5, -1.5)
    };
    for choice in 0..choices {
        let x = cell(0, choice).center()[0];
        let [first, second] = words::column(choice, &scene.source, classes > 2);
        picture.note(&first, [x, room.top + 5.0], Anchor::Middle);
        picture.note(&picture.shortened(&second, Font::NOTE, size[0] - 2.0), [x, room.top + 19.0], Anchor::Middle);
    }
    for (class, name) in names.iter().enumerate() {
        let name = picture.shortened(name, Font::LABEL, left - room.left - 7.0);
        picture.text(&name, [left - 6.0, cell(class, 0).center()[1]], Anchor::End, Font::LABEL, theme.classes[class]);
        for choice in 0..choices {
            // A mistake has the colour of its shading under the densities.
            let is_mistake = choice != class && choice < classes;
            let color = if is_mistake { theme.paper.towards(theme.classes[class], 0.28) } else { theme.tint(0.08) };
            picture.rect(cell(class, choice), color);
            let text = counts.as_ref().map_or(WITHHELD.into(), |counts| format::grouped(counts[class][choice]));
            let font = if classes == 2 { Font::NUMBER } else { Font::NOTE };
            picture.text(&text, cell(class, choice).center(), Anchor::Middle, font, theme.ink);
        }
    }
    let Some(decided) = decided else { return };
    let sentences = words::recall_and_precision(&decided.confusion, scene.view.class, &names[scene.view.class]);
    for (i, line) in picture.wrapped(&sentences, Font::NOTE, room.width()).iter().take(4).enumerate() {
        picture.note(line, [room.left, cell(classes - 1, 0).bottom + LINE_HEIGHT * (i + 1) as f64], Anchor::Start);
    }
}
