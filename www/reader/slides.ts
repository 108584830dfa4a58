// What present mode shows of an article, and in which steps.

import type { Scene } from "../core/scene.js";
import { FIGURE, openingIn } from "./parts.js";

const HEADING = "h1, h2, h3";
const BLOCK = `${FIGURE}, .question`;
/** What a slide of text shows, besides headings. */
const SHOWN = ".display, blockquote, img";
const FORMULAS_PER_SLIDE = 2;

export interface Slide {
  /** The title, and the heading under it that the slide belongs to. */
  headings: Element[];
  /** A figure or a question, which is shown itself and stays live. */
  block?: HTMLElement;
  /** Otherwise, what is copied onto the slide. A slide of a heading alone has nothing. */
  parts: Element[];
}

/** A state of a figure, or of a question, which has no scene. `phrase` is the scene of the phrase that leads to it. */
export interface Step {
  scene?: Scene;
  phrase?: string;
  /** Whether it only shows the answers that the step before it hides. */
  reveals: boolean;
}

/** A derivation that is folded away stays off the slides, but a figure in it does not. */
const counts = (element: Element): boolean =>
  element.matches(BLOCK) ||
  (!element.parentElement?.closest(`${BLOCK}, blockquote, details`) && !element.querySelector(BLOCK));

function slidesOfSection(section: Element): Slide[] {
  const slides: Slide[] = [];
  const [title, ...elements] = [...section.querySelectorAll<HTMLElement>(`${HEADING}, ${BLOCK}, ${SHOWN}`)].filter(
    counts,
  );
  let headings = [title];
  const showHeadingIfBare = (): void => {
    if (headings.length > 1 && slides.at(-1)?.headings !== headings) slides.push({ headings, parts: [] });
  };
  for (const element of elements) {
    const last = slides.at(-1);
    if (element.matches(HEADING)) {
      showHeadingIfBare();
      headings = [title, element];
    } else if (element.matches(BLOCK)) {
      slides.push({ headings, block: element, parts: [] });
    } else {
      const parts = last?.headings === headings ? last.parts : [];
      const joins = parts.length > 0 && [...parts, element].every((part) => part.matches(".display"));
      if (joins && parts.length < FORMULAS_PER_SLIDE) parts.push(element);
      else slides.push({ headings, parts: [element] });
    }
  }
  showHeadingIfBare();
  return slides.length > 0 ? slides : [{ headings, parts: [] }];
}

export const slidesOf = (article: Element): Slide[] =>
  [...article.querySelectorAll(".lesson")].flatMap(slidesOfSection);

export const hidesAnswers = (scene: Scene): boolean => scene.view?.predictFirst === true;

export const withAnswersHidden = (scene: Scene, areHidden: boolean): Scene => ({
  ...scene,
  view: { ...scene.view, predictFirst: areHidden },
});

export function stepsOf({ block }: Slide): Step[] {
  if (block?.matches(FIGURE)) return stepsOfFigure(block);
  return block?.querySelector(".solution, .moral") ? [{ reveals: false }, { reveals: true }] : [];
}

/** The opening state and then each phrase's, with a Reveal wherever the answers have just been hidden. */
function stepsOfFigure(block: HTMLElement): Step[] {
  const phrases = [...block.querySelectorAll<HTMLElement>(".cues [data-scene]")].map(({ dataset }) => dataset.scene);
  const states = [{ scene: openingIn(block), phrase: undefined as string | undefined }];
  for (const phrase of phrases) {
    const last = states[states.length - 1];
    if (phrase === JSON.stringify(last.scene)) last.phrase = phrase;
    else states.push({ scene: JSON.parse(phrase as string), phrase });
  }
  return states.flatMap(({ scene, phrase }, i) => {
    const shown = { scene: withAnswersHidden(scene, false), phrase, reveals: false };
    if (!hidesAnswers(scene) || (i > 0 && hidesAnswers(states[i - 1].scene))) return [shown];
    return [
      { scene, phrase, reveals: false },
      { ...shown, reveals: true },
    ];
  });
}
