/* libthai reads its dictionary only from a file. In a package, libdatrie's calls of stdio are
 * renamed to these, which read a copy that is built in. celtree loads it once, under a lock. */
#include <stdio.h>
#include <string.h>

static const unsigned char dictionary[] = {
#embed "thbrk.tri"
};
static size_t position;

FILE *
celtree_thai_fopen(const char *path, const char *mode)
{
    (void)path;
    (void)mode;
    position = 0;
    return stdin; /* any stream will do, since none is read */
}

size_t
celtree_thai_fread(void *to, size_t size, size_t count, FILE *file)
{
    (void)file;
    if (size * count > sizeof dictionary - position)
        return 0;
    memcpy(to, dictionary + position, size * count);
    position += size * count;
    return count;
}

long
celtree_thai_ftell(FILE *file)
{
    (void)file;
    return (long)position;
}

/* libdatrie seeks only to a place that ftell gave it. */
int
celtree_thai_fseek(FILE *file, long offset, int whence)
{
    (void)file;
    (void)whence;
    position = (size_t)offset;
    return 0;
}

int
celtree_thai_fclose(FILE *file)
{
    (void)file;
    return 0;
}
