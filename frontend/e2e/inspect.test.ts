import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";

import type { StockExplanation } from "../src/api/types";
import { controlsOf } from "./controls";
import { openPage, serveWorkspace, skip } from "./programs";

await test("a quant sweeps, reads the findings, explains a stock and a text, and sees the sensitivity", { skip }, async (t) => {
  const workspace = await serveWorkspace();
  t.after(workspace.stop);
  workspace.command("demo", "--data-only", "--stocks", "60", "--days", "380");
  const { page, crashes } = await openPage(t);
  page.setDefaultTimeout(60_000);
  const { button, field } = controlsOf(page);

  await page.goto(workspace.url);
  await button("Set up a run").click();
  await field("Plugin").selectOption("ngram");
  await field("days").fill("0");
  await field("c").fill("1");
  await page.getByText("Sweep", { exact: true }).click();
  await field("Vary").selectOption("max_chars");
  await field("Values of max_chars").fill("2, 3");
  await button("Start run").click();
  const finished = page.getByRole("region", { name: "Finished runs" });
  await finished.getByText("2 settings", { exact: true }).click();
  assert.equal(await finished.locator(".record").count(), 1, "the settings are not listed as runs");
  await finished.getByRole("table", { name: "Choices" }).getByText(/max_chars=[23]/).first().waitFor();

  await button("Findings").click();
  const cloud = page.getByRole("figure", { name: "Most positive and negative n-grams" });
  const word = await cloud.locator("text").first().evaluate((text) => text.lastChild?.textContent ?? "");
  assert.match(word, /^\p{Script=Han}+$/u);
  await cloud.getByRole("button", { name: "Export", exact: true }).click();
  const [file] = await Promise.all([page.waitForEvent("download"), cloud.getByRole("button", { name: "SVG" }).click()]);
  assert.ok((await readFile(await file.path(), "utf8")).includes(`aria-label="${word}"`));

  const text = `<img class=injected>😀${word}`;
  await button("Explain").click();
  await field("Stock").fill("nobody");
  await button("Show its texts").click();
  const ticker = /such as ([^,]+)/.exec(await page.getByRole("alert").innerText())?.[1] ?? "";
  await field("Stock").fill(ticker);
  await button("Show its texts").click();
  const { samples } = workspace.command("explain", "ngram", "--ticker", ticker) as StockExplanation;
  await page.locator(".day").first().waitFor();
  const read = samples?.flatMap(({ days }) => days?.flatMap(({ texts }) => texts?.map(({ pieces }) => pieces?.map((piece) => piece.text).join(""))));
  assert.deepEqual(await page.locator(".day .shaded").allTextContents(), read);

  await field("What to explain").selectOption("text");
  await field("Text to explain").fill(text);
  await button("Score this text").click();
  const shaded = page.locator(".passages .shaded");
  assert.equal(await shaded.textContent(), text);
  assert.equal((await shaded.locator("mark").allTextContents()).join(""), word);
  await field("Method").selectOption("lime-characters");
  await field("Text to explain").fill(`${text}${word}业绩下滑`);
  const { edit } = workspace.command("explain", "ngram", "--text", `${text}${word}业绩下滑`, "--was", text) as { edit: { change: number } };
  const scores = page.getByRole("table", { name: "Scores" });
  await scores.getByText("Change", { exact: true }).waitFor();
  assert.equal(Number(await scores.getByRole("row", { name: "lime-characters" }).locator("td").last().innerText()), Number(edit.change.toPrecision(4)));

  await button("Sensitivity").click();
  await page.getByRole("table", { name: /^ngram, / }).getByRole("row", { name: "as chosen" }).waitFor();
  await field("Stocks a side").fill("7");
  await button("Apply").click();
  await page.getByText("at most 7 stocks a side").waitFor();
  assert.deepEqual(crashes, []);
});
