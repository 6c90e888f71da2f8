/*
 * Loading Pango and Cairo is most of the command's start, yet only text needs the one and only
 * drawing the other. So each function that we call in them, or in a library that they bring, is
 * defined here as a jump that loads them on its first use. The list is made from our own x86-64
 * objects. Whatever is not on it is linked as usual.
 */
#include "cli.h"

#if defined(__x86_64__) && defined(__ELF__) && !defined(__ILP32__) &&                              \
    __has_include("deferred-list.h")

#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

typedef struct slot {
    _Atomic(void *) target;
    const char *name, *library;
} slot_t;

void *cli_bind_deferred(slot_t *slot);

__attribute__((used, visibility("hidden"))) void *
cli_bind_deferred(slot_t *slot)
{
    /* The loader has a lock of its own, but ThreadSanitizer cannot see it. */
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    int saved = errno;

    pthread_mutex_lock(&lock);
    void *target =
        dlopen(slot->library, RTLD_LAZY | RTLD_GLOBAL) ? dlsym(RTLD_DEFAULT, slot->name) : NULL;
    if (!target)
        _exit(cli_fail("a library cannot be loaded: %s", dlerror()));
    pthread_mutex_unlock(&lock);
    slot->target = target;
    errno = saved;
    return target;
}

/* clang-format off */
/* Entered with the slot in r11. It keeps every register that can hold an argument. */
__asm__(".pushsection .text\n"
        "bind_and_jump: endbr64\n"
        ".irp r, rax, rdi, rsi, rdx, rcx, r8, r9\n push %\\r\n .endr\n"
        "sub $128, %rsp\n"
        ".irp n, 0, 1, 2, 3, 4, 5, 6, 7\n movups %xmm\\n, 16 * \\n(%rsp)\n .endr\n"
        "mov %r11, %rdi\n"
        "call cli_bind_deferred\n"
        "mov %rax, %r11\n"
        ".irp n, 0, 1, 2, 3, 4, 5, 6, 7\n movups 16 * \\n(%rsp), %xmm\\n\n .endr\n"
        "add $128, %rsp\n"
        ".irp r, r9, r8, rcx, rdx, rsi, rdi, rax\n pop %\\r\n .endr\n"
        "jmp *%r11\n"
        ".popsection");

#define DEFER(name, library) \
    __asm__(".pushsection .rodata\n 1: .asciz \"" #name "\"\n" \
            "3: .asciz \"" library "\"\n .popsection\n" \
            ".pushsection .data\n .balign 8\n 2: .quad bind_and_jump, 1b, 3b\n .popsection\n" \
            ".pushsection .text\n .globl " #name "\n .hidden " #name "\n" \
            #name ": endbr64\n lea 2b(%rip), %r11\n jmp *(%r11)\n .popsection");
/* clang-format on */

#define TEXT "libpangocairo-1.0.so.0"
#define DRAWING "libcairo.so.2"
#include "deferred-list.h"

#endif
