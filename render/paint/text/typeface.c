#include "paint/text/typeface.h"

#include "base/file.h"
#include "base/text.h"

#include <hb-ot.h>
#include <stdlib.h>
#include FT_TRUETYPE_TABLES_H

enum {
    MAX_TYPEFACES = 1024,
    MAX_NAMES = 64
};

static int
next_letter(const char **name)
{
    while (**name == ' ')
        ++*name;
    return cel_to_lower(*(*name)++);
}

bool
cel_is_same_family(const char *first, const char *second)
{
    for (int letter; (letter = next_letter(&first)) == next_letter(&second);)
        if (!letter)
            return true;
    return false;
}

bool
cel_typeface_is_named(const cel_typeface_t *typeface, const char *family)
{
    const cel_buffer_t *names = &typeface->families;

    for (size_t at = 0; at < names->size; at += strlen(names->data + at) + 1)
        if (cel_is_same_family(names->data + at, family))
            return true;
    return false;
}

static void
add_name(cel_typeface_t *typeface, hb_ot_name_id_t id, hb_language_t language)
{
    char name[256];
    unsigned size = sizeof name;

    if (hb_ot_name_get_utf8(hb_font_get_face(typeface->font), id, language, &size, name) > 0 &&
        !cel_typeface_is_named(typeface, name))
        cel_buffer_add(&typeface->families, name, strlen(name) + 1);
}

/* The English name of the widest family comes first. */
static void
read_names(cel_typeface_t *typeface)
{
    static const hb_ot_name_id_t ids[] = {HB_OT_NAME_ID_TYPOGRAPHIC_FAMILY,
                                          HB_OT_NAME_ID_FONT_FAMILY, HB_OT_NAME_ID_WWS_FAMILY};
    unsigned count, added = 0;
    const hb_ot_name_entry_t *names =
        hb_ot_name_list_names(hb_font_get_face(typeface->font), &count);

    for (size_t i = 0; i < CEL_COUNT(ids); i++) {
        add_name(typeface, ids[i], HB_LANGUAGE_INVALID);
        for (unsigned j = 0; j < count; j++)
            if (names[j].name_id == ids[i] && added++ < MAX_NAMES)
                add_name(typeface, ids[i], names[j].language);
    }
    if (typeface->families.size == 0)
        cel_buffer_add(&typeface->families, "", 1);
}

static void
read_range(hb_font_t *font, hb_style_tag_t tag, double range[2])
{
    hb_ot_var_axis_info_t axis;

    if (hb_ot_var_find_axis_info(hb_font_get_face(font), (hb_tag_t)tag, &axis)) {
        range[0] = axis.min_value;
        range[1] = axis.max_value;
    } else {
        range[0] = range[1] = hb_style_get_value(font, tag);
    }
}

static cel_traits_t
read_traits(hb_font_t *font)
{
    cel_traits_t traits;
    double italic[2], slant[2];

    read_range(font, HB_STYLE_TAG_WEIGHT, traits.weight);
    read_range(font, HB_STYLE_TAG_WIDTH, traits.stretch);
    read_range(font, HB_STYLE_TAG_ITALIC, italic);
    read_range(font, HB_STYLE_TAG_SLANT_ANGLE, slant);
    traits.italic = italic[1] > 0 || slant[0] < 0;
    traits.upright = italic[0] <= 0 && slant[1] >= 0;
    return traits;
}

static uint32_t
read_version(hb_face_t *face)
{
    hb_blob_t *table = hb_face_reference_table(face, HB_TAG('h', 'e', 'a', 'd'));
    unsigned size;
    const uint8_t *head = (const uint8_t *)hb_blob_get_data(table, &size);
    const uint32_t version = size >= 8 ? HB_TAG(head[4], head[5], head[6], head[7]) : 0;

    hb_blob_destroy(table);
    return version;
}

static bool
init_typeface(cel_font_file_t *file, hb_blob_t *blob)
{
    cel_typeface_t *typeface = &file->typefaces[file->count];
    hb_face_t *face = hb_face_create(blob, (unsigned)file->count);

    *typeface =
        (cel_typeface_t){.file = file,
                         .index = (unsigned)file->count++,
                         .font = hb_font_create(face),
                         .is_color = hb_ot_color_has_png(face) || hb_ot_color_has_palettes(face),
                         .lock = PTHREAD_MUTEX_INITIALIZER};
    bool is_made = face != hb_face_get_empty() && typeface->font != hb_font_get_empty();
    hb_face_destroy(face);
    typeface->traits = read_traits(typeface->font);
    typeface->version = read_version(hb_font_get_face(typeface->font));
    read_names(typeface);
    return is_made && !typeface->families.failed;
}

static void
release_block(void *block)
{
    cel_shared_release(block);
}

