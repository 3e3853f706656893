import assert from "node:assert/strict";
import { test } from "node:test";

import { controlsOf } from "./controls";
import { openPage, serveWorkspace, skip } from "./programs";

interface Results {
  classifiers: { corrections: number; test: { accuracy: number } }[];
}

await test("a quant trains a classifier, corrects labels, retrains, and compares it with another", { skip }, async (t) => {
  const workspace = await serveWorkspace();
  t.after(workspace.stop);
  workspace.command("demo", "--data-only", "--stocks", "20", "--days", "120");
  workspace.command("classify", "lexicon", "--texts", "synthetic-news", "--name", "words");
  const { page, crashes } = await openPage(t);
  page.setDefaultTimeout(60_000);
  const { button, field } = controlsOf(page);
  const stored = () => (workspace.command("classifiers", "mine") as Results).classifiers[0];
  const correctFirst = async (part: string) => {
    const card = page.locator(".verdict").filter({ hasText: new RegExp(`${part} · .*imported as`) }).first();
    const imported = /imported as (\S+)/.exec(await card.locator("small").innerText())?.[1];
    await card.getByRole("button").filter({ hasNotText: new RegExp(`^${imported}$`) }).first().click();
    await card.getByText("corrected", { exact: true }).waitFor();
  };

  await page.goto(workspace.url);
  await button("Classify").click();
  const form = page.getByRole("form", { name: "New classifier" });
  await form.getByLabel("Plugin", { exact: true }).selectOption("ngram");
  await field("Classifier name").fill("mine");
  await button("Train and test").click();
  await page.getByRole("heading", { name: "Classifier mine" }).waitFor();
  const accuracy = stored()?.test.accuracy.toFixed(3) ?? "none";
  const testRow = page.getByRole("table", { name: "Results" }).getByRole("row", { name: /^test/ });
  await testRow.getByRole("cell", { name: accuracy, exact: true }).first().waitFor();

  await button("Review labels").click();
  await correctFirst("train");
  await field("Texts").selectOption("test");
  await page.getByText("These are test texts").waitFor();
  await correctFirst("test");
  await button("Results").click();
  await page.getByText(/Test labels were corrected after .* 1 of/).waitFor();
  const pending = page.getByText("Labels corrected since it trained: 1.");
  await pending.waitFor();
  await testRow.getByRole("cell", { name: accuracy, exact: true }).first().waitFor();

  await button("Review labels").click();
  await button("Retrain").click();
  await button("Results").click();
  await page.getByText("1 corrected labels").waitFor();
  assert.equal(await pending.count(), 0);
  assert.equal(stored()?.corrections, 1);

  await button("Explain").click();
  await field("Beside").selectOption("words");
  await field("Text to explain").fill("净利润同比增长");
  await button("Score this text").click();
  await page.getByRole("table", { name: "Scores" }).getByRole("row", { name: /^words/ }).waitFor();

  await field("words").check();
  await page.getByRole("table", { name: "Which is more accurate" }).waitFor();
  await page.getByText(/mine: Test labels were corrected/).waitFor();
  assert.deepEqual(crashes, []);
});
