/* The table of formats, and which of them a text is in. */
#include "pattern/reader.h"

/* In the order in which they are asked. Those that need no header come last. */
static const struct reader *const READERS[] = {&macrocell_reader, &mcell_reader,    &coordinates_reader,
                                               &pairs_reader,     &life_105_reader, &apgcode_reader,
                                               &dblife_reader,    &rle_reader,      &board_reader};

const struct reader *reader_for(struct slice text) {
    struct slice first = reader_first_content((struct lines){.rest = text});
    for (size_t i = 0; i < COUNT_OF(READERS); i++)
        if (READERS[i]->recognizes(text, first))
            return READERS[i];
    return NULL;
}
