// `build` and `mark`, from the packed tarball, with no program on the path.

import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { unzipSync } from "fflate";
import { expect } from "../browser/lab.mjs";
import { COLUMNS, HOMEWORK, rowsOf, Student, browserTest as test } from "./sheets.mjs";

test("the installed command builds both kinds of file, and marks what comes back", async ({ page }) => {
  const folder = test.info().outputPath();
  const at = (name) => join(folder, name);
  execFileSync("npm", ["pack", "--ignore-scripts", "--silent", "--pack-destination", folder]);
  execFileSync("tar", ["xzf", readdirSync(folder)[0]], { cwd: folder });
  for (const name of ["package/node_modules", "answers"]) mkdirSync(at(name));
  symlinkSync(resolve("node_modules/sirv"), at("package/node_modules/sirv"), "junction");
  const run = (...args) =>
    spawnSync(process.execPath, ["package/bin/posterior-lab.mjs", ...args], {
      cwd: folder,
      encoding: "utf8",
      env: { PATH: "" },
    });

  writeFileSync(at("bad.md"), HOMEWORK.replace("points: 3", "points: three"));
  expect(run("build", "bad.md", "bad.html")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^bad.md, line 17: "points"/),
  });
  expect(existsSync(at("bad.html"))).toBe(false);
  writeFileSync(at("week3.md"), HOMEWORK);
  expect(run("build", "week3.md", "week3.md")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("must end in .html"),
  });
  for (const name of ["week3.html", "week3.zip"])
    expect(run("build", "week3.md", name)).toMatchObject({ status: 0, stderr: "" });
  expect(Object.keys(unzipSync(readFileSync(at("week3.zip"))))).toEqual(["imsmanifest.xml", "index.html"]);

  await page.goto(pathToFileURL(at("week3.html")).href);
  const student = new Student(page);
  await student.signIn("Student 1");
  await student.field("Where is the boundary?").fill(String((await student.mean()) / 2));
  writeFileSync(at("answers/1.json"), (await student.handIn()).buffer);
  writeFileSync(at("answers/2.json"), "{");
  const { status, stdout, stderr } = run("mark", "week3.md", "answers", "missing.json");
  expect([status, rowsOf(stdout)]).toEqual([0, [COLUMNS, ["Student 1", "3", "0", "0", "0", "0", "3"]]]);
  expect(stderr).toMatch(/2\.json: It is damaged.*\nmissing\.json: There is no such file/);
});
