/* NIST's KEM calls: crypto_kem_<set>_keypair, _enc and _dec. Define COSET_NIST_SET as a set's
 * name, such as mceliece348864, to get the plain crypto_kem_* and CRYPTO_* names too.
 *
 * They return 0 or an error of coset.h. The program defines the two functions below. */
#ifndef COSET_NIST_H
#define COSET_NIST_H

#include "coset.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Returns 0 on success. */
int randombytes(unsigned char *out, unsigned long long length);

/* NIST's calls have no workspace, and Coset's would not fit a small stack. This lends `bytes`
 * bytes, aligned to COSET_ALIGNMENT, until the call that asked returns; or gives NULL.
 * Each call asks once, and leaves no secret there. */
void *coset_nist_memory(size_t bytes);

/* The library reaches those two only through this, so programs that do not include this
 * header need not define them. */
typedef struct {
    const char *scheme;
    int (*randombytes)(unsigned char *out, unsigned long long length);
    void *(*memory)(size_t bytes);
} coset_nist_binding;

int coset_nist_keypair(coset_nist_binding binding, unsigned char *pk, unsigned char *sk);
int coset_nist_enc(coset_nist_binding binding, unsigned char *ct, unsigned char *ss,
                   const unsigned char *pk);
int coset_nist_dec(coset_nist_binding binding, unsigned char *ss, const unsigned char *ct,
                   const unsigned char *sk);

#define COSET_NIST_KEM(set, pk_bytes, sk_bytes, ct_bytes)                                \
    enum {                                                                               \
        crypto_kem_##set##_PUBLICKEYBYTES = (pk_bytes),                                  \
        crypto_kem_##set##_SECRETKEYBYTES = (sk_bytes),                                  \
        crypto_kem_##set##_CIPHERTEXTBYTES = (ct_bytes),                                 \
        crypto_kem_##set##_BYTES = 32                                                    \
    };                                                                                   \
    static inline int crypto_kem_##set##_keypair(unsigned char *pk, unsigned char *sk)   \
    {                                                                                    \
        const coset_nist_binding binding = {#set, randombytes, coset_nist_memory};       \
        return coset_nist_keypair(binding, pk, sk);                                      \
    }                                                                                    \
    static inline int crypto_kem_##set##_enc(unsigned char *ct, unsigned char *ss,       \
                                             const unsigned char *pk)                    \
    {                                                                                    \
        const coset_nist_binding binding = {#set, randombytes, coset_nist_memory};       \
        return coset_nist_enc(binding, ct, ss, pk);                                      \
    }                                                                                    \
    static inline int crypto_kem_##set##_dec(unsigned char *ss, const unsigned char *ct, \
                                             const unsigned char *sk)                    \
    {                                                                                    \
        const coset_nist_binding binding = {#set, NULL, coset_nist_memory};              \
        return coset_nist_dec(binding, ss, ct, sk);                                      \
    }

COSET_NIST_KEM(mceliece348864, 261120, 6492, 96)
COSET_NIST_KEM(mceliece348864f, 261120, 6492, 96)
COSET_NIST_KEM(mceliece460896, 524160, 13608, 156)
COSET_NIST_KEM(mceliece460896f, 524160, 13608, 156)
COSET_NIST_KEM(mceliece6688128, 1044992, 13932, 208)
COSET_NIST_KEM(mceliece6688128f, 1044992, 13932, 208)
COSET_NIST_KEM(mceliece6960119, 1047319, 13948, 194)
COSET_NIST_KEM(mceliece6960119f, 1047319, 13948, 194)
COSET_NIST_KEM(mceliece8192128, 1357824, 14120, 208)
COSET_NIST_KEM(mceliece8192128f, 1357824, 14120, 208)

#ifdef COSET_NIST_SET
/* Two steps each, so that COSET_NIST_SET expands before it is pasted or quoted. */
#define COSET_NIST_PASTE(set, suffix) crypto_kem_##set##_##suffix
#define COSET_NIST_NAME(set, suffix) COSET_NIST_PASTE(set, suffix)
#define COSET_NIST_QUOTE(set) #set
#define COSET_NIST_TEXT(set) COSET_NIST_QUOTE(set)

#define CRYPTO_ALGNAME COSET_NIST_TEXT(COSET_NIST_SET)
#define CRYPTO_PUBLICKEYBYTES COSET_NIST_NAME(COSET_NIST_SET, PUBLICKEYBYTES)
#define CRYPTO_SECRETKEYBYTES COSET_NIST_NAME(COSET_NIST_SET, SECRETKEYBYTES)
#define CRYPTO_CIPHERTEXTBYTES COSET_NIST_NAME(COSET_NIST_SET, CIPHERTEXTBYTES)
#define CRYPTO_BYTES COSET_NIST_NAME(COSET_NIST_SET, BYTES)
#define crypto_kem_keypair COSET_NIST_NAME(COSET_NIST_SET, keypair)
#define crypto_kem_enc COSET_NIST_NAME(COSET_NIST_SET, enc)
#define crypto_kem_dec COSET_NIST_NAME(COSET_NIST_SET, dec)
#endif

#ifdef __cplusplus
}
#endif

#endif
