/* A fuzzer's input is a script. Its first byte is a scheme's id. The rest makes choices and edits
 * valid data, so that a few bytes reach any part of a large key. Past its end it reads as zeros. */
#ifndef FUZZ_SCRIPT_H
#define FUZZ_SCRIPT_H

#include <stdbool.h>

#include "../lib/programs/kem_run.h"

typedef struct {
    uint8_t *data;
    size_t length;
} byte_string;

/* Each program defines this. A claim that it `require`s and that fails is a finding. */
void fuzz_scheme(const coset_scheme *scheme);

bool script_has_more(void);
uint8_t script_byte(void);
uint32_t script_number(size_t bytes);
void script_read(uint8_t *out, size_t length);

/* Overwrites, flips, fills and copies parts of `string`, as often as the script says. */
void script_edit(byte_string string);

/* An edited copy, perhaps of another length, and at any alignment. */
byte_string script_variant(byte_string original);

/* Memory of exactly this size, full of noise. It is freed when the input has been run. */
byte_string new_string(size_t length);

/* Saves from that fate all that was allocated since string_count() gave `count`. */
size_t string_count(void);
void keep_strings_since(size_t count);

bool is_same(byte_string a, byte_string b);
bool is_clear(byte_string string);

#endif
