import type { UseQueryResult } from "@tanstack/react-query";

import type { BacktestRequest, Sheet } from "../api/types";
import { Failure, Loading } from "../controls/Notice";
import { SheetView } from "../sheet/SheetView";

/** Shows a sheet, or why there is none. With a backtest, it offers that backtest's full lists too. */
export function SheetPane({ sheet, waiting, backtest }: { sheet: UseQueryResult<Sheet>; waiting: string; backtest?: BacktestRequest }) {
  if (sheet.error) return <Failure message={sheet.error.message} />;
  if (!sheet.data) return <Loading>{waiting}</Loading>;
  return <SheetView sheet={sheet.data} outdated={sheet.isFetching} backtest={backtest} />;
}
