import type { Job } from "../api/types";
import { t } from "../language";
import { roughly } from "./duration";

const metricNames: Record<string, string> = { loss: t("loss", "训练损失"), validation_loss: t("validation loss", "验证损失") };

export function JobProgress({ job }: { job: Job }) {
  const { run, setting, settings, fold, folds, stage, done, total, locked, metrics = {} } = job.progress;
  const gibibytes = (mebibytes: number) => (mebibytes / 1024).toFixed(1);
  return (
    <>
      <div className="row">
        <progress className="grow" aria-label={t("Overall progress", "总体进度")} max={1} value={job.share} />
        <strong className="figure">{Math.floor(job.share * 100)}%</strong>
        <span className="figure muted left">{timeLeft(job)}</span>
      </div>
      <div className="row">
        {run && <strong>{run}</strong>}
        {setting !== undefined && <strong className="figure">{t(`Setting ${setting} of ${settings}`, `参数组合 ${setting}/${settings}`)}</strong>}
        {fold > 0 && <strong className="figure">{t(`Fold ${fold} of ${folds}`, `第 ${fold}/${folds} 折`)}</strong>}
        <span className="grow">{stage || t("starting", "正在启动")}</span>
        {total > 0 && (
          <span className="figure muted">
            {done.toLocaleString("en")} / {total.toLocaleString("en")}
          </span>
        )}
      </div>
      <p className="metrics">
        {job.device && <Metric name={t("device", "设备")} value={job.device} />}
        {job.gpus?.map(({ index, used_mib, total_mib }) => (
          <Metric key={index} name={t(`GPU ${index} memory`, `GPU ${index} 显存`)} value={`${gibibytes(used_mib)} / ${gibibytes(total_mib)} GiB`} />
        ))}
        {Object.entries(metrics).map(([name, value]) => (
          <Metric key={name} name={metricNames[name] ?? name.replaceAll("_", " ")} value={Number(value.toPrecision(4))} />
        ))}
        {locked && <span className="muted">{t("This fold learns from the locked period, so its losses are not shown.", "本折用到锁定期的数据，因此不显示损失。")}</span>}
      </p>
    </>
  );
}

function Metric({ name, value }: { name: string; value: string | number }) {
  return (
    <span className="figure">
      <span className="muted">{name}</span> {value}
    </span>
  );
}

function timeLeft({ left, study }: Job): string {
  if (!left) return t("time left unknown", "剩余时间未知");
  const time = roughly(left.seconds);
  const words = left.rough ? t(`${time} left unless fits stop early`, `若不早停，约剩 ${time}`) : t(`about ${time} left`, `约剩 ${time}`);
  return study ? t(`this run: ${words}`, `当前运行：${words}`) : words;
}
