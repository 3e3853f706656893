import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { test } from "node:test";

import { controlsOf, stepsOf } from "./controls";
import { openPage, serveWorkspace, skip } from "./programs";

await test("an import is undone, and the run that rests on it is marked stale", { skip }, async (t) => {
  const workspace = await serveWorkspace();
  t.after(workspace.stop);
  const folder = mkdtempSync(path.join(tmpdir(), "tidings-undo-"));
  t.after(() => rmSync(folder, { recursive: true }));
  workspace.command("demo", "--data-only", "--stocks", "20", "--days", "60");
  const { prices } = workspace.command("status") as { prices: { from: string } };
  const file = path.join(folder, "wrong.csv");
  writeFileSync(file, `time,ticker,title\n${prices.from} 09:00,600000,业绩大增\n`);
  const { id } = workspace.command("import", "texts", file, "--name", "synthetic-news") as { id: number };
  workspace.command("run", "lexicon", "--texts", "synthetic-news", "--name", "words");
  const standing = () => (workspace.command("imports") as { id: number }[]).some((record) => record.id === id);

  const { page, crashes } = await openPage(t);
  page.setDefaultTimeout(60_000);
  const { button } = controlsOf(page);
  const step = stepsOf(t, crashes);
  const dialog = page.getByRole("dialog", { name: `Undo import ${id}?` });
  await page.goto(workspace.url);

  await step("it says first what it affects, and cancelling changes nothing", async () => {
    await button("Data").click();
    await button(`Undo import ${id}`).click();
    await dialog.getByText("These results become stale: words.").waitFor();
    await button("Cancel", dialog).click();
    assert.ok(standing());
  });

  await step("the import leaves the list", async () => {
    await button(`Undo import ${id}`).click();
    await button("Undo the import", dialog).click();
    await page.getByRole("cell", { name: "wrong.csv" }).waitFor({ state: "detached" });
    assert.ok(!standing());
  });

  await step("the run says why it is stale, until it is repeated", async () => {
    await button("Runs").click();
    const badge = page.getByRole("region", { name: "Finished runs" }).getByText("stale", { exact: true });
    await badge.click();
    await page.getByText(`words is stale: import ${id}, which it rests on, was undone.`).waitFor();
    workspace.command("run", "lexicon", "--texts", "synthetic-news", "--name", "words");
    await badge.waitFor({ state: "detached" });
  });
});
