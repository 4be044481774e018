"""The build backend (PEP 517) through which pip installs max2048.py.

Type checkers take an installed module's types only from a package (PEP 561), so the one
file becomes max2048/__init__.py. Nothing is downloaded, and nothing is left in the clone.
"""

from __future__ import annotations

import base64
import hashlib
import zipfile
from pathlib import Path

VERSION = "1.0"
INFO = f"max2048-{VERSION}.dist-info"
METADATA = f"""Metadata-Version: 2.1
Name: max2048
Version: {VERSION}
Summary: A client of max2048, the exact solver for 2048 without new tiles
Requires-Python: >=3.8
"""
WHEEL = """Wheel-Version: 1.0
Generator: max2048
Root-Is-Purelib: true
Tag: py3-none-any
"""


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    files = {
        "max2048/__init__.py": Path("max2048.py").read_bytes(),
        "max2048/py.typed": b"",
        f"{INFO}/METADATA": METADATA.encode(),
        f"{INFO}/WHEEL": WHEEL.encode(),
    }
    record = [f"{path},sha256={digest(data)},{len(data)}\n" for path, data in files.items()]
    files[f"{INFO}/RECORD"] = "".join([*record, f"{INFO}/RECORD,,\n"]).encode()

    name = f"max2048-{VERSION}-py3-none-any.whl"
    with zipfile.ZipFile(Path(wheel_directory, name), "w") as wheel:
        for path, data in files.items():
            wheel.writestr(path, data)
    return name


def digest(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
