import { useState } from "react";

import { useLock, useUnlock } from "../api/queries";
import { Input } from "../controls/Field";
import { Failure } from "../controls/Notice";
import { t } from "../language";

/** Locks a final period away, or opens it after asking twice. */
export function LockControl({ locked }: { locked: string | undefined }) {
  return <div className="stack">{locked ? <Opener locked={locked} /> : <Locker />}</div>;
}

function Locker() {
  const [from, setFrom] = useState("");
  const lock = useLock();
  return (
    <>
      <Input label={t("Lock from", "锁定起始日")} help={t("Keeps a final period out of every test until you open it", "解锁前，最后这段区间不参与任何检验")} placeholder="YYYY-MM-DD" value={from} onChange={setFrom} />
      <button disabled={from === "" || lock.isPending} onClick={() => lock.mutate(from)}>
        {t("Lock", "锁定")}
      </button>
      <Failure message={lock.error?.message} />
    </>
  );
}

function Opener({ locked }: { locked: string }) {
  const [asked, setAsked] = useState(false);
  const unlock = useUnlock();
  if (!asked) return <button onClick={() => setAsked(true)}>{t(`Open the period from ${locked}…`, `解锁 ${locked} 起的区间…`)}</button>;
  return (
    <>
      <small>{t("Once seen, it is no longer an untouched test, and every result will say when it was opened.", "一旦看过，它就不再是未经触碰的检验区间；此后所有结果都会注明解锁时间。")}</small>
      <div className="row">
        <button onClick={() => setAsked(false)}>{t("Keep locked", "保持锁定")}</button>
        <button disabled={unlock.isPending} onClick={() => unlock.mutate()}>
          {t("Open", "解锁")}
        </button>
      </div>
      <Failure message={unlock.error?.message} />
    </>
  );
}
