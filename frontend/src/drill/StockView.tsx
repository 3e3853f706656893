import { keepPreviousData, useQuery } from "@tanstack/react-query";

import { t } from "../language";
import { DatedView, type ViewProps } from "./DatedView";
import { stockQuery, useRevision } from "./queries";
import type { StockStep } from "./steps";

export function StockView(props: ViewProps<StockStep>) {
  const query = useQuery({ ...stockQuery(useRevision(), props.scope, props.step), placeholderData: keepPreviousData });
  return <DatedView {...props} query={query} waiting={t("Reading the stock's texts…", "正在读取该股票的文本…")} />;
}
