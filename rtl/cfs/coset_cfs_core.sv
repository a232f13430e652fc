// The guess loop of Parallel-CFS: finds the first attempt k, with first_i <= k < end_i, whose
// locator splits. Attempt k guesses, modulo 2^Degree as integers,
//
//   beta = offset 0 + k,  gamma = offset 1 + k + (k >> Degree).
//
// A job is taken when job_valid_i and job_ready_o are high. The inputs but for first_i must then
// hold still until its result has been taken. Without found_o, attempt_o is end_i, or first_i if
// that is greater. The pipeline is zeroed after each job, and by clear_i, which also ends one.
// Cycles depend only on the number of attempts. Secret: goppa_i, syndrome_i, offsets_i.
module coset_cfs_core #(
    parameter int Degree = 20,
    parameter logic [Degree:0] Modulus = 'h100009,
    parameter int T = 8,
    parameter int Multipliers = T * (T / 2)
) (
    input  logic                  clk_i,
    input  logic                  clear_i,
    input  logic                  job_valid_i,
    output logic                  job_ready_o,
    input  logic [  T*Degree-1:0] goppa_i,
    input  logic [2*T*Degree-1:0] syndrome_i,
    input  logic [  2*Degree-1:0] offsets_i,
    input  logic                  two_guesses_i,
    input  logic [          31:0] first_i,
    input  logic [          31:0] end_i,
    output logic                  result_valid_o,
    input  logic                  result_ready_i,
    output logic                  found_o,
    output logic [          31:0] attempt_o
);
  if (Degree > 31) begin : g_bad_degree
    $error("coset_cfs_core: need Degree <= 31");
  end

  // The pipeline runs ahead of the verdicts, which come in order.
  logic idle_q, guess_ready, adjusted_valid, adjusted_ready, locator_valid, locator_ready;
  logic verdict_valid, splits, missed_q, hit_q;
  logic [31:0] issued_q;
  logic [Degree-1:0] beta, gamma;
  logic [2*T*Degree-1:0] adjusted;
  logic [(T+1)*Degree-1:0] locator;
  logic [T*Degree-1:0] unused_power;

  assign beta  = offsets_i[0+:Degree] + issued_q[Degree-1:0];
  assign gamma = offsets_i[Degree+:Degree] + issued_q[Degree-1:0] + Degree'(issued_q >> Degree);

  coset_cfs_adjust #(Degree, Modulus, T) u_adjust (
      .clk_i,
      .clear_i(idle_q),
      .goppa_i,
      .syndrome_i,
      .two_guesses_i,
      .valid_i(!idle_q),
      .ready_o(guess_ready),
      .guesses_i({gamma, beta}),
      .valid_o(adjusted_valid),
      .ready_i(adjusted_ready),
      .adjusted_o(adjusted)
  );
  coset_cfs_key_equation #(Degree, Modulus, T) u_key_equation (
      .clk_i,
      .clear_i(idle_q),
      .valid_i(adjusted_valid),
      .ready_o(adjusted_ready),
      .syndrome_i(adjusted),
      .valid_o(locator_valid),
      .ready_i(locator_ready),
      .locator_o(locator)
  );
  coset_cfs_split #(Degree, Modulus, T, Multipliers) u_split (
      .clk_i,
      .clear_i(idle_q),
      .valid_i(locator_valid),
      .ready_o(locator_ready),
      .locator_i(locator),
      .valid_o(verdict_valid),
      .ready_i(1'b1),
      .power_o(unused_power),
      .splits_o(splits)
  );

  logic is_spent;
  assign is_spent = attempt_o >= end_i;
  assign job_ready_o = idle_q && !result_valid_o;

  always_ff @(posedge clk_i) begin
    hit_q <= verdict_valid && splits && !idle_q && !clear_i;
    missed_q <= verdict_valid && !splits && !idle_q && !clear_i;

    if (clear_i) begin
      {idle_q, result_valid_o, found_o} <= 3'b100;
      {issued_q, attempt_o} <= '0;
    end else if (job_valid_i && job_ready_o) begin
      {idle_q, found_o} <= 2'b00;
      {issued_q, attempt_o} <= {first_i, first_i};
    end else if (idle_q) begin
      if (result_ready_i) result_valid_o <= 1'b0;
    end else if (is_spent || hit_q) begin
      {idle_q, result_valid_o, found_o} <= {2'b11, !is_spent};
    end else begin
      if (guess_ready) issued_q <= issued_q + 1'b1;
      if (missed_q) attempt_o <= attempt_o + 1'b1;
    end
  end
endmodule
