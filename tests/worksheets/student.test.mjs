// The student's page.

import { readFileSync } from "node:fs";
import fc from "fast-check";
import { allViolations } from "../browser/axe.mjs";
import { fingerOn } from "../browser/finger.mjs";
import { button, expect } from "../browser/lab.mjs";
import { Exhibit, overflowing, slides } from "../lessons/article.mjs";
import { meanOf } from "./files.mjs";
import {
  block,
  FIGURE,
  FREE,
  HOMEWORK,
  MARKED,
  NUMBER,
  SKETCH,
  sheetOf,
  TASKS,
  browserTest as test,
} from "./sheets.mjs";

const answersIn = ({ buffer }) => JSON.parse(buffer).answers;

test("practice is checked on the spot, against the student's own figure as it opened", async ({ open, page }) => {
  const given = block(
    "question",
    "ask: The mean is {{classes.1.density.0.mean}}.\nanswer: truth.bayesError\nmoral: It is the overlap.",
  );
  const student = await open(sheetOf(...TASKS.slice(0, 4), given));
  const verdict = (n) => page.locator(`[data-key=question-${n}]`).getByRole("status");
  await student.signIn("Student 1");
  const mean = meanOf("Student 1");
  await student.lab("figure-1").drag("Mean of class 1", 60);
  const field = student.field("Where is the boundary?");
  for (const [text, said] of [
    [(await student.mean()) / 2, "Not yet"],
    ["half", "is not a number"],
    [`${mean}/2`, "Right."],
  ]) {
    await field.fill(String(text));
    await field.press("Enter");
    await expect(verdict(1)).toContainText(said);
  }
  await page.getByRole("radio", { name: "Class 0" }).check();
  await expect(verdict(2)).toContainText("Not yet");

  await expect(page.getByText("It is the overlap.")).toBeHidden();
  await student.field(`The mean is ${mean}.`).fill(String((await student.lab("figure-1").report()).truth.bayesError));
  await button(page, "Check").last().click();
  await expect(verdict(3)).toContainText("Not yet");
  await button(page, "Reset").click();
  await student.field(`The mean is ${mean}.`).fill(String((await student.lab("figure-1").report()).truth.bayesError));
  await button(page, "Check").last().click();
  await expect(page.getByText("It is the overlap.")).toBeVisible();
  await page.reload();
  await expect(verdict(1)).toHaveText("Right.");
});

test("the first sketch counts through Undo, Reset, a reload and Start again", async ({ open, page }) => {
  const student = await open(HOMEWORK);
  const lab = student.lab("figure-2");
  await student.signIn("Student 1");
  await student.draw([0.02, 0.2, 0.98, 0.8]);
  const { sketch } = (await lab.scene()).view;
  await lab.button("Reveal").click();
  await page.keyboard.press("ControlOrMeta+z");
  await student.draw();
  expect((await lab.scene()).view.sketch).not.toEqual(sketch);
  await button(page.locator("[data-key=figure-2]"), "Reset").click();
  await page.reload();
  await page.getByText("Start again").click();
  await button(page, "Empty the page").click();
  await expect(student.name).toHaveValue("");
  await expect(page.getByText("0 of 5 answered")).toBeVisible();
  await student.signIn("student 1");
  expect(answersIn(await student.handIn())).toEqual({ "figure-2": { sketch, revealed: true } });
});

test("a name with other numbers gets a fresh sketch, and the old name keeps its own", async ({ open }) => {
  const student = await open(sheetOf(MARKED, "# A", FIGURE, SKETCH.replace("points: 2", "vary: { seed: [1, 9999] }")));
  const lab = student.lab("figure-2");
  await student.signIn("Student 1");
  await student.draw();
  const { sketch } = (await lab.scene()).view;
  await lab.button("Reveal").click();
  await student.signIn("Student 1 4711");
  await expect(lab.button("Reveal")).toBeVisible();
  expect(answersIn(await student.handIn())).toEqual({});
  await student.signIn("Student 1");
  expect(answersIn(await student.handIn())).toEqual({ "figure-2": { sketch, revealed: true } });
});

