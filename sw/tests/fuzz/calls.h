/* The library's calls, each with buffers of exactly the stated size and the same randomness.
 * Each requires that an error is one that bad data may cause, and that it clears the outputs. */
#ifndef FUZZ_CALLS_H
#define FUZZ_CALLS_H

#include "script.h"

enum {
    MOST_BACKENDS = 4
};

typedef struct {
    int status;
    byte_string sent; /* a ciphertext or a signature */
    byte_string shared_secret;
} outcome;

/* Valid data of one scheme. */
typedef struct {
    const coset_scheme *scheme;
    bool is_kem;
    byte_string public_key;
    byte_string secret_key;
    byte_string message;
    byte_string digest;
    outcome made; /* by encapsulating, or by signing the digest */
    coset_key *loaded[MOST_BACKENDS];
} sample;

typedef enum {
    FROM_MEMORY,
    FROM_STREAM,
    FROM_LOADED_KEY,
} input_route;

/* Generated at first use. */
const sample *sample_of(const coset_scheme *scheme);

coset_context new_context(const coset_backend *backend, uint32_t workspace_bytes);

/* Reads from `*rest`, which it shortens, and fails at its end. */
coset_source source_of(byte_string *rest);

int call_load(const coset_backend *backend, const coset_scheme *scheme, byte_string secret_key,
              coset_key **key);
outcome call_encap(const coset_backend *backend, const coset_scheme *scheme, byte_string public_key,
                   input_route route);
outcome call_decap(const coset_key *key, byte_string ciphertext);

/* Cancels after `patience` signs of life, since a damaged key may search for hours. */
outcome call_sign(const coset_key *key, const coset_sign_options *options, byte_string digest,
                  uint32_t patience);

/* Verifies by each route on each back end, and requires one verdict. */
int call_verify(const coset_scheme *scheme, byte_string public_key, byte_string digest,
                byte_string signature);

bool is_same_outcome(outcome a, outcome b);

#endif
