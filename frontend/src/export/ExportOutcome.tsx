import { useEffect } from "react";

import type { Exported } from "../api/types";
import { Failure } from "../controls/Notice";

const shownMilliseconds = 8000;

interface Props {
  exported: Exported | undefined;
  error: Error | null;
  onDismiss: () => void;
}

/** Says where a file was saved, for a while, or why it was not, until dismissed. */
export function ExportOutcome({ exported, error, onDismiss }: Props) {
  useEffect(() => {
    if (!exported) return;
    const timer = setTimeout(onDismiss, shownMilliseconds);
    return () => clearTimeout(timer);
  }, [exported, onDismiss]);
  if (!error && !exported?.path) return null;
  return (
    <div className="toast card row">
      {error ? <Failure message={error.message} /> : <p role="status">Saved {exported?.path}</p>}
      <button className="quiet" onClick={onDismiss}>
        Dismiss
      </button>
    </div>
  );
}
