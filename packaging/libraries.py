"""How each dependency is built, in the order that they need each other. Finished ones are kept."""
import hashlib
import inspect
import re
import shutil
from pathlib import Path
from typing import Callable

import sources
from builders import Build
from platforms import Platform, zig_libraries

HERE = Path(__file__).resolve().parent


def zlib(build: Build) -> None:
    build.plain("zlib", "z", build.find("*.c", but="gz*.c"))
    build.headers(build.find("zlib.h zconf.h"))


def libpng(build: Build) -> None:
    shutil.copy(build.source / "scripts/pnglibconf.h.prebuilt", build.scratch / "pnglibconf.h")
    build.plain("libpng", "png", build.find("png*.c", but="pngtest.c"), "-DPNG_ARM_NEON_OPT=0")
    build.headers([*build.find("png.h pngconf.h"), build.scratch / "pnglibconf.h"])


def spng(build: Build) -> None:
    build.plain("spng", "spng", build.find("spng/spng.c"), "-DSPNG_STATIC")
    build.describe("spng", "-lspng -lz", "-DSPNG_STATIC")
    build.headers(build.find("spng/spng.h"))


def brotli(build: Build) -> None:
    build.plain("libbrotlidec", "brotlidec", build.find("c/common/*.c c/dec/*.c"), "-Ic/include")
    build.headers(build.find("c/include/brotli/*.h"), "brotli")


def libdeflate(build: Build) -> None:
    build.plain("libdeflate", "deflate", build.find("lib/**/*.c"), "-DLIBDEFLATE_EXPORT_SYM=")
    build.headers(build.find("libdeflate.h"))


def zstd(build: Build) -> None:
    build.plain(
        "libzstd",
        "zstd",
        build.find("lib/common/*.c lib/compress/*.c lib/decompress/*.c"),
        "-DZSTD_DISABLE_ASM",
        "-DZSTD_NO_TRACE",
        "-DZSTDLIB_VISIBLE=",
        "-DZSTDERRORLIB_VISIBLE=",
    )
    build.headers(build.find("lib/zstd.h lib/zstd_errors.h"))


def isal(build: Build) -> None:
    platform = build.platform
    makefiles = "".join(
        file.read_text() for file in build.find("igzip/Makefile.am crc/**/Makefile.am")
    )
    lists = re.findall(
        rf"^lsrc(?:_{platform.cpu})?\s*\+=(.*)", makefiles.replace("\\\n", " "), re.M
    )
    files = build.find(" ".join(lists) + " igzip/igzip_inflate.c igzip/huff_codes.c")
    includes = ["-Iinclude/", "-Iigzip/", "-Icrc/"]
    build.compile(
        [file for file in files if file.suffix == ".asm"],
        *includes,
        "-DHAVE_AS_KNOWS_AVX512",
        "-DAS_FEATURE_LEVEL=10",
        *(["--prefix", "_"] if platform.system == "darwin" else []),
        tool=["nasm", f"-f{platform.nasm_format}"],
    )
    # Its dispatchers ask the CPU before they call a routine that uses these extensions.
    build.compile(
        [file for file in files if file.suffix == ".S"],
        *includes,
        "-D__ASSEMBLY__",
        "-mcpu=generic+crc+aes+sha2",
    )
    build.plain("libisal", "isal", [file for file in files if file.suffix == ".c"], *includes)
    build.headers(build.find("include/*.h"), "isa-l")
    numbers = zip(("MAJOR", "MINOR", "PATCH"), sources.version(build.name).split("."))
    (build.scratch / "isa-l.h").write_text(
        "".join(f"#define ISAL_{part}_VERSION {n}\n" for part, n in numbers)
    )
    build.headers([build.scratch / "isa-l.h"])


def giflib(build: Build) -> None:
    build.compile(build.find("?gif_lib.c gif_err.c gif_hash.c gifalloc.c openbsd-reallocarray.c"))
    build.archive("gif")
    build.headers(build.find("gif_lib.h"))


def jpeg(build: Build) -> None:
    build.cmake("ENABLE_SHARED=OFF WITH_TURBOJPEG=OFF REQUIRE_SIMD=ON NEON_INTRINSICS=ON")


