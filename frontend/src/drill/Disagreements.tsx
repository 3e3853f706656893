import "./drill.css";

import { useQuery } from "@tanstack/react-query";
import { useState } from "react";

import type { DisputesRequest } from "../api/types";
import { Select } from "../controls/Field";
import { Failure, Loading } from "../controls/Notice";
import { t } from "../language";
import { SheetView } from "../sheet/SheetView";
import { disputesQuery, useRevision } from "./queries";
import type { TestOptions } from "./steps";

/** Lists where two of the factors disagree most. It ranks every date, so it waits to be opened. */
export function Disagreements({ factors, options }: { factors: string[]; options: TestOptions }) {
  const [open, setOpen] = useState(false);
  const [picked, setPicked] = useState<{ first?: string; second?: string }>({});
  const first = factors.find((name) => name === picked.first) ?? factors[0];
  const others = factors.filter((name) => name !== first);
  const second = others.find((name) => name === picked.second) ?? others[0];
  if (first === undefined || second === undefined) return null;
  const choices = (names: string[]) => names.map((value) => ({ value }));
  return (
    <details className="card disagreements" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{t("Where two factors disagree most", "两个因子分歧最大之处")}</summary>
      {open && (
        <div className="stack">
          <div className="drill-fields">
            <Select label={t("First factor", "因子一")} choices={choices(factors)} value={first} onChange={(name) => setPicked({ first: name, second })} />
            <Select label={t("Second factor", "因子二")} choices={choices(others)} value={second} onChange={(name) => setPicked({ first, second: name })} />
          </div>
          <Gaps request={{ ...options, factors: [first, second] }} />
        </div>
      )}
    </details>
  );
}

function Gaps({ request }: { request: DisputesRequest }) {
  const { data, error } = useQuery(disputesQuery(useRevision(), request));
  if (error) return <Failure message={error.message} />;
  return data ? <SheetView sheet={data} outdated={false} /> : <Loading>{t("Ranking every date…", "正在逐日排名…")}</Loading>;
}
