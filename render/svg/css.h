/* Style sheets, and which of their declarations apply to an element. */
#ifndef CEL_SVG_CSS_H
#define CEL_SVG_CSS_H

#include "svg/tree.h"

/* The name of a declaration that stands for CSS that we cannot follow. Its value says which. */
#define CEL_CSS_UNKNOWN "?"

typedef struct cel_css_declaration {
    const char *name, *value;
    bool is_important, is_attribute;
    struct cel_css_declaration *next;
} cel_css_declaration_t;

typedef CEL_ARRAY(cel_css_declaration_t) cel_css_cascade_t;

/* The first of `stops` that is outside strings and brackets, or the end of the text. */
const char *cel_css_skip(const char *text, const char *stops);

/* A copy, without white space at either end, or without that and quotes. */
const char *cel_css_trim(cel_svg_job_t *job, const char *start, const char *end);
const char *cel_css_unquote(cel_svg_job_t *job, const char *start, const char *end);

/* Takes `word` and the white space around it, unless a longer name is there. */
bool cel_css_take(const char **cursor, const char *word);

/* `media` may be NULL. */
void cel_css_read_sheet(cel_svg_tree_t *tree, const char *text, const char *media);

/* Adds what applies to `element`, weakest first, beginning with all its attributes. */
void cel_css_cascade(cel_svg_tree_t *tree, const cel_svg_element_t *element,
                     cel_css_cascade_t *cascade);

/* selector.c */

/* A selector is a list of these, from its right end to its left. */
typedef struct cel_css_test {
    int kind;
    char relation; /* a combinator, or the sign before an attribute's "=" */
    const char *name, *value;
    double step, offset;
    bool from_end, of_type;
    struct cel_css_selector *choices;
    struct cel_css_test *next;
} cel_css_test_t;

typedef struct cel_css_selector {
    cel_css_test_t *tests;
    const char *key; /* as in cel_svg_tree_t's `rules` */
    uint32_t specificity;
    struct cel_css_selector *next;
} cel_css_selector_t;

/* NULL if the list is invalid. */
cel_css_selector_t *cel_css_read_selectors(cel_svg_job_t *job, const char *text);

bool cel_css_matches(cel_svg_job_t *job, const cel_css_test_t *test,
                     const cel_svg_element_t *element);

#endif
