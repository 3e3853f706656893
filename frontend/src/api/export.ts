import { useMutation } from "@tanstack/react-query";

import { t } from "../language";
import { answer, client } from "./client";
import type { ChartExport, Exported, LedgerExport, ReportExport } from "./types";

export type ExportRequest = ChartExport | LedgerExport | ReportExport;

export function useExport() {
  return useMutation({ mutationFn: async (body: ExportRequest) => download(await send(body)) });
}

/** Puts a chart's picture on the clipboard. */
export function useCopy() {
  const mutation = useMutation({ mutationFn: (copying: Promise<unknown>) => copying });
  // WebKit lets a page write only while it handles the click, so the clipboard is given a promise at once.
  const copy = (body: ChartExport, onSuccess: () => void) => mutation.mutate(writePicture(body), { onSuccess });
  return { ...mutation, copy };
}

async function writePicture(body: ChartExport) {
  const picture = send({ ...body, unsaved: true }).then(({ content = "" }) => blobOf(content, "image/png"));
  try {
    await navigator.clipboard.write([new ClipboardItem({ "image/png": picture })]);
  } catch (cause) {
    await picture; // if it could not be drawn, that is the reason to give
    throw new Error(t("The clipboard refused the picture. Allow this page to use it, or save a PNG.", "无法写入剪贴板。请允许本页使用剪贴板，或改为保存 PNG。"), { cause });
  }
}

function blobOf(base64: string, type?: string) {
  return new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], { type });
}

function send(body: ExportRequest): Promise<Exported> {
  if ("chart" in body) return answer(client.POST("/api/export/chart", { body }));
  if ("list" in body) return answer(client.POST("/api/export/ledger", { body }));
  return answer(client.POST("/api/export/report", { body }));
}

/** Only a browser is sent the content; the window has saved it already. */
export function download(exported: Exported): Exported {
  if (!exported.content) return exported;
  const link = document.createElement("a");
  link.href = URL.createObjectURL(blobOf(exported.content));
  link.download = exported.name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  return exported;
}
