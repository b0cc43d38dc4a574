/* The character-encoding half of text.h. */
#include "base/text.h"

#include <string.h>

enum { BYTE_ORDER_MARK = 0xfeff, REPLACEMENT_CHARACTER = 0xfffd, LAST_CHARACTER = 0x10ffff };
/* UTF-16 writes a character past the first plane as two surrogates of ten bits each. */
enum { HIGH_SURROGATES = 0xd800, LOW_SURROGATES = 0xdc00, SURROGATES_END = 0xe000, SECOND_PLANE = 0x10000 };
enum { CTRL_Z = 0x1a };
/* No text holds a byte below the bell. */
enum { LOWEST_TEXT_BYTE = 7 };

/* The least character that takes so many bytes after its first in UTF-8. */
static const uint32_t SMALLEST[] = {0, 0x80, 0x800, SECOND_PLANE};

static uint32_t windows_1252(uint8_t byte) {
    static const uint16_t PRINTABLE[32] = {0x20ac, 0xfffd, 0x201a, 0x0192, 0x201e, 0x2026, 0x2020, 0x2021,
                                           0x02c6, 0x2030, 0x0160, 0x2039, 0x0152, 0xfffd, 0x017d, 0xfffd,
                                           0xfffd, 0x2018, 0x2019, 0x201c, 0x201d, 0x2022, 0x2013, 0x2014,
                                           0x02dc, 0x2122, 0x0161, 0x203a, 0x0153, 0xfffd, 0x017e, 0x0178};
    return byte >= 0x80 && byte < 0xa0 ? PRINTABLE[byte - 0x80] : byte;
}

static bool is_character(uint32_t code) {
    return code <= LAST_CHARACTER && (code < HIGH_SURROGATES || code >= SURROGATES_END);
}

/* How many bytes a first byte announces after it; 0 for ASCII, and for what cannot begin a character. */
static int bytes_after(uint8_t first) {
    if (first < 0xc0 || first >= 0xf8)
        return 0;
    if (first < 0xe0)
        return 1;
    return first < 0xf0 ? 2 : 3;
}

uint32_t text_next_character(const char **at) {
    const uint8_t *bytes = (const uint8_t *)*at;
    *at += 1;
    int more = bytes_after(bytes[0]);
    uint32_t code = bytes[0] & (0x3fU >> more);
    for (int i = 1; i <= more; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return windows_1252(bytes[0]);
        code = code << 6 | (bytes[i] & 0x3fU);
    }
    if (!more || code < SMALLEST[more] || !is_character(code))
        return windows_1252(bytes[0]);
    *at += more;
    return code;
}

bool text_add_character(struct task *task, struct buffer *text, uint32_t character) {
    static const uint8_t LEAD[] = {0, 0xc0, 0xe0, 0xf0};
    size_t more = 0;
    while (more + 1 < COUNT_OF(SMALLEST) && character >= SMALLEST[more + 1])
        more++;
    uint8_t bytes[4];
    for (size_t i = more; i > 0; i--) {
        bytes[i] = (uint8_t)(0x80 | (character & 0x3f));
        character >>= 6;
    }
    bytes[0] = (uint8_t)(LEAD[more] | character);
    return buffer_append(task, text, bytes, more + 1);
}

static bool within(uint32_t code, uint32_t first, uint32_t last) {
    return code >= first && code <= last;
}

bool text_is_control(uint32_t character) {
    bool breaks_or_turns_text = within(character, 0x2028, 0x202e) || within(character, 0x2066, 0x2069);
    return character < ' ' || within(character, 0x7f, 0x9f) || breaks_or_turns_text;
}

struct units {
    size_t size; /* in bytes */
    bool big_endian;
};

/* From the byte order mark, or from where the first character's zero bytes lie. */
static struct units find_units(const struct buffer *bytes) {
    uint8_t b[4] = {1, 1, 1, 1};
    memcpy(b, bytes->data, bytes->size < sizeof b ? bytes->size : sizeof b);
    struct units units = {.size = 1, .big_endian = b[0] == 0 || b[0] == 0xfe};
    bool marked = (b[0] == 0xff && b[1] == 0xfe) || (b[0] == 0xfe && b[1] == 0xff);
    if ((!b[0] && !b[1]) || (!b[2] && !b[3]))
        units.size = 4;
    else if (!b[0] || !b[1] || marked)
        units.size = 2;
    return units;
}

static uint32_t next_unit(const char **at, struct units units) {
    uint32_t unit = 0;
    for (size_t i = 0; i < units.size; i++) {
        size_t index = units.big_endian ? i : units.size - 1 - i;
        unit = unit << 8 | (uint8_t)(*at)[index];
    }
    *at += units.size;
    return unit;
}

static uint32_t next_code(const char **at, const char *end, struct units units) {
    if (units.size == 1)
        return text_next_character(at);
    uint32_t code = next_unit(at, units);
    if (units.size != 2 || code < HIGH_SURROGATES || code >= LOW_SURROGATES || *at == end)
        return code;
    uint32_t low = next_unit(at, units);
    return SECOND_PLANE + ((code & 0x3ff) << 10) + (low & 0x3ff);
}

static bool reject_binary(struct task *task) {
    return task_reject(
        task, "this is binary data, not a pattern or a config; save the pattern as RLE or plain text");
}

static bool transcode(struct task *task, struct buffer *bytes, struct units units) {
    struct buffer text = {0};
    const char *at = bytes->data;
    const char *end = at + bytes->size - bytes->size % units.size;
    while (at < end && task_ok(task)) {
        uint32_t code = next_code(&at, end, units);
        if (code == 0)
            reject_binary(task);
        else if (code != BYTE_ORDER_MARK)
            text_add_character(task, &text, is_character(code) ? code : REPLACEMENT_CHARACTER);
    }
    buffer_free(bytes);
    *bytes = text;
    return task_ok(task) && buffer_reserve(task, bytes, 0);
}

/* Plain ASCII, which most files are, is only looked over. */
static bool decode_bytes(struct task *task, struct buffer *bytes) {
    const uint8_t *data = (const uint8_t *)bytes->data;
    size_t size = bytes->size;
    /* DOS editors end a file with Ctrl-Z, and some transfers pad it with zeros. */
    while (size && (data[size - 1] == CTRL_Z || data[size - 1] == 0))
        size--;
    buffer_truncate(bytes, size);
    /* With no early way out, this loop becomes vector code. */
    uint8_t all_bits = 0;
    uint8_t binary = 0;
    for (size_t i = 0; i < size; i++) {
        all_bits |= data[i];
        binary |= data[i] < LOWEST_TEXT_BYTE;
    }
    if (binary)
        return reject_binary(task);
    return all_bits < 0x80 || transcode(task, bytes, (struct units){.size = 1});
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
    struct units units = find_units(bytes);
    bool ok = units.size == 1 ? decode_bytes(task, bytes) : transcode(task, bytes, units);
    if (ok)
        unify_line_ends(bytes);
    return ok;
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
