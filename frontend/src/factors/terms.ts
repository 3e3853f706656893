import { useEffect, useState } from "react";

import type { CompareRequest, EventsRequest, Trading } from "../api/types";

const typingPauseMilliseconds = 400;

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

/** Holds a form's fields as text, and gives the props of their controls. */
export function useFields<Form extends Record<string, string>>(initial: Form) {
  const [fields, setFields] = useState(initial);
  const set = (key: keyof Form, value: string) => setFields((before) => ({ ...before, [key]: value }));
  const text = (key: keyof Form) => ({ value: fields[key] ?? "", onChange: (value: string) => set(key, value) });
  return {
    fields,
    settled: useSettled(fields),
    text,
    count: (key: keyof Form, usual?: number, min = 1) => ({ ...text(key), type: "number", min, placeholder: usual?.toString() }),
    share: (key: keyof Form, usual?: number | string) => ({ ...text(key), type: "number", min: 0, step: "any", placeholder: usual?.toString() }),
    flag: (key: keyof Form) => ({ value: fields[key] !== "", onChange: (on: boolean) => set(key, on ? "on" : "") }),
  };
}

/** Follows a value once the user has stopped changing it. */
function useSettled<T>(value: T): T {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), typingPauseMilliseconds);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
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
    against: f.against === "" ? [] : [f.against],
    min_stocks: number(f.minStocks),
    trading: { ...costs, layers: number(f.layers), weights: f.weights, no_limits: f.limits === "" },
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
    delay: number(f.delay),
    lots: f.lots !== "",
    capital: number(f.capital),
    volume_share: number(f.volumeShare),
  };
  return { ...options, trading };
}

export function eventOptions(f: Fields): Omit<EventsRequest, "factor"> {
  return { ...sample(f), benchmark: f.benchmark, before: number(f.before), after: number(f.after), tail: number(f.tail), lags: number(f.lags) };
}
