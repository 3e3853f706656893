import { useQuery } from "@tanstack/react-query";
import { useEffect } from "react";

import { answer, client } from "../api/client";
import { isUnfinished } from "../api/queries";
import type { Job, Switch } from "../api/types";
import { Failure, Loading } from "../controls/Notice";
import { t } from "../language";
import { reloadOn } from "./navigation";
import { workspaceHeader } from "./session";

const pollMilliseconds = 200;

/** Follows the demo's quick runs, and then shows its workspace. */
export function DemoProgress({ opened: { id, awaited } }: { opened: Switch }) {
  const { data: jobs, error } = useQuery({
    queryKey: ["demo", id],
    queryFn: () => answer(client.GET("/api/jobs", { headers: { [workspaceHeader]: id } })),
    select: (all) => all?.filter((job) => awaited?.includes(job.id)),
    refetchInterval: pollMilliseconds,
    refetchIntervalInBackground: true,
  });
  const ready = jobs?.every((job) => !isUnfinished(job));
  useEffect(() => {
    if (ready) reloadOn();
  }, [ready]);
  return <DemoSteps jobs={jobs ?? []} error={error} />;
}

/** Without jobs, the data is still being generated. */
export function DemoSteps({ jobs, error }: { jobs?: Job[]; error?: Error | null }) {
  const steps = [
    { name: t("Generate a market and its news", "生成行情与新闻"), done: jobs !== undefined },
    { name: t("Score the news with a word list and by its labels", "用词典和标签为新闻打分"), done: false },
    { name: t("Compare the factors", "对比因子"), done: false },
  ];
  const current = steps.findIndex(({ done }) => !done);
  return (
    <div className="demo-steps">
      <section className="card stack">
        <h1>{t("Preparing the demo", "正在准备演示")}</h1>
        <ol className="stack">
          {steps.map(({ name, done }, i) => (
            <li key={name} className={done ? "done" : undefined}>
              {i === current ? <Loading>{name}</Loading> : name}
            </li>
          ))}
        </ol>
        <progress aria-label={t("Progress", "进度")} max={1} value={jobs?.length ? (1 + jobs.filter((job) => !isUnfinished(job)).length) / (jobs.length + 1) : current / steps.length} />
        <p className="muted">{t("Slower models go on training under Runs, and join the comparison as they finish.", "较慢的模型会在“运行”页继续训练，完成后自动加入对比。")}</p>
        <Failure message={error?.message} />
      </section>
    </div>
  );
}
