"""The npm packages install outside the checkout with no script, and draw the same anywhere."""

import json
import shutil
import tempfile
import unittest
from pathlib import Path

import registry
from systems import NATIVE, TOOLS, TOP, VERSION, launcher, run

HERE = NATIVE or "linux-x64"


class Npm(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.registry = self.enterContext(registry.serving())

    def install(self, name, *words):
        project = self.folder / name
        project.mkdir()
        (project / "package.json").write_text("{}")
        shutil.copy(TOP / "tests/packages/game.test.js", project)
        run(
            *words,
            "--ignore-scripts",
            f"--registry={self.registry}",
            cwd=project,
            env={
                "npm_config_cache": str(self.folder / "cache"),
                "npm_config_store_dir": str(self.folder / "store"),
                "npm_config_audit": "false",
                "npm_config_update_notifier": "false",
                "no_proxy": "127.0.0.1",
            },
        )
        return project

    def play(self, project, node=("node",), update=False):
        run(
            *node,
            "game.test.js",
            cwd=project,
            env={"CI": "", "CELTREE_UPDATE": "1" if update else ""},
        )

    def test_npm_takes_only_this_platform_s_binaries(self):
        project = self.install("npm", "npm", "install", "celtree")
        self.assertEqual(
            sorted(file.name for file in project.glob("node_modules/celtree*")),
            ["celtree", f"celtree-{HERE}"],
        )
        self.assertNotIn(
            "scripts", json.loads((project / "node_modules/celtree/package.json").read_text())
        )
        self.assertIn(
            f"celtree {VERSION}",
            run("npm", "exec", "--offline", "--", "celtree", "--version", cwd=project)[0],
        )
        self.play(project, update=True)
        self.play(project)

    def test_pnpm_installs_it_under_two_names(self):
        project = self.install("pnpm", "pnpm", "add", "celtree", "canvas@npm:celtree")
        self.play(project, update=True)
        self.assertEqual(
            run("node", "-p", "require('canvas').createCanvas(3, 2).width", cwd=project)[0].strip(),
            "3",
        )
        run("pnpm", "exec", "celtree", "selftest", cwd=project)

    def test_without_its_binaries_it_names_them(self):
        project = self.install("bare", "npm", "install", "--omit=optional", "celtree")
        self.assertIn(
            f"celtree-{HERE}", run("node", "-e", "require('celtree')", cwd=project, status=1)[1]
        )

    @unittest.skipIf(NATIVE, "it needs Wine")
    def test_windows_node_and_linux_node_accept_each_other_s_goldens(self):
        linux = self.install("linux", "npm", "install", "celtree")
        windows = self.install("windows", "npm", "install", "--os=win32", "--cpu=x64", "celtree")
        node = [*launcher("windows-x64"), TOOLS / "windows-node/node.exe"]
        self.play(linux, update=True)
        self.play(windows, node, update=True)
        for file in [*linux.glob("golden/größe.*"), linux / "絵.png"]:
            self.assertEqual(
                file.read_bytes(), (windows / file.relative_to(linux)).read_bytes(), file.name
            )
        self.play(windows, node)
        run(*node, "node_modules/celtree/render/node/command.js", "selftest", cwd=windows)
