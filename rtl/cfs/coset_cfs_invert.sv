// Inverts a field element as a^(2^Degree - 2), so 0 gives 0, and carries other data along.
// Latency and period: Degree - 1 cycles. clear_i zeroes every register. Secret: all data.
module coset_cfs_invert #(
    parameter int Degree = 20,
    parameter logic [Degree:0] Modulus = 'h100009,
    parameter int CarriedBits = 1
) (
    input  logic                   clk_i,
    input  logic                   clear_i,
    input  logic                   valid_i,
    output logic                   ready_o,
    input  logic [     Degree-1:0] element_i,
    input  logic [CarriedBits-1:0] carried_i,
    output logic                   valid_o,
    input  logic                   ready_i,
    output logic [     Degree-1:0] inverse_o,
    output logic [CarriedBits-1:0] carried_o
);
  logic load, run;
  logic [$clog2(Degree - 1)-1:0] unused_step;
  logic [Degree-1:0] element_q, power_d, power_q;  // the power is a^(2^(step + 1) - 1)

  coset_cfs_stage #(Degree - 2) u_stage (
      .clk_i,
      .clear_i,
      .valid_i,
      .ready_o,
      .load_o(load),
      .run_o (run),
      .step_o(unused_step),
      .valid_o,
      .ready_i
  );
  coset_gf_square #(Degree, Modulus) u_square (
      .en_i(1'b1),
      .alt_i(1'b0),
      .a_i(power_q),
      .square_o(inverse_o)
  );
  coset_gf_mul #(Degree, Modulus) u_product (
      .en_i(run),
      .alt_i(1'b0),
      .a_i(inverse_o),
      .b_i(element_q),
      .product_o(power_d)
  );

  always_ff @(posedge clk_i)
    if (clear_i) {element_q, power_q, carried_o} <= '0;
    else if (load) {element_q, power_q, carried_o} <= {element_i, element_i, carried_i};
    else if (run) power_q <= power_d;
endmodule
