AC_PREREQ([2.69])
AC_INIT([celtree], [0.3.0])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([build-aux/m4])
AC_CONFIG_SRCDIR([lib/celtree/celtree.h])
AC_REQUIRE_AUX_FILE([tap-driver.sh])
AM_INIT_AUTOMAKE([1.16 foreign subdir-objects tar-ustar -Wall])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_PROG_CXX
AC_PROG_AWK
AM_PROG_AR
LT_INIT([disable-static pic-only])
PKG_INSTALLDIR

# Only ELF has symbol versions. Elsewhere the compiler's visibility decides what a library exports.
AS_CASE([$host_os], [darwin* | mingw*], [is_elf=false], [is_elf=true])
AM_CONDITIONAL([ELF], [$is_elf])

core_modules='jansson expat RapidJSON libdeflate libzstd'
render_modules='cairo-ft fontconfig harfbuzz freetype2 fribidi libunibreak libthai pixman-1 spng'
render_modules="$render_modules libjpeg libwebp libwebpdemux libisal lcms2"

# One message names the Debian package of everything that is missing.
PKG_PROG_PKG_CONFIG
missing=
test "$GXX" = yes || missing=' g++'
for module in $core_modules $render_modules; do
    PKG_CHECK_EXISTS([$module], [continue])
    AS_CASE([$module], [RapidJSON], [package=rapidjson-dev], [cairo-ft], [package=libcairo2-dev],
            [expat], [package=libexpat1-dev], [freetype2], [package=libfreetype-dev],
            [libwebpdemux], [continue], [lib*], [package=$module-dev],
            [package=lib$module-dev])
    missing="$missing $package"
done
AC_CHECK_LIB([gif], [EGifOpen], [:], [missing="$missing libgif-dev"])
AS_IF([test -n "$missing"],
      [AC_MSG_ERROR([some packages are missing. On Debian or Ubuntu: sudo apt-get install$missing])])

PKG_CHECK_MODULES([CORE], [$core_modules])
PKG_CHECK_MODULES([RENDER], [cairo >= 1.16 $render_modules])
RENDER_LIBS="$RENDER_LIBS -lgif"
# librsvg is loaded when the first SVG is read, so building does not need it.
AC_SEARCH_LIBS([dlopen], [dl])

AC_ARG_WITH([fonts], [AS_HELP_STRING([--with-fonts=FOLDER],
    [take the built-in fonts, DejaVu 2.37 and Liberation 2, from FOLDER and not from the system])])
sh "$srcdir/render/paint/text/find-fonts" "$with_fonts" >font-folders.h ||
    AC_MSG_ERROR([install the fonts, or name a folder of them with --with-fonts])

# Only "make check" needs these.
PKG_CHECK_MODULES([CHECK], [check >= 0.15], [],
                  [AC_MSG_WARN([Check is missing, so "make check" will not build])])
AC_ARG_VAR([PYTHON], [Python 3 with Pillow, for the tests of the command])
AC_CACHE_CHECK([for Python with Pillow], [ac_cv_path_PYTHON],
    [AC_PATH_PROGS_FEATURE_CHECK([PYTHON], [python3],
        ["$ac_path_PYTHON" -c 'import PIL, numpy, jsonschema, fontTools, brotli' 2>/dev/null &&
            ac_cv_path_PYTHON=$ac_path_PYTHON ac_path_PYTHON_found=:],
        [ac_cv_path_PYTHON=python3])])
AC_SUBST([PYTHON], [$ac_cv_path_PYTHON])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat compiler warnings as errors])])
AS_IF([test "$enable_werror" = yes],
      [AC_SUBST([WERROR], ["-Werror -Wno-error=deprecated-declarations"])])

AC_CONFIG_FILES([Makefile lib/celtree.pc render/celtree-render.pc])
AC_OUTPUT
