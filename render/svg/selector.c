/* CSS selectors. Nothing in a picture is hovered over, focused or visited. */
#include "geom/length.h"
#include "svg/css.h"

#include <math.h>

/* NOLINTBEGIN(misc-no-recursion): cel_svg_descend() and MOST_TESTS bound it. */

enum {
    NEVER,
    NAME,
    ATTRIBUTE,
    COMBINATOR,
    ROOT,
    EMPTY,
    POSITION,
    LANGUAGE,
    ANY_OF,
    NONE_OF,
    HAS
};

enum {
    PER_NAME = 1,
    PER_CLASS = 1 << 10,
    PER_ID = 1 << 20,
    MOST_TESTS = 256
};

static const char *
read_name(cel_svg_job_t *job, const char **at)
{
    cel_buffer_t name = {0};

    while (cel_continues_name(**at) || **at & 0x80 || (**at == '\\' && (*at)[1])) {
        char bytes[CEL_CODE_SIZE];
        uint32_t code = 0;
        int digits = 0;
        if (**at == '\\')
            for (++*at; digits < 6 && cel_hex_value(**at) >= 0; digits++)
                code = 16 * code + (uint32_t)cel_hex_value(*(*at)++);
        if (digits == 0) {
            cel_buffer_add(&name, (*at)++, 1);
        } else {
            cel_buffer_add(&name, bytes, cel_write_code(bytes, code));
            *at += cel_is_space(**at);
        }
    }
    return cel_svg_keep(job, &name);
}

/* "odd", "3", "-n + 2" and so on. */
static bool
read_positions(const char *text, cel_css_test_t *test)
{
    if (cel_css_take(&text, "odd") || cel_css_take(&text, "even")) {
        test->step = 2;
        test->offset = cel_to_lower(text[-1]) == 'd';
        return true;
    }
    double sign = cel_css_take(&text, "-") ? -1 : 1, number = 1;
    cel_css_take(&text, "+");
    cel_scan_number(&text, &number);
    if (cel_scan_word(&text, "n")) {
        test->step = sign * number;
        sign = cel_css_take(&text, "-") ? -1 : cel_css_take(&text, "+");
        cel_scan_number(&text, &number);
    }
    test->offset = sign * number;
    return !*text;
}

static uint32_t
highest_specificity(const cel_css_selector_t *each)
{
    uint32_t highest = 0;

    for (; each; each = each->next)
        highest = each->specificity > highest ? each->specificity : highest;
    return highest;
}

/* Gives its specificity. */
static uint32_t
read_pseudo_class(cel_svg_job_t *job, const char **at, cel_css_test_t *test)
{
    const char *name = cel_scan_word(at, ":") ? (read_name(job, at), "") : read_name(job, at);

    test->value = "1";
    if (**at == '(') {
        const char *end = cel_css_skip(*at + 1, ")");
        test->value = cel_css_unquote(job, *at + 1, end);
        *at = end + (*end != '\0');
    }
    if (cel_svg_is_among(name, "is where not")) {
        test->kind = *name == 'n' ? NONE_OF : ANY_OF;
        test->choices = cel_css_read_selectors(job, test->value);
        return *name == 'w' ? 0 : highest_specificity(test->choices);
    }
    if (strstr(name, "-child") || strstr(name, "-of-type")) {
        test->kind = read_positions(test->value, test) ? POSITION : NEVER;
        test->from_end = strstr(name, "last-");
        test->of_type = strstr(name, "-of-type");
        test->relation = *name; /* 'o' for "only-" */
    } else {
        test->kind = cel_svg_is_among(name, "root scope") ? ROOT
                     : cel_svg_equal(name, "empty")       ? EMPTY
                     : cel_svg_equal(name, "lang")        ? LANGUAGE
                     : cel_svg_equal(name, "has")         ? HAS
                                                          : NEVER;
    }
    return PER_CLASS;
}

static void
read_attribute_test(cel_svg_job_t *job, const char **at, cel_css_test_t *test)
{
    const char *end = cel_css_skip(*at, "]");

    cel_scan_space(at);
    cel_scan_word(at, "*|");
    *test = (cel_css_test_t){ATTRIBUTE, .name = read_name(job, at)};
    cel_scan_space(at);
    if (*at < end) {
        test->relation = **at;
        *at += strspn(*at, "~|^$*=");
        test->value = cel_css_unquote(job, *at, end);
    }
    *at = end + (*end != '\0');
}

static bool
read_test(cel_svg_job_t *job, const char **at, cel_css_selector_t *selector, cel_css_test_t *test)
{
    const char *start = *at;
    char sign = *(*at)++;

    if (sign == ':') {
        selector->specificity += read_pseudo_class(job, at, test);
    } else if (sign == '[') {
        read_attribute_test(job, at, test);
        selector->specificity += PER_CLASS;
    } else if (sign == '.' || sign == '#') {
        const char *name = read_name(job, at);
        *test = (cel_css_test_t){ATTRIBUTE, sign == '.' ? '~' : '=', sign == '.' ? "class" : "id",
                                 name};
        selector->specificity += sign == '.' ? PER_CLASS : PER_ID;
        if (strlen(name) < 200)
            selector->key = cel_svg_format(job, "%c%s", sign, name);
        return *name;
    } else if (cel_is_space(sign) || strchr(">+~", sign)) {
        *at = start;
        cel_scan_space(at);
        *test = (cel_css_test_t){COMBINATOR, (char)(**at && strchr(">+~", **at) ? *(*at)++ : ' ')};
        cel_scan_space(at);
        selector->key = "*";
        return selector->tests && **at;
    } else if (sign == '*') {
        test->kind = NONE_OF;
    } else {
        *at = start;
        *test = (cel_css_test_t){NAME, .name = read_name(job, at)};
        selector->key = test->name;
        selector->specificity += PER_NAME;
    }
    return *at > start;
}

