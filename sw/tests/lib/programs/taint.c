/* taint SCHEME BACKEND, under Valgrind: secrets are marked undefined, so that Memcheck reports any
 * branch or address that depends on them. */
#include "tainted.h"

/* If the taint were lost on the way, silence would prove nothing. */
static void reveal_secret(const uint8_t *secret)
{
    uint8_t undefined_bits[SECRET_BYTES] = {0};
    require(VALGRIND_GET_VBITS(secret, undefined_bits, SECRET_BYTES) == 1, "Memcheck is running");
    for (size_t i = 0; i < SECRET_BYTES; i++) {
        require(undefined_bits[i] == UINT8_MAX, "the taint reaches the shared secret");
    }
    VALGRIND_MAKE_MEM_DEFINED(secret, SECRET_BYTES);
}

int main(int argc, char **argv)
{
    static kem_run run;
    require(argc == 3, "usage: taint SCHEME BACKEND");
    begin_run(&run, argv[1], argv[2], 0);
    run.context[COSET_KEYGEN].random.read = read_secret;
    run.context[COSET_ENCAP].random.read = read_secret;

    require(perform(&run, COSET_KEYGEN) == COSET_OK, "keygen succeeds");
    VALGRIND_MAKE_MEM_UNDEFINED(run.secret_key, run.info->secret_key_bytes);
    require(perform(&run, COSET_KEY_LOAD) == COSET_OK, "the key loads");
    require(perform(&run, COSET_ENCAP) == COSET_OK, "encap succeeds");
    reveal_secret(run.sent);
    for (int flipped = 0; flipped < 2; flipped++) {
        run.ciphertext[0] ^= (uint8_t)flipped;
        require(perform(&run, COSET_DECAP) == COSET_OK, "decap succeeds");
        reveal_secret(run.received);
        require((memcmp(run.sent, run.received, SECRET_BYTES) != 0) == flipped,
                "only the intact ciphertext gives the secret");
    }
    return puts("passed") < 0;
}
