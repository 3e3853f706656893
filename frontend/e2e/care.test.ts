import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { controlsOf } from "./controls";
import { newHome, openPage, skip } from "./programs";

await test("a user backs a workspace up and cleans it", { skip }, async (t) => {
  const home = newHome();
  const dir = path.join(home.dir, "mine");
  const command = (...args: string[]) => home.command(...args, "-w", dir);
  command("demo", "--data-only", "--stocks", "50", "--days", "200");
  command("run", "ngram", "--texts", "synthetic-news", "--train-months", "4", "--test-months", "2");
  command("runs", "delete", "--yes", "ngram");
  const server = await home.serve(["-w", dir]);
  t.after(async () => {
    await server.stop();
    home.remove();
  });
  const { page, crashes } = await openPage(t);
  page.setDefaultTimeout(90_000);
  const { button } = controlsOf(page);
  await page.goto(`${server.url}#runs`);
  await button("Back up and clean…").click();
  await page.getByText("Cleaning would free").waitFor();
  await page.getByRole("row", { name: /^Unused models 3 / }).waitFor();

  await button("Back up").click();
  await page.getByText(/Saved and verified .*models: 3/).waitFor();
  await button("Clean").click();
  await page.getByText("The cleaning has freed").waitFor();
  assert.deepEqual(readdirSync(path.join(dir, "artifacts")), []);

  const backups = path.join(home.dir, "Tidings", "backups");
  home.command("restore", path.join(backups, readdirSync(backups).join()), path.join(home.dir, "again"));
  assert.equal(readdirSync(path.join(home.dir, "again", "artifacts")).length, 3);
  assert.deepEqual(crashes, []);
});
