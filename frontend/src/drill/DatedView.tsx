import type { UseQueryResult } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";

import type { DatedSheet, Link } from "../api/types";
import { Checkbox, Input, Select } from "../controls/Field";
import { Failure, Loading } from "../controls/Notice";
import { t } from "../language";
import { SheetActions } from "../sheet/actions";
import { SheetView } from "../sheet/SheetView";
import { type DayStep, factorsOf, type Scope, type Step, stepOfLink, type StockStep } from "./steps";

export interface ViewProps<S> {
  scope: Scope;
  step: S;
  onChange: (step: Step) => void;
  /** Goes on to another step, and says what this one has settled on. */
  onOpen: (from: Step, next: Step) => void;
}

interface Props extends ViewProps<DayStep | StockStep> {
  query: UseQueryResult<DatedSheet>;
  waiting: string;
  /** Further fields. */
  children?: ReactNode;
}

/** A sheet about one date, under the fields that move it. */
export function DatedView({ scope, step, onChange, onOpen, query, waiting, children }: Props) {
  const factors = factorsOf(scope) ?? [];
  const shown = query.data;
  const settled = query.isPlaceholderData ? undefined : shown;
  const move = (date: string) => onChange({ ...step, date });
  const actions = {
    onDate: move,
    onLink: (link: Link) => {
      const from = { ...step, date: shown?.date ?? step.date };
      onOpen(from, stepOfLink(scope, link, from));
    },
  };
  const neighbour = (date: string | undefined, label: string) => (
    // Not disabled, which would drop the focus between two presses.
    <button aria-disabled={!date} onClick={() => date && move(date)}>
      {label}
    </button>
  );
  return (
    <>
      <div className="drill-fields">
        <DateField date={step.date || (shown?.date ?? "")} onDate={move} />
        {neighbour(settled?.previous, t("Previous day", "前一日"))}
        {neighbour(settled?.next, t("Next day", "后一日"))}
        {factors.length > 1 && (
          <Select label={t("Factor", "因子")} choices={factors.map((value) => ({ value }))} value={step.factor ?? ""} onChange={(factor) => onChange({ ...step, factor })} />
        )}
        {children}
        <Checkbox label={t("Every row", "显示全部行")} value={step.all ?? false} onChange={(all) => onChange({ ...step, all })} />
      </div>
      <div className="drill-body">
        <Failure message={query.error?.message} />
        {query.isPending && <Loading>{waiting}</Loading>}
        {shown && (
          <SheetActions value={actions}>
            <SheetView sheet={shown.sheet} outdated={query.isPlaceholderData} />
          </SheetActions>
        )}
      </div>
    </>
  );
}

/** Keeps a half-typed date to itself: a year on its way to 2021 passes through 0002. */
function DateField({ date, onDate }: { date: string; onDate: (date: string) => void }) {
  const [typed, setTyped] = useState({ over: date, text: date });
  const type = (text: string) => {
    setTyped({ over: date, text });
    if (text >= "1900") onDate(text);
  };
  if (typed.over !== date) setTyped({ over: date, text: date });
  return <Input label={t("Date", "日期")} type="date" max="9999-12-31" value={typed.text} onChange={type} />;
}
