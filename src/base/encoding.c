/* The character-encoding half of text.h. */
#include "base/text.h"

#include <stdlib.h>
#include <string.h>
#include <uniconv.h>
#include <unistr.h>

enum { UNICODE_REPLACEMENT = 0xfffd, LONGEST_CHARACTER = 4 };
enum { CTRL_Z = 0x1a };
/* No text holds a byte below the bell. */
enum { LOWEST_TEXT_BYTE = 7 };

uint32_t text_next_character(const char **at) {
    ucs4_t character = 0;
    int size = u8_strmbtouc(&character, (const uint8_t *)*at);
    *at += size > 0 ? size : 1;
    return size < 0 ? UNICODE_REPLACEMENT : character;
}

bool text_add_character(struct task *task, struct buffer *text, uint32_t character) {
    uint8_t bytes[LONGEST_CHARACTER];
    int size = u8_uctomb(bytes, character, sizeof bytes);
    return size <= 0 || buffer_append(task, text, bytes, (size_t)size);
}

static bool within(uint32_t code, uint32_t first, uint32_t last) {
    return code >= first && code <= last;
}

bool text_is_control(uint32_t character) {
    bool breaks_or_turns_text = within(character, 0x2028, 0x202e) || within(character, 0x2066, 0x2069);
    return character < ' ' || within(character, 0x7f, 0x9f) || breaks_or_turns_text;
}

static bool convert_to_utf8(struct task *task, struct buffer *bytes) {
    size_t size = 0;
    uint8_t *text =
        u8_conv_from_encoding("autodetect_utf8", iconveh_error, bytes->data, bytes->size, NULL, NULL, &size);
    if (!text)
        return task_fail(task, FAILURE_MEMORY, "out of memory while reading text");
    buffer_truncate(bytes, 0);
    buffer_append(task, bytes, text, size);
    free(text);
    return task_ok(task);
}

/* Files that were joined have one at the start of each. */
static void remove_byte_order_marks(struct buffer *text) {
    static const char MARK[] = "\xef\xbb\xbf";
    char *out = strstr(text->data, MARK);
    if (!out)
        return;
    for (const char *at = out; *at;) {
        if (strncmp(at, MARK, strlen(MARK)) == 0)
            at += strlen(MARK);
        else
            *out++ = *at++;
    }
    buffer_truncate(text, (size_t)(out - text->data));
}

static void unify_line_ends(struct buffer *text) {
    char *out = memchr(text->data, '\r', text->size);
    if (!out)
        return;
    for (const char *at = out; *at; at++) {
        if (*at != '\r') {
            *out++ = *at;
            continue;
        }
        /* A file converted to CRLF twice has CR CR LF. */
        if (at[1] == '\r' && at[2] == '\n')
            at += 2;
        else if (at[1] == '\n')
            at += 1;
        *out++ = '\n';
    }
    buffer_truncate(text, (size_t)(out - text->data));
}

bool text_decode(struct task *task, struct buffer *bytes) {
    if (!buffer_reserve(task, bytes, 0))
        return false;
    const uint8_t *data = (const uint8_t *)bytes->data;
    size_t size = bytes->size;
    /* DOS editors end a file with Ctrl-Z, and some transfers pad it with zeros. */
    while (size && (data[size - 1] == CTRL_Z || data[size - 1] == 0))
        size--;
    buffer_truncate(bytes, size);

    /* With no early way out, this loop becomes vector code. */
    uint8_t all_bits = 0;
    uint8_t is_binary = 0;
    for (size_t i = 0; i < size; i++) {
        all_bits |= data[i];
        is_binary |= data[i] < LOWEST_TEXT_BYTE;
    }
    if (is_binary)
        return task_reject(
            task, "this is binary data or UTF-16, not a pattern or a config; save it as plain text in UTF-8");
    bool is_ascii = all_bits < 0x80;
    if (!is_ascii && !convert_to_utf8(task, bytes))
        return false;
    remove_byte_order_marks(bytes);
    unify_line_ends(bytes);
    return true;
}

/* What word processors and web pages put in place of plain characters. */
static const struct {
    uint32_t first, last;
    const char *plain;
} LOOKALIKES[] = {
    {0x85, 0x85, "\n"},     /* next line */
    {0xa0, 0xa0, " "},      /* no-break space */
    {0xad, 0xad, ""},       /* soft hyphen */
    {0x2000, 0x200a, " "},  /* spaces of set widths */
    {0x200b, 0x200f, ""},   /* marks of no width */
    {0x2028, 0x2029, "\n"}, /* line and paragraph separators */
    {0x202f, 0x202f, " "},  /* narrow no-break space */
    {0x2060, 0x2060, ""},   /* word joiner */
    {0x2212, 0x2212, "-"},  /* minus sign */
    {0x3000, 0x3000, " "},  /* ideographic space */
};

/* The bytes with which those begin in UTF-8. */
static const char LOOKALIKE_LEADS[] = "\xc2\xe2\xe3";

/* Moves past a character, and gives what stands for it. */
static struct slice next_plain(const char **at) {
    const char *first = *at;
    uint32_t code = text_next_character(at);
    for (size_t i = 0; i < COUNT_OF(LOOKALIKES) && code >= LOOKALIKES[i].first; i++)
        if (code <= LOOKALIKES[i].last)
            return slice_of(LOOKALIKES[i].plain);
    return (struct slice){first, *at};
}

void text_plain_spaces(struct buffer *text) {
    if (!text->size)
        return;
    char *out = text->data + strcspn(text->data, LOOKALIKE_LEADS);
    for (const char *at = out; *at;) {
        struct slice plain = next_plain(&at);
        while (plain.at < plain.end)
            *out++ = *plain.at++;
    }
    buffer_truncate(text, (size_t)(out - text->data));
}
