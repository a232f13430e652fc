// Adds two guessed positions to a syndrome in polynomial form, with no inversion:
//
//   S_i = G1 G2 R_i + G2 beta^i + G1 gamma^i,  where G1 = g(beta)^2 and G2 = g(gamma)^2.
//
// That is the adjusted syndrome times G1 G2, which has the same locator. With one guess, G2 is 1
// and the last term is left out. Element i of a vector is at bit i * Degree; g is monic, and
// goppa_i lacks its leading 1. goppa_i, syndrome_i and two_guesses_i must hold still.
// Latency: 3 T + 2 cycles. Period: 2 T + 1. clear_i zeroes every register. Secret: all data.
module coset_cfs_adjust #(
    parameter int Degree = 20,
    parameter logic [Degree:0] Modulus = 'h100009,
    parameter int T = 8
) (
    input  logic                  clk_i,
    input  logic                  clear_i,
    input  logic [  T*Degree-1:0] goppa_i,
    input  logic [2*T*Degree-1:0] syndrome_i,
    input  logic                  two_guesses_i,
    input  logic                  valid_i,
    output logic                  ready_o,
    input  logic [  2*Degree-1:0] guesses_i,      // beta, then gamma
    output logic                  valid_o,
    input  logic                  ready_i,
    output logic [2*T*Degree-1:0] adjusted_o
);
  // First g is evaluated at the guesses, by Horner's rule. Then the sums are made one by one.
  logic horner_load, horner_run, horner_valid, sums_ready, sums_load, sums_run;
  logic [$clog2(T + 1)-1:0] horner_step;
  logic [$clog2(2 * T + 1)-1:0] sums_step;

  coset_cfs_stage #(T) u_horner (
      .clk_i,
      .clear_i,
      .valid_i,
      .ready_o,
      .load_o (horner_load),
      .run_o  (horner_run),
      .step_o (horner_step),
      .valid_o(horner_valid),
      .ready_i(sums_ready)
  );
  coset_cfs_stage #(2 * T) u_sums (
      .clk_i,
      .clear_i,
      .valid_i(horner_valid),
      .ready_o(sums_ready),
      .load_o (sums_load),
      .run_o  (sums_run),
      .step_o (sums_step),
      .valid_o,
      .ready_i
  );

  logic [Degree-1:0] coefficient, original, scale_d, scale_q, scaled;
  logic [2*Degree-1:0] weights, terms;

  always_comb begin
    coefficient = '0;
    original = '0;
    for (int i = 0; i < T; i++) begin
      if (32'(horner_step) == i) coefficient = goppa_i[(T-1-i)*Degree+:Degree];
    end
    for (int i = 0; i < 2 * T; i++) begin
      if (32'(sums_step) == i) original = syndrome_i[i*Degree+:Degree];
    end
  end

  for (genvar n = 0; n < 2; n++) begin : g_guess
    logic [Degree-1:0] point_q, value_q, product, square, ratio_q, term_q, term_d;
    logic in_use;

    assign in_use = n == 0 || two_guesses_i;
    assign weights[n*Degree+:Degree] = in_use ? square : Degree'(1);
    assign terms[n*Degree+:Degree] = term_q;

    coset_gf_mul #(Degree, Modulus) u_value (
        .en_i(horner_run),
        .alt_i(1'b0),
        .a_i(value_q),
        .b_i(point_q),
        .product_o(product)
    );
    coset_gf_square #(Degree, Modulus) u_weight (
        .en_i(sums_load),
        .alt_i(1'b0),
        .a_i(value_q),
        .square_o(square)
    );
    coset_gf_mul #(Degree, Modulus) u_term (
        .en_i(sums_run),
        .alt_i(1'b0),
        .a_i(term_q),
        .b_i(ratio_q),
        .product_o(term_d)
    );

    always_ff @(posedge clk_i) begin
      if (clear_i) {point_q, value_q} <= '0;
      else if (horner_load) {point_q, value_q} <= {guesses_i[n*Degree+:Degree], Degree'(1)};
      else if (horner_run) value_q <= product ^ coefficient;

      if (clear_i || !in_use) {ratio_q, term_q} <= '0;
      else if (sums_load) {ratio_q, term_q} <= {point_q, weights[(1-n)*Degree+:Degree]};
      else if (sums_run) term_q <= term_d;
    end
  end

  coset_gf_mul #(Degree, Modulus) u_scale (
      .en_i(sums_load),
      .alt_i(1'b0),
      .a_i(weights[0+:Degree]),
      .b_i(weights[Degree+:Degree]),
      .product_o(scale_d)
  );
  coset_gf_mul #(Degree, Modulus) u_scaled (
      .en_i(sums_run),
      .alt_i(1'b0),
      .a_i(original),
      .b_i(scale_q),
      .product_o(scaled)
  );

  always_ff @(posedge clk_i) begin
    if (clear_i) scale_q <= '0;
    else if (sums_load) scale_q <= scale_d;

    if (clear_i) adjusted_o <= '0;
    else if (sums_run) begin
      adjusted_o <= {
        scaled ^ terms[0+:Degree] ^ terms[Degree+:Degree], adjusted_o[2*T*Degree-1:Degree]
      };
    end
  end
endmodule
