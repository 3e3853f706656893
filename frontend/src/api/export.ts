import { useMutation } from "@tanstack/react-query";

import { answer, client } from "./client";
import type { ChartExport, Exported, LedgerExport, ReportExport } from "./types";

export type ExportRequest = ChartExport | LedgerExport | ReportExport;

/** The window saves an export through its own dialog; a browser is sent the content to download. */
export function useExport() {
  return useMutation({
    mutationFn: async (body: ExportRequest) => {
      const exported = await send(body);
      download(exported);
      return exported;
    },
  });
}

function send(body: ExportRequest): Promise<Exported> {
  if ("chart" in body) return answer(client.POST("/api/export/chart", { body }));
  if ("list" in body) return answer(client.POST("/api/export/ledger", { body }));
  return answer(client.POST("/api/export/report", { body }));
}

function download({ name, content }: Exported) {
  if (!content) return;
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([Uint8Array.from(atob(content), (byte) => byte.charCodeAt(0))]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