def webp(build: Build) -> None:
    flags = ["-I.", "-DWEBP_USE_THREAD", "-DWEBP_EXTERN=extern", "-DSHARPYUV_EXTERN=extern"]
    if build.platform.cpu == "x86_64":
        flags.append("-DWEBP_HAVE_SSE41")
        build.compile(build.find("src/dsp/*sse41.c"), *flags, "-mcpu=baseline+sse4_1")
    folders = "sharpyuv src/dec src/demux src/dsp src/enc src/utils".split()
    build.plain(
        "libwebp",
        "webp",
        build.find(
            " ".join(f"{folder}/*.c" for folder in folders),
            but="src/dsp/*sse41.c src/dsp/*mips* src/dsp/*msa.c",
        ),
        *flags,
    )
    build.describe("libwebpdemux", "-lwebp")
    build.headers(build.find("src/webp/*.h"), "webp")


def lcms(build: Build) -> None:
    build.plain("lcms2", "lcms2", build.find("src/*.c"), "-Iinclude")
    build.headers(build.find("include/*.h"))


def jansson(build: Build) -> None:
    build.cmake("JANSSON_BUILD_DOCS=OFF JANSSON_EXAMPLES=OFF JANSSON_WITHOUT_TESTS=ON")


def expat(build: Build) -> None:
    build.cmake(
        " ".join(
            f"EXPAT_{part}=OFF"
            for part in (
                "SHARED_LIBS",
                "BUILD_TOOLS",
                "BUILD_EXAMPLES",
                "BUILD_TESTS",
                "BUILD_DOCS",
            )
        ),
        "expat",
    )


def rapidjson(build: Build) -> None:
    shutil.copytree(build.source / "include", build.platform.prefix / "include", dirs_exist_ok=True)
    build.describe("RapidJSON", "")


def unibreak(build: Build) -> None:
    build.plain(
        "libunibreak",
        "unibreak",
        build.find("src/*break.c src/*def.c src/*base.c src/linebreakdata.c"),
    )
    build.headers(build.find("src/*break.h src/*def.h src/*base.h"))


def datrie(build: Build) -> None:
    """Only Thai's dictionary is ever read, and the package has it built in."""
    renames = [
        f"-D{name}=celtree_thai_{name}" for name in ("fopen", "fread", "ftell", "fseek", "fclose")
    ]
    build.compile(
        [HERE / "thai-dictionary.c"],
        "-std=c23",
        f"--embed-dir={sources.folder('libthai-data')}/usr/share/libthai",
    )
    build.compile(build.find("datrie/*.c"), "-I.", "-D_CRTIMP=", *renames)
    build.archive("datrie")
    build.headers(build.find("datrie/*.h"), "datrie")


def thai(build: Build) -> None:
    (build.scratch / "config.h").write_text('#define DICT_DIR ""\n')
    build.plain(
        "libthai",
        "thai",
        build.find("src/thbrk/*.c src/thctype/*.c src/thwchar/*.c"),
        "-Iinclude",
        "-Isrc",
        f"-include{build.scratch}/config.h",
    )
    build.describe("libthai", "-lthai -ldatrie")
    build.headers(build.find("include/thai/*.h"), "thai")


def fribidi(build: Build) -> None:
    build.meson("docs=false bin=false tests=false")


def harfbuzz(build: Build) -> None:
    build.plain(
        "harfbuzz",
        "harfbuzz",
        build.find("src/harfbuzz.cc"),
        "-std=c++11",
        "-fno-exceptions",
        "-fno-rtti",
        "-fno-threadsafe-statics",
        "-DHB_NO_GETENV",
        "-DHAVE_PTHREAD",
    )
    build.headers(build.find("src/hb*.h"))


def freetype(build: Build) -> None:
    modules = (
        "autofit bdf cff pcf pfr psaux pshinter psnames raster sdf sfnt smooth svg truetype "
        "type1 type42"
    ).split()
    parts = "base bbox bdf bitmap debug fstype glyph init mm stroke synth system type1".split()
    files = [
        *(f"src/{name}/{name}.c" for name in modules),
        *(f"src/base/ft{name}.c" for name in parts),
        "src/cid/type1cid.c src/gzip/ftgzip.c src/lzw/ftlzw.c src/winfonts/winfnt.c",
    ]
    build.plain(
        "freetype2",
        "freetype",
        build.find(" ".join(files)),
        "-Iinclude",
        "-DFT2_BUILD_LIBRARY",
        *(f"-DFT_CONFIG_OPTION_{option}" for option in ("SYSTEM_ZLIB", "USE_PNG", "USE_BROTLI")),
    )
    # pkg-config knows FreeType by the version of its interface.
    interface = re.findall(
        r"version_info='(.*)'", (build.source / "builds/unix/configure.raw").read_text()
    )
    build.describe(
        "freetype2", "-lfreetype -lpng -lbrotlidec -lz", version=interface[0].replace(":", ".")
    )
    shutil.copytree(build.source / "include", build.platform.prefix / "include", dirs_exist_ok=True)


