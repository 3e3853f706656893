import "./export.css";

import { type SubmitEvent, useState } from "react";

import { useCopy, useExport } from "../api/export";
import type { Chart, ChartExport } from "../api/types";
import { Input } from "../controls/Field";
import { Failure, Loading } from "../controls/Notice";
import { language, t } from "../language";
import { ExportOutcome } from "./ExportOutcome";
import { Menu } from "./Menu";
import { recallSize, rememberSize, type Size, sizeRequest } from "./size";

const formats = ["png", "svg", "pdf", "csv"] as const;

export function ChartExports({ chart, synthetic, outdated }: { chart: Chart; synthetic: boolean; outdated: boolean }) {
  // The menu is open while it has a size, which it reads afresh since every chart shares it.
  const [size, setSize] = useState<Size>();
  const exporter = useExport();
  const copier = useCopy();
  const busy = exporter.isPending || copier.isPending;
  const reset = () => {
    if (!exporter.isPending) exporter.reset();
    if (!copier.isPending) copier.reset();
  };

  const submit = (event: SubmitEvent, size: Size) => {
    event.preventDefault();
    if (busy || outdated) return;
    reset();
    const format = formats.find((name) => name === event.submitter?.dataset.format);
    const request: ChartExport = { format: format ?? "png", chart: { ...chart, language }, synthetic, ...sizeRequest(size) };
    const onSuccess = () => {
      if (format !== "csv") rememberSize(size);
      setSize(undefined);
    };
    if (format) exporter.mutate(request, { onSuccess });
    else copier.copy(request, onSuccess);
  };
  const field = (size: Size, name: keyof Size, label: string, placeholder: string) => (
    <Input label={label} type="number" min={1} placeholder={placeholder} value={size[name]} onChange={(value) => setSize({ ...size, [name]: value })} />
  );

  return (
    <>
      <Menu
        label={t("Export", "导出")}
        disabled={outdated}
        open={size !== undefined}
        onToggle={(open) => {
          reset();
          setSize(open ? recallSize() : undefined);
        }}
      >
        {size && (
          <form className="stack" onSubmit={(event) => submit(event, size)}>
            <div className="export-formats">
              {formats.map((format) => (
                <button key={format} data-format={format} aria-disabled={busy} title={format === "csv" ? t("The chart's values", "图表的数据") : undefined}>
                  {format.toUpperCase()}
                </button>
              ))}
              <button aria-disabled={busy} title={t("Copy the picture to the clipboard", "把图片复制到剪贴板")}>
                {t("Copy", "复制")}
              </button>
            </div>
            <div className="export-size">
              {field(size, "width", t("Width, px", "宽度（像素）"), "2100")}
              {field(size, "height", t("Height, px", "高度（像素）"), t("auto", "自动"))}
              {field(size, "dpi", "DPI", "300")}
            </div>
            {busy && <Loading>{t("Exporting…", "正在导出…")}</Loading>}
            <Failure message={(exporter.error ?? copier.error)?.message} />
          </form>
        )}
      </Menu>
      <ExportOutcome exported={exporter.data} error={size ? null : exporter.error} onDismiss={exporter.reset} />
      <ExportOutcome copied={copier.isSuccess} error={size ? null : copier.error} onDismiss={copier.reset} />
    </>
  );
}
