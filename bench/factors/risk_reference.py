"""Writes empyrical's risk figures of generated returns, for the tests of core/backtest.

python bench/factors/risk_reference.py core/backtest/testdata
"""

import json
import sys
from pathlib import Path

import empyrical
import numpy as np
import pandas as pd
import statsmodels.api as sm


def figures(own: pd.Series, index: pd.Series) -> dict[str, float]:
    """Returns the figures of Performance. The index's returns are NaN on the days that it lacks."""
    both = pd.concat([own, index], axis=1).dropna()
    shared, market = both[0], both[1]
    alpha, beta = empyrical.alpha_beta(shared, market)
    monthly = empyrical.aggregate_returns(shared, "monthly") - empyrical.aggregate_returns(market, "monthly")
    hedged = sm.OLS(shared - beta * market, np.ones(len(both))).fit(cov_type="HAC", cov_kwds={"maxlags": 5})
    return {
        "total_return": empyrical.cum_returns_final(own),
        "annual_return": empyrical.annual_return(own),
        "volatility": empyrical.annual_volatility(own),
        "sharpe": empyrical.sharpe_ratio(own),
        "max_drawdown": empyrical.max_drawdown(own),
        "total_excess": empyrical.cum_returns_final(shared) - empyrical.cum_returns_final(market),
        "annual_excess": empyrical.annual_return(shared) - empyrical.annual_return(market),
        "information_ratio": empyrical.excess_sharpe(shared, market) * np.sqrt(252),
        "daily_win_rate": (shared > market).mean(),
        "monthly_win_rate": (monthly > 0).mean(),
        "beta": beta,
        "alpha": alpha,
        "alpha_t": hedged.tvalues.iloc[0],
        "alpha_part": (shared - beta * market).mean() * 252,
        "market_part": beta * market.mean() * 252,
    }


def main(out: Path) -> None:
    random, dates, indexed = np.random.default_rng(1), pd.bdate_range("2021-10-01", periods=400), 300
    index = pd.Series(random.normal(0.0003, 0.012, len(dates)), dates).round(5).iloc[1:]
    own = (0.8 * index + random.normal(0.0004, 0.008, len(index))).round(5)
    years = [
        {
            "year": int(year),
            "days": len(returns),
            "net": empyrical.cum_returns_final(returns),
            "benchmark": empyrical.cum_returns_final(index[returns.index]),
            "sharpe": empyrical.sharpe_ratio(returns),
            "max_drawdown": empyrical.max_drawdown(returns),
        }
        for year, returns in own.groupby(own.index.year)
    ]
    expected = {
        "dates": [f"{day:%Y-%m-%d}" for day in dates],
        "returns": own.tolist(),
        "index_returns": index.tolist(),
        "whole": figures(own, index),
        "years": years,
        "short_index_returns": indexed,
        "short_index": figures(own, index.iloc[:indexed]),
    }
    (out / "risk_empyrical.json").write_text(json.dumps(expected) + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
