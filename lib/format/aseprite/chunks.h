#ifndef CEL_FORMAT_ASEPRITE_CHUNKS_H
#define CEL_FORMAT_ASEPRITE_CHUNKS_H

#include "format/aseprite/document.h"

/* Reading past the end gives zeros and sets `is_short`. */
typedef struct cel_ase_bytes {
    const uint8_t *at;
    size_t left;
    bool is_short;
} cel_ase_bytes_t;

static inline cel_ase_bytes_t
cel_ase_take(cel_ase_bytes_t *bytes, size_t size)
{
    cel_ase_bytes_t part = {bytes->at, size < bytes->left ? size : bytes->left, false};

    bytes->is_short |= part.left < size;
    bytes->at += part.left;
    bytes->left -= part.left;
    return part;
}

/* An unsigned little-endian number of up to 4 bytes. */
static inline uint32_t
cel_ase_number(cel_ase_bytes_t *bytes, size_t size)
{
    cel_ase_bytes_t part = cel_ase_take(bytes, size);
    uint32_t number = 0;

    while (part.left > 0)
        number = number << 8 | part.at[--part.left];
    return number;
}

/* A string to free(), or NULL. Old files may hold another encoding, whose letters become "?". */
char *cel_ase_name(cel_ase_bytes_t *bytes);

typedef struct cel_ase_reader {
    const cel_context_t *context;
    const char *path;
    cel_ase_t *ase;
    size_t frame;
    bool has_new_palette;
    size_t next_suffix;       /* for names that are taken */
    cel_ase_note_t next_note; /* whose the next chunk of user data is */
    cel_error_t *error;
} cel_ase_reader_t;

/* The caller names the frame and the byte of a failure. */
cel_status_t cel_ase_read_chunk(cel_ase_reader_t *reader, unsigned type, cel_ase_bytes_t bytes);

#endif
