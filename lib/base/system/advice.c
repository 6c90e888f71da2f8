#include "base/system/system.h"

const char *
cel_system_librsvg_advice(void)
{
#if defined(_WIN32)
    return "Install it with \"conda install -c conda-forge librsvg\", or in MSYS2 with \"pacman -S "
           "mingw-w64-ucrt-x86_64-librsvg\", and put the folder of its DLL on PATH";
#elif defined(__APPLE__)
    return "Install it with \"brew install librsvg\" or \"sudo port install librsvg\"";
#else
    return "Install it with \"sudo apt-get install librsvg2-2\" or \"sudo dnf install librsvg2\"";
#endif
}
