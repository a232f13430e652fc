/* Reads a mceliece348864 secret key from the UART, then answers each ciphertext with its secret. */
#include <coset.h>
#include <generated/csr.h>

enum {
    SECRET_KEY_BYTES = 6492,
    CIPHERTEXT_BYTES = 96,
    SECRET_BYTES = 32,
    UART_RECEIVED = 2
};

/* coset_key_bytes() and coset_workspace_bytes() give the exact sizes. These two are too small for
 * decoding in software, so a missing Goppa unit cannot pass unnoticed. */
static _Alignas(COSET_ALIGNMENT) uint8_t key_memory[7168];
static _Alignas(COSET_ALIGNMENT) uint8_t workspace[512];
static uint8_t input[SECRET_KEY_BYTES];

static void receive(size_t bytes)
{
    for (size_t i = 0; i < bytes; i++) {
        while (uart_rxempty_read()) {
        }
        input[i] = (uint8_t)uart_rxtx_read();
        uart_ev_pending_write(UART_RECEIVED);
    }
}

static void send(const uint8_t *data, size_t bytes)
{
    for (size_t i = 0; i < bytes; i++) {
        while (uart_txfull_read()) {
        }
        uart_rxtx_write(data[i]);
    }
}

/* LiteX's start-up code names it. Interrupts stay off. */
void isr(void);
void isr(void)
{
}

int main(void)
{
    const coset_scheme *scheme = coset_scheme_by_name("mceliece348864");
    const coset_context context = {.workspace = workspace, .workspace_bytes = sizeof workspace};
    coset_key *key = (coset_key *)key_memory;

    receive(SECRET_KEY_BYTES);
    int status = coset_key_load(&context, scheme, key, sizeof key_memory, input, SECRET_KEY_BYTES);
    coset_wipe(input, sizeof input);

    while (status == COSET_OK) {
        uint8_t secret[SECRET_BYTES];
        receive(CIPHERTEXT_BYTES);
        status = coset_decap(&context, key, input, CIPHERTEXT_BYTES, secret, sizeof secret);
        send(secret, sizeof secret);
        coset_wipe(secret, sizeof secret);
    }
    coset_key_wipe(key);
    return status;
}
