#include "svg/css.h"

#include "base/sort.h"
#include "geom/length.h"

#include <stdlib.h>

typedef struct rule {
    const cel_css_selector_t *selector;
    const cel_css_declaration_t *declarations;
    size_t order;
    bool is_layered;
    struct rule *next;
} rule_t;

/* What the at-rules around a rule say of it. */
typedef struct scope {
    const char *unknown; /* a condition that we cannot decide */
    bool is_layered;
} scope_t;

typedef CEL_ARRAY(rule_t) matches_t;

const char *
cel_css_skip(const char *text, const char *stops)
{
    size_t depth = 0;

    for (char quote = 0; *text; text++) {
        if (*text == '\\' && text[1])
            text++;
        else if (quote)
            quote = (char)(*text == quote || *text == '\n' ? 0 : quote);
        else if (depth == 0 && strchr(stops, *text))
            break;
        else if (*text == '"' || *text == '\'')
            quote = *text;
        else if (*text == '(' || *text == '[' || *text == '{')
            depth++;
        else if ((*text == ')' || *text == ']' || *text == '}') && depth > 0)
            depth--;
    }
    return text;
}

static void
narrow(const char **start, const char **end)
{
    while (*start < *end && cel_is_space(**start))
        ++*start;
    while (*start < *end && cel_is_space((*end)[-1]))
        --*end;
}

const char *
cel_css_trim(cel_svg_job_t *job, const char *start, const char *end)
{
    narrow(&start, &end);
    return cel_svg_copy(job, start, (size_t)(end - start));
}

const char *
cel_css_unquote(cel_svg_job_t *job, const char *start, const char *end)
{
    narrow(&start, &end);
    int quotes = end - start >= 2 && (*start == '"' || *start == '\'') && end[-1] == *start;
    return cel_css_trim(job, start + quotes, end - quotes);
}

bool
cel_css_take(const char **cursor, const char *word)
{
    const char *at = *cursor;

    cel_scan_space(&at);
    if (!cel_scan_word(&at, word) || (cel_continues_name(at[-1]) && cel_continues_name(*at)))
        return false;
    cel_scan_space(&at);
    *cursor = at;
    return true;
}

static const char *
without_comments(cel_svg_job_t *job, const char *text)
{
    cel_buffer_t plain = {0};
    const char *at = text;

    if (!strstr(text, "/*"))
        return text;
    while (*at) {
        if (cel_scan_word(&at, "url(")) {
            at = cel_css_skip(at, ")");
        } else if (*at == '"' || *at == '\'') {
            at += 1 + strcspn(at + 1, *at == '"' ? "\"\n" : "'\n");
            at += *at != '\0';
        } else if (at[0] == '/' && at[1] == '*') {
            const char *end = strstr(at + 2, "*/");
            cel_buffer_add(&plain, text, (size_t)(at - text));
            text = at = end ? end + 2 : at + strlen(at);
        } else {
            at++;
        }
    }
    cel_buffer_text(&plain, text);
    return cel_svg_keep(job, &plain);
}

static cel_css_declaration_t *
read_declaration(cel_svg_job_t *job, const char *start, const char *end)
{
    const char *colon = memchr(start, ':', (size_t)(end - start));
    cel_css_declaration_t *declaration =
        colon || *end == '{' ? cel_svg_allocate(job, sizeof *declaration) : NULL;

    if (!declaration)
        return NULL;
    if (*end == '{') {
        *declaration = (cel_css_declaration_t){CEL_CSS_UNKNOWN, "a nested CSS rule"};
        return declaration;
    }
    const char *mark = cel_css_skip(colon, "!;{}"), *rest = mark;
    declaration->is_important =
        mark < end && cel_css_take(&rest, "!") && cel_css_take(&rest, "important");
    declaration->name = cel_css_trim(job, start, colon);
    declaration->value = cel_css_trim(job, colon + 1, declaration->is_important ? mark : end);
    return declaration;
}

/* Up to a closing brace, or the end. */
static cel_css_declaration_t *
read_declarations(cel_svg_job_t *job, const char *text)
{
    cel_css_declaration_t *first = NULL, **link = &first;

    while (*text && *text != '}') {
        const char *end = cel_css_skip(text, ";{}");
        if ((*link = read_declaration(job, text, end)))
            link = &(*link)->next;
        text = *end == '{' ? cel_css_skip(end + 1, "}") : end;
        text += *text && *end != '}';
    }
    return first;
}

