/* Lets the tests run Classic McEliece at sizes and in fields that the table does not list. */
#include "scheme/mceliece.h"

/* F(y) is y^t + y^middle + 1. The result lasts until the next call. */
const coset_scheme *custom_scheme(const coset_goppa_code *code, uint8_t middle,
                                  bool semi_systematic);

const coset_scheme *custom_scheme(const coset_goppa_code *code, uint8_t middle,
                                  bool semi_systematic)
{
    static coset_goppa_parameters parameters;
    static coset_scheme scheme = {.family = &coset_mceliece, .parameters = &parameters};
    parameters = (coset_goppa_parameters){*code, {{middle, 0}, {1, 1}}, semi_systematic};
    scheme.info = (coset_scheme_info){
        .name = "custom",
        .public_key_bytes = (uint32_t)(goppa_rows(code) * bytes_for_bits(goppa_dimension(code))),
        .secret_key_bytes =
            (uint32_t)(COSET_GOPPA_REJECTION_AT(code->t, code->support_bits) + code->n / 8U),
        .ciphertext_bytes = (uint32_t)bytes_for_bits(goppa_rows(code)),
        .shared_secret_bytes = COSET_MCELIECE_SECRET_BYTES,
    };
    return &scheme;
}
