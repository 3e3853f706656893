import { keepPreviousData, useMutation, useQuery, useQueryClient } from "@tanstack/react-query";

import { answer, client } from "../api/client";
import type { FileImport, SearchRequest, Source } from "../api/types";
import { t } from "../language";

const progressPollMilliseconds = 300;
const partBytes = 8 << 20;

/** Copies a file into the workspace, a part at a time. */
export async function upload(file: File, onSent: (bytes: number) => void): Promise<Source> {
  if (file.size === 0) throw new Error(t("the file is empty; it needs a header row and data below it", "文件是空的，需要有表头和数据行"));
  let source: Source = { name: file.name };
  let offset = 0;
  try {
    do {
      // Plain bytes: the window's WebKit crashes on a Blob.
      const part = await file.slice(offset, offset + partBytes).arrayBuffer();
      const request = { params: { query: { ...source, offset } }, headers: { "Content-Type": "application/octet-stream" } };
      source = await answer(client.POST("/api/data/upload", { ...request, body: "", bodySerializer: () => part }));
      offset += partBytes;
      onSent(Math.min(offset, file.size));
    } while (offset < file.size);
  } catch (error) {
    discard([source]);
    throw error;
  }
  return source;
}

/** Deletes uploaded copies, even as the page closes. Any that stay are swept away later. */
export function discard(sources: Source[]) {
  const uploads = sources.filter((source) => source.upload).map(({ upload }) => ({ upload, name: "" }));
  if (uploads.length > 0) client.POST("/api/data/discard", { body: { sources: uploads }, keepalive: uploads.length < 1000 }).catch(() => undefined);
}

export function preview(body: FileImport, signal?: AbortSignal) {
  return answer(client.POST("/api/data/preview", { body, signal }));
}

/** The workspace's market, once an import has fixed it, changes how a file reads. */
export function usePreview(batch: number, body: FileImport, market: string) {
  return useQuery({ queryKey: ["preview", batch, body, market], queryFn: ({ signal }) => preview(body, signal), placeholderData: keepPreviousData, staleTime: Infinity });
}

export const importing = { mutationKey: ["import"] };

export function useImport() {
  const queries = useQueryClient();
  return useMutation({
    ...importing,
    mutationFn: (body: FileImport) => answer(client.POST("/api/data/import", { body })),
    onSuccess: () => {
      for (const touched of ["workspace", "sheet"]) void queries.invalidateQueries({ queryKey: [touched] });
    },
  });
}

export function useProgress() {
  return useQuery({ queryKey: ["import-progress"], queryFn: () => answer(client.GET("/api/data/progress")), refetchInterval: progressPollMilliseconds, gcTime: 0 });
}

export function useCancelImport() {
  return useMutation({ mutationFn: () => answer(client.POST("/api/data/cancel", { body: {} })) });
}

export function useImports() {
  return useQuery({ queryKey: ["workspace", "imports"], queryFn: async () => (await answer(client.GET("/api/data/imports"))) ?? [] });
}

function undo(id: number, confirmed: boolean) {
  return answer(client.POST("/api/data/undo", { body: { id, confirmed } }));
}

export function useUndoEffects(id: number) {
  return useQuery({ queryKey: ["undo-effects", id], queryFn: () => undo(id, false), gcTime: 0, staleTime: "static" });
}

/** An undo may change any answer, the later imports' outcomes too. */
export function useUndo() {
  const queries = useQueryClient();
  return useMutation({ mutationFn: (id: number) => undo(id, true), onSuccess: () => void queries.invalidateQueries() });
}

export function useReport(id: number) {
  return useQuery({ queryKey: ["import-report", id], queryFn: () => answer(client.POST("/api/data/report", { body: { id } })), staleTime: Infinity });
}

export function useRejections() {
  return useMutation({ mutationFn: (id: number) => answer(client.POST("/api/data/rejections", { body: { id } })) });
}

export function useSearch(body: SearchRequest) {
  return useQuery({
    queryKey: ["workspace", "search", body],
    queryFn: ({ signal }) => answer(client.POST("/api/data/search", { body, signal })),
    placeholderData: keepPreviousData,
  });
}

export function useHealth(listed: number) {
  return useQuery({
    queryKey: ["workspace", "health", listed],
    queryFn: ({ signal }) => answer(client.POST("/api/data/health", { body: { listed }, signal })),
    placeholderData: keepPreviousData,
    staleTime: Infinity,
  });
}