def fontconfig(build: Build) -> None:
    # A Linux machine's own rules are read from where its Fontconfig keeps them.
    build.meson("sysconfdir=/etc localstatedir=/var datadir=/usr/share")


def pixman(build: Build) -> None:
    build.meson("sse2=auto a64-neon=auto tls=auto gnu-inline-asm=auto")


def cairo(build: Build) -> None:
    """Its functions are renamed, so that a program may also load another Cairo, as librsvg does."""
    public = "".join(
        file.read_text() for file in build.find("src/cairo*.h", but="src/*private.h src/*inline.h")
    )
    names = sorted(set(re.findall(r"^cairo_public[^;(]*?\b(cairo_\w+)\s*\(", public, re.M)))
    renames = "".join(f"#define {name} celtree_{name}\n" for name in names)
    (build.scratch / "renames.h").write_text(renames)
    build.meson(
        "freetype=enabled fontconfig=enabled png=enabled zlib=enabled",
        "-fvisibility=default",
        "-Wno-date-time",
        f"-include{build.scratch}/renames.h",
    )
    with open(build.platform.prefix / "include/cairo/cairo-features.h", "a") as features:
        features.write("/* This Cairo is the one inside libceltree. */\n")
        features.write(f"#define CAIRO_WIN32_STATIC_BUILD 1\n{renames}")


def runtime(build: Build) -> None:
    """zig's runtime, less the plain routines that would hide the C library's quick ones."""
    slower = "mem(cpy|set|move|cmp)|bcmp|ssp|floor|ceil|trunc|round"
    parts = (zig_libraries() / "compiler_rt.zig").read_text()
    (build.scratch / "compiler_rt.zig").write_text(
        re.sub(rf'_ = @import\("compiler_rt/({slower}).zig"\);', "", parts)
    )
    shutil.copytree(zig_libraries() / "compiler_rt", build.scratch / "compiler_rt")
    build.run(
        "zig",
        "build-obj",
        "compiler_rt.zig",
        "-target",
        build.platform.zig_target,
        "-OReleaseFast",
        "-lc",
        "-fno-builtin",
        "-fno-compiler-rt",
        "-fPIC",
        "-fstrip",
        "-ffunction-sections",
        f"-femit-bin={build.platform.prefix}/runtime.o",
    )


RECIPES: dict[str, Callable[[Build], None]] = {
    "zlib": zlib,
    "libpng1.6": libpng,
    "libspng": spng,
    "brotli": brotli,
    "libdeflate": libdeflate,
    "libzstd": zstd,
    "libisal": isal,
    "giflib": giflib,
    "libjpeg-turbo": jpeg,
    "libwebp": webp,
    "lcms2": lcms,
    "jansson": jansson,
    "expat": expat,
    "rapidjson": rapidjson,
    "libunibreak": unibreak,
    "libdatrie": datrie,
    "libthai": thai,
    "fribidi": fribidi,
    "harfbuzz": harfbuzz,
    "freetype": freetype,
    "fontconfig": fontconfig,
    "pixman": pixman,
    "cairo": cairo,
    "runtime": runtime,
}


def fingerprint(recipe: Callable[[Build], None]) -> str:
    """A library is built again when its recipe changes, or anything that all recipes share."""
    shared = ("builders.py", "platforms.py", "sources.lock", "thai-dictionary.c")
    parts = [inspect.getsource(recipe), *((HERE / name).read_text() for name in shared)]
    return hashlib.sha256("".join(parts).encode()).hexdigest()


def build_all(platform: Platform) -> None:
    for name, recipe in RECIPES.items():
        key, stamp = fingerprint(recipe), platform.prefix / f"{name}.built"
        if stamp.exists() and stamp.read_text() == key:
            continue
        print(f"{platform.name}: building {name}", flush=True)
        stamp.unlink(missing_ok=True)
        scratch = platform.folder / "scratch"
        shutil.rmtree(scratch, ignore_errors=True)
        scratch.mkdir()
        recipe(Build(name, platform, scratch))
        stamp.write_text(key)
        shutil.rmtree(scratch)
