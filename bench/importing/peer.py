"""Import a table into SQLite with pandas, or index its texts with FTS5. Prints a count as JSON."""

import argparse
import json
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # each is loaded only by the work that needs it
    import pandas as pd
    from adbc_driver_sqlite import dbapi

# Each commit is flushed to the disk, as in Tidings. The rest is for speed.
PRAGMAS = [
    "page_size = 32768",
    "journal_mode = WAL",
    "synchronous = FULL",
    "cache_size = -262144",
    "temp_store = MEMORY",
    "threads = 4",
]


def read(path: Path, is_texts: bool) -> "pd.DataFrame":
    """Read a file into Arrow columns, with dates and times as integers."""
    import pandas as pd
    import pyarrow as pa
    from pyarrow import csv

    if path.suffix == ".parquet":
        rows = pd.read_parquet(path, dtype_backend="pyarrow")
    elif is_texts:  # pandas's pyarrow engine cannot be told of line breaks within cells
        table = csv.read_csv(path, parse_options=csv.ParseOptions(newlines_in_values=True))
        rows = table.to_pandas(types_mapper=pd.ArrowDtype)
    else:
        rows = pd.read_csv(path, engine="pyarrow", dtype_backend="pyarrow")
    for name, dtype in rows.dtypes.items():
        if pa.types.is_date32(dtype.pyarrow_dtype):
            rows[name] = rows[name].astype("int32[pyarrow]")
        elif pa.types.is_timestamp(dtype.pyarrow_dtype):
            rows[name] = rows[name].astype("int64[pyarrow]")
        elif pa.types.is_null(dtype.pyarrow_dtype):
            rows[name] = rows[name].astype(pd.ArrowDtype(pa.string()))
    return rows.drop_duplicates() if is_texts else rows


def with_sqlite3(database: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(database)
    for pragma in PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")
    return connection


def with_adbc(database: Path) -> "dbapi.Connection":
    from adbc_driver_sqlite import dbapi

    connection = dbapi.connect(str(database))
    connection.adbc_connection.set_autocommit(True)
    with connection.cursor() as cursor:
        for pragma in PRAGMAS:
            cursor.execute(f"PRAGMA {pragma}")
            cursor.fetchall()
    connection.adbc_connection.set_autocommit(False)
    return connection


def store(arguments: argparse.Namespace) -> int:
    """Store a file, and index it by date and ticker."""
    rows = read(arguments.file, arguments.kind == "texts")
    connect = with_adbc if arguments.writer == "ADBC" else with_sqlite3
    with closing(connect(arguments.database)) as connection:
        stored: int = rows.to_sql("rows", connection, index=False)
        with closing(connection.cursor()) as cursor:
            cursor.execute(f"CREATE INDEX rows_by_date ON rows ({arguments.keys})")
        connection.commit()
    return stored


def search(arguments: argparse.Namespace) -> int:
    """Index the texts by trigram, without positions as in Tidings, and count those that have a word."""
    with closing(with_sqlite3(arguments.database)) as connection:
        connection.executescript("""BEGIN;
            CREATE VIRTUAL TABLE words
                USING fts5(title, body, content=rows, tokenize=trigram, detail=none, columnsize=0);
            INSERT INTO words (words, rank) VALUES ('hashsize', 67108864);
            INSERT INTO words (words) VALUES ('rebuild');
            COMMIT""")
        return int(connection.execute("SELECT count(*) FROM words(?)", [arguments.word]).fetchone()[0])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("database", type=Path)
    commands = parser.add_subparsers(required=True)
    storing = commands.add_parser("import")
    storing.add_argument("kind", choices=["prices", "texts"])
    storing.add_argument("file", type=Path)
    storing.add_argument("keys", help="the columns of the date and the ticker, with a comma between")
    storing.add_argument("writer", choices=["ADBC", "sqlite3"])
    storing.set_defaults(work=store)
    searching = commands.add_parser("search")
    searching.add_argument("word", help="three characters")
    searching.set_defaults(work=search)
    arguments = parser.parse_args()
    print(json.dumps(arguments.work(arguments)))


if __name__ == "__main__":
    main()
