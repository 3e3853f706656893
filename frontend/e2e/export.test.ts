import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";

import { controlsOf } from "./controls";
import { openPage, serveWorkspace, skip } from "./programs";

const markupName = `=<img src=x>利好`;

await test("a quant exports a chart and a report of what is on screen", { skip }, async (t) => {
  const workspace = await serveWorkspace();
  t.after(workspace.stop);
  workspace.command("demo", "--data-only", "--stocks", "60", "--days", "200");
  workspace.command("run", "lexicon", "--texts", "synthetic-news", "--name", markupName);
  const { page, crashes } = await openPage(t, { permissions: ["clipboard-read", "clipboard-write"] });
  page.setDefaultTimeout(60_000);

  const { button } = controlsOf(page);
  const menuOf = (title: string) => button("Export", page.getByRole("figure", { name: title, exact: true }));
  const menu = page.getByRole("dialog", { name: "Export" });
  const field = (label: string) => menu.getByLabel(label, { exact: true });
  const download = async (act: () => Promise<void>) => {
    const [file] = await Promise.all([page.waitForEvent("download"), act()]);
    await menu.waitFor({ state: "hidden" });
    return readFile(await file.path());
  };
  const chartAs = async (format: string) => {
    await menuOf("Cumulative Rank IC").click();
    return (await download(() => button(format, menu).click())).toString();
  };

  await page.goto(workspace.url);
  await page.getByLabel("Horizon", { exact: true }).filter({ visible: true }).fill("5");
  await page.getByText("· 5-day returns").waitFor();

  await t.test("an absurd size is refused, and the keyboard alone saves a PNG of a chosen one", async () => {
    await menuOf("Cumulative Rank IC").click({ trial: true });
    await menuOf("Cumulative Rank IC").press("Enter");
    await field("Width, px").fill("99999");
    await page.keyboard.press("Enter");
    await menu.getByRole("alert").getByText("between 200 and 10000 pixels").waitFor();
    await field("Width, px").fill("900");
    for (const typed of ["500", "254"]) {
      await page.keyboard.press("Tab");
      await page.keyboard.type(typed);
    }
    const png = await download(() => page.keyboard.press("Enter"));
    assert.deepEqual([png.readUInt32BE(16), png.readUInt32BE(20), png.readUInt32BE(png.indexOf("pHYs") + 4)], [900, 500, 10_000]);
    await menuOf("Cumulative Rank IC").and(page.locator(":focus")).waitFor();
  });

  await t.test("another chart remembers the size, and goes to the clipboard in it", async () => {
    await menuOf("Coverage").click();
    assert.equal(await field("Width, px").inputValue(), "900");
    await button("Copy", menu).click();
    await page.getByText("Copied to the clipboard").waitFor();
    const copied = await page.evaluate(async () => {
      const [item] = await navigator.clipboard.read();
      const picture = item && (await createImageBitmap(await item.getType("image/png")));
      return [picture?.width, picture?.height];
    });
    assert.deepEqual(copied, [900, 500]);
    await menuOf("Coverage").click();
    await menu.press("Escape");
    await menu.waitFor({ state: "hidden" });
  });

  await t.test("a name stays text in each format, and the figures are the command line's", async () => {
    const svg = await chartAs("SVG");
    assert.match(svg, /5-day return/);
    assert.match(svg, /=&lt;img src=x&gt;利好/);
    assert.match(await chartAs("PDF"), /^%PDF-/);
    const csv = (await chartAs("CSV")).trim().split("\n").map((line) => line.split(","));
    assert.equal(csv[0]?.[1], `'${markupName}`);

    const { rank_ic } = workspace.command("evaluate", markupName, "--horizon", "5") as { rank_ic: { mean: number; days: number } };
    assert.ok(Math.abs(Number(csv.findLast((row) => row[1])?.[1]) - rank_ic.mean * rank_ic.days) < 1e-9);
    const html = (await download(() => button("Export HTML").click())).toString();
    assert.ok(html.includes(rank_ic.mean.toFixed(4)) && html.includes("· 5-day returns") && !html.includes("<img src=x"));
    assert.equal((await download(() => button("Export PDF").click())).toString("latin1", 0, 5), "%PDF-");
    assert.ok((await download(() => button("Export XLSX").click())).includes("xl/worksheets/sheet2.xml"));
  });

  assert.deepEqual(crashes, []);
});
