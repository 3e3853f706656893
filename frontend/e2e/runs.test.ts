import assert from "node:assert/strict";
import { test } from "node:test";

import type { Locator } from "playwright-core";

import { controlsOf, stepsOf } from "./controls";
import { openPage, serveWorkspace, skip } from "./programs";

const markupName = `<img src=x class=injected>利好 {a|b}`;

interface Recorded {
  name: string;
  spec: Record<string, unknown>;
  params: unknown;
  schedule: { number: number; validation_from: string; validation_to: string }[];
}

await test("a quant plans, queues, resumes, clones and tidies runs", { skip }, async (t) => {
  const workspace = await serveWorkspace();
  t.after(workspace.stop);
  workspace.command("demo", "--data-only", "--stocks", "40", "--days", "200");
  workspace.command("lock", "2021-09-01");
  const { page, crashes } = await openPage(t);
  page.setDefaultTimeout(60_000);

  const [{ button, field }, step] = [controlsOf(page), stepsOf(t, crashes)];
  const job = (name: string) => page.getByRole("article", { name, exact: true });
  const reaches = (name: string, state: string) => job(name).getByText(state, { exact: true }).waitFor();
  const dialog = page.getByRole("dialog");
  const planned = page.getByRole("region", { name: "Planned folds" });
  const finished = page.getByRole("region", { name: "Finished runs" });
  const run = (name: string) => finished.locator("details").filter({ has: page.locator("summary strong").getByText(name, { exact: true }) });
  const spans = (within: Locator) => within.getByRole("img").evaluateAll((all) => all.map((span) => span.getAttribute("aria-label")));
  const recorded = (name: string) => (workspace.command("runs") as Recorded[]).findLast((record) => record.name === name);
  /** Cards move as jobs end, so they are pressed by key, which cannot miss. */
  const press = (name: string, within: Locator) => button(name, within).and(page.locator(":enabled")).press("Enter");

  await step("the form draws the folds that the run then has, with the locked period", async () => {
    await page.goto(workspace.url);
    await button("Runs").click();
    await field("Plugin").selectOption("ngram");
    await planned.getByText("too little history for one fold").waitFor();
    await field("Name").fill(markupName);
    await field("Test months").fill("2");
    await field("Train months").fill("4");
    await page.getByText("Advanced", { exact: true }).click();
    await field("Target").selectOption("return");
    await field("Target horizon").fill("3");
    await planned.and(page.locator("[aria-busy=false]")).getByText("Locked from 2021-09-01").waitFor();
    const drawn = await spans(planned);
    await button("Start run").click();
    await reaches(markupName, "done");
    await run(markupName).locator("summary").click();
    await run(markupName).getByRole("table", { name: "Folds" }).waitFor();
    assert.deepEqual(await spans(run(markupName)), drawn);
    const last = recorded(markupName)?.schedule.at(-1);
    assert.ok(last && drawn.at(-3)?.startsWith(`Fold ${last.number}, Validation: ${last.validation_from} to ${last.validation_to}`));
    assert.equal(await page.locator(".injected").count(), 0);
  });

  await step("a name that is taken warns of replacement, and a failed run shows its cause", async () => {
    await field("Name").fill(markupName);
    await button(`Use “${markupName}-2”`).click();
    assert.equal(await field("Name").inputValue(), `${markupName}-2`);
    await button("Clear the form").click();
    await field("Plugin").selectOption("lexicon");
    await field("positive_file").fill("absent.txt");
    await button("Start run").click();
    await job("lexicon").getByRole("alert").getByText("absent.txt").waitFor();
    await press("Dismiss", job("lexicon"));
    await job("lexicon").waitFor({ state: "detached" });
  });

  await step("a training run shows its fold, device and losses", async () => {
    await field("Plugin").selectOption("bert");
    await field("Preset").selectOption("scratch");
    await field("Train months").fill("4");
    await field("Device").selectOption("cpu");
    await field("epochs").fill("1000");
    await field("patience").fill("0");
    await button("Start run").click();
    await job("bert").getByText(/Fold 1 of \d/).waitFor();
    await job("bert").getByText("device cpu").waitFor();
    await button("training", job("bert").getByRole("figure")).waitFor();
  });

  await step("a clone has every setting, and once resumed reuses the folds", async () => {
    const clone = `${markupName}-2`;
    await press("Clone", run(markupName));
    await page.getByRole("form", { name: "New run" }).getByText("Parameters of ngram").waitFor();
    await field("Aggregation").selectOption("mean");
    await button("Start run").click();
    await reaches(clone, "queued");
    for (const name of [clone, "bert"]) {
      await press("Cancel", job(name));
      await reaches(name, "cancelled");
    }
    await press("Resume", job(clone));
    await reaches(clone, "done");
    await job(clone).getByText(`0 trained, ${recorded(markupName)?.schedule.length} reused`).waitFor();

    await run(clone).waitFor();
    await press("What differs…", run(markupName));
    const settings = dialog.getByRole("row", { name: /^(Plugin|Settings|Parameters|Folds) / });
    await settings.first().waitFor();
    assert.deepEqual(await settings.getByRole("cell").allTextContents(), ["Settings", "aggregate", "none", "mean", "Settings", "window", "–", "30"]);
    await page.keyboard.press("Escape");
  });

  await step("an opened study file runs through the queue", async () => {
    await button("Run a study").click();
    await field("Study").selectOption("rpst");
    await page.getByText("It makes: rptf, rprf, rpbf, rpnn, rpst.").waitFor();
    const study = `[[run]]\nplugin = "lexicon"\n[[run]]\nplugin = "vendor-label"\n[[blend]]\nname = "both"\nfactors = ["lexicon", "vendor-label"]`;
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button("Open a file…").click()]);
    await chooser.setFiles({ name: "mine.toml", mimeType: "text/plain", buffer: Buffer.from(study) });
    await page.getByText("It makes: lexicon, vendor-label, both.").waitFor();
    await button("Start study").click();
    await reaches("mine.toml", "done");
    await run("both").waitFor();
  });

  await step("a run is renamed in its blend, tagged and found, and is not deleted from under the blend", async () => {
    await run("lexicon").locator("summary").click();
    await press("Rename…", run("lexicon"));
    await field("New name").fill("both");
    await page.keyboard.press("Enter");
    await dialog.getByRole("alert").getByText("is taken").waitFor();
    await field("New name").fill("词典");
    await page.keyboard.press("Enter");
    await dialog.waitFor({ state: "detached" });
    await press("Tags…", run("词典"));
    await field("Tags").fill("keep，周报");
    await page.keyboard.press("Enter");
    await dialog.waitFor({ state: "detached" });
    await field("With the tag").selectOption("周报");
    await run("both").waitFor({ state: "detached" });
    assert.deepEqual(await finished.locator("summary strong").allTextContents(), ["词典"]);
    await press("Delete…", run("词典"));
    await dialog.getByRole("alert").getByText(`is a member of the blend "both"`).waitFor();
    await button("Cancel", dialog).click();
    await field("With the tag").selectOption("");
  });

  await step("deleting asks first, and keeps the record", async () => {
    await run("both").locator("summary").click();
    await run("both").getByText("词典 (weight 1)").waitFor();
    await press("Delete…", run("both"));
    await button("Delete", dialog).click();
    await run("both").waitFor({ state: "detached" });
    await field("Show replaced and deleted").check();
    await run("both").getByText("deleted", { exact: true }).waitFor();
  });
});
