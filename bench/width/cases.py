"""Every finished feature, as a command and as the window's request."""

import shlex
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path
from typing import Any

# The most training samples in a fit, so that the host's share of the time shows.
CAP = 2000

UNTIMED = {
    "completion": "cobra's own",
    "help": "cobra's own",
    "serve": "it answers every request here; `make bench-start` times its start",
    "plugins check": "it makes its own data, of one size",
    "demo commentary": "it reads one commodity's prices into a workspace of its own",
    "POST session/demo": "it is `demo`, of one size",
    "POST session/choose": "it waits for a dialog",
    "POST data/cancel": "it only signals work under way",
    "POST jobs/cancel": "it only signals work under way",
    "POST jobs/resume": "it is `POST jobs` again",
    "POST jobs/dismiss": "it deletes one row, of a job that was cut short",
}

Answers = dict[str, Any]


@dataclass(frozen=True)
class Case:
    """A feature. A request without a body is a GET, and a body may be made of the latest answers, by route."""

    name: str
    command: str = ""
    route: str = ""
    body: Callable[[Answers], object] | object = None
    small: bool = False  # a question whose time should not depend on the size of the workspace
    needed: bool = False  # later cases use what it makes

    def operation(self) -> str:
        return f"{'GET' if self.body is None else 'POST'} {self.route}"


def small(name: str, command: str = "", route: str = "", body: object = None, needed: bool = False) -> Case:
    return Case(name, command, route, body, small=True, needed=needed)


def needed(name: str, command: str = "", route: str = "", body: object = None) -> Case:
    return Case(name, command, route, body, needed=True)


