"""The command that builds the site: `python -m tools.site DIR`."""

import argparse
import sys
from pathlib import Path

from tools.site import BuildError
from tools.site.build import site_files
from tools.site.files import megabytes_compressed
from tools.site.folder import check_folder, write_folder
from tools.site.packages import download


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m tools.site", description="Build tiewise as a folder for any static host."
    )
    parser.add_argument("folder", metavar="DIR", type=Path, help="a new folder, or that of an earlier build")
    folder = parser.parse_args().folder
    try:
        check_folder(folder)
        files = site_files(download())
        write_folder(folder, files)
    except (BuildError, OSError) as error:
        sys.exit(f"The site was not built. {error}")
    print(f"Built {folder}: {len(files)} files, {megabytes_compressed(files):.1f} MB compressed.")
    print(f"To try it, run  python -m http.server -b 127.0.0.1 -d {folder}  and open http://127.0.0.1:8000/")


if __name__ == "__main__":
    main()
