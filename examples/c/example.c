/* Agrees on a secret and checks a signature, with the installed library:
 *
 *     cc example.c $(pkg-config --cflags --libs coset) */
#include <coset.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>

/* Enough for these schemes on any back end. coset_workspace_bytes(), coset_key_bytes() and
 * coset_scheme_describe() give the exact sizes, and every call checks them. */
static _Alignas(COSET_ALIGNMENT) uint8_t workspace[1 << 20];
static _Alignas(COSET_ALIGNMENT) uint8_t key_memory[1 << 16];
static uint8_t public_key[1 << 18];
static uint8_t secret_key[1 << 13];
static uint8_t signature[1 << 16];

static int read_random(void *user, uint8_t *out, size_t length)
{
    (void)user;
    return getrandom(out, length, 0) != (ssize_t)length;
}

static const coset_context context = {
    .workspace = workspace,
    .workspace_bytes = sizeof workspace,
    .random = {read_random, NULL},
};

static void check(int error)
{
    if (error != COSET_OK) {
        (void)fprintf(stderr, "%s\n", coset_error_text(error));
        exit(EXIT_FAILURE);
    }
}

/* Leaves the public key in `public_key`. */
static coset_key *new_key(const coset_scheme *scheme)
{
    const coset_scheme_info *sizes = coset_scheme_describe(scheme);
    coset_key *key = (coset_key *)key_memory;
    check(coset_keygen(&context, scheme, public_key, sizes->public_key_bytes, secret_key,
                       sizes->secret_key_bytes));
    check(coset_key_load(&context, scheme, key, sizeof key_memory, secret_key,
                         sizes->secret_key_bytes));
    coset_wipe(secret_key, sizeof secret_key);
    return key;
}

static void agree(const coset_scheme *scheme)
{
    coset_key *key = new_key(scheme);
    uint8_t ciphertext[96];
    uint8_t sent[32];
    uint8_t received[32];
    check(coset_encap(&context, scheme, public_key, coset_scheme_describe(scheme)->public_key_bytes,
                      ciphertext, sizeof ciphertext, sent, sizeof sent));
    check(coset_decap(&context, key, ciphertext, sizeof ciphertext, received, sizeof received));
    coset_key_wipe(key);
    puts(memcmp(sent, received, sizeof sent) == 0 ? "The secrets agree." : "The secrets differ.");
}

static void sign(const coset_scheme *scheme)
{
    static const uint8_t message[] = "Hello";
    coset_key *key = new_key(scheme);
    uint8_t digest[COSET_DIGEST_BYTES];
    coset_sign_result made;
    check(coset_digest(NULL, message, sizeof message, digest, sizeof digest));
    check(
        coset_sign(&context, key, NULL, digest, sizeof digest, signature, sizeof signature, &made));
    coset_key_wipe(key);
    check(coset_verify(&context, scheme, public_key,
                       coset_scheme_describe(scheme)->public_key_bytes, digest, sizeof digest,
                       signature, made.signature_bytes));
    puts("The signature is valid.");
}

int main(void)
{
    agree(coset_scheme_by_name("mceliece348864f"));
    sign(coset_scheme_by_name("stern-653"));
    return EXIT_SUCCESS;
}
