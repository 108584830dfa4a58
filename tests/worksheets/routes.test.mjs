// From the editor to a table of marks, by each way of giving a worksheet out.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { strFromU8, unzipSync } from "fflate";
import { button, expect } from "../browser/lab.mjs";
import { COLUMNS, HOMEWORK, onDisk, Student, sheetOf, TASKS, Teacher, browserTest as test } from "./sheets.mjs";

const FULL_MARKS = ["Student 1", "3", "1", "", "2", "2", "8"];

async function expectMarks(teacher, course, file, row = FULL_MARKS) {
  await teacher.page.goto(`${course.lab}worksheets.html`);
  await teacher.mark([file]);
  expect(await teacher.csv()).toEqual([COLUMNS, row]);
}

const ROUTES = {
  Link: (link, { page }) => page.goto(link),
  Frame: (snippet, { visit }) => visit(snippet),
  "Offline file": (file, { page }) => page.goto(pathToFileURL(onDisk(file)).href),
};

for (const [route, reach] of Object.entries(ROUTES)) {
  test(`${route}: a homework is answered, reloaded, handed in and marked`, async ({ page, teacher, course, visit }) => {
    await teacher.write(HOMEWORK);
    const given = await teacher.giveOut(route);
    const outside = [];
    page.on(
      "request",
      (request) =>
        /^(data|blob|file):/.test(request.url()) || request.url().startsWith(course.url) || outside.push(request.url()),
    );
    await reach(given, { page, visit });
    const student = new Student(page, route === "Frame" ? page.frameLocator("iframe") : page);
    await student.signIn("Student 1");
    await student.answerAll();
    await expect(button(student.within, /^(Check|Present)$/)).toHaveCount(0);
    await expect(student.within.getByText("Open in the lab")).toHaveCount(0);

    await page.reload();
    await expect(student.name).toHaveValue("Student 1");
    await expect(student.field("Why there?")).toHaveValue("The densities cross there.");
    await expect(student.within.getByText("5 of 5 answered")).toBeVisible();
    await expect.poll(async () => (await student.lab("challenge-1").scene()).fits[0].width).toBe(0.5);
    const file = await student.handIn();
    expect(file.name).toBe("week-3-student-1.json");
    await expectMarks(teacher, course, file);
    expect(outside).toEqual([]);
  });
}

/** Unpacks a SCORM package on the course site. Returns a way to launch it in scorm-again, from what the LMS has saved. */
function upload({ buffer }, { page, course, visit }) {
  const folder = crypto.randomUUID();
  const files = unzipSync(buffer);
  mkdirSync(join(course.folder, folder));
  for (const [name, bytes] of Object.entries(files)) writeFileSync(join(course.folder, folder, name), bytes);
  writeFileSync(join(course.folder, "scorm12.js"), readFileSync("node_modules/scorm-again/dist/scorm12.min.js"));
  const [, start] = /adlcp:scormtype="sco" href="(.+?)"/.exec(strFromU8(files["imsmanifest.xml"]));
  return async (saved = {}, id = "s-001") => {
    const cmi = { ...saved, core: { ...saved.core, student_id: id, student_name: "Student 1" } };
    // scorm-again does not hold cmi.suspend_data to its 4,096 characters, so this does.
    await visit(`<script src="scorm12.js"></script><script>
      window.API = new Scorm12API({ logLevel: 5 });
      API.loadFromJSON(${JSON.stringify(cmi)});
      window.faults = [];
      const set = API.LMSSetValue.bind(API);
      API.LMSSetValue = (name, value) => {
        const outcome = typeof value === "string" && value.length <= 4096 ? set(name, value) : "false";
        if (outcome !== "true") faults.push(name);
        return outcome;
      };
      API.on("LMSCommit", () => {
        const { suspend_data, core } = API.renderCMIToJSONObject().cmi;
        window.saved = { suspend_data, core: { lesson_status: core.lesson_status, exit: core.exit, score: core.score } };
      });
    </script><iframe title="Worksheet" width="1200" height="690" src="${folder}/${start}"></iframe>`);
    const student = new Student(page, page.frameLocator("iframe"));
    await expect(student.name).toHaveValue("Student 1");
    return student;
  };
}

const savedIn = (page) => page.evaluate(() => window.saved);
const expectScore = (page, raw) =>
  expect.poll(async () => (await savedIn(page)).core.score).toEqual({ raw, min: "0", max: "100" });

