import { useState } from "react";

import type { CompareRequest, EventsRequest, Trading } from "../api/types";
import { useSettled } from "../controls/settled";

/** A saved comparison may be orthogonalised against several factors. No name holds this. */
export const againstSeparator = "\n";

const blank = {
  universe: "", from: "", to: "", newDays: "", benchmark: "",
  horizon: "", rebalance: "", treatment: "", against: "", minStocks: "",
  strategy: "topk", layers: "", top: "", drop: "", weights: "", delay: "",
  commission: "", stampDuty: "", slippage: "", cost: "", limits: "on", lots: "", capital: "", volumeShare: "",
  before: "", after: "", tail: "", lags: "",
};

/** What the user has typed or chosen. A blank field takes the server's default. */
export type Fields = typeof blank;
export type Terms = ReturnType<typeof useTerms>;

/** Holds the terms that all the tests share, so that a factor is backtested as it was compared. */
export function useTerms() {
  return useFields(blank);
}

/** Holds a form's fields as text, and gives the props of their controls. A choice settles at once, and typing once it pauses. */
export function useFields<Form extends Record<string, string>>(initial: Form) {
  const [fields, setFields] = useState(initial);
  const [settled, settle] = useSettled(fields);
  const replace = (all: Form) => {
    setFields(all);
    settle(all);
  };
  const text = (key: keyof Form) => ({ value: fields[key] ?? "", onChange: (value: string) => setFields((before) => ({ ...before, [key]: value })) });
  return {
    fields,
    settled,
    replace,
    text,
    choice: (key: keyof Form) => ({ ...text(key), onChange: (value: string) => replace({ ...fields, [key]: value }) }),
    count: (key: keyof Form, usual?: number, min = 1) => ({ ...text(key), type: "number", min, placeholder: usual?.toString() }),
    share: (key: keyof Form, usual?: number | string) => ({ ...text(key), type: "number", min: 0, step: "any", placeholder: usual?.toString() }),
    flag: (key: keyof Form) => ({ value: fields[key] !== "", onChange: (on: boolean) => replace({ ...fields, [key]: on ? "on" : "" }) }),
  };
}

export const number = (text: string) => (text === "" ? undefined : Number(text));

function sample({ universe, from, to, newDays }: Fields) {
  return { universe, from, to, new_days: number(newDays) };
}

export function testOptions(f: Fields): Omit<CompareRequest, "factors"> {
  const costs = f.cost === "" ? { commission: number(f.commission), stamp_duty: number(f.stampDuty), slippage: number(f.slippage) } : { cost: number(f.cost) };
  return {
    ...sample(f),
    horizon: number(f.horizon),
    rebalance: f.rebalance,
    raw: f.treatment === "raw",
    neutralise: f.treatment === "raw" ? "" : f.treatment,
    against: f.against === "" ? [] : f.against.split(againstSeparator),
    min_stocks: number(f.minStocks),
    trading: {
      ...costs, layers: number(f.layers), weights: f.weights, no_limits: f.limits === "",
      delay: number(f.delay), lots: f.lots !== "", capital: number(f.capital), volume_share: number(f.volumeShare),
    },
  };
}

/** The reverse of testOptions. The fields that a comparison does not use are taken from others. */
export function fieldsOf({ trading = {}, ...o }: CompareRequest, others: Fields = blank): Fields {
  const text = (value: number | string | undefined) => String(value ?? "");
  return {
    ...others,
    universe: o.universe === "all" ? "" : text(o.universe), from: text(o.from), to: text(o.to), newDays: text(o.new_days),
    horizon: text(o.horizon), rebalance: o.rebalance === "daily" ? "" : text(o.rebalance), treatment: o.raw ? "raw" : text(o.neutralise),
    against: (o.against ?? []).join(againstSeparator), minStocks: text(o.min_stocks),
    layers: text(trading.layers), weights: trading.weights === "equal" ? "" : text(trading.weights), limits: trading.no_limits ? "" : "on",
    commission: text(trading.commission), stampDuty: text(trading.stamp_duty), slippage: text(trading.slippage), cost: text(trading.cost),
    lots: trading.lots ? "on" : "", capital: text(trading.capital), volumeShare: text(trading.volume_share), delay: text(trading.delay),
  };
}

export function backtestOptions(f: Fields): Omit<CompareRequest, "factors"> {
  const options = testOptions(f);
  const trading: Trading = {
    ...options.trading,
    strategy: f.strategy,
    top: f.strategy === "layers" ? undefined : number(f.top),
    drop: f.strategy === "topk" ? number(f.drop) : undefined,
    benchmark: f.benchmark,
  };
  return { ...options, trading };
}

export function eventOptions(f: Fields): Omit<EventsRequest, "factor"> {
  return { ...sample(f), benchmark: f.benchmark, before: number(f.before), after: number(f.after), tail: number(f.tail), lags: number(f.lags) };
}