test("handing in needs a name, and a new name keeps the answers and says that the numbers changed", async ({
  open,
  page,
}) => {
  const student = await open(HOMEWORK);
  await student.field("Why there?").fill("Because.");
  await button(page, "Hand in").click();
  await expect(student.name).toBeFocused();
  await expect(student.name).toHaveAccessibleDescription(/Type your name before/);
  await student.name.pressSequentially("Student 2");
  await expect.poll(() => student.mean()).toBe(meanOf("Student 2"));
  await expect(student.name).toBeFocused();
  await expect(student.name).toHaveAccessibleDescription(/numbers have changed/);
  expect(answersIn(await student.handIn())).toEqual({ "question-3": "Because." });
});

test("a student's own number is printed with all its digits, even while the answers are hidden", async ({
  open,
  page,
}) => {
  const figure = FIGURE.replace("[1, 4]", "[1.125, 1.875, 0.25]").replace("panels:", "predictFirst: true, panels:");
  const student = await open(sheetOf("# A", figure, "It is {{classes.1.density.0.mean}}, and {{truth.bayesError}}."));
  await student.signIn("Student 1");
  await expect(page.locator(".live")).toHaveText([String(await student.mean()), "?"]);
});

test("a marked challenge gives no verdict, and its rounds and typed numbers outlive a reload", async ({
  open,
  page,
}) => {
  const student = await open(sheetOf(MARKED, readFileSync("lessons/01-posterior.md", "utf8")));
  const lab = new Exhibit(page, "sheet-challenge-1");
  await student.signIn("Student 1");
  await lab.answer("2", "-2");
  await lab.expectRound("Round 1 of 3, marked as you leave it", "2", ["2", "-2"]);
  await lab.next.click();
  await lab.answer("3", "-9/2");
  const { sketch } = (await lab.scene()).view;
  await page.reload();
  await lab.expectRound("Round 2 of 3, marked as you leave it", "3", ["3", "-9/2"]);
  await expect.poll(async () => (await lab.scene()).view.sketch).toEqual(sketch);
  expect(answersIn(await student.handIn())["challenge-1"]).toMatchObject([
    { texts: ["2", "-2"] },
    { texts: ["3", "-9/2"], scene: { view: { sketch: [] } } },
  ]);
});

test("hidden scores reach neither the screen nor a screen reader", async ({ open, page }) => {
  const student = await open(sheetOf("---\nscores: false\n---", "# A", FIGURE, NUMBER));
  await student.lab("figure-1").settled();
  const heard = await page.locator("main").ariaSnapshot();
  expect(heard).toContain("mean 2");
  expect(heard).not.toMatch(/15\.9|Open in the lab/);
});

test("a worksheet's text never runs, makes no request, and cannot pass for the page", async ({
  open,
  page,
  course,
}) => {
  const image = "data:image/svg+xml;base64,PHN2ZyB4bWxucz0iaHR0cDovL3d3dy53My5vcmcvMjAwMC9zdmciLz4=";
  const pieces = [
    ...[
      "<script>ran()</script>",
      "<img src=probe onerror=ran()>",
      "<svg onload=ran()>",
      "<iframe src=probe>",
      "![a](probe)",
    ],
    ...[
      "<a href='java&#9;script:ran()'>a</a>",
      "[a](javascript:ran())",
      "[a](DATA:text/html,a)",
      "<style>@import 'probe';</style>",
    ],
    ...[
      "<p style='background:url(probe)'>",
      "<video poster=probe>",
      "<meta http-equiv=refresh content='0;url=probe'>",
      "<base href=probe>",
    ],
    ...[
      "</section></article>",
      "<div id=packed class=question data-key=question-1>",
      "<posterior-lab>",
      "$\\href{probe}{a}$",
    ],
    ...[
      "$\\includegraphics{probe}$",
      "$\\text{<img src=probe>}$",
      "<math><mtext><table><mglyph><style>",
      "<img srcset=probe>",
    ],
    ...['"', "'", ">", "<", "<img ", " src=probe ", "<b>", "</div>", " ", "`"],
  ];
  const mixes = fc.sample(fc.array(fc.constantFrom(...pieces), { minLength: 2, maxLength: 5 }), {
    seed: 1,
    numRuns: 150,
  });
  const texts = [...pieces, ...mixes.map((mix) => mix.join(""))];
  const all = JSON.stringify(pieces.filter((piece) => !piece.startsWith("$")).join(" "));
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.addInitScript(() => Object.assign(window, { ran: () => console.error("ran") }));
  const student = await open(
    sheetOf(
      "# <img src=probe onerror=ran()>",
      `<details open><summary>Safe</summary><b>bold</b> <img alt="Mine" src="${image}"></details>`,
      block("question", `ask: ${all}\nhint: ${all}\nchoices: [${all}, b]\nanswer: ${all}`),
      block("figure", `caption: ${all}\nscene: { fits: [] }\nphrases: { ${all}: {} }`),
      // A closing tag for each kind of raw text, or the first such tag would swallow the rest.
      ...texts.map((text) => `${text}\n</script></style>`.concat("\n\n", "</b></div></a>".repeat(5))),
    ),
  );
  await student.lab("figure-1").settled();
  await expect(page.locator("details b").first()).toHaveText("bold");
  await expect(page.getByRole("img", { name: "Mine" })).toHaveAttribute("src", image);
  const suspects = await page
    .locator("article")
    .evaluate((article) =>
      [...article.querySelectorAll("*")]
        .filter(
          (element) =>
            element.matches(
              "script, style, svg, iframe, video, meta, base, [srcset], [src]:not([src^='data:image/']), #packed, p[style]",
            ) ||
            element.getAttributeNames().some((name) => name.startsWith("on")) ||
            (element.href && element.protocol !== "http:"),
        )
        .map(({ outerHTML }) => outerHTML),
    );
  expect(suspects).toEqual([]);
  await expect(page.locator(".question, posterior-lab, .worksheet > .ending")).toHaveCount(3);
  expect(
    requests.filter((url) => /probe/.test(url) || !(url.startsWith(course.lab) || /^(data|blob):/.test(url))),
  ).toEqual([]);
});

