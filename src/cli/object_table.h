/* Prints the objects and events of an `info --objects` record. */
#ifndef LIFEGIF_CLI_OBJECT_TABLE_H
#define LIFEGIF_CLI_OBJECT_TABLE_H

#include <cjson/cJSON.h>

/* Prints nothing if the record has none. */
void object_table_print(const cJSON *record);

#endif
