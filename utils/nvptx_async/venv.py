"""Install a file of pinned Python packages into the cache, and print the environment's folder."""

import argparse
import fcntl
import hashlib
import subprocess
import sys
from pathlib import Path


def install(requirements: Path, cache: Path) -> Path:
    """The folder is named after the file's contents, so checkouts with other pins can coexist."""
    name = f"{requirements.stem}-{hashlib.sha1(requirements.read_bytes()).hexdigest()[:10]}"
    folder = cache / name
    cache.mkdir(parents=True, exist_ok=True)
    with (cache / f"{name}.lock").open("w") as lock:
        fcntl.lockf(lock, fcntl.LOCK_EX)
        if (folder / "complete").exists() and (folder / "bin/python").exists():
            return folder
        print(f"Installing {requirements} into {folder}", file=sys.stderr, flush=True)
        pip = ["pip", "install", "--disable-pip-version-check", "--no-cache-dir", "--no-compile"]
        for command in (
            [sys.executable, "-m", "venv", "--clear", str(folder)],
            [str(folder / "bin/python"), "-m", *pip, "--no-deps", "-r", str(requirements)],
        ):
            if subprocess.run(command, stdout=sys.stderr, check=False).returncode:
                sys.exit(f"Could not install {requirements}")
        (folder / "complete").touch()
    return folder


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("requirements", type=Path)
    parser.add_argument("cache", type=Path)
    parser.add_argument("--link", type=Path, help="make this a link to the folder, and be silent")
    args = parser.parse_args()
    folder = install(args.requirements, args.cache)
    if not args.link:
        print(folder)
        return
    args.link.parent.mkdir(parents=True, exist_ok=True)
    args.link.unlink(missing_ok=True)
    args.link.symlink_to(folder)


if __name__ == "__main__":
    main()
