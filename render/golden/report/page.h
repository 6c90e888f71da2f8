/*
 * A report's folder. Its data is JSON: "report" is what --json prints, "run" is what the page and
 * a merge need besides, and "pictures" has those of each shot. The page holds that data in blocks,
 * and the file of results holds it for programs. In a large report the pictures are scripts beside
 * both, since a page that is opened as a file may neither fetch another file nor read its pixels.
 */
#ifndef CEL_GOLDEN_REPORT_PAGE_H
#define CEL_GOLDEN_REPORT_PAGE_H

#include "base/map.h"
#include "golden/report/report.h"

#include <jansson.h>

#define CEL_PAGE_FILE "index.html"
#define CEL_RESULTS_FILE "celtree-results.json"
#define CEL_RESULTS_START "{\"celtree-results\": "
#define CEL_PICTURES_FOLDER "pictures/"
#define CEL_PICTURES_EXTENSION ".js"
#define CEL_PICTURE_START "data:image/png;base64,"

enum {
    CEL_RESULTS_VERSION = 1,
    CEL_PICTURE_KINDS = 3
};

extern const char *const cel_picture_keys[CEL_PICTURE_KINDS];

/* Those of a shot or of a stale golden. Any may be empty. */
typedef struct cel_page_pictures {
    cel_bytes_t png[CEL_PICTURE_KINDS];
    cel_bytes_t later_frames;
    char name[17]; /* from their content; "" if there are none */
} cel_page_pictures_t;

/* Each shot's, and then each stale golden's, to free(). NULL when out of memory. */
cel_page_pictures_t *cel_pictures_of(const cel_suite_t *suite, size_t *count);

size_t cel_pictures_size(const cel_page_pictures_t *pictures);

/* Whether `text` is such a name followed by `ending`. */
bool cel_is_pictures_name(const char *text, const char *ending);

/* As a JSON object of data URLs. */
void cel_pictures_add(cel_buffer_t *text, const cel_page_pictures_t *pictures);

/* Adds to a list, without its brackets, one more frame of an animation that differs. */
void cel_frames_add(cel_buffer_t *text, size_t frame, const cel_diff_result_t *result,
                    const cel_bytes_t png[CEL_PICTURE_KINDS]);

/* The block "run". The page has no durations, so that its bytes repeat. */
void cel_page_add_run(cel_buffer_t *text, const cel_suite_t *suite,
                      const cel_page_pictures_t *pictures, bool is_timed);

/* The page, which holds the first `held` of `pictures` itself. */
void cel_page_add(cel_buffer_t *text, const cel_suite_t *suite, const cel_page_pictures_t *pictures,
                  size_t held);

/* The file of results, which holds the first `held` of `pictures` itself. */
void cel_results_add(cel_buffer_t *text, const cel_suite_t *suite,
                     const cel_page_pictures_t *pictures, size_t held);

/* How a report is read back. */
typedef struct cel_results_reading {
    cel_context_t context; /* resolved */
    bool keeps_pictures;
    /* If set, pictures beside the page stay unread, and this maps their goldens to their names. */
    cel_map_t *filed;
} cel_results_reading_t;

/* Adds the results in `folder` to `suite`, and gives their "run", which the suite keeps. */
cel_status_t cel_results_read(const cel_results_reading_t *reading, const char *folder,
                              cel_suite_t *suite, json_t **run, cel_error_t *error);

/* Gives `suite` the command, the filters and so on of a block that cel_results_read() gave. */
cel_status_t cel_results_adopt_run(cel_suite_t *suite, json_t *run, cel_error_t *error);

/* A file in a report's folder, to free(). NULL when out of memory. */
char *cel_page_path(const char *folder, const char *subfolder, const char *name,
                    const char *extension);

#endif
