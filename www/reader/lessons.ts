// The page of the lessons, and that of the gallery.

import { reportHeightToHost } from "../page/frame-height.js";
import { Article } from "./article.js";
import { lessonKeeper } from "./keeper.js";
import { measureInElement } from "./measure.js";
import { Presenter } from "./present.js";
import { setUpPrinting } from "./printing.js";

// `lessons.html?only=outliers` is that lesson alone, for a frame in a course page.
const lessons = [...document.querySelectorAll("section.lesson")];
const only = lessons.find(({ id }) => id === new URLSearchParams(location.search).get("only"));
if (only) {
  document.documentElement.classList.add("alone");
  for (const lesson of lessons) if (lesson !== only) lesson.remove();
  for (const heading of only.querySelectorAll("h2, h3")) {
    heading.setAttribute("aria-level", heading.matches("h2") ? "1" : "2");
  }
  reportHeightToHost();
}

const element = document.querySelector("article") as HTMLElement;
const article = new Article(element, lessonKeeper, measureInElement);
new Presenter(element, only?.id ?? "").resume();
setUpPrinting(element, document.getElementById("print") as HTMLButtonElement);

// "Start again" unfolds a button that clears the work on every figure.
for (const offer of document.querySelectorAll<HTMLDetailsElement>("details.again")) {
  offer.querySelector("button")?.addEventListener("click", async () => {
    await article.clear();
    offer.open = false;
    offer.querySelector("summary")?.focus();
  });
}