test("a link that is cut short, or holds no worksheet, says so", async ({ open, page, course }) => {
  await open(HOMEWORK);
  await page.goto(page.url().slice(0, -40));
  await expect(page.getByRole("alert")).toContainText("damaged or cut short");
  await page.goto(`${course.lab}sheet.html`);
  await expect(page.getByRole("alert")).toContainText("holds no worksheet");
});

test("a clicker goes through every step and back, on the whole screen, and a reload keeps the place", async ({
  open,
  page,
}) => {
  await page.setViewportSize({ width: 800, height: 600 });
  await open(readFileSync("examples/lecture.md", "utf8"));
  await page.getByRole("banner").getByRole("button", { name: "Present" }).click();
  await page.waitForFunction(() => document.fullscreenElement);
  const state = (slide) =>
    slide.evaluate(async (slide) => {
      const lab = slide.querySelector("posterior-lab");
      await lab?.settled();
      const { classes, fits, n, points, view } = lab?.scene ?? {};
      const words =
        slide.querySelector("math") && !lab
          ? "formula"
          : slide.querySelector("blockquote, .ask b")?.textContent.trim().slice(0, 10);
      const figure =
        lab && (view.predictFirst ? "hidden" : [classes[1].prior, n, fits[0]?.degree ?? "none", points.length].join());
      return `${slide.querySelector(".heading > :last-child").textContent.trim()}: ${figure ?? words}`;
    });
  const walk = async (key) => {
    const states = [];
    for await (const { slide, name } of slides(page, key)) {
      states.push(await state(slide));
      if (key === "Space") expect(await overflowing(slide), name).toEqual([]);
    }
    return states;
  };
  const steps = [
    ...["formula", "hidden", "0.5,0,none,0", "0.1,0,none,0"].map((step) => `The posterior: ${step}`),
    ...["formula", "0.5,200,1,0", "0.5,200,5,0", "0.5,20000,5,0"].map((step) => `Learning it from labels: ${step}`),
    ...["Question 1", "Question 1", "0.5,200,1,0", "0.5,200,1,2", "A fit find"].map((step) => `Outliers: ${step}`),
  ];
  expect(await walk("Space")).toEqual(steps);
  expect(await walk("PageUp")).toEqual(steps.toReversed());

  for (const key of ["ArrowRight", "PageDown", "ArrowRight"]) await page.keyboard.press(key);
  await page.reload();
  await expect.poll(() => state(page.locator(".shown"))).toBe(steps[3]);
  await page.keyboard.press("Escape");
  await expect(page.locator("h1")).toBeVisible();
});

