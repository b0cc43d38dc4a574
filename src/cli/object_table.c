#include "cli/object_table.h"

#include <stdio.h>
#include <string.h>

#include "base/number.h"

enum {
    COLUMN_ID,
    COLUMN_OBJECT,
    COLUMN_X,
    COLUMN_Y,
    COLUMN_SIZE,
    COLUMN_HEADING,
    COLUMN_ROLE,
    COLUMN_FROM,
    COLUMN_UNTIL,
    COLUMNS
};
/* A longer apgcode tells a reader nothing, so its object goes by its kind. */
enum { ENTRY_SIZE = 40 };

static const struct {
    const char *name;
    bool is_number;
} HEADINGS[COLUMNS] = {{"id", true},       {"object", false}, {"x", true},    {"y", true},    {"size", false},
                       {"heading", false}, {"role", false},   {"from", true}, {"until", true}};

static const char *text_of(const cJSON *object, const char *name) {
    return cJSON_GetStringValue(cJSON_GetObjectItem(object, name));
}

static double number_of(const cJSON *object, const char *name) {
    return cJSON_GetNumberValue(cJSON_GetObjectItem(object, name));
}

static const char *name_of(const cJSON *object) {
    const char *name = text_of(object, "name");
    const char *apgcode = text_of(object, "apgcode");
    if (name)
        return name;
    return apgcode && strlen(apgcode) < ENTRY_SIZE ? apgcode : text_of(object, "kind");
}

/* Returns `text`. A NULL object stands for the row of headings. */
static const char *entry_of(const cJSON *object, int column, char text[ENTRY_SIZE]) {
    const char *name = HEADINGS[column].name;
    const cJSON *member = cJSON_GetObjectItem(object, name);
    if (!object)
        snprintf(text, ENTRY_SIZE, "%s", name);
    else if (column == COLUMN_OBJECT)
        snprintf(text, ENTRY_SIZE, "%s", name_of(object));
    else if (column == COLUMN_SIZE)
        snprintf(text, ENTRY_SIZE, "%.0fx%.0f", number_of(object, "width"), number_of(object, "height"));
    else if (cJSON_IsNumber(member))
        snprintf(text, ENTRY_SIZE, "%.0f", number_of(object, name));
    else
        snprintf(text, ENTRY_SIZE, "%s", cJSON_IsString(member) ? member->valuestring : "-");
    return text;
}

static void print_row(const cJSON *object, const int widths[COLUMNS]) {
    char text[ENTRY_SIZE];
    for (int column = 0; column < COLUMNS; column++)
        printf("  %*s", HEADINGS[column].is_number ? widths[column] : -widths[column],
               entry_of(object, column, text));
    putchar('\n');
}

static void print_event(const cJSON *event) {
    const cJSON *ids = cJSON_GetObjectItem(event, "objects");
    bool is_one = cJSON_GetArraySize(ids) == 1;
    printf("  generation %.0f: ", number_of(event, "generation"));
    for (const cJSON *id = ids->child; id; id = id->next) {
        const char *separator = id->next ? ", " : " and ";
        printf("%s%.0f", id == ids->child ? "" : separator, cJSON_GetNumberValue(id));
    }
    if (strcmp(text_of(event, "event"), "meets") == 0)
        puts(is_one ? " is disturbed" : " meet");
    else if (strcmp(text_of(event, "event"), "appears") == 0)
        puts(is_one ? " appears" : " appear");
    else
        puts(is_one ? " is restored" : " are restored");
}

void object_table_print(const cJSON *record) {
    const cJSON *objects = cJSON_GetObjectItem(record, "objects");
    const cJSON *events = cJSON_GetObjectItem(record, "events");
    if (!cJSON_GetArraySize(objects))
        return;
    char text[ENTRY_SIZE];
    int widths[COLUMNS];
    for (int column = 0; column < COLUMNS; column++) {
        widths[column] = (int)strlen(HEADINGS[column].name);
        for (const cJSON *object = objects->child; object; object = object->next)
            widths[column] = (int)max64(widths[column], (int64_t)strlen(entry_of(object, column, text)));
    }
    putchar('\n');
    print_row(NULL, widths);
    for (const cJSON *object = objects->child; object; object = object->next)
        print_row(object, widths);
    if (events->child)
        putchar('\n');
    for (const cJSON *event = events->child; event; event = event->next)
        print_event(event);
}
