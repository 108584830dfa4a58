// The checks of all that is made of worksheets: the lessons, the gallery, the teacher's page and the student's.

import assert from "node:assert/strict";
import { readGallery } from "../gallery.mjs";
import { assertSameNumbers } from "./lab.mjs";
import { eventually } from "./user.mjs";

const block = (key) => `[data-key=${key}]`;

async function startFrom(user, example) {
  await user.open("worksheets.html");
  await user.click("File");
  await user.click("New");
  await user.click(example);
  await user.sees("#mistakes", /No mistakes/);
}

/** Gets the example homework's first and third questions right, and returns the file. */
async function doHomework(user) {
  await user.fill("Your name", "Student 1");
  await user.click("Towards class 1");
  const { scene } = await user.read(block("figure-1"));
  const { mean } = scene.classes[1].density[0];
  await user.sees(block("question-1"), new RegExp(`is ${mean}\\.`));
  await user.fill("The mean of class 1", `${mean}/2`);
  await user.fill("Why do very narrow", "Too few points.");
  const inPlot = (across, down) => user.place("[part=plot]", across, down, block("figure-1"));
  await user.browser.drag(await inPlot(0.05, 0.5), await inPlot(0.95, 0.9));
  await user.click("Reveal");
  await user.sees(".ending", /4 of 6 answered/);
  return user.save("Hand in");
}

export const WORKSHEETS = {
  async "a lesson's challenge"(user) {
    await user.open("lessons.html");
    await user.drag("Mean of class 1", [150, 0], "#why-challenge-1");
    await user.sees("#why-challenge-1 .verdict [role=status]", /^Solved/);
  },

  async "each figure of the gallery has the same numbers"(user) {
    await user.open("gallery.html");
    const { scenes } = await readGallery();
    for (const anchor of Object.keys(scenes)) assertSameNumbers(await user.read(`#${anchor} + figure`));
  },

  async "a figure of the gallery is presented"(user) {
    await user.open("gallery.html");
    await user.click("Present", ".masthead button");
    await user.sees("#place", /^1 \//);
    for (let step = 0; step < 3; step++) await user.browser.key("PageDown");
    await user.sees("#place", /^[2-4] \//);
    await user.click("Leave");
    await user.sees(".opening", /Gallery/);
  },

  async "a worksheet is typed, and gains a figure and a question"(user) {
    await startFrom(user, "Blank page");
    await user.click("# My worksheet", ".cm-line");
    await user.browser.key("Enter");
    await user.browser.type("Some words.");
    await user.sees("#preview", /Some words\./);
    await user.click("+ Figure");
    await user.click("Add the figure");
    assertSameNumbers(await user.read("#preview"));
    await user.click("+ Question");
    await user.fill("Question", "How many errors?");
    await user.fill("Answer", "truth.bayesError");
    await user.browser.key("Enter");
    await user.sees("#preview", /Answer: 0\.1587/);
  },

  async "a homework is given out, done, handed in and marked"(user) {
    await startFrom(user, "Example homework");
    await user.click("Give out");
    await user.open(await eventually(() => user.browser.run(() => document.querySelector("dialog textarea").value)));
    const file = await doHomework(user);
    await user.open("worksheets.html");
    await user.drop("answers.json", file);
    await user.sees("#mark", /1 student\. 1 answer for you to mark/);
    assert.match(await user.save("Download CSV"), /^Student 1,0,1,0,1,0,,2\r$/m);
  },
};
