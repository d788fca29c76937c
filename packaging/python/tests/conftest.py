"""These tests run the real builders, with the package as hatchling builds it."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1]


def uml(label):
    return f"@startuml\nBuyer -> Shop : {label}\n@enduml\n"


class Site:
    def __init__(self, root, environment):
        self.root = root
        self.environment = environment
        self.write("figures/call.en.puml", uml("place an order"))
        self.write("figures/call.zh.puml", uml("提交订单"))

    def write(self, path, text):
        (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        (self.root / path).write_text(text, encoding="utf-8")

    def read(self, path):
        return (self.root / path).read_text(encoding="utf-8")

    def start(self, module, *arguments):
        return subprocess.Popen(
            [sys.executable, "-m", module, *arguments],
            cwd=self.root,
            env=self.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )

    def run(self, module, *arguments, fails=False):
        process = self.start(module, *arguments)
        output = process.communicate()[0]
        assert (process.returncode != 0) == fails, output
        return output


@pytest.fixture(scope="session")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", folder]
    subprocess.run(build, cwd=PACKAGE, check=True)
    return next(folder.glob("*.whl"))


@pytest.fixture
def site(tmp_path, wheel):
    return Site(tmp_path / "站点 one", {**os.environ, "PYTHONPATH": str(wheel)})