static cel_css_selector_t *
read_selector(cel_svg_job_t *job, const char *text)
{
    cel_css_selector_t *selector = *text ? cel_svg_allocate(job, sizeof *selector) : NULL;

    if (!selector)
        return NULL;
    selector->key = "*";
    for (int count = 0; *text; count++) {
        cel_css_test_t *test = cel_svg_allocate(job, sizeof *test);
        if (count == MOST_TESTS)
            cel_svg_fail(job, CEL_ERROR_LIMIT, "a selector is past the limit of %d parts", count);
        if (!test || !cel_svg_is_ok(job) || !read_test(job, &text, selector, test))
            return NULL;
        test->next = selector->tests;
        selector->tests = test;
    }
    return selector;
}

cel_css_selector_t *
cel_css_read_selectors(cel_svg_job_t *job, const char *text)
{
    const int levels = 16;
    cel_css_selector_t *list = NULL;

    if (!cel_svg_descend(job, levels))
        return NULL;
    for (bool has_more = true; has_more; text++) {
        const char *end = cel_css_skip(text, ",");
        cel_css_selector_t *selector = read_selector(job, cel_css_trim(job, text, end));
        if (selector)
            selector->next = list;
        list = selector;
        text = end;
        has_more = selector && *end;
    }
    job->depth -= levels;
    return list;
}

static bool
compares(const char *text, char relation, const char *value)
{
    if (!text || !value)
        return text;
    size_t length = strlen(value), whole = strlen(text);
    bool starts = length > 0 && strncmp(text, value, length) == 0;
    return relation == '~'   ? cel_svg_is_among(value, text)
           : relation == '|' ? starts && (whole == length || text[length] == '-')
           : relation == '^' ? starts
           : relation == '$'
               ? length > 0 && whole >= length && !strcmp(text + whole - length, value)
           : relation == '*' ? length > 0 && strstr(text, value)
                             : strcmp(text, value) == 0;
}

static double
position_of(cel_svg_job_t *job, const cel_svg_element_t *element, bool from_end, bool of_type)
{
    size_t position = 1;

    if (!of_type && element->parent)
        return (double)(from_end ? element->parent->last->position + 1 - element->position
                                 : element->position);
    for (const cel_svg_element_t *each = element;
         (each = from_end ? each->after : each->before) && cel_svg_spend(job, 1);)
        position += cel_svg_equal(each->name, element->name);
    return (double)position;
}

static bool
is_in_position(cel_svg_job_t *job, const cel_css_test_t *test, const cel_svg_element_t *element)
{
    double distance = position_of(job, element, test->from_end, test->of_type) - test->offset;

    if (test->relation == 'o')
        return distance == 0 && position_of(job, element, true, test->of_type) == 1;
    return distance == 0 || (distance * test->step > 0 && fmod(distance, test->step) == 0);
}

static const char *
language_of(const cel_svg_element_t *element)
{
    const char *language = NULL;

    for (; element && !language; element = element->parent)
        if (!(language = cel_svg_attribute(element, "xml:lang")))
            language = cel_svg_attribute(element, "lang");
    return language;
}

static bool
passes(cel_svg_job_t *job, const cel_css_test_t *test, const cel_svg_element_t *element)
{
    const cel_css_selector_t *choice = test->choices;

    switch (test->kind) {
    case NAME:
        return cel_svg_equal(element->name, test->name);
    case ATTRIBUTE:
        return compares(cel_svg_attribute(element, test->name), test->relation, test->value);
    case ROOT:
        return !element->parent;
    case EMPTY:
        return !element->first;
    case POSITION:
        return is_in_position(job, test, element);
    case LANGUAGE:
        return compares(language_of(element), '|', test->value);
    case HAS:
        cel_svg_fail(job, CEL_ERROR_FORMAT, "the selector :has() is not supported");
        return false;
    case ANY_OF:
    case NONE_OF:
        while (choice && !cel_css_matches(job, choice->tests, element))
            choice = choice->next;
        return (choice != NULL) == (test->kind == ANY_OF);
    default:
        return false;
    }
}

/* Once a search has run out of ancestors, starting it from a higher one cannot help. */
static bool
matches(cel_svg_job_t *job, const cel_css_test_t *test, const cel_svg_element_t *element,
        bool *is_hopeless)
{
    for (; test && test->kind != COMBINATOR; test = test->next)
        if (!cel_svg_spend(job, 1) || !passes(job, test, element))
            return false;
    if (!test)
        return true;
    bool goes_up = test->relation == ' ' || test->relation == '>';
    while ((element = goes_up ? element->parent : element->before) && cel_svg_is_ok(job)) {
        if (matches(job, test->next, element, is_hopeless))
            return true;
        if (*is_hopeless || test->relation == '>' || test->relation == '+')
            return false;
    }
    *is_hopeless = goes_up;
    return false;
}

bool
cel_css_matches(cel_svg_job_t *job, const cel_css_test_t *test, const cel_svg_element_t *element)
{
    bool is_hopeless = false;

    return matches(job, test, element, &is_hopeless);
}

/* NOLINTEND(misc-no-recursion) */
