import { useState } from "react";

import { useLock, useUnlock } from "../api/queries";
import { Input } from "../controls/Field";
import { Failure } from "../controls/Notice";

/** Locks a final period away, or opens it after asking twice. */
export function LockControl({ locked }: { locked: string | undefined }) {
  return <div className="stack">{locked ? <Opener locked={locked} /> : <Locker />}</div>;
}

function Locker() {
  const [from, setFrom] = useState("");
  const lock = useLock();
  return (
    <>
      <Input label="Lock from" help="Keeps a final period out of every test until you open it" placeholder="YYYY-MM-DD" value={from} onChange={setFrom} />
      <button disabled={from === "" || lock.isPending} onClick={() => lock.mutate(from)}>
        Lock
      </button>
      <Failure message={lock.error?.message} />
    </>
  );
}

function Opener({ locked }: { locked: string }) {
  const [asked, setAsked] = useState(false);
  const unlock = useUnlock();
  if (!asked) return <button onClick={() => setAsked(true)}>Open the period from {locked}…</button>;
  return (
    <>
      <small>Once seen, it is no longer an untouched test, and every result will say when it was opened.</small>
      <div className="row">
        <button onClick={() => setAsked(false)}>Keep locked</button>
        <button disabled={unlock.isPending} onClick={() => unlock.mutate()}>
          Open
        </button>
      </div>
      <Failure message={unlock.error?.message} />
    </>
  );
}
