"""A market of reports made of real titles and sentences, with revisions that depend on their words."""

import csv
import datetime
import os
import random
import re
from pathlib import Path

DATA = Path(os.environ.get("TIDINGS_TEST_DATA") or "absent")
STOCKS, BROKERS, START, DAYS = 1000, 40, datetime.date(2018, 1, 1), 5 * 365


def write_prices(path: Path) -> None:
    """Write random walks on weekdays."""
    draw, closes = random.Random(1), [20.0] * STOCKS
    with path.open("w", encoding="utf-8") as file:
        file.write("date,ticker,close\n")
        for day in (START + datetime.timedelta(i) for i in range(DAYS)):
            if day.weekday() < 5:
                closes = [close * (1 + draw.gauss(0, 0.01)) for close in closes]
                file.writelines(f"{day},{600000 + stock}.SH,{close:.2f}\n" for stock, close in enumerate(closes))


def write_reports(path: Path, count: int) -> None:
    """Give each report a real report's title and closing sentences, and sentences of others before them."""
    with (DATA / "reports/reports_2025.csv").open(encoding="utf-8-sig", newline="") as file:
        real = [(row["Title"], re.findall(r"[^。]+。?", row["Conclusion"])) for row in csv.DictReader(file)]
    draw, pool = random.Random(count), [sentence for _, sentences in real for sentence in sentences[:-3]]
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["time", "ticker", "broker", "title", "body", "revision"])
        for i in range(count):
            title, own = draw.choice(real)
            opening = "".join(draw.choices(pool, k=max(len(own) - 3, 1)))
            tone = opening.count("增长") + opening.count("提升") - 3 * (opening.count("下降") + opening.count("下滑"))
            day, ticker = START + datetime.timedelta(i * DAYS // count), f"{600000 + draw.randrange(STOCKS)}.SH"
            revision = round(tone + draw.gauss(0, 4), 2)
            writer.writerow(
                [day, ticker, f"broker {draw.randrange(BROKERS)}", title, opening + "".join(own[-3:]), revision]
            )
