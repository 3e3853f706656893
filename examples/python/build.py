"""Packs the plugin into one program, which the Python that runs this script will run.

Tidings reuses fits and scores while the program's bytes stay the same, so all of the plugin's code must be in it.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
import zipapp
from pathlib import Path

HERE = Path(__file__).parent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--output", type=Path, default=Path("tidings-plugin-example-python"))
    parser.add_argument("--proto", type=Path, default=HERE / "plugin.proto")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        protoc = [sys.executable, "-m", "grpc_tools.protoc", f"-I{args.proto.parent}", f"--python_out={folder}"]
        subprocess.run([*protoc, args.proto], check=True)
        for source in HERE.glob("*.py"):
            shutil.copy(source, folder)
        zipapp.create_archive(folder, args.output, interpreter=sys.executable, main="plugin:main")


if __name__ == "__main__":
    main()
