import assert from "node:assert/strict";
import { test } from "node:test";

import { controlsOf } from "./controls";
import { openPage, serveWorkspace, skip } from "./programs";

await test("a quant reads a classifier's results and a sentiment index in Chinese, with their own names unchanged", { skip }, async (t) => {
  const workspace = await serveWorkspace();
  t.after(workspace.stop);
  workspace.command("demo", "--data-only", "--stocks", "20", "--days", "120");
  workspace.command("run", "lexicon", "--texts", "synthetic-news", "--name", "Coverage");
  const { test: figures } = workspace.command("classify", "lexicon", "--texts", "synthetic-news", "--name", "Accuracy") as { test: { accuracy: number } };
  const { page, crashes } = await openPage(t, { locale: "zh-CN" });
  page.setDefaultTimeout(60_000);
  const { button, field } = controlsOf(page);

  await page.goto(workspace.url);
  await button("分类").click();
  await page.getByRole("heading", { name: "分类器 Accuracy" }).waitFor();
  const testRow = page.getByRole("table", { name: "结果", exact: true }).getByRole("row", { name: /^测试/ });
  await testRow.getByRole("cell", { name: figures.accuracy.toFixed(3), exact: true }).first().waitFor();
  await page.getByRole("form", { name: "新建分类器" }).getByLabel("插件", { exact: true }).selectOption("lexicon");
  await page.getByText("统计中英文的正面词和负面词").waitFor();
  await field("划分比例").fill("4:1");
  await button("训练并测试").click();
  await page.getByRole("alert").getByText('--split "4:1" 应为三个正的比例').waitFor();
  await button("复核标签").click();
  await page.getByText("你的标签在重新训练后生效").waitFor();

  await button("情绪").click();
  await field("缺口处理").selectOption("carry");
  await page.getByRole("table", { name: "Granger 因果检验" }).waitFor();
  await page.getByText("情绪是 Coverage 对关于全市场的文本").waitFor();
  assert.deepEqual(crashes, []);
});
