/* LDtk's projects: one level, or a world of them. */
#include "format/ldtk/ldtk.h"

#include "format/load-cache.h"

#include <stdlib.h>

/* What the editor leaves between the levels of a linear world. */
enum {
    LEVEL_GAP = 32
};

static bool
recognises(const cel_input_t *input)
{
    return json_object_get(input->json, "defs") && json_object_get(input->json, "jsonVersion") &&
           (json_object_get(input->json, "levels") || json_object_get(input->json, "worlds"));
}

typedef void (*level_visitor_t)(ldtk_t *ldtk, const map_value_t *level, const char *name,
                                void *data);

static void
visit_world(ldtk_t *ldtk, const map_value_t *world, bool is_first, level_visitor_t visit,
            void *data)
{
    map_reader_t *reader = &ldtk->reader;
    const map_value_t levels = cel_editor_list(reader, world, "levels");

    MAP_FOR_EACH (level, reader, &levels) {
        cel_buffer_t name = {0};
        if (!is_first)
            cel_buffer_printf(&name, "%s/", cel_editor_text(reader, world, "identifier"));
        cel_buffer_text(&name, cel_editor_text(reader, &level, "identifier"));
        if (name.size == 0 && !name.failed)
            cel_editor_expected(reader, &level, "identifier", "a name");
        if (cel_editor_allocated(reader, !name.failed))
            visit(ldtk, &level, name.data, data);
        cel_buffer_finish(&name);
    }
}

/* Worlds may repeat each other's names, so past the first world a level is WORLD/LEVEL. */
static void
visit_levels(ldtk_t *ldtk, level_visitor_t visit, void *data)
{
    const map_value_t worlds = cel_editor_list(&ldtk->reader, &ldtk->project, "worlds");

    if (json_array_size(worlds.json) == 0)
        visit_world(ldtk, &ldtk->project, true, visit, data);
    MAP_FOR_EACH (world, &ldtk->reader, &worlds)
        visit_world(ldtk, &world, world.place.index == 0, visit, data);
}

static void
show_level(ldtk_t *ldtk, const map_value_t *level, const cel_load_options_t *options)
{
    map_reader_t *reader = &ldtk->reader;

    cel_ldtk_fill_level(ldtk, level, reader->scene->root);
    if (ldtk->shows_background)
        reader->scene->background = cel_editor_color(reader, level, "__bgColor", (cel_color_t){0});
    cel_editor_set_frame(reader, options,
                         (cel_box_t){0, 0, ldtk->level_size.x, ldtk->level_size.y});
}

typedef struct search {
    const cel_load_options_t *options;
    cel_buffer_t names;
    bool is_found;
} search_t;

static void
load_if_named(ldtk_t *ldtk, const map_value_t *level, const char *name, void *data)
{
    search_t *search = data;
    map_reader_t *reader = &ldtk->reader;
    const char *wanted = search->options->level;

    cel_buffer_printf(&search->names, "%s%s", search->names.size ? ", " : "", name);
    if (search->is_found || (strcmp(wanted, name) != 0 &&
                             strcmp(wanted, cel_editor_text(reader, level, "identifier")) != 0))
        return;
    search->is_found = true;
    show_level(ldtk, level, search->options);
}

static void
load_level(ldtk_t *ldtk, const cel_load_options_t *options)
{
    map_reader_t *reader = &ldtk->reader;
    search_t search = {.options = options};

    visit_levels(ldtk, load_if_named, &search);
    if (!search.is_found && cel_editor_allocated(reader, !search.names.failed))
        cel_editor_check(reader,
                         CEL_FAIL(reader->error, CEL_ERROR_NOT_FOUND,
                                  "no level is called \"%s\"; it has %s", options->level,
                                  search.names.size ? search.names.data : "none"),
                         &ldtk->project, NULL);
    cel_buffer_finish(&search.names);
}

static void
add_level(ldtk_t *ldtk, const map_value_t *level, cel_point_t at)
{
    map_reader_t *reader = &ldtk->reader;
    cel_node_t *node = cel_editor_add_node(reader, reader->scene->root,
                                           ldtk->shows_background ? CEL_KIND_RECT : CEL_KIND_GROUP,
                                           cel_editor_text(reader, level, "identifier"), level);

    cel_editor_set_pair(reader, node, "x", "y", at);
    cel_editor_set_number(reader, node, "zIndex", cel_editor_pixels(reader, level, "worldDepth"));
    if (ldtk->shows_background)
        cel_editor_set(reader, node, "fill",
                       cel_color(cel_editor_color(reader, level, "__bgColor", (cel_color_t){0})));
    cel_ldtk_fill_level(ldtk, level, node);
}

static void
load_world(ldtk_t *ldtk, const cel_load_options_t *options)
{
    map_reader_t *reader = &ldtk->reader;
    const map_value_t worlds = cel_editor_list(reader, &ldtk->project, "worlds"),
                      world = json_array_size(worlds.json) ? cel_editor_item(&worlds, 0)
                                                           : ldtk->project,
                      levels = cel_editor_list(reader, &world, "levels");
    const char *layout = cel_editor_text(reader, &world, "worldLayout");
    bool is_row = strcmp(layout, "LinearHorizontal") == 0,
         is_column = strcmp(layout, "LinearVertical") == 0;
    cel_box_t frame = CEL_BOX_EMPTY;
    cel_point_t at = {0, 0};

    MAP_FOR_EACH (level, reader, &levels) {
        if (!is_row && !is_column)
            at = (cel_point_t){cel_editor_pixels(reader, &level, "worldX"),
                               cel_editor_pixels(reader, &level, "worldY")};
        add_level(ldtk, &level, at);
        cel_point_t size = ldtk->level_size;
        frame = cel_box_union(frame, (cel_box_t){at.x, at.y, at.x + size.x, at.y + size.y});
        at.x += is_row ? size.x + LEVEL_GAP : 0;
        at.y += is_column ? size.y + LEVEL_GAP : 0;
    }
    if (cel_box_is_empty(frame))
        cel_editor_fail(reader, &world, "levels", "expected at least one level");
    if (json_array_size(worlds.json) > 1)
        cel_editor_omit(reader, NULL, "each world but the first, whose levels --level can name,");
    if (ldtk->shows_background)
        reader->scene->background =
            cel_editor_color(reader, &ldtk->project, "bgColor", (cel_color_t){0});
    if (map_ok(reader))
        cel_editor_set_frame(reader, options, frame);
}