test("SCORM: a package reports its score, resumes on another machine, and is marked", async ({
  page,
  teacher,
  course,
  visit,
}) => {
  await teacher.write(HOMEWORK);
  const launch = upload(await teacher.giveOut("SCORM"), { page, course, visit });
  let student = await launch();
  expect((await savedIn(page)).core).toMatchObject({ lesson_status: "incomplete", exit: "suspend" });
  await expect(student.name).not.toBeEditable();
  const mean = await student.mean();
  await student.field("Where is the boundary?").fill(`${mean}/2`);
  // Three of the eight points that are not for free text.
  await expectScore(page, "37.5");
  await student.answerAll();
  await expectScore(page, "100");
  await student.within.getByRole("radio", { name: "Class 0" }).check();
  await expectScore(page, "87.5");
  expect(await page.evaluate(() => faults)).toEqual([]);
  const saved = await savedIn(page);
  await page.evaluate(() => {
    for (const key of Object.keys(localStorage)) if (!key.endsWith("draft")) localStorage.removeItem(key);
  });

  student = await launch({ ...saved, core: { ...saved.core, exit: "", entry: "resume" } });
  expect(await student.mean()).toBe(mean);
  await expect(student.field("Why there?")).toHaveValue("The densities cross there.");
  await expect(student.within.getByText("Your sketch from before Reveal")).toBeVisible();
  await student.within.getByRole("radio", { name: "Class 1" }).check();
  await expectScore(page, "100");
  const file = await student.handIn();
  expect((await savedIn(page)).core.lesson_status).toBe("completed");
  await page.locator("iframe").evaluate((frame) => frame.setAttribute("src", "about:blank"));
  await expect.poll(() => page.evaluate(() => API.isTerminated())).toBe(true);
  await expectMarks(teacher, course, file);
});

test("SCORM: text past 4,096 characters costs no score, and a resume from nothing or junk works", async ({
  page,
  teacher,
  course,
  visit,
}) => {
  await teacher.write(sheetOf(...TASKS));
  const launch = upload(await teacher.giveOut("SCORM"), { page, course, visit });
  let student = await launch({ suspend_data: "v1-junkz", core: { entry: "resume", lesson_status: "incomplete" } });
  await expect(student.within.getByText("0 of 5 answered")).toBeVisible();
  const essay = Array.from({ length: 900 }, (_, i) =>
    Math.sin(i + 1)
      .toString(36)
      .slice(3, 12),
  ).join(" ");
  await student.answerAll(essay);
  await expectScore(page, "100");
  await expect(student.within.getByText("no room for your longest answers")).toBeInViewport();
  expect(await page.evaluate(() => faults)).toEqual([]);
  const saved = await savedIn(page);

  student = await launch({ suspend_data: saved.suspend_data });
  await expect(student.field("Why there?")).toHaveValue(essay);
  student = await launch({ suspend_data: saved.suspend_data }, "s-002");
  await expect(student.within.getByText("4 of 5 answered")).toBeVisible();
  student = await launch({ core: { entry: "resume" } });
  await expect(student.within.getByText("0 of 5 answered")).toBeVisible();
});

test("SCORM: the manifest is XML whatever the title, and the page works without an LMS", async ({ page, teacher }) => {
  const title = 'A & B < "C" ]]> é';
  await teacher.write(sheetOf(`# ${title}`, ...TASKS.slice(1)));
  const files = unzipSync((await teacher.giveOut("SCORM")).buffer);
  const titles = await page.evaluate(
    (xml) =>
      [...new DOMParser().parseFromString(xml, "text/xml").querySelectorAll("title, parsererror")].map(
        (node) => node.textContent,
      ),
    strFromU8(files["imsmanifest.xml"]),
  );
  expect(titles).toEqual([title, title]);
  await page.goto(pathToFileURL(onDisk({ name: "index.html", buffer: files["index.html"] })).href);
  await expect(page.getByText("No course site is listening")).toBeVisible();
  await expect(page.getByLabel("Your name")).toBeEditable();
});

test("the teacher's page works from a file, with the network off", async ({ page, context }) => {
  const teacher = new Teacher(page);
  await context.setOffline(true);
  await page.goto(pathToFileURL("dist/worksheets.html").href);
  await button(page, "Example homework").click();
  await expect(teacher.preview.getByText("Answer: 0.1587")).toBeVisible();
  const html = String((await teacher.giveOut("Offline file")).buffer);
  for (const folder of [".", "node_modules/markdown-it", "node_modules/@fontsource/stix-two-math"]) {
    expect(html.includes(readFileSync(`${folder}/LICENSE`, "utf8").replaceAll("\r", "").trim()), folder).toBe(true);
  }
});
