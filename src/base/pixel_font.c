#include "base/pixel_font.h"

#include "base/text.h"

#include <assert.h>

/* From ' ' to '~'. Each character is one row of dots, written in base 32 with the left dot as the highest
 * bit. */
static const char GLYPHS[95][PIXEL_FONT_HEIGHT + 1] = {
    "0000000",   "4444404", "aaa0000",   "aavavaa",   "4fke5u4", "op248j3", "cik8lid", "4480000", "2488842",
    "8422248",   "04lel40", "044v440",   "00000cc48", "000v000", "00000cc", "11248gg", "ehjlphe", "4c4444e",
    "eh1248v",   "eh161he", "26aiv22",   "vgu11he",   "68guhhe", "v124888", "ehhehhe", "ehhf12c", "0cc0cc0",
    "0cc0cc48",  "248g842", "00v0v00",   "8421248",   "eh12404", "ehnlnge", "ehhvhhh", "uhhuhhu", "ehggghe",
    "uhhhhhu",   "vgguggv", "vgguggg",   "ehgnhhf",   "hhhvhhh", "e44444e", "72222ic", "hikokih", "ggggggv",
    "hrllhhh",   "hhpljhh", "ehhhhhe",   "uhhuggg",   "ehhhlid", "uhhukih", "fgge11u", "v444444", "hhhhhhe",
    "hhhhha4",   "hhhllla", "hha4ahh",   "hha4444",   "v1248gv", "e88888e", "gg84211", "e22222e", "4ah0000",
    "0000000v",  "8420000", "00e1fhf",   "gguhhhu",   "00egghe", "11fhhhf", "00ehvge", "698s888", "00fhhhf1e",
    "gguhhhh",   "40c444e", "2062222ic", "ggikoki",   "c44444e", "00qllll", "00uhhhh", "00ehhhe", "00uhhhugg",
    "00fhhhf11", "00mpggg", "00fge1u",   "88s8896",   "00hhhhf", "00hhha4", "00hhlla", "00ha4ah", "00hhhhf1e",
    "00v248v",   "2448442", "4444444",   "8442448",   "008l200"};

char pixel_font_substitute(uint32_t character) {
    static const char LATIN_1[] = "AAAAAAACEEEEIIIIDNOOOOOxOUUUUYPsaaaaaaaceeeeiiiidnooooo/ouuuuypy";
    if (character >= ' ' && character <= '~')
        return (char)character;
    if (character >= 0xc0 && character <= 0xff)
        return LATIN_1[character - 0xc0];
    /* Dashes and the middle dot, then curly quotes. */
    if ((character >= 0x2010 && character <= 0x2015) || character == 0xb7)
        return '-';
    if (character == 0x2018 || character == 0x2019)
        return '\'';
    if (character == 0x201c || character == 0x201d)
        return '"';
    return character < ' ' || character == 0xa0 ? ' ' : '?';
}

bool pixel_font_dot(char character, int x, int y) {
    assert(character >= ' ' && character <= '~');
    assert(x >= 0 && x < PIXEL_FONT_WIDTH && y >= 0 && y < PIXEL_FONT_HEIGHT);
    char digit = GLYPHS[character - ' '][y];
    if (!digit)
        return false;
    int row = digit >= 'a' ? digit - 'a' + 10 : digit - '0';
    return row >> (PIXEL_FONT_WIDTH - 1 - x) & 1;
}

bool pixel_font_has(uint32_t character) {
    char substitute = pixel_font_substitute(character);
    return (uint32_t)substitute == character || (substitute != '?' && !is_letter(substitute));
}
