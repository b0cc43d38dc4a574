/* JSON as people write it. cJSON builds the tree; a scan before it removes comments and trailing commas,
 * explains mistakes, and notes the line of each value. */
#ifndef LIFEGIF_CONFIG_JSON_H
#define LIFEGIF_CONFIG_JSON_H

#include "base/text.h"

#include <cjson/cJSON.h>

#define JSON_SIZE_LIMIT ((size_t)64 << 20)

/* Decodes the bytes in place and parses them. A number too long for a double becomes a string of its digits.
 * Errors begin with the line and column. Free the tree with cJSON_Delete(). */
MUST_CHECK cJSON *json_parse(struct task *task, struct buffer *bytes);
/* The line on which a value, or its key, stands in the text that json_parse() read. */
int json_line(const cJSON *value);

/* A member that could not be translated stands in a config as the text of its error, in a kind of node that
 * no JSON is parsed to. */
static inline cJSON json_mistake(const cJSON *text) {
    return (cJSON){.type = cJSON_Raw, .valuestring = text->valuestring, .valueint = text->valueint};
}

static inline bool json_is_mistake(const cJSON *value) {
    return cJSON_IsRaw(value);
}

/* A value that was respelled keeps the one that was typed, since files may be named after it. Nothing here
 * uses cJSON's references or its links backward, so those hold it. */
static inline cJSON json_respelled(const cJSON *value, const cJSON *typed) {
    cJSON node = *value;
    node.type |= cJSON_IsReference;
    node.prev = (cJSON *)typed;
    return node;
}

static inline const cJSON *json_as_typed(const cJSON *value) {
    return value->type & cJSON_IsReference ? value->prev : value;
}

/* Whether text that begins with these bytes, in any encoding, is meant as JSON. */
bool json_begins(const char *bytes, size_t size);
/* Likewise, or whether JSON stands in the first fence of a forum post or a Markdown page. */
bool json_is_held(struct task *task, const char *bytes, size_t size);

/* Passes on what cJSON made, and records running out of memory if it made nothing. */
cJSON *json_checked(struct task *task, cJSON *made);
/* Appends a value, compactly, with numbers that read back exactly. */
bool json_print(struct task *task, struct buffer *text, const cJSON *value);
/* Appends text as a JSON string, valid UTF-8 and safe on a terminal; NULL as null. */
bool json_quote(struct task *task, struct buffer *text, const char *string);
/* Appends the start of an object, from one or more pairs of a name and a string for json_quote(). */
bool json_open_object(struct task *task, struct buffer *text, const char *pairs[][2], size_t count);

#endif
