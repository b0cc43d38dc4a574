/* A census in words. */
#ifndef LIFEGIF_CLI_CENSUS_H
#define LIFEGIF_CLI_CENSUS_H

#include "config/json.h"

/* Prints a line like "8 blocks, 6 gliders, a boat and 2 others" for the array of a description. Prints none
 * where no object has a name. */
void census_print(const cJSON *census);

#endif
