"""Writes the stocks that qlib's TopK-Dropout holds each day, for the tests of core/backtest.

python bench/factors/topk_reference.py core/backtest/testdata "$TIDINGS_TEST_DATA"
"""

import hashlib
import json
import sys
from decimal import ROUND_HALF_UP, Decimal
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from qlib.backtest.decision import Order, TradeDecisionWO
from qlib.contrib.strategy import TopkDropoutStrategy

from topk import CAPITAL, backtest, market, scores

NO_LIMITS = ("$close<0", "$close<0")


class NeverMoreThanK(TopkDropoutStrategy):  # type: ignore[misc]
    """qlib's strategy with the one deliberate difference: a blocked sale makes no room for a purchase."""

    withheld = 0

    def generate_trade_decision(self, execute_result: object = None) -> TradeDecisionWO:
        orders = super().generate_trade_decision(execute_result).get_decision()
        sales = [order for order in orders if order.direction == Order.SELL]
        if len(sales) == len(orders):
            return TradeDecisionWO(orders, self)
        held = self.trade_position.get_stock_list()
        score = self.signal.get_signal(*self.trade_calendar.get_step_time(shift=1))
        room = score.drop(held, errors="ignore").nlargest(self.topk - len(held) + len(sales)).index
        purchases = [order for order in orders if order.direction == Order.BUY and order.stock_id in room]
        self.withheld += len(orders) - len(sales) - len(purchases)
        return TradeDecisionWO(sales + purchases, self)


def trade(
    kind: type[TopkDropoutStrategy], fields: dict[str, pd.DataFrame], factor: pd.DataFrame, top: int, drop: int
) -> dict[str, Any]:
    """Returns a digest of each day's holdings, and the value of 1 invested without costs."""
    limits = ("$close>=$limit_up", "$close<=$limit_down") if "limit_up" in fields else NO_LIMITS
    with market(fields):
        strategy = kind(signal=scores(factor), topk=top, n_drop=drop, risk_degree=1, forbid_all_trade_at_limit=False)
        positions, _ = backtest(strategy, factor.index, limit_threshold=limits, open_cost=0, close_cost=0)
    held = {f"{day:%Y-%m-%d}": " ".join(sorted(p.get_stock_list())) for day, p in positions.items()}
    result: dict[str, Any] = {
        "top": top,
        "drop": drop,
        "holdings": {day: hashlib.sha256(names.encode()).hexdigest()[:8] for day, names in held.items() if names},
    }
    if isinstance(strategy, NeverMoreThanK):
        return result | {"withheld": strategy.withheld}
    return result | {"value": [round(p.calculate_value() / CAPITAL, 8) for p in positions.values()]}


def limit_price(preclose: float, move: str) -> float:
    return float((Decimal(f"{preclose:.2f}") * Decimal(move)).quantize(Decimal("0.01"), ROUND_HALF_UP))


def generate(days: int = 120, stocks: int = 40) -> dict[str, pd.DataFrame]:
    """Returns a wild market with 10% limits and short suspensions, and a factor with gaps."""
    random = np.random.default_rng(1)
    close, up, down = np.empty((3, days, stocks))
    close[0], up[0], down[0] = random.uniform(5, 50, stocks).round(2), 999, 0.01
    suspended = random.random((days, stocks)) < 0.05
    for t in range(1, days):
        up[t], down[t] = ([limit_price(p, move) for p in close[t - 1]] for move in ("1.1", "0.9"))
        moved = np.clip((close[t - 1] * (1 + random.normal(0, 0.07, stocks))).round(2), down[t], up[t])
        close[t] = np.where(suspended[t], close[t - 1], moved)
    # The scores change slowly, so that holdings and candidates often rank close together.
    value = pd.DataFrame(random.normal(size=(days, stocks))).ewm(span=12).mean().rank(axis=1).to_numpy(copy=True)
    value[random.random((days, stocks)) < 0.04] = np.nan
    value[[30, 31, 70]] = np.nan
    columns = {"close": close, "limit_up": up, "limit_down": down, "suspended": suspended * 1, "value": value}
    dates, tickers = pd.bdate_range("2021-01-04", periods=days), [f"{600000 + i}.SH" for i in range(stocks)]
    return {name: pd.DataFrame(cells, dates, tickers) for name, cells in columns.items()}


def real_closes(data: Path) -> pd.DataFrame:
    """Returns the stocks that never go more than 20 days without a trade, as Tidings stops ranking those."""
    close = pd.read_parquet(data / "ashare/prices.parquet").pivot(index="trade_date", columns="ts_code", values="close")
    close.index = pd.to_datetime(close.index.astype(str))
    return close.loc[:, (close.ffill(limit=20).isna() == close.ffill().isna()).all()]


def main(out: Path, data: Path) -> None:
    panel = generate()
    rows = pd.concat({name: panel[name].stack() for name in ("close", "suspended", "value")}, axis=1)
    rows.to_csv(out / "topk_market.csv.gz", header=False, compression={"method": "gzip", "mtime": 0})
    rough = {name: panel[name].mask(panel["suspended"] == 1) for name in ("close", "limit_up", "limit_down")}
    real = real_closes(data)
    expected = {
        "smooth": trade(TopkDropoutStrategy, {"close": panel["close"]}, panel["value"], 8, 2),
        "rough": trade(NeverMoreThanK, rough, panel["value"], 8, 3),
        "real": trade(NeverMoreThanK, {"close": real}, real.shift(20) / real, 30, 1),
    }
    (out / "topk_qlib.json").write_text(json.dumps(expected) + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