static void
free_bytes(cel_bytes_t given, cel_bytes_t plain)
{
    if (plain.data != given.data)
        free(plain.data);
    free(given.data);
}

static void
finish_file(void *block)
{
    cel_font_file_t *file = block;

    for (cel_typeface_t *each = file->typefaces; each < file->typefaces + file->count; each++) {
        cel_map_finish(&each->instances, release_block);
        FT_Done_FreeType(each->library);
        hb_font_destroy(each->font);
        cel_buffer_finish(&each->families);
        pthread_mutex_destroy(&each->lock);
    }
    if (file->owns_bytes)
        free_bytes(file->given, file->plain);
}

cel_font_file_t *
cel_font_file_wrap(cel_bytes_t bytes)
{
    hb_blob_t *blob = hb_blob_create((const char *)bytes.data, (unsigned)bytes.size,
                                     HB_MEMORY_MODE_READONLY, NULL, NULL);
    const size_t count = hb_face_count(blob);
    cel_font_file_t *file =
        count ? cel_shared_create(sizeof *file + count * sizeof *file->typefaces, finish_file)
              : NULL;

    if (file)
        file->given = file->plain = bytes;
    while (file && file->count < count) {
        if (!init_typeface(file, blob)) {
            cel_shared_release(file);
            file = NULL;
        }
    }
    hb_blob_destroy(blob);
    return file;
}

FT_Error
cel_open_font(cel_bytes_t bytes, unsigned index, FT_Library *library, FT_Face *face)
{
    *library = NULL;
    FT_Error failure = FT_Init_FreeType(library);
    return failure ? failure
                   : FT_New_Memory_Face(*library, (const FT_Byte *)bytes.data, (FT_Long)bytes.size,
                                        index, face);
}

/* FreeType unpacks a WOFF font as it opens it, and gives the whole as table 0. */
static FT_Error
unpack(FT_Face face, cel_bytes_t *plain)
{
    FT_ULong size = 0;
    FT_Error failure = FT_Load_Sfnt_Table(face, 0, 0, NULL, &size);

    if (failure)
        return failure;
    *plain = (cel_bytes_t){malloc(size), size};
    return plain->data ? FT_Load_Sfnt_Table(face, 0, 0, (FT_Byte *)plain->data, &size)
                       : FT_Err_Out_Of_Memory;
}

static bool
is_plain_font(cel_bytes_t bytes)
{
    static const char *const tags[] = {"\0\1\0\0", "OTTO", "true", "ttcf"};

    for (size_t i = 0; i < CEL_COUNT(tags) && bytes.size >= 4; i++)
        if (memcmp(bytes.data, tags[i], 4) == 0)
            return true;
    return false;
}

static cel_status_t
check_and_unpack(cel_bytes_t bytes, const char *name, uint64_t max_bytes, cel_bytes_t *plain,
                 cel_error_t *error)
{
    const uint8_t *data = (const uint8_t *)bytes.data;
    const bool is_woff = bytes.size >= 20 && memcmp(data, "wOF", 3) == 0;
    FT_Library library = NULL;
    FT_Face face = NULL;

    CEL_TRY(cel_file_check_size(
        name, is_woff ? HB_TAG(data[16], data[17], data[18], data[19]) : bytes.size,
        max_bytes < INT_MAX ? max_bytes : INT_MAX, error));
    FT_Error failure = is_woff || is_plain_font(bytes) ? cel_open_font(bytes, 0, &library, &face)
                                                       : FT_Err_Unknown_File_Format;
    if (!failure && is_woff)
        failure = unpack(face, plain);
    bool is_font = !failure && is_plain_font(*plain) && face->num_faces <= MAX_TYPEFACES;
    FT_Done_FreeType(library);
    if (failure == FT_Err_Out_Of_Memory)
        return cel_out_of_memory(error);
    return is_font ? CEL_OK
                   : CEL_FAIL(error, CEL_ERROR_FORMAT, "%s: %s", name,
                              is_woff ? "the WOFF font is damaged"
                                      : "expected a TrueType, OpenType or WOFF font");
}

cel_status_t
cel_font_file_create(cel_bytes_t bytes, const char *name, uint64_t max_bytes,
                     cel_font_file_t **file, cel_error_t *error)
{
    cel_bytes_t plain = bytes;
    cel_status_t status = check_and_unpack(bytes, name, max_bytes, &plain, error);

    *file = status == CEL_OK ? cel_font_file_wrap(plain) : NULL;
    if (!*file) {
        free_bytes(bytes, plain);
        return status == CEL_OK ? cel_out_of_memory(error) : status;
    }
    (*file)->given = bytes;
    (*file)->owns_bytes = true;
    return CEL_OK;
}