/* We are a still, light screen of the picture's size. False for a feature that is not known. */
static bool
test_feature(const cel_svg_tree_t *tree, const char *text, bool *holds)
{
    static const char *const settings[][2] = {{"prefers-color-scheme", "light"},
                                              {"prefers-reduced-motion", "no-preference"},
                                              {"prefers-contrast", "no-preference"},
                                              {"forced-colors", "none"}};
    int sign = cel_scan_word(&text, "min-") ? 1 : -cel_scan_word(&text, "max-");
    double side = cel_css_take(&text, "width")    ? tree->viewport.x
                  : cel_css_take(&text, "height") ? tree->viewport.y
                                                  : 0,
           limit;

    if (side > 0 && cel_css_take(&text, ":") && cel_scan_length(&text, CEL_DEFAULT_EM, &limit)) {
        *holds = side == limit || (side - limit) * sign > 0;
        return true;
    }
    for (size_t i = 0; i < CEL_COUNT(settings); i++) {
        if (cel_css_take(&text, settings[i][0])) {
            *holds = cel_css_take(&text, ":") && cel_css_take(&text, settings[i][1]);
            return true;
        }
    }
    return false;
}

static bool
media_may_apply(cel_svg_tree_t *tree, const char *text, scope_t *scope)
{
    const char *whole = text;

    do {
        cel_scan_space(&text);
        bool is_negated = !cel_css_take(&text, "only") && cel_css_take(&text, "not");
        bool holds = cel_css_take(&text, "screen") || cel_css_take(&text, "all") ||
                     !cel_continues_name(*text);
        while (holds && (cel_css_take(&text, "and"), cel_css_take(&text, "("))) {
            if (!test_feature(tree, text, &holds)) {
                scope->unknown = cel_svg_format(tree->job, "@media %.100s", whole);
                return true;
            }
            text = cel_css_skip(text, ")");
            cel_css_take(&text, ")");
        }
        if (holds != is_negated)
            return true;
        text = cel_css_skip(text, ",");
    } while (*text++);
    return false;
}

static void
add_rule(cel_svg_tree_t *tree, const char *head, const char *body, scope_t scope)
{
    cel_svg_job_t *job = tree->job;
    cel_css_declaration_t *declarations = read_declarations(job, body);

    if (declarations && scope.unknown)
        *declarations = (cel_css_declaration_t){CEL_CSS_UNKNOWN, scope.unknown};
    for (const cel_css_selector_t *each = cel_css_read_selectors(job, head); each;
         each = each->next) {
        rule_t *rule = cel_svg_allocate(job, sizeof *rule);
        if (!rule)
            return;
        *rule = (rule_t){each, declarations, tree->rule_count++, scope.is_layered,
                         cel_map_get(&tree->rules, each->key, strlen(each->key))};
        cel_svg_require(job, cel_map_put(&tree->rules, each->key, strlen(each->key), rule));
    }
}

/* A browser, too, loads only the fonts that lie within an SVG image. */
static void
add_face(cel_svg_tree_t *tree, const char *body)
{
    const char *family = NULL;
    bool is_within = false;

    for (const cel_css_declaration_t *each = read_declarations(tree->job, body); each;
         each = each->next) {
        if (cel_svg_equal(each->name, "font-family"))
            family = cel_css_unquote(tree->job, each->value, each->value + strlen(each->value));
        else if (cel_svg_equal(each->name, "src") && strstr(each->value, "data:"))
            is_within = true;
        else if (cel_svg_equal(each->name, "src") && strstr(each->value, "url("))
            cel_svg_warn_of_link(tree, each->value, NULL);
    }
    if (family && is_within)
        cel_svg_require(tree->job, cel_map_put(&tree->faces, family, strlen(family), tree));
}

/* Whether the rules within an at-rule are to be read. */
static bool
enter_at_rule(cel_svg_tree_t *tree, const char *head, const char *body, scope_t *scope)
{
    if (cel_css_take(&head, "@media"))
        return media_may_apply(tree, head, scope);
    if (cel_css_take(&head, "@supports"))
        return !cel_css_take(&head, "not");
    if (cel_css_take(&head, "@layer"))
        return (scope->is_layered = true);
    if (cel_css_take(&head, "@scope"))
        return (scope->unknown = "@scope");
    if (cel_css_take(&head, "@font-face"))
        add_face(tree, body);
    else if (cel_css_take(&head, "@import"))
        cel_svg_warn_of_link(tree, head, NULL);
    return false;
}

