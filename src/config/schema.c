/* The schema describes the plain spelling of a config, which is what an editor should offer. The reader takes
 * more. */
#include "config/options.h"

extern const char asset_definitions_json[];

static void add_choices(struct task *task, struct buffer *text, const struct option *option) {
    buffer_add(task, text, "\"enum\": [");
    for (size_t i = 0; option_choice(option, i); i++)
        buffer_printf(task, text, "%s\"%s\"", i ? ", " : "", option_choice(option, i));
    buffer_add(task, text, "]");
}

static void add_range(struct task *task, struct buffer *text, const struct option *option, const char *type) {
    buffer_printf(task, text,
                  "\"anyOf\": [{\"type\": \"%s\", \"minimum\": %g, \"maximum\": %.0f}, "
                  "{\"$ref\": \"#/definitions/digits\"}]",
                  type, option->least, option->most);
}

/* An array of values, or a range, for each key that can be swept. */
static void add_sweep(struct task *task, struct buffer *text) {
    const char *separator = "";
    buffer_add(task, text, "\"type\": \"object\", \"additionalProperties\": false, \"properties\": {");
    for (enum key key = 0; key < KEY_COUNT; key++) {
        if (!option_is_per_item(key))
            continue;
        buffer_printf(task, text,
                      "%s\n      \"%s\": {\"type\": [\"array\", \"string\"], \"minItems\": 1, "
                      "\"pattern\": \"^-?[0-9]+[.][.]-?[0-9]+$\", "
                      "\"items\": {\"$ref\": \"#/properties/%s\"}}",
                      separator, OPTIONS[key].key, OPTIONS[key].key);
        separator = ",";
    }
    buffer_add(task, text, "}");
}

static void add_type(struct task *task, struct buffer *text, enum key key) {
    const struct option *option = &OPTIONS[key];
    if (option->schema)
        buffer_add(task, text, option->schema);
    else if (key == KEY_EACH)
        add_sweep(task, text);
    else if (option_choice(option, 0))
        add_choices(task, text, option);
    else if (option->type == OPTION_INTEGER)
        add_range(task, text, option, "integer");
    else if (option->type == OPTION_REAL)
        add_range(task, text, option, "number");
    else if (option->type == OPTION_BOOLEAN)
        buffer_add(task, text, "\"type\": \"boolean\"");
    else if (option->type == OPTION_TEXT)
        buffer_add(task, text, "\"type\": \"string\", \"minLength\": 1");
    else
        buffer_add(task, text, "\"$ref\": \"#/definitions/bytes\"");
}

/* A config without the keys that belong to what it is a part of. */
static void add_entry(struct task *task, struct buffer *text, const char *name,
                      bool (*is_beyond)(enum key key)) {
    const char *separator = "";
    buffer_printf(task, text, "\n    \"%s\": {\"allOf\": [{\"$ref\": \"#\"}], \"properties\": {", name);
    for (enum key key = 0; key < KEY_COUNT; key++) {
        if (!is_beyond(key))
            continue;
        buffer_printf(task, text, "%s\"%s\": {\"type\": \"null\"}", separator, OPTIONS[key].key);
        separator = ", ";
    }
    buffer_add(task, text, "}}");
}

bool options_schema(struct task *task, struct buffer *text) {
    buffer_add(task, text,
               "{\n"
               "  \"$schema\": \"https://json-schema.org/draft/2019-09/schema\",\n"
               "  \"title\": \"lifegif config\",\n"
               "  \"type\": \"object\",\n"
               "  \"additionalProperties\": false,\n"
               "  \"properties\": {\n"
               "    \"$schema\": {},\n"
               "    \"description\": {}");
    for (enum key key = 0; key < KEY_COUNT; key++) {
        buffer_printf(task, text, ",\n    \"%s\": {\"description\": ", OPTIONS[key].key);
        json_quote(task, text, OPTIONS[key].help);
        buffer_add(task, text, ", \"anyOf\": [{");
        add_type(task, text, key);
        buffer_add(task, text, "}, {\"type\": \"null\"}]}");
    }
    buffer_add(task, text, "\n  },\n  \"$defs\": {");
    add_entry(task, text, "panel", key_is_beyond_a_panel);
    buffer_add(task, text, ",");
    add_entry(task, text, "shot", key_is_beyond_a_shot);
    buffer_printf(task, text, "\n  },\n  \"definitions\": %s}\n", asset_definitions_json);
    return task_ok(task);
}
