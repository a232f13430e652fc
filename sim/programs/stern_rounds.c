/* Signs with fewer rounds than a set has, since a whole signature takes minutes to simulate.
 *
 * In: the scheme's id, the rounds, 1 for the portable back end or else 0, and a byte that
 * all randomness repeats. Out: the cycles (4 bytes), the length (2 bytes) and the signature. */
#include "common/bytes.h"
#include "hardware.h"
#include "scheme/stern.h"
#include "service_platform.h"

static _Alignas(COSET_ALIGNMENT) uint8_t workspace[4096];
static _Alignas(COSET_ALIGNMENT) uint8_t key[512];
static uint8_t reply[4096];

static int repeat_byte(void *user, uint8_t *out, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        out[i] = *(const uint8_t *)user;
    }
    return 0;
}

static int serve(void)
{
    static const uint8_t zeros[COSET_DIGEST_BYTES];
    coset_scheme scheme = *coset_scheme_by_id(platform_get_byte());
    coset_stern_parameters set = *(const coset_stern_parameters *)scheme.parameters;
    set.rounds = platform_get_byte();
    scheme.parameters = &set;
    scheme.info.signature_bytes = sizeof reply - 6;
    const coset_backend *backend = platform_get_byte() ? &coset_portable_backend : NULL;
    uint8_t fresh = platform_get_byte();
    const coset_context context = {
        backend, workspace, sizeof workspace, {repeat_byte, &fresh}, {0}};
    coset_key *loaded = (void *)key;
    coset_sign_result result;

    int status = coset_key_load(&context, &scheme, loaded, sizeof key, zeros, COSET_SEED_BYTES);
    platform_settle();
    const uint32_t start = cycle_counter();
    status |= coset_sign(&context, loaded, NULL, zeros, sizeof zeros, reply + 6, sizeof reply - 6,
                         &result);
    store_le32(reply, cycle_counter() - start);
    store_le16(reply + 4, (uint16_t)result.signature_bytes);
    for (size_t i = 0; status == COSET_OK && i < 6 + result.signature_bytes; i++) {
        platform_put_byte(reply[i]);
    }
    return status;
}

int main(void)
{
    sdram_start();
    while (serve() == COSET_OK) {
    }
    return 1;
}
