// Makes the rows that squaring modulo sigma needs: z^k mod sigma, for each even k from T to
// 2 T - 2, lowest first. A row is T elements, and element i is at bit i * Degree.
//
// locator_i is sigma but for its leading coefficient, whose inverse is scale_i.
// Latency and period: T cycles. clear_i zeroes every register. Secret: all data.
module coset_cfs_powers #(
    parameter int Degree = 20,
    parameter logic [Degree:0] Modulus = 'h100009,
    parameter int T = 8
) (
    input  logic                      clk_i,
    input  logic                      clear_i,
    input  logic                      valid_i,
    output logic                      ready_o,
    input  logic [      T*Degree-1:0] locator_i,
    input  logic [        Degree-1:0] scale_i,
    output logic                      valid_o,
    input  logic                      ready_i,
    output logic [(T/2)*T*Degree-1:0] rows_o
);
  localparam int RowBits = T * Degree;

  logic load, run;
  logic [$clog2(T)-1:0] step;
  logic [RowBits-1:0] base_q, power_d, power_q, folded;

  coset_cfs_stage #(T - 1) u_stage (
      .clk_i,
      .clear_i,
      .valid_i,
      .ready_o,
      .load_o(load),
      .run_o (run),
      .step_o(step),
      .valid_o,
      .ready_i
  );

  for (genvar i = 0; i < T; i++) begin : g_fold
    coset_gf_mul #(Degree, Modulus) u_product (
        .en_i(run),
        .alt_i(1'b0),
        .a_i(base_q[i*Degree+:Degree]),
        .b_i(power_q[RowBits-1-:Degree]),
        .product_o(folded[i*Degree+:Degree])
    );
  end

  // Each step multiplies by z, and gives z^(T + step). The first starts from scale_i z^(T - 1),
  // and so makes sigma monic with the same multipliers.
  assign power_d = (power_q << Degree) ^ folded;

  always_ff @(posedge clk_i) begin
    if (clear_i) power_q <= '0;
    else if (load) power_q <= RowBits'(scale_i) << (RowBits - Degree);
    else if (run) power_q <= power_d;

    if (clear_i) base_q <= '0;
    else if (load) base_q <= locator_i;
    else if (run && step == 0) base_q <= power_d;

    for (int row = 0; row < T / 2; row++) begin
      if (clear_i) rows_o[row*RowBits+:RowBits] <= '0;
      else if (run && 32'(step) == 2 * row + T % 2) rows_o[row*RowBits+:RowBits] <= power_d;
    end
  end
endmodule