def cases(files: Path, scratch: Path, last: date, texts: int) -> list[Case]:
    """List the cases in the order in which they run. All the commands come before the first request."""
    raw, out = shlex.quote(str(files)), shlex.quote(str(scratch))
    day, year_ago = str(last - timedelta(40)), str(last - timedelta(365))
    start = str((last - timedelta(365 + 45)).replace(day=1))  # which leaves one fold
    fold = f"--texts news --start {start} --max-train {CAP}"
    on_reports = f"--texts reports --start 2021-01-01 --test-months 240 --max-train {CAP}"
    spec = {"plugin": "ngram", "texts": "news", "start": start, "max_train": CAP, "seed": 2, "name": "asked"}
    study = {"file": {"name": "s", "content": '[[run]]\nplugin = "sestm"'}, **spec, "name": "studied"}
    del study["plugin"]
    neural = {**spec, "plugin": "bert", "preset": "scratch", "params": {"epochs": 1}, "name": "neural"}
    five = ["lexicon", "labels", "both", "reversal", "size"]
    named, full, one = " ".join(five), {"factors": five, "full": True}, {"factors": ["lexicon"]}
    topk = {"factor": "lexicon", "trading": {"strategy": "topk"}}
    stock, text, series = "600000.SH", "公司净利润同比大幅增长", ["series.a", "series.b"]
    known = "--label-known at-publication"
    search = {"words": "增长", "stock": stock, "corpus": "news", "to": day}
    recent = texts * 9 // 10  # a text's number

    def uploaded(answers: Answers) -> object:
        return {"sources": [answers["data/upload"]], "kind": "texts", "name": "again"}

    def latest_import(answers: Answers) -> object:
        return {"id": max(entry["id"] for entry in answers["data/imports"])}

    def found_text(answers: Answers) -> object:
        return {**one, "document": answers["data/search"]["texts"][0]["document"]}

    def drawn(form: str) -> Callable[[Answers], object]:
        return lambda answers: {"format": form, "sheet": answers["compare/step"]["sheet"]}

    def first_chart(answers: Answers) -> object:
        return {"format": "png", "chart": answers["compare/step"]["sheet"]["charts"][0], "synthetic": True}

    return [
        # Data
        small("Print the rules", "rules"),
        small("Preview a file", f"import prices {raw}/prices.csv --preview"),
        needed("Import prices", f"import prices {raw}/prices.csv"),
        small("Import an index", f"import index {raw}/index.csv", needed=True),
        small("Import securities", f"import securities {raw}/securities.csv", needed=True),
        small("Import members", f"import members {raw}/members.csv", needed=True),
        needed("Import texts", f"import texts {raw}/texts.csv --name news {known}"),
        needed("Import reports", f"import texts {raw}/reports.csv --name reports"),
        needed("Index the texts, in a first search", "search 增长"),
        small("Status", "status", "overview"),
        small("Doctor", "doctor"),
        small("Search for a common word", "search 公司", "data/search", {"words": "公司"}),
        small("Search a stock", f"search 增长 --stock {stock} --texts news --to {day}", "data/search", search, True),
        small("Past imports", "imports", "data/imports", needed=True),
        small("An import's report", "", "data/report", latest_import),
        small("An import's rejections", "", "data/rejections", latest_import),
        Case("Health", "health", "data/health", {}),
        # Runs
        small("Plugins", "plugins", "plugins"),
        small("Start a plugin", f"plugins new mine -o {out}/mine"),
        small("Shipped studies", "studies", "studies"),
        small("Read a study", "studies rpst", "studies/read", study),
        Case("Dry run", "run ngram --texts news --dry-run", "runs/outline", {"plugin": "ngram", "texts": "news"}),
        needed("Run lexicon, all years", "run lexicon --texts news"),
        needed("Run vendor-label, all years", "run vendor-label --texts news --name labels"),
        needed("Run ngram", f"run ngram {fold}", "jobs", spec),
        needed("Run sestm", f"run sestm {fold}", "jobs/study", study),
        *(Case(f"Run {plugin}", f"run {plugin} {fold}") for plugin in ("farmpredict", "w2v-svm", "w2v-forest")),
        needed("Run bert from scratch", f"run bert {fold} --preset scratch --param epochs=1", "jobs", neural),
        Case("Run han", f"run han {fold} --preset small --param epochs=1"),
        Case("Run the study rpst", f"run rpst {on_reports}"),
        Case("Run wfr", "run wfr --texts reports"),
        needed("Run two seeds", f"run ngram {fold} --name seeded --seeds 1,2"),
        needed("Run a sweep", f"run ngram {fold} --name swept --grid max-train=1000,{CAP}"),
        needed("Blend", "blend lexicon labels --name both", "blend", {"factors": five[:2], "name": "mixed"}),
        small("Runs", "runs", "runs"),
        small("Jobs", "", "jobs", needed=True),
        small("A job's losses", "", "jobs/losses", lambda answers: {"job": max(job["id"] for job in answers["jobs"])}),
        small("A run's folds", "", "runs/folds", {"run": "ngram"}),
        small("Tell runs apart", "runs diff lexicon labels", "runs/diff", {"a": "lexicon", "b": "labels"}),
        small("Tag a run", "runs tag ngram good", "runs/tag", {"name": "ngram", "add": ["fine"]}),
        Case("Audit a run", "audit ngram"),
        # Models
        small("Findings", "findings ngram", "findings", {"run": "ngram"}),
        small("Explain a text", f"explain bert --text {text}", "explain", {"run": "bert", "text": text}),
        small("Explain a stock", f"explain ngram --ticker {stock}", "explain/stock", {"run": "ngram", "ticker": stock}),
        small("Map of texts", "map bert", "map", {"run": "bert"}),
        needed(
            "Classify",
            f"classify ngram --texts news --name tone --max-train {CAP}",
            "classify",
            {"plugin": "ngram", "texts": "news", "name": "mood", "max_train": CAP, "seed": 2},
        ),
        small("Classifiers", "classifiers", "classifiers"),
        small("Show a classifier", "classifiers tone", "classifiers/compare", {"names": ["tone"]}),
        small("Review labels", "review tone", "review", {"classifier": "tone"}),
        # Tests
        Case("Evaluate", "evaluate lexicon", "compare", one),
        Case("Evaluate one year", f"evaluate lexicon --from {year_ago}", "compare", {**one, "from": year_ago}),
        Case("Compare five", f"compare {named}", "compare", {"factors": five}),
        needed("Compare five in full", "", "compare/step", full),
        small("Show it again", "", "compare/step", full),
        Case("Report five as PDF", f"report {named} -o {out}/report.pdf"),
        *(small(f"Draw it as {form}", "", "export/report", drawn(form)) for form in ("pdf", "html", "xlsx")),
        small("Draw one chart", "", "export/chart", first_chart),
        Case("Report one as charts", f"report lexicon -o {out}/charts"),
        small("A date's ranks", f"day lexicon --date {day}", "drill/ranked", {**full, "date": day}),
        Case("A date's layer", "", "drill/traded", {**full, "date": day, "shared": True}),
        small("A stock", f"stock {stock} lexicon", "drill/stock", {**full, "ticker": stock}),
        small("A text", f"text {recent} lexicon", "drill/text", found_text, needed=True),
        small("A text's words", "", "drill/reading", lambda answers: answers["drill/text"]["readings"][0]),
        Case("Disagreements", "disagree lexicon labels", "drill/disagree", {"factors": five[:2]}),
        Case("Backtest layers", "backtest lexicon", "backtest", {"factor": "lexicon"}),
        Case("Backtest TopK", "backtest lexicon --strategy topk", "backtest", topk),
        Case(
            "A backtest's day",
            f"day lexicon --strategy topk --date {day}",
            "drill/traded",
            {**one, "trading": topk["trading"], "date": day},
        ),
        Case(
            "A backtest's trades",
            f"backtest lexicon --strategy topk --trades {out}/trades.csv",
            "export/ledger",
            {"format": "csv", "list": "trades", "backtest": topk},
        ),
        Case(
            "Two long-short backtests",
            "backtest lexicon labels --strategy long-short",
            "backtests",
            {"factors": five[:2], "trading": {"strategy": "long-short"}},
        ),
        Case("Event study", "events lexicon", "events", {"factor": "lexicon"}),
        Case("Seeds", "seeds seeded", "seeds", {"runs": ["seeded"]}),
        Case("Sensitivity", "sensitivity swept", "sensitivity", {"runs": ["swept"]}),
        Case("Sentiment index", "sentiment lexicon --gaps drop", "sentiment", {"run": "lexicon", "gaps": "drop"}),
        small("Import series", f"import series {raw}/series.csv", needed=True),
        small("Causality", f"causality --columns {','.join(series)}", "causality", {"columns": series}),
        small("Save a comparison", "comparisons save mine ngram", "comparisons", {"name": "own", "request": one}, True),
        small("Saved comparisons", "comparisons", "comparisons"),
        Case("Show a saved one, of one fold", "comparisons show mine"),
        small("Delete a saved one", "comparisons delete mine", "comparisons/delete", {"name": "own"}),
        # Every day
        needed("Issue a first list", "today lexicon", "today", {"factor": "labels"}),
        needed("One more day", f"today lexicon --prices {raw}/new-prices.csv --texts {raw}/new-texts.csv {known}"),
        small("Portfolios", "lists", "portfolios"),
        small("A list", f"lists lexicon {last}", "list", {"portfolio": "lexicon"}),
        small("Its orders", "", "export/list", {"format": "csv", "part": "orders", "list": {"portfolio": "lexicon"}}),
        small("Live results", "lists lexicon", "live", {"portfolio": "lexicon"}),
        # Files
        Case("Export prices", f"export prices -o {out}/prices.parquet"),
        Case("Export texts", f"export texts news -o {out}/texts.csv"),
        Case("Export scores", f"export scores lexicon -o {out}/scores.csv"),
        needed("Export a factor", f"export factor lexicon -o {out}/copy.parquet"),
        needed("Import a factor", f"import factor {out}/copy.parquet"),
        needed("Upload texts", "", "data/upload", files / "texts.csv"),
        small("Preview the upload", "", "data/preview", uploaded),
        needed("Import the upload", "", "data/import", uploaded),
        small("Discard the upload", "", "data/discard", lambda answers: {"sources": [answers["data/upload"]]}),
        # Changes
        Case("Undo that import", "undo --yes", "data/undo", {"confirmed": True}),
        small(
            "Correct a label",
            f"correct tone {recent} --label 1",
            "correct",
            {"classifier": "tone", "document": recent, "label": "0"},
        ),
        small("Rename a run", "runs rename sestm old", "runs/rename", {"from": "asked", "to": "older"}, True),
        small("Delete a run", "runs delete old --yes", "runs/delete", {"names": ["older"], "confirmed": True}),
        small("Lock", f"lock {day}", "lock", {"from": day}, needed=True),
        small("Unlock", "unlock", "unlock", {}, needed=True),
        # The session
        small("The session", "", "session"),
        small("Look for changes", "", "stamp"),
        small("Look for notices", "", "waiting"),
        small("Look at an import", "", "data/progress"),
        small("Appearance", "", "session/appearance", {"language": "en", "rising": "red", "theme": "dark"}),
        small("Create a workspace", "", "session/create", {"parent": str(scratch), "name": "new"}),
        small("Open a workspace", "", "session/open", {"dir": str(scratch / "workspace")}),
        small("Forget a workspace", "", "session/forget", {"dir": str(scratch / "new")}),
        small("The whole demo", f"demo -w {out}/demo"),
        # Care
        Case("Clean", "clean", "care/clean", {}),
        needed("Back up", f"backup {out}/backup.zip"),
        Case("Back up from the window", "", "care/backup", {"dir": str(scratch)}),
        Case("Restore", f"restore {out}/backup.zip {out}/restored"),
    ]
