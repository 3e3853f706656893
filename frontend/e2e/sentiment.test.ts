import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { test } from "node:test";

import { openPage, serveWorkspace, skip } from "./programs";

/** 300 days of prices, from a seeded generator. */
function prices(): string {
  let [state, close] = [1, 50_000];
  const draw = () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
  const rows = Array.from({ length: 300 }, (_, day) => {
    close *= 0.98 + 0.04 * draw();
    return [new Date(Date.UTC(2021, 0, 1 + day)).toISOString().slice(0, 10), close, 1000 + 500 * draw()].join(",");
  });
  return ["date,close,volume", ...rows].join("\n");
}

await test("a quant sees a commodity's sentiment lead its price, and tests two imported series", { skip }, async (t) => {
  const workspace = await serveWorkspace();
  t.after(workspace.stop);
  const folder = mkdtempSync(path.join(tmpdir(), "tidings-prices-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const file = path.join(folder, "metal.csv");
  writeFileSync(file, prices());
  workspace.command("demo", "commentary", file, "--ticker", "CU.SHF", "--lead", "0.5");
  workspace.command("run", "vendor-label", "--texts", "synthetic-commentary");
  workspace.command("import", "series", file);
  const { page, crashes } = await openPage(t);
  const field = (label: string) => page.getByLabel(label, { exact: true });
  const showsTest = async (...command: string[]) => {
    const { granger } = workspace.command(...command) as { granger: { f: number }[] };
    await page.getByRole("table", { name: "Granger tests" }).getByRole("cell", { name: granger[0]?.f.toFixed(3) ?? "none", exact: true }).first().waitFor();
  };

  await page.goto(workspace.url);
  await page.getByText("sentiment leads log price, and no lead is found the other way.").waitFor();
  await page.getByRole("figure", { name: "Sentiment against price" }).waitFor();
  await field("VAR lags").fill("3");
  await showsTest("sentiment", "vendor-label", "--lags", "3");
  const [report] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name: "Export PDF" }).click()]);
  assert.equal(await report.failure(), null);

  await field("Test").selectOption("series");
  await field("Logarithm of the first").check();
  await showsTest("causality", "--columns", "metal.close,metal.volume", "--log", "metal.close", "--lags", "3");
  await field("Logarithm of the first").uncheck();
  await field("Second series").selectOption("metal.close");
  await page.getByRole("alert").getByText("collinear").waitFor();
  assert.deepEqual(crashes, []);
});
