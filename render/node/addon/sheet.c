/* Sprite sheets. */
#include "node/addon/addon.h"

#include <celtree/project.h>

#include "base/filename.h"

#include <stdlib.h>

enum {
    SPRITE_VALUES = 3 /* see toSprite() in sheet.js */
};

typedef struct packing {
    call_t *call;
    size_t count;
    char **names; /* NULL follows the last */
    cel_image_t **images;
    napi_value paths;
} packing_t;

static void
read_sprite(packing_t *packing, napi_value list, uint32_t index)
{
    call_t *call = packing->call;
    napi_value picture = list_item(call, list, SPRITE_VALUES * index + 1);
    cel_buffer_t name = {0};
    int32_t width = 0;

    read_text(call, list_item(call, list, SPRITE_VALUES * index), &name);
    packing->names[index] = name.data;
    call_check(call, napi_get_value_int32(
                         call->env, list_item(call, list, SPRITE_VALUES * index + 2), &width));
    cel_canvas_t *canvas = width < 0 ? handle_for_reading(call, handle_of(call, picture)) : NULL;
    if (canvas)
        call_check_canvas(call, canvas, cel_canvas_to_image(canvas, &packing->images[index]));
    else
        packing->images[index] = read_image(call, picture, width);
    if (!call_is_ok(call) && name.data)
        cel_error_prefix(&call->error, "%s", name.data);
}

static void
note_files(void *data, const cel_sheet_t *sheet, const char *folder)
{
    packing_t *packing = data;

    for (size_t i = 0; cel_sheet_file(sheet, i); i++) {
        char *path = cel_filename_append(folder, cel_sheet_file(sheet, i)->name);
        if (path)
            list_append(packing->call, packing->paths, text_value(packing->call, path));
        else
            cel_out_of_memory(&packing->call->error);
        free(path);
    }
}

static cel_status_t
build(packing_t *packing, const cel_project_t *project, cel_error_t *error)
{
    call_t *call = packing->call;
    cel_build_options_t options = cel_build_options_defaults();
    size_t count;
    const cel_recipe_t *const *recipes = cel_project_recipes(project, &count);

    if (count != 1)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "expected one sheet");
    cel_recipe_t recipe = *recipes[0];
    recipe.place = recipe.folder = NULL;
    recipe.inputs = int_argument(call, 1) ? recipe.inputs : NULL;
    recipe.image_names = (const char *const *)packing->names;
    recipe.images = (const cel_image_t *const *)packing->images;
    options.context = &call->addon->context;
    options.check = int_argument(call, 3);
    options.strict = int_argument(call, 4);
    options.on_sheet = note_files;
    options.data = packing;
    return cel_recipes_build((const cel_recipe_t *[]){&recipe}, 1, &options, error);
}

static void
parse_and_build(packing_t *packing, const char *text)
{
    cel_project_t *project = NULL;
    cel_error_t error;
    cel_status_t status = cel_project_parse(text, strlen(text), "packSheet", &project, &error);

    if (status == CEL_OK)
        status = build(packing, project, &error);
    else if (status == CEL_ERROR_FORMAT)
        status = CEL_ERROR_ARGUMENT;
    if (status != CEL_OK)
        cel_error_set(&packing->call->error, status, "%s", error.message);
    cel_project_destroy(project);
}

/* (project, hasInputs, sprites, checks, isStrict): the paths of the sheet's files. */
static napi_value
pack_sheet(call_t *call)
{
    const char *text = text_argument(call, 0);
    uint32_t count = list_length(call, call->arguments[2]) / SPRITE_VALUES;
    packing_t packing = {call, 0, calloc(count + 1, sizeof(char *)),
                         calloc(count + 1, sizeof(cel_image_t *)), numbers_value(call, NULL, 0)};

    if (!packing.names || !packing.images)
        cel_out_of_memory(&call->error);
    for (; packing.names && packing.images && packing.count < count && call_is_ok(call);
         packing.count++)
        read_sprite(&packing, call->arguments[2], (uint32_t)packing.count);
    if (call_is_ok(call))
        parse_and_build(&packing, text);
    for (size_t i = 0; i < packing.count; i++) {
        free(packing.names[i]);
        cel_image_destroy(packing.images[i]);
    }
    free(packing.names);
    free(packing.images);
    return packing.paths;
}

const function_t sheet_functions[] = {
    {"packSheet", pack_sheet},
    {NULL},
};
