/* NIST's calls: crypto_kem_<set>_keypair, _enc and _dec; crypto_sign_<set>_keypair,
 * crypto_sign_<set> and crypto_sign_<set>_open. <set> is a set's name, with _ for each -. Define
 * COSET_NIST_SET as one, such as mceliece348864, to get the plain crypto_* and CRYPTO_* names too.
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

/* A signed message is the signature's length in 4 bytes, little-endian, the signature, and the
 * message. `m` and `sm` may overlap. Failed signing keeps `m`. Opening writes `m` only if the
 * signature is valid. */
#define COSET_NIST_LENGTH_BYTES 4
int coset_nist_sign(coset_nist_binding binding, unsigned char *sm, unsigned long long *smlen,
                    const unsigned char *m, unsigned long long mlen, const unsigned char *sk);
int coset_nist_open(coset_nist_binding binding, unsigned char *m, unsigned long long *mlen,
                    const unsigned char *sm, unsigned long long smlen, const unsigned char *pk);

/* The names that the plain CRYPTO_* stand for, whatever the kind of the set. */
#define COSET_NIST_SIZES(set, pk_bytes, sk_bytes, bytes) \
    enum {                                               \
        coset_nist_##set##_PUBLICKEYBYTES = (pk_bytes),  \
        coset_nist_##set##_SECRETKEYBYTES = (sk_bytes),  \
        coset_nist_##set##_BYTES = (bytes)               \
    };

#define COSET_NIST_SIGNATURE(set, pk_bytes, sk_bytes, signature_bytes)                            \
    COSET_NIST_SIZES(set, pk_bytes, sk_bytes, COSET_NIST_LENGTH_BYTES + (signature_bytes))        \
    enum {                                                                                        \
        crypto_sign_##set##_PUBLICKEYBYTES = (pk_bytes),                                          \
        crypto_sign_##set##_SECRETKEYBYTES = (sk_bytes),                                          \
        crypto_sign_##set##_BYTES = coset_nist_##set##_BYTES                                      \
    };                                                                                            \
    static inline int crypto_sign_##set##_keypair(unsigned char *pk, unsigned char *sk)           \
    {                                                                                             \
        const coset_nist_binding binding = {#set, randombytes, coset_nist_memory};                \
        return coset_nist_keypair(binding, pk, sk);                                               \
    }                                                                                             \
    static inline int crypto_sign_##set(unsigned char *sm, unsigned long long *smlen,             \
                                        const unsigned char *m, unsigned long long mlen,          \
                                        const unsigned char *sk)                                  \
    {                                                                                             \
        const coset_nist_binding binding = {#set, randombytes, coset_nist_memory};                \
        return coset_nist_sign(binding, sm, smlen, m, mlen, sk);                                  \
    }                                                                                             \
    static inline int crypto_sign_##set##_open(unsigned char *m, unsigned long long *mlen,        \
                                               const unsigned char *sm, unsigned long long smlen, \
                                               const unsigned char *pk)                           \
    {                                                                                             \
        const coset_nist_binding binding = {#set, NULL, coset_nist_memory};                       \
        return coset_nist_open(binding, m, mlen, sm, smlen, pk);                                  \
    }

#define COSET_NIST_KEM(set, pk_bytes, sk_bytes, ct_bytes)                                \
    COSET_NIST_SIZES(set, pk_bytes, sk_bytes, 32)                                        \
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

#include "coset_nist_sets.h"

#ifdef COSET_NIST_SET
/* Two steps each, so that COSET_NIST_SET expands before it is pasted or quoted. */
#define COSET_NIST_PASTE(prefix, set, suffix) prefix##set##suffix
#define COSET_NIST_NAME(prefix, set, suffix) COSET_NIST_PASTE(prefix, set, suffix)
#define COSET_NIST_QUOTE(set) #set
#define COSET_NIST_TEXT(set) COSET_NIST_QUOTE(set)

#define CRYPTO_ALGNAME COSET_NIST_TEXT(COSET_NIST_SET)
#define CRYPTO_PUBLICKEYBYTES COSET_NIST_NAME(coset_nist_, COSET_NIST_SET, _PUBLICKEYBYTES)
#define CRYPTO_SECRETKEYBYTES COSET_NIST_NAME(coset_nist_, COSET_NIST_SET, _SECRETKEYBYTES)
#define CRYPTO_BYTES COSET_NIST_NAME(coset_nist_, COSET_NIST_SET, _BYTES)
#define CRYPTO_CIPHERTEXTBYTES COSET_NIST_NAME(crypto_kem_, COSET_NIST_SET, _CIPHERTEXTBYTES)
#define crypto_kem_keypair COSET_NIST_NAME(crypto_kem_, COSET_NIST_SET, _keypair)
#define crypto_kem_enc COSET_NIST_NAME(crypto_kem_, COSET_NIST_SET, _enc)
#define crypto_kem_dec COSET_NIST_NAME(crypto_kem_, COSET_NIST_SET, _dec)

/* A program that signs with another library keeps that library's names. */
#if COSET_NIST_NAME(COSET_NIST_SIGNS_, COSET_NIST_SET, )
#define crypto_sign_keypair COSET_NIST_NAME(crypto_sign_, COSET_NIST_SET, _keypair)
#define crypto_sign COSET_NIST_NAME(crypto_sign_, COSET_NIST_SET, )
#define crypto_sign_open COSET_NIST_NAME(crypto_sign_, COSET_NIST_SET, _open)
#endif
#endif

#ifdef __cplusplus
}
#endif

#endif
