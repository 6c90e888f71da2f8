"""What is installed: headers, exported symbols, the manual page and completion."""

import os
import re
import shlex
import subprocess
from pathlib import Path

from command import CELTREE, SOURCE, CommandTest

BUILD = Path(os.environ["BUILD_DIR"])
LIBRARIES = {"lib": "libceltree", "render": "libceltree-render"}
VERBS = ["render", "inspect", "diff", "test", "merge", "pack", "unpack", "convert", "selftest"]


def output(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


def headers(folder):
    return sorted((SOURCE / folder / "celtree").glob("*.h"))


class InterfaceTest(CommandTest):
    def test_each_header_compiles_alone_as_c11_and_as_cxx(self):
        flags = ["-fsyntax-only", "-Wall", "-Wextra", "-Wpedantic", "-Werror", f"-I{SOURCE}/lib"]
        with_cairo = [f"-I{SOURCE}/render", *output("pkg-config", "--cflags", "cairo").split()]
        for folder in LIBRARIES:
            for header in headers(folder):
                for compiler, language in (("CC", "-xc -std=c11"), ("CXX", "-xc++ -std=c++11")):
                    output(*shlex.split(os.environ[compiler]), *language.split(), *flags,
                           *(with_cairo if folder == "render" else []), "-",
                           input=f"#include <celtree/{header.name}>\n")

    def test_the_libraries_export_what_the_headers_declare(self):
        for folder, name in LIBRARIES.items():
            text = "".join(header.read_text() for header in headers(folder))
            declared = set(re.findall(r"^CEL_API [^(;]*?(cel_\w+)\(", text, re.M))
            symbols = output("nm", "-D", "--defined-only", BUILD / folder / f".libs/{name}.so")
            self.assertEqual(set(re.findall(r" T (\w+)@@CELTREE_\d", symbols)), declared)
            self.assertEqual(len(re.findall(r" [^A] \w+(?!\w|@@CELTREE_PRIVATE_)", symbols)),
                             len(declared))

    def test_no_pixel_depends_on_the_c_librarys_rounding(self):
        """geom/maths.h has these. Only the perceptual comparison, which draws nothing, is free."""
        names = r"(a?(sin|cos|tan)h?|sincos|atan2|pow|exp(2|10|m1)?|log(2|10|1p)?|cbrt|hypot)[fl]?"
        symbols = output("nm", "-A", "-u", BUILD / "lib/.libs/libcore.a",
                         BUILD / "render/.libs/librender.a")
        self.assertRegex(symbols, r" U cel_direction\n")
        self.assertEqual([line for line in symbols.splitlines() if "compare-oklab" not in line
                          and re.search(f" U {names}$", line)], [])

    def test_every_symbol_of_the_static_libraries_has_the_prefix(self):
        symbols = output("nm", "-g", "--defined-only", BUILD / "lib/.libs/libcore.a",
                         BUILD / "render/.libs/librender.a")
        # Weak symbols cannot clash, and names that start with "__" are the compiler's.
        names = re.findall(r"(?m)^\w+ [BCDRT] (?!__)(\w+)$", symbols)
        self.assertIn("cel_scene_load", names)
        self.assertEqual([name for name in names if not name.startswith("cel_")], [])

    def test_a_function_of_any_version_is_exported(self):
        header = self.write("a.h", "".join(
            f"/** @since {version} */\nCEL_API int cel_{name}(void);\n"
            for name, version in dict(a="1.0", b="0.10", c="0.1", d="0.2", e="10.2").items()))
        script = output("awk", "-f", SOURCE / "lib/exports.awk", header)
        self.assertEqual(re.findall(r"CELTREE_(\S+) {\s+(?:global:\s+)?cel_(\w);", script),
                         [("0.1", "c"), ("0.2", "d"), ("0.10", "b"), ("1.0", "a"), ("10.2", "e")])
        self.assertIn("cel_a;\n} CELTREE_0.10;", script)

    def test_the_renderer_shares_the_core_and_demands_its_very_version(self):
        version = self.celtree("--version").out.split()[1]
        symbols = output("nm", BUILD / "render/.libs/libceltree-render.so")
        self.assertIn(f"U cel_shared_release@CELTREE_PRIVATE_{version}\n", symbols)
        self.assertNotRegex(symbols, r" [Tt] cel_(shared_release|node_create)\n")

    def test_every_public_function_is_documented(self):
        for header in headers("lib") + headers("render"):
            for before, name in re.findall(r"(?s)(.*?)\nCEL_API [^(;]*?(cel_\w+)\(",
                                           header.read_text()):
                self.assertRegex(before, r"@since\s+(\*\s+)?[\d.]+\s*\*/$", name)

    def test_the_command_needs_no_private_symbol(self):
        symbols = output("nm", "-D", BUILD / "tests/package/.libs/shared-celtree")
        self.assertIn("cel_scene_load@CELTREE_0.1", symbols)
        self.assertNotIn("CELTREE_PRIVATE", symbols)

    def test_the_core_library_needs_no_cairo(self):
        self.assertNotIn("cairo", output("readelf", "-d", BUILD / "lib/.libs/libceltree.so"))

    def test_the_version_names_the_libraries(self):
        self.assertRegex(self.celtree("--version").out, r"^celtree \d+\.\d+\.\d+\ncairo 1\.")

    def test_no_two_headers_give_one_name_to_a_type(self):
        names = [name for folder in LIBRARIES for header in (SOURCE / folder).rglob("*.h")
                 for name in re.findall(r"^\} (cel_\w+_t);", header.read_text("utf-8"), re.M)]
        self.assertEqual({name for name in names if names.count(name) > 1}, set())

    def test_the_manual_page_has_every_option(self):
        page = (SOURCE / "docs/celtree.1").read_text().replace("\\-", "-")
        for verb in VERBS:
            text = self.celtree(verb, "--help").out
            self.assertIn(f"Examples:\n  celtree {verb} ", text)
            self.assertRegex(page, rf"\.SS {verb}\b")
            for option in re.findall(r"^  (?:-o, )?(--[\w-]+)", text, re.M):
                self.assertRegex(page, option + r"\b")

    def complete(self, *words):
        script = ('source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _celtree; '
                  'echo "${COMPREPLY[@]}"')
        return output("bash", "-c", script, SOURCE / "render/cli/completion.bash", CELTREE,
                      *words).split()

    def test_bash_completes_verbs_options_and_keywords(self):
        self.assertEqual(sorted(self.complete("")), sorted(VERBS))
        self.assertEqual(self.complete("render", "--cam"), ["--camera"])
        self.assertEqual(self.complete("pack", "--format", "json"), ["json", "json-array"])
