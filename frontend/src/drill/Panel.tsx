import "./drill.css";

import { useEffect, useEffectEvent, useRef } from "react";

import { t } from "../language";
import { DayView } from "./DayView";
import { labelOf, type Scope, type Step } from "./steps";
import { StockView } from "./StockView";
import { TextView } from "./TextView";

interface Props {
  scope: Scope;
  trail: Step[];
  onTrail: (trail: Step[]) => void;
}

/** Shows the trail's last step. It is not modal, so another date can be clicked in the chart beside it. */
export function Panel({ scope, trail, onTrail }: Props) {
  const step = trail.at(-1);
  const moves = { scope, onChange: (changed: Step) => onTrail([...trail.slice(0, -1), changed]), onOpen: (from: Step, next: Step) => onTrail([...trail.slice(0, -1), from, next]) };
  const panel = useRef<HTMLElement>(null);
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    if (event.key === "Escape" && !event.defaultPrevented && !document.querySelector("dialog[open]")) onTrail([]);
  });
  useEffect(() => {
    const opener = document.activeElement;
    document.addEventListener("keydown", onKey);
    return () => {
      document.removeEventListener("keydown", onKey);
      if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
    };
  }, []);
  useEffect(() => panel.current?.focus(), [trail.length]);
  return (
    <section ref={panel} className="drill" role="dialog" tabIndex={-1} aria-label={t("From chart to sentence", "从图表到原文")}>
      <header className="row">
        <button disabled={trail.length === 1} onClick={() => onTrail(trail.slice(0, -1))}>
          {t("Back", "返回")}
        </button>
        <nav className="row grow" aria-label={t("Steps", "路径")}>
          {trail.map((step, i) => (
            <button key={i} aria-current={i === trail.length - 1 ? "step" : undefined} onClick={() => onTrail(trail.slice(0, i + 1))}>
              {labelOf(step)}
            </button>
          ))}
        </nav>
        <button title="Esc" onClick={() => onTrail([])}>
          {t("Close", "关闭")}
        </button>
      </header>
      {step?.kind === "day" && <DayView step={step} {...moves} />}
      {step?.kind === "stock" && <StockView key={step.ticker} step={step} {...moves} />}
      {step?.kind === "text" && <TextView key={step.document} step={step} {...moves} />}
    </section>
  );
}