static void
start(ldtk_t *ldtk, cel_scene_t *scene, json_t *project, const cel_load_options_t *options,
      cel_error_t *error)
{
    map_reader_t *reader = &ldtk->reader;

    *ldtk = (ldtk_t){.reader = {.scene = scene, .error = error},
                     .project = {project, {.key = scene->file}}};
    ldtk->definitions = cel_editor_member(&ldtk->project, "defs");
    ldtk->tilesets = cel_editor_list(reader, &ldtk->definitions, "tilesets");
    ldtk->layers = cel_editor_list(reader, &ldtk->definitions, "layers");
    ldtk->shows_background = cel_editor_flag(reader, &ldtk->project, "exportLevelBg", true);
    cel_editor_allocated(reader, cel_facts_start(scene, options, &reader->facts));
    cel_ldtk_add_project_facts(ldtk);
}

static cel_status_t
load(cel_scene_t *scene, const cel_input_t *input, const cel_load_options_t *options,
     cel_error_t *error)
{
    ldtk_t ldtk;

    start(&ldtk, scene, input->json, options, error);
    (options->level ? load_level : load_world)(&ldtk, options);
    return ldtk.reader.status;
}

static void
add_shot(ldtk_t *ldtk, const map_value_t *level, const char *name, void *shots)
{
    (void)level;
    cel_editor_allocated(&ldtk->reader,
                         json_array_append_new(shots, json_pack("{ss}", "level", name)) == 0);
}

static cel_status_t
shots(const cel_context_t *context, const cel_input_t *input, json_t **test, cel_error_t *error)
{
    ldtk_t ldtk = {.reader.error = error, .project = {input->json, {.key = input->path}}};
    json_t *list = json_array();

    (void)context;
    visit_levels(&ldtk, add_shot, list);
    if (json_array_size(list) > 0 && map_ok(&ldtk.reader)) {
        *test = json_pack("{sO}", "shots", list);
        cel_editor_allocated(&ldtk.reader, *test);
    }
    json_decref(list);
    return ldtk.reader.status;
}

/* A shared block. */
typedef struct level_index {
    json_t *project;
    cel_map_t places; /* from a level's names to the index of its world and its own */
} level_index_t;

static void
finish_index(void *block)
{
    level_index_t *index = block;

    json_decref(index->project);
    cel_map_finish(&index->places, free);
}

static void
index_level(ldtk_t *ldtk, const map_value_t *level, const char *name, void *places)
{
    const char *const names[] = {name, cel_editor_text(&ldtk->reader, level, "identifier")};

    for (size_t i = 0; i < CEL_COUNT(names); i++) {
        if (cel_map_get(places, names[i], strlen(names[i])))
            continue;
        size_t *place = malloc(2 * sizeof *place);
        if (!place || !cel_map_put(places, names[i], strlen(names[i]), place)) {
            free(place);
            cel_editor_allocated(&ldtk->reader, false);
            return;
        }
        place[0] = level->place.parent->parent->index;
        place[1] = level->place.index;
    }
}

static cel_status_t
open_shots(const cel_context_t *context, const cel_input_t *input, const void **block,
           cel_error_t *error)
{
    ldtk_t ldtk = {.reader.error = error, .project = {input->json, {.key = input->path}}};
    level_index_t *index = cel_shared_create(sizeof *index, finish_index);

    (void)context;
    *block = index;
    if (!index)
        return cel_out_of_memory(error);
    index->project = json_incref(input->json);
    visit_levels(&ldtk, index_level, &index->places);
    return ldtk.reader.status;
}

static cel_status_t
load_shot(cel_scene_t *scene, const void *block, const cel_shot_file_t *shot,
          const cel_load_options_t *options, cel_error_t *error)
{
    const level_index_t *index = block;
    const size_t *place =
        options->level ? cel_map_get(&index->places, options->level, strlen(options->level)) : NULL;
    ldtk_t ldtk;

    (void)shot;
    if (!place)
        return CEL_ERROR_NOT_FOUND;
    start(&ldtk, scene, index->project, options, error);
    const map_value_t worlds = cel_editor_member(&ldtk.project, "worlds"),
                      world = json_array_size(worlds.json) ? cel_editor_item(&worlds, place[0])
                                                           : ldtk.project,
                      levels = cel_editor_member(&world, "levels"),
                      level = cel_editor_item(&levels, place[1]);
    show_level(&ldtk, &level, options);
    return ldtk.reader.status;
}

const cel_importer_t cel_ldtk_importer = {
    .name = "ldtk",
    .extensions = (const char *const[]){".ldtk", NULL},
    .recognises = recognises,
    .load = load,
    .shots = shots,
    .open_shots = open_shots,
    .load_shot = load_shot,
    .excused = (const char *const[]){"not-shown", NULL},
};
