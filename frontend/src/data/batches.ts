import { useEffect, useRef, useState } from "react";

import type { FileImport, ImportReport, Source } from "../api/types";
import type { Arrival } from "./drops";
import { discard, preview, upload } from "./queries";

/** Files that will be imported together, or have been. */
export interface Batch {
  key: number;
  request: FileImport & { sources: Source[] };
  report?: ImportReport;
}

/** The file that is being taken in. */
export interface Receipt {
  name: string;
  /** Of all the files that came with it. */
  share: number;
}

/** Files of these kinds often come one to a stock or a month. Any other is named after its file, and so stays apart. */
const joinedKinds = ["prices", "index", "texts"];

export function nameOf(arrival: Arrival): string {
  return typeof arrival === "string" ? (arrival.split(/[/\\]/).at(-1) ?? arrival) : arrival.name;
}

/** Keeps the files that the user has given. Those that come together, and have one kind and one header, form a batch. */
export function useBatches() {
  const [batches, setBatches] = useState<Batch[]>([]);
  const [receipt, setReceipt] = useState<Receipt>();
  const [failures, setFailures] = useState<string[]>([]);
  const lastKey = useRef(0);
  const queue = useRef(Promise.resolve());
  const waiting = useRef(new Set<Source>());
  const batchOf = (request: Batch["request"]): Batch => ({ key: ++lastKey.current, request });

  // The listener outlives the effect, since a hidden screen has no effects but keeps its files.
  const listening = useRef(false);
  useEffect(() => {
    if (!listening.current) window.addEventListener("pagehide", () => discard([...waiting.current]));
    listening.current = true;
  }, []);

  const receive = async (arrivals: Arrival[]) => {
    const groups = new Map<string, Batch["request"]>();
    setFailures([]);
    for (const [i, arrival] of arrivals.entries()) {
      const name = nameOf(arrival);
      const show = (part: number) => setReceipt({ name, share: (i + part) / arrivals.length });
      try {
        show(0);
        const source = typeof arrival === "string" ? { name: arrival } : await upload(arrival, (bytes) => show(bytes / Math.max(arrival.size, 1)));
        waiting.current.add(source);
        const { kind, written } = await preview({ sources: [source] });
        const likeness = JSON.stringify(joinedKinds.includes(kind) ? [kind, written.header] : i);
        groups.set(likeness, { kind, sources: [...(groups.get(likeness)?.sources ?? []), source] });
      } catch (error) {
        setFailures((earlier) => [...earlier, `${name}: ${(error as Error).message}`]);
      }
    }
    const received = [...groups.values()].map(batchOf);
    setBatches((earlier) => [...received, ...earlier]);
    setReceipt(undefined);
  };

  const replace = (key: number, change: (batch: Batch) => Batch[]) => setBatches((all) => all.flatMap((batch) => (batch.key === key ? change(batch) : [batch])));
  const forget = ({ request }: Batch) => request.sources.forEach((source) => waiting.current.delete(source));
  return {
    batches,
    receipt,
    failures,
    add: (arrivals: Arrival[]) => {
      queue.current = queue.current.then(() => receive(arrivals));
    },
    change: ({ key }: Batch, changes: Partial<Batch["request"]>) => replace(key, (batch) => [{ ...batch, request: { ...batch.request, ...changes } }]),
    split: ({ key, request }: Batch) => {
      const parts = request.sources.map((source) => batchOf({ ...request, name: undefined, sources: [source] }));
      replace(key, () => parts);
    },
    finish: (batch: Batch, report: ImportReport) => {
      forget(batch);
      replace(batch.key, () => [{ ...batch, report }]);
    },
    remove: (batch: Batch) => {
      forget(batch);
      if (!batch.report) discard(batch.request.sources);
      replace(batch.key, () => []);
    },
  };
}

export type Batches = ReturnType<typeof useBatches>;
