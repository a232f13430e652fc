// Inversion-free Berlekamp-Massey with a fixed 2t iterations.
//
// Iteration r runs over the coefficients, Cells at a time. It forms C <- gamma C + d B and
// B <- x (swap ? C : B), moves the window W_i = S_(r-i) on, and sums the next discrepancy
// d = sum C_i W_i. It skips the coefficients above r + 1, which are zero for any input.
// Iteration 0 only fills the window. Syndrome syndrome_index_o must arrive a cycle later.
//
// Out comes a non-zero multiple of the locator Y^t C(1/Y), highest coefficient first.
// It has the error's points as roots if the error has weight t.
// Hold alt_i and t_i from start_i to done_o.
//
// Latency: Words + t + 5 + sum over r = 0..2t of (1 + max(2, floor(min(r + 1, t) / Cells) + 1)),
// with Words = floor(MaxT / Cells) + 1. Secret: syndromes, locator, swaps.
module coset_goppa_bm #(
    parameter int Degree = 13,
    parameter logic [Degree:0] Modulus = 'h201B,
    parameter int AltDegree = 12,
    parameter logic [AltDegree:0] AltModulus = 'h1009,
    parameter int MaxT = 128,
    parameter int Cells = 9,
    localparam int Words = MaxT / Cells + 1,
    localparam int WordBits = $clog2(Words),
    localparam int TBits = $clog2(MaxT + 1),
    localparam int SyndromeBits = $clog2(2 * MaxT)
) (
    input  logic                    clk_i,
    input  logic                    wipe_i,
    input  logic [    WordBits-1:0] sweep_i,
    input  logic                    alt_i,
    input  logic [       TBits-1:0] t_i,
    input  logic                    start_i,
    output logic                    done_o,
    output logic [SyndromeBits-1:0] syndrome_index_o,
    input  logic [      Degree-1:0] syndrome_i,
    output logic                    locator_valid_o,
    output logic [       TBits-1:0] locator_index_o,
    output logic [      Degree-1:0] locator_o
);
  localparam int CellBits = Cells > 1 ? $clog2(Cells) : 1;
  localparam int Row = Cells * Degree;
  localparam int CountBits = TBits + 2;

  // With under three words, the first would be read while it is being initialised.
  if (Cells < 1 || 2 * Cells > MaxT) begin : g_bad_cells
    $error("coset_goppa_bm: Cells must be in 1..MaxT/2");
  end

  // Stage 0 addresses the state.
  typedef enum logic [2:0] {
    Idle,
    Initialise,
    Iterate,
    Gap,
    Settle,
    Emit
  } state_e;

  state_e state_q;
  logic [WordBits-1:0] word_q;
  logic [CellBits-1:0] cell_q;
  logic [TBits-1:0] index_q;
  logic [CountBits-1:0] round_q, covered_q;
  logic last_word;

  // Two words at least, so that a word is written back before it is read again.
  assign last_word = word_q != '0 && (covered_q > CountBits'(t_i) || covered_q > round_q + 1'b1);
  assign syndrome_index_o = round_q[SyndromeBits-1:0];

  always_ff @(posedge clk_i) begin
    if (wipe_i || start_i) begin
      state_q <= wipe_i ? Idle : Initialise;
      word_q <= '0;
      cell_q <= '0;
      index_q <= '0;
      round_q <= '0;
      covered_q <= CountBits'(Cells);
    end else begin
      case (state_q)
        Initialise: begin
          word_q <= word_q + 1'b1;
          if (word_q == WordBits'(Words - 1)) begin
            state_q <= Iterate;
            word_q  <= '0;
          end
        end
        Iterate: begin
          word_q <= last_word ? '0 : word_q + 1'b1;
          covered_q <= (last_word ? '0 : covered_q) + CountBits'(Cells);
          if (last_word) state_q <= Gap;
        end
        Gap: begin
          round_q <= round_q + 1'b1;
          state_q <= round_q == CountBits'({t_i, 1'b0}) ? Settle : Iterate;
        end
        Settle: begin
          index_q <= t_i;
          state_q <= Emit;
        end
        Emit: begin
          index_q <= index_q - 1'b1;
          cell_q  <= cell_q + 1'b1;
          if (cell_q == CellBits'(Cells - 1)) begin
            cell_q <= '0;
            word_q <= word_q + 1'b1;
          end
          if (index_q == '0) state_q <= Idle;
        end
        default: state_q <= Idle;
      endcase
    end
  end

  // Stage 1 updates a word; stage 2 stores it and adds its share of the discrepancy.
  logic iterate1_q, iterate2_q, initialise1_q, emit1_q, write2_q, last1_q, last2_q;
  logic [WordBits-1:0] word1_q, word2_q;
  logic [CellBits-1:0] cell1_q;
  logic [TBits-1:0] index1_q;

  always_ff @(posedge clk_i) begin
    iterate1_q <= state_q == Iterate && !wipe_i;
    initialise1_q <= state_q == Initialise && !wipe_i;
    emit1_q <= state_q == Emit && !wipe_i;
    last1_q <= last_word;
    word1_q <= word_q;
    cell1_q <= cell_q;
    index1_q <= index_q;
    iterate2_q <= iterate1_q;
    write2_q <= iterate1_q || initialise1_q;
    last2_q <= last1_q;
    word2_q <= word1_q;
  end

  logic [Row-1:0] c, b, window, c_q, b_q, window_q, scaled_c, scaled_b, terms;
  logic [Degree-1:0] gamma_q, discrepancy_q, partial_q, b_carry_q, window_carry_q, sum;
  logic signed [CountBits-1:0] slack_q;  // r - 2L, for a recurrence of length L
  logic swap;

  assign swap = discrepancy_q != '0 && slack_q > 0;

  coset_ram #(3 * Row, WordBits) u_state (
      .clk_i,
      .wipe_i,
      .sweep_i,
      .write_i(write2_q),
      .write_addr_i(word2_q),
      .write_data_i({c_q, b_q, window_q}),
      .read_addr_i(word_q),
      .read_data_o({c, b, window})
  );

  for (genvar k = 0; k < Cells; k++) begin : g_cell
    coset_gf_mul #(Degree, Modulus, AltDegree, AltModulus)
        u_scale_c (
            .en_i(iterate1_q),
            .alt_i,
            .a_i(c[k*Degree+:Degree]),
            .b_i(gamma_q),
            .product_o(scaled_c[k*Degree+:Degree])
        ),
        u_scale_b (
            .en_i(iterate1_q),
            .alt_i,
            .a_i(b[k*Degree+:Degree]),
            .b_i(discrepancy_q),
            .product_o(scaled_b[k*Degree+:Degree])
        ),
        u_term (
            .en_i(iterate2_q),
            .alt_i,
            .a_i(c_q[k*Degree+:Degree]),
            .b_i(window_q[k*Degree+:Degree]),
            .product_o(terms[k*Degree+:Degree])
        );
  end

  always_comb begin
    sum = partial_q;
    for (int k = 0; k < Cells; k++) sum = sum ^ terms[k*Degree+:Degree];
  end

  always_ff @(posedge clk_i) begin
    if (iterate1_q) begin
      c_q <= scaled_c ^ scaled_b;
      {b_carry_q, b_q} <= {swap ? c : b, b_carry_q};
      {window_carry_q, window_q} <= {window, word1_q == '0 ? syndrome_i : window_carry_q};
    end else begin
      c_q <= Row'(initialise1_q && word1_q == '0);
      {b_carry_q, b_q} <= (Degree + Row)'(initialise1_q && word1_q == '0);
      {window_carry_q, window_q} <= '0;
    end

    if (state_q == Idle) begin
      gamma_q <= 1;
      discrepancy_q <= '0;
      slack_q <= '0;
    end else if (iterate2_q && last2_q) begin
      if (swap) gamma_q <= discrepancy_q;
      discrepancy_q <= sum;
      slack_q <= (swap ? -slack_q : slack_q) + 1'b1;
    end
    partial_q <= iterate2_q && !last2_q ? sum : '0;

    locator_valid_o <= emit1_q;
    locator_index_o <= index1_q;
    locator_o <= '0;
    for (int k = 0; k < Cells; k++) begin
      if (emit1_q && cell1_q == CellBits'(k)) locator_o <= c[k*Degree+:Degree];
    end
    done_o <= locator_valid_o && !emit1_q && !wipe_i;
  end
endmodule
