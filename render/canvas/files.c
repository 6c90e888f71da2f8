/* A canvas as an image file, or as a scene. */
#include <celtree/sequence.h>

#include "base/file.h"
#include "base/filename.h"
#include "canvas/canvas.h"
#include "format/scene-files.h"
#include "image/encoder.h"
#include "paint/text/fonts.h"

#include <stdlib.h>

cel_status_t
cel_canvas_encode(cel_canvas_t *canvas, const cel_encode_options_t *given, cel_bytes_t *bytes)
{
    cel_encode_options_t options;
    cel_image_t *image;

    CEL_TRY(cel_canvas_check_pixels(canvas));
    CEL_TRY(cel_encoder_choose(given, NULL, &options, &canvas->error));
    if (options.format->is_vector) {
        CEL_TRY(cel_record_complete(canvas));
        return cel_render_encode(canvas->options.renderer, canvas->record.scene, NULL, &options,
                                 bytes, &canvas->error);
    }
    CEL_TRY(cel_canvas_to_image(canvas, &image));
    cel_status_t status = cel_image_encode(image, &options, bytes, &canvas->error);
    cel_image_destroy(image);
    return status;
}

static cel_status_t
write_and_free(cel_canvas_t *canvas, const char *path, cel_bytes_t bytes)
{
    cel_status_t status = cel_guard_write(canvas->record.scene->context.guard, path, bytes.data,
                                          bytes.size, &canvas->error);

    free(bytes.data);
    return status;
}

cel_status_t
cel_canvas_write(cel_canvas_t *canvas, const char *path)
{
    cel_encode_options_t options;
    cel_bytes_t bytes;

    CEL_TRY(cel_encoder_choose(NULL, path, &options, &canvas->error));
    CEL_TRY(cel_canvas_encode(canvas, &options, &bytes));
    return write_and_free(canvas, path, bytes);
}

typedef struct saving {
    cel_canvas_t *canvas;
    cel_scene_t scene; /* the canvas's nodes, with the folder and the fonts that the file has */
    cel_status_t status;
} saving_t;

static bool
save_bitmap(void *value, void *data)
{
    const cel_bitmap_t *bitmap = value;
    saving_t *saving = data;
    char *path = cel_filename_append(saving->scene.folder, bitmap->name);
    cel_error_t *error = &saving->canvas->error;
    const cel_image_t *image = NULL;

    if (saving->status == CEL_OK)
        saving->status = path ? cel_bitmap_image(bitmap, &image, error) : cel_out_of_memory(error);
    if (saving->status == CEL_OK)
        saving->status = cel_image_save(image, path, NULL, error);
    cel_shared_release(image);
    free(path);
    return false;
}

/* The number keeps apart fonts whose files have one name. */
static cel_status_t
save_font(saving_t *saving, const cel_own_font_t *font)
{
    const size_t length = cel_font_entry_file_length(font->entry);
    cel_error_t *error = &saving->canvas->error;
    cel_buffer_t path = {0};
    char *file = strndup(font->entry, length);

    cel_buffer_printf(&path, "%s%zu-%s", saving->scene.folder, saving->scene.fonts.count + 1,
                      file ? cel_filename_base(file) : "");
    char *entry = file && !path.failed && CEL_RESERVE(saving->scene.fonts, 1)
                      ? cel_filename_append(cel_filename_base(path.data), font->entry + length)
                      : NULL;
    cel_status_t status =
        entry ? cel_guard_write(saving->scene.context.guard, path.data, font->file->given.data,
                                font->file->given.size, error)
              : cel_out_of_memory(error);
    if (entry)
        saving->scene.fonts.items[saving->scene.fonts.count++] = entry;
    cel_buffer_finish(&path);
    free(file);
    return status;
}

static cel_status_t
save_all(saving_t *saving, const char *path)
{
    cel_record_t *record = &saving->canvas->record;

    cel_map_drop_if(&record->bitmaps, save_bitmap, saving);
    CEL_TRY(saving->status);
    const cel_fonts_t *fonts = record->has_text ? record->scene->held_fonts : NULL;
    for (size_t i = 0; fonts && i < fonts->count; i++)
        CEL_TRY(save_font(saving, fonts->items[i]));
    /* With no files, there is no folder either. */
    if (record->bitmaps.count + saving->scene.fonts.count == 0)
        saving->scene.folder[0] = '\0';
    return cel_scene_save(&saving->scene, path, &saving->canvas->error);
}

cel_status_t
cel_canvas_save_scene(cel_canvas_t *canvas, const char *path)
{
    cel_guard_t *guard;

    CEL_TRY(cel_canvas_check_pixels(canvas));
    const cel_scene_t *scene = cel_canvas_scene(canvas);
    if (!scene)
        return canvas->error.status;
    saving_t saving = {canvas, *scene};
    /* A scene that is refused must leave no images behind. */
    CEL_TRY(cel_scene_check_target(&saving.scene, path, &guard, &canvas->error));
    memset(&saving.scene.fonts, 0, sizeof saving.scene.fonts);
    saving.scene.folder = cel_filename_with_extension(path, ".files/");
    cel_status_t status =
        saving.scene.folder ? save_all(&saving, path) : cel_out_of_memory(&canvas->error);
    for (size_t i = 0; i < saving.scene.fonts.count; i++)
        free(saving.scene.fonts.items[i]);
    free(saving.scene.fonts.items);
    free(saving.scene.folder);
    return status;
}
