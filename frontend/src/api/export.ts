import { useMutation } from "@tanstack/react-query";

import { answer, client } from "./client";
import type { ChartExport, Exported, ReportExport } from "./types";

export type ExportRequest = ChartExport | ReportExport;

/** The window saves an export through its own dialog; a browser is sent the content to download. */
export function useExport() {
  return useMutation({
    mutationFn: async (body: ExportRequest) => {
      const exported = await answer(
        "chart" in body ? client.POST("/api/export/chart", { body }) : client.POST("/api/export/report", { body }),
      );
      download(exported);
      return exported;
    },
  });
}

function download({ name, content }: Exported) {
  if (!content) return;
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([Uint8Array.from(atob(content), (byte) => byte.charCodeAt(0))]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