/* NOLINTBEGIN(misc-no-recursion): cel_svg_descend() bounds it. */
static void
read_rules(cel_svg_tree_t *tree, const char *text, scope_t scope)
{
    if (!cel_svg_descend(tree->job, 1))
        return;
    while (cel_scan_space(&text), *text && *text != '}' && cel_svg_is_ok(tree->job)) {
        if (cel_scan_word(&text, "<!--") || cel_scan_word(&text, "-->"))
            continue;
        const char *end = cel_css_skip(text, *text == '@' ? "{;" : "{"),
                   *head = cel_css_trim(tree->job, text, end), *body = *end == '{' ? end + 1 : "";
        scope_t inner = scope;
        if (*head != '@')
            add_rule(tree, head, body, scope);
        else if (enter_at_rule(tree, head, body, &inner))
            read_rules(tree, body, inner);
        end = *end == '{' ? cel_css_skip(body, "}") : end;
        cel_svg_spend(tree->job, (uint64_t)(end - text));
        text = end + (*end != '\0');
    }
    tree->job->depth--;
}
/* NOLINTEND(misc-no-recursion) */

void
cel_css_read_sheet(cel_svg_tree_t *tree, const char *text, const char *media)
{
    scope_t scope = {0};

    if (!media || media_may_apply(tree, media, &scope))
        read_rules(tree, without_comments(tree->job, text), scope);
}

static void
find_matches(cel_svg_tree_t *tree, const cel_svg_element_t *element, const char *sign,
             const char *name, size_t length, matches_t *matches)
{
    cel_buffer_t key = {0};

    cel_buffer_text(&key, sign);
    cel_buffer_add(&key, name, length);
    const rule_t *rule = cel_svg_require(tree->job, !key.failed)
                             ? cel_map_get(&tree->rules, key.data, key.size)
                             : NULL;
    for (; rule && cel_svg_spend(tree->job, 1); rule = rule->next)
        if (cel_css_matches(tree->job, rule->selector->tests, element))
            cel_svg_require(tree->job, CEL_PUSH(*matches, *rule) && cel_svg_spend(tree->job, 16));
    cel_buffer_finish(&key);
}

static int
compare_rules(const void *first, const void *second)
{
    const rule_t *a = first, *b = second;

    if (a->is_layered != b->is_layered)
        return a->is_layered ? -1 : 1;
    if (a->selector->specificity != b->selector->specificity)
        return a->selector->specificity < b->selector->specificity ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

static matches_t
match_rules(cel_svg_tree_t *tree, const cel_svg_element_t *element)
{
    const char *id = cel_svg_attribute(element, "id"), *names = cel_svg_attribute(element, "class");
    matches_t matches = {0};

    find_matches(tree, element, "*", "", 0, &matches);
    find_matches(tree, element, "", element->name, strlen(element->name), &matches);
    if (id)
        find_matches(tree, element, "#", id, strlen(id), &matches);
    while (names && *names) {
        size_t length = strcspn(names, " ");
        find_matches(tree, element, ".", names, length, &matches);
        names += length + strspn(names + length, " ");
    }
    if (matches.count > 1)
        cel_sort(matches.items, matches.count, sizeof *matches.items, compare_rules);
    return matches;
}

static void
add_declarations(cel_svg_job_t *job, const cel_css_declaration_t *each, bool is_important,
                 cel_css_cascade_t *cascade)
{
    for (; each && cel_svg_spend(job, 2); each = each->next)
        if (each->is_important == is_important)
            cel_svg_require(job, CEL_PUSH(*cascade, *each));
}

void
cel_css_cascade(cel_svg_tree_t *tree, const cel_svg_element_t *element, cel_css_cascade_t *cascade)
{
    cel_svg_job_t *job = tree->job;
    const char *style = cel_svg_attribute(element, "style");
    const cel_css_declaration_t *own =
        style ? read_declarations(job, without_comments(job, style)) : NULL;
    matches_t matches = tree->rule_count > 0 ? match_rules(tree, element) : (matches_t){0};

    for (const char **each = element->attributes; *each; each += 2)
        cel_svg_require(job,
                        CEL_PUSH(*cascade, (cel_css_declaration_t){each[0], each[1], false, true}));
    for (int is_important = 0; is_important < 2; is_important++) {
        for (size_t i = 0; i < matches.count; i++)
            add_declarations(job, matches.items[i].declarations, is_important, cascade);
        add_declarations(job, own, is_important, cascade);
    }
    free(matches.items);
}
