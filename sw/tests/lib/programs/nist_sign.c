/* NIST's signature calls for COSET_NIST_SET. Standard input is the random source, and standard
 * output gets the public key, the secret key and the signed message. */
#ifndef COSET_NIST_SET
#define COSET_NIST_SET cfs_toy
#endif

#include "coset_nist.h"
#include "kem_run.h"

static const unsigned char message[] = "A message";
static unsigned char pk[CRYPTO_PUBLICKEYBYTES];
static unsigned char sk[CRYPTO_SECRETKEYBYTES];
static unsigned char sm[CRYPTO_BYTES + sizeof message];
static unsigned char opened[sizeof sm];
static _Alignas(COSET_ALIGNMENT) unsigned char pool[1 << 20];
static int is_source_dead;

int randombytes(unsigned char *out, unsigned long long length)
{
    return is_source_dead || fread(out, 1, length, stdin) != length;
}

void *coset_nist_memory(size_t bytes)
{
    return bytes <= sizeof pool ? pool : NULL;
}

int main(void)
{
    unsigned long long smlen = 0;
    unsigned long long mlen = 1;
    require(crypto_sign_keypair(pk, sk) == 0, "keypair succeeds");
    memcpy(sm, message, sizeof message);
    is_source_dead = 1;
    if (crypto_sign(sm, &smlen, sm, sizeof message, sk) == 0) { /* Parallel-CFS draws nothing */
        require(crypto_sign_open(sm, &mlen, sm, smlen, pk) == 0, "it signs with no randomness");
    }
    require(memcmp(sm, message, sizeof message) == 0, "failing in place keeps the message");
    is_source_dead = 0;
    require(crypto_sign(sm, &smlen, sm, sizeof message, sk) == 0, "signing in place succeeds");
    require(pool[0] == 0 && memcmp(pool, pool + 1, sizeof pool - 1) == 0, "the memory is wiped");
    require(fwrite(pk, sizeof pk, 1, stdout) + fwrite(sk, sizeof sk, 1, stdout) +
                    fwrite(sm, smlen, 1, stdout) ==
                3,
            "the output is written");

    for (unsigned long long cut = 0; cut < smlen; cut++) {
        require(crypto_sign_open(opened, &mlen, sm, cut, pk) != 0, "a cut is refused");
        require(mlen == 0 && opened[0] == 0, "a refused message is not given out");
    }
    require(crypto_sign_open(sm, &mlen, sm, smlen, pk) == 0, "opening in place succeeds");
    require(mlen == sizeof message && memcmp(sm, message, mlen) == 0, "the message is whole");
    return 0;
}