test("a clicker shows a question's answer and moral, takes them back, and answers nothing", async ({ open, page }) => {
  const choice = block("question", "ask: Which?\nchoices: [$x^2$, $x^3$]\nanswer: $x^3$\nmoral: It is odd.");
  await open(sheetOf("# A", FIGURE, NUMBER, choice, FREE));
  await page.getByRole("banner").getByRole("button", { name: "Present" }).click();
  const walk = async (key) => {
    const seen = [];
    for await (const { slide } of slides(page, key)) {
      await overflowing(slide);
      const texts = await slide.locator(".ask b, .solution:visible, .moral:visible").allTextContents();
      seen.push(texts.join(" "));
    }
    return seen;
  };
  const steps = [
    ...["", "Question 1.", "Question 1. Answer: 1"],
    ...["Question 2.", "Question 2. Answer: x3 It is odd.", "Question 3."],
  ];
  expect(await walk("PageDown")).toEqual(steps);
  expect(await walk("PageUp")).toEqual(steps.toReversed());
  for (const key of ["PageDown", "PageDown", "Escape"]) await page.keyboard.press(key);
  await expect(page.locator(".solution:visible")).toHaveCount(0);
  await expect(page.getByText("0 of 3 answered")).toBeVisible();
});

test("a browser's files share a mark, which another browser's lack", async ({ open, page }) => {
  const student = await open(sheetOf("# A", FREE));
  const markOfFile = async () => {
    await student.signIn("Student 1");
    return JSON.parse((await student.handIn()).buffer).browser;
  };
  const first = await markOfFile();
  await page.reload();
  expect(await markOfFile()).toBe(first);
  await page.evaluate(() => localStorage.clear());
  await page.reload();
  expect(await markOfFile()).not.toBe(first);
});

test("a sketch drawn in the hall stays through a clicker's Reveal, and Reveal by hand costs no click", async ({
  open,
  page,
}) => {
  const student = await open(sheetOf(...TASKS));
  const lab = student.lab("figure-2");
  await button(page.locator("[data-key=figure-2]"), "Present").click();
  await student.draw();
  const { sketch } = (await lab.scene()).view;
  expect(sketch).not.toEqual([]);
  for (const [key, predictFirst] of [
    ["PageDown", false],
    ["PageUp", true],
  ]) {
    await page.keyboard.press(key);
    await expect.poll(async () => (await lab.scene()).view).toMatchObject({ sketch, predictFirst });
  }
  await lab.button("Reveal").click();
  await page.keyboard.press("PageDown");
  await expect(page.locator(".shown")).toContainText("Find a good width");
});

test.describe("on a phone", () => {
  test.use({ hasTouch: true, isMobile: true, viewport: { width: 360, height: 640 } });

  test("the steps of Present are large enough for a thumb, and cover none of the slide", async ({ open, page }) => {
    await open(sheetOf("# A", FIGURE, NUMBER));
    await page.getByRole("banner").getByRole("button", { name: "Present" }).tap();
    await button(page, "Next step").tap();
    await expect(page.locator(".shown")).toContainText("Where is the boundary?");
    const [slide, next] = await Promise.all([
      page.locator(".shown").boundingBox(),
      button(page, "Next step").boundingBox(),
    ]);
    expect(next.y).toBeGreaterThanOrEqual(slide.y + slide.height - 1);
    expect(Math.min(next.width, next.height)).toBeGreaterThanOrEqual(44);
  });

  test("a student answers by touch, nothing is too wide, and axe finds nothing", async ({ open, page }) => {
    const student = await open(HOMEWORK.replace(MARKED, ""));
    await student.name.tap();
    await page.keyboard.type("Student 1");
    await student.field("Where is the boundary?").tap();
    await page.keyboard.type(String(meanOf("Student 1") / 2).replace(".", ","));
    await button(page, "Check").first().tap();
    await expect(page.getByText("Right.")).toBeVisible();
    await page.getByText("Class 1", { exact: true }).tap();
    const lab = student.lab("figure-2");
    await lab.element.evaluate((element) => element.scrollIntoView({ block: "center" }));
    await lab.settled();
    await (await fingerOn(page)).swipe(await lab.inPlot(0.1, 0.8), 240, -90);
    await lab.button("Reveal").tap();
    const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Hand in").tap()]);
    const { answers } = JSON.parse(readFileSync(await download.path()));
    expect(answers).toMatchObject({ "question-2": "Class 1", "figure-2": { revealed: true } });
    expect(new Set(answers["figure-2"].sketch.map(([, p]) => p)).size).toBeGreaterThan(5);

    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    for (const colorScheme of ["light", "dark"]) {
      await page.emulateMedia({ colorScheme });
      expect(await allViolations(page.locator("html"))).toEqual([]);
    }
  });
});
