// Tells whether sigma has degree T and T distinct roots in GF(2^Degree), which is so exactly when
// z^(2^Degree) = z mod sigma.
//
// sigma need not be monic, and its coefficient i is at bit i * Degree. One of lower degree is
// treated as z^T, and so does not split. Multipliers counts those that square; T + 1 more prepare
// their work. Three stages hold a locator each: docs/cfs-engine.md gives the cycles, which depend on
// the parameters alone. clear_i zeroes every register. Secret: locator_i, power_o, splits_o.
module coset_cfs_split #(
    parameter int Degree = 20,
    parameter logic [Degree:0] Modulus = 'h100009,
    parameter int T = 8,
    parameter int Multipliers = T * (T / 2)
) (
    input  logic                    clk_i,
    input  logic                    clear_i,
    input  logic                    valid_i,
    output logic                    ready_o,
    input  logic [(T+1)*Degree-1:0] locator_i,
    output logic                    valid_o,
    input  logic                    ready_i,
    output logic [    T*Degree-1:0] power_o,    // z^(2^Degree) mod sigma
    output logic                    splits_o
);
  if (T < 2 || Degree < 3 || $clog2(T) >= Degree) begin : g_bad_size
    $error("coset_cfs_split: need Degree >= 3 and 2 <= T <= 2^(Degree - 1)");
  end

  logic inverse_valid, inverse_ready, rows_valid, rows_ready;
  logic [Degree-1:0] inverse;
  logic [T*Degree-1:0] lower_terms;
  logic [(T/2)*T*Degree-1:0] rows;

  coset_cfs_invert #(Degree, Modulus, T * Degree) u_invert (
      .clk_i,
      .clear_i,
      .valid_i,
      .ready_o,
      .element_i(locator_i[T*Degree+:Degree]),
      .carried_i(locator_i[T*Degree-1:0]),
      .valid_o  (inverse_valid),
      .ready_i  (inverse_ready),
      .inverse_o(inverse),
      .carried_o(lower_terms)
  );
  coset_cfs_powers #(Degree, Modulus, T) u_powers (
      .clk_i,
      .clear_i,
      .valid_i  (inverse_valid),
      .ready_o  (inverse_ready),
      .locator_i(lower_terms),
      .scale_i  (inverse),
      .valid_o  (rows_valid),
      .ready_i  (rows_ready),
      .rows_o   (rows)
  );
  coset_cfs_squaring #(Degree, Modulus, T, Multipliers) u_squaring (
      .clk_i,
      .clear_i,
      .valid_i(rows_valid),
      .ready_o(rows_ready),
      .rows_i (rows),
      .valid_o,
      .ready_i,
      .power_o
  );

  assign splits_o = power_o == (T * Degree)'(1) << Degree;
endmodule
